//! CSV as spreadsheets save it: with commas, semicolons or tabs, and perhaps a title above the headings.
//!
//! The `csv` crate accepts any quoting, so that one stray quote would silently join the following rows into one
//! answer. Here such a row is bad by itself, and reading goes on at the next line.

use super::columns::{Columns, Heading};
use super::row::{Id, Row};

/// The headings must be among this many first rows.
const MOST_TITLE_ROWS: usize = 30;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Why no row of a text can be read.
pub enum Unusable<'a> {
    /// With the widest of the top rows, which most likely holds the headings that it has instead.
    NoHeadings { likely_headings: Vec<String> },
    /// Marking one of several columns that fit might mark the wrong one.
    Ambiguous { line: usize, heading: &'a Heading },
}

/// Where the two cells of a row stand.
struct Header {
    id: usize,
    answer: usize,
    width: usize,
}

struct Record {
    line: usize,
    cells: Vec<String>,
    is_broken: bool,
}

struct Records<'a> {
    rest: &'a str,
    line: usize,
    separator: char,
}

impl<'t> Records<'t> {
    fn of(text: &'t str, separator: char) -> Self {
        Self { rest: text, line: 1, separator }
    }

    /// The cell that a text starts with, and the text after it; `None` if its quotes do not close it.
    fn cell<'a>(&self, text: &'a str) -> Option<(String, &'a str)> {
        let Some(inside) = text.trim_start_matches(' ').strip_prefix('"') else {
            let (cell, rest) = text.split_at(text.find([self.separator, '\n']).unwrap_or(text.len()));
            return Some((cell.into(), rest));
        };
        let mut end = inside.find('"')?;
        while inside[end..].starts_with("\"\"") {
            end += 2 + inside[end + 2..].find('"')?;
        }
        let rest = inside[end + 1..].trim_start_matches(' ');
        (rest.is_empty() || rest.starts_with([self.separator, '\n']))
            .then(|| (inside[..end].replace("\"\"", "\""), rest))
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut record = Record { line: self.line, cells: Vec::new(), is_broken: false };
        let mut rest = Some(self.rest).filter(|rest| !rest.is_empty())?;
        loop {
            let Some((cell, after)) = self.cell(rest) else {
                record.is_broken = true;
                rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
                break;
            };
            record.cells.push(cell);
            rest = after.strip_prefix(self.separator).unwrap_or(after);
            if rest.len() == after.len() {
                break;
            }
        }
        let (read, rest) =
            self.rest.split_at(self.rest.len() - rest.strip_prefix('\n').unwrap_or(rest).len());
        (self.rest, self.line) = (rest, self.line + read.matches('\n').count());
        Some(record)
    }
}

impl Header {
    /// `None` if the record is not the row of headings.
    fn of<'a>(
        Record { line, cells, .. }: Record,
        columns: &'a Columns,
    ) -> Option<Result<Self, Unusable<'a>>> {
        Some(match (&columns.id.among(&cells)[..], &columns.answer.among(&cells)[..]) {
            ([], _) | (_, []) => return None,
            (&[id], &[answer]) => Ok(Self { id, answer, width: cells.len() }),
            ([_], _) => Err(Unusable::Ambiguous { line, heading: &columns.answer }),
            _ => Err(Unusable::Ambiguous { line, heading: &columns.id }),
        })
    }
}

fn rows_under(Header { id, answer, width }: Header, records: Records, most: usize) -> Vec<Row> {
    let (mut rows, mut is_in_broken_row) = (Vec::<Row>::new(), false);
    for Record { line, mut cells, is_broken } in records {
        if rows.len() == most {
            break;
        }
        let is_blank = |cells: &[String]| cells.iter().all(|cell| cell.trim().is_empty());
        let starts_row = cells.len() == width && (!is_in_broken_row || !cells[answer].starts_with(' '));
        // The further lines of an answer whose quote is not closed are no rows.
        if !is_broken && (is_blank(&cells) || (is_in_broken_row && !starts_row)) {
            continue;
        }
        is_in_broken_row = is_broken;
        let text = if is_broken {
            Err(format!("a quote on line {line} is not closed where its cell ends"))
        } else if !is_blank(cells.get(width..).unwrap_or_default()) {
            Err(format!("line {line} has more cells than there are headings; put quotes round the answer"))
        } else {
            cells.get_mut(answer).map(std::mem::take).ok_or(format!("line {line} has no cell for the answer"))
        };
        let id = cells.get(id).map(|id| id.trim()).filter(|id| !id.is_empty());
        rows.push(Row { id: id.map_or(Id::of_line(line), |id| Id::Text(id.into())), answer: text });
    }
    rows
}

/// Reading ends after `most` rows.
pub fn rows<'a>(text: &str, columns: &'a Columns, most: usize) -> Result<Vec<Row>, Unusable<'a>> {
    for separator in SEPARATORS {
        let mut records = Records::of(text, separator);
        if let Some(header) = records.by_ref().take(MOST_TITLE_ROWS).find_map(|top| Header::of(top, columns))
        {
            return Ok(rows_under(header?, records, most));
        }
    }
    let tops = SEPARATORS.into_iter().flat_map(|separator| Records::of(text, separator).take(3));
    let widest = tops.map(|record| record.cells).min_by_key(|cells| std::cmp::Reverse(cells.len()));
    Err(Unusable::NoHeadings { likely_headings: widest.unwrap_or_default() })
}
