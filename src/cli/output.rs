//! Standard output, written as lines of a report or as the pieces of one JSON object.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;
use serde_json::Value;

use super::problem::Problem;
use super::reply::Status;
use super::terminal;
use crate::base::words::{self, printable};
use crate::english::report::{self, Line};
use crate::search::Stop;

const BOLD: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";
const BAR_WIDTH: usize = 40;

pub struct Output {
    out: io::BufWriter<io::Stdout>,
    pub is_json: bool,
    is_styled: bool,
    is_ascii: bool,
    /// The bytes so far.
    pub written: usize,
    /// After the first, nothing more is written.
    error: Option<io::Error>,
}

impl Output {
    pub fn new(is_json: bool, wants_ascii: bool) -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self {
            out: io::BufWriter::new(io::stdout()),
            is_json,
            is_styled: is_terminal && terminal::wants_colour(),
            is_ascii: wants_ascii || (is_terminal && terminal::needs_ascii()),
            written: 0,
            error: None,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.error.is_some()
    }

    /// A reader that has had enough, such as `head`, is no failure.
    pub fn failure(&self) -> Option<&io::Error> {
        self.error.as_ref().filter(|error| error.kind() != io::ErrorKind::BrokenPipe)
    }

    pub fn flush(&mut self) {
        self.error = self.error.take().or_else(|| self.out.flush().err());
    }

    /// The text must be safe to print.
    pub fn verbatim(&mut self, text: &str) {
        self.written += text.len();
        self.error = self.error.take().or_else(|| self.out.write_all(text.as_bytes()).err());
    }

    /// Builds only the form that was asked for.
    pub fn either<R: IntoIterator<Item = Line>>(
        &mut self,
        json: impl FnOnce() -> Value,
        report: impl FnOnce() -> R,
    ) {
        if self.is_json { self.fields(json()) } else { self.lines(report()) }
    }

    /// A text as it is, or as the JSON field `text`.
    pub fn document(&mut self, text: &str) {
        if self.is_json { self.field("text", text) } else { self.verbatim(text) }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>) {
        self.each_line(&mut lines.into_iter());
    }

    fn each_line(&mut self, lines: &mut dyn Iterator<Item = Line>) {
        for line in lines {
            let (style, text) = match line {
                _ if self.is_closed() => break,
                Line::Heading(text) => (Some(BOLD), text),
                Line::Note(text) => (Some(FAINT), text),
                Line::Text(text) | Line::Row(text) => (None, text),
                Line::Bar { label, share, value } => {
                    (None, format!("{label} {} {value}", report::bar(share, BAR_WIDTH)))
                }
            };
            let text =
                if self.is_ascii { report::in_ascii(&printable(&text)).into() } else { printable(&text) };
            let (style, reset) = style.filter(|_| self.is_styled).map_or(("", ""), |style| (style, RESET));
            self.verbatim(&format!("{style}{text}{reset}\n"));
        }
    }

    /// Writes a value, and then some punctuation.
    pub fn value(&mut self, value: impl Serialize, after: &str) {
        self.verbatim(&words::inert_json(&serde_json::to_string(&value).expect("every key is a string")));
        self.verbatim(after);
    }

    pub(super) fn begin_object(&mut self, status: Status) {
        self.verbatim("{");
        self.field("status", status);
    }

    pub(super) fn end_object(&mut self, limit: Option<Stop>, problems: &[Problem]) {
        limit.into_iter().for_each(|stop| self.field("limit", stop));
        self.value("diagnostics", ":");
        self.value(problems, "}\n");
    }

    /// A comma follows each field, since `diagnostics` always comes last.
    pub fn field(&mut self, key: &str, value: impl Serialize) {
        self.value(key, ":");
        self.value(value, ",");
    }

    pub fn fields(&mut self, object: Value) {
        object.as_object().into_iter().flatten().for_each(|(key, value)| self.field(key, value));
    }

    /// A field that is a list, of which only one item is held at a time.
    pub fn list(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) {
        self.value(key, ":[");
        for (index, item) in items.into_iter().enumerate() {
            if self.is_closed() {
                break;
            }
            self.verbatim(if index > 0 { "," } else { "" });
            self.value(item, "");
        }
        self.verbatim("],");
    }
}

/// One line of comma-separated values.
pub fn csv_line(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().expect("memory can be flushed")).into()
}
