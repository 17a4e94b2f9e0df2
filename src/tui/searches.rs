//! Four searches of one puzzle, recorded so that they can be stepped through on a map.

use super::view::chart::Chart;
use crate::english::report::moves::shorthand;
use crate::game::Game;
use crate::insight::compare::TIME_EACH;
use crate::insight::graph::StateGraph;
use crate::insight::trace::{self, Trace};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop, WhenFull};
use crate::solver::Algorithm;

/// The algorithms that are recorded, with their names.
pub const ALGORITHMS: [(Algorithm, &str); 4] = [
    (Algorithm::Bfs, "BFS"),
    (Algorithm::Dfs, "DFS"),
    (Algorithm::Astar, "A*"),
    (Algorithm::Greedy, "Greedy"),
];

/// After how many expansions a state of the map was first seen, and first expanded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Met {
    pub seen: Option<usize>,
    pub expanded: Option<usize>,
}

#[derive(Debug)]
pub struct Run {
    pub trace: Trace,
    /// By state of the map.
    pub met: Vec<Met>,
}

/// Each algorithm's run, and the map that they are shown on.
#[derive(Debug)]
pub struct RecordedSearches {
    pub graph: StateGraph,
    pub chart: Chart,
    /// In the order of [`ALGORITHMS`].
    pub runs: Vec<Run>,
}

impl RecordedSearches {
    pub fn record(scenario: &Scenario, budget: &Budget) -> Result<Self, Stop> {
        let game = &scenario.game;
        let graph = StateGraph::around(game, &[], budget)?;
        let runs = ALGORITHMS
            .iter()
            .map(|&(algorithm, _)| Run::record(game, algorithm, &graph, budget))
            .collect::<Result<_, _>>()?;
        let chart = Chart::of(&graph, |node| shorthand(scenario, &graph.whereabouts(game, node)));
        Ok(Self { graph, chart, runs })
    }
}

impl Run {
    fn record(game: &Game, algorithm: Algorithm, graph: &StateGraph, budget: &Budget) -> Result<Self, Stop> {
        let budget = Budget { timeout: budget.timeout.or(Some(TIME_EACH)), ..budget.restarted() };
        let trace = trace::trace(game, algorithm, trace::MOST_EXPANSIONS, WhenFull::Stop, &budget);
        if let Err(Stop::Cancelled) = trace.solution.verdict {
            return Err(Stop::Cancelled);
        }
        let visits = &trace.recording.visits;
        let mut met = vec![Met::default(); graph.nodes.len()];
        for visit in visits {
            if let Some(node) = graph.find_state(&visit.state) {
                met[node].seen.get_or_insert(visit.seen_at);
            }
        }
        for (expansion, step) in trace.recording.expansions.iter().zip(1..) {
            if let Some(node) = graph.find_state(&visits[expansion.node as usize].state) {
                met[node].expanded.get_or_insert(step);
            }
        }
        Ok(Self { trace, met })
    }

    /// How many expansions were recorded.
    pub fn length(&self) -> usize {
        self.trace.recording.expansions.len()
    }
}
