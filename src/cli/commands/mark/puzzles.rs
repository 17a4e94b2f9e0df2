//! The puzzles that answers are marked against.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use jsonc_parser::ast::Object;
use unicode_normalization::UnicodeNormalization;

use super::json_rows::{self, Pieces};
use super::rows::{Id, MAX_HELD_BYTES, Pace, most_held};
use crate::answer::Code;
use crate::answer::marking::Mark;
use crate::base::encoding::{self, MAX_FILE_BYTES};
use crate::base::files;
use crate::base::order::Order;
use crate::base::slips::nearest;
use crate::base::words::{self, quoted};
use crate::cli::input::{Source, is_folder};
use crate::cli::{Context, Result};
use crate::load::folder;
use crate::scenario::{Overrides, Scenario};
use crate::search::{Meter, Stop};

const MOST_GUESSED_AMONG: usize = 200;

/// The mark of an answer that has no puzzle with its id, or a faulty one.
fn lack(why: String) -> Mark {
    Mark::unusable(Code::NoPuzzle, why)
}

/// A puzzle's id, and its text or why that cannot be read.
type Item = (String, Result<String, String>);

pub struct Puzzles {
    scenarios: Vec<Result<Arc<Scenario>, Mark>>,
    /// By folded id, each id as it is written and the index of its puzzle. `None` if one puzzle serves every id.
    ids: Option<HashMap<String, Vec<(String, usize)>>>,
}

/// File systems and people differ in letter case, and in how they compose accents.
fn folded(id: &str) -> String {
    id.nfc().flat_map(char::to_lowercase).collect()
}

/// The one id that ends in the numbers of a wrong one, as `puzzle-1-06` does for `1-6`, or with no numbers is a slip
/// away. A long list gets no guess, since every row may ask for one.
fn meant<'a>(typed: &str, ids: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let numbers = |id: &str| -> Vec<u64> {
        id.split(|letter: char| !letter.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let (wanted, mut ids): (_, Vec<_>) = (numbers(typed), ids.take(MOST_GUESSED_AMONG + 1).collect());
    let is_few = ids.len() <= MOST_GUESSED_AMONG;
    ids.retain(|&id| {
        is_few
            && if wanted.is_empty() { nearest(typed, [id]).is_some() } else { numbers(id).ends_with(&wanted) }
    });
    ids.pop().filter(|_| ids.is_empty())
}

/// An item of `generate`.
fn item(object: &Object, source: &str) -> Option<Item> {
    let scenario = object.get_object("metadata").and_then(|metadata| metadata.get("scenario"));
    let scenario = scenario.or(object.get("scenario"))?;
    let id = json_rows::id(&object.get("id")?.value)?;
    Some((id.as_str().into(), Ok(json_rows::text(&scenario.value, source))))
}

/// `None` if the text is not the output of `generate`.
fn items(cx: &mut Context, source: &Source) -> Option<Vec<Item>> {
    let (mut items, mut bad_lines) = (Vec::new(), Vec::new());
    for piece in Pieces::new(source.text.as_bytes(), Pace::Batches, usize::MAX >> 1).map_while(Result::ok) {
        let count = items.len();
        if let Ok((object, text)) = piece.parse() {
            let listed = object.get_array("puzzles").into_iter().flat_map(|list| &list.elements);
            let objects = listed.filter_map(|value| value.as_object()).chain([&object]);
            items.extend(objects.filter_map(|object| item(object, text)));
        }
        bad_lines.extend((items.len() == count).then_some(*piece.lines.start()));
    }
    if !items.is_empty() && !bad_lines.is_empty() {
        let (lines, are) = if bad_lines.len() == 1 { ("line", "is") } else { ("lines", "are") };
        cx.warn(format!(
            "{lines} {} of {} {are} left out; an item needs \"id\" and \"metadata.scenario\"",
            words::list(bad_lines, "and"),
            source.name
        ));
    }
    Some(items).filter(|items| !items.is_empty())
}

