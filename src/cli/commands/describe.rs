//! `describe`.

use std::path::Path;

use serde_json::json;

use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::{Reply, Status};
use crate::english::report::Line;

pub fn describe(input: &mut Input, file: &Path) -> Result<Reply, Invalid> {
    let Loaded { scenario, .. } = input.scenario(file, "describe")?;
    let text = crate::english::describe::paragraphs(&scenario).join("\n\n");
    let report = || text.lines().map(|line| Line::Text(line.into())).collect();
    Ok(input.shared.reply(Status::Done, || json!({"text": text}), report))
}
