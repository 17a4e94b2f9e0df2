//! The exact part of the flow bound: prices in whole numbers, checked against every column.
//!
//! Give each row any price. A column is then *worth* the prices of its entries, and the crossings of a plan
//! are together worth at least what the demands are. If no column is worth more than `rate` for each unit of
//! its cost, no plan costs less than the demands' worth over `rate`.
//!
//! With 2 seats, price each of 5 people at 2 and the raft at −3. A pair going out is worth 1, and so is a
//! rower coming back, so the rate is 1. The start is worth 7, and no plan has fewer crossings.
//!
//! The rate is worked out here from the prices, so poor prices give a weak bound and never a wrong one.

use super::rows::Rows;
use super::simplex::{Columns, Entry};
use crate::search::{Meter, Stop};

/// Keeps the worth of any column within 64 bits.
const MOST_PRICE: f64 = (1_u64 << 50) as f64;

#[derive(Debug)]
pub struct Potential {
    prices: Vec<i64>,
    /// 0 if no column is worth anything, so that demands which are worth something cannot be met.
    rate: i64,
}

impl Potential {
    /// `None` if a column that costs nothing is worth something, so that the prices prove nothing.
    pub fn checked(
        rough_prices: impl Iterator<Item = f64>,
        rows: &Rows,
        columns: &Columns,
        costs: impl Iterator<Item = u64>,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let mut prices: Vec<i64> =
            rough_prices.map(|price| price.clamp(-MOST_PRICE, MOST_PRICE).round() as i64).collect();
        rows.undo_rounding(&mut prices);
        let mut potential = Self { prices, rate: 0 };
        for (entries, cost) in columns.iter().zip(costs) {
            meter.tick(entries.len() as u64)?;
            match u64::try_from(potential.worth(entries)) {
                Ok(0) | Err(_) => {}
                Ok(_) if cost == 0 => return Ok(None),
                Ok(worth) => potential.rate = potential.rate.max(worth.div_ceil(cost) as i64),
            }
        }
        Ok(Some(potential))
    }

    /// Prices of 0, which are true of every programme.
    pub fn zero(rows: &Rows) -> Self {
        Self { prices: vec![0; rows.count], rate: 0 }
    }

    fn worth(&self, entries: &[Entry]) -> i64 {
        entries.iter().map(|entry| i64::from(entry.sign()) * self.prices[entry.row()]).sum()
    }

    #[inline]
    pub fn worth_of_demand(&self, row: usize, amount: u32) -> i128 {
        i128::from(self.prices[row]) * i128::from(amount)
    }

    /// The least cost of meeting demands of this worth; `None` if they cannot be met.
    #[inline]
    pub fn least_cost(&self, worth: i128) -> Option<u64> {
        let worth = worth.clamp(0, u64::MAX.into()) as u64;
        if self.rate == 0 { (worth == 0).then_some(0) } else { Some(worth.div_ceil(self.rate as u64)) }
    }

    /// How much more a cost would buy at the full rate than this worth.
    #[inline]
    pub fn surplus(&self, cost: u64, worth: i128) -> i128 {
        i128::from(cost) * i128::from(self.rate) - worth
    }

    /// The surplus of one column, which is never negative. Those of a plan's crossings add up to no more than the
    /// surplus of its whole cost over the demands.
    pub fn waste(&self, cost: u64, entries: &[Entry]) -> i128 {
        self.surplus(cost, self.worth(entries).into())
    }
}
