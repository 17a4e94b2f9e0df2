//! Tallies: the weighted head counts that rules read.
//!
//! Each distinct tally gets one id, and each entity a list of its shares in them. Entities with
//! the same shares look the same to every rule, which is what lets the solver count them.
//!
//! `Wolf and sum(Weight) > 90` reads two tallies. A wolf of weight 40 has a share of 1 in the first and 40 in the
//! second. A goat of weight 30 has none in the first and 30 in the second.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::{Kind, KindId, PerMember};
use crate::base::diagnostic::{Diagnostic, Span};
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
    set.sort_unstable();
    set.dedup();
    let covered =
        |who: &Who| matches!(who, Who::Member(kind, _) if set.binary_search(&Who::Kind(*kind)).is_ok());
    set.iter().filter(|who| !covered(who)).copied().collect()
}

/// Bounds the work of reading, when many rules each mention a large type.
pub const MAX_MENTIONS: usize = 2_000_000;

pub fn too_many_mentions(span: Span) -> Diagnostic {
    Diagnostic::error(span, "the puzzle mentions entities over 2,000,000 times in all")
        .help("a family is one mention, however large")
}

/// Those whose trait passes the test.
pub fn having<T>(kinds: &[Kind], of: fn(&Kind) -> &PerMember<T>, test: impl Fn(&T) -> bool) -> Vec<Who> {
    let each =
        kinds.iter().enumerate().flat_map(|(id, kind)| Who::Kind(id).parted(kinds, of(kind).differs()));
    each.filter(|who| test(of(&kinds[who.kind()]).of(&kinds[who.kind()], who.first(kinds)))).collect()
}

#[derive(Debug)]
pub struct Tallies {
    family_sizes: Vec<usize>,
    ids: HashMap<Vec<(Who, i64)>, TallyId>,
    /// The least and the most that each can be.
    pub ranges: Vec<Interval>,
    kind_shares: Vec<Vec<Share>>,
    member_shares: BTreeMap<EntityId, Vec<Share>>,
    mentions: usize,
    /// Where the limit was passed, so that it is reported once.
    overflowed_at: Option<Span>,
}

impl Tallies {
    pub fn new(kinds: &[Kind]) -> Self {
        let mut tallies = Self {
            family_sizes: kinds.iter().map(|kind| kind.members.len()).collect(),
            ids: HashMap::new(),
            ranges: Vec::new(),
            kind_shares: vec![Vec::new(); kinds.len()],
            member_shares: BTreeMap::new(),
            mentions: 0,
            overflowed_at: None,
        };
        tallies.intern((0..kinds.len()).map(|kind| (Who::Kind(kind), 1)).collect());
        tallies
    }

    /// How many of a sorted set are in the group.
    pub fn count(&mut self, set: &[Who], span: Span) -> Result<TallyId, Diagnostic> {
        self.sum(set.iter().map(|&who| (who, 1)).collect(), span)
    }

    pub fn sum(&mut self, terms: Vec<(Who, i64)>, span: Span) -> Result<TallyId, Diagnostic> {
        self.mention(terms.len(), span)?;
        Ok(self.intern(terms))
    }

    pub fn mention(&mut self, entries: usize, span: Span) -> Result<(), Diagnostic> {
        self.mentions += entries;
        if self.mentions > MAX_MENTIONS {
            return Err(too_many_mentions(*self.overflowed_at.get_or_insert(span)));
        }
        Ok(())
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
