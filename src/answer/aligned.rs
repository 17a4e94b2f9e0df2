//! A table whose columns are set apart by spaces alone:
//!
//! ```text
//! Step  Crew      Left bank
//!  0              Ann Bob
//!  1    Ann Bob
//! ```
//!
//! A cell belongs to the heading that starts in the same column, since counting cells would miss the empty ones.

use super::limits::{LONGEST_LINE, MOST_STEPS};
use super::lines::Line;
use super::table::{MOST_COLUMNS, Row};

const FIRST_HEADINGS: [&str; 6] = ["step", "#", "no.", "move", "trip", "crossing"];

struct Cell<'a> {
    /// In characters.
    column: usize,
    text: &'a str,
}

/// Two spaces or more part the cells.
fn cells(line: &str) -> Vec<Cell<'_>> {
    let texts = line.split("  ").map(str::trim).filter(|text| !text.is_empty()).take(MOST_COLUMNS + 1);
    let cell = |text: &'_ str| line[..text.as_ptr().addr() - line.as_ptr().addr()].chars().count();
    texts.map(|text| Cell { column: cell(text), text }).collect()
}

fn row<'a>(line: &Line<'a>, headings: &[Cell]) -> Option<Row<'a>> {
    let mut row = Row { at: line.at, cells: vec![""; headings.len()] };
    for Cell { column, text } in cells(Some(line.whole).filter(|whole| whole.len() <= LONGEST_LINE)?) {
        let index = if column + text.chars().count() >= headings[1].column {
            headings.iter().position(|heading| heading.column == column)?
        } else if text.contains(char::is_alphabetic) {
            0
        } else {
            // The numbers of the steps may be set flush right, and say nothing.
            continue;
        };
        if !std::mem::replace(&mut row.cells[index], text).is_empty() {
            return None;
        }
    }
    Some(row)
}

fn is_top(line: &Line) -> bool {
    let is_first = |cell: &str| FIRST_HEADINGS.iter().any(|heading| heading.eq_ignore_ascii_case(cell));
    line.whole.len() <= LONGEST_LINE
        && line.whole.trim_start().split_once("  ").is_some_and(|(first, _)| is_first(first))
        && !line.whole.contains('|')
}

/// The table that these lines start with, headings first. `None` unless every line up to the next gap fits it.
pub fn rows<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let [top, first, rest @ ..] = lines else { return None };
    if !is_top(top) {
        return None;
    }
    let headings = Some(cells(top.whole)).filter(|headings| (2..=MOST_COLUMNS).contains(&headings.len()))?;
    let body = rest.iter().take_while(|line| !line.follows_gap && !is_top(line)).take(MOST_STEPS);
    let rows: Vec<Row> =
        [top, first].into_iter().chain(body).map(|line| row(line, &headings)).collect::<Option<_>>()?;
    // More steps after a blank line would be lost.
    let goes_on =
        lines.get(rows.len()).is_some_and(|next| next.whole.trim_start().starts_with(char::is_numeric));
    (rows.len() > 2 && !goes_on).then_some(rows)
}
