//! The states that can be reached from one position, in layers by their distance from it, and marked as goals, as on a
//! best plan, or as lost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::best_plans::BestPlans;
use crate::game::{Game, Likeness, Plan, Position, Step, Whereabouts};
use crate::search::{Budget, Flow, Meter, Objective, Space, StateStore, Stop};
use crate::solver::{CountSpace, Layout, Successor};

/// A larger graph is explored only this far from its root.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub states: usize,
    pub edges: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// A best plan passes through it.
    Best,
    Side,
    /// It is proved that no plan passes through it.
    Lost,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: usize,
    time: u64,
}

#[derive(Clone, Debug)]
pub struct Node {
    /// Crossings from the root.
    pub layer: usize,
    pub parent: Option<usize>,
    pub edges: Vec<Edge>,
    /// Whether `edges` has them all.
    pub is_expanded: bool,
    pub is_goal: bool,
    pub standing: Standing,
}

#[derive(Debug)]
pub struct StateGraph {
    pub layout: Layout,
    states: StateStore,
    /// The root first, and then layer by layer.
    pub nodes: Vec<Node>,
    /// The way from the start to the root.
    pub lead: Vec<Step>,
}

const MAP: Extent = Extent { states: 3_000, edges: 300_000 };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forward,
    Backward,
}

impl StateGraph {
    /// The graph from the end of `lead`, with no state marked. Each crossing is visited as its edge is added.
    pub fn explore(
        game: &Game,
        layout: Layout,
        lead: &[Step],
        most: Extent,
        meter: &mut Meter,
        mut visit: impl FnMut(&Layout, &Successor, &mut Meter) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let root = Position::after(game, lead);
        let (space, mut states) = (CountSpace::new(game, &layout, &root), StateStore::new(layout.words));
        let node = |layer, parent| Node {
            layer,
            parent,
            edges: Vec::new(),
            is_expanded: false,
            is_goal: false,
            standing: Standing::Side,
        };
        states.intern(&space.start(), meter)?;
        let (mut nodes, mut next, mut edge_count) = (vec![node(0, None)], 0, 0);
        // No crossing leaves a root that breaks a rule.
        nodes[0].is_expanded = root.violation(game).is_some();
        while next < nodes.len() && !nodes[next].is_expanded {
            let (state, layer, mut is_full) =
                (states.get(next as u32).to_vec(), nodes[next].layer + 1, false);
            let outcome = space.each_successor(&state, meter, &mut |meter, successor| {
                visit(&layout, successor, meter)?;
                let to = states.intern(successor.state, meter)? as usize;
                if to == nodes.len() {
                    nodes.push(node(layer, Some(next)));
                }
                nodes[next].edges.push(Edge { to, time: successor.time });
                edge_count += 1;
                is_full = nodes.len() > most.states || edge_count > most.edges;
                Ok(if is_full { Flow::Enough } else { Flow::More })
            });
            if is_full || outcome == Err(Stop::Effort) {
                break;
            }
            outcome?;
            nodes[next].is_expanded = true;
            next += 1;
        }
        drop(space);
        Ok(Self { layout, states, nodes, lead: lead.into() })
    }

    pub fn is_whole(&self) -> bool {
        self.lead.is_empty() && self.nodes.iter().all(|node| node.is_expanded)
    }

    pub fn find(&self, game: &Game, position: &Position) -> Option<usize> {
        self.find_state(&self.layout.encode(game, position))
    }

    /// The states of a search are laid out as these are.
    pub fn find_state(&self, state: &[u64]) -> Option<usize> {
        self.states.find(state).map(|id| id as usize)
    }

