//! What each name and id in a scenario stands for.

use std::cell::Cell;

use hashbrown::HashMap;

use super::directory::{Directory, numbered};
use super::formula::Name;
use super::json::{self, Text};
use super::tally::{MAX_MENTIONS, Who, too_many_mentions};
use super::{Format, Kind, KindId, Number, Parameter};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::{self, quoted};
use crate::game::{CounterId, PlaceId, RaftId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Entities(Vec<Who>),
    Parameter(i64),
    Counter(CounterId, Ownership),
}

/// Whether a counter is the whole puzzle's, or each holder has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    Shared,
    /// With `Of`.
    Own,
}

fn position(known: &[String], Name { text, span }: &Name, what: &str) -> Result<usize, Diagnostic> {
    known.iter().position(|name| name == text).ok_or_else(|| {
        Diagnostic::error(*span, format!("there is no {what} {}", quoted(text)))
            .suggest(text, known.iter().map(String::as_str))
            .or_help(format!("write {}", words::list(known, "or")))
    })
}

#[derive(Debug)]
pub struct Names<'a> {
    pub kinds: &'a [Kind],
    parameters: &'a [Parameter],
    by_parameter: HashMap<&'a str, &'a Parameter>,
    by_name: HashMap<&'a str, KindId>,
    by_type: HashMap<&'a str, Vec<Who>>,
    by_id: HashMap<i64, KindId>,
    pub places: &'a [String],
    /// Empty without `Rafts`.
    pub rafts: &'a [String],
    counters: Vec<(&'a str, Ownership)>,
    /// Whose words the messages speak.
    pub(super) format: Format,
    /// All that an expression can name by itself.
    pub(super) directory: Directory<'a>,
    phrase_mentions: Cell<usize>,
}

impl<'a> Names<'a> {
    pub fn new(kinds: &'a [Kind], parameters: &'a [Parameter]) -> Self {
        let by_parameter = parameters.iter().map(|parameter| (parameter.name.as_str(), parameter)).collect();
        let (by_name, by_type, by_id) = Default::default();
        let families =
            kinds.iter().filter(|kind| kind.number == Number::Family).map(|kind| kind.name.as_str());
        let directory = Directory::new(kinds.iter().map(|kind| kind.name.as_str()))
            .with(kinds.iter().flat_map(Kind::type_names))
            .with(parameters.iter().map(|parameter| parameter.name.as_str()))
            .with_families(families);
        let mut names = Self {
            kinds,
            parameters,
            by_parameter,
            by_name,
            by_type,
            by_id,
            places: &[],
            rafts: &[],
            counters: Vec::new(),
            format: Format::default(),
            directory,
            phrase_mentions: Cell::new(0),
        };
        for (index, kind) in kinds.iter().enumerate() {
            // A repeated name is reported once, where it is declared, and not again at each use.
            names.by_name.entry(&kind.name).or_insert(index);
            for who in Who::Kind(index).parted(kinds, kind.types.differs()) {
                kind.types
                    .of(kind, who.first(kinds))
                    .iter()
                    .for_each(|name| names.by_type.entry(name).or_default().push(who));
            }
            if let Some(id) = kind.id {
                names.by_id.entry(id).or_insert(index);
            }
        }
        names
    }

    pub fn with_setting(
        self,
        places: &'a [String],
        rafts: &'a [String],
        counters: Vec<(&'a str, Ownership)>,
    ) -> Self {
        Self {
            places,
            rafts,
            directory: self.directory.with(counters.iter().map(|&(name, _)| name)),
            counters,
            ..self
        }
    }

    pub(super) fn in_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// All that `sum` and its like can read.
    pub(super) fn value_directory(&self) -> Directory<'a> {
        let values = self.kinds.iter().flat_map(|kind| kind.values.keys()).map(String::as_str);
        let built_in = ["Weight", "Time"]
            .into_iter()
            .filter(|name| self.kinds.iter().any(|kind| kind.built_in_value(name).is_some()));
        Directory::new(values.chain(built_in).chain(self.counters.iter().map(|&(name, _)| name)))
    }

