//! The thin shell around the app: the terminal, signals, threads and the disk, fed through one channel.

mod headless;
mod recovery;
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
pub use headless::Headless;

use self::recovery::RecoveryStore;
use self::services::{Request, Services};
use self::terminal::Screen;
use self::watcher::Watcher;
use super::Settings;
use super::app::{App, Opening};
use super::document::{Document, Origin};
use super::event::{Effect, Event};
use crate::library;
use crate::words::printable;

enum Message {
    App(Event),
    /// Something may have changed on disk.
    LookAgain,
    /// A signal, or the loss of the terminal, with the exit code for it.
    Terminate(u8),
}

const HUNG_UP: u8 = 129;
/// Events that arrive together are all handled before the next frame, but for no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

fn opening(path: Option<&Path>) -> Result<Opening> {
    let Some(path) = path else { return Ok(Opening::Library { folder: None }) };
    let (origin, contents) = match library::find(path).filter(|_| !path.exists()) {
        _ if path.is_dir() => return Ok(Opening::Library { folder: Some(path.into()) }),
        Some(entry) => (Origin::BuiltIn(entry.file.into()), Ok(None)),
        None => (Origin::File(path.into()), services::open(path)),
    };
    contents
        .and_then(|contents| Document::new(origin, contents))
        .map(Opening::Document)
        .map_err(|why| eyre!("cannot open {}: {why}", path.display()))
}

pub fn run(path: Option<&Path>, settings: Settings) -> Result<ExitCode> {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        bail!("the workbench needs a terminal; without one, use `riverx-tui solve FILE`");
    }
    let opening = opening(path)?;
    let (sender, messages) = channel();
    terminal::forward_signals(sender.clone()).wrap_err("cannot listen for signals")?;
    let panics = terminal::hold_panics();
    let mut screen = Screen::enter(settings.mouse).wrap_err("cannot set up the terminal")?;
    terminal::forward_input(sender.clone());
    let (mut app, effects) = App::new(opening, settings, screen.area()?, Instant::now());
    let store = RecoveryStore::of_user();
    let mut shell = Shell {
        services: Services::new(store.clone()),
        watcher: Watcher::start(sender.clone()),
        sender,
        screen: &mut screen,
    };
    let (code, rescued) = guarded(&mut app, &store, |app| shell.run(app, effects, &messages));
    drop(screen);
    let report = panics.lock().ok().and_then(|mut report| report.take()).filter(|_| code == PANICKED);
    for line in report.into_iter().chain(rescued) {
        // The terminal may be gone.
        let _ = writeln!(std::io::stderr(), "{line}");
    }
    Ok(code.into())
}

const PANICKED: u8 = 101;

/// Runs a session. Unless the user ends it, unsaved edits go to a recovery file, and a line says where.
fn guarded(
    app: &mut App,
    store: &RecoveryStore,
    session: impl FnOnce(&mut App) -> u8,
) -> (u8, Option<String>) {
    let code = catch_unwind(AssertUnwindSafe(|| session(app))).unwrap_or(PANICKED);
    let rescued = app.rescue().filter(|_| code != 0).map(|recovery| match store.keep(recovery) {
        Ok(file) => {
            app.restored_from.iter().for_each(|older| RecoveryStore::forget(older));
            format!(
                "Your unsaved edits are in {}, and will be offered next time.",
                printable(&file.to_string_lossy())
            )
        }
        Err(error) => format!(
            "Your unsaved edits could not be kept ({error}). Here they are:\n{}",
            app.editor.text().lines().map(printable).collect::<Vec<_>>().join("\n")
        ),
    });
    (code, rescued)
}

struct Shell<'a> {
    services: Services,
    watcher: Watcher,
    sender: Sender<Message>,
    screen: &'a mut Screen,
}

impl Shell<'_> {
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
            let message = waiting.ok_or(()).or_else(|()| match app.next_wake() {
                Some(wake) => messages.recv_timeout(wake.saturating_duration_since(Instant::now())),
                None => messages.recv().map_err(RecvTimeoutError::from),
            });
            let events = match message {
                Ok(Message::App(event)) => vec![event],
                Ok(Message::LookAgain) if std::io::stdout().is_terminal() => self.services.look_again(),
                Ok(Message::Terminate(code)) => return code,
                Err(RecvTimeoutError::Timeout) => vec![Event::Tick],
                Ok(Message::LookAgain) | Err(RecvTimeoutError::Disconnected) => return HUNG_UP,
            };
            for event in events {
                stale_since.get_or_insert_with(Instant::now);
                let effects = app.update(event, Instant::now());
                ending = ending.or(self.perform(app, effects));
            }
        }
        ending.unwrap_or(0)
    }

    fn perform(&mut self, app: &mut App, effects: Vec<Effect>) -> Option<u8> {
        for request in self.services.perform(app, effects) {
            let done = match request {
                Request::Quit => return Some(0),
                Request::Start(job) => {
                    let (sender, id) = (self.sender.clone(), job.id);
                    if let Err(error) = std::thread::Builder::new()
                        .spawn(move || sender.send(Message::App(job.run())).is_ok())
                    {
                        let _ = self.sender.send(Message::App(Event::Finished(
                            id,
                            super::event::Answer::Crashed(error.to_string()),
                        )));
                    }
                    Ok(())
                }
                Request::Copy(text) => self.screen.copy(&text),
                Request::Mouse(on) => self.screen.capture_mouse(on),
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
    use crate::tui::editor::Stroke;

    #[test]
    fn a_panic_in_the_workbench_leaves_the_edits_in_a_recovery_file() {
        let folder = tempfile::tempdir().unwrap();
        let store = RecoveryStore::in_folder(folder.path());
        let (mut app, _) =
            App::new(opening(None).unwrap(), Settings::default(), Default::default(), Instant::now());
        let (code, line) = guarded(&mut app, &store, |app| {
            app.editor.insert("// mine\n", Stroke::Whole);
            panic!("a bug");
        });
        assert_eq!(code, PANICKED);
        assert!(line.unwrap().contains("offered next time"));
        assert!(store.find(None).unwrap().text.starts_with("// mine\n{"));
    }
}
