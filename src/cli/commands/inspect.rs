//! The commands that need no search: `check`, `describe`, `list`, `schema` and `completions`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::base::diagnostic::Severity;
use crate::base::words::count;
use crate::cli::args::Shared;
use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::{Body, Reply, Status};
use crate::english::report::Line;
use crate::{library, scenario};

pub fn check(input: &mut Input, files: &[PathBuf]) -> Reply {
    let valid = files
        .iter()
        .filter(|file| input.source(Some(file)).and_then(|source| input.content(&source)).is_ok())
        .count();
    let of = |severity| input.problems.iter().filter(|problem| problem.severity == severity).count();
    let summary = format!(
        "{}: {}, {}",
        count(files.len(), "file"),
        count(of(Severity::Error), "error"),
        count(of(Severity::Warning), "warning")
    );
    let status = if valid == files.len() { Status::Valid } else { Status::Invalid };
    input.shared.reply(status, || json!({}), || vec![Line::Text(summary)])
}

pub fn describe(input: &mut Input, file: &Path) -> Result<Reply, Invalid> {
    let Loaded { scenario, .. } = input.scenario(file, "describe")?;
    let text = crate::english::describe::paragraphs(&scenario).join("\n\n");
    let report = || text.lines().map(|line| Line::Text(line.into())).collect();
    Ok(input.shared.reply(Status::Done, || json!({"text": text}), report))
}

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
