//! The units of a position by name, sorted into those that are alike and in the same state.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::EntityId;

/// Units in the same state are interchangeable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitState {
    pub class: usize,
    /// As [`crate::game::Counts::add`] takes them.
    pub digits: Vec<u32>,
}

/// The leaders of the units in each state, for the states that have any.
#[derive(Clone, Debug, Default)]
pub struct Roster(BTreeMap<UnitState, BTreeSet<EntityId>>);

impl Roster {
    pub fn insert(&mut self, state: &UnitState, leader: EntityId) {
        match self.0.get_mut(state) {
            Some(leaders) => _ = leaders.insert(leader),
            None => _ = self.0.insert(state.clone(), BTreeSet::from([leader])),
        }
    }

    pub fn remove(&mut self, state: &UnitState, leader: EntityId) {
        if self.0.get_mut(state).is_some_and(|leaders| leaders.remove(&leader) && leaders.is_empty()) {
            self.0.remove(state);
        }
    }

    /// Lowest first.
    pub fn leaders(&self, state: &UnitState) -> impl Iterator<Item = EntityId> + use<'_> {
        self.0.get(state).into_iter().flatten().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&UnitState, &BTreeSet<EntityId>)> {
        self.0.iter()
    }
}
