//! A list to choose from, which typing narrows down.

use std::rc::Rc;

use crossterm::event::KeyCode;

use super::field::Field;
use crate::tui::panes::prelude::*;

/// What has been typed above a list, and which of the matches is selected.
#[derive(Default)]
pub struct Selection {
    pub filter: Field,
    pub selected: usize,
}

impl Selection {
    pub fn commands() -> Vec<Command> {
        arrows("choose").into_iter().chain(page_keys()).chain(end_keys()).collect()
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.filter.text().to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// Whether the filter changed. A click selects one of `count` items, and a click on the selected one takes it.
    pub fn handle(&mut self, event: Event, count: usize, cx: &mut Context) -> bool {
        match event {
            Event::Scroll(direction, amount) => {
                self.selected = direction.by(amount.items(), self.selected, count.saturating_sub(1));
            }
            Event::Click(Target::Item(index), ..) if index == self.selected => {
                cx.requests.push(Request::Press(KeyCode::Enter.into()));
            }
            // The list may have been drawn longer than it is now.
            Event::Click(Target::Item(index), ..) if index < count => self.selected = index,
            _ if self.filter.handle(event) => {
                self.selected = 0;
                return true;
            }
            _ => {}
        }
        false
    }

    /// Returns the room below.
    pub fn draw_filter(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let (row, below) = cut_top(area, 2);
        let rest = canvas.text(row, Tone::Accent, "› ");
        let rest = self.filter.draw(canvas, rest, Tone::Strong);
        canvas.text(rest, Tone::Faint, if self.filter.text().is_empty() { " type to search" } else { "" });
        below
    }

    /// Rows with a label on the left and a note on the right.
    pub fn draw_list(&self, canvas: &mut Canvas, area: Rect, items: &[(&str, &str)]) {
        if items.is_empty() {
            canvas.text(area, Tone::Faint, "  Nothing matches");
        }
        let shown = items.iter().enumerate().skip(window(self.selected, items.len(), area.height));
        for (row, (index, (label, note))) in area.rows().zip(shown) {
            let pointer = if index == self.selected { "▸" } else { " " };
            let rest = canvas.text(row, Tone::Plain, &format!("{pointer} {label}"));
            let note = fitted(note, rest.width.saturating_sub(3));
            canvas.text(without_left(rest, rest.width.saturating_sub(width(&note) + 1)), Tone::Faint, &note);
            if index == self.selected {
                canvas.restyle(row, Tone::Chosen);
            }
            canvas.hit(row, Target::Item(index));
        }
    }
}

pub struct Item {
    label: String,
    note: String,
    then: Then,
}

impl Item {
    pub fn new(
        label: impl Into<String>,
        note: impl Into<String>,
        then: impl Fn(&mut Context) + 'static,
    ) -> Self {
        Self { label: label.into(), note: note.into(), then: Rc::new(then) }
    }
}

pub struct Picker {
    title: &'static str,
    /// What Enter does.
    verb: &'static str,
    width: u16,
    items: Vec<Item>,
    selection: Selection,
}

impl Picker {
    pub fn new(title: &'static str, verb: &'static str, width: u16, items: Vec<Item>) -> Self {
        Self { title, verb, width, items, selection: Selection::default() }
    }

    /// What the filter names whole comes first, and then what starts as it does.
    fn matches(&self) -> Vec<&Item> {
        let matches = |item: &&Item| self.selection.matches(&format!("{} {}", item.label, item.note));
        let mut found: Vec<&Item> = self.items.iter().filter(matches).collect();
        let filter = self.selection.filter.text().to_lowercase();
        if !filter.is_empty() {
            let rank = |label: String| (label != filter, !label.starts_with(&filter));
            found.sort_by_key(|item| rank(item.label.to_lowercase()));
        }
        found
    }

    fn take(&mut self, cx: &mut Context) {
        if let Some(item) = self.matches().get(self.selection.selected) {
            cx.close();
            (item.then)(cx);
        }
    }
}

impl Pane for Picker {
    fn place(&self) -> Place {
        Place::Popup
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let take = Command::of(&[Enter], "Take the chosen one", Self::take).hint(self.verb);
        Selection::commands().into_iter().chain([take]).collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        self.selection.handle(event, self.matches().len(), cx);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let area = centre(area, self.width, self.items.len().min(14) as u16 + 4);
        let inside = padded(canvas.frame(area, self.title, NO_NOTE));
        let list = self.selection.draw_filter(canvas, inside);
        let items: Vec<(&str, &str)> =
            self.matches().iter().map(|item| (&*item.label, &*item.note)).collect();
        self.selection.draw_list(canvas, list, &items);
    }
}
