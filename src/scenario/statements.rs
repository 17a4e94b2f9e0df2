//! Everything that can forbid a crossing, as the file states it. The game keeps only numbers, which cannot be read aloud.

use std::collections::BTreeSet;

use super::formula::{Atom, Formula, Over};
use super::names::Ownership;
use super::pattern::{Part, Shape};
use super::tally::Who;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Span;
use crate::game::{Bounds, CounterId, RaftId, RuleId, Scope};

#[derive(Clone, Debug, Default)]
pub struct Statements {
    pub diets: Vec<Diet>,
    pub pattern_rules: Vec<PatternRule>,
    pub demands: Vec<Demand>,
    pub duration_table: Vec<TimedCrews>,
    pub duration: Option<Formula>,
    /// Without the one that `MaxTrips` is short for.
    pub counters: Vec<CounterRules>,
    pub end_when: Option<Formula>,
    pub score: Option<Formula>,
    /// What each part of the text is about.
    pub topics: Vec<(Span, Topic)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Rule(RuleId),
    /// One alternative of a pattern rule that allows.
    Allowed {
        rule: usize,
        shape: usize,
    },
    /// A line of the table of durations.
    TimedCrews(usize),
    Cast,
    Types,
    /// Weights, times and values.
    Amounts,
    Diets,
    Trips,
    Times,
    Rowers,
    Night,
    Raft(RaftId),
    Places,
    Counter(CounterId),
    Goal,
    Aim,
}

#[derive(Clone, Debug)]
pub struct Diet {
    pub eater: Who,
    /// Names of entities, families or types.
    pub prey: Vec<String>,
    /// Whom those names stand for.
    pub eaten: Vec<Who>,
}

/// Whether a rule says what must be so, or what must not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Requires,
    Forbids,
}

/// An `Allowed…` or `Disallowed…` key.
#[derive(Clone, Debug)]
pub struct PatternRule {
    pub scope: Scope,
    pub stance: Stance,
    pub shapes: Vec<Shape>,
}

/// An entry of `Rules`.
#[derive(Clone, Debug)]
pub struct Demand {
    pub name: Option<String>,
    pub scope: Scope,
    pub stance: Stance,
    pub formula: Formula,
}

#[derive(Clone, Debug)]
pub struct TimedCrews {
    pub time: Decimal,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug, Default)]
pub struct CounterRules {
    pub name: String,
    /// The names in `Of`; `None` for a shared counter.
    pub holders: Option<Vec<String>>,
    /// `None` if they differ between the holders.
    pub bounds: Option<Bounds>,
    pub start: Option<Formula>,
    pub max: Option<Formula>,
    pub next: Option<Formula>,
    pub rest: Option<Formula>,
}

impl Statements {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let Self {
            topics: _,
            diets: _,
            pattern_rules: _,
            duration_table: _,
            demands,
            duration,
            counters,
            end_when,
            score,
        } = self;
        let optional = [duration, end_when, score].into_iter().flatten();
        let of_demands = demands.iter().map(|demand| &demand.formula);
        of_demands.chain(counters.iter().flat_map(CounterRules::formulas)).chain(optional)
    }

    /// The names of the values and own counters that some expression reads.
    pub fn values_read(&self) -> BTreeSet<&str> {
        let values = atoms(self.formulas()).filter_map(|atom| match atom {
            Atom::Folded { value, .. } | Atom::Mine(value) => Some(value.text.as_str()),
            _ => None,
        });
        values.collect()
    }

    /// The names of entities, families and types that anything reads.
    pub fn names_read(&self) -> BTreeSet<&str> {
        let named = atoms(self.formulas()).filter_map(|atom| match atom {
            Atom::Name(name) => Some(name),
            Atom::Folded { over: Over::Set(name), .. } => Some(&name.text),
            _ => None,
        });
        let prey = self.diets.iter().flat_map(|diet| &diet.prey);
        let holders = self.counters.iter().filter_map(|counter| counter.holders.as_ref()).flatten();
        let of_rules = self.pattern_rules.iter().flat_map(|rule| &rule.shapes);
        let shapes = of_rules.chain(self.duration_table.iter().flat_map(|line| &line.shapes));
        let types = shapes.flat_map(|shape| &shape.parts).filter_map(|part| match part {
            Part::OfType(_, _, name) => Some(name),
            _ => None,
        });
        named.chain(prey).chain(holders).chain(types).map(String::as_str).collect()
    }
}

impl CounterRules {
    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let Self { name: _, holders: _, bounds: _, start, max, next, rest } = self;
        [start, max, next, rest].into_iter().flatten()
    }

    pub fn ownership(&self) -> Ownership {
        if self.holders.is_some() { Ownership::Own } else { Ownership::Shared }
    }

    /// Whether it has `my(value)`.
    pub fn reads_own(&self, value: &str) -> bool {
        atoms(self.formulas()).any(|atom| matches!(atom, Atom::Mine(own) if own.text == value))
    }
}

/// The leaves of all these expressions.
pub fn atoms<'a>(formulas: impl Iterator<Item = &'a Formula>) -> impl Iterator<Item = &'a Atom> {
    formulas.flat_map(Formula::walk).filter_map(Formula::atom)
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// How the file says it, for programs. People get it in words.
    pub label: String,
    pub span: Span,
    pub kind: RuleKind,
}

#[derive(Clone, Debug)]
pub enum RuleKind {
    /// An index into the statements' demands.
    Demand(usize),
    /// An index into their diets.
    Eats(usize),
    /// One alternative of one of their pattern rules.
    Disallowed {
        rule: usize,
        shape: usize,
    },
    /// A whole pattern rule.
    Allowed(usize),
    /// A counter's range, or an entry's limit on trips.
    Range(CounterId),
    AllowedLoads,
    /// That a crew must have a time, from a table or from `Duration`.
    Duration,
    Limit(LimitSource),
}

#[derive(Clone, Debug)]
pub struct LimitSource {
    pub key: &'static str,
    /// The raft whose own limit it is.
    pub raft: Option<RaftId>,
    pub origin: Origin,
}

/// Where the text must change for a limit to change.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The value at the rule's span.
    Written,
    /// An index into [`super::Scenario::parameters`]: the limit is that parameter and nothing more.
    Parameter(usize),
    /// The file has no such key; `before`, a value and `after` in place of `span` would add it.
    Implied { span: Span, before: String, after: &'static str },
}

impl Rule {
    /// Whether it is a default, which stands nowhere in the text.
    pub fn is_implied(&self) -> bool {
        matches!(self.limit(), Some(LimitSource { origin: Origin::Implied { .. }, .. }))
    }

    pub fn limit(&self) -> Option<&LimitSource> {
        if let RuleKind::Limit(source) = &self.kind { Some(source) } else { None }
    }
}
