//! What can forbid a crossing or an ending, and what a crossing costs or changes.

use super::condition::ValueList;
use super::definition::{CounterId, EntityId, PlaceId, RaftId, RuleId};
use super::expr::Expr;
use super::term::{Reach, Term};

/// A bit for each raft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaftSet(pub u8);

impl RaftSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    pub fn only(raft: RaftId) -> Self {
        Self(1 << raft)
    }

    pub fn has(self, raft: RaftId) -> bool {
        self.0 >> raft & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Seats(RaftSet),
    Load(RaftSet),
    Time,
    Crossings,
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub rule: RuleId,
    pub measure: Measure,
    /// In the unit of what it limits.
    pub most: i64,
}

#[derive(Clone, Debug)]
pub struct AllowedLoads {
    pub rule: RuleId,
    pub list: ValueList,
}

/// The groups that a guard is judged on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    /// The crew of these rafts, midstream.
    pub rafts: RaftSet,
    /// A bit for each place.
    pub places: u16,
    /// Those who have stayed aboard a raft, between its crossings.
    pub covers_stayers: bool,
}

impl Scope {
    pub const NOWHERE: Self = Self { rafts: RaftSet::NONE, places: 0, covers_stayers: false };
    pub const RAFT: Self = Self { rafts: RaftSet::ALL, ..Self::NOWHERE };
    pub const LAND: Self = Self { places: u16::MAX, ..Self::NOWHERE };
    pub const EVERYWHERE: Self = Self { rafts: RaftSet::ALL, places: u16::MAX, covers_stayers: true };

    pub fn covers(self, place: PlaceId) -> bool {
        self.places >> place & 1 == 1
    }

    pub fn covers_a_raft(self) -> bool {
        self.rafts != RaftSet::NONE
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            rafts: RaftSet(self.rafts.0 | other.rafts.0),
            places: self.places | other.places,
            covers_stayers: self.covers_stayers || other.covers_stayers,
        }
    }
}

/// A test of a group. With `[i]` it is tried on each unit of a party, and is true if it is for any.
#[derive(Clone, Debug)]
pub struct Test {
    pub expr: Expr<Term>,
    pub party: Option<usize>,
}

/// A pattern, an `Eats` or an entry of `Rules`.
#[derive(Clone, Debug)]
pub struct Guard {
    pub rule: RuleId,
    pub scope: Scope,
    pub forbidden: Test,
    pub reach: Reach,
}

/// An expression that counts in a unit finer than 1: `per_whole` of its units make 1.
#[derive(Clone, Debug)]
pub struct Scaled {
    pub expr: Expr<Term>,
    pub per_whole: i64,
}

#[derive(Clone, Debug)]
pub struct DurationLine {
    pub time: u64,
    pub matches: Expr<Term>,
}

/// Where a crew's time comes from. `otherwise` is the time of a crew that has none, which may cross only
/// once `rule` is removed.
#[derive(Clone, Debug)]
pub enum Timing {
    Untimed,
    Slowest,
    /// The first line that matches gives the time.
    Table {
        lines: Vec<DurationLine>,
        rule: RuleId,
        otherwise: Option<u64>,
    },
    /// A negative value is no time.
    Formula {
        expr: Expr<Term>,
        rule: RuleId,
        otherwise: Option<u64>,
    },
}

#[derive(Clone, Debug)]
pub struct Counter {
    /// Of the puzzle's one such counter; `None` if entities have their own.
    pub shared: Option<Bounds>,
    pub next: Option<Scaled>,
    pub rest: Option<Scaled>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub start: u32,
    pub max: u32,
    /// False once the range is removed as a rule. The counter then stops at its ends, so that the states
    /// stay finite and every plan stays a plan.
    pub is_enforced: bool,
}

impl Bounds {
    /// What a counter holds once it is set to a value; `None` if that breaks the rule.
    #[inline]
    pub fn admit(self, value: i64) -> Option<u32> {
        let within = value.clamp(0, self.max.into());
        (within == value || !self.is_enforced).then_some(within as u32)
    }
}

/// That a counter stays in its range, as a rule.
#[derive(Clone, Debug)]
pub struct CounterRange {
    pub rule: RuleId,
    pub counter: CounterId,
    /// Whose own counters it is about.
    pub holders: std::ops::Range<EntityId>,
}

/// What the end needs beside everyone and every raft being where they must. Both are judged on the last place.
#[derive(Clone, Debug, Default)]
pub struct Goal {
    /// True while `EndWhen` is not met.
    pub unmet: Option<Test>,
    pub score: Option<Score>,
}

#[derive(Clone, Debug)]
pub struct Score {
    pub expr: Expr<Term>,
    /// No position scores more.
    pub ceiling: i64,
}

/// How far the weight of a crew matters to what is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadUse {
    Ignored,
    Limited,
    /// A rule reads the previous load, so it belongs to the state.
    Remembered,
}
