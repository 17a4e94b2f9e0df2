//! The library, which is the first screen: the puzzles in their groups, and the chosen one as a picture with its story.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::help;
use super::picker::Selection;
use crate::insight::difficulty;
use crate::library::{Difficulty, Fingerprint, Summary};
use crate::load::Content;
use crate::tui::panes::files;
use crate::tui::panes::prelude::*;
use crate::tui::panes::river::{draw_picture, scene};
use crate::tui::view::river;
use crate::tui::view::scene::{Frame, Scene};
use crate::tui::workspace::catalogue::{self, Choice, ENDINGS, has_ending};
use crate::tui::workspace::document::{Origin, typed_path};
use crate::tui::workspace::timeline::Timeline;

/// The files that are rated at a time, from a little before the chosen one.
const RATED_AT_ONCE: usize = 60;
const NEW: &str = "Start a new puzzle, empty or from a template";
const NAME: [&str; 3] =
    ["█▀▀▄ █ █   █ █▀▀▀ █▀▀▄ ▀▄ ▄▀", "█▄▄▀ █ ▀▄ ▄▀ █▀▀  █▄▄▀  ▄▀▄", "▀  ▀ ▀   ▀   ▀▀▀▀ ▀  ▀ ▀   ▀"];

pub fn commands(cx: &Context) -> Vec<Command> {
    let open = Command::new(&[Char('o'), Ctrl('o')], "Open a puzzle", open);
    let new = Command::new(&[Char('n'), Ctrl('n')], NEW, files::start_new);
    vec![
        open.hint_if(cx.focus != Place::Editor && cx.game.is_none(), "open").spoiler_free(),
        new.hint_if(cx.game.is_none(), "new").spoiler_free(),
    ]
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
    /// The puzzle that was last chosen, and what it is, unless it has errors.
    preview: Option<(Rc<Choice>, Option<Content>)>,
    ratings: Ratings,
    rating: Option<Job<Ratings>>,
}

/// Of files, by their texts; `None` where it is not known, or not yet.
type Ratings = HashMap<Fingerprint, Option<Difficulty>>;

