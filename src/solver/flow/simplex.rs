//! The dual simplex method (Lemke, 1954) with steepest-edge pricing (Forrest and Goldfarb, 1992), for LPs with few rows,
//! very many columns and entries of ±1.
//!
//! It minimises `costs · x` where `columns · x = demands` and `x ≥ 0`. No cost is negative, so duals of 0 leave no reduced
//! cost negative, and each pivot keeps that so while it raises `duals · demands`. Two things follow. The duals give a
//! lower bound whenever the work is stopped, and the basis that solved one set of demands is a warm start for the next.
//!
//! Say that `x + y = 1` and `y + z = 1`, and each costs 1. The first pivot raises the dual of the first row to 1, where
//! a column of that row has a reduced cost of 0, and takes that column in. The second does so for the other row. That
//! ends at `y = 1`, with duals that add up to 1.
//!
//! It is written here, and not taken from a general solver, because the search needs new demands on an old basis, the
//! duals, and a look at the [`Meter`] on every pivot. It works in floating point, so nothing that it says is a proof.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::search::{Meter, Stop};

/// A value nearer to 0 than this is 0.
const TOLERANCE: f64 = 1e-7;
/// Each cost is lowered at random by up to this part of it. With all costs equal, pivots would go round in
/// circles.
const PERTURBATION: f64 = 1e-6;
/// Among columns whose reduced costs are this near, the one with the largest pivot enters.
const TIE: f64 = 1e-11;

/// A 1 or a −1 in a row.
#[derive(Clone, Copy, Debug)]
pub struct Entry(u16);

impl Entry {
    pub fn plus(row: usize) -> Self {
        Self(2 * row as u16)
    }

    pub fn minus(row: usize) -> Self {
        Self(2 * row as u16 + 1)
    }

    pub fn row(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn sign(self) -> i8 {
        1 - 2 * (self.0 % 2) as i8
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
}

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
    columns: Columns,
    /// The caller's number for each column, ascending.
    ids: Vec<u32>,
    /// By column: its cost, less the duals of its entries.
    reduced: Vec<f64>,
    /// By row: the id of the column that it is solved for. `None` stands for an artificial variable, which must come to 0.
    basis: Vec<Option<u32>>,
    values: Vec<f64>,
    /// Of the basis, row after row.
    inverse: Vec<f64>,
    /// The square of the length of each row of the inverse.
    norms: Vec<f64>,
    duals: Vec<f64>,
    /// Working space: by column, how fast a pivot lowers its reduced cost.
    slopes: Vec<f64>,
}

impl Simplex {
    /// About the most bytes that one holds.
    pub fn bytes(rows: usize, columns: usize, entries_each: usize) -> usize {
        8 * rows * (rows + 6) + columns * (24 + 4 * entries_each)
    }

    /// The costs should be from 0 to 1.
    pub fn new(rows: usize, columns: Columns, costs: impl Iterator<Item = f64>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let lowered =
            |cost: f64| cost * (1.0 - PERTURBATION * f64::from(random.next_u32()) / f64::from(u32::MAX));
        let reduced: Vec<f64> = costs.map(lowered).collect();
        let mut inverse = vec![0.0; rows * rows];
        inverse.iter_mut().step_by(rows + 1).for_each(|diagonal| *diagonal = 1.0);
        Self {
            columns,
            ids: (0..reduced.len() as u32).collect(),
            slopes: vec![0.0; reduced.len()],
            reduced,
            basis: vec![None; rows],
            values: vec![0.0; rows],
            inverse,
            norms: vec![1.0; rows],
            duals: vec![0.0; rows],
        }
    }

    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    pub fn duals(&self) -> &[f64] {
        &self.duals
    }

    /// What the duals say that some demands cost at least.
    pub fn bound(&self, demands: &[f64]) -> f64 {
        dot(&self.duals, demands)
    }

    /// The id and the reduced cost of each column.
    pub fn reduced_costs(&self) -> impl Iterator<Item = (usize, f64)> {
        self.ids.iter().map(|&id| id as usize).zip(self.reduced.iter().copied())
    }

    /// The id and the value of each column that the solution uses.
    pub fn used(&self) -> impl Iterator<Item = (usize, f64)> {
        let basic = self.basis.iter().zip(&self.values).filter(|(_, value)| **value > TOLERANCE);
        basic.filter_map(|(id, &value)| Some(((*id)? as usize, value)))
    }

    /// A copy with only the columns that are wanted, by id and reduced cost, and those of the basis.
    pub fn narrowed(&self, mut is_wanted: impl FnMut(usize, f64) -> bool) -> Self {
        let (mut columns, mut ids, mut reduced) = (Columns::default(), Vec::new(), Vec::new());
        for (entries, (id, cost)) in self.columns.iter().zip(self.reduced_costs()) {
            if is_wanted(id, cost) || (cost <= TOLERANCE && self.basis.contains(&Some(id as u32))) {
                columns.push(entries);
                ids.push(id as u32);
                reduced.push(cost);
            }
        }
        Self {
            columns,
            slopes: vec![0.0; ids.len()],
            ids,
            reduced,
            basis: self.basis.clone(),
            values: self.values.clone(),
            inverse: self.inverse.clone(),
            norms: self.norms.clone(),
            duals: self.duals.clone(),
        }
    }