    /// Bounds the work of comparing the sides of phrases.
    pub(super) fn weigh_phrase(&self, entries: usize, span: Span) -> Result<(), Diagnostic> {
        self.phrase_mentions.set(self.phrase_mentions.get() + entries);
        if self.phrase_mentions.get() > MAX_MENTIONS { Err(too_many_mentions(span)) } else { Ok(()) }
    }

    pub fn place(&self, name: &Name) -> Result<PlaceId, Diagnostic> {
        position(self.places, name, "place")
    }

    pub fn raft(&self, name: &Name) -> Result<RaftId, Diagnostic> {
        position(self.rafts, name, "raft").map_err(|error| {
            if self.rafts.is_empty() {
                error.help(self.format.pick(
                    "rafts get their names in \"Rafts\"",
                    "a line like \"raft Canoe: seats 2\" names a raft",
                ))
            } else {
                error
            }
        })
    }

    pub fn counter(&self, name: &str) -> Option<(CounterId, Ownership)> {
        self.counters
            .iter()
            .enumerate()
            .find(|(_, (known, _))| *known == name)
            .map(|(id, (_, ownership))| (id, *ownership))
    }

    pub fn counter_names(&self) -> impl Iterator<Item = &str> {
        self.counters.iter().map(|(name, _)| *name)
    }

    /// Whether the scenario leaves a word to the format.
    pub fn is_unused(&self, word: &str) -> bool {
        !(self.by_name.contains_key(word)
            || self.by_type.contains_key(word)
            || self.by_parameter.contains_key(word))
            && self.counter(word).is_none()
    }

    /// Reports each name that two entities would bear, counting the numbered names of families.
    pub fn report_repeats(&self, diagnostics: &mut Diagnostics) {
        for (index, kind) in self.kinds.iter().enumerate().filter(|(_, kind)| !kind.name.is_empty()) {
            let first_name = kind.member_name(kind.members.start);
            if self.by_name[kind.name.as_str()] != index {
                diagnostics.push(Diagnostic::error(
                    kind.span,
                    format!("the name {} is used twice", quoted(&kind.name)),
                ));
            } else if let Some(other) = self.members_called(&first_name).find(|who| who.kind() != index)
                && !kind.members.is_empty()
            {
                let family = quoted(&self.kinds[other.kind()].name);
                let message = format!(
                    "the name {} is used twice: the family {family} has such a member",
                    quoted(&first_name)
                );
                diagnostics.push(Diagnostic::error(kind.span, message));
            }
        }
    }

    /// `Wife12` may be the twelfth of the family `Wife`, or the second of a family `Wife1`.
    fn members_called(&self, name: &str) -> impl Iterator<Item = Who> {
        numbered(name).filter_map(|(family, number)| {
            let index = self.family(family)?;
            Some(Who::Member(index, self.kinds[index].members.clone().nth(number - 1)?))
        })
    }

    pub fn family(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied().filter(|&kind| self.kinds[kind].number == Number::Family)
    }

    /// All that a name can stand for, each with how a message calls such a thing.
    fn meanings(&self, name: &str) -> impl Iterator<Item = (&'static str, Meaning)> {
        let declared = self.by_name.get(name).map(|&kind| ("one of the cast", vec![Who::Kind(kind)]));
        let members = self.members_called(name).map(|member| ("a member of a family", vec![member]));
        let typed = self.by_type.get(name).map(|set| (self.format.pick("a type", "a group"), set.clone()));
        let sets = declared
            .into_iter()
            .chain(members)
            .chain(typed)
            .map(|(what, set)| (what, Meaning::Entities(set)));
        let counter =
            self.counter(name).map(|(id, ownership)| ("a counter", Meaning::Counter(id, ownership)));
        sets.chain(counter)
            .chain(self.parameter(name).map(|value| ("a parameter", Meaning::Parameter(value))))
    }

