//! The rules as the file states them. The game keeps only numbers, which cannot be read aloud.

use super::KindId;
use super::formula::Formula;
use super::shape::Shape;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Span;
use crate::game::{Bounds, Scope};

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
}

#[derive(Clone, Debug)]
pub struct Diet {
    pub eater: KindId,
    /// Names of entities, families or types.
    pub prey: Vec<String>,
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
    /// From its opening brace to its closing one.
    pub entry: Span,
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
            diets: _,
            pattern_rules: _,
            duration_table: _,
            demands,
            duration,
            counters,
            end_when,
            score,
        } = self;
        let of_counters = counters.iter().flat_map(|counter| {
            let CounterRules { name: _, holders: _, bounds: _, start, max, next, rest } = counter;
            [start, max, next, rest]
        });
        let optional = of_counters.chain([duration, end_when, score]).flatten();
        demands.iter().map(|demand| &demand.formula).chain(optional)
    }
}
