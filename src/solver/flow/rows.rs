//! What the crossings of one region must add up to, in any plan.
//!
//! - *Flow.* Each entity, and each raft that floats, leaves a site as often as it arrives, but once more where
//!   it is now and once less where it ends.
//! - *Arrivals.* If 5 entities have yet to reach their goal's site, and no crew holds more than 2 of them, then
//!   3 crossings bring some of them there. For time, the same is asked of the slowest, the two slowest, and so
//!   on. Each row holds the difference from the one before, so that a crew has an entry only for its slowest.
//! - *Crossings.* For time, there are at least as many as the bound on crossings says.
//! - *Projections.* Some land rules may have rows of their own; see [`super::projection`].

use super::lp::CrewTable;
use super::projection::{Projection, Traveller};
use super::region::{Region, Set};
use super::simplex::Entry;
use crate::game::{Flows, Leg, MAX_PLACES};
use crate::search::Objective;
use crate::solver::group::{self, Group, Placement};
use crate::solver::land_rules::Rule;

/// The entities with one goal site, who are equally slow.
#[derive(Debug)]
struct Tier {
    members: Group,
    row: usize,
}

#[derive(Debug)]
struct Arrivals {
    site: usize,
    /// The slowest first.
    tiers: Vec<Tier>,
    /// The most of them in any crew, and at least 1.
    seats: u32,
    members: Group,
}

#[derive(Debug)]
pub struct Rows {
    pub count: usize,
    entities: usize,
    sites: usize,
    /// For each entity and then each raft, the row of each site. The one site where it must end needs none.
    flow: Vec<Option<usize>>,
    /// The flow rows of those who have a choice of sites to end at.
    endings: Vec<usize>,
    arrivals: Vec<Arrivals>,
    /// By entity.
    tier_rows: Vec<usize>,
    projections: Vec<Projection>,
    measure: Objective,
    crossings: Option<usize>,
}

impl Rows {
    /// Each of the `rules` must suit a [`Projection`].
    pub fn new(
        flows: &Flows,
        region: &Region,
        crews: &CrewTable,
        measure: Objective,
        rules: &[&Rule],
    ) -> Self {
        let (game, mut count) = (flows.game, 0);
        let mut new_row = || {
            count += 1;
            count - 1
        };
        let goal = |entity| game.cast.profile(entity).goal;
        let entity_ends = game.cast.ids().map(|entity| Some(goal(entity).map_or(Set::MAX, |goal| 1 << goal)));
        let (mut flow, mut endings) = (Vec::new(), Vec::new());
        for ends in entity_ends.chain(flows.raft_ends.iter().copied()) {
            let ends = ends.map(|places| region.sites_of(places));
            for site in 0..region.sites {
                let row = ends.filter(|&ends| ends != 1 << site).map(|_| new_row());
                endings.extend(row.filter(|_| ends.is_some_and(|ends| ends >> site & 1 == 1)));
                flow.push(row);
            }
        }
        let mut slowness = vec![u64::MAX; game.cast.entities.len()];
        for crew in crews.all().filter(|_| measure == Objective::Time) {
            group::members(crew.members)
                .for_each(|entity| slowness[entity] = slowness[entity].min(crew.time));
        }
        let (mut arrivals, mut tier_rows) = (Vec::new(), vec![0; slowness.len()]);
        for site in 0..region.sites {
            let mut bound_here: Vec<_> = game
                .cast
                .ids()
                .filter(|&entity| goal(entity).is_some_and(|goal| region.site(goal) == site))
                .collect();
            bound_here.sort_by_key(|&entity| std::cmp::Reverse(slowness[entity]));
            let mut tiers = Vec::new();
            for tier in bound_here.chunk_by(|&one, &other| slowness[one] == slowness[other]) {
                let row = new_row();
                tier.iter().for_each(|&entity| tier_rows[entity] = row);
                tiers.push(Tier { members: group::of(tier.iter().copied()), row });
            }
            let members = group::of(bound_here);
            let seats = crews.all().map(|crew| (crew.members & members).count_ones()).fold(1, u32::max);
            arrivals.push(Arrivals { site, tiers, seats, members });
        }
        let may_end = |traveller: Traveller, site: usize| match traveller {
            Traveller::Entity(entity) => goal(entity).is_none_or(|goal| region.site(goal) == site),
            Traveller::Raft => flows.raft_ends[0].is_none_or(|ends| region.sites_of(ends) >> site & 1 == 1),
        };
        let projections: Vec<Projection> =
            rules.iter().map(|rule| Projection::new(rule, region, may_end, &mut new_row)).collect();
        endings.extend(projections.iter().flat_map(|projection| &projection.endings));
        let crossings = (measure == Objective::Time || !projections.is_empty()).then(new_row);
        Self {
            count,
            entities: slowness.len(),
            sites: region.sites,
            flow,
            endings,
            arrivals,
            tier_rows,
            projections,
            measure,
            crossings,
        }
    }

