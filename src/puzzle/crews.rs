//! Whether a crew may cross, and listing crews one at a time.

use super::Census;
use crate::scenario::{EntityId, Limit, LimitKind, Moment, Scenario};
use crate::search::{Flow, Meter, Stop};

#[derive(Clone, Copy, Debug)]
pub enum CrewFault<'a> {
    OverLimit(LimitKind, i64, &'a Limit),
    NoRower,
    Load(i64),
    Rule(usize),
    NoDuration,
}

#[derive(Clone, Copy, Debug)]
pub struct Trip {
    pub load: i64,
    pub time: u64,
}

/// Judges a sorted crew at a moment, or without one by all that does not depend on the moment.
pub fn check<'a>(
    scenario: &'a Scenario,
    crew: &[EntityId],
    moment: Option<Moment>,
) -> Result<Trip, CrewFault<'a>> {
    let kinds = || crew.iter().map(|&entity| scenario.kind(entity));
    let load = kinds().map(|kind| kind.weight).sum();
    for (kind, amount) in [(LimitKind::Capacity, crew.len() as i64), (LimitKind::Load, load)] {
        if let Some(limit) = scenario.limit(kind).filter(|limit| amount > limit.value) {
            return Err(CrewFault::OverLimit(kind, amount, limit));
        }
    }
    if !kinds().any(|kind| moment.map_or(kind.rowing.is_some(), |moment| scenario.rows(kind, moment))) {
        return Err(CrewFault::NoRower);
    }
    if moment.is_some_and(|moment| !scenario.permits_load(load, moment)) {
        return Err(CrewFault::Load(load));
    }
    let census = Census::of(scenario, crew);
    if let Some(rule) = census.broken_on_raft(scenario) {
        return Err(CrewFault::Rule(rule));
    }
    let time = census.crossing_time(scenario, || kinds().map(|kind| kind.time).max().unwrap_or(0));
    Ok(Trip { load, time: time.ok_or(CrewFault::NoDuration)? })
}

/// A raft being loaded from slots, each of which offers some number of like parcels.
pub trait Loading {
    /// How many seats one parcel of the slot takes.
    fn seats(&self, slot: usize) -> usize;

    /// How many parcels of the slot can still board, seats aside.
    fn room(&self, slot: usize) -> usize;

    /// Boards parcels, or with a negative count lets them off.
    fn board(&mut self, slot: usize, count: i32);
}

#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub slot: usize,
    pub count: usize,
}

/// Lists the ways to fill a number of seats. It holds only the crew at hand, however many there are.
#[derive(Debug, Default)]
pub struct Odometer {
    /// No fewer seats than the slots from this one on can fill.
    supply: Vec<usize>,
    /// The first slots are those with a rower, and every crew takes one of them.
    rower_slots: usize,
    picks: Vec<Pick>,
}

impl Odometer {
    pub fn reset(&mut self, supplies: impl DoubleEndedIterator<Item = usize>, rower_slots: usize) {
        self.supply.clear();
        self.supply.push(0);
        for seats in supplies.rev() {
            self.supply.push(self.supply[self.supply.len() - 1] + seats);
        }
        self.supply.reverse();
        self.rower_slots = rower_slots;
    }

    /// Visits each crew of exactly `size`. After [`Flow::Enough`] the last one is still aboard.
    #[inline]
    pub fn each<L: Loading>(
        &mut self,
        loading: &mut L,
        size: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut L, &[Pick], &mut Meter) -> Result<Flow, Stop>,
    ) -> Result<Flow, Stop> {
        let (mut slot, mut empty_seats) = (0, size);
        self.picks.clear();
        loop {
            meter.tick(2)?;
            let may_start = !self.picks.is_empty() || slot < self.rower_slots;
            if empty_seats > 0 && may_start && self.supply[slot] >= empty_seats {
                let seats = loading.seats(slot);
                let count =
                    loading.room(slot).min(if seats == 1 { empty_seats } else { empty_seats / seats });
                if count > 0 {
                    loading.board(slot, count as i32);
                    self.picks.push(Pick { slot, count });
                    empty_seats -= count * seats;
                    if empty_seats == 0 && visit(loading, &self.picks, meter)? == Flow::Enough {
                        return Ok(Flow::Enough);
                    }
                }
                slot += 1;
                continue;
            }
            let Some(last) = self.picks.pop() else { return Ok(Flow::More) };
            let seats = loading.seats(last.slot);
            slot = last.slot + 1;
            let leaving = if self.supply[slot] >= empty_seats + seats { 1 } else { last.count };
            loading.board(last.slot, -(leaving as i32));
            empty_seats += leaving * seats;
            if leaving < last.count {
                self.picks.push(Pick { count: last.count - leaving, ..last });
            }
        }
    }
}

