//! The rules of a puzzle, compiled to numbers, and the one judge of a crossing.
//!
//! A [`Game`] has no names or spans. Play, `verify` and the search all describe a crossing in a
//! [`Counts`] and ask [`judge`]. A method that assumes more than the judge does must first get a value
//! that proves its assumptions, such as [`Classic`].

mod assumptions;
mod cast;
pub mod condition;
mod counts;
pub mod crews;
mod cycle;
mod definition;
mod expr;
mod ids;
mod interval;
mod judge;
mod likeness;
mod location;
mod obstacle;
pub mod odometer;
mod plan;
mod position;
mod reading;
mod relax;
mod rules;
mod symmetry;
mod term;
mod whereabouts;
mod worth;

pub use assumptions::{Classic, Feature, Flows, PlainGuard, PlainTerm, SingleFerry};
pub use cast::{Cast, Entity, OwnCounter, Party, Profile, Role, Roles, Share};
pub use condition::History;
pub use counts::{Counts, Member};
pub use cycle::Cycle;
pub use definition::{Game, Leg, Raft, Route};
pub use expr::{Comparison, Expr, Operator};
pub use ids::{CounterId, EntityId, MAX_PLACES, MAX_RAFTS, PlaceId, RaftId, RuleId, TallyId, ValueId};
pub use interval::Interval;
pub use judge::{Site, Violation, judge};
pub use likeness::{Class, Likeness, classes};
pub use location::Location;
pub use obstacle::{Findings, Obstacle};
pub use plan::{Crossing, Plan, Step};
pub use position::{Position, Refusal};
pub use rules::{
    AllowedLoads, Bounds, Counter, CounterRange, DurationLine, Goal, Guard, Limit, LoadUse, Measure, RaftSet,
    Scaled, Scope, Score, Test, Timing,
};
pub use symmetry::Renumbered;
pub use term::{Among, CrewPart, Fold, Groups, Quantity, Reach, Term};
pub use whereabouts::Whereabouts;
pub use worth::Worth;
