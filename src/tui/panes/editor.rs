//! The editor pane: line numbers, marks, and the text with its problems underlined.

use std::ops::Range;

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};

use super::{problems, syntax};
use crate::base::diagnostic::Span;
use crate::tui::Look;
use crate::tui::cells::{graphemes, width_in_line};
use crate::tui::editor::Row;
use crate::tui::target::{Pane, Target};
use crate::tui::view::area::{across, cut_bottom, cut_left, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::theme::Tone;
use crate::tui::workspace::Workspace;

#[derive(Clone, Copy, Debug, Default)]
pub struct EditorLayout {
    pub whole: Rect,
    gutter: Rect,
    pub text: Rect,
    /// With its divider and the box's sides.
    problems: Rect,
}

impl EditorLayout {
    pub fn within(whole: Rect, workspace: &Workspace, focus: Pane) -> Self {
        let inside = whole.inner(Margin::new(1, 1));
        let wanted = problems::lines(workspace, focus, inside.width.saturating_sub(2)).len() as u16;
        // While editing, the room stays the same whether or not there is something to say.
        let least = if focus == Pane::Editor { 3 } else { 0 };
        let rows = wanted.max(least).min(inside.height / 3);
        let (lines, problems) = cut_bottom(inside, if rows == 0 { 0 } else { rows + 1 });
        let (gutter, text) = cut_left(lines, workspace.editor.line_count().max(10).ilog10() as u16 + 3);
        Self { whole, gutter, text, problems: across(whole, problems) }
    }
}

/// What is laid over the syntax colours; later layers win.
struct Layer {
    range: Range<usize>,
    style: Style,
    /// For the gutter of the lines that it touches.
    mark: Option<(Tone, &'static str)>,
}

fn layers(workspace: &Workspace, lit: &[Span], look: Look) -> Vec<Layer> {
    // A problem at a point marks the character there, or the end of the line.
    let widened = |span: Span| span.start..span.end.max(span.start + 1);
    let lit = lit.iter().map(|span| Layer {
        range: span.range(),
        style: look.style(Tone::Lit),
        mark: Some((Tone::Caution, "◆")),
    });
    let problems = workspace.checked.diagnostics.iter().rev().map(|problem| {
        let (tone, mark) = problems::mark(problem.severity);
        Layer {
            range: widened(problem.span),
            style: look.style(tone).add_modifier(Modifier::UNDERLINED),
            mark: Some((tone, mark)),
        }
    });
    let selection = workspace.editor.selection().map(|range| Layer {
        range,
        style: look.style(Tone::Chosen),
        mark: None,
    });
    lit.chain(problems).chain(selection).collect()
}

/// `lit` are the rules to point out.
pub fn draw(canvas: &mut Canvas, layout: &EditorLayout, workspace: &Workspace, focus: Pane, lit: &[Span]) {
    let editor = &workspace.editor;
    let is_focused = focus == Pane::Editor;
    let cursor = workspace.editor.cursor();
    let (line, column) = editor.position_of(cursor);
    let title =
        format!("{}{}", if workspace.is_dirty() { "● " } else { "" }, workspace.document.origin.name());
    let place = if is_focused { format!("{}:{}", line + 1, column + 1) } else { String::new() };
    canvas.frame(layout.whole, is_focused, &title, (Tone::Faint, &place));
    canvas.hit(layout.whole, Target::Pane(Pane::Editor));
    canvas.hit(layout.text, Target::Text);
    problems::draw(canvas, workspace, focus, layout.problems);

    let rows: Vec<Row> = editor.rows_in_view().take(layout.text.height.into()).collect();
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
    if layout.text.is_empty() {
        return;
    }
    let tones = syntax::tones(editor.text(), workspace.language, first.range.start..last.range.end);
    let layers = layers(workspace, lit, canvas.look);
    let look = canvas.look;
    for ((row, gutter), area) in rows.iter().zip(layout.gutter.rows()).zip(layout.text.rows()) {
        let on_row: Vec<&Layer> = layers
            .iter()
            .filter(|layer| layer.range.start < row.reach() && layer.range.end > row.range.start)
            .collect();
        let (tone, mark) = on_row.iter().rev().find_map(|layer| layer.mark).unwrap_or((Tone::Plain, " "));
        let digits = canvas.text(gutter, tone, mark);
        if row.is_first {
            let label = format!("{:>1$}", row.line + 1, usize::from(digits.width.saturating_sub(1)));
            canvas.text(
                digits,
                if is_focused && row.line == line { Tone::Strong } else { Tone::Faint },
                &label,
            );
        }
        let style_at = |offset: usize| {
            let token = tones.get(tones.partition_point(|(span, _)| span.end <= offset));
            let tone = match token {
                Some(&(span, tone)) if span.start <= offset => tone,
                _ => Tone::Plain,
            };
            let over = on_row.iter().filter(|layer| layer.range.contains(&offset));
            over.fold(look.style(tone), |style, layer| style.patch(layer.style))
        };
        let mut cell = row.indent;
        let mut offset = row.range.start;
        for grapheme in graphemes(&editor.text()[row.range.clone()]).chain(row.is_last.then_some(" ")) {
            let cells = width_in_line(grapheme, cell);
            let shown = if grapheme == "\t" { &" ".repeat(cells) } else { grapheme };
            canvas.put(without_left(area, cell as u16), shown, style_at(offset));
            cell += cells;
            offset += grapheme.len();
        }
        if is_focused && (row.range.start..row.reach()).contains(&cursor) {
            let x = editor.cell_in(row, cursor).min(usize::from(area.width) - 1);
            canvas.cursor = Some(Position::new(area.x + x as u16, area.y));
        }
    }
}