impl Puzzles {
    pub fn read(cx: &mut Context, path: &Path, meter: &mut Meter) -> Result<Self> {
        let overrides = cx.overrides()?;
        if is_folder(path) {
            let found = folder::files(path).map_err(|error| cx.cannot_read(path, &error))?;
            let items = found.map(|(id, path)| (id, files::read_text(&path, MAX_FILE_BYTES)));
            return Self::by_id(items, &overrides, meter);
        }
        let (most, size) = (most_held(meter), path.metadata().map_or(0, |metadata| metadata.len()));
        if size > most as u64 && size <= MAX_HELD_BYTES as u64 {
            return Err(Stop::Memory.into());
        }
        let source = cx.source_up_to(path, most)?;
        match items(cx, &source) {
            Some(items) => Self::by_id(items.into_iter(), &overrides, meter),
            None if source.text.len() > MAX_FILE_BYTES => {
                cx.fail(&source, encoding::too_large(MAX_FILE_BYTES))
            }
            None => Ok(Self { scenarios: vec![Ok(cx.scenario_in(&source)?)], ids: None }),
        }
    }

    /// Each text is booked before the next is taken, so that a large folder is never held whole.
    fn by_id(items: impl Iterator<Item = Item>, overrides: &Overrides, meter: &mut Meter) -> Result<Self> {
        /// A checked scenario takes about this many times its text.
        const GROWTH: usize = 16;
        let (mut scenarios, mut ids) = (Vec::new(), HashMap::<String, Vec<_>>::new());
        let checked =
            |text: String| folder::checked(&text, overrides).map_err(|why| format!("its puzzle {why}"));
        for (id, text) in items {
            meter.claim(GROWTH * text.as_ref().map_or(0, String::len))?;
            ids.entry(folded(&id)).or_default().push((id, scenarios.len()));
            scenarios.push(match meter.budget.check() {
                Ok(()) => text.and_then(checked).map_err(lack),
                Err(stop) => Err(Mark::stopped(stop)),
            });
        }
        Ok(Self { scenarios, ids: Some(ids) })
    }

    pub fn count(&self) -> usize {
        self.scenarios.len()
    }

    pub fn scenario(&self, index: usize) -> Result<&Scenario, Mark> {
        self.scenarios[index].as_deref().map_err(Mark::clone)
    }

    /// The ids of all but these puzzles, in order.
    pub fn ids_except(&self, indices: &HashSet<usize>) -> Vec<&str> {
        let mut all: Vec<_> = self.ids.iter().flat_map(HashMap::values).flatten().collect();
        all.order_by_key(|(_, index)| *index);
        all.into_iter().filter(|(_, index)| !indices.contains(index)).map(|(id, _)| id.as_str()).collect()
    }

    /// The index of a row's puzzle, and the text to mark. An answer that was copied from the page starts with the line
    /// `Puzzle ID`, which serves if the row's own id names no puzzle.
    pub fn of_answer<'a>(&self, id: &Id, text: &'a str) -> (Result<usize, Mark>, &'a str) {
        let (first, rest) = text.split_at(text.find('\n').unwrap_or(0));
        let stated = first.trim().strip_prefix("Puzzle ").filter(|_| self.ids.is_some());
        let stated = stated.and_then(|name| Some((name, self.find(&Id::Text(name.into())).ok()?)));
        match (self.find(id), stated) {
            (found, None) => (found, text),
            (Ok(index), Some((name, other))) if index != other => {
                (Err(lack(format!("the answer's first line gives another id, {}", quoted(name)))), rest)
            }
            (_, Some((_, index))) => (Ok(index), rest),
        }
    }

    /// Any part of a path may name the puzzle, as in `ann/q4` and `q4/ann`.
    fn find(&self, id: &Id) -> Result<usize, Mark> {
        let Some(ids) = &self.ids else { return Ok(0) };
        let mut found = Vec::new();
        for name in id.as_str().split(|letter| letter == '/' && matches!(id, Id::Path(_))) {
            let alike = ids.get(&folded(name)).map_or(&[][..], Vec::as_slice);
            let has_exact = alike.iter().any(|(written, _)| written == name);
            found.extend(
                alike.iter().filter(|(written, _)| !has_exact || written == name).map(|&(_, index)| index),
            );
        }
        found.dedup();
        match found[..] {
            [index] => Ok(index),
            [] => {
                let guess = meant(id.as_str(), ids.values().flatten().map(|(written, _)| written.as_str()));
                let guess =
                    guess.map(|guess| format!("; did you mean {}?", quoted(guess))).unwrap_or_default();
                Err(lack(format!("no puzzle has the id {}{guess}", quoted(id.as_str()))))
            }
            _ => Err(lack("several puzzles fit this id; give each run of generate its own --seed".into())),
        }
    }
}
