//! Finds the declared name that a text uses.
//!
//! The longest name wins, so with `dog` and `dog walker` declared, `dog walker with cat` starts with the second. An
//! exact match comes first. Failing that, letter case and the plural do not count: `Wives` is `wife`, and `Wives2` is
//! `wife2`. If two names then fit, that is an error.

use std::cell::OnceCell;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::formula::leading_word;
use super::scanner::Parsed;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::slips::{MOST_CANDIDATES, nearest, stem};
use crate::base::words::{self, quoted};

/// These always join names, so a name that holds one matches only in quotes.
pub const OPERATORS: [&str; 4] = ["and", "or", "not", "mod"];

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
    /// Most texts spell every name exactly, and are read on every keystroke, so this is made only when needed.
    loose: OnceCell<HashMap<String, Vec<usize>>>,
}

/// Each way to part `Wife12` into a family and the number of a member.
fn numbered(name: &str) -> impl Iterator<Item = (&str, usize)> {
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
        let names = names.into_iter();
        self.exact.reserve(names.size_hint().0);
        for name in names.filter(|name| self.exact.insert(*name)) {
            self.names.push(name);
            self.most_words = self.most_words.max(1 + name.bytes().filter(|&byte| byte == b' ').count());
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

    /// Each family and number, from 1, of which this is the exact name: `Wife12` may be the twelfth of `Wife`, or the
    /// second of `Wife1`. The family may be smaller than that.
    pub fn members(&self, name: &str) -> impl Iterator<Item = (&'a str, usize)> {
        let ways = numbered(if self.families.is_empty() { "" } else { name });
        ways.filter_map(|(family, number)| Some((*self.families.get(family)?, number)))
    }

    /// The name as it was declared. `span` is for the error if it could be two.
    pub fn find(&self, typed: &str, span: Span) -> Parsed<Option<String>> {
        if self.has(typed) || self.members(typed).next().is_some() {
            return Ok(Some(typed.into()));
        }
        let singular = words::singular(typed);
        if self.families.contains(singular.as_str()) {
            return Ok(Some(singular));
        }
        let loose = self.loose.get_or_init(|| {
            let mut loose = HashMap::<_, Vec<_>>::new();
            (0..).zip(&self.names).for_each(|(at, name)| loose.entry(stem(name)).or_default().push(at));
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
        let word_after = |&end: &usize| {
            let rest = text[end..].trim_start();
            let word =
                Some(leading_word(rest)).filter(|word| !word.is_empty() && !OPERATORS.contains(word))?;
            Some(text.len() - rest.len() + word.len())
        };
        let Some(first) = word_after(&0) else { return Ok(None) };
        if self.most_words > 1 {
            let ends: Vec<usize> =
                std::iter::successors(Some(first), word_after).take(self.most_words).collect();
            for &end in ends[1..].iter().rev() {
                if let Some(name) = self.find(&text[..end].split_whitespace().join(" "), span)? {
                    return Ok(Some((name, end)));
                }
            }
        }
        Ok(self.find(&text[..first], span)?.map(|name| (name, first)))
    }

    /// Whether a name of several words starts with this one.
    pub fn has_longer(&self, word: &str) -> bool {
        let mut firsts = self.names.iter().filter_map(|name| name.split_once(' '));
        self.most_words > 1 && firsts.any(|(first, _)| first.eq_ignore_ascii_case(word))
    }

    /// Adds the name that was most likely meant to the error about one that is unknown.
    pub fn suggest(&self, error: Diagnostic, typed: &str) -> Diagnostic {
        let (typed_stem, names) = (stem(typed), || self.names.iter().copied().take(MOST_CANDIDATES));
        let has_it = |name: &&str| name.contains(' ') && name.split(' ').any(|word| stem(word) == typed_stem);
        match &names().filter(has_it).take(8).collect::<Vec<_>>()[..] {
            [] if nearest(typed, names()).is_some() => error.suggest(typed, names()),
            [] => error.suggest(&words::singular(typed), names()),
            // In `cast: wolf goat` it is the comma that is missing.
            [only] if only.split(' ').all(|word| words::is_common_noun(&stem(word))) => error.help(format!(
                "there is {}; if that is several names, put commas between them",
                quoted(only)
            )),
            [only] => error.suggest_name(only),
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