/// By the figures that the built-in puzzles are marked by, if they take little work.
fn rate(origin: &Origin, budget: &Budget) -> Result<Option<Difficulty>, Stop> {
    budget.check()?;
    let Some(Content::Puzzle(scenario)) = catalogue::glance(origin) else { return Ok(None) };
    let budget = budget.brief().shared_among(10);
    let figures =
        difficulty::figures(&scenario.game, difficulty::crossings(&scenario.game, &budget), &[], &budget);
    let (Ok(luck), Ok(detour)) = (figures.luck_bits, figures.detour) else { return Ok(None) };
    Ok(Some(match luck.zip(detour).map(|(luck, detour)| luck + detour as f64) {
        Some(..10.0) => Difficulty::Easy,
        Some(..18.0) | None => Difficulty::Medium,
        Some(_) => Difficulty::Hard,
    }))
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
        found.order_by_key(|&(rank, _)| rank);
        self.choices = found.into_iter().map(|(_, choice)| choice.clone()).collect();
        let typed = self.selection.filter.text().trim();
        if typed.contains(['/', '\\']) || has_ending(typed.as_ref(), &ENDINGS) {
            let description = vec!["A file, a new file, or a folder to list.".into()];
            let summary = Summary { title: format!("Open {typed}"), description, ..Summary::default() };
            // A file's own name must not open a built-in puzzle whose name only ends in the same way.
            let is_that_file =
                |choice: &Rc<Choice>| choice.origin.path().is_some() && choice.origin.name() == typed;
            match self.choices.iter().position(is_that_file) {
                Some(at) => self.choices[..=at].rotate_right(1),
                None => self.choices.push(Choice::of_file(typed_path(typed), summary).into()),
            }
        }
        self.selection.selected =
            self.choices.iter().position(|choice| Some(&choice.origin) == selected).unwrap_or(0);
        self.version = cx.library.version;
    }

    fn chosen(&self) -> Option<Rc<Choice>> {
        self.choices.get(self.selection.selected).cloned()
    }

    fn difficulty(&self, choice: &Choice) -> Option<Difficulty> {
        choice.difficulty.or_else(|| *self.ratings.get(&choice.summary.fingerprint)?)
    }

    /// Reads the chosen puzzle, and has the files around it rated.
    fn look_around(&mut self, cx: &mut Context) {
        let shown = self.preview.as_ref().map(|(choice, _)| Rc::as_ptr(choice));
        if shown != self.chosen().as_ref().map(Rc::as_ptr) {
            self.preview = self.chosen().map(|choice| (choice.clone(), catalogue::glance(&choice.origin)));
        }
        self.ratings.extend(Job::take(&mut self.rating).into_iter().flatten().flatten());
        if self.rating.is_some() {
            return;
        }
        let mut files = Vec::new();
        let first = self.selection.selected.saturating_sub(RATED_AT_ONCE / 2);
        for choice in self.choices.iter().skip(first).take(RATED_AT_ONCE) {
            let text = choice.summary.fingerprint;
            if choice.difficulty.is_none() && choice.summary.is_playable && !self.ratings.contains_key(&text)
            {
                self.ratings.insert(text, None);
                files.push((text, choice.origin.clone()));
            }
        }
        if !files.is_empty() {
            self.rating = Some(cx.start(move |budget| {
                files.iter().map(|(text, origin)| Ok((*text, rate(origin, budget)?))).collect()
            }));
        }
    }

    /// A game that is under way goes on. What cannot be played, such as a model or a new file, is opened.
    fn take(&mut self, intent: Intent, cx: &mut Context) {
        let Some(choice) = self.chosen() else { return };
        let is_under_way =
            choice.origin == cx.document.origin && cx.game.as_ref().is_some_and(|game| !game.is_won());
        match intent {
            Intent::Play if is_under_way => cx.close(),
            _ if choice.summary.is_playable => files::open(cx, choice.origin.clone(), intent),
            _ => files::open(cx, choice.origin.clone(), Intent::Work),
        }
    }
}

impl Pane for Library {
    fn place(&self) -> Place {
        Place::Screen
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let take =
            |keys, name, intent| Command::of(keys, name, move |pane: &mut Self, cx| pane.take(intent, cx));
        let own = [
            take(&[Enter], "Play it", Intent::Play),
            take(&[Ctrl('o')], "Open it in the workbench, which shows the solution", Intent::Work)
                .hint("open and see the solution"),
            Command::new(&[Ctrl('n')], NEW, files::start_new),
        ];
        let keys = Command::new(&[Char('?'), F(1)], "Show the keys", help::open).hint("help");
        own.into_iter().chain(Selection::commands()).chain([keys.importance(Importance::Vital)]).collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        cx.library.is_shown = true;
        if self.selection.handle(event, self.choices.len()) {
            self.list(None, cx);
        } else if self.version != cx.library.version {
            // The selection stays on its puzzle, unless it has not been moved yet.
            let chosen = self.chosen().filter(|_| self.selection.selected > 0);
            self.list(chosen.as_ref().map(|choice| &choice.origin), cx);
        }
        self.look_around(cx);
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let solved = self.choices.iter().filter(|choice| cx.results.best(choice).is_some()).count();
        let solved = if solved > 0 { format!(", {solved} solved") } else { String::new() };
        let (left, right) =
            cut_left(area, if area.width < 64 { area.width } else { share(area.width, 43).min(44) });
        let (name, list) = cut_top(left, if area.height < 16 { 0 } else { 4 });
        draw_name(canvas, without_left(name, 2));
        let note = count(self.choices.len(), "puzzle") + &solved;
        let inside = padded(canvas.frame(list, "Library", (Tone::Faint, &note)));
        let names = self.selection.draw_filter(canvas, inside);
        if self.choices.is_empty() {
            canvas.lines(
                names,
                &paragraph(Tone::Faint, "Nothing matches. A path opens a file or a folder.", names.width),
            );
        }
        draw_names(canvas, names, self, cx);
        canvas.is_focused = false;
        self.draw_chosen(canvas, right, cx);
        let mut row = bottom_rows(if right.is_empty() { left } else { right }, 1).inner(Margin::new(2, 0));
        for (word, key) in [("play", Enter), ("open", Ctrl('o')), ("new", Ctrl('n'))] {
            row = canvas.button(row, word, key);
        }
    }
}

