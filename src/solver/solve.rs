//! The questions that the rest of the program can ask of the solver, and the algorithms that a user can name.

use super::auto;
use super::bound::Bound;
use super::flow::FlowBound;
use super::progress::{Progress, Wanted};
use super::task::Task;
use super::verdict::{Interim, Replay, Solution, Verdict};
use crate::game::{Game, Plan, Position};
use crate::search::{Budget, Meter, Observer, Stop, Strategy, Until};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Algorithm {
    /// Picks the quickest exact method for the puzzle
    #[default]
    Auto,
    /// Breadth-first search; uniform-cost search when crossings take time
    Bfs,
    /// Depth-first search: some plan, not the best
    Dfs,
    /// A* with admissible bounds
    Astar,
    /// Greedy best-first search: some plan, not the best
    Greedy,
}

impl Algorithm {
    pub const ALL: [Self; 5] = [Self::Auto, Self::Bfs, Self::Dfs, Self::Astar, Self::Greedy];

    pub(super) fn strategy(self) -> Strategy {
        match self {
            Self::Auto | Self::Astar => Strategy::AStar,
            Self::Bfs => Strategy::Breadth,
            Self::Dfs => Strategy::Depth,
            Self::Greedy => Strategy::Greedy,
        }
    }

    /// Whether it makes no estimate of the cost that is left.
    pub fn is_blind(self) -> bool {
        matches!(self, Self::Bfs | Self::Dfs)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "BFS",
            Self::Dfs => "DFS",
            Self::Astar => "A*",
            Self::Greedy => "Greedy",
        }
    }
}

/// Where any plan will do, greedy search gets this much work before the methods for large puzzles.
const GREEDY_WORK: u64 = 2_000_000;

pub fn solve(game: &Game, algorithm: Algorithm, budget: &Budget) -> Solution {
    solve_aloud(game, algorithm, budget, &mut |_| {})
}

/// Tells the listener of each better plan and each higher bound, as they are found.
pub fn solve_aloud(
    game: &Game,
    algorithm: Algorithm,
    budget: &Budget,
    listener: &mut dyn FnMut(&Interim),
) -> Solution {
    solve_by(game, budget, listener, |task, progress, meter| match algorithm {
        Algorithm::Auto => auto::run(task, progress, meter),
        _ => task.search(u64::MAX, algorithm.strategy(), progress, meter, &mut ()),
    })
}

/// The search on counts, as `solve` runs it, with an observer. `auto` is A* here.
pub fn solve_watched(
    game: &Game,
    algorithm: Algorithm,
    budget: &Budget,
    observer: &mut impl Observer,
) -> Solution {
    solve_by(game, budget, &mut |_| {}, |task, progress, meter| {
        task.search(u64::MAX, algorithm.strategy(), progress, meter, observer)
    })
}

pub(super) fn solve_by(
    game: &Game,
    budget: &Budget,
    listener: &mut dyn FnMut(&Interim),
    method: impl FnOnce(&Task, &mut Progress, &mut Meter) -> Result<Verdict, Stop>,
) -> Solution {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let task = Task::new(game, &start, Until::FirstGoal);
    let mut progress = Progress::new(game, &start, Wanted::BestPlan, listener);
    let verdict = method(&task, &mut progress, &mut meter);
    if verdict.is_err() {
        // Some methods use no bound, and any may be stopped before it has one.
        let plain = Bound::plain(game).firm(&task.layout, &task.layout.encode(game, &start));
        progress.raise_bound(plain.unwrap_or_default());
    }
    Solution { verdict, stats: meter.snapshot(), obstacle: task.obstacle, interim: progress.interim }
}

fn find_plan(game: &Game, start: &Position, wanted: Wanted, budget: &Budget) -> Result<Option<Plan>, Stop> {
    let (task, mut meter) = (&Task::new(game, start, Until::Verdict), Meter::new(budget));
    let no_listener = &mut |_: &Interim| {};
    let progress = &mut Progress::new(game, start, wanted, no_listener);
    if wanted == Wanted::AnyPlan {
        let has_other_methods = task.for_bitset(budget).is_some() || FlowBound::may_lead(game, &task.layout);
        let work = if has_other_methods { GREEDY_WORK } else { u64::MAX };
        match task.search(work, Strategy::Greedy, progress, &mut meter, &mut ()) {
            Err(Stop::Effort) if has_other_methods => {}
            verdict => return verdict.map(Verdict::into_plan),
        }
    }
    auto::run(task, progress, &mut meter).map(Verdict::into_plan)
}

/// A best way on from a position, or `None` if there is proved to be none.
pub fn best_plan(game: &Game, start: &Position, budget: &Budget) -> Result<Option<Plan>, Stop> {
    find_plan(game, start, Wanted::BestPlan, budget)
}

/// Some plan, found as cheaply as may be, or `None` if there is proved to be none.
pub fn any_plan(game: Game, budget: &Budget) -> Result<Option<Plan>, Stop> {
    let game = game.without_score();
    let Some(untimed) = game.without_times() else {
        return find_plan(&game, &Position::start(&game), Wanted::AnyPlan, budget);
    };
    let plan = find_plan(&untimed, &Position::start(&untimed), Wanted::AnyPlan, budget)?;
    let crossings = |plan: Plan| plan.steps.into_iter().map(|step| step.crossing);
    plan.map(|plan| Replay::all(&game, Position::start(&game), crossings(plan), &mut Meter::new(budget)))
        .transpose()
}

/// The score of a best plan; `None` without `Maximize`, or with no plan.
pub fn best_score(game: &Game, budget: &Budget) -> Result<Option<i64>, Stop> {
    if game.goal.score.is_none() {
        return Ok(None);
    }
    Ok(best_plan(game, &Position::start(game), budget)?.and_then(|plan| plan.score(game)))
}
