//! A plan that no list or table sets out: the sentences of the whole text, read as one story.

use std::ops::Range;

use super::choice::{Candidate, Form};
use super::cues::{self, Cue};
use super::doubt::Doubt;
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::limits::{LONGEST_LINE, MOST_STEPS};
use super::notation;
use super::steps;
use super::tokens::{Style, Token, tokens};
use super::vocabulary::{Verb, Word};

const ARROW_HEADS: [char; 4] = ['>', '<', '→', '←'];

/// Crews in one line, with something between them: `FG -> F -> FW`, `CC, C, MM`, `MC> M< CC>`.
fn chain<'a>(lexicon: &Lexicon, sentence: &'a str, at: usize) -> Option<Vec<Item<'a>>> {
    let list = sentence.rsplit_once(':').map_or(sentence, |(_, list)| list).trim();
    if list.len() > LONGEST_LINE || notation::read(lexicon, list).is_some() {
        return None;
    }
    // Spaces part crews only where each is written as initials.
    let separators = [";", "->", "→", ",", "/", " - "]
        .into_iter()
        .chain((!list.contains(char::is_lowercase)).then_some(" "));
    let item = |piece: &'a str| {
        let noted =
            notation::read(lexicon, piece).filter(|noted| noted.has_crew && noted.unknown_names.is_empty());
        noted.map(|_| Item { at, lines: vec![piece] })
    };
    let crews = |pieces: Vec<&'a str>| {
        let pieces = pieces.into_iter().filter(|piece| !piece.trim().is_empty());
        pieces.map(item).collect::<Option<Vec<_>>>().filter(|items| items.len() > 2)
    };
    let splits = separators
        .map(|separator| list.split(separator).collect::<Vec<_>>())
        .filter(|pieces| !cuts_a_crew(pieces));
    let by_arrows = ended_by_arrows(list);
    let mut splits = by_arrows.as_deref().and_then(without_commas).into_iter().chain(splits).chain(by_arrows);
    splits.find_map(crews).or_else(|| by_turns(lexicon, list, at))
}

/// Whether a split has gone through the middle of a crew, as one at the commas of `(A, B), (A), (A, C)` does. Arrows
/// show it too, unless every piece or every second one has its own.
fn cuts_a_crew(pieces: &[&str]) -> bool {
    let is_unbalanced =
        |piece: &&str| piece.matches(['(', '[', '{']).count() != piece.matches([')', ']', '}']).count();
    let pieces: Vec<&str> =
        pieces.iter().copied().filter(|piece| piece.contains(char::is_alphanumeric)).collect();
    let is_irregular = |near: &[&str]| near[0].contains(ARROW_HEADS) != near[2].contains(ARROW_HEADS);
    // A bracket may stand around the whole list.
    let inner = pieces.get(1..pieces.len().saturating_sub(1)).unwrap_or_default();
    inner.iter().any(is_unbalanced) || pieces[..pieces.len().saturating_sub(1)].windows(3).any(is_irregular)
}

/// The pieces of `A, B →, A ←, A, C →`, if a comma follows every arrow.
fn without_commas<'a>(pieces: &[&'a str]) -> Option<Vec<&'a str>> {
    let (&first, rest) = pieces.split_first()?;
    let rest = rest
        .iter()
        .filter(|piece| !piece.trim().is_empty())
        .map(|piece| piece.trim_start().strip_prefix(','));
    [Some(first)].into_iter().chain(rest).collect()
}

/// `Ann + Bob, Ann back, Ann takes Cy, Ann back, …`: every piece names somebody, and just every second one returns.
/// Read as one sentence, "Bob, Ann" would be a list of names.
fn by_turns<'a>(lexicon: &Lexicon, list: &'a str, at: usize) -> Option<Vec<Item<'a>>> {
    const LEAST_PIECES: usize = 5;
    let is_on_its_turn = |(index, piece): (usize, &&str)| {
        let tokens = tokens(lexicon, piece, Style::English);
        let returns = |token: &Token| matches!(token, Token::Word(Word::Back | Word::Verb(Verb::Return, _)));
        matches!(tokens.first(), Some(Token::Names(_)))
            && tokens.iter().any(returns) != index.is_multiple_of(2)
    };
    let mut splits = [",", "/", ";"].into_iter().map(|separator| list.split(separator).collect::<Vec<_>>());
    let pieces = splits
        .find(|pieces| pieces.len() >= LEAST_PIECES && pieces.iter().enumerate().all(is_on_its_turn))?;
    Some(pieces.into_iter().map(|piece| Item { at, lines: vec![piece] }).collect())
}

/// The full stop in a name such as "Mr. Fox" ends no sentence.
fn sentences(lexicon: &Lexicon, text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut parts = cues::sentences(text);
    let ends_in_name = |part: &str| {
        part.ends_with('.')
            && part.rsplit([' ', '*', '(']).next().is_some_and(|word| lexicon.has_marked_word(word))
    };
    std::iter::from_fn(move || {
        let first = parts.next()?;
        let mut last = first.clone();
        while ends_in_name(&text[last.clone()])
            && let Some(next) = parts.next()
        {
            last = next;
        }
        Some(first.start..last.end)
    })
}

/// `CC -> C <- CC ->` in three pieces, each with its arrow; `None` unless the arrows go over and back by turns.
fn ended_by_arrows(list: &str) -> Option<Vec<&str>> {
    let (mut pieces, mut rest) = (Vec::new(), list.trim_end_matches('.'));
    while let Some(head) = rest.find(ARROW_HEADS) {
        let is_over = rest[head..].starts_with(['>', '→']);
        if is_over != pieces.len().is_multiple_of(2) {
            return None;
        }
        let after = rest[rest.ceil_char_boundary(head + 1)..].trim_start_matches('-');
        pieces.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    pieces.push(rest);
    Some(pieces)
}

/// Reads up to any recap. A story that only tries something out, with "maybe" or "suppose", is in doubt.
pub fn read(lexicon: &Lexicon, text: &str) -> Option<Candidate> {
    let mut items = Vec::new();
    for range in lexicon.while_in_time(sentences(lexicon, text)) {
        let sentence = Some(&text[range.clone()]).filter(|_| items.len() < MOST_STEPS)?;
        if items.len() > 2
            && text[..range.start].ends_with("\n\n")
            && sentence.len() < LONGEST_LINE
            && cues::has(sentence, Cue::Recap)
        {
            break;
        }
        items.extend(
            chain(lexicon, sentence, range.start)
                .unwrap_or(vec![Item { at: range.start, lines: vec![sentence] }]),
        );
    }
    let steps::Told { reading, items: told } = steps::read(lexicon, &items, Layout::Running)?;
    let last = items[told.end - 1].at;
    let range = items[told.start].at
        ..items[told.end..].iter().map(|item| item.at).find(|&at| at > last).unwrap_or(text.len());
    let is_musing = cues::has(&text[..range.end], Cue::Musing);
    let reading = if is_musing { Err(Doubt::Withdrawn.at(range.start)) } else { reading };
    Some(Candidate { range, form: Form::Steps, reading })
}
