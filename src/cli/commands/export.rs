//! `export`.

use std::path::Path;

use serde_json::json;

use crate::base::files;
use crate::cli::input::{Input, Invalid, Loaded, is_folder};
use crate::cli::reply::Reply;
use crate::english::report::Line;
use crate::export::{self, Export, Exported, Failure, Format, Provenance};
use crate::search::Budget;

pub fn with_key(input: &mut Input, format: Format) -> Result<Format, Invalid> {
    if format == Format::Html {
        Ok(Format::HtmlWithKey)
    } else {
        input.refuse("--key applies only to --to html")
    }
}

pub fn export(
    input: &mut Input,
    file: &Path,
    format: Format,
    output: Option<&Path>,
    force: bool,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    let output = output.filter(|path| *path != "-");
    if is_folder(file) {
        let puzzles = input.folder(file)?;
        if output.is_some_and(|output| puzzles.iter().any(|puzzle| files::are_same(output, &puzzle.path))) {
            return input.refuse("--output is one of the scenarios");
        }
        return deliver(input, export::pack(file, &puzzles, format, budget), output);
    }
    let Loaded { source, scenario } = input.scenario(file, "export")?;
    let mut targets = output.into_iter().flat_map(|output| Export::targets(format, output));
    if targets.any(|target| files::are_same(&target, file)) {
        return input.refuse("--output is the scenario itself");
    }
    // Other exports can be made again, but a file with one of these endings is likely to be somebody's puzzle.
    if let Some(taken) =
        output.filter(|path| matches!(format, Format::River | Format::Json) && path.is_file() && !force)
    {
        return input.refuse(format!("{} exists already; --force replaces it", taken.display()));
    }
    let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
    let provenance = Provenance { name: &name, text: &source.text, folder: source.folder.as_deref() };
    deliver(input, export::export(&scenario, format, provenance, budget), output)
}

fn deliver(
    input: &mut Input,
    exported: Result<Exported, Failure>,
    output: Option<&Path>,
) -> Result<Reply, Invalid> {
    exported.iter().flat_map(|exported| &exported.omissions).for_each(|omission| input.warn(omission));
    match (exported, output) {
        (Ok(exported), Some(output)) => save(input, exported, output),
        (Ok(exported), None) => print(input, exported),
        (Err(failure), _) => fail(input, failure),
    }
}

fn save(
    input: &mut Input,
    Exported { export, stopped, .. }: Exported,
    output: &Path,
) -> Result<Reply, Invalid> {
    let files: Vec<String> = match export.save(output) {
        Ok(files) => files.iter().map(|file| file.display().to_string()).collect(),
        Err(failure) => return fail(input, failure),
    };
    let wrote = files.iter().map(|file| format!("Wrote {file}"));
    let report = || wrote.map(Line::Text).collect();
    Ok(input.shared.partial(stopped, || json!({"files": files}), report))
}

fn print(input: &mut Input, Exported { export, stopped, .. }: Exported) -> Result<Reply, Invalid> {
    let Export::File(content) = export else {
        return input.refuse("pddl is two files; name a folder for them with --output");
    };
    Ok(input.shared.document(content, stopped))
}

fn fail(input: &mut Input, failure: Failure) -> Result<Reply, Invalid> {
    match failure {
        Failure::Refused(why) => input.refuse(why),
        Failure::Stopped(stop) => Ok(input.shared.stopped(stop)),
    }
}
