//! What the crossings of one region must add up to, in any plan.
//!
//! - *Flow.* Each entity, and each raft that floats, leaves a site as often as it arrives, but once more where
//!   it is now and once less where it ends. Like entities share their rows.
//! - *Arrivals.* If 5 entities have yet to reach their goal's site, and no crew holds more than 2 of them, then
//!   3 crossings bring some of them there. For time, the same is asked of the slowest, the two slowest, and so
//!   on. Each row holds the difference from the one before, so that a crew has an entry only for its slowest.
//! - *Crossings.* For time, there are at least as many as the bound on crossings says.
//! - The rows of each [balance](super::balance), [projection](super::projection) and [cut](super::cut).

use std::cmp::Reverse;

use super::balance::Balances;
use super::census::Census;
use super::crews::{Trip, Trips};
use super::cut::Cut;
use super::program::Entry;
use super::projection::Projection;
use super::region::{Region, Set};
use crate::base::order::Order;
use crate::game::{Flows, Game};
use crate::search::{Meter, Objective, Stop};
use crate::solver::layout::Layout;

/// Numbers the rows, and gathers the slack columns that go with them.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub rows: usize,
    pub slack_columns: Vec<Vec<Entry>>,
}

impl Builder {
    pub fn row(&mut self) -> usize {
        self.rows += 1;
        self.rows - 1
    }

    /// A row that may come to more than its demand.
    pub fn row_of_at_least(&mut self) -> usize {
        self.slack_columns.push(vec![Entry::new(self.rows, -1)]);
        self.row()
    }

    /// Lets the flow of a row end there.
    pub fn allow_ending(&mut self, row: usize) {
        self.slack_columns.push(vec![Entry::new(row, 1)]);
    }
}

/// Those whose goal is at one site.
#[derive(Clone, Debug)]
struct Arrivals {
    /// A row for each group of them who are equally slow, the slowest first.
    tiers: Vec<usize>,
    /// The most of them in any crew, and at least 1.
    seats: i64,
}

/// The rows that somebody counts towards at one place.
#[derive(Clone, Copy, Debug, Default)]
struct Stand {
    /// The one site where it must end needs none.
    flow: Option<usize>,
    /// Its tier, unless it is at the site of its goal.
    waiting: Option<usize>,
    /// Its tier, if it is.
    arrived: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Rows<'a> {
    game: &'a Game,
    layout: &'a Layout,
    pub builder: Builder,
    /// For each sort and then each raft, by place.
    stands: Vec<Stand>,
    arrivals: Vec<Arrivals>,
    crossings: Option<usize>,
    balances: Balances<'a>,
    pub projections: Vec<Projection>,
    pub cuts: Vec<Cut>,
}

