//! The workbench: `update(event)` and `draw()`, inside a thin shell.
//!
//! Each folder builds on those before it. `view` draws and knows no state. The `workspace` holds the text and all
//! that is known of it. Each of the `panes` owns its state, its commands and its drawing. The `app` lays the panes out
//! and routes events to them, and the `shell` has the terminal and the threads.
//!
//! Press `m`, for example: the shell sends the key to the app, which finds the command of `panes/map.rs`. That opens
//! the map, which starts a job in the workspace. The shell runs the job, and the map draws the result with `view`.

mod app;
mod panes;
mod shell;
mod view;
mod workspace;

pub use shell::{Headless, run};
pub use view::theme::{Colours, Look};
pub use workspace::{Intent, Settings};
