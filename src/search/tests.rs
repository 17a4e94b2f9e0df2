use super::*;

const STRATEGIES: [Strategy; 4] = [Strategy::Breadth, Strategy::Depth, Strategy::AStar, Strategy::Greedy];

/// A graph on numbers, from 0 to `goal`, given by its `(successor, time)` pairs.
struct Toy<Edges> {
    goal: u64,
    edges: Edges,
}

impl<Edges: Fn(u64) -> Vec<(u64, u64)>> Space for Toy<Edges> {
    fn start(&self) -> Vec<u64> {
        vec![0]
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        state[0] == self.goal
    }

    fn expand(
        &self,
        state: &[u64],
        _: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        for (next, time) in (self.edges)(state[0]) {
            if visit(meter, &[next], time)? == Flow::Enough {
                break;
            }
        }
        Ok(())
    }
}

fn query(strategy: Strategy) -> Query {
    Query { strategy, objective: None, limits: Limits::NONE, until: Until::FirstGoal, is_dead_end: false }
}

fn best_cost(space: &impl Space, query: Query) -> Option<Cost> {
    match run(space, query, &mut Meter::new(&Budget::default())).unwrap() {
        (Outcome::Found(node), tree) => Some(tree.cost(node)),
        (Outcome::NoPath(_), _) => None,
    }
}

#[test]
fn every_strategy_sees_the_whole_cube_before_it_says_no() {
    let cube = Toy { goal: 1 << 10, edges: |at: u64| (0..10).map(|bit| (at ^ 1 << bit, 0)).collect() };
    for strategy in STRATEGIES {
        let (outcome, tree) = run(&cube, query(strategy), &mut Meter::new(&Budget::default())).unwrap();
        assert_eq!((outcome, tree.states.count()), (Outcome::NoPath(Coverage::Complete), 1024));
    }
}

#[test]
fn a_paused_expansion_is_finished_later() {
    let star =
        Toy { goal: 500, edges: |at| if at == 0 { (1..=500).map(|to| (to, 0)).collect() } else { vec![] } };
    assert_eq!(best_cost(&star, query(Strategy::Depth)), Some(Cost { steps: 1, time: 0 }));
}

#[test]
fn a_long_quick_path_survives_a_short_slow_one() {
    let edges = |at| match at {
        0 => vec![(2, 9), (1, 1)],
        1 => vec![(2, 1)],
        _ => vec![(3, 5)],
    };
    for strategy in STRATEGIES {
        let query = Query {
            objective: Some(Objective::Steps),
            limits: Limits { steps: None, time: Some(10) },
            ..query(strategy)
        };
        assert_eq!(best_cost(&Toy { goal: 3, edges }, query), Some(Cost { steps: 3, time: 7 }));
    }
}

#[test]
fn depth_first_search_does_not_use_the_call_stack() {
    let line = Toy { goal: 200_000, edges: |at| vec![(at + 1, 0)] };
    assert_eq!(best_cost(&line, query(Strategy::Depth)).map(|cost| cost.steps), Some(200_000));
}

#[test]
fn an_endless_graph_ends_at_each_limit() {
    let endless = Toy { goal: u64::MAX, edges: |at| vec![(at + 1, 0), (at + 2, 0)] };
    let cancelled = Budget::default();
    cancelled.monitor.cancel();
    for (budget, why) in [
        (Budget { memory: 1 << 20, ..Budget::default() }, Stop::Memory),
        (Budget { timeout: Some(std::time::Duration::ZERO), ..Budget::default() }, Stop::Time),
        (cancelled, Stop::Cancelled),
    ] {
        let mut meter = Meter::new(&budget);
        assert_eq!(run(&endless, query(Strategy::Breadth), &mut meter).err(), Some(why));
        assert!(meter.stats.memory <= budget.memory);
    }
}
