//! A refused crossing, acted out where it goes wrong.

use super::{BOARDED, Scene};
use crate::english::meal;
use crate::game::{Crossing, EntityId, Location, Position, Refusal, Site, Step, Violation};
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

#[derive(Clone, Copy, Debug)]
pub struct RefusalScene {
    /// Where it goes wrong.
    pub location: Location,
    /// The eater and its meal.
    pub meal: Option<[EntityId; 2]>,
    /// From 0 to 1.
    pub progress: f32,
}

impl Scene {
    /// `position` is the one after `made`. `progress` runs from 0 to 1, and the last frame stays until the player's next key.
    pub fn of_illegal(
        scenario: &Scenario,
        made: &[Step],
        position: &Position,
        &IllegalCrossing { ref crossing, site, meal }: &IllegalCrossing,
        progress: f32,
    ) -> Self {
        let (location, reach) = match site {
            Site::Place(place) => (Location::Place(place), if place == crossing.leg.to { 1.0 } else { 0.5 }),
            Site::Stayers(raft) => (Location::Aboard(raft), 1.0),
            Site::Crew => (Location::Aboard(crossing.leg.raft), 0.45),
        };
        let under_way = BOARDED + (reach - BOARDED) * (progress / SETTING_OUT).min(1.0);
        let trouble = (progress - SETTING_OUT) / (1.0 - SETTING_OUT);
        Self {
            refusal: (trouble >= 0.0).then_some(RefusalScene { location, meal, progress: trouble }),
            ..Self::of_attempt(scenario, made, position, crossing, under_way)
        }
    }
}
