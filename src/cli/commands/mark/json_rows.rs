//! JSON objects one after another, as programs write them: one on each line, indented, run together, or in an array.
//!
//! The stream is first cut into objects by its braces, so that a broken object costs only its own row.

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::rows::{Columns, Fields, Id, Pace, Row};
use crate::base::encoding;
use crate::base::words::quoted;

/// Whether a file that starts so is JSON. A spreadsheet's title may start with a bracket too.
pub fn is_json(start: &[u8]) -> bool {
    let mut signs = start.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!((signs.next(), signs.next()), (Some(b'{'), _) | (Some(b'['), Some(b'{')))
}

/// What should be one object.
pub struct Piece {
    pub lines: RangeInclusive<usize>,
    bytes: Vec<u8>,
}

impl Piece {
    /// The object, with its text. Python's `NaN` and `Infinity` are allowed.
    pub fn parse(&self) -> Result<(Object<'_>, &str), String> {
        let place = || match (self.lines.start(), self.lines.end()) {
            (first, last) if first == last => format!("line {first} is"),
            (first, last) => format!("lines {first} to {last} are"),
        };
        let text =
            str::from_utf8(&self.bytes).map_err(|_| format!("{} not UTF-8, as JSON must be", place()))?;
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        match jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options)
            .map(|parsed| parsed.value)
        {
            Ok(Some(Value::Object(object))) => Ok((object, text)),
            Err(error) if text.starts_with('{') => {
                Err(format!("{} broken JSON: {}", place(), error.kind().to_string().to_lowercase()))
            }
            _ => Err(format!("{} no JSON object", place())),
        }
    }
}

pub struct Pieces<R> {
    reader: R,
    pace: Pace,
    most_bytes: usize,
    line: Vec<u8>,
    number: usize,
    /// How much of the line has been taken.
    taken: usize,
}

impl<R: BufRead> Pieces<R> {
    pub fn new(reader: R, pace: Pace, most_bytes: usize) -> Self {
        Self { reader, pace, most_bytes, line: Vec::new(), number: 0, taken: 0 }
    }

    /// Returns whether there is another line. `held` bytes of the object have been read.
    fn advance(&mut self, held: usize) -> io::Result<bool> {
        self.line.clear();
        let room = self.most_bytes - held;
        (&mut self.reader).take(room as u64 + 1).read_until(b'\n', &mut self.line)?;
        // Files that were joined have a byte-order mark in the middle.
        self.taken = if self.line.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        self.number += 1;
        if self.line.len() > room {
            let (line, most) = (self.number, self.most_bytes >> 20);
            return Err(io::Error::other(format!("the row at line {line} is over the limit of {most} MiB")));
        }
        Ok(!self.line.is_empty())
    }

    fn indent(&self) -> usize {
        self.line.len() - self.line.trim_ascii_start().len()
    }

    /// Passes over commas, brackets, code fences and comments, and returns whether anything else follows.
    fn reach_piece(&mut self) -> io::Result<bool> {
        loop {
            let is_between = |byte: &&u8| byte.is_ascii_whitespace() || b",[]".contains(byte);
            self.taken += self.line[self.taken..].iter().take_while(is_between).count();
            let rest = &self.line[self.taken..];
            if !rest.is_empty() && !["```", "//", "#"].iter().any(|lead| rest.starts_with(lead.as_bytes())) {
                return Ok(true);
            }
            if !self.advance(0)? {
                return Ok(false);
            }
        }
    }

    fn piece(&mut self) -> io::Result<Piece> {
        let (first, indent, rest) = (self.number, self.indent(), &self.line[self.taken..]);
        let is_object = rest.starts_with(b"{");
        let may_go_on = is_object && (self.pace == Pace::Batches || rest.trim_ascii() == b"{");
        let (mut bytes, mut braces) = (Vec::new(), Braces::default());
        loop {
            let (last, rest) = (self.number, &self.line[self.taken..]);
            let end = if is_object { braces.closing(rest) } else { None };
            bytes.extend_from_slice(&rest[..end.unwrap_or(rest.len())]);
            self.taken += end.unwrap_or(rest.len());
            // An object that is never closed ends where the next one starts.
            if end.is_some()
                || !may_go_on
                || !self.advance(bytes.len())?
                || (self.indent() <= indent && self.line[self.indent()..].starts_with(b"{"))
            {
                return Ok(Piece { lines: first..=last, bytes });
            }
        }
    }
}

