//! The workbench with no terminal, threads or clock of its own, for tests and benchmarks.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossterm::event::Event;
use ratatui_core::backend::TestBackend;
use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::terminal::Terminal;

use crate::tui::app::{App, Input, Opening};
use crate::tui::panes::popups::prompt::Prompt;
use crate::tui::workspace::jobs::Task;
use crate::tui::workspace::{Effect, Settings};

pub struct Headless {
    app: App,
    terminal: Terminal<TestBackend>,
    tasks: Vec<Task>,
    /// What was last offered to the system's clipboard.
    pub copied: String,
    /// The last file that was to open in the user's own editor.
    pub handed_over: Option<PathBuf>,
    /// Once the user has quit, what is printed then.
    pub last_words: Option<Vec<String>>,
}

impl Headless {
    pub fn open(
        path: Option<&Path>,
        settings: Settings,
        (width, height): (u16, u16),
        state: &Path,
    ) -> Result<Self, String> {
        let opening = Opening::of(path, Some(state))?;
        let app = App::new(opening, settings, Some(state), Rect::new(0, 0, width, height), Instant::now());
        let Ok(terminal) = Terminal::new(TestBackend::new(width, height));
        Ok(Self {
            app,
            terminal,
            tasks: Vec::new(),
            copied: String::new(),
            handed_over: None,
            last_words: None,
        })
    }

    fn send(&mut self, input: Input, after: Duration) {
        for effect in self.app.update(input, self.app.cx.now + after) {
            match effect {
                Effect::Start(task) => self.tasks.push(task),
                Effect::Copy(text) => self.copied = text,
                Effect::Quit => self.last_words = Some(self.app.cx.end(true)),
                Effect::Edit(file) => self.handed_over = Some(file),
                Effect::Mouse { .. } => {}
            }
        }
    }

    pub fn input(&mut self, event: Event) {
        if let Event::Resize(width, height) = event {
            self.terminal.backend_mut().resize(width, height);
        }
        self.send(Input::Terminal(event), Duration::from_millis(1));
    }

    /// Letters that arrive all at once.
    pub fn burst(&mut self, text: &str) {
        self.send(Input::Burst(text.into()), Duration::from_millis(1));
    }

    pub fn wait(&mut self, time: Duration) {
        self.send(Input::Tick, time);
    }

    /// What the watcher would bring about.
    pub fn look_at_disk(&mut self) {
        if self.app.cx.look_at_disk() {
            self.wait(Duration::ZERO);
        }
    }

    /// Lets time pass and runs every job, superseded ones too, until nothing is left to do.
    pub fn settle(&mut self) {
        self.wait(Duration::from_secs(5));
        while let Some(task) = self.tasks.pop() {
            self.send(task.run().map_or_else(Input::Failed, |()| Input::Tick), Duration::ZERO);
        }
    }

    /// Starts a solve that panics.
    pub fn break_solver(&mut self) {
        self.app.cx.solve_by(|_| panic!("a bug in the solver"));
    }

    pub fn is_idle(&self) -> bool {
        self.app.next_wake().is_none()
    }

    pub fn is_dirty(&self) -> bool {
        self.app.cx.is_dirty()
    }

    /// The file that saving writes to.
    pub fn open_file(&self) -> Option<&Path> {
        self.app.cx.document.origin.path()
    }

    /// The path that Enter would write to, but for its ending, if a prompt asks for one.
    pub fn path_to_write(&self) -> Option<PathBuf> {
        (self.app.active() as &dyn Any).downcast_ref::<Prompt>()?.path_to_write()
    }

    /// Each command that there is now, with its keys.
    pub fn commands(&self) -> impl Iterator<Item = (Vec<String>, &'static str)> {
        self.app
            .cx
            .commands
            .iter()
            .map(|command| (command.keys.iter().map(ToString::to_string).collect(), command.name))
    }

    /// The texts that undoing and redoing lead to.
    pub fn history(&self) -> Vec<std::sync::Arc<str>> {
        self.app.cx.editor.history()
    }

    pub fn text(&self) -> &str {
        self.app.cx.editor.text()
    }

    pub fn draw(&mut self) -> &Buffer {
        let Ok(frame) = self.terminal.draw(|frame| self.app.draw(frame));
        frame.buffer
    }
}
