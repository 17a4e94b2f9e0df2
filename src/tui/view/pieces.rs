//! Lines made of short pieces, each of which may be clicked.

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::text::{Spans, width_of};
use super::theme::Tone;
use crate::tui::view::input::Target;

#[derive(Clone, Debug)]
pub struct Piece {
    pub spans: Spans,
    pub target: Option<Target>,
}

pub type Row = Vec<Piece>;

impl Piece {
    pub fn plain(spans: Spans) -> Self {
        Self { spans, target: None }
    }

    pub fn width(&self) -> u16 {
        width_of(&self.spans)
    }
}

pub fn plain(lines: Vec<Spans>) -> Vec<Row> {
    lines.into_iter().map(|line| vec![Piece::plain(line)]).collect()
}

/// Pieces set side by side, as many to a row as fit.
pub fn flowed(pieces: impl IntoIterator<Item = Piece>, room: u16) -> Vec<Row> {
    let (mut rows, mut used) = (Vec::<Row>::new(), 0_u16);
    for mut piece in pieces {
        let length = piece.width();
        match rows.last_mut().filter(|_| used.saturating_add(length) < room.saturating_sub(1)) {
            Some(row) => {
                piece.spans.insert(0, (Tone::Plain, "  ".into()));
                row.push(piece);
                used += 2 + length;
            }
            None => {
                rows.push(vec![piece]);
                used = length;
            }
        }
    }
    rows
}

pub fn draw(canvas: &mut Canvas, area: Rect, rows: impl Iterator<Item = Row>) {
    for (mut rest, row) in area.rows().zip(rows) {
        for Piece { spans, target } in row {
            let after = canvas.spans(rest, &spans);
            if let Some(target) = target {
                canvas.hit(Rect { width: rest.width - after.width, ..rest }, target);
            }
            rest = after;
        }
    }
}
