//! When a plan is finished, and which plan is best.

use super::{Describer, Paragraph};
use crate::base::words;
use crate::game::{Limit, Measure, Raft};
use crate::scenario::Formula;
use crate::search::Objective;

impl Describer<'_> {
    fn at_last_place(&self) -> String {
        self.scenario.at_place(self.scenario.places.len() - 1)
    }

    pub(super) fn goal(&self, rafts: &[Raft], end_when: Option<&Formula>) -> Paragraph {
        let scenario = self.scenario;
        let anywhere = if scenario.game.allows_staying() { "anywhere, even aboard" } else { "anywhere" };
        let anywhere =
            format!("{anywhere}{}", if end_when.is_some() { ", so long as what follows is met" } else { "" });
        let destination = |(shared, who): (Option<usize>, Vec<_>)| {
            self.sentence(match shared {
                Some(place) => {
                    format!("{} {}", self.doing(&who, "must end", "must end"), scenario.at_place(place))
                }
                None => format!("{} {anywhere}", self.doing(&who, "may end", "may end")),
            })
        };
        let mut sentences: Paragraph =
            self.sharers(|kind| Some(&kind.to)).into_iter().map(destination).collect();
        for (id, raft) in rafts.iter().enumerate() {
            let subject =
                if self.is_classic_bridge() { "the last crossing".into() } else { self.the_raft(id) };
            sentences.extend(
                raft.end.map(|end| self.sentence(format!("{subject} must end {}", scenario.at_place(end)))),
            );
        }
        sentences.extend(end_when.map(|formula| {
            let (for_each, claim) = self.end_condition(formula);
            format!("At the end, {for_each}it must be true that {claim}.")
        }));
        sentences
    }

    /// The "for each wife, " that it may need, and its claim.
    pub(super) fn end_condition(&self, formula: &Formula) -> (String, String) {
        let glosser = self.glosser(&self.at_last_place(), formula);
        (glosser.for_each(), glosser.claim(formula))
    }

    pub(super) fn aim(&self, limits: &[Limit], objective: Objective, score: Option<&Formula>) -> Paragraph {
        let limit = |&limit: &Limit| {
            let amount = self.scenario.amount(limit);
            match limit.measure {
                Measure::Time => {
                    Some(format!("The times of all the crossings may add up to at most {amount}."))
                }
                Measure::Crossings => {
                    Some(format!("There may be at most {}.", words::count(amount, "crossing")))
                }
                // Told with the rafts.
                Measure::Seats(_) | Measure::Load(_) => None,
            }
        };
        let mut sentences: Paragraph = limits.iter().filter_map(limit).collect();
        let least = match (objective, self.scenario.game.is_timed()) {
            (Objective::Steps | Objective::Time, false) => "the fewest crossings",
            (Objective::Steps, true) => "the fewest crossings and, among those, the least total time",
            (Objective::Time, true) => "the least total time and, among those, the fewest crossings",
        };
        match score {
            None => sentences.push(format!("Find a plan with {least}.")),
            Some(score) => sentences.extend([
                format!("The score, counted at the end, is {}.", self.quantity(&self.at_last_place(), score)),
                format!("Find a plan with the highest score. Of such plans, the best has {least}."),
            ]),
        }
        sentences
    }
}
