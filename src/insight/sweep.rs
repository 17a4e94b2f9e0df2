//! Solves a puzzle for every combination of values in some ranges of its parameters.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::base::decimal::Decimal;
use crate::base::diagnostic::Diagnostics;
use crate::game::{Plan, Position};
use crate::scenario::{self, Overrides, Scenario};
use crate::search::{Budget, Flow, Stop};
use crate::solver;

const MAX_CELLS: i128 = 100_000;

/// `n=3` or `n=1..10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: String,
    pub values: RangeInclusive<i64>,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) = text.rsplit_once('=').ok_or("write NAME=N, or for a sweep NAME=FIRST..LAST")?;
        let (first, last) = values.split_once("..").unwrap_or((values, values));
        let whole = |text: &str| {
            text.trim().parse::<i64>().map_err(|_| format!("\"{text}\" is not a whole number of 64 bits"))
        };
        let values = whole(first)?..=whole(last)?;
        if values.is_empty() {
            Err("the range runs backwards".into())
        } else {
            Ok(Self { name: name.trim().into(), values })
        }
    }
}

impl Setting {
    pub fn varies(&self) -> bool {
        self.values.start() < self.values.end()
    }
}

/// Settings that name each parameter once and make a table of bounded size.
#[derive(Clone, Debug)]
pub struct Grid(Vec<Setting>);

impl Grid {
    pub fn new(settings: Vec<Setting>) -> Result<Self, String> {
        let is_repeat = |(index, setting): &(usize, &Setting)| {
            settings[..*index].iter().any(|earlier| earlier.name == setting.name)
        };
        if let Some((_, setting)) = settings.iter().enumerate().find(is_repeat) {
            return Err(format!("the parameter \"{}\" is set twice", setting.name));
        }
        let size =
            |setting: &Setting| i128::from(*setting.values.end()) - i128::from(*setting.values.start()) + 1;
        if settings.iter().map(size).fold(1, i128::saturating_mul) > MAX_CELLS {
            return Err("these ranges make over 100,000 puzzles".into());
        }
        Ok(Self(settings))
    }

    pub fn settings(&self) -> &[Setting] {
        &self.0
    }

    pub fn overrides(&self, values: impl IntoIterator<Item = i64>) -> Overrides {
        self.0.iter().map(|setting| setting.name.clone()).zip(values).collect()
    }

    pub fn first(&self) -> Overrides {
        self.overrides(self.0.iter().map(|setting| *setting.values.start()))
    }

    /// Every combination, the last setting varying fastest.
    pub fn combinations(&self) -> Vec<Vec<i64>> {
        self.0.iter().fold(vec![Vec::new()], |starts, setting| {
            starts
                .iter()
                .flat_map(|start| setting.values.clone().map(move |value| [&start[..], &[value]].concat()))
                .collect()
        })
    }
}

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
        let (diagnostics, budget) = (Diagnostics::default(), budget.restarted());
        let cell = match scenario::read(text, &grid.overrides(values.iter().copied()), &diagnostics) {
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
