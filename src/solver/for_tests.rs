//! Lets the property tests reach methods and bounds that `auto` would not use on a small puzzle.

use super::bitset::{self, Stepping, TwoBanks};
use super::by_flow::ByFlow;
use super::flow::{CrewTable, FlowBound};
use super::layout::Layout;
use super::scouts::Scouts;
use super::solve::solve_by;
use super::space::CountSpace;
use super::verdict::Solution;
use super::{auto, renumbered};
use crate::game::{Game, Likeness, Linear, Position};
use crate::search::{Budget, Cost, Meter, Space, Stop};

/// A method that `auto` keeps for large puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Bitset,
    BitsetByPairs,
    Flow,
    Parties,
}

/// One method whatever the size; `None` where it does not apply.
pub fn solve_with(game: &Game, method: Method, budget: &Budget) -> Option<Solution> {
    Position::start(game).violation(game).is_none().then_some(())?;
    let stepping = match method {
        Method::Bitset => Stepping::Quickest,
        Method::BitsetByPairs => Stepping::ByPairs,
        Method::Parties => {
            let (found, mut applies) = (game.with_parties_found()?, true);
            let solution = solve_by(game, budget, &mut |_| {}, |task, progress, meter| {
                let verdict = renumbered::solve(task, &found, 1.0, progress, meter, auto::run);
                applies = verdict.is_some();
                verdict.unwrap_or(Err(Stop::Effort))
            });
            return applies.then_some(solution);
        }
        Method::Flow => {
            return Linear::covers_the_score(game).then(|| {
                solve_by(game, budget, &mut |_| {}, |task, progress, meter| {
                    let counts = CountSpace::new(game, &task.layout, task.start).informed(meter)?;
                    let crews = CrewTable::new(game, &task.layout, meter)?;
                    ByFlow { crews: &crews, end: u64::MAX }.solve(
                        task,
                        &counts,
                        &mut Scouts::default(),
                        progress,
                        meter,
                    )
                })
            });
        }
    };
    let banks = TwoBanks::of(game)?;
    Some(solve_by(game, budget, &mut |_| {}, |task, progress, meter| {
        bitset::solve(&banks, stepping, task.start, progress, meter)
    }))
}

/// What A* takes for the least cost from each of some reachable positions.
pub fn lower_bounds(game: &Game, positions: &[Position]) -> Result<Vec<Option<Cost>>, Stop> {
    let start = Position::start(game);
    let layout = Layout::new(game, &start, Likeness::Full);
    let space = CountSpace::new(game, &layout, &start).informed(&mut Meter::new(&Budget::default()))?;
    Ok(positions.iter().map(|position| space.bound(&layout.encode(game, position), position.cost)).collect())
}

/// The same of the flow bound, plain or tightened, whichever is higher. Its parts each hold by themselves.
pub fn flow_bounds(game: &Game, positions: &[Position]) -> Result<Vec<Option<Cost>>, Stop> {
    let (start, meter) = (Position::start(game), &mut Meter::new(&Budget::default()));
    let layout = Layout::new(game, &start, Likeness::Full);
    let space = CountSpace::new(game, &layout, &start);
    let mut flow = FlowBound::new(game, &layout, &CrewTable::new(game, &layout, meter)?, &start, meter)?;
    let bounds = |flow: &FlowBound| -> Vec<_> {
        positions
            .iter()
            .map(|position| space.firm_bound_at(&layout.encode(game, position), position.cost, Some(flow)))
            .collect()
    };
    let plain = bounds(&flow);
    flow.tighten(u64::MAX, meter)?;
    Ok(plain.into_iter().zip(bounds(&flow)).map(|(plain, tight)| Some(plain?.max_each(tight?))).collect())
}
