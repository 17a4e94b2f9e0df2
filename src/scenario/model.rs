//! A checked scenario.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::condition::{Condition, Moment, ValueList};
use super::cycle::Cycle;
use super::{Expr, Limit, Rule, Share};
use crate::decimal::{Decimal, Unit};
use crate::diagnostic::Span;
use crate::search::Objective;

/// Entities are numbered from 0 in the order of the file, a family's members in a row.
pub type EntityId = usize;
/// An index into [`Scenario::kinds`].
pub type KindId = usize;
/// An index into [`Scenario::places`]. The raft starts at 0.
pub type PlaceId = usize;
/// Values for parameters, in place of the file's own.
pub type Overrides = BTreeMap<String, i64>;

pub const MAX_ENTITIES: usize = 100_000;
pub const MAX_PLACES: usize = 16;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub title: Option<String>,
    pub description: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub places: Vec<String>,
    pub neighbours: Vec<Vec<PlaceId>>,
    pub raft_end: Option<PlaceId>,
    pub vessel: Vessel,
    pub kinds: Vec<Kind>,
    pub entities_span: Span,
    /// Family members that a rule names, with what they add to tallies beyond their family's shares.
    pub singled_out: BTreeMap<EntityId, Vec<Share>>,
    pub tally_count: usize,
    pub parties: Vec<Party>,
    pub rules: Vec<Rule>,
    pub capacity: Option<Limit>,
    pub max_load: Option<Limit>,
    pub time_limit: Option<Limit>,
    pub allowed_loads: Option<(ValueList, Span)>,
    /// The distinct `CanRow` conditions.
    pub rowing: Vec<Condition>,
    pub timing: Timing,
    pub objective: Objective,
    pub weight_unit: Unit,
    pub time_unit: Unit,
    pub cycle: Cycle,
    pub load_use: LoadUse,
    pub night: Option<Condition>,
    /// What the rules, patterns and conditions mean, for the editor.
    pub glosses: Vec<(Span, String)>,
    /// Keys of the file that are no part of this puzzle. Every verdict names them.
    pub ignored_keys: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub value: i64,
    /// The file's value, which an override may have replaced.
    pub written: i64,
    /// How often the file uses it.
    pub uses: Uses,
    pub span: Span,
}

/// A count that reading keeps through a shared reference.
#[derive(Clone, Debug, Default)]
pub struct Uses(Arc<AtomicUsize>);

impl Uses {
    pub fn note(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn count(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vessel {
    #[default]
    Raft,
    Bridge,
}

impl Vessel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Raft => "raft",
            Self::Bridge => "bridge",
        }
    }
}

/// How far the weight of a crew matters to what is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadUse {
    Ignored,
    Limited,
    /// A rule reads the previous load, so it belongs to the state.
    Remembered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Single,
    Family,
}

/// One entry of `Entities`.
#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    pub span: Span,
    pub number: Number,
    pub members: Range<EntityId>,
    pub id: Option<i64>,
    pub type_name: Option<String>,
    /// In [`Scenario::weight_unit`]; 0 if there is none.
    pub weight: i64,
    /// In [`Scenario::time_unit`]; 0 if there is none.
    pub time: i64,
    pub has_time: bool,
    pub values: BTreeMap<String, Decimal>,
    /// An index into [`Scenario::rowing`]; `None` if it never rows.
    pub rowing: Option<usize>,
    pub from: PlaceId,
    /// `None` if it may end anywhere.
    pub to: Option<PlaceId>,
    pub guard: bool,
    pub look: Look,
    /// What each member adds to the tallies of a group that holds it.
    pub shares: Vec<Share>,
    pub role: Option<Role>,
}

#[derive(Clone, Debug, Default)]
pub struct Look {
    pub icon: Option<String>,
    pub image_url: Option<String>,
    pub image_origin: Option<String>,
    /// 0, or negative for a smaller figure.
    pub size: i64,
}

/// Equally large families that `[i]` rules tie together. Their i-th members form a *unit*, such as a couple.
#[derive(Clone, Debug)]
pub struct Party {
    pub families: Vec<KindId>,
    pub units: usize,
    /// Where its counters start in a census: one for each subset of its families.
    pub offset: usize,
}

impl Party {
    pub const MAX_FAMILIES: usize = 6;

