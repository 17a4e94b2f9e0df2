//! Opens the workbench, as `play` and no command at all do.

use std::path::Path;
use std::time::Duration;

use crate::cli::{Context, Result, refuse, terminal};
use crate::tui::{self, Intent};

pub fn open(cx: &mut Context, intent: Intent, path: Option<&Path>) -> Result {
    let shared = cx.shared;
    if shared.json {
        return refuse("the workbench prints no JSON; try `riverx-tui solve FILE --json`");
    }
    if terminal::is_dumb() {
        return refuse(
            "the workbench needs a terminal that can move its cursor, and TERM says that this one cannot; `riverx-tui solve FILE` works anywhere",
        );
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
        mouse: !shared.no_mouse,
        budget: cx.budget.clone(),
        overrides: cx.overrides()?,
        stages: shared.stages(),
        slowest_live_check: Duration::from_millis(30),
    };
    cx.exit = tui::run(path, settings).or_else(refuse)?;
    Ok(())
}