impl<R: BufRead> Iterator for Pieces<R> {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reach_piece().and_then(|is_there| is_there.then(|| self.piece()).transpose()).transpose()
    }
}

/// How far the scan of an object has got.
#[derive(Default)]
struct Braces {
    depth: usize,
    is_in_string: bool,
}

impl Braces {
    /// The offset just past the object's end, if that is in this line.
    fn closing(&mut self, line: &[u8]) -> Option<usize> {
        let mut bytes = line.iter().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match (byte, self.is_in_string) {
                (b'\\', true) => _ = bytes.next(),
                (b'"', _) => self.is_in_string = !self.is_in_string,
                (b'{', false) => self.depth += 1,
                (b'}', false) if self.depth == 1 => return Some(at + 1),
                (b'}', false) => self.depth -= 1,
                _ => {}
            }
        }
        None
    }
}

pub fn id(value: &Value) -> Option<Id> {
    match value {
        Value::StringLit(text) => Some(Id::Text(text.value.trim().into())),
        Value::NumberLit(number) => Some(Id::Number(number.value.into())),
        _ => None,
    }
}

/// A string's own text, or any other value as it is written in `source`.
pub fn text(value: &Value, source: &str) -> String {
    match value {
        Value::StringLit(text) => encoding::with_plain_line_ends(&text.value),
        Value::NullKeyword(_) => String::new(),
        other => encoding::with_plain_line_ends(other.text(source)),
    }
}

/// A value that a cell of a table can hold, which a list or an object is not.
fn cell(value: &Value, source: &str) -> Option<serde_json::Value> {
    match value {
        Value::Array(_) | Value::Object(_) => None,
        Value::StringLit(text) => Some(text.value.as_ref().into()),
        other => Some(other.text(source).parse().unwrap_or_else(|_| other.text(source).into())),
    }
}

fn row(piece: &Piece, columns: &Columns) -> Row {
    let line = *piece.lines.start();
    let (object, source) = match piece.parse() {
        Ok(parsed) => parsed,
        Err(why) => return Row::bare(Id::of_line(line), Err(why)),
    };
    let field = |heading: &str, option: &str| {
        let mut fields =
            object.properties.iter().filter(|field| field.name.as_str().eq_ignore_ascii_case(heading));
        match (fields.next(), fields.next()) {
            (Some(field), None) => Ok(&field.value),
            (None, _) => {
                Err(format!("line {line} has no {}; choose another field with {option}", quoted(heading)))
            }
            _ => Err(format!("line {line} has {} twice", quoted(heading))),
        }
    };
    let id = field(&columns.id, "--id-column")
        .and_then(|value| id(value).ok_or_else(|| format!("the id on line {line} is no text and no number")));
    let answer = id.clone().and(field(&columns.answer, "--answer-column")).map(|value| text(value, source));
    let is_other =
        |name: &str| [&columns.id, &columns.answer].iter().all(|own| !name.eq_ignore_ascii_case(own));
    let others = object.properties.iter().filter(|field| is_other(field.name.as_str()));
    let fields = others.filter_map(|field| Some((field.name.as_str().into(), cell(&field.value, source)?)));
    Row { id: id.unwrap_or_else(|_| Id::of_line(line)), answer, fields: Fields(fields.collect()) }
}

pub fn rows(
    reader: impl BufRead,
    columns: &Columns,
    pace: Pace,
    most_bytes: usize,
) -> impl Iterator<Item = io::Result<Row>> {
    Pieces::new(reader, pace, most_bytes).map(|piece| Ok(row(&piece?, columns)))
}
