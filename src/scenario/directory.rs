//! Finds the declared name that a text uses.
//!
//! The longest name wins, so with `dog` and `dog walker` declared, `dog walker with cat` starts with the second. An
//! exact match comes first. Failing that, letter case and the plural do not count: `Wives` is `wife`, and `Wives2` is
//! `wife2`. If two names then fit, that is an error.

use std::cell::OnceCell;

use hashbrown::{HashMap, HashSet};

use super::formula::continues_name;
use super::scanner::Parsed;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::slips::{MOST_CANDIDATES, stem};
use crate::base::words::{self, quoted};

/// These always join names, so a name that holds one matches only in quotes.
const OPERATORS: [&str; 4] = ["and", "or", "not", "mod"];

/// The words of phrases. Unlike the operators, they give way to a name that a JSON file declares.
pub const PHRASE_WORDS: [&str; 6] = ["with", "without", "outnumber", "outnumbers", "alone", "anyone"];

pub fn is_reserved(word: &str) -> bool {
    OPERATORS.contains(&word) || PHRASE_WORDS.contains(&word)
}

#[derive(Debug, Default)]
pub struct Directory<'a> {
    /// In the order of the text.
    names: Vec<&'a str>,
    exact: HashSet<&'a str>,
    families: HashSet<&'a str>,
    most_words: usize,
    /// Most texts spell every name exactly, and are read on every keystroke, so this index into `names` is made only when needed.
    loose: OnceCell<HashMap<String, Vec<usize>>>,
}

/// Each way to part `Wife12` into a family and the number of a member.
pub fn numbered(name: &str) -> impl Iterator<Item = (&str, usize)> {
    let digits = name.bytes().rev().take_while(u8::is_ascii_digit).take(6).count();
    let parts = (1..=digits).map(|digits| name.split_at(name.len() - digits));
    parts
        .filter(|(family, number)| !number.starts_with('0') && !family.ends_with(' '))
        .filter_map(|(family, number)| Some((family, number.parse().ok()?)))
}

impl<'a> Directory<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::default().with(names)
    }

    pub fn with(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        for name in names.into_iter().filter(|name| self.exact.insert(*name)) {
            self.names.push(name);
            self.most_words = self.most_words.max(1 + name.matches(' ').count());
        }
        self
    }

    /// The names among them whose members are numbered.
    pub fn with_families(self, families: impl IntoIterator<Item = &'a str>) -> Self {
        Self { families: families.into_iter().collect(), ..self }
    }

    pub fn has(&self, name: &str) -> bool {
        self.exact.contains(name)
    }

    /// The family and the number, from 1, in the exact name of a member. The family may be smaller than that.
    pub fn member(&self, name: &str) -> Option<(&'a str, usize)> {
        numbered(name).find_map(|(family, number)| Some((*self.families.get(family)?, number)))
    }

    /// The name as it was declared. `span` is for the error if it could be two.
    pub fn find(&self, typed: &str, span: Span) -> Parsed<Option<String>> {
        if self.has(typed) || self.member(typed).is_some() {
            return Ok(Some(typed.into()));
        }
        let singular = words::singular(typed);
        if self.families.contains(singular.as_str()) {
            return Ok(Some(singular));
        }
        let loose = self.loose.get_or_init(|| {
            let mut loose = HashMap::<_, Vec<_>>::new();
            self.names
                .iter()
                .enumerate()
                .for_each(|(at, name)| loose.entry(stem(name)).or_default().push(at));
            loose
        });
        let alike = |typed: &str| loose.get(&stem(typed)).into_iter().flatten().map(|&at| self.names[at]);
        let members = numbered(typed).flat_map(|(family, number)| {
            alike(family)
                .filter(|family| self.families.contains(*family))
                .map(move |family| format!("{family}{number}"))
        });
        let mut found = alike(typed).map(|name| name.to_string()).chain(members);
        match (found.next(), found.next()) {
            (Some(one), Some(other)) => {
                let message = format!("{} could mean {} or {}", quoted(typed), quoted(&one), quoted(&other));
                Err(Diagnostic::error(span, message).help("spell it exactly as it is declared"))
            }
            (only, _) => Ok(only),
        }
    }

    /// The longest name with which a text starts, and how many bytes of the text it takes.
    pub fn leading(&self, text: &str, span: Span) -> Parsed<Option<(String, usize)>> {
        let (mut ends, mut end) = (Vec::new(), 0);
        while ends.len() < self.most_words.max(1) {
            let rest = text[end..].trim_start();
            let word = &rest[..rest.find(|letter| !continues_name(letter)).unwrap_or(rest.len())];
            if word.is_empty() || OPERATORS.contains(&word) {
                break;
            }
            end = text.len() - rest.len() + word.len();
            ends.push(end);
        }
        for &end in ends.iter().rev() {
            let typed = match end == ends[0] {
                true => std::borrow::Cow::from(&text[..end]),
                false => text[..end].split_whitespace().collect::<Vec<_>>().join(" ").into(),
            };
            if let Some(name) = self.find(&typed, span)? {
                return Ok(Some((name, end)));
            }
        }
        Ok(None)
    }

    /// Whether a name of several words starts with this one.
    pub fn has_longer(&self, word: &str) -> bool {
        self.most_words > 1
            && self
                .names
                .iter()
                .any(|name| name.split_once(' ').is_some_and(|(first, _)| first.eq_ignore_ascii_case(word)))
    }

    /// Adds the name that was most likely meant to the error about one that is unknown.
    pub fn suggest(&self, error: Diagnostic, typed: &str) -> Diagnostic {
        let (singular, is_its_word) = (words::singular(typed), |word: &str| stem(word) == stem(typed));
        let longer = self
            .names
            .iter()
            .take(MOST_CANDIDATES)
            .filter(|name| name.contains(' ') && name.split(' ').any(is_its_word));
        match &longer.copied().take(8).collect::<Vec<_>>()[..] {
            [] => {
                let error = error.suggest(typed, self.names.iter().copied());
                if error.help.is_some() {
                    error
                } else {
                    error.suggest(&singular, self.names.iter().copied())
                }
            }
            [only] => error.help(format!(
                "there is {}; if that is several names, put commas between them",
                quoted(only)
            )),
            several => error.help(format!(
                "to mean them all, make them a group, which as a line is \"group {typed}: {}\"",
                several.join(", ")
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_name_wins_and_then_the_most_exact() {
        let names = ["dog", "dog walker", "wife", "Cat", "cat", "this and that"];
        let directory = Directory::new(names).with_families(["wife"]);
        let leading =
            |text| directory.leading(text, Span::default()).map(|found| found.map(|(name, _)| name));
        for (text, name) in
            [("dog  Walker with cat", "dog walker"), ("dogs or", "dog"), ("Wives2", "wife2"), ("Cat", "Cat")]
        {
            assert_eq!(leading(text), Ok(Some(name.into())));
        }
        assert_eq!(leading("this and that"), Ok(None));
        assert!(leading("CAT").is_err());
    }
}
