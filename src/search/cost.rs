//! What a path costs, what it may cost, and how costs are compared.

use super::budget::Stop;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub steps: u32,
    pub time: u64,
}

impl Cost {
    pub fn plus(self, other: Self) -> Self {
        Self { steps: self.steps.saturating_add(other.steps), time: self.time.saturating_add(other.time) }
    }

    /// The greater of each part.
    pub fn max_each(self, other: Self) -> Self {
        Self { steps: self.steps.max(other.steps), time: self.time.max(other.time) }
    }

    pub fn after_step(self, time: u64) -> Result<Self, Stop> {
        let time = self.time.checked_add(time).filter(|&total| i64::try_from(total).is_ok());
        Ok(Self { steps: self.steps + 1, time: time.ok_or(Stop::Overflow)? })
    }
}

/// The most that a path may cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub steps: Option<u32>,
    pub time: Option<u64>,
}

impl Limits {
    pub const NONE: Self = Self { steps: None, time: None };

    #[inline]
    pub fn admit(self, cost: Cost) -> bool {
        self.steps.is_none_or(|most| cost.steps <= most) && self.time.is_none_or(|most| cost.time <= most)
    }

    pub fn of(self, part: Objective) -> Option<u64> {
        match part {
            Objective::Steps => self.steps.map(u64::from),
            Objective::Time => self.time,
        }
    }

    /// What is left once this much is spent.
    pub fn less(self, spent: Cost) -> Self {
        Self {
            steps: self.steps.map(|most| most.saturating_sub(spent.steps)),
            time: self.time.map(|most| most.saturating_sub(spent.time)),
        }
    }
}

/// Which part of a cost is minimised; the other breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Steps,
    Time,
}

/// A cost in the order of its objective, so that the best sorts first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub objective: u64,
    pub tie_break: u64,
}

impl Objective {
    pub fn other(self) -> Self {
        match self {
            Self::Steps => Self::Time,
            Self::Time => Self::Steps,
        }
    }

    /// The part of a cost that is minimised.
    #[inline]
    pub fn of(self, cost: Cost) -> u64 {
        self.rank(cost).objective
    }

    #[inline]
    pub fn rank(self, cost: Cost) -> Rank {
        match self {
            Self::Steps => Rank { objective: cost.steps.into(), tie_break: cost.time },
            Self::Time => Rank { objective: cost.time, tie_break: cost.steps.into() },
        }
    }
}
