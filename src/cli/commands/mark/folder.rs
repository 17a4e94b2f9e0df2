//! The files of a folder of answers.

use std::io;
use std::path::Path;

use super::rows::{Id, Row};
use crate::answer::MAX_PLAN_BYTES;
use crate::base::files;
use crate::load::folder::entries;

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
            is_empty.then(|| Row::bare(id(entry.path()), Err("the folder holds no file".into())))
        }
        Ok(entry) => {
            let answer = files::read_any_text(entry.path(), MAX_PLAN_BYTES);
            Some(Row::bare(id(&entry.path().with_extension("")), answer))
        }
        Err(error) => Some(Row::bare(id(error.path().unwrap_or(Path::new(""))), Err(error.to_string()))),
    }))
}
