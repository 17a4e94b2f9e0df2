//! Writing the puzzle in the format of another tool.

use std::path::{Path, PathBuf};

use super::files::with_ending;
use super::popups::Question;
use super::popups::prompt::{Prompt, Purpose};
use super::prelude::*;
use super::reader::Reader;
use crate::base::files;
use crate::base::words::capitalized;
use crate::english::report::Line;
use crate::export::{self, Export, Exported, Failure, Format, Provenance};
use crate::load::folder;
use crate::scenario::{Overrides, Scenario};
use crate::search::{Budget, Stop};
use crate::tui::workspace::document::typed_path;

const TITLE: &str = "Export";
const PAGE: &[&str] = &["html", "htm"];

pub fn commands(_: &Context) -> Vec<Command> {
    vec![
        Command::new(&[], "Export an HTML page to play", |cx| ask(cx, Format::Html, PAGE)),
        Command::new(&[], "Export the teacher's page, with the key", |cx| ask(cx, Format::HtmlWithKey, PAGE)),
        Command::new(&[], "Export a folder as a pack to play", |cx| ask_for_folder(cx, Format::Html)),
        Command::new(&[], "Export the teacher's pack, with the keys", |cx| {
            ask_for_folder(cx, Format::HtmlWithKey)
        }),
        Command::new(&[], "Export the state graph for Graphviz (dot)", |cx| {
            ask(cx, Format::Dot, &["dot", "gv"])
        }),
        Command::new(&[], "Export PDDL for a planner", |cx| ask(cx, Format::Pddl, &[])),
        Command::new(&[], "Convert to a .river file", |cx| ask(cx, Format::River, &["river"])),
        Command::new(&[], "Convert to a JSON file", |cx| ask(cx, Format::Json, &["json", "jsonc"])),
    ]
}

fn stem(cx: &Context) -> String {
    Path::new(&cx.document.origin.name()).file_stem().unwrap_or_default().to_string_lossy().into()
}

/// The teacher's copy is offered another name, so that it never replaces the one that is handed out.
fn file_name(stem: &str, format: Format, ending: &str) -> String {
    format!("{stem}{}.{ending}", if format == Format::HtmlWithKey { "-key" } else { "" })
}

/// A format with no endings is written to a folder.
fn ask(cx: &mut Context, format: Format, endings: &'static [&str]) {
    if cx.need_scenario(TITLE).is_none() {
        return;
    }
    let (label, name) = match endings.first() {
        Some(ending) => ("Export to", file_name(&stem(cx), format, ending)),
        None => ("Export to the folder", format!("{}-pddl", stem(cx))),
    };
    cx.open(Prompt::new(label, Purpose::PathToWrite, &cx.library.path_of(&name), move |typed, cx| {
        let path = typed_path(typed);
        let path = endings.first().map_or(path.clone(), |ending| with_ending(path, ending, endings));
        let targets = Export::targets(format, &path);
        if targets
            .iter()
            .any(|target| cx.document.origin.path().is_some_and(|source| files::are_same(source, target)))
        {
            cx.complain("That is the scenario itself; choose another name");
        } else if targets.iter().any(|target| target.exists()) {
            let why = format!("{} exists already.", path.display());
            cx.open(Question::overwrite(&why, move |cx| write(cx, format, path.clone())));
        } else {
            write(cx, format, path);
        }
    }));
}

fn write(cx: &mut Context, format: Format, path: PathBuf) {
    let name = stem(cx);
    let folder = cx.document.origin.path().map(|source| files::folder_of(source).to_owned());
    let work = move |scenario: &Scenario, text: &str, budget: &Budget| {
        save(
            export::export(
                scenario,
                format,
                Provenance { name: &name, text, folder: folder.as_deref() },
                budget,
            ),
            &path,
        )
    };
    cx.examine(TITLE, work, show);
}

/// A pack holds the puzzles as they are saved.
fn ask_for_folder(cx: &mut Context, format: Format) {
    let own = cx.document.origin.path().map(|source| files::folder_of(source).display().to_string());
    let suggested = own.unwrap_or_else(|| cx.library.path_of(""));
    cx.open(Prompt::new(
        "Pack the saved puzzles of the folder",
        Purpose::PathToWrite,
        &suggested,
        move |typed, cx| {
            let folder = Path::new(".").join(typed_path(typed));
            let suggested = cx.library.path_of(&file_name(&export::pack_name(&folder), format, PAGE[0]));
            cx.open(Prompt::new("Export to", Purpose::PathToWrite, &suggested, move |typed, cx| {
                let (folder, path) = (folder.clone(), with_ending(typed_path(typed), PAGE[0], PAGE));
                if path.exists() {
                    let why = format!("{} exists already.", path.display());
                    cx.open(Question::overwrite(&why, move |cx| {
                        write_pack(cx, format, folder.clone(), path.clone())
                    }));
                } else {
                    write_pack(cx, format, folder, path);
                }
            }));
        },
    ));
}

fn write_pack(cx: &mut Context, format: Format, folder: PathBuf, path: PathBuf) {
    let work = move |budget: &Budget| {
        let puzzles = folder::puzzles(&folder, &Overrides::new()).map_err(Failure::Refused);
        save(puzzles.and_then(|puzzles| export::pack(&folder, &puzzles, format, budget)), &path)
    };
    cx.wait_for(TITLE, work, show);
}

/// Gives the lines that say what came of it.
fn save(exported: Result<Exported, Failure>, path: &Path) -> Result<Vec<String>, Stop> {
    match exported.and_then(|exported| Ok((exported.export.save(path)?, exported.omissions))) {
        Ok((written, omissions)) => {
            Ok(written.iter().map(|file| format!("Wrote {}", file.display())).chain(omissions).collect())
        }
        Err(Failure::Refused(why)) => Ok(vec![capitalized(&why)]),
        Err(Failure::Stopped(stop)) => Err(stop),
    }
}

fn show(lines: Vec<String>, cx: &mut Context) {
    cx.replace(Reader::new(TITLE, lines.into_iter().map(Line::Text).collect()));
}
