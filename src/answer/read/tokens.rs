//! The words and marks of a line, each with everything that it could mean.
//!
//! `A` may be an entity and an article, and `R` a robot and the right bank. Nothing is chosen here: the grammar tries
//! every combination, and needs exactly one to fit.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::sync::LazyLock;

use hashbrown::HashMap;
use unicode_normalization::char::is_combining_mark;

use super::{Passage, Reading, unreadable};
use crate::answer::names::{Names, Spelt};
use crate::answer::proposal::{Crew, Who};
use crate::base::diagnostic::Span;
use crate::game::{PlaceId, RaftId};

/// Only an exact form is read from a line of more bytes than this.
const LONGEST_LINE: usize = 64 << 10;

/// What a word or a mark does in the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Go,
    Cross,
    Return,
    Row,
    Take,
    Send,
    Move,
    Stay,
    He,
    The,
    OneOfEach,
    Times,
    Nobody,
    Gear,
    And,
    With,
    Alone,
    Aboard,
    To,
    From,
    By,
    In,
    Over,
    Water,
    Forward,
    Back,
    Bank,
    Near,
    Far,
    Other,
    Then,
    Again,
    Unit,
    Total,
    Crossings,
    RightArrow,
    LeftArrow,
    Comma,
    Colon,
    Semicolon,
    Stop,
    Dash,
    Slash,
    Open,
    Close,
}

/// The whole vocabulary, which the manual prints. `_` stands for a space.
const WORDS: [(Word, &str); 35] = [
    (
        Word::Go,
        "go goes went come comes came walk walks travel travels head heads run runs continue continues",
    ),
    (Word::Cross, "cross crosses crossed"),
    (Word::Return, "return returns returned"),
    (Word::Row, "row rows rowed sail sails paddle paddles"),
    (
        Word::Take,
        "take takes took bring brings brought carry carries ferry ferries transport transports escort escorts",
    ),
    (Word::Send, "send"),
    (Word::Move, "move moves"),
    (Word::Stay, "stay stays staying"),
    (Word::He, "he she I you"),
    (Word::The, "the person persons"),
    (Word::OneOfEach, "one_of_each"),
    (Word::Times, "x"),
    (Word::Nobody, "nobody nothing none null no_one an_empty_boat"),
    (Word::Gear, "boat raft torch flashlight lamp lantern"),
    (Word::And, "and"),
    (Word::With, "with carrying"),
    (Word::Alone, "alone solo empty empty-handed by_himself by_herself by_itself on_his_own on_her_own"),
    (Word::Aboard, "aboard on_board in_the_boat on_the_raft"),
    (Word::To, "to"),
    (Word::From, "from"),
    (Word::By, "by"),
    (Word::In, "in"),
    (Word::Over, "across over"),
    (Word::Water, "the_river the_bridge"),
    (Word::Forward, "forward"),
    (Word::Back, "back backward"),
    (Word::Bank, "bank side shore side_of_the_river"),
    (Word::Near, "near start starting original"),
    (Word::Far, "far"),
    (Word::Other, "other opposite"),
    (Word::Then, "then first next now finally"),
    (Word::Again, "again together"),
    (Word::Unit, "min mins minute minutes sec seconds hour hours kg"),
    (Word::Total, "total time elapsed taken load weight taking which_takes"),
    (Word::Crossings, "crossing crossings trips steps moves"),
];

/// `a` and `both` count too.
const NUMBERS: &str = "one two three four five six seven eight nine ten";

const MARKS: [(Word, &str); 12] = [
    (Word::RightArrow, ">→⇒⟶⟹➡➜➔"),
    (Word::LeftArrow, "<←⇐⟵⟸⬅"),
    (Word::And, "+&"),
    (Word::Times, "×"),
    (Word::Comma, ",，、"),
    (Word::Colon, ":="),
    (Word::Semicolon, ";"),
    (Word::Stop, ".!"),
    (Word::Dash, "-–—"),
    (Word::Slash, "/"),
    (Word::Open, "([{"),
    (Word::Close, ")]}"),
];

/// By the folded key of a word or a phrase, with how many words that has.
static VOCABULARY: LazyLock<HashMap<String, Vec<(Meaning, usize)>>> = LazyLock::new(|| {
    let words =
        WORDS.iter().flat_map(|&(word, all)| all.split(' ').map(move |one| (one, Meaning::Word(word))));
    let numbers = NUMBERS.split(' ').zip(1..).chain([("a", 1), ("an", 1), ("both", 2)]);
    let mut table = HashMap::<_, Vec<_>>::new();
    for (phrase, meaning) in words.chain(numbers.map(|(word, number)| (word, Meaning::Count(number)))) {
        table.entry(Spelt::new(phrase).folded).or_default().push((meaning, phrase.split(['_', '-']).count()));
    }
    table
});

