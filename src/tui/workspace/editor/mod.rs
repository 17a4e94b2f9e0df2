//! The text being edited. The text area holds the lines, the cursor and the selection; undo works
//! on snapshots, so that a word, a paste or a reload is one step.
//!
//! `keys` moves and types, `pairs` closes brackets, and `wrap` cuts lines into rows. `complete` offers what fits at the
//! cursor, going by an `outline` of the text: after `{"Ent` it offers `"Entities": `. `lines` does so for `.river`.

mod complete;
mod keys;
mod lines;
mod outline;
mod pairs;
mod wrap;

use std::ops::Range;
use std::sync::Arc;

pub use complete::{Completion, Completions, completions};
pub use keys::Selecting;
pub use lines::EXAMPLES;
use ratatui::layout::Size;
use ratatui_textarea::{CursorMove, DataCursor, TextArea};
pub use wrap::Row;

use self::pairs::Closer;
use crate::tui::view::input::Direction;

const MAX_HISTORY_BYTES: usize = 128 << 20;

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Typing,
    Erasing,
    /// A reload that left the text broken, most likely half-written: the next one joins it.
    PartialReload,
    Whole,
}

#[derive(Clone, Debug)]
struct Snapshot {
    text: Arc<str>,
    cursor: usize,
}

#[derive(Debug)]
pub struct Editor {
    area: TextArea<'static>,
    text: Arc<str>,
    line_starts: Vec<usize>,
    /// The text area counts characters along a line, which is slow to turn into an offset on a long one.
    cursor: usize,
    undo: Vec<Snapshot>,
    redo: Vec<Snapshot>,
    pub last_edit: EditKind,
    pub has_keys: bool,
    /// Whether brackets close themselves and lines are indented. Short lines need neither.
    pub is_nested: bool,
    /// The column that moving up and down aims for.
    goal_column: Option<usize>,
    /// An offset in the first row on screen.
    top: usize,
    /// The room for the text on screen.
    view: Size,
    /// Those that were put in unasked and are still ahead of the cursor, the nearest last.
    closers: Vec<Closer>,
    /// What the view is to bring into sight.
    wanted_in_view: Option<usize>,
}

fn text_area(text: &str) -> TextArea<'static> {
    let mut area = TextArea::new(text.split('\n').map(String::from).collect());
    area.set_max_histories(0);
    area
}

impl Editor {
    pub(super) fn new(text: &str) -> Self {
        let mut editor = Self {
            area: text_area(text),
            text: "".into(),
            line_starts: Vec::new(),
            cursor: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            last_edit: EditKind::Whole,
            has_keys: false,
            is_nested: true,
            goal_column: None,
            top: 0,
            view: Size::MAX,
            closers: Vec::new(),
            wanted_in_view: None,
        };
        editor.sync();
        editor
    }

    fn sync(&mut self) {
        let lines = self.area.lines();
        self.text = lines.join("\n").into();
        self.line_starts = lines
            .iter()
            .scan(0, |start, line| Some(std::mem::replace(start, *start + line.len() + 1)))
            .collect();
        self.moved();
    }

