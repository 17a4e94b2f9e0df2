//! The library: the puzzles under the headings of their groups, and the story of the chosen one.

use std::path::Path;
use std::rc::Rc;

use super::picker::Selection;
use crate::base::words::count;
use crate::library::{Difficulty, Summary};
use crate::tui::panes::files;
use crate::tui::panes::prelude::*;
use crate::tui::workspace::Intent;
use crate::tui::workspace::catalogue::{Choice, ENDINGS, has_ending};
use crate::tui::workspace::document::{Origin, typed_path};

pub fn commands(cx: &Context) -> Vec<Command> {
    let open = Command::new(&[Char('o'), Ctrl('o')], "Open a puzzle", open);
    vec![open.hint_if(cx.focus != Place::Editor, "open").spoiler_free()]
}

pub fn open(cx: &mut Context) {
    cx.results.refresh();
    cx.library.look_at_folder();
    let mut library = Library::default();
    // A player comes back to the place of the puzzle just played.
    library.list(cx.game.as_ref().map(|_| &cx.document.origin), cx);
    cx.open(library);
}

/// What the program starts on when it is given no file. A folder that is to be played starts at its first unsolved level.
pub fn start(cx: &mut Context, folder: Option<&Path>) {
    folder.into_iter().for_each(|folder| cx.library.choose_folder(folder));
    open(cx);
    let level =
        folder.and_then(|_| cx.library.levels().find(|level| cx.results.best(level).is_none()).cloned());
    match (cx.settings.intent, level) {
        (Intent::Work, _) => files::offer_lost_edits(cx, None),
        (Intent::Play, Some(level)) => files::open(cx, level.origin.clone(), Intent::Play),
        (Intent::Play, None) => {}
    }
}

#[derive(Default)]
struct Library {
    selection: Selection,
    /// The best matches first.
    choices: Vec<Rc<Choice>>,
    /// Of the catalogue that they are from.
    version: u64,
}

/// Where a search looks: first in the names alone, then in more and more.
fn texts(Choice { origin, summary, group, difficulty, other_names }: &Choice) -> [String; 3] {
    let names = format!("{} {}", origin.name(), summary.title);
    let features =
        format!("{names} {other_names} {} {}", summary.features, difficulty.map_or("", Difficulty::name));
    let all = format!("{features} {group} {}", summary.description.join(" "));
    [names, features, all]
}

impl Library {
    /// What looks like a path is offered as one.
    fn list(&mut self, selected: Option<&Origin>, cx: &Context) {
        let rank = |choice: &Choice| texts(choice).iter().position(|text| self.selection.matches(text));
        let mut found: Vec<_> = cx.library.all().filter_map(|choice| Some((rank(choice)?, choice))).collect();
        found.sort_by_key(|&(rank, _)| rank);
        self.choices = found.into_iter().map(|(_, choice)| choice.clone()).collect();
        let typed = self.selection.filter.text().trim();
        if typed.contains(['/', '\\']) || has_ending(typed.as_ref(), &ENDINGS) {
            let description = vec!["A file, a new file, or a folder to list.".into()];
            let summary = Summary { title: format!("Open {typed}"), description, ..Summary::default() };
            self.choices.push(Choice::of_file(typed_path(typed), summary).into());
        }
        self.selection.selected =
            self.choices.iter().position(|choice| Some(&choice.origin) == selected).unwrap_or(0);
        self.version = cx.library.version;
    }

    fn chosen(&self) -> Option<Rc<Choice>> {
        self.choices.get(self.selection.selected).cloned()
    }
}

impl Pane for Library {
    fn place(&self) -> Place {
        Place::Screen
    }

