//! Says "look again" once the watched folders have gone quiet, and every so often regardless.
//!
//! Folders are watched, not files, since saving by rename ends a watch on a file.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Message;

const QUIET: Duration = Duration::from_millis(60);
/// A storm of changes is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// For folders that send no events, as on a network.
const POLL: Duration = Duration::from_secs(1);

enum Signal {
    Changed,
    Watch(Vec<PathBuf>),
}

pub struct Watcher {
    signals: Sender<Signal>,
    folders: Vec<PathBuf>,
}

impl Watcher {
    pub fn start(messages: Sender<Message>) -> std::io::Result<Self> {
        let (signals, receiver) = channel();
        let changes = signals.clone();
        // Without CORE, our own reading of the file would count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let native = RecommendedWatcher::new(move |_| drop(changes.send(Signal::Changed)), config).ok();
        std::thread::Builder::new().spawn(move || watch(native, &receiver, &messages))?;
        Ok(Self { signals, folders: Vec::new() })
    }

    pub fn watch(&mut self, folders: Vec<PathBuf>) {
        if folders != self.folders {
            self.folders.clone_from(&folders);
            let _ = self.signals.send(Signal::Watch(folders));
        }
    }
}

fn watch(mut native: Option<RecommendedWatcher>, signals: &Receiver<Signal>, messages: &Sender<Message>) {
    let mut watched = Vec::<PathBuf>::new();
    let mut wanted = Vec::new();
    let mut wait = POLL;
    let mut changed_at = None::<Instant>;
    loop {
        match signals.recv_timeout(wait) {
            Ok(Signal::Watch(folders)) => wanted = folders,
            Ok(Signal::Changed) if changed_at.get_or_insert_with(Instant::now).elapsed() < LONGEST_WAIT => {
                wait = QUIET;
                continue;
            }
            Ok(Signal::Changed) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        // A folder may have been replaced by another of its name, so each watch is set anew.
        let is_watching = native.as_mut().is_some_and(|native| {
            for folder in &watched {
                let _ = native.unwatch(folder);
            }
            let mut watches_all = true;
            for folder in &wanted {
                watches_all &= native.watch(folder, RecursiveMode::NonRecursive).is_ok();
            }
            watches_all
        });
        watched.clone_from(&wanted);
        // After a change there is one more look soon, in case the file was caught half-written.
        wait = if changed_at.take().is_some() || !is_watching { LONGEST_WAIT } else { POLL };
        if messages.send(Message::LookAgain).is_err() {
            return;
        }
    }
}
