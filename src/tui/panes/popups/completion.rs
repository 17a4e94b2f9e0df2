//! The keys and names that fit at the cursor, in a list beside it.

use crossterm::event::KeyCode;

use super::picker::Selection;
use crate::tui::panes::editor;
use crate::tui::panes::prelude::*;
use crate::tui::workspace::editor::{Completions, completions};

const WIDTH: u16 = 42;

pub struct Completion {
    found: Completions,
    selection: Selection,
    /// The text that they were found in.
    text: std::sync::Arc<str>,
}

impl Completion {
    /// `None` if nothing fits.
    pub fn at_cursor(cx: &Context) -> Option<Self> {
        let text = cx.editor.text().clone();
        let found = completions(&text, cx.editor.cursor(), cx.language);
        (!found.items.is_empty()).then(|| Self { found, selection: Selection::default(), text })
    }

    fn insert(&mut self, cx: &mut Context) {
        cx.editor.replace(self.found.range.clone(), &self.found.items[self.selection.selected].insert);
        cx.close();
    }
}

impl Pane for Completion {
    fn place(&self) -> Place {
        Place::Popup
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let insert = Command::of(&[Enter, Tab], "Insert the chosen one", Self::insert).hint("insert");
        arrows("choose").into_iter().chain([insert]).collect()
    }

    /// Other keys go to the editor, and the list follows a word as it is typed or erased.
    fn handle(&mut self, event: Event, cx: &mut Context) {
        let is_in_word = |key| matches!(key, Char(letter) if letter.is_alphanumeric());
        match event {
            Event::Update if self.text != *cx.editor.text() => cx.close(),
            Event::Key(key) if is_in_word(Key::of(key)) || key.code == KeyCode::Backspace => {
                cx.editor.press(key);
                match Self::at_cursor(cx) {
                    Some(next) => *self = next,
                    None => cx.close(),
                }
            }
            Event::Key(key) => cx.requests.extend([Request::Close, Request::Press(key)]),
            Event::Paste(text) => {
                editor::paste(text, cx);
                cx.close();
            }
            Event::Scroll(direction, _) => {
                self.selection.selected = direction.round(self.selection.selected, self.found.items.len());
            }
            _ => drop(self.selection.handle(event, self.found.items.len(), cx)),
        }
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, _: &Context) {
        let Some(cursor) = canvas.text_cursor else { return };
        canvas.cursor = Some(cursor);
        let items = &self.found.items;
        let about = paragraph(Tone::Faint, items[self.selection.selected].about, WIDTH - 4);
        let height = (items.len().min(6) + about.len() + 2) as u16;
        let fits_below = cursor.y + 1 + height <= body.bottom();
        let y = if fits_below { cursor.y + 1 } else { cursor.y.saturating_sub(height) };
        let x = cursor.x.saturating_sub(4).min(body.width.saturating_sub(WIDTH));
        let inside = padded(canvas.frame(Rect::new(x, y, WIDTH, height).intersection(body), "", NO_NOTE));
        let (names, below) = cut_bottom(inside, about.len() as u16);
        self.selection.draw_list(
            canvas,
            names,
            &items.iter().map(|item| (&*item.label, "")).collect::<Vec<_>>(),
        );
        canvas.lines(below, &about);
    }
}
