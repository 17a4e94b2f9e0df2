//! The `.river` format: a puzzle as short lines of `key: value`.
//!
//! The lines are translated into the tree that the same puzzle would give in JSON, in which every value keeps its place
//! in the lines. From there on, both formats are read by the same code. These lines
//!
//! ```text
//! cast: farmer, 2 geese
//! rowers: all but goose2
//! ```
//!
//! give `{"Name": "farmer", "CanRow": true}` and `{"Name": "goose", "Count": 2, "CanRow": [true, null]}`.
//!
//! `lines` cuts the text up by the table in `keys`. `cast` declares the names, and `roster` then knows whom a list of
//! them stands for. `cast`, `setting` and `rules` each translate their lines, and `write` goes the other way.

mod cast;
mod eats;
pub mod keys;
pub mod lines;
mod naming;
pub mod piece;
mod roster;
mod rules;
mod setting;
mod shares;
#[cfg(test)]
mod tests;
mod tree;
mod write;

pub use cast::cast_names;
pub use naming::spelling;
pub use rules::COUNTER_OPTIONS;
pub use setting::RAFT_OPTIONS;
pub use write::write;

use self::cast::Entities;
use self::keys::Key as LineKey;
use self::lines::Line;
use self::piece::Piece;
use self::roster::Roster;
use self::setting::Places;
use self::tree::{Object, verbatim};
use super::directory::Directory;
use super::json::Node;
use super::keys::Key;
use super::read::parameters_in;
use super::statements::Topic;
use super::{Overrides, Parameter};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};

pub struct Translated {
    pub root: Node<'static>,
    /// What each line is about.
    pub topics: Vec<(Span, Topic)>,
    /// If not, reading the tree would only repeat the errors of its lines.
    pub is_readable: bool,
}

struct Translation<'a> {
    lines: &'a [Line<'a>],
    diagnostics: &'a Diagnostics,
    /// The end of the last line, where a missing one would go.
    end: Span,
    /// The keys of lines that have no value yet.
    unfinished: Vec<LineKey>,
    /// Whether every line has a known key. If not, what seems to be missing may only be mistyped.
    is_legible: bool,
    is_readable: bool,
    top: Object,
    crossing: Object,
}

pub fn translate(text: &str, overrides: &Overrides, diagnostics: &Diagnostics) -> Translated {
    translate_lines(text, overrides, |_| true, diagnostics)
}

/// The tree of only the cast and its scenery, which can be drawn while the rest is missing or wrong.
pub fn sketch(text: &str, overrides: &Overrides) -> Node<'static> {
    use LineKey::{Cast, DrawnAs, Icons, Let, Places, Title};
    let is_seen = |key| matches!(key, Cast | DrawnAs | Icons | Let | Places | Title);
    translate_lines(text, overrides, is_seen, &Diagnostics::default()).root
}

fn translate_lines(
    text: &str,
    overrides: &Overrides,
    is_kept: fn(LineKey) -> bool,
    diagnostics: &Diagnostics,
) -> Translated {
    let bare = lines::without_comments(text);
    let mut lines = lines::read(&bare, diagnostics);
    let unfinished = lines.iter().filter(|line| line.value.is_empty()).map(|line| line.key).collect();
    lines.retain(|line| is_kept(line.key) && (line.key == LineKey::Story || !line.value.is_empty()));
    let mut translation = Translation {
        lines: &lines,
        unfinished,
        end: Span::at(text.trim_end().len()),
        is_legible: !diagnostics.has_faults(),
        is_readable: true,
        diagnostics,
        top: Object::default(),
        crossing: Object::default(),
    };
    translation.heading();
    let parameters = translation.parameters(overrides);
    translation.puzzle(&parameters);
    let Translation { top, is_readable, diagnostics, .. } = translation;
    Translated {
        root: top.into_node(Span::at(0)),
        topics: lines.iter().filter_map(|line| Some((line.span(), topic(line.key)?))).collect(),
        is_readable: is_readable && !diagnostics.has_faults(),
    }
}

fn to_do(span: Span, what: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::error(span, what).help(help).into_to_do()
}

/// A rule, a counter and a named raft are given their topics when the tree is read.
fn topic(key: LineKey) -> Option<Topic> {
    use LineKey::*;
    Some(match key {
        Cast | StartOn => Topic::Cast,
        Group => Topic::Types,
        Rowers => Topic::Rowers,
        Seats | Load | Raft | DrawnAs => Topic::Raft(0),
        Eats | Guards => Topic::Diets,
        Weights | Value | Times => Topic::Amounts,
        Duration => Topic::Times,
        Trips => Topic::Trips,
        Places | Routes => Topic::Places,
        EndOn | EndAnywhere | EndWhen => Topic::Goal,
        TimeLimit | CrossingLimit | Minimize | Maximize => Topic::Aim,
        Never | Always | Counter | TripsInARow | Title | Story | Let | Icons => return None,
    })
}

