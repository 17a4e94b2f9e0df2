//! What a search comes to.

use std::sync::Arc;

use super::nearest::Nearest;
use crate::game::{Obstacle, Plan};
use crate::search::{Cost, Stats, Stop};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved {
        plan: Plan,
        optimal: bool,
    },
    /// Proved.
    Unsolvable(Nearest),
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub verdict: Result<Verdict, Stop>,
    pub stats: Stats,
    /// What proved, before any search, that there is no plan.
    pub obstacle: Option<Obstacle>,
    /// What a search that was stopped had found.
    pub interim: Interim,
}

/// What is known before the verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Interim {
    /// It is legal and reaches the goal.
    pub plan: Option<Arc<Plan>>,
    /// No plan has fewer crossings, and none takes less time.
    pub bound: Cost,
}

impl Verdict {
    pub(super) fn into_plan(self) -> Option<Plan> {
        match self {
            Self::Solved { plan, .. } => Some(plan),
            Self::Unsolvable(_) => None,
        }
    }
}
