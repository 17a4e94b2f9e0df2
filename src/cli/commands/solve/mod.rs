//! `solve` and its options.

mod json;
mod model;
mod trace;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use crate::cli::input::{Input, Invalid};
use crate::cli::output::Output;
use crate::cli::reply::{Body, Reply, Status};
use crate::english::report::{self, Line};
use crate::insight::trace::{MOST_EXPANSIONS, trace as record_trace};
use crate::load::Content;
use crate::scenario::Scenario;
use crate::search::{Budget, Objective, WhenFull};
use crate::solver::{self, Algorithm, Solution, Verdict};

#[derive(Debug, Args)]
pub struct Solve {
    /// By default, standard input if it is piped
    pub file: Option<PathBuf>,
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    pub algorithm: Algorithm,
    /// What a best plan has least of, in place of the file's choice
    #[arg(long, value_enum)]
    pub minimize: Option<Minimize>,
    /// Prints only a line for each crossing, as `verify` reads them
    #[arg(long)]
    pub compact: bool,
    /// Also prints the order of the search, for up to 10,000 expansions; auto is then A*
    #[arg(long, conflicts_with = "compact")]
    pub trace: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Minimize {
    Crossings,
    Time,
}

impl From<Minimize> for Objective {
    fn from(minimize: Minimize) -> Self {
        match minimize {
            Minimize::Crossings => Self::Steps,
            Minimize::Time => Self::Time,
        }
    }
}

pub fn solve(input: &mut Input, options: &Solve, budget: &Budget) -> Result<Reply, Invalid> {
    let source = input.source(options.file.as_deref())?;
    let mut scenario = match input.content(&source)? {
        Content::Puzzle(scenario) => Arc::unwrap_or_clone(scenario),
        Content::Model(_)
            if options.algorithm != Algorithm::Auto || options.minimize.is_some() || options.trace =>
        {
            return input.refuse("--algorithm, --minimize and --trace do not apply to a SABR model");
        }
        Content::Model(model) => return Ok(model::solve(&model, input.shared, options, budget)),
    };
    input.forbid_stages()?;
    if matches!(options.minimize, Some(Minimize::Time)) && !scenario.game.is_timed() {
        return input.refuse("--minimize time does not apply, since no crossing of this puzzle takes time");
    }
    scenario.game.objective = options.minimize.map_or(scenario.game.objective, Into::into);
    let trace = options
        .trace
        .then(|| record_trace(&scenario.game, options.algorithm, MOST_EXPANSIONS, WhenFull::GoOn, budget));
    let solution = match &trace {
        Some(trace) => trace.solution.clone(),
        None => solver::solve(&scenario.game, options.algorithm, budget),
    };
    let status = match solution.verdict {
        Ok(Verdict::Solved { .. }) => Status::Solved,
        Ok(Verdict::Unsolvable(_)) => Status::Unsolvable,
        Err(_) => Status::Limit,
    };
    let budget = budget.clone();
    let body = match (input.shared.json, options.compact) {
        (true, _) => Body::JsonStream(Box::new(move |output| {
            json::write(output, &scenario, &solution)?;
            trace.iter().try_for_each(|trace| trace::write_json(output, &scenario, trace, &budget))
        })),
        (false, true) => {
            Body::TextStream(Box::new(move |output| write_compact(output, &scenario, &solution)))
        }
        (false, false) => Body::TextStream(Box::new(move |output| {
            trace.iter().try_for_each(|trace| trace::write_text(output, &scenario, trace, &budget))?;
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
