//! What the words in the rules mean, where a reader could not be sure.

use std::collections::BTreeSet;

use super::{Describer, Paragraph};
use crate::base::words::whole_list;
use crate::game::Fold;
use crate::scenario::formula::{Atom, Syntax};

impl Describer<'_> {
    pub(super) fn terms(&self) -> Paragraph {
        let mut notes = BTreeSet::new();
        for formula in self.scenario.statements.formulas() {
            notes.extend(self.pairing(&formula.indexed_families()));
            notes.extend(formula.walk().filter_map(|part| self.note(&part.syntax)).map(String::from));
        }
        notes.into_iter().collect()
    }

    fn pairing(&self, families: &[&str]) -> Option<String> {
        let mut families: Vec<_> = families.iter().filter_map(|name| self.nouns.names.family(name)).collect();
        families.sort_unstable();
        let nouns = families.iter().map(|&family| self.nouns.family(family).many);
        let firsts: Vec<_> =
            families.iter().map(|&family| format!("{}1", self.scenario.kinds[family].name)).collect();
        (families.len() > 1).then(|| {
            format!(
                "The {} belong together by number: {}, and so on.",
                whole_list(nouns, "and"),
                firsts.join(" with ")
            )
        })
    }

    fn note(&self, syntax: &Syntax) -> Option<&'static str> {
        match syntax {
            Syntax::Mod(_) => {
                Some("A remainder has the sign of the number that is divided, and dividing by 0 leaves 0.")
            }
            Syntax::Atom(Atom::Folded { fold: Fold::Most | Fold::Least, value: _, over: _ }) => {
                Some("A greatest or least value passes over those who have none, and is 0 if nobody has one.")
            }
            Syntax::Atom(Atom::Mine(value)) if self.nouns.names.counter(&value.text).is_none() => {
                Some("Whoever lacks a value counts their own as 0.")
            }
            Syntax::Atom(Atom::Raft) if self.is_classic_bridge() => Some(
                "\"The raft\" is wherever the next crossing must start, or with the crew during a crossing.",
            ),
            Syntax::Atom(Atom::Raft) => Some(
                "A raft counts as being at the place where it lies, and as being with anyone who is aboard it.",
            ),
            Syntax::At { groups: _, inner: _ } => {
                Some("During a crossing, the crew is at neither end of it.")
            }
            _ => None,
        }
    }
}
