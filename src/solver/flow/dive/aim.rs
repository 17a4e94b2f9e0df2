//! How good a plan one dive asks for, and how many short cuts it takes.

use std::ops::RangeInclusive;

use crate::search::{Cost, Objective};

/// The shortest dives are given up once they have solved the programmes this often for each crossing of a plan.
const SOLVES_A_CROSSING: u64 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// No plan with a greater objective is wanted.
    pub most: u64,
    /// 0 for most dives. It is 1 for dives 7 and 8, and first 2 for dives 31 and 32.
    thoroughness: u32,
}

impl Aim {
    /// Dives are numbered from 1.
    pub fn of_dive(number: u64, objective: Objective, wanted: RangeInclusive<u64>) -> Self {
        let (least, most) = wanted.into_inner();
        // Every other dive asks for more than is wanted, which shows its mistakes sooner. A bound on crossings can
        // usually be met, and one on time cannot.
        let most = match objective {
            _ if most == u64::MAX || number.is_multiple_of(2) => most,
            Objective::Steps => least,
            Objective::Time => least.midpoint(most),
        };
        Self { most, thoroughness: number.div_ceil(2).trailing_zeros() / 2 }
    }

    pub fn most_solves(self, bound: Cost) -> u64 {
        ((u64::from(bound.steps) + 10) * SOLVES_A_CROSSING) << self.thoroughness
    }

    /// How many crossings the dive may take back, short of a dead end.
    pub fn look_back(self) -> usize {
        1 + self.thoroughness as usize
    }

    /// How many who have already arrived may be in a crew, once the programmes are narrowed.
    pub fn most_arrived(self) -> u32 {
        1 + self.thoroughness
    }

    /// Whether a region that the raft will leave for good must be finished before it does, which is usually best.
    pub fn finishes_regions(self) -> bool {
        self.thoroughness < 2
    }
}
