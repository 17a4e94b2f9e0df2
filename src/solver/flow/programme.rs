//! The linear programme of one region, for crossings or for time.

use super::crew_table::{Crew, CrewTable};
use super::potential::Potential;
use super::region::Region;
use super::rows::Rows;
use super::simplex::{Columns, Simplex, Status};
use crate::game::{Flows, Game, Leg};
use crate::search::{Meter, Objective, Stop};
use crate::solver::group::Placement;
use crate::solver::land_rules::Rule;

/// A pivot takes the square of the rows.
const MOST_ROWS: usize = 600;
/// The dearest column costs this in whole prices, so that rounding them loses next to nothing.
const PRECISION: f64 = (1_u64 << 42) as f64;
/// Every number up to 16 divides it, so it makes most directions of the simplex method whole.
const COMMON_DENOMINATOR: f64 = 720_720.0;

/// A column for each leg with each crew of its raft, in that order, and then the slack columns.
#[derive(Debug)]
pub struct Programme {
    rows: Rows,
    /// By column, in `unit`s.
    costs: Vec<u64>,
    /// Every cost is a multiple of it, so a bound may be rounded up to one.
    unit: u64,
    /// What the simplex method takes for a cost of 1.
    dearest: f64,
    /// Solved for the start.
    pub simplex: Simplex,
    potential: Potential,
    pub bytes: usize,
}

/// A position, as a programme reads it.
#[derive(Clone, Copy)]
pub struct Demands<'a> {
    pub region: &'a Region,
    pub placement: &'a Placement,
    /// How many the region is known to need.
    pub crossings: u32,
}

fn cost(game: &Game, measure: Objective, leg: Leg, crew: &Crew) -> u64 {
    match measure {
        Objective::Steps => 1,
        Objective::Time => crew.time.saturating_add(game.route_time(leg)),
    }
}

impl Programme {
    /// [`Stop::Effort`] if it is too large.
    pub fn solved(
        flows: &Flows,
        crews: &CrewTable,
        measure: Objective,
        rules: &[&Rule],
        start: Demands,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (region, rows) = (start.region, Rows::new(flows, start.region, crews, measure, rules));
        if rows.count > MOST_ROWS {
            return Err(Stop::Effort);
        }
        let count = region.legs.iter().map(|leg| crews.of(leg.raft).len()).sum::<usize>() + 4 * rows.count;
        let seats = crews.all().map(|crew| crew.members.count_ones()).max().unwrap_or(0) as usize;
        let bytes = Simplex::bytes(rows.count, count, 2 * seats + 4 + rules.len().min(seats)) + 8 * count;
        meter.claim(bytes)?;
        let (mut columns, mut costs, mut entries) =
            (Columns::default(), Vec::with_capacity(count), Vec::new());
        for &leg in &region.legs {
            for crew in crews.of(leg.raft) {
                meter.tick(20)?;
                rows.entries(region, leg, crew.members, &mut entries);
                columns.push(&entries);
                costs.push(cost(flows.game, measure, leg, crew));
            }
        }
        for entries in rows.slack_columns() {
            columns.push(&entries);
            costs.push(0);
        }
        let unit = costs.iter().copied().fold(0, num_integer::gcd).max(1);
        costs.iter_mut().for_each(|cost| *cost /= unit);
        let dearest = costs.iter().copied().fold(1, u64::max) as f64;
        let simplex = Simplex::new(rows.count, columns, costs.iter().map(|&cost| cost as f64 / dearest));
        let mut programme =
            Self { potential: Potential::zero(&rows), rows, costs, unit, dearest, simplex, bytes };
        programme.find_potential(start, meter)?;
        Ok(programme)
    }

    /// Takes prices that prove the demands cannot be met, if there are any, and otherwise the best that were found.
    fn find_potential(&mut self, start: Demands, meter: &mut Meter) -> Result<(), Stop> {
        let status = self.simplex.solve(&self.demands(start), f64::MAX, meter)?;
        let mut check = |prices: &[f64], scale: f64| {
            let (prices, costs) = (prices.iter().map(|price| price * scale), self.costs.iter().copied());
            Potential::checked(prices, &self.rows, self.simplex.columns(), costs, meter)
        };
        let proof = match status {
            Status::Infeasible(direction) => check(&direction, COMMON_DENOMINATOR)?,
            Status::Solved(_) | Status::GivenUp => None,
        };
        let proof = proof.filter(|proof| proof.least_cost(self.worth_by(proof, start)).is_none());
        let potential = if proof.is_some() { proof } else { check(self.simplex.prices(), PRECISION)? };
        if let Some(potential) = potential {
            self.potential = potential;
        }
        Ok(())
    }

    /// By row.
    pub fn demands(&self, Demands { region, placement, crossings }: Demands) -> Vec<f64> {
        let mut demands = vec![0.0; self.rows.count];
        self.rows.each_demand(region, placement, crossings, |row, amount| demands[row] = amount.into());
        demands
    }

    /// What a cost of 1 in the simplex method stands for.
    pub fn scale(&self) -> f64 {
        self.dearest * self.unit as f64
    }

    pub fn unit(&self) -> u64 {
        self.unit
    }

    #[inline]
    fn worth_by(&self, potential: &Potential, Demands { region, placement, crossings }: Demands) -> i128 {
        let mut worth = 0;
        self.rows.each_demand(region, placement, crossings, |row, amount| {
            worth += potential.worth_of_demand(row, amount)
        });
        worth
    }

    /// `None` if the demands cannot be met.
    #[inline]
    pub fn least_cost(&self, demands: Demands) -> Option<u64> {
        Some(self.potential.least_cost(self.worth_by(&self.potential, demands))?.saturating_mul(self.unit))
    }

    /// The most that any crossing may waste, of those that meet the demands at this cost or less.
    pub fn most_waste(&self, demands: Demands, cost: u64) -> i128 {
        self.potential.surplus(cost / self.unit, self.worth_by(&self.potential, demands))
    }

    /// See [`Potential::waste`].
    pub fn waste(&self, column: usize) -> i128 {
        self.potential.waste(self.costs[column], self.simplex.columns().get(column))
    }
}
