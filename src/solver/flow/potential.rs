//! The exact part of the flow bound: a potential heuristic (Pommerening, Helmert, Röger and Seipp, "From non-negative
//! to general operator cost partitioning", 2015), with the duals rounded to whole numbers and checked against every column.
//!
//! Give each row any dual. A column's *value* is the sum of the duals of its entries, and the values of a plan's
//! crossings add up to at least that of the demands. If no column's value is over `denominator` times its cost, then
//! the duals over `denominator` are feasible, and by weak duality no plan costs less than the demands' value over it.
//!
//! With 2 seats, give each of 5 people 2 and the raft −3. A pair going out has a value of 1, and so has a rower coming
//! back, so the denominator is 1. The start has a value of 7, and no plan has fewer crossings.
//!
//! The denominator is worked out here from the duals, so poor duals give a weak bound and never a wrong one.

use super::rows::Rows;
use super::simplex::{Columns, Entry};
use crate::search::{Meter, Stop};

/// Keeps the value of any column within 64 bits.
const MOST_DUAL: f64 = (1_u64 << 50) as f64;

#[derive(Debug)]
pub struct Potential {
    duals: Vec<i64>,
    /// 0 if no column has a value above 0, so that demands which have one cannot be met.
    denominator: i64,
}

impl Potential {
    /// `None` if a column that costs nothing has a value above 0, so that the duals prove nothing.
    pub fn checked(
        rough_duals: impl Iterator<Item = f64>,
        rows: &Rows,
        columns: &Columns,
        costs: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut duals: Vec<i64> =
            rough_duals.map(|dual| dual.clamp(-MOST_DUAL, MOST_DUAL).round() as i64).collect();
        rows.undo_rounding(&mut duals);
        let mut potential = Self { duals, denominator: 0 };
        for (entries, cost) in columns.iter().zip(costs) {
            meter.tick(entries.len() as u64)?;
            match u64::try_from(potential.value(entries)) {
                Ok(0) | Err(_) => {}
                Ok(_) if cost == 0 => return Ok(None),
                Ok(value) => potential.denominator = potential.denominator.max(value.div_ceil(cost) as i64),
            }
        }
        Ok(Some(potential))
    }

    /// Duals of 0, which are true of every LP.
    pub fn zero(rows: &Rows) -> Self {
        Self { duals: vec![0; rows.count], denominator: 0 }
    }

    fn value(&self, entries: &[Entry]) -> i64 {
        entries.iter().map(|entry| i64::from(entry.sign()) * self.duals[entry.row()]).sum()
    }

    #[inline]
    pub fn value_of_demand(&self, row: usize, amount: u32) -> i128 {
        i128::from(self.duals[row]) * i128::from(amount)
    }

    /// The least cost of meeting demands of this value; `None` if they cannot be met.
    #[inline]
    pub fn least_cost(&self, value: i128) -> Option<u64> {
        let value = value.clamp(0, u64::MAX.into()) as u64;
        if self.denominator == 0 {
            (value == 0).then_some(0)
        } else {
            Some(value.div_ceil(self.denominator as u64))
        }
    }

    /// How far a cost is above a value, times the denominator.
    #[inline]
    pub fn gap(&self, cost: u64, value: i128) -> i128 {
        i128::from(cost) * i128::from(self.denominator) - value
    }

    /// The gap of one column, which is never negative. Those of a plan's crossings add up to no more than the gap
    /// between its whole cost and the demands.
    pub fn reduced_cost(&self, cost: u64, entries: &[Entry]) -> i128 {
        self.gap(cost, self.value(entries).into())
    }
}
