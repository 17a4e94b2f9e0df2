//! A position packed into words, on counts. This is symmetry reduction by counting, as Amarel did for the missionaries in
//! "On representations of problems of reasoning about actions", 1968.
//!
//! A state holds the place of each raft, the history, the shared counters, and then each [`class`] of like units.
//! Positions that differ only by a swap of like units have the same words, and all others have different ones. So the
//! 64 positions of three missionaries and three cannibals are 16 states.

mod class;
mod counts;

use self::class::{PackedBatch, PackedClass, RoleInfo};
pub use self::counts::Scratch;
use super::group::Placement;
use super::history::HistoryFields;
use crate::game::{Class, EntityId, Game, Likeness, Location, PlaceId, Position, Whereabouts, classes};
use crate::search::{Allocator, Field};

/// A layout that people look at keeps named entities apart only up to this many states.
const MOST_READABLE_STATES: f64 = 20_000.0;

/// Those members of a batch who have one role.
#[derive(Clone, Copy, Debug)]
pub struct Members {
    pub class: usize,
    pub role: usize,
    pub count: usize,
    /// A [`Location::index`].
    pub location: usize,
    pub info: RoleInfo,
}

#[derive(Debug)]
pub struct Layout {
    pub classes: Vec<PackedClass>,
    pub words: usize,
    /// `None` for a fixed raft.
    rafts: Vec<Option<Field>>,
    history: HistoryFields,
    shared_counters: Vec<Field>,
    places: usize,
    locations: usize,
}

impl Layout {
    pub fn new(game: &Game, start: &Position, likeness: Likeness) -> Self {
        let mut allocator = Allocator::default();
        let rafts = game
            .rafts
            .iter()
            .map(|raft| raft.start.map(|_| allocator.field(game.places() as u64 - 1)))
            .collect();
        let history = HistoryFields::new(game, &mut allocator);
        let shared_counters = game
            .counters
            .iter()
            .map(|counter| allocator.field(counter.shared.map_or(0, |bounds| bounds.max.into())))
            .collect();
        let mut classes = classes(game, likeness, |leader| start.digits(game, leader).collect());
        // Slowest first, which is the order in which the time bound reads them.
        classes.sort_by_key(|class| std::cmp::Reverse(game.cast.profile(class.leaders[0]).time));
        let classes =
            classes.into_iter().map(|class| PackedClass::new(game, class, &mut allocator)).collect();
        let (places, locations) = (game.places(), Location::count(game));
        Self { classes, words: allocator.words(), rafts, history, shared_counters, places, locations }
    }

    /// For states that people look at: entities with names of their own stay apart, unless that makes too many.
    pub fn readable(game: &Game, start: &Position) -> Self {
        Some(Self::new(game, start, Likeness::WithinEntries))
            .filter(|layout| layout.most_states() <= MOST_READABLE_STATES)
            .unwrap_or_else(|| Self::new(game, start, Likeness::Full))
    }

    /// Whether any state stands for several positions.
    pub fn merges(&self) -> bool {
        self.classes.iter().any(|packed| packed.class.leaders.len() > 1)
    }

    /// How many positions a state stands for, on average and at most about.
    fn positions_to_a_state(&self) -> f64 {
        let entities: usize =
            self.classes.iter().map(|packed| packed.class.leaders.len() * packed.roles.len()).sum();
        (self.locations as f64).powi(entities as i32) * self.places as f64 / self.most_states()
    }

    /// Whether counting saves so little that a quicker way to tell everyone apart is better.
    pub fn tells_nearly_all_apart(&self) -> bool {
        self.positions_to_a_state() <= 8.0
    }