/// The keys of the vocabulary that stand for several words.
static PHRASES: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let phrases = VOCABULARY.iter().filter(|(_, all)| all.iter().any(|(_, words)| *words > 1));
    phrases.map(|(key, _)| key.clone()).collect()
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Word(Word),
    Singular(Who),
    Plural(Who),
    /// `FG`, `MMC`, `2M1C` or `H1W1`, with how many initials that is.
    Initials(Crew, usize),
    Place(PlaceId),
    Raft(RaftId),
    /// A whole number in digits.
    Number(usize),
    /// A number that can only count: `two`, `a`, `2x`.
    Count(usize),
    /// `x2`.
    Times(usize),
    /// A number that cannot count: `2.5`, `3min`.
    Amount,
    Unknown,
}

pub struct Token<'a> {
    pub written: Passage<'a>,
    /// At least one.
    pub meanings: Vec<Meaning>,
}

impl Token<'_> {
    pub fn may_be(&self, words: &[Word]) -> bool {
        self.meanings.iter().any(|meaning| meaning.is(words))
    }

    pub fn may_name(&self) -> bool {
        self.meanings.iter().any(|meaning| matches!(meaning, Meaning::Singular(_) | Meaning::Plural(_)))
    }

    pub fn may_be_place(&self) -> bool {
        self.meanings.iter().any(|meaning| matches!(meaning, Meaning::Place(_)))
    }
}

impl Meaning {
    pub fn is(&self, words: &[Word]) -> bool {
        matches!(self, Self::Word(word) if words.contains(word))
    }

    pub fn is_figure(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Amount)
    }
}

/// The digits that a text starts with, as a number, and the rest.
pub fn split_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    ((!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX)), rest)
}

/// Counts stand before all the initials, or else members' numbers after them.
fn initials(names: &Names, word: &str) -> Option<Meaning> {
    // Any word in lower case would do for initials in a large enough cast.
    if word.contains(['a', 'e', 'i', 'o', 'u', 'y'])
        && word.contains(char::is_lowercase)
        && !word.contains(char::is_numeric)
    {
        return None;
    }
    let has_counts = word.starts_with(|first: char| first.is_ascii_digit());
    let (mut members, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let (count, after) = if has_counts { split_number(rest) } else { (Some(1), rest) };
        let (initial, after) = after.split_at(after.chars().next()?.len_utf8());
        let (number, after) = if has_counts { (None, after) } else { split_number(after) };
        let kind = names.initials.exact(initial)?;
        members
            .push((number.map_or(Some(names.of_kinds[kind]), |number| names.member(kind, number))?, count?));
        rest = after;
    }
    let (length, crew) = (members.len(), Crew::from_iter(members));
    let repeats_somebody = crew.iter().any(|(who, count)| matches!(who, Who::One(_)) && count > 1);
    (length > 0 && !repeats_somebody).then_some(Meaning::Initials(crew, length))
}

fn number(word: &Spelt) -> Option<Meaning> {
    let is_unit = |unit: &str| VOCABULARY.get(unit).is_some_and(|all| all[0].0.is(&[Word::Unit]));
    match split_number(&word.folded) {
        (Some(_), "") if word.text.contains('.') => Some(Meaning::Amount),
        (Some(number), "") => Some(Meaning::Number(number)),
        (Some(number), "x") => Some(Meaning::Count(number)),
        (Some(_), unit) => is_unit(unit).then_some(Meaning::Amount),
        (None, rest) => rest.strip_prefix('x')?.parse().ok().map(Meaning::Times),
    }
}

/// Of a run of so many words.
fn meanings(names: &Names, word: &Spelt, length: usize) -> Vec<Meaning> {
    let mut meanings = Vec::new();
    if length == 1 || names.phrases.contains(&word.folded) {
        let singular = names.entities.loose(word).map(Who::One).or_else(|| names.nouns.loose(word));
        meanings.extend(
            singular.map(Meaning::Singular).or_else(|| names.plurals.loose(word).map(Meaning::Plural)),
        );
        meanings.extend(names.places.loose(word).map(Meaning::Place));
        meanings.extend(names.rafts.loose(word).map(Meaning::Raft));
    }
    let is_name = !meanings.is_empty();
    // A raft that is called Boat is what "the boat" means.
    let is_overruled = |meaning: &Meaning| is_name && meaning.is(&[Word::Gear]);
    let known = VOCABULARY.get(&word.folded).into_iter().flatten();
    meanings.extend(
        known
            .filter(|(meaning, words)| *words == length && !is_overruled(meaning))
            .map(|known| known.0.clone()),
    );
    if length == 1 {
        meanings.extend(number(word));
    }
    if length == 1 && !is_name {
        meanings.extend(initials(names, &word.key));
        meanings.extend(names.place_initials.exact(word.text).map(Meaning::Place));
    }
    meanings
}

