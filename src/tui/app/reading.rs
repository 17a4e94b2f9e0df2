//! The reader beside the river, which holds an analysis if there is one, and else the puzzle in words.

use super::App;
use crate::tui::command::Way;
use crate::tui::panes::sheet::Sheet;
use crate::tui::panes::words;
use crate::tui::target::Pane;
use crate::tui::workspace::Slot;

impl App {
    pub(super) fn read(&mut self, sheet: Sheet) {
        self.workspace.jobs.cancel(Slot::Sheet);
        (self.analysis, self.focus) = (Some(sheet), Pane::Reader);
    }

    pub(super) fn close_analysis(&mut self) {
        self.workspace.jobs.cancel(Slot::Sheet);
        if self.analysis.take().is_some() && self.focus == Pane::Reader {
            self.focus = Pane::River;
        }
    }

    pub(super) fn show_details(&mut self) {
        self.read(words::with_details(&self.workspace));
    }

    /// Where the editor stands in the reader's place, that scrolls instead.
    pub(super) fn scroll_reader(&mut self, way: Way, lines: usize) {
        if self.layout.reader.is_empty() {
            let page = self.layout.editor.text.height as isize;
            return self.workspace.editor.scroll_by(if way == Way::On { page } else { -page });
        }
        self.analysis.as_mut().unwrap_or(&mut self.words.sheet).scroll_by(way, lines, self.layout.reader);
    }
}
