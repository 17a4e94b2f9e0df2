//! Drawing the overlays: the library, the palette, the templates, forms, the help, questions and completions.

mod library;

use ratatui::layout::{Position, Rect};

use super::{App, bars, hints};
use crate::tui::editor::Completions;
use crate::tui::form::{self, OrderForm};
use crate::tui::overlay::{Overlay, Picker};
use crate::tui::panes::report::ReportPane;
use crate::tui::question::{Offer, Question};
use crate::tui::target::Target;
use crate::tui::templates::TEMPLATES;
use crate::tui::view::area::{
    centre, cut_bottom, cut_top, padded, used, window, without_bottom, without_left,
};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::{paragraph, width};
use crate::tui::view::theme::Tone;

const HELP_WIDTH: u16 = 88;
const NO_NOTE: (Tone, &str) = (Tone::Plain, "");

pub fn draw(canvas: &mut Canvas, app: &App, screen: Rect) {
    let body = without_bottom(screen, 1);
    // The cursor is in the bar for a prompt, and stays in the editor under a list of completions.
    if !matches!(app.overlay, None | Some(Overlay::Prompt(_) | Overlay::Completion { .. })) {
        canvas.cursor = None;
    }
    match &app.overlay {
        Some(Overlay::Library(picker)) => library::draw(canvas, app, picker, body),
        Some(Overlay::Palette(picker)) => palette(canvas, picker, body),
        Some(Overlay::Templates(picker)) => templates(canvas, picker, body),
        Some(Overlay::Order(form)) => order(canvas, form, body),
        Some(Overlay::Harder { edits, selected }) => {
            let items: Vec<_> = edits.iter().map(|edit| (edit.summary(), String::new())).collect();
            let inside =
                open_box(canvas, centre(body, 96, items.len() as u16 + 2), "Make it harder", NO_NOTE);
            list(canvas, inside, &items, *selected);
        }
        Some(Overlay::Help(pane)) => {
            let area = help_area(screen, pane);
            canvas.hit(area, Target::Overlay);
            pane.draw(canvas, area, true, None);
        }
        Some(Overlay::Question(question)) => ask(canvas, app, question, body),
        Some(Overlay::Completion { found, selected }) => {
            if let Some(cursor) = canvas.cursor {
                completions(canvas, found, *selected, cursor, body);
            }
        }
        None | Some(Overlay::Prompt(_)) => {}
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
            canvas.text(without_left(rest, gap), Tone::Faint, note);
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

fn templates(canvas: &mut Canvas, picker: &Picker, body: Rect) {
    let items: Vec<_> = picker
        .templates()
        .iter()
        .map(|template| (template.name.to_owned(), template.about.to_owned()))
        .collect();
    // The puzzle behind may be one that the user has not chosen to see solved.
    canvas.fill(body, " ", ratatui::style::Style::new());
    let inside = open_box(canvas, centre(body, 60, TEMPLATES.len() as u16 + 4), "Start from", NO_NOTE);
    let inside = filter(canvas, inside, picker);
    list(canvas, inside, &items, picker.selected);
}

fn order(canvas: &mut Canvas, form: &OrderForm, body: Rect) {
    let inside = open_box(canvas, centre(body, 60, 11), "Invent a puzzle", NO_NOTE);
    let (fields, advice) = cut_bottom(inside, 2);
    for (index, (row, (label, text))) in fields.rows().zip(form::LABELS.iter().zip(&form.fields)).enumerate()
    {
        let rest = canvas.text(
            row,
            if index == form.row { Tone::Accent } else { Tone::Faint },
            &format!("{label:14}"),
        );
        if index == form.row {
            bars::field(canvas, rest, if form.is_fresh { Tone::Chosen } else { Tone::Strong }, text);
        } else {
            canvas.text(rest, Tone::Plain, text);
        }
    }
    let (tone, text) =
        form.fault.as_deref().map_or((Tone::Faint, form::ADVICE[form.row]), |fault| (Tone::Bad, fault));
    canvas.lines(advice, &paragraph(tone, text, advice.width));
}

pub fn help_area(screen: Rect, pane: &ReportPane) -> Rect {
    centre(without_bottom(screen, 1), pane.table_width().max(HELP_WIDTH), u16::MAX)
}

fn ask(canvas: &mut Canvas, app: &App, question: &Question, body: Rect) {
    let lines = paragraph(
        Tone::Strong,
        &question.text(&app.workspace.document),
        body.width.min(60).saturating_sub(4),
    );
    let inside = open_box(canvas, centre(body, 60, lines.len().min(20) as u16 + 4), "", NO_NOTE);
    let (text, mut row) = cut_bottom(inside, 1);
    canvas.lines(text, &lines);
    for Offer { key, word, .. } in question.offers() {
        let rest = hints::draw_one(canvas, row, &key.to_string(), word);
        canvas.hit(used(row, rest), Target::Key(key));
        row = rest;
    }
    hints::draw_one(canvas, row, "Esc", "not now");
}

fn completions(canvas: &mut Canvas, found: &Completions, selected: usize, cursor: Position, body: Rect) {
    let about = paragraph(Tone::Faint, found.items[selected].about, 38);
    let height = (found.items.len().min(6) + about.len() + 2) as u16;
    let fits_below = cursor.y + 1 + height <= body.bottom();
    let y = if fits_below { cursor.y + 1 } else { cursor.y.saturating_sub(height) };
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
