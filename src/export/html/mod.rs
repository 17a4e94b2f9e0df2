//! A handout in one self-contained page. Its script, in `assets/page`, draws it from the data written here.

mod key;
mod pictures;
mod puzzle;

use std::path::Path;

use super::{Export, Exported, Failure};
use crate::base::words::inert_json;
use crate::scenario::Scenario;
use crate::search::Budget;
use key::Outcome;

const TEMPLATE: &str = include_str!("../../../assets/page/page.html");
const STYLE: &str =
    concat!(include_str!("../../../assets/page/page.css"), include_str!("../../../assets/page/scene.css"));
const SCRIPT: &str = concat!(
    include_str!("../../../assets/page/puzzle.js"),
    include_str!("../../../assets/page/scene.js"),
    include_str!("../../../assets/page/player.js"),
    include_str!("../../../assets/page/page.js"),
);

pub fn write(
    scenario: &Scenario,
    title: &str,
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<Exported, Failure> {
    let outcome = Outcome::find(scenario, budget)?;
    let mut pictures = pictures::Pictures::in_folder(folder);
    // Two parts, so that what is drawn from the puzzle alone cannot give the answer away.
    let data = format!(
        r#"{{"puzzle":{},"key":{}}}"#,
        puzzle::data(scenario, title, &mut pictures),
        serde_json::to_string(&key::Key::new(scenario, &outcome))
            .map_err(|error| Failure::Refused(format!("cannot write the page: {error}")))?
    );
    // With no < in the data, nothing in it can end its script element. It goes in last, since a name may look
    // like a placeholder.
    let page = TEMPLATE.replacen("{{style}}", STYLE, 1).replacen("{{script}}", SCRIPT, 1).replacen(
        "{{data}}",
        &inert_json(&data).replace('<', "\\u003c"),
        1,
    );
    let stopped = if let Outcome::Stopped(stop) = outcome { Some(stop) } else { None };
    let omissions = stopped
        .map(|stop| format!("Stopped: {stop}. The page states the puzzle, but its key is missing."))
        .into_iter()
        .chain(pictures.omissions)
        .collect();
    Ok(Exported { export: Export::File(page), stopped, omissions })
}
