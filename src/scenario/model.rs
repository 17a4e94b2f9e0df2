//! A checked scenario: its compiled game, and the names, looks and spans that people need.

use super::names::Names;
use super::statements::Statements;
use super::{Format, Kind, KindId, Parameter, Rule, RuleKind};
use crate::base::decimal::{Decimal, Unit};
use crate::base::diagnostic::Span;
use crate::base::order::Order;
use crate::game::condition::Condition;
use crate::game::{EntityId, Game, History, Limit, LoadUse, Measure, PlaceId, Route, RuleId, Step};

pub const MAX_ENTITIES: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub game: Game,
    pub title: Option<String>,
    pub description: Vec<String>,
    pub parameters: Vec<Parameter>,
    pub places: Vec<String>,
    /// By [`crate::game::RaftId`].
    pub vessels: Vec<Vessel>,
    pub kinds: Vec<Kind>,
    pub entities_span: Span,
    /// By [`RuleId`].
    pub rules: Vec<Rule>,
    /// By [`crate::game::CounterId`].
    pub counters: Vec<CounterName>,
    pub statements: Statements,
    pub time_unit: Unit,
    pub score_unit: Unit,
    pub night: Option<Condition>,
    /// The keys of the file that are only notes.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CounterName {
    Named(String),
    /// The one that `MaxTrips` is short for.
    Trips,
}

/// What a raft is called, and how it is drawn.
#[derive(Clone, Debug, Default)]
pub struct Vessel {
    /// `None` without `Rafts`.
    pub own_name: Option<String>,
    pub icon: Option<String>,
    pub build: Build,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Build {
    #[default]
    Raft,
    Bridge,
}

/// A route, taken together with its way back if that takes as long.
pub struct Way {
    pub from: PlaceId,
    pub to: PlaceId,
    pub time: u64,
    pub is_one_way: bool,
}

impl Vessel {
    /// As it stands after "the".
    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(match self.build {
            Build::Raft => "raft",
            Build::Bridge => "bridge",
        })
    }
}

impl CounterName {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Named(name) => name,
            Self::Trips => "trips",
        }
    }
}

impl Scenario {
    pub fn entity_count(&self) -> usize {
        self.game.cast.entities.len()
    }

    pub fn kind_id(&self, entity: EntityId) -> KindId {
        self.game.cast.entities[entity].entry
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

    /// Whether the file has `Rafts`, so that each crossing says which it uses.
    pub fn names_its_rafts(&self) -> bool {
        self.vessels[0].own_name.is_some()
    }

    /// Empty without `Rafts`.
    pub fn raft_names(&self) -> Vec<String> {
        raft_names(&self.vessels)
    }

    /// What the names in the statements stand for.
    pub fn name_table(&self) -> Names<'_> {
        let counters =
            self.statements.counters.iter().map(|counter| (counter.name.as_str(), counter.ownership()));
        Names::new(
            &self.kinds,
            &self.parameters,
            &self.places,
            self.raft_names(),
            counters.collect(),
            Format::Json,
        )
    }

    pub fn ways(&self) -> impl Iterator<Item = Way> {
        let routes = self
            .game
            .routes
            .iter()
            .enumerate()
            .flat_map(|(from, all)| all.iter().map(move |route| (from, route)));
        routes.filter_map(|(from, &Route { to, time })| {
            let is_one_way = self.game.route(to, from).is_none_or(|back| back.time != time);
            (is_one_way || from < to).then_some(Way { from, to, time, is_one_way })
        })
    }

    pub fn rule(&self, RuleId(index): RuleId) -> &Rule {
        &self.rules[index]
    }

    /// Every rule, those about groups first and the capacity last.
    pub fn rule_ids(&self) -> Vec<RuleId> {
        let mut ids: Vec<RuleId> = (0..self.rules.len()).map(RuleId).collect();
        ids.order_by_key(|&id| match (&self.rule(id).kind, self.game.limit(id).map(|limit| limit.measure)) {
            (_, Some(Measure::Seats(_))) => 5,
            (_, Some(Measure::Load(_))) => 4,
            (_, Some(Measure::Time | Measure::Crossings)) => 3,
            (RuleKind::Duration, None) => 2,
            (RuleKind::AllowedLoads | RuleKind::Range(_), None) => 1,
            (_, None) => 0,
        });
        ids
    }

    /// A limit as the user writes it.
    pub fn amount(&self, Limit { measure, most, .. }: Limit) -> Decimal {
        unit_of(measure, self.game.weight_unit, self.time_unit).amount(most)
    }

    pub fn weighs_crews(&self) -> bool {
        self.game.load_use != LoadUse::Ignored
    }

    /// What a crew weighs, whether or not a rule cares.
    pub fn load(&self, crew: &[EntityId]) -> Decimal {
        let weights =
            crew.iter().filter_map(|&entity| *self.kind(entity).weight.of(self.kind(entity), entity));
        weights.fold(Decimal::ZERO, |load, weight| load.checked_add(weight).unwrap_or(load))
    }

    /// A total in time units as the user writes it; `None` without times.
    pub fn time(&self, units: u64) -> Option<Decimal> {
        self.game.is_timed().then(|| self.time_unit.amount(units))
    }

    pub fn score(&self, units: Option<i64>) -> Option<Decimal> {
        units.map(|units| self.score_unit.amount(units))
    }

    /// What conditions can read at the crossing that follows these.
    pub fn history_after(&self, steps: &[Step]) -> History {
        History {
            index: steps.len() as u64 + 1,
            previous_load: steps.last().map(|last| self.load(&last.crossing.crew)),
        }
    }

    /// The first of a crew who can row after this history.
    pub fn rower(&self, crew: &[EntityId], history: History) -> Option<EntityId> {
        crew.iter().copied().find(|&entity| self.game.rows(self.game.cast.profile(entity), history))
    }

    /// Whether a rule or the night reads the weight of a crew.
    pub(super) fn reads_loads(&self) -> bool {
        self.weighs_crews() || self.night.as_ref().is_some_and(Condition::reads_load)
    }

    pub fn is_night(&self, history: History) -> bool {
        self.night.as_ref().is_some_and(|night| night.holds(history))
    }

    /// What the author called a rule.
    pub fn name_of_rule(&self, id: RuleId) -> Option<&str> {
        let RuleKind::Demand(index) = self.rule(id).kind else { return None };
        self.statements.demands[index].name.as_deref()
    }
}

/// What a limit is counted in, given the units of weights and of times.
pub(super) fn unit_of(measure: Measure, weight: Unit, time: Unit) -> Unit {
    match measure {
        Measure::Seats(_) | Measure::Crossings => Unit::default(),
        Measure::Load(_) => weight,
        Measure::Time => time,
    }
}

pub(super) fn raft_names(vessels: &[Vessel]) -> Vec<String> {
    vessels.iter().filter_map(|vessel| vessel.own_name.clone()).collect()
}
