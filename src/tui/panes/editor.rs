//! The editor pane: the text with its line numbers, colours and marks, and under it its problems and what the rule at
//! the cursor means.

use std::ops::Range;

use ratatui_core::layout::Position;
use ratatui_core::style::{Modifier, Style};

use super::guide::Guide;
use super::popups::prompt::Find;
use super::prelude::*;
use crate::base::diagnostic::{Diagnostic, Fix, Severity, Span};
use crate::base::encoding::{MAX_FILE_BYTES, with_plain_line_ends};
use crate::base::words::quoted;
use crate::english::describe;
use crate::tui::view::syntax;
use crate::tui::view::text::{graphemes, width_in_line};
use crate::tui::view::theme::Look;
use crate::tui::workspace::editor::Row;

const MOST_PROBLEMS: usize = 12;
/// With its divider. It also gets the rows that a short text leaves.
const LEAST_GUIDE: u16 = 6;

pub fn commands(cx: &Context) -> Vec<Command> {
    let has_problems = !cx.checked.diagnostics.is_empty();
    vec![
        Command::new(&[Char('e')], "Edit", |cx| cx.focus_on(Place::Editor)).hint("edit").spoiler_free(),
        Command::new(&[F(8)], "Go to the next problem", next_problem)
            .hint_if(has_problems, "problem")
            .spoiler_free(),
    ]
}

/// The text, the cursor and the undo history are the workspace's, since others edit them too.
#[derive(Default)]
pub struct EditorPane {
    gutter: Rect,
    text: Rect,
    guide: Guide,
    /// These two are with their dividers and the box's sides.
    guide_area: Rect,
    below: Rect,
    /// What the rule under the cursor means.
    meaning: Option<String>,
    /// Each line under the text, with where its problem starts.
    notes: Vec<(Spans, Option<usize>)>,
}

impl Pane for EditorPane {
    fn place(&self) -> Place {
        Place::Editor
    }