impl<'a> Rows<'a> {
    pub fn new(
        flows: &Flows<'a>,
        layout: &'a Layout,
        region: &Region,
        trips: &Trips,
        measure: Objective,
        start: &Census,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (game, mut builder, mut stands) = (flows.game, Builder::default(), Vec::new());
        let (places, goals): (_, Vec<_>) =
            (game.places(), layout.sorts.iter().map(|sort| game.cast.profile(sort.entity).goal).collect());
        let sort_ends = goals.iter().map(|goal| Some(goal.map_or(Set::MAX, |goal| 1 << goal)));
        for ends in sort_ends.chain(flows.raft_ends.iter().copied()) {
            let row_at = |site: usize| {
                let ends = ends.map(|places| region.sites_of(places)).filter(|&ends| ends != 1 << site)?;
                let row = builder.row();
                if ends >> site & 1 == 1 {
                    builder.allow_ending(row);
                }
                Some(row)
            };
            let rows: Vec<Option<usize>> = (0..region.sites).map(row_at).collect();
            stands.extend(
                (0..places).map(|place| Stand { flow: rows[region.site(place)], ..Stand::default() }),
            );
        }
        let mut slowness = vec![u64::MAX; goals.len()];
        for trip in trips.iter().filter(|_| measure == Objective::Time) {
            trip.sorts().for_each(|sort| slowness[sort] = slowness[sort].min(trip.time));
        }
        let mut arrivals = Vec::new();
        for site in 0..region.sites {
            let is_bound_here = |&sort: &usize| goals[sort].is_some_and(|goal| region.site(goal) == site);
            let mut bound_here: Vec<usize> = (0..goals.len()).filter(is_bound_here).collect();
            bound_here.order_by_key(|&sort| Reverse(slowness[sort]));
            let mut tiers = Vec::new();
            for tier in bound_here.chunk_by(|&one, &other| slowness[one] == slowness[other]) {
                // What a tier has beyond its demand counts towards the next.
                if let Some(surplus) = builder.slack_columns.last_mut().filter(|_| !tiers.is_empty()) {
                    surplus.push(Entry::new(builder.rows, 1));
                }
                tiers.push(builder.row_of_at_least());
                for (sort, place) in tier.iter().flat_map(|sort| (0..places).map(move |place| (sort, place)))
                {
                    let Stand { waiting, arrived, .. } = &mut stands[sort * places + place];
                    *(if region.site(place) == site { arrived } else { waiting }) = tiers.last().copied();
                }
            }
            meter.tick(2 * trips.count() as u64)?;
            let seats =
                trips.iter().map(|trip| trip.sorts().filter(is_bound_here).count()).fold(1, usize::max);
            arrivals.push(Arrivals { tiers, seats: seats as i64 });
        }
        let crossings = (measure == Objective::Time).then(|| builder.row_of_at_least());
        let balances = Balances::new(game, layout, trips, measure, start, &mut builder, meter)?;
        let (projections, cuts) = Default::default();
        Ok(Self { game, layout, builder, stands, arrivals, crossings, balances, projections, cuts })
    }

    /// What one crossing adds to the rows, but for the cuts.
    pub fn entries(&self, trip: Trip, entries: &mut Vec<Entry>) {
        let stand = |traveller: usize, place: usize| self.stands[traveller * self.game.places() + place];
        entries.clear();
        for traveller in trip.sorts().chain([self.layout.sorts.len() + trip.leg.raft]) {
            entries.extend(stand(traveller, trip.leg.from).flow.map(|row| Entry::new(row, 1)));
            entries.extend(stand(traveller, trip.leg.to).flow.map(|row| Entry::new(row, -1)));
        }
        let slowest = trip.sorts().filter_map(|sort| stand(sort, trip.leg.to).arrived).min();
        let steps = self.projections.iter().map(|projection| projection.step_row(trip));
        entries.extend(slowest.into_iter().chain(self.crossings).chain(steps).map(|row| Entry::new(row, 1)));
        self.balances.entries(trip, entries);
    }

    /// The flow rows of entities.
    pub fn flow_rows(&self) -> impl Iterator<Item = usize> {
        self.stands[..self.layout.sorts.len() * self.game.places()].iter().filter_map(|stand| stand.flow)
    }

    /// By row, what a way from here to the end must add to it, if that has at least so many crossings.
    pub fn demands(&self, census: &Census, crossings: u32, demands: &mut Vec<i64>) {
        demands.clear();
        demands.resize(self.builder.rows, 0);
        for (stand, &heads) in self.stands.iter().zip(census.all_heads()) {
            stand.flow.iter().for_each(|&row| demands[row] += i64::from(heads));
            stand.waiting.iter().for_each(|&row| demands[row] += i64::from(heads));
        }
        for (stands, place) in self.stands[self.layout.sorts.len() * self.game.places()..]
            .chunks(self.game.places())
            .zip(census.rafts)
        {
            place.and_then(|place| stands[place].flow).into_iter().for_each(|row| demands[row] = 1);
        }
        for &Arrivals { ref tiers, seats } in &self.arrivals {
            let mut spare_seats = 0;
            for &tier in tiers {
                let unseated = demands[tier] - spare_seats;
                demands[tier] =
                    if unseated > 0 { (unseated as u32).div_ceil(seats as u32).into() } else { 0 };
                spare_seats = demands[tier] * seats - unseated;
            }
        }
        self.crossings.into_iter().for_each(|row| demands[row] = crossings.into());
        self.balances.demands(census, demands);
        self.projections
            .iter()
            .for_each(|projection| demands[projection.state_row(self.game, self.layout, census)] = 1);
        self.cuts.iter().for_each(|cut| cut.set_demand(demands));
    }
}
