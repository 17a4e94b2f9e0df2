//! Best-first search over packed states, with limits, progress and cancelling. It knows nothing of rivers.
//!
//! A graph is a [`Space`]. A [`Query`] says how to search it, the [`engine`] does so, and the paths are kept in a [`Tree`].
//! All work is counted on a [`Meter`]: every table books its memory before it grows, and every loop ticks, which is
//! where the limits of a [`Budget`] take effect. A stopped search gives a [`Stop`], which cannot be taken for a proof.
//!
//! ```ignore
//! let query = Query { strategy: Strategy::AStar, ..query };
//! if let (Outcome::Found(goal), tree) = search::run(&space, query, &mut Meter::new(&budget))? {
//!     let states = tree.path(goal).into_iter().map(|node| tree.state(node));
//! }
//! ```

mod budget;
mod cost;
mod engine;
mod machine;
mod observer;
mod packing;
mod query;
mod store;
#[cfg(test)]
mod tests;
mod tree;

pub use self::budget::{Budget, Meter, MethodName, Monitor, Stats, Stop};
pub use self::cost::{Cost, Limits, Objective, Rank};
pub use self::engine::{Coverage, Outcome, Search, explore, run};
pub use self::observer::{Observer, Recorder, Recording, Visit, WhenFull};
pub use self::packing::{Allocator, Field};
pub use self::query::{Entry, Query, Strategy, Until};
pub use self::store::StateStore;
pub use self::tree::{NodeId, Tree};

/// Whether a visitor wants further successors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    More,
    Enough,
}

/// A graph whose states are all the same number of words long.
pub trait Space {
    fn start(&self) -> Vec<u64>;

    fn is_goal(&self, state: &[u64]) -> bool;

    /// Where paths compete by how they end: the score of a state in which one may end. A goal has the highest score
    /// that there could be, and if none can be reached, the search gives the highest ending that can.
    fn score(&self, _state: &[u64]) -> Option<i64> {
        None
    }

    /// A cost that no path to a goal outranks, and that none beats in its time or, under a limit on
    /// steps, in its steps; `None` if there is no path. Only paths that keep the limits after `spent` count.
    fn bound(&self, _state: &[u64], _spent: Cost) -> Option<Cost> {
        Some(Cost::default())
    }

    /// Visits each successor with the time of the step to it, always in the same order.
    fn expand(
        &self,
        state: &[u64],
        pruning: Pruning,
        meter: &mut Meter,
        visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop>;
}

/// What lets an expansion leave steps out, if it cares to.
#[derive(Clone, Copy, Debug)]
pub struct Pruning {
    /// The cost of coming here. A successor that was visited at no greater cost is not needed again.
    pub spent: Cost,
    /// A step is not needed if the rest of every path that takes it has an objective above this.
    pub most: Option<u64>,
}