    fn commands(&self, cx: &Context) -> Vec<Command> {
        let is_guided = !self.guide_area.is_empty();
        let choose = |keys, name, direction| {
            Command::of(keys, name, move |pane: &mut Self, _| pane.guide.choose(direction))
        };
        let has_offer = is_guided && self.guide.has_offer();
        vec![
            Command::of(
                if self.guide.is_asked { &[Enter, Tab] } else { &[Tab] },
                "Insert the suggestion",
                |pane: &mut Self, cx| pane.guide.insert(cx),
            )
            .hint("insert")
            .when(has_offer),
            choose(&[Up], "Choose the suggestion before", Back)
                .when(has_offer && self.guide.takes_arrow(Back)),
            choose(&[Down], "Choose the next suggestion", Forward)
                .hint("choose")
                .when(has_offer && self.guide.takes_arrow(Forward)),
            choose(&[Ctrl(' ')], "Choose the next suggestion", Forward).when(has_offer),
            Command::new(&[F(4)], "Accept the suggested correction", |cx| cx.accept_fix())
                .hint_if(cx.nearest_fix().is_some(), "accept"),
            Command::of(&[Esc], "Close the suggestions", |pane: &mut Self, _| pane.guide.is_asked = false)
                .hint("close")
                .when(self.guide.is_asked),
            Command::new(&[Esc], "Leave the editor", |cx| cx.focus = Place::River)
                .hint("watch")
                .importance(Importance::High),
            Command::of(&[Ctrl(' ')], "Complete a key or a name", |pane: &mut Self, cx| pane.guide.ask(cx))
                .hint_if(!is_guided, "complete"),
            Command::new(&[Ctrl('f')], "Find", Find::open),
            Command::new(&[Ctrl('a')], "Select all", |cx| cx.editor.select(0..usize::MAX)),
            Command::new(&[Ctrl('x')], "Cut", cut),
            Command::new(&[Ctrl('c')], "Copy, if there is a selection", |cx| cx.copy())
                .when(cx.editor.selection().is_some()),
            Command::new(&[Ctrl('v')], "Paste", |cx| paste(&cx.clipboard.clone(), cx)),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => {
                cx.editor.has_keys = cx.focus == Place::Editor;
                self.guide.is_asked &= cx.editor.has_keys && cx.editor.selection().is_none();
            }
            Event::Shown(area) => self.lay_out(area, cx),
            Event::Key(key) => cx.editor.press(key),
            Event::Paste(text) => paste(text, cx),
            Event::Click(Target::Text, at, selecting) => {
                let offset = cx.editor.offset_in_view(at.y, at.x);
                cx.editor.go(offset, selecting);
            }
            Event::Click(Target::Item(offset), ..) => cx.editor.move_to(offset),
            Event::Click(..) => cx.focus_on(Place::Editor),
            Event::Scroll(direction, amount) => {
                let rows = amount.lines(self.text.outer(Margin::new(1, 1))) as isize;
                cx.editor.scroll_by(direction.signed(rows));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (line, column) = cx.editor.position_of(cx.editor.cursor());
        let title = format!("{}{}", if cx.is_dirty() { "● " } else { "" }, cx.document.origin.name());
        let place = if canvas.is_focused { format!("{}:{}", line + 1, column + 1) } else { String::new() };
        canvas.frame(area, &title, (Tone::Faint, &place));
        canvas.hit(self.text, Target::Text);
        self.draw_notes(canvas, cx);
        if !self.guide_area.is_empty() {
            self.guide.draw(canvas, self.guide_area);
        }
        if !self.text.is_empty() {
            self.draw_text(canvas, line, cx);
        }
    }
}

pub fn paste(text: &str, cx: &mut Context) {
    let kept = cx.editor.text().len() - cx.editor.selection().map_or(0, |range| range.len());
    if kept + text.len() > MAX_FILE_BYTES {
        return cx.complain("Not pasted: the text would pass the limit of 4 MiB");
    }
    cx.editor.insert(&with_plain_line_ends(text));
}

fn cut(cx: &mut Context) {
    cx.copy();
    cx.editor.insert("");
}

fn next_problem(cx: &mut Context) {
    let starts = cx.checked.diagnostics.iter().map(|problem| problem.span.start);
    let Some(start) = starts.min_by_key(|&start| (start <= cx.editor.cursor(), start)) else {
        return cx.say("There are no problems");
    };
    cx.editor.move_to(start);
    cx.focus_on(Place::Editor);
}

/// Whether a problem is only something that has yet to be written, as the end of a line that is being typed is.
fn is_to_do(problem: &Diagnostic, cx: &Context) -> bool {
    let (editor, cursor) = (&cx.editor, cx.editor.cursor());
    let is_being_typed = cx.is_river()
        && editor.has_keys
        && editor.is_typing()
        && problem.severity == Severity::Error
        && editor.line_of(problem.span.start) == editor.line_of(cursor)
        && editor.text()[cursor..].chars().next().is_none_or(|next| next == '\n');
    problem.is_to_do || is_being_typed
}

fn mark(problem: &Diagnostic, cx: &Context) -> (Tone, &'static str) {
    match problem.severity {
        _ if is_to_do(problem, cx) => (Tone::Accent, "·"),
        Severity::Error => (Tone::Bad, "✗"),
        Severity::Warning => (Tone::Caution, "!"),
    }
}

/// Says what F4 will do, unless the help has named the new words already.
fn offer(Fix { span, text: new }: &Fix, help: &str, text: &str) -> String {
    match new.trim().trim_matches('"') {
        "" if new.is_empty() => format!(" (F4 deletes {})", quoted(text[span.range()].trim())),
        new if new.contains('\n') || new.is_empty() || help.contains(&quoted(new)) => " (F4 accepts)".into(),
        new => format!(" (F4 writes {})", quoted(new)),
    }
}

/// What is laid over the syntax colours; later layers win.
struct Layer {
    range: Range<usize>,
    style: Style,
    /// For the gutter of the lines that it touches.
    mark: Option<(Tone, &'static str)>,
}

fn layers(cx: &Context, look: Look) -> Vec<Layer> {
    // A problem at a point marks the character there, or the end of the line.
    let widened = |span: Span| span.start..span.end.max(span.start + 1);
    let lit = cx.marked_rules().into_iter().map(|span| Layer {
        range: span.range(),
        style: look.style(Tone::Lit),
        mark: Some((Tone::Caution, "◆")),
    });
    let problems =
        cx.checked.diagnostics.iter().rev().filter(|problem| !is_to_do(problem, cx)).map(|problem| {
            let (tone, mark) = mark(problem, cx);
            Layer {
                range: widened(problem.span),
                style: look.style(tone).add_modifier(Modifier::UNDERLINED),
                mark: Some((tone, mark)),
            }
        });
    let selection =
        cx.editor.selection().map(|range| Layer { range, style: look.style(Tone::Chosen), mark: None });
    lit.chain(problems).chain(selection).collect()
}

impl EditorPane {
    fn lay_out(&mut self, area: Rect, cx: &mut Context) {
        let inside = area.inner(Margin::new(1, 1));
        self.write_notes(inside.width.saturating_sub(2), cx);
        // While editing, the room stays the same whether or not there is something to say.
        let least = if cx.focus == Place::Editor { 3 } else { 0 };
        let rows = self.notes.len().max(least).min((inside.height / 3).into()) as u16;
        let (lines, below) = cut_bottom(inside, if rows == 0 { 0 } else { rows + 1 });
        if self.guide.is_asked {
            self.guide.follow(cx);
        }
        let is_guided = (cx.is_river() || self.guide.is_asked)
            && cx.focus == Place::Editor
            && lines.height >= LEAST_GUIDE;
        let (text, _) = cut_bottom(lines, if is_guided { LEAST_GUIDE.min(lines.height / 2) } else { 0 });
        (self.gutter, self.text) = cut_left(text, cx.editor.line_count().max(10).ilog10() as u16 + 3);
        (self.guide_area, self.below) = (Rect::default(), across(area, below));
        cx.editor.settle_view(self.text.as_size());
        if is_guided && cx.editor.selection().is_none() {
            self.guide.follow(cx);
            self.text.height = cx.editor.rows_in_view().take(text.height.into()).count() as u16;
            self.guide_area = across(area, without_top(lines, self.text.height));
        }
    }

    /// What is at the cursor comes first, and missing lines come last.
    fn write_notes(&mut self, width: u16, cx: &Context) {
        let (cursor, is_editing) = (cx.editor.cursor(), cx.focus == Place::Editor);
        let mut problems: Vec<&Diagnostic> = cx.checked.diagnostics.iter().collect();
        problems.dedup_by_key(|problem| (cx.editor.line_of(problem.span.start), &problem.message));
        problems.order_by_key(|problem| (problem.is_to_do, !problem.span.touches(cursor)));
        let is_on_problem = problems.iter().any(|problem| problem.span.touches(cursor));
        // After Enter, the line above is still the one of interest.
        let just_written = |scenario| {
            let before = cx.editor.text()[..cursor].trim_end();
            describe::meaning_at(scenario, before.len())
                .filter(|_| cx.is_river() && cursor <= before.len() + 1)
        };
        self.meaning = cx
            .scenario()
            .filter(|_| is_editing && !is_on_problem)
            .and_then(|scenario| describe::meaning_at(scenario, cursor).or_else(|| just_written(scenario)));
        let meaning = self.meaning.iter().flat_map(|meaning| paragraph(Tone::Plain, meaning, width));
        let fault = cx.change().and_then(|change| change.fault.as_ref()).filter(|_| is_editing);
        let meaning =
            meaning.chain(fault.into_iter().flat_map(|fault| paragraph(Tone::Number, fault, width)));
        let of_problem = |(index, problem): (usize, &Diagnostic)| {
            let (tone, mark) = mark(problem, cx);
            let (row, column) = cx.editor.position_of(problem.span.start);
            let is_to_do = is_to_do(problem, cx);
            let lead = if is_to_do { mark.into() } else { format!("{mark} {}:{}", row + 1, column + 1) };
            let mut lines = led_paragraph((tone, &lead), &problem.message, width);
            let help = problem.help.iter().filter(|_| !is_to_do || index == 0);
            let fix = problem.fix.as_ref().filter(|&fix| is_editing && Some(fix) == cx.nearest_fix());
            let offered = |help: &str| {
                format!("  {help}{}", fix.map_or(String::new(), |fix| offer(fix, help, cx.editor.text())))
            };
            lines.extend(help.flat_map(|help| paragraph(Tone::Key, &offered(help), width)));
            let start = problem.span.start;
            lines.into_iter().map(move |line| (line, Some(start)))
        };
        let problems = problems.into_iter().take(MOST_PROBLEMS).enumerate().flat_map(of_problem);
        self.notes = meaning.map(|line| (line, None)).chain(problems).collect();
    }

    fn draw_notes(&self, canvas: &mut Canvas, cx: &Context) {
        let problems = || cx.checked.diagnostics.iter().filter(|problem| !is_to_do(problem, cx));
        let of = |severity| problems().filter(|problem| problem.severity == severity).count();
        let is_unfinished = of(Severity::Error) == 0 && problems().count() < cx.checked.diagnostics.len();
        let (tone, note) = match (of(Severity::Error), of(Severity::Warning)) {
            _ if is_unfinished => (Tone::Faint, String::new()),
            (0, 0) if cx.checked.content.is_none() => (Tone::Faint, "checking".into()),
            (0, 0) => (Tone::Good, "✓ valid".into()),
            (0, warnings) => (Tone::Caution, count(warnings, "warning")),
            (errors, _) => (Tone::Bad, count(errors, "error")),
        };
        let title = match self.meaning {
            Some(_) => "Meaning",
            None if is_unfinished => "To do",
            None => "Problems",
        };
        canvas.divider(self.below, title, (tone, &note));
        let body = padded(padded(without_top(self.below, 1)));
        if self.notes.is_empty() && cx.scenario().is_some() {
            let advice = "Put the cursor on a rule to read it in plain words. F1 shows how to write one.";
            canvas.lines(body, &paragraph(Tone::Faint, advice, body.width));
        }
        for (row, (line, start)) in body.rows().zip(&self.notes) {
            canvas.spans(row, line);
            canvas.hit(row, start.map_or(Target::Body, Target::Item));
        }
    }

    /// `line` is the cursor's.
    fn draw_text(&self, canvas: &mut Canvas, line: usize, cx: &Context) {
        let (editor, look) = (&cx.editor, canvas.look);
        let rows: Vec<Row> = editor.rows_in_view().take(self.text.height.into()).collect();
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        let tones = syntax::tones(editor.text(), cx.language, first.range.start..last.range.end);
        let layers = layers(cx, look);
        for ((row, gutter), area) in rows.iter().zip(self.gutter.rows()).zip(self.text.rows()) {
            let is_on_row =
                |layer: &&Layer| layer.range.start < row.reach() && layer.range.end > row.range.start;
            let on_row: Vec<&Layer> = layers.iter().filter(is_on_row).collect();
            let (tone, mark) = on_row.iter().rev().find_map(|layer| layer.mark).unwrap_or((Tone::Plain, " "));
            let digits = canvas.text(gutter, tone, mark);
            if row.is_first {
                let label = format!("{:>1$}", row.line + 1, usize::from(digits.width.saturating_sub(1)));
                canvas.text(
                    digits,
                    if canvas.is_focused && row.line == line { Tone::Strong } else { Tone::Faint },
                    &label,
                );
            }
            let mut tokens =
                tones[tones.partition_point(|(span, _)| span.end <= row.range.start)..].iter().peekable();
            let style_at = |offset: usize| {
                while tokens.next_if(|(span, _)| span.end <= offset).is_some() {}
                let tone = tokens
                    .peek()
                    .filter(|(span, _)| span.start <= offset)
                    .map_or(Tone::Plain, |(_, tone)| *tone);
                let over = on_row.iter().filter(|layer| layer.range.contains(&offset));
                over.fold(look.style(tone), |style, layer| style.patch(layer.style))
            };
            draw_row(canvas, area, row, &editor.text()[row.range.clone()], style_at);
            if canvas.is_focused && (row.range.start..row.reach()).contains(&editor.cursor()) {
                let x = editor.cell_in(row, editor.cursor()).min(usize::from(area.width) - 1);
                canvas.cursor = Some(Position::new(area.x + x as u16, area.y));
            }
        }
    }
}

/// `style_at` is asked about rising offsets of the whole text. The blank after a line can be marked too.
fn draw_row(
    canvas: &mut Canvas,
    area: Rect,
    row: &Row,
    text: &str,
    mut style_at: impl FnMut(usize) -> Style,
) {
    let (mut cell, mut offset) = (row.indent, row.range.start);
    for grapheme in graphemes(text).chain(row.is_last.then_some(" ")) {
        let (cells, rest) = (width_in_line(grapheme, cell), without_left(area, cell as u16));
        match grapheme.as_bytes() {
            // Nearly every character is one of these, which need no measuring.
            [b' '..=b'~'] if !rest.is_empty() => {
                _ = canvas.buffer[rest.as_position()].set_symbol(grapheme).set_style(style_at(offset))
            }
            b"\t" => _ = canvas.put(rest, &" ".repeat(cells), style_at(offset)),
            _ => _ = canvas.put(rest, grapheme, style_at(offset)),
        }
        cell += cells;
        offset += grapheme.len();
    }
}
