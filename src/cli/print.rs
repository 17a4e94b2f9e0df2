//! Prints a reply with its problems, or what is wrong with the arguments, and gives the exit code.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use serde_json::json;

use super::output::Output;
use super::problem::Problem;
use super::reply::{Body, Reply, Status, Stream};
use super::terminal;
use crate::base::words::{is_unprintable, printable};

pub fn reply(Reply { status, body }: Reply, problems: &[Problem], wants_ascii: bool) -> ExitCode {
    let mut output = Output::new(wants_ascii);
    if !matches!(body, Body::Json(_) | Body::JsonStream(_)) {
        complain(problems, wants_ascii);
    }
    let written = match body {
        Body::Json(fields) => {
            object(&mut output, status, Box::new(move |output| output.fields(&fields)), problems)
        }
        Body::JsonStream(write_fields) => object(&mut output, status, write_fields, problems),
        Body::Report(report) => output.lines(report),
        Body::TextStream(write) => write(&mut output),
        Body::Verbatim(text) => output.verbatim(&text),
    };
    match written.and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            Status::Invalid.into()
        }
        _ => status.into(),
    }
}

fn object(output: &mut Output, status: Status, write_fields: Stream, problems: &[Problem]) -> io::Result<()> {
    output.verbatim(&format!("{{\"status\":{}", json!(status)))?;
    write_fields(output)?;
    output.fields(&json!({"diagnostics": problems}))?;
    output.verbatim("}\n")
}

fn complain(problems: &[Problem], wants_ascii: bool) {
    let is_terminal = io::stderr().is_terminal();
    let is_ascii = wants_ascii || (is_terminal && terminal::needs_ascii());
    let renderer =
        if is_terminal && terminal::wants_colour() { Renderer::styled() } else { Renderer::plain() };
    // With nowhere to complain to, the exit code still tells.
    let _ = problems
        .iter()
        .try_for_each(|problem| writeln!(io::stderr(), "{}\n", problem.render(&renderer, is_ascii)));
}

/// What clap has to say in place of a command: help, the version, or a fault in the arguments.
pub fn usage(error: &clap::Error) -> ExitCode {
    // A failed write is ignored throughout, so that a closed pipe ends the program quietly.
    if !error.use_stderr() {
        let _ = error.print();
        return Status::Done.into();
    }
    if std::env::args_os().any(|argument| argument == "--json") {
        let invalid = Reply { status: Status::Invalid, body: Body::Json(json!({})) };
        return reply(invalid, &[Problem::usage_error(cause(error))], false);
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