    fn moved(&mut self) {
        let DataCursor(line, column) = self.area.cursor();
        self.cursor = self.offset_of((line, column));
        self.goal_column = None;
        self.wanted_in_view = Some(self.cursor);
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// Whether the last thing done was to type or erase a letter.
    pub fn is_typing(&self) -> bool {
        matches!(self.last_edit, EditKind::Typing | EditKind::Erasing)
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Where a line starts, and its text.
    pub fn line(&self, row: usize) -> (usize, &str) {
        (self.line_starts[row], &self.area.lines()[row])
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The text before an offset on its line.
    fn line_up_to(&self, offset: usize) -> &str {
        &self.text[self.line_starts[self.line_of(offset)]..self.text.floor_char_boundary(offset)]
    }

    /// The line and the column in characters, both from 0.
    pub fn position_of(&self, offset: usize) -> (usize, usize) {
        (self.line_of(offset), self.line_up_to(offset).chars().count())
    }

    fn offset_of(&self, (row, column): (usize, usize)) -> usize {
        let (start, line) = self.line(row);
        let mut rest = line.chars();
        if column > 0 {
            rest.nth(column - 1);
        }
        start + line.len() - rest.as_str().len()
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selection(&self) -> Option<Range<usize>> {
        let (start, end) = self.area.selection_range()?;
        Some(self.offset_of(start)..self.offset_of(end)).filter(|range| !range.is_empty())
    }

    /// Moves the cursor; a selection that is under way grows with it.
    fn jump(&mut self, offset: usize) {
        let offset = self.text.floor_char_boundary(offset);
        let (row, column) = self.position_of(offset);
        if let (Ok(row), Ok(column)) = (row.try_into(), column.try_into()) {
            self.area.move_cursor(CursorMove::Jump(row, column));
        } else {
            // The text area jumps no further than 16 bits, but an insertion leaves the cursor at its end.
            self.area = text_area(&self.text[offset..]);
            self.area.insert_str(&self.text[..offset]);
        }
        self.moved();
    }

    pub fn move_to(&mut self, offset: usize) {
        self.area.cancel_selection();
        self.last_edit = EditKind::Whole;
        self.jump(offset);
    }

    pub fn extend_to(&mut self, offset: usize) {
        if !self.area.is_selecting() {
            self.area.start_selection();
        }
        self.last_edit = EditKind::Whole;
        self.jump(offset);
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start);
        self.extend_to(range.end);
    }

    pub fn select_all(&mut self) {
        self.move_to(0);
        self.area.start_selection();
        self.area.move_cursor(CursorMove::Bottom);
        self.area.move_cursor(CursorMove::End);
        self.moved();
    }

    fn edit(&mut self, kind: EditKind, change: impl FnOnce(&mut Self)) {
        let before = Snapshot { text: self.text.clone(), cursor: self.cursor() };
        let joins = kind == self.last_edit && kind != EditKind::Whole && self.selection().is_none();
        change(self);
        self.area.cancel_selection();
        self.sync();
        if before.text == self.text {
            self.text = before.text;
            return;
        }
        self.redo.clear();
        if !joins {
            self.undo.push(before);
            self.forget_old_steps();
        }
        self.last_edit = kind;
    }

    /// Keeps the newest steps, up to the one that passes the limit on memory.
    fn forget_old_steps(&mut self) {
        let mut kept = 0;
        let oldest = self.undo.iter().rposition(|snapshot| {
            kept += snapshot.text.len();
            kept > MAX_HISTORY_BYTES
        });
        self.undo.drain(..oldest.unwrap_or(0));
    }

    /// Types or pastes over the selection.
    pub fn insert(&mut self, text: &str, kind: EditKind) {
        self.edit(kind, |editor| {
            editor.area.insert_str(text);
        });
    }

    fn load(&mut self, text: &str, cursor: impl FnOnce(&Self) -> usize) {
        self.area = text_area(text);
        self.sync();
        self.jump(cursor(self));
    }

    /// Replaces a range as one step, and leaves the cursor after the new text.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let whole = [&self.text[..range.start], text, &self.text[range.end..]].concat();
        self.edit(EditKind::Whole, |editor| editor.load(&whole, |_| range.start + text.len()));
    }

    /// Replaces everything, keeping the view and the cursor's line and column.
    pub(super) fn reload(&mut self, text: &str) {
        let (row, column) = self.position_of(self.cursor());
        let top = self.line_of(self.top);
        self.edit(EditKind::PartialReload, |editor| {
            editor.load(text, |editor| editor.offset_of((row.min(editor.line_count() - 1), column)))
        });
        self.last_edit = EditKind::Whole;
        self.top = self.line_starts[top.min(self.line_count() - 1)];
        self.wanted_in_view = None;
        self.closers.clear();
    }

    /// Undoes or redoes one step, if there is one.
    pub fn undo_or_redo(&mut self, direction: Direction) -> bool {
        let present = Snapshot { text: self.text.clone(), cursor: self.cursor() };
        let (from, to) = match direction {
            Direction::Back => (&mut self.undo, &mut self.redo),
            Direction::Forward => (&mut self.redo, &mut self.undo),
        };
        let Some(target) = from.pop() else { return false };
        to.push(present);
        self.load(&target.text, |_| target.cursor);
        self.closers.clear();
        self.last_edit = EditKind::Whole;
        true
    }

    /// The texts that undoing and redoing lead to.
    pub fn history(&self) -> Vec<Arc<str>> {
        self.undo.iter().chain(&self.redo).map(|snapshot| snapshot.text.clone()).collect()
    }

    /// Selects the first match from an offset on, going round; letter case is ignored for ASCII.
    pub fn find(&mut self, needle: &str, from: usize) -> bool {
        let text = self.text.to_ascii_lowercase();
        let needle = needle.to_ascii_lowercase();
        let from = text.ceil_char_boundary(from);
        let found = text[from..].find(&needle).map(|at| from + at).or_else(|| text.find(&needle));
        if let Some(start) = found {
            self.select(start..start + needle.len());
        }
        found.is_some()
    }

    /// As [`Self::reveal`], but the view stays with somebody who is typing.
    pub fn point_out(&mut self, offset: usize) {
        if !self.has_keys {
            self.reveal(offset);
        }
    }

    /// Has the view scroll to an offset when it is next laid out.
    pub fn reveal(&mut self, offset: usize) {
        self.wanted_in_view = Some(offset);
    }
}
