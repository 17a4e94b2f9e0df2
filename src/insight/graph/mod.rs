//! The states that can be reached from one position, in layers by their distance from it.

mod marking;

use crate::game::{Game, Plan, Position, Step, Whereabouts};
use crate::search::{Budget, Flow, Meter, Space, StateStore, Stop};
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
    layout: Layout,
    states: StateStore,
    /// The root first, and then layer by layer.
    pub nodes: Vec<Node>,
    /// The way from the start to the root.
    pub lead: Vec<Step>,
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
            let outcome = space.each_successor(&state, meter, |meter, successor| {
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

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// By node.
    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.states.iter()
    }

    pub fn whereabouts(&self, game: &Game, node: usize) -> Whereabouts {
        self.layout.decode(game, self.states.get(node as u32))
    }

    /// A way from the start with the fewest crossings that the graph knows. It ends early where it would pass
    /// a limit on time or crossings.
    pub fn way_to(&self, game: &Game, node: usize, budget: &Budget) -> Result<Plan, Stop> {
        let mut line: Vec<usize> =
            std::iter::successors(Some(node), |&node| self.nodes[node].parent).collect();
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
}
