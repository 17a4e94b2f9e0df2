//! The bound that holds in every game.
//!
//! Each entity needs as many crossings as its goal is away, and one crossing moves at most a full raft
//! one route on. With five entities two routes from their goal and rafts of at most three seats, that is
//! at least 2 crossings by the first count, and 10 / 3, so 4, by the second.

use crate::game::{Game, Location, PlaceId, crews};
use crate::search::Cost;
use crate::solver::layout::Layout;

#[derive(Debug)]
pub struct DistanceBound {
    distances: Vec<Vec<Option<usize>>>,
    seats: usize,
    raft_ends: Vec<Option<PlaceId>>,
    quickest_route: u64,
}

impl DistanceBound {
    pub fn new(game: &Game) -> Self {
        Self {
            distances: game.all_distances(),
            seats: (0..game.rafts.len()).map(|raft| crews::most_aboard(game, raft)).fold(1, usize::max),
            raft_ends: game.rafts.iter().map(|raft| raft.end).collect(),
            quickest_route: game.routes.iter().flatten().map(|route| route.time).min().unwrap_or(0),
        }
    }

    pub fn of(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        let (mut furthest, mut total, mut is_cut_off) = (0, 0, false);
        layout.each_member(state, |members| {
            let Some(goal) = members.info.goal else { return };
            let distance = match Location::at_index(members.location, self.distances.len()) {
                Location::Place(place) => self.distances[place][goal],
                // Whoever sits in a raft lands only at the end of a crossing.
                Location::Aboard(raft) => layout
                    .raft(state, raft)
                    .and_then(|place| self.distances[place][goal])
                    .map(|distance| distance.max(1)),
            };
            is_cut_off |= distance.is_none();
            furthest = furthest.max(distance.unwrap_or(0));
            total += distance.unwrap_or(0) * members.count;
        });
        let mut for_rafts = 0;
        for (raft, end) in self.raft_ends.iter().enumerate() {
            if let Some((place, end)) = layout.raft(state, raft).zip(*end) {
                for_rafts += self.distances[place][end]?;
            }
        }
        let steps = furthest.max(total.div_ceil(self.seats)).max(for_rafts);
        (!is_cut_off)
            .then(|| Cost { steps: steps as u32, time: self.quickest_route.saturating_mul(steps as u64) })
    }
}
