//! Rows that forbid a solution's fractions: Gomory's mixed-integer cuts, in the form of Gomory and Johnson, "Some
//! continuous functions related to corner polyhedra", 1972.
//!
//! Add up the rows, each times a whole multiplier, and keep only remainders by some modulus. Say that the modulus is 2,
//! that the demands come to 1, and that the columns which the LP uses come to 0. It gets away with that by using halves. A
//! plan cannot, so it has at least one column that comes to 1, and that is the cut.
//!
//! In general each remainder gets a height, such that the height of a sum is at most the sum of the heights. That holds for
//! any multipliers and any demands, so the floats only suggest a cut, and it is true in every position.

use super::crews::Trips;
use super::program::{Entry, common_denominator};
use super::rows::Builder;
use super::simplex::Simplex;
use crate::base::order::Order;
use crate::search::{Meter, Stop};

const MOST_HEIGHT: i64 = 1_000;
/// A cut is rated on this many columns, which are those with the least reduced cost.
const RATED_COLUMNS: usize = 1_500;

#[derive(Clone, Debug)]
pub struct Cut {
    /// By row, for those that there were before it.
    multipliers: Vec<i64>,
    modulus: i64,
    /// The remainder of the demands that it was made for, which is the highest.
    peak: i64,
    top: i64,
    row: usize,
}

/// Something that a plan has a whole number of. A fraction in a total is harder for the LP to shift than one in a column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Total {
    Leg { from: usize, to: usize },
    OfSize { from: usize, size: usize },
    WithSort { from: usize, sort: usize },
    Column(usize),
}

impl Cut {
    /// Some that the solution breaks, the likeliest to raise its cost first. They have no rows yet.
    pub fn suggest(
        simplex: &Simplex,
        trips: &Trips,
        demands: &[i64],
        meter: &mut Meter,
    ) -> Result<Vec<Self>, Stop> {
        // Each column of the basis, once for each time that it counts towards a total.
        let mut counted = Vec::new();
        for column in simplex.basis() {
            let mut add = |total| counted.push((total, column));
            add(Total::Column(column));
            if let Some(trip) = trips.get(column) {
                let (from, to) = (trip.leg.from, trip.leg.to);
                add(Total::Leg { from, to });
                add(Total::OfSize { from, size: trip.crew.len() });
                trip.sorts().for_each(|sort| add(Total::WithSort { from, sort }));
            }
        }
        let (cheapest, mut rated) = (simplex.cheapest(RATED_COLUMNS), Vec::new());
        counted.order();
        for total in counted.chunk_by(|(one, _), (other, _)| one == other) {
            meter.tick((demands.len() * (2 + total.len() / 4)) as u64)?;
            let below = |end: usize| total.partition_point(|&(_, column)| column < end);
            let multipliers = simplex.duals_for(|column| (below(column + 1) - below(column)) as f64);
            let Some(cut) = Self::new(&multipliers, demands) else { continue };
            meter.tick(5 * cheapest.len() as u64)?;
            // The LP would meet the cut with the columns that are high and cheap.
            let escape =
                |&(entries, reduced): &(&[Entry], f64)| f64::from(cut.amount(entries)) / (reduced + 1e-4);
            rated.push((cheapest.iter().map(escape).sum::<f64>() / cut.top as f64, cut));
        }
        rated.order_by(|(one, _), (other, _)| one.total_cmp(other));
        rated.dedup_by(|(one, _), (other, _)| (*one - *other).abs() < 1e-9 * *one);
        Ok(rated.into_iter().map(|(_, cut)| cut).collect())
    }

    fn new(fractions: &[f64], demands: &[i64]) -> Option<Self> {
        let modulus = common_denominator(fractions)?;
        let multipliers =
            fractions.iter().map(|part| (part * modulus).round().rem_euclid(modulus) as i64).collect();
        let mut cut = Self { multipliers, modulus: modulus as i64, peak: 0, top: 0, row: 0 };
        cut.peak = cut.remainder(demands);
        cut.top = num_integer::lcm(cut.peak, cut.modulus - cut.peak).min(MOST_HEIGHT);
        (cut.peak != 0).then_some(cut)
    }

    pub fn take_row(self, builder: &mut Builder) -> Self {
        Self { row: builder.row_of_at_least(), ..self }
    }

    fn remainder(&self, demands: &[i64]) -> i64 {
        // A demand has under 48 bits and a multiplier under 20, so the sum may need more than 64.
        let sum: i128 = self
            .multipliers
            .iter()
            .zip(demands)
            .map(|(&times, &demand)| i128::from(times) * i128::from(demand))
            .sum();
        sum.rem_euclid(self.modulus.into()) as i64
    }

    /// It rises in a straight line from 0 to `top` at the peak, falls in another to the modulus, and is rounded up.
    #[inline]
    fn height(&self, remainder: i64) -> i16 {
        let (run, whole_run) = if remainder <= self.peak {
            (remainder, self.peak)
        } else {
            (self.modulus - remainder, self.modulus - self.peak)
        };
        ((run * self.top) as u32).div_ceil(whole_run as u32) as i16
    }

    #[inline]
    fn amount(&self, entries: &[Entry]) -> i16 {
        let times =
            |entry: &Entry| self.multipliers.get(entry.row()).copied().unwrap_or(0) * i64::from(entry.amount);
        match entries.iter().map(times).sum::<i64>() {
            0 => 0,
            sum => self.height(sum.rem_euclid(self.modulus)),
        }
    }

    /// Adds its entry to a column that has those of all earlier rows.
    pub fn extend(&self, entries: &mut Vec<Entry>) {
        let amount = self.amount(entries);
        entries.extend((amount != 0).then(|| Entry::new(self.row, amount)));
    }

    /// The same for the demands.
    pub fn set_demand(&self, demands: &mut [i64]) {
        demands[self.row] = self.height(self.remainder(demands)).into();
    }
}