impl Library {
    fn draw_chosen(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some((choice, content)) = &self.preview else {
            canvas.frame(area, "", NO_NOTE);
            return;
        };
        let difficulty = self.difficulty(choice).map_or("", Difficulty::name);
        let inside = canvas.frame(area, &choice.summary.title, (Tone::Number, difficulty));
        let mut story = story(choice, inside.width.saturating_sub(3), cx);
        let wanted = (story.len().min(100) as u16 + 2).max(inside.height / 5);
        let rows = if content.is_some() { wanted.min(share(inside.height, 32)) } else { inside.height };
        let (picture, words) = cut_bottom(inside, rows);
        match content {
            Some(Content::Puzzle(scenario)) => {
                river::draw(canvas, &Scene::poster(scenario), picture);
            }
            Some(model) => {
                let (start, frame) = (Timeline::start(model), Frame { step: 0, progress: None });
                draw_picture(canvas, picture, &start, scene(&start, frame).as_ref(), 0);
            }
            None => {}
        }
        canvas.hit(picture, Target::Key(Enter));
        let words = padded(without_top(words, u16::from(usize::from(words.height) > story.len())));
        let is_cut = story.len() > words.height.into();
        story.truncate(words.height.into());
        if let Some(last) = story.last_mut().filter(|_| is_cut) {
            last.push((Tone::Faint, "…".into()));
        }
        canvas.lines(words, &story);
    }
}

fn draw_name(canvas: &mut Canvas, area: Rect) {
    let large = if canvas.look.ascii { ["", "R I V E R X", ""] } else { NAME };
    let lines = large.map(|line| vec![(Tone::Accent, line.to_owned())]);
    canvas.lines(area, &[&lines[..], &[vec![(Tone::Faint, "riverx-tui: crossing puzzles".into())]]].concat());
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

fn draw_names(canvas: &mut Canvas, names: Rect, library: &Library, cx: &Context) {
    let Library { selection, choices, .. } = library;
    let levels: HashMap<_, usize> = cx.library.levels().map(Rc::as_ptr).zip(1..).collect();
    let digits = levels.len().to_string().len();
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
    list::draw(canvas, names.rows(), rows.len(), at, |row| match rows[row] {
        Row::Heading(group) => Entry::of(vec![vec![(Tone::Accent, group.into())]], Target::Body),
        Row::Puzzle(index) => {
            let choice = &choices[index];
            let tick = if cx.results.best(choice).is_some() { "✓ " } else { "  " };
            let level = levels.get(&Rc::as_ptr(choice)).map(|level| format!("{level:digits$} "));
            let line = vec![
                (Tone::Good, tick.into()),
                (Tone::Faint, level.unwrap_or_default()),
                (Tone::Plain, choice.summary.title.clone()),
            ];
            Entry {
                note: (Tone::Number, mark(library.difficulty(choice)).into()),
                ..Entry::to_take(index, selection.selected, vec![line])
            }
        }
    });
}

fn story(choice: &Choice, room: u16, cx: &Context) -> Vec<Spans> {
    let best = cx.results.best(choice).map(|record| (Tone::Good, format!("✓ Your best: {record}")));
    let story = choice.summary.paragraphs().into_iter().map(|text| (Tone::Plain, text));
    let source = match &choice.origin {
        Origin::File(path) => path.display().to_string(),
        origin if choice.other_names.is_empty() => format!("built in: {}", origin.name()),
        origin => format!("built in: {}, also found as: {}", origin.name(), choice.other_names),
    };
    let all = best.into_iter().chain(story).chain([(Tone::Faint, source)]);
    all.flat_map(|(tone, text)| paragraph(tone, &text, room)).collect()
}
