//! A puzzle in other tools' formats: [`pddl`] for planners, [`dot`] for Graphviz and [`html`] for a class.
//!
//! An export is made whole in memory and then saved, so a refusal or a limit leaves no file behind.
//!
//! ```ignore
//! let exported = export(&scenario, Format::Pddl, Provenance { name: "mine", text, folder: None }, &budget)?;
//! exported.export.save(Path::new("out"))?; // out/domain.pddl and out/problem.pddl
//! ```

mod dot;
mod html;
mod pddl;

use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostics;
use crate::base::files::Staged;
use crate::base::words::quoted;
use crate::english::describe;
use crate::load::folder::Filed;
use crate::scenario::{self, Overrides, Scenario};
use crate::search::{Budget, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// A domain and a problem for a planner
    Pddl,
    /// The state graph for Graphviz, with a best plan marked
    Dot,
    /// A page to read, play and print; from a folder, a pack of puzzles
    Html,
    /// What `--story` makes of the page.
    #[value(skip)]
    HtmlWithStory,
    /// What `--key` makes of the page.
    #[value(skip)]
    HtmlWithKey,
    /// The puzzle as short lines
    River,
    /// The puzzle as a JSON scenario
    Json,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The format cannot express the puzzle, or a file cannot be written.
    Refused(String),
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Debug)]
pub enum Export {
    File(String),
    /// The texts of [`pddl::FILES`].
    Folder([String; 2]),
}

#[derive(Clone, Debug)]
pub struct Exported {
    pub export: Export,
    /// The limit that left a page without its game or its key.
    pub stopped: Option<Stop>,
    /// What the export lacks, in sentences for whoever asked for it.
    pub omissions: Vec<String>,
}

impl From<Export> for Exported {
    fn from(export: Export) -> Self {
        Self { export, stopped: None, omissions: Vec::new() }
    }
}

/// What the scenario's file says of it.
#[derive(Clone, Copy, Debug)]
pub struct Provenance<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// Where its pictures may be.
    pub folder: Option<&'a Path>,
}

pub fn export(
    scenario: &Scenario,
    format: Format,
    provenance: Provenance,
    budget: &Budget,
) -> Result<Exported, Failure> {
    let title = scenario.title.as_deref().unwrap_or(provenance.name);
    match format {
        Format::Pddl => Ok(Export::Folder(pddl::write(scenario, title, budget)?).into()),
        Format::Dot => Ok(Export::File(dot::write(scenario, title, budget)?).into()),
        Format::Html | Format::HtmlWithStory | Format::HtmlWithKey => {
            html::write([(scenario, provenance)], None, format, budget)
        }
        Format::River => convert(provenance.text, scenario, scenario::Format::River),
        Format::Json => convert(provenance.text, scenario, scenario::Format::Json),
    }
}

/// One page with all the puzzles of a folder, under the folder's name.
pub fn pack(folder: &Path, puzzles: &[Filed], format: Format, budget: &Budget) -> Result<Exported, Failure> {
    if !matches!(format, Format::Html | Format::HtmlWithStory | Format::HtmlWithKey) {
        return Err(Failure::Refused("a folder can be exported only as html".into()));
    }
    let puzzles = puzzles.iter().map(|Filed { id, text, scenario, .. }| {
        (&**scenario, Provenance { name: id, text, folder: Some(folder) })
    });
    html::write(puzzles, Some(&pack_name(folder)), format, budget)
}

/// The folder's own name, even where it is given as `.`.
pub fn pack_name(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_default();
    whole.file_name().map_or("puzzles".into(), |name| name.to_string_lossy().into())
}

/// The result is read back, and refused unless it has the same description, so that it is never another puzzle.
fn convert(text: &str, scenario: &Scenario, to: scenario::Format) -> Result<Exported, Failure> {
    let refuse =
        |why: String| Failure::Refused(format!("this puzzle cannot be written as .{}: {why}", to.ending()));
    let converted = scenario::convert(text, scenario, to)
        .map_err(|key| refuse(format!("only JSON has \"{key}\" as it is used here")))?;
    let diagnostics = Diagnostics::default();
    let Some(read_back) = scenario::read_as(&converted, to, &Overrides::new(), &diagnostics) else {
        return Err(refuse(diagnostics.into_sorted().swap_remove(0).message));
    };
    let [before, after] = [scenario, &read_back].map(describe::paragraphs);
    let differs = |&at: &usize| {
        before.get(at).map(|one| one.to_lowercase()) != after.get(at).map(|other| other.to_lowercase())
    };
    match (0..before.len().max(after.len())).find(differs).and_then(|at| before.get(at).or(after.get(at))) {
        Some(lost) => Err(refuse(format!("it has no way to say {}", quoted(lost)))),
        None => Ok(Export::File(converted).into()),
    }
}

impl Export {
    /// The files that saving to `path` would write.
    pub fn targets(format: Format, path: &Path) -> Vec<PathBuf> {
        if format == Format::Pddl {
            pddl::FILES.map(|name| path.join(name)).into()
        } else {
            vec![path.into()]
        }
    }

    pub fn save(&self, path: &Path) -> Result<Vec<PathBuf>, Failure> {
        let failed =
            |path: &Path, error| Failure::Refused(format!("cannot write {}: {error}", path.display()));
        let files = match self {
            Self::File(text) => vec![(path.to_owned(), text)],
            Self::Folder(texts) => {
                std::fs::create_dir_all(path).map_err(|error| failed(path, error))?;
                Self::targets(Format::Pddl, path).into_iter().zip(texts).collect()
            }
        };
        // Every file is prepared before any is replaced, so a domain never ends up beside an old problem.
        let mut staged = Vec::new();
        for (path, text) in files {
            staged.push((Staged::new(&path, text.as_bytes()).map_err(|error| failed(&path, error))?, path));
        }
        let commit = |(file, path): (Staged, PathBuf)| {
            file.commit().map_err(|error| failed(&path, error)).map(|()| path)
        };
        staged.into_iter().map(commit).collect()
    }
}