/// Like entities that may board, and what one of them weighs.
#[derive(Clone, Copy, Debug)]
pub struct Stack {
    pub count: usize,
    pub weight: i64,
}

/// The simplest loading: one seat each, within a load.
#[derive(Debug)]
pub struct Stacks {
    pub stacks: Vec<Stack>,
    pub spare_load: Option<i64>,
}

/// How many of `count` things of a weight fit in what is left of the load.
#[inline]
pub fn fitting(count: usize, weight: i64, spare_load: Option<i64>) -> usize {
    match spare_load {
        Some(spare) if weight > spare => 0,
        Some(spare) if count > 1 && weight > 0 => count.min((spare / weight) as usize),
        _ => count,
    }
}

impl Loading for Stacks {
    fn seats(&self, _: usize) -> usize {
        1
    }

    fn room(&self, slot: usize) -> usize {
        fitting(self.stacks[slot].count, self.stacks[slot].weight, self.spare_load)
    }

    fn board(&mut self, slot: usize, count: i32) {
        if let Some(spare) = &mut self.spare_load {
            *spare -= self.stacks[slot].weight * i64::from(count);
        }
    }
}

/// The size of the largest crew that the seats and the load allow.
pub fn most_aboard(scenario: &Scenario) -> usize {
    let mut stacks: Vec<(i64, usize)> =
        scenario.kinds.iter().map(|kind| (kind.weight, kind.members.len())).collect();
    stacks.sort_unstable();
    let (mut aboard, mut spare_load) = (0, scenario.most_load());
    for (weight, count) in stacks {
        let boarding = fitting(count, weight, spare_load);
        aboard += boarding;
        spare_load = spare_load.map(|spare| spare - weight * boarding as i64);
    }
    aboard.min(scenario.seats())
}

/// Visits, smallest first, each sorted crew that fits and has a possible rower, taking from the
/// front of each pool.
pub fn each_from_pools(
    scenario: &Scenario,
    mut pools: Vec<Vec<EntityId>>,
    meter: &mut Meter,
    mut visit: impl FnMut(&[EntityId], &mut Meter) -> Result<Flow, Stop>,
) -> Result<(), Stop> {
    let rows = |pool: &Vec<EntityId>| scenario.kind(pool[0]).rowing.is_some();
    pools.sort_by_cached_key(|pool| !rows(pool));
    let stacks =
        pools.iter().map(|pool| Stack { count: pool.len(), weight: scenario.kind(pool[0]).weight }).collect();
    let mut loading = Stacks { stacks, spare_load: scenario.most_load() };
    let (mut odometer, mut crew) = (Odometer::default(), Vec::new());
    odometer.reset(pools.iter().map(Vec::len), pools.partition_point(rows));
    let work = Census::work(scenario) + scenario.tally_count as u64 / 8 + 20;
    for size in 1..=most_aboard(scenario) {
        let flow = odometer.each(&mut loading, size, meter, |_, picks, meter| {
            meter.tick(work + 10 * size as u64)?;
            crew.clear();
            crew.extend(picks.iter().flat_map(|pick| &pools[pick.slot][..pick.count]));
            crew.sort_unstable();
            visit(&crew, meter)
        })?;
        if flow == Flow::Enough {
            break;
        }
    }
    Ok(())
}

/// Every crew that can cross at some moment, each entity told apart; [`Stop::Effort`] past `most`.
pub fn list_all(scenario: &Scenario, most: usize, meter: &mut Meter) -> Result<Vec<Vec<EntityId>>, Stop> {
    let (mut crews, mut tried) = (Vec::new(), 0);
    each_from_pools(
        scenario,
        (0..scenario.entity_count()).map(|entity| vec![entity]).collect(),
        meter,
        |crew, meter| {
            tried += 1;
            if check(scenario, crew, None).is_ok() {
                meter.claim(size_of_val(crew) + 16)?;
                meter.push(&mut crews, crew.to_vec())?;
            }
            if crews.len() > most || tried > 10 * most { Err(Stop::Effort) } else { Ok(Flow::More) }
        },
    )?;
    Ok(crews)
}
