//! A diving heuristic, as in integer programming (Berthold, *Primal Heuristics for Mixed Integer Programs*, 2006): a
//! search for a good plan that fixes one crossing at a time and solves the LPs again.
//!
//! In each position the [`lps`] give an *estimate* of the whole plan, from the last basis. Their solution says which
//! [`candidates`] for the next crossing to try first: if it sends Ann and Bob over 0.9 times and Ann and Cy 0.1 times,
//! Bob is the likelier. The [`descent`] goes on from the deepest position with the least estimate, but looks back only
//! a few crossings.
//!
//! A dive that has used up its share of solves is given up. The next has another [`Aim`], breaks its ties another way,
//! and moves sooner those whom the last left stranded (Joslin and Clements, "Squeaky wheel optimization", 1999). Dives
//! only find plans, which the judge passes crossing by crossing, so they may trust floating point.

mod candidates;
mod descent;
mod lps;

use std::ops::RangeInclusive;

use self::candidates::Preferences;
use self::descent::Descent;
use self::lps::Lps;
use super::bound::FlowBound;
use crate::game::Plan;
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::space::CountSpace;

/// What one dive hands on to the next.
pub struct Dive {
    preferences: Preferences,
    /// How many have been made.
    dives: u64,
}

impl Dive {
    pub fn new(space: &CountSpace) -> Self {
        Self { preferences: Preferences::new(space.layout), dives: 0 }
    }

    /// Dives once for a plan whose objective is in a range, below which there is none.
    pub fn run(
        &mut self,
        space: &CountSpace,
        flow: &FlowBound,
        wanted: RangeInclusive<u64>,
        meter: &mut Meter,
    ) -> Result<Option<Plan>, Stop> {
        let Some(bound) = flow.at(&flow.start) else { return Ok(None) };
        self.dives += 1;
        let aim = Aim::of_dive(self.dives, flow.objective, wanted);
        Descent::new(space, aim, Lps::new(flow, aim, meter)?, &mut self.preferences).run(bound, meter)
    }
}

/// The shortest dives are given up once they have solved the LPs this often for each crossing of a plan.
const SOLVES_A_CROSSING: u64 = 5;

/// How good a plan one dive asks for, and how many short cuts it takes.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// Dives are numbered from 1.
    number: u64,
    /// No plan with a greater objective is wanted.
    pub most: u64,
    /// 0 for most dives. It is 1 for dives 7 and 8, and first 2 for dives 31 and 32.
    thoroughness: u32,
}

impl Aim {
    pub fn of_dive(number: u64, objective: Objective, wanted: RangeInclusive<u64>) -> Self {
        let (least, most) = wanted.into_inner();
        // Every other dive asks for more than is wanted, which shows its mistakes sooner. A bound on crossings can
        // usually be met, and one on time cannot.
        let most = match objective {
            _ if most == u64::MAX || number.is_multiple_of(2) => most,
            Objective::Steps => least,
            Objective::Time => least.midpoint(most),
        };
        Self { number, most, thoroughness: number.div_ceil(2).trailing_zeros() / 2 }
    }

    pub fn most_solves(self, bound: Cost) -> u64 {
        ((u64::from(bound.steps) + 10) * SOLVES_A_CROSSING) << self.thoroughness
    }

    /// How many crossings the dive may take back, short of a dead end.
    pub fn look_back(self) -> usize {
        1 + self.thoroughness as usize
    }

    /// How many who have already arrived may be in a crew, once the LPs are narrowed.
    pub fn most_arrived(self) -> usize {
        1 + self.thoroughness as usize
    }

    /// Whether a region that the raft will leave for good must be finished before it does, which is usually best.
    pub fn finishes_regions(self) -> bool {
        self.thoroughness < 2
    }
}
