//! Admissible heuristics on counts: lower bounds on the crossings and the time that are still needed.
//!
//! A game with a [`SingleFerry`] gets the bounds of [`cuts`] and [`time`]. The stronger and dearer bound of
//! [`super::flow`] comes on top. Any other game gets the weak [`DistanceBound`]: each entity needs as many crossings as
//! its goal is away, and one crossing moves at most a full raft one route on. With five entities two routes from their
//! goal and rafts of at most three seats, that is 2 crossings by the first count, and 10 / 3, so 4, by the second.

mod cuts;
mod database;
mod time;

use self::cuts::CutBound;
use self::time::TimeBound;
use super::layout::Layout;
use crate::game::{Game, Location, PlaceId, SingleFerry, crews};
use crate::search::{Cost, Meter, Stop};

#[derive(Debug)]
pub enum Bound {
    Ferry { cuts: Box<CutBound>, time: Option<TimeBound> },
    Distances(DistanceBound),
}

impl Bound {
    pub fn new(game: &Game, layout: &Layout, start: &[u64], meter: &mut Meter) -> Result<Self, Stop> {
        let Some(ferry) = SingleFerry::of(game) else { return Ok(Self::Distances(DistanceBound::new(game))) };
        let cuts = Box::new(CutBound::new(game, ferry));
        let time = TimeBound::best(game, ferry, layout, &cuts, start, meter)?;
        Ok(Self::Ferry { cuts, time })
    }

    /// The bound on crossings alone, which takes no preparation.
    pub fn plain(game: &Game) -> Self {
        match SingleFerry::of(game) {
            Some(ferry) => Self::Ferry { cuts: Box::new(CutBound::new(game, ferry)), time: None },
            None => Self::Distances(DistanceBound::new(game)),
        }
    }

    /// A cost that no plan beats in either part.
    pub fn firm(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        let cost = self.of(layout, state)?;
        match self {
            Self::Ferry { cuts, .. } => Some(Cost { steps: cuts.crossings(layout, state)?, ..cost }),
            Self::Distances(_) => Some(cost),
        }
    }

    /// See [`crate::search::Space::bound`].
    pub fn of(&self, layout: &Layout, state: &[u64]) -> Option<Cost> {
        match self {
            Self::Ferry { cuts, time: Some(time) } => time.of(cuts, layout, state),
            Self::Ferry { cuts, time: None } => Some(Cost { steps: cuts.crossings(layout, state)?, time: 0 }),
            Self::Distances(distances) => distances.of(layout, state),
        }
    }
}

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
