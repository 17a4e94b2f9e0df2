//! The crews of one leg, and sets of them as bits.

use crate::game::{Game, Leg};
use crate::search::{Meter, Stop};
use crate::solver::flow::PricedCrew;
use crate::solver::group::{self, Group};

/// A bit for each crew of a [`LegCrews`].
#[derive(Clone, Debug, Default)]
pub struct CrewSet(Vec<u64>);

pub struct LegCrews {
    pub leg: Leg,
    /// The route's own.
    pub time: u64,
    /// The least reduced cost first.
    pub crews: Vec<PricedCrew>,
    /// By entity, the crews that it is in.
    holding: Vec<CrewSet>,
}

impl CrewSet {
    pub fn empty(crews: usize) -> Self {
        Self(vec![0; crews.div_ceil(64)])
    }

    pub fn bytes(crews: usize) -> usize {
        crews / 8 + 100
    }

    #[inline]
    pub fn has(&self, crew: usize) -> bool {
        self.0[crew / 64] >> (crew % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, crew: usize) {
        self.0[crew / 64] |= 1 << (crew % 64);
    }

    #[inline]
    pub fn remove(&mut self, crew: usize) {
        self.0[crew / 64] &= !(1 << (crew % 64));
    }

    /// The first crew from `from` on that is in this set and not in the other.
    #[inline]
    pub fn next_outside(&self, other: &Self, from: usize) -> Option<usize> {
        let mut wanted = u64::MAX << (from % 64);
        for (word, (own, other)) in self.0.iter().zip(&other.0).enumerate().skip(from / 64) {
            match own & !other & std::mem::replace(&mut wanted, u64::MAX) {
                0 => {}
                bits => return Some(64 * word + bits.trailing_zeros() as usize),
            }
        }
        None
    }
}

impl LegCrews {
    pub fn new(game: &Game, leg: Leg, crews: Vec<PricedCrew>, meter: &mut Meter) -> Result<Self, Stop> {
        meter.claim(game.cast.entities.len() * CrewSet::bytes(crews.len()))?;
        let mut holding = vec![CrewSet::empty(crews.len()); game.cast.entities.len()];
        for (index, priced) in crews.iter().enumerate() {
            meter.tick(5)?;
            group::members(priced.crew.members).for_each(|entity| holding[entity].insert(index));
        }
        Ok(Self { leg, time: game.route_time(leg), crews, holding })
    }

    /// Makes `set` those of the first `count` crews that hold nobody who is absent.
    pub fn select(&self, count: usize, absent: Group, set: &mut CrewSet) {
        set.0.clear();
        set.0.resize(count / 64, u64::MAX);
        set.0.extend((!count.is_multiple_of(64)).then(|| (1 << (count % 64)) - 1));
        for entity in group::members(absent) {
            set.0.iter_mut().zip(&self.holding[entity].0).for_each(|(own, holding)| *own &= !holding);
        }
    }
}
