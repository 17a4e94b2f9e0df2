//! CSV as spreadsheets save it: with commas, semicolons, tabs or bars, and perhaps a title above the headings.

use std::borrow::Cow;
use std::collections::HashSet;

use csv::StringRecord;

use super::rows::{Columns, Fields, Id, Row, among};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::encoding;
use crate::base::words::{self, quoted};

/// The headings must be among this many first rows.
const MOST_TITLE_ROWS: usize = 30;
/// Each quote that is never closed may have the rest of the file read again.
const MOST_OPEN_QUOTES: usize = 100;

const SEPARATORS: [u8; 4] = *b",;\t|";

struct Record<'a> {
    cells: StringRecord,
    /// As it stands in the file, with any blank lines before it.
    written: &'a str,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let (start, mut cells) = (reader.position().byte() as usize, StringRecord::new());
        let is_read = reader.read_record(&mut cells).is_ok_and(|is_read| is_read);
        is_read.then(|| Record { cells, written: &text[start..reader.position().byte() as usize] })
    })
}

impl Record<'_> {
    /// Whether a stray quote has made one cell of several lines, which may hold other rows. The `csv` crate accepts
    /// any quoting, but a cell that was quoted on purpose stands in the file just as it would be written.
    fn has_open_quote(&self) -> bool {
        let is_quoted = |cell: &str| self.written.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        // Spaces after the closing quote end up in the cell.
        self.cells
            .iter()
            .any(|cell| cell.contains('\n') && !is_quoted(cell) && !is_quoted(cell.trim_end_matches(' ')))
    }
}

/// The row of headings, and where the two cells of a row stand.
struct Header {
    separator: u8,
    cells: StringRecord,
    id: usize,
    answer: usize,
    /// Each other column, with a heading that no other has.
    others: Vec<(usize, String)>,
    /// The offset just past it.
    end: usize,
}

/// A heading that is missing or repeated is told apart by the number of its column.
fn other_columns(headings: &StringRecord, taken: [usize; 2]) -> Vec<(usize, String)> {
    let mut seen = HashSet::from([""]);
    let named = |(column, heading)| {
        let numbered = || format!("{heading} (column {})", column + 1).trim_start().into();
        (column, if seen.insert(heading) { String::from(heading) } else { numbered() })
    };
    headings
        .iter()
        .map(str::trim)
        .enumerate()
        .filter(|(column, _)| !taken.contains(column))
        .map(named)
        .collect()
}

impl Header {
    fn find(text: &str, columns: &Columns) -> Result<Self, Diagnostic> {
        for separator in SEPARATORS {
            let mut end = 0;
            for Record { cells, written } in records(text, separator).take(MOST_TITLE_ROWS) {
                let place = Span::at(end + written.len() - written.trim_start_matches('\n').len());
                let ambiguous = |heading: &str| {
                    let message = format!("several columns fit the heading {}", quoted(heading));
                    Err(Diagnostic::error(place, message).help("write more of it, or rename the others"))
                };
                end += written.len();
                match (&among(&columns.id, &cells)[..], &among(&columns.answer, &cells)[..]) {
                    ([], _) | (_, []) => {}
                    (&[id], &[answer]) => {
                        let others = other_columns(&cells, [id, answer]);
                        return Ok(Self { separator, cells, id, answer, others, end });
                    }
                    ([_], _) => return ambiguous(&columns.answer),
                    _ => return ambiguous(&columns.id),
                }
            }
        }
        // The widest of the top rows most likely holds the headings that the file has instead.
        let tops = SEPARATORS.into_iter().flat_map(|separator| records(text, separator).take(3));
        let widest = tops.map(|record| record.cells).min_by_key(|cells| std::cmp::Reverse(cells.len()));
        let help = match widest.filter(|cells| cells.len() > 1) {
            Some(cells) => format!(
                "if {} are the headings, choose two with --id-column and --answer-column",
                words::list(cells.iter().map(quoted), "and")
            ),
            None => {
                "answers are CSV or JSON Lines with those two, or a folder; `verify` judges one file".into()
            }
        };
        let message =
            format!("no row has the headings {} and {}", quoted(&columns.id), quoted(&columns.answer));
        Err(Diagnostic::error(Span::at(0), message).help(help))
    }