    /// By node.
    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.states.iter()
    }

    pub fn whereabouts(&self, game: &Game, node: usize) -> Whereabouts {
        self.layout.decode(game, self.states.get(node as u32))
    }

    /// A way from the start with the fewest crossings that the graph knows, and the quickest of those. It ends early
    /// where it would pass a limit on time or crossings.
    pub fn way_to(&self, game: &Game, node: usize, budget: &Budget) -> Result<Plan, Stop> {
        let mut quickest: Vec<Option<(u64, usize)>> = vec![None; self.nodes.len()];
        for (from, Node { layer, edges, .. }) in self.nodes.iter().enumerate() {
            let so_far = quickest[from].map_or(0, |(time, _)| time);
            for edge in edges.iter().filter(|edge| self.nodes[edge.to].layer > *layer) {
                let way = (so_far.saturating_add(edge.time), from);
                quickest[edge.to] = Some(quickest[edge.to].map_or(way, |known| known.min(way)));
            }
        }
        let mut line: Vec<usize> =
            std::iter::successors(Some(node), |&node| Some(quickest[node]?.1)).collect();
        line.reverse();
        let root = Position::after(game, &self.lead);
        let (mut cost, mut stops) = (root.cost, vec![(self.states.get(0), root.cost.time)]);
        for pair in line.windows(2) {
            let times =
                self.nodes[pair[0]].edges.iter().filter(|edge| edge.to == pair[1]).map(|edge| edge.time);
            cost = cost.after_step(times.min().unwrap_or(0))?;
            stops
                .extend(game.plan_limits().admit(cost).then(|| (self.states.get(pair[1] as u32), cost.time)));
        }
        let onward = CountSpace::new(game, &self.layout, &root).path(stops, &mut Meter::new(budget))?;
        Ok(Plan { steps: [&self.lead[..], &onward.steps].concat() })
    }

    /// From the start if that gives the whole graph, and else from the end of `lead`.
    pub fn around(game: &Game, lead: &[Step], budget: &Budget) -> Result<Self, Stop> {
        let explore = |lead| {
            let layout = Layout::new(game, &Position::start(game), Likeness::Full);
            Self::explore(game, layout, lead, MAP, &mut Meter::new(&budget.brief()), |_, _, _| Ok(()))
        };
        let mut graph = explore(&[])?;
        if !graph.is_whole() && !lead.is_empty() {
            graph = explore(lead)?;
        }
        graph.mark(game, budget)?;
        Ok(graph)
    }

    /// What a brief search does not settle stays a side branch.
    fn mark(&mut self, game: &Game, budget: &Budget) -> Result<(), Stop> {
        let (start, mut meter) = (Position::start(game), Meter::new(&budget.brief()));
        let search = match start.violation(game) {
            Some(_) => Ok(None),
            None => BestPlans::of(game, &self.layout, &start, &mut meter),
        };
        let has_no_plan = matches!(search, Ok(None));
        let best = match search {
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            search => search.ok().flatten(),
        };
        let score = best.as_ref().and_then(|plans| plans.best.score);
        let space = CountSpace::new(game, &self.layout, &start)
            .aiming_at(score.or(game.goal.score.as_ref().map(|score| score.ceiling)));
        let mut ends = Vec::new();
        for (id, (node, state)) in self.nodes.iter_mut().zip(self.states.iter()).enumerate() {
            node.is_goal = space.is_goal(state);
            // Anything may lie beyond a state that was not expanded.
            ends.extend((space.ending(state).is_some() || !node.is_expanded).then_some(id));
        }
        let limits = game.plan_limits();
        for (measure, limit) in
            [(Objective::Steps, limits.steps.map(u64::from)), (Objective::Time, limits.time)]
        {
            let least = self.least_through(&ends, measure);
            for (node, least) in self.nodes.iter_mut().zip(least) {
                if has_no_plan || least.is_none_or(|least| limit.is_some_and(|limit| least > limit)) {
                    node.standing = Standing::Lost;
                }
            }
        }
        for id in best.iter().flat_map(BestPlans::states).filter_map(|state| self.states.find(state)) {
            self.nodes[id as usize].standing = Standing::Best;
        }
        Ok(())
    }

    /// By node, the least that a way through it to one of the `ends` can take; `None` if there is no such way.
    fn least_through(&self, ends: &[usize], measure: Objective) -> Vec<Option<u64>> {
        let onward = self.distances(ends, Direction::Backward, measure);
        // In a part of the graph, there may be a shorter way to a node than any that it holds.
        if !self.is_whole() {
            return onward;
        }
        let there = self.distances(&[0], Direction::Forward, measure);
        there
            .into_iter()
            .zip(onward)
            .map(|(there, onward)| Some(onward?.saturating_add(there.unwrap_or(0))))
            .collect()
    }

    /// Dijkstra's algorithm.
    fn distances(&self, sources: &[usize], direction: Direction, measure: Objective) -> Vec<Option<u64>> {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for (from, node) in self.nodes.iter().enumerate() {
            for edge in &node.edges {
                let (near, far) =
                    if direction == Direction::Forward { (from, edge.to) } else { (edge.to, from) };
                neighbours[near].push((far, if measure == Objective::Time { edge.time } else { 1 }));
            }
        }
        let mut open: BinaryHeap<_> = sources.iter().map(|&source| Reverse((0_u64, source))).collect();
        let mut distances = vec![None; self.nodes.len()];
        while let Some(Reverse((distance, node))) = open.pop() {
            if distances[node].is_none() {
                distances[node] = Some(distance);
                for &(far, length) in &neighbours[node] {
                    open.push(Reverse((distance.saturating_add(length), far)));
                }
            }
        }
        distances
    }
}
