//! `list`, `schema` and `completions`, which tell of the program itself and read no file.

use serde_json::{Value, json};

use crate::cli::reply::{Body, Reply, Status};
use crate::cli::shared::Shared;
use crate::english::report::Line;
use crate::{library, scenario};

pub fn list(shared: &Shared) -> Reply {
    let entries = || {
        library::ALL.iter().map(|entry| (entry.name(), library::Summary::of(entry.file, entry.text).title))
    };
    let width = library::ALL.iter().map(|entry| entry.name().len()).max().unwrap_or(0);
    let entry_json = |(name, title)| json!({"name": name, "title": title});
    shared.reply(
        Status::Done,
        || json!({"puzzles": entries().map(entry_json).collect::<Value>()}),
        || entries().map(|(name, title)| Line::Row(format!("{name:width$}  {title}"))).collect(),
    )
}

pub fn schema(shared: &Shared) -> Reply {
    let schema = scenario::schema::schema();
    let body = if shared.json { Body::Json(schema) } else { Body::Verbatim(format!("{schema:#}\n")) };
    Reply { status: Status::Done, body }
}

pub fn completions(shared: &Shared, shell: clap_complete::Shell, mut program: clap::Command) -> Reply {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "riverx-tui", &mut script);
    // For bash, clap_complete spells a name with a hyphen one way where it sets the command, and
    // another where it tests it.
    shared.document(String::from_utf8_lossy(&script).replace("riverx__subcmd__tui", "riverx__tui"), None)
}
