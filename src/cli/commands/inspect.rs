//! The commands that need no search: `check`, `describe`, `list`, `schema` and `completions`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::base::diagnostic::Severity;
use crate::base::words::count;
use crate::cli::input::is_folder;
use crate::cli::reply::Status;
use crate::cli::{Context, Result};
use crate::english::report::Line;
use crate::load::folder;
use crate::{library, scenario};

pub fn check(cx: &mut Context, paths: &[PathBuf]) -> Result {
    cx.overrides()?;
    let mut files = Vec::new();
    for path in paths {
        let listing = is_folder(path).then(|| folder::files(path).ok()).flatten();
        let inside: Vec<PathBuf> = listing.into_iter().flatten().map(|(_, file)| file).collect();
        files.extend(if inside.is_empty() { vec![path.clone()] } else { inside });
    }
    let valid =
        files.iter().filter(|file| cx.source(file).and_then(|source| cx.content(&source)).is_ok()).count();
    let of = |severity| cx.problems.iter().filter(|problem| problem.severity == severity).count();
    let summary = format!(
        "{}: {}, {}",
        count(files.len(), "file"),
        count(of(Severity::Error), "error"),
        count(of(Severity::Warning), "warning")
    );
    let status = if valid == files.len() { Status::Valid } else { Status::Invalid };
    cx.reply(status).either(|| json!({}), || [Line::Text(summary)]);
    Ok(())
}

pub fn describe(cx: &mut Context, file: &Path) -> Result {
    let (scenario, _) = cx.scenario(file)?;
    let text = crate::english::describe::paragraphs(&scenario).join("\n\n");
    cx.done(None).either(|| json!({"text": text}), || text.lines().map(|line| Line::Text(line.into())));
    Ok(())
}

pub fn list(cx: &mut Context) -> Result {
    let entries = || {
        library::ALL.iter().map(|entry| (entry.name(), library::Summary::of(entry.file, entry.text).title))
    };
    let width = library::ALL.iter().map(|entry| entry.name().len()).max().unwrap_or(0);
    let entry_json = |(name, title)| json!({"name": name, "title": title});
    cx.done(None).either(
        || json!({"puzzles": entries().map(entry_json).collect::<Value>()}),
        || entries().map(|(name, title)| Line::Row(format!("{name:width$}  {title}"))),
    );
    Ok(())
}

pub fn schema(cx: &mut Context) -> Result {
    let (schema, out) = (scenario::schema::schema(), cx.done(None));
    if out.is_json {
        out.fields(schema)
    } else {
        out.verbatim(&format!("{schema:#}\n"))
    }
    Ok(())
}

pub fn completions(cx: &mut Context, shell: clap_complete::Shell, mut program: clap::Command) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, "riverx-tui", &mut script);
    // For bash, clap_complete spells a name with a hyphen one way where it sets the command, and
    // another where it tests it.
    cx.done(None).document(&String::from_utf8_lossy(&script).replace("riverx__subcmd__tui", "riverx__tui"));
    Ok(())
}
