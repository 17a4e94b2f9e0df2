//! Counts the best plans by name, where one crossing on counts stands for several.

use num_bigint::BigUint;

use super::graph::{BestPlans, Node};
use crate::game::{Game, Likeness, Position, Worth};
use crate::insight::binomials::{Binomials, bytes, keep};
use crate::search::{Meter, Stop, Tree};
use crate::solver::Layout;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlanCounts {
    pub told_apart: BigUint,
    /// With the members of plain families not told apart.
    pub alike: BigUint,
    pub best: Option<Worth>,
}

pub fn count(game: &Game, start: &Position, meter: &mut Meter) -> Result<PlanCounts, Stop> {
    let layout = Layout::new(game, start, Likeness::FamiliesApart);
    let Some(graph) = BestPlans::of(game, &layout, start, meter)? else { return Ok(PlanCounts::default()) };
    Ok(PlanCounts {
        told_apart: graph.count(|_| true, meter)?,
        alike: graph
            .count(|class| !game.cast.entities[layout.classes[class].class.leaders[0]].is_nameless, meter)?,
        best: Some(graph.best),
    })
}

impl BestPlans<'_> {
    /// The paths from the start, where a choice among a class's units counts if `is_named` says so.
    fn count(&self, is_named: impl Fn(usize) -> bool, meter: &mut Meter) -> Result<BigUint, Stop> {
        let (mut binomials, mut counts) = (Binomials::default(), Vec::<BigUint>::new());
        let mut freed = 0;
        for Node { id, edges } in &self.nodes {
            // A node needs only the counts of those one step on, and these numbers can be huge.
            while self.tree.cost(self.nodes[freed].id).steps > self.tree.cost(*id).steps + 1 {
                meter.release(bytes(&std::mem::take(&mut counts[freed])));
                freed += 1;
            }
            let mut count = BigUint::from(u8::from(edges.is_empty()));
            for edge in edges {
                let mut ways = counts[self.index[&edge.to]].clone();
                for choice in edge.choices.iter().filter(|choice| is_named(choice.class)) {
                    binomials.scale(&mut ways, choice.among, choice.chosen, meter)?;
                }
                count += ways;
            }
            keep(&count, meter)?;
            counts.push(count);
        }
        Ok(counts.swap_remove(self.index[&Tree::ROOT]))
    }
}