    fn commands(&self, cx: &Context) -> Vec<Command> {
        let take = |keys, intent| {
            let (name, word) = if intent == Intent::Play {
                ("Play it", "play")
            } else {
                ("Open it in the workbench", "open")
            };
            let take = move |library: &mut Self, cx: &mut Context| {
                library
                    .chosen()
                    .into_iter()
                    .for_each(|choice| files::open(cx, choice.origin.clone(), intent));
            };
            Command::of(keys, name, take).hint(word)
        };
        let other = if cx.settings.intent == Intent::Play { Intent::Work } else { Intent::Play };
        let own = [take(&[Enter], cx.settings.intent), take(&[Tab], other), files::new_puzzle().hint("new")];
        own.into_iter().chain(Selection::commands()).collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        cx.library.is_shown = true;
        if self.selection.handle(event, self.choices.len(), cx) {
            self.list(None, cx);
        } else if self.version != cx.library.version {
            // The selection stays on its puzzle, unless it has not been moved yet.
            let chosen = self.chosen().filter(|_| self.selection.selected > 0);
            self.list(chosen.as_ref().map(|choice| &choice.origin), cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let solved = self.choices.iter().filter(|choice| cx.results.best(choice).is_some()).count();
        let solved = if solved > 0 { format!(", {solved} solved") } else { String::new() };
        let inside = padded(canvas.frame(
            area,
            "Library",
            (Tone::Faint, &(count(self.choices.len(), "puzzle") + &solved)),
        ));
        let inside = self.selection.draw_filter(canvas, inside);
        let (names, about) = if inside.width < 70 {
            cut_bottom(inside, inside.height / 3)
        } else {
            cut_left(inside, (inside.width / 2).clamp(40, 54))
        };
        let Some(chosen) = self.chosen() else {
            canvas.text(names, Tone::Faint, "  Nothing matches. A path opens a file or a folder.");
            return;
        };
        draw_names(canvas, names, self, cx);
        let about = without_left(about, 2);
        canvas.lines(about, &story(&chosen, about.width.min(72), cx));
    }
}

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

fn draw_names(canvas: &mut Canvas, names: Rect, Library { selection, choices, .. }: &Library, cx: &Context) {
    let mut rows = Vec::new();
    for (index, choice) in choices.iter().enumerate() {
        // Matches are listed by how well they match, so they have no groups.
        if selection.filter.text().trim().is_empty()
            && (index == 0 || choices[index - 1].group != choice.group)
        {
            rows.push(Row::Heading(choice.group));
        }
        rows.push(Row::Puzzle(index));
    }
    let at = rows.iter().position(|row| matches!(row, Row::Puzzle(index) if *index == selection.selected));
    for (area, row) in names.rows().zip(&rows[window(at.unwrap_or(0), rows.len(), names.height)..]) {
        match *row {
            Row::Heading(group) => {
                canvas.text(area, Tone::Accent, group);
            }
            Row::Puzzle(index) => {
                let choice = &choices[index];
                let is_chosen = index == selection.selected;
                let (_, difficulty) = cut_left(area, area.width.saturating_sub(4));
                let label = left_columns(area, area.width.saturating_sub(5));
                canvas.spans(
                    label,
                    &[
                        (Tone::Plain, if is_chosen { "▸" } else { " " }.into()),
                        (Tone::Good, if cx.results.best(choice).is_some() { "✓ " } else { "  " }.into()),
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
}

fn story(choice: &Choice, room: u16, cx: &Context) -> Vec<Spans> {
    let source = match (&choice.origin, choice.difficulty) {
        (Origin::File(path), _) => path.display().to_string(),
        (origin, Some(difficulty)) => format!("built in: {}, {}", origin.name(), difficulty.name()),
        (origin, None) => format!("built in: {}", origin.name()),
    };
    let mut lines =
        [paragraph(Tone::Strong, &choice.summary.title, room), paragraph(Tone::Faint, &source, room)]
            .concat();
    if let Some(record) = cx.results.best(choice) {
        lines.extend(paragraph(Tone::Good, &format!("✓ Your best: {record}"), room));
    }
    if !choice.other_names.is_empty() {
        lines.extend(paragraph(Tone::Faint, &format!("also found as: {}", choice.other_names), room));
    }
    lines.push(Vec::new());
    lines.extend(choice.summary.paragraphs().iter().flat_map(|text| paragraph(Tone::Plain, text, room)));
    lines
}
