//! Those whom a piece of text names.

use std::collections::BTreeMap;

use crate::game::EntityId;

/// An index into the groups of the [`super::lexicon::Lexicon`].
pub type GroupId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Who {
    One(EntityId),
    AnyOf(GroupId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    pub who: Who,
    /// `None` for a plural with no number, as in "the cannibals".
    pub count: Option<usize>,
}

impl Mention {
    pub fn one(who: Who) -> Self {
        Self { who, count: Some(1) }
    }
}

/// How many there are of each. Nobody has a count of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crew(BTreeMap<Who, usize>);

impl Crew {
    /// `None` if a number is left open.
    pub fn of(mentions: &[Mention]) -> Option<Self> {
        let mut crew = Self::default();
        for mention in mentions {
            crew.add(mention.who, mention.count?);
        }
        Some(crew)
    }

    pub fn add(&mut self, who: Who, count: usize) {
        if count > 0 {
            let known = self.0.entry(who).or_default();
            *known = match who {
                Who::One(_) => 1,
                Who::AnyOf(_) => known.saturating_add(count),
            };
        }
    }

    /// Adds others, as the object of a sentence is added to its subject.
    pub fn join(&mut self, others: &Self) {
        others.iter().for_each(|(who, count)| self.add(who, count));
    }

    pub fn remove(&mut self, others: &Self) {
        self.0.retain(|who, _| others.count(*who) == 0);
    }

    pub fn forget(&mut self, who: Who) {
        self.0.remove(&who);
    }

    pub fn count(&self, who: Who) -> usize {
        self.0.get(&who).copied().unwrap_or(0)
    }

    pub fn size(&self) -> usize {
        self.0.values().fold(0, |size, &count| size.saturating_add(count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.iter().all(|(who, count)| count <= other.count(who))
    }

    /// Those who are here and not in `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        let mut rest = Self::default();
        self.iter().for_each(|(who, count)| rest.add(who, count.saturating_sub(other.count(who))));
        rest
    }

    pub fn iter(&self) -> impl Iterator<Item = (Who, usize)> {
        self.0.iter().map(|(&who, &count)| (who, count))
    }
}
