//! Phrases such as `goat with (wolf or cabbage) without farmer`. Each stands for an ordinary expression, here
//! `goat and (wolf or cabbage) and not farmer`, so nothing after the parser knows of them.
//!
//! ```text
//! phrase = side ( "alone" [ "with" side ] | "outnumber" side | link ) { link }
//! link   = "with" side | "with" "anyone" | "without" side
//! side   = name | "(" name { "or" name } ")"
//! ```

use itertools::Itertools;

use super::parse::Parser;
use super::{Atom, Formula, Syntax};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words::quoted;
use crate::game::Comparison;
use crate::scenario::directory::{OPERATORS, PHRASE_WORDS};
use crate::scenario::scanner::Parsed;
use crate::scenario::tally::{Who, covers, has_member, normalized};

/// Bounds the search for a contradiction in a phrase of thousands of parts.
const MOST_COMPARED: usize = 20;

/// As in `wife with husband without her own husband`.
const POSSESSIVES: [&str; 7] = ["own", "her", "his", "its", "their", "other", "another"];
const OWN_PARTNER: &str = "for somebody's own partner, write wife[i] with husbands without husband[i]";

/// One name, or several in brackets.
struct Side {
    formula: Formula,
    /// Whom the names without `[i]` stand for.
    set: Vec<Who>,
    /// The families of those with `[i]`.
    indexed: Vec<Who>,
    /// Whether two of the names share an entity.
    overlaps: bool,
}

fn meet(set: &[Who], others: &[Who]) -> bool {
    others
        .iter()
        .any(|&who| covers(set, who) || (who == Who::Kind(who.kind()) && has_member(set, who.kind())))
}

impl Side {
    fn shares_with(&self, other: &Self) -> bool {
        [&self.set, &self.indexed].iter().any(|own| meet(own, &other.set) || meet(own, &other.indexed))
    }

    /// Whether somebody of `other` is there whenever somebody of this side is.
    fn implies(&self, other: &Self) -> bool {
        let is_known = !(self.set.is_empty() && self.indexed.is_empty());
        is_known
            && self.set.iter().all(|&who| covers(&other.set, who))
            && self.indexed.iter().all(|&who| covers(&other.set, who) || covers(&other.indexed, who))
    }
}

fn node(span: Span, syntax: Syntax) -> Formula {
    Formula { span, syntax }
}

fn number(span: Span, number: i64) -> Formula {
    node(span, Syntax::Atom(Atom::Number(number.into())))
}

fn sum(span: Span, mut terms: Vec<Formula>) -> Formula {
    if terms.len() == 1 { terms.remove(0) } else { node(span, Syntax::Sum(terms)) }
}

fn all_compared(span: Span, comparison: Comparison, amount: Formula) -> Formula {
    node(span, Syntax::Compare(comparison, Box::new([node(span, Syntax::Atom(Atom::All)), amount])))
}

