//! An answer as it was read, before it is judged: a claim, or crossings with as much as the text states of them.

use std::sync::Arc;

use super::doubt::Placed;
use crate::game::{EntityId, Leg, PlaceId, RaftId};
use crate::scenario::{KindId, Scenario};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Plan(Vec<Stated>),
    /// A claim that there is no plan.
    Impossible,
}

/// The plan in a part of a text, or the doubt about it.
pub type Reading = Result<Vec<Stated>, Placed>;

/// A family or a type, any of whose members its name may stand for.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub name: String,
    /// Ascending.
    pub kinds: Vec<KindId>,
    pub size: usize,
}

/// `2 cannibals`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counted {
    pub group: Arc<Group>,
    pub count: usize,
}

/// A crossing as far as an answer states it. The judge fills in whatever is `None` or only counted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Proposal {
    pub crew: Vec<EntityId>,
    /// More of the crew, not named one by one.
    pub counted: Vec<Counted>,
    pub raft: Option<RaftId>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    pub stay: Option<Vec<EntityId>>,
    /// Whether the text rules out anybody else in the crew, as "alone" or a pair of positions does.
    pub is_whole_crew: bool,
}

/// A name that the puzzle lacks, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Missing {
    Entity(String),
    Place(String),
    Raft(String),
}

/// A crossing that names somebody or something that the puzzle lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    pub missing: Missing,
    /// The crew as it was written.
    pub crew: Vec<String>,
}

pub type Stated = Result<Proposal, UnknownName>;

impl Proposal {
    pub fn on(Leg { raft, from, to }: Leg) -> Self {
        Self { raft: Some(raft), from: Some(from), to: Some(to), ..Self::default() }
    }

    /// The proposal, unless words that are no names stand among its crew.
    pub fn unless_unknown(self, unknown_names: &[String], scenario: &Scenario) -> Stated {
        let Some(first) = unknown_names.first() else { return Ok(self) };
        Err(UnknownName {
            missing: Missing::Entity(first.clone()),
            crew: [&self.names(scenario), unknown_names].concat(),
        })
    }

    /// The crew in the file's order, with a family's name for each member who is only counted.
    pub fn names(&self, scenario: &Scenario) -> Vec<String> {
        const MOST_REPEATS: usize = 8;
        let mut names: Vec<(EntityId, String)> =
            self.crew.iter().map(|&entity| (entity, scenario.name(entity))).collect();
        for Counted { group, count } in &self.counted {
            let first = group.kinds.first().map_or(0, |&kind| scenario.kinds[kind].members.start);
            match *count {
                ..=MOST_REPEATS => names.extend(std::iter::repeat_n((first, group.name.clone()), *count)),
                _ => names.push((first, format!("{} ×{count}", group.name))),
            }
        }
        names.sort_by_key(|name| name.0);
        names.into_iter().map(|name| name.1).collect()
    }

    pub fn allows(&self, Leg { raft, from, to }: Leg) -> bool {
        [(self.raft, raft), (self.from, from), (self.to, to)]
            .iter()
            .all(|(proposed, is)| proposed.is_none_or(|proposed| proposed == *is))
    }

    pub fn size(&self) -> usize {
        self.counted.iter().fold(self.crew.len(), |size, counted| size.saturating_add(counted.count))
    }
}

/// Whether two plans send the same crews in the same order. A sole rower may be left out of either.
pub fn have_same_crews(one: &[Stated], other: &[Stated], rower: Option<EntityId>) -> bool {
    let is_passenger = |entity: &&EntityId| Some(**entity) != rower;
    one.len() == other.len()
        && one.iter().zip(other).all(|pair| match pair {
            (Ok(one), Ok(other)) => {
                one.counted == other.counted
                    && one.crew.iter().filter(is_passenger).eq(other.crew.iter().filter(is_passenger))
            }
            (one, other) => one == other,
        })
}