    pub fn solve(&mut self, demands: &[f64], ceiling: f64, meter: &mut Meter) -> Result<Status, Stop> {
        let rows = demands.len();
        meter.tick((rows * rows / 4) as u64)?;
        for (value, row) in self.values.iter_mut().zip(self.inverse.chunks_exact(rows.max(1))) {
            *value = dot(row, demands);
        }
        for _ in 0..100 + 50 * rows {
            let cost = self.bound(demands);
            if cost > ceiling {
                break;
            }
            let Some(leaving) = self.leaving_row() else { return Ok(Status::Solved(cost)) };
            meter.tick((self.columns.entries.len() / 4 + self.ids.len() / 2 + rows * rows / 4) as u64)?;
            let sign = self.values[leaving].signum();
            let direction: Vec<f64> =
                self.inverse[leaving * rows..][..rows].iter().map(|part| sign * part).collect();
            let Some(entering) = self.ratio_test(&direction) else {
                return Ok(Status::Infeasible(direction));
            };
            let step = self.reduced[entering].max(0.0) / self.slopes[entering];
            self.reduced.iter_mut().zip(&self.slopes).for_each(|(reduced, slope)| *reduced -= step * slope);
            self.duals.iter_mut().zip(&direction).for_each(|(dual, part)| *dual += step * part);
            self.pivot(leaving, entering);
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
        let by_entry: Vec<f64> = direction.iter().flat_map(|&part| [part, -part]).collect();
        let (mut first, mut least_step) = (None, f64::MAX);
        let columns = self.columns.iter().zip(&self.reduced).zip(&mut self.slopes);
        for (column, ((entries, reduced), slope)) in columns.enumerate() {
            *slope = entries.iter().map(|entry| by_entry[usize::from(entry.0)]).sum();
            // The rarer test comes first, so that the branch is easy to predict.
            if reduced + TIE < least_step * *slope && *slope > TOLERANCE {
                (first, least_step) = (Some(column), (reduced.max(0.0) + TIE) / *slope);
            }
        }
        first
    }

    fn pivot(&mut self, leaving: usize, entering: usize) {
        let (rows, entries) = (self.values.len(), self.columns.get(entering));
        let share =
            |row: &[f64]| entries.iter().map(|entry| f64::from(entry.sign()) * row[entry.row()]).sum::<f64>();
        let old = &self.inverse[leaving * rows..][..rows];
        let pivot = share(old);
        let new: Vec<f64> = old.iter().map(|part| part / pivot).collect();
        let amount = self.values[leaving] / pivot;
        for (index, row) in self.inverse.chunks_exact_mut(rows).enumerate() {
            let share = share(row);
            if index == leaving {
                row.copy_from_slice(&new);
                self.values[index] = amount;
            } else if share.abs() > TIE {
                row.iter_mut().zip(&new).for_each(|(part, new)| *part -= share * new);
                self.values[index] -= share * amount;
            } else {
                continue;
            }
            self.norms[index] = dot(row, row);
        }
        self.basis[leaving] = Some(self.ids[entering]);
    }
}

/// Four sums at once, which the compiler may not do by itself with floats.
fn dot(one: &[f64], other: &[f64]) -> f64 {
    let ((ones, one_rest), (others, other_rest)) = (one.as_chunks::<4>(), other.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (one, other) in ones.iter().zip(others) {
        (0..4).for_each(|lane| sums[lane] += one[lane] * other[lane]);
    }
    sums.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Budget;

    /// Three people, who can cross in any pair at a cost of 1.
    fn pairs() -> Simplex {
        let mut columns = Columns::default();
        [[0, 1], [1, 2], [0, 2]].into_iter().for_each(|pair| columns.push(&pair.map(Entry::plus)));
        Simplex::new(3, columns, std::iter::repeat_n(1.0, 3))
    }

    fn solve(simplex: &mut Simplex, demands: [f64; 3], ceiling: f64) -> Status {
        simplex.solve(&demands, ceiling, &mut Meter::new(&Budget::default())).unwrap()
    }

    fn costs(status: Status, wanted: f64) -> bool {
        matches!(status, Status::Solved(cost) if (cost - wanted).abs() < 1e-4)
    }

    #[test]
    fn columns_are_used_in_fractions() {
        assert!(costs(solve(&mut pairs(), [1.0; 3], f64::MAX), 1.5));
    }

    #[test]
    fn an_old_basis_serves_for_new_demands() {
        let mut simplex = pairs();
        solve(&mut simplex, [1.0; 3], f64::MAX);
        assert!(costs(solve(&mut simplex, [2.0, 0.0, 2.0], f64::MAX), 2.0));
        assert_eq!(simplex.used().map(|(id, _)| id).collect::<Vec<_>>(), [2]);
    }

    #[test]
    fn demands_that_nothing_meets_are_infeasible() {
        assert!(matches!(solve(&mut pairs(), [1.0, 0.0, 0.0], f64::MAX), Status::Infeasible(_)));
    }

    #[test]
    fn it_gives_up_above_the_ceiling() {
        assert_eq!(solve(&mut pairs(), [1.0; 3], 1.2), Status::GivenUp);
    }

    #[test]
    fn it_stops_when_cancelled() {
        let budget = Budget::default();
        budget.monitor.cancel();
        assert_eq!(pairs().solve(&[1.0; 3], f64::MAX, &mut Meter::new(&budget)), Err(Stop::Cancelled));
    }
}
