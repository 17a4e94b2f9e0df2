//! One line of typed text.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui_core::layout::Position;

use crate::tui::panes::prelude::*;
use crate::tui::view::input::is_alt_letter;
use crate::tui::workspace::editor::Editor;

pub const MAX_TYPED: usize = 1_000;

pub struct Field {
    editor: Editor,
}

impl Default for Field {
    fn default() -> Self {
        Self::holding("")
    }
}

impl Field {
    pub fn holding(text: &str) -> Self {
        let mut editor = Editor::new(text);
        editor.move_to(text.len());
        Self { editor }
    }

    /// The text is selected, so typing replaces it.
    pub fn suggesting(text: &str) -> Self {
        let mut field = Self::holding(text);
        field.editor.select(0..text.len());
        field
    }

    pub fn text(&self) -> &str {
        self.editor.text()
    }

    /// Whether the event changed the text.
    pub fn handle(&mut self, event: Event) -> bool {
        let before = self.editor.text().clone();
        match event {
            Event::Paste(text) => self.insert(text),
            Event::Key(event) => self.press(event),
            _ => {}
        }
        before != *self.editor.text()
    }

    fn insert(&mut self, text: &str) {
        self.editor.insert("");
        let room = MAX_TYPED.saturating_sub(self.text().len());
        self.editor
            .insert(&text.chars().filter(|letter| !letter.is_control()).take(room).collect::<String>());
    }

    fn press(&mut self, event: KeyEvent) {
        match Key::of(event) {
            Char(letter) if !is_alt_letter(event) => self.insert(&letter.to_string()),
            Ctrl('a') => self.editor.move_to(0),
            // These would break the line.
            Enter | Ctrl('j') => {}
            // It mends the end of a suggestion, and does not erase it all.
            _ if event.code == KeyCode::Backspace => {
                self.editor.move_to(self.editor.cursor());
                self.editor.press(event);
            }
            _ => self.editor.press(event),
        }
    }

    /// If the text is too long, the part before the cursor shows. Returns the rest of the row.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, tone: Tone) -> Rect {
        let (before, after) = self.text().split_at(self.editor.cursor());
        let shown = before.char_indices().map(|(at, _)| &before[at..]).find(|end| width(end) < area.width);
        let tone = if self.editor.selection() == Some(0..self.text().len()) { Tone::Chosen } else { tone };
        let rest = canvas.text(area, tone, shown.unwrap_or_default());
        canvas.cursor = Some(Position::new(rest.x, area.y));
        canvas.text(rest, tone, after)
    }
}
