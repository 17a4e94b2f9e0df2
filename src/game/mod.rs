//! The rules of a puzzle, compiled to numbers, and the one judge of a crossing.
//!
//! A [`Game`] has no names or spans. "The wolf eats the goat unless the farmer is there" is a [`Guard`] that forbids
//! `tally 0 and tally 1 and not tally 2`, where a *tally* is a weighted head count of a group. Play, `verify` and the
//! search all describe a crossing in [`Counts`] and ask [`judge`]. A method that assumes more than the judge does must
//! first get a value that proves its assumptions, such as [`Classic`].
//!
//! ```ignore
//! let alone = Crossing { leg: Leg { raft: 0, from: 0, to: 1 }, crew: vec![farmer], stay: Vec::new() };
//! let refusal = Position::start(&game).cross(&game, alone); // Err(Broken(Group { site: Place(0), .. }))
//! ```

mod assumptions;
mod cast;
pub mod condition;
mod counts;
pub mod crews;
mod cycle;
mod definition;
mod evaluator;
mod expr;
mod judge;
mod linear;
mod obstacle;
pub mod odometer;
mod plan;
mod position;
mod relax;
mod rules;
mod symmetry;
mod term;
mod whereabouts;

pub use self::assumptions::{Classic, Feature, Flows, GroundRule, GroundTerm, SingleFerry};
pub use self::cast::{
    Cast, Class, Entity, Likeness, OwnCounter, Party, Profile, Role, Roles, Share, classes,
};
pub use self::condition::History;
pub use self::counts::{Counts, Member};
pub use self::cycle::Cycle;
pub use self::definition::{
    CounterId, EntityId, Game, Leg, MAX_PLACES, MAX_RAFTS, PlaceId, Raft, RaftId, Route, RuleId, TallyId,
    ValueId,
};
pub use self::expr::{Comparison, Expr, Interval, Operator};
pub use self::judge::{Site, Violation, judge};
pub use self::linear::{Additive, Linear, Private};
pub use self::obstacle::{Findings, Obstacle};
pub use self::plan::{Crossing, Plan, Step, Worth};
pub use self::position::{Position, Refusal};
pub use self::rules::{
    AllowedLoads, Bounds, Counter, CounterRange, DurationLine, Goal, Guard, Limit, LoadUse, Measure, RaftSet,
    Scaled, Scope, Score, Test, Timing,
};
pub use self::symmetry::Renumbered;
pub use self::term::{Among, CrewPart, Fold, Groups, Quantity, Reach, Term};
pub use self::whereabouts::{Location, Whereabouts};
