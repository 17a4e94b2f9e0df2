//! What people type for a rule before they know its language, and the expression that they meant.
//!
//! The text is cut into items, without its filler words, and then split at its loosest everyday word. Under `Never`,
//! "the dog is with a Wolf unless Ann" is `Dog with Wolf unless Ann`. It splits at `unless`, its left half is a
//! phrase, and the pieces join as `Dog with Wolf without Ann`. The result is offered only if it parses.

use itertools::Itertools;

use super::Format;
use super::directory::PHRASE_WORDS;
use super::formula::{self, Formula, continues_name};
use super::json::{MAX_DEPTH, Text};
use super::names::Names;
use super::scanner::Scanner;
use super::statements::Stance;
use crate::base::diagnostic::{Diagnostic, Fix, Span};

/// A longer text is no sentence that somebody typed, and would not fit a line of help.
const MOST_BYTES: usize = 1_000;

/// Longer marks first. Each has its spelling in the language, or is a word that is mended later.
const MARKS: [(&str, &str); 14] = [
    ("&&", "and"),
    ("||", "or"),
    ("===", "=="),
    ("==", "=="),
    ("!=", "!="),
    ("<>", "!="),
    ("<=", "<="),
    (">=", ">="),
    ("=>", "implies"),
    ("->", "implies"),
    ("&", "and"),
    ("|", "or"),
    ("!", "not"),
    ("=", "=="),
];

/// As in "the Dog is left alone with a Wolf".
const FILLERS: [&str; 11] =
    ["else", "is", "are", "left", "the", "a", "an", "any", "there", "present", "together"];

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Word {
    #[strum(serialize = "and", serialize = "but")]
    And,
    Or,
    Not,
    With,
    Without,
    Alone,
    #[strum(serialize = "outnumber", serialize = "outnumbers", serialize = "outnumbering")]
    Outnumber,
    Unless,
    #[strum(serialize = "when", serialize = "while")]
    When,
    If,
    #[strum(serialize = "then", serialize = "implies")]
    Then,
}

#[derive(PartialEq, Eq)]
enum Item {
    Word(Word),
    /// A name, a number, a sign, a call or something in brackets, already mended.
    Other(String),
}

/// The loosest operator of a text, which decides where it needs brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Phrase,
    Or,
    And,
    Tight,
}

struct Mended {
    text: String,
    binding: Binding,
}

/// Adds the expression that was meant to the error of one that does not parse, if that can be told.
pub fn advise(error: Diagnostic, text: &Text, stance: Stance, names: &Names) -> Diagnostic {
    let is_sound = |meant: &String| {
        let text = Text::derived(meant.as_str(), text.span());
        let is_known = |formula: Formula| {
            formula.walk().filter_map(Formula::name).all(|name| names.meaning(name).is_some())
        };
        formula::parse(Scanner::new(&text), names).is_ok_and(|expression| is_known(expression.formula))
    };
    let mut mender = Mender { rest: &text.value, stance, names };
    let items = (text.value.len() <= MOST_BYTES)
        .then(|| mender.items(0))
        .flatten()
        .filter(|_| mender.rest.is_empty());
    match items.and_then(|items| mender.whole(&items)).map(|meant| meant.text).filter(is_sound) {
        Some(meant) => {
            let fix = Fix { span: text.span(), text: names.format.escaped(&meant) };
            error.help(format!("write \"{meant}\"")).fix(fix)
        }
        None => error,
    }
}

/// `always: baby with parents` would be broken wherever the baby is not. `key` and `value` are those of the rule.
pub fn phrase_under_always(phrase: Span, key: Span, value: Span, source: &str, format: Format) -> Diagnostic {
    let never = format.pick("Never", "never");
    let error = Diagnostic::error(
        phrase,
        "a phrase under \"always\" would have to be true of every group, even an empty one",
    );
    let words: Vec<&str> = source[phrase.range()].split_whitespace().collect();
    let is_whole = source[value.range()].trim_matches('"').trim() == &source[phrase.range()];
    let links: Vec<&str> = words.iter().copied().filter(|word| PHRASE_WORDS.contains(word)).collect();
    let opposite = match links[..] {
        ["with"] if is_whole => "without",
        ["without"] if is_whole => "with",
        _ => {
            return error
                .help(format!("say what must not happen instead, as in {never}: baby without parents"));
        }
    };
    let meant = words.iter().map(|&word| if word == links[0] { opposite } else { word }).join(" ");
    let error = error.help(format!("write {never}: {meant}"));
    let fix = Fix { span: key, text: never.into() }.together_with(Fix { span: phrase, text: meant }, source);
    Diagnostic { fix, ..error }
}

