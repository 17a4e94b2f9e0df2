//! What a search comes to, and the replay by name that every found plan must pass.

use std::sync::Arc;

use super::nearest::Nearest;
use crate::game::{Crossing, Game, Obstacle, Plan, Position};
use crate::search::{Cost, Meter, Stats, Stop};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved {
        plan: Plan,
        optimal: bool,
    },
    /// Proved.
    Unsolvable(Nearest),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub verdict: Result<Verdict, Stop>,
    pub stats: Stats,
    /// What proved, before any search, that there is no plan.
    pub obstacle: Option<Obstacle>,
    /// What a search that was stopped had found.
    pub interim: Interim,
}

/// What is known before the verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interim {
    /// It is legal and reaches the goal.
    pub plan: Option<Arc<Plan>>,
    /// No plan has fewer crossings, and none takes less time.
    pub bound: Cost,
}

impl Verdict {
    pub(super) fn into_plan(self) -> Option<Plan> {
        match self {
            Self::Solved { plan, .. } => Some(plan),
            Self::Unsolvable(_) => None,
        }
    }
}

/// Puts a found plan through the rules by name. A failure is a bug, and must never pass for an answer.
pub struct Replay<'a> {
    game: &'a Game,
    pub position: Position,
    pub plan: Plan,
    work: u64,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Game, position: Position) -> Self {
        Self { game, position, plan: Plan::default(), work: game.judging_work() * game.places() as u64 }
    }

    pub fn all(
        game: &'a Game,
        position: Position,
        crossings: impl IntoIterator<Item = Crossing>,
        meter: &mut Meter,
    ) -> Result<Plan, Stop> {
        let mut replay = Self::new(game, position);
        crossings.into_iter().try_for_each(|crossing| replay.cross(crossing, meter))?;
        Ok(replay.finish())
    }

    pub fn cross(&mut self, crossing: Crossing, meter: &mut Meter) -> Result<(), Stop> {
        meter.tick(self.work + 20 * crossing.crew.len() as u64)?;
        let step = self.position.cross(self.game, crossing).expect("the solver's crossing is legal");
        meter.claim(step.heap_bytes())?;
        meter.push(&mut self.plan.steps, step)
    }

    pub fn finish(self) -> Plan {
        assert!(self.position.is_goal(self.game), "the solver's plan stops short of the goal");
        self.plan
    }
}
