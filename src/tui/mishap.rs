//! Where a refused crossing goes wrong, and who is involved.

use crate::english::meal;
use crate::game::{Crossing, EntityId, Location, Position, Refusal, Site, Violation};
use crate::scenario::Scenario;

/// A crossing that breaks a rule, which can be acted out.
#[derive(Clone, Debug)]
pub struct Mishap {
    pub crossing: Crossing,
    pub site: Site,
    /// The eater and its meal.
    pub meal: Option<[EntityId; 2]>,
}

impl Mishap {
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
