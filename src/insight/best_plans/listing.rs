//! Lists the paths of a graph that has no cycles, and so the best plans with everyone told apart.

use super::BestPlans;
use crate::game::{Plan, Position};
use crate::search::{Flow, Meter, NodeId, Stop, Tree};

/// A node of a path, and the index of the edge by which the path leaves it.
#[derive(Clone, Copy)]
pub struct Hop<Node> {
    pub node: Node,
    pub edge: usize,
}

/// Visits each path from a root to a node with no edges. A plan can be too long for the call stack, so this keeps
/// its own.
pub fn each_path<Node: Copy>(
    root: Node,
    edge_count: impl Fn(Node) -> usize,
    follow: impl Fn(Hop<Node>) -> Node,
    mut visit: impl FnMut(&[Hop<Node>]) -> Result<Flow, Stop>,
) -> Result<(), Stop> {
    let mut path = vec![Hop { node: root, edge: 0 }];
    while let Some(&last) = path.last() {
        if last.edge < edge_count(last.node) {
            path.push(Hop { node: follow(last), edge: 0 });
            continue;
        }
        if edge_count(last.node) == 0 && visit(&path)? == Flow::Enough {
            break;
        }
        path.pop();
        if let Some(before) = path.last_mut() {
            before.edge += 1;
        }
    }
    Ok(())
}

impl BestPlans<'_> {
    pub fn list_named(&self, start: &Position, most: usize, meter: &mut Meter) -> Result<Vec<Plan>, Stop> {
        let (game, mut plans) = (self.space.game, Vec::new());
        let start = self.space.layout.sorted(game, start);
        each_path(
            Tree::ROOT,
            |node| self.edges(node).len(),
            |Hop { node, edge }| self.edges(node)[edge].to,
            |hops| {
                for variant in 0.. {
                    match self.variant(&start, hops, variant, meter)? {
                        Some(plan) if plans.len() < most => plans.push(plan),
                        _ => break,
                    }
                }
                Ok(if plans.len() < most { Flow::More } else { Flow::Enough })
            },
        )?;
        Ok(plans)
    }

    /// One way to name those who cross along a path, if there are more than `variant` ways.
    fn variant(
        &self,
        start: &Position,
        hops: &[Hop<NodeId>],
        mut variant: usize,
        meter: &mut Meter,
    ) -> Result<Option<Plan>, Stop> {
        let (game, mut position, mut plan) = (self.space.game, start.clone(), Plan::default());
        for &Hop { node, edge } in &hops[..hops.len() - 1] {
            let mut ahead = self.edges(node)[edge].successor;
            self.space.each_successor(self.tree.state(node), meter, &mut |meter, successor| {
                if ahead > 0 {
                    ahead -= 1;
                    return Ok(Flow::More);
                }
                let crossing = position.name_variant(game, successor.counts, successor.leg, &mut variant);
                let step = position.cross(game, crossing).expect("a best plan is legal under any naming");
                meter.claim(step.heap_bytes())?;
                meter.push(&mut plan.steps, step).map(|()| Flow::Enough)
            })?;
        }
        Ok((variant == 0).then_some(plan))
    }
}
