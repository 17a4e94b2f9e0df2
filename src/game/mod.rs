//! The rules of a puzzle, compiled to numbers, and the one judge of a crossing.
//!
//! A [`Game`] has no names or spans. Play, `verify` and the search all describe a crossing in a
//! [`Census`] and ask [`judge`]. A method that assumes more than the judge does must first get a value
//! that proves its assumptions, such as [`Classic`].

mod assumptions;
mod cast;
mod census;
pub mod condition;
pub mod crews;
mod cycle;
mod expr;
mod interval;
mod judge;
mod likeness;
mod location;
mod obstacle;
pub mod odometer;
mod plan;
mod position;
mod reading;
mod relax;
mod symmetry;
mod term;
mod whereabouts;
mod worth;

pub use assumptions::{Classic, Feature, Flows, PlainGuard, PlainTerm, SingleFerry};
pub use cast::{Cast, Entity, OwnCounter, Party, Profile, Role, Roles, Share};
pub use census::{Census, Member};
pub use condition::Moment;
use condition::{Condition, ValueList};
pub use cycle::Cycle;
pub use expr::{Comparison, Expr, Operator};
pub use interval::Interval;
pub use judge::{Site, Violation, judge};
pub use likeness::{Class, Likeness, classes};
pub use location::{Leg, Location};
pub use obstacle::{Findings, Obstacle};
pub use plan::{Crossing, Plan, Step};
pub use position::{Position, Refusal};
pub use symmetry::Renumbered;
pub use term::{Among, CrewPart, Fold, Groups, Quantity, Reach, Term};
pub use whereabouts::Whereabouts;
pub use worth::Worth;

use crate::decimal::Unit;
use crate::search::{Limits, Objective};

/// Entities are numbered from 0 in the order of the file, a family's members in a row.
pub type EntityId = usize;
pub type PlaceId = usize;
pub type RaftId = usize;
pub type CounterId = usize;
/// A weighted head count that some rule reads.
pub type TallyId = usize;
/// A value of entities that some rule reads one by one, as `most` and `my` do.
pub type ValueId = usize;

pub const MAX_PLACES: usize = 16;
pub const MAX_RAFTS: usize = 8;

/// Something that can forbid a crossing, and so can be blamed or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub usize);

#[derive(Clone, Debug)]
pub struct Game {
    /// For each place, the routes that leave it, in the order of their destinations.
    pub routes: Vec<Vec<Route>>,
    pub rafts: Vec<Raft>,
    pub cast: Cast,
    /// The distinct `CanRow` conditions.
    pub rowing: Vec<Condition>,
    pub limits: Vec<Limit>,
    pub allowed_loads: Option<AllowedLoads>,
    pub guards: Vec<Guard>,
    pub timing: Timing,
    pub counters: Vec<Counter>,
    pub ranges: Vec<CounterRange>,
    pub goal: Goal,
    pub objective: Objective,
    /// When the conditions on the crossing's index start to repeat.
    pub cycle: Cycle,
    pub load_use: LoadUse,
    pub weight_unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub to: PlaceId,
    /// Added to the crew's time.
    pub time: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Raft {
    /// `None` for a bridge or ford, which lies nowhere and is usable from every place.
    pub start: Option<PlaceId>,
    /// `None` if it may end anywhere.
    pub end: Option<PlaceId>,
    pub needs_rower: bool,
    pub allows_staying: bool,
}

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

impl Game {
    pub fn places(&self) -> usize {
        self.routes.len()
    }

    pub fn route(&self, from: PlaceId, to: PlaceId) -> Option<Route> {
        self.routes[from].iter().copied().find(|route| route.to == to)
    }

    /// What a leg's route adds to the time of a crew.
    pub fn route_time(&self, leg: Leg) -> u64 {
        self.route(leg.from, leg.to).map_or(0, |route| route.time)
    }

    pub fn is_timed(&self) -> bool {
        !matches!(self.timing, Timing::Untimed)
    }

    /// What is minimised first, which without times is the crossings.
    pub fn first_objective(&self) -> Objective {
        if self.is_timed() { self.objective } else { Objective::Steps }
    }

