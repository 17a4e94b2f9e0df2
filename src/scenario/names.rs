//! What each name and id in a scenario stands for.

use hashbrown::HashMap;

use super::directory::Directory;
use super::formula::Name;
use super::json::{self, Text};
use super::scanner::Parsed;
use super::tally::{Mentions, Who, with_trait};
use super::{Format, Kind, KindId, Number, Parameter};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::{self, quoted};
use crate::game::{CounterId, CrewPart, PlaceId, RaftId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Entities(Vec<Who>),
    Parameter(i64),
    Counter(CounterId, Ownership),
}

impl Meaning {
    /// `name` and `span` are for the error if it is something else.
    pub fn entities(self, name: &str, span: Span) -> Parsed<Vec<Who>> {
        let what = match self {
            Self::Entities(set) => return Ok(set),
            Self::Counter(..) => "counter",
            Self::Parameter(_) => "parameter",
        };
        Err(Diagnostic::error(span, format!("{} is a {what}, not an entity", quoted(name))))
    }
}

/// Whether a counter is the whole puzzle's, or each holder has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    Shared,
    /// With `Of`.
    Own,
}

fn position(known: &[String], Name { text, span }: &Name, what: &str) -> Result<usize, Diagnostic> {
    let unknown = || Diagnostic::unknown(*span, what, text, known.iter().map(String::as_str));
    known.iter().position(|name| name == text).ok_or_else(unknown)
}

pub fn is_both(name: &str, span: Span, one: &str, other: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{} is both {one} and {other}", quoted(name))).help("rename one of them")
}

/// The help for a member's number that is past the end of its family.
pub fn size_of_family(name: &str, members: usize) -> String {
    format!("the family {} has {}", quoted(name), words::count(members, "member"))
}

#[derive(Debug)]
pub struct Names<'a> {
    pub kinds: &'a [Kind],
    pub parameters: &'a [Parameter],
    by_parameter: HashMap<&'a str, &'a Parameter>,
    by_name: HashMap<&'a str, KindId>,
    by_type: HashMap<&'a str, Vec<Who>>,
    by_id: HashMap<i64, KindId>,
    pub places: &'a [String],
    /// Empty without `Rafts`.
    pub rafts: Vec<String>,
    counters: Vec<(&'a str, Ownership)>,
    /// Whose words the messages speak.
    pub(super) format: Format,
    /// All that an expression can name by itself.
    pub(super) directory: Directory<'a>,
    /// Bounds the work of comparing the sides of phrases.
    pub(super) in_phrases: Mentions,
}

impl<'a> Names<'a> {
    pub fn new(
        kinds: &'a [Kind],
        parameters: &'a [Parameter],
        places: &'a [String],
        rafts: Vec<String>,
        counters: Vec<(&'a str, Ownership)>,
        format: Format,
    ) -> Self {
        let families = kinds.iter().filter(|kind| kind.number == Number::Family);
        let directory = Directory::new(kinds.iter().map(|kind| kind.name.as_str()))
            .with(kinds.iter().flat_map(Kind::type_names))
            .with(parameters.iter().map(|parameter| parameter.name.as_str()))
            .with(counters.iter().map(|&(name, _)| name))
            .with_families(families.map(|kind| kind.name.as_str()));
        let mut by_type = HashMap::<_, Vec<_>>::new();
        for (who, types) in with_trait(kinds, |kind| &kind.types) {
            types.iter().for_each(|name| by_type.entry(name.as_str()).or_default().push(who));
        }
        // The first of two that are alike wins, so that a repeat is reported where it is declared and not at each use.
        let backwards = || kinds.iter().enumerate().rev();
        Self {
            by_name: backwards().map(|(index, kind)| (kind.name.as_str(), index)).collect(),
            by_id: backwards().filter_map(|(index, kind)| Some((kind.id?, index))).collect(),
            by_parameter: parameters.iter().map(|parameter| (parameter.name.as_str(), parameter)).collect(),
            in_phrases: Mentions::default(),
            by_type,
            kinds,
            parameters,
            places,
            rafts,
            counters,
            format,
            directory,
        }
    }

    /// All that `at` can look at.
    pub(super) fn groups(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.places.iter().map(String::as_str).chain(CrewPart::NAMED.map(|(word, _)| word))
    }

    /// All that `sum` and its like can read.
    pub(super) fn value_directory(&self) -> Directory<'a> {
        let values = self.kinds.iter().flat_map(|kind| kind.values.keys()).map(String::as_str);
        let built_in = ["Weight", "Time"]
            .into_iter()
            .filter(|name| self.kinds.iter().any(|kind| kind.built_in_value(name).is_some()));
        Directory::new(values.chain(built_in).chain(self.counters.iter().map(|&(name, _)| name)))
    }

    pub fn place(&self, name: &Name) -> Result<PlaceId, Diagnostic> {
        position(self.places, name, "place")
    }

    pub fn raft(&self, name: &Name) -> Result<RaftId, Diagnostic> {
        let help = self
            .format
            .pick("rafts get their names in \"Rafts\"", "a line like \"raft Canoe: seats 2\" names a raft");
        position(&self.rafts, name, "raft")
            .map_err(|error| if self.rafts.is_empty() { error.help(help) } else { error })
    }

