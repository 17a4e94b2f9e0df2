//! Finds, reads and checks what a command is given, and gathers the problems on the way.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::Shared;
use super::problem::Problem;
use super::signals::Interruption;
use crate::answer::MAX_PLAN_BYTES;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::encoding::{self, Decoded, MAX_FILE_BYTES, Undecodable};
use crate::base::files;
use crate::insight::sweep::Grid;
use crate::library;
use crate::load::folder::{self, Filed};
use crate::load::{self, Content, Language};
use crate::scenario::{Overrides, Scenario};

/// The command cannot go on; the problems say why.
#[derive(Debug)]
pub struct Invalid;

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    pub folder: Option<PathBuf>,
}

/// A scenario with the text that it was read from.
pub struct Loaded {
    pub source: Source,
    pub scenario: Arc<Scenario>,
}

/// A scenario, and a text that answers it.
pub struct Submission {
    pub source: Source,
    pub scenario: Arc<Scenario>,
    pub answer: Source,
}

#[derive(Debug)]
pub struct Input<'a> {
    pub shared: &'a Shared,
    pub problems: Vec<Problem>,
    pub interruption: Interruption,
}

impl<'a> Input<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self { shared, problems: Vec::new(), interruption: Interruption::default() }
    }

    pub fn refuse<T>(&mut self, message: impl Into<String>) -> Result<T, Invalid> {
        self.problems.push(Problem::usage_error(message));
        Err(Invalid)
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.problems.push(Problem::usage_warning(message));
    }

    pub fn report(&mut self, source: &Source, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        self.problems
            .extend(diagnostics.into_iter().map(|found| Problem::in_text(&source.name, &source.text, found)));
    }

    pub fn fail<T>(&mut self, source: &Source, diagnostic: Diagnostic) -> Result<T, Invalid> {
        self.report(source, [diagnostic]);
        Err(Invalid)
    }

    pub fn grid(&mut self) -> Result<Grid, Invalid> {
        Grid::new(self.shared.set.clone()).or_else(|why| self.refuse(why))
    }

    pub fn overrides(&mut self) -> Result<Overrides, Invalid> {
        match self.shared.set.iter().find(|setting| setting.varies()) {
            Some(setting) => {
                self.refuse(format!("only sweep takes a range; give --set {} one number", setting.name))
            }
            None => Ok(self.grid()?.first()),
        }
    }

    /// A file, or standard input for `-`.
    pub fn open(&mut self, path: &Path) -> Result<Box<dyn Read + Send>, Invalid> {
        if path == "-" {
            return Ok(Box::new(io::stdin()));
        }
        Ok(Box::new(std::fs::File::open(path).map_err(|error| self.cannot_read(path, &error))?))
    }

    pub fn cannot_read(&mut self, path: &Path, error: &io::Error) -> Invalid {
        let name = name_of(path);
        let mut problem = Diagnostic::error(Span::default(), format!("cannot read {name}: {error}"));
        if error.kind() == io::ErrorKind::NotFound {
            problem = problem.suggest(&name, library::ALL.iter().map(|entry| entry.name()));
        }
        self.problems.push(Problem::about(&name, problem));
        Invalid
    }

    fn bytes(&mut self, path: &Path, most: usize) -> Result<Vec<u8>, Invalid> {
        encoding::read_up_to(self.open(path)?, most).map_err(|error| self.cannot_read(path, &error))
    }

    /// The text of the file at `path`, or the problem with its bytes.
    pub fn decoded(
        &mut self,
        path: &Path,
        decoded: Result<Decoded, Box<Undecodable>>,
    ) -> Result<Source, Invalid> {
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

    /// A file, a built-in puzzle, or standard input for `-` or no path. A file hides a built-in puzzle of its name.
    pub fn source(&mut self, path: Option<&Path>) -> Result<Source, Invalid> {
        self.source_up_to(path, MAX_FILE_BYTES)
    }

    pub fn source_up_to(&mut self, path: Option<&Path>, most: usize) -> Result<Source, Invalid> {
        let path = match path {
            None if io::stdin().is_terminal() => {
                return self.refuse("name a file or a built-in puzzle, or pipe one in");
            }
            path => path.unwrap_or(Path::new("-")),
        };
        match library::find(path).filter(|_| !path.exists() || path.is_dir()) {
            Some(entry) => Ok(Source { name: entry.file.into(), text: entry.text.into(), folder: None }),
            None => {
                let bytes = self.bytes(path, most)?;
                self.decoded(path, encoding::decode(&bytes, most))
            }
        }
    }

    pub fn content(&mut self, source: &Source) -> Result<Content, Invalid> {
        let checked = load::check(&source.text, Language::of(&source.text, &source.name), &self.overrides()?);
        self.report(source, checked.diagnostics);
        match checked.content.ok_or(Invalid)? {
            Content::Model(model) => match model.check_stages(self.shared.stages()) {
                Ok(()) => Ok(Content::Model(model)),
                Err(error) => self.fail(source, error),
            },
            puzzle => Ok(puzzle),
        }
    }

    /// For the commands that apply to scenarios only.
    pub fn scenario_source(&mut self, path: &Path, command: &str) -> Result<Source, Invalid> {
        let source = self.source(Some(path))?;
        self.forbid_model(&source, command).map(|()| source)
    }

    fn forbid_model(&mut self, source: &Source, command: &str) -> Result<(), Invalid> {
        if Language::of(&source.text, &source.name) == Language::Sabr {
            return self.refuse(format!(
                "{command} does not apply to a SABR model such as {}; solve and check do",
                source.name
            ));
        }
        self.forbid_stages()
    }

    pub fn forbid_stages(&mut self) -> Result<(), Invalid> {
        if self.shared.stages.is_some() {
            self.refuse("--stages applies only to a SABR model")
        } else {
            Ok(())
        }
    }

    pub fn scenario(&mut self, path: &Path, command: &str) -> Result<Loaded, Invalid> {
        let source = self.source(Some(path))?;
        self.scenario_in(&source, command).map(|scenario| Loaded { source, scenario })
    }

    pub fn scenario_in(&mut self, source: &Source, command: &str) -> Result<Arc<Scenario>, Invalid> {
        self.forbid_model(source, command)?;
        match self.content(source)? {
            Content::Puzzle(scenario) => Ok(scenario),
            Content::Model(_) => Err(Invalid),
        }
    }

    pub fn folder(&mut self, path: &Path) -> Result<Vec<Filed>, Invalid> {
        self.forbid_stages()?;
        folder::puzzles(path, &self.overrides()?).or_else(|why| self.refuse(why))
    }

    pub fn submission(&mut self, file: &Path, plan: &Path, command: &str) -> Result<Submission, Invalid> {
        if file == "-" && plan == "-" {
            return self.refuse("the puzzle and the plan cannot both come from standard input");
        }
        let Loaded { source, scenario } = self.scenario(file, command)?;
        let bytes = self.bytes(plan, MAX_PLAN_BYTES)?;
        let answer = self.decoded(plan, encoding::decode_any(&bytes, MAX_PLAN_BYTES))?;
        Ok(Submission { source, scenario, answer })
    }
}

/// A folder does not hide a built-in puzzle of its name, as a file does.
pub fn is_folder(path: &Path) -> bool {
    path != "-" && path.is_dir() && library::find(path).is_none()
}

fn name_of(path: &Path) -> String {
    if path == "-" { "<stdin>".into() } else { path.display().to_string() }
}
