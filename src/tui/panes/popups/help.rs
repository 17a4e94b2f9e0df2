//! The help: the keys, and the language of rules by example.

use std::collections::HashSet;

use crate::scenario::{keys, river};
use crate::tui::panes::prelude::*;
use crate::tui::panes::reader::Reader;
use crate::tui::workspace::editor::EXAMPLES;

const WIDTH: u16 = 88;

/// The rules are the same in both formats. An example that is a whole line suits only `.river`.
fn language(is_river: bool) -> Report {
    let [opening, never, limited, each] = if is_river {
        [
            "Each line is a key, a colon and a value. Every puzzle needs cast, rowers, and seats or load. Everyone starts on the left and must reach the right. # starts a comment.",
            r#"Rules, which follow "never:""#,
            r#""never on land:" and "never aboard:" judge it only there"#,
            "Every kind of line",
        ]
    } else {
        [
            r#"A puzzle lists its "Entities", and has rules like "Rules": [{"Name": "a fight", "Never": "dog with wolf"}]. A name with a space goes in single quotes there: 'Old Man'."#,
            r#"Rules, which follow "Never":"#,
            r#""Where": "land", "raft" or a place judges it only there"#,
            "Every key (Ctrl+Space lists those that fit at the cursor)",
        ]
    };
    let mut report = vec![
        Line::Heading("Writing a puzzle".into()),
        Line::Text(opening.into()),
        Line::BLANK,
        Line::Heading(never.into()),
    ];
    let rules = EXAMPLES.iter().filter(|(key, rule, _)| {
        *key == river::keys::Key::Never && (is_river || !rule.contains(':') && !rule.contains("sum("))
    });
    report.extend(rules.map(|(_, rule, meaning)| Line::Row(format!("  {rule:40} {meaning}"))));
    let judged = format!(
        "A rule is judged on each bank and on the raft; {limited}. Rules can also use and, or, not, < <= == != >= >, + - * mod, sum(weight) and brackets."
    );
    report.extend([Line::BLANK, Line::Text(judged), Line::BLANK, Line::Heading(each.into())]);
    let explained =
        |key: &str, about: &str| [Line::Row(format!("  {key}")), Line::Note(format!("      {about}"))];
    if is_river {
        report.extend(river::keys::KEYS.iter().flat_map(|key| explained(key.example, key.about)));
    } else {
        report.extend(
            keys::KEYS
                .iter()
                .flat_map(|key| explained(&format!("\"{}\" ({:?})", key.name, key.section), key.about)),
        );
    }
    report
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
        others.order_by_key(|commands| commands[0].place.is_some());
    }
    sections.into_iter().map(section).collect::<Vec<_>>().join(&Line::BLANK)
}

pub fn open(cx: &mut Context) {
    let rules = language(cx.is_river());
    cx.open(Help(if cx.focus == Place::Editor && cx.language != Language::Sabr {
        Reader::new("Rules and keys", [rules, keys(cx)].join(&Line::BLANK))
    } else {
        Reader::new("Keys", [keys(cx), rules].join(&Line::BLANK))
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
