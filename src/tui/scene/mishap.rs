//! A refused crossing, acted out where it goes wrong.

use super::captions::gauges;
use super::figures::FigureMaker;
use super::{Figure, PuzzleState, Scene};
use crate::game::{PlaceId, Position, Site, Step};
use crate::scenario::Scenario;
use crate::tui::mishap::Mishap;

/// The share of the act that the raft takes to get under way, before the trouble starts.
const SETTING_OUT: f32 = 0.4;

#[derive(Clone, Debug)]
pub struct MishapScene {
    /// `None` for the raft.
    pub place: Option<PlaceId>,
    /// The eater and its meal, who are then not drawn with the others.
    pub chase: Option<[Figure; 2]>,
    /// From 0 to 1.
    pub progress: f32,
}

impl Scene {
    /// `position` is the one after `made`. `progress` runs from 0 to 1, and the last frame stays until the player's next key.
    pub fn of_mishap(
        scenario: &Scenario,
        made: &[Step],
        position: &Position,
        mishap: &Mishap,
        progress: f32,
    ) -> Self {
        let crossing = &mishap.crossing;
        let leg = crossing.leg;
        let under_way = (progress / SETTING_OUT).min(1.0);
        let (place, reach) = match mishap.site {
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
            let chase = mishap.meal.map(|pair| pair.map(|entity| maker.of(&[entity], None).remove(0)));
            if let Some((place, pair)) = place.zip(mishap.meal) {
                scene.places[place].figures.retain(|figure| {
                    figure.count > 1 || figure.entity.is_none_or(|entity| !pair.contains(&entity))
                });
            }
            scene.mishap =
                Some(MishapScene { place, chase, progress: (progress - SETTING_OUT) / (1.0 - SETTING_OUT) });
        }
        scene
    }
}
