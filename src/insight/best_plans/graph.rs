//! The graph whose paths are exactly the best plans.
//!
//! A* runs on until it has every node that could be on a best plan. Those are then gone through, the deepest first,
//! and a node is kept if it is a goal at the best cost, or one crossing leads from it to a node that was kept.

use hashbrown::HashMap;

use crate::game::{Game, Position, Worth};
use crate::search::{self, Flow, Meter, NodeId, Outcome, Space, Stop, Strategy, Tree, Until};
use crate::solver::{self, Choice, CountSpace, Layout};

/// One step along a best plan.
pub struct Edge {
    pub to: NodeId,
    pub choices: Vec<Choice>,
    /// Its place among the successors of its state.
    pub successor: usize,
}

pub struct Node {
    pub id: NodeId,
    /// A goal has none.
    pub edges: Vec<Edge>,
}

pub struct BestPlans<'a> {
    pub(super) space: CountSpace<'a>,
    pub(super) tree: Tree,
    pub best: Worth,
    /// The nodes on best plans, each after all that it leads to.
    pub(super) nodes: Vec<Node>,
    /// Where each of them is in `nodes`.
    pub(super) index: HashMap<NodeId, usize>,
}

impl<'a> BestPlans<'a> {
    /// `None` if there is no plan.
    pub fn of(
        game: &'a Game,
        layout: &'a Layout,
        start: &'a Position,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        if game.obstacle().is_some() {
            return Ok(None);
        }
        let score = solver::best_score(game, &meter.budget)?;
        meter.begin("A*, every best plan");
        let space = CountSpace::new(game, layout, start).aiming_at(score).fully_informed(meter)?;
        Self::new(space, score, meter)
    }

    fn new(space: CountSpace<'a>, score: Option<i64>, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (Outcome::Found(goal), tree) =
            search::run(&space, space.query(Strategy::AStar, Until::EveryBestPath), meter)?
        else {
            return Ok(None);
        };
        let (best, objective) = (tree.cost(goal), space.game.objective);
        let mut candidates = Vec::new();
        for node in tree.undominated() {
            meter.tick(10 + space.layout.classes.len() as u64)?;
            if space
                .bound(tree.state(node))
                .is_some_and(|left| objective.rank(tree.cost(node).plus(left)) <= objective.rank(best))
            {
                meter.push(&mut candidates, (tree.cost(node).steps, node))?;
            }
        }
        candidates.sort_unstable();
        let (mut nodes, mut index) = (Vec::new(), HashMap::new());
        for &(_, node) in candidates.iter().rev() {
            let (state, cost, mut edges) = (tree.state(node), tree.cost(node), Vec::new());
            let mut successor = 0;
            if !space.is_goal(state) {
                space.each_successor(state, meter, |meter, step| {
                    if let Some(to) =
                        tree.find(step.state, cost.after_step(step.time)?).filter(|to| index.contains_key(to))
                    {
                        meter.claim(160)?;
                        edges.push(Edge { to, choices: step.choices(), successor });
                    }
                    successor += 1;
                    Ok(Flow::More)
                })?;
            }
            if !edges.is_empty() || (space.is_goal(state) && cost == best) {
                meter.claim(128)?;
                index.insert(node, nodes.len());
                nodes.push(Node { id: node, edges });
            }
        }
        Ok(Some(Self { space, tree, best: Worth { cost: best, score }, nodes, index }))
    }

    pub(super) fn edges(&self, node: NodeId) -> &[Edge] {
        &self.nodes[self.index[&node]].edges
    }

    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.nodes.iter().map(|node| self.tree.state(node.id))
    }
}
