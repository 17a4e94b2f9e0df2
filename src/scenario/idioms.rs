//! What people type for a rule before they know its language, and the expression that they meant.
//!
//! The text is cut into items, without its filler words, and then split at its loosest everyday word. Under `Never`,
//! "the dog is with a Wolf unless Ann" is `Dog with Wolf unless Ann`. It splits at `unless`, its left half splits at
//! `with`, and the pieces join as `Dog and Wolf and not Ann`. The result is offered only if it parses.

use super::formula::{self, continues_name};
use super::json::{self, MAX_DEPTH, Text};
use super::names::Names;
use super::scanner::Scanner;
use super::statements::Stance;
use crate::base::diagnostic::{Diagnostic, Fix};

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

const WORDS: [(&str, Word); 13] = [
    ("and", Word::And),
    ("but", Word::And),
    ("or", Word::Or),
    ("not", Word::Not),
    ("with", Word::With),
    ("without", Word::Without),
    ("when", Word::When),
    ("while", Word::When),
    ("alone", Word::Alone),
    ("unless", Word::Unless),
    ("if", Word::If),
    ("then", Word::Then),
    ("implies", Word::Then),
];

/// As in "the Dog is left alone with a Wolf".
const FILLERS: [&str; 10] = ["is", "are", "left", "the", "a", "an", "any", "there", "present", "together"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    And,
    Or,
    Not,
    With,
    Without,
    Alone,
    Unless,
    When,
    If,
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
    if text.value.len() > MOST_BYTES {
        return error;
    }
    let mut mender = Mender { rest: &text.value, stance, names };
    if let Some(items) = mender.items(0)
        && mender.rest.is_empty()
        && let Some(meant) = mender.whole(&items)
        && formula::parse(Scanner::new(&Text::detached(&meant.text))).is_ok()
    {
        let fix = Fix { span: text.span(), text: json::escaped(&meant.text) };
        return error.help(format!("write \"{}\"", meant.text)).fix(fix);
    }
    error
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

fn speaks_of_company(items: &[Item]) -> bool {
    items.iter().any(|item| matches!(item, Item::Word(Word::With | Word::Without | Word::Alone)))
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
        let word = |typed: &str| {
            WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed)).map(|&(_, meaning)| meaning)
        };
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
                    && self.proper(typed) == typed
                    && self.names.is_unused(typed)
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

    /// The name of an entity as the scenario spells it, where a word differs from it only in case or a plural.
    fn proper(&self, typed: &str) -> String {
        let is_it = |name: &&str| {
            [Some(typed), typed.strip_suffix('s')]
                .into_iter()
                .flatten()
                .any(|word| word.eq_ignore_ascii_case(name))
        };
        let is_known = !self.names.is_unused(typed)
            || self.names.meaning(typed).is_some()
            || formula::KEYWORDS.contains(&typed);
        self.names
            .kinds
            .iter()
            .map(|kind| kind.name.as_str())
            .find(is_it)
            .filter(|_| !is_known)
            .unwrap_or(typed)
            .into()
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
        match (self.implication(items), self.stance) {
            (Some([premise, outcome]), Stance::Forbids) => {
                Some(Mended::joined(Binding::And, [self.part(premise)?, self.part(outcome)?.negated()]))
            }
            _ => self.part(items),
        }
    }

    fn implication<'i>(&self, items: &'i [Item]) -> Option<[&'i [Item]; 2]> {
        let (premise, outcome) = split(items, Word::Then)?;
        Some([premise.strip_prefix(&[Item::Word(Word::If)]).unwrap_or(premise), outcome])
    }

    fn part(&self, items: &[Item]) -> Option<Mended> {
        if let Some([premise, outcome]) = self.implication(items) {
            return Some(Mended::joined(Binding::Or, [self.part(premise)?.negated(), self.part(outcome)?]));
        }
        if let Some((rule, occasion)) = split(items, Word::When) {
            let (rule, occasion) = (self.part(rule)?, self.part(occasion)?);
            return Some(match self.stance {
                Stance::Forbids => Mended::joined(Binding::And, [rule, occasion]),
                Stance::Requires => Mended::joined(Binding::Or, [occasion.negated(), rule]),
            });
        }
        if let Some((rule, exception)) = split(items, Word::Unless) {
            let (rule, exception) = (self.part(rule)?, self.part(exception)?);
            return Some(match self.stance {
                Stance::Forbids => Mended::joined(Binding::And, [rule, exception.negated()]),
                Stance::Requires => Mended::joined(Binding::Or, [rule, exception]),
            });
        }
        // In "a with b or c" the "or" joins names, but in "a with b or c with d" it joins claims.
        let claims = || items.split(|item| *item == Item::Word(Word::Or));
        if claims().count() > 1 && claims().all(speaks_of_company) {
            return Some(Mended::joined(
                Binding::Or,
                claims().map(|claim| self.part(claim)).collect::<Option<Vec<_>>>()?,
            ));
        }
        if let Some((present, absent)) = split(items, Word::Without) {
            let present = present.strip_suffix(&[Item::Word(Word::And)]).unwrap_or(present);
            let mut parts = vec![self.part(present)?];
            for absent in absent.split(|item| *item == Item::Word(Word::Without)) {
                parts.push(
                    self.part(absent.strip_suffix(&[Item::Word(Word::And)]).unwrap_or(absent))?.negated(),
                );
            }
            return Some(Mended::joined(Binding::And, parts));
        }
        if let Some((one, others)) = split(items, Word::Alone) {
            return self.alone(one, others);
        }
        match split(items, Word::With) {
            Some((one, other)) => Some(Mended::joined(Binding::And, [self.part(one)?, self.part(other)?])),
            None => plain(items),
        }
    }

    /// "a alone with b" is `a and b and all == 2`, or `… all == a + b` where a name stands for several.
    fn alone(&self, one: &[Item], others: &[Item]) -> Option<Mended> {
        let others =
            if others.is_empty() { None } else { Some(others.strip_prefix(&[Item::Word(Word::With)])?) };
        let sides = [one].into_iter().chain(others);
        let each =
            sides.flat_map(|side| side.split(|item| matches!(item, Item::Word(Word::And | Word::With))));
        let mut parts = each.map(plain).collect::<Option<Vec<_>>>()?;
        let is_several =
            |part: &Mended| self.names.head_count(&self.names.bearers(part.text.trim_matches('\''))) > 1;
        let is_a_name = |part: &Mended| part.binding == Binding::Tight;
        let size = match parts.len() > 1 && parts.iter().any(is_several) && parts.iter().all(is_a_name) {
            true => parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(" + "),
            false => parts.len().to_string(),
        };
        parts.push(Mended { text: format!("all == {size}"), binding: Binding::Tight });
        Some(Mended::joined(Binding::And, parts))
    }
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
