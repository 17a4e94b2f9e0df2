//! `solve` and its options.

mod json;
mod model;
mod trace;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};

use crate::answer::LineWriter;
use crate::cli::reply::Status;
use crate::cli::{Context, Result, refuse};
use crate::english::report::{self, Line};
use crate::insight::trace::{MOST_EXPANSIONS, trace as record_trace};
use crate::load::Content;
use crate::search::{Objective, WhenFull};
use crate::solver::{self, Algorithm, Verdict};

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

pub fn solve(cx: &mut Context, options: &Solve) -> Result {
    if options.file.is_none() && std::io::stdin().is_terminal() {
        return refuse("name a file or a built-in puzzle, or pipe one in");
    }
    let (source, budget) = (cx.source(options.file.as_deref().unwrap_or(Path::new("-")))?, cx.budget);
    let mut scenario = match cx.content(&source)? {
        Content::Puzzle(scenario) => Arc::unwrap_or_clone(scenario),
        Content::Model(_)
            if options.algorithm != Algorithm::Auto || options.minimize.is_some() || options.trace =>
        {
            return refuse("--algorithm, --minimize and --trace do not apply to a SABR model");
        }
        Content::Model(model) => return model::solve(cx, &model, options),
    };
    cx.forbid_stages()?;
    match options.minimize {
        Some(Minimize::Time) if !scenario.game.is_timed() => {
            return refuse("--minimize time does not apply, since no crossing of this puzzle takes time");
        }
        Some(Minimize::Time) => scenario.game.objective = Objective::Time,
        Some(Minimize::Crossings) => scenario.game.objective = Objective::Steps,
        None => {}
    }
    let trace = options
        .trace
        .then(|| record_trace(&scenario.game, options.algorithm, MOST_EXPANSIONS, WhenFull::GoOn, budget));
    let solution = match &trace {
        Some(trace) => trace.solution.clone(),
        None => solver::solve(&scenario.game, options.algorithm, budget),
    };
    let out = cx.reply(match solution.verdict {
        Ok(Verdict::Solved { .. }) => Status::Solved,
        Ok(Verdict::Unsolvable(_)) => Status::Unsolvable,
        Err(_) => Status::Limit,
    });
    if out.is_json {
        json::write(out, &scenario, &solution);
        trace.inspect(|trace| trace::write_json(out, &scenario, trace, budget));
    } else if !options.compact {
        trace.inspect(|trace| trace::write_text(out, &scenario, trace, budget));
        out.lines(report::solution(&scenario, &solution));
    } else if let Ok(Verdict::Solved { plan, .. }) = &solution.verdict {
        let writer = LineWriter::new(&scenario);
        plan.steps.iter().for_each(|step| out.verbatim(&(writer.line(&step.crossing) + "\n")));
    } else {
        out.lines([Line::Text(report::headline(&scenario, &solution))]);
    }
    Ok(())
}
