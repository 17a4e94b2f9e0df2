//! The command line: arguments in, one reply out.
//!
//! For `riverx-tui solve mine.json --json`, [`args`] parses the line and `dispatch` calls one of the [`commands`]. That
//! loads the file through its [`Context`], which gathers the problems on the way ([`input`]), and asks the solver. It then
//! starts a [`reply`] with a status, which gives the exit code, and writes its fields or its lines to the [`output`]. The
//! words for a puzzle and its results come from `english`.

mod args;
mod commands;
mod fields;
mod input;
mod output;
mod problem;
mod progress;
mod reply;
mod signals;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Arguments, Command, Shared};
use self::commands::{export, generate, insight, inspect, mark, solve, sweep, verify, workbench};
use self::output::Output;
use self::problem::Problem;
use self::progress::Progress;
use self::signals::Interruption;
use crate::english::report;
use crate::search::{Budget, Stop};
use crate::tui::Intent;

/// What every command works with.
struct Context<'a> {
    shared: &'a Shared,
    budget: &'a Budget,
    /// Those that have not been printed yet.
    problems: Vec<Problem>,
    interruption: Interruption,
    progress: Option<Progress>,
    output: Output,
    limit: Option<Stop>,
    exit: ExitCode,
}

/// Why a command ends with nothing to show.
#[derive(Debug)]
enum Halt {
    /// The problems say why.
    Reported,
    /// What is wrong with the command line.
    Refused(String),
    Stopped(Stop),
}

type Result<T = (), E = Halt> = std::result::Result<T, E>;

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<String> for Halt {
    fn from(why: String) -> Self {
        Self::Refused(why)
    }
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Halt::Refused(why.into()))
}

pub fn run() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => return reply::usage(&error),
    };
    signals::survive_file_size_limit();
    let mut cx = Context {
        shared: &arguments.shared,
        budget: &arguments.shared.budget(),
        problems: Vec::new(),
        interruption: Interruption::default(),
        progress: None,
        output: Output::new(arguments.shared.json, arguments.shared.ascii),
        limit: None,
        exit: ExitCode::SUCCESS,
    };
    let halt = dispatch(&mut cx, &arguments).err();
    cx.finish(halt)
}

impl Context<'_> {
    /// Shows the counters of the searches until the reply starts.
    fn show_counters(&mut self) {
        let monitor = self.budget.monitor.clone();
        let message = move || format!("{} {}", monitor.activity(), report::counters(&monitor.stats()));
        self.progress = Progress::show(move || message().trim().into());
    }
}

fn dispatch(cx: &mut Context, arguments: &Arguments) -> Result {
    let command = match (&arguments.command, arguments.path.as_deref()) {
        (None, path) => return workbench::open(cx, Intent::Work, path),
        (Some(_), Some(path)) => {
            return refuse(format!("{} stands before the command; put it after", path.display()));
        }
        (Some(command), None) => command,
    };
    if !matches!(command, Command::Play { .. } | Command::Mark(_)) {
        cx.show_counters();
    }
    match command {
        Command::Play { path } => workbench::open(cx, Intent::Play, path.as_deref()),
        Command::Solve(options) => solve::solve(cx, options),
        Command::Check { files } => inspect::check(cx, files),
        Command::Describe { file } => inspect::describe(cx, file),
        Command::Verify { file, plan } => verify::verify(cx, file, plan),
        Command::Mark(options) => mark::mark(cx, options),
        Command::Analyze { file, only } => insight::analyze(cx, file, only),
        Command::Plans { file, all, limit } => insight::plans(cx, file, *all, *limit as usize),
        Command::Options { file, plan } => verify::options(cx, file, plan.as_deref()),
        Command::Generate(options) => generate::generate(cx, options),
        Command::Explain { file } => insight::explain(cx, file),
        Command::Walk { file, trials } => insight::walk(cx, file, *trials),
        Command::Sweep { file, csv } => sweep::sweep(cx, file, *csv),
        Command::Export(options) => export::export(cx, options),
        Command::List => inspect::list(cx),
        Command::Completions { shell } => inspect::completions(cx, *shell, Arguments::command()),
        Command::Schema => inspect::schema(cx),
    }
}
