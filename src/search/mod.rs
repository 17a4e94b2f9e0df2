//! Graph search over packed states, with limits, progress and cancelling.

mod budget;
mod cost;
mod engine;
mod machine;
mod observer;
mod packing;
mod query;
mod recorder;
mod space;
mod store;
#[cfg(test)]
mod tests;
mod tree;

pub use budget::{Budget, Meter, MethodName, Monitor, Stats, Stop};
pub use cost::{Cost, Limits, Objective, Rank};
pub use engine::{Coverage, Outcome, Search, explore, run};
pub use observer::Observer;
pub use packing::{Allocator, Field};
pub use query::{Entry, Query, Strategy, Until};
pub use recorder::{Recorder, Recording, WhenFull};
pub use space::{Flow, Space};
pub use store::StateStore;
pub use tree::{NodeId, Tree};
