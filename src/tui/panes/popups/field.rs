//! One line of typed text.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Position;
use ratatui_textarea::{CursorMove, TextArea};

use crate::tui::panes::prelude::*;
use crate::tui::view::input::is_alt_letter;

pub const MAX_TYPED: usize = 1_000;

#[derive(Default)]
pub struct Field {
    area: TextArea<'static>,
    /// Whether the text is a suggestion, which typing replaces and any other key keeps.
    is_suggested: bool,
}

impl Field {
    pub fn holding(text: &str) -> Self {
        let mut area = TextArea::from([text]);
        area.move_cursor(CursorMove::End);
        Self { area, is_suggested: false }
    }

    pub fn suggesting(text: &str) -> Self {
        Self { is_suggested: true, ..Self::holding(text) }
    }

    pub fn text(&self) -> &str {
        &self.area.lines()[0]
    }

    /// Whether the event changed the text.
    pub fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Paste(text) => self.insert(text),
            Event::Key(event) => self.press(event),
            _ => false,
        }
    }

    fn insert(&mut self, text: &str) -> bool {
        if self.is_suggested {
            *self = Self::default();
        }
        let room = MAX_TYPED.saturating_sub(self.text().len());
        self.area
            .insert_str(text.chars().filter(|letter| !letter.is_control()).take(room).collect::<String>())
    }

    fn press(&mut self, event: KeyEvent) -> bool {
        if let (Char(letter), false) = (Key::of(event), is_alt_letter(event)) {
            return self.insert(&letter.to_string());
        }
        self.is_suggested = false;
        match Key::of(event) {
            Ctrl('u') => self.area.delete_line_by_head(),
            // The text area would break the line, or scroll.
            Enter | Tab | BackTab | Ctrl('m' | 'j') | PageUp | PageDown => false,
            _ if event.code == KeyCode::Char('v') => false,
            _ => {
                let has_changed = self.area.input(event);
                self.area.cancel_selection();
                has_changed
            }
        }
    }

    /// If the text is too long, the part before the cursor shows. Returns the rest of the row.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, tone: Tone) -> Rect {
        let text = self.text();
        let cursor = text.char_indices().nth(self.area.cursor().1).map_or(text.len(), |(at, _)| at);
        let (before, after) = text.split_at(cursor);
        let shown = before.char_indices().map(|(at, _)| &before[at..]).find(|end| width(end) < area.width);
        let tone = if self.is_suggested { Tone::Chosen } else { tone };
        let rest = canvas.text(area, tone, shown.unwrap_or_default());
        canvas.cursor = Some(Position::new(rest.x, area.y));
        canvas.text(rest, tone, after)
    }
}
