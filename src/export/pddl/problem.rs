//! The text of `problem.pddl`: the start and the goal.

use super::facts::READY;
use super::task::{Clock, Form, Memory, Task};

impl Task<'_> {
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
