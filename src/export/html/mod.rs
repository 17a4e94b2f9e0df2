//! One self-contained page with a puzzle, or a pack of them, to read, play and print.
//!
//! The script in `assets/page` draws everything from the data written here, which has three parts for each puzzle:
//!
//! ```text
//! {"puzzle": {"id": "wolf-goat-cabbage", …}, "table": {"rows": […], …}, "key": null}
//! ```
//!
//! `puzzle` is what a reader is told, and `table` what the judge says to each crossing. Neither sees a search, so a
//! page without its `key` has no answer in it.

mod key;
mod pictures;
mod puzzle;
mod table;

use serde_json::{Value, json};

use super::{Export, Exported, Failure, Format, Provenance};
use crate::base::words::inert_json;
use crate::game::Position;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};
use crate::solver;
use table::{Table, Unplayable};

const TEMPLATE: &str = include_str!("../../../assets/page/page.html");
const STYLE: &str =
    concat!(include_str!("../../../assets/page/page.css"), include_str!("../../../assets/page/scene.css"));
const SCRIPT: &str = concat!(
    include_str!("../../../assets/page/puzzle.js"),
    include_str!("../../../assets/page/scene.js"),
    include_str!("../../../assets/page/game.js"),
    include_str!("../../../assets/page/play.js"),
    include_str!("../../../assets/page/key.js"),
    include_str!("../../../assets/page/paper.js"),
    include_str!("../../../assets/page/page.js"),
);

/// `pack` is the title of the menu. Without one there is no menu, and only one puzzle.
pub fn write<'a>(
    puzzles: impl IntoIterator<Item = (&'a Scenario, Provenance<'a>)>,
    pack: Option<&str>,
    format: Format,
    budget: &Budget,
) -> Result<Exported, Failure> {
    let (mut entries, mut omissions, mut stopped) = (Vec::new(), Vec::new(), None);
    for (scenario, Provenance { name, folder, .. }) in puzzles {
        let (mut pictures, table) = (pictures::Pictures::in_folder(folder), Table::of(scenario, budget));
        let game = &scenario.game;
        let search =
            (format == Format::HtmlWithKey).then(|| solver::best_plan(game, &Position::start(game), budget));
        let unplayable = table.as_ref().err().copied();
        entries.push(json!({
            "puzzle": puzzle::data(scenario, name, table.as_ref().ok().map(|table| table.depth), &mut pictures),
            "story": (format == Format::HtmlWithStory).then_some(&scenario.description),
            "table": table.ok().map(|table| table.data(scenario)),
            "unplayable": unplayable.map(Unplayable::sentence),
            "key": search.as_ref().map(|search| key::data(scenario, search, budget)),
        }));
        let mut lacks = Vec::from_iter(unplayable.map(Unplayable::sentence));
        if let Some(Unplayable::Stopped(stop)) = unplayable {
            stopped = Some(stop);
        }
        if let Some(Err(stop)) = search {
            stopped = Some(stop);
            lacks.push(format!(
                "{}. The page states the puzzle, but its key is missing.",
                crate::english::report::stopped(stop)
            ));
        }
        let named = |lack: String| if pack.is_some() { format!("{name}: {lack}") } else { lack };
        omissions.extend(lacks.into_iter().chain(pictures.omissions).map(named));
        // A puzzle that is too large to solve can still be handed out, so only cancelling fails.
        if budget.check() == Err(Stop::Cancelled) {
            return Err(Stop::Cancelled.into());
        }
    }
    let data = json!({"pack": pack, "entries": Value::Array(entries)}).to_string();
    // With no < in the data, nothing in it can end its script element. It goes in last, since a name may look
    // like a placeholder.
    let page = TEMPLATE.replacen("{{style}}", STYLE, 1).replacen("{{script}}", SCRIPT, 1).replacen(
        "{{data}}",
        &inert_json(&data).replace('<', "\\u003c"),
        1,
    );
    Ok(Exported { export: Export::File(page), stopped, omissions })
}
