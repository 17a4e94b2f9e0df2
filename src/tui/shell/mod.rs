//! The thin shell around the app: the terminal, signals, threads and the disk, fed through one channel.

mod headless;
mod input;
mod listing;
mod paths;
mod recovery;
mod results;
mod services;
mod terminal;
mod watcher;

use std::io::{IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use color_eyre::eyre::{Result, WrapErr, bail, eyre};
use crossterm::event::Event as Input;
pub use headless::Headless;

use self::recovery::RecoveryStore;
use self::services::{Request, Services};
use self::terminal::Screen;
use self::watcher::Watcher;
use super::Settings;
use super::app::{App, Opening};
use super::document::{Document, Origin};
use super::event::{Effect, Event};
use super::job::{Job, JobOutput};
use crate::base::words::printable;
use crate::library;

enum Message {
    App(Event),
    /// Something may have changed on disk.
    LookAgain,
    /// A signal, or the loss of the terminal, with the exit code for it.
    Terminate(u8),
    Suspend,
    /// The process goes on after being stopped, perhaps by a signal that it could not see.
    Continue,
}

/// The exit codes of a process that lost its terminal, and of one that panicked.
const HUNG_UP: u8 = 129;
const PANICKED: u8 = 101;
const NO_THREAD: &str = "the workbench needs a few threads, and the system gives none (see `ulimit -u`)";
/// Events that arrive together are all handled before the next frame, but for no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

fn opening(path: Option<&Path>, recoveries: &RecoveryStore) -> Result<Opening> {
    let Some(path) = path else { return Ok(Opening::Library { folder: None }) };
    let (origin, contents) = match library::find(path).filter(|_| !path.exists()) {
        _ if path.is_dir() => return Ok(Opening::Library { folder: Some(path.into()) }),
        Some(entry) => (Origin::BuiltIn(entry.file.into()), Ok(None)),
        None => (Origin::File(path.into()), services::open(path)),
    };
    match contents.and_then(|contents| Document::new(origin.clone(), contents)) {
        Ok(document) => Ok(Opening::Document(document)),
        // The last good text of a damaged file is worth more than an error.
        Err(_) if recoveries.find_lost(Some(&origin)).is_some() => Ok(Opening::Rescue(origin)),
        Err(why) => Err(eyre!("cannot open {}: {why}", path.display())),
    }
}

pub fn run(path: Option<&Path>, settings: Settings) -> Result<ExitCode> {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        bail!("the workbench needs a terminal; without one, use `riverx-tui solve FILE`");
    }
    let services = Services::new(crate::base::files::state_folder().as_deref());
    let opening = opening(path, &services.recoveries)?;
    let (sender, messages) = channel();
    input::forward_signals(sender.clone()).wrap_err(NO_THREAD)?;
    let watcher = Watcher::start(sender.clone()).wrap_err(NO_THREAD)?;
    let erase_key = input::EraseKey::of_terminal();
    let screen = Screen::new(settings.mouse).wrap_err("cannot set up the terminal")?;
    input::forward_keys(erase_key, sender.clone()).wrap_err(NO_THREAD)?;
    let (mut app, effects) = App::new(opening, settings, Screen::area()?, Instant::now());
    let panics = terminal::hold_panics();
    let mut shell = Shell { services, watcher, sender, screen };
    let code = catch_unwind(AssertUnwindSafe(|| shell.run(&mut app, effects, &messages))).unwrap_or(PANICKED);
    let rescued = exit_message(&app, &mut shell.services, code);
    drop(shell);
    let report = panics.lock().ok().and_then(|mut report| report.take()).filter(|_| code == PANICKED);
    for line in report.into_iter().chain(rescued) {
        // The terminal may be gone.
        let _ = writeln!(std::io::stderr(), "{line}");
    }
    Ok(code.into())
}

/// Unless the user ended the run, unsaved edits go to the recovery file. Returns a line that says where.
fn exit_message(app: &App, services: &mut Services, code: u8) -> Option<String> {
    if code == 0 {
        let how = "To get the discarded edits back, press Ctrl+P in the workbench and type \"discarded\".";
        return services.has_set_aside.then(|| how.into());
    }
    app.workspace.unsaved_edits().map(|recovery| match services.recoveries.keep(&recovery) {
        Ok(file) => format!(
            "Your unsaved edits are in {}, and will be offered next time.",
            printable(&file.to_string_lossy())
        ),
        Err(error) => format!(
            "Your unsaved edits could not be kept ({error}). Here they are:\n{}",
            app.workspace.editor.text().lines().map(printable).collect::<Vec<_>>().join("\n")
        ),
    })
}

