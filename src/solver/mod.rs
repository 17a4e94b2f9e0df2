//! Finds plans: the choice of method, and the check that every plan passes.

mod bitset;
mod bound;
mod dock;
mod layout;
mod nearest;
mod pace;
mod space;

pub use dock::Move;
pub use layout::Layout;
pub use nearest::Nearest;
pub use space::CountSpace;

use crate::puzzle::{Crossing, Likeness, Plan, Position};
use crate::scenario::Scenario;
use crate::search::{self, Budget, Meter, Outcome, Stats, Stop, Strategy, Until};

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
    /// The plan, or `None` if there is proved to be none.
    pub fn into_plan(self) -> Result<Option<Plan>, Stop> {
        Ok(match self.verdict? {
            Verdict::Solved { plan, .. } => Some(plan),
            Verdict::Unsolvable(_) => None,
        })
    }

    fn of(budget: &Budget, method: impl FnOnce(&mut Meter) -> Result<Verdict, Stop>) -> Self {
        let mut meter = Meter::new(budget);
        Self { verdict: method(&mut meter), stats: meter.snapshot() }
    }
}

pub fn solve(scenario: &Scenario, algorithm: Algorithm, budget: &Budget) -> Solution {
    solve_from(scenario, &Position::start(scenario), algorithm, budget)
}

/// The plan holds the crossings from `start` on.
pub fn solve_from(scenario: &Scenario, start: &Position, algorithm: Algorithm, budget: &Budget) -> Solution {
    Solution::of(budget, |meter| {
        if start.land_fault(scenario).is_some() {
            meter.begin("a look at the start");
            return Ok(Verdict::Unsolvable(Nearest::none()));
        }
        let layout = Layout::new(scenario, &start.whereabouts, Likeness::Full);
        let on_counts = |strategy, allowance, meter: &mut Meter| {
            on_counts(scenario, &layout, start, strategy, allowance, meter)
        };
        let strategy = match algorithm {
            Algorithm::Bfs => Strategy::Breadth,
            Algorithm::Dfs => Strategy::Depth,
            Algorithm::Greedy => Strategy::Greedy,
            Algorithm::Astar | Algorithm::Auto => Strategy::AStar,
        };
        if algorithm == Algorithm::Auto
            && bitset::applies(scenario)
            && bitset::beats_counting(scenario, &layout)
        {
            // Where the bounds are tight or few positions are reachable, A* is done before a bitset is filled.
            let glance = (1 << scenario.entity_count().saturating_sub(4)).max(200_000);
            match on_counts(strategy, Some(glance), meter) {
                Err(Stop::Effort | Stop::Memory) => {}
                Ok(Verdict::Unsolvable(nearest)) if nearest.coverage == search::Coverage::Partial => {
                    return match bitset::solve(scenario, start, meter) {
                        Err(stop) if stop != Stop::Cancelled => Ok(Verdict::Unsolvable(nearest)),
                        verdict => verdict,
                    };
                }
                verdict => return verdict,
            }
            match bitset::solve(scenario, start, meter) {
                Err(Stop::Effort | Stop::Memory) => {}
                verdict => return verdict,
            }
        }
        on_counts(strategy, None, meter)
    })
}

/// The bitset method whatever the size, for tests; `None` where it does not apply.
pub fn solve_by_bitset(scenario: &Scenario, budget: &Budget) -> Option<Solution> {
    let start = Position::start(scenario);
    (bitset::applies(scenario) && start.land_fault(scenario).is_none())
        .then(|| Solution::of(budget, |meter| bitset::solve(scenario, &start, meter)))
}

fn on_counts(
    scenario: &Scenario,
    layout: &Layout,
    start: &Position,
    strategy: Strategy,
    allowance: Option<u64>,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    let is_merged = layout.classes.iter().any(|packed| packed.class.units().len() > 1);
    let [plain, merged] = match strategy {
        Strategy::Breadth if scenario.is_timed() => ["uniform-cost", "uniform-cost on counts"],
        Strategy::Breadth => ["breadth-first", "breadth-first on counts"],
        Strategy::Depth => ["depth-first", "depth-first on counts"],
        Strategy::AStar => ["A*", "A* on counts"],
        Strategy::Greedy => ["greedy", "greedy on counts"],
    };
    meter.begin(if is_merged { merged } else { plain });
    meter.allow(allowance.unwrap_or(u64::MAX));
    let mut space = CountSpace::new(scenario, layout, start);
    if matches!(strategy, Strategy::AStar | Strategy::Greedy) {
        space = space.informed(meter)?;
    }
    let (outcome, tree) = search::run(&space, space.query(strategy, Until::FirstGoal), meter)?;
    meter.allow(u64::MAX);
    let verdict = match outcome {
        Outcome::Found(goal) => space
            .plan(&tree, &tree.path(goal), meter)
            .map(|plan| Verdict::Solved { plan, optimal: strategy.is_optimal() }),
        Outcome::NoPath(coverage) => {
            Nearest::in_tree(&tree, layout, coverage, meter).map(Verdict::Unsolvable)
        }
    };
    verdict.inspect_err(|&stop| meter.discard(tree, stop))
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
