//! The part of the time bound that knows about trips back.
//!
//! A crossing's time is split at a *cap*. What lies beyond it is bounded by packing the slow into
//! full rafts. Up to it, everyone slower than the cap is alike, and the puzzle without its rules is
//! small enough to solve outright for every state: a pattern database.

use std::cell::RefCell;

use super::layout::Layout;
use crate::puzzle::crews::{self, Odometer, Stack, Stacks};
use crate::puzzle::{Class, sample_pools};
use crate::scenario::{PlaceId, Scenario, Timing};
use crate::search::{self, Cost, Flow, Meter, Objective, Space, Stop};

const MAX_DATABASE_STATES: usize = 200_000;
/// The most work spent on listing crews, and again on databases.
const PREPARATION_WORK: u64 = 30_000_000;

#[derive(Debug)]
pub struct Pace {
    pub quickest_crossing: u64,
    cap: u64,
    /// For each class and role, the least time of any crew with such a member.
    times: Vec<Vec<u64>>,
    database: Option<Database>,
}

#[derive(Debug)]
struct Database {
    /// For each class and role, what one on the right bank adds to the index.
    strides: Vec<Vec<usize>>,
    costs: Vec<Option<Cost>>,
}

impl Pace {
    /// Raises the cap for as long as that raises the bound at the start.
    pub fn best(
        scenario: &Scenario,
        layout: &Layout,
        meter: &mut Meter,
        bound_at_start: impl Fn(&Self) -> Option<Cost>,
    ) -> Result<Self, Stop> {
        let times = least_times(scenario, layout, meter)?;
        let members = layout.classes.iter().zip(&times).flat_map(|(packed, times)| {
            packed
                .members
                .iter()
                .zip(times)
                .map(|(member, &time)| (time, member.rowing.is_some(), packed.class.units().len()))
        });
        let mut rowers: Vec<u64> =
            members.filter(|member| member.1).flat_map(|(time, _, count)| vec![time; count.min(2)]).collect();
        rowers.sort_unstable();
        let quickest_crossing = rowers.first().copied().unwrap_or(0);
        let mut best = Self { quickest_crossing, cap: quickest_crossing, times, database: None };
        if scenario.neighbours != [[1], [0]] {
            return Ok(best);
        }
        // With two seats, sending two slow ones together pays from this time on.
        let pairing = rowers.get(1).map(|second| (2 * second).saturating_sub(quickest_crossing));
        let mut caps: Vec<u64> = best
            .times
            .iter()
            .flatten()
            .copied()
            .chain(pairing)
            .filter(|&cap| cap > quickest_crossing)
            .collect();
        caps.sort_unstable();
        caps.dedup();
        let mut side_meter = Meter::new(&meter.budget);
        side_meter.allow(PREPARATION_WORK.min((layout.most_states(2) * 200.0) as u64));
        let mut best_bound = bound_at_start(&best).map(|cost| cost.time);
        for cap in caps {
            let database = match Database::new(scenario, layout, &best.times, cap, &mut side_meter) {
                Ok(database) => Some(database),
                Err(Stop::Effort | Stop::Memory | Stop::Overflow) => break,
                Err(stop) => return Err(stop),
            };
            let pace = Self { cap, database, times: best.times.clone(), ..best };
            let bound = bound_at_start(&pace).map(|cost| cost.time);
            let has_stalled = bound <= best_bound && Some(cap) > pairing;
            if bound >= best_bound {
                (best, best_bound) = (pace, bound);
            }
            if has_stalled {
                break;
            }
        }
        Ok(best)
    }

    pub fn time_beyond_cap(&self, class: usize, role: usize) -> u64 {
        self.times[class][role].saturating_sub(self.cap)
    }

    /// The least time, then steps, to the goal with times capped and no rules; `None` if even then there is no way.
    pub fn capped_cost(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        let Some(database) = &self.database else { return Some(Cost::default()) };
        let mut index = layout.raft.get(state) as usize;
        layout.each_member(state, |stock, role, _, place| {
            index += database.strides[stock.class][role] * stock.count * place
        });
        database.costs[index]
    }
}

fn least_times(scenario: &Scenario, layout: &Layout, meter: &mut Meter) -> Result<Vec<Vec<u64>>, Stop> {
    let classes = || layout.classes.iter().map(|packed| &packed.class);
    let mut times: Vec<u64> =
        (0..scenario.entity_count()).map(|entity| scenario.kind(entity).time as u64).collect();
    if let Timing::Table { lines, .. } = &scenario.timing {
        let durations = || lines.iter().map(|line| line.0 as u64);
        times.fill(durations().max().unwrap_or(0));
        let mut side_meter = Meter::new(&meter.budget);
        side_meter.allow(PREPARATION_WORK);
        let pools = sample_pools(scenario, &classes().cloned().collect::<Vec<_>>());
        let listing = crews::each_from_pools(scenario, pools, &mut side_meter, |crew, _| {
            if let Ok(trip) = crews::check(scenario, crew, None) {
                crew.iter().for_each(|&entity| times[entity] = times[entity].min(trip.time));
            }
            Ok(Flow::More)
        });
        match listing {
            Err(Stop::Effort) => times.fill(durations().min().unwrap_or(0)),
            listing => listing?,
        }
    }
    let of_role = |class: &Class, role: usize| class.units().map(|unit| times[unit[role]]).min().unwrap_or(0);
    Ok(classes().map(|class| (0..class.roles).map(|role| of_role(class, role)).collect()).collect())
}

