//! The library on screen: the puzzles under the headings of their groups, and the story of the chosen one.

use ratatui::layout::Rect;

use super::{filter, open_box};
use crate::base::words::count;
use crate::library::Difficulty;
use crate::tui::app::App;
use crate::tui::catalogue::Choice;
use crate::tui::document::Origin;
use crate::tui::overlay::Picker;
use crate::tui::target::Target;
use crate::tui::view::area::{cut_bottom, cut_left, left_columns, window, without_left};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::{Spans, paragraph};
use crate::tui::view::theme::Tone;

enum Row<'a> {
    Heading(&'a str),
    Puzzle(usize),
}

fn mark(difficulty: Option<Difficulty>) -> &'static str {
    match difficulty {
        None => "",
        Some(Difficulty::Easy) => "●··",
        Some(Difficulty::Medium) => "●●·",
        Some(Difficulty::Hard) => "●●●",
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, picker: &Picker, body: Rect) {
    let choices = app.catalogue.choices(picker);
    let solved = choices.iter().filter(|choice| app.catalogue.record(choice).is_some()).count();
    let note = count(choices.len(), "puzzle")
        + &if solved > 0 { format!(", {solved} solved") } else { String::new() };
    let inside = open_box(canvas, body, "Library", (Tone::Faint, &note));
    let inside = filter(canvas, inside, picker);
    let (names, about) = if inside.width < 70 {
        cut_bottom(inside, inside.height / 3)
    } else {
        cut_left(inside, (inside.width / 2).clamp(40, 54))
    };
    let Some(chosen) = choices.get(picker.selected) else {
        canvas.text(names, Tone::Faint, "  Nothing matches. A path opens a file or a folder.");
        return;
    };
    let mut rows = Vec::new();
    for (index, choice) in choices.iter().enumerate() {
        // Matches are listed by how well they match, so they have no groups.
        if picker.filter.trim().is_empty() && (index == 0 || choices[index - 1].group != choice.group) {
            rows.push(Row::Heading(choice.group));
        }
        rows.push(Row::Puzzle(index));
    }
    let at = rows.iter().position(|row| matches!(row, Row::Puzzle(index) if *index == picker.selected));
    for (area, row) in names.rows().zip(&rows[window(at.unwrap_or(0), rows.len(), names.height)..]) {
        match *row {
            Row::Heading(group) => {
                canvas.text(area, Tone::Accent, group);
            }
            Row::Puzzle(index) => {
                let choice = &choices[index];
                let is_chosen = index == picker.selected;
                let (_, difficulty) = cut_left(area, area.width.saturating_sub(4));
                let label = left_columns(area, area.width.saturating_sub(5));
                canvas.spans(
                    label,
                    &[
                        (Tone::Plain, if is_chosen { "▸" } else { " " }.into()),
                        (Tone::Good, if app.catalogue.record(choice).is_some() { "✓ " } else { "  " }.into()),
                        (Tone::Plain, choice.summary.title.clone()),
                    ],
                );
                canvas.text(difficulty, Tone::Number, mark(choice.difficulty));
                if is_chosen {
                    canvas.restyle(area, Tone::Chosen);
                }
                canvas.hit(area, Target::Item(index));
            }
        }
    }
    let about = without_left(about, 2);
    canvas.lines(about, &story(app, chosen, about.width.min(72)));
}

fn story(app: &App, choice: &Choice, room: u16) -> Vec<Spans> {
    let source = match (&choice.origin, choice.difficulty) {
        (Origin::File(path), _) => path.display().to_string(),
        (origin, Some(difficulty)) => format!("built in: {}, {}", origin.name(), difficulty.name()),
        (origin, None) => format!("built in: {}", origin.name()),
    };
    let mut lines =
        [paragraph(Tone::Strong, &choice.summary.title, room), paragraph(Tone::Faint, &source, room)]
            .concat();
    if let Some(record) = app.catalogue.record(choice) {
        lines.extend(paragraph(Tone::Good, &format!("✓ Your best: {record}"), room));
    }
    if !choice.other_names.is_empty() {
        lines.extend(paragraph(Tone::Faint, &format!("also found as: {}", choice.other_names), room));
    }
    lines.push(Vec::new());
    lines.extend(choice.summary.paragraphs().iter().flat_map(|text| paragraph(Tone::Plain, text, room)));
    lines
}
