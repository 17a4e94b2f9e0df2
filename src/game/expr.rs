//! The one form that patterns, `Eats` and every expression lower to: integer arithmetic over some leaves.
//!
//! Interval arithmetic (Moore, *Interval Analysis*, 1966) says what a value can be without knowing the position.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

impl Comparison {
    #[inline]
    pub fn holds<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::More => left > right,
        }
    }
}

/// Any value but 0 is true, and true is 1. Reading has checked that no part can overflow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr<Leaf> {
    Constant(i64),
    Leaf(Leaf),
    /// Left to right, over one operand or more.
    Chain(Operator, Vec<Self>),
    Compare(Comparison, Box<[Self; 2]>),
    Not(Box<Self>),
    And(Vec<Self>),
    Or(Vec<Self>),
    /// A test, the value if it is true, and the value if not.
    If(Box<[Self; 3]>),
    Abs(Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Plus,
    Times,
    Max,
    Min,
    /// With the sign of the left side; 0 for a divisor of 0.
    Mod,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Plus => left + right,
            Self::Times => left * right,
            Self::Max => left.max(right),
            Self::Min => left.min(right),
            Self::Mod => left.checked_rem(right).unwrap_or(0),
        }
    }

    fn apply_to_ranges(self, left: Interval, right: Interval) -> Interval {
        match self {
            Self::Plus => left.plus(right),
            Self::Times => left.times(right),
            Self::Max => Interval { least: left.least.max(right.least), most: left.most.max(right.most) },
            Self::Min => Interval { least: left.least.min(right.least), most: left.most.min(right.most) },
            Self::Mod => left.remainder(right),
        }
    }
}

impl<Leaf> Expr<Leaf> {
    pub fn compare(left: Self, comparison: Comparison, right: Self) -> Self {
        Self::Compare(comparison, Box::new([left, right]))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::Chain(Operator::Plus, vec![self, other])
    }

    pub fn times(self, factor: i64) -> Self {
        if factor == 1 { self } else { Self::Chain(Operator::Times, vec![Self::Constant(factor), self]) }
    }

    #[inline(always)]
    pub fn holds(&self, leaf: &impl Fn(&Leaf) -> i64) -> bool {
        match self {
            Self::Compare(comparison, sides) => comparison.holds(sides[0].value(leaf), sides[1].value(leaf)),
            _ => self.value(leaf) != 0,
        }
    }

    /// Leaves are most of a tree, so they are read in line rather than through a call.
    #[inline(always)]
    pub fn value(&self, leaf: &impl Fn(&Leaf) -> i64) -> i64 {
        match self {
            Self::Leaf(own) => leaf(own),
            Self::Constant(value) => *value,
            _ => self.compound_value(leaf),
        }
    }