impl Parser<'_> {
    /// The word of a phrase that comes next, unless the scenario has a name that is spelt so.
    fn phrase_word(&self) -> Option<&'static str> {
        PHRASE_WORDS.into_iter().find(|&word| word == self.scanner.word && self.names.is_unused(word))
    }

    fn next_token(&self) -> Span {
        self.scanner.span_of_next(self.scanner.word.len().max(self.scanner.peek().map_or(0, char::len_utf8)))
    }

    fn take_phrase_word(&mut self, word: &str) -> bool {
        self.scanner.word == word && self.names.is_unused(word) && self.keyword(word)
    }

    pub(super) fn starts_phrase(&self) -> bool {
        self.phrase_word().is_some_and(|word| word != "anyone")
    }

    fn side_of(&self, formula: Formula) -> Parsed<Side> {
        let mut side = Side { formula, set: Vec::new(), indexed: Vec::new(), overlaps: false };
        let (mut set, mut indexed, mut named) = (Vec::new(), Vec::new(), 0);
        for name in side.formula.choices() {
            let (text, into) = match &name.syntax {
                Syntax::Atom(Atom::Name(text)) => (text, &mut set),
                Syntax::Atom(Atom::Indexed(text)) => (text, &mut indexed),
                _ => {
                    let error =
                        Diagnostic::error(name.span, "a phrase takes a name here, or several in brackets");
                    return Err(error.help("write goat with (wolf or cabbage) without farmer"));
                }
            };
            // A name that is unknown is reported with the others, when the expression is lowered.
            let meaning = self.names.look_up(text, name.span)?;
            let bearers = meaning.map_or(Ok(Vec::new()), |meaning| meaning.entities(text, name.span))?;
            named += bearers.len();
            self.names.in_phrases.add(bearers.len(), name.span)?;
            if into.is_empty() { *into = bearers } else { into.extend(bearers) }
        }
        side.overlaps = named > 1 && normalized([&set[..], &indexed].concat()).len() < named;
        (side.set, side.indexed) = (normalized(set), normalized(indexed));
        Ok(side)
    }

    fn side(&mut self) -> Parsed<Side> {
        let formula = self.factor()?;
        self.side_of(formula)
    }

    fn is_one(&self, side: &Side) -> bool {
        side.formula.choices().len() == 1
            && (!side.indexed.is_empty() || self.names.head_count(&side.set) == 1)
    }

    /// The terms that add up to how many of a side are in the group.
    fn head_count(&self, side: &Side) -> Parsed<Vec<Formula>> {
        let (span, kinds) = (side.formula.span, self.names.kinds);
        if !side.overlaps {
            return Ok(side.formula.choices().to_vec());
        } else if !side.indexed.is_empty() {
            let message = "these names may share an entity, so they cannot be counted";
            return Err(Diagnostic::error(span, message).help("leave one out"));
        }
        Ok(side.set.iter().map(|who| node(span, Syntax::Atom(Atom::Name(who.name(kinds))))).collect())
    }

    /// The side after a `with`, which somebody else than `first` must be able to make true.
    fn company(&mut self, first: &Side) -> Parsed<Side> {
        let side = self.side()?;
        if !side.shares_with(first) {
            return Ok(side);
        }
        let spelt = |side: &Side| {
            side.formula.choices().iter().filter_map(Formula::name).map(super::spelling).join(" + ")
        };
        let [one, other] = [first, &side].map(spelt);
        let help = match (one == other, self.is_one(first)) {
            (true, false) => format!("write {one} >= 2"),
            (true, true) if !first.indexed.is_empty() => format!("write {one}[i] and {one} >= 2"),
            (false, true) => format!("write {one} and {other} >= 2"),
            _ => format!("count them instead, as in {other} >= 2"),
        };
        let span = first.formula.span.to(side.formula.span);
        Err(Diagnostic::error(span, "both sides of \"with\" share an entity, who would be with itself")
            .help(help))
    }

    /// The rest of a phrase. `first` was read from `mark` on, before it was known to start one.
    pub(super) fn phrase(&mut self, mark: usize, first: Formula) -> Parsed<Formula> {
        let span = self.scanner.span_from(mark);
        if first.name().is_none() && first.span.start == span.start {
            return Err(beside(self.next_token()));
        }
        let first = self.side_of(first)?;
        let (mut parts, mut present, mut absent) = (Vec::with_capacity(3), Vec::new(), Vec::new());
        parts.push(first.formula.clone());
        if self.take_phrase_word("alone") {
            let company = self.take_phrase_word("with").then(|| self.company(&first)).transpose()?;
            let sides: Vec<&Side> = [&first].into_iter().chain(&company).collect();
            let size = match sides.iter().all(|side| self.is_one(side)) {
                true => vec![number(span, sides.len() as i64)],
                false => sides.iter().map(|side| self.head_count(side)).flatten_ok().try_collect()?,
            };
            parts.extend(company.map(|side| side.formula));
            parts.push(all_compared(span, Comparison::Equal, sum(span, size)));
        } else if self.take_phrase_word("outnumber") || self.take_phrase_word("outnumbers") {
            let fewer = self.side()?;
            let counts = [sum(span, self.head_count(&first)?), sum(span, self.head_count(&fewer)?)];
            parts = vec![fewer.formula, node(span, Syntax::Compare(Comparison::More, Box::new(counts)))];
        }
        loop {
            if self.take_phrase_word("without") {
                let side = self.side()?;
                parts.push(node(side.formula.span, Syntax::Not(Box::new(side.formula.clone()))));
                absent.push(side);
            } else if !self.take_phrase_word("with") {
                break;
            } else if !self.take_phrase_word("anyone") {
                let side = self.company(&first)?;
                parts.push(side.formula.clone());
                present.push(side);
            } else if self.is_one(&first) || (first.set.is_empty() && first.indexed.is_empty()) {
                parts.push(all_compared(span, Comparison::More, number(span, 1)));
            } else {
                let name = super::spelling(first.formula.name().unwrap_or("A"));
                let message = "\"with anyone\" is for one entity, since several could be with each other";
                let help = format!(
                    "for anyone at all, write {name} and all >= 2; for anyone else, {name} and all > {name}"
                );
                return Err(Diagnostic::error(span, message).help(help));
            }
        }
        let (span, next) = (self.scanner.span_from(mark), self.next_token());
        self.first_phrase.get_or_insert(span);
        let is_there = |side: &&Side| {
            [&first].into_iter().chain(&present).take(MOST_COMPARED).any(|there| there.implies(side))
        };
        if let Some(side) = absent.iter().take(MOST_COMPARED).find(is_there) {
            let message = "the phrase needs these to be there and also not, so it is never true";
            return Err(Diagnostic::error(side.formula.span, message).help(OWN_PARTNER));
        }
        match (self.scanner.peek(), self.phrase_word()) {
            (None | Some(')' | ','), _) => Ok(node(span, Syntax::And(parts))),
            (_, Some(word)) => Err(Diagnostic::error(
                next,
                format!("{} must follow the first name of a phrase", quoted(word)),
            )
            .help("write wolf alone with goat, or wolves outnumber sheep without farmer")),
            (Some(letter), None) if letter.is_alphabetic() && !OPERATORS.contains(&self.scanner.word) => {
                let mut names = parts.iter().flat_map(Formula::walk).filter_map(Formula::name);
                let error = self.scanner.expected("with, without or the end of the rule");
                Err(if names.any(|name| POSSESSIVES.contains(&name)) {
                    error.help(OWN_PARTNER)
                } else {
                    error
                })
            }
            _ => Err(beside(next)),
        }
    }
}

fn beside(span: Span) -> Diagnostic {
    Diagnostic::error(span, "beside a phrase, and, or, not and arithmetic can be read in two ways")
        .help("add brackets, as in goat with (wolf or cabbage), or (goat with wolf) or cabbage")
}
