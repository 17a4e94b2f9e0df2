//! An answer of one line, which is a single crossing if it can be, and otherwise several.

use itertools::Itertools;

use super::lines::{crossing, crossings};
use super::tokens::Word::*;
use super::tokens::{Meaning, Token, Word, tokens};
use super::{Passage, Reader, Reading, unreadable};
use crate::answer::proposal::{Proposal, Who};
use crate::base::diagnostic::{Diagnostic, Span};

/// The ways in which crossings are parted within one line, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    /// `goat; nothing; wolf`, `cc/c/mm`, or sentences.
    Stop,
    /// `F,G →, F ←`.
    CommaAfterWay,
    /// `FG -> F -> FW`.
    Chain,
    /// `CC > C < MM >`.
    AfterArrow,
    Dash,
    /// `CC, C, MM`.
    Comma,
}

impl Separator {
    const ALL: [Self; 6] =
        [Self::Stop, Self::CommaAfterWay, Self::Chain, Self::AfterArrow, Self::Dash, Self::Comma];

    /// Whether a crossing ends with the token at this index.
    fn follows(self, tokens: &[Token], index: usize) -> bool {
        const ARROWS: [Word; 2] = [RightArrow, LeftArrow];
        let is = |index: usize, words: &[Word]| tokens.get(index).is_some_and(|token| token.may_be(words));
        let is_place = |index: usize| tokens.get(index).is_some_and(Token::may_be_place);
        let before = index.wrapping_sub(1);
        match self {
            Self::Stop => {
                is(index, &[Slash, Stop])
                    || (is(index, &[Semicolon]) && !is(index + 1, &[From, By, Stay]))
                    || (is(index, &[Comma]) && is(index + 1, &[Then]) && !is(before, &[Then]))
            }
            Self::CommaAfterWay => {
                is(index, &[Comma])
                    && (is_place(before)
                        || is(before, &ARROWS)
                        || is(before, &[Close, Bank, Over, Water, Back, Alone, Go, Cross, Return]))
            }
            Self::Chain => is(index, &[RightArrow]),
            Self::AfterArrow => {
                !is(0, &ARROWS)
                    && ((is(index, &ARROWS) && !is_place(index + 1))
                        || (is(before, &ARROWS) && is_place(index)))
            }
            Self::Dash => is(index, &[Dash]),
            Self::Comma => is(index, &[Comma]),
        }
    }

    fn split<'a>(self, line: Passage<'a>, tokens: &[Token]) -> Vec<Passage<'a>> {
        let (mut pieces, mut start, mut depth) = (Vec::new(), line.at, 0);
        for (index, token) in tokens.iter().enumerate() {
            depth += i32::from(token.may_be(&[Open])) - i32::from(token.may_be(&[Close]));
            if depth == 0 && self.follows(tokens, index) {
                let Span { start: before, end: after } = token.written.span();
                pieces.push(
                    line.within(Span::new(start, if self == Self::AfterArrow { after } else { before })),
                );
                start = after;
            }
        }
        let last = line.within(Span::new(start, line.span().end));
        // In a chain, an arrow at the end would be a direction, and so would the others.
        pieces.extend(Some(last).filter(|last| self == Self::Chain || !last.text.trim().is_empty()));
        pieces
    }
}

/// Whether a flat list is plainly one of crossings. `Farmer, Goat, Farmer, Wolf` may be four or two.
pub fn shows_crossings(plan: &[Proposal]) -> bool {
    plan.iter().any(|crossing| crossing.crew.size() != 1 || crossing.to.or(crossing.hint).is_some())
}

pub fn read(reader: &Reader, line: Passage) -> Reading<Vec<Proposal>> {
    let error = match crossing(reader, line) {
        Ok(only)
            if only.crew.size() > 2
                && only.crew.named().any(|entity| only.crew.count(Who::One(entity)) > 1) =>
        {
            Diagnostic::error(line.span(), "this line does not show where each crossing ends")
        }
        // "None" is likelier to mean that no plan was found.
        Ok(only) if only.crew.is_empty() && only.to.is_none() => {
            return unreadable(line.span(), "this line names nobody");
        }
        Ok(only) => return Ok(vec![only]),
        Err(error) => error,
    };
    let tokens = tokens(reader.names, line)?;
    let has_counts = tokens.iter().any(|token| {
        token.written.text.starts_with(char::is_numeric) || matches!(token.meanings[..], [Meaning::Count(_)])
    });
    let parted_by = |separator: Separator| {
        reader.spelling.set(None);
        let pieces = Some(separator.split(line, &tokens)).filter(|pieces| pieces.len() > 1)?;
        let plan: Vec<Proposal> =
            pieces.into_iter().map(|piece| crossings(reader, piece)).flatten_ok().try_collect().ok()?;
        // In `2 cannibals, 1 missionary, 1 cannibal`, a comma may as well join a crew.
        let joins_otherwise = !has_counts || plan.iter().any(|crossing| crossing.crew.iter().count() > 1);
        let is_plain = if separator == Separator::Comma {
            shows_crossings(&plan) && joins_otherwise
        } else {
            // `Farmer/Goat` is likelier one crew.
            shows_crossings(&plan) || plan.len() > 2
        };
        is_plain.then_some(plan)
    };
    let round_trip = || crossings(reader, line).ok().filter(|plan| plan.len() > 1);
    Separator::ALL.into_iter().find_map(parted_by).or_else(round_trip).ok_or(error)
}
