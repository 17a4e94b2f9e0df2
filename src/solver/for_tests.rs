//! Lets the property tests reach methods and bounds that `auto` would not use on a small puzzle.

use super::bitset::{self, Stepping, TwoBanks};
use super::flow::FlowBound;
use super::group::Placement;
use super::layout::Layout;
use super::solve::solve_by;
use super::space::CountSpace;
use super::verdict::Solution;
use super::{auto, renumbered};
use crate::game::{Classic, Game, Likeness, Position};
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
            return Some(solve_by(game, budget, &mut |_| {}, |task, progress, meter| {
                let mut counts = CountSpace::new(game, &task.layout, task.start).informed(meter)?;
                auto::by_flow(task, &mut counts, u64::MAX, progress, meter)
            }));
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
    Ok(positions.iter().map(|position| space.bound(&layout.encode(game, position))).collect())
}

/// The same of the flow bound, plain or tightened, whichever is higher. Its parts each hold by themselves.
pub fn flow_bounds(game: &Game, positions: &[Position]) -> Result<Vec<Option<Cost>>, Stop> {
    let (start, mut meter) = (Position::start(game), Meter::new(&Budget::default()));
    let mut flow = FlowBound::new(game, &start, &mut meter)?;
    let bounds = |flow: &FlowBound| -> Vec<_> {
        positions.iter().map(|position| flow.of(&Placement::of(game, &position.whereabouts))).collect()
    };
    let plain = bounds(&flow);
    if let Ok(classic) = Classic::of(game) {
        flow.tighten(&classic, &start, &mut meter)?;
    }
    Ok(plain.into_iter().zip(bounds(&flow)).map(|(plain, tight)| Some(plain?.max_each(tight?))).collect())
}
