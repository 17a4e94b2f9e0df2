//! Writing the puzzle in the format of another tool.

use std::path::{Path, PathBuf};

use super::files::with_ending;
use super::popups::Question;
use super::popups::prompt::{Prompt, Purpose};
use super::prelude::*;
use super::reader::Reader;
use crate::base::files;
use crate::export::{self, Export, Exported, Failure, Format, Provenance};
use crate::load::folder;
use crate::scenario::Overrides;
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

/// Asks for a path, and before it replaces a file. A format with no endings is written to a folder.
fn ask_where(
    cx: &mut Context,
    stem: &str,
    format: Format,
    endings: &'static [&str],
    write: impl Fn(&mut Context, PathBuf) + Clone + 'static,
) {
    // The teacher's copy is offered another name, so that it never replaces the one that is handed out.
    let (label, name) = match endings.first() {
        Some(ending) if format == Format::HtmlWithKey => ("Export to", format!("{stem}-key.{ending}")),
        Some(ending) => ("Export to", format!("{stem}.{ending}")),
        None => ("Export to the folder", format!("{stem}-pddl")),
    };
    cx.open(Prompt::new(label, Purpose::PathToWrite, &cx.library.path_of(&name), move |typed, cx| {
        let path = typed_path(typed);
        let path = endings.first().map_or(path.clone(), |ending| with_ending(path, ending, endings));
        let (targets, write) = (Export::targets(format, &path), write.clone());
        let source = cx.document.origin.path();
        if source.is_some_and(|source| targets.iter().any(|target| files::are_same(source, target))) {
            cx.complain("That is the scenario itself; choose another name");
        } else if targets.iter().any(|target| target.exists()) {
            let why = format!("{} exists already.", path.display());
            cx.open(Question::overwrite(&why, move |cx| write(cx, path.clone())));
        } else {
            write(cx, path);
        }
    }));
}

fn ask(cx: &mut Context, format: Format, endings: &'static [&str]) {
    if cx.need_scenario(TITLE).is_some() {
        ask_where(cx, &stem(cx), format, endings, move |cx, path| write(cx, format, path));
    }
}

fn write(cx: &mut Context, format: Format, path: PathBuf) {
    let name = stem(cx);
    let folder = cx.document.origin.path().map(|source| files::folder_of(source).to_owned());
    let work = move |scenario: &Scenario, text: &str, budget: &Budget| {
        let provenance = Provenance { name: &name, text, folder: folder.as_deref() };
        save(export::export(scenario, format, provenance, budget), &path)
    };
    cx.examine(TITLE, work, show);
}

/// A pack holds the puzzles as they are saved.
fn ask_for_folder(cx: &mut Context, format: Format) {
    let own = cx.document.origin.path().map(|source| files::folder_of(source).display().to_string());
    let suggested = own.unwrap_or_else(|| cx.library.path_of(""));
    let submit = move |typed: &str, cx: &mut Context| {
        let folder = Path::new(".").join(typed_path(typed));
        ask_where(cx, &export::pack_name(&folder), format, PAGE, move |cx, path| {
            write_pack(cx, format, folder.clone(), path)
        });
    };
    cx.open(Prompt::new("Pack the saved puzzles of the folder", Purpose::PathToWrite, &suggested, submit));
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
