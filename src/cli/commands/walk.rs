//! `walk`.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::Reply;
use crate::english::report;
use crate::insight::walk::{self, Trials};
use crate::search::Budget;

pub fn walk(input: &mut Input, file: &Path, trials: Trials, budget: &Budget) -> Result<Reply, Invalid> {
    let Loaded { scenario, .. } = input.scenario(file, "walk")?;
    let walks = walk::walk(&scenario.game, trials, budget);
    let bar = |(length, games)| json!({"crossings": length, "count": games});
    let json = || {
        json!({
            "trials": walks.played,
            "finished": walks.finished(),
            "min": walks.length_at(0),
            "median": walks.median(),
            "mean": walks.mean(),
            "max": walks.histogram.keys().last(),
            "histogram": walks.histogram.iter().map(bar).collect::<Value>(),
            "optimum": walks.optimum.ok().flatten(),
        })
    };
    Ok(input.shared.partial(walks.stopped, json, || report::walks(&walks)))
}
