//! Lists crews one at a time, however many there are: the combinations of a multiset (Knuth, *The Art of Computer
//! Programming*, section 7.2.1.3).
//!
//! The crew is a stack of picks, each some items of one slot. Like an odometer, the list moves on by
//! taking one item off the last pick and filling the seats again from the slots after it. With slots of
//! 2 cops and 2 thieves and two seats, it gives: 2 cops; 1 cop and 1 thief; 2 thieves. Each step boards
//! or lets off one pick, so the caller can keep its counts up to date instead of counting every crew anew.

use crate::search::{Flow, Meter, Stop};

/// A raft being loaded from slots, each of which offers some number of like items.
pub trait Loading {
    /// How many seats one item of the slot takes.
    fn seats(&self, slot: usize) -> usize;

    /// How many items of the slot can still board, seats aside.
    fn room(&self, slot: usize) -> usize;

    /// Boards items, or with a negative count lets off those that boarded last.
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
        if size == 0 {
            return visit(loading, &self.picks, meter);
        }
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
