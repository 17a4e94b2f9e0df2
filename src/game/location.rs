//! Where somebody can be.

use super::{Game, PlaceId, RaftId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Location {
    Place(PlaceId),
    /// Sitting in a raft between its crossings.
    Aboard(RaftId),
}

impl Location {
    /// How many there are in a game.
    pub fn count(game: &Game) -> usize {
        game.places() + if game.allows_staying() { game.rafts.len() } else { 0 }
    }

    /// Places first, so that a place's index is its id.
    #[inline]
    pub fn index(self, game: &Game) -> usize {
        match self {
            Self::Place(place) => place,
            Self::Aboard(raft) => game.places() + raft,
        }
    }

    #[inline]
    pub fn at_index(index: usize, places: usize) -> Self {
        index.checked_sub(places).map_or(Self::Place(index), Self::Aboard)
    }
}
