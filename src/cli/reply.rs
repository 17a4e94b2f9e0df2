//! What a command has to say.

use std::io;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::args::Shared;
use super::fields::with_limit;
use super::output::Output;
use crate::english::report::{self, Line, Report};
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
    /// For a command that has no verdict of its own.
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

/// Writes output piece by piece, where holding all of it could take more memory than the search did.
pub type Stream = Box<dyn FnOnce(&mut Output) -> io::Result<()>>;

pub enum Body {
    /// The fields beside `status` and `diagnostics`.
    Json(Value),
    /// The same, written with [`Output::fields`] and [`Output::list`].
    JsonStream(Stream),
    Report(Report),
    TextStream(Stream),
    /// Already safe to print.
    Verbatim(String),
}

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

    /// The reply of a command that was stopped with nothing to show.
    pub fn stopped(&self, stop: Stop) -> Reply {
        self.partial(Some(stop), || json!({}), || vec![Line::Heading(report::stopped(stop))])
    }

    /// The reply of a command that gives what it has even if it was stopped.
    pub fn partial(
        &self,
        stop: Option<Stop>,
        json: impl FnOnce() -> Value,
        report: impl FnOnce() -> Report,
    ) -> Reply {
        self.reply(Status::done_unless(stop), || with_limit(json(), stop), report)
    }

    /// A text that is printed as it is, or as the JSON field `text`.
    pub fn document(&self, text: String, stop: Option<Stop>) -> Reply {
        let body = if self.json {
            Body::Json(with_limit(json!({"text": text}), stop))
        } else {
            Body::Verbatim(text)
        };
        Reply { status: Status::done_unless(stop), body }
    }
}
