//! Opens the workbench, as `play` and no command at all do.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use crate::cli::input::{Input, Invalid};
use crate::cli::terminal;
use crate::search::Budget;
use crate::tui::{self, Intent};

#[derive(Debug, clap::Args)]
pub struct Workbench {
    /// Leaves the mouse to the terminal
    #[arg(long, global = true)]
    no_mouse: bool,
}

pub fn open(
    input: &mut Input,
    intent: Intent,
    path: Option<&Path>,
    options: &Workbench,
    budget: &Budget,
) -> Result<ExitCode, Invalid> {
    let shared = input.shared;
    if shared.json {
        return input.refuse("the workbench prints no JSON; try `riverx-tui solve FILE --json`");
    }
    if terminal::is_dumb() {
        return input.refuse("the workbench needs a terminal that can move its cursor, and TERM says that this one cannot; `riverx-tui solve FILE` works anywhere");
    }
    let look = tui::Look {
        colours: match terminal::wants_colour() && terminal::has_256_colours() {
            false => tui::Colours::None,
            true if anstyle_query::truecolor() => tui::Colours::True,
            true => tui::Colours::Indexed,
        },
        ascii: shared.ascii || terminal::needs_ascii(),
    };
    let settings = tui::Settings {
        intent,
        look,
        mouse: !options.no_mouse,
        budget: budget.clone(),
        overrides: input.overrides()?,
        stages: shared.stages(),
        slowest_live_check: Duration::from_millis(30),
    };
    tui::run(path, settings).or_else(|error| input.refuse(error))
}
