//! Where every entity and raft is, without the counters and the history that a position also holds.

use super::{Crossing, EntityId, Game, Leg, PlaceId, RaftId, Step};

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

/// Who is where, and where the rafts lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Whereabouts {
    places: usize,
    /// Each entity's [`Location::index`].
    locations: Vec<u8>,
    /// `None` for a fixed one.
    pub rafts: Vec<Option<PlaceId>>,
}

impl Whereabouts {
    pub fn start(game: &Game) -> Self {
        Self {
            places: game.places(),
            locations: game.cast.entities.iter().map(|entity| entity.start as u8).collect(),
            rafts: game.rafts.iter().map(|raft| raft.start).collect(),
        }
    }

    pub fn after(game: &Game, steps: &[Step]) -> Self {
        let mut whereabouts = Self::start(game);
        steps.iter().for_each(|step| whereabouts.make(&step.crossing));
        whereabouts
    }

    pub fn make(&mut self, Crossing { leg, crew, stay }: &Crossing) {
        crew.iter().for_each(|&entity| self.put(entity, Location::Place(leg.to)));
        stay.iter().for_each(|&entity| self.put(entity, Location::Aboard(leg.raft)));
        self.rafts[leg.raft] = self.rafts[leg.raft].map(|_| leg.to);
    }

    pub fn location(&self, entity: EntityId) -> Location {
        Location::at_index(self.location_index(entity), self.places)
    }

    pub fn location_index(&self, entity: EntityId) -> usize {
        self.locations[entity].into()
    }

    pub fn put(&mut self, entity: EntityId, location: Location) {
        self.locations[entity] = match location {
            Location::Place(place) => place,
            Location::Aboard(raft) => self.places + raft,
        } as u8;
    }

    pub fn group(&self, location: Location) -> Vec<EntityId> {
        (0..self.locations.len()).filter(|&entity| self.location(entity) == location).collect()
    }

    /// Whoever is not at their goal.
    pub fn away(&self, game: &Game) -> impl Iterator<Item = EntityId> {
        let is_away = |&entity: &EntityId| {
            game.cast.profile(entity).goal.is_some_and(|goal| goal != self.location_index(entity))
        };
        game.cast.ids().filter(is_away)
    }

    /// The rafts that are not where they must end.
    pub fn rafts_away(&self, game: &Game) -> impl Iterator<Item = RaftId> {
        (0..game.rafts.len())
            .filter(|&raft| game.rafts[raft].end.is_some_and(|end| self.rafts[raft] != Some(end)))
    }

    /// Every way that the next crossing could take.
    pub fn legs(&self, game: &Game) -> impl Iterator<Item = Leg> {
        let of_raft = move |(raft, lies): (RaftId, &Option<PlaceId>)| {
            let starts = lies.map_or(0..game.places(), |place| place..place + 1);
            starts.flat_map(move |from| {
                game.routes[from].iter().map(move |route| Leg { raft, from, to: route.to })
            })
        };
        self.rafts.iter().enumerate().flat_map(of_raft)
    }
}
