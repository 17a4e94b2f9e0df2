//! Prints a reply with its problems, and gives the exit code.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use serde_json::json;

use super::output::Output;
use super::problem::Problem;
use super::reply::{Body, Reply, Status, Stream};
use super::terminal;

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