impl Mended {
    fn within(self, binding: Binding) -> String {
        if self.binding < binding { format!("({})", self.text) } else { self.text }
    }

    fn joined(binding: Binding, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<String> = parts.into_iter().map(|part| part.within(binding)).collect();
        Self { text: parts.join(if binding == Binding::Or { " or " } else { " and " }), binding }
    }

    fn negated(self) -> Self {
        let text = self.within(Binding::Tight);
        Self {
            text: text.strip_prefix("not ").map_or(format!("not {text}"), String::from),
            binding: Binding::Tight,
        }
    }
}

fn split(items: &[Item], word: Word) -> Option<(&[Item], &[Item])> {
    let at = items.iter().position(|item| *item == Item::Word(word))?;
    Some((&items[..at], &items[at + 1..]))
}

fn implication(items: &[Item]) -> Option<(&[Item], &[Item])> {
    split(items.strip_prefix(&[Item::Word(Word::If)]).unwrap_or(items), Word::Then)
}

fn speaks_of_company(items: &[Item]) -> bool {
    [Word::With, Word::Without, Word::Alone, Word::Outnumber]
        .iter()
        .any(|&word| items.contains(&Item::Word(word)))
}

struct Mender<'a> {
    rest: &'a str,
    stance: Stance,
    names: &'a Names<'a>,
}

impl<'a> Mender<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Up to the next comma or closing bracket.
    fn items(&mut self, depth: usize) -> Option<Vec<Item>> {
        let word = |typed: &str| typed.parse::<Word>().ok();
        let mut items = Vec::new();
        loop {
            self.rest = self.rest.trim_start();
            let Some(first) = self.rest.chars().next().filter(|first| ![',', ')'].contains(first)) else {
                return Some(items);
            };
            if first == '(' {
                let operands = self.bracketed(depth)?;
                let function = match items.last() {
                    Some(Item::Word(Word::If)) if operands.len() > 1 => "if".into(),
                    Some(Item::Other(name)) if name != "mod" && name.starts_with(char::is_alphabetic) => {
                        name.clone()
                    }
                    _ => String::new(),
                };
                if !function.is_empty() {
                    items.pop();
                }
                items.push(Item::Other(format!("{function}({})", operands.join(", "))));
            } else if let Some((mark, meant)) = MARKS.iter().find(|(mark, _)| self.rest.starts_with(mark)) {
                self.take(mark.len());
                items.push(word(meant).map_or(Item::Other((*meant).into()), Item::Word));
            } else {
                let typed = self.token(first)?;
                if FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(typed))
                    && self.names.directory.find(typed, Span::default()) == Ok(None)
                    && !self.names.directory.has_longer(typed)
                    && !self.rest.trim_start().starts_with([',', ')', '+'])
                {
                    continue;
                }
                let is_free = formula::KEYWORDS.contains(&typed) || self.names.is_unused(typed);
                items.push(
                    word(typed).filter(|_| is_free).map_or(Item::Other(self.proper(typed)), Item::Word),
                );
            }
        }
    }

    /// The name of an entity as the scenario spells it, where a word differs from it only in case.
    fn proper(&self, typed: &str) -> String {
        let found = self.names.directory.find(typed, Span::default()).ok().flatten();
        found
            .filter(|name| !formula::KEYWORDS.contains(&typed) && name.eq_ignore_ascii_case(typed))
            .unwrap_or(typed.into())
    }

    fn token(&mut self, first: char) -> Option<&'a str> {
        let (mut is_quoted, mut length) = (false, 0);
        for letter in self.rest.chars() {
            is_quoted ^= letter == '\'';
            if !(is_quoted || continues_name(letter) || "'.[]".contains(letter)) {
                break;
            }
            length += letter.len_utf8();
        }
        (!is_quoted).then(|| self.take(length.max(first.len_utf8())))
    }

    fn bracketed(&mut self, depth: usize) -> Option<Vec<String>> {
        let mut operands = Vec::new();
        while depth < MAX_DEPTH && self.rest.starts_with(['(', ',']) {
            self.take(1);
            let items = self.items(depth + 1)?;
            operands.push(self.part(&items)?.text);
        }
        self.rest = self.rest.strip_prefix(')')?;
        Some(operands)
    }

    /// "If a then b" asks for b wherever a is, so under `Never` it forbids a without b.
    fn whole(&self, items: &[Item]) -> Option<Mended> {
        match implication(items) {
            Some((premise, outcome)) if self.stance == Stance::Forbids => {
                Some(Mended::joined(Binding::And, [self.part(premise)?, self.part(outcome)?.negated()]))
            }
            _ => self.part(items),
        }
    }

    fn part(&self, items: &[Item]) -> Option<Mended> {
        let forbids = self.stance == Stance::Forbids;
        let (all, any) =
            (|both| Some(Mended::joined(Binding::And, both)), |both| Some(Mended::joined(Binding::Or, both)));
        if let Some((premise, outcome)) = implication(items) {
            return any([self.part(premise)?.negated(), self.part(outcome)?]);
        }
        if let Some((rule, occasion)) = split(items, Word::When) {
            let (rule, occasion) = (self.part(rule)?, self.part(occasion)?);
            return if forbids { all([rule, occasion]) } else { any([occasion.negated(), rule]) };
        }
        if let Some((rule, exception)) = split(items, Word::Unless) {
            if let Some(whole) = phrase(items).filter(|_| forbids && speaks_of_company(rule)) {
                return Some(whole);
            }
            let (rule, exception) = (self.part(rule)?, self.part(exception)?);
            return if forbids { all([rule, exception.negated()]) } else { any([rule, exception]) };
        }
        // In "a with b or c" the "or" joins names, but in "a with b or c with d" it joins claims.
        let claims = || items.split(|item| *item == Item::Word(Word::Or));
        if claims().count() > 1 && claims().all(speaks_of_company) {
            let claims: Option<Vec<_>> = claims().map(|claim| self.part(claim)).collect();
            return Some(Mended::joined(Binding::Or, claims?));
        }
        if speaks_of_company(items) { phrase(items) } else { plain(items) }
    }
}

