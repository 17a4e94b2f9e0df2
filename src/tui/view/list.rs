//! A list with a pointer, scrolled to keep that near the middle. An entry may take several rows.

use std::cmp::Ordering;

use ratatui_core::layout::Rect;

use super::area::{cut_left, window, without_left};
use super::canvas::Canvas;
use super::input::{Key, Target};
use super::text::{Spans, fitted, width, width_of, wrapped};
use super::theme::Tone;

/// The rows that a wrapped entry may take unless it is the chosen one.
const MOST_ROWS: usize = 2;

pub struct Entry {
    pub lines: Vec<Spans>,
    /// At the right of its first row.
    pub note: (Tone, String),
    pub target: Target,
}

impl Entry {
    /// A click chooses it, and a click on the chosen one presses Enter.
    pub fn to_take(index: usize, chosen: usize, lines: Vec<Spans>) -> Self {
        Self::of(lines, if index == chosen { Target::Key(Key::Enter) } else { Target::Item(index) })
    }

    pub fn of(lines: Vec<Spans>, target: Target) -> Self {
        Self { lines, note: (Tone::Plain, String::new()), target }
    }
}

/// A text that wraps beside its lead, such as a number, in a list of `room` columns.
pub fn hanging(lead: Spans, (tone, text): (Tone, &str), room: u16, is_chosen: bool) -> Vec<Spans> {
    let indent = width_of(&lead);
    let mut lines = wrapped(text, room.saturating_sub(indent + 1));
    if lines.len() > MOST_ROWS && !is_chosen {
        lines.truncate(MOST_ROWS);
        lines[MOST_ROWS - 1].push('…');
    }
    let leads = [lead].into_iter().chain(std::iter::repeat(vec![(tone, " ".repeat(indent.into()))]));
    leads.zip(lines).map(|(lead, line)| [lead, vec![(tone, line)]].concat()).collect()
}

/// Fills the `rows`, which need not be in one column. Returns how many of the `count` entries follow unseen.
pub fn draw(
    canvas: &mut Canvas,
    rows: impl Iterator<Item = Rect>,
    count: usize,
    chosen: Option<usize>,
    entry: impl Fn(usize) -> Entry,
) -> usize {
    let (rows, focus) = (Vec::from_iter(rows), chosen.unwrap_or(0));
    let near = Vec::from_iter(
        (focus.saturating_sub(rows.len())..count.min(focus + rows.len())).map(|index| (index, entry(index))),
    );
    let lines =
        near.iter().flat_map(|(index, entry)| (0..entry.lines.len()).map(move |part| (*index, entry, part)));
    let [above, own] = [Ordering::Less, Ordering::Equal]
        .map(|side| lines.clone().filter(|(index, ..)| index.cmp(&focus) == side).count());
    let first = window(above + own / 2, lines.clone().count(), rows.len() as u16).min(above);
    let mut unseen = count;
    let last = rows.last().copied();
    for (row, (index, Entry { lines, note: (tone, note), target }, part)) in
        rows.into_iter().zip(lines.skip(first))
    {
        let is_pointed_at = Some(index) == chosen && part == 0;
        let rest = canvas.text(row, Tone::Plain, if is_pointed_at { "▸" } else { " " });
        // A short note keeps its place, and a long one has what the line leaves.
        let note = fitted(
            if part == 0 { note } else { "" },
            rest.width.saturating_sub(width_of(&lines[part]) + 3).max(3),
        );
        let (left, right) =
            cut_left(rest, rest.width.saturating_sub(width(&note) + u16::from(!note.is_empty()) * 2));
        let after = canvas.spans(left, &lines[part]);
        if Some(row) == last && part + 1 < lines.len() {
            canvas.text(after, Tone::Faint, "…");
        }
        canvas.text(without_left(right, 1), *tone, &note);
        if is_pointed_at {
            canvas.restyle(row, Tone::Chosen);
        }
        canvas.hit(row, *target);
        unseen = count - index - 1;
    }
    unseen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_chosen_entry_takes_more_than_two_rows() {
        let texts = |is_chosen| {
            hanging(Vec::new(), (Tone::Plain, "one two six"), 6, is_chosen)
                .concat()
                .into_iter()
                .map(|(_, text)| text)
                .collect::<String>()
        };
        assert_eq!([texts(true), texts(false)], ["onetwosix", "onetwo…"]);
    }
}
