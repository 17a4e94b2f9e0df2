//! Reading and saving files with care.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::encoding;

/// The folder that holds a path; `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn are_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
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

/// Replaces a file whole or not at all, keeping its permissions and any link to it.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = link_target(path);
    if let Ok(metadata) = fs::metadata(&target) {
        // A rename would get past the file's own protection.
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        fs::OpenOptions::new().write(true).open(&target)?;
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(&target)?;
    file.write_all(bytes)?;
    file.commit()
}
