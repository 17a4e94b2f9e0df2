//! The library, the palette, sheets, questions and completions.

use ratatui::layout::Rect;

use super::canvas::{Canvas, Spans, padded, paragraph, width, window};
use super::layout::{centre, cut_bottom, cut_left, cut_top};
use super::theme::Tone;
use super::{bars, solver};
use crate::report::{self, Line};
use crate::tui::app::{App, Slot, Target};
use crate::tui::document::Origin;
use crate::tui::editor::Completions;
use crate::tui::overlay::{Overlay, Picker, Question};

const SHEET_WIDTH: u16 = 88;
const NO_NOTE: (Tone, &str) = (Tone::Plain, "");

pub fn draw(canvas: &mut Canvas, app: &App, screen: Rect) {
    let (body, cursor) = (cut_bottom(screen, 1).0, canvas.cursor);
    match &app.overlay {
        None | Some(Overlay::Prompt { .. }) => return,
        Some(Overlay::Completion { .. }) => {}
        Some(_) => canvas.cursor = None,
    }
    match &app.overlay {
        Some(Overlay::Library(picker)) => library(canvas, app, picker, body),
        Some(Overlay::Palette(picker)) => palette(canvas, picker, body),
        Some(Overlay::Sheet { title, report, scroll }) => {
            sheet(canvas, app, title, report.as_deref(), *scroll, screen)
        }
        Some(Overlay::Question(question)) => ask(canvas, app, question, body),
        Some(Overlay::Completion { found, selected }) => {
            cursor.into_iter().for_each(|cursor| {
                completions(canvas, found, *selected, Rect::new(cursor.x, cursor.y, 1, 1), body)
            });
        }
        None | Some(Overlay::Prompt { .. }) => {}
    }
}

fn open_box(canvas: &mut Canvas, area: Rect, title: &str, note: (Tone, &str)) -> Rect {
    canvas.hit(area, Target::Overlay);
    padded(canvas.frame(area, true, title, note))
}

/// Rows with a label on the left and a note on the right.
fn list(canvas: &mut Canvas, area: Rect, items: &[(String, String)], selected: usize) {
    if items.is_empty() {
        canvas.text(area, Tone::Faint, "  Nothing matches");
    }
    for (row, (index, (label, note))) in
        area.rows().zip(items.iter().enumerate().skip(window(selected, items.len(), area.height)))
    {
        let rest =
            canvas.text(row, Tone::Plain, &format!("{} {label}", if index == selected { "▸" } else { " " }));
        if let Some(gap) = rest.width.checked_sub(width(note) + 1).filter(|&gap| gap > 0) {
            canvas.text(cut_left(rest, gap).1, Tone::Faint, note);
        }
        if index == selected {
            canvas.restyle(row, Tone::Chosen);
        }
        canvas.hit(row, Target::Item(index));
    }
}

/// Returns the room below.
fn filter(canvas: &mut Canvas, area: Rect, picker: &Picker) -> Rect {
    let (row, below) = cut_top(area, 2);
    let rest = canvas.text(row, Tone::Accent, "› ");
    bars::field(canvas, rest, Tone::Strong, &picker.filter);
    below
}

fn library(canvas: &mut Canvas, app: &App, picker: &Picker, body: Rect) {
    let choices = app.shelf.choices(picker);
    let area = if body.width < 110 { body } else { centre(body, 104, body.height.saturating_sub(4).max(20)) };
    let inside =
        open_box(canvas, area, "Library", (Tone::Faint, &crate::words::count(choices.len(), "puzzle")));
    let inside = filter(canvas, inside, picker);
    let (names, about) = if inside.width < 70 {
        cut_bottom(inside, inside.height / 3)
    } else {
        cut_left(inside, (inside.width / 2).max(42))
    };
    let item = |choice: &crate::tui::overlay::Choice| {
        (choice.summary.title.clone(), if choice.origin.path().is_some() { "file" } else { "" }.to_owned())
    };
    list(canvas, names, &choices.iter().map(item).collect::<Vec<_>>(), picker.selected);
    let Some(choice) = choices.get(picker.selected) else { return };
    let about = cut_left(about, 2).1;
    let source = match &choice.origin {
        Origin::File(path) => path.display().to_string(),
        origin => format!("built in: {}", origin.name()),
    };
    let heading = [
        paragraph(Tone::Strong, &choice.summary.title, about.width),
        paragraph(Tone::Faint, &source, about.width),
        vec![Vec::new()],
    ];
    let story =
        choice.summary.paragraphs().into_iter().flat_map(|text| paragraph(Tone::Plain, &text, about.width));
    canvas.lines(
        about,
        &heading.into_iter().flatten().chain(story).take(about.height.into()).collect::<Vec<_>>(),
    );
}

