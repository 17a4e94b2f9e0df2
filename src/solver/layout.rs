//! A position packed into words, on counts.
//!
//! A unit's *spread* is the place of each of its members. A class of several units keeps one counter
//! for each spread, so ten thousand missionaries take 28 bits. A lone unit keeps its spread itself.

use crate::puzzle::{Class, Likeness, Position, Whereabouts, classes};
use crate::scenario::{EntityId, LoadUse, PlaceId, Scenario, Share};
use crate::search::{Allocator, Field};

/// A place for each role, [`Layout::place_bits`] apart.
pub type Spread = u32;

/// Past this many spreads, counters would take more room than telling the units apart.
const MAX_COUNTERS: usize = 1024;

#[derive(Debug)]
pub enum Fields {
    Lone(Field),
    /// Sorted by spread.
    Counted(Vec<(Spread, Field)>),
}

/// Some of the roles of one unit, boarding together.
#[derive(Debug, Default)]
pub struct Parcel {
    pub seats: usize,
    pub weight: i64,
    pub time: i64,
    pub shares: Vec<Share>,
    /// A 1 in the lowest bit of the place of each of its roles.
    pub places: Spread,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub goal: Option<PlaceId>,
    pub rowing: Option<usize>,
    pub weight: i64,
}

#[derive(Debug)]
pub struct Packed {
    pub class: Class,
    pub fields: Fields,
    pub members: Vec<Member>,
    /// Indexed by a bit for each role.
    pub parcels: Vec<Parcel>,
}

/// The units of one class that have one spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    pub class: usize,
    pub spread: Spread,
    pub count: usize,
}

#[derive(Debug)]
pub struct Layout {
    pub classes: Vec<Packed>,
    pub words: usize,
    pub raft: Field,
    /// The phase of the next crossing, less one.
    pub phase: Field,
    /// 0 before the first crossing; no bits unless a rule reads it.
    pub previous_load: Field,
    place_bits: u32,
}

impl Layout {
    pub fn new(scenario: &Scenario, start: &Whereabouts, likeness: Likeness) -> Self {
        let places = scenario.places.len();
        let place_bits = (places - 1).ilog2() + 1;
        let mut allocator = Allocator::default();
        let raft = allocator.field(places as u64 - 1);
        let phase = allocator.field(scenario.cycle.phases() - 1);
        let previous_load = allocator.field(if scenario.load_use == LoadUse::Remembered {
            scenario.total_weight() as u64
        } else {
            0
        });
        let countable = |class: Class| {
            if places.saturating_pow(class.roles as u32) <= MAX_COUNTERS {
                return vec![class];
            }
            class.units().map(|unit| Class { members: unit.to_vec(), ..class }).collect()
        };
        let mut classes: Vec<Class> =
            classes(scenario, start, likeness).into_iter().flat_map(countable).collect();
        // Slowest first, which is the order in which the time bound reads them.
        classes.sort_by_cached_key(|class| std::cmp::Reverse(scenario.kind(class.members[0]).time));
        let classes = classes
            .into_iter()
            .map(|class| Packed::new(scenario, class, place_bits, &mut allocator))
            .collect();
        Self { classes, words: allocator.words(), raft, phase, previous_load, place_bits }
    }

    /// For states that people look at: entities with names of their own stay apart, unless that makes too many.
    pub fn readable(scenario: &Scenario, start: &Whereabouts) -> Self {
        Some(Self::new(scenario, start, Likeness::WithinKinds))
            .filter(|layout| layout.most_states(scenario.places.len()) <= 20_000.0)
            .unwrap_or_else(|| Self::new(scenario, start, Likeness::Full))
    }

    #[inline]
    pub fn place(&self, spread: Spread, role: usize) -> PlaceId {
        (spread >> (role as u32 * self.place_bits) & ((1 << self.place_bits) - 1)) as PlaceId
    }

    /// A bit for each role of the stock that is at a place.
    #[inline]
    pub fn roles_at(&self, stock: Stock, place: PlaceId) -> usize {
        (0..self.classes[stock.class].class.roles)
            .map(|role| usize::from(self.place(stock.spread, role) == place) << role)
            .sum()
    }

    pub fn spread(&self, unit: &[EntityId], whereabouts: &Whereabouts) -> Spread {
        unit.iter()
            .rev()
            .fold(0, |spread, &entity| spread << self.place_bits | whereabouts.place(entity) as Spread)
    }

    #[inline]
    pub fn each_stock(&self, state: &[u64], mut visit: impl FnMut(Stock)) {
        for (class, packed) in self.classes.iter().enumerate() {
            match &packed.fields {
                Fields::Lone(field) => visit(Stock { class, spread: field.get(state) as Spread, count: 1 }),
                Fields::Counted(counters) => {
                    for &(spread, field) in counters {
                        match field.get(state) as usize {
                            0 => {}
                            count => visit(Stock { class, spread, count }),
                        }
                    }
                }
            }
        }
    }

