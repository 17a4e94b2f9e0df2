//! Finds plans: the choice of method, and the replay that every plan passes.

mod bitset;
mod bound;
mod layout;
mod nearest;
mod space;
mod successors;

pub use layout::Layout;
pub use nearest::Nearest;
pub use space::CountSpace;
pub use successors::{Choice, Successor};

use self::bitset::TwoBanks;
use crate::game::{Crossing, Game, Likeness, Obstacle, Plan, Position};
use crate::search::{
    self, Budget, Cost, Coverage, Meter, Observer, Outcome, Query, Space, Stats, Stop, Strategy, Until,
};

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

    fn strategy(self) -> Strategy {
        match self {
            Self::Auto | Self::Astar => Strategy::AStar,
            Self::Bfs => Strategy::Breadth,
            Self::Dfs => Strategy::Depth,
            Self::Greedy => Strategy::Greedy,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::Astar => "astar",
            Self::Greedy => "greedy",
        }
    }
}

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
}

impl Verdict {
    fn into_plan(self) -> Option<Plan> {
        match self {
            Self::Solved { plan, .. } => Some(plan),
            Self::Unsolvable(_) => None,
        }
    }
}

pub fn solve(game: &Game, algorithm: Algorithm, budget: &Budget) -> Solution {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let task = Task::new(game, &start, Until::FirstGoal);
    Solution { verdict: task.run(algorithm, &mut meter), stats: meter.snapshot(), obstacle: task.obstacle }
}

/// The search on counts, as `solve` runs it, with an observer. `auto` is A* here.
pub fn solve_watched(
    game: &Game,
    algorithm: Algorithm,
    budget: &Budget,
    observer: &mut impl Observer,
) -> Solution {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let task = Task::new(game, &start, Until::FirstGoal);
    let verdict = task.watched(algorithm.strategy(), u64::MAX, &mut meter, observer);
    Solution { verdict, stats: meter.snapshot(), obstacle: task.obstacle }
}

/// A best way on from a position, or `None` if there is proved to be none.
pub fn best_plan(game: &Game, start: &Position, budget: &Budget) -> Result<Option<Plan>, Stop> {
    Task::new(game, start, Until::Verdict)
        .run(Algorithm::Auto, &mut Meter::new(budget))
        .map(Verdict::into_plan)
}

/// Some plan, found as cheaply as may be, or `None` if there is proved to be none.
pub fn any_plan(game: Game, budget: &Budget) -> Result<Option<Plan>, Stop> {
    const GREEDY_WORK: u64 = 20_000_000;
    let game = game.without_score();
    let (start, mut meter) = (Position::start(&game), Meter::new(budget));
    let task = Task::new(&game, &start, Until::Verdict);
    let allowance = if task.for_bitset(budget).is_some() { GREEDY_WORK } else { u64::MAX };
    match task.on_counts(Strategy::Greedy, allowance, &mut meter) {
        Err(Stop::Effort) => task.run(Algorithm::Auto, &mut meter),
        verdict => verdict,
    }
    .map(Verdict::into_plan)
}

/// The score of a best plan; `None` without `Maximize`, or with no plan.
pub fn best_score(game: &Game, budget: &Budget) -> Result<Option<i64>, Stop> {
    if game.goal.score.is_none() {
        return Ok(None);
    }
    Ok(best_plan(game, &Position::start(game), budget)?.and_then(|plan| plan.score(game)))
}

/// The bitset method whatever the size, for tests; `None` where it does not apply.
pub fn solve_by_bitset(game: &Game, budget: &Budget) -> Option<Solution> {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let banks = TwoBanks::of(game).filter(|_| start.violation(game).is_none())?;
    Some(Solution {
        verdict: bitset::solve(&banks, &start, &mut meter),
        stats: meter.snapshot(),
        obstacle: None,
    })
}

/// What A* takes for the least cost from each of some reachable positions, for tests.
pub fn lower_bounds(game: &Game, positions: &[Position]) -> Result<Vec<Option<Cost>>, Stop> {
    let start = Position::start(game);
    let layout = Layout::new(game, &start, Likeness::Full);
    let space = CountSpace::new(game, &layout, &start).informed(&mut Meter::new(&Budget::default()))?;
    Ok(positions.iter().map(|position| space.bound(&layout.encode(game, position))).collect())
}

struct Task<'a> {
    game: &'a Game,
    start: &'a Position,
    layout: Layout,
    until: Until,
    /// If the game has no plan, neither has any position that was reached in it.
    obstacle: Option<Obstacle>,
}

impl<'a> Task<'a> {
    fn new(game: &'a Game, start: &'a Position, until: Until) -> Self {
        Self {
            game,
            start,
            layout: Layout::new(game, start, Likeness::Full),
            until,
            obstacle: game.obstacle(),
        }
    }

