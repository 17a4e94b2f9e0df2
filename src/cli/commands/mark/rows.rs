//! The answers to mark, each with its id, from whichever kind of file holds them.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::Value;

use super::{json_rows, spreadsheet};
use crate::answer::MAX_PLAN_BYTES;
use crate::base::diagnostic::Diagnostic;
use crate::base::{encoding, files};
use crate::cli::{Context, Result};
use crate::load::folder::entries;
use crate::search::{Meter, Stop};

/// The most that is held at once: a file of puzzles, a spreadsheet, or a line of JSON.
pub const MAX_HELD_BYTES: usize = 256 << 20;

/// It is given back as it was given, but 7 and "7" name the same puzzle.
#[derive(Clone, Debug)]
pub enum Id {
    Text(String),
    Number(String),
    /// A file's path within the folder of answers, without its ending.
    Path(String),
}

pub struct Row {
    pub id: Id,
    /// The text, or why the row has none.
    pub answer: Result<String, String>,
    pub fields: Fields,
}

impl Row {
    pub fn bare(id: Id, answer: Result<String, String>) -> Self {
        Self { id, answer, fields: Fields::default() }
    }
}

/// A row's other columns by their headings, such as a pupil's name.
#[derive(Clone, Debug, Default)]
pub struct Fields(pub Vec<(String, Value)>);

impl Fields {
    /// Empty if the row has no such column.
    pub fn text(&self, heading: &str) -> String {
        match self.0.iter().find(|(own, _)| own == heading) {
            None | Some((_, Value::Null)) => String::new(),
            Some((_, Value::String(text))) => text.clone(),
            Some((_, other)) => other.to_string(),
        }
    }

    pub fn bytes(&self) -> usize {
        let bytes = |(heading, value): &(String, Value)| heading.len() + value.as_str().map_or(0, str::len);
        size_of_val(&*self.0) + self.0.iter().map(bytes).sum::<usize>()
    }
}

impl Id {
    /// For a row whose own cannot be told.
    pub fn of_line(number: usize) -> Self {
        Self::Text(format!("line {number}"))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(written) | Self::Path(written) | Self::Number(written) => written,
        }
    }
}

impl serde::Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self, self.as_str().parse::<serde_json::Number>()) {
            (Self::Number(_), Ok(number)) => number.serialize(serializer),
            _ => self.as_str().serialize(serializer),
        }
    }
}

/// Which column of a spreadsheet, or field of a JSON row, holds the id and which the answer.
#[derive(Debug, clap::Args)]
pub struct Columns {
    /// The CSV heading or JSON field that holds the id; the start of a long heading is enough
    #[arg(long = "id-column", value_name = "HEADING", default_value = ID, value_parser = heading)]
    pub id: String,
    /// The CSV heading or JSON field that holds the answer
    #[arg(long = "answer-column", value_name = "HEADING", default_value = ANSWER, value_parser = heading)]
    pub answer: String,
}

const ID: &str = "id";
const ANSWER: &str = "answer";

/// A form's question may come with line breaks and doubled spaces that nobody would type.
fn folded(heading: &str) -> String {
    heading.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn heading(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("write a heading") } else { Ok(text.into()) }
}

/// The cells that are this heading, or else those that start with it. The two default headings must be whole,
/// so that "Answer key" is never marked unasked.
pub fn among(heading: &str, cells: &csv::StringRecord) -> Vec<usize> {
    let wanted = folded(heading);
    let those = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..cells.len()).filter(|&column| fits(&folded(&cells[column]))).collect()
    };
    let whole = those(&|cell| cell == wanted);
    if whole.is_empty() && ![ID, ANSWER].contains(&wanted.as_str()) {
        those(&|cell| cell.starts_with(&wanted))
    } else {
        whole
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Batches,
    /// The writer waits for each line's mark, so reading ahead would wait for ever.
    Live,
}

pub struct Rows<'a> {
    source: Box<dyn Iterator<Item = io::Result<Row>> + 'a>,
    pace: Pace,
}

