//! Everyone's place, packed so that a crew crosses by a few XORs.
//!
//! A state holds the number of each entity's place, one binary digit at a time: a *plane* has a bit for each
//! entity. With the places 0, 1 and 2, a crew that goes from 1 to 2 is flipped in both planes, and one that goes
//! from 0 to 1 only in the first.

use crate::game::{Game, PlaceId};
use crate::search::{Allocator, Field};
use crate::solver::group::{self, Group};

/// A group can be wider than a word, so it takes two fields.
struct Plane {
    low: Field,
    high: Field,
}

pub struct Planes {
    pub everyone: Group,
    /// The lowest digit first.
    planes: Vec<Plane>,
}

impl Plane {
    #[inline]
    fn get(&self, state: &[u64]) -> Group {
        Group::from(self.low.get(state)) | Group::from(self.high.get(state)) << 64
    }

    #[inline]
    fn flip(&self, state: &mut [u64], group: Group) {
        self.low.flip(state, group as u64);
        self.high.flip(state, (group >> 64) as u64);
    }
}

impl Planes {
    pub fn new(game: &Game, allocator: &mut Allocator) -> Self {
        let everyone = group::of(game.cast.ids());
        let plane = |_| Plane {
            low: allocator.field(everyone as u64),
            high: allocator.field((everyone >> 64) as u64),
        };
        Self { everyone, planes: (0..game.places().next_power_of_two().ilog2()).map(plane).collect() }
    }

    /// Who is at a place.
    #[inline]
    pub fn group(&self, state: &[u64], place: PlaceId) -> Group {
        let agreeing = |(digit, plane): (usize, &Plane)| {
            if place >> digit & 1 == 1 { plane.get(state) } else { !plane.get(state) }
        };
        self.planes.iter().enumerate().map(agreeing).fold(self.everyone, |group, agreeing| group & agreeing)
    }

    /// The crew must be at `from`.
    #[inline]
    pub fn carry(&self, state: &mut [u64], crew: Group, from: PlaceId, to: PlaceId) {
        for (_, plane) in self.planes.iter().enumerate().filter(|(digit, _)| (from ^ to) >> digit & 1 == 1) {
            plane.flip(state, crew);
        }
    }
}
