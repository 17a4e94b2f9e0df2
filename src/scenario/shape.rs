//! What a classic pattern asks of a group, and that in words.

use super::KindId;
use super::nouns::Nouns;
use crate::base::words;
use crate::game::Comparison;

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub parts: Vec<Part>,
    /// How many the group holds that no part mentions.
    pub others: usize,
    pub more_others: bool,
}

#[derive(Clone, Debug)]
pub enum Part {
    Present(KindId),
    Optional(KindId),
    Absent(KindId),
    OneOf(Comparison, Vec<KindId>),
    OfType(Comparison, usize, String),
}

impl Shape {
    /// What a matching group holds.
    pub fn in_words(&self, nouns: &Nouns) -> String {
        let Self { parts, others, more_others } = self;
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Present(kind) => with.push(nouns.the(*kind)),
                Part::Optional(kind) => with.push(format!("perhaps {}", nouns.the(*kind))),
                Part::Absent(kind) => without.push(nouns.the(*kind)),
                Part::OneOf(comparison, kinds) => with.push(format!(
                    "{} one of ({})",
                    comparison.bound_in_words(),
                    words::whole_list(kinds.iter().map(|&kind| nouns.the(kind)), "or")
                )),
                Part::OfType(comparison, count, name) => {
                    with.push(nouns.of_type(name).counted(*comparison, *count as u64));
                }
            }
        }
        let others_in_words = match (words::spelt_out(*others as u64), others) {
            (count, _) if with.is_empty() => format!("{count} of the party"),
            (count, 1) => format!("{count} other"),
            (count, _) => format!("{count} others"),
        };
        with.push(match (others, more_others, with.is_empty()) {
            (0, false, true) => "nobody".into(),
            (0, false, false) => "nobody else".into(),
            (0, true, true) => "anyone or nobody".into(),
            (0, true, false) => "any number of others".into(),
            (_, false, _) => format!("exactly {others_in_words}"),
            (_, true, _) => format!("at least {others_in_words}"),
        });
        let with = words::whole_list(with, "and");
        if without.is_empty() {
            with
        } else {
            format!("{with}, without {}", words::whole_list(without, "and without"))
        }
    }
}
