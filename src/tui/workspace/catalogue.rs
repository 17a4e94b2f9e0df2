//! The puzzles to choose from: the built-in ones, and the files of one folder in the order of their names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::document::Origin;
use crate::base::files;
use crate::base::order::Order;
use crate::library::{self, Difficulty, Summary};
use crate::load::{self, Content, Language};

/// The endings of the files that are listed.
pub const ENDINGS: [&str; 4] = ["river", "json", "jsonc", "tb"];
/// A larger file is listed by its name alone.
const MAX_SUMMARY_BYTES: usize = 256 << 10;
/// So that a folder full of data does not hold up the keys. The other files go by their names until a later look.
const BYTES_A_LOOK: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub struct Choice {
    pub origin: Origin,
    pub summary: Summary,
    pub group: &'static str,
    pub difficulty: Option<Difficulty>,
    pub other_names: &'static str,
}

impl Choice {
    pub fn of_file(path: PathBuf, summary: Summary) -> Self {
        Self {
            origin: Origin::File(path),
            summary,
            group: "In this folder",
            difficulty: None,
            other_names: "",
        }
    }
}

/// What follows a puzzle.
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

/// Enough of a file to tell that it changed, without reading it.
#[derive(PartialEq, Eq, Hash)]
struct Stamp {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

pub struct Catalogue {
    /// The one that the user is working in.
    pub folder: PathBuf,
    /// Whether the list is on screen, and so is kept up to date. Whoever shows it says so after every tick.
    pub is_shown: bool,
    /// Counts the changes to the list.
    pub version: u64,
    /// Whether the user named the folder, or a file in it; its files then come first.
    is_chosen: bool,
    files: Vec<Rc<Choice>>,
    read: HashMap<Stamp, Rc<Choice>>,
    built_in: Vec<Rc<Choice>>,
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// What a puzzle is, if it is short enough to read between two keys and has no errors.
pub fn glance(origin: &Origin) -> Option<Content> {
    let text = match origin {
        Origin::File(path) if path.is_file() => files::read_text(path, MAX_SUMMARY_BYTES).ok()?,
        Origin::BuiltIn(file) => library::find(Path::new(file))?.text.into(),
        _ => return None,
    };
    load::check(&text, Language::of(&text, &origin.name()), &Default::default()).content
}

/// With `level2` before `level10`.
fn stamps(folder: &Path) -> Vec<Stamp> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let stamp = |path: PathBuf| {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Stamp { path, length: file.len(), modified: file.modified().ok() })
    };
    let mut stamps: Vec<_> = paths.filter(|path| has_ending(path, &ENDINGS)).filter_map(stamp).collect();
    stamps.order_by(|Stamp { path: one, .. }, Stamp { path: other, .. }| {
        natord::compare_ignore_case(&one.to_string_lossy(), &other.to_string_lossy())
            .then_with(|| one.cmp(other))
    });
    stamps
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
        Self {
            folder: ".".into(),
            is_shown: false,
            version: 0,
            is_chosen: false,
            files: Vec::new(),
            read: HashMap::new(),
            built_in: library::ALL.iter().map(choice).map(Rc::new).collect(),
        }
    }

    pub fn choose_folder(&mut self, folder: &Path) {
        self.folder = folder.into();
        self.is_chosen = true;
    }

    /// Lists the folder, reading only the files that are new or changed. Says whether the list did change.
    pub fn look_at_folder(&mut self) -> bool {
        let mut known = std::mem::take(&mut self.read);
        let mut bytes = 0;
        self.files.clear();
        for stamp in stamps(&self.folder) {
            let name = Origin::File(stamp.path.clone()).name();
            let of_file = |summary| Rc::new(Choice::of_file(stamp.path.clone(), summary));
            // A level that has not been read must not be skipped in a pack.
            let unread = |name| of_file(Summary { title: name, is_playable: true, ..Summary::default() });
            let choice = match known.remove(&stamp) {
                Some(choice) => choice,
                None if bytes > BYTES_A_LOOK => {
                    self.files.push(unread(name));
                    continue;
                }
                None => {
                    bytes += 1 + stamp.length.min(MAX_SUMMARY_BYTES as u64);
                    let text = files::read_text(&stamp.path, MAX_SUMMARY_BYTES);
                    text.map_or_else(|_| unread(name.clone()), |text| of_file(Summary::of(&name, &text)))
                }
            };
            self.files.push(choice.clone());
            self.read.insert(stamp, choice);
        }
        let has_changed = bytes > 0 || !known.is_empty();
        self.version += u64::from(has_changed);
        has_changed
    }

    pub fn all(&self) -> impl Iterator<Item = &Rc<Choice>> {
        // Any folder may hold JSON, but a `.river` file is the user's own puzzle.
        let is_river =
            |file: &Rc<Choice>| file.origin.path().is_some_and(|path| has_ending(path, &["river"]));
        let are_first = self.is_chosen || self.files.iter().any(is_river);
        let groups = if are_first { [&self.files, &self.built_in] } else { [&self.built_in, &self.files] };
        groups.into_iter().flatten()
    }

    /// The files of the folder that can be played.
    pub fn levels(&self) -> impl Iterator<Item = &Rc<Choice>> {
        self.files.iter().filter(|level| level.summary.is_playable)
    }

    /// What follows a puzzle among those of the library, or of the folder, that can be played.
    pub fn sequel(&self, origin: &Origin) -> Sequel<'_> {
        let all = if origin.path().is_some() { &self.files } else { &self.built_in };
        let Some(at) = all.iter().position(|level| level.origin.name() == origin.name()) else {
            return Sequel::None;
        };
        let is_playable = |level: &&Rc<Choice>| level.summary.is_playable;
        match (all[at + 1..].iter().find(is_playable), all[..at].iter().filter(is_playable).count()) {
            (Some(next), _) => Sequel::Next(next),
            (None, 0) => Sequel::None,
            (None, before) => Sequel::End { levels: before + 1 },
        }
    }

    /// A path in the folder, as it would be typed.
    pub fn path_of(&self, name: &str) -> String {
        let path = self.folder.join(name);
        path.strip_prefix(".").unwrap_or(&path).display().to_string()
    }
}
