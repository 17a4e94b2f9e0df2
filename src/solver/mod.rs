//! Finds plans: the choice of method, and the check that every plan passes.

mod bitset;
mod bound;
mod dock;
mod layout;
mod nearest;
mod pace;
mod space;

pub use layout::Layout;
pub use nearest::Nearest;
pub use space::CountSpace;

use crate::puzzle::{Crossing, Likeness, Plan, Position};
use crate::scenario::Scenario;
use crate::search::{self, Budget, Coverage, Meter, Outcome, Stats, Stop, Strategy, Until};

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
}

impl Solution {
    fn of(budget: &Budget, method: impl FnOnce(&mut Meter) -> Result<Verdict, Stop>) -> Self {
        let mut meter = Meter::new(budget);
        Self { verdict: method(&mut meter), stats: meter.snapshot() }
    }
}

impl Verdict {
    fn into_plan(self) -> Option<Plan> {
        match self {
            Self::Solved { plan, .. } => Some(plan),
            Self::Unsolvable(_) => None,
        }
    }
}

pub fn solve(scenario: &Scenario, algorithm: Algorithm, budget: &Budget) -> Solution {
    let start = Position::start(scenario);
    Solution::of(budget, |meter| Task::new(scenario, &start, Until::FirstGoal).run(algorithm, meter))
}

/// A best way on from a position, or `None` if there is proved to be none.
pub fn best_plan(scenario: &Scenario, start: &Position, budget: &Budget) -> Result<Option<Plan>, Stop> {
    Task::new(scenario, start, Until::Verdict)
        .run(Algorithm::Auto, &mut Meter::new(budget))
        .map(Verdict::into_plan)
}

/// Some plan, found as cheaply as may be, or `None` if there is proved to be none.
pub fn any_plan(scenario: &Scenario, budget: &Budget) -> Result<Option<Plan>, Stop> {
    const GREEDY_WORK: u64 = 20_000_000;
    let (start, mut meter) = (Position::start(scenario), Meter::new(budget));
    let task = Task::new(scenario, &start, Until::Verdict);
    let allowance = if task.suits_bitset(budget) { GREEDY_WORK } else { u64::MAX };
    match task.on_counts(Strategy::Greedy, allowance, &mut meter) {
        Err(Stop::Effort) => task.run(Algorithm::Auto, &mut meter),
        verdict => verdict,
    }
    .map(Verdict::into_plan)
}

/// The bitset method whatever the size, for tests; `None` where it does not apply.
pub fn solve_by_bitset(scenario: &Scenario, budget: &Budget) -> Option<Solution> {
    let start = Position::start(scenario);
    (bitset::applies(scenario) && start.land_fault(scenario).is_none())
        .then(|| Solution::of(budget, |meter| bitset::solve(scenario, &start, meter)))
}

struct Task<'a> {
    scenario: &'a Scenario,
    start: &'a Position,
    layout: Layout,
    until: Until,
}

impl<'a> Task<'a> {
    fn new(scenario: &'a Scenario, start: &'a Position, until: Until) -> Self {
        Self { scenario, start, layout: Layout::new(scenario, &start.whereabouts, Likeness::Full), until }
    }

    fn suits_bitset(&self, budget: &Budget) -> bool {
        bitset::applies(self.scenario)
            && bitset::has_room(self.scenario, budget)
            && bitset::beats_counting(self.scenario, &self.layout)
    }

    fn run(&self, algorithm: Algorithm, meter: &mut Meter) -> Result<Verdict, Stop> {
        let strategy = match algorithm {
            Algorithm::Auto if self.suits_bitset(&meter.budget) => return self.glance_then_bitset(meter),
            Algorithm::Auto | Algorithm::Astar => Strategy::AStar,
            Algorithm::Bfs => Strategy::Breadth,
            Algorithm::Dfs => Strategy::Depth,
            Algorithm::Greedy => Strategy::Greedy,
        };
        self.on_counts(strategy, u64::MAX, meter)
    }

    /// Where the bounds are tight or few positions are reachable, A* is done before a bitset is filled.
    fn glance_then_bitset(&self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let glance = (1 << self.scenario.entity_count().saturating_sub(4)).max(200_000);
        let proof = match self.on_counts(Strategy::AStar, glance, meter) {
            Err(Stop::Effort | Stop::Memory) => None,
            // The bitset may still find the true nearest positions.
            Ok(Verdict::Unsolvable(nearest))
                if nearest.coverage == Coverage::Partial && self.until == Until::FirstGoal =>
            {
                Some(nearest)
            }
            verdict => return verdict,
        };
        match (bitset::solve(self.scenario, self.start, meter), proof) {
            (Err(stop), Some(nearest)) if stop != Stop::Cancelled => Ok(Verdict::Unsolvable(nearest)),
            // Not after running out of memory: the allocator may keep what the bitset freed.
            (Err(Stop::Effort), _) => self.on_counts(Strategy::AStar, u64::MAX, meter),
            (verdict, _) => verdict,
        }
    }

    fn on_counts(&self, strategy: Strategy, allowance: u64, meter: &mut Meter) -> Result<Verdict, Stop> {
        let Self { scenario, start, layout, until } = self;
        let is_merged = layout.classes.iter().any(|packed| packed.class.units().len() > 1);
        let [plain, merged] = match strategy {
            Strategy::Breadth if scenario.is_timed() => ["uniform-cost", "uniform-cost on counts"],
            Strategy::Breadth => ["breadth-first", "breadth-first on counts"],
            Strategy::Depth => ["depth-first", "depth-first on counts"],
            Strategy::AStar => ["A*", "A* on counts"],
            Strategy::Greedy => ["greedy", "greedy on counts"],
        };
        meter.begin(if is_merged { merged } else { plain });
        if start.land_fault(scenario).is_some() {
            return Ok(Verdict::Unsolvable(Nearest::none()));
        }
        meter.allow(allowance);
        let mut space = CountSpace::new(scenario, layout, start);
        if matches!(strategy, Strategy::AStar | Strategy::Greedy) {
            space = space.informed(meter)?;
        }
        let (outcome, tree) = search::run(&space, space.query(strategy, *until), meter)?;
        meter.allow(u64::MAX);
        let optimal = strategy.is_optimal();
        let verdict = match outcome {
            Outcome::Found(goal) => {
                space.plan(&tree, &tree.path(goal), meter).map(|plan| Verdict::Solved { plan, optimal })
            }
            Outcome::NoPath(coverage) => {
                Nearest::in_tree(&tree, layout, coverage, meter).map(Verdict::Unsolvable)
            }
        };
        verdict.inspect_err(|&stop| meter.discard(tree, stop))
    }
}

/// Puts a found plan through the plain rules. A failure is a bug, and must never pass for an answer.
fn replay(
    scenario: &Scenario,
    start: &Position,
    crossings: &[Crossing],
    meter: &mut Meter,
) -> Result<Plan, Stop> {
    let (mut position, mut plan) = (start.clone(), Plan::default());
    let work = crate::puzzle::Census::work(scenario) * scenario.places.len() as u64;
    for crossing in crossings {
        meter.tick(work + 20 * crossing.crew.len() as u64)?;
        match position.cross(scenario, crossing) {
            Ok(passage) => plan.passages.push(passage),
            Err(fault) => panic!("the solver found an illegal crossing: {}", fault.reason),
        }
    }
    assert!(position.whereabouts.is_goal(scenario), "the solver's plan stops short of the goal");
    Ok(plan)
}
