//! Proofs that the bitset method, and its short cut, apply to a game.

use super::tile::LOW_BITS;
use crate::game::{Classic, Game, LoadUse, Location, Whereabouts};
use crate::search::Budget;
use crate::solver::layout::Layout;

const MAX_ENTITIES: usize = 31;
const MAX_PHASES: u64 = 16;
/// Each comparison in a rule gets tables of its own.
const MAX_RULE_SIZE: u64 = 20_000;

/// A classic game on two banks, with no times and no memory of the load, that is small enough for a bit
/// for each position. Every crossing then costs the same, and the raft's side follows from their number.
pub struct TwoBanks<'a>(pub(super) Classic<'a>);

/// A game that swapping the banks turns into itself, played backwards.
pub struct Mirrored(());

impl<'a> TwoBanks<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let forgets_loads = match game.load_use {
            LoadUse::Ignored | LoadUse::Limited => true,
            LoadUse::Remembered => false,
        };
        let fits = game.cast.entities.len() <= MAX_ENTITIES
            && game.cycle.phases() <= MAX_PHASES
            && game.judging_work() <= MAX_RULE_SIZE;
        (game.has_two_banks() && !game.is_timed() && forgets_loads && fits)
            .then(|| Classic::of(game).ok().map(Self))?
    }

    /// `None` also where the method lacks room, or a search on the layout would be quicker.
    pub fn if_worthwhile(game: &'a Game, layout: &Layout, budget: &Budget) -> Option<Self> {
        Self::of(game).filter(|banks| banks.has_room(budget) && banks.beats_counting(layout))
    }

    /// A stored state costs about as much as a thousand positions of a bitset.
    fn beats_counting(&self, layout: &Layout) -> bool {
        layout.most_states() * 1_000.0 > 2_f64.powi(self.0.game.cast.entities.len() as i32 + 1)
    }

    /// A part of the work that a search takes, in the units of a [`Meter`].
    pub fn work(&self) -> u64 {
        1 << self.0.game.cast.entities.len().saturating_sub(1)
    }

    /// Whether there is room for the open positions of both sides, and as much again for layers.
    fn has_room(&self, budget: &Budget) -> bool {
        4 * (1_u64 << self.0.game.cast.entities.len()) / 8 <= budget.table_memory() as u64
    }
}

impl Mirrored {
    pub fn of(
        Classic { game, raft_start: _, raft_end, land_guards }: &Classic,
        start: &Whereabouts,
    ) -> Option<Self> {
        let crosses = |entity| {
            start.location(entity) == Location::Place(0) && game.cast.profile(entity).goal == Some(1)
        };
        (game.cast.entities.len() >= LOW_BITS
            && game.cycle.phases() == 1
            && start.rafts == [Some(0)]
            && *raft_end != Some(0)
            && game.cast.ids().all(crosses)
            && land_guards.iter().all(|guard| guard.scope.covers(0) == guard.scope.covers(1)))
        .then_some(Self(()))
    }
}
