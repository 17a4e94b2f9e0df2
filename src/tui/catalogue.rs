//! The puzzles to choose from: the built-in ones and those of one folder, with the best results so far.

use std::path::PathBuf;

use super::document::Origin;
use super::overlay::Picker;
use super::prompt::typed_path;
use super::results::{PuzzleKey, Record, Results};
use crate::library::{self, Difficulty, Summary};

#[derive(Clone, Debug)]
pub struct Choice {
    pub origin: Origin,
    pub summary: Summary,
    pub group: &'static str,
    pub difficulty: Option<Difficulty>,
    pub other_names: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Sequel<'a> {
    Next(&'a Choice),
    /// It is the last of so many.
    End {
        levels: usize,
    },
    /// It stands alone.
    None,
}

#[derive(Debug)]
pub struct Catalogue {
    pub folder: PathBuf,
    /// Whether the user named the folder, or a file in it; its files then come first.
    is_chosen: bool,
    files: Vec<Choice>,
    built_in: Vec<Choice>,
    pub results: Results,
}

impl Sequel<'_> {
    /// What a player is told after a win.
    pub fn offer(self) -> Option<String> {
        match self {
            Self::Next(next) => Some(format!("Enter plays the next: {}", next.summary.title)),
            Self::End { levels } => Some(format!("That was the last of the {levels} puzzles; o lists them.")),
            Self::None => None,
        }
    }
}

impl Choice {
    fn of_file(path: PathBuf, summary: Summary) -> Self {
        Self {
            origin: Origin::File(path),
            summary,
            group: "In this folder",
            difficulty: None,
            other_names: "",
        }
    }

    /// Where a search looks: first in the names alone, then in more and more.
    fn texts(&self) -> [String; 3] {
        let Self { origin, summary, group, difficulty, other_names } = self;
        let names = format!("{} {}", origin.name(), summary.title);
        let features =
            format!("{names} {other_names} {} {}", summary.features, difficulty.map_or("", Difficulty::name));
        let all = format!("{features} {group} {}", summary.description.join(" "));
        [names, features, all]
    }
}

impl Catalogue {
    pub fn new() -> Self {
        let choice = |entry: &library::Entry| Choice {
            origin: Origin::BuiltIn(entry.file.into()),
            summary: Summary::of(entry.file, entry.text),
            group: entry.group,
            difficulty: Some(entry.difficulty),
            other_names: entry.other_names,
        };
        let built_in = library::ALL.iter().map(choice).collect();
        Self {
            folder: ".".into(),
            is_chosen: false,
            files: Vec::new(),
            built_in,
            results: Results::default(),
        }
    }

    pub fn choose_folder(&mut self, folder: PathBuf) {
        if folder != self.folder {
            self.files.clear();
        }
        self.folder = folder;
        self.is_chosen = true;
    }

    pub fn list(&mut self, files: Vec<(PathBuf, Summary)>) {
        self.files = files.into_iter().map(|(path, summary)| Choice::of_file(path, summary)).collect();
    }

    /// The best matches come first. What looks like a path is offered as one.
    pub fn choices(&self, picker: &Picker) -> Vec<Choice> {
        let groups =
            if self.is_chosen { [&self.files, &self.built_in] } else { [&self.built_in, &self.files] };
        let ranked =
            |choice| Some((Choice::texts(choice).iter().position(|text| picker.matches(text))?, choice));
        let mut found: Vec<(usize, &Choice)> = groups.into_iter().flatten().filter_map(ranked).collect();
        found.sort_by_key(|&(rank, _)| rank);
        let mut choices: Vec<Choice> = found.into_iter().map(|(_, choice)| choice.clone()).collect();
        let typed = picker.filter.trim();
        if typed.contains(['/', '\\']) || typed.ends_with(".json") || typed.ends_with(".tb") {
            let description = vec!["A file, a new file, or a folder to list.".into()];
            let summary = Summary { title: format!("Open {typed}"), description, ..Summary::default() };
            choices.push(Choice::of_file(typed_path(typed), summary));
        }
        choices
    }

    pub fn record(&self, choice: &Choice) -> Option<&Record> {
        self.results.best(&PuzzleKey::of(&choice.origin, choice.summary.fingerprint))
    }

    /// What follows a puzzle among those of the library, or of the folder, that can be played.
    pub fn sequel(&self, origin: &Origin) -> Sequel<'_> {
        let all = if origin.path().is_some() { &self.files } else { &self.built_in };
        let Some(at) = all.iter().position(|level| level.origin.name() == origin.name()) else {
            return Sequel::None;
        };
        let is_playable = |level: &&Choice| level.summary.is_playable;
        match (all[at + 1..].iter().find(is_playable), all[..at].iter().filter(is_playable).count()) {
            (Some(next), _) => Sequel::Next(next),
            (None, 0) => Sequel::None,
            (None, before) => Sequel::End { levels: before + 1 },
        }
    }

    pub fn first_unsolved_level(&self) -> Option<&Choice> {
        self.files.iter().find(|level| level.summary.is_playable && self.record(level).is_none())
    }
}
