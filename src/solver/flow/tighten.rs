//! Adds rows to the LPs of the objective where their bound is too low: first projections, and then rounds of cuts.

use super::bound::FlowBound;
use super::cut::Cut;
use super::lp::{Lp, MOST_ROWS};
use super::projection::Projector;
use super::rows::Rows;
use crate::base::order::Order;
use crate::game::Flows;
use crate::search::{Meter, Objective, Stop};
use crate::solver::layout::SortId;

const MOST_PROJECTIONS: usize = 8;
/// The most rows that they add to one LP.
const MOST_PROJECTED_ROWS: usize = 400;
/// Whoever crosses more often than this in the LP's solution shuttles the raft.
const SHUTTLING: f64 = 3.0;
const CUTS_A_ROUND: usize = 3;
const MOST_ROUNDS: usize = 12;
/// Cutting ends after this many rounds in a row that gained nothing.
const MOST_IDLE_ROUNDS: usize = 2;

impl<'a> FlowBound<'a> {
    /// It ends once nothing more is gained, or an objective of `most` is ruled out. If it is stopped, it keeps its gains.
    pub fn tighten(&mut self, most: u64, meter: &mut Meter) -> Result<(), Stop> {
        let is_open = |flow: &Self| flow.at(&flow.start).is_some_and(|left| flow.objective.of(left) <= most);
        for index in 0..self.parts.len() {
            if is_open(self)
                && let Some(rows) = self.projected(index)
            {
                let projected = self.solved(index, rows, self.lp(index), meter)?;
                // Even with no gain they steer a dive round the rules, but with times they make it too slow for that.
                if self.objective == Objective::Steps || self.gains(index, &projected) {
                    self.replace(index, projected, meter);
                } else {
                    meter.release(projected.bytes());
                }
            }
            // Cuts that gain nothing are kept aside, since later ones may build on them.
            let (mut idle, mut rounds) = (Vec::new(), 0);
            while is_open(self) && rounds < MOST_ROUNDS && idle.len() < MOST_IDLE_ROUNDS {
                let Some(lp) = self.cut(index, idle.last().unwrap_or(self.lp(index)), meter)? else { break };
                if self.gains(index, &lp) {
                    idle.drain(..).for_each(|lp| meter.release(lp.bytes()));
                    self.replace(index, lp, meter);
                } else {
                    idle.push(lp);
                }
                rounds += 1;
            }
        }
        Ok(())
    }

    fn lp(&self, index: usize) -> &Lp<'a> {
        self.parts[index].lp(self.objective)
    }

    fn gains(&self, index: usize, lp: &Lp) -> bool {
        lp.optimum > self.lp(index).optimum * (1.0 + 1e-5)
    }

    fn solved(&self, index: usize, rows: Rows<'a>, last: &Lp, meter: &mut Meter) -> Result<Lp<'a>, Stop> {
        let part = &self.parts[index];
        Lp::solved(rows, &part.trips, self.objective, part.demands(&self.start), last.simplex.ids(), meter)
    }

    /// Takes an LP with more rows, unless rounding errors have made it weaker.
    fn replace(&mut self, index: usize, mut lp: Lp<'a>, meter: &mut Meter) {
        let demands = self.parts[index].demands(&self.start);
        let least = |lp: &Lp| lp.least_cost(demands).unwrap_or(u64::MAX);
        if least(&lp) >= least(self.lp(index)) {
            std::mem::swap(self.parts[index].lp_mut(self.objective), &mut lp);
        }
        meter.release(lp.bytes());
    }

    /// A part's rows, with projections onto those who cross most often in its solution; `None` if there are none to add.
    fn projected(&self, index: usize) -> Option<Rows<'a>> {
        let (part, flows, sorts) = (&self.parts[index], Flows::of(self.game), &self.layout.sorts);
        let (projector, mut traffic) =
            (Projector::new(&flows, self.layout, &part.region)?, vec![0.0; sorts.len()]);
        for (column, times) in self.lp(index).simplex.used() {
            let trip = part.trips.get(column);
            trip.iter().flat_map(|trip| trip.sorts()).for_each(|sort| traffic[sort] += times);
        }
        let busiest_first = |groups: &mut Vec<Vec<SortId>>| {
            let mean =
                |group: &[SortId]| group.iter().map(|&sort| traffic[sort]).sum::<f64>() / group.len() as f64;
            groups.order_by(|one, other| mean(other).total_cmp(&mean(one)));
        };
        // With times it matters who shuttles while a rule's entities wait, so those two join each rule's projection.
        let shuttles = |&sort: &SortId| {
            self.objective == Objective::Time && traffic[sort] > SHUTTLING && sorts[sort].count == 1
        };
        let mut shuttlers = (0..sorts.len()).filter(shuttles).map(|sort| vec![sort]).collect();
        let (mut groups, mut rows) = (projector.groups(), self.lp(index).rows.clone());
        [&mut groups, &mut shuttlers].into_iter().for_each(busiest_first);
        let most = (rows.builder.rows + MOST_PROJECTED_ROWS).min(MOST_ROWS);
        for mut group in groups.into_iter().take(MOST_PROJECTIONS) {
            for &sort in shuttlers.iter().flatten().take(if group.len() > 1 { 2 } else { 0 }) {
                group.extend((!group.contains(&sort)).then_some(sort));
            }
            let mut builder = rows.builder.clone();
            if let Some(projection) = projector.project(&group, &self.start, &mut builder)
                && builder.rows <= most
            {
                rows.builder = builder;
                rows.projections.push(projection);
            }
        }
        (!rows.projections.is_empty()).then_some(rows)
    }

    /// One of a part's LPs, with cuts of its solution; `None` if there are none to add.
    fn cut(&self, index: usize, lp: &Lp<'a>, meter: &mut Meter) -> Result<Option<Lp<'a>>, Stop> {
        let (part, mut rows) = (&self.parts[index], lp.rows.clone());
        let cuts = Cut::suggest(&lp.simplex, &part.trips, &lp.demands(part.demands(&self.start)), meter)?;
        if cuts.is_empty() {
            return Ok(None);
        }
        rows.cuts.extend(cuts.into_iter().take(CUTS_A_ROUND).map(|cut| cut.take_row(&mut rows.builder)));
        self.solved(index, rows, lp, meter).map(Some)
    }
}
