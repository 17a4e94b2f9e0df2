//! Breadth-first search over bitsets of all positions, for two places and few, distinct entities.
//!
//! A position is a number with a bit for each entity, and a set of positions is a row of [`tile`]s. Layer n holds
//! exactly the lawful positions that n crossings reach and no fewer do, for the same side of the raft and the same
//! phase. So the first layer with a goal gives a best plan, and an empty layer proves that there is none.

mod breadth_first;
mod counting;
mod crew_trie;
mod expansion;
mod layer;
mod pairs;
mod rule_masks;
mod solving;
mod tile;
mod two_banks;

pub use self::breadth_first::Stepping;
pub use self::counting::{Reachable, count_by_bitset};
pub use self::solving::solve;
pub use self::two_banks::TwoBanks;
