//! A list to choose from, which typing narrows down.

use std::rc::Rc;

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

    /// Whether the filter changed. There are `count` items.
    pub fn handle(&mut self, event: Event, count: usize) -> bool {
        match event {
            Event::Scroll(direction, amount) => {
                self.selected = direction.by(amount.items(), self.selected, count.saturating_sub(1));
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
            found.order_by_key(|item| rank(item.label.to_lowercase()));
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

    fn handle(&mut self, event: Event, _: &mut Context) {
        self.selection.handle(event, self.matches().len());
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let area = centre(area, self.width, self.items.len().min(14) as u16 + 4);
        let inside = padded(canvas.frame(area, self.title, NO_NOTE));
        let below = self.selection.draw_filter(canvas, inside);
        let (items, chosen) = (self.matches(), self.selection.selected);
        if items.is_empty() {
            canvas.text(below, Tone::Faint, "  Nothing matches");
        }
        list::draw(canvas, below.rows(), items.len(), Some(chosen), |index| Entry {
            note: (Tone::Faint, items[index].note.clone()),
            ..Entry::to_take(index, chosen, vec![vec![(Tone::Plain, format!(" {}", items[index].label))]])
        });
    }
}
