//! Finds, reads and checks what a command is given, and gathers the problems on the way.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::problem::Problem;
use super::{Context, Halt, Result, refuse};
use crate::answer::MAX_PLAN_BYTES;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::encoding::{self, Decoded, MAX_FILE_BYTES, Undecodable};
use crate::base::files;
use crate::insight::sweep::Grid;
use crate::library;
use crate::load::folder::{self, Filed};
use crate::load::{self, Content, Language};
use crate::scenario::{Overrides, Scenario};

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub folder: Option<PathBuf>,
}

impl Context<'_> {
    pub fn warn(&mut self, message: impl Into<String>) {
        self.problems.push(Problem::usage_warning(message));
    }

    pub fn report(&mut self, source: &Source, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.problems
            .extend(diagnostics.into_iter().map(|found| Problem::in_text(&source.name, &source.text, found)));
    }

    pub fn fail<T>(&mut self, source: &Source, diagnostic: Diagnostic) -> Result<T> {
        self.report(source, [diagnostic]);
        Err(Halt::Reported)
    }

    pub fn overrides(&self) -> Result<Overrides> {
        match self.shared.set.iter().find(|setting| setting.varies()) {
            Some(setting) => {
                refuse(format!("only sweep takes a range; give --set {} one number", setting.name))
            }
            None => Ok(Grid::new(self.shared.set.clone())?.first()),
        }
    }

    /// A file, or standard input for `-`.
    pub fn open(&mut self, path: &Path) -> Result<Box<dyn Read + Send>> {
        if path == "-" {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(std::fs::File::open(path).map_err(|error| self.cannot_read(path, &error))?))
    }

    pub fn cannot_read(&mut self, path: &Path, error: &io::Error) -> Halt {
        let name = name_of(path);
        let mut problem = Diagnostic::error(Span::default(), format!("cannot read {name}: {error}"));
        if error.kind() == io::ErrorKind::NotFound {
            problem = problem.suggest(&name, library::ALL.iter().map(|entry| entry.name()));
        }
        self.problems.push(Problem::about(&name, problem));
        Halt::Reported
    }

    fn bytes(&mut self, path: &Path, most: usize) -> Result<Vec<u8>> {
        encoding::read_up_to(self.open(path)?, most).map_err(|error| self.cannot_read(path, &error))
    }

    /// The text of the file at `path`, or the problem with its bytes.
    pub fn decoded(&mut self, path: &Path, decoded: Result<Decoded, Box<Undecodable>>) -> Result<Source> {
        let (name, folder) = (name_of(path), (path != "-").then(|| files::folder_of(path).to_owned()));
        let Decoded { text, encoding } = match decoded {
            Ok(decoded) => decoded,
            Err(fault) => return self.fail(&Source { name, text: fault.readable, folder }, fault.diagnostic),
        };
        if let Some(guess) = encoding.guessed() {
            self.warn(format!(
                "{name} is not UTF-8, and was read as {guess}; if a name looks wrong, save the file as UTF-8"
            ));
        }
        Ok(Source { name, text, folder })
    }

    /// A file, a built-in puzzle, or standard input for `-`. A file hides a built-in puzzle of its name.
    pub fn source(&mut self, path: &Path) -> Result<Source> {
        self.source_up_to(path, MAX_FILE_BYTES)
    }

    pub fn source_up_to(&mut self, path: &Path, most: usize) -> Result<Source> {
        match library::find(path).filter(|_| !path.exists() || path.is_dir()) {
            Some(entry) => Ok(Source { name: entry.file.into(), text: entry.text.into(), folder: None }),
            None => {
                let bytes = self.bytes(path, most)?;
                self.decoded(path, encoding::decode(&bytes, most))
            }
        }
    }

    pub fn content(&mut self, source: &Source) -> Result<Content> {
        let checked = load::check(&source.text, Language::of(&source.text, &source.name), &self.overrides()?);
        self.report(source, checked.diagnostics);
        match checked.content.ok_or(Halt::Reported)? {
            Content::Model(model) => match model.check_stages(self.shared.stages()) {
                Ok(()) => Ok(Content::Model(model)),
                Err(error) => self.fail(source, error),
            },
            puzzle => Ok(puzzle),
        }
    }

    /// For the commands that apply to scenarios only.
    pub fn forbid_model(&self, source: &Source) -> Result {
        if Language::of(&source.text, &source.name) == Language::Sabr {
            return refuse(format!(
                "this command does not apply to a SABR model such as {}; solve and check do",
                source.name
            ));
        }
        self.forbid_stages()
    }

    pub fn forbid_stages(&self) -> Result {
        self.shared.stages.map_or(Ok(()), |_| refuse("--stages applies only to a SABR model"))
    }

    pub fn scenario(&mut self, path: &Path) -> Result<(Arc<Scenario>, Source)> {
        let source = self.source(path)?;
        Ok((self.scenario_in(&source)?, source))
    }

    pub fn scenario_in(&mut self, source: &Source) -> Result<Arc<Scenario>> {
        self.forbid_model(source)?;
        let Content::Puzzle(scenario) = self.content(source)? else { return Err(Halt::Reported) };
        Ok(scenario)
    }

    pub fn folder(&self, path: &Path) -> Result<Vec<Filed>> {
        self.forbid_stages()?;
        Ok(folder::puzzles(path, &self.overrides()?)?)
    }

    /// A text that answers a puzzle.
    pub fn answer(&mut self, plan: &Path) -> Result<Source> {
        let bytes = self.bytes(plan, MAX_PLAN_BYTES)?;
        self.decoded(plan, encoding::decode_any(&bytes, MAX_PLAN_BYTES))
    }
}

pub fn forbid_two_pipes(puzzle: &Path, answer: &Path) -> Result {
    if puzzle == "-" && answer == "-" {
        refuse("the puzzle and the answer cannot both come from standard input")
    } else {
        Ok(())
    }
}

/// A folder does not hide a built-in puzzle of its name, as a file does.
pub fn is_folder(path: &Path) -> bool {
    path != "-" && path.is_dir() && library::find(path).is_none()
}

fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
