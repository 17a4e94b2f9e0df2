//! Long lines wrap. A *line* is of the text, and a *row* is of the screen.
//!
//! A line breaks after its last space that fits, and its further rows hang a little further in than it
//! starts. At a width of 12, `"  one two three four"` is the rows `"  one two "`, `"three "` and `"four"`, the
//! last two drawn from cell 4.

use std::iter::successors;
use std::ops::Range;

use ratatui_core::layout::Size;

use super::Editor;
use crate::tui::view::text::{graphemes, width_in_line};

/// How much further in than its first row the others of a line start.
const HANG: usize = 2;
/// A line is wrapped in sections of about this many bytes, each of which starts a row. Finding a row then takes
/// the same work in a line of megabytes as in a short one.
const SECTION: usize = 4_096;

#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    /// In the whole text.
    pub range: Range<usize>,
    /// The cell at which it is drawn.
    pub indent: usize,
    pub is_first: bool,
    pub is_last: bool,
}

impl Row {
    /// The offset after the last at which the cursor is on this row. Only a line's last row holds its end.
    pub fn reach(&self) -> usize {
        self.range.end + usize::from(self.is_last)
    }
}

impl Editor {
    /// The rows of the section that holds an offset.
    fn section_at(&self, offset: usize) -> Vec<Row> {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_of(offset);
        let (line_start, whole) = self.line(line);
        let before = (offset - line_start) / SECTION * SECTION;
        let from = whole.ceil_char_boundary(before);
        let (start, text) = (line_start + from, &whole[from..whole.ceil_char_boundary(before + SECTION)]);
        // One cell is kept free for the cursor at the end.
        let room = usize::from(self.view.width).saturating_sub(1).max(2);
        let hang = (whole.bytes().take(room).take_while(|&byte| byte == b' ').count() + HANG).min(room / 2);
        let indent = if before == 0 { 0 } else { hang };
        let mut starts = vec![0];
        let mut cell = indent;
        let mut offset = 0;
        let mut after_space = None;
        let mut has_word = false;
        let surely_fits = indent + text.len() <= room && text.is_ascii() && !text.contains('\t');
        for grapheme in graphemes(if surely_fits { "" } else { text }) {
            if cell + width_in_line(grapheme, cell) > room && offset > starts[starts.len() - 1] {
                let carried = |from: usize| {
                    graphemes(&text[from..offset])
                        .fold(hang, |cell, letter| cell + width_in_line(letter, cell))
                };
                let from = after_space.take().filter(|&from| carried(from) + 2 <= room).unwrap_or(offset);
                starts.push(from);
                cell = carried(from);
            }
            cell += width_in_line(grapheme, cell);
            offset += grapheme.len();
            has_word |= grapheme != " ";
            if grapheme == " " && has_word {
                after_space = Some(offset);
            }
        }
        let row = |(part, &from): (usize, &usize)| Row {
            line,
            range: start + from..start + starts.get(part + 1).copied().unwrap_or(text.len()),
            indent: if part == 0 { indent } else { hang },
            is_first: part == 0 && before == 0,
            is_last: part + 1 == starts.len() && before + SECTION > whole.len(),
        };
        starts.iter().enumerate().map(row).collect()
    }

    /// The row that holds an offset, and those below it.
    fn rows_down_from(&self, offset: usize) -> impl Iterator<Item = Row> {
        let next = |rows: &Vec<Row>| {
            rows.last().map(Row::reach).filter(|&next| next <= self.text.len()).map(|at| self.section_at(at))
        };
        successors(Some(self.section_at(offset)), next).flatten().skip_while(move |row| row.reach() <= offset)
    }

    fn rows_up_from(&self, offset: usize) -> impl Iterator<Item = Row> {
        let next = |rows: &Vec<Row>| rows[0].range.start.checked_sub(1).map(|at| self.section_at(at));
        let rows = successors(Some(self.section_at(offset)), next).flat_map(|rows| rows.into_iter().rev());
        rows.skip_while(move |row| row.range.start > offset)
    }

    /// The row that is so many below an offset, or above it, stopping at the ends.
    pub(super) fn row(&self, offset: usize, below: isize) -> Row {
        let offset = self.text.floor_char_boundary(offset);
        let count = below.unsigned_abs() + 1;
        let row = match below {
            0.. => self.rows_down_from(offset).take(count).last(),
            ..0 => self.rows_up_from(offset).take(count).last(),
        };
        row.expect("every offset is in a row")
    }

    pub fn rows_in_view(&self) -> impl Iterator<Item = Row> {
        self.rows_down_from(self.text.floor_char_boundary(self.top))
    }

    pub fn cell_in(&self, row: &Row, offset: usize) -> usize {
        graphemes(&self.text[row.range.start..offset])
            .fold(row.indent, |cell, grapheme| cell + width_in_line(grapheme, cell))
    }

    pub(super) fn offset_in(&self, row: &Row, cell: usize) -> usize {
        let mut end = row.indent;
        let mut offset = row.range.start;
        for grapheme in graphemes(&self.text[row.range.clone()]) {
            end += width_in_line(grapheme, end);
            if end > cell || offset + grapheme.len() == row.reach() {
                break;
            }
            offset += grapheme.len();
        }
        offset
    }

    pub fn offset_in_view(&self, row: u16, cell: u16) -> usize {
        self.offset_in(&self.row(self.top, row as isize), cell.into())
    }

    pub fn scroll_by(&mut self, rows: isize) {
        self.top = self.row(self.top, rows).range.start;
    }

    /// Scrolls as little as brings the wanted place into a view of this size, with a margin.
    pub fn settle_view(&mut self, view: Size) {
        if view.width == 0 || view.height == 0 {
            return;
        }
        self.view = view;
        let Some(wanted) = self.wanted_in_view.take() else { return };
        let height = view.height as isize;
        let margin = (height / 4).min(2);
        let start = |offset, below| self.row(offset, below).range.start;
        let lowest = start(start(wanted, margin), 1 - height);
        self.top = self.top.min(start(wanted, -margin)).max(lowest).min(start(self.text.len(), 1 - height));
    }
}
