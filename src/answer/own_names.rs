//! The short names that a text gives of its own, as in "let P = Child1" or "Mi = miner, Me = merchant".

use std::ops::Range;

use hashbrown::HashMap;

use super::crew::{Mention, Who};
use super::lexicon::Lexicon;
use super::tokens::{Style, Token, tokens};
use super::vocabulary::Word;

/// A longer word is no abbreviation.
const LONGEST: usize = 3;
/// Each may cost a pass over the whole text, and a key stands at the top.
const MOST_DEFINITIONS: usize = 40;
/// So many bytes on each side of `=` are looked at.
const REACH: usize = 60;
const ENDS_PHRASE: [char; 6] = [',', ';', '\n', '=', '(', ')'];

/// The names that mean something else than they would without the text's key.
pub struct OwnNames {
    pub meanings: HashMap<String, Who>,
    /// The offset of the first definition.
    pub at: usize,
    /// Whether one of them could still mean something else, as `R` could the right bank, or the key is
    /// only partly understood.
    pub has_clash: bool,
}

struct Definition<'a> {
    at: usize,
    short: &'a str,
    who: Who,
}

fn is_apart(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

fn is_markup(letter: char) -> bool {
    " *$`\"'}{".contains(letter)
}

fn is_short_name(word: &str) -> bool {
    word.len() <= LONGEST && word.starts_with(char::is_uppercase)
}

fn last_word(phrase: &str) -> Option<&str> {
    phrase.trim_end_matches(is_markup).rsplit(is_apart).next()
}

/// The text before and after the `=` at this offset.
fn around(text: &str, at: usize) -> [&str; 2] {
    [
        &text[text.ceil_char_boundary(at.saturating_sub(REACH))..at],
        &text[at + 1..text.floor_char_boundary(at + REACH)],
    ]
}

/// Whether the `=` at this offset gives a meaning that cannot be followed: to a list of names (`A, B = wolf, goat`),
/// a whole crew to a name in use (`P = farmer + goat`), or somebody unknown to an initial (`C = sheep`).
fn is_obscure(lexicon: &Lexicon, text: &str, at: usize, is_used: impl Fn(&str) -> bool) -> bool {
    let [before, after] = around(text, at);
    let mut phrases = before.rsplit('\n').next().unwrap_or_default().rsplit(',');
    let Some(short) = phrases.next().and_then(last_word).filter(|word| is_short_name(word)) else {
        return false;
    };
    let is_in_list =
        phrases.next().filter(|phrase| !phrase.contains('=')).and_then(last_word).is_some_and(is_short_name);
    let (meaning, rest) = after.split_at(after.find(ENDS_PHRASE).unwrap_or(after.len()));
    match tokens(lexicon, meaning, Style::English)[..] {
        // "K = goose and F = fox" is two definitions.
        [Token::Names(_), Token::Word(Word::And), Token::Names(_), ..] => {
            !rest.starts_with('=') && is_used(short)
        }
        [Token::Names(_), ..] => is_in_list,
        [Token::Unknown(_)] | [Token::Unknown(_), Token::Mark(_), ..] => lexicon.abbreviated(short).is_some(),
        _ => false,
    }
}

/// What the `=` at this offset defines, whichever side has the short name.
fn definition<'a>(lexicon: &Lexicon, text: &'a str, at: usize) -> Option<Definition<'a>> {
    let [before, after] = around(text, at);
    let (before, after) = (before.rsplit(ENDS_PHRASE).next()?, after.split(ENDS_PHRASE).next()?);
    let defined = |short: Option<&'a str>, long: &str, token: Option<&Token>| {
        let Some(Token::Names(mentions)) = token else { return None };
        let (short, &[Mention { who, .. }]) = (short?, &mentions[..]) else { return None };
        (is_short_name(short) && short.len() < long.trim_matches(is_markup).len()).then_some(Definition {
            at,
            short,
            who,
        })
    };
    let words = |phrase| tokens(lexicon, phrase, Style::English);
    let first_is_short = || defined(last_word(before), after, words(after).first());
    let second_is_short =
        || defined(after.trim_start_matches(is_markup).split(is_apart).next(), before, words(before).last());
    // "Miner = Mi" could be taken either way, if "Mi" reads as initials.
    let is_spelt_out =
        |word: Option<&str>| word.is_some_and(|word| word.len() > LONGEST || lexicon.named(word).is_some());
    if is_spelt_out(after.split(is_apart).find(|word| !word.is_empty() && *word != "the")) {
        first_is_short()
    } else {
        is_spelt_out(before.rsplit(is_apart).find(|word| !word.is_empty())).then(second_is_short).flatten()
    }
}

/// `None` if the text has no key, or only one that the initials would give anyway. The key may stand before
/// `answer`, the part of the text that is read.
pub fn of(lexicon: &Lexicon, text: &str, answer: Range<usize>) -> Option<OwnNames> {
    let is_usual = |Definition { short, who, .. }: &Definition| {
        let usual = lexicon.named(short).map(|mention| vec![mention]).or_else(|| lexicon.abbreviated(short));
        matches!(usual.as_deref(), Some([mention]) if mention.who == *who)
    };
    let is_used = |at: usize, short: &str| {
        text[answer.clone()]
            .split(is_apart)
            .filter(|word| *word == short)
            .nth(usize::from(answer.contains(&at)))
            .is_some()
    };
    let mut signs = text[..answer.end].match_indices('=').map(|(at, _)| at).take(MOST_DEFINITIONS);
    let definitions: Vec<Definition> = signs.clone().filter_map(|at| definition(lexicon, text, at)).collect();
    if definitions.is_empty() {
        return None;
    }
    if let Some(at) = signs.find(|&at| is_obscure(lexicon, text, at, |short| is_used(at, short))) {
        return Some(OwnNames { meanings: HashMap::new(), at, has_clash: true });
    }
    let clashes = |own: &Definition| {
        lexicon.named(own.short).is_some()
            || lexicon.place(own.short).or(lexicon.place_with_initial(own.short)).is_some()
            || definitions.iter().any(|other| other.short == own.short && other.who != own.who)
    };
    let own: Vec<&Definition> = definitions
        .iter()
        .filter(|own| !is_usual(own) && (!clashes(own) || is_used(own.at, own.short)))
        .collect();
    Some(OwnNames {
        at: own.first()?.at,
        has_clash: own.iter().any(|own| clashes(own)),
        meanings: own.iter().map(|own| (own.short.into(), own.who)).collect(),
    })
}
