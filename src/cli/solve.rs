//! `solve` and `check`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::args::Solve;
use super::fields::{move_json, position_json};
use super::input::{Input, Invalid};
use super::reply::{Body, Output, Reply, Status, with_score};
use super::shared::Shared;
use super::understand;
use crate::diagnostic::Severity;
use crate::game::{Location, Plan, Whereabouts};
use crate::insight::trace;
use crate::report::{self, Line};
use crate::sabr::{self, Model, Stages};
use crate::scenario::{Scenario, Vessel};
use crate::search::{Budget, Coverage, Stats, WhenFull};
use crate::solver::{self, Algorithm, Interim, Solution, Verdict};
use crate::subject::Subject;
use crate::words::count;

pub fn check(input: &mut Input, files: &[PathBuf]) -> Result<Reply, Invalid> {
    let valid = files
        .iter()
        .filter(|file| input.source(Some(file)).and_then(|source| input.subject(&source)).is_ok())
        .count();
    let of = |severity| input.problems.iter().filter(|problem| problem.severity == severity).count();
    let summary = format!(
        "{}: {}, {}",
        count(files.len(), "file"),
        count(of(Severity::Error), "error"),
        count(of(Severity::Warning), "warning")
    );
    let status = if valid == files.len() { Status::Valid } else { Status::Invalid };
    Ok(input.shared.reply(status, || json!({}), || vec![Line::Text(summary)]))
}

pub fn solve(input: &mut Input, options: &Solve, budget: &Budget) -> Result<Reply, Invalid> {
    let source = input.source(options.file.as_deref())?;
    let mut scenario = match input.subject(&source)? {
        Subject::Puzzle(scenario) => Arc::unwrap_or_clone(scenario),
        Subject::Model(_)
            if options.algorithm != Algorithm::Auto || options.minimize.is_some() || options.trace =>
        {
            return input.refuse("--algorithm, --minimize and --trace do not apply to a SABR model");
        }
        Subject::Model(model) => return Ok(solve_model(&model, input.shared, options, budget)),
    };
    input.forbid_stages()?;
    scenario.game.objective = options.minimize.map_or(scenario.game.objective, Into::into);
    let trace = options.trace.then(|| {
        trace::trace(&scenario.game, options.algorithm, trace::MOST_EXPANSIONS, WhenFull::GoOn, budget)
    });
    let solution = match &trace {
        Some(trace) => trace.solution.clone(),
        None => solver::solve(&scenario.game, options.algorithm, budget),
    };
    let status = match solution.verdict {
        Ok(Verdict::Solved { .. }) => Status::Solved,
        Ok(Verdict::Unsolvable(_)) => Status::Unsolvable,
        Err(_) => Status::Limit,
    };
    // Naming the crossings of a trace is more work, which gets only a moment past the time limit.
    let naming = Budget {
        timeout: budget.timeout.map(|limit| limit.saturating_add(Duration::from_millis(300))),
        ..budget.brief()
    };
    let body = match (input.shared.json, options.compact) {
        (true, _) => Body::JsonStream(Box::new(move |output| {
            write_json(output, &scenario, &solution)?;
            trace.iter().try_for_each(|trace| understand::write_trace_json(output, &scenario, trace, &naming))
        })),
        (false, true) => {
            Body::TextStream(Box::new(move |output| write_compact(output, &scenario, &solution)))
        }
        (false, false) => Body::TextStream(Box::new(move |output| {
            trace.iter().try_for_each(|trace| understand::write_trace(output, &scenario, trace, &naming))?;
            output.lines(report::solution(&scenario, &solution))
        })),
    };
    Ok(Reply { status, body })
}

fn write_compact(output: &mut Output, scenario: &Scenario, solution: &Solution) -> io::Result<()> {
    let Ok(Verdict::Solved { plan, .. }) = &solution.verdict else {
        return output.lines([Line::Text(report::headline(scenario, solution))]);
    };
    let writer = crate::answer::LineWriter::new(scenario);
    plan.steps.iter().try_for_each(|step| output.verbatim(&(writer.line(&step.crossing) + "\n")))
}

fn stats_json(stats: &Stats) -> Value {
    json!({
        "method": stats.method.to_string(),
        "expanded": stats.expanded,
        "generated": stats.generated,
        "frontier": stats.frontier,
        "seen": stats.seen,
        "depth": stats.depth,
        "memory_bytes": stats.memory,
        "seconds": stats.elapsed.as_secs_f64(),
    })
}

