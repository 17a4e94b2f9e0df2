//! What the rule, pattern or condition at the cursor means.
//!
//! A file may have thousands of `Rules`, and is read on every keystroke, so those are put in words only when asked for.

use super::statements::{Demand, Stance};
use super::{Glosser, Nouns, Scenario, any_raft, at_place};
use crate::base::words;
use crate::game::{RaftSet, Scope};

impl Scenario {
    pub fn gloss_at(&self, offset: usize) -> Option<String> {
        if let Some(gloss) = self.glosses.iter().find(|gloss| gloss.span.touches(offset)) {
            return Some(gloss.words.clone());
        }
        let demand = self.statements.demands.iter().find(|demand| demand.entry.touches(offset))?;
        Some(self.gloss_demand(demand))
    }

    fn gloss_demand(&self, Demand { scope, stance, formula, .. }: &Demand) -> String {
        let must = match stance {
            Stance::Forbids => "it may never be that ",
            Stance::Requires => "it must always be that ",
        };
        let rafts = self.raft_names();
        let names = self.name_table(&rafts);
        let claim = Glosser::short_claim(&Nouns::as_written(&names), must, formula, "there");
        words::capitalized(&format!("{}, {claim}.", self.scope_in_words(*scope)))
    }

    fn scope_in_words(&self, scope: Scope) -> String {
        let places = self.places.iter().enumerate().filter(|(place, _)| scope.covers(*place));
        let mut parts: Vec<String> = places.map(|(_, name)| at_place(name)).collect();
        if parts.len() == self.places.len() {
            parts = vec!["on land".into()];
        }
        if scope.rafts == RaftSet::ALL {
            parts.push(format!("on {}", any_raft(&self.vessels)));
        } else {
            parts.extend(
                (0..self.vessels.len()).filter(|&raft| scope.rafts.has(raft)).map(|raft| self.on_raft(raft)),
            );
        }
        words::list(parts, "and")
    }
}