fn palette(canvas: &mut Canvas, picker: &Picker, body: Rect) {
    let items: Vec<_> = picker
        .commands()
        .iter()
        .map(|binding| {
            (binding.name.to_owned(), binding.keys.first().map(ToString::to_string).unwrap_or_default())
        })
        .collect();
    let inside = open_box(canvas, centre(body, 68, 18), "Commands", NO_NOTE);
    let inside = filter(canvas, inside, picker);
    list(canvas, inside, &items, picker.selected);
}

fn report_lines(report: &[Line], room: u16) -> Vec<Spans> {
    let longest_value = report
        .iter()
        .map(|line| if let Line::Bar { value, .. } = line { width(value) } else { 0 })
        .max()
        .unwrap_or(0);
    let lines = |line: &Line| match line {
        Line::Heading(text) => paragraph(Tone::Strong, text, room),
        Line::Text(text) => paragraph(Tone::Plain, text, room),
        Line::Note(text) => paragraph(Tone::Faint, text, room),
        Line::Row(text) => vec![vec![(Tone::Plain, text.clone())]],
        Line::Bar { label, share, value } => {
            let bar =
                report::bar(*share, room.saturating_sub(width(label) + longest_value + 2).min(50).into());
            vec![vec![
                (Tone::Faint, format!("{label} ")),
                (Tone::Key, bar),
                (Tone::Plain, format!(" {value}")),
            ]]
        }
    };
    report.iter().flat_map(lines).collect()
}

/// A sheet's box and its lines. It is as wide as its tables need, where the screen allows.
fn sheet_layout(screen: Rect, report: &[Line]) -> (Rect, Vec<Spans>) {
    let widest_row =
        report.iter().map(|line| if let Line::Row(row) = line { width(row) } else { 0 }).max().unwrap_or(0);
    let box_width = SHEET_WIDTH.max(widest_row.saturating_add(4)).min(screen.width);
    let lines = report_lines(report, box_width.saturating_sub(4));
    let (body, height) = (cut_bottom(screen, 1).0, lines.len().clamp(3, 10_000) as u16 + 2);
    // A sliver of the panes above or below would only be clutter.
    (centre(body, box_width, if height + 4 > body.height { body.height } else { height }), lines)
}

/// In how many ways a sheet can be scrolled.
pub fn scroll_positions(screen: Rect, report: &[Line]) -> usize {
    let (area, lines) = sheet_layout(screen, report);
    lines.len().saturating_sub(area.height.saturating_sub(2).into()) + 1
}

fn sheet(canvas: &mut Canvas, app: &App, title: &str, report: Option<&[Line]>, scroll: usize, screen: Rect) {
    let (area, mut lines) =
        sheet_layout(screen, report.unwrap_or(&[Line::BLANK, Line::BLANK, Line::BLANK, Line::BLANK]));
    if let Some(running) = app.jobs.get(Slot::Sheet).filter(|_| report.is_none()) {
        let room = area.width.saturating_sub(4);
        lines = [
            paragraph(Tone::Accent, &format!("Working… {}", running.activity), room),
            solver::progress(running, room),
        ]
        .concat();
    }
    let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
    let first = scroll.min(hidden);
    let inside = open_box(canvas, area, title, (Tone::Faint, if first < hidden { "↓ more" } else { "" }));
    canvas.lines(inside, &lines[first..]);
}

fn ask(canvas: &mut Canvas, app: &App, question: &Question, body: Rect) {
    let lines = paragraph(Tone::Strong, &question.text(&app.document), body.width.min(60).saturating_sub(4));
    let inside = open_box(canvas, centre(body, 60, lines.len().min(20) as u16 + 4), "", NO_NOTE);
    let (text, mut row) = cut_bottom(inside, 1);
    canvas.lines(text, &lines);
    for (_, key, word) in question.replies() {
        let rest = bars::hint(canvas, row, &key.to_string(), word);
        canvas.hit(Rect { width: row.width - rest.width, ..row }, Target::Key(*key));
        row = rest;
    }
    bars::hint(canvas, row, "Esc", "not now");
}

fn completions(canvas: &mut Canvas, found: &Completions, selected: usize, cursor: Rect, body: Rect) {
    let about = paragraph(Tone::Faint, found.items[selected].about, 38);
    let height = (found.items.len().min(6) + about.len() + 2) as u16;
    let y = if cursor.bottom() + height <= body.bottom() {
        cursor.bottom()
    } else {
        cursor.y.saturating_sub(height)
    };
    let area = Rect::new(cursor.x.saturating_sub(4).min(body.width.saturating_sub(42)), y, 42, height)
        .intersection(body);
    let (names, below) = cut_bottom(open_box(canvas, area, "", NO_NOTE), about.len() as u16);
    list(
        canvas,
        names,
        &found.items.iter().map(|item| (item.label.clone(), String::new())).collect::<Vec<_>>(),
        selected,
    );
    canvas.lines(below, &about);
}
