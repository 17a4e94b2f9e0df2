//! Plain STRIPS, with action costs where time is minimised, so that any planner takes it.
//!
//! One action is one crossing. There is one for each crew, route and case of the land rules.

use std::collections::BTreeSet;

use super::Failure;
use super::safety::{Seen, safe_cases};
use crate::puzzle::{Position, crews};
use crate::scenario::{EntityId, LoadUse, PlaceId, Scenario};
use crate::search::{Budget, Meter, Objective, Stop};
use crate::words::{grouped, printable};

pub const FILES: [&str; 2] = ["domain.pddl", "problem.pddl"];
const MAX_ENTITIES: usize = 200;
const MAX_ACTIONS: usize = 100_000;
const MAX_PHASES: u64 = 256;
const MAX_TICKS: u64 = 5_000;
/// Planners add costs in 32 bits.
const MAX_COST: u64 = 1_000_000;
const MAX_WORK: u64 = 1_000_000_000;

struct Writer<'a> {
    scenario: &'a Scenario,
    entities: Vec<String>,
    places: Vec<String>,
    /// Each crew with its load and time.
    crews: Vec<(Vec<EntityId>, crews::Trip)>,
    /// The loads that a rule may have to remember; 0 is for before the first crossing.
    loads: BTreeSet<i64>,
    /// The length of a tick and the last tick, if there is a time limit.
    clock: Option<(u64, u64)>,
}

fn refuse<T>(what: String) -> Result<T, Failure> {
    Err(Failure::Refused(format!("this puzzle cannot be written as PDDL: {what}")))
}

fn too_many_actions<T>() -> Result<T, Failure> {
    refuse(format!("it would take over {} actions", grouped(MAX_ACTIONS)))
}

/// A name that PDDL takes, made unique by its number.
fn identifier(prefix: char, index: usize, name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{prefix}{}-{}", index + 1, letters.to_lowercase()).trim_end_matches('-').into()
}

