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
use self::roster::Roster;
use self::setting::Places;
use self::tree::{Object, derived, verbatim};
use super::directory::Directory;
use super::json::Node;
use super::keys::Key;
use super::read::parameters_in;
use super::statements::Topic;
use super::{Overrides, Parameter};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;

pub struct Translated {
    pub root: Node<'static>,
    /// What each line is about.
    pub topics: Vec<(Span, Topic)>,
    /// If not, reading the tree would only repeat the errors of its lines.
    pub is_readable: bool,
}

struct Translation<'a> {
    lines: &'a [Line<'a>],
    diagnostics: &'a mut Diagnostics,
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

pub fn translate(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Translated {
    translate_lines(text, overrides, |_| true, diagnostics)
}

/// The tree of only the cast and its scenery, which can be drawn while the rest is missing or wrong.
pub fn sketch(text: &str, overrides: &Overrides) -> Node<'static> {
    use LineKey::{Cast, DrawnAs, Icons, Let, Places, Title};
    let is_seen = |key| matches!(key, Cast | DrawnAs | Icons | Let | Places | Title);
    translate_lines(text, overrides, is_seen, &mut Diagnostics::default()).root
}

fn translate_lines(
    text: &str,
    overrides: &Overrides,
    is_kept: fn(LineKey) -> bool,
    diagnostics: &mut Diagnostics,
) -> Translated {
    let bare = lines::without_comments(text);
    let all = lines::read(&bare, diagnostics);
    let lines: Vec<Line> = all
        .iter()
        .filter(|line| is_kept(line.key) && (line.key == LineKey::Story || !line.value.is_empty()))
        .copied()
        .collect();
    let mut translation = Translation {
        lines: &lines,
        unfinished: all.iter().filter(|line| line.value.is_empty()).map(|line| line.key).collect(),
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

    /// Asks for a line that is missing, unless it has been begun or may be there under a mistyped key.
    fn need(&mut self, key: LineKey, span: Span, what: &str) {
        if self.is_legible && !self.unfinished.contains(&key) {
            let help = format!("add a line like \"{}\"", key.info().example);
            self.diagnostics.push(Diagnostic::error(span, what).help(help).into_to_do());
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
        for line in self.all(LineKey::Let) {
            if let Some(name) = self.diagnostics.keep(naming::declared(line.argument)) {
                object.add(name, line.argument.span(), verbatim(line.value));
            }
        }
        self.top.add_object(Key::Parameters, object);
        self.top.get(Key::Parameters).map(|node| parameters_in(node, overrides)).unwrap_or_default()
    }

    fn puzzle(&mut self, parameters: &[Parameter]) {
        let entries = cast::entries(self.lines, parameters, self.diagnostics);
        // With a name missing, each use of it would be one more error.
        let is_cast_whole = !entries.is_empty() && (!self.is_legible || !self.diagnostics.has_faults());
        if self.first(LineKey::Cast).is_none() {
            self.need(LineKey::Cast, self.end, "say who and what must cross");
        }
        let names = self.place_names();
        let places = Places { names: &names, directory: Directory::new(names.iter().map(String::as_str)) };
        self.routes(&places);
        let mut rafts = self.rafts(&places);
        if self.first(LineKey::Rowers).is_none() {
            self.need(LineKey::Rowers, self.end, "say who can row, or all");
        }
        let groups = self.groups();
        let mut roster = Roster::new(&entries, &groups);
        let filled = if is_cast_whole { roster.fill_groups(&groups, self.diagnostics) } else { Vec::new() };
        let mut entities = Entities::new(&roster);
        let raft_names: Vec<String> = rafts.iter().map(|raft| raft.name.clone()).collect();
        let raft_directory = Directory::new(raft_names.iter().map(String::as_str));
        if is_cast_whole {
            for (set, (name, line)) in &filled {
                if roster.has(name) {
                    let error = line.argument.error(format!("{} is already in the cast", quoted(name)));
                    self.diagnostics.push(error.help("give the group another name"));
                } else if set.is_empty() && !self.diagnostics.has_faults() {
                    self.diagnostics.push(line.value.error("this leaves nobody for the group"));
                }
            }
            entities.give_groups(&filled);
            self.abilities(&mut entities);
            self.numbers(&mut entities);
            self.journeys(&mut entities, &places);
            for (used, icon) in self.icons(&mut entities, &raft_directory) {
                let raft = rafts.iter_mut().find(|raft| raft.name == used.name);
                self.diagnostics.keep(raft.map_or(Ok(()), |raft| {
                    raft.object.set(Key::RaftIcon, used.written, derived(icon, used.rest.span()))
                }));
            }
        }
        self.is_readable &= is_cast_whole;
        let head = |key| self.first(key).map_or(self.end, |line| line.head.span());
        let (cast, raft) = (head(LineKey::Cast), head(LineKey::Raft));
        self.top.add_list(Key::Entities, cast, entities.into_nodes());
        self.top.add_list(
            Key::Rafts,
            raft,
            rafts.into_iter().map(|raft| raft.object.into_node(raft.line)).collect(),
        );
        if is_cast_whole {
            self.counters(&roster);
        }
        self.single_values();
        self.rules(&places, &raft_directory);
    }

    fn groups(&mut self) -> Vec<(String, Line<'a>)> {
        let (mut groups, mut seen) = (Vec::new(), hashbrown::HashMap::new());
        for line in self.all(LineKey::Group) {
            if let Some(name) = self.diagnostics.keep(naming::declared(line.argument)) {
                self.diagnostics.keep(cast::stands_alone(line, seen.insert(name.clone(), line)));
                groups.push((name, *line));
            }
        }
        groups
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
