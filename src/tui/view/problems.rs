//! Under the text: its problems, and what the rule at the cursor means.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Spans, led_paragraph, padded, paragraph};
use super::layout::cut_top;
use super::theme::Tone;
use crate::diagnostic::{Diagnostic, Severity};
use crate::tui::app::{App, Pane, Target};
use crate::words::count;

const MOST_SHOWN: usize = 12;

pub fn mark(severity: Severity) -> (Tone, &'static str) {
    match severity {
        Severity::Error => (Tone::Bad, "✗"),
        Severity::Warning => (Tone::Caution, "!"),
    }
}

fn gloss(app: &App) -> Option<&str> {
    let is_on_problem =
        app.checked.diagnostics.iter().any(|problem| problem.span.touches(app.editor.cursor()));
    app.gloss().filter(|_| app.focus == Pane::Editor && !is_on_problem)
}

/// Each line, with where its problem starts. What is at the cursor comes first.
pub fn lines(app: &App, width: u16) -> Vec<(Spans, Option<usize>)> {
    let mut problems: Vec<&Diagnostic> = app.checked.diagnostics.iter().collect();
    problems.sort_by_key(|problem| !problem.span.touches(app.editor.cursor()));
    let meaning = gloss(app)
        .into_iter()
        .flat_map(|gloss| paragraph(Tone::Plain, gloss, width))
        .map(|line| (line, None));
    let of_problem = |problem: &Diagnostic| {
        let ((tone, mark), (row, column)) =
            (mark(problem.severity), app.editor.position_of(problem.span.start));
        let place = format!("{mark} {}:{}", row + 1, column + 1);
        let mut lines = led_paragraph((tone, &place), &problem.message, width);
        lines.extend(problem.help.iter().flat_map(|help| paragraph(Tone::Key, &format!("  {help}"), width)));
        let start = problem.span.start;
        lines.into_iter().map(move |line| (line, Some(start)))
    };
    meaning.chain(problems.into_iter().take(MOST_SHOWN).flat_map(of_problem)).collect()
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let of = |severity| app.checked.diagnostics.iter().filter(|problem| problem.severity == severity).count();
    let (tone, note) = match (of(Severity::Error), of(Severity::Warning)) {
        (0, 0) if app.checked.subject.is_none() => (Tone::Faint, "checking".into()),
        (0, 0) => (Tone::Good, "✓ valid".into()),
        (0, warnings) => (Tone::Caution, count(warnings, "warning")),
        (errors, _) => (Tone::Bad, count(errors, "error")),
    };
    canvas.divider(
        area,
        app.focus == Pane::Editor,
        if gloss(app).is_some() { "Meaning" } else { "Problems" },
        (tone, &note),
    );
    let body = padded(padded(cut_top(area, 1).1));
    let lines = lines(app, body.width);
    if lines.is_empty() && app.scenario().is_some() {
        canvas.lines(
            body,
            &paragraph(Tone::Faint, "Put the cursor on a rule to read it in plain words.", body.width),
        );
    }
    for (row, (line, start)) in body.rows().zip(&lines) {
        canvas.spans(row, line);
        start.iter().for_each(|&start| canvas.hit(row, Target::Problem(start)));
    }
}
