//! The thin shell around the app: the terminal, signals and threads, fed through one channel.
//!
//! The `input` threads and the `watcher` send messages, and so does each job when it ends. The loop hands them to the
//! app, carries out the effects that come back, and draws once nothing more is waiting. Twenty keys that arrive together
//! are therefore twenty updates and one frame. `handover` lends the terminal to the user's own editor.
//! `headless` stands in for all of this in tests.

mod handover;
mod headless;
mod input;
mod terminal;
mod watcher;

use std::io::{IsTerminal, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crossterm::event::Event;
pub use headless::Headless;

use self::terminal::Screen;
use self::watcher::Watcher;
use super::app::{App, Input, Opening};
use super::workspace::jobs::Task;
use super::workspace::{Effect, Settings};

enum Message {
    App(Input),
    /// Something may have changed on disk.
    LookAgain,
    /// The user's own editor has ended.
    Edited(Result<(), String>),
    /// A signal, or the loss of the terminal, with the exit code for it.
    Terminate(u8),
    #[cfg(unix)]
    Suspend,
    /// The process goes on after being stopped, perhaps by a signal that it could not see.
    #[cfg(unix)]
    Continue,
}

/// The exit codes of a process that lost its terminal, and of one that panicked.
const HUNG_UP: u8 = 129;
const PANICKED: u8 = 101;
const NO_THREAD: &str = "the workbench needs a few threads, and the system gives none (see `ulimit -u`)";
/// Events that arrive together are all handled before the next frame, but for no longer than this.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// The error says why the workbench could not start.
pub fn run(path: Option<&Path>, settings: Settings) -> Result<ExitCode, String> {
    if !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        return Err("the workbench needs a terminal; without one, use `riverx-tui solve FILE`".into());
    }
    let no_thread = |error| format!("{NO_THREAD}: {error}");
    let no_terminal = |error| format!("cannot set up the terminal: {error}");
    let state = crate::base::files::state_folder();
    let opening = Opening::of(path, state.as_deref())?;
    let (sender, messages) = channel();
    #[cfg(unix)]
    input::forward_signals(sender.clone()).map_err(no_thread)?;
    let watcher = Watcher::start(sender.clone()).map_err(no_thread)?;
    let screen = Screen::new(settings.mouse).map_err(no_terminal)?;
    let keys = input::forward_keys(sender.clone()).map_err(no_thread)?;
    let mut app =
        App::new(opening, settings, state.as_deref(), Screen::area().map_err(no_terminal)?, Instant::now());
    let panics = terminal::hold_panics();
    let mut shell = Shell { watcher, keys, sender, screen, editor_ended: None };
    let code = catch_unwind(AssertUnwindSafe(|| shell.run(&mut app, &messages))).unwrap_or(PANICKED);
    let last_words = app.cx.end(code == 0);
    drop(shell);
    let report = panics.lock().ok().and_then(|mut report| report.take()).filter(|_| code == PANICKED);
    for line in report.into_iter().chain(last_words) {
        // The terminal may be gone.
        let _ = writeln!(std::io::stderr(), "{line}");
    }
    Ok(code.into())
}

/// The next message, or a timeout at the time to wake.
fn wait(messages: &Receiver<Message>, wake: Option<Instant>) -> Result<Message, RecvTimeoutError> {
    match wake {
        Some(wake) => messages.recv_timeout(wake.saturating_duration_since(Instant::now())),
        None => messages.recv().map_err(RecvTimeoutError::from),
    }
}

struct Shell {
    watcher: Watcher,
    keys: input::Keys,
    sender: Sender<Message>,
    screen: Screen,
    editor_ended: Option<Instant>,
}

impl Shell {
    /// Returns the exit code.
    fn run(&mut self, app: &mut App, messages: &Receiver<Message>) -> u8 {
        let mut inputs = vec![Input::Tick];
        let mut stale_since = None;
        loop {
            for input in inputs {
                stale_since.get_or_insert_with(Instant::now);
                if let Some(code) = app
                    .update(input, Instant::now())
                    .into_iter()
                    .find_map(|effect| self.perform(effect, messages))
                {
                    return code;
                }
                self.watcher.watch(app.cx.watched_folders());
            }
            let is_overdue = stale_since.is_some_and(|since: Instant| since.elapsed() > LONGEST_BATCH);
            let waiting = if is_overdue { None } else { messages.try_recv().ok() };
            if waiting.is_none() && stale_since.take().is_some() && self.screen.draw(app).is_err() {
                return HUNG_UP;
            }
            inputs = match waiting.map_or_else(|| wait(messages, app.next_wake()), Ok) {
                Ok(Message::App(input)) => vec![input],
                Ok(Message::LookAgain) if std::io::stdout().is_terminal() => {
                    app.cx.look_at_disk().then_some(Input::Tick).into_iter().collect()
                }
                Ok(Message::Edited(result)) => {
                    app.cx.look_at_disk();
                    result.unwrap_or_else(|why| app.cx.complain(why));
                    vec![Input::Tick]
                }
                Ok(Message::Terminate(code)) if self.was_meant_for_editor(code) => Vec::new(),
                Ok(Message::Terminate(code)) => return code,
                #[cfg(unix)]
                Ok(Message::Suspend) => {
                    // A stopped program may never go on.
                    app.cx.back_up_now();
                    self.screen.suspend();
                    Vec::new()
                }
                #[cfg(unix)]
                Ok(Message::Continue) => {
                    self.screen.leave();
                    Vec::new()
                }
                Err(RecvTimeoutError::Timeout) => vec![Input::Tick],
                Ok(Message::LookAgain) | Err(RecvTimeoutError::Disconnected) => return HUNG_UP,
            };
            // Tried on every message, since a job that is moved to the foreground while it runs gets no signal.
            match self.screen.resume().and_then(|has_resumed| has_resumed.then(Screen::area).transpose()) {
                Ok(area) => {
                    inputs.extend(area.map(|area| Input::Terminal(Event::Resize(area.width, area.height))))
                }
                Err(_) => return HUNG_UP,
            }
        }
    }

    fn start(&self, task: Task) {
        let sender = self.sender.clone();
        let work = move || {
            sender.send(Message::App(task.run().map_or_else(Input::Failed, |()| Input::Tick))).is_ok()
        };
        if let Err(error) = std::thread::Builder::new().spawn(work) {
            let why = format!("The system gives no thread for the work: {error}");
            let _ = self.sender.send(Message::App(Input::Failed(why)));
        }
    }

    /// Returns the exit code, if the run is to end.
    fn perform(&mut self, effect: Effect, messages: &Receiver<Message>) -> Option<u8> {
        let done = match effect {
            Effect::Quit => return Some(0),
            Effect::Start(task) => {
                self.start(task);
                Ok(())
            }
            Effect::Edit(file) => return self.hand_over(&file, messages),
            Effect::Copy(text) => self.screen.copy(&text),
            Effect::Mouse { is_captured } => self.screen.capture_mouse(is_captured),
        };
        done.is_err().then_some(HUNG_UP)
    }
}
