//! A pattern database (Culberson and Schaeffer, "Pattern databases", 1998): the two-bank puzzle with times capped and no
//! rules, solved outright for every state.
//!
//! With times 1, 2, 5 and 10 and a cap of 2, one walker takes 1 and three take 2. That leaves 2 × 4 ways to
//! part them and 2 sides for the raft, so 16 states stand for all 32.

use std::cell::RefCell;

use crate::base::order::Order;
use crate::game::odometer::{Odometer, Stack, Stacks};
use crate::game::{PlaceId, SingleFerry};
use crate::search::{self, Cost, Flow, Limits, Meter, Objective, Pruning, Space, Stop};
use crate::solver::layout::{Layout, Sort};

const MAX_STATES: usize = 200_000;

#[derive(Debug)]
pub struct Database {
    /// By sort, what one on the right bank adds to the index.
    strides: Vec<usize>,
    costs: Vec<Option<Cost>>,
}

/// Everyone with the same capped time, rowing and goal. Rowers sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Walker {
    never_rows: bool,
    time: u64,
    goal: Option<PlaceId>,
}

#[derive(Clone, Copy)]
struct Heads {
    walker: Walker,
    count: usize,
    stride: usize,
}

/// The capped puzzle, searched from its goals: every crossing can be made in reverse. A state is the
/// raft's side plus, in mixed radix, how many of each walker are on the right.
struct Relaxed {
    heads: Vec<Heads>,
    size: usize,
    seats: usize,
    raft_end: Option<PlaceId>,
    odometer: RefCell<Odometer>,
}

impl Database {
    /// For a game with two banks. `times` are by sort.
    pub fn new(
        ferry: SingleFerry,
        layout: &Layout,
        times: &[u64],
        cap: u64,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let walker = |(sort, &time): (&Sort, &u64)| {
            let info = layout.classes[sort.class].roles[sort.role];
            Walker { never_rows: !info.may_row, time: time.min(cap), goal: info.goal }
        };
        let walkers: Vec<Walker> = layout.sorts.iter().zip(times).map(walker).collect();
        let mut counts =
            Vec::from_iter(walkers.iter().copied().zip(layout.sorts.iter().map(|sort| sort.count)));
        counts.order();
        let (mut heads, mut size) = (Vec::new(), 2_usize);
        for alike in counts.chunk_by(|(one, _), (other, _)| one == other) {
            let count = alike.iter().map(|(_, count)| count).sum();
            heads.push(Heads { walker: alike[0].0, count, stride: size });
            size = size.checked_mul(count + 1).filter(|&size| size <= MAX_STATES).ok_or(Stop::Effort)?;
        }
        let stride = |walker: &Walker| heads[heads.partition_point(|known| known.walker < *walker)].stride;
        let strides = walkers.iter().map(stride).collect();
        let relaxed =
            Relaxed { heads, size, seats: ferry.seats, raft_end: ferry.end, odometer: RefCell::default() };
        let tree = search::explore(&relaxed, Objective::Time, Limits::NONE, meter)?;
        let mut costs = vec![None; size];
        for node in tree.undominated().skip(1) {
            let cost = tree.cost(node);
            costs[tree.state(node)[0] as usize] = Some(Cost { steps: cost.steps - 1, ..cost });
        }
        Ok(Self { strides, costs })
    }

    /// The least time, then steps, to the goal; `None` if even without rules there is no way.
    pub fn cost(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        let raft = layout.raft(state, 0)?;
        let mut index = raft;
        layout.each_member(state, |members| {
            let side = if members.location < 2 { members.location } else { raft };
            index += self.strides[members.info.sort] * members.count * side;
        });
        self.costs[index]
    }
}

impl Relaxed {
    fn at(&self, index: usize, side: PlaceId) -> impl Iterator<Item = usize> {
        let on_right = move |&Heads { count, stride, .. }: &Heads| (index / stride % (count + 1), count);
        self.heads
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
        _: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        let (index, side) = (state[0] as usize, state[0] as usize % 2);
        if index == self.size {
            let is_done = |(right, Heads { walker, count, .. }): (usize, &Heads)| {
                walker.goal.is_none_or(|goal| right == goal * count)
            };
            let is_goal = |&index: &usize| {
                self.raft_end.is_none_or(|end| end == index % 2)
                    && self.at(index, 1).zip(&self.heads).all(is_done)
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
            self.heads.partition_point(|heads| !heads.walker.never_rows),
        );
        for size in 1..=self.seats {
            odometer.each(&mut loading, size, meter, |_, picks, meter| {
                let moved =
                    1 + picks.iter().map(|pick| pick.count * self.heads[pick.slot].stride).sum::<usize>();
                let time = picks.iter().map(|pick| self.heads[pick.slot].walker.time).max().unwrap_or(0);
                visit(meter, &[(if side == 0 { index + moved } else { index - moved }) as u64], time)
            })?;
        }
        Ok(())
    }
}
