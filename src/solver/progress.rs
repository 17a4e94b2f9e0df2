//! What is known before the verdict: the best plan so far, and a cost that none can beat.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::verdict::{Interim, Verdict};
use crate::game::{Game, Plan, Position};
use crate::search::{Cost, Objective, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    BestPlan,
    /// A plan with the least objective, however a tie would be broken.
    LeastObjective,
    AnyPlan,
}

/// Gathers what the methods find, and tells a listener of each change.
pub struct Progress<'a> {
    game: &'a Game,
    /// Plans go on from here.
    start: &'a Position,
    pub wanted: Wanted,
    pub interim: Interim,
    /// No plan ranks before it. Its tie-break may be above the bound's, which must hold by itself.
    floor: Rank,
    listener: &'a mut dyn FnMut(&Interim),
}

impl<'a> Progress<'a> {
    pub fn new(
        game: &'a Game,
        start: &'a Position,
        wanted: Wanted,
        listener: &'a mut dyn FnMut(&Interim),
    ) -> Self {
        Self { game, start, wanted, interim: Interim::default(), floor: Rank::default(), listener }
    }

    fn rank(&self, plan: &Plan) -> Rank {
        let Cost { steps, time } = plan.cost();
        self.game.first_objective().rank(Cost { steps, time: time.saturating_sub(self.start.cost.time) })
    }

    pub fn score(&self, plan: &Plan) -> Option<i64> {
        self.game.goal.score.as_ref()?;
        let mut end = self.start.clone();
        for step in &plan.steps {
            end.cross(self.game, step.crossing.clone()).expect("a found plan is legal");
        }
        end.score(self.game)
    }

    /// The rank of the best plan so far. With `Maximize` there is none to beat: a dearer plan may be better.
    fn best(&self) -> Option<Rank> {
        self.interim.plan.as_ref().filter(|_| self.game.goal.score.is_none()).map(|plan| self.rank(plan))
    }

    /// Only a plan that ranks before it is wanted.
    pub fn to_beat(&self) -> Option<Rank> {
        self.best().map(|best| match self.wanted {
            Wanted::BestPlan => best,
            Wanted::LeastObjective => Rank { tie_break: 0, ..best },
            Wanted::AnyPlan => Rank::default(),
        })
    }

    /// The objectives that a better plan could have.
    pub fn open_objectives(&self) -> Option<RangeInclusive<u64>> {
        let limit = self.game.plan_limits().less(self.start.cost).of(self.game.first_objective());
        let most =
            self.to_beat().map_or(Some(limit.unwrap_or(u64::MAX)), |best| best.objective.checked_sub(1))?;
        Some(self.floor.objective..=most).filter(|open| !open.is_empty())
    }

    fn is_proved(&self) -> bool {
        self.best().is_some_and(|rank| rank <= self.floor)
    }

    /// Whether the plan so far is all that is wanted.
    pub fn is_settled(&self) -> bool {
        self.to_beat().is_some_and(|rank| rank <= self.floor)
    }

    /// The plan so far, once it is settled.
    pub fn verdict(&self) -> Option<Verdict> {
        let plan = self.interim.plan.as_deref().filter(|_| self.is_settled())?;
        Some(Verdict::Solved { plan: plan.clone(), optimal: self.is_proved() })
    }

    pub fn offer(&mut self, plan: Plan) {
        let merit = |plan: &Plan| (self.score(plan), Reverse(self.rank(plan)));
        if self.interim.plan.as_ref().is_none_or(|known| merit(&plan) > merit(known)) {
            self.interim.plan = Some(Arc::new(plan));
            (self.listener)(&self.interim);
        }
    }

    /// Each part of `bound` must hold by itself.
    pub fn raise_bound(&mut self, bound: Cost) {
        let known = self.interim.bound;
        self.interim.bound = known.max_each(bound);
        self.floor = self.floor.max(self.game.first_objective().rank(self.interim.bound));
        if self.interim.bound != known {
            (self.listener)(&self.interim);
        }
    }

    /// Notes that no plan ranks before `floor`. With `Maximize`, a search knows that only of the highest score.
    pub fn raise_floor(&mut self, floor: Rank) {
        if self.game.goal.score.is_none() {
            self.floor = self.floor.max(floor);
            self.raise_bound(match self.game.first_objective() {
                Objective::Steps => Cost { steps: floor.objective.try_into().unwrap_or(u32::MAX), time: 0 },
                Objective::Time => Cost { steps: 0, time: floor.objective },
            });
        }
    }
}
