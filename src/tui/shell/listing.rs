//! The puzzle files of a folder, and whether they have changed since the last look.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::encoding;
use crate::base::files;
use crate::library::Summary;
use crate::tui::document::Origin;

const MOST_FILES: usize = 1_000;
/// A larger file is listed by its name alone.
const MAX_SUMMARY_BYTES: usize = 256 << 10;

/// Enough of a file to tell that it changed, without reading it.
#[derive(PartialEq, Eq)]
struct Entry {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

pub struct Listing {
    pub folder: PathBuf,
    /// `None` before the first look.
    known: Option<Vec<Entry>>,
}

impl Listing {
    pub fn of(folder: PathBuf) -> Self {
        Self { folder, known: None }
    }

    /// Every puzzle file with its summary, unless nothing differs from the last look.
    pub fn look_again(&mut self) -> Option<Vec<(PathBuf, Summary)>> {
        let found = entries(&self.folder);
        if self.known.as_ref() == Some(&found) {
            return None;
        }
        let files = found.iter().map(|entry| (entry.path.clone(), summary(&entry.path))).collect();
        self.known = Some(found);
        Some(files)
    }
}

fn is_puzzle(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["json", "jsonc", "tb"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// In the order of their names, with `level2` before `level10`.
fn entries(folder: &Path) -> Vec<Entry> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let entry = |path: PathBuf| {
        let file = path.metadata().ok().filter(|file| file.is_file())?;
        Some(Entry { path, length: file.len(), modified: file.modified().ok() })
    };
    let mut entries: Vec<Entry> =
        paths.filter(|path| is_puzzle(path)).filter_map(entry).take(MOST_FILES).collect();
    entries.sort_by(|one, other| {
        natord::compare_ignore_case(&one.path.to_string_lossy(), &other.path.to_string_lossy())
            .then(one.path.cmp(&other.path))
    });
    entries
}

fn summary(path: &Path) -> Summary {
    let bytes = files::read(path, MAX_SUMMARY_BYTES).ok().flatten();
    let decoded = bytes.and_then(|bytes| encoding::decode(&bytes, MAX_SUMMARY_BYTES).ok());
    let text = decoded.map(|decoded| decoded.text).unwrap_or_default();
    Summary::of(&Origin::File(path.into()).name(), &text)
}
