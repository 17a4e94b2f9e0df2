//! A position packed into words, on counts. This is symmetry reduction by counting, as Amarel did for the missionaries in
//! "On representations of problems of reasoning about actions", 1968.
//!
//! A state holds the place of each raft, the history, the shared counters, and then each [`class`] of like units.
//! Positions that differ only by a swap of like units have the same words, and all others have different ones. So the
//! 64 positions of three missionaries and three cannibals are 16 states.

mod class;
mod counts;
mod history;

use self::class::{PackedBatch, PackedClass, RoleInfo};
pub use self::counts::Scratch;
use self::history::HistoryFields;
use crate::base::order::Order;
use crate::game::{
    Class, CounterId, EntityId, Game, Likeness, Location, PlaceId, Position, Whereabouts, classes,
};
use crate::search::{Allocator, Field};

/// A layout that people look at keeps named entities apart only up to this many states.
const MOST_READABLE_STATES: f64 = 20_000.0;

/// The members of a class who have one role, such as the wives of like couples. Outside a party, that is the class.
#[derive(Clone, Copy, Debug)]
pub struct Sort {
    pub class: usize,
    pub role: usize,
    pub count: usize,
    /// One of them.
    pub entity: EntityId,
}

/// An index into [`Layout::sorts`].
pub type SortId = usize;

/// Those members of a batch who have one role.
#[derive(Clone, Copy, Debug)]
pub struct Members {
    pub count: usize,
    /// A [`Location::index`].
    pub location: usize,
    pub info: RoleInfo,
}

impl Members {
    /// Whether they are not at their goal.
    #[inline]
    pub fn is_away(&self) -> bool {
        self.info.goal.is_some_and(|goal| goal != self.location)
    }
}

#[derive(Debug)]
pub struct Layout {
    pub classes: Vec<PackedClass>,
    /// Class after class, by role.
    pub sorts: Vec<Sort>,
    /// The location of each member of a class of one unit. Large casts are mostly these, and a list is quick to read.
    loners: Vec<(Field, RoleInfo)>,
    /// The other classes.
    crowds: Vec<usize>,
    pub words: usize,
    /// `None` for a fixed raft.
    rafts: Vec<Option<Field>>,
    pub history: HistoryFields,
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
        classes.order_by_key(|class| std::cmp::Reverse(game.cast.profile(class.leaders[0]).time));
        let mut sorts = Vec::new();
        let pack = |(index, class): (usize, Class)| {
            let packed = PackedClass::new(game, class, sorts.len(), &mut allocator);
            let (count, members) = (packed.class.leaders.len(), game.cast.unit(packed.class.leaders[0]));
            sorts.extend(members.enumerate().map(|(role, entity)| Sort {
                class: index,
                role,
                count,
                entity,
            }));
            packed
        };
        let classes: Vec<PackedClass> = classes.into_iter().enumerate().map(pack).collect();
        let loners = classes
            .iter()
            .flat_map(|packed| packed.roles.iter().filter_map(|&role| Some((packed.lone_field(role)?, role))))
            .collect();
        let crowds = (0..classes.len()).filter(|&class| classes[class].class.leaders.len() > 1).collect();
        let (places, locations) = (game.places(), Location::count(game));
        Self {
            classes,
            sorts,
            loners,
            crowds,
            words: allocator.words(),
            rafts,
            history,
            shared_counters,
            places,
            locations,
        }
    }

    /// For states that people look at: entities with names of their own stay apart, unless that makes too many.
    pub fn readable(game: &Game, start: &Position) -> Self {
        Some(Self::new(game, start, Likeness::WithinEntries))
            .filter(|layout| layout.most_states() <= MOST_READABLE_STATES)
            .unwrap_or_else(|| Self::new(game, start, Likeness::Full))
    }

    /// Whether any state stands for several positions.
    pub fn merges(&self) -> bool {
        !self.crowds.is_empty()
    }

    /// By entity.
    pub fn sorts_of_entities(&self, game: &Game) -> Vec<SortId> {
        let mut sorts = vec![0; game.cast.entities.len()];
        for PackedClass { class, roles, .. } in &self.classes {
            let members = class.leaders.iter().flat_map(|&leader| game.cast.unit(leader).zip(roles));
            members.for_each(|(entity, role)| sorts[entity] = role.sort);
        }
        sorts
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

    #[inline(always)]
    pub fn each_member(&self, state: &[u64], mut visit: impl FnMut(Members)) {
        for &(field, info) in &self.loners {
            visit(Members { count: 1, location: field.get(state) as usize, info });
        }
        for &class in &self.crowds {
            self.classes[class].each_batch(class, state, &mut |batch| {
                for &info in &self.classes[class].roles {
                    visit(Members { count: batch.count, location: batch.location(info), info });
                }
            });
        }
    }

    /// A shared counter, or the sum of the own ones of a sort, which must have them.
    #[inline]
    pub fn counter(&self, game: &Game, state: &[u64], counter: CounterId, holder: Option<SortId>) -> u64 {
        let Some(Sort { class, role, entity, .. }) = holder.map(|sort| self.sorts[sort]) else {
            return self.shared_counters[counter].get(state);
        };
        let (packed, index) =
            (&self.classes[class], game.cast.profile(entity).counter_index(counter).unwrap_or(0));
        let mut sum = 0;
        packed.each_batch(class, state, &mut |batch| {
            sum += u64::from(batch.counter(packed.roles[role], index)) * batch.count as u64
        });
        sum
    }

    /// How many entities are not at their goal.
    pub fn away(&self, state: &[u64]) -> usize {
        let mut away = 0;
        self.each_member(state, |members| away += if members.is_away() { members.count } else { 0 });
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
        // The rows of each class go to its units, the highest-numbered first.
        let (mut class, mut named) = (0, 0);
        self.each_batch(state, |batch| {
            if std::mem::replace(&mut class, batch.class) != batch.class {
                named = 0;
            }
            let packed = &self.classes[class];
            for &leader in packed.class.leaders.iter().rev().skip(named).take(batch.count) {
                for (entity, role) in game.cast.unit(leader).zip(&packed.roles) {
                    whereabouts.put(entity, Location::at_index(batch.location(*role), self.places));
                }
            }
            named += batch.count;
        });
        whereabouts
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
