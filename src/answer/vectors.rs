//! Count vectors, with a number for each entry of `Entities` in the file's order.
//!
//! `(0,2)` is a crew of two from the second family. `(3,1,R)` is a position: three and one on the first bank,
//! and the raft on the right. Vectors with no side are positions if the first of them holds everybody.

use std::ops::Range;

use super::brackets::Value;
use super::crew::Crew;
use super::doubt::Doubt;
use super::lexicon::{Lexicon, key};
use super::positions::{self, Banks};
use super::proposal::Reading;
use crate::game::PlaceId;

/// The most text between two vectors of one run.
const WIDEST_GAP: usize = 160;

#[derive(Debug)]
struct Vector {
    counts: Vec<usize>,
    /// Where the raft is, as it was written.
    side: Option<String>,
    range: Range<usize>,
}

/// Vectors of one shape that follow each other.
#[derive(Debug, Default)]
pub struct Run(Vec<Vector>);

fn vector(lexicon: &Lexicon, value: &Value, range: Range<usize>) -> Option<Vector> {
    let (Value::List(_, items), kinds) = (value, lexicon.scenario.kinds.len()) else { return None };
    let text = |item: &Value| if let Value::Text(text) = item { Some(text.trim().to_owned()) } else { None };
    if kinds < 2 || !(kinds..=kinds + 1).contains(&items.len()) {
        return None;
    }
    let counts =
        items[..kinds].iter().map(|item| text(item)?.parse().ok()).collect::<Option<Vec<usize>>>()?;
    let side = match items.get(kinds) {
        Some(item) => Some(key(&text(item)?).to_lowercase()),
        None => None,
    };
    let fits = counts.iter().zip(&lexicon.scenario.kinds).all(|(&count, kind)| count <= kind.members.len());
    fits.then_some(Vector { counts, side, range })
}

impl Run {
    /// Adds a value if it is a vector of this run's shape.
    pub fn push(&mut self, lexicon: &Lexicon, value: &Value, range: Range<usize>) -> bool {
        let is_alike = |vector: &Vector| {
            self.0.first().is_none_or(|first| first.side.is_some() == vector.side.is_some())
        };
        vector(lexicon, value, range).filter(is_alike).map(|vector| self.0.push(vector)).is_some()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether both may be crews. Positions need no such test, since each must follow from the one before.
    pub fn could_be_part_of(&self, other: &Self) -> bool {
        [self, other].iter().all(|run| run.0.iter().all(|vector| vector.side.is_none() && !vector.is_empty()))
    }

    pub fn range(&self) -> Range<usize> {
        self.0.first().map_or(0, |first| first.range.start)..self.0.last().map_or(0, |last| last.range.end)
    }

    /// Whether a vector at this offset is near enough to be the next. Between crews there must be no sentence,
    /// since nothing else would show that they are of one plan.
    pub fn goes_on_at(&self, text: &str, at: usize) -> bool {
        let gap = &text[self.range().end..at];
        let is_done = self.0.len() > 1 && self.0.last().is_some_and(Vector::is_empty);
        if gap.len() > WIDEST_GAP || is_done {
            return false;
        }
        let words = gap.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1).count();
        let is_listed = words <= 2 && (gap.contains(['\n', '>', '→']) || gap.len() < 4);
        is_listed || self.0.first().is_some_and(|first| first.side.is_some())
    }

    /// `None` where vectors are too open to read: with single entities, a 1 may be a side or a count.
    pub fn read(&self, lexicon: &Lexicon) -> Option<Reading> {
        let sizes: Vec<usize> = lexicon.scenario.kinds.iter().map(|kind| kind.members.len()).collect();
        let (home, first) = (lexicon.home?, self.0.first().filter(|_| sizes.iter().any(|&size| size > 1))?);
        let has_goal = self.0.iter().any(Vector::is_empty);
        if first.counts == sizes || first.is_empty() || (first.side.is_some() && has_goal) {
            return Some(self.positions(lexicon, &sizes, if first.is_empty() { 1 - home } else { home }));
        }
        // Positions that lack both ends look like crews, but for being too many to cross at once.
        let is_small =
            |vector: &Vector| 2 * vector.counts.iter().sum::<usize>() <= sizes.iter().sum::<usize>();
        let are_crews = !has_goal && is_small(first) && (first.side.is_none() || self.0.iter().all(is_small));
        let proposal = |vector: &Vector| Ok(lexicon.proposal(&crew(lexicon, vector.counts.iter().copied())));
        are_crews.then(|| Ok(self.0.iter().map(proposal).collect()))
    }

    /// The vectors count those who are at the place `counted`.
    fn positions(&self, lexicon: &Lexicon, sizes: &[usize], counted: PlaceId) -> Reading {
        for pair in self.0.windows(2).filter(|pair| pair[0].side.is_some()) {
            // The raft changes sides exactly when somebody does.
            if (pair[0].side == pair[1].side) != (pair[0].counts == pair[1].counts) {
                return Err(Doubt::Positions.at(pair[1].range.start));
            }
        }
        let banks = |vector: &Vector| {
            let others = sizes.iter().zip(&vector.counts).map(|(size, count)| size - count);
            let mut groups = vec![crew(lexicon, vector.counts.iter().copied()), crew(lexicon, others)];
            groups.rotate_left(counted);
            Banks { groups, at: vector.range.start }
        };
        positions::plan(lexicon, &self.0.iter().map(banks).collect::<Vec<_>>())
    }
}

impl Vector {
    fn is_empty(&self) -> bool {
        self.counts.iter().all(|&count| count == 0)
    }
}

fn crew(lexicon: &Lexicon, counts: impl Iterator<Item = usize>) -> Crew {
    let mut crew = Crew::default();
    counts.enumerate().for_each(|(kind, count)| crew.add(lexicon.of_kind(kind), count));
    crew
}
