//! Drawing that clips to the screen and lets no control character through.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::{Margin, Position, Rect};
use ratatui_core::style::{Modifier, Style};

use super::area::{bottom_rows, padded, top_rows, used, without_left};
use super::input::{Key, Target};
use super::text::{Spans, drawable, fitted, graphemes, paragraph, width};
use super::theme::{Look, Tone};
use crate::base::words::printable;

/// Sets the second cell of a wide character apart from a real space. Terminals blank that cell when
/// the character moves, so it must count as changed. On a space, italics do not show.
const COVERED: Modifier = Modifier::ITALIC;

/// The note of a box that has none.
pub const NO_NOTE: (Tone, &str) = (Tone::Plain, "");

/// The columns between two hints.
pub const HINT_GAP: u16 = 2;

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub look: Look,
    /// What can be clicked, and where. Later ones lie on top.
    pub hits: Vec<(Rect, Target)>,
    /// Whether the pane that is being drawn has the keys.
    pub is_focused: bool,
    /// Where the terminal's cursor is to stand.
    pub cursor: Option<Position>,
    /// The panes are drawn side by side on an empty screen, so only what lies over them must clear its place.
    pub is_over_panes: bool,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look) -> Self {
        Self { buffer, look, hits: Vec::new(), is_focused: false, cursor: None, is_over_panes: false }
    }

    pub fn hit(&mut self, area: Rect, target: Target) {
        self.hits.push((area, target));
    }

    /// A wide character that reaches into this cell would hide what is drawn in it.
    fn make_way(&mut self, x: u16, y: u16) {
        if let Some(cell) = x
            .checked_sub(1)
            .and_then(|x| self.buffer.cell_mut((x, y)))
            .filter(|cell| width(cell.symbol()) > 1)
        {
            cell.set_symbol(" ");
        }
    }

    /// Writes on the first row of an area, over its background. Returns the rest of that row.
    pub fn put(&mut self, area: Rect, text: &str, style: Style) -> Rect {
        let mut rest = top_rows(area, 1).intersection(self.buffer.area);
        if rest.is_empty() {
            return rest;
        }
        self.make_way(rest.x, rest.y);
        for grapheme in graphemes(&printable(text)) {
            let cells = width(grapheme);
            if cells == 0 {
                continue;
            }
            if cells > rest.width {
                break;
            }
            self.buffer[(rest.x, rest.y)]
                .set_symbol(drawable(grapheme))
                .set_style(style.remove_modifier(COVERED));
            for x in rest.x + 1..rest.x + cells {
                self.buffer[(x, rest.y)].set_symbol(" ").set_style(style.add_modifier(COVERED));
            }
            rest.x += cells;
            rest.width -= cells;
        }
        rest
    }

    pub fn text(&mut self, area: Rect, tone: Tone, text: &str) -> Rect {
        self.put(area, &fitted(text, area.width), self.look.style(tone))
    }

    pub fn spans(&mut self, area: Rect, spans: &[(Tone, String)]) -> Rect {
        spans.iter().fold(area, |rest, (tone, text)| self.text(rest, *tone, text))
    }

    /// Draws keys with their word, as a button that presses `key`. Returns the rest of the row.
    pub fn hint(&mut self, area: Rect, keys: &str, word: &str, key: Key) -> Rect {
        let rest = self.spans(area, &[(Tone::Accent, keys.into()), (Tone::Plain, format!(" {word}"))]);
        self.hit(used(area, rest), Target::Key(key));
        without_left(rest, HINT_GAP)
    }

    /// The same, to stand out as something to click.
    pub fn button(&mut self, area: Rect, word: &str, key: Key) -> Rect {
        let rest = self.text(area, Tone::Chosen, &format!(" {key} {word} "));
        self.hit(used(area, rest), Target::Key(key));
        without_left(rest, 1)
    }

    pub fn lines(&mut self, area: Rect, lines: &[Spans]) {
        for (row, line) in area.rows().zip(lines) {
            self.spans(row, line);
        }
    }

    /// A message on the last rows of an area, over whatever is there.
    pub fn message(&mut self, area: Rect, tone: Tone, text: &str) {
        let lines = paragraph(tone, text, area.width.saturating_sub(2));
        let rows = bottom_rows(area, lines.len().min(4) as u16);
        self.fill(rows, " ", Style::new());
        self.lines(padded(rows), &lines);
    }

    pub fn fill(&mut self, area: Rect, symbol: &str, style: Style) {
        let area = area.intersection(self.buffer.area);
        let mut cell = Cell::EMPTY;
        cell.set_symbol(symbol).set_style(style);
        for row in area.rows().filter(|row| !row.is_empty()) {
            self.make_way(row.x, row.y);
            let first = self.buffer.index_of(row.x, row.y);
            self.buffer.content[first..][..row.width.into()].fill(cell.clone());
        }
    }

    pub fn restyle(&mut self, area: Rect, tone: Tone) {
        self.buffer.set_style(area, self.look.style(tone));
    }

    /// Clears an area and draws a box, heavy if it has the keys. Returns the inside.
    pub fn frame(&mut self, area: Rect, title: &str, note: (Tone, &str)) -> Rect {
        if area.width < 2 || area.height < 2 {
            return Rect::default();
        }
        let (tone, side, top, bottom) = if self.is_focused {
            (Tone::Key, "┃", ["┏", "━", "┓"], ["┗", "━", "┛"])
        } else {
            (Tone::Faint, "│", ["╭", "─", "╮"], ["╰", "─", "╯"])
        };
        self.hit(area, Target::Body);
        if self.is_over_panes {
            self.fill(area, " ", Style::new());
        }
        for x in [area.x, area.right() - 1] {
            self.fill(Rect { x, width: 1, ..area }, side, self.look.style(tone));
        }
        self.rule(bottom_rows(area, 1), bottom, "", NO_NOTE);
        self.rule(area, top, title, note);
        area.inner(Margin::new(1, 1))
    }

    /// Says on the last line of a box, which is the row under `inside`, that there is more than it shows.
    pub fn footnote(&mut self, inside: Rect, text: &str) {
        let row = Rect { y: inside.bottom(), height: (!text.is_empty()).into(), ..inside };
        let text = format!(" {text} ");
        self.text(without_left(row, row.width.saturating_sub(width(&text))), Tone::Faint, &text);
    }

    /// A line across a box, on the first row of an area that includes the box's sides.
    pub fn divider(&mut self, area: Rect, title: &str, note: (Tone, &str)) {
        self.rule(area, if self.is_focused { ["┣", "━", "┫"] } else { ["├", "─", "┤"] }, title, note);
    }

    fn rule(
        &mut self,
        area: Rect,
        [left, line, right]: [&str; 3],
        title: &str,
        (note_tone, note): (Tone, &str),
    ) {
        let style = self.look.style(if self.is_focused { Tone::Key } else { Tone::Faint });
        self.fill(top_rows(area, 1), line, style);
        self.put(area, left, style);
        self.put(without_left(area, area.width.saturating_sub(1)), right, style);
        let inside = padded(top_rows(area, 1));
        let label = |text: &str, room: u16| {
            if text.is_empty() || room < 4 { String::new() } else { format!(" {} ", fitted(text, room - 2)) }
        };
        let note = label(note, inside.width.saturating_sub(width(title).min(8) + 2));
        let title = label(title, inside.width.saturating_sub(width(&note)));
        self.text(inside, if self.is_focused { Tone::Accent } else { Tone::Strong }, &title);
        let note_width = width(&note).min(inside.width);
        self.fill(Rect { x: inside.right() - note_width, width: note_width, ..inside }, " ", Style::new());
        self.text(Rect { x: inside.right() - note_width, width: note_width, ..inside }, note_tone, &note);
    }

    /// Replaces what a plain terminal may lack. Letters of any script stay: they are the user's.
    pub fn reduce_to_ascii(&mut self) {
        for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            if let Some(mark) = cell.symbol().chars().next().filter(|letter| !letter.is_alphanumeric()) {
                cell.set_char(crate::english::report::ascii(mark).unwrap_or('?'));
            }
        }
    }
}
