//! What clap has to say in place of a command: help, the version, or a fault in the arguments.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;

use super::problem::Problem;
use super::reply::{Body, Reply, Status};
use crate::base::words::{is_unprintable, printable};

pub fn print(error: &clap::Error) -> ExitCode {
    // A failed write is ignored throughout, so that a closed pipe ends the program quietly.
    if !error.use_stderr() {
        let _ = error.print();
        return Status::Done.into();
    }
    if std::env::args_os().any(|argument| argument == "--json") {
        let reply = Reply { status: Status::Invalid, body: Body::Json(json!({})) };
        return super::print::reply(reply, &[Problem::usage_error(cause(error))], false);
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
