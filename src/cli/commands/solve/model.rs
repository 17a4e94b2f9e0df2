//! `solve` for a SABR model.

use serde_json::{Value, json};

use super::Solve;
use crate::cli::fields::stats_json;
use crate::cli::reply::Status;
use crate::cli::{Context, Result};
use crate::english::report::{self, Line};
use crate::sabr::{self, Model, Stages};

pub fn solve(cx: &mut Context, model: &Model, options: &Solve) -> Result {
    let (stages, answer) = (cx.shared.stages(), sabr::solve(model, cx.shared.stages(), cx.budget));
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
        json!({
            "stages": run.map(|run| run.boards.len()),
            "optimal": run.is_some() && stages == Stages::Least,
            "boards": run.iter().flat_map(|run| &run.boards).map(board).collect::<Value>(),
            "steps": run.iter().flat_map(|run| &run.steps).map(step).collect::<Value>(),
            "stats": stats_json(&answer.stats),
        })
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
    cx.limit = answer.run.as_ref().err().copied();
    cx.reply(status).either(json, report);
    Ok(())
}