    /// For a name that has been resolved before. This does not count as a use of a parameter.
    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        self.meanings(name).next().map(|(_, meaning)| meaning)
    }

    pub fn parameter(&self, name: &str) -> Option<i64> {
        self.by_parameter.get(name).map(|parameter| parameter.value)
    }

    /// Whom a name stands for, if anyone.
    pub fn bearers(&self, name: &str) -> Vec<Who> {
        if let Some(Meaning::Entities(set)) = self.meaning(name) { set } else { Vec::new() }
    }

    pub fn bearers_of_type(&self, name: &str) -> &[Who] {
        self.by_type.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn resolve(&self, name: &str, span: Span) -> Result<Meaning, Diagnostic> {
        if let Some(parameter) = self.by_parameter.get(name) {
            parameter.uses.note();
        }
        let mut meanings = self.meanings(name);
        let Some((what, meaning)) = meanings.next() else {
            return Err(self.unknown(name, span));
        };
        match meanings.find(|(_, other)| *other != meaning) {
            Some((other, _)) => {
                Err(Diagnostic::error(span, format!("{} is both {what} and {other}", quoted(name)))
                    .help("rename one of them"))
            }
            None => Ok(meaning),
        }
    }

    pub fn entities(&self, name: &str, span: Span) -> Result<Vec<Who>, Diagnostic> {
        match self.resolve(name, span)? {
            Meaning::Entities(set) => Ok(set),
            Meaning::Counter(..) => {
                Err(Diagnostic::error(span, format!("{} is a counter, not an entity", quoted(name))))
            }
            Meaning::Parameter(_) => {
                Err(Diagnostic::error(span, format!("{} is a parameter, not an entity", quoted(name))))
            }
        }
    }

    /// For a name that is a whole JSON string, and no part of an expression.
    pub fn entities_in(&self, name: &Text) -> Result<Vec<Who>, Diagnostic> {
        self.entities(name.value.trim(), name.span()).map_err(|error| error.spelt(json::escaped))
    }

    fn unknown(&self, name: &str, span: Span) -> Diagnostic {
        let parameters = self.parameters.iter().map(|parameter| parameter.name.as_str());
        if self.kinds.is_empty() {
            let error =
                Diagnostic::error(span, format!("{} is neither a number nor a parameter", quoted(name)));
            return error.suggest(name, parameters).or_help("write a number in digits");
        }
        let error = Diagnostic::error(span, format!("nobody is called {}", quoted(name)));
        if self.places.iter().any(|place| place == name) {
            return error.help(format!("for who is at that place, write at({name}, …)"));
        } else if self.rafts.iter().any(|raft| raft == name) {
            return error.help(format!("for whether the crossing uses that raft, write by({name})"));
        }
        match self
            .family(name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
            .map(|kind| &self.kinds[kind])
        {
            Some(family) => error.help(format!(
                "the family {} has {}",
                quoted(&family.name),
                words::count(family.members.len(), "member")
            )),
            None => self.directory.suggest(error, name),
        }
    }

    fn types(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.kinds.iter().flat_map(Kind::type_names)
    }

    pub fn of_type(&self, name: &str, span: Span) -> Result<&[Who], Diagnostic> {
        self.by_type.get(name).map(Vec::as_slice).ok_or_else(|| {
            Diagnostic::error(span, format!("no entity has the type {}", quoted(name)))
                .suggest(name, self.types())
                .spelt(json::escaped)
                .or_help("patterns take ids or types; \"Rules\" take names")
        })
    }

    pub fn with_id(&self, id: Option<i64>, span: Span) -> Result<KindId, Diagnostic> {
        id.and_then(|id| self.by_id.get(&id).copied()).ok_or_else(|| {
            let known = words::list(self.kinds.iter().filter_map(|kind| kind.id), "and");
            let help = if known.is_empty() {
                "no entity has an \"Id\"".into()
            } else {
                format!("the ids are {known}")
            };
            let which = id.map_or("this id".into(), |id| format!("the id {id}"));
            Diagnostic::error(span, format!("no entity has {which}")).help(help)
        })
    }

    pub fn head_count(&self, set: &[Who]) -> usize {
        set.iter().map(|&who| who.members(self.kinds).len()).sum()
    }
}
