//! The JSON of a scenario's solution.

use serde_json::{Value, json};

use crate::cli::fields::{move_json, position_json, stats_json, with_score};
use crate::cli::output::Output;
use crate::game::{Location, Plan, Whereabouts};
use crate::scenario::{Scenario, Vessel};
use crate::search::Coverage;
use crate::solver::{Interim, Nearest, Solution, Verdict};

pub fn write(output: &mut Output, scenario: &Scenario, solution: &Solution) {
    let no_plan = json!({"crossings": null, "time": null, "optimal": false, "moves": []});
    match &solution.verdict {
        Ok(Verdict::Solved { plan, optimal }) => write_plan(output, scenario, plan, *optimal),
        Ok(Verdict::Unsolvable(nearest)) => {
            output.fields(no_plan);
            write_nearest(output, scenario, nearest);
        }
        Err(stop) => {
            let Interim { plan, bound } = &solution.interim;
            match plan {
                Some(plan) => write_plan(output, scenario, plan, false),
                None => output.fields(no_plan),
            }
            let bound = json!({"crossings": bound.steps, "time": scenario.time(bound.time)});
            output.fields(json!({"limit": stop, "bound": bound}));
        }
    }
    output.fields(json!({"ignored_keys": scenario.notes, "stats": stats_json(&solution.stats)}))
}

fn write_plan(output: &mut Output, scenario: &Scenario, plan: &Plan, optimal: bool) {
    let fields =
        json!({"crossings": plan.steps.len(), "time": scenario.time(plan.time()), "optimal": optimal});
    output.fields(with_score(fields, scenario.score(plan.score(&scenario.game))));
    output.list("moves", plan.steps.iter().map(|step| move_json(scenario, &step.crossing)))
}

fn write_nearest(output: &mut Output, scenario: &Scenario, nearest: &Nearest) {
    let positions = || nearest.positions.iter();
    output.list("nearest", positions().map(|position| position_json(scenario, position)));
    let first_raft = |position: &Whereabouts| json!(position.rafts[0].map(|place| &scenario.places[place]));
    output.list("nearest_raft", positions().map(first_raft));
    if scenario.names_its_rafts() || scenario.game.allows_staying() {
        output.list("nearest_rafts", positions().map(|position| rafts_json(scenario, position)));
    }
    output.field("nearest_complete", nearest.coverage == Coverage::Complete)
}

fn rafts_json(scenario: &Scenario, position: &Whereabouts) -> Value {
    let raft = |(raft, vessel): (usize, &Vessel)| {
        json!({
            "raft": vessel.name(),
            "at": position.rafts[raft].map(|place| &scenario.places[place]),
            "aboard": scenario.names(&position.group(Location::Aboard(raft))),
        })
    };
    scenario.vessels.iter().enumerate().map(raft).collect()
}
