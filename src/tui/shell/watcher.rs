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
    Stirred,
    Watch(Vec<PathBuf>),
}

pub struct Watcher {
    signals: Sender<Signal>,
    folders: Vec<PathBuf>,
}

impl Watcher {
    pub fn start(messages: Sender<Message>) -> std::io::Result<Self> {
        let (signals, receiver) = channel();
        let stirred = signals.clone();
        // Without CORE, our own reading of the file would count as a change.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let native = RecommendedWatcher::new(move |_| drop(stirred.send(Signal::Stirred)), config).ok();
        std::thread::Builder::new().spawn(move || watch(native, &receiver, &messages))?;
        Ok(Self { signals, folders: Vec::new() })
    }

    pub fn watch(&mut self, folders: &[PathBuf]) {
        if folders != self.folders {
            self.folders = folders.into();
            let _ = self.signals.send(Signal::Watch(folders.into()));
        }
    }
}

fn watch(mut native: Option<RecommendedWatcher>, signals: &Receiver<Signal>, messages: &Sender<Message>) {
    let (mut watched, mut wanted) = (Vec::<PathBuf>::new(), Vec::new());
    let (mut wait, mut stirred_at) = (POLL, None::<Instant>);
    loop {
        match signals.recv_timeout(wait) {
            Ok(Signal::Watch(folders)) => wanted = folders,
            Ok(Signal::Stirred) if stirred_at.get_or_insert_with(Instant::now).elapsed() < LONGEST_WAIT => {
                wait = QUIET;
                continue;
            }
            Ok(Signal::Stirred) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        // A folder may have been replaced by another of its name, so each watch is set anew.
        let is_watching = native.as_mut().is_some_and(|native| {
            watched.iter().for_each(|folder| drop(native.unwatch(folder)));
            wanted.iter().filter(|folder| native.watch(folder, RecursiveMode::NonRecursive).is_err()).count()
                == 0
        });
        watched.clone_from(&wanted);
        // After a change there is one more look soon, in case the file was caught half-written.
        wait = if stirred_at.take().is_some() || !is_watching { LONGEST_WAIT } else { POLL };
        if messages.send(Message::LookAgain).is_err() {
            return;
        }
    }
}
