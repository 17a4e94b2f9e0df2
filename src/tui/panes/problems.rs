//! Under the text: its problems, and what the rule at the cursor means.

use ratatui::layout::Rect;

use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::words::count;
use crate::tui::command::{Command, key_of};
use crate::tui::target::{Pane, Target};
use crate::tui::view::area::{padded, without_top};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::{Spans, led_paragraph, paragraph};
use crate::tui::view::theme::Tone;
use crate::tui::workspace::Workspace;

const MOST_SHOWN: usize = 12;

pub fn mark(severity: Severity) -> (Tone, &'static str) {
    match severity {
        Severity::Error => (Tone::Bad, "✗"),
        Severity::Warning => (Tone::Caution, "!"),
    }
}

fn gloss(workspace: &Workspace, focus: Pane) -> Option<String> {
    let is_on_problem =
        workspace.checked.diagnostics.iter().any(|problem| problem.span.touches(workspace.editor.cursor()));
    workspace.gloss().filter(|_| focus == Pane::Editor && !is_on_problem)
}

/// Each line, with where its problem starts. What is at the cursor comes first.
pub fn lines(workspace: &Workspace, focus: Pane, width: u16) -> Vec<(Spans, Option<usize>)> {
    let mut problems: Vec<&Diagnostic> = workspace.checked.diagnostics.iter().collect();
    problems.sort_by_key(|problem| !problem.span.touches(workspace.editor.cursor()));
    let meaning = gloss(workspace, focus)
        .into_iter()
        .flat_map(|gloss| paragraph(Tone::Plain, &gloss, width))
        .map(|line| (line, None));
    let of_problem = |problem: &Diagnostic| {
        let (tone, mark) = mark(problem.severity);
        let (row, column) = workspace.editor.position_of(problem.span.start);
        let place = format!("{mark} {}:{}", row + 1, column + 1);
        let mut lines = led_paragraph((tone, &place), &problem.message, width);
        let is_on_offer =
            focus == Pane::Editor && problem.fix.is_some() && problem.fix.as_ref() == workspace.nearest_fix();
        let offer =
            if is_on_offer { format!(" ({} accepts)", key_of(Command::AcceptFix)) } else { String::new() };
        lines.extend(
            problem.help.iter().flat_map(|help| paragraph(Tone::Key, &format!("  {help}{offer}"), width)),
        );
        let start = problem.span.start;
        lines.into_iter().map(move |line| (line, Some(start)))
    };
    meaning.chain(problems.into_iter().take(MOST_SHOWN).flat_map(of_problem)).collect()
}

pub fn draw(canvas: &mut Canvas, workspace: &Workspace, focus: Pane, area: Rect) {
    let of = |severity| {
        workspace.checked.diagnostics.iter().filter(|problem| problem.severity == severity).count()
    };
    let (tone, note) = match (of(Severity::Error), of(Severity::Warning)) {
        (0, 0) if workspace.checked.content.is_none() => (Tone::Faint, "checking".into()),
        (0, 0) => (Tone::Good, "✓ valid".into()),
        (0, warnings) => (Tone::Caution, count(warnings, "warning")),
        (errors, _) => (Tone::Bad, count(errors, "error")),
    };
    canvas.divider(
        area,
        focus == Pane::Editor,
        if gloss(workspace, focus).is_some() { "Meaning" } else { "Problems" },
        (tone, &note),
    );
    let body = padded(padded(without_top(area, 1)));
    let lines = lines(workspace, focus, body.width);
    if lines.is_empty() && workspace.scenario().is_some() {
        canvas.lines(
            body,
            &paragraph(
                Tone::Faint,
                "Put the cursor on a rule to read it in plain words. F1 shows how to write one.",
                body.width,
            ),
        );
    }
    for (row, (line, start)) in body.rows().zip(&lines) {
        canvas.spans(row, line);
        if let Some(start) = *start {
            canvas.hit(row, Target::Problem(start));
        }
    }
}