/// Everyone with the same capped time, rowing and goal. Rowers sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Sort {
    never_rows: bool,
    time: u64,
    goal: Option<PlaceId>,
}

/// The capped puzzle, searched from its goals: every crossing can be made in reverse. A state is the
/// raft's side plus, in mixed radix, how many of each sort are on the right.
struct Relaxed {
    /// Each sort with its head count and its stride.
    sorts: Vec<(Sort, usize, usize)>,
    size: usize,
    seats: usize,
    raft_end: Option<PlaceId>,
    odometer: RefCell<Odometer>,
}

impl Database {
    fn new(
        scenario: &Scenario,
        layout: &Layout,
        times: &[Vec<u64>],
        cap: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let sort_of = |class: usize, role: usize| {
            let member = layout.classes[class].members[role];
            Sort { never_rows: member.rowing.is_none(), time: times[class][role].min(cap), goal: member.goal }
        };
        let roles = |class: usize| 0..times[class].len();
        let mut heads = std::collections::BTreeMap::<Sort, usize>::new();
        for (class, packed) in layout.classes.iter().enumerate() {
            roles(class).for_each(|role| {
                *heads.entry(sort_of(class, role)).or_default() += packed.class.units().len()
            });
        }
        let (mut sorts, mut size) = (Vec::new(), 2_usize);
        for (sort, count) in heads {
            sorts.push((sort, count, size));
            size = size
                .checked_mul(count + 1)
                .filter(|&size| size <= MAX_DATABASE_STATES)
                .ok_or(Stop::Effort)?;
        }
        let stride = |sort: Sort| sorts[sorts.partition_point(|known| known.0 < sort)].2;
        let strides = (0..times.len())
            .map(|class| roles(class).map(|role| stride(sort_of(class, role))).collect())
            .collect();
        let (seats, raft_end) = (crews::most_aboard(scenario), scenario.raft_end);
        let tree = search::explore(
            &Relaxed { sorts, size, seats, raft_end, odometer: RefCell::default() },
            Objective::Time,
            None,
            meter,
        )?;
        let mut costs = vec![None; size];
        for node in tree.undominated().skip(1) {
            let cost = tree.cost(node);
            costs[tree.state(node)[0] as usize] = Some(Cost { steps: cost.steps - 1, ..cost });
        }
        Ok(Self { strides, costs })
    }
}

impl Relaxed {
    fn at(&self, index: usize, side: PlaceId) -> impl Iterator<Item = usize> {
        let on_right =
            move |&(_, count, stride): &(Sort, usize, usize)| (index / stride % (count + 1), count);
        self.sorts
            .iter()
            .map(on_right)
            .map(move |(right, count)| if side == 1 { right } else { count - right })
    }
}

impl Space for Relaxed {
    /// One step before every goal.
    fn start(&self) -> Vec<u64> {
        vec![self.size as u64]
    }

    fn is_goal(&self, _: &[u64]) -> bool {
        false
    }

    fn expand(
        &self,
        state: &[u64],
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        let (index, side) = (state[0] as usize, state[0] as usize % 2);
        if index == self.size {
            let is_done = |(right, (sort, count, _)): (usize, &(Sort, usize, usize))| {
                sort.goal.is_none_or(|goal| right == goal * count)
            };
            let is_goal = |&index: &usize| {
                self.raft_end.is_none_or(|end| end == index % 2)
                    && self.at(index, 1).zip(&self.sorts).all(is_done)
            };
            return (0..self.size)
                .filter(is_goal)
                .try_for_each(|goal| visit(meter, &[goal as u64], 0).map(drop));
        }
        let mut loading = Stacks {
            stacks: self.at(index, side).map(|count| Stack { count, weight: 0 }).collect(),
            spare_load: None,
        };
        let mut odometer = self.odometer.borrow_mut();
        odometer.reset(
            loading.stacks.iter().map(|stack| stack.count),
            self.sorts.partition_point(|sort| !sort.0.never_rows),
        );
        for size in 1..=self.seats {
            odometer.each(&mut loading, size, meter, |_, picks, meter| {
                let moved = 1 + picks.iter().map(|pick| pick.count * self.sorts[pick.slot].2).sum::<usize>();
                let time = picks.iter().map(|pick| self.sorts[pick.slot].0.time).max().unwrap_or(0);
                visit(meter, &[(if side == 0 { index + moved } else { index - moved }) as u64], time)
            })?;
        }
        Ok(())
    }
}
