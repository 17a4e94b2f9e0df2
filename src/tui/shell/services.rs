//! The effects that touch the disk. They run on the app's own thread, so a read can never be
//! overtaken by a save.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::listing::Listing;
use super::recovery::RecoveryStore;
use super::results::ResultStore;
use crate::base::encoding::MAX_FILE_BYTES;
use crate::base::files;
use crate::tui::app::App;
use crate::tui::document::{Contents, Origin};
use crate::tui::event::{Effect, Event, RecoveryTask, SaveResult};
use crate::tui::job::Job;

/// The effects that need a terminal or a thread.
pub enum Request {
    Start(Job),
    Copy(String),
    Mouse { is_captured: bool },
    Quit,
}

pub struct Services {
    pub recoveries: RecoveryStore,
    results: ResultStore,
    /// Whether edits were discarded in this run, and kept aside.
    pub has_set_aside: bool,
    /// The open file, and what came of last reading it.
    file: Option<(PathBuf, Result<Contents, String>)>,
    /// Whether the file was gone or empty at the last look.
    is_file_in_doubt: bool,
    listed: Option<Listing>,
    folders: Vec<PathBuf>,
}

/// A missing file opens as a new one, if it could be saved.
pub fn open(path: &Path) -> Result<Contents, String> {
    match files::read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())? {
        None if !files::folder_of(path).is_dir() => Err("its folder does not exist".into()),
        None if path.extension().is_none() => {
            Err("there is no such file or built-in puzzle; a new file needs an ending such as .json".into())
        }
        contents => Ok(contents),
    }
}

fn save(path: &Path, bytes: &[u8], expected: &Contents) -> std::io::Result<SaveResult> {
    match files::read(path, MAX_FILE_BYTES)? {
        Some(found) if Some(&found) != expected.as_ref() && found != bytes => {
            Ok(SaveResult::Unexpected(found))
        }
        _ if bytes.len() > MAX_FILE_BYTES => {
            Err(std::io::Error::other("it would pass the limit of 4 MiB, and not open again"))
        }
        found => {
            if found.is_none() {
                std::fs::create_dir_all(files::folder_of(path))?;
            }
            files::save(path, bytes).map(|()| SaveResult::Written)
        }
    }
}

impl Services {
    pub fn new(state_folder: Option<&Path>) -> Self {
        Self {
            recoveries: RecoveryStore::in_state_folder(state_folder),
            results: ResultStore::in_state_folder(state_folder),
            has_set_aside: false,
            file: None,
            is_file_in_doubt: false,
            listed: None,
            folders: Vec::new(),
        }
    }

    /// The folders in which a change may matter.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Carries effects out, and those that follow from telling the app how they went.
    pub fn perform(&mut self, app: &mut App, effects: Vec<Effect>) -> Vec<Request> {
        let mut effects = VecDeque::from(effects);
        let mut requests = Vec::new();
        while let Some(effect) = effects.pop_front() {
            let mut event = None;
            match effect {
                Effect::Open(path) if path.is_dir() => event = Some(Event::FolderChosen(path)),
                Effect::Open(path) => event = Some(Event::Opened(Origin::File(path.clone()), open(&path))),
                Effect::Save { path, bytes, expected } => {
                    let result = save(&path, &bytes, &expected)
                        .unwrap_or_else(|error| SaveResult::Failed(error.to_string()));
                    event = Some(Event::Saved(path, result));
                }
                Effect::Watch(file) => {
                    self.file = file.map(|(path, contents)| (path, Ok(contents)));
                    self.find_folders();
                }
                Effect::List(folder) => {
                    self.listed = folder.map(Listing::of);
                    self.find_folders();
                    event = self.look_at_folder();
                }
                Effect::Recovery(task) => {
                    event = self
                        .recover(task)
                        .unwrap_or_else(|error| Some(Event::BackupFailed(error.to_string())))
                }
                Effect::ReadResults => event = Some(Event::Results(Ok(self.results.read()))),
                Effect::KeepResult(puzzle, record) => {
                    let results = self.results.add(puzzle, record).map_err(|error| error.to_string());
                    event = Some(Event::Results(results));
                }
                Effect::Complete(typed) => event = Some(Event::Completed(super::paths::complete(&typed))),
                Effect::Start(job) => requests.push(Request::Start(job)),
                Effect::Copy(text) => requests.push(Request::Copy(text)),
                Effect::Mouse { is_captured } => requests.push(Request::Mouse { is_captured }),
                Effect::Quit => {
                    requests.push(Request::Quit);
                    // The edits that were just given up must not be written again as lost.
                    effects.retain(|effect| !matches!(effect, Effect::Recovery(_)));
                }
            }
            if let Some(event) = event {
                effects.extend(app.update(event, app.workspace.now));
            }
        }
        requests
    }

    fn recover(&mut self, task: RecoveryTask) -> std::io::Result<Option<Event>> {
        let store = &mut self.recoveries;
        match task {
            RecoveryTask::Keep(recovery) => drop(store.keep(&recovery)?),
            RecoveryTask::Remove => store.remove_own(),
            RecoveryTask::Adopt(file) => store.adopt(file),
            RecoveryTask::SetAside(recovery) => {
                store.set_aside(recovery)?;
                self.has_set_aside = true;
            }
            RecoveryTask::SeekLost(origin) => {
                return Ok(store.find_lost(origin.as_ref()).map(Some).map(Event::Found));
            }
            RecoveryTask::SeekDiscarded(origin) => {
                return Ok(Some(Event::Found(store.find_discarded(&origin))));
            }
        }
        Ok(None)
    }

    fn find_folders(&mut self) {
        let of_file = self
            .file
            .iter()
            .flat_map(|(path, _)| [path.clone(), files::link_target(path)])
            .map(|path| files::folder_of(&path).to_owned());
        self.folders = of_file.chain(self.listed.iter().map(|listed| listed.folder.clone())).collect();
        self.folders.sort();
        self.folders.dedup();
    }

    /// Whatever differs from the last look.
    pub fn look_again(&mut self) -> Vec<Event> {
        self.look_at_file().into_iter().chain(self.look_at_folder()).collect()
    }

    fn look_at_file(&mut self) -> Option<Event> {
        let (path, known) = self.file.as_mut()?;
        let found = files::read(path, MAX_FILE_BYTES).map_err(|error| error.to_string());
        // Some editors empty or remove a file on the way to saving it, so that must be seen twice.
        let is_blank =
            found != *known && found.as_ref().is_ok_and(|found| found.as_ref().is_none_or(Vec::is_empty));
        self.is_file_in_doubt = is_blank && !self.is_file_in_doubt;
        (found != *known && !self.is_file_in_doubt).then(|| {
            known.clone_from(&found);
            Event::Changed(found)
        })
    }

    fn look_at_folder(&mut self) -> Option<Event> {
        self.listed.as_mut()?.look_again().map(Event::Listed)
    }
}
