//! The named numbers of `Parameters`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::diagnostic::Span;
use crate::base::words;

/// Values for parameters, in place of the file's own.
pub type Overrides = BTreeMap<String, i64>;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub value: i64,
    /// The file's value, which an override may have replaced.
    pub written: i64,
    /// How often the file uses it.
    pub uses: Uses,
    pub span: Span,
}

/// A count that reading keeps through a shared reference.
#[derive(Clone, Debug, Default)]
pub struct Uses(Arc<AtomicUsize>);

impl Uses {
    pub fn note(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

/// The text with each `{name}` of a parameter replaced by its value. Any other braces stay as they are.
pub fn fill_parameters(text: &str, values: &Overrides) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        filled += &match piece.split_once('}').and_then(|(name, rest)| Some((values.get(name)?, rest))) {
            Some((1, rest)) => format!("1{}", in_the_singular(rest)),
            Some((value, rest)) => format!("{value}{rest}"),
            None => format!("{{{piece}"),
        };
    }
    filled
}

/// What follows a 1: ` goat and` for ` goats and`. Only a known noun is changed, since a verb may end in s too.
fn in_the_singular(rest: &str) -> String {
    let Some(text) = rest.strip_prefix(' ') else { return rest.into() };
    let (word, after) =
        text.split_at(text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len()));
    let one = words::singular(word);
    let is_noun = words::is_common_noun(&one.to_lowercase()) || ["couple", "seat"].contains(&one.as_str());
    if is_noun { format!(" {one}{after}") } else { rest.into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Diagnostics;

    #[test]
    fn only_a_parameter_is_replaced() {
        let values = Overrides::from([("n".into(), 3)]);
        assert_eq!(fill_parameters("{n}, {m}, { n }, {{n}}, }{n", &values), "3, {m}, { n }, {3}, }{n");
    }

    #[test]
    fn a_noun_agrees_with_a_parameter_of_one() {
        let values = Overrides::from([("n".into(), 1)]);
        let filled = fill_parameters("{n} missionaries, {n} wolves; a raft for {n} sinks", &values);
        assert_eq!(filled, "1 missionary, 1 wolf; a raft for 1 sinks");
    }

    #[test]
    fn the_title_and_the_story_show_the_values_that_are_set() {
        let text = r#"{"Title": "{n} men", "ScenarioDescription": "{k} seats", "Parameters": {"n": 3, "k": 2},
            "Entities": [{"Name": "Man", "Count": "n", "CanRow": true}], "CrossingConstraints": {"RaftCapacity": "k"}}"#;
        let set = Overrides::from([("n".into(), 5)]);
        let scenario = crate::scenario::read(text, &set, &Diagnostics::default()).unwrap();
        assert_eq!((scenario.title.as_deref(), &scenario.description[0][..]), (Some("5 men"), "2 seats"));
    }
}
