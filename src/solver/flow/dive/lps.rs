//! One dive's own copies of the LPs, with only the crews that it may still need.

use super::Aim;
use crate::search::{Meter, Objective, Stop};
use crate::solver::flow::bound::FlowBound;
use crate::solver::flow::census::Census;
use crate::solver::flow::lp::Lp;
use crate::solver::flow::simplex::{self, Simplex, Status};

/// Estimates are rounded up from this much below, so that no error adds one.
pub const SLACK: f64 = 1e-4;

/// What the LPs say of a position, in the objective.
#[derive(Clone)]
pub struct Estimate {
    /// What is left to do in each part.
    pub left: Vec<f64>,
    /// Of a whole plan that passes through the position, rounded up.
    pub total: u64,
}

pub struct Lps<'a> {
    pub flow: &'a FlowBound<'a>,
    aim: Aim,
    /// By part.
    pub simplexes: Vec<Simplex>,
    /// By part, the columns that its simplex may take in.
    allowed: Vec<Vec<u32>>,
}

impl<'a> Lps<'a> {
    pub fn new(flow: &'a FlowBound<'a>, aim: Aim, meter: &mut Meter) -> Result<Self, Stop> {
        let mut lps = Self { flow, aim, simplexes: Vec::new(), allowed: Vec::new() };
        for (index, part) in flow.parts.iter().enumerate() {
            let (lp, most) = (part.lp(flow.objective), flow.most_for_part(index, &flow.start, aim.most));
            meter.claim(2 * lp.simplex.bytes() + 4 * part.trips.count())?;
            meter.tick(2 * lp.program.columns.work() + lp.simplex.bytes() as u64 / 16)?;
            // A crew whose reduced cost is above what the plan has to spare cannot be in it.
            let spare = lp.most_reduced_cost(part.demands(&flow.start), most.unwrap_or(0));
            let is_wanted = |&column: &u32| lp.reduced_cost(column as usize) <= spare;
            lps.allowed.push((0..part.trips.count() as u32).filter(is_wanted).collect());
            lps.simplexes.push(lp.simplex.clone());
            lps.choose_columns(index, meter)?;
        }
        Ok(lps)
    }

    /// Lets a simplex work on the allowed columns with the least reduced costs.
    fn choose_columns(&mut self, index: usize, meter: &mut Meter) -> Result<(), Stop> {
        let (lp, simplex) = (self.flow.parts[index].lp(self.flow.objective), &mut self.simplexes[index]);
        meter.tick(6 * self.allowed[index].len() as u64)?;
        let key = |column| {
            Some(simplex.reduced_cost(&lp.program, column) + SLACK * simplex::noise(column, self.aim.number))
        };
        let width = Lp::width(&lp.rows) << self.aim.thoroughness;
        simplex.work_on(&lp.program, simplex::select(&lp.program, &self.allowed[index], width, key));
        Ok(())
    }

    /// Solves one part's LP for a position, unless it costs over `most`.
    pub fn solve(
        &mut self,
        index: usize,
        census: &Census,
        most: f64,
        meter: &mut Meter,
    ) -> Result<Option<f64>, Stop> {
        let part = &self.flow.parts[index];
        let lp = part.lp(self.flow.objective);
        Ok(
            match self.simplexes[index].solve(
                &lp.demands(part.demands(census)),
                most / lp.scale() + SLACK,
                meter,
            )? {
                Status::Solved(cost) => Some(cost * lp.scale()),
                Status::GivenUp | Status::Infeasible(_) => None,
            },
        )
    }

    /// The least cost, from `left` on, that whole crossings of a part can have.
    #[inline]
    pub fn rounded(&self, index: usize, census: &Census, left: f64) -> u64 {
        let (part, objective) = (&self.flow.parts[index], self.flow.objective);
        let unit = part.lp(objective).unit;
        let whole = ((left / unit as f64 - SLACK).ceil() as u64).saturating_mul(unit);
        if objective == Objective::Steps { part.with_parity(census, whole) } else { whole }
    }

    /// Drops the crews that hold more than a few who have arrived and whom the solution does not move again. Late in
    /// a dive those are nearly all, and their room goes to crews that had none.
    pub fn narrow(&mut self, census: &Census, meter: &mut Meter) -> Result<(), Stop> {
        let FlowBound { game, layout, parts, objective, .. } = self.flow;
        for (index, part) in parts.iter().enumerate() {
            if self.solve(index, census, f64::MAX, meter)?.is_none() {
                continue;
            }
            let (lp, simplex, allowed) =
                (part.lp(*objective), &mut self.simplexes[index], &mut self.allowed[index]);
            let has_arrived = |(sort, entity)| {
                let goal = game.cast.profile(entity).goal.map(|goal| part.region.site(goal));
                (0..game.places())
                    .all(|place| census.heads(sort, place) == 0 || Some(part.region.site(place)) == goal)
            };
            let mut is_done: Vec<bool> =
                layout.sorts.iter().map(|sort| sort.entity).enumerate().map(has_arrived).collect();
            for trip in simplex.used().filter_map(|(column, _)| part.trips.get(column)) {
                trip.sorts().for_each(|sort| is_done[sort] = false);
            }
            let done = |column: u32| {
                part.trips
                    .get(column as usize)
                    .map_or(0, |trip| trip.sorts().filter(|&sort| is_done[sort]).count())
            };
            let is_wanted = |&column: &u32| done(column) <= self.aim.most_arrived();
            meter.tick(4 * allowed.len() as u64)?;
            allowed.retain(is_wanted);
            simplex.work_on(&lp.program, simplex.ids().iter().copied().filter(is_wanted).collect());
            simplex.sift(&lp.program, allowed, &lp.demands(part.demands(census)), meter)?;
            self.choose_columns(index, meter)?;
        }
        Ok(())
    }
}
