//! The help: the keys, and the language of rules by example.

use super::report::ReportPane;
use crate::english::report::{Line, Report};
use crate::tui::command::{BINDINGS, Context};

/// What the help opens on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Keys,
    Playing,
    Rules,
}

/// Each is valid among these entities: Dog, Wolf, Shepherd, Sheep, Wife, Husband, and a place called Island.
const RULES: [(&str, &str); 10] = [
    (r#""Never": "Dog and Wolf""#, "not together"),
    (r#""Never": "Dog and not Shepherd""#, "the dog is not without him"),
    (r#""Never": "Dog and Wolf and all == 2""#, "not alone together"),
    (r#""Never": "Sheep and all == Sheep + Dog""#, "sheep need more than the dog"),
    (r#""Never": "Sheep and Wolf > Sheep""#, "not outnumbered"),
    (r#""Never": "Wolf and (Dog or Sheep)""#, "with neither of them"),
    (r#""Always": "not Dog or Shepherd""#, "if the dog, then him too"),
    (r#""Never": "Wife[i] and not Husband[i]""#, "each with her own"),
    (r#""Never": "sum(Weight) > 100""#, "a total over the group"),
    (r#""Never": "Dog and at(Island, Wolf)""#, "looks at another place"),
];

const KEYS: [(&str, &str); 9] = [
    (r#""CanRow": true"#, "in an entity: it can take the raft"),
    (r#""Count": 3"#, "a family: Sheep1, Sheep2, Sheep3"),
    (r#""Eats": ["Sheep"]"#, "unless one with \"Guard\": true is by"),
    (r#""Weight": 70, "Time": 5"#, "for \"RaftMaxLoad\" and \"TimeLimit\""),
    (r#""From": "Right", "To": "any""#, "where it starts and must end"),
    (r#""MaxTrips": 2"#, "the most crossings that it makes"),
    (r#""RaftCapacity": 2"#, "in \"CrossingConstraints\""),
    (r#""TimeLimit": 15"#, "in \"OtherConstraints\""),
    (r#""Places": ["A", "B", "C"]"#, "at the top, as are Rafts, Counters"),
];

fn rules() -> Report {
    let table = |rows: &[(&str, &str)], width: usize| {
        rows.iter().map(|(code, meaning)| Line::Row(format!("  {code:width$} {meaning}"))).collect::<Report>()
    };
    let text = |text: &str| Line::Text(text.into());
    [
        vec![
            Line::Heading("Writing rules".into()),
            text("A rule is judged on each group by itself: on each bank, and on the raft. A name counts how many of them are in the group, and all is its size."),
            Line::Row(r#"  "Rules": [{"Name": "a fight", "Never": "Dog and Wolf"}]"#.into()),
            Line::BLANK,
        ],
        table(&RULES, 40),
        vec![
            Line::BLANK,
            text("Add \"Where\": \"land\", \"raft\" or a place to judge a rule only there. Rules can use and, or, not, < <= == != >= >, + - * mod and brackets. A name with a space goes in single quotes: 'Old Man'."),
            Line::BLANK,
            Line::Heading("Other things to write (Ctrl+Space lists all that fit at the cursor)".into()),
        ],
        table(&KEYS, 31),
    ]
    .concat()
}

fn keys((context, heading): (Context, &str)) -> Report {
    let rows = BINDINGS.iter().filter(|binding| binding.context == context).map(|binding| {
        let keys = if binding.keys.is_empty() { "(Ctrl+P)".into() } else { binding.key_names() };
        Line::Row(format!("  {keys:14} {}", binding.name))
    });
    [Line::Heading(heading.into())].into_iter().chain(rows).collect()
}

pub fn pane(first: Topic) -> ReportPane {
    let mut headings = Context::HEADINGS;
    headings.sort_by_key(|&(context, _)| {
        !matches!((first, context), (Topic::Playing, Context::Game) | (Topic::Rules, Context::Editor))
    });
    let keys = headings.map(keys).join(&Line::BLANK);
    match first {
        Topic::Rules => ReportPane::new("Rules and keys", [rules(), keys].join(&Line::BLANK)),
        Topic::Keys | Topic::Playing => ReportPane::new("Keys", [keys, rules()].join(&Line::BLANK)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::{Language, check};

    #[test]
    fn every_example_is_a_valid_rule() {
        let entities = ["Dog", "Wolf", "Shepherd", "Sheep", "Wife", "Husband"]
            .map(|name| format!(r#"{{"Name": "{name}", "Count": 2, "Weight": 1, "CanRow": true}}"#))
            .join(",");
        for (rule, _) in RULES {
            let text = format!(
                r#"{{"Places": ["A", "Island", "B"], "Entities": [{entities}], "Rules": [{{{rule}}}]}}"#
            );
            assert!(check(&text, Language::Scenario, &Default::default()).content.is_some(), "{rule}");
        }
    }
}