    /// Whether the states double with each class or two, and not only grow with the size of a few classes.
    pub fn has_many_classes(&self) -> bool {
        self.classes.len() >= 8
    }

    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().map(|packed| &packed.class)
    }

    /// The same position, numbering its classes as this layout does, so that it can name a crew of counts.
    pub fn sorted(&self, game: &Game, position: &Position) -> Position {
        position.clone().sorted_into(game, self.classes())
    }

    pub fn raft(&self, state: &[u64], raft: usize) -> Option<PlaceId> {
        self.rafts[raft].map(|field| field.get(state) as PlaceId)
    }

    #[inline]
    pub fn each_batch<'a>(&'a self, state: &'a [u64], mut visit: impl FnMut(PackedBatch<'a>)) {
        for (class, packed) in self.classes.iter().enumerate() {
            packed.each_batch(class, state, &mut visit);
        }
    }

    #[inline]
    pub fn each_member(&self, state: &[u64], mut visit: impl FnMut(Members)) {
        self.each_batch(state, |batch| {
            for (role, &info) in self.classes[batch.class].roles.iter().enumerate() {
                visit(Members {
                    class: batch.class,
                    role,
                    count: batch.count,
                    location: batch.location(info),
                    info,
                });
            }
        });
    }

    /// How many entities are not at their goal.
    pub fn away(&self, state: &[u64]) -> usize {
        let mut away = 0;
        self.each_member(state, |members| {
            let is_away = members.info.goal.is_some_and(|goal| goal != members.location);
            away += if is_away { members.count } else { 0 };
        });
        away
    }

    pub fn shared_counters(&self, state: &[u64]) -> impl Iterator<Item = u32> {
        self.shared_counters.iter().map(|field| field.get(state) as u32)
    }

    pub fn encode(&self, game: &Game, position: &Position) -> Vec<u64> {
        let mut state = vec![0; self.words];
        for (field, place) in self.rafts.iter().zip(&position.whereabouts.rafts) {
            field.iter().for_each(|field| field.set(&mut state, place.unwrap_or(0) as u64));
        }
        self.history.encode(game, position, &mut state);
        self.shared_counters
            .iter()
            .zip(position.counters())
            .for_each(|(field, &value)| field.set(&mut state, value.into()));
        for packed in &self.classes {
            packed.store(
                packed.class.leaders.iter().map(|&leader| (position.digits(game, leader).collect(), 1)),
                &mut state,
            );
        }
        state
    }

    /// Whether a state holds more than who is where.
    pub fn has_memory(&self) -> bool {
        !(self.history.is_empty() && self.shared_counters.is_empty())
    }

    /// The state with only who is where, and the rafts, left in it.
    pub fn without_memory(&self, state: &[u64]) -> Vec<u64> {
        let mut position = state.to_vec();
        self.history.clear(&mut position);
        self.shared_counters.iter().for_each(|field| field.set(&mut position, 0));
        // Every counter has an entry here, even one that only entities have.
        if !self.shared_counters.is_empty() {
            for (class, packed) in self.classes.iter().enumerate() {
                packed.store_locations(class, state, &mut position, |location| location);
            }
        }
        position
    }

    /// A position with the order of the places turned round, so that the banks change sides. It must have no
    /// memory.
    pub fn mirrored(&self, position: &[u64]) -> Vec<u64> {
        let (mut mirrored, last) = (position.to_vec(), self.places as u32 - 1);
        self.rafts
            .iter()
            .flatten()
            .for_each(|field| field.set(&mut mirrored, u64::from(last) - field.get(position)));
        // Whoever sits in a raft stays there.
        let opposite = |location| last.checked_sub(location).unwrap_or(location);
        for (class, packed) in self.classes.iter().enumerate() {
            packed.store_locations(class, position, &mut mirrored, opposite);
        }
        mirrored
    }

    /// One of the positions that a state stands for.
    pub fn decode(&self, game: &Game, state: &[u64]) -> Whereabouts {
        let mut whereabouts = Whereabouts::start(game);
        whereabouts.rafts = (0..self.rafts.len()).map(|raft| self.raft(state, raft)).collect();
        self.each_entity(game, state, |entity, location| whereabouts.put(entity, location));
        whereabouts
    }

    /// The same as bits.
    pub fn placement(&self, game: &Game, state: &[u64]) -> Placement {
        let mut placement = Placement::default();
        (0..self.rafts.len()).for_each(|raft| placement.rafts[raft] = self.raft(state, raft));
        self.each_entity(game, state, |entity, location| placement.put(entity, location));
        placement
    }

    /// Hands out the rows of each class to its units, the highest-numbered first.
    #[inline]
    fn each_entity(&self, game: &Game, state: &[u64], mut visit: impl FnMut(EntityId, Location)) {
        let (mut class, mut named) = (0, 0);
        self.each_batch(state, |batch| {
            if std::mem::replace(&mut class, batch.class) != batch.class {
                named = 0;
            }
            let packed = &self.classes[class];
            for &leader in packed.class.leaders.iter().rev().skip(named).take(batch.count) {
                for (entity, role) in game.cast.unit(leader).zip(&packed.roles) {
                    visit(entity, Location::at_index(batch.location(*role), self.places));
                }
            }
            named += batch.count;
        });
    }

    /// About how many ways there are to place everyone and a raft, rules and counters aside. A class of n units
    /// with r rows has n + r − 1 choose n of them, so 3 missionaries and 3 cannibals have 4 × 4 × 2.
    pub fn most_states(&self) -> f64 {
        let ways = |packed: &PackedClass| {
            let (units, rows) = (packed.class.leaders.len(), self.locations.pow(packed.roles.len() as u32));
            (1..=units.min(rows - 1))
                .map(|taken| (units.max(rows - 1) + taken) as f64 / taken as f64)
                .product::<f64>()
        };
        self.classes.iter().map(ways).product::<f64>() * self.places as f64
    }
}
