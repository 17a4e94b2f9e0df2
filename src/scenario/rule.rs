//! Everything that can forbid a crossing, as the file says it.

use super::tally::Who;
use super::{KindId, Scenario};
use crate::decimal::{Decimal, Unit};
use crate::diagnostic::Span;
use crate::game::{Limit, Measure, RaftId, RuleId};

#[derive(Clone, Debug)]
pub struct Rule {
    pub label: String,
    pub span: Span,
    pub kind: RuleKind,
}

#[derive(Clone, Debug)]
pub enum RuleKind {
    /// A `Rules` entry whose label is its `Name`.
    Named,
    /// A `Rules` entry whose label is its expression.
    Unnamed,
    Eats {
        eater: KindId,
        prey: Vec<Who>,
    },
    /// One alternative of a `Disallowed…` key, and its meaning in words.
    Disallowed(String),
    Allowed,
    /// A counter's range, or an entry's `MaxTrips`.
    Range,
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
    /// An index into [`Scenario::parameters`]: the limit is that parameter and nothing more.
    Parameter(usize),
    /// The file has no such key; `before`, a value and `after` in place of `span` would add it.
    Implied { span: Span, before: String, after: &'static str },
}

impl Rule {
    pub fn limit(&self) -> Option<&LimitSource> {
        if let RuleKind::Limit(source) = &self.kind { Some(source) } else { None }
    }
}

impl Scenario {
    pub fn rule(&self, RuleId(index): RuleId) -> &Rule {
        &self.rules[index]
    }

    /// Every rule, those about groups first and the capacity last.
    pub fn rule_ids(&self) -> Vec<RuleId> {
        let mut ids: Vec<RuleId> = (0..self.rules.len()).map(RuleId).collect();
        ids.sort_by_key(|&id| match (&self.rule(id).kind, self.game.limit(id).map(|limit| limit.measure)) {
            (_, Some(Measure::Seats(_))) => 5,
            (_, Some(Measure::Load(_))) => 4,
            (_, Some(Measure::Time | Measure::Crossings)) => 3,
            (RuleKind::Duration, None) => 2,
            (RuleKind::AllowedLoads | RuleKind::Range, None) => 1,
            (_, None) => 0,
        });
        ids
    }

    /// A limit as the user writes it.
    pub fn amount(&self, Limit { measure, most, .. }: Limit) -> Decimal {
        let unit = match measure {
            Measure::Seats(_) | Measure::Crossings => Unit::default(),
            Measure::Load(_) => self.game.weight_unit,
            Measure::Time => self.time_unit,
        };
        unit.amount(most)
    }
}