    pub fn counter(&self, name: &str) -> Option<(CounterId, Ownership)> {
        self.counters.iter().position(|(known, _)| *known == name).map(|id| (id, self.counters[id].1))
    }

    pub fn counter_names(&self) -> impl Iterator<Item = &str> {
        self.counters.iter().map(|(name, _)| *name)
    }

    /// Whether the scenario leaves a word to the format.
    pub fn is_unused(&self, word: &str) -> bool {
        !self.directory.has(word)
    }

    /// Reports each name that two entities would bear, counting the numbered names of families.
    pub fn report_repeats(&self, diagnostics: &Diagnostics) {
        for (index, kind) in self.kinds.iter().enumerate().filter(|(_, kind)| !kind.name.is_empty()) {
            let twice = |name, why: &str| {
                Diagnostic::error(kind.span, format!("the name {} is used twice{why}", quoted(name)))
            };
            let first_name = kind.member_name(kind.members.start);
            if self.by_name[kind.name.as_str()] != index {
                diagnostics.push(twice(&kind.name, ""));
            } else if let Some(other) = self.members_called(&first_name).find(|who| who.kind() != index)
                && !kind.members.is_empty()
            {
                let family = quoted(&self.kinds[other.kind()].name);
                diagnostics.push(twice(&first_name, &format!(": the family {family} has such a member")));
            }
        }
    }

    fn members_called(&self, name: &str) -> impl Iterator<Item = Who> {
        self.directory.members(name).filter_map(|(family, number)| {
            let index = self.family(family)?;
            Some(Who::Member(index, self.kinds[index].members.clone().nth(number - 1)?))
        })
    }

    pub fn family(&self, name: &str) -> Option<KindId> {
        self.by_name.get(name).copied().filter(|&kind| self.kinds[kind].number == Number::Family)
    }

    /// Visits all that a name can stand for, each with how a message calls such a thing.
    fn each_meaning(&self, name: &str, mut visit: impl FnMut(&'static str, Meaning)) {
        if let Some(&kind) = self.by_name.get(name) {
            visit("one of the cast", Meaning::Entities(vec![Who::Kind(kind)]));
        }
        self.members_called(name).for_each(|one| visit("a member of a family", Meaning::Entities(vec![one])));
        if let Some(set) = self.by_type.get(name) {
            visit(self.format.pick("a type", "a group"), Meaning::Entities(set.clone()));
        }
        self.counter(name)
            .into_iter()
            .for_each(|(id, owner)| visit("a counter", Meaning::Counter(id, owner)));
        self.parameter(name).into_iter().for_each(|value| visit("a parameter", Meaning::Parameter(value)));
    }

    /// For a name that has been resolved before. This does not count as a use of a parameter.
    pub fn meaning(&self, name: &str) -> Option<Meaning> {
        let mut first = None;
        self.each_meaning(name, |_, meaning| _ = first.get_or_insert(meaning));
        first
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

    /// `None` if the name is not known, and an error if it stands for two things.
    pub fn look_up(&self, name: &str, span: Span) -> Parsed<Option<Meaning>> {
        self.by_parameter.get(name).inspect(|parameter| parameter.uses.note());
        let (mut first, mut clash) = (None, None);
        self.each_meaning(name, |what, meaning| match &first {
            None => first = Some((what, meaning)),
            Some((earlier, known)) if *known != meaning => _ = clash.get_or_insert((*earlier, what)),
            Some(_) => {}
        });
        match clash {
            Some((one, other)) => Err(is_both(name, span, one, other)),
            None => Ok(first.map(|(_, meaning)| meaning)),
        }
    }

    pub fn resolve(&self, name: &str, span: Span) -> Parsed<Meaning> {
        self.look_up(name, span)?.ok_or_else(|| self.unknown(name, span))
    }

    pub fn entities(&self, name: &str, span: Span) -> Parsed<Vec<Who>> {
        self.resolve(name, span)?.entities(name, span)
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
        let family = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        match self.family(family) {
            Some(kind) => error.help(size_of_family(family, self.kinds[kind].members.len())),
            None => self.directory.suggest(error, name),
        }
    }

    pub fn of_type(&self, name: &str, span: Span) -> Result<&[Who], Diagnostic> {
        self.by_type.get(name).map(Vec::as_slice).ok_or_else(|| {
            Diagnostic::error(span, format!("no entity has the type {}", quoted(name)))
                .suggest(name, self.kinds.iter().flat_map(Kind::type_names))
                .spelt(json::escaped)
                .or_help("patterns take ids or types; \"Rules\" take names")
        })
    }

    pub fn with_id(&self, id: Option<i64>, span: Span) -> Result<KindId, Diagnostic> {
        id.and_then(|id| self.by_id.get(&id).copied()).ok_or_else(|| {
            let known = words::list(self.kinds.iter().filter_map(|kind| kind.id), "and");
            let help =
                if known.is_empty() { "no entity has an \"Id\"" } else { &format!("the ids are {known}") };
            let which = id.map_or("this id".into(), |id| format!("the id {id}"));
            Diagnostic::error(span, format!("no entity has {which}")).help(help)
        })
    }

    pub fn head_count(&self, set: &[Who]) -> usize {
        set.iter().map(|&who| who.members(self.kinds).len()).sum()
    }
}