/// The next message, or a timeout at the time to wake.
fn wait(messages: &Receiver<Message>, wake: Option<Instant>) -> Result<Message, RecvTimeoutError> {
    match wake {
        Some(wake) => messages.recv_timeout(wake.saturating_duration_since(Instant::now())),
        None => messages.recv().map_err(RecvTimeoutError::from),
    }
}

struct Shell {
    services: Services,
    watcher: Watcher,
    sender: Sender<Message>,
    screen: Screen,
}

impl Shell {
    /// Returns the exit code.
    fn run(&mut self, app: &mut App, effects: Vec<Effect>, messages: &Receiver<Message>) -> u8 {
        let mut ending = self.perform(app, effects);
        let mut stale_since = Some(Instant::now());
        while ending.is_none() {
            let is_overdue = stale_since.is_some_and(|since| since.elapsed() > LONGEST_BATCH);
            let waiting = if is_overdue { None } else { messages.try_recv().ok() };
            if waiting.is_none() && stale_since.take().is_some() && self.screen.draw(app).is_err() {
                return HUNG_UP;
            }
            let message = match waiting {
                Some(message) => Ok(message),
                None => wait(messages, app.next_wake()),
            };
            let mut events = match message {
                Ok(Message::App(event)) => vec![event],
                Ok(Message::LookAgain) if std::io::stdout().is_terminal() => self.services.look_again(),
                Ok(Message::Terminate(code)) => return code,
                Ok(Message::Suspend) => {
                    let effects = app.update(Event::Suspending, Instant::now());
                    ending = self.perform(app, effects);
                    self.screen.suspend();
                    Vec::new()
                }
                Ok(Message::Continue) => {
                    self.screen.leave();
                    Vec::new()
                }
                Err(RecvTimeoutError::Timeout) => vec![Event::Tick],
                Ok(Message::LookAgain) | Err(RecvTimeoutError::Disconnected) => return HUNG_UP,
            };
            // Tried on every message, since a job that is moved to the foreground while it runs gets no signal.
            match self.screen.resume().and_then(|has_resumed| has_resumed.then(Screen::area).transpose()) {
                Ok(area) => {
                    events.extend(area.map(|area| Event::Terminal(Input::Resize(area.width, area.height))))
                }
                Err(_) => return HUNG_UP,
            }
            for event in events {
                stale_since.get_or_insert_with(Instant::now);
                let effects = app.update(event, Instant::now());
                ending = ending.or(self.perform(app, effects));
            }
        }
        ending.unwrap_or(0)
    }

    fn start(&self, job: Job) {
        let id = job.id;
        let finished = move |output| Message::App(Event::Finished(id, output));
        let sender = self.sender.clone();
        if let Err(error) =
            std::thread::Builder::new().spawn(move || sender.send(finished(job.run())).is_ok())
        {
            let why = format!("The system gives no thread for the work: {error}");
            let _ = self.sender.send(finished(JobOutput::Failed(why)));
        }
    }

    /// Returns the exit code, if the run is to end.
    fn perform(&mut self, app: &mut App, effects: Vec<Effect>) -> Option<u8> {
        for request in self.services.perform(app, effects) {
            let done = match request {
                Request::Quit => return Some(0),
                Request::Start(job) => {
                    self.start(job);
                    Ok(())
                }
                Request::Copy(text) => self.screen.copy(&text),
                Request::Mouse { is_captured } => self.screen.capture_mouse(is_captured),
            };
            if done.is_err() {
                return Some(HUNG_UP);
            }
        }
        self.watcher.watch(self.services.folders());
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::editor::EditKind;

    #[test]
    fn a_panic_in_the_workbench_leaves_the_edits_in_a_recovery_file() {
        let folder = tempfile::tempdir().unwrap();
        let mut services = Services::new(Some(folder.path()));
        let library = Opening::Library { folder: None };
        let (mut app, _) = App::new(library, Settings::default(), Default::default(), Instant::now());
        app.workspace.editor.insert("// mine\n", EditKind::Whole);
        assert!(exit_message(&app, &mut services, PANICKED).unwrap().contains("offered next time"));
        drop(services);
        let found = RecoveryStore::in_state_folder(Some(folder.path())).find_lost(None);
        assert!(found.unwrap().text.starts_with("// mine\n{"));
    }
}
