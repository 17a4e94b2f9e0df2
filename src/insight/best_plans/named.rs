//! Lists the best plans with everyone told apart.

use super::graph::BestPlans;
use super::paths::{Hop, each_path};
use crate::game::{Plan, Position};
use crate::search::{Flow, Meter, NodeId, Stop, Tree};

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
            self.space.each_successor(self.tree.state(node), meter, |meter, successor| {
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