impl<'a> Translation<'a> {
    fn all(&self, key: LineKey) -> impl Iterator<Item = &'a Line<'a>> + use<'a> {
        self.lines.iter().filter(move |line| line.key == key)
    }

    fn first(&self, key: LineKey) -> Option<&'a Line<'a>> {
        self.all(key).next()
    }

    /// The items of all the lines of a key, until there are errors enough.
    fn items(&self, key: LineKey) -> impl Iterator<Item = (&'a Line<'a>, Piece<'a>)> + use<'a> {
        let (diagnostics, items) =
            (self.diagnostics, |line: &'a Line<'a>| line.value.items().map(move |item| (line, item)));
        self.all(key).flat_map(items).take_while(|_| !diagnostics.is_full())
    }

    /// The lines of a key, each with the name that it declares before its colon.
    fn named(&self, key: LineKey) -> impl Iterator<Item = (String, &'a Line<'a>)> + use<'a> {
        let diagnostics = self.diagnostics;
        self.all(key).filter_map(|line| Some((diagnostics.keep(naming::declared(line.argument))?, line)))
    }

    /// Asks for a line if it is missing, unless it has been begun or may be there under a mistyped key.
    fn need(&self, key: LineKey, span: Span, what: &str) {
        if self.first(key).is_none() && self.is_legible && !self.unfinished.contains(&key) {
            self.diagnostics.push(to_do(span, what, format!("add a line like \"{}\"", key.info().example)));
        }
    }

    fn heading(&mut self) {
        self.all(LineKey::Title)
            .for_each(|line| _ = self.diagnostics.keep(self.top.set_line(Key::Title, line)));
        let story = self.all(LineKey::Story).map(|line| verbatim(line.value)).collect();
        self.top.add_list(Key::ScenarioDescription, Span::at(0), story);
    }

    fn parameters(&mut self, overrides: &Overrides) -> Vec<Parameter> {
        let mut object = Object::default();
        self.named(LineKey::Let)
            .for_each(|(name, line)| object.add_named(name, line.argument.span(), verbatim(line.value)));
        self.top.add_object(Key::Parameters, object);
        self.top.get(Key::Parameters).map(|node| parameters_in(node, overrides)).unwrap_or_default()
    }

    fn puzzle(&mut self, parameters: &[Parameter]) {
        let entries = self.entries(parameters);
        // With a name missing, each use of it would be one more error.
        let is_cast_whole = !entries.is_empty() && (!self.is_legible || !self.diagnostics.has_faults());
        self.need(LineKey::Cast, self.end, "say who and what must cross");
        let names = self.place_names();
        let places = Places { names: &names, directory: Directory::new(names.iter().map(String::as_str)) };
        self.routes(&places);
        let mut rafts = self.rafts(&places);
        self.need(LineKey::Rowers, self.end, "say who can row, or all");
        let (groups, mut seen) = (
            Vec::from_iter(self.named(LineKey::Group).map(|(name, line)| (name, *line))),
            hashbrown::HashMap::new(),
        );
        groups.iter().for_each(|(name, line)| {
            _ = self.diagnostics.keep(cast::stands_alone(line, seen.insert(name, line)))
        });
        let mut roster = Roster::new(&entries, &groups);
        let filled = if is_cast_whole { roster.fill_groups(&groups, self.diagnostics) } else { Vec::new() };
        let mut entities = Entities::new(&roster);
        let raft_names: Vec<String> = rafts.iter().map(|raft| raft.name.clone()).collect();
        let raft_names = Directory::new(raft_names.iter().map(String::as_str));
        if is_cast_whole {
            self.give_groups(&mut entities, &filled);
            self.abilities(&mut entities);
            self.numbers(&mut entities);
            self.journeys(&mut entities, &places);
            self.icons(&mut entities, &mut rafts, &raft_names);
        }
        self.is_readable &= is_cast_whole;
        let rafts = rafts.into_iter().map(|raft| raft.object.into_node(raft.line)).collect();
        for (key, line, items) in
            [(Key::Entities, LineKey::Cast, entities.into_nodes()), (Key::Rafts, LineKey::Raft, rafts)]
        {
            self.top.add_list(key, self.first(line).map_or(self.end, |line| line.head.span()), items);
        }
        if is_cast_whole {
            self.counters(&roster);
        }
        self.single_values();
        self.rules(&places, &raft_names);
    }

    /// The lines whose value is that of their JSON twin as it stands.
    fn single_values(&mut self) {
        let mut other = Object::default();
        for line in self.lines {
            let set = match line.key {
                LineKey::Duration => self.crossing.set_line(Key::Duration, line),
                LineKey::TimeLimit => other.set_line(Key::TimeLimit, line),
                LineKey::CrossingLimit => other.set_line(Key::CrossingLimit, line),
                LineKey::Minimize => self.top.set_line(Key::Minimize, line),
                LineKey::Maximize => self.top.set_line(Key::Maximize, line),
                LineKey::EndWhen => self.top.set_line(Key::EndWhen, line),
                _ => Ok(()),
            };
            self.diagnostics.keep(set);
        }
        self.drawing();
        self.top.add_object(Key::CrossingConstraints, std::mem::take(&mut self.crossing));
        self.top.add_object(Key::OtherConstraints, other);
    }
}
