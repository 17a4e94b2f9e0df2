//! The LP of one region, for crossings or for time, and the table of crews that are its columns.

use super::potential::Potential;
use super::region::Region;
use super::rows::Rows;
use super::simplex::{Columns, Simplex, Status};
use crate::game::crews::{self, CrewFilter, ListLimit};
use crate::game::{Flows, Game, Leg, RaftId};
use crate::search::{Meter, Objective, Stop};
use crate::solver::group::{self, Group, Placement};
use crate::solver::land_rules::Rule;

#[derive(Clone, Copy, Debug)]
pub struct Crew {
    pub members: Group,
    /// The least that it takes, without the route's own time.
    pub time: u64,
    pub load: i64,
}

/// It holds the crew of every legal crossing, since it lacks only those that [`CrewFilter`] refuses.
#[derive(Debug)]
pub struct CrewTable {
    by_raft: Vec<Vec<Crew>>,
}

impl CrewTable {
    /// [`Stop::Effort`] if a raft has more than `most`.
    pub fn new(game: &Game, most: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let (mut by_raft, mut filter) = (Vec::new(), CrewFilter::new(game));
        for raft in 0..game.rafts.len() {
            let mut listed = Vec::new();
            if !game.rafts[raft].needs_rower {
                listed.extend(filter.check(raft, &[], None).map(|time| Crew { members: 0, time, load: 0 }));
            }
            let limit = ListLimit { passed: most.saturating_sub(listed.len()), tried: 4 * most };
            crews::each_passed(game, raft, limit, meter, |crew, time, meter| {
                let load = crew.iter().map(|&entity| game.cast.profile(entity).weight).sum();
                meter.push(&mut listed, Crew { members: group::of(crew.iter().copied()), time, load })
            })?;
            by_raft.push(listed);
        }
        Ok(Self { by_raft })
    }

    pub fn of(&self, raft: RaftId) -> &[Crew] {
        &self.by_raft[raft]
    }

    pub fn all(&self) -> impl Iterator<Item = &Crew> {
        self.by_raft.iter().flatten()
    }
}

/// A pivot takes the square of the rows.
const MOST_ROWS: usize = 600;
/// The dearest column costs this in whole duals, so that rounding them loses next to nothing.
const PRECISION: f64 = (1_u64 << 42) as f64;
/// Every number up to 16 divides it, so it makes most directions of the simplex method whole.
const COMMON_DENOMINATOR: f64 = 720_720.0;

/// A column for each leg with each crew of its raft, in that order, and then the slack columns.
#[derive(Debug)]
pub struct Lp {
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

/// A position, as an LP reads it.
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

impl Lp {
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
        let mut lp = Self { potential: Potential::zero(&rows), rows, costs, unit, dearest, simplex, bytes };
        lp.find_potential(start, meter)?;
        Ok(lp)
    }

    /// Takes duals that prove the demands cannot be met, if there are any, and otherwise the best that were found.
    fn find_potential(&mut self, start: Demands, meter: &mut Meter) -> Result<(), Stop> {
        let status = self.simplex.solve(&self.demands(start), f64::MAX, meter)?;
        let mut check = |duals: &[f64], scale: f64| {
            let (duals, costs) = (duals.iter().map(|dual| dual * scale), self.costs.iter().copied());
            Potential::checked(duals, &self.rows, self.simplex.columns(), costs, meter)
        };
        let proof = match status {
            Status::Infeasible(direction) => check(&direction, COMMON_DENOMINATOR)?,
            Status::Solved(_) | Status::GivenUp => None,
        };
        let proof = proof.filter(|proof| proof.least_cost(self.value_by(proof, start)).is_none());
        let potential = if proof.is_some() { proof } else { check(self.simplex.duals(), PRECISION)? };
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
    fn value_by(&self, potential: &Potential, Demands { region, placement, crossings }: Demands) -> i128 {
        let mut value = 0;
        self.rows.each_demand(region, placement, crossings, |row, amount| {
            value += potential.value_of_demand(row, amount)
        });
        value
    }

    /// `None` if the demands cannot be met.
    #[inline]
    pub fn least_cost(&self, demands: Demands) -> Option<u64> {
        Some(self.potential.least_cost(self.value_by(&self.potential, demands))?.saturating_mul(self.unit))
    }

    /// The greatest reduced cost of any crossing, of those that meet the demands at this cost or less.
    pub fn most_reduced_cost(&self, demands: Demands, cost: u64) -> i128 {
        self.potential.gap(cost / self.unit, self.value_by(&self.potential, demands))
    }

    /// See [`Potential::reduced_cost`].
    pub fn reduced_cost(&self, column: usize) -> i128 {
        self.potential.reduced_cost(self.costs[column], self.simplex.columns().get(column))
    }
}
