//! The dual simplex method (Lemke, 1954) with steepest-edge pricing (Forrest and Goldfarb, 1992), for LPs with few rows
//! and very many columns.
//!
//! No cost is negative, so duals of 0 leave no reduced cost negative, and each pivot keeps that so while it raises
//! `duals · demands`. So the basis that solved one set of demands is a warm start for the next.
//!
//! Say that `x + y = 1` and `y + z = 1`, and each costs 1. The first pivot raises the dual of the first row to 1, where
//! a column of that row has a reduced cost of 0, and takes that column in. The second does so for the other row. That
//! ends at `y = 1`, with duals that add up to 1.
//!
//! Each pivot reads every column, so it works on a few thousand of them. *Sifting* (Bixby and others, "Very large-scale
//! linear programming", 1992) then prices the rest, takes in those that would lower the cost, and solves again.
//!
//! It is written here, and not taken from a general solver, because the search needs new demands on an old basis, the
//! duals, and a look at the [`Meter`] on every pivot. It works in floating point, so nothing that it says is a proof.

use super::program::{Columns, Entry, Program};
use crate::base::order::Order;
use crate::search::{Meter, Stop};

/// A value nearer to 0 than this is 0.
const TOLERANCE: f64 = 1e-7;
/// Each cost is lowered at random by up to this part of it. With all costs equal, pivots would go round in
/// circles.
const PERTURBATION: f64 = 1e-6;
/// Among columns whose reduced costs are this near, the one with the largest pivot enters.
const TIE: f64 = 1e-11;
const MOST_SIFTINGS: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// The least cost.
    Solved(f64),
    /// The cost is above the ceiling, or rounding errors keep the method from finding it.
    GivenUp,
    /// The duals can move this way for ever.
    Infeasible(Vec<f64>),
}

#[derive(Clone, Debug)]
pub struct Simplex {
    /// The program's numbers of the columns that it works on, ascending.
    ids: Vec<u32>,
    columns: Columns,
    /// By column: its cost, less its entries times their duals.
    reduced: Vec<f64>,
    /// By row: the id of the column that it is solved for. `None` stands for an artificial variable, which must come to 0.
    basis: Vec<Option<u32>>,
    /// Those that the values are for.
    demands: Vec<i64>,
    values: Vec<f64>,
    /// Of the basis, row after row.
    inverse: Vec<f64>,
    /// The square of the length of each row of the inverse.
    norms: Vec<f64>,
    duals: Vec<f64>,
    /// Working space: by column, how fast a pivot lowers its reduced cost.
    slopes: Vec<f64>,
}

/// From 0 to 1, and always the same for one column and one seed.
#[inline]
pub fn noise(column: usize, seed: u64) -> f64 {
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    f64::from((mix(mix(mix(seed + 1) ^ column as u64)) >> 32) as u32) / f64::from(u32::MAX)
}

/// A plain loop, as this is most of the work and an iterator is not always inlined.
#[inline(always)]
fn value(entries: &[Entry], duals: &[f64]) -> f64 {
    let mut value = 0.0;
    for entry in entries {
        value += f64::from(entry.amount) * duals[entry.row()];
    }
    value
}

/// Of each run of the program, the `most` ids with the least keys, and every slack column. The ids must ascend.
pub fn select(program: &Program, ids: &[u32], most: usize, key: impl Fn(usize) -> Option<f64>) -> Vec<u32> {
    let (mut selected, mut keyed) = (Vec::new(), Vec::new());
    for run in &program.runs {
        let [start, end] = [run.start, run.end].map(|end| ids.partition_point(|&id| (id as usize) < end));
        keyed.clear();
        keyed.extend(ids[start..end].iter().filter_map(|&id| Some((key(id as usize)?, id))));
        if keyed.len() > most {
            keyed.select_nth_unstable_by(most, |(one, _), (other, _)| one.total_cmp(other));
        }
        selected.extend(keyed.iter().take(most).map(|&(_, id)| id));
    }
    selected.extend(program.slack_columns().map(|id| id as u32));
    selected
}

impl Simplex {
    /// With no basis yet.
    pub fn new(program: &Program, ids: Vec<u32>) -> Self {
        let rows = program.sizes.len();
        let mut inverse = vec![0.0; rows * rows];
        inverse
            .iter_mut()
            .step_by(rows + 1)
            .zip(&program.sizes)
            .for_each(|(diagonal, size)| *diagonal = size.recip());
        let mut simplex = Self {
            ids: Vec::new(),
            columns: Columns::default(),
            reduced: Vec::new(),
            basis: vec![None; rows],
            demands: vec![0; rows],
            values: vec![0.0; rows],
            inverse,
            norms: program.sizes.iter().map(|size| size.powi(-2)).collect(),
            duals: vec![0.0; rows],
            slopes: Vec::new(),
        };
        simplex.work_on(program, ids);
        simplex
    }