    fn compound_value(&self, leaf: &impl Fn(&Leaf) -> i64) -> i64 {
        match self {
            Self::Constant(value) => *value,
            Self::Leaf(own) => leaf(own),
            Self::Chain(operator, operands) => operands[1..]
                .iter()
                .fold(operands[0].value(leaf), |left, right| operator.apply(left, right.value(leaf))),
            Self::Compare(comparison, sides) => {
                comparison.holds(sides[0].value(leaf), sides[1].value(leaf)).into()
            }
            Self::Not(inner) => (!inner.holds(leaf)).into(),
            Self::And(terms) => terms.iter().all(|term| term.holds(leaf)).into(),
            Self::Or(terms) => terms.iter().any(|term| term.holds(leaf)).into(),
            Self::If(parts) => parts[if parts[0].holds(leaf) { 1 } else { 2 }].value(leaf),
            Self::Abs(inner) => inner.value(leaf).abs(),
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Leaf(_) => &[],
            Self::Chain(_, parts) | Self::And(parts) | Self::Or(parts) => parts,
            Self::Compare(_, sides) => &sides[..],
            Self::If(parts) => &parts[..],
            Self::Not(inner) | Self::Abs(inner) => std::slice::from_ref(inner),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn each_leaf(&self, visit: &mut impl FnMut(&Leaf)) {
        if let Self::Leaf(leaf) = self {
            visit(leaf);
        }
        self.parts().iter().for_each(|part| part.each_leaf(visit));
    }

    pub fn all_leaves(&self, mut test: impl FnMut(&Leaf) -> bool) -> bool {
        let mut all = true;
        self.each_leaf(&mut |leaf| all &= test(leaf));
        all
    }

    /// By how much the value changes when each leaf changes by so much; `None` unless that is plainly the same wherever
    /// they start. If only `a` rises by 1, then `3 * a + max(b, c)` has a slope of 3, and `a * b` has none.
    pub fn slope(&self, change: &impl Fn(&Leaf) -> i64) -> Option<i64> {
        let is_constant = |part: &Self| part.all_leaves(|_| false);
        match self {
            Self::Leaf(leaf) => Some(change(leaf)),
            Self::Chain(Operator::Plus, terms) => {
                terms.iter().try_fold(0_i64, |sum, term| sum.checked_add(term.slope(change)?))
            }
            Self::Chain(Operator::Times, factors)
                if factors.iter().filter(|factor| !is_constant(factor)).count() == 1 =>
            {
                factors.iter().try_fold(1_i64, |product, factor| {
                    product.checked_mul(if is_constant(factor) {
                        factor.value(&|_| 0)
                    } else {
                        factor.slope(change)?
                    })
                })
            }
            _ => self.parts().iter().all(|part| part.slope(change) == Some(0)).then_some(0),
        }
    }

    /// The same arithmetic over other leaves.
    pub fn map<New>(&self, mut map: impl FnMut(&Leaf) -> New) -> Expr<New> {
        let Ok(expr) = self.try_map(&mut |leaf| Ok::<_, std::convert::Infallible>(map(leaf)));
        expr
    }

    pub fn try_map<New, Error>(
        &self,
        map: &mut impl FnMut(&Leaf) -> Result<New, Error>,
    ) -> Result<Expr<New>, Error> {
        let mut each =
            |parts: &[Self]| parts.iter().map(|part| part.try_map(map)).collect::<Result<Vec<_>, _>>();
        Ok(match self {
            Self::Constant(value) => Expr::Constant(*value),
            Self::Leaf(leaf) => Expr::Leaf(map(leaf)?),
            Self::Chain(operator, operands) => Expr::Chain(*operator, each(operands)?),
            Self::And(terms) => Expr::And(each(terms)?),
            Self::Or(terms) => Expr::Or(each(terms)?),
            Self::Not(inner) => inner.try_map(map)?.negated(),
            Self::Abs(inner) => Expr::Abs(Box::new(inner.try_map(map)?)),
            Self::Compare(comparison, sides) => {
                Expr::compare(sides[0].try_map(map)?, *comparison, sides[1].try_map(map)?)
            }
            Self::If(parts) => {
                Expr::If(Box::new([parts[0].try_map(map)?, parts[1].try_map(map)?, parts[2].try_map(map)?]))
            }
        })
    }

    /// What the value can be, given what each leaf can be; `None` if any step on the way can pass 64 bits.
    /// Where every leaf is known exactly, so is the value.
    pub fn range(&self, leaf: &impl Fn(&Leaf) -> Interval) -> Option<Interval> {
        let fold = |start: Interval, parts: &[Self], step: &dyn Fn(Interval, Interval) -> Interval| {
            parts.iter().try_fold(start, |so_far, part| step(so_far, part.range(leaf)?).narrow())
        };
        match self {
            Self::Constant(value) => Interval::exactly((*value).into()).narrow(),
            Self::Leaf(own) => leaf(own).narrow(),
            Self::Chain(operator, operands) => {
                fold(operands[0].range(leaf)?, &operands[1..], &|left, right| {
                    operator.apply_to_ranges(left, right)
                })
            }
            Self::And(terms) => fold(Interval::exactly(1), terms, &|all, term| all.times(term.truth())),
            Self::Or(terms) => fold(Interval::exactly(0), terms, &|any, term| any.plus(term.truth()).truth()),
            Self::Not(inner) => {
                let truth = inner.range(leaf)?.truth();
                Some(Interval { least: 1 - truth.most, most: 1 - truth.least })
            }
            Self::Compare(comparison, sides) => {
                let gap = sides[0].range(leaf)?.plus(sides[1].range(leaf)?.times(Interval::exactly(-1)));
                let verdicts =
                    [gap.least, gap.most, 0.clamp(gap.least, gap.most)].map(|gap| comparison.holds(gap, 0));
                Some(Interval {
                    least: (!verdicts.contains(&false)).into(),
                    most: verdicts.contains(&true).into(),
                })
            }
            Self::If(parts) => {
                let (truth, then, otherwise) =
                    (parts[0].range(leaf)?.truth(), parts[1].range(leaf)?, parts[2].range(leaf)?);
                Some(match truth {
                    Interval { least: 1, .. } => then,
                    Interval { most: 0, .. } => otherwise,
                    Interval { .. } => then.hull(otherwise),
                })
            }
            Self::Abs(inner) => {
                let range = inner.range(leaf)?;
                Some(Interval { least: 0.clamp(range.least, range.most).abs(), most: range.magnitude() })
            }
        }
    }
}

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
