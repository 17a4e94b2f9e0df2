//! Writing a file so that a failure leaves the old one, and a success changes nothing but its bytes.
//!
//! The usual way is a temporary file that is given the old one's owner, permissions and attributes and
//! is then renamed over it. Where no such stand-in can be made (the file has other hard links, belongs
//! to somebody else, or lies in a read-only folder), the file is written in place.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{folder_of, link_target};

/// A write that is prepared, and has not touched its target yet.
#[derive(Debug)]
pub enum Staged<'a> {
    Rename {
        temporary: NamedTempFile,
        target: PathBuf,
    },
    InPlace {
        file: File,
        bytes: &'a [u8],
    },
    /// A device or a pipe, which has no contents to keep.
    Stream {
        path: PathBuf,
        bytes: &'a [u8],
    },
}

pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Staged::new(path, bytes)?.commit()
}

impl<'a> Staged<'a> {
    pub fn new(path: &Path, bytes: &'a [u8]) -> io::Result<Self> {
        let target = link_target(path);
        let mut temporary = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => temporary_beside(&target, 0o666)?,
            Err(error) => return Err(error),
            Ok(old) if !old.is_file() => return Ok(Self::Stream { path: path.into(), bytes }),
            // A rename would get past the file's own protection.
            Ok(old) if old.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            Ok(_) => {
                let file = File::options().read(true).write(true).open(path)?;
                match stand_in(&file, &target) {
                    Ok(temporary) => temporary,
                    Err(_) => return Ok(Self::InPlace { file, bytes }),
                }
            }
        };
        temporary.as_file_mut().write_all(bytes)?;
        temporary.as_file().sync_all()?;
        Ok(Self::Rename { temporary, target })
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Self::Rename { temporary, target } => match temporary.persist(&target) {
                Ok(_) => {
                    sync_folder(folder_of(&target));
                    Ok(())
                }
                // A file that is mounted by itself, as into a container, cannot be renamed over.
                Err(failure) if failure.error.kind() == io::ErrorKind::ResourceBusy => {
                    let file = File::options().read(true).write(true).open(&target)?;
                    write_in_place(file, &fs::read(failure.file.path())?)
                }
                Err(failure) => Err(failure.error),
            },
            Self::InPlace { file, bytes } => write_in_place(file, bytes),
            Self::Stream { path, bytes } => fs::write(path, bytes),
        }
    }
}

/// Makes a rename last through a power cut, on systems where a folder can be synced.
pub fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

/// The part that makes the file longer is written first, so a full disk fails before anything is lost.
fn write_in_place(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let mut replaced = Vec::new();
    (&file).take(bytes.len() as u64).read_to_end(&mut replaced)?;
    let (head, growth) = bytes.split_at(replaced.len());
    let written = file.write_all(growth).and_then(|()| file.rewind()).and_then(|()| file.write_all(head));
    if written.is_err() {
        let _ =
            file.set_len(old_length).and_then(|()| file.rewind()).and_then(|()| file.write_all(&replaced));
        return written;
    }
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// Its name is short and its own, since the target's may already be as long as a name can be.
fn temporary_beside(target: &Path, mode: u32) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".riverx-").make_in(folder_of(target), |path| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
        #[cfg(not(unix))]
        let _ = mode;
        options.write(true).create_new(true).open(path)
    })
}

/// An empty file that can take the old one's place with nobody noticing.
#[cfg(unix)]
fn stand_in(old: &File, target: &Path) -> io::Result<NamedTempFile> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let metadata = old.metadata()?;
    if metadata.nlink() != 1 {
        return Err(io::Error::other("a rename would split the hard links"));
    }
    let temporary = temporary_beside(target, 0o600)?;
    let new = temporary.as_file();
    fchown(new, Some(metadata.uid()), Some(metadata.gid()))?;
    // On Linux the access control list is one of the attributes, and a new file inherits its folder's.
    let names = |file: &File| file.list_xattr().into_iter().flatten();
    for name in names(old).chain(names(new)) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    new.set_permissions(metadata.permissions())?;
    Ok(temporary)
}

/// On Windows a new file has its folder's permissions, and not the old one's, so the old one is written in place.
#[cfg(not(unix))]
fn stand_in(_: &File, _: &Path) -> io::Result<NamedTempFile> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn saved_over(name: &str, prepare: impl FnOnce(&Path)) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, "the old and longer text").unwrap();
        prepare(&path);
        save(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        (folder, path)
    }

    #[test]
    fn hard_links_stay_one_file() {
        let (_folder, path) = saved_over("a", |path| fs::hard_link(path, path.with_file_name("b")).unwrap());
        assert_eq!(fs::read_to_string(path.with_file_name("b")).unwrap(), "new");
    }

    #[test]
    fn the_longest_name_can_be_saved_and_nothing_is_left_beside_it() {
        let (folder, _) = saved_over(&"n".repeat(255), |_| {});
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// The first of these folders whose file system has extended attributes serves.
    #[test]
    fn extended_attributes_are_kept() {
        let tagged = |parent: &Path| {
            let file = NamedTempFile::new_in(parent).ok()?;
            xattr::set(file.path(), "user.tag", b"blue").ok().map(|()| file)
        };
        let parents = [&std::env::temp_dir(), Path::new(env!("CARGO_MANIFEST_DIR")), Path::new("/dev/shm")];
        let file =
            parents.into_iter().find_map(tagged).expect("set TMPDIR to a folder with extended attributes");
        let staged = Staged::new(file.path(), b"new").unwrap();
        assert!(matches!(staged, Staged::Rename { .. }), "writing in place would keep them anyway");
        staged.commit().unwrap();
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "new");
        assert_eq!(xattr::get(file.path(), "user.tag").unwrap().unwrap(), b"blue");
    }
}
