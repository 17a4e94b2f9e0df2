//! The commands that work on the text in the editor.

use super::App;
use crate::base::diagnostic::Diagnostic;
use crate::base::encoding::{MAX_FILE_BYTES, with_plain_line_ends};
use crate::tui::command::Command;
use crate::tui::editor::{self, EditKind};
use crate::tui::event::Effect;
use crate::tui::overlay::Overlay;
use crate::tui::target::Pane;
use crate::tui::way::Way;

impl App {
    pub(super) fn copy(&mut self, command: Command) {
        let Some(range) = self.workspace.editor.selection() else { return };
        self.workspace.editor.clipboard = self.workspace.editor.text()[range].into();
        self.workspace.effects.push(Effect::Copy(self.workspace.editor.clipboard.clone()));
        if command == Command::Cut {
            self.workspace.editor.insert("", EditKind::Whole);
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        let kept = self.workspace.editor.text().len()
            - self.workspace.editor.selection().map_or(0, |range| range.len());
        if kept + text.len() > MAX_FILE_BYTES {
            return self.workspace.complain("Not pasted: the text would pass the limit of 4 MiB");
        }
        self.workspace.editor.insert(&with_plain_line_ends(text), EditKind::Whole);
    }

    /// Shows what fits at the cursor, if anything does.
    pub(super) fn complete(&mut self) -> bool {
        let found = editor::completions(
            self.workspace.editor.text(),
            self.workspace.editor.cursor(),
            self.workspace.language,
        );
        self.overlay = (!found.items.is_empty()).then_some(Overlay::Completion { found, selected: 0 });
        self.overlay.is_some()
    }

    pub(super) fn next_problem(&mut self) {
        let starts =
            || self.workspace.checked.diagnostics.iter().map(|problem: &Diagnostic| problem.span.start);
        match starts().filter(|&start| start > self.workspace.editor.cursor()).min().or(starts().min()) {
            Some(start) => self.go_to(start),
            None => self.workspace.say("There are no problems"),
        }
    }

    pub(super) fn go_to(&mut self, offset: usize) {
        self.workspace.editor.move_to(offset);
        self.focus_on(Pane::Editor);
    }

    pub(super) fn undo_or_redo(&mut self, way: Way) {
        if !self.workspace.editor.undo_or_redo(way) {
            self.workspace.say(if way == Way::Back { "Nothing to undo" } else { "Nothing to redo" });
        }
    }
}
