//! Small changes to the text of a scenario, which leave the rest of it as it is, comments too.

use super::formula::spelling;
use super::json::{self, Json, Node};
use super::keys::Key;
use super::river::keys::Key as LineKey;
use super::river::lines;
use super::{Format, Kind, Overrides, Scenario, read, river};
use crate::base::diagnostic::{Diagnostics, Fix, Span};

/// Works out edits of one text, which has no errors.
pub struct Editor<'a> {
    text: &'a str,
    format: Format,
    root: Node<'a>,
    scenario: &'a Scenario,
}

/// Where one more member or item goes, after a comma, in an object or a list that has some.
fn after_last(node: &Node) -> Span {
    let last = match &node.json {
        Json::Object(members) => members.last().map(|(_, value)| value),
        Json::List(items) => items.last(),
        Json::Null | Json::Scalar(_) => None,
    };
    Span::at(last.unwrap_or(node).span.end)
}

fn changed_by(node: &Node, step: i64) -> Option<Fix> {
    let number: i64 = node.scalar()?.value.trim().parse().ok()?;
    Some(Fix { span: node.span, text: number.checked_add(step)?.to_string() })
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str, scenario: &'a Scenario) -> Option<Self> {
        let format = Format::of_text(text);
        let set: Overrides =
            scenario.parameters.iter().map(|known| (known.name.clone(), known.value)).collect();
        Some(Self { text, format, root: read::tree(text, format, &set)?, scenario })
    }

    fn entry(&self, kind: usize) -> Option<&Node<'a>> {
        self.root.list(Key::Entities).get(kind)
    }

    /// Where the value of each line of this key is.
    fn values(&self, key: LineKey) -> Vec<Span> {
        let bare = lines::without_comments(self.text);
        let lines = lines::read(&bare, &Diagnostics::default());
        lines.iter().filter(|line| line.key == key).map(|line| line.value.span()).collect()
    }

    pub fn one_seat_fewer(&self) -> Option<Fix> {
        changed_by(self.root.find(Key::RaftCapacity)?, -1)
    }

    pub fn one_more_member(&self, kind: usize) -> Option<Fix> {
        changed_by(self.entry(kind)?.get(Key::Count)?, 1)
    }

    pub fn add_entity(&self, name: &str) -> Option<Fix> {
        let text = self.format.pick(
            format!(",\n    {{\"Name\": \"{}\"}}", json::escaped(name)),
            format!(", {}", river::spelling(name)),
        );
        Some(Fix { span: after_last(self.root.get(Key::Entities)?), text })
    }

    /// `None` where that takes more than one edit.
    pub fn stop_rowing(&self, kind: usize) -> Option<Fix> {
        let (kinds, rows) = (&self.scenario.kinds, self.entry(kind)?.get(Key::CanRow)?);
        kinds[kind].rowing.is_given().then_some(())?;
        if self.format == Format::Json {
            return Some(Fix { span: rows.span, text: "false".into() });
        }
        let written = |id: usize| Some(&self.text[self.entry(id)?.span.range()]);
        let rowers = (0..kinds.len()).filter(|&id| id != kind && kinds[id].rowing.is_given());
        let names: Option<Vec<&str>> =
            rowers.map(|id| written(id).filter(|_| !kinds[id].rowing.differs())).collect();
        let text = names.filter(|names| !names.is_empty())?.join(", ");
        let [span] = self.values(LineKey::Rowers)[..] else { return None };
        (!self.text[span.range()].contains('#')).then_some(Fix { span, text })
    }

    /// Forbids the first two to be together without the third.
    pub fn keep_apart(&self, trio: [&Kind; 3]) -> Fix {
        let [one, other, protector] = trio.map(|kind| spelling(&kind.name));
        let phrase = format!("{one} with {other} without {protector}");
        if self.format == Format::River {
            let from = self.values(LineKey::Never).last().map_or(self.text.trim_end().len(), |last| last.end);
            let line_end = self.text[from..].find('\n').map_or(self.text.len(), |length| from + length);
            return Fix { span: Span::at(line_end), text: format!("\nnever: {phrase}") };
        }
        let rule = format!("{{\"Never\": \"{}\"}}", json::escaped(&phrase));
        let (span, text) = match self.root.entry(|key| Key::Rules.info().spelling_of(key).is_some()) {
            Some(rules @ Node { json: Json::List(items), .. }) if !items.is_empty() => {
                (Span::at(rules.span.start + 1), format!("\n    {rule},"))
            }
            Some(lone @ Node { json: Json::Object(_), .. }) => {
                (lone.span, format!("[{rule}, {}]", &self.text[lone.span.range()]))
            }
            Some(blank) => (blank.span, format!("[{rule}]")),
            None => (after_last(&self.root), format!(",\n  \"Rules\": [\n    {rule}\n  ]")),
        };
        Fix { span, text }
    }
}
