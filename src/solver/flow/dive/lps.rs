//! One dive's own copies of the LPs, with only the crews that it may still need.

use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::flow::bound::FlowBound;
use crate::solver::flow::simplex::{Simplex, Status};
use crate::solver::group::Placement;

/// Estimates are rounded up from this much below, so that no error adds one.
pub const SLACK: f64 = 1e-4;

/// What the LPs say of a position, in the objective.
pub struct Estimate {
    /// What is left to do in each part.
    pub left: Vec<f64>,
    /// Of a whole plan that passes through the position, rounded up.
    pub total: u64,
}

pub struct Lps<'a> {
    pub flow: &'a FlowBound,
    /// By part.
    pub simplexes: Vec<Simplex>,
}

impl<'a> Lps<'a> {
    /// For plans from `start`, where the flow bound is `bound`, whose objective is `most` or less.
    pub fn new(
        flow: &'a FlowBound,
        start: &Placement,
        bound: Cost,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut simplexes = Vec::new();
        for part in &flow.parts {
            let (lp, own) = (part.lp(flow.objective), part.cost(start).unwrap_or_default());
            let others = flow.objective.of(bound).saturating_sub(flow.objective.of(own));
            let cost = lp.simplex.bound(&lp.demands(part.demands(start, own.steps)));
            meter.claim(lp.bytes)?;
            meter.tick(lp.bytes as u64 / 16)?;
            // A crew whose reduced cost is above what the plan has to spare cannot be in it.
            let spare = most.saturating_sub(others) as f64 / lp.scale() - cost + SLACK;
            simplexes.push(lp.simplex.narrowed(|_, reduced| reduced <= spare));
        }
        Ok(Self { flow, simplexes })
    }

    /// Solves one part's LP for a placement, unless it costs over `most`.
    pub fn solve(
        &mut self,
        index: usize,
        placement: &Placement,
        most: f64,
        meter: &mut Meter,
    ) -> Result<Option<f64>, Stop> {
        let part = &self.flow.parts[index];
        let lp = part.lp(self.flow.objective);
        let Some(crossings) = part.crossings(placement) else { return Ok(None) };
        let demands = lp.demands(part.demands(placement, crossings));
        Ok(match self.simplexes[index].solve(&demands, most / lp.scale() + SLACK, meter)? {
            Status::Solved(cost) => Some(cost * lp.scale()),
            Status::GivenUp | Status::Infeasible(_) => None,
        })
    }

    /// The least cost, from `left` on, that whole crossings of a part can have.
    #[inline]
    pub fn rounded(&self, index: usize, placement: &Placement, left: f64) -> u64 {
        let (part, objective) = (&self.flow.parts[index], self.flow.objective);
        let unit = part.lp(objective).unit();
        let whole = ((left / unit as f64 - SLACK).ceil() as u64).saturating_mul(unit);
        if objective == Objective::Steps { part.with_parity(placement, whole) } else { whole }
    }

    /// Drops the crews that hold more than a few who have arrived and whom the solution does not move again. Late in
    /// a dive those are nearly all, and each costs time at every pivot.
    pub fn narrow(
        &mut self,
        placement: &Placement,
        most_arrived: u32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let flow = self.flow;
        for (index, part) in flow.parts.iter().enumerate() {
            if self.solve(index, placement, f64::MAX, meter)?.is_none() {
                continue;
            }
            let (simplex, region) = (&mut self.simplexes[index], &part.region);
            meter.tick(5 * simplex.reduced_costs().count() as u64)?;
            let crew = |column| flow.crew_in_column(part, column).map_or(0, |crew| crew.members);
            let moving = simplex.used().fold(0, |moving, (column, _)| moving | crew(column));
            let pairs = region.places().flat_map(|place| region.places().map(move |goal| (place, goal)));
            let arrived = pairs
                .filter(|&(place, goal)| region.site(place) == region.site(goal))
                .fold(0, |arrived, (place, goal)| arrived | placement.groups[place] & flow.goals[goal]);
            *simplex =
                simplex.narrowed(|column, _| (crew(column) & arrived & !moving).count_ones() <= most_arrived);
        }
        Ok(())
    }
}
