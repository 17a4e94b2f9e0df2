//! Generates the crossings from one state. The crew, both groups and the next state are updated
//! as each parcel boards, so a crossing costs little more than judging it.

use super::layout::{Layout, Parcel, Spread, Stock};
use crate::puzzle::Census;
use crate::puzzle::crews::{Loading, Odometer, Pick, fitting, most_aboard};
use crate::scenario::{Moment, PlaceId, Scenario};
use crate::search::{Flow, Meter, Stop};

/// One way for units of a stock to board: these roles, and no others of theirs.
#[derive(Clone, Copy, Debug)]
struct Slot<'a> {
    stock: usize,
    roles: usize,
    parcel: &'a Parcel,
    /// The party's counters for the unit's roles in the crew, here and there, before it boards.
    counters: Option<[usize; 3]>,
    leaves: (usize, u64),
    arrives: (usize, u64),
    rows: bool,
    is_wanted_there: bool,
}

/// Units of one stock that board with the same roles.
#[derive(Clone, Copy, Debug)]
pub struct Boarding {
    pub stock: Stock,
    pub roles: usize,
    pub count: usize,
}

/// A legal crossing, on counts.
pub struct Move<'a> {
    pub state: &'a [u64],
    pub to: PlaceId,
    pub time: u64,
    picks: &'a [Pick],
    raft: &'a Raft<'a>,
}

impl Move<'_> {
    /// The named crews that it stands for are those that, for each item, choose k of n units of a class.
    pub fn choices(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.boardings().enumerate().filter(|(_, boarding)| boarding.stock.count > 1).map(
            |(index, boarding)| {
                let earlier = self.boardings().take(index).filter(|earlier| earlier.stock == boarding.stock);
                (
                    boarding.stock.class,
                    boarding.stock.count - earlier.map(|earlier| earlier.count).sum::<usize>(),
                    boarding.count,
                )
            },
        )
    }

    pub fn boardings(&self) -> impl Iterator<Item = Boarding> {
        self.picks.iter().map(|pick| {
            let slot = &self.raft.slots[pick.slot];
            Boarding { stock: self.raft.stocks[slot.stock], roles: slot.roles, count: pick.count }
        })
    }
}

#[derive(Debug, Default)]
struct Raft<'a> {
    stocks: Vec<Stock>,
    slots: Vec<Slot<'a>>,
    /// For each stock, the units that have not boarded.
    ashore: Vec<usize>,
    crew: Census,
    here: Census,
    there: Census,
    load: i64,
    max_load: Option<i64>,
    next: Vec<u64>,
}

impl Loading for Raft<'_> {
    #[inline]
    fn seats(&self, slot: usize) -> usize {
        self.slots[slot].parcel.seats
    }

    #[inline]
    fn room(&self, slot: usize) -> usize {
        let slot = &self.slots[slot];
        fitting(self.ashore[slot.stock], slot.parcel.weight, self.max_load.map(|most| most - self.load))
    }

    #[inline]
    fn board(&mut self, slot: usize, count: i32) {
        let slot = &self.slots[slot];
        self.ashore[slot.stock] = self.ashore[slot.stock].wrapping_sub(count as usize);
        self.load += slot.parcel.weight * i64::from(count);
        for &share in &slot.parcel.shares {
            self.crew.add_shares([share], count);
            self.here.add_shares([share], -count);
            self.there.add_shares([share], count);
        }
        if let Some([crew, here, there]) = slot.counters {
            self.crew.shift_units(crew, crew + slot.roles, count);
            self.here.shift_units(here, here - slot.roles, count);
            self.there.shift_units(there, there + slot.roles, count);
        }
        let ((from, less), (to, more)) = (slot.leaves, slot.arrives);
        self.next[from] = self.next[from].wrapping_sub(less.wrapping_mul(count as u64));
        self.next[to] = self.next[to].wrapping_add(more.wrapping_mul(count as u64));
    }
}

/// Working space for expansions, kept so that they allocate nothing.
#[derive(Debug)]
pub struct Dock<'a> {
    scenario: &'a Scenario,
    layout: &'a Layout,
    /// The crossings between each pair of places.
    distances: Vec<Vec<Option<usize>>>,
    most_aboard: usize,
    judging_work: u64,
    nobody: Census,
    may_row: Vec<bool>,
    raft: Raft<'a>,
    odometer: Odometer,
}

impl<'a> Dock<'a> {
    pub fn new(scenario: &'a Scenario, layout: &'a Layout) -> Self {
        let nobody = Census::of_nobody(scenario);
        let max_load = scenario.most_load();
        Self {
            scenario,
            layout,
            distances: (0..scenario.places.len()).map(|place| scenario.route_distances(place)).collect(),
            most_aboard: most_aboard(scenario),
            judging_work: Census::work(scenario),
            raft: Raft {
                crew: nobody.clone(),
                here: nobody.clone(),
                there: nobody.clone(),
                max_load,
                ..Raft::default()
            },
            nobody,
            may_row: Vec::new(),
            odometer: Odometer::default(),
        }
    }

