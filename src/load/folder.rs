//! A folder of puzzles, each of which has its file's name as its id.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{Content, Language};
use crate::base::diagnostic::Severity;
use crate::base::encoding::MAX_FILE_BYTES;
use crate::base::files;
use crate::base::words::quoted;
use crate::scenario::{Format, Overrides, Scenario};

/// What systems and editors leave in a folder unasked.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    ["desktop.ini", "thumbs.db", "__macosx", "icon\r"].contains(&name.as_str())
        || [".", "~$"].iter().any(|start| name.starts_with(start))
        || ["~", "zone.identifier"].iter().any(|end| name.ends_with(end))
}

/// All that is in a folder, down to a depth, in the order of the names.
pub fn entries(
    folder: &Path,
    depth: usize,
) -> io::Result<impl Iterator<Item = walkdir::Result<DirEntry>> + use<>> {
    // A fault further down costs only one entry, but this one leaves nothing to read.
    std::fs::read_dir(folder)?;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by(|one, other| {
        natord::compare(&one.file_name().to_string_lossy(), &other.file_name().to_string_lossy())
    });
    Ok(walk.into_iter().filter_entry(|entry| !is_clutter(entry)))
}

/// The id and the path of each scenario file.
pub fn files(folder: &Path) -> io::Result<impl Iterator<Item = (String, PathBuf)> + use<>> {
    Ok(entries(folder, 1)?.flatten().filter_map(|entry| {
        Format::of_ending(&entry.file_name().to_string_lossy())?;
        Some((entry.path().file_stem()?.to_string_lossy().into(), entry.into_path()))
    }))
}

/// A text's scenario, or what follows "the puzzle" in a sentence that says why it has none.
pub fn checked(text: &str, overrides: &Overrides) -> Result<Arc<Scenario>, String> {
    let checked = super::check(text, Language::of(text, ""), overrides);
    let error = checked.diagnostics.iter().find(|problem| problem.severity == Severity::Error);
    match (checked.content, error) {
        (Some(Content::Puzzle(scenario)), _) => Ok(scenario),
        (_, Some(error)) => Err(format!("has an error at {}", error.placed_in(text))),
        (_, None) => Err("is a SABR model".into()),
    }
}

pub struct Filed {
    pub id: String,
    pub path: PathBuf,
    pub text: String,
    pub scenario: Arc<Scenario>,
}

/// Every puzzle, or else the first fault: a pack with one missing would be handed out unnoticed.
pub fn puzzles(folder: &Path, overrides: &Overrides) -> Result<Vec<Filed>, String> {
    let cannot_read = |path: &Path, why: String| format!("cannot read {}: {why}", path.display());
    let mut ids = HashSet::new();
    let read = |(id, path): (String, PathBuf)| {
        if !ids.insert(id.clone()) {
            return Err(format!("two files in {} have the id {}; rename one", folder.display(), quoted(&id)));
        }
        let text = files::read_text(&path, MAX_FILE_BYTES).map_err(|why| cannot_read(&path, why))?;
        let scenario = checked(&text, overrides).map_err(|why| format!("{} {why}", path.display()))?;
        Ok(Filed { id, path, text, scenario })
    };
    let found = files(folder).map_err(|error| cannot_read(folder, error.to_string()))?;
    let puzzles = found.map(read).collect::<Result<Vec<_>, _>>()?;
    if puzzles.is_empty() {
        Err(format!("{} holds no .river or .json file", folder.display()))
    } else {
        Ok(puzzles)
    }
}