    pub fn counters(&self) -> Range<usize> {
        self.offset..self.offset + (1 << self.families.len())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub party: usize,
    /// The family's index in its party.
    pub index: usize,
}

#[derive(Clone, Debug)]
pub enum Timing {
    Untimed,
    /// A crew takes its slowest member's time.
    Slowest,
    /// The first line that matches the crew gives the time; with none it may not cross.
    Table {
        lines: Vec<(i64, Expr)>,
        /// The time of such a crew once the table is removed as a rule.
        otherwise: Option<i64>,
        span: Span,
    },
}

impl Kind {
    pub fn member_name(&self, entity: EntityId) -> String {
        match self.number {
            Number::Single => self.name.clone(),
            Number::Family => format!("{}{}", self.name, entity - self.members.start + 1),
        }
    }
}

pub(super) fn entity_count(kinds: &[Kind]) -> usize {
    kinds.last().map_or(0, |kind| kind.members.end)
}

impl Scenario {
    pub fn entity_count(&self) -> usize {
        entity_count(&self.kinds)
    }

    pub fn kind_id(&self, entity: EntityId) -> KindId {
        self.kinds.partition_point(|kind| kind.members.end <= entity)
    }

    pub fn kind(&self, entity: EntityId) -> &Kind {
        &self.kinds[self.kind_id(entity)]
    }

    pub fn name(&self, entity: EntityId) -> String {
        self.kind(entity).member_name(entity)
    }

    pub fn names(&self, entities: &[EntityId]) -> Vec<String> {
        entities.iter().map(|&entity| self.name(entity)).collect()
    }

    /// What an entity adds to the tallies of a group that holds it.
    pub fn shares(&self, entity: EntityId) -> impl Iterator<Item = Share> {
        self.kind(entity).shares.iter().chain(self.singled_out.get(&entity).into_iter().flatten()).copied()
    }

    /// The members of a party's `unit`-th unit, in the order of its families.
    pub fn unit(&self, party: usize, unit: usize) -> impl Iterator<Item = EntityId> {
        self.parties[party].families.iter().map(move |&family| self.kinds[family].members.start + unit)
    }

    /// The units that a rule is tried on: one empty one, if it has no `[i]`.
    pub fn instances(&self, rule: &Rule) -> impl Iterator<Item = Vec<EntityId>> {
        let party = rule.party;
        (0..party.map_or(1, |party| self.parties[party].units))
            .map(move |unit| party.into_iter().flat_map(|party| self.unit(party, unit)).collect())
    }

    pub fn weighs_crews(&self) -> bool {
        self.load_use != LoadUse::Ignored
    }

    pub fn is_timed(&self) -> bool {
        !matches!(self.timing, Timing::Untimed)
    }

    /// A total in time units as the user writes it; `None` without times.
    pub fn time(&self, units: u64) -> Option<Decimal> {
        self.is_timed().then(|| self.time_unit.amount(units))
    }

    /// The most entities aboard.
    pub fn seats(&self) -> usize {
        self.capacity.as_ref().map_or(MAX_ENTITIES, |limit| limit.value.min(MAX_ENTITIES as i64) as usize)
    }

    /// The most weight aboard.
    pub fn most_load(&self) -> Option<i64> {
        self.max_load.as_ref().map(|limit| limit.value)
    }

    /// The most time for a whole plan.
    pub fn most_time(&self) -> Option<u64> {
        self.time_limit.as_ref().map(|limit| limit.value as u64)
    }

    pub fn total_weight(&self) -> i64 {
        self.kinds.iter().map(|kind| kind.weight * kind.members.len() as i64).sum()
    }

    pub fn moment(&self, index: u64, previous_load: Option<i64>) -> Moment {
        Moment { index, previous_load: previous_load.map(|load| self.weight_unit.amount(load)) }
    }

    pub fn rows(&self, kind: &Kind, moment: Moment) -> bool {
        kind.rowing.is_some_and(|condition| self.rowing[condition].permits(moment))
    }

    pub fn permits_load(&self, load: i64, moment: Moment) -> bool {
        self.allowed_loads.as_ref().is_none_or(|loads| loads.0.permits(self.weight_unit.amount(load), moment))
    }

    pub fn is_night(&self, moment: Moment) -> bool {
        self.night.as_ref().is_some_and(|night| night.holds(moment))
    }

    /// How many crossings each place is from this one; `None` where no route leads.
    pub fn route_distances(&self, from: PlaceId) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.places.len()];
        let mut waiting = std::collections::VecDeque::from([(from, 0)]);
        while let Some((place, distance)) = waiting.pop_front() {
            if distances[place].is_none() {
                distances[place] = Some(distance);
                waiting.extend(self.neighbours[place].iter().map(|&next| (next, distance + 1)));
            }
        }
        distances
    }

    /// A place as a sentence names it: `on the left bank`, `at Island`.
    pub fn at_place(&self, place: PlaceId) -> String {
        at_place(&self.places[place])
    }
}

pub fn at_place(name: &str) -> String {
    match name {
        "Left" | "Right" => format!("on the {} bank", name.to_lowercase()),
        "Island" => "on the island".into(),
        _ => format!("at {name}"),
    }
}