    /// Keeps its basis, and takes these other columns. One with a negative reduced cost is taken to cost more.
    pub fn work_on(&mut self, program: &Program, mut ids: Vec<u32>) {
        ids.extend(self.basis.iter().flatten());
        ids.sort_unstable();
        ids.dedup();
        self.columns = Columns::default();
        ids.iter().for_each(|&id| self.columns.push(program.columns.get(id as usize)));
        self.reduced = ids.iter().map(|&id| self.reduced_cost(program, id as usize).max(0.0)).collect();
        (self.slopes, self.ids) = (vec![0.0; ids.len()], ids);
    }

    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.inverse[..]) + self.columns.bytes() + 20 * self.ids.len()
    }

    /// What the duals say that some demands cost at least.
    pub fn bound(&self, demands: &[i64]) -> f64 {
        self.duals.iter().zip(demands).map(|(dual, &demand)| dual * demand as f64).sum()
    }

    #[inline]
    pub fn reduced_cost(&self, program: &Program, column: usize) -> f64 {
        let cost = program.scaled_cost(column) * (1.0 - PERTURBATION * noise(column, 0));
        cost - value(program.columns.get(column), &self.duals)
    }

    /// The id and the reduced cost of each column that it works on.
    pub fn reduced_costs(&self) -> impl Iterator<Item = (usize, f64)> {
        self.ids.iter().map(|&id| id as usize).zip(self.reduced.iter().copied())
    }

    /// The entries and the reduced cost of those for which that is least.
    pub fn cheapest(&self, count: usize) -> Vec<(&[Entry], f64)> {
        let mut columns: Vec<_> =
            self.columns.iter().zip(self.reduced.iter().map(|cost| cost.max(0.0))).collect();
        columns.order_by(|(_, one), (_, other)| one.total_cmp(other));
        columns.truncate(count);
        columns
    }

    pub fn basis(&self) -> impl Iterator<Item = usize> {
        self.basis.iter().flatten().map(|&id| id as usize)
    }

    /// The id and the value of each column that the solution uses.
    pub fn used(&self) -> impl Iterator<Item = (usize, f64)> {
        let basic = self.basis.iter().zip(&self.values).filter(|(_, value)| **value > TOLERANCE);
        basic.filter_map(|(id, &value)| Some(((*id)? as usize, value)))
    }

    /// The duals at which each column of the basis has a value of just this cost.
    pub fn duals_for(&self, cost: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut duals = vec![0.0; self.basis.len()];
        for (id, row) in self.basis.iter().zip(self.inverse.chunks_exact(duals.len().max(1))) {
            let cost = id.map_or(0.0, |id| cost(id as usize));
            if cost != 0.0 {
                duals.iter_mut().zip(row).for_each(|(dual, part)| *dual += cost * part);
            }
        }
        duals
    }

    /// Solves the program with all the `allowed` columns, which must ascend.
    pub fn sift(
        &mut self,
        program: &Program,
        allowed: &[u32],
        demands: &[i64],
        meter: &mut Meter,
    ) -> Result<Status, Stop> {
        let mut status = self.solve(demands, f64::MAX, meter)?;
        for round in 1..=MOST_SIFTINGS as u64 {
            let (duals, weight) = match &status {
                Status::Solved(_) => (self.duals_for(|column| program.scaled_cost(column)), 1.0),
                Status::Infeasible(direction) => (direction.clone(), 0.0),
                Status::GivenUp => break,
            };
            meter.tick(3 * allowed.len() as u64)?;
            // The very best columns are much alike, and a mixture teaches the LP more.
            let key = |column: usize| {
                let reduced =
                    weight * program.scaled_cost(column) - value(program.columns.get(column), &duals);
                (reduced < -TOLERANCE).then(|| reduced * noise(column, round))
            };
            let mut ids = select(program, allowed, 2 * demands.len(), key);
            if ids.iter().all(|id| self.ids.binary_search(id).is_ok()) {
                break;
            }
            ids.extend(&self.ids);
            // The new columns make the duals infeasible, so they cannot be kept.
            *self = Self::new(program, ids);
            status = self.solve(demands, f64::MAX, meter)?;
        }
        Ok(status)
    }

    /// Solves it with the columns that it works on.
    pub fn solve(&mut self, demands: &[i64], ceiling: f64, meter: &mut Meter) -> Result<Status, Stop> {
        let rows = demands.len();
        for (row, (&demand, known)) in demands.iter().zip(&mut self.demands).enumerate() {
            let change = (demand - std::mem::replace(known, demand)) as f64;
            if change != 0.0 {
                let parts = self.inverse[row..].iter().step_by(rows);
                self.values.iter_mut().zip(parts).for_each(|(value, part)| *value += change * part);
            }
        }
        meter.tick(10 * rows as u64)?;
        for _ in 0..100 + 50 * rows {
            let cost = self.bound(demands);
            if cost > ceiling {
                break;
            }
            let Some(leaving) = self.leaving_row() else { return Ok(Status::Solved(cost)) };
            let sign = self.values[leaving].signum();
            let direction: Vec<f64> =
                self.inverse[leaving * rows..][..rows].iter().map(|part| sign * part).collect();
            let Some(entering) = self.ratio_test(&direction) else {
                return Ok(Status::Infeasible(direction));
            };
            let step = self.reduced[entering].max(0.0) / self.slopes[entering];
            self.reduced.iter_mut().zip(&self.slopes).for_each(|(reduced, slope)| *reduced -= step * slope);
            self.duals.iter_mut().zip(&direction).for_each(|(dual, part)| *dual += step * part);
            let changed_rows = self.pivot(leaving, entering);
            meter.tick(self.columns.work() + (rows * (changed_rows / 8 + 3)) as u64)?;
        }
        Ok(Status::GivenUp)
    }

    /// The row whose value is furthest out of range, by the measure of the steepest edge.
    fn leaving_row(&self) -> Option<usize> {
        let is_out = |&row: &usize| {
            self.values[row] < -TOLERANCE || (self.basis[row].is_none() && self.values[row] > TOLERANCE)
        };
        let steepness = |row: usize| self.values[row].powi(2) / self.norms[row];
        (0..self.values.len())
            .filter(is_out)
            .max_by(|&one, &other| steepness(one).total_cmp(&steepness(other)))
    }

    /// The column whose reduced cost comes to 0 first, as the duals move in a direction.
    fn ratio_test(&mut self, direction: &[f64]) -> Option<usize> {
        let (mut first, mut least_step) = (None, f64::MAX);
        let columns = self.columns.iter().zip(&self.reduced).zip(&mut self.slopes);
        for (column, ((entries, reduced), slope)) in columns.enumerate() {
            *slope = value(entries, direction);
            // The rarer test comes first, so that the branch is easy to predict.
            if reduced + TIE < least_step * *slope && *slope > TOLERANCE {
                (first, least_step) = (Some(column), (reduced.max(0.0) + TIE) / *slope);
            }
        }
        first
    }

    /// Returns how many rows of the inverse it changed.
    fn pivot(&mut self, leaving: usize, entering: usize) -> usize {
        let (rows, entries) = (self.values.len(), self.columns.get(entering));
        let mut changed = 0;
        let old = &self.inverse[leaving * rows..][..rows];
        let pivot = value(entries, old);
        let new: Vec<f64> = old.iter().map(|part| part / pivot).collect();
        let amount = self.values[leaving] / pivot;
        for (index, row) in self.inverse.chunks_exact_mut(rows).enumerate() {
            let share = value(entries, row);
            if index == leaving {
                row.copy_from_slice(&new);
                self.values[index] = amount;
            } else if share.abs() > TIE {
                row.iter_mut().zip(&new).for_each(|(part, new)| *part -= share * new);
                self.values[index] -= share * amount;
            } else {
                continue;
            }
            self.norms[index] = square_of_length(row);
            changed += 1;
        }
        self.basis[leaving] = Some(self.ids[entering]);
        changed
    }
}

