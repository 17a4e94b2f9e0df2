//! The entities, as far as the rules can tell them apart, and the classes of those who are interchangeable.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Bounds, CounterId, EntityId, Game, PlaceId, TallyId};

/// What an entity adds to a tally of any group that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    pub tally: TallyId,
    pub amount: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnCounter {
    pub counter: CounterId,
    pub bounds: Bounds,
}

/// Everything about an entity that the judge can read. It sees nothing else, so entities with equal
/// profiles are interchangeable, and a new field counts towards that by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Sorted by tally.
    pub shares: Vec<Share>,
    /// 0 if no rule reads the load.
    pub weight: i64,
    /// 0 unless a crew takes its slowest member's time.
    pub time: u64,
    /// An index into [`super::Game::rowing`]; `None` if it never rows.
    pub rowing: Option<usize>,
    /// `None` if it may end anywhere.
    pub goal: Option<PlaceId>,
    /// By [`super::ValueId`].
    pub values: Vec<Option<i64>>,
    pub counters: Vec<OwnCounter>,
}

/// Equally large families that `[i]` rules tie together. Their i-th members form a *unit*, such as a couple.
/// An entity outside any party is a unit by itself. A unit is known by its first member, its *leader*.
#[derive(Clone, Debug)]
pub struct Party {
    /// The first member of each family.
    pub firsts: Vec<EntityId>,
    pub units: usize,
}

impl Party {
    pub const MAX_FAMILIES: usize = 6;
}

#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub party: usize,
    /// The family's index in its party.
    pub index: usize,
}

/// A bit for each role of a unit.
pub type Roles = usize;

#[derive(Clone, Copy, Debug)]
pub struct Entity {
    /// An index into [`Cast::profiles`].
    pub profile: usize,
    pub start: PlaceId,
    pub role: Option<Role>,
    /// Its entry of `Entities`.
    pub entry: usize,
    /// Whether it is of a family whose members do not differ, and no rule indexes or names it.
    pub is_nameless: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cast {
    pub entities: Vec<Entity>,
    pub profiles: Vec<Profile>,
    pub parties: Vec<Party>,
    pub tally_count: usize,
    /// Where each entity's own counters start in a list of everyone's, and where that list ends.
    first_counters: Vec<usize>,
}

impl Profile {
    pub fn share_in(&self, tally: TallyId) -> i64 {
        // A family's share and a member's own are listed apart.
        let first = self.shares.partition_point(|share| share.tally < tally);
        self.shares[first..].iter().take_while(|share| share.tally == tally).map(|share| share.amount).sum()
    }

    /// Of its own counter.
    pub fn bounds(&self, counter: CounterId) -> Option<Bounds> {
        Some(self.counters[self.counter_index(counter)?].bounds)
    }

    pub fn counter_index(&self, counter: CounterId) -> Option<usize> {
        self.counters.iter().position(|own| own.counter == counter)
    }
}

impl Cast {
    /// Equal profiles are merged.
    pub fn new(
        mut entities: Vec<Entity>,
        profiles: Vec<Profile>,
        parties: Vec<Party>,
        tally_count: usize,
    ) -> Self {
        let mut ids = HashMap::new();
        let firsts: Vec<usize> =
            (0..).zip(&profiles).map(|(index, profile)| *ids.entry(profile).or_insert(index)).collect();
        drop(ids);
        let (mut kept, mut renumbered) = (Vec::new(), Vec::new());
        for (index, profile) in profiles.into_iter().enumerate() {
            renumbered.push(if firsts[index] == index { kept.len() } else { renumbered[firsts[index]] });
            kept.extend((firsts[index] == index).then_some(profile));
        }
        let mut first_counters = vec![0];
        for entity in &mut entities {
            entity.profile = renumbered[entity.profile];
            first_counters
                .push(first_counters[first_counters.len() - 1] + kept[entity.profile].counters.len());
        }
        Self { entities, profiles: kept, parties, tally_count, first_counters }
    }

    pub fn ids(&self) -> Range<EntityId> {
        0..self.entities.len()
    }

    #[inline]
    pub fn profile(&self, entity: EntityId) -> &Profile {
        &self.profiles[self.entities[entity].profile]
    }

    /// Where an entity's own counters are in a list of everyone's.
    pub fn counters_of(&self, entity: EntityId) -> Range<usize> {
        self.first_counters[entity]..self.first_counters[entity + 1]
    }