    /// Visits each role of each stock, with its place.
    #[inline]
    pub fn each_member(&self, state: &[u64], mut visit: impl FnMut(Stock, usize, &Member, PlaceId)) {
        self.each_stock(state, |stock| {
            for (role, member) in self.classes[stock.class].members.iter().enumerate() {
                visit(stock, role, member, self.place(stock.spread, role));
            }
        });
    }

    /// How many entities are not at their goal.
    pub fn away(&self, state: &[u64]) -> usize {
        let mut away = 0;
        self.each_member(state, |stock, _, member, place| {
            away += if member.goal.is_some_and(|goal| goal != place) { stock.count } else { 0 };
        });
        away
    }

    pub fn encode(&self, scenario: &Scenario, position: &Position) -> Vec<u64> {
        let mut state = self.encode_whereabouts(&position.whereabouts);
        self.phase.set(&mut state, scenario.cycle.phase(position.crossings + 1) - 1);
        self.previous_load.set(&mut state, position.previous_load.unwrap_or(0) as u64);
        state
    }

    pub fn encode_whereabouts(&self, whereabouts: &Whereabouts) -> Vec<u64> {
        let mut state = vec![0; self.words];
        self.raft.set(&mut state, whereabouts.raft as u64);
        for packed in &self.classes {
            for spread in packed.class.units().map(|unit| self.spread(unit, whereabouts)) {
                let (word, amount) = packed.contribution(spread);
                state[word] += amount;
            }
        }
        state
    }

    pub fn has_memory(&self) -> bool {
        !self.phase.is_empty() || !self.previous_load.is_empty()
    }

    /// The state with only who is where, and the raft, left in it.
    pub fn without_memory(&self, state: &[u64]) -> Vec<u64> {
        let mut position = state.to_vec();
        self.phase.set(&mut position, 0);
        self.previous_load.set(&mut position, 0);
        position
    }

    /// One of the positions that a state stands for.
    pub fn decode(&self, state: &[u64]) -> Whereabouts {
        let entities = self.classes.iter().map(|packed| packed.class.members.len()).sum();
        let mut whereabouts = Whereabouts::new(vec![0; entities], self.raft.get(state) as PlaceId);
        let mut units: Vec<_> = self.classes.iter().map(|packed| packed.class.units().rev()).collect();
        self.each_stock(state, |stock| {
            for (role, &entity) in
                units[stock.class].by_ref().take(stock.count).flat_map(|unit| unit.iter().enumerate())
            {
                whereabouts.put(entity, self.place(stock.spread, role));
            }
        });
        whereabouts
    }

    /// About how many states there could be, rules aside.
    pub fn most_states(&self, places: usize) -> f64 {
        let ways = |packed: &Packed| match &packed.fields {
            Fields::Lone(_) => (places as f64).powi(packed.class.roles as i32),
            Fields::Counted(counters) => (1..counters.len())
                .map(|bar| (packed.class.units().len() + bar) as f64 / bar as f64)
                .product(),
        };
        self.classes.iter().map(ways).product::<f64>() * places as f64
    }
}

impl Packed {
    fn new(scenario: &Scenario, class: Class, place_bits: u32, allocator: &mut Allocator) -> Self {
        let (units, unit) = (class.units().len(), class.first_unit());
        let fields = if units == 1 {
            Fields::Lone(allocator.field((1 << (place_bits * class.roles as u32)) - 1))
        } else {
            let places = 0..scenario.places.len() as Spread;
            let spreads = unit.iter().fold(vec![0], |spreads: Vec<Spread>, _| {
                spreads
                    .iter()
                    .flat_map(|spread| places.clone().map(move |place| spread << place_bits | place))
                    .collect()
            });
            Fields::Counted(
                spreads.into_iter().map(|spread| (spread, allocator.field(units as u64))).collect(),
            )
        };
        let member = |&entity: &EntityId| {
            let kind = scenario.kind(entity);
            Member { goal: kind.to, rowing: kind.rowing, weight: kind.weight }
        };
        let parcels =
            (0..1 << class.roles).map(|roles| Parcel::new(scenario, unit, roles, place_bits)).collect();
        Self { members: unit.iter().map(member).collect(), parcels, fields, class }
    }

    /// Which word a unit with this spread adds to, and how much.
    #[inline]
    pub fn contribution(&self, spread: Spread) -> (usize, u64) {
        match &self.fields {
            Fields::Lone(field) => (field.word, u64::from(spread) << field.shift),
            Fields::Counted(counters) => {
                let field = counters[counters.partition_point(|counter| counter.0 < spread)].1;
                (field.word, 1 << field.shift)
            }
        }
    }
}

impl Parcel {
    fn new(scenario: &Scenario, unit: &[EntityId], roles: usize, place_bits: u32) -> Self {
        let mut parcel = Self::default();
        for (role, &entity) in unit.iter().enumerate().filter(|(role, _)| roles >> role & 1 == 1) {
            let kind = scenario.kind(entity);
            parcel.seats += 1;
            parcel.weight += kind.weight;
            parcel.time = parcel.time.max(kind.time);
            parcel.places |= 1 << (role as u32 * place_bits);
            parcel.shares.extend(scenario.shares(entity));
        }
        parcel
    }
}