    /// Visits each legal crossing from a lawful state, the most promising sizes of crew first.
    pub fn each_move(
        &mut self,
        state: &[u64],
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &Move) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        let (scenario, layout, work) = (self.scenario, self.layout, self.judging_work);
        let (from, index) = (layout.raft.get(state) as PlaceId, layout.phase.get(state) + 1);
        let moment =
            scenario.moment(index, Some(layout.previous_load.get(state) as i64).filter(|&load| load > 0));
        self.survey(state, moment);
        for &to in &scenario.neighbours[from] {
            let (likeliest, largest) = self.prepare(from, to, meter)?;
            meter.tick(
                work + 8 * (self.raft.stocks.len() + self.raft.slots.len() + scenario.rowing.len()) as u64,
            )?;
            state.clone_into(&mut self.raft.next);
            layout.raft.set(&mut self.raft.next, to as u64);
            layout.phase.set(&mut self.raft.next, scenario.cycle.phase(index + 1) - 1);
            for size in (1..=likeliest).rev().chain(likeliest + 1..=largest) {
                let flow = self.odometer.each(&mut self.raft, size, meter, |raft, picks, meter| {
                    meter.tick(work + picks.len() as u64)?;
                    // Only these two places change, and the raft is at neither of the others.
                    let is_legal = raft.here.broken_on_land(scenario, from, to).is_none()
                        && raft.there.broken_on_land(scenario, to, to).is_none()
                        && raft.crew.broken_on_raft(scenario).is_none()
                        && scenario.permits_load(raft.load, moment);
                    let slowest =
                        || picks.iter().map(|pick| raft.slots[pick.slot].parcel.time).max().unwrap_or(0);
                    let Some(time) = is_legal.then(|| raft.crew.crossing_time(scenario, slowest)).flatten()
                    else {
                        return Ok(Flow::More);
                    };
                    layout.previous_load.set(&mut raft.next, raft.load as u64);
                    visit(meter, &Move { state: &raft.next, to, time, picks, raft })
                })?;
                if flow == Flow::Enough {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn survey(&mut self, state: &[u64], moment: Moment) {
        self.may_row.clear();
        self.may_row.extend(self.scenario.rowing.iter().map(|condition| condition.permits(moment)));
        self.raft.stocks.clear();
        self.layout.each_stock(state, |stock| self.raft.stocks.push(stock));
    }

    /// Counts both groups and lists the slots. Returns the likeliest and the largest size of a crew.
    fn prepare(&mut self, from: PlaceId, to: PlaceId, meter: &mut Meter) -> Result<(usize, usize), Stop> {
        let (layout, raft) = (self.layout, &mut self.raft);
        for census in [&mut raft.crew, &mut raft.here, &mut raft.there] {
            census.copy_from(&self.nobody);
        }
        raft.load = 0;
        raft.slots.clear();
        raft.ashore.clear();
        let (mut present, mut wanted) = (0, 0);
        for (index, &stock) in raft.stocks.iter().enumerate() {
            let packed = &layout.classes[stock.class];
            let (here, there) = (layout.roles_at(stock, from), layout.roles_at(stock, to));
            let offset = packed.class.party.map(|party| self.scenario.parties[party].offset);
            for (census, roles) in [(&mut raft.here, here), (&mut raft.there, there)] {
                census.add_shares(packed.parcels[roles].shares.iter().copied(), stock.count as i32);
                if let Some(offset) = offset {
                    census.shift_units(offset, offset + roles, stock.count as i32);
                }
            }
            raft.ashore.push(stock.count);
            meter.reserve(&mut raft.slots, packed.parcels.len())?;
            let (mut rowers, mut eager) = (0, 0);
            for (role, member) in packed.members.iter().enumerate() {
                rowers |= usize::from(member.rowing.is_some_and(|condition| self.may_row[condition])) << role;
                eager |= usize::from(
                    member.goal.is_some_and(|goal| self.distances[goal][to] < self.distances[goal][from]),
                ) << role;
            }
            present += stock.count * packed.parcels[here].seats;
            wanted += stock.count * packed.parcels[here & eager].seats;
            let subsets = std::iter::successors(Some(here), |roles| Some(roles.wrapping_sub(1) & here))
                .take_while(|&roles| roles > 0);
            for roles in subsets.filter(|&roles| packed.parcels[roles].seats <= self.most_aboard) {
                let parcel = &packed.parcels[roles];
                raft.slots.push(Slot {
                    stock: index,
                    roles,
                    parcel,
                    counters: offset.map(|offset| [offset, offset + here, offset + there]),
                    leaves: packed.contribution(stock.spread),
                    arrives: packed.contribution(stock.spread ^ (parcel.places * (from ^ to) as Spread)),
                    rows: roles & rowers != 0,
                    is_wanted_there: roles & !eager == 0,
                });
            }
        }
        raft.slots.sort_by_key(|slot| (!slot.rows, !slot.is_wanted_there));
        let supplies = raft.slots.iter().map(|slot| slot.parcel.seats * raft.ashore[slot.stock]);
        self.odometer.reset(supplies, raft.slots.partition_point(|slot| slot.rows));
        let ferryman = usize::from(raft.slots.first().is_some_and(|first| !first.is_wanted_there));
        let largest = present.min(self.most_aboard);
        Ok(((wanted + ferryman).min(largest), largest))
    }
}