fn write_plan_json(output: &mut Output, scenario: &Scenario, plan: &Plan, optimal: bool) -> io::Result<()> {
    let fields =
        json!({"crossings": plan.steps.len(), "time": scenario.time(plan.time()), "optimal": optimal});
    output.fields(&with_score(fields, scenario.score(plan.score(&scenario.game))))?;
    output.list("moves", plan.steps.iter().map(|step| move_json(scenario, &step.crossing)))
}

fn write_json(output: &mut Output, scenario: &Scenario, solution: &Solution) -> io::Result<()> {
    let place = |place: usize| &scenario.places[place];
    let no_plan = json!({"crossings": null, "time": null, "optimal": false, "moves": []});
    match &solution.verdict {
        Ok(Verdict::Solved { plan, optimal }) => write_plan_json(output, scenario, plan, *optimal)?,
        Ok(Verdict::Unsolvable(nearest)) => {
            output.fields(&no_plan)?;
            output.list(
                "nearest",
                nearest.positions.iter().map(|whereabouts| position_json(scenario, whereabouts)),
            )?;
            output.list(
                "nearest_raft",
                nearest.positions.iter().map(|whereabouts| json!(whereabouts.rafts[0].map(place))),
            )?;
            if scenario.names_its_rafts() || scenario.game.allows_staying() {
                let rafts = |whereabouts: &Whereabouts| -> Value {
                    let raft = |(raft, vessel): (usize, &Vessel)| {
                        let aboard = scenario.names(&whereabouts.group(Location::Aboard(raft)));
                        json!({"raft": vessel.name(), "at": whereabouts.rafts[raft].map(place), "aboard": aboard})
                    };
                    scenario.vessels.iter().enumerate().map(raft).collect()
                };
                output.list("nearest_rafts", nearest.positions.iter().map(rafts))?;
            }
            output.fields(&json!({"nearest_complete": nearest.coverage == Coverage::Complete}))?;
        }
        Err(stop) => {
            let Interim { plan, bound } = &solution.interim;
            match plan {
                Some(plan) => write_plan_json(output, scenario, plan, false)?,
                None => output.fields(&no_plan)?,
            }
            output.fields(&json!({"limit": stop, "bound": {"crossings": bound.steps, "time": scenario.time(bound.time)}}))?;
        }
    }
    output.fields(&json!({"ignored_keys": scenario.ignored_keys, "stats": stats_json(&solution.stats)}))
}

fn solve_model(model: &Model, shared: &Shared, options: &Solve, budget: &Budget) -> Reply {
    let (stages, answer) = (shared.stages(), sabr::solve(model, shared.stages(), budget));
    let (status, run) = match &answer.run {
        Ok(Some(run)) => (Status::Solved, Some(run)),
        Ok(None) => (Status::Unsolvable, None),
        Err(_) => (Status::Limit, None),
    };
    let json = || {
        let board = |values: &Vec<u32>| -> Value {
            values.iter().enumerate().map(|(cell, &value)| model.symbol(cell, value)).collect()
        };
        let step = |fired: &Vec<usize>| -> Value {
            fired
                .iter()
                .map(|&index| json!([model.instances[index].rule, model.instances[index].binding]))
                .collect()
        };
        let mut fields = json!({
            "stages": run.map(|run| run.boards.len()),
            "optimal": run.is_some() && stages == Stages::Least,
            "boards": run.iter().flat_map(|run| &run.boards).map(board).collect::<Value>(),
            "steps": run.iter().flat_map(|run| &run.steps).map(step).collect::<Value>(),
            "stats": stats_json(&answer.stats),
        });
        if let Err(stop) = answer.run {
            fields["limit"] = json!(stop);
        }
        fields
    };
    let report = || match run {
        Some(run) if options.compact => run
            .steps
            .iter()
            .filter(|fired| !fired.is_empty())
            .map(|fired| Line::Row(model.labels(fired)))
            .collect(),
        _ => {
            let boards = run.map(|run| report::model_run(model, run)).unwrap_or_default();
            let counters = vec![Line::BLANK, Line::Note(report::counters(&answer.stats))];
            [vec![Line::Heading(report::model_headline(&answer, stages))], boards, counters].concat()
        }
    };
    shared.reply(status, json, report)
}
