//! A state, and the cost of coming to it, as the LPs read them.

use crate::game::{Game, Location, MAX_RAFTS, PlaceId};
use crate::search::Cost;
use crate::solver::layout::{Layout, SortId};

#[derive(Clone, Debug, Default)]
pub struct Census {
    places: usize,
    /// By sort and place. Whoever sits in a raft counts as being at its place.
    heads: Vec<u32>,
    /// Counters are read from it as they are needed.
    pub state: Vec<u64>,
    /// `None` for a fixed one.
    pub rafts: [Option<PlaceId>; MAX_RAFTS],
    pub spent: Cost,
}

impl Census {
    pub fn of(game: &Game, layout: &Layout, state: &[u64], spent: Cost) -> Self {
        let mut census = Self::default();
        census.read(game, layout, state, spent);
        census
    }

    pub fn read(&mut self, game: &Game, layout: &Layout, state: &[u64], spent: Cost) {
        (self.places, self.spent) = (game.places(), spent);
        (0..game.rafts.len()).for_each(|raft| self.rafts[raft] = layout.raft(state, raft));
        self.heads.clear();
        self.heads.resize(layout.sorts.len() * self.places, 0);
        layout.each_member(state, |members| {
            let place = match Location::at_index(members.location, self.places) {
                Location::Place(place) => place,
                Location::Aboard(raft) => self.rafts[raft].expect("nobody stays on a bridge"),
            };
            self.heads[members.info.sort * self.places + place] += members.count as u32;
        });
        state.clone_into(&mut self.state);
    }

    #[inline]
    pub fn heads(&self, sort: SortId, place: PlaceId) -> u32 {
        self.heads[sort * self.places + place]
    }

    /// By sort, and then by place.
    #[inline]
    pub fn all_heads(&self) -> &[u32] {
        &self.heads
    }

    /// Where the one member of a sort is.
    #[inline]
    pub fn place(&self, sort: SortId) -> PlaceId {
        (0..self.places).find(|&place| self.heads(sort, place) > 0).unwrap_or_default()
    }
}
