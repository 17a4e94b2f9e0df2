//! A whole game, the numbers by which its parts refer to each other, and what can be read off it without a position.

use super::cast::{Cast, Profile};
use super::condition::{Condition, History};
use super::cycle::Cycle;
use super::expr::Expr;
use super::rules::{AllowedLoads, Counter, CounterRange, Goal, Guard, Limit, LoadUse, Measure, Test, Timing};
use super::term::Term;
use crate::base::decimal::Unit;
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

/// The way that a crossing takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub raft: RaftId,
    pub from: PlaceId,
    pub to: PlaceId,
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

    pub fn history(&self, index: u64, previous_load: Option<i64>) -> History {
        History { index, previous_load: previous_load.map(|load| self.weight_unit.amount(load)) }
    }

    #[inline]
    pub fn rows(&self, profile: &Profile, history: History) -> bool {
        profile.rowing.is_some_and(|condition| self.rowing[condition].permits(history))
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
