//! The files of a folder of puzzles or of answers.

use std::io;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::rows::{Id, Row};
use crate::answer::MAX_PLAN_BYTES;
use crate::base::files;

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
    // A fault further down costs only one row, but this one leaves nothing to mark.
    std::fs::read_dir(folder)?;
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).follow_links(true).sort_by(|one, other| {
        natord::compare(&one.file_name().to_string_lossy(), &other.file_name().to_string_lossy())
    });
    Ok(walk.into_iter().filter_entry(|entry| !is_clutter(entry)))
}

/// A row for each file at any depth, and for each folder that was handed in empty.
pub fn answers(folder: &Path) -> io::Result<impl Iterator<Item = Row> + use<>> {
    let root = folder.to_owned();
    let id = move |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap_or(path).iter().map(|part| part.to_string_lossy());
        Id::Path(parts.collect::<Vec<_>>().join("/"))
    };
    Ok(entries(folder, usize::MAX)?.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => {
            let is_empty = entries(entry.path(), 1).is_ok_and(|mut inside| inside.next().is_none());
            is_empty.then(|| Row { id: id(entry.path()), answer: Err("the folder holds no file".into()) })
        }
        Ok(entry) => {
            let answer = files::read_any_text(entry.path(), MAX_PLAN_BYTES);
            Some(Row { id: id(&entry.path().with_extension("")), answer })
        }
        Err(error) => {
            Some(Row { id: id(error.path().unwrap_or(Path::new(""))), answer: Err(error.to_string()) })
        }
    }))
}
