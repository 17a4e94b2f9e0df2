//! The workbench: `update(state, event) -> effects` and `draw(state)`, inside a thin shell.

mod app;
mod cells;
mod checking;
mod command;
mod document;
mod editor;
mod event;
mod overlay;
mod play;
mod scene;
mod shell;
mod story;
mod view;

pub use shell::{Headless, run};

use crate::sabr::Stages;
use crate::scenario::Overrides;
use crate::search::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub look: Look,
    pub mouse: bool,
    pub budget: Budget,
    pub overrides: Overrides,
    pub stages: Stages,
    /// A text that takes longer than this to check is checked in the background, after a pause.
    pub slowest_live_check: std::time::Duration,
}

impl Default for Settings {
    fn default() -> Self {
        let look = Look { colour: true, ascii: false };
        Self {
            look,
            mouse: true,
            budget: Budget::default(),
            overrides: Overrides::new(),
            stages: Stages::Least,
            slowest_live_check: std::time::Duration::MAX,
        }
    }
}
