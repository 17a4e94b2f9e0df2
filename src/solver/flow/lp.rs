//! The LP of one region, for crossings or for time, solved for the start.

use std::cell::RefCell;

use super::census::Census;
use super::crews::Trips;
use super::program::{Columns, Potential, Program, common_denominator};
use super::rows::Rows;
use super::simplex::{self, Simplex, Status};
use crate::search::{Meter, Objective, Stop};

/// A pivot takes the square of the rows.
pub const MOST_ROWS: usize = 1_000;
/// The dearest column costs this in whole duals, so that rounding them loses next to nothing.
const PRECISION: f64 = (1_u64 << 42) as f64;

/// A trace is one part in this many.
const TRACE: i64 = 256;

/// A position, as an LP reads it.
#[derive(Clone, Copy)]
pub struct Demands<'a> {
    pub census: &'a Census,
    /// How many the region is known to need.
    pub crossings: u32,
}

#[derive(Debug)]
pub struct Lp<'a> {
    pub rows: Rows<'a>,
    /// A column for each trip, and then the slack columns.
    pub program: Program,
    /// Every cost is a multiple of it, so a bound may be rounded up to one. The program's costs count these.
    pub unit: u64,
    pub simplex: Simplex,
    /// The least cost from the start, with its fraction.
    pub optimum: f64,
    potential: Potential,
    /// Working space.
    demands: RefCell<Vec<i64>>,
}

impl<'a> Lp<'a> {
    /// It tries the `likely` columns first. [`Stop::Effort`] if it is too large.
    pub fn solved(
        rows: Rows<'a>,
        trips: &Trips,
        measure: Objective,
        start: Demands,
        likely: &[u32],
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        if rows.builder.rows > MOST_ROWS {
            return Err(Stop::Effort);
        }
        let (program, unit) = Self::program(&rows, trips, measure, meter)?;
        let (all, mut demands): (Vec<u32>, _) = ((0..trips.count() as u32).collect(), Vec::new());
        rows.demands(start.census, start.crossings, &mut demands);
        let mut sample =
            simplex::select(&program, &all, Self::width(&rows), |column| Some(simplex::noise(column, 0)));
        sample.extend(likely.iter().filter(|&&column| (column as usize) < trips.count()));
        let mut simplex = Simplex::new(&program, sample);
        meter.claim(simplex.bytes())?;
        // The dual of a place where nobody stands yet may be anything up to its true worth, and the search needs that.
        // So the LP is first solved with a trace of everyone there.
        if rows.projections.is_empty() && rows.flow_rows().any(|row| demands[row] == 0) {
            let mut spread: Vec<i64> = demands.iter().map(|demand| demand * TRACE).collect();
            rows.flow_rows().for_each(|row| spread[row] = spread[row].max(1));
            simplex.sift(&program, &all, &spread, meter)?;
        }
        let status = simplex.sift(&program, &all, &demands, meter)?;
        let mut check = |duals: &[f64], scale: Option<f64>| match scale {
            Some(scale) => Potential::checked(duals.iter().map(|dual| dual * scale), &program, meter),
            None => Ok(None),
        };
        // A proof that the demands cannot be met is best. Whole duals come last, for crossings that take no time.
        let mut potential = match &status {
            Status::Infeasible(direction) => check(direction, common_denominator(direction))?,
            Status::Solved(_) | Status::GivenUp => None,
        }
        .filter(|proof| proof.least_cost(proof.value_of_demands(&demands)).is_none());
        if potential.is_none() {
            potential = check(&simplex.duals_for(|column| program.scaled_cost(column)), Some(PRECISION))?;
        }
        if potential.is_none() {
            let duals = simplex.duals_for(|column| program.costs[column] as f64);
            potential = check(&duals, common_denominator(&duals))?;
        }
        let optimum = match status {
            Status::Solved(cost) => cost * program.scale() * unit as f64,
            Status::Infeasible(_) => f64::INFINITY,
            Status::GivenUp => 0.0,
        };
        let (potential, demands) = (potential.unwrap_or_default(), demands.into());
        Ok(Self { rows, program, unit, simplex, optimum, potential, demands })
    }

    /// How many columns of each run the simplex method works on at a time.
    pub fn width(rows: &Rows) -> usize {
        8 * rows.builder.rows + 300
    }

    fn program(
        rows: &Rows,
        trips: &Trips,
        measure: Objective,
        meter: &mut Meter,
    ) -> Result<(Program, u64), Stop> {
        let (mut columns, mut entries, mut costs) = (Columns::default(), Vec::new(), Vec::new());
        let mut add = |entries: &mut Vec<_>| {
            rows.cuts.iter().for_each(|cut| cut.extend(entries));
            columns.push(entries);
            meter.tick(10 + (entries.len() * (2 + rows.cuts.len() / 4)) as u64)?;
            // Tables that grow by doubling may have room for as much again.
            meter.claim(size_of_val(&entries[..]) * 3 / 2 + 20)
        };
        let (mut runs, mut unit) = (Vec::<std::ops::Range<usize>>::new(), 0);
        let mut last = None;
        for (column, trip) in trips.iter().enumerate() {
            rows.entries(trip, &mut entries);
            add(&mut entries)?;
            costs.push(measure.of(trip.cost()));
            unit = if unit == 1 { 1 } else { num_integer::gcd(unit, costs[column]) };
            let kind = Some((trip.leg, trip.crew.len()));
            match runs.last_mut() {
                Some(run) if kind == last => run.end += 1,
                _ => runs.push(column..column + 1),
            }
            last = kind;
        }
        rows.builder.slack_columns.iter().try_for_each(|slack| add(&mut slack.clone()))?;
        let unit = unit.max(1);
        costs.iter_mut().for_each(|cost| *cost /= unit);
        Ok((Program::new(rows.builder.rows, columns, costs, runs), unit))
    }

    pub fn bytes(&self) -> usize {
        self.program.bytes() + self.simplex.bytes()
    }

    /// By row.
    pub fn demands(&self, Demands { census, crossings }: Demands) -> std::cell::Ref<'_, Vec<i64>> {
        self.rows.demands(census, crossings, &mut self.demands.borrow_mut());
        self.demands.borrow()
    }

    /// What a cost of 1 in the simplex method stands for.
    pub fn scale(&self) -> f64 {
        self.program.scale() * self.unit as f64
    }

    /// `None` if the demands cannot be met.
    pub fn least_cost(&self, demands: Demands) -> Option<u64> {
        let value = self.potential.value_of_demands(&self.demands(demands));
        Some(self.potential.least_cost(value)?.saturating_mul(self.unit))
    }

    /// The greatest reduced cost of any crossing, of those that meet the demands at this cost or less.
    pub fn most_reduced_cost(&self, demands: Demands, cost: u64) -> i128 {
        self.potential.gap(cost / self.unit, self.potential.value_of_demands(&self.demands(demands)))
    }

    /// See [`Potential::gap`].
    pub fn reduced_cost(&self, column: usize) -> i128 {
        self.potential.gap(self.program.costs[column], self.potential.value(self.program.columns.get(column)))
    }
}
