//! `export`.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::base::files;
use crate::cli::input::is_folder;
use crate::cli::{Context, Halt, Result, refuse};
use crate::english::report::Line;
use crate::export::{self, Export, Exported, Failure, Format, Provenance};

#[derive(Debug, clap::Args)]
pub struct Exporting {
    /// A puzzle, or for html also a folder of puzzles, whose name is the page's title
    file: PathBuf,
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Format,
    /// A file, or for pddl a folder [default for the others: standard output]
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Lets --to river and --to json replace a file
    #[arg(long, requires = "output")]
    force: bool,
    /// Puts the key into an html page: a best plan, or why there is none
    #[arg(long)]
    key: bool,
    /// Puts the story above the rules of an html page; it is otherwise left out, since it may give the answer away
    #[arg(long, conflicts_with = "key")]
    story: bool,
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(why) => Self::Refused(why),
            Failure::Stopped(stop) => Self::Stopped(stop),
        }
    }
}

pub fn export(cx: &mut Context, Exporting { file, to, output, force, key, story }: &Exporting) -> Result {
    let format = match to {
        Format::Html if *key => Format::HtmlWithKey,
        Format::Html if *story => Format::HtmlWithStory,
        _ if *key || *story => return refuse("--key and --story apply only to --to html"),
        _ => *to,
    };
    let output = output.as_deref().filter(|path| *path != "-");
    let Exported { export, stopped, omissions } = if is_folder(file) {
        let puzzles = cx.folder(file)?;
        if output.is_some_and(|output| puzzles.iter().any(|puzzle| files::are_same(output, &puzzle.path))) {
            return refuse("--output is one of the scenarios");
        }
        export::pack(file, &puzzles, format, cx.budget)?
    } else {
        let (scenario, source) = cx.scenario(file)?;
        let mut targets = output.into_iter().flat_map(|output| Export::targets(format, output));
        if targets.any(|target| files::are_same(&target, file)) {
            return refuse("--output is the scenario itself");
        }
        // Other exports can be made again, but a file with one of these endings is likely to be somebody's puzzle.
        if let Some(taken) =
            output.filter(|path| matches!(format, Format::River | Format::Json) && path.is_file() && !force)
        {
            return refuse(format!("{} exists already; --force replaces it", taken.display()));
        }
        let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let provenance = Provenance { name: &name, text: &source.text, folder: source.folder.as_deref() };
        export::export(&scenario, format, provenance, cx.budget)?
    };
    omissions.into_iter().for_each(|omission| cx.warn(omission));
    match (export, output) {
        (export, Some(output)) => {
            let files: Vec<_> = export.save(output)?.iter().map(|file| file.display().to_string()).collect();
            let wrote = || files.iter().map(|file| Line::Text(format!("Wrote {file}")));
            cx.done(stopped).either(|| json!({"files": files}), wrote);
        }
        (Export::File(text), None) => cx.done(stopped).document(&text),
        (Export::Folder(_), None) => {
            return refuse("pddl is two files; name a folder for them with --output");
        }
    }
    Ok(())
}
