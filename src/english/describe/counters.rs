//! The counts that are kept from one crossing to the next.

use super::{Describer, Paragraph};
use crate::base::words::{self, whole_list};
use crate::game::Bounds;
use crate::scenario::statements::CounterRules;
use crate::scenario::{Called, Formula};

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

    fn counter(&self, counter: &CounterRules) -> Paragraph {
        let CounterRules { name, holders, bounds, start, max, next, rest } = counter;
        let amount =
            |formula: &Option<Formula>| formula.as_ref().map(|formula| self.quantity("in the crew", formula));
        let [start, max] = match bounds {
            Some(Bounds { start, max, is_enforced: _ }) => [start, max].map(words::grouped),
            None => [start, max].map(|formula| amount(formula).unwrap_or("0".into())),
        };
        let count = words::with_article(&format!("{name} count"));
        let mut sentences = match holders {
            None => vec![
                format!("The party keeps {count}, which starts at {start}."),
                amount(next).map_or("It never changes.".into(), |next| {
                    format!("Each crossing changes it to {next}.")
                }),
            ],
            Some(holders) => {
                let change = |whose: &str, formula| match amount(formula) {
                    Some(value) => format!("For each of them who {whose}, a crossing changes it to {value}."),
                    None => format!("For each of them who {whose}, it stays as it is."),
                };
                let have = if holders.len() == 1 { "has" } else { "each have" };
                let holders = whole_list(holders.iter().map(|holder| self.holder(holder)), "and");
                vec![
                    self.sentence(format!("{holders} {have} {count} of their own, which starts at {start}")),
                    change("is in the crew", next),
                    change("is not", rest),
                ]
            }
        };
        sentences.push(format!("No crossing may take it below 0 or above {max}."));
        sentences
    }

    fn holder(&self, name: &str) -> String {
        match self.nouns.called(name) {
            Some(Called::One(who)) => who,
            Some(Called::Several(noun)) => format!("every {}", noun.one),
            None => "everyone".into(),
        }
    }
}
