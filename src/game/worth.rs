//! The cost and the score by which plans are compared.

use super::{Game, Plan, Position};
use crate::search::Cost;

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
