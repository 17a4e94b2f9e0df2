//! The numbers by which the parts of a game refer to each other.

/// Entities are numbered from 0 in the order of the file, a family's members in a row.
pub type EntityId = usize;
pub type PlaceId = usize;
pub type RaftId = usize;
pub type CounterId = usize;
/// A weighted head count that some rule reads.
pub type TallyId = usize;
/// A value of entities that some rule reads one by one, as `most` and `my` do.
pub type ValueId = usize;

pub const MAX_PLACES: usize = 16;
pub const MAX_RAFTS: usize = 8;

/// Something that can forbid a crossing, and so can be blamed or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleId(pub usize);