/// Brackets each `or` between names, repeats the word before an `and`, and moves `alone` to after the first name.
fn phrase(items: &[Item]) -> Option<Mended> {
    let (mut parts, mut link, mut is_alone) = (vec![("", Vec::<String>::new())], "with", false);
    let mut previous = None;
    for item in items {
        let (last, names) = parts.last_mut()?;
        match (item, previous) {
            (Item::Other(word), Some(&Item::Other(_))) => *names.last_mut()? += &format!(" {word}"),
            (Item::Other(word), _) => names.push(word.clone()),
            (Item::Word(Word::Or), Some(Item::Other(_))) => {}
            (Item::Word(Word::Alone), _) => is_alone = true,
            // After "without", an "and" may mean that either is missing, or both.
            (Item::Word(Word::And), _) if *last == "without" => return None,
            (Item::Word(word), _) => {
                link = match word {
                    Word::With => "with",
                    Word::Without | Word::Unless | Word::Not => "without",
                    Word::Outnumber => "outnumber",
                    Word::And if link != "outnumber" => link,
                    Word::And => "with",
                    _ => return None,
                };
                if names.is_empty() { *last = link } else { parts.push((link, Vec::new())) }
            }
        }
        previous = Some(item);
    }
    let side = |(at, (link, names)): (usize, &(&str, Vec<String>))| {
        let side = if names.len() == 1 { names[0].clone() } else { format!("({})", names.join(" or ")) };
        format!("{link} {side}{}", if at == 0 && is_alone { " alone" } else { "" })
    };
    let text = parts.iter().enumerate().map(side).join(" ");
    Some(Mended { text: text.trim_start().into(), binding: Binding::Phrase })
}

/// Items that are all words of the language.
fn plain(items: &[Item]) -> Option<Mended> {
    let (mut words, mut binding) = (Vec::new(), Binding::Tight);
    for item in items {
        let (word, binds) = match item {
            Item::Other(text) => (text.as_str(), Binding::Tight),
            Item::Word(Word::Not) => ("not", Binding::Tight),
            Item::Word(Word::And) => ("and", Binding::And),
            Item::Word(Word::Or) => ("or", Binding::Or),
            Item::Word(_) => return None,
        };
        words.push(word);
        binding = binding.min(binds);
    }
    (!words.is_empty()).then(|| Mended { text: words.join(" "), binding })
}
