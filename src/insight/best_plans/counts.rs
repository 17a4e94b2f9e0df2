//! Sums over all the best plans: how many there are by name, where one crossing on counts stands for several, and the
//! chance of playing one at random.

use num_bigint::BigUint;

use super::{BestPlans, Node};
use crate::game::{Game, Likeness, Position, Worth};
use crate::insight::binomials::{Binomials, bytes, keep};
use crate::search::{Flow, Meter, Stop, Tree};
use crate::solver::{Choice, Layout};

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

    /// −log2 of the chance that a player who picks each legal crossing with equal chance follows a best plan.
    pub fn luck_bits(&self, meter: &mut Meter) -> Result<f64, Stop> {
        // By node, the natural logarithm of the chance from there on.
        let mut chances: Vec<f64> = Vec::new();
        for Node { id, edges } in &self.nodes {
            if edges.is_empty() {
                chances.push(0.0);
                continue;
            }
            let mut all = f64::NEG_INFINITY;
            self.space.each_successor(self.tree.state(*id), meter, &mut |meter, successor| {
                let choices = successor.choices();
                all = log_sum(all, Choice::log_ways(&choices));
                meter.tick(Choice::work(&choices)).map(|()| Flow::More)
            })?;
            let by_edge =
                edges.iter().map(|edge| Choice::log_ways(&edge.choices) + chances[self.index[&edge.to]]);
            chances.push(by_edge.fold(f64::NEG_INFINITY, log_sum) - all);
        }
        Ok((chances[self.index[&Tree::ROOT]] / std::f64::consts::LN_2).abs())
    }
}

/// `ln(e^a + e^b)`. A crowd has more crews than a float can count, so chances are kept as logarithms.
fn log_sum(one: f64, other: f64) -> f64 {
    if one == f64::NEG_INFINITY { other } else { one.max(other) + (-(one - other).abs()).exp().ln_1p() }
}
