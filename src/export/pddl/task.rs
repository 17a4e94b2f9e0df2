//! Every crossing that the puzzle has, listed, and the choice between the two forms.

use std::collections::BTreeSet;

use super::cases::{Case, LandRules, Questions};
use crate::base::words::{grouped, pddl_identifier};
use crate::english::Fault;
use crate::export::Failure;
use crate::game::crews::{self, CrewFilter};
use crate::game::{Classic, EntityId, Feature, LoadUse, PlaceId, Position, Route};
use crate::scenario::Scenario;
use crate::search::{Meter, Objective, Stop};

const MAX_ENTITIES: usize = 200;
pub const MAX_ACTIONS: usize = 100_000;
/// The plain form is kept up to this many actions, or twice those of the checked form if that is more.
const SMALL: usize = 5_000;
const MAX_PHASES: u64 = 256;
const MAX_TICKS: u64 = 5_000;
/// Planners add costs in 32 bits.
const MAX_COST: u64 = 1_000_000;
pub const MAX_WORK: u64 = 1_000_000_000;

pub struct Crew {
    pub members: Vec<EntityId>,
    pub load: i64,
    pub time: u64,
}

/// Under a time limit, the time so far is a fact. A tick is the largest time that divides every crossing's.
#[derive(Clone, Copy)]
pub struct Clock {
    pub tick: u64,
    pub last_tick: u64,
}

/// What rules remember of earlier crossings.
#[derive(Clone, Copy)]
pub struct Memory {
    pub phase: u64,
    /// 0 before the first crossing.
    pub load: i64,
}

/// A crew on a route, with each memory at which it may cross.
pub struct Trip<'a> {
    pub crew: &'a Crew,
    pub from: PlaceId,
    pub route: Route,
    pub memories: Vec<Memory>,
}

pub enum Form {
    /// The cases of each trip.
    Plain(Vec<Vec<Case>>),
    Checked(Questions),
}

pub struct Task<'a> {
    pub scenario: &'a Scenario,
    pub classic: Classic<'a>,
    /// The identifiers of the entities, and of the places.
    pub entities: Vec<String>,
    pub places: Vec<String>,
    pub crews: Vec<Crew>,
    /// The loads that a rule may have to remember.
    pub loads: BTreeSet<i64>,
    /// Every time that a crossing can take.
    pub times: BTreeSet<u64>,
    /// If there is a time limit.
    pub clock: Option<Clock>,
}

pub fn refuse<T>(what: String) -> Result<T, Failure> {
    Err(Failure::Refused(format!("this puzzle cannot be written as PDDL: {what}")))
}

fn feature_name(feature: Feature) -> &'static str {
    match feature {
        Feature::SeveralRafts => "several \"Rafts\"",
        Feature::FixedRaft => "a \"Fixed\" raft",
        Feature::NoRowerNeeded => "\"NeedsRower\": false",
        Feature::StayingAboard => "\"StayAboard\"",
        Feature::Counters => "\"Counters\" or \"MaxTrips\"",
        Feature::Duration => "a \"Duration\"",
        Feature::EndWhen => "\"EndWhen\"",
        Feature::Maximize => "\"Maximize\"",
        Feature::CrossingLimit => "a \"CrossingLimit\"",
        Feature::LookingAround => "a rule with at(…), from(…), to(…), by(…) or duration",
        Feature::Extremes => "a rule with most(…), least(…) or the value of member i",
    }
}

