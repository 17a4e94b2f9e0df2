//! What an expression can read of a position or a crossing.

use super::{CounterId, Expr, PlaceId, RaftId, TallyId, ValueId};

/// The groups that exist only midstream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrewPart {
    Crew,
    /// Those left behind.
    From,
    /// Those waiting.
    To,
    Boarding,
    Landing,
}

impl CrewPart {
    pub const NAMED: [(&str, Self); 5] = [
        ("crew", Self::Crew),
        ("from", Self::From),
        ("to", Self::To),
        ("boarding", Self::Boarding),
        ("landing", Self::Landing),
    ];

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Whom a term counts. `at(…)` leaves no other trace: it sets this in each term inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Groups {
    /// The group that the expression is judged on.
    Own,
    /// A bit for each place and for each [`CrewPart`], taken together.
    Listed { places: u16, parts: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Value(ValueId),
    Counter(CounterId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Most,
    Least,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    /// Those who have a share in this tally.
    Set(TallyId),
    /// The unit's member in this role.
    Member(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Tally(TallyId, Groups),
    /// 1 if the unit's member in this role is there.
    Member(usize, Groups),
    /// How many rafts are there.
    Rafts(Groups),
    /// Over those there who have the quantity; 0 if nobody has.
    Folded {
        fold: Fold,
        quantity: Quantity,
        among: Among,
        groups: Groups,
    },
    SharedCounter(CounterId),
    /// Of the entity whose counter is being worked out.
    Mine(Quantity),
    From(PlaceId),
    To(PlaceId),
    By(RaftId),
    Duration,
}

/// How far an expression looks, which decides when it must be judged again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// Only at who is in its group.
    Members,
    /// Also at the rafts beside it.
    Rafts,
    /// At other groups, counters or the crossing.
    Beyond,
}

impl Reach {
    pub fn of(expr: &Expr<Term>) -> Self {
        let mut reach = Self::Members;
        expr.each_leaf(&mut |term| reach = reach.max(term.reach()));
        reach
    }
}

impl Term {
    fn reach(&self) -> Reach {
        let within = |groups: Groups, reach| if groups == Groups::Own { reach } else { Reach::Beyond };
        match *self {
            Self::Tally(_, groups)
            | Self::Member(_, groups)
            | Self::Folded { quantity: Quantity::Value(_), groups, .. } => within(groups, Reach::Members),
            Self::Rafts(groups) => within(groups, Reach::Rafts),
            Self::Folded { quantity: Quantity::Counter(_), .. }
            | Self::SharedCounter(_)
            | Self::Mine(_)
            | Self::From(_)
            | Self::To(_)
            | Self::By(_)
            | Self::Duration => Reach::Beyond,
        }
    }
}
