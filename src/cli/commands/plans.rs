//! `plans`.

use std::io;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::base::words::count;
use crate::cli::fields::move_json;
use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::output::Output;
use crate::cli::reply::{Body, Reply, Status};
use crate::english::report::{self, Line, moves};
use crate::game::Plan;
use crate::insight::{self, Telling};
use crate::scenario::Scenario;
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

struct Listing {
    plans: Vec<Plan>,
    telling: Telling,
    coverage: Coverage,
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
    let listing = Listing { plans, telling, coverage };
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| listing.write_json(output, &scenario)))
    } else {
        Body::TextStream(Box::new(move |output| listing.write_text(output, &scenario)))
    };
    Ok(Reply { status: Status::Done, body })
}

impl Listing {
    fn write_json(&self, output: &mut Output, scenario: &Scenario) -> io::Result<()> {
        let moves = |plan: &Plan| -> Value {
            plan.steps.iter().map(|step| move_json(scenario, &step.crossing)).collect()
        };
        output.list("plans", self.plans.iter().map(|plan| json!({"moves": moves(plan)})))?;
        output.fields(&json!({"complete": self.coverage == Coverage::Complete}))
    }

    fn write_text(&self, output: &mut Output, scenario: &Scenario) -> io::Result<()> {
        output.lines([Line::Heading(self.headline(scenario))])?;
        for (plan, number) in self.plans.iter().zip(1..) {
            output.lines([Line::BLANK, Line::Heading(format!("Plan {number}"))])?;
            output.lines(plan.steps.iter().zip(1..).map(|(step, number)| {
                Line::Row(format!("{number:>3}. {}", moves::crossing(scenario, &step.crossing)))
            }))?;
        }
        Ok(())
    }

    fn headline(&self, scenario: &Scenario) -> String {
        let noun = if self.telling == Telling::Distinct { "distinct best plan" } else { "best plan" };
        let mut headline = count(self.plans.len(), noun);
        if let Some(plan) = self.plans.first() {
            headline += &format!(", of {}", report::worth(scenario, plan.worth(&scenario.game)));
        }
        if self.coverage == Coverage::Partial {
            headline += "; there are more, and --limit lists them";
        }
        headline
    }
}
