//! `plans`.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::fields::move_json;
use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::{Body, Reply, Status};
use crate::english::report::moves;
use crate::game::Plan;
use crate::insight::{self, Telling};
use crate::search::{Budget, Coverage};

#[derive(Debug, clap::Args)]
pub struct Plans {
    file: PathBuf,
    /// Lists them with everyone told apart
    #[arg(long)]
    all: bool,
    /// The most to list
    #[arg(long, default_value_t = 100, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
}

pub fn plans(input: &mut Input, options: &Plans, budget: &Budget) -> Result<Reply, Invalid> {
    let Loaded { scenario, .. } = input.scenario(&options.file, "plans")?;
    let telling = if options.all { Telling::EveryoneApart } else { Telling::Distinct };
    let limit = options.limit as usize;
    // One plan past the limit shows whether there are more.
    let mut plans = match insight::list_best_plans(&scenario.game, telling, limit + 1, budget) {
        Ok(plans) => plans,
        Err(stop) => return Ok(input.shared.stopped(stop)),
    };
    let coverage = if plans.len() <= limit { Coverage::Complete } else { Coverage::Partial };
    plans.truncate(limit);
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| {
            let moves = |plan: &Plan| {
                plan.steps.iter().map(|step| move_json(&scenario, &step.crossing)).collect::<Value>()
            };
            output.list("plans", plans.iter().map(|plan| json!({"moves": moves(plan)})))?;
            output.fields(&json!({"complete": coverage == Coverage::Complete}))
        }))
    } else {
        Body::TextStream(Box::new(move |output| {
            output.lines(moves::best_plans(&scenario, &plans, telling, coverage))
        }))
    };
    Ok(Reply { status: Status::Done, body })
}
