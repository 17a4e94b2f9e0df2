//! Reading files up to a size, and saving them whole or not at all.
//!
//! `save(path, bytes)` writes beside the file and then renames, so a full disk leaves the old file as it was.

mod save;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use save::{Staged, save, sync_folder};

use crate::base::encoding::{self, Decoded, Undecodable};

/// The folder that holds a path; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file, by symbolic or hard links too. `-` is standard input.
#[cfg(unix)]
pub fn are_same(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| {
        let file = fs::metadata(if path == "-" { Path::new("/dev/stdin") } else { path }).ok()?;
        file.is_file().then(|| (file.dev(), file.ino()))
    };
    one == other || identity(one).is_some_and(|one| identity(other) == Some(one))
}

#[cfg(not(unix))]
pub fn are_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Where the program keeps what it remembers between runs.
pub fn state_folder() -> Option<PathBuf> {
    dirs::state_dir().or_else(dirs::data_local_dir).map(|state| state.join("riverx-tui"))
}

/// The bytes of a plain file, up to just past the limit; `None` if there is no such file.
pub fn read(path: &Path, most: usize) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        // Opening a pipe could wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a plain file")),
        _ => encoding::read_up_to(fs::File::open(path)?, most).map(Some),
    }
}

/// Where a chain of symbolic links ends, even if nothing is there.
pub fn link_target(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |path: &PathBuf| fs::read_link(path).ok().map(|target| folder_of(path).join(target));
    std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

type Decoder = fn(&[u8], usize) -> Result<Decoded, Box<Undecodable>>;

fn text_of(path: &Path, most: usize, decode: Decoder) -> Result<String, String> {
    let bytes = read(path, most).map_err(|error| error.to_string())?.ok_or("there is no such file")?;
    Ok(decode(&bytes, most).map_err(|fault| fault.diagnostic.placed_in(&fault.readable))?.text)
}

/// A file's text, or in words why it cannot be had.
pub fn read_text(path: &Path, most: usize) -> Result<String, String> {
    text_of(path, most, encoding::decode)
}

/// The same, with [`encoding::decode_any`].
pub fn read_any_text(path: &Path, most: usize) -> Result<String, String> {
    text_of(path, most, encoding::decode_any)
}
