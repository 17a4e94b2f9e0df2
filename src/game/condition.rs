//! Conditions and value lists over the crossing index and the previous load.

use crate::base::decimal::Decimal;

/// All that a condition may read of the crossings so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct History {
    /// Of the next crossing; 1 for the first.
    pub index: u64,
    pub previous_load: Option<Decimal>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(Decimal),
    Index,
    PreviousLoad,
    Add(Box<[Value; 2]>),
    Mod(Box<[Value; 2]>),
}

/// Ranges with both ends included; a lone value is both ends of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ValueList {
    pub ranges: Vec<[Value; 2]>,
    reads_load: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    Fixed(bool),
    In { value: Value, list: ValueList, negated: bool },
}

impl Value {
    /// `None` where there is no value: no previous load yet, or a divisor that came to 0.
    fn at(&self, history: History) -> Option<Decimal> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Index => Some(i64::try_from(history.index).ok()?.into()),
            Self::PreviousLoad => history.previous_load,
            Self::Add(terms) => terms[0].at(history)?.checked_add(terms[1].at(history)?),
            Self::Mod(terms) => terms[0].at(history)?.checked_rem(terms[1].at(history)?),
        }
    }

    fn reads(&self, variable: &Self) -> bool {
        self == variable
            || matches!(self, Self::Add(terms) | Self::Mod(terms) if terms.iter().any(|term| term.reads(variable)))
    }

    pub fn constant(&self) -> Option<Decimal> {
        if self.reads(&Self::Index) { None } else { self.at(History { index: 0, previous_load: None }) }
    }
}

impl ValueList {
    pub fn new(ranges: Vec<[Value; 2]>) -> Self {
        Self { reads_load: ranges.iter().flatten().any(|end| end.reads(&Value::PreviousLoad)), ranges }
    }

    pub fn reads_load(&self) -> bool {
        self.reads_load
    }

    fn contains(&self, number: Decimal, history: History) -> bool {
        self.ranges.iter().any(|[low, high]| {
            low.at(history).is_some_and(|low| low <= number)
                && high.at(history).is_some_and(|high| number <= high)
        })
    }

    /// A list that reads the previous load sets no limit on the first crossing.
    pub fn permits(&self, load: Decimal, history: History) -> bool {
        (self.reads_load && history.previous_load.is_none()) || self.contains(load, history)
    }
}

impl Condition {
    pub fn reads_load(&self) -> bool {
        matches!(self, Self::In { value, list, .. } if list.reads_load || value.reads(&Value::PreviousLoad))
    }

    pub fn holds(&self, history: History) -> bool {
        match self {
            Self::Fixed(fixed) => *fixed,
            Self::In { value, list, negated } => {
                value.at(history).is_some_and(|value| list.contains(value, history)) != *negated
            }
        }
    }

    /// A condition that reads the previous load sets no limit on the first crossing.
    #[inline]
    pub fn permits(&self, history: History) -> bool {
        matches!(self, Self::Fixed(true))
            || (history.previous_load.is_none() && self.reads_load())
            || self.holds(history)
    }
}
