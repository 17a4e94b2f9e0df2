//! A SABR board, with the cells that the last step changed in brackets.

use ratatui_core::layout::Rect;

use super::area::{centre, window};
use super::canvas::Canvas;
use super::text::{Spans, width_of};
use super::theme::Tone;
use crate::english::report;
use crate::sabr::{Model, Run};

pub fn draw(canvas: &mut Canvas, model: &Model, run: &Run, step: usize, area: Rect) {
    const TONES: [Tone; 6] = [Tone::Number, Tone::Key, Tone::Text, Tone::Keyword, Tone::Plain, Tone::Bad];
    let board = &run.boards[step];
    let before = &run.boards[step.saturating_sub(1)];
    let is_changed = |cell: usize| board[cell] != before[cell];
    let rows = report::board(model, board);
    let first_change = rows.iter().position(|row| row.iter().any(|(cell, _)| cell.is_some_and(is_changed)));
    let span = |(cell, symbol): &(Option<usize>, String)| match *cell {
        Some(cell) if is_changed(cell) => (Tone::Lit, format!("[{symbol}]")),
        Some(cell) => (TONES[board[cell] as usize % TONES.len()], format!(" {symbol} ")),
        None => (Tone::Plain, format!(" {symbol} ")),
    };
    let shown =
        rows.iter().skip(window(first_change.unwrap_or(0), rows.len(), area.height)).take(area.height.into());
    let mut lines: Vec<Spans> =
        shown.map(|row| row.iter().take(area.width.into()).map(span).collect()).collect();
    if 2 * lines.len() <= area.height.into() {
        lines = lines.into_iter().flat_map(|line| [Vec::new(), line]).skip(1).collect();
    }
    let widest = lines.iter().map(|line| width_of(line)).max().unwrap_or(0);
    canvas.lines(centre(area, widest, lines.len() as u16), &lines);
}
