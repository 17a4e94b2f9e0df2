//! The units of a position by name, sorted into those that are alike and in the same state.

use std::collections::{BTreeMap, BTreeSet};

use super::EntityId;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stock {
    pub class: usize,
    /// As [`super::Census::add`] takes them.
    pub digits: Vec<u32>,
}

/// The leaders of each stock that has any.
#[derive(Clone, Debug, Default)]
pub struct Roster(BTreeMap<Stock, BTreeSet<EntityId>>);

impl Roster {
    pub fn insert(&mut self, stock: &Stock, leader: EntityId) {
        match self.0.get_mut(stock) {
            Some(leaders) => _ = leaders.insert(leader),
            None => _ = self.0.insert(stock.clone(), BTreeSet::from([leader])),
        }
    }

    pub fn remove(&mut self, stock: &Stock, leader: EntityId) {
        if self.0.get_mut(stock).is_some_and(|leaders| leaders.remove(&leader) && leaders.is_empty()) {
            self.0.remove(stock);
        }
    }

    /// Lowest first.
    pub fn leaders(&self, stock: &Stock) -> impl Iterator<Item = EntityId> + use<'_> {
        self.0.get(stock).into_iter().flatten().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Stock, &BTreeSet<EntityId>)> {
        self.0.iter()
    }
}
