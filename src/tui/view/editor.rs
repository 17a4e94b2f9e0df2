//! The editor pane: line numbers, marks, and the text with its problems underlined.

use std::ops::Range;

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};

use super::canvas::Canvas;
use super::layout::{Panes, cut_left};
use super::theme::Tone;
use super::{problems, syntax};
use crate::diagnostic::Span;
use crate::tui::Look;
use crate::tui::app::{App, Pane, Target};
use crate::tui::cells::{graphemes, width_in_line};

/// What is laid over the syntax colours; later layers win.
struct Layer {
    range: Range<usize>,
    style: Style,
    /// For the gutter of the lines that it touches.
    mark: Option<(Tone, &'static str)>,
}

fn layers(app: &App, look: Look) -> Vec<Layer> {
    // A problem at a point marks the character there, or the end of the line.
    let widened = |span: Span| span.start..span.end.max(span.start + 1);
    let lit = app.lit_rules().into_iter().map(|span| Layer {
        range: span.range(),
        style: look.style(Tone::Lit),
        mark: Some((Tone::Caution, "◆")),
    });
    let problems = app.checked.diagnostics.iter().rev().map(|problem| {
        let (tone, mark) = problems::mark(problem.severity);
        Layer {
            range: widened(problem.span),
            style: look.style(tone).add_modifier(Modifier::UNDERLINED),
            mark: Some((tone, mark)),
        }
    });
    let selection =
        app.editor.selection().map(|range| Layer { range, style: look.style(Tone::Chosen), mark: None });
    lit.chain(problems).chain(selection).collect()
}

pub fn draw(canvas: &mut Canvas, app: &App, panes: &Panes) {
    let (editor, is_focused) = (&app.editor, app.focus == Pane::Editor);
    let (row, column) = editor.position_of(editor.cursor());
    let title = format!("{}{}", if app.is_dirty() { "● " } else { "" }, app.document.origin.name());
    let place = if is_focused { format!("{}:{}", row + 1, column + 1) } else { String::new() };
    canvas.frame(panes.editor, is_focused, &title, (Tone::Faint, &place));
    canvas.hit(panes.editor, Target::Pane(Pane::Editor));
    canvas.hit(panes.text, Target::Text);
    problems::draw(canvas, app, panes.problems);

    let (top, left) = editor.scroll;
    let rows =
        top.min(editor.line_count() - 1)..(top + usize::from(panes.text.height)).min(editor.line_count());
    if rows.is_empty() || panes.text.is_empty() {
        return;
    }
    let last_shown = editor.offset_at_cell(rows.end - 1, left + usize::from(panes.text.width));
    let tones = syntax::tones(editor.text(), app.language, editor.line(rows.start).0..last_shown);
    let layers = layers(app, canvas.look);
    for ((number, gutter), area) in rows.zip(panes.gutter.rows()).zip(panes.text.rows()) {
        let (start, line) = editor.line(number);
        let on_line: Vec<&Layer> = layers
            .iter()
            .filter(|layer| layer.range.start <= start + line.len() && layer.range.end > start)
            .collect();
        let (tone, mark) = on_line.iter().rev().find_map(|layer| layer.mark).unwrap_or((Tone::Plain, " "));
        let digits = canvas.text(gutter, tone, mark);
        let label = format!("{:>1$}", number + 1, usize::from(digits.width.saturating_sub(1)));
        canvas.text(digits, if is_focused && number == row { Tone::Strong } else { Tone::Faint }, &label);
        let look = canvas.look;
        let style_at = |offset: usize| {
            let token = tones
                .get(tones.partition_point(|token| token.0.end <= offset))
                .filter(|token| token.0.start <= offset);
            let over = on_line.iter().filter(|layer| layer.range.contains(&offset));
            over.fold(look.style(token.map_or(Tone::Plain, |token| token.1)), |style, layer| {
                style.patch(layer.style)
            })
        };
        draw_line(canvas, area, line, left, |at| style_at(start + at));
        if left > 0 && !line.is_empty() {
            canvas.text(cut_left(gutter, gutter.width.saturating_sub(1)).1, Tone::Faint, "‹");
        }
    }
    let (row, cell) = editor.cell_of(editor.cursor());
    let shown = |at: usize, first: usize, length: u16| {
        at.checked_sub(first).filter(|&at| at < length.into()).map(|at| at as u16)
    };
    let cursor = shown(cell, left, panes.text.width).zip(shown(row, top, panes.text.height));
    canvas.cursor =
        cursor.filter(|_| is_focused).map(|(x, y)| Position::new(panes.text.x + x, panes.text.y + y));
}

fn draw_line(canvas: &mut Canvas, area: Rect, line: &str, left: usize, style_at: impl Fn(usize) -> Style) {
    let (mut cell, mut end) = (0, 0);
    for grapheme in graphemes(line).chain([" "]) {
        let (first, at) = (cell, end);
        end += grapheme.len();
        cell += width_in_line(grapheme, cell);
        if cell > left + usize::from(area.width) {
            if at < line.len() {
                canvas.text(cut_left(area, area.width - 1).1, Tone::Faint, "…");
            }
            break;
        }
        if let Some(x) = first.checked_sub(left) {
            let shown = if grapheme == "\t" { &" ".repeat(cell - first) } else { grapheme };
            canvas.put(cut_left(area, x as u16).1, shown, style_at(at));
        }
    }
}
