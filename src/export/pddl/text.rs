//! The texts of `domain.pddl` and `problem.pddl`, and the facts that both speak of.

use std::collections::BTreeSet;

use super::cases::{Case, Next, Question, Seen, Subject};
use super::task::{Clock, Form, Memory, Task, Trip};
use crate::base::words::printable;
use crate::game::{EntityId, PlaceId};
use crate::search::{Meter, Stop};

/// In the checked form, that no rule is waiting to be checked.
const READY: &str = "(ready)";

/// The fact that holds while this is to be done next.
fn stage(next: Next) -> Option<String> {
    match next {
        Next::Ask(index) => Some(format!("(checking-{index})")),
        Next::Lawful => Some(READY.into()),
        Next::Broken => None,
    }
}

fn action(name: &str, parameters: &str, needs: &[String], effects: &[String]) -> String {
    let (needs, effects) = (needs.join(" "), effects.join(" "));
    format!(
        "  (:action {name}\n    :parameters ({parameters})\n    :precondition (and {needs})\n    :effect (and {effects}))"
    )
}

impl Task<'_> {
    fn fact(&self, predicate: &str, entity: EntityId, place: PlaceId) -> String {
        format!("({predicate} {} {})", self.entities[entity], self.places[place])
    }

    fn raft_at(&self, place: PlaceId) -> String {
        format!("(raft-at {})", self.places[place])
    }

    /// With more than two places, `away` says that somebody is not somewhere, which STRIPS cannot.
    fn away(&self, entity: EntityId, place: PlaceId) -> Option<String> {
        (self.places.len() > 2).then(|| self.fact("away", entity, place))
    }

    fn memory_facts(&self, Memory { phase, load }: Memory) -> Vec<String> {
        let phase = (self.classic.game.cycle.phases() > 1).then(|| format!("(phase-{phase})"));
        phase.into_iter().chain((self.loads.len() > 1).then(|| format!("(previous-load-{load})"))).collect()
    }

    fn header(&self, form: &Form) -> Vec<String> {
        let scenario = self.scenario;
        let mut lines = vec!["(define (domain river-crossing)".to_owned()];
        lines.push(format!(
            "  (:requirements :strips :typing{})",
            if self.minimizes_time() { " :action-costs" } else { "" }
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
        let phases = (1..=scenario.game.cycle.phases()).map(|phase| Memory { phase, load: 0 });
        let memories = phases.chain(self.loads.iter().map(|&load| Memory { phase: 1, load }));
        let mut predicates: Vec<String> = memories
            .flat_map(|memory| self.memory_facts(memory))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        predicates.extend(self.durations().map(|ticks| format!("(later-{ticks} ?t - tick ?u - tick)")));
        if let Form::Checked(questions) = form {
            predicates
                .extend((0..questions.all.len()).map(Next::Ask).chain([Next::Lawful]).filter_map(stage));
        }
        lines.extend(predicates.into_iter().map(|predicate| format!("    {predicate}")));
        lines.push("  )".into());
        if self.minimizes_time() {
            let unit = scenario.time_unit.amount(1);
            lines.push(format!("  (:functions (total-cost) - number) ; a cost of 1 is a time of {unit}"));
        }
        lines
    }

    pub fn domain(&self, trips: &[Trip], form: &Form, meter: &mut Meter) -> Result<String, Stop> {
        let (mut actions, no_cases) = (Vec::new(), [Case::new()]);
        for (index, trip) in trips.iter().enumerate() {
            let cases = match form {
                Form::Plain(cases) => &cases[index][..],
                Form::Checked(_) => &no_cases,
            };
            for (&memory, case) in
                trip.memories.iter().flat_map(|memory| cases.iter().map(move |case| (memory, case)))
            {
                let action = self.crossing(actions.len() + 1, trip, memory, case, form);
                meter.tick(100).and_then(|()| meter.claim(2 * action.len()))?;
                actions.push(action);
            }
        }
        if let Form::Checked(questions) = form {
            actions.extend(
                questions.all.iter().enumerate().flat_map(|(index, question)| self.checks(index, question)),
            );
        }
        Ok([self.header(form), actions].concat().join("\n") + "\n)\n")
    }

    fn crossing(
        &self,
        number: usize,
        Trip { crew, from, route, .. }: &Trip,
        memory: Memory,
        case: &Case,
        form: &Form,
    ) -> String {
        let (from, to, time) = (*from, route.to, crew.time + route.time);
        let facts = |at: PlaceId, away: PlaceId, memory: Memory| -> Vec<String> {
            let crew = crew
                .members
                .iter()
                .flat_map(|&entity| [Some(self.fact("at", entity, at)), self.away(entity, away)])
                .flatten();
            crew.chain([self.raft_at(at)]).chain(self.memory_facts(memory)).collect()
        };
        let next_memory = Memory { phase: self.classic.game.cycle.phase(memory.phase + 1), load: crew.load };
        let (mut before, mut after, mut needs) =
            (facts(from, to, memory), facts(to, from, next_memory), Vec::new());
        for &(entity, seen) in case {
            match seen {
                Seen::At(place) => needs.push(self.fact("at", entity, place)),
                Seen::Elsewhere => {
                    needs.extend([from, to].into_iter().filter_map(|place| self.away(entity, place)))
                }
            }
        }
        let ticks = self.clock.map(|clock| time / clock.tick).filter(|&ticks| ticks > 0);
        if let Some(ticks) = ticks {
            needs.push(format!("(later-{ticks} ?now ?then)"));
            before.push("(clock ?now)".into());
            after.push("(clock ?then)".into());
        }
        if let Form::Checked(questions) = form {
            before.push(READY.into());
            after.extend(stage(questions.first));
        }
        let deleted = before.iter().filter(|fact| !after.contains(fact)).map(|fact| format!("(not {fact})"));
        let cost = self.minimizes_time().then(|| format!("(increase (total-cost) {time})"));
        let effects: Vec<String> = deleted.chain(after.iter().cloned()).chain(cost).collect();
        let names: Vec<&str> = crew.members.iter().map(|&entity| self.entities[entity].as_str()).collect();
        let name = format!("cross{number}_{}_to_{}", names.join("_"), self.places[to]);
        action(
            &name,
            if ticks.is_some() { "?now - tick ?then - tick" } else { "" },
            &[before, needs].concat(),
            &effects,
        )
    }

    /// An action for each answer to a question that does not break its rule.
    fn checks(
        &self,
        index: usize,
        &Question { subject, place, if_there, if_away }: &Question,
    ) -> Vec<String> {
        let others = (0..self.places.len()).filter(|&other| other != place);
        let (there, away): (String, Vec<String>) = match subject {
            Subject::Raft => (self.raft_at(place), others.map(|other| self.raft_at(other)).collect()),
            Subject::Entity(entity) => {
                let away = self.away(entity, place).map_or_else(
                    || others.map(|other| self.fact("at", entity, other)).collect(),
                    |away| vec![away],
                );
                (self.fact("at", entity, place), away)
            }
        };
        let answers = [(there, if_there)].into_iter().chain(away.into_iter().map(|fact| (fact, if_away)));
        let check = |(answer, (fact, next))| {
            let asking = stage(Next::Ask(index))?;
            Some(action(
                &format!("check{index}_{answer}"),
                "",
                &[asking.clone(), fact],
                &[format!("(not {asking})"), stage(next)?],
            ))
        };
        answers.enumerate().filter_map(check).collect()
    }

    pub fn problem(&self, form: &Form) -> String {
        let (cast, mut start, mut goal) =
            (&self.classic.game.cast, self.memory_facts(Memory { phase: 1, load: 0 }), Vec::new());
        start.push(self.raft_at(self.classic.raft_start));
        for entity in cast.ids() {
            let from = cast.entities[entity].start;
            start.push(self.fact("at", entity, from));
            start.extend(
                (0..self.places.len())
                    .filter(|&place| place != from)
                    .filter_map(|place| self.away(entity, place)),
            );
            goal.extend(cast.profile(entity).goal.map(|to| self.fact("at", entity, to)));
        }
        goal.extend(self.classic.raft_end.map(|end| self.raft_at(end)));
        if let Form::Checked(_) = form {
            start.push(READY.into());
            goal.push(READY.into());
        }
        let mut objects = String::new();
        if let Some(Clock { last_tick, .. }) = self.clock {
            objects = format!(
                "  (:objects {} - tick)\n",
                (0..=last_tick).map(|tick| format!("t{tick}")).collect::<Vec<_>>().join(" ")
            );
            start.push("(clock t0)".into());
            for ticks in self.durations() {
                start.extend(
                    (ticks..=last_tick).map(|then| format!("(later-{ticks} t{} t{then})", then - ticks)),
                );
            }
        }
        start.extend(self.minimizes_time().then(|| "(= (total-cost) 0)".into()));
        let metric = if self.minimizes_time() { "  (:metric minimize (total-cost))\n" } else { "" };
        let (start, goal) = (start.join("\n    "), goal.join("\n    "));
        format!(
            "(define (problem puzzle)\n  (:domain river-crossing)\n{objects}  (:init\n    {start})\n  (:goal (and\n    {goal}))\n{metric})\n"
        )
    }
}