    #[inline]
    fn flow_row(&self, traveller: usize, site: usize) -> Option<usize> {
        self.flow[traveller * self.sites + site]
    }

    /// What one crossing adds to the rows.
    pub fn entries(&self, region: &Region, leg: Leg, crew: Group, entries: &mut Vec<Entry>) {
        let (from, to) = (region.site(leg.from), region.site(leg.to));
        entries.clear();
        for traveller in group::members(crew).chain([self.entities + leg.raft]) {
            entries.extend(self.flow_row(traveller, from).map(Entry::plus));
            entries.extend(self.flow_row(traveller, to).map(Entry::minus));
        }
        let slowest =
            group::members(crew & self.arrivals[to].members).map(|entity| self.tier_rows[entity]).min();
        entries.extend(slowest.into_iter().chain(self.crossings).map(Entry::plus));
        entries.extend(
            self.projections.iter().filter_map(|projection| projection.load_row(from, crew)).map(Entry::plus),
        );
    }

    /// The columns that cost nothing: ending somewhere, the steps of projections, and doing more than a row asks.
    pub fn slack_columns(&self) -> Vec<Vec<Entry>> {
        let mut columns: Vec<_> = self.endings.iter().map(|&row| vec![Entry::plus(row)]).collect();
        for Arrivals { tiers, .. } in &self.arrivals {
            for (index, tier) in tiers.iter().enumerate() {
                let next = tiers.get(index + 1).map(|next| Entry::plus(next.row));
                columns.push([Entry::minus(tier.row)].into_iter().chain(next).collect());
            }
        }
        columns.extend(self.projections.iter().flat_map(Projection::columns));
        // A crossing more is a step more in every projection.
        let lengths = self.projections.iter().map(|projection| projection.length);
        columns.extend(self.crossings.map(|row| lengths.chain([row]).map(Entry::minus).collect()));
        columns
    }

    /// Undoes any rounding that has given a slack column a value above 0.
    pub fn undo_rounding(&self, duals: &mut [i64]) {
        self.endings.iter().for_each(|&row| duals[row] = duals[row].min(0));
        self.projections.iter().for_each(|projection| projection.undo_rounding(duals));
        let lengths: i64 = self.projections.iter().map(|projection| duals[projection.length]).sum();
        self.crossings.iter().for_each(|&row| duals[row] = duals[row].max(-lengths));
        for Arrivals { tiers, .. } in &self.arrivals {
            let mut least = 0;
            for tier in tiers.iter().rev() {
                least = least.max(duals[tier.row]);
                duals[tier.row] = least;
            }
        }
    }

    /// Visits the rows with what a way from this placement to the end must add to them. It skips most zeros.
    #[inline]
    pub fn each_demand(
        &self,
        region: &Region,
        placement: &Placement,
        crossings: u32,
        mut visit: impl FnMut(usize, u32),
    ) {
        // The bound on crossings comes from the LP for crossings, which therefore goes without.
        let crossings = if self.measure == Objective::Time { crossings } else { 0 };
        let mut at_site = [0; MAX_PLACES];
        region.places().for_each(|place| at_site[region.site(place)] |= placement.groups[place]);
        for &Arrivals { site, ref tiers, seats, members } in &self.arrivals {
            for entity in group::members(at_site[site] & !members) {
                self.flow_row(entity, site).into_iter().for_each(|row| visit(row, 1));
            }
            let mut spare_seats = 0;
            for tier in tiers {
                let waiting = tier.members & !at_site[site];
                if waiting != 0 {
                    let waiting = waiting.count_ones();
                    let trips = waiting.saturating_sub(spare_seats).div_ceil(seats);
                    spare_seats = spare_seats + trips * seats - waiting;
                    visit(tier.row, trips);
                }
            }
        }
        for (raft, place) in placement.rafts.iter().enumerate() {
            let row = place.and_then(|place| self.flow_row(self.entities + raft, region.site(place)));
            row.into_iter().for_each(|row| visit(row, 1));
        }
        for projection in &self.projections {
            let state =
                placement.rafts[0].and_then(|raft| projection.state_row(region.site(raft), at_site[1]));
            state.into_iter().for_each(|row| visit(row, 1));
            visit(projection.length, crossings);
        }
        self.crossings.into_iter().for_each(|row| visit(row, crossings));
    }
}
