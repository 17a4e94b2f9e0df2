//! Every algorithm on one puzzle, side by side.

use std::time::Duration;

use crate::game::Game;
use crate::search::{Budget, Stop};
use crate::solver::{self, Algorithm, Solution};

/// The time that each algorithm gets, unless the budget names one.
pub const TIME_EACH: Duration = Duration::from_secs(5);

pub fn compare(game: &Game, budget: &Budget) -> Result<Vec<(Algorithm, Solution)>, Stop> {
    let run = |algorithm: Algorithm| {
        budget.monitor.announce(format!("running {}", algorithm.name()));
        let budget = Budget { timeout: budget.timeout.or(Some(TIME_EACH)), ..budget.restarted() };
        match solver::solve(game, algorithm, &budget) {
            Solution { verdict: Err(Stop::Cancelled), .. } => Err(Stop::Cancelled),
            solution => Ok((algorithm, solution)),
        }
    };
    Algorithm::ALL.into_iter().map(run).collect()
}
