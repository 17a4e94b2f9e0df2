//! Tallies: the weighted head counts that rules read.
//!
//! Each distinct tally gets one id, and each entity a list of its shares in them. Entities with
//! the same shares look the same to every rule, which is what lets the solver count them.
//!
//! `Wolf and sum(Weight) > 90` reads two tallies. A wolf of weight 40 has a share of 1 in the first and 40 in the
//! second. A goat of weight 30 has none in the first and 30 in the second.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::{Kind, KindId, PerMember};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::order::Order;
use crate::game::{EntityId, Expr, Groups, Interval, Share, TallyId, Term};

/// The size of the group.
pub const ALL: TallyId = 0;

/// A tally of the group that is being judged.
pub fn tally(tally: TallyId) -> Expr<Term> {
    Expr::Leaf(Term::Tally(tally, Groups::Own))
}

/// Some entities, without listing the members of a large family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Who {
    /// A single entity, or every member of a family.
    Kind(KindId),
    Member(KindId, EntityId),
}

impl Who {
    pub fn kind(self) -> KindId {
        match self {
            Self::Kind(kind) | Self::Member(kind, _) => kind,
        }
    }

    /// Whether the two may share an entity.
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Self::Kind(other.kind()) || other == Self::Kind(self.kind())
    }

    pub fn name(self, kinds: &[Kind]) -> String {
        match self {
            Self::Kind(kind) => kinds[kind].name.clone(),
            Self::Member(kind, entity) => kinds[kind].member_name(entity),
        }
    }

    /// Member by member if they differ, and else itself.
    pub fn parted(self, kinds: &[Kind], differs: bool) -> impl Iterator<Item = Self> + use<> {
        let members = if differs { self.members(kinds) } else { 0..0 };
        members.map(move |entity| Self::Member(self.kind(), entity)).chain((!differs).then_some(self))
    }

    /// The entity to look a trait up by, once [`Self::parted`] has made sure that all of them share it.
    pub fn first(self, kinds: &[Kind]) -> EntityId {
        self.members(kinds).start
    }

    pub fn members(self, kinds: &[Kind]) -> std::ops::Range<EntityId> {
        match self {
            Self::Kind(kind) => kinds[kind].members.clone(),
            Self::Member(_, entity) => entity..entity + 1,
        }
    }
}

/// Sorts a set and drops whoever it holds twice.
pub fn normalized(mut set: Vec<Who>) -> Vec<Who> {
    if set.len() < 2 {
        return set;
    }
    set.order();
    set.dedup();
    let mut members = set.split_off(set.partition_point(|who| matches!(who, Who::Kind(_))));
    members.retain(|&member| !covers(&set, member));
    set.extend(members);
    set
}

/// Whether a sorted set holds all of `who`.
pub fn covers(set: &[Who], who: Who) -> bool {
    set.binary_search(&who).is_ok() || set.binary_search(&Who::Kind(who.kind())).is_ok()
}

/// Whether a sorted set names a single member of this family.
pub fn has_member(set: &[Who], kind: KindId) -> bool {
    set.get(set.partition_point(|who| *who < Who::Member(kind, 0))).is_some_and(|who| who.kind() == kind)
}

/// Bounds the work of reading, when many rules each mention a large group.
#[derive(Debug, Default)]
pub struct Mentions {
    count: Cell<usize>,
    /// Where the limit was passed, so that it is reported once.
    passed_at: OnceCell<Span>,
}

impl Mentions {
    pub fn add(&self, entries: usize, span: Span) -> Result<(), Diagnostic> {
        self.count.set(self.count.get() + entries);
        if !self.are_too_many() {
            return Ok(());
        }
        let message = "the puzzle mentions entities over 2,000,000 times in all";
        Err(Diagnostic::error(*self.passed_at.get_or_init(|| span), message)
            .help("a family is one mention, however large"))
    }

    pub fn are_too_many(&self) -> bool {
        self.count.get() > 2_000_000
    }
}

/// Everyone with what they have of a trait: a whole entry at once, or member by member where each has their own.
pub fn with_trait<'a, T: 'a>(
    kinds: &'a [Kind],
    of: impl Fn(&'a Kind) -> &'a PerMember<T>,
) -> impl Iterator<Item = (Who, &'a T)> {
    kinds.iter().enumerate().flat_map(move |(id, kind)| of(kind).by_who(id, kind))
}

/// Those who have each value.
pub fn sharers<T: Ord>(each: impl Iterator<Item = (Who, T)>) -> BTreeMap<T, Vec<Who>> {
    let mut sharers = BTreeMap::<T, Vec<Who>>::new();
    each.for_each(|(who, value)| sharers.entry(value).or_default().push(who));
    sharers
}

/// Those who stop all eating.
pub fn guards(kinds: &[Kind]) -> Vec<Who> {
    with_trait(kinds, |kind| &kind.guard).filter_map(|(who, guards)| guards.then_some(who)).collect()
}

#[derive(Debug)]
pub struct Tallies {
    family_sizes: Vec<usize>,
    ids: HashMap<Vec<(Who, i64)>, TallyId>,
    /// The least and the most that each can be.
    pub ranges: Vec<Interval>,
    kind_shares: Vec<Vec<Share>>,
    member_shares: BTreeMap<EntityId, Vec<Share>>,
    pub mentions: Mentions,
}

impl Tallies {
    pub fn new(kinds: &[Kind]) -> Self {
        let mut tallies = Self {
            family_sizes: kinds.iter().map(|kind| kind.members.len()).collect(),
            ids: HashMap::with_capacity(kinds.len()),
            ranges: Vec::new(),
            kind_shares: vec![Vec::new(); kinds.len()],
            member_shares: BTreeMap::new(),
            mentions: Mentions::default(),
        };
        tallies.intern((0..kinds.len()).map(|kind| (Who::Kind(kind), 1)).collect());
        tallies
    }

    /// How many of a sorted set are in the group.
    pub fn count(&mut self, set: &[Who], span: Span) -> Result<TallyId, Diagnostic> {
        self.sum(set.iter().map(|&who| (who, 1)).collect(), span)
    }

    pub fn sum(&mut self, terms: Vec<(Who, i64)>, span: Span) -> Result<TallyId, Diagnostic> {
        self.mentions.add(terms.len(), span)?;
        Ok(self.intern(terms))
    }

    fn intern(&mut self, terms: Vec<(Who, i64)>) -> TallyId {
        if let Some(&known) = self.ids.get(&terms) {
            return known;
        }
        let tally = self.ranges.len();
        let mut range = Interval::exactly(0);
        for &(who, amount) in &terms {
            let (shares, heads) = match who {
                Who::Kind(kind) => (&mut self.kind_shares[kind], self.family_sizes[kind]),
                Who::Member(_, entity) => (self.member_shares.entry(entity).or_default(), 1),
            };
            shares.push(Share { tally, amount });
            range = range.widened(i128::from(amount) * heads as i128);
        }
        self.ranges.push(range);
        self.ids.insert(terms, tally);
        tally
    }

    /// What every member of a kind adds to the tallies, or what one member adds beyond that.
    pub fn shares(&self, who: Who) -> &[Share] {
        match who {
            Who::Kind(kind) => &self.kind_shares[kind],
            Who::Member(_, entity) => self.member_shares.get(&entity).map_or(&[], Vec::as_slice),
        }
    }
}