/// Four sums at once, which the compiler may not do by itself with floats.
fn square_of_length(row: &[f64]) -> f64 {
    let ((chunks, rest), mut sums) = (row.as_chunks::<4>(), [0.0; 4]);
    for chunk in chunks {
        (0..4).for_each(|lane| sums[lane] += chunk[lane] * chunk[lane]);
    }
    sums.iter().sum::<f64>() + rest.iter().map(|part| part * part).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    fn meter() -> Meter {
        Meter::new(&Budget::default())
    }

    /// Three people, who can cross in any pair at a cost of 1.
    fn pairs() -> Program {
        let mut columns = Columns::default();
        [[0, 1], [1, 2], [0, 2]]
            .into_iter()
            .for_each(|pair| columns.push(&pair.map(|row| Entry::new(row, 1))));
        Program::new(3, columns, vec![1; 3], std::iter::once(0..3).collect())
    }

    #[test]
    fn sifting_finds_the_columns_and_uses_them_in_fractions() {
        let status = Simplex::new(&pairs(), Vec::new()).sift(&pairs(), &[0, 1, 2], &[1; 3], &mut meter());
        assert!(matches!(status, Ok(Status::Solved(cost)) if (cost - 1.5).abs() < 1e-4));
    }

    #[test]
    fn an_old_basis_serves_for_new_demands() {
        let mut simplex = Simplex::new(&pairs(), vec![0, 1, 2]);
        assert_eq!(simplex.solve(&[1; 3], 1.2, &mut meter()), Ok(Status::GivenUp));
        assert!(matches!(simplex.solve(&[1, 0, 0], f64::MAX, &mut meter()), Ok(Status::Infeasible(_))));
        assert!(matches!(simplex.solve(&[2, 0, 2], f64::MAX, &mut meter()), Ok(Status::Solved(_))));
        assert_eq!(simplex.used().map(|(id, _)| id).collect::<Vec<_>>(), [2]);
    }
}
