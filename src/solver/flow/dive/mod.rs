//! A search for a good plan, steered by the programmes.
//!
//! In each position the [`programmes`] are solved again, from the last basis, for an *estimate* of the whole plan.
//! Their solution says which [`candidates`] for the next crossing to try first. The [`descent`] goes on from the
//! deepest position with the least estimate, but looks back only a few crossings.
//!
//! A dive that has used up its share of solves is given up. The next has another [`aim`], breaks its ties another
//! way, and moves sooner those whom the last left stranded. Dives only find plans, which the judge passes crossing by
//! crossing, so they may trust floating point.

mod aim;
mod candidates;
mod descent;
mod programmes;

use std::ops::RangeInclusive;

use self::aim::Aim;
use self::candidates::Preferences;
use self::descent::{Descent, Problem};
use self::programmes::Programmes;
use super::bound::FlowBound;
use crate::game::{Game, Plan, Position};
use crate::search::{Meter, Stop};
use crate::solver::group::Placement;
use crate::solver::layout::Layout;

/// What one dive hands on to the next.
pub struct Dive<'a> {
    problem: Problem<'a>,
    preferences: Preferences,
    /// How many have been made.
    dives: u64,
}

impl<'a> Dive<'a> {
    pub fn new(game: &'a Game, flow: &'a FlowBound, layout: &'a Layout, start: &'a Position) -> Self {
        Self { problem: Problem { game, flow, layout, start }, preferences: Preferences::new(game), dives: 0 }
    }

    /// Dives once for a plan whose objective is in a range, below which there is none.
    pub fn run(&mut self, wanted: RangeInclusive<u64>, meter: &mut Meter) -> Result<Option<Plan>, Stop> {
        let Problem { game, flow, start, .. } = self.problem;
        let placement = Placement::of(game, &start.whereabouts);
        let Some(bound) = flow.of(&placement) else { return Ok(None) };
        self.dives += 1;
        let aim = Aim::of_dive(self.dives, flow.objective, wanted);
        let programmes = Programmes::new(flow, &placement, bound, aim.most, meter)?;
        Descent::new(self.problem, aim, programmes, &mut self.preferences).run(aim.most_solves(bound), meter)
    }
}