pub fn write(
    scenario: &Scenario,
    title: &str,
    budget: &Budget,
) -> Result<[(&'static str, String); 2], Failure> {
    let mut meter = Meter::new(budget);
    meter.allow(MAX_WORK);
    let texts = Writer::new(scenario, &mut meter)
        .and_then(|writer| Ok([writer.domain(&mut meter)?, writer.problem()]));
    match texts.map(|texts| texts.map(|text| format!("; {}\n{text}", printable(title)))) {
        Ok([domain, problem]) => Ok([(FILES[0], domain), (FILES[1], problem)]),
        Err(Failure::Stopped(Stop::Effort)) => too_many_actions(),
        Err(failure) => Err(failure),
    }
}

impl<'a> Writer<'a> {
    fn new(scenario: &'a Scenario, meter: &mut Meter) -> Result<Self, Failure> {
        if let Some(fault) = Position::start(scenario).land_fault(scenario) {
            return refuse(format!("the start breaks a rule: {}", fault.reason));
        }
        if scenario.entity_count() > MAX_ENTITIES {
            return refuse(format!("it has over {MAX_ENTITIES} entities, and PDDL names each one"));
        }
        if scenario.cycle.phases() > MAX_PHASES {
            return refuse(format!(
                "its conditions on %CrossingIndex% do not repeat within {MAX_PHASES} crossings"
            ));
        }
        let trip = |crew: Vec<EntityId>| crews::check(scenario, &crew, None).ok().map(|trip| (crew, trip));
        let crews: Vec<_> =
            crews::list_all(scenario, MAX_ACTIONS, meter)?.into_iter().filter_map(trip).collect();
        let tick = crews.iter().map(|crew| crew.1.time).fold(0, num_integer::gcd).max(1);
        let clock = scenario.most_time().map(|most| (tick, most / tick));
        if clock.is_some_and(|clock| clock.1 > MAX_TICKS) {
            return refuse(format!("its time limit needs a clock of over {} ticks", grouped(MAX_TICKS)));
        }
        if scenario.objective == Objective::Time && crews.iter().any(|crew| crew.1.time > MAX_COST) {
            return refuse(format!("as whole numbers, its times pass {}", grouped(MAX_COST)));
        }
        let remembered =
            crews.iter().filter(|_| scenario.load_use == LoadUse::Remembered).map(|crew| crew.1.load);
        Ok(Self {
            scenario,
            entities: (0..scenario.entity_count())
                .map(|entity| identifier('e', entity, &scenario.name(entity)))
                .collect(),
            places: scenario
                .places
                .iter()
                .enumerate()
                .map(|(place, name)| identifier('p', place, name))
                .collect(),
            loads: remembered.chain([0]).collect(),
            crews,
            clock,
        })
    }

    fn has_costs(&self) -> bool {
        self.scenario.is_timed() && self.scenario.objective == Objective::Time
    }

    fn fact(&self, predicate: &str, entity: EntityId, place: PlaceId) -> String {
        format!("({predicate} {} {})", self.entities[entity], self.places[place])
    }

    /// With more than two places, `away` says that somebody is not somewhere, which STRIPS cannot.
    fn away(&self, entity: EntityId, place: PlaceId) -> Option<String> {
        (self.places.len() > 2).then(|| self.fact("away", entity, place))
    }

    /// The facts that say which phase is next and what the previous load was.
    fn memory(&self, phase: u64, load: i64) -> Vec<String> {
        let phase = (self.scenario.cycle.phases() > 1).then(|| format!("(phase-{phase})"));
        phase.into_iter().chain((self.loads.len() > 1).then(|| format!("(previous-load-{load})"))).collect()
    }

    fn durations(&self) -> BTreeSet<u64> {
        self.clock
            .iter()
            .flat_map(|clock| self.crews.iter().map(|crew| crew.1.time / clock.0))
            .filter(|&ticks| ticks > 0)
            .collect()
    }

    fn domain(&self, meter: &mut Meter) -> Result<String, Failure> {
        let scenario = self.scenario;
        let mut lines = vec!["(define (domain river-crossing)".to_owned()];
        lines.push(format!(
            "  (:requirements :strips :typing{})",
            if self.has_costs() { " :action-costs" } else { "" }
        ));
        lines.push("  (:types entity place tick)\n  (:constants".into());
        lines.extend(
            self.entities
                .iter()
                .enumerate()
                .map(|(entity, id)| format!("    {id} - entity ; {}", printable(&scenario.name(entity)))),
        );
        lines.extend(
            self.places
                .iter()
                .zip(&scenario.places)
                .map(|(id, name)| format!("    {id} - place ; {}", printable(name))),
        );
        lines.push("  )\n  (:predicates (at ?e - entity ?p - place) (away ?e - entity ?p - place) (raft-at ?p - place) (clock ?t - tick)".into());
        let phases = (1..=scenario.cycle.phases()).flat_map(|phase| self.memory(phase, 0));
        let memory: BTreeSet<String> =
            phases.chain(self.loads.iter().flat_map(|&load| self.memory(1, load))).collect();
        let later = self.durations().into_iter().map(|ticks| format!("(later-{ticks} ?t - tick ?u - tick)"));
        lines.extend(memory.into_iter().chain(later).map(|predicate| format!("    {predicate}")));
        lines.push("  )".into());
        if self.has_costs() {
            lines.push(format!(
                "  (:functions (total-cost) - number) ; a cost of 1 is a time of {}",
                scenario.time_unit.amount(1)
            ));
        }
        let header = lines.len();
        let routes = scenario
            .neighbours
            .iter()
            .enumerate()
            .flat_map(|(from, places)| places.iter().map(move |&to| [from, to]));
        for (ends, (crew, trip)) in routes.flat_map(|ends| self.crews.iter().map(move |crew| (ends, crew))) {
            let cases = safe_cases(scenario, crew, ends, meter)?;
            for (phase, &load) in (1..=scenario.cycle.phases())
                .flat_map(|phase| self.loads.iter().map(move |load| (phase, load)))
            {
                meter.tick(50)?;
                if crews::check(scenario, crew, Some(scenario.moment(phase, (load > 0).then_some(load))))
                    .is_err()
                {
                    continue;
                }
                let memory =
                    [self.memory(phase, load), self.memory(scenario.cycle.phase(phase + 1), trip.load)];
                for case in &cases {
                    let action = self.action(lines.len() - header + 1, crew, trip.time, ends, case, &memory);
                    meter.claim(2 * action.len())?;
                    lines.push(action);
                }
                if lines.len() - header > MAX_ACTIONS {
                    return too_many_actions();
                }
            }
        }
        Ok(lines.join("\n") + "\n)\n")
    }

    fn action(
        &self,
        number: usize,
        crew: &[EntityId],
        time: u64,
        [from, to]: [PlaceId; 2],
        case: &[(EntityId, Seen)],
        memory: &[Vec<String>; 2],
    ) -> String {
        let facts = |at: PlaceId, away: PlaceId| -> Vec<String> {
            let crew = crew
                .iter()
                .flat_map(|&entity| [Some(self.fact("at", entity, at)), self.away(entity, away)])
                .flatten();
            crew.chain([format!("(raft-at {})", self.places[at])]).collect()
        };
        let (mut before, mut after) =
            ([facts(from, to), memory[0].clone()].concat(), [facts(to, from), memory[1].clone()].concat());
        let mut needs: Vec<String> = Vec::new();
        for &(entity, seen) in case {
            match seen {
                Seen::At(place) => needs.push(self.fact("at", entity, place)),
                Seen::Elsewhere => {
                    needs.extend([from, to].into_iter().filter_map(|place| self.away(entity, place)))
                }
            }
        }
        let ticks = self.clock.map(|clock| time / clock.0).filter(|&ticks| ticks > 0);
        if let Some(ticks) = ticks {
            needs.push(format!("(later-{ticks} ?now ?then)"));
            before.push("(clock ?now)".into());
            after.push("(clock ?then)".into());
        }
        let deleted = before.iter().filter(|fact| !after.contains(fact)).map(|fact| format!("(not {fact})"));
        let cost = self.has_costs().then(|| format!("(increase (total-cost) {time})"));
        let effects: Vec<String> = deleted.chain(after.iter().cloned()).chain(cost).collect();
        let names: Vec<&str> = crew.iter().map(|&entity| self.entities[entity].as_str()).collect();
        format!(
            "  (:action cross{number}_{}_to_{}\n    :parameters ({})\n    :precondition (and {})\n    :effect (and {}))",
            names.join("_"),
            self.places[to],
            if ticks.is_some() { "?now - tick ?then - tick" } else { "" },
            [before, needs].concat().join(" "),
            effects.join(" "),
        )
    }

    fn problem(&self) -> String {
        let (scenario, mut start, mut goal) = (self.scenario, self.memory(1, 0), Vec::new());
        start.push(format!("(raft-at {})", self.places[0]));
        for entity in 0..self.entities.len() {
            let kind = scenario.kind(entity);
            start.push(self.fact("at", entity, kind.from));
            start.extend(
                (0..self.places.len())
                    .filter(|&place| place != kind.from)
                    .filter_map(|place| self.away(entity, place)),
            );
            goal.extend(kind.to.map(|to| self.fact("at", entity, to)));
        }
        goal.extend(scenario.raft_end.map(|end| format!("(raft-at {})", self.places[end])));
        let mut objects = String::new();
        if let Some((_, last)) = self.clock {
            objects = format!(
                "  (:objects {} - tick)\n",
                (0..=last).map(|tick| format!("t{tick}")).collect::<Vec<_>>().join(" ")
            );
            start.push("(clock t0)".into());
            for ticks in self.durations() {
                start.extend((ticks..=last).map(|then| format!("(later-{ticks} t{} t{then})", then - ticks)));
            }
        }
        start.extend(self.has_costs().then(|| "(= (total-cost) 0)".into()));
        let metric = if self.has_costs() { "  (:metric minimize (total-cost))\n" } else { "" };
        let (start, goal) = (start.join("\n    "), goal.join("\n    "));
        format!(
            "(define (problem puzzle)\n  (:domain river-crossing)\n{objects}  (:init\n    {start})\n  (:goal (and\n    {goal}))\n{metric})\n"
        )
    }
}
