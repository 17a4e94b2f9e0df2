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
use crate::export::{self, Export, Failure, Format, Provenance};
use crate::scenario::Scenario;
use crate::search::Budget;
use crate::tui::workspace::document::typed_path;

const TITLE: &str = "Export";

pub fn commands(_: &Context) -> Vec<Command> {
    vec![
        Command::new(&[], "Export a handout as an HTML page", |cx| ask(cx, Format::Html, &["html", "htm"])),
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

/// A format with no endings is written to a folder.
fn ask(cx: &mut Context, format: Format, endings: &'static [&str]) {
    if cx.need_scenario(TITLE).is_none() {
        return;
    }
    let (label, name) = match endings.first() {
        Some(ending) => ("Export to", format!("{}.{ending}", stem(cx))),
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
        let exported = export::export(
            scenario,
            format,
            Provenance { name: &name, text, folder: folder.as_deref() },
            budget,
        );
        let omissions = exported.as_ref().map(|exported| exported.omissions.clone()).unwrap_or_default();
        match exported.and_then(|exported| exported.export.save(&path)) {
            Ok(written) => {
                Ok(written.iter().map(|file| format!("Wrote {}", file.display())).chain(omissions).collect())
            }
            Err(Failure::Refused(why)) => Ok(vec![capitalized(&why)]),
            Err(Failure::Stopped(stop)) => Err(stop),
        }
    };
    cx.examine(TITLE, work, |lines: Vec<String>, cx| {
        cx.replace(Reader::new(TITLE, lines.into_iter().map(Line::Text).collect()));
    });
}
