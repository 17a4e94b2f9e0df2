//! The counts that are kept from one crossing to the next.

use super::{Describer, Paragraph};
use crate::base::words::{self, whole_list};
use crate::game::Bounds;
use crate::scenario::Formula;
use crate::scenario::statements::CounterRules;

impl Describer<'_> {
    pub(super) fn counters(&self, counters: &[CounterRules]) -> Vec<Paragraph> {
        let mut paragraphs: Vec<Paragraph> = counters.iter().map(|counter| self.counter(counter)).collect();
        if !counters.is_empty() {
            paragraphs.push(vec![
                "A new count is worked out while the crew is under way, from the counts as they were before the \
                 crossing, and is rounded down. It takes effect when the crew arrives."
                    .into(),
            ]);
        }
        paragraphs
    }

    fn amount(&self, formula: &Option<Formula>) -> Option<String> {
        formula.as_ref().map(|formula| self.quantity("in the crew", formula))
    }

    /// Its first value and its largest.
    fn bounds(&self, CounterRules { bounds, start, max, .. }: &CounterRules) -> [String; 2] {
        match bounds {
            Some(Bounds { start, max, is_enforced: _ }) => [start, max].map(words::grouped),
            None => [start, max].map(|formula| self.amount(formula).unwrap_or("0".into())),
        }
    }

    pub(super) fn range(&self, counter: &CounterRules) -> String {
        let [_, max] = self.bounds(counter);
        let article = if counter.holders.is_some() { "anyone's" } else { "the" };
        format!("No crossing may take {article} {} count below 0 or above {max}.", counter.name)
    }

    pub(super) fn counter(&self, counter: &CounterRules) -> Paragraph {
        let CounterRules { name, holders, bounds: _, start: _, max: _, next, rest } = counter;
        let [start, _] = self.bounds(counter);
        let count = words::with_article(&format!("{name} count"));
        let mut sentences = match holders {
            None => vec![
                format!("The party keeps {count}, which starts at {start}."),
                self.amount(next).map_or("It never changes.".into(), |next| {
                    format!("Each crossing changes it to {next}.")
                }),
            ],
            Some(holders) => {
                let change = |whose: &str, formula| match self.amount(formula) {
                    Some(value) => format!("For each of them who {whose}, a crossing changes it to {value}."),
                    None => format!("For each of them who {whose}, it stays as it is."),
                };
                let have = if holders.len() == 1 { "has" } else { "each have" };
                let holders = holders
                    .iter()
                    .map(|name| self.nouns.called(name).map_or("everyone".into(), |who| who.after("every")));
                let holders = whole_list(holders, "and");
                vec![
                    self.sentence(format!("{holders} {have} {count} of their own, which starts at {start}")),
                    change("is in the crew", next),
                    change("is not", rest),
                ]
            }
        };
        sentences.push(self.range(counter));
        sentences
    }
}
