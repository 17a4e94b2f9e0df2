//! All the best plans at once: counting them, listing them, and the chance of playing one at random.

mod counts;
mod distinct;
mod graph;
mod luck;
mod named;
mod paths;

pub use self::counts::{PlanCounts, count};
pub use self::distinct::Sequences;
pub use self::graph::BestPlans;
use crate::game::{Game, Likeness, Plan, Position};
use crate::search::{Budget, Meter, Stop};
use crate::solver::Layout;

/// Which plans count as different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Telling {
    /// Those that a designer would call different.
    Distinct,
    EveryoneApart,
}

/// The first `most` best plans, where `most` is 1 or more.
pub fn list_best_plans(
    game: &Game,
    telling: Telling,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Plan>, Stop> {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let layout = Layout::new(game, &start, Likeness::Full);
    match (BestPlans::of(game, &layout, &start, &mut meter)?, telling) {
        (None, _) => Ok(Vec::new()),
        (Some(best), Telling::Distinct) => Sequences::of(&best, &mut meter)?.list(most, &mut meter),
        (Some(best), Telling::EveryoneApart) => best.list_named(&start, most, &mut meter),
    }
}
