//! The text being edited, with its cursor and its selection as byte offsets. Every edit replaces one range. Undo works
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
use ratatui_core::layout::Size;

pub use wrap::Row;

use self::pairs::Closer;
use crate::tui::view::input::Direction;

const MAX_HISTORY_BYTES: usize = 128 << 20;

/// Edits of one kind in a row are undone together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EditKind {
    Typing,
    Erasing,
    /// A reload that left the text broken, most likely half-written: the next one joins it.
    PartialReload,
    #[default]
    Whole,
}

#[derive(Clone, Debug)]
struct Snapshot {
    text: Arc<str>,
    cursor: usize,
}

#[derive(Debug, Default)]
pub struct Editor {
    text: Arc<str>,
    line_starts: Vec<usize>,
    cursor: usize,
    /// The other end of the selection.
    anchor: usize,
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

impl Editor {
    pub fn new(text: &str) -> Self {
        let mut editor = Self { view: Size::MAX, ..Self::default() };
        editor.load(text.into(), 0);
        editor
    }

    fn load(&mut self, text: Arc<str>, cursor: usize) {
        self.line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        self.text = text;
        self.move_to(cursor);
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
        let (start, end) =
            (self.line_starts[row], self.line_starts.get(row + 1).map_or(self.text.len(), |next| next - 1));
        (start, &self.text[start..end])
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

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn selection(&self) -> Option<Range<usize>> {
        Some(self.selected()).filter(|range| !range.is_empty())
    }

    /// The selection, or else the empty range at the cursor.
    fn selected(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    pub fn go(&mut self, offset: usize, selecting: Selecting) {
        self.cursor = self.text.floor_char_boundary(offset);
        if selecting == Selecting::Drop {
            self.anchor = self.cursor;
        }
        self.last_edit = EditKind::Whole;
        self.goal_column = None;
        self.wanted_in_view = Some(self.cursor);
    }

    pub fn move_to(&mut self, offset: usize) {
        self.go(offset, Selecting::Drop);
    }

    pub fn select(&mut self, range: Range<usize>) {
        self.move_to(range.start);
        self.go(range.end, Selecting::Extend);
    }

    /// Replaces a range by two texts, and leaves the cursor between them.
    fn edit(&mut self, kind: EditKind, range: Range<usize>, [before, after]: [&str; 2]) {
        let text: Arc<str> =
            [&self.text[..range.start], before, after, &self.text[range.end..]].concat().into();
        let cursor = range.start + before.len();
        if text == self.text {
            return self.move_to(cursor);
        }
        if kind != self.last_edit || kind == EditKind::Whole {
            self.undo.push(Snapshot { text: self.text.clone(), cursor: self.cursor });
            self.forget_old_steps();
        }
        self.redo.clear();
        self.load(text, cursor);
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

    /// Replaces the selection as one step.
    pub fn insert(&mut self, text: &str) {
        self.replace(self.selected(), text);
    }

    /// Replaces a range as one step, and leaves the cursor after the new text.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.edit(EditKind::Whole, range, [text, ""]);
    }

    /// Replaces everything, keeping the view and the cursor's line and column.
    pub(super) fn reload(&mut self, text: &str) {
        let (row, column) = self.position_of(self.cursor);
        let top = self.line_of(self.top);
        self.edit(EditKind::PartialReload, 0..self.text.len(), [text, ""]);
        let (start, line) = self.line(row.min(self.line_count() - 1));
        self.move_to(start + line.char_indices().nth(column).map_or(line.len(), |(at, _)| at));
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
        self.load(target.text, target.cursor);
        self.closers.clear();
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

    /// Has the view scroll to an offset when it is next laid out.
    pub fn reveal(&mut self, offset: usize) {
        self.wanted_in_view = Some(offset);
    }
}
