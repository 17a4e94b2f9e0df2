//! A crossing that is written with names and marks alone: `Farmer + Goat ->`, `2 cannibals <-`, `CC`,
//! `L → R: A, B (3 min)`.

use super::crew::Crew;
use super::lexicon::Lexicon;
use super::limits::LONGEST_LINE;
use super::pieces::{Arrow, Mark};
use super::tokens::{Style, Token, tokens};
use super::vocabulary::Word;
use crate::game::PlaceId;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Noted {
    pub crew: Crew,
    /// Words that stand among the names, and are none.
    pub unknown_names: Vec<String>,
    pub arrow: Option<Arrow>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    /// Whether it names anybody, or says that nobody crosses.
    pub has_crew: bool,
    /// Whether it says "alone" or "nobody".
    pub is_alone: bool,
}

/// A place in a line, by where it stands.
#[derive(Clone, Copy)]
enum Named {
    /// Before the arrow and the crew.
    Leading(PlaceId),
    Following(PlaceId),
}

impl Named {
    fn place(self) -> PlaceId {
        let (Self::Leading(place) | Self::Following(place)) = self;
        place
    }
}

/// The tokens less what stands in brackets, unless all of them do.
pub fn outside_brackets<'a>(tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let is_first = |token: &Token| !matches!(token, Token::Mark(Mark::Open | Mark::Arrow(_)));
    let leads = tokens.iter().position(is_first).unwrap_or(0);
    let (mut depth, mut kept) = (0_usize, Vec::new());
    for (index, token) in tokens.into_iter().enumerate() {
        match token {
            Token::Mark(Mark::Open) if index >= leads => depth += 1,
            Token::Mark(Mark::Open) => {}
            Token::Mark(Mark::Close) => depth = depth.saturating_sub(1),
            token if depth == 0 => kept.push(token),
            _ => {}
        }
    }
    kept
}

/// `None` if the line is anything else, such as a sentence or a position.
pub fn read(lexicon: &Lexicon, line: &str) -> Option<Noted> {
    // A bracket that is left open is part of a list, which is read whole or not at all.
    if line.len() > LONGEST_LINE || line.matches('[').count() != line.matches(']').count() {
        return None;
    }
    let tokens = outside_brackets(tokens(lexicon, line, Style::Notation));
    if has_several_crews(lexicon, &tokens) {
        return None;
    }
    let (mut noted, mut places, mut is_crew_closed) = (Noted::default(), Vec::new(), false);
    for (index, token) in tokens.iter().enumerate() {
        let is_separator = |token: Option<&Token>| {
            matches!(token, None | Some(Token::Mark(Mark::Comma | Mark::Arrow(_)) | Token::Word(Word::And)))
        };
        match token {
            Token::Names(_) | Token::Word(Word::Alone) | Token::Unknown(_) if is_crew_closed => return None,
            Token::Names(mentions) => {
                noted.crew.join(&Crew::of(mentions)?);
                noted.has_crew = true;
            }
            Token::Word(Word::Alone) => (noted.has_crew, noted.is_alone) = (true, true),
            Token::Unknown(word)
                if is_separator(tokens[..index].last()) && is_separator(tokens.get(index + 1)) =>
            {
                noted.unknown_names.push((*word).into());
            }
            // `Left: Wolf` is a position, but `Left → Right: Wolf` is a crossing.
            Token::Place(_) if noted.arrow.is_none() && !noted.has_crew && !leads_on(&tokens[index..]) => {
                return None;
            }
            Token::Place(place) => {
                let is_leading = noted.arrow.is_none() && !noted.has_crew;
                places.push(if is_leading { Named::Leading(*place) } else { Named::Following(*place) });
            }
            Token::Mark(Mark::Arrow(arrow)) if noted.arrow.is_none() => {
                (noted.arrow, is_crew_closed) = (Some(*arrow), noted.has_crew);
            }
            Token::Number(_) if noted.has_crew => is_crew_closed = true,
            Token::Word(Word::Time) if noted.has_crew => {}
            Token::Mark(Mark::Colon | Mark::Dash | Mark::FullStop | Mark::Semicolon) => {
                is_crew_closed = noted.has_crew
            }
            Token::Mark(Mark::Comma | Mark::Slash) | Token::Word(Word::And) => {}
            Token::Word(Word::Side | Word::To) if !places.is_empty() => {}
            _ => return None,
        }
    }
    (noted.from, noted.to) = match (&places[..], noted.arrow) {
        ([], _) => (None, None),
        (&[to, from], Some(Arrow::Left)) | (&[from, to], _) => (Some(from.place()), Some(to.place())),
        (&[Named::Following(to)], Some(Arrow::Right) | None) | (&[Named::Leading(to)], Some(Arrow::Left)) => {
            (None, Some(to))
        }
        (&[_], Some(Arrow::Left)) => (None, None),
        _ => return None,
    };
    // `Tiger -> Left` and `Tiger <-` are crossings of somebody unknown, but `Solution ->` is a heading.
    noted.has_crew |=
        !noted.unknown_names.is_empty() && (noted.to.is_some() || noted.arrow == Some(Arrow::Left));
    (noted.has_crew || (noted.arrow.is_some() && noted.unknown_names.is_empty())).then_some(noted)
}

/// Whether a line is a crew but for some words that are not known, as `Farmer + big Goat` is.
pub fn is_garbled(lexicon: &Lexicon, line: &str) -> bool {
    let tokens = tokens(lexicon, line, Style::Notation);
    let is_joiner =
        |token: &Token| matches!(token, Token::Word(Word::And) | Token::Mark(Mark::Comma | Mark::Arrow(_)));
    matches!(tokens.first(), Some(Token::Names(_)))
        && tokens.iter().any(is_joiner)
        && tokens.iter().all(|token| is_joiner(token) || matches!(token, Token::Names(_) | Token::Unknown(_)))
}

/// Whether somebody is named again in a way that one crew would not be: `goat, wolf, goat` or `CC, C`, but not
/// `cannibal, cannibal`.
fn has_several_crews(lexicon: &Lexicon, tokens: &[Token]) -> bool {
    let (mut all, mut has_repeat, mut has_group) = (Crew::default(), false, false);
    for token in tokens {
        let Token::Names(mentions) = token else { continue };
        let crew = Crew::of(mentions).unwrap_or_default();
        for (who, count) in crew.iter() {
            has_repeat |= all.count(who) > 0;
            has_group |= all.count(who) > 0 && all.count(who).saturating_add(count) > lexicon.size(who);
        }
        has_group |= crew.size() > 1;
        all.join(&crew);
    }
    has_repeat && has_group
}

/// Whether the place that these tokens start with is one end of a way.
fn leads_on(tokens: &[Token]) -> bool {
    let next = tokens[1..].iter().find(|token| **token != Token::Word(Word::Side));
    matches!(next, Some(Token::Mark(Mark::Arrow(_)) | Token::Word(Word::To)))
}
