//! The panes and pop-ups. Each is one [`Pane`], with its own state, events, commands and drawing.
//!
//! Panes share nothing but the [`Context`]: the workspace, and a few things that they may ask of the app. To add one,
//! write its file with a function `commands` that opens it, declare the module here, and name that function in
//! [`COMMANDS`]. `options.rs` is a short example, and docs/architecture.md has a shorter one.

mod analyses;
pub mod answer;
pub mod command;
mod editor;
mod export;
pub mod files;
mod game;
mod general;
mod guide;
mod invent;
mod map;
mod options;
pub mod popups;
mod prelude;
mod reader;
mod river;
mod search;
mod solver;
mod steps;

use std::any::Any;
use std::ops::{Deref, DerefMut};
use std::time::Instant;

use crossterm::event::KeyEvent;
use ratatui_core::layout::{Position, Rect};

use self::command::Command;
use super::view::canvas::Canvas;
use super::view::input::{Direction, Target};
use super::workspace::Workspace;
use super::workspace::editor::Selecting;

/// From this width on there is room to read a text beside the river.
pub const WIDE: u16 = 110;

/// The commands that belong to no open pane, most of which open one. The bottom bar offers them in this order.
pub const COMMANDS: &[fn(&Context) -> Vec<Command>] = &[
    map::commands,
    search::commands,
    editor::commands,
    game::commands,
    popups::library::commands,
    options::commands,
    reader::commands,
    analyses::commands,
    answer::commands,
    export::commands,
    invent::commands,
    files::commands,
    general::commands,
];

/// The panes that are always open. Any other lies over them until it is closed.
pub fn permanent() -> Vec<Box<dyn Pane>> {
    vec![
        Box::new(river::RiverPane::default()),
        Box::new(game::GamePane),
        Box::new(solver::SolverPane::default()),
        Box::new(editor::EditorPane::default()),
        Box::new(reader::Words::default()),
    ]
}

pub trait Pane: Any {
    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context);

    /// Its commands as things stand. The keys, the bottom bar, the help and the palette all go by these.
    fn commands(&self, _cx: &Context) -> Vec<Command> {
        Vec::new()
    }

    fn handle(&mut self, _event: Event, _cx: &mut Context) {}

    fn place(&self) -> Place {
        Place::Side
    }

    /// How much of some room it would like, at the side or under the river.
    fn extent(&self, room: Rect, _cx: &Context) -> Extent {
        Extent::Columns(room.width / 2)
    }

    /// Whether it is at its place now. One that is not has no commands either.
    fn is_present(&self, _cx: &Context) -> bool {
        true
    }

    /// When it next needs an update, if it animates.
    fn next_wake(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// Whether letters are text to it, and not commands.
    fn takes_text(&self) -> bool {
        self.place() == Place::Editor || self.place().is_popup()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The left column, unless a pane at the side is of more use.
    Editor,
    /// The left column. A pane that is opened here replaces the last one, and closes when the puzzle changes.
    Side,
    River,
    Solver,
    /// Over the panes. Pop-ups form a stack, whose top has the keys.
    Popup,
    /// A pop-up that hides all below it.
    Screen,
    /// A pop-up in the bottom bar.
    Bar,
}

impl Place {
    pub fn is_popup(self) -> bool {
        matches!(self, Self::Popup | Self::Screen | Self::Bar)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Extent {
    Columns(u16),
    Rows(u16),
    /// Columns at the side, and rows under the river, which are the layout's `foot`.
    WithFoot {
        columns: u16,
        rows: u16,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Comes after anything has happened: the time to poll jobs and to follow the workspace.
    Update,
    /// Comes after that, to a pane that is on screen.
    Shown(Rect),
    /// One that no command took.
    Key(KeyEvent),
    /// Comes only to a pane that takes text.
    Paste(&'a str),
    /// With the place within the target. Dragging over the editor's text is a click that extends the selection.
    Click(Target, Position, Selecting),
    /// From a key, or from the wheel over a target.
    Scroll(Direction, Amount),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amount {
    Line,
    Wheel(Target),
    Page,
    All,
}

impl Amount {
    /// Of a text in a box.
    pub fn lines(self, area: Rect) -> usize {
        match self {
            Self::Line => 1,
            Self::Wheel(_) => 3,
            Self::Page => area.height.saturating_sub(3).max(1).into(),
            Self::All => usize::MAX,
        }
    }

    /// Of a list in which one is chosen.
    pub fn items(self) -> usize {
        match self {
            Self::Line | Self::Wheel(_) => 1,
            Self::Page => 10,
            Self::All => usize::MAX,
        }
    }
}

/// Where things are on screen. The areas of panes that are not shown are empty.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub banner: Rect,
    pub editor: Rect,
    pub side: Rect,
    pub river: Rect,
    pub solver: Rect,
    /// What the pane at the side has under the river.
    pub foot: Rect,
    /// All but the bar.
    pub body: Rect,
    pub bar: Rect,
    pub tab_order: Vec<Place>,
    /// Whether a pane has been opened at the side.
    pub has_side_pane: bool,
}

/// What a pane asks of the app. It is done as soon as the pane returns.
pub enum Request {
    Open(Box<dyn Pane>),
    /// Closes the pane that asks.
    Close,
    CloseSide,
    /// Closes all but the permanent panes, and starts those afresh.
    Reset,
    Run(Command),
}

/// The workspace, whose fields and methods it passes on, and what else all panes share.
pub struct Context {
    pub workspace: Workspace,
    /// The pane that has the keys while there is no pop-up.
    pub focus: Place,
    pub is_zoomed: bool,
    pub layout: Layout,
    /// Every command there is now, those that win a shared key first.
    pub commands: Vec<Command>,
    pub requests: Vec<Request>,
    last_search: String,
    next_order: Option<invent::Answers>,
    watched: Option<search::Watched>,
}

impl Context {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            workspace,
            focus: Place::River,
            is_zoomed: false,
            layout: Layout::default(),
            commands: Vec::new(),
            requests: Vec::new(),
            last_search: String::new(),
            next_order: None,
            watched: None,
        }
    }

    /// Opens a pane or a pop-up, and gives it the keys.
    pub fn open(&mut self, pane: impl Pane) {
        if !pane.place().is_popup() {
            self.focus = pane.place();
        }
        self.requests.push(Request::Open(Box::new(pane)));
    }

    /// Closes the pane whose event or command is being handled.
    pub fn close(&mut self) {
        self.requests.insert(0, Request::Close);
    }

    /// Puts another pane in its place instead, and leaves the keys where they are.
    pub fn replace(&mut self, pane: impl Pane) {
        self.requests.retain(|request| !matches!(request, Request::Close));
        self.requests.push(Request::Open(Box::new(pane)));
    }

    pub fn focus_on(&mut self, place: Place) {
        self.focus = place;
        if place == Place::Editor {
            self.workspace.editor.reveal(self.workspace.editor.cursor());
        }
    }
}

impl Deref for Context {
    type Target = Workspace;

    fn deref(&self) -> &Workspace {
        &self.workspace
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }
}