/// The most bytes of a file that there is memory for, as bytes, as text and as rows.
pub fn most_held(meter: &Meter) -> usize {
    ((meter.budget.table_memory() - meter.stats.memory) / 3).next_multiple_of(1 << 20).min(MAX_HELD_BYTES)
}

impl<'a> Rows<'a> {
    pub fn open(
        cx: &mut Context,
        path: &Path,
        columns: &'a Columns,
        pace: Pace,
        meter: &mut Meter,
    ) -> Result<Self> {
        if path != "-" && path.is_dir() {
            let rows = in_folder(path).map_err(|error| cx.cannot_read(path, &error))?;
            return Ok(Self { source: Box::new(rows.map(Ok)), pace });
        }
        let most = most_held(meter);
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(cx.open(path)?);
        let mut reader = BufReader::with_capacity(1 << 16, decoded);
        if pace == Pace::Live
            || json_rows::is_json(reader.fill_buf().map_err(|error| cx.cannot_read(path, &error))?)
        {
            return Ok(Self { source: Box::new(json_rows::rows(reader, columns, pace, most)), pace });
        }
        let bytes = encoding::read_up_to(reader, most).map_err(|error| cx.cannot_read(path, &error))?;
        if bytes.len() > most && most < MAX_HELD_BYTES {
            return Err(Stop::Memory.into());
        }
        let source = cx.decoded(path, encoding::decode_any(&bytes, most))?;
        meter.claim(2 * source.text.len() + size_of::<Row>() * source.text.lines().count())?;
        let rows = in_text(&source.text, columns).or_else(|error| cx.fail(&source, error))?;
        Ok(Self { source: Box::new(rows.into_iter().map(Ok)), pace })
    }

    /// Enough rows to keep all cores busy for a moment; none at the end.
    pub fn batch(&mut self) -> io::Result<Vec<Row>> {
        const BATCH_BYTES: usize = 2 << 20;
        const ROW_BYTES: usize = 500;
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for row in &mut self.source {
            let Row { id, answer, fields } = row?;
            let size = answer.as_ref().map_or(0, String::len);
            let too_long = || Err(format!("the answer is over {} MiB", MAX_PLAN_BYTES >> 20));
            bytes += ROW_BYTES + size + fields.bytes();
            batch.push(Row { id, answer: if size > MAX_PLAN_BYTES { too_long() } else { answer }, fields });
            if self.pace == Pace::Live || bytes > BATCH_BYTES {
                break;
            }
        }
        Ok(batch)
    }
}

/// The rows of a spreadsheet, or else of JSON under a first line that is something else.
pub fn in_text(text: &str, columns: &Columns) -> Result<Vec<Row>, Diagnostic> {
    spreadsheet::rows(text, columns).or_else(|error| {
        let rows = json_rows::rows(text.as_bytes(), columns, Pace::Batches, MAX_HELD_BYTES);
        let rows: Vec<Row> = rows.map_while(Result::ok).collect();
        if rows.is_empty() || rows.iter().any(|row| row.answer.is_ok()) { Ok(rows) } else { Err(error) }
    })
}

/// A row for each file at any depth, and for each folder that was handed in empty.
fn in_folder(folder: &Path) -> io::Result<impl Iterator<Item = Row> + use<>> {
    let root = folder.to_owned();
    let id = move |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        Id::Path(parts.collect::<Vec<_>>().join("/"))
    };
    Ok(entries(folder, usize::MAX)?.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => {
            let is_empty = entries(entry.path(), 1).is_ok_and(|mut inside| inside.next().is_none());
            is_empty.then(|| Row::bare(id(entry.path()), Err("the folder holds no file".into())))
        }
        Ok(entry) => {
            let answer = files::read_any_text(entry.path(), MAX_PLAN_BYTES);
            Some(Row::bare(id(&entry.path().with_extension("")), answer))
        }
        Err(error) => Some(Row::bare(id(error.path().unwrap_or(Path::new(""))), Err(error.to_string()))),
    }))
}
