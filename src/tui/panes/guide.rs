//! What fits at the cursor, under the text. For `.river` it is always there, with examples of the line, and otherwise it
//! comes when it is asked for.
//!
//! It is no pop-up. It covers no text, and unless it was asked for it takes no key that types.

use std::sync::Arc;

use super::prelude::*;
use crate::scenario::river::keys::Key as LineKey;
use crate::tui::view::pieces::{self, Piece, Row, flowed, plain};
use crate::tui::workspace::editor::{Completion, Completions, EXAMPLES, completions};

/// The rows that name what a long list has no room for.
const OVERFLOW: usize = 3;

#[derive(Default)]
pub struct Guide {
    found: Completions,
    chosen: usize,
    /// It then lasts until the word at the cursor is left or completed.
    pub is_asked: bool,
    /// The text and the cursor that they were found for.
    spot: (Arc<str>, usize),
}

impl Guide {
    pub fn follow(&mut self, cx: &Context) {
        let (text, cursor) = (cx.editor.text(), cx.editor.cursor());
        if !Arc::ptr_eq(&self.spot.0, text) || self.spot.1 != cursor {
            let mut found = completions(text, cursor, cx.language);
            if found.items.iter().all(|item| item.insert == text[found.range.clone()]) {
                found.items.clear();
            }
            let is_asked =
                self.is_asked && found.range.start == self.found.range.start && !found.items.is_empty();
            *self = Self { found, chosen: 0, is_asked, spot: (text.clone(), cursor) };
        }
    }

    pub fn ask(&mut self, cx: &mut Context) {
        self.follow(cx);
        self.is_asked = self.has_offer();
        if !self.is_asked {
            cx.say("Nothing to complete here");
        }
        cx.focus_on(Place::Editor);
    }

    pub fn has_offer(&self) -> bool {
        !self.found.items.is_empty()
    }

    /// The arrows stay with the text, unless a word is half typed or there is no line to go down to.
    pub fn takes_arrow(&self, direction: Direction) -> bool {
        let (Completions { range, items, .. }, (text, cursor)) = (&self.found, &self.spot);
        let is_half_typed =
            || !range.is_empty() && !items[0].label.eq_ignore_ascii_case(&text[range.clone()]);
        self.is_asked
            || self.chosen > 0
            || (direction == Forward
                && items.len() > 1
                && (is_half_typed() || !text[*cursor..].contains('\n')))
    }

    pub fn choose(&mut self, direction: Direction) {
        self.chosen = direction.round(self.chosen, self.found.items.len());
    }

    pub fn insert(&mut self, cx: &mut Context) {
        self.is_asked = false;
        cx.editor.replace(self.found.range.clone(), &self.found.items[self.chosen].insert);
    }

    /// `area` includes the sides of the pane's box.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Completions { items, key, .. } = &self.found;
        let title = match key {
            Some(key) => key.info().words,
            None if self.is_asked => "What fits here",
            None if self.spot.0.trim().is_empty() => "Type this first",
            None if self.has_offer() => "Lines to add",
            None => return,
        };
        canvas.divider(area, title, (Tone::Faint, if self.has_offer() { "Tab inserts ▸" } else { "" }));
        let body = padded(padded(without_top(area, 1)));
        let (room, height) = (body.width, usize::from(body.height));
        let about =
            if self.is_asked { Some(items[self.chosen].about) } else { key.map(|key| key.info().about) };
        let mut rows = about.map_or(Vec::new(), |about| plain(paragraph(Tone::Faint, about, room)));
        let listed = |(_, item): &(usize, &Completion)| !item.example.is_empty();
        let (long, short): (Vec<_>, Vec<_>) = items.iter().enumerate().partition(listed);
        rows.extend(flowed(short.iter().map(|&(index, _)| Piece::plain(vec![self.label(index)])), room));
        let fitting = height.saturating_sub(rows.len() + 1);
        let shown = if long.len() > fitting && fitting > 2 * OVERFLOW { fitting - OVERFLOW } else { fitting };
        let at = long.iter().position(|&(index, _)| index == self.chosen).unwrap_or(0);
        let mut rest = long.iter().skip((at + 1).saturating_sub(shown.max(1)));
        rows.extend(rest.by_ref().take(shown.max(1)).flat_map(|&(index, _)| self.rows_of(index, room)));
        let others: Vec<&str> = rest.map(|(_, item)| item.label.as_str()).collect();
        if !others.is_empty() {
            rows.extend(plain(paragraph(Tone::Faint, &format!("↓ {}", others.join(", ")), room)));
        }
        rows.extend(key.iter().flat_map(|&key| examples(key, room)));
        let has_pointer = |row: &Row| row.iter().any(|piece| piece.spans[0].1.starts_with('▸'));
        let hidden = (rows.iter().position(has_pointer).unwrap_or(0) + 1).saturating_sub(height);
        pieces::draw(canvas, body, rows.into_iter().skip(hidden));
    }

    fn label(&self, index: usize) -> (Tone, String) {
        let (tone, pointer) = if index == self.chosen { (Tone::Chosen, "▸") } else { (Tone::Key, " ") };
        (tone, format!("{pointer}{}", self.found.items[index].label))
    }

    /// Where there is no room beside the example, only the chosen one is explained.
    fn rows_of(&self, index: usize, room: u16) -> Vec<Row> {
        let Completion { label, example, about, .. } = &self.found.items[index];
        let rest = match example.strip_prefix(label.as_str()) {
            Some(rest) => (Tone::Plain, rest.into()),
            None => (Tone::Faint, format!("{:1$}{example}", "", 12_usize.saturating_sub(label.len()))),
        };
        let mut lines = vec![vec![self.label(index), rest]];
        if !annotate(&mut lines[0], about, room) && index == self.chosen {
            lines.push(vec![(Tone::Faint, fitted(&format!("   {about}"), room).into())]);
        }
        plain(lines)
    }
}

/// Adds a note at the right of a line, and says whether there was room.
fn annotate(line: &mut Spans, note: &str, room: u16) -> bool {
    let taken = width_of(line) + width(note);
    let gap = room.min(76).checked_sub(taken).filter(|&gap| gap >= 2);
    line.extend(gap.map(|gap| (Tone::Faint, " ".repeat(gap.into()) + note)));
    gap.is_some() || note.is_empty()
}

fn examples(key: LineKey, room: u16) -> Vec<Row> {
    let mut examples: Vec<_> = EXAMPLES
        .iter()
        .filter(|example| example.0 == key)
        .map(|&(_, value, meaning)| (value, meaning))
        .collect();
    if examples.is_empty() {
        examples.push((key.info().example, ""));
    }
    let line = |(index, (value, meaning)): (usize, (&str, &str))| {
        let mut line = vec![
            (Tone::Faint, if index == 0 { "e.g. " } else { "     " }.into()),
            (Tone::Text, value.into()),
        ];
        annotate(&mut line, meaning, room);
        line
    };
    plain(examples.into_iter().enumerate().map(line).collect())
}
