//! What an edit did to the answer of a puzzle.

use std::collections::HashMap;
use std::sync::Arc;

use super::moves;
use crate::base::words::{count, grouped};
use crate::english::{Fault, worth};
use crate::game::{Crossing, EntityId, Leg, Plan, Position};
use crate::scenario::Scenario;

/// One version of a puzzle, with its best plan or none.
pub struct Version {
    pub scenario: Arc<Scenario>,
    pub plan: Option<Plan>,
}

impl Version {
    /// `9 crossings, was 7`; `None` if neither has a plan.
    pub fn since(&self, old: &Self) -> Option<String> {
        let [now, before] =
            [self, old].map(|version| Some(version.plan.as_ref()?.worth(&version.scenario.game)));
        let (now, before) = match (now, before) {
            (None, None) => return None,
            (None, Some(before)) => {
                return Some(format!("No plan now, was {}", worth(&old.scenario, before)));
            }
            (Some(now), None) => {
                return Some(format!("{}, where there was no plan", worth(&self.scenario, now)));
            }
            (Some(now), Some(before)) => (now, before),
        };
        let mut words = match count(now.cost.steps, "crossing") {
            crossings if now.cost.steps == before.cost.steps => format!("Still {crossings}"),
            crossings => format!("{crossings}, was {}", grouped(before.cost.steps)),
        };
        for (noun, now, before) in [
            ("time", self.scenario.time(now.cost.time), old.scenario.time(before.cost.time)),
            ("score", self.scenario.score(now.score), old.scenario.score(before.score)),
        ] {
            if let Some((now, before)) = now.zip(before).filter(|(now, before)| now != before) {
                words += &format!("; {noun} {now}, was {before}");
            }
        }
        Some(words)
    }

    /// The first crossing of its plan that a newer version forbids. Entities, places and rafts are matched by name,
    /// and nothing is said once one is missing.
    pub fn first_forbidden(&self, new: &Scenario) -> Option<String> {
        let old = &*self.scenario;
        let ids: HashMap<String, EntityId> = (0..new.entity_count()).map(|id| (new.name(id), id)).collect();
        let crew =
            |crew: &[EntityId]| crew.iter().map(|&id| ids.get(&old.name(id)).copied()).collect::<Option<_>>();
        let place = |place: usize| new.places.iter().position(|name| *name == old.places[place]);
        let mut position = Position::start(&new.game);
        for (step, number) in self.plan.as_ref()?.steps.iter().zip(1_usize..) {
            let Leg { raft, from, to } = step.crossing.leg;
            let raft = new.vessels.iter().position(|vessel| vessel.own_name == old.vessels[raft].own_name)?;
            let crossing = Crossing {
                leg: Leg { raft, from: place(from)?, to: place(to)? },
                crew: crew(&step.crossing.crew)?,
                stay: crew(&step.crossing.stay)?,
            };
            if let Err(refusal) = position.cross(&new.game, crossing.clone()) {
                let reason = Fault::of_refusal(new, &position, &crossing, refusal).reason;
                let who = moves::crossing(new, &crossing);
                return Some(format!(
                    "This rules out the earlier plan at crossing {number} ({who}): {reason}"
                ));
            }
        }
        None
    }
}
