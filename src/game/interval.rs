//! Interval arithmetic, which says what a value can be without knowing the position.

/// Both ends are included. They have 128 bits, so that one step from any two 64-bit values cannot overflow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub least: i128,
    pub most: i128,
}

impl Interval {
    pub const EITHER: Self = Self { least: 0, most: 1 };

    pub fn exactly(value: i128) -> Self {
        Self { least: value, most: value }
    }

    /// Also holds what results if `amount` is added.
    pub fn widened(self, amount: i128) -> Self {
        Self { least: self.least + amount.min(0), most: self.most + amount.max(0) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { least: self.least + other.least, most: self.most + other.most }
    }

    pub fn times(self, other: Self) -> Self {
        let [a, b] = [self.least, self.most].map(|end| [end * other.least, end * other.most]);
        Self { least: a[0].min(a[1]).min(b[0]).min(b[1]), most: a[0].max(a[1]).max(b[0]).max(b[1]) }
    }

    /// 1 if surely true, 0 if surely false, else both.
    pub fn truth(self) -> Self {
        Self { least: (self.least > 0 || self.most < 0).into(), most: (self != Self::exactly(0)).into() }
    }

    /// Holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub(super) fn magnitude(self) -> i128 {
        self.least.abs().max(self.most.abs())
    }

    pub(super) fn remainder(self, divisor: Self) -> Self {
        if self.least == self.most && divisor.least == divisor.most {
            return Self::exactly(self.least.checked_rem(divisor.least).unwrap_or(0));
        }
        let largest = (divisor.magnitude() - 1).max(0);
        Self { least: self.least.clamp(-largest, 0), most: self.most.clamp(0, largest) }
    }

    /// `None` if it does not fit 64 bits.
    pub(super) fn narrow(self) -> Option<Self> {
        (self.magnitude() <= i64::MAX.into()).then_some(self)
    }
}
