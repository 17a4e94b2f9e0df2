//! The files of a folder of puzzles or of answers.

use std::path::{Path, PathBuf};

use crate::cli::input::{Input, Invalid};

/// They come in the order of their names, without the hidden ones.
pub fn files_in(input: &mut Input, folder: &Path) -> Result<Vec<PathBuf>, Invalid> {
    let entries = std::fs::read_dir(folder)
        .or_else(|error| input.refuse(format!("cannot read {}: {error}", folder.display())))?;
    let is_shown = |entry: &std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let mut files: Vec<PathBuf> =
        entries.flatten().filter(is_shown).map(|entry| entry.path()).filter(|path| !path.is_dir()).collect();
    files.sort_by(|one, other| natord::compare(&one.to_string_lossy(), &other.to_string_lossy()));
    Ok(files)
}
