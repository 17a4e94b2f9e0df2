//! Crossings by name, plans, and the cost and score by which those are compared.

use super::{EntityId, Game, Leg, Position};
use crate::search::Cost;

/// A crossing that somebody proposes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub leg: Leg,
    pub crew: Vec<EntityId>,
    /// Those of the crew who stay aboard on arrival.
    pub stay: Vec<EntityId>,
}

/// A legal crossing, with its lists sorted, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub crossing: Crossing,
    pub load: i64,
    /// The total time on arrival.
    pub elapsed: u64,
    pub changes: Box<[CounterChange]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CounterChange {
    /// An index into [`super::Position::counters`].
    pub index: usize,
    pub value: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub steps: Vec<Step>,
}

impl Crossing {
    /// For lists: by the way that it takes, and then the smaller crews first.
    pub fn order(&self) -> impl Ord {
        (self.leg.raft, self.leg.from, self.leg.to, self.crew.len(), &self.crew, &self.stay)
    }
}

impl Step {
    /// With what the allocator adds.
    pub fn heap_bytes(&self) -> usize {
        let Crossing { crew, stay, .. } = &self.crossing;
        8 * (crew.capacity() + stay.capacity()) + size_of_val(&*self.changes) + 48
    }
}

impl Plan {
    pub fn time(&self) -> u64 {
        self.cost().time
    }

    pub fn cost(&self) -> Cost {
        cost_of(&self.steps)
    }
}

pub(super) fn cost_of(steps: &[Step]) -> Cost {
    Cost { steps: steps.len() as u32, time: steps.last().map_or(0, |last| last.elapsed) }
}

/// How good a plan is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Worth {
    pub cost: Cost,
    pub score: Option<i64>,
}

impl Worth {
    /// Greater for a better plan.
    pub fn rank(self, game: &Game) -> impl Ord + use<> {
        (self.score, std::cmp::Reverse(game.objective.rank(self.cost)))
    }
}

impl Plan {
    /// The value of `Maximize` at its end.
    pub fn score(&self, game: &Game) -> Option<i64> {
        game.goal.score.as_ref().and_then(|_| Position::after(game, &self.steps).score(game))
    }

    pub fn worth(&self, game: &Game) -> Worth {
        Worth { cost: self.cost(), score: self.score(game) }
    }
}
