//! The one form that patterns, `Eats` and `Rules` all lower to: integer arithmetic over tallies.

use super::TallyId;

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
pub enum Expr {
    Constant(i64),
    Tally(TallyId),
    /// 1 if the unit's member in this role is in the group.
    Member(usize),
    Raft,
    Sum(Vec<Expr>),
    Product(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
}

/// What an expression reads of a group.
#[derive(Clone, Copy, Debug)]
pub struct Leaves<'a> {
    pub tallies: &'a [i64],
    /// A bit for each role of the unit that is in the group.
    pub members: usize,
    pub raft: bool,
}

impl Expr {
    pub fn compare(left: Self, comparison: Comparison, right: Self) -> Self {
        Self::Compare(comparison, Box::new([left, right]))
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn times(self, factor: i64) -> Self {
        if factor == 1 { self } else { Self::Product(vec![Self::Constant(factor), self]) }
    }

    #[inline]
    pub fn holds(&self, leaves: &Leaves) -> bool {
        self.value(leaves) != 0
    }

    /// Leaves are most of a tree, so they are read in line rather than through a call.
    #[inline(always)]
    pub fn value(&self, leaves: &Leaves) -> i64 {
        match *self {
            Self::Constant(value) => value,
            Self::Tally(tally) => leaves.tallies[tally],
            Self::Member(role) => (leaves.members >> role & 1) as i64,
            _ => self.compound_value(leaves),
        }
    }

    fn compound_value(&self, leaves: &Leaves) -> i64 {
        match self {
            Self::Constant(_) | Self::Tally(_) | Self::Member(_) => self.value(leaves),
            Self::Raft => leaves.raft.into(),
            Self::Sum(terms) => terms.iter().map(|term| term.value(leaves)).sum(),
            Self::Product(factors) => factors.iter().map(|factor| factor.value(leaves)).product(),
            Self::Compare(comparison, sides) => {
                comparison.holds(sides[0].value(leaves), sides[1].value(leaves)).into()
            }
            Self::Not(inner) => (!inner.holds(leaves)).into(),
            Self::And(terms) => terms.iter().all(|term| term.holds(leaves)).into(),
            Self::Or(terms) => terms.iter().any(|term| term.holds(leaves)).into(),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Tally(_) | Self::Member(_) | Self::Raft => &[],
            Self::Sum(parts) | Self::Product(parts) | Self::And(parts) | Self::Or(parts) => parts,
            Self::Compare(_, sides) => &sides[..],
            Self::Not(inner) => std::slice::from_ref(inner),
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// Whether this or any part of it passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.any(test))
    }

    /// A copy with every `Member` replaced.
    pub fn with_members(&self, replace: &impl Fn(usize) -> Self) -> Self {
        let each = |parts: &[Self]| parts.iter().map(|part| part.with_members(replace)).collect();
        match self {
            Self::Member(role) => replace(*role),
            Self::Constant(_) | Self::Tally(_) | Self::Raft => self.clone(),
            Self::Sum(terms) => Self::Sum(each(terms)),
            Self::Product(factors) => Self::Product(each(factors)),
            Self::And(terms) => Self::And(each(terms)),
            Self::Or(terms) => Self::Or(each(terms)),
            Self::Not(inner) => inner.with_members(replace).negated(),
            Self::Compare(comparison, sides) => {
                Self::compare(sides[0].with_members(replace), *comparison, sides[1].with_members(replace))
            }
        }
    }

    /// What the value can be, given what each tally, member and `raft` can be; `None` if any step
    /// on the way can pass 64 bits.
    pub fn range(&self, leaf: &impl Fn(&Self) -> Interval) -> Option<Interval> {
        let fold = |parts: &[Self], start: i128, step: fn(Interval, Interval) -> Interval| {
            parts
                .iter()
                .try_fold(Interval::exactly(start), |so_far, part| step(so_far, part.range(leaf)?).narrow())
        };
        match self {
            Self::Constant(value) => Some(Interval::exactly((*value).into())),
            Self::Tally(_) | Self::Member(_) | Self::Raft => leaf(self).narrow(),
            Self::Sum(terms) => fold(terms, 0, Interval::plus),
            Self::Product(factors) => fold(factors, 1, Interval::times),
            Self::And(terms) => fold(terms, 1, |all, term| all.times(term.truth())),
            Self::Or(terms) => fold(terms, 0, |any, term| any.plus(term.truth()).truth()),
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
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    fn narrow(self) -> Option<Self> {
        (self.least.abs().max(self.most.abs()) <= i64::MAX.into()).then_some(self)
    }
}
