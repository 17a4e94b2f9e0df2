//! What a command has to say, and how that reaches the terminal.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::Renderer;
use serde_json::{Value, json};

use super::args::Shared;
use super::problem::Problem;
use crate::report::{self, Line, Report};
use crate::words::{self, printable};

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

#[derive(Debug)]
pub enum Body {
    /// The fields beside `status` and `diagnostics`.
    Json(Value),
    Report(Report),
    /// Already safe to print.
    Verbatim(String),
}

#[derive(Debug)]
pub struct Reply {
    pub status: Status,
    pub body: Body,
}

impl Shared {
    /// Builds only the form that was asked for.
    pub fn reply(
        &self,
        status: Status,
        json: impl FnOnce() -> Value,
        report: impl FnOnce() -> Report,
    ) -> Reply {
        Reply { status, body: if self.json { Body::Json(json()) } else { Body::Report(report()) } }
    }
}

pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn write_report(out: &mut impl Write, report: Report, ascii: bool) -> io::Result<()> {
    let is_styled = io::stdout().is_terminal() && wants_colour();
    for line in report {
        let (style, text) = match line {
            Line::Heading(text) => ("\x1b[1m", text),
            Line::Note(text) => ("\x1b[2m", text),
            Line::Text(text) | Line::Row(text) => ("", text),
            Line::Bar { label, share, value } => ("", format!("{label} {} {value}", report::bar(share, 40))),
        };
        let text = match printable(&text) {
            text if ascii => {
                text.replace('→', "->").chars().map(|mark| report::ascii(mark).unwrap_or(mark)).collect()
            }
            text => text,
        };
        if is_styled && !style.is_empty() {
            writeln!(out, "{style}{text}\x1b[0m")
        } else {
            writeln!(out, "{text}")
        }?;
    }
    Ok(())
}

pub fn print(Reply { status, body }: Reply, problems: &[Problem], ascii: bool) -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout().lock());
    if !matches!(body, Body::Json(_)) {
        let renderer =
            if io::stderr().is_terminal() && wants_colour() { Renderer::styled() } else { Renderer::plain() };
        // With nowhere to complain to, the exit code still tells.
        let _ =
            problems.iter().try_for_each(|problem| writeln!(io::stderr(), "{}\n", problem.render(&renderer)));
    }
    let written = match body {
        Body::Json(fields) => {
            let mut whole = json!({"status": status});
            if let (Value::Object(whole), Value::Object(fields)) = (&mut whole, fields) {
                whole.extend(fields);
            }
            whole["diagnostics"] = json!(problems);
            writeln!(out, "{}", words::inert_json(&whole.to_string()))
        }
        Body::Report(report) => write_report(&mut out, report, ascii),
        Body::Verbatim(text) => out.write_all(text.as_bytes()),
    };
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the result: {error}");
            Status::Invalid.into()
        }
        _ => status.into(),
    }
}
