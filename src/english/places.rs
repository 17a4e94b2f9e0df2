//! Places and rafts, as a sentence names them.

use itertools::Itertools;

use crate::game::{Location, PlaceId, RaftId};
use crate::scenario::Scenario;

/// `on the left bank`, `at Harbour`.
pub fn at_place(name: &str) -> String {
    match name {
        "Left" | "Right" => format!("on the {} bank", name.to_lowercase()),
        "Island" => "on the island".into(),
        _ => format!("at {name}"),
    }
}

/// A place as the subject or object of a sentence: `the left bank`, `Harbour`.
pub fn the_place(name: &str) -> String {
    at_place(name).split_once(' ').map_or(name, |(_, place)| place).into()
}

impl Scenario {
    pub fn at_place(&self, place: PlaceId) -> String {
        at_place(&self.places[place])
    }

    /// `Left (Canoe, Barge)`, given where each raft lies.
    pub fn place_with_rafts(&self, place: PlaceId, rafts: &[Option<PlaceId>]) -> String {
        let there = rafts.iter().positions(|lies| *lies == Some(place));
        match there.map(|raft| self.vessels[raft].name()).join(", ") {
            none if none.is_empty() => self.places[place].clone(),
            there => format!("{} ({there})", self.places[place]),
        }
    }

    pub fn on_raft(&self, raft: RaftId) -> String {
        format!("on the {}", self.vessels[raft].name())
    }

    pub fn at(&self, location: Location) -> String {
        match location {
            Location::Place(place) => self.at_place(place),
            Location::Aboard(raft) => self.on_raft(raft),
        }
    }
}
