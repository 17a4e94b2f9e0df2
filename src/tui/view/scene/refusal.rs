//! A refused crossing, acted out where it goes wrong.

use super::figures::FigureMaker;
use super::{Figure, PuzzleState, Scene};
use crate::english::captions::gauges;
use crate::english::meal;
use crate::game::{Crossing, EntityId, Location, PlaceId, Position, Refusal, Site, Step, Violation};
use crate::scenario::Scenario;

/// The share of the act that the raft takes to get under way, before the trouble starts.
const SETTING_OUT: f32 = 0.4;

/// A crossing that breaks a rule, which can be acted out.
#[derive(Clone, Debug)]
pub struct IllegalCrossing {
    pub crossing: Crossing,
    pub site: Site,
    /// The eater and its meal.
    pub meal: Option<[EntityId; 2]>,
}

impl IllegalCrossing {
    /// A raft that nobody rows does not set out, so there is nothing to act.
    pub fn of(
        scenario: &Scenario,
        position: &Position,
        crossing: Crossing,
        refusal: Refusal,
    ) -> Option<Self> {
        let (site, meal) = match refusal {
            Refusal::Broken(Violation::Group { rule, site }) => {
                let mut after = position.whereabouts.clone();
                after.make(&crossing);
                let group = match site {
                    Site::Crew => crossing.crew.clone(),
                    Site::Place(place) => after.group(Location::Place(place)),
                    Site::Stayers(raft) => after.group(Location::Aboard(raft)),
                };
                (site, meal(scenario, rule, &group))
            }
            Refusal::Broken(violation) if violation != Violation::NoRower => (Site::Crew, None),
            _ => return None,
        };
        Some(Self { crossing, site, meal })
    }
}

#[derive(Clone, Debug)]
pub struct RefusalScene {
    /// `None` for the raft.
    pub place: Option<PlaceId>,
    /// The eater and its meal, who are then not drawn with the others.
    pub chase: Option<[Figure; 2]>,
    /// From 0 to 1.
    pub progress: f32,
}

impl Scene {
    /// `position` is the one after `made`. `progress` runs from 0 to 1, and the last frame stays until the player's next key.
    pub fn of_illegal(
        scenario: &Scenario,
        made: &[Step],
        position: &Position,
        illegal: &IllegalCrossing,
        progress: f32,
    ) -> Self {
        let crossing = &illegal.crossing;
        let leg = crossing.leg;
        let under_way = (progress / SETTING_OUT).min(1.0);
        let (place, reach) = match illegal.site {
            Site::Place(place) => (Some(place), if place == leg.to { 1.0 } else { 0.5 }),
            Site::Stayers(_) => (None, 1.0),
            Site::Crew => (None, 0.3),
        };
        let has_landed = reach * under_way == 1.0;
        let mut whereabouts = position.whereabouts.clone();
        if has_landed {
            whereabouts.make(crossing);
        }
        let counters = Some(position.counters());
        let state = PuzzleState { scenario, whereabouts: &whereabouts, counters };
        let mut scene = state.scene(Some(crossing).filter(|_| !has_landed), scenario.history_after(made));
        let craft = &mut scene.crafts[leg.raft];
        craft.from = leg.from;
        craft.to = leg.to;
        craft.progress = reach * under_way;
        scene.active = leg.raft;
        scene.gauges = gauges(scenario, made, Some(crossing), position.counters());
        if progress >= SETTING_OUT {
            let maker = FigureMaker::new(scenario, counters);
            let chase = illegal.meal.map(|pair| pair.map(|entity| maker.of(&[entity], None).remove(0)));
            if let Some((place, pair)) = place.zip(illegal.meal) {
                scene.places[place].figures.retain(|figure| {
                    figure.count > 1 || figure.entity.is_none_or(|entity| !pair.contains(&entity))
                });
            }
            scene.refusal =
                Some(RefusalScene { place, chase, progress: (progress - SETTING_OUT) / (1.0 - SETTING_OUT) });
        }
        scene
    }
}