    #[inline]
    pub fn party(&self, entity: EntityId) -> Option<usize> {
        self.entities[entity].role.map(|role| role.party)
    }

    pub fn role_index(&self, entity: EntityId) -> usize {
        self.entities[entity].role.map_or(0, |role| role.index)
    }

    pub fn leader(&self, entity: EntityId) -> EntityId {
        self.entities[entity].role.map_or(entity, |role| {
            let firsts = &self.parties[role.party].firsts;
            firsts[0] + entity - firsts[role.index]
        })
    }

    pub fn leaders(&self) -> impl Iterator<Item = EntityId> {
        self.ids().filter(|&entity| self.role_index(entity) == 0)
    }

    /// The leaders of the units that some entities belong to, ascending.
    pub fn leaders_of(&self, entities: &[EntityId]) -> Vec<EntityId> {
        let mut leaders: Vec<EntityId> = entities.iter().map(|&entity| self.leader(entity)).collect();
        leaders.sort_unstable();
        leaders.dedup();
        leaders
    }

    /// The roles of a unit whose members are in a sorted list.
    #[inline]
    pub fn roles_among(&self, leader: EntityId, sorted: &[EntityId]) -> Roles {
        let bit = |(role, entity)| usize::from(sorted.binary_search(&entity).is_ok()) << role;
        self.unit(leader).enumerate().map(bit).sum()
    }

    /// The members of a unit, in the order of their roles.
    #[inline]
    pub fn unit(&self, leader: EntityId) -> impl ExactSizeIterator<Item = EntityId> + Clone {
        let firsts = self.party(leader).map_or(&[0][..], |party| &self.parties[party].firsts);
        firsts.iter().map(move |first| leader + first - firsts[0])
    }

    /// The units that a test is tried on: one empty one, if it has no `[i]`.
    pub fn instances(&self, party: Option<usize>) -> Vec<Vec<EntityId>> {
        let units = |party: &Party| {
            (0..party.units).map(|unit| self.unit(party.firsts[0] + unit).collect()).collect()
        };
        party.map_or(vec![Vec::new()], |party| units(&self.parties[party]))
    }

    /// The least weight of those who may ever row; 0 if nobody may.
    pub fn lightest_rower(&self) -> i64 {
        let rowers = self.ids().map(|entity| self.profile(entity)).filter(|profile| profile.rowing.is_some());
        rowers.map(|profile| profile.weight).min().unwrap_or(0)
    }

    pub fn total_weight(&self) -> i64 {
        self.ids().map(|entity| self.profile(entity).weight).sum()
    }
}

/// How much to merge, among units whose members have the same profiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Full,
    /// Nameless members are merged only with their own family, so that they can be counted as such.
    FamiliesApart,
    /// Only members of one entry of `Entities` are merged.
    WithinEntries,
}

/// Interchangeable units.
#[derive(Clone, Debug)]
pub struct Class {
    /// Ascending.
    pub leaders: Vec<EntityId>,
}

/// Units are alike when their members have the same profiles, and `state_of` their leaders is the same.
pub fn classes(game: &Game, likeness: Likeness, state_of: impl Fn(EntityId) -> Vec<u32>) -> Vec<Class> {
    let mut known: HashMap<Vec<usize>, usize> = HashMap::with_capacity(game.cast.profiles.len());
    let (mut classes, mut key) = (Vec::<Class>::new(), Vec::new());
    for leader in game.cast.leaders() {
        let entity = game.cast.entities[leader];
        let is_apart = match likeness {
            Likeness::Full => false,
            Likeness::FamiliesApart => entity.is_nameless,
            Likeness::WithinEntries => true,
        };
        key.clear();
        key.extend(
            [game.cast.party(leader), is_apart.then_some(entity.entry)].map(|id| id.map_or(0, |id| id + 1)),
        );
        key.extend(game.cast.unit(leader).map(|member| game.cast.entities[member].profile));
        key.extend(state_of(leader).into_iter().map(|digit| digit as usize));
        let class = *known.entry_ref(&key[..]).or_insert(classes.len());
        if class == classes.len() {
            classes.push(Class { leaders: Vec::new() });
        }
        classes[class].leaders.push(leader);
    }
    classes
}
