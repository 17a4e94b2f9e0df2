//! The stack of panes, and the routing of events to them. Nothing here knows one pane from another.
//!
//! `input` finds the command or the pane that a key, a paste or a click is for. `layout` gives each place its area and
//! has its pane draw there, and `bars` draws what is above and below the panes.
//!
//! After each event the workspace ticks, every pane gets an `Update`, the screen is laid out, and the commands are
//! gathered into one table. So when `x` stops a search, for example, the solver pane shows that on the next frame and
//! the bottom bar stops offering `x`, with no code to connect the three.

mod bars;
mod input;
mod layout;

use std::any::Any;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crossterm::event::Event as TerminalEvent;
use ratatui_core::layout::Rect;

use self::layout::Hit;
use super::panes::command::{self, Command};
use super::panes::popups::library;
use super::panes::{self, Context, Event, Pane, Place, Request, files};
use super::workspace::document::{Document, Origin};
use super::workspace::recovery::RecoveryStore;
use super::workspace::{Effect, Settings, Workspace};

/// What reaches the app from the shell.
pub enum Input {
    Terminal(TerminalEvent),
    /// Letters, line ends and tabs that arrived all at once: keys that were typed ahead, or a paste.
    Burst(String),
    /// A time that the app asked to be woken at has come, a job has ended, or a file has changed.
    Tick,
    /// A job could not be started, or a bug ended it.
    Failed(String),
}

/// What the workbench starts on.
pub enum Opening {
    Document(Box<Document>),
    Library {
        folder: Option<PathBuf>,
    },
    /// A file that cannot be opened, but whose text is in a recovery file.
    Rescue(Origin),
}

impl Opening {
    /// `state` is the folder for what is remembered between runs. The error says why the path cannot be opened.
    pub fn of(path: Option<&Path>, state: Option<&Path>) -> Result<Self, String> {
        let Some(file) = path.filter(|path| !path.is_dir()) else {
            return Ok(Self::Library { folder: path.map(PathBuf::from) });
        };
        let built_in = crate::library::find(file).filter(|_| !file.exists());
        let origin = built_in.map_or(Origin::File(file.into()), |entry| Origin::BuiltIn(entry.file.into()));
        match Document::open(origin.clone()) {
            Ok(document) => Ok(Self::Document(document.into())),
            // The last good text of a damaged file is worth more than an error.
            Err(_) if RecoveryStore::in_state_folder(state).find_lost(Some(&origin)).is_some() => {
                Ok(Self::Rescue(origin))
            }
            Err(why) => Err(format!("cannot open {}: {why}", file.display())),
        }
    }
}

pub struct App {
    pub cx: Context,
    /// The permanent panes, and then those that were opened, the newest last.
    panes: Vec<Box<dyn Pane>>,
    permanent: usize,
    /// The one that the pane at the side was opened at.
    revision: u64,
    screen: Rect,
    /// What can be clicked, as last drawn.
    hits: Vec<Hit>,
}

impl App {
    pub fn new(
        opening: Opening,
        settings: Settings,
        state: Option<&Path>,
        screen: Rect,
        now: Instant,
    ) -> Self {
        let first = &crate::library::ALL[0];
        let document = match &opening {
            Opening::Document(document) => Document::clone(document),
            _ => Document::of_text(Origin::BuiltIn(first.file.into()), first.text),
        };
        let intent = settings.intent;
        let mut cx = Context::new(Workspace::new(document, settings, state, now));
        files::greet(&mut cx, intent);
        match opening {
            Opening::Document(_) => {}
            Opening::Rescue(origin) => files::offer_lost_edits(&mut cx, Some(&origin)),
            Opening::Library { folder } => library::start(&mut cx, folder.as_deref()),
        }
        let panes = panes::permanent();
        let mut app = Self { cx, permanent: panes.len(), panes, revision: 0, screen, hits: Vec::new() };
        app.serve_requests(None);
        app.settle();
        app
    }

    /// Returns what the shell is to do, which includes whatever has been asked of it since the last call.
    pub fn update(&mut self, input: Input, now: Instant) -> Vec<Effect> {
        self.cx.now = now;
        match input {
            Input::Terminal(event) => self.route(event),
            Input::Burst(text) => self.route_burst(&text),
            Input::Failed(message) => self.cx.complain(format!("{message}. Your text is safe.")),
            Input::Tick => {}
        }
        self.settle();
        std::mem::take(&mut self.cx.effects)
    }

    /// When something will next change by itself; `None` if the workbench is idle.
    pub fn next_wake(&self) -> Option<Instant> {
        self.panes.iter().filter_map(|pane| pane.next_wake(self.cx.now)).chain(self.cx.next_wake()).min()
    }

