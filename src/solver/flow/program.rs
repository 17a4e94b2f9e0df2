//! A linear program in whole numbers, and the exact part of the flow bound: a potential heuristic (Pommerening, Helmert,
//! Röger and Seipp, "From non-negative to general operator cost partitioning", 2015).
//!
//! Give each row any whole dual. A column's *value* is the sum of its entries times their duals, and the values of a
//! plan's columns add up to that of the demands. If no column's value is over `denominator` times its cost, then the duals
//! over `denominator` are feasible, and by weak duality no plan costs less than the demands' value over it.
//!
//! With 2 seats, give each of 5 people 2 and the raft −3. A pair going out has a value of 1, and so has a rower coming
//! back, so the denominator is 1. The start has a value of 7, and no plan has fewer crossings.
//!
//! The denominator is worked out here from the duals, so poor duals give a weak bound and never a wrong one.

use std::ops::Range;

use crate::search::{Meter, Stop};

/// Keeps every value well within 128 bits.
const MOST_DUAL: f64 = (1_u64 << 56) as f64;
const MOST_DENOMINATOR: f64 = 1e6;

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    row: u16,
    pub amount: i16,
}

impl Entry {
    pub fn new(row: usize, amount: i16) -> Self {
        Self { row: row as u16, amount }
    }

    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Columns {
    entries: Vec<Entry>,
    /// Where the entries of each column end.
    ends: Vec<u32>,
}

impl Columns {
    pub fn push(&mut self, entries: &[Entry]) {
        self.entries.extend_from_slice(entries);
        self.ends.push(self.entries.len() as u32);
    }

    #[inline]
    pub fn get(&self, column: usize) -> &[Entry] {
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[column] as usize]
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[Entry]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.entries[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    /// Of one pass over them.
    pub fn work(&self) -> u64 {
        (self.entries.len() / 4 + self.ends.len() / 2) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..]) + size_of_val(&self.ends[..])
    }
}

/// Minimise `costs · x`, where `columns · x` is some demands and no `x` is negative.
///
/// The last columns are *slack columns*, which cost nothing. The first entry of each is 1 or −1, in a row whose dual can
/// be moved to lower the column's value without raising that of a later one.
#[derive(Debug)]
pub struct Program {
    pub columns: Columns,
    pub costs: Vec<u64>,
    /// By row, the size of its largest entry.
    pub sizes: Vec<f64>,
    /// The columns that are not slack, in runs of one leg and one size of crew.
    pub runs: Vec<Range<usize>>,
    dearest: f64,
}

impl Program {
    pub fn new(rows: usize, columns: Columns, mut costs: Vec<u64>, runs: Vec<Range<usize>>) -> Self {
        let mut sizes = vec![1.0_f64; rows];
        for entry in &columns.entries {
            sizes[entry.row()] = sizes[entry.row()].max(entry.amount.unsigned_abs().into());
        }
        costs.resize(columns.ends.len(), 0);
        Self { dearest: costs.iter().copied().fold(1, u64::max) as f64, columns, costs, sizes, runs }
    }

    pub fn slack_columns(&self) -> Range<usize> {
        self.runs.last().map_or(0, |last| last.end)..self.costs.len()
    }

    /// What a cost of 1 in the simplex method stands for.
    pub fn scale(&self) -> f64 {
        self.dearest
    }

    /// From 0 to 1.
    #[inline]
    pub fn scaled_cost(&self, column: usize) -> f64 {
        self.costs[column] as f64 / self.dearest
    }

    pub fn bytes(&self) -> usize {
        self.columns.bytes() + size_of_val(&self.costs[..])
    }
}

#[derive(Clone, Debug, Default)]
pub struct Potential {
    /// Rows past the end have 0.
    duals: Vec<i64>,
    /// 0 if no column has a value above 0, so that demands which have one cannot be met.
    denominator: i128,
}

impl Potential {
    /// `None` if a column that costs nothing has a value above 0, so that the duals prove nothing.
    pub fn checked(
        rough_duals: impl Iterator<Item = f64>,
        program: &Program,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        meter.tick(2 * program.columns.work())?;
        let duals = rough_duals.map(|dual| dual.clamp(-MOST_DUAL, MOST_DUAL).round() as i64).collect();
        let mut potential = Self { duals, denominator: 0 };
        // Rounding may have given a slack column a value above 0.
        for entries in program.slack_columns().rev().map(|column| program.columns.get(column)) {
            let excess = potential.value(entries).clamp(0, i32::MAX.into()) as i64;
            potential.duals[entries[0].row()] -= excess * i64::from(entries[0].amount);
        }
        for (entries, &cost) in program.columns.iter().zip(&program.costs) {
            let value = potential.value(entries);
            if potential.gap(cost, value) < 0 {
                let Some(enough) = (value + i128::from(cost) - 1).checked_div(cost.into()) else {
                    return Ok(None);
                };
                potential.denominator = enough;
            }
        }
        Ok(Some(potential))
    }

    #[inline]
    pub fn value(&self, entries: &[Entry]) -> i128 {
        let dual = |entry: &Entry| self.duals.get(entry.row()).copied().unwrap_or(0);
        entries.iter().map(|entry| i128::from(entry.amount) * i128::from(dual(entry))).sum()
    }

    #[inline]
    pub fn value_of_demands(&self, demands: &[i64]) -> i128 {
        let mut value = 0;
        for (&dual, &demand) in self.duals.iter().zip(demands) {
            value += i128::from(dual) * i128::from(demand);
        }
        value
    }

    /// The least cost of meeting demands of this value; `None` if they cannot be met.
    #[inline]
    pub fn least_cost(&self, value: i128) -> Option<u64> {
        // Rounding the value down and the denominator up keeps the bound true, and 64 bits divide faster.
        match (value.clamp(0, u64::MAX.into()) as u64, u64::try_from(self.denominator)) {
            (0, _) | (_, Err(_)) => Some(0),
            (_, Ok(0)) => None,
            (value, Ok(denominator)) => Some(value.div_ceil(denominator)),
        }
    }

    /// How far a cost is above a value, times the denominator. For one column that is its *reduced cost*, which is never
    /// negative. Those of a plan's crossings add up to no more than the gap between its whole cost and the demands.
    #[inline]
    pub fn gap(&self, cost: u64, value: i128) -> i128 {
        i128::from(cost).saturating_mul(self.denominator).saturating_sub(value)
    }
}

/// The least small number that makes each of some fractions whole, found by continued fractions. For 0.5 and 0.3333…
/// it is 6.
pub fn common_denominator(fractions: &[f64]) -> Option<f64> {
    fractions.iter().try_fold(1.0, |common: f64, fraction| {
        let scaled = fraction * common;
        let (mut rest, mut before, mut denominator) = (scaled, 0.0, 1.0);
        while (scaled * denominator - (scaled * denominator).round()).abs() > 1e-6 {
            rest = 1.0 / (rest - rest.floor());
            (before, denominator) = (denominator, rest.floor() * denominator + before);
            if common * denominator > MOST_DENOMINATOR {
                return None;
            }
        }
        Some(common * denominator)
    })
}
