//! Solves a puzzle for ranges of its parameters.

mod grid;

pub use self::grid::{Grid, Setting};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Diagnostics;
use crate::game::{Plan, Position};
use crate::scenario::{self, Scenario};
use crate::search::{Budget, Flow, Stop};
use crate::solver;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Solved {
        crossings: usize,
        time: Option<Decimal>,
        score: Option<Decimal>,
    },
    Unsolvable,
    Undecided(Stop),
    /// These values make the scenario invalid, for this reason.
    Invalid(String),
}

impl Cell {
    pub fn solved(scenario: &Scenario, plan: &Plan) -> Self {
        Self::Solved {
            crossings: plan.steps.len(),
            time: scenario.time(plan.time()),
            score: scenario.score(plan.score(&scenario.game)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Table {
    pub grid: Grid,
    pub rows: Vec<(Vec<i64>, Cell)>,
    /// Why the last rows are missing.
    pub stopped: Option<Stop>,
}

/// Each cell has the whole budget to itself, so one hard cell leaves the others decided.
/// `finished` is told of each row at once, and may end the sweep.
pub fn sweep(
    text: &str,
    grid: Grid,
    budget: &Budget,
    mut finished: impl FnMut(&[i64], &Cell) -> Flow,
) -> Table {
    let (combinations, mut rows) = (grid.combinations(), Vec::new());
    for values in &combinations {
        budget.monitor.announce(format!("puzzle {} of {}", rows.len() + 1, combinations.len()));
        let (mut diagnostics, budget) = (Diagnostics::default(), budget.restarted());
        let cell = match scenario::read(text, &grid.overrides(values.iter().copied()), &mut diagnostics) {
            None => Cell::Invalid(
                diagnostics.into_sorted().into_iter().next().map(|error| error.message).unwrap_or_default(),
            ),
            Some(scenario) => {
                match solver::best_plan(&scenario.game, &Position::start(&scenario.game), &budget) {
                    Ok(Some(plan)) => Cell::solved(&scenario, &plan),
                    Ok(None) => Cell::Unsolvable,
                    Err(stop) => Cell::Undecided(stop),
                }
            }
        };
        if budget.check() == Err(Stop::Cancelled) || finished(values, &cell) == Flow::Enough {
            return Table { grid, rows, stopped: Some(Stop::Cancelled) };
        }
        rows.push((values.clone(), cell));
    }
    Table { grid, rows, stopped: None }
}
