//! The [`History`] before the next crossing, as a part of a packed state.

use crate::game::{Game, History, LoadUse, Position};
use crate::search::{Allocator, Field};

/// Each field has no bits unless a rule reads it, so that states do not differ in what cannot matter.
#[derive(Clone, Copy, Debug)]
pub struct HistoryFields {
    /// The phase of the next crossing, less one.
    phase: Field,
    /// One more than the load, and 0 before the first crossing.
    previous_load: Field,
}

impl HistoryFields {
    pub fn new(game: &Game, allocator: &mut Allocator) -> Self {
        Self {
            phase: allocator.field(game.cycle.phases() - 1),
            previous_load: allocator.field(match game.load_use {
                LoadUse::Remembered => game.cast.total_weight() as u64 + 1,
                LoadUse::Ignored | LoadUse::Limited => 0,
            }),
        }
    }

    pub fn is_empty(self) -> bool {
        self.phase.is_empty() && self.previous_load.is_empty()
    }

    pub fn holds_load(self) -> bool {
        !self.previous_load.is_empty()
    }

    /// Its index is the phase, which every rule treats as it does the true index.
    #[inline]
    pub fn get(&self, game: &Game, state: &[u64]) -> History {
        let previous_load = self.previous_load.get(state).checked_sub(1).map(|load| load as i64);
        game.history(self.phase.get(state) + 1, previous_load)
    }

    #[inline]
    pub fn set(&self, game: &Game, state: &mut [u64], index: u64, previous_load: Option<i64>) {
        if !self.phase.is_empty() {
            self.phase.set(state, game.cycle.phase(index) - 1);
        }
        self.previous_load.set(state, previous_load.map_or(0, |load| load as u64 + 1));
    }

    pub fn encode(self, game: &Game, position: &Position, state: &mut [u64]) {
        self.set(game, state, u64::from(position.cost.steps) + 1, position.previous_load);
    }

    pub fn clear_load(self, state: &mut [u64]) {
        self.previous_load.set(state, 0);
    }

    pub fn clear(self, state: &mut [u64]) {
        self.phase.set(state, 0);
        self.clear_load(state);
    }
}
