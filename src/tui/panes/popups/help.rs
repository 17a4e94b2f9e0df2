//! The help: the keys, and the language of rules by example.

use std::collections::HashSet;

use crate::english::report::{Line, Report};
use crate::load::Language;
use crate::scenario::river::keys::{self, Key as LineKey};
use crate::tui::panes::prelude::*;
use crate::tui::panes::reader::Reader;
use crate::tui::workspace::editor::EXAMPLES;

const WIDTH: u16 = 88;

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

fn lines() -> Report {
    let rules = EXAMPLES.iter().filter(|example| example.0 == LineKey::Never);
    let rules = rules.map(|(_, rule, meaning)| Line::Row(format!("  {rule:40} {meaning}")));
    let keys = keys::KEYS.iter().flat_map(|key| {
        [Line::Row(format!("  {}", key.example)), Line::Note(format!("      {}", key.about))]
    });
    let text = |text: &str| Line::Text(text.into());
    [
        vec![
            Line::Heading("Writing a puzzle".into()),
            text("Each line is a key, a colon and a value. Every puzzle needs cast, rowers, and seats or load. Everyone starts on the left and must reach the right."),
            Line::BLANK,
            Line::Heading("Rules, which follow \"never:\"".into()),
        ],
        rules.collect(),
        vec![
            Line::BLANK,
            text("A rule is judged on each bank and on the raft; \"never on land:\" and \"never aboard:\" judge it only there. Rules can also use and, or, not, < <= == != >= >, + - * mod and brackets. # starts a comment."),
            Line::BLANK,
            Line::Heading("Every kind of line".into()),
        ],
        keys.collect(),
    ]
    .concat()
}

fn json() -> Report {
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

/// Those of the pane that has the keys come first. Keys that work outside their pane are listed with it.
fn keys(cx: &Context) -> Report {
    let heading = |place| match place {
        Some(Place::Editor) => "The editor",
        Some(Place::Side) => "Beside the river",
        Some(Place::River) if cx.game.is_some() => "Playing",
        Some(Place::River) => "The river",
        Some(Place::Solver) => "The solver",
        Some(Place::Popup | Place::Screen | Place::Bar) => "Here",
        None => "Anywhere (in the editor, with Ctrl or an F key)",
    };
    let row = |command: &Command| {
        let name = |key: &Key| match key {
            Up if command.place != Some(Place::Screen) => "↑ k".into(),
            Down if command.place != Some(Place::Screen) => "↓ j".into(),
            key => key.to_string(),
        };
        let keys: Vec<String> = command.keys.iter().map(name).collect();
        let keys = if keys.is_empty() { "(Ctrl+P)".into() } else { keys.join(" ") };
        Line::Row(format!("  {keys:16} {}", command.name))
    };
    let section = |commands: &[Command]| -> Report {
        [Line::Heading(heading(commands[0].place).into())]
            .into_iter()
            .chain(commands.iter().map(row))
            .collect()
    };
    let (mut commands, mut listed) = (cx.commands.clone(), HashSet::new());
    commands.retain(|command| listed.insert(command.name));
    let mut sections: Vec<&[Command]> = commands.chunk_by(|one, other| one.place == other.place).collect();
    if let Some(others) = sections.get_mut(1..) {
        others.sort_by_key(|commands| commands[0].place.is_some());
    }
    sections.into_iter().map(section).collect::<Vec<_>>().join(&Line::BLANK)
}

pub fn open(cx: &mut Context) {
    let rules = if cx.is_river() { lines } else { json };
    cx.open(Help(if cx.focus == Place::Editor && cx.language != Language::Sabr {
        Reader::new("Rules and keys", [rules(), keys(cx)].join(&Line::BLANK))
    } else {
        Reader::new("Keys", [keys(cx), rules()].join(&Line::BLANK))
    }));
}

struct Help(Reader);

impl Help {
    fn area(&self, body: Rect) -> Rect {
        centre(body, self.0.table_width().max(WIDTH), u16::MAX)
    }
}

impl Pane for Help {
    fn place(&self) -> Place {
        Place::Popup
    }

    fn takes_text(&self) -> bool {
        false
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let own = [
            Command::sending(&[Char(' ')], "Read on", Event::Scroll(Forward, Amount::Page)),
            Command::new(&[Esc, Enter, Char('q'), Char('?'), F(1)], "Close", Context::close).hint("close"),
        ];
        arrows("scroll").into_iter().chain(page_keys()).chain(end_keys()).chain(own).collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        self.0.handle(if let Event::Shown(body) = event { Event::Shown(self.area(body)) } else { event }, cx);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        self.0.draw(canvas, self.area(area), cx);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::load::check;

    #[test]
    fn every_example_is_a_valid_rule() {
        let entities = ["Dog", "Wolf", "Shepherd", "Sheep", "Wife", "Husband"]
            .map(|name| format!(r#"{{"Name": "{name}", "Count": 2, "Weight": 1, "CanRow": true}}"#))
            .join(",");
        for (rule, _) in RULES {
            let text = format!(
                r#"{{"Places": ["A", "Island", "B"], "Entities": [{entities}], "Rules": [{{{rule}}}]}}"#
            );
            assert!(check(&text, Language::of(&text, ""), &Default::default()).content.is_some(), "{rule}");
        }
    }
}
