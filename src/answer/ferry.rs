//! What a writer may take for granted about the raft, and so leave out of an answer.

use crate::game::{EntityId, Game, PlaceId};

/// Where the raft starts, if it is the only one and has two places to shuttle between. Its crossings then go over
/// and back by turns.
pub fn home(game: &Game) -> Option<PlaceId> {
    game.rafts[0].start.filter(|_| game.rafts.len() == 1 && game.places() == 2)
}

/// The one who must be in every crew.
pub fn sole_rower(game: &Game) -> Option<EntityId> {
    let mut rowers = game.cast.ids().filter(|&entity| game.cast.profile(entity).rowing.is_some());
    rowers.next().filter(|_| rowers.next().is_none() && game.rafts.iter().all(|raft| raft.needs_rower))
}
