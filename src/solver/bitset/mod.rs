//! Bit-parallel breadth-first search over all positions, for two banks and few, distinct entities.
//!
//! A position is a number with a bit for each entity: with the farmer, wolf, goat and cabbage, 0b0101 has the farmer and
//! the goat across. A set of positions is a row of [`tile`]s. Layer n holds exactly the lawful positions that n crossings
//! reach and no fewer do, for the same side of the raft and the same phase. So the first layer with a goal gives a best
//! plan, and an empty layer proves that there is none.
//!
//! Layers are built bottom-up (Beamer, Asanović and Patterson, "Direction-optimizing breadth-first search", 2012). In a
//! [`Mirrored`] game the search is bidirectional for free (Pohl, 1971), as the backward layers are images of the forward ones.
//!
//! Where crossings take time, [`timed`] keeps a cost for each position instead of a bit.

mod bits;
mod breadth_first;
mod counting;
mod crew_trie;
mod expansion;
mod lawful;
mod pairs;

mod solving;
mod tile;
mod timed;

use self::bits::Bits;
pub use self::breadth_first::Stepping;
pub use self::counting::{Reachable, count_by_bitset};
pub use self::solving::solve;
use self::tile::LOW_BITS;
use super::layout::Layout;
use crate::game::{Classic, Game, LoadUse, Location, Whereabouts, crews};
use crate::search::{Budget, Objective};

const MAX_ENTITIES: usize = 31;
const MAX_PHASES: u64 = 16;
/// Each comparison in a rule gets tables of its own.
const MAX_RULE_SIZE: u64 = 20_000;

/// A classic game on two banks, with no memory of the load, that is small enough to number its positions. The raft's side
/// follows from the number of crossings. If those take time, that is what it minimises, and no rule reads their index.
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
        let suits_times = !game.is_timed() || (game.objective == Objective::Time && game.cycle.phases() == 1);
        (game.has_two_banks() && suits_times && forgets_loads && fits)
            .then(|| Classic::of(game).ok().map(Self))?
    }

    /// `None` also where the method lacks room, or a search on the layout would be quicker.
    pub fn if_worthwhile(game: &'a Game, layout: &Layout, budget: &Budget) -> Option<Self> {
        Self::of(game).filter(|banks| banks.has_room(budget) && banks.beats_counting(layout))
    }

    /// A stored state costs about as much as a thousand positions of a bitset, or ten of a table.
    fn beats_counting(&self, layout: &Layout) -> bool {
        layout.most_states() * if self.0.game.is_timed() { 10.0 } else { 1_000.0 }
            > 2.0 * self.positions() as f64
    }

    /// For one side of the raft.
    fn positions(&self) -> u64 {
        1 << self.0.game.cast.entities.len()
    }

    /// A part of the work that a search takes, in the units of a [`crate::search::Meter`].
    pub fn work(&self) -> u64 {
        let game = self.0.game;
        if !game.is_timed() {
            return self.positions() / 2;
        }
        let (cast, seats) = (game.cast.entities.len() as u64, crews::most_aboard(game, 0) as u64);
        self.positions() * num_integer::binomial(cast, seats.min(cast / 2)) / 32
    }

    /// Whether there is room for the positions of both sides, and as much again for layers or the queue.
    fn has_room(&self, budget: &Budget) -> bool {
        let bits = if self.0.game.is_timed() { u32::BITS } else { 1 };
        4 * self.positions() * u64::from(bits) / 8 <= budget.table_memory() as u64
    }
}

impl Mirrored {
    pub fn of(classic @ Classic { game, raft_end, .. }: &Classic, start: &Whereabouts) -> Option<Self> {
        let crosses = |entity| {
            start.location(entity) == Location::Place(0) && game.cast.profile(entity).goal == Some(1)
        };
        (game.cast.entities.len() >= LOW_BITS
            && game.cycle.phases() == 1
            && game.route(0, 1).map(|route| route.time) == game.route(1, 0).map(|route| route.time)
            && start.rafts == [Some(0)]
            && *raft_end != Some(0)
            && game.cast.ids().all(crosses)
            && classic.treats_the_banks_alike())
        .then_some(Self(()))
    }
}
