//! The command line: arguments in, one reply out.
//!
//! For `riverx-tui solve mine.json --json`, [`args`] parses the line and `dispatch` calls one of the [`commands`]. That
//! loads the file through an [`Input`], which gathers the problems on the way, asks the solver, and returns a [`Reply`].
//! [`print`] then writes the reply and the problems, as one JSON object here and otherwise as text, and the reply's
//! [`Status`] gives the exit code. The words for a puzzle and its results come from `english`.

mod args;
mod commands;
mod fields;
mod input;
mod output;
mod print;
mod problem;
mod progress;
mod reply;
mod signals;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;

use self::args::{Arguments, Command};
use self::commands::{
    export, generate, insight, inspect, mark, options, plans, solve, sweep, verify, workbench,
};
use self::input::{Input, Invalid};
use self::reply::{Reply, Status};
use crate::search::Budget;
use crate::tui::Intent;

enum Ending {
    Reply(Reply),
    /// The workbench was closed, which leaves nothing to print.
    Closed(ExitCode),
}

pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return print::usage(&error),
    };
    let (shared, budget) = (&arguments.shared, arguments.shared.budget());
    let mut input = Input::new(shared);
    signals::survive_file_size_limit();
    let ending = if arguments.command.as_ref().is_none_or(Command::shows_its_own_progress) {
        dispatch(&arguments, &mut input, &budget)
    } else {
        progress::while_running(&budget.monitor, || dispatch(&arguments, &mut input, &budget))
    };
    let reply = match ending {
        Ok(Ending::Reply(reply)) => reply,
        Ok(Ending::Closed(code)) => return code,
        Err(Invalid) => shared.reply(Status::Invalid, || json!({}), Vec::new),
    };
    let code = print::reply(reply, &input.problems, shared.ascii);
    input.interruption.finish();
    code
}

fn dispatch(arguments: &Arguments, input: &mut Input, budget: &Budget) -> Result<Ending, Invalid> {
    let mut open =
        |intent, path| workbench::open(input, intent, path, &arguments.workbench, budget).map(Ending::Closed);
    let command = match (&arguments.command, arguments.path.as_deref()) {
        (None, path) => return open(Intent::Work, path),
        (Some(_), Some(path)) => {
            return input.refuse(format!("{} stands before the command; put it after", path.display()));
        }
        (Some(command), None) => command,
    };
    let reply = match command {
        Command::Play { path } => return open(Intent::Play, path.as_deref()),
        Command::Solve(options) => solve::solve(input, options, budget)?,
        Command::Check { files } => inspect::check(input, files),
        Command::Describe { file } => inspect::describe(input, file)?,
        Command::Verify { file, plan } => verify::verify(input, file, plan, budget)?,
        Command::Mark(options) => mark::mark(input, options, budget)?,
        Command::Analyze { file, only } => insight::analyze(input, file, only, budget)?,
        Command::Plans(options) => plans::plans(input, options, budget)?,
        Command::Options { file, plan } => options::options(input, file, plan.as_deref(), budget)?,
        Command::Generate(options) => generate::generate(input, options, budget)?,
        Command::Explain { file } => insight::explain(input, file, budget)?,
        Command::Walk { file, trials } => insight::walk(input, file, *trials, budget)?,
        Command::Sweep(options) => sweep::sweep(input, options, budget)?,
        Command::Export { file, to, output, force, key } => {
            let format = if *key { export::with_key(input, *to)? } else { *to };
            export::export(input, file, format, output.as_deref(), *force, budget)?
        }
        Command::List => inspect::list(input.shared),
        Command::Completions { shell } => inspect::completions(input.shared, *shell, Arguments::command()),
        Command::Schema => inspect::schema(input.shared),
    };
    Ok(Ending::Reply(reply))
}