    /// What follows from any event.
    fn settle(&mut self) {
        self.cx.tick();
        if self.revision != self.cx.revision {
            self.close_side();
        }
        // From the top down, so that a pane that closes itself moves none that is still to come.
        for index in (0..self.panes.len()).rev() {
            self.send(index, Event::Update);
        }
        self.lay_out();
        self.gather_commands();
        // Whoever has had the workbench's verdict on screen no longer plays this puzzle unaided.
        let has_verdict = self.cx.solver.solved.is_some() || self.cx.interim().is_some();
        let is_hidden = self.cx.game.is_some() || self.top(Place::Screen).is_some();
        self.cx.help.taken.saw_plan |= has_verdict && !is_hidden;
    }

    /// The pane that is at a place now.
    fn top(&self, place: Place) -> Option<usize> {
        self.panes.iter().rposition(|pane| pane.place() == place && pane.is_present(&self.cx))
    }

    fn popup(&self) -> Option<usize> {
        self.panes.iter().rposition(|pane| pane.place().is_popup())
    }

    /// The pane that has the keys.
    pub fn active(&self) -> &dyn Pane {
        &*self.panes[self.active_index()]
    }

    fn active_index(&self) -> usize {
        self.popup().or(self.top(self.cx.focus)).or(self.top(Place::River)).unwrap_or(0)
    }

    /// Those of the pane that has the keys come first, and so win a shared key.
    fn gather_commands(&mut self) {
        let active = self.active_index();
        let others = [Place::River, Place::Solver, Place::Editor, Place::Side].map(|place| self.top(place));
        let owners =
            [active].into_iter().chain(others.into_iter().flatten().filter(|&index| index != active));
        let of_panes = owners.map(|index| &self.panes[index]).flat_map(|pane| {
            let commands = pane.commands(&self.cx).into_iter().chain(command::usual(pane.place(), &self.cx));
            commands.map(|command| command.at(pane.place()))
        });
        let others = panes::COMMANDS.iter().flat_map(|commands| commands(&self.cx)).map(Command::global);
        self.cx.commands = of_panes.chain(others).collect();
    }

    fn send(&mut self, index: usize, event: Event) {
        if let Some(pane) = self.panes.get_mut(index) {
            pane.handle(event, &mut self.cx);
            self.serve_requests(Some(index));
        }
    }

    /// A command from outside the pop-ups closes them, unless it opens one more.
    fn run(&mut self, command: &Command) {
        let owner = command.place.and_then(|place| self.top(place));
        command.run(owner.map(|index| &mut *self.panes[index]), &mut self.cx);
        let is_popup = |request: &Request| matches!(request, Request::Open(pane) if pane.place().is_popup());
        if !command.place.is_some_and(Place::is_popup) && !self.cx.requests.iter().any(is_popup) {
            self.panes.retain(|pane| !pane.place().is_popup());
        }
        self.serve_requests(owner);
    }

    /// `asker` is the pane that has just run.
    fn serve_requests(&mut self, asker: Option<usize>) {
        for request in std::mem::take(&mut self.cx.requests) {
            match (request, asker.filter(|&index| (self.permanent..self.panes.len()).contains(&index))) {
                (Request::Close, Some(index)) if self.panes[index].place() != Place::Side => {
                    drop(self.panes.remove(index))
                }
                (Request::Close, Some(_)) | (Request::CloseSide, _) => self.close_side(),
                (Request::Close, None) => {}
                (Request::Open(pane), _) => self.open(pane),
                (Request::Reset, _) => self.panes = panes::permanent(),
                (Request::Run(command), _) => self.run(&command),
            }
        }
    }

    /// There is one opened pane at the side, and one pop-up of each type.
    fn open(&mut self, pane: Box<dyn Pane>) {
        let type_of = |pane: &dyn Pane| (pane as &dyn Any).type_id();
        let gives_way = |other: &dyn Pane| match pane.place() {
            Place::Side => other.place() == Place::Side,
            _ => type_of(other) == type_of(&*pane),
        };
        let opened = self.panes.split_off(self.permanent);
        self.panes.extend(opened.into_iter().filter(|other| !gives_way(&**other)));
        if pane.place() == Place::Side {
            self.revision = self.cx.revision;
        }
        self.panes.push(pane);
    }

    /// A position that was only being looked at gives way to the solver's plan again.
    fn close_side(&mut self) {
        self.revision = self.cx.revision;
        if let Some(index) = self.side_pane() {
            self.panes.remove(index);
            if self.cx.focus == Place::Side {
                self.cx.focus = Place::River;
            }
        }
        self.cx.release_river();
    }

    fn side_pane(&self) -> Option<usize> {
        self.top(Place::Side).filter(|&index| index >= self.permanent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_that_work_everywhere_share_a_key() {
        let opening = Opening::of(Some(Path::new("herd")), None).unwrap();
        let app = App::new(opening, Settings::default(), None, Rect::new(0, 0, 80, 24), Instant::now());
        let mut taken = Vec::new();
        for command in app.cx.commands.iter().filter(|command| command.is_global && command.applies) {
            for key in command.keys {
                assert!(!taken.contains(key), "{key} of \"{}\" is taken", command.name);
                taken.push(*key);
            }
        }
    }
}
