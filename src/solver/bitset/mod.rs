//! Bit-parallel breadth-first search over all positions, for two banks and few, distinct entities.
//!
//! A position is a number with a bit for each entity: with the farmer, wolf, goat and cabbage, 0b0101 has the farmer and
//! the goat across. A set of positions is a row of [`tile`]s. Layer n holds exactly the lawful positions that n crossings
//! reach and no fewer do, for the same side of the raft and the same phase. So the first layer with a goal gives a best
//! plan, and an empty layer proves that there is none.
//!
//! Layers are built bottom-up (Beamer, Asanović and Patterson, "Direction-optimizing breadth-first search", 2012). In a
//! [`Mirrored`] game the search is bidirectional for free (Pohl, 1971), as the backward layers are images of the forward ones.

mod breadth_first;
mod counting;
mod crew_trie;
mod expansion;
mod pairs;
mod rule_masks;
mod solving;
mod tile;

pub use self::breadth_first::Stepping;
pub use self::counting::{Reachable, count_by_bitset};
pub use self::solving::solve;
use self::tile::LOW_BITS;
use super::layout::Layout;
use crate::game::{Classic, Game, LoadUse, Location, Whereabouts};
use crate::search::Budget;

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
    pub fn of(classic @ Classic { game, raft_end, .. }: &Classic, start: &Whereabouts) -> Option<Self> {
        let crosses = |entity| {
            start.location(entity) == Location::Place(0) && game.cast.profile(entity).goal == Some(1)
        };
        (game.cast.entities.len() >= LOW_BITS
            && game.cycle.phases() == 1
            && start.rafts == [Some(0)]
            && *raft_end != Some(0)
            && game.cast.ids().all(crosses)
            && classic.treats_the_banks_alike())
        .then_some(Self(()))
    }
}