    /// Whoever types a space after each separator types it before a quote too, where it would undo the quoting.
    fn unpadded<'a>(&self, body: &'a str) -> Cow<'a, str> {
        let separator = char::from(self.separator);
        if self.cells.iter().skip(1).all(|cell| cell.starts_with(' ')) {
            body.replace(&format!("{separator} \""), &format!("{separator}\"")).into()
        } else {
            body.into()
        }
    }

    fn row(&self, record: &Record, line: usize) -> Row {
        let cells = &record.cells;
        let answer = if record.has_open_quote() {
            Err(format!("a quote on line {line} is not closed where its cell ends"))
        } else if cells.iter().skip(self.cells.len()).any(|cell| !cell.trim().is_empty()) {
            Err(format!("line {line} has more cells than there are headings; put quotes round the answer"))
        } else {
            cells.get(self.answer).map(String::from).ok_or(format!("line {line} has no cell for the answer"))
        };
        let id = cells.get(self.id).map(str::trim).filter(|id| !id.is_empty() && !id.contains('\n'));
        let field = |(column, heading): &(usize, String)| {
            // A cell with an open quote has swallowed other rows, and spreadsheets pad their rows with blank columns.
            let cell = cells.get(*column).filter(|cell| answer.is_ok() || !cell.contains('\n'))?.trim();
            (!cell.is_empty() || !self.cells[*column].trim().is_empty())
                .then(|| (heading.clone(), cell.into()))
        };
        let fields = Fields(self.others.iter().take(cells.len()).filter_map(field).collect());
        Row { id: id.map_or(Id::of_line(line), |id| Id::Text(id.into())), answer, fields }
    }

    /// After a quote that is not closed, the further lines of that answer are no rows. `Farmer, Goat` is one of them.
    fn may_start_row(&self, cells: &StringRecord) -> bool {
        cells.len() > self.id.max(self.answer) && !cells.iter().skip(1).all(|cell| cell.starts_with(' '))
    }
}

pub fn rows(whole: &str, columns: &Columns) -> Result<Vec<Row>, Diagnostic> {
    let inside = encoding::inside_code_fence(whole);
    let header = Header::find(&whole[..inside.end], columns)?;
    let body = header.unpadded(&whole[header.end..inside.end]);
    let (mut rest, mut line) = (&*body, 1 + whole[..header.end].matches('\n').count());
    let (mut rows, mut is_in_broken_row) = (Vec::new(), false);
    'reading: for _ in 0..=MOST_OPEN_QUOTES {
        for record in records(rest, header.separator) {
            let blank_lines = record.written.len() - record.written.trim_start_matches('\n').len();
            let is_blank = record.cells.iter().all(|cell| cell.trim().is_empty());
            let is_broken = record.has_open_quote();
            // Files that were joined have their headings again.
            let is_row = !is_blank && record.cells != header.cells;
            if is_row && (!is_in_broken_row || header.may_start_row(&record.cells)) {
                rows.push(header.row(&record, line + blank_lines));
                is_in_broken_row = is_broken;
            }
            let first_line = record.written[blank_lines..].split_inclusive('\n').next().unwrap_or_default();
            let taken = if is_broken { blank_lines + first_line.len() } else { record.written.len() };
            line += rest[..taken].matches('\n').count();
            rest = &rest[taken..];
            if is_broken {
                continue 'reading;
            }
        }
        return Ok(rows);
    }
    let at = whole.split_inclusive('\n').take(line - 2).map(str::len).sum();
    let message = format!("a quote is not closed here, and in {MOST_OPEN_QUOTES} rows before");
    Err(Diagnostic::error(Span::at(at), message).help("write each quote within a cell twice"))
}
