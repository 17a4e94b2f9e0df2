//! Everything that can forbid a crossing, under one kind of id.

use super::tally::Who;
use super::{Expr, KindId, PlaceId, Scenario, Timing, Vessel};
use crate::decimal::{Decimal, Unit};
use crate::diagnostic::Span;

/// A predicate on groups, whichever way the file put it.
#[derive(Clone, Debug)]
pub struct Rule {
    pub label: String,
    pub span: Span,
    pub scope: Scope,
    /// True of a group that breaks the rule.
    pub forbidden: Expr,
    /// The party whose units `forbidden` is tried on, if it has `[i]`.
    pub party: Option<usize>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub raft: bool,
    /// A bit for each place.
    pub places: u16,
}

impl Scope {
    pub const NOWHERE: Self = Self { raft: false, places: 0 };
    pub const RAFT: Self = Self { raft: true, places: 0 };
    pub const LAND: Self = Self { raft: false, places: u16::MAX };
    pub const EVERYWHERE: Self = Self { raft: true, places: u16::MAX };

    pub fn covers(self, place: PlaceId) -> bool {
        self.places >> place & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitKind {
    Capacity,
    Load,
    Time,
}

impl LimitKind {
    pub const ALL: [Self; 3] = [Self::Capacity, Self::Load, Self::Time];
}

#[derive(Clone, Debug)]
pub struct Limit {
    /// In the unit of what it limits.
    pub value: i64,
    pub key: &'static str,
    pub span: Span,
    pub origin: Origin,
}

/// Where the text must change for a limit to change.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The value at the limit's span.
    Written,
    /// An index into [`Scenario::parameters`]: the limit is that parameter and nothing more.
    Parameter(usize),
    /// The file has no such key; `before`, a value and `after` in place of `span` would add it.
    Implied { span: Span, before: String, after: &'static str },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleId {
    /// An index into [`Scenario::rules`].
    Group(usize),
    AllowedLoads,
    /// That a crew with no duration may not cross. Without it, such a crew takes the table's longest time.
    Durations,
    Limit(LimitKind),
}

impl Scenario {
    pub fn limit(&self, kind: LimitKind) -> Option<&Limit> {
        match kind {
            LimitKind::Capacity => self.capacity.as_ref(),
            LimitKind::Load => self.max_load.as_ref(),
            LimitKind::Time => self.time_limit.as_ref(),
        }
    }

    pub fn limit_mut(&mut self, kind: LimitKind) -> &mut Option<Limit> {
        match kind {
            LimitKind::Capacity => &mut self.capacity,
            LimitKind::Load => &mut self.max_load,
            LimitKind::Time => &mut self.time_limit,
        }
    }

    /// A value of a limit as the user writes it.
    pub fn limit_amount(&self, kind: LimitKind, value: i64) -> Decimal {
        let unit = match kind {
            LimitKind::Capacity => Unit::default(),
            LimitKind::Load => self.weight_unit,
            LimitKind::Time => self.time_unit,
        };
        unit.amount(value)
    }

    /// Every rule that can be removed, the capacity last.
    pub fn rule_ids(&self) -> Vec<RuleId> {
        let limits = LimitKind::ALL.into_iter().rev().filter(|&kind| self.limit(kind).is_some());
        (0..self.rules.len())
            .map(RuleId::Group)
            .chain(self.allowed_loads.as_ref().map(|_| RuleId::AllowedLoads))
            .chain(matches!(self.timing, Timing::Table { .. }).then_some(RuleId::Durations))
            .chain(limits.map(RuleId::Limit))
            .collect()
    }

    /// The same puzzle without some rules. Its states are laid out as this one's are.
    pub fn without(&self, removed: &[RuleId]) -> Self {
        let mut rest = self.clone();
        for &id in removed {
            match id {
                RuleId::Group(index) => rest.rules[index].scope = Scope::NOWHERE,
                RuleId::AllowedLoads => rest.allowed_loads = None,
                RuleId::Durations => {
                    if let Timing::Table { lines, otherwise, .. } = &mut rest.timing {
                        *otherwise = lines.iter().map(|line| line.0).max();
                    }
                }
                RuleId::Limit(kind) => *rest.limit_mut(kind) = None,
            }
        }
        rest
    }

    pub fn rule_span(&self, id: RuleId) -> Span {
        match id {
            RuleId::Group(index) => self.rules[index].span,
            RuleId::AllowedLoads => self.allowed_loads.as_ref().map(|loads| loads.1).unwrap_or_default(),
            RuleId::Durations => {
                if let Timing::Table { span, .. } = self.timing {
                    span
                } else {
                    Span::default()
                }
            }
            RuleId::Limit(kind) => self.limit(kind).map(|limit| limit.span).unwrap_or_default(),
        }
    }

    pub fn rule_label(&self, id: RuleId) -> String {
        match id {
            RuleId::Group(index) => self.rules[index].label.clone(),
            RuleId::AllowedLoads if self.vessel == Vessel::Bridge => "AllowedBridgeLoads".into(),
            RuleId::AllowedLoads => "AllowedRaftLoads".into(),
            RuleId::Durations => "CrossingDurationsOfConfigurations".into(),
            RuleId::Limit(kind) => self.limit(kind).map_or_else(String::new, |limit| {
                let note = if matches!(limit.origin, Origin::Implied { .. }) { " (implied)" } else { "" };
                format!("{} {}{note}", limit.key, self.limit_amount(kind, limit.value))
            }),
        }
    }
}
