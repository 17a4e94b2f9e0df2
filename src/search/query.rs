//! What a search is asked for. The strategies differ only in the order of the frontier and in which paths to a
//! state they keep.
//!
//! A state normally keeps only its best path. Under a limit that is not enough: with a time limit of 10, a
//! path of 1 step and time 9 ranks before one of 2 steps and time 2, yet only the second leaves time for a
//! last step of 5. So a path is dropped only if another is as good in rank and in all that is limited.

use super::Space;
use super::cost::{Cost, Limits, Objective, Rank};
use super::tree::NodeId;

/// Set in the rank of a node that the bounds rule out, so that it comes after all others.
const DEAD_END: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Cheapest first: breadth-first search, or uniform-cost search when steps take time.
    Breadth,
    Depth,
    AStar,
    Greedy,
}

impl Strategy {
    pub fn is_optimal(self) -> bool {
        matches!(self, Self::Breadth | Self::AStar)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Stops at a goal, or as soon as there is proved to be none.
    Verdict,
    /// Like `Verdict`, but an ending with any score will do.
    AnyEnding,
    /// Like `Verdict`, but a proof from the bounds is followed by a look at how near one can get.
    FirstGoal,
    /// Goes on until the tree holds every node of every best path.
    EveryBestPath,
    /// Goals are ignored.
    Exhausted,
}

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub strategy: Strategy,
    /// `None` when only steps count, and time at most feeds the time limit.
    pub objective: Option<Objective>,
    pub limits: Limits,
    pub until: Until,
    /// Whether it is proved already that there is no path, so that the search only shows how near one gets.
    pub is_dead_end: bool,
}

/// A node in the frontier. The least is taken first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub(super) rank: Rank,
    steps_left: u32,
    pub(super) node: NodeId,
}

impl Entry {
    /// Whether it is proved that no path to a goal leads through the node.
    #[inline]
    pub(super) fn is_dead_end(self) -> bool {
        self.rank.objective >= DEAD_END
    }
}

impl Query {
    #[inline]
    pub(super) fn rank(&self, cost: Cost) -> Rank {
        self.objective.unwrap_or(Objective::Steps).rank(cost)
    }

    #[inline]
    pub(super) fn dominates(&self, known: Cost, new: Cost) -> bool {
        let leaves_as_much = (self.limits.time.is_none() || known.time <= new.time)
            && (self.limits.steps.is_none() || known.steps <= new.steps);
        leaves_as_much && (!self.strategy.is_optimal() || self.rank(known) <= self.rank(new))
    }

    #[inline]
    pub(super) fn wants_one_path(&self) -> bool {
        matches!(self.until, Until::Verdict | Until::AnyEnding | Until::FirstGoal)
    }

    #[inline]
    pub(super) fn is_goal(&self, state: &[u64], space: &impl Space) -> bool {
        match self.until {
            Until::Exhausted => false,
            Until::AnyEnding => space.score(state).is_some() || space.is_goal(state),
            Until::Verdict | Until::FirstGoal | Until::EveryBestPath => space.is_goal(state),
        }
    }

    /// The most that the objective may be, where nobody will ask how near a path beyond that comes.
    pub(super) fn cutoff(&self) -> Option<u64> {
        self.limits.of(self.objective.unwrap_or(Objective::Steps)).filter(|_| self.until == Until::Verdict)
    }

    /// Whether the first goal generated is as good as any.
    #[inline]
    pub(super) fn accepts_first_goal(&self) -> bool {
        let unit_costs = self.strategy == Strategy::Breadth && self.objective.is_none();
        self.wants_one_path() && (unit_costs || !self.strategy.is_optimal())
    }

    pub(super) fn bound(&self, state: &[u64], spent: Cost, space: &impl Space) -> Option<Cost> {
        match self.strategy {
            Strategy::AStar | Strategy::Greedy => space.bound(state, spent),
            Strategy::Breadth | Strategy::Depth => Some(Cost::default()),
        }
    }

    #[inline]
    pub(super) fn entry(&self, node: NodeId, cost: Cost, bound: Option<Cost>) -> Entry {
        let left = bound.unwrap_or_default();
        let total = cost.plus(left);
        let mut rank = match self.strategy {
            Strategy::Breadth | Strategy::AStar => self.rank(total),
            Strategy::Depth => Rank { objective: (u32::MAX - cost.steps).into(), tie_break: 0 },
            Strategy::Greedy => self.rank(left),
        };
        let is_dead_end = self.is_dead_end || bound.is_none() || !self.limits.admit(total);
        rank.objective = rank.objective.min(DEAD_END - 1) | if is_dead_end { DEAD_END } else { 0 };
        Entry { rank, steps_left: left.steps, node }
    }
}
