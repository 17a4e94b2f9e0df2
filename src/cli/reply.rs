//! How a command ends: its status, the frame of its reply, and the problems that go with it.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use serde_json::json;

use super::output::Output;
use super::problem::Problem;
use super::{Context, Halt, terminal};
use crate::base::words::{is_unprintable, printable};
use crate::english::report::{self, Line};
use crate::search::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Solved,
    Valid,
    Done,
    Unsolvable,
    Rejected,
    Invalid,
    Limit,
}

impl Status {
    pub fn done_unless(stop: Option<Stop>) -> Self {
        if stop.is_some() { Self::Limit } else { Self::Done }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Solved | Status::Valid | Status::Done => 0,
            Status::Unsolvable | Status::Rejected => 1,
            Status::Invalid => 2,
            Status::Limit => 3,
        })
    }
}

impl Context<'_> {
    /// Starts the reply, which the command then writes piece by piece: holding all of it could take more memory than
    /// the search did.
    pub fn reply(&mut self, status: Status) -> &mut Output {
        (self.progress, self.exit) = (None, status.into());
        if self.shared.json {
            self.output.begin_object(status);
        } else {
            self.complain();
        }
        &mut self.output
    }

    /// The same for a command that has no verdict of its own, and gives what it has even if it was stopped.
    pub fn done(&mut self, stop: Option<Stop>) -> &mut Output {
        self.limit = stop;
        self.reply(Status::done_unless(stop))
    }

    pub(super) fn finish(mut self, halt: Option<Halt>) -> ExitCode {
        match halt {
            None => {}
            Some(Halt::Stopped(stop)) => {
                self.done(Some(stop)).either(|| json!({}), || [Line::Heading(report::stopped(stop))])
            }
            Some(Halt::Refused(why)) => {
                self.problems.push(Problem::usage_error(why));
                self.reply(Status::Invalid);
            }
            Some(Halt::Reported) => _ = self.reply(Status::Invalid),
        }
        self.progress = None;
        if self.shared.json {
            self.output.end_object(self.limit, &self.problems);
        }
        self.output.flush();
        if let Some(error) = self.output.failure() {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            self.exit = Status::Invalid.into();
        }
        self.interruption.finish();
        self.exit
    }

    fn complain(&mut self) {
        let is_terminal = io::stderr().is_terminal();
        let is_ascii = self.shared.ascii || (is_terminal && terminal::needs_ascii());
        let renderer =
            if is_terminal && terminal::wants_colour() { Renderer::styled() } else { Renderer::plain() };
        for problem in self.problems.drain(..) {
            // With nowhere to complain to, the exit code still tells.
            let _ = writeln!(io::stderr(), "{}\n", problem.render(&renderer, is_ascii));
        }
    }
}

/// What clap has to say in place of a command: help, the version, or a fault in the arguments.
pub fn usage(error: &clap::Error) -> ExitCode {
    // A failed write is ignored throughout, so that a closed pipe ends the program quietly.
    if !error.use_stderr() {
        let _ = error.print();
        return Status::Done.into();
    }
    if std::env::args_os().any(|argument| argument == "--json") {
        let mut output = Output::new(true, false);
        output.begin_object(Status::Invalid);
        output.end_object(None, &[Problem::usage_error(cause(error))]);
        return Status::Invalid.into();
    }
    // clap repeats a bad value as it is, which would let it send control codes to the terminal.
    let _ = if std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_unprintable)) {
        error.to_string().lines().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)))
    } else {
        error.print()
    };
    Status::Invalid.into()
}

/// The first paragraph of the message, on one line. The others are advice for a person.
fn cause(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
