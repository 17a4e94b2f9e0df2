//! The chance of playing a best plan at random.

use super::graph::{BestPlans, Node};
use crate::search::{Flow, Meter, Stop, Tree};
use crate::solver::Choice;

/// `ln(e^a + e^b)`. A crowd has more crews than a float can count, so chances are kept as logarithms.
fn log_sum(one: f64, other: f64) -> f64 {
    if one == f64::NEG_INFINITY { other } else { one.max(other) + (-(one - other).abs()).exp().ln_1p() }
}

impl BestPlans<'_> {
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
            self.space.each_successor(self.tree.state(*id), meter, |meter, successor| {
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