    pub fn allows_staying(&self) -> bool {
        self.rafts.iter().any(|raft| raft.allows_staying)
    }

    pub fn limit(&self, rule: RuleId) -> Option<Limit> {
        self.limits.iter().copied().find(|limit| limit.rule == rule)
    }

    fn tightest(&self, applies: impl Fn(Measure) -> bool) -> Option<Limit> {
        self.limits.iter().copied().filter(|limit| applies(limit.measure)).min_by_key(|limit| limit.most)
    }

    pub fn seat_limit(&self, raft: RaftId) -> Option<Limit> {
        self.tightest(|measure| matches!(measure, Measure::Seats(rafts) if rafts.has(raft)))
    }

    pub fn most_load(&self, raft: RaftId) -> Option<i64> {
        self.tightest(|measure| matches!(measure, Measure::Load(rafts) if rafts.has(raft)))
            .map(|limit| limit.most)
    }

    /// The most crossings and time for a whole plan.
    pub fn plan_limits(&self) -> Limits {
        let most = |wanted| self.tightest(|measure| measure == wanted).map(|limit| limit.most as u64);
        Limits {
            steps: most(Measure::Crossings).map(|most| most.min(u32::MAX.into()) as u32),
            time: most(Measure::Time),
        }
    }

    pub fn moment(&self, index: u64, previous_load: Option<i64>) -> Moment {
        Moment { index, previous_load: previous_load.map(|load| self.weight_unit.amount(load)) }
    }

    pub fn rows(&self, profile: &Profile, moment: Moment) -> bool {
        profile.rowing.is_some_and(|condition| self.rowing[condition].permits(moment))
    }

    /// How many crossings each place is from this one; `None` where no route leads.
    pub fn distances(&self, from: PlaceId) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.places()];
        let mut waiting = std::collections::VecDeque::from([(from, 0)]);
        while let Some((place, distance)) = waiting.pop_front() {
            if distances[place].is_none() {
                distances[place] = Some(distance);
                waiting.extend(self.routes[place].iter().map(|route| (route.to, distance + 1)));
            }
        }
        distances
    }

    /// [`Self::distances`] from each place in turn.
    pub fn all_distances(&self) -> Vec<Vec<Option<usize>>> {
        (0..self.places()).map(|place| self.distances(place)).collect()
    }

    /// About how much work it is to judge one group, for budgets.
    pub fn judging_work(&self) -> u64 {
        // An `[i]` rule is tried on each batch of its party, and whoever sits in a raft is looked for in every batch.
        // Only in a large cast of unlike entities is that enough to make a look at the limits late.
        let crowd = self.cast.profiles.len() / 256;
        let tries = |test: &Test| {
            let party = test.party.map(|party| &self.cast.parties[party]);
            party.map_or(1, |party| crowd.min(party.units / 256).max(1 << party.firsts.len()))
        };
        let stayers = if self.allows_staying() { crowd } else { 0 };
        // Some terms go through everyone, where a tally is one look-up.
        let size = |expr: &Expr<Term>| {
            let mut size = expr.size();
            expr.each_leaf(&mut |term| {
                size += if matches!(term, Term::Folded { .. }) { self.cast.profiles.len() } else { 0 }
            });
            size
        };
        let guards: usize =
            self.guards.iter().map(|guard| size(&guard.forbidden.expr) * tries(&guard.forbidden)).sum();
        let timing = match &self.timing {
            Timing::Table { lines, .. } => lines.iter().map(|line| line.matches.size()).sum(),
            Timing::Formula { expr, .. } => size(expr),
            Timing::Untimed | Timing::Slowest => 0,
        };
        let updates = self.counters.iter().flat_map(|counter| counter.next.iter().chain(&counter.rest));
        let counters = updates.map(|update| size(&update.expr)).sum::<usize>() * self.cast.profiles.len();
        let loads = self.allowed_loads.as_ref().map_or(0, |loads| 4 * loads.list.ranges.len());
        (4 + guards + timing + counters + loads + stayers) as u64
    }
}
