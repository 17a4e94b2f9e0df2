//! Parameters in the title and the story.

use super::Overrides;

/// The text with each `{name}` of a parameter replaced by its value. Any other braces stay as they are.
pub fn fill_parameters(text: &str, values: &Overrides) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        filled += &match piece.split_once('}').and_then(|(name, rest)| Some((values.get(name)?, rest))) {
            Some((value, rest)) => format!("{value}{rest}"),
            None => format!("{{{piece}"),
        };
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Diagnostics;

    #[test]
    fn only_a_parameter_is_replaced() {
        let values = Overrides::from([("n".into(), 3)]);
        assert_eq!(fill_parameters("{n}, {m}, { n }, {{n}}, }{n", &values), "3, {m}, { n }, {3}, }{n");
    }

    #[test]
    fn the_title_and_the_story_show_the_values_that_are_set() {
        let text = r#"{"Title": "{n} men", "ScenarioDescription": "{k} seats", "Parameters": {"n": 3, "k": 2},
            "Entities": [{"Name": "Man", "Count": "n", "CanRow": true}], "CrossingConstraints": {"RaftCapacity": "k"}}"#;
        let set = Overrides::from([("n".into(), 5)]);
        let scenario = crate::scenario::read(text, &set, &mut Diagnostics::default()).unwrap();
        assert_eq!((scenario.title.as_deref(), &scenario.description[0][..]), (Some("5 men"), "2 seats"));
    }
}
