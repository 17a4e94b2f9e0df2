//! Small changes to the text of a scenario, which leave the rest of it as it is, comments too.

use super::formula::spelling;
use super::json::{self, Json, Node};
use super::keys::Key;
use super::river::keys::Key as LineKey;
use super::river::lines::{self, Line};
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
        self.root.get(Key::Entities)?.items().get(kind)
    }

    fn with_lines<T>(&self, key: LineKey, make: impl FnOnce(Vec<Line>) -> T) -> T {
        let bare = lines::without_comments(self.text);
        make(
            lines::read(&bare, &mut Diagnostics::default())
                .into_iter()
                .filter(|line| line.key == key)
                .collect(),
        )
    }

    pub fn one_seat_fewer(&self) -> Option<Fix> {
        changed_by(self.root.get(Key::CrossingConstraints)?.get(Key::RaftCapacity)?, -1)
    }

    pub fn one_more_member(&self, kind: usize) -> Option<Fix> {
        changed_by(self.entry(kind)?.get(Key::Count)?, 1)
    }

    pub fn add_entity(&self, name: &str) -> Option<Fix> {
        let entities = self.root.get(Key::Entities)?;
        Some(match self.format {
            Format::Json => Fix {
                span: after_last(entities),
                text: format!(",\n    {{\"Name\": \"{}\"}}", json::escaped(name)),
            },
            Format::River => Fix { span: after_last(entities), text: format!(", {}", river::spelling(name)) },
        })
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
        self.with_lines(LineKey::Rowers, |lines| match lines[..] {
            [only] if !self.text[only.value.span().range()].contains('#') => {
                Some(Fix { span: only.value.span(), text })
            }
            _ => None,
        })
    }

    /// Forbids the first two to be together without the third.
    pub fn keep_apart(&self, trio: [&Kind; 3]) -> Fix {
        let [one, other, protector] = trio.map(|kind| spelling(&kind.name));
        let phrase = format!("{one} with {other} without {protector}");
        if self.format == Format::River {
            let line_end =
                |from: usize| self.text[from..].find('\n').map_or(self.text.len(), |length| from + length);
            let last_rule =
                self.with_lines(LineKey::Never, |lines| lines.last().map(|last| line_end(last.span().end)));
            return Fix {
                span: Span::at(last_rule.unwrap_or(self.text.trim_end().len())),
                text: format!("\nnever: {phrase}"),
            };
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
