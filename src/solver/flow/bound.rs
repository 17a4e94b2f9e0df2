//! The flow bound of a whole game, as the sum of a [`Part`] for each region. No crossing belongs to two regions, so
//! the parts are additive.

use std::cell::RefCell;
use std::rc::Rc;

use super::census::Census;
use super::crews::{CrewTable, Trips};
use super::cut::Cut;
use super::lp::{Demands, Lp, MOST_ROWS};
use super::projection::Projector;
use super::region::Region;
use super::rows::Rows;
use crate::game::{Flows, Game, Linear, Position, crews};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::layout::Layout;

/// A larger crew would make each column, and each way to board it, too long.
const MOST_SEATS: usize = 64;
/// The most rows that projections add to one LP.
const MOST_PROJECTED_ROWS: usize = 400;
const CUTS_A_ROUND: usize = 3;
const MOST_ROUNDS: usize = 12;
/// Cutting ends after this many rounds in a row that gained nothing.
const MOST_IDLE_ROUNDS: usize = 2;

#[derive(Debug)]
pub struct FlowBound<'a> {
    pub(super) game: &'a Game,
    pub(super) layout: &'a Layout,
    pub(super) parts: Vec<Part<'a>>,
    /// What is minimised first.
    pub(super) objective: Objective,
    pub(super) start: Census,
    /// Working space.
    census: RefCell<Census>,
}

impl<'a> FlowBound<'a> {
    /// It may still turn out to have too many rows or crews.
    pub fn may_suit(game: &Game, layout: &Layout) -> bool {
        layout.sorts.len() * (1 + usize::from(game.is_timed())) < MOST_ROWS
            && (0..game.rafts.len()).all(|raft| crews::most_aboard(game, raft) <= MOST_SEATS)
            && Linear::covers_the_score(game)
    }

    /// It holds in every position that `start` leads to, and is tightest on the best way from there. [`Stop::Effort`] if
    /// it would be too large.
    pub fn new(
        game: &'a Game,
        layout: &'a Layout,
        crews: &Rc<CrewTable>,
        start: &Position,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (flows, mut parts) = (Flows::of(game), Vec::new());
        let start = Census::of(game, layout, &layout.encode(game, start), start.cost);
        for region in Region::all(game) {
            let trips = Trips::new(game, crews, &region.legs);
            let mut solved = |measure, crossings| {
                let rows = Rows::new(&flows, layout, &region, &trips, measure, &start, meter)?;
                Lp::solved(rows, &trips, measure, Demands { census: &start, crossings }, &[], meter)
            };
            let last_site = match flows.raft_ends[..] {
                [Some(ends)] if region.sites == 2 => (0..2).find(|site| region.sites_of(ends) == 1 << site),
                _ => None,
            };
            let steps = solved(Objective::Steps, 0)?;
            let mut part =
                Part { region: region.clone(), trips: trips.clone(), last_site, steps, time: None };
            if game.is_timed() {
                part.time = Some(solved(Objective::Time, part.crossings(&start).unwrap_or(0))?);
            }
            parts.push(part);
        }
        Ok(Self { game, layout, parts, objective: game.first_objective(), start, census: RefCell::default() })
    }

    /// Adds projections and then cuts to the LPs of the objective, until they stop gaining or rule out an objective of
    /// `most`. If it is stopped, it keeps what it has.
    pub fn tighten(&mut self, most: u64, meter: &mut Meter) -> Result<(), Stop> {
        let flows = Flows::of(self.game);
        let is_open = |flow: &Self| flow.at(&flow.start).is_some_and(|left| flow.objective.of(left) <= most);
        for index in 0..self.parts.len() {
            let part = &self.parts[index];
            if is_open(self)
                && let Some(rows) = part.projected(&flows, self)
            {
                let projected = part.solved_again(rows, part.lp(self.objective), self, meter)?;
                self.replace(index, projected, meter);
            }
            // Cuts that gain nothing are kept aside, since later ones may build on them.
            let mut idle: Vec<Lp> = Vec::new();
            for _ in 0..MOST_ROUNDS {
                let part = &self.parts[index];
                let (best, latest) =
                    (part.lp(self.objective), idle.last().unwrap_or(part.lp(self.objective)));
                let rows =
                    (is_open(self) && idle.len() < MOST_IDLE_ROUNDS).then(|| part.cut(latest, &self.start));
                let Some(rows) = rows.flatten() else { break };
                meter.tick(2_000 * rows.builder.rows as u64)?;
                let lp = part.solved_again(rows, latest, self, meter)?;
                if lp.optimum > best.optimum * (1.0 + 1e-5) {
                    idle.drain(..).for_each(|lp| meter.release(lp.bytes()));
                    self.replace(index, lp, meter);
                } else {
                    idle.push(lp);
                }
            }
        }
        Ok(())
    }

    /// Takes an LP with more rows, unless rounding errors have made it weaker.
    fn replace(&mut self, index: usize, mut lp: Lp<'a>, meter: &mut Meter) {
        let (part, objective) = (&mut self.parts[index], self.objective);
        let demands = part.demands(&self.start);
        let least = |lp: &Lp| lp.least_cost(demands).unwrap_or(u64::MAX);
        if least(&lp) >= least(part.lp(objective)) {
            let own = part.time.as_mut().filter(|_| objective == Objective::Time).unwrap_or(&mut part.steps);
            std::mem::swap(own, &mut lp);
        }
        meter.release(lp.bytes());
    }

    pub fn bytes(&self) -> usize {
        self.parts.iter().flat_map(|part| part.time.iter().chain([&part.steps])).map(Lp::bytes).sum()
    }

