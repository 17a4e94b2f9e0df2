//! Everything that can forbid a crossing, as the file says it.

use crate::base::diagnostic::Span;
use crate::game::{CounterId, RaftId};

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
