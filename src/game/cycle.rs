//! When conditions on the crossing index start to repeat, so that the state can hold a phase
//! instead of the index.
//!
//! Take `%CrossingIndex% not in {1..2}` and `%CrossingIndex% mod 3 in {0}`. The first is true from
//! crossing 3 on, and the second repeats every 3 crossings. Crossing 6 is therefore treated as 3 is, 7 as
//! 4 and 8 as 5, and five phases serve: 1, 2, 3, 4, 5, 3, 4, 5, …

use super::condition::{Condition, Value, ValueList};

/// From crossing `from` on, every condition gives the same answer `period` crossings later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    from: i128,
    period: i128,
}

/// A value that, within `cycle`, is `slope × index` plus a repeating part no larger than `size`.
#[derive(Clone, Copy)]
struct Trend {
    slope: i128,
    size: i128,
    cycle: Cycle,
}

impl Cycle {
    pub const CONSTANT: Self = Self { from: 1, period: 1 };
    /// Longer than any path, so the index itself stays in the state.
    const ENDLESS: Self = Self { from: 1 << 32, period: 1 };

    /// The cycle of a condition. `None` if its arithmetic can pass 64 bits.
    pub fn of_condition(condition: &Condition, heaviest_load: i128) -> Option<Self> {
        match condition {
            Condition::Fixed(_) => Some(Self::CONSTANT),
            Condition::In { value, list, .. } => Self::of_test(value, list, heaviest_load),
        }
    }

    pub fn of_loads(list: &ValueList, heaviest_load: i128) -> Option<Self> {
        // The crew's load has the same bounds as the previous one.
        Self::of_test(&Value::PreviousLoad, list, heaviest_load)
    }

    fn of_test(value: &Value, list: &ValueList, heaviest_load: i128) -> Option<Self> {
        let value = Trend::of(value, heaviest_load)?;
        list.ranges.iter().flatten().try_fold(value.cycle, |cycle, end| {
            let end = Trend::of(end, heaviest_load)?;
            // With unequal slopes, one side outgrows the other for good.
            let settled = (value.size + end.size)
                .checked_div((value.slope - end.slope).abs())
                .map_or(1, |last| last + 1);
            Some(cycle.with(end.cycle).with(Self { from: settled, period: 1 }))
        })
    }

    /// A cycle that serves both.
    pub fn with(self, other: Self) -> Self {
        let both =
            Self { from: self.from.max(other.from), period: num_integer::lcm(self.period, other.period) };
        if both.from + both.period > Self::ENDLESS.from { Self::ENDLESS } else { both }
    }

    /// How many phases there are; they are numbered from 1.
    pub fn phases(self) -> u64 {
        (self.from + self.period - 1) as u64
    }

    /// The least index that every condition treats as it does `index`.
    pub fn phase(self, index: u64) -> u64 {
        let (from, period) = (self.from as u64, self.period as u64);
        if index < from { index } else { from + (index - from) % period }
    }
}

impl Trend {
    fn of(value: &Value, heaviest_load: i128) -> Option<Self> {
        let steady = |size| Self { slope: 0, size, cycle: Cycle::CONSTANT };
        let trend = match value {
            Value::Number(number) => steady(number.abs().ceiling()),
            Value::Index => Self { slope: 1, ..steady(0) },
            Value::PreviousLoad => steady(heaviest_load),
            Value::Add(terms) => {
                let (left, right) =
                    (Self::of(&terms[0], heaviest_load)?, Self::of(&terms[1], heaviest_load)?);
                Self {
                    slope: left.slope + right.slope,
                    size: left.size + right.size,
                    cycle: left.cycle.with(right.cycle),
                }
            }
            Value::Mod(terms) => {
                let (dividend, divisor) =
                    (Self::of(&terms[0], heaviest_load)?, Self::of(&terms[1], heaviest_load)?);
                let cycle = dividend.cycle.with(divisor.cycle);
                match terms[1].constant() {
                    _ if dividend.slope == 0 => {
                        // A growing divisor passes the dividend, and then changes nothing.
                        let from = (dividend.size + divisor.size)
                            .checked_div(divisor.slope)
                            .map_or(1, |last| last + 1);
                        let size =
                            if divisor.slope == 0 { dividend.size.min(divisor.size) } else { dividend.size };
                        Self { cycle: cycle.with(Cycle { from, period: 1 }), ..steady(size) }
                    }
                    Some(constant) => {
                        // The remainder repeats once the dividend has stopped being negative.
                        let from = dividend.size / dividend.slope + 1;
                        let period = constant.least_whole_multiple().min(Cycle::ENDLESS.from);
                        Self { cycle: cycle.with(Cycle { from, period }), ..steady(divisor.size) }
                    }
                    None => Self { cycle: Cycle::ENDLESS, ..dividend },
                }
            }
        };
        (trend.size + trend.slope * Cycle::ENDLESS.from <= i64::MAX.into()).then_some(trend)
    }
}