    /// Of the plans that go on from a state within the limits, none has fewer crossings and none takes less time; `None`
    /// if there is none. It is about plans with a last crossing, and so does not hold in a state where one may end.
    pub fn of(&self, state: &[u64], spent: Cost) -> Option<Cost> {
        let census = &mut self.census.borrow_mut();
        census.read(self.game, self.layout, state, spent);
        self.at(census)
    }

    pub(super) fn at(&self, census: &Census) -> Option<Cost> {
        self.parts.iter().try_fold(Cost::default(), |total, part| Some(total.plus(part.cost(census)?)))
    }

    /// The most that one part may add to the objective, in a plan whose objective is `most` or less.
    pub(super) fn most_for_part(&self, index: usize, census: &Census, most: u64) -> Option<u64> {
        let mut others = self.parts.iter().enumerate().filter(|&(other, _)| other != index);
        let most = others
            .try_fold(most, |most, (_, part)| most.checked_sub(self.objective.of(part.cost(census)?)))?;
        let has_wrong_parity =
            self.objective == Objective::Steps && self.parts[index].with_parity(census, most) > most;
        most.checked_sub(has_wrong_parity.into())
    }
}

#[derive(Debug)]
pub struct Part<'a> {
    pub region: Region,
    pub trips: Trips,
    /// Where one raft goes to and fro between two sites and must end at this one.
    pub last_site: Option<usize>,
    steps: Lp<'a>,
    time: Option<Lp<'a>>,
}

impl<'a> Part<'a> {
    pub fn lp(&self, objective: Objective) -> &Lp<'a> {
        self.time.as_ref().filter(|_| objective == Objective::Time).unwrap_or(&self.steps)
    }

    pub fn demands<'c>(&self, census: &'c Census) -> Demands<'c> {
        // Only the LP for time asks for the crossings.
        Demands { census, crossings: self.time.as_ref().and_then(|_| self.crossings(census)).unwrap_or(0) }
    }

    /// The least number from `crossings` on that leaves the raft on the right side.
    pub fn with_parity(&self, census: &Census, crossings: u64) -> u64 {
        let is_odd = self.last_site.zip(census.rafts[0]).map(|(last, raft)| self.region.site(raft) != last);
        crossings.saturating_add(is_odd.is_some_and(|is_odd| is_odd != (crossings % 2 == 1)).into())
    }

    /// The fewest crossings of the region in any plan; `None` if there is no plan.
    fn crossings(&self, census: &Census) -> Option<u32> {
        let least = self.steps.least_cost(Demands { census, crossings: 0 })?;
        Some(self.with_parity(census, least).try_into().unwrap_or(u32::MAX))
    }

    fn cost(&self, census: &Census) -> Option<Cost> {
        let crossings = self.crossings(census)?;
        let time =
            self.time.as_ref().map_or(Some(0), |time| time.least_cost(Demands { census, crossings }))?;
        Some(Cost { steps: crossings, time })
    }

    fn solved_again(
        &self,
        rows: Rows<'a>,
        last: &Lp,
        flow: &FlowBound,
        meter: &mut Meter,
    ) -> Result<Lp<'a>, Stop> {
        Lp::solved(rows, &self.trips, flow.objective, self.demands(&flow.start), last.simplex.ids(), meter)
    }

    /// The rows with projections onto those who cross most often in the solution; `None` if there are none to add.
    fn projected(&self, flows: &Flows, flow: &FlowBound) -> Option<Rows<'a>> {
        let (lp, projector) = (self.lp(flow.objective), Projector::new(flows, flow.layout, &self.region)?);
        let mut traffic = vec![0.0; flow.layout.sorts.len()];
        for (column, times) in lp.simplex.used() {
            self.trips
                .get(column)
                .iter()
                .flat_map(|trip| trip.sorts())
                .for_each(|sort| traffic[sort] += times);
        }
        let mean_traffic =
            |group: &[usize]| group.iter().map(|&sort| traffic[sort]).sum::<f64>() / group.len() as f64;
        let (mut groups, mut rows) = (projector.groups(), lp.rows.clone());
        groups.sort_by(|one, other| mean_traffic(other).total_cmp(&mean_traffic(one)));
        // A rule bites on the order of the crossings, which is set by those who shuttle.
        let mut busiest: Vec<usize> = (0..traffic.len())
            .filter(|&sort| traffic[sort] > 3.0 && flow.layout.sorts[sort].count == 1)
            .collect();
        busiest.sort_by(|&one, &other| traffic[other].total_cmp(&traffic[one]));
        for group in groups.iter_mut().filter(|group| group.len() > 1 && flow.objective == Objective::Time) {
            let shuttlers: Vec<usize> =
                busiest.iter().copied().take(2).filter(|sort| !group.contains(sort)).collect();
            group.extend(shuttlers);
        }
        let most = (rows.builder.rows + MOST_PROJECTED_ROWS).min(MOST_ROWS);
        for group in groups.iter().take(8) {
            let mut builder = rows.builder.clone();
            if let Some(projection) =
                projector.project(group, &flow.start, &mut builder).filter(|_| builder.rows <= most)
            {
                rows.builder = builder;
                rows.projections.push(projection);
            }
        }
        (!rows.projections.is_empty()).then_some(rows)
    }

    /// The rows of an LP with cuts of its solution; `None` if there are none to add.
    fn cut(&self, lp: &Lp<'a>, start: &Census) -> Option<Rows<'a>> {
        let cuts = Cut::suggest(&lp.simplex, &self.trips, &lp.demands(self.demands(start)), CUTS_A_ROUND);
        let mut rows = (!cuts.is_empty()).then(|| lp.rows.clone())?;
        rows.cuts.extend(cuts.into_iter().map(|cut| cut.take_row(&mut rows.builder)));
        Some(rows)
    }
}
