//! An answer as it was read: a claim, or crossings with as much as the text states of them.

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::order::Order;
use crate::game::{EntityId, PlaceId, RaftId};

pub enum Answer {
    Plan {
        crossings: Vec<Proposal>,
        /// Why the text is unreadable if the plan breaks a rule: it may be meant in another way.
        doubt: Option<Diagnostic>,
    },
    /// A claim that there is no plan.
    Impossible,
}

impl From<Vec<Proposal>> for Answer {
    fn from(crossings: Vec<Proposal>) -> Self {
        Self::Plan { crossings, doubt: None }
    }
}

/// An index into the families and types of [`super::names::Names`].
pub type GroupId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Who {
    One(EntityId),
    /// Members of a family or a type, who are only counted.
    AnyOf(GroupId),
}

/// How often each is named or counted, in ascending order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crew(Vec<(Who, usize)>);

impl Crew {
    pub fn add(&mut self, who: Who, count: usize) {
        match self.0.binary_search_by_key(&who, |entry| entry.0) {
            Ok(index) => self.0[index].1 = self.0[index].1.saturating_add(count),
            Err(index) if count > 0 => self.0.insert(index, (who, count)),
            Err(_) => {}
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Who, usize)> {
        self.0.iter().copied()
    }

    pub fn count(&self, who: Who) -> usize {
        self.0.binary_search_by_key(&who, |entry| entry.0).map_or(0, |index| self.0[index].1)
    }

    pub fn size(&self) -> usize {
        self.iter().fold(0, |size, (_, count)| size.saturating_add(count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Ascending. Whoever is named twice is there twice, so that the crossing is refused for it.
    pub fn named(&self) -> impl Iterator<Item = EntityId> {
        self.iter().flat_map(|(who, count)| match who {
            Who::One(entity) => std::iter::repeat_n(entity, count),
            Who::AnyOf(_) => std::iter::repeat_n(0, 0),
        })
    }

    pub fn counted(&self) -> impl Iterator<Item = (GroupId, usize)> {
        self.iter()
            .filter_map(|(who, count)| if let Who::AnyOf(group) = who { Some((group, count)) } else { None })
    }

    /// Those whom the other lacks.
    pub fn beyond(&self, other: &Self) -> Self {
        self.iter().map(|(who, count)| (who, count.saturating_sub(other.count(who)))).collect()
    }
}

impl FromIterator<(Who, usize)> for Crew {
    fn from_iter<I: IntoIterator<Item = (Who, usize)>>(members: I) -> Self {
        let (mut members, mut crew) = (Vec::from_iter(members), Self::default());
        members.order();
        members.into_iter().for_each(|(who, count)| crew.add(who, count));
        crew
    }
}

/// Whether one who alone can row is in a crew that does not name them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rower {
    /// `Goat`: only if the plan never names them beside a passenger.
    #[default]
    Unsaid,
    /// `Take the goat across.`
    Implied,
    /// `The goat crosses alone.`
    Absent,
}

/// A name that the puzzle lacks, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stranger {
    Entity(String),
    Place(String),
    Raft(String),
}

/// A crossing as far as an answer states it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proposal {
    pub span: Span,
    pub crew: Crew,
    pub rower: Rower,
    pub stay: Option<Crew>,
    pub raft: Option<RaftId>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    /// Where words such as "back" seem to send it. If it cannot go there, the words may mean something else, so the
    /// answer is unreadable rather than wrong.
    pub hint: Option<PlaceId>,
    pub strangers: Vec<Stranger>,
}