impl<'a> Task<'a> {
    pub fn new(scenario: &'a Scenario, meter: &mut Meter) -> Result<Self, Failure> {
        let (game, start) = (&scenario.game, Position::start(&scenario.game));
        let classic =
            Classic::of(game).or_else(|feature| refuse(format!("it has {}", feature_name(feature))))?;
        if let Some(violation) = start.violation(game) {
            return refuse(format!(
                "the start breaks a rule: {}",
                Fault::ashore(scenario, &start.whereabouts, violation).reason
            ));
        }
        if scenario.entity_count() > MAX_ENTITIES {
            return refuse(format!("it has over {MAX_ENTITIES} entities, and PDDL names each one"));
        }
        if game.cycle.phases() > MAX_PHASES {
            return refuse(format!(
                "its conditions on %CrossingIndex% do not repeat within {MAX_PHASES} crossings"
            ));
        }
        let mut filter = CrewFilter::new(game);
        let crew = |members: Vec<EntityId>| {
            let load = members.iter().map(|&entity| game.cast.profile(entity).weight).sum();
            filter.check(0, &members, None).ok().map(|time| Crew { members, load, time })
        };
        let crews: Vec<Crew> =
            crews::list_all(game, 0, MAX_ACTIONS, meter)?.into_iter().filter_map(crew).collect();
        let route_times: BTreeSet<u64> = game.routes.iter().flatten().map(|route| route.time).collect();
        let times: BTreeSet<u64> =
            crews.iter().flat_map(|crew| route_times.iter().map(|route| crew.time + route)).collect();
        let tick = times.iter().copied().fold(0, num_integer::gcd).max(1);
        let clock = game.plan_limits().time.map(|most| Clock { tick, last_tick: most / tick });
        if clock.is_some_and(|clock| clock.last_tick > MAX_TICKS) {
            return refuse(format!("its time limit needs a clock of over {} ticks", grouped(MAX_TICKS)));
        }
        if game.objective == Objective::Time && times.last().is_some_and(|&time| time > MAX_COST) {
            return refuse(format!("as whole numbers, its times pass {}", grouped(MAX_COST)));
        }
        let remembered = crews.iter().filter(|_| game.load_use == LoadUse::Remembered).map(|crew| crew.load);
        Ok(Self {
            scenario,
            classic,
            entities: game
                .cast
                .ids()
                .map(|entity| pddl_identifier('e', entity, &scenario.name(entity)))
                .collect(),
            places: scenario
                .places
                .iter()
                .enumerate()
                .map(|(place, name)| pddl_identifier('p', place, name))
                .collect(),
            loads: remembered.chain([0]).collect(),
            crews,
            times,
            clock,
        })
    }

    pub fn trips(&self, meter: &mut Meter) -> Result<Vec<Trip<'_>>, Stop> {
        let (game, mut trips, mut actions) = (self.classic.game, Vec::new(), 0);
        let mut filter = CrewFilter::new(game);
        let routes = game
            .routes
            .iter()
            .enumerate()
            .flat_map(|(from, routes)| routes.iter().map(move |&route| (from, route)));
        for ((from, route), crew) in routes.flat_map(|way| self.crews.iter().map(move |crew| (way, crew))) {
            let mut memories = Vec::new();
            for memory in (1..=game.cycle.phases())
                .flat_map(|phase| self.loads.iter().map(move |&load| Memory { phase, load }))
            {
                meter.tick(50)?;
                let history = game.history(memory.phase, Some(memory.load).filter(|&load| load > 0));
                if filter.check(0, &crew.members, Some(history)).is_ok() {
                    memories.push(memory);
                }
            }
            actions += memories.len();
            if actions > MAX_ACTIONS {
                return Err(Stop::Effort);
            }
            if !memories.is_empty() {
                trips.push(Trip { crew, from, route, memories });
            }
        }
        Ok(trips)
    }

    /// The plain form, unless it outgrows the room that the size of the checked form gives it.
    pub fn form(&self, trips: &[Trip], meter: &mut Meter) -> Result<Form, Stop> {
        let (rules, crossings) =
            (LandRules::new(&self.classic), trips.iter().map(|trip| trip.memories.len()).sum::<usize>());
        let checked = rules.questions((MAX_ACTIONS - crossings) / 2, meter);
        let checked_size =
            checked.as_ref().map_or(MAX_ACTIONS, |questions| crossings + 2 * questions.all.len());
        let mut room = (2 * checked_size).clamp(SMALL, MAX_ACTIONS);
        meter.allow(MAX_WORK);
        let cases_of = |trip: &Trip| {
            let cases = rules.safe_cases(
                &trip.crew.members,
                [trip.from, trip.route.to],
                room / trip.memories.len(),
                meter,
            )?;
            room -= cases.len() * trip.memories.len();
            Ok(cases)
        };
        let plain = trips.iter().map(cases_of).collect();
        meter.allow(MAX_WORK);
        match plain {
            Err(Stop::Effort) => checked.map(Form::Checked),
            plain => plain.map(Form::Plain),
        }
    }

    pub fn minimizes_time(&self) -> bool {
        self.classic.game.is_timed() && self.classic.game.objective == Objective::Time
    }

    /// How many ticks a crossing can take, if any.
    pub fn durations(&self) -> impl Iterator<Item = u64> {
        self.clock
            .into_iter()
            .flat_map(|clock| self.times.iter().map(move |time| time / clock.tick))
            .filter(|&ticks| ticks > 0)
    }
}
