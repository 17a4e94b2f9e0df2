//! One entry of `Entities`: a single entity, or a family.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Who;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Span;
use crate::game::{EntityId, PlaceId};

/// An index into [`super::Scenario::kinds`].
pub type KindId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Single,
    Family,
}

#[derive(Clone, Debug)]
pub enum PerMember<T> {
    All(T),
    /// As long as the family is large.
    Each(Vec<T>),
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub span: Span,
    pub number: Number,
    pub members: Range<EntityId>,
    pub id: Option<i64>,
    /// The groups that it is in.
    pub types: PerMember<Vec<String>>,
    pub weight: PerMember<Option<Decimal>>,
    pub time: PerMember<Option<Decimal>>,
    pub values: BTreeMap<String, PerMember<Option<Decimal>>>,
    /// An index into [`crate::game::Game::rowing`]; `None` if it never rows.
    pub rowing: PerMember<Option<usize>>,
    pub from: PerMember<PlaceId>,
    /// `None` if it may end anywhere.
    pub to: PerMember<Option<PlaceId>>,
    pub max_trips: PerMember<Option<u32>>,
    pub guard: PerMember<bool>,
    pub look: Look,
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub icon: Option<String>,
    pub image_url: Option<String>,
    pub image_origin: Option<String>,
    /// 0, or negative for a smaller figure.
    pub size: i64,
}

impl<T> PerMember<T> {
    pub fn of(&self, kind: &Kind, entity: EntityId) -> &T {
        match self {
            Self::All(value) => value,
            Self::Each(values) => &values[entity - kind.members.start],
        }
    }

    /// The whole entry with the one value, or each member with their own. `id` is that of `kind`.
    pub fn by_who(&self, id: KindId, kind: &Kind) -> impl Iterator<Item = (Who, &T)> {
        let who = move |entity| if self.differs() { Who::Member(id, entity) } else { Who::Kind(id) };
        (kind.members.start..).map(who).zip(self.written())
    }

    /// The one value, or each member's.
    pub fn written(&self) -> &[T] {
        match self {
            Self::All(value) => std::slice::from_ref(value),
            Self::Each(values) => values,
        }
    }

    pub fn differs(&self) -> bool {
        matches!(self, Self::Each(_))
    }
}

impl<T> PerMember<Option<T>> {
    /// Whether the file gives it, though perhaps to a family of none.
    pub fn is_given(&self) -> bool {
        self.differs() || self.written()[0].is_some()
    }
}

impl Kind {
    pub fn member_name(&self, entity: EntityId) -> String {
        match self.number {
            Number::Single => self.name.clone(),
            Number::Family => format!("{}{}", self.name, entity - self.members.start + 1),
        }
    }

    /// The types of any of its members.
    pub fn type_names(&self) -> impl Iterator<Item = &str> {
        self.types.written().iter().flatten().map(String::as_str)
    }

    pub fn has_type(&self, name: &str) -> bool {
        self.type_names().any(|own| own == name)
    }

    /// Whether any key has a list with an entry for each member.
    pub fn differs(&self) -> bool {
        let Self { weight, time, values, rowing, from, to, max_trips, types, guard, .. } = self;
        let mut amounts = [weight, time].into_iter().chain(values.values());
        let others = [
            rowing.differs(),
            from.differs(),
            to.differs(),
            max_trips.differs(),
            types.differs(),
            guard.differs(),
        ];
        others.contains(&true) || amounts.any(PerMember::differs)
    }

    /// `Weight` or `Time`, if it is given.
    pub fn built_in_value(&self, name: &str) -> Option<&PerMember<Option<Decimal>>> {
        match name {
            "Weight" => Some(&self.weight),
            "Time" => Some(&self.time),
            _ => None,
        }
        .filter(|value| value.is_given())
    }

    /// One of `Values`, or else `Weight` or `Time`.
    pub fn value(&self, name: &str) -> Option<&PerMember<Option<Decimal>>> {
        self.values.get(name).or_else(|| self.built_in_value(name))
    }
}

pub(super) fn entity_count(kinds: &[Kind]) -> usize {
    kinds.last().map_or(0, |kind| kind.members.end)
}
