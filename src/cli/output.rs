//! Standard output, written as lines of a report or as the pieces of one JSON object.

use std::io::{self, IsTerminal, Write};

use serde_json::{Value, json};

use super::terminal;
use crate::base::words::{self, printable};
use crate::english::report::{self, Line};

const BOLD: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const RESET: &str = "\x1b[0m";
const BAR_WIDTH: usize = 40;

pub struct Output {
    out: io::BufWriter<io::StdoutLock<'static>>,
    is_styled: bool,
    is_ascii: bool,
    written: usize,
}

impl Output {
    pub fn new(wants_ascii: bool) -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self {
            out: io::BufWriter::new(io::stdout().lock()),
            is_styled: is_terminal && terminal::wants_colour(),
            is_ascii: wants_ascii || (is_terminal && terminal::needs_ascii()),
            written: 0,
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// The bytes so far.
    pub fn written(&self) -> usize {
        self.written
    }

    pub fn verbatim(&mut self, text: &str) -> io::Result<()> {
        self.written += text.len();
        self.out.write_all(text.as_bytes())
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
        for line in lines {
            let (style, text) = match line {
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
            [style, &text, reset, "\n"].into_iter().try_for_each(|part| self.verbatim(part))?;
        }
        Ok(())
    }

    fn value(&mut self, value: &Value) -> io::Result<()> {
        self.verbatim(&words::inert_json(&value.to_string()))
    }

    /// Adds the fields of an object to the reply. Each follows a comma, since `status` always comes first.
    pub fn fields(&mut self, object: &Value) -> io::Result<()> {
        for (key, value) in object.as_object().into_iter().flatten() {
            self.verbatim(&format!(",{}:", json!(key)))?;
            self.value(value)?;
        }
        Ok(())
    }

    /// Adds a field that is a list.
    pub fn list(&mut self, key: &str, items: impl Iterator<Item = Value>) -> io::Result<()> {
        self.verbatim(&format!(",\"{key}\":["))?;
        items.enumerate().try_for_each(|(index, item)| self.item(index, &item))?;
        self.verbatim("]")
    }

    /// Adds to a list that is open.
    pub fn item(&mut self, index: usize, item: &Value) -> io::Result<()> {
        self.verbatim(if index > 0 { "," } else { "" })?;
        self.value(item)
    }
}
