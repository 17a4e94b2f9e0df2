//! All the best plans at once, as the paths of one graph with no cycles, which can be counted without listing them. The
//! 8,100 best plans of three missionaries and three cannibals are 4 paths through 14 states.
//!
//! A* runs on until it has every node that could be on a best plan. Those are then gone through, the deepest first,
//! and a node is kept if it is a goal at the best cost, or one crossing leads from it to a node that was kept.

mod counts;
mod distinct;
mod listing;

use hashbrown::HashMap;

pub use self::counts::{PlanCounts, count};
pub use self::distinct::Sequences;
use crate::base::order::Order;
use crate::game::{Game, Likeness, Plan, Position, Worth};
use crate::search::{self, Budget, Flow, Meter, NodeId, Outcome, Space, Stop, Strategy, Tree, Until};
use crate::solver::{self, Choice, CountSpace, Layout};

/// Which plans count as different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Telling {
    /// Those that a designer would call different.
    Distinct,
    EveryoneApart,
}

/// The first `most` best plans, where `most` is 1 or more.
pub fn list_best_plans(
    game: &Game,
    telling: Telling,
    most: usize,
    budget: &Budget,
) -> Result<Vec<Plan>, Stop> {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let layout = Layout::new(game, &start, Likeness::Full);
    match (BestPlans::of(game, &layout, &start, &mut meter)?, telling) {
        (None, _) => Ok(Vec::new()),
        (Some(best), Telling::Distinct) => Sequences::of(&best, &mut meter)?.list(most, &mut meter),
        (Some(best), Telling::EveryoneApart) => best.list_named(&start, most, &mut meter),
    }
}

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
    space: CountSpace<'a>,
    tree: Tree,
    pub best: Worth,
    /// The nodes on best plans, each after all that it leads to.
    nodes: Vec<Node>,
    /// Where each of them is in `nodes`.
    index: HashMap<NodeId, usize>,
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
                .bound(tree.state(node), tree.cost(node))
                .is_some_and(|left| objective.rank(tree.cost(node).plus(left)) <= objective.rank(best))
            {
                meter.push(&mut candidates, (tree.cost(node).steps, node))?;
            }
        }
        candidates.order();
        let (mut nodes, mut index) = (Vec::new(), HashMap::new());
        for &(_, node) in candidates.iter().rev() {
            let (state, cost, mut edges) = (tree.state(node), tree.cost(node), Vec::new());
            let mut successor = 0;
            if !space.is_goal(state) {
                space.each_successor(state, meter, &mut |meter, step| {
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

    fn edges(&self, node: NodeId) -> &[Edge] {
        &self.nodes[self.index[&node]].edges
    }

    pub fn states(&self) -> impl Iterator<Item = &[u64]> {
        self.nodes.iter().map(|node| self.tree.state(node.id))
    }
}
