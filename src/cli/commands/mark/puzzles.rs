//! The puzzles that answers are marked against.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::folder::files_in;
use super::intake::{Halt, Intake};
use super::json_lines::json_lines;
use super::row::Id;
use crate::base::diagnostic::Severity;
use crate::base::encoding::{self, MAX_FILE_BYTES};
use crate::base::words::{self, quoted};
use crate::cli::input::{Input, Source};
use crate::load::{self, Content, Language};
use crate::scenario::{Overrides, Scenario};
use crate::search::{Budget, Stop};

/// Why an answer has no puzzle to be marked against.
#[derive(Clone)]
pub enum Lack {
    /// There is none with its id, or that one is faulty.
    Unusable(String),
    /// A limit came before the puzzle was checked, which must not count against the answer.
    Stopped(Stop),
}

type Usable = Result<Arc<Scenario>, Lack>;

/// A puzzle's text, or why it cannot be read.
type Text = Result<String, String>;

pub enum Puzzles {
    /// It serves every id.
    One(Arc<Scenario>),
    ById(HashMap<String, Usable>),
}

fn checked(text: &str, overrides: &Overrides) -> Result<Arc<Scenario>, String> {
    let checked = load::check(text, Language::Scenario, overrides);
    let error = checked.diagnostics.iter().find(|problem| problem.severity == Severity::Error);
    match checked.content {
        Some(Content::Puzzle(scenario)) => Ok(scenario),
        _ => Err(format!("its puzzle has an error: {}", error.map_or("", |error| &error.message))),
    }
}

/// The id and the text of the scenario in an item of `generate`.
fn item(item: &Value) -> Option<(Id, String)> {
    let scenario = item.pointer("/metadata/scenario").or(item.get("scenario"))?;
    Some((Id::of(item.get("id")?)?, scenario.as_str().map_or_else(|| scenario.to_string(), String::from)))
}

/// `None` if the text is not the output of `generate`.
fn items(input: &mut Input, source: &Source) -> Option<Vec<(Id, String)>> {
    let (mut items, mut bad_lines) = (Vec::new(), Vec::new());
    for (number, value) in json_lines(&source.text) {
        let value = value.unwrap_or_default();
        let count = items.len();
        match value.get("puzzles").and_then(Value::as_array) {
            Some(all) => items.extend(all.iter().filter_map(item)),
            None => items.extend(item(&value)),
        }
        bad_lines.extend((items.len() == count).then_some(number));
    }
    if !items.is_empty() && !bad_lines.is_empty() {
        let (lines, are) = if bad_lines.len() == 1 { ("line", "is") } else { ("lines", "are") };
        input.warn(format!(
            "{lines} {} of {} {are} left out; an item needs \"id\" and \"metadata.scenario\"",
            words::list(bad_lines, "and"),
            source.name
        ));
    }
    Some(items).filter(|items| !items.is_empty())
}

impl Puzzles {
    pub fn read(input: &mut Input, path: &Path, intake: &mut Intake, budget: &Budget) -> Result<Self, Halt> {
        let overrides = input.overrides()?;
        if path.is_dir() && crate::library::find(path).is_none() {
            let files = files_in(input, path)?;
            let texts = files
                .iter()
                .filter(|file| file.extension().is_some_and(|ending| ending == "json"))
                .map(|file| (Id::of_file(file), crate::base::files::read_text(file, MAX_FILE_BYTES)));
            return Self::by_id(texts, &overrides, intake, budget);
        }
        let source = input.source_up_to(Some(path), intake.most_bytes(path)?)?;
        match items(input, &source) {
            Some(items) => {
                Self::by_id(items.into_iter().map(|(id, text)| (id, Ok(text))), &overrides, intake, budget)
            }
            None if source.text.len() > MAX_FILE_BYTES => {
                Ok(input.fail(&source, encoding::too_large(MAX_FILE_BYTES))?)
            }
            None => Ok(Self::One(input.scenario_in(&source, "mark")?)),
        }
    }

    /// Each text is booked before the next is taken, so that a large folder is never held whole.
    fn by_id(
        texts: impl Iterator<Item = (Id, Text)>,
        overrides: &Overrides,
        intake: &mut Intake,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let mut by_id = HashMap::new();
        for (id, text) in texts {
            intake.hold_scenario(text.as_deref().unwrap_or_default())?;
            let puzzle = match budget.check() {
                Ok(()) => text.and_then(|text| checked(&text, overrides)).map_err(Lack::Unusable),
                Err(stop) => Err(Lack::Stopped(stop)),
            };
            by_id
                .entry(id.as_str().into())
                .and_modify(|clash| {
                    *clash = Err(Lack::Unusable(
                        "several puzzles have this id; give each run of generate its own --seed".into(),
                    ))
                })
                .or_insert(puzzle);
        }
        Ok(Self::ById(by_id))
    }

    /// How many puzzles have none of these ids.
    pub fn count_beyond(&self, ids: &HashSet<&str>) -> usize {
        match self {
            Self::One(_) => 0,
            Self::ById(by_id) => by_id.keys().filter(|id| !ids.contains(id.as_str())).count(),
        }
    }

    /// The puzzle for an id, with a key that is the same for the same puzzle.
    pub fn find(&self, id: &str) -> Result<(&str, Arc<Scenario>), Lack> {
        match self {
            Self::One(scenario) => Ok(("", scenario.clone())),
            Self::ById(by_id) => match by_id.get_key_value(id) {
                Some((key, puzzle)) => Ok((key, puzzle.clone()?)),
                None => Err(Lack::Unusable(format!("no puzzle has the id {}", quoted(id)))),
            },
        }
    }
}