/// The length of the word that a text starts with. A word may hold an apostrophe, and a number a decimal point.
fn word_length(text: &str) -> usize {
    let is_in_word = |&(at, letter): &(usize, char)| match letter {
        '\'' | '’' => at > 0 && text[at + letter.len_utf8()..].starts_with(char::is_alphabetic),
        '.' => {
            [text, &text[at + 1..]].iter().all(|side| side.starts_with(|digit: char| digit.is_ascii_digit()))
        }
        _ => letter.is_alphanumeric() || letter == '_' || (at > 0 && is_combining_mark(letter)),
    };
    text.char_indices().find(|letter| !is_in_word(letter)).map_or(text.len(), |(at, _)| at)
}

/// The longest run of words that means something, or else the first word.
fn words<'a>(names: &Names, text: &'a str) -> (&'a str, Vec<Meaning>) {
    let (mut end, mut length) = (word_length(text), 1);
    let mut longest = (&text[..end], vec![Meaning::Unknown]);
    loop {
        let run = Spelt::new(&text[..end]);
        let found = meanings(names, &run, length);
        if !found.is_empty() {
            longest = (run.text, found);
        }
        let may_go_on = |phrases: &BTreeSet<String>| {
            let mut later = phrases.range::<String, _>((Bound::Excluded(&run.folded), Bound::Unbounded));
            later.next().is_some_and(|phrase| phrase.starts_with(&run.folded))
        };
        let next = text[end..].trim_start_matches([' ', '-', '.']);
        let has_letters = next.starts_with(char::is_alphanumeric);
        if !(has_letters && (may_go_on(&PHRASES) || may_go_on(&names.phrases))) {
            return longest;
        }
        (end, length) = (text.len() - next.len() + word_length(next), length + 1);
    }
}

/// An arrow may have a shaft of any length.
fn mark(text: &str, first: char) -> (&str, Meaning) {
    const SHAFT: [char; 4] = ['-', '–', '—', '='];
    let (head, rest) = match (text.strip_prefix('<'), text.trim_start_matches(SHAFT).strip_prefix('>')) {
        (Some(shaft), _) => ('<', shaft.trim_start_matches(SHAFT)),
        (_, Some(rest)) => ('>', rest),
        _ if SHAFT.contains(&first) => (first, text.trim_start_matches(SHAFT)),
        _ => (first, &text[first.len_utf8()..]),
    };
    let word = MARKS.iter().find(|(_, marks)| marks.contains(head));
    (&text[..text.len() - rest.len()], word.map_or(Meaning::Unknown, |&(word, _)| Meaning::Word(word)))
}

pub fn tokens<'a>(names: &Names, line: Passage<'a>) -> Reading<Vec<Token<'a>>> {
    if line.text.len() > LONGEST_LINE {
        return unreadable(
            Span::at(line.at),
            format!("a line of over {} KiB must be in an exact form", LONGEST_LINE >> 10),
        );
    }
    let is_blank =
        |letter: char| letter.is_whitespace() || "\"'“”‘’\u{200b}\u{fe0f}\u{feff}".contains(letter);
    let (mut tokens, mut rest) = (Vec::new(), line.text.trim_start_matches(is_blank));
    while let Some(first) = rest.chars().next() {
        let (written, meanings) = if word_length(rest) > 0 {
            words(names, rest)
        } else {
            let (written, meaning) = mark(rest, first);
            // At the start of a line this is more likely Markdown's quotation than an arrow.
            (written, vec![if tokens.is_empty() && written == ">" { Meaning::Unknown } else { meaning }])
        };
        tokens.push(Token { written: line.part(written), meanings });
        rest = rest[written.len()..].trim_start_matches(is_blank);
    }
    Ok(tokens)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_prints_every_word_and_heading() {
        let manual = include_str!("../../../docs/answers.md");
        let headings = super::super::records::HEADINGS.map(|(_, all)| all);
        for word in WORDS.iter().map(|(_, all)| *all).chain(headings).flat_map(|all| all.split(' ')) {
            assert!(manual.contains(&format!("`{}`", word.replace('_', " "))), "{word}");
        }
    }
}