    fn for_bitset(&self, budget: &Budget) -> Option<TwoBanks<'a>> {
        TwoBanks::of(self.game).filter(|banks| banks.has_room(budget) && banks.beats_counting(&self.layout))
    }

    fn run(&self, algorithm: Algorithm, meter: &mut Meter) -> Result<Verdict, Stop> {
        match self.for_bitset(&meter.budget).filter(|_| algorithm == Algorithm::Auto) {
            Some(banks) => self.probe_then_bitset(&banks, meter),
            None => self.on_counts(algorithm.strategy(), u64::MAX, meter),
        }
    }

    /// Where the bounds are tight or few positions are reachable, A* is done before a bitset is filled.
    fn probe_then_bitset(&self, banks: &TwoBanks, meter: &mut Meter) -> Result<Verdict, Stop> {
        let probe = (1 << self.game.cast.entities.len().saturating_sub(4)).max(200_000);
        let proof = match self.on_counts(Strategy::AStar, probe, meter) {
            Err(Stop::Effort | Stop::Memory) => None,
            // The bitset may still find the true nearest positions.
            Ok(Verdict::Unsolvable(nearest))
                if nearest.coverage == Coverage::Partial && self.until == Until::FirstGoal =>
            {
                Some(nearest)
            }
            verdict => return verdict,
        };
        match (bitset::solve(banks, self.start, meter), proof) {
            (Err(stop), Some(nearest)) if stop != Stop::Cancelled => Ok(Verdict::Unsolvable(nearest)),
            // Not after running out of memory: the allocator may keep what the bitset freed.
            (Err(Stop::Effort), _) => self.on_counts(Strategy::AStar, u64::MAX, meter),
            (verdict, _) => verdict,
        }
    }

    fn on_counts(&self, strategy: Strategy, allowance: u64, meter: &mut Meter) -> Result<Verdict, Stop> {
        self.watched(strategy, allowance, meter, &mut ())
    }

    fn watched(
        &self,
        strategy: Strategy,
        allowance: u64,
        meter: &mut Meter,
        observer: &mut impl Observer,
    ) -> Result<Verdict, Stop> {
        let Self { game, start, layout, until, obstacle } = self;
        let [plain, merged] = match strategy {
            Strategy::Breadth if game.is_timed() => ["uniform-cost", "uniform-cost on counts"],
            Strategy::Breadth => ["breadth-first", "breadth-first on counts"],
            Strategy::Depth => ["depth-first", "depth-first on counts"],
            Strategy::AStar => ["A*", "A* on counts"],
            Strategy::Greedy => ["greedy", "greedy on counts"],
        };
        meter.begin(if layout.merges() { merged } else { plain });
        if matches!(obstacle, Some(Obstacle::UnlawfulStart(_))) {
            return Ok(Verdict::Unsolvable(Nearest::none()));
        }
        meter.allow(allowance);
        let mut space = CountSpace::new(game, layout, start);
        if matches!(strategy, Strategy::AStar | Strategy::Greedy) {
            space = space.informed(meter)?;
        }
        let query = Query { is_hopeless: obstacle.is_some(), ..space.query(strategy, *until) };
        let (outcome, tree) = search::run_watched(&space, query, meter, observer)?;
        meter.allow(u64::MAX);
        let mut conclude = || {
            let outcome = match outcome {
                // No ending reaches the highest score that there could be, so the tree holds them all.
                Outcome::NoPath(_) if game.goal.score.is_some() && obstacle.is_none() => {
                    space.best_ending(&tree, meter)?.map_or(outcome, Outcome::Found)
                }
                Outcome::NoPath(_) | Outcome::Found(_) => outcome,
            };
            Ok(match outcome {
                Outcome::Found(goal) => Verdict::Solved {
                    plan: space.plan(&tree, &tree.path(goal), meter)?,
                    optimal: strategy.is_optimal(),
                },
                Outcome::NoPath(coverage) => {
                    Verdict::Unsolvable(Nearest::in_tree(game, &tree, layout, coverage, meter)?)
                }
            })
        };
        conclude().inspect_err(|&stop| meter.discard(tree, stop))
    }
}

/// Puts a found plan through the rules by name. A failure is a bug, and must never pass for an answer.
struct Replay<'a> {
    game: &'a Game,
    position: Position,
    plan: Plan,
    work: u64,
}

impl<'a> Replay<'a> {
    fn new(game: &'a Game, position: Position) -> Self {
        Self { game, position, plan: Plan::default(), work: game.judging_work() * game.places() as u64 }
    }

    fn cross(&mut self, crossing: Crossing, meter: &mut Meter) -> Result<(), Stop> {
        meter.tick(self.work + 20 * crossing.crew.len() as u64)?;
        let step = self.position.cross(self.game, crossing).expect("the solver's crossing is legal");
        meter.claim(step.heap_bytes())?;
        meter.push(&mut self.plan.steps, step)
    }

    fn finish(self) -> Plan {
        assert!(self.position.is_goal(self.game), "the solver's plan stops short of the goal");
        self.plan
    }
}
