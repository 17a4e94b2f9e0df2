//! What reaches the app, and what it asks the shell to do.

use std::path::PathBuf;

use super::document::{Origin, Recovery};
use crate::export::Format;
use crate::insight::explain::Explanation;
use crate::library::Summary;
use crate::puzzle::Plan;
use crate::report::Report;
use crate::sabr;
use crate::search::Stop;
use crate::solver::Solution;

/// A file's bytes, or `None` if there is no such file.
pub type Contents = Option<Vec<u8>>;

pub enum Event {
    Terminal(crossterm::event::Event),
    /// A time that the app asked to be woken at has come.
    Tick,
    Opened(Origin, Result<Contents, String>),
    /// What was to be opened is a folder.
    FolderChosen(PathBuf),
    /// The open file is no longer what it was.
    Changed(Contents),
    Listed(Vec<(PathBuf, Summary)>),
    Saved(PathBuf, SaveResult),
    /// Edits were rescued when an earlier run was killed.
    Found(Recovery),
    Finished(JobId, Answer),
}

pub enum SaveResult {
    Written,
    /// The file is not what the app took it to be, and was left alone.
    Unexpected(Vec<u8>),
    Failed(String),
}

pub enum Effect {
    Start(Job),
    Open(PathBuf),
    /// Writes only over `expected`, or where there is no file.
    Save {
        path: PathBuf,
        bytes: Vec<u8>,
        expected: Contents,
    },
    /// Watches this file, known to hold these contents.
    Watch(Option<(PathBuf, Contents)>),
    /// Keeps the app told of the puzzles in a folder.
    List(Option<PathBuf>),
    /// Looks for rescued edits of this document, or of any.
    SeekRecovery(Option<Origin>),
    ForgetRecovery(PathBuf),
    Copy(String),
    Mouse(bool),
    Quit,
}

pub type JobId = u64;

/// Work for a background thread.
pub struct Job {
    pub id: JobId,
    pub work: Box<dyn FnOnce() -> Answer + Send>,
}

pub enum Answer {
    Solution(Solution),
    Run(sabr::Answer),
    Explanation(Result<Explanation, Stop>),
    /// The best way on from the game's position.
    Finish(Result<Option<Plan>, Stop>),
    Alternatives(Result<Vec<Plan>, Stop>),
    /// With a plan to show in the river, if it is about one.
    Report(Report, Option<Plan>),
    WouldOverwrite(Format, PathBuf),
    Crashed(String),
}

impl Job {
    /// A panic ends the job, not the workbench.
    pub fn run(self) -> Event {
        let answer =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(self.work)).unwrap_or_else(|panic| {
                let message = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Answer::Crashed(message.unwrap_or("no message").into())
            });
        Event::Finished(self.id, answer)
    }
}
