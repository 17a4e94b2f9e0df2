//! An expression as it is written, in a rule or as arithmetic over parameters.
//!
//! `Goat > 1 and not Farmer` is `And([Compare(More, [Goat, 1]), Not(Farmer)])`. Its names are spelt as they were
//! declared. `lower` finds out what they mean, and `english` puts the tree in words.

mod functions;
mod parse;
mod phrase;

pub use functions::FUNCTIONS;
pub use parse::{Expression, parse};

use itertools::Itertools;

use super::directory::is_reserved;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::Span;
use crate::game::{Comparison, Fold};

pub const KEYWORDS: [&str; 7] = ["all", "raft", "sum", "i", "and", "or", "not"];

/// The time of the crossing, unless the scenario has a name of its own that is spelt so.
pub const DURATION: &str = "duration";

#[derive(Clone, Debug)]
pub struct Formula {
    pub span: Span,
    pub syntax: Syntax,
}

#[derive(Clone, Debug)]
pub enum Syntax {
    Atom(Atom),
    At {
        groups: Vec<Name>,
        inner: Box<Formula>,
    },
    /// With as many operands as the function takes.
    Call(Function, Vec<Formula>),
    Minus(Box<Formula>),
    Sum(Vec<Formula>),
    Product(Vec<Formula>),
    Mod(Box<[Formula; 2]>),
    Compare(Comparison, Box<[Formula; 2]>),
    Not(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
}

/// A leaf of the tree.
#[derive(Clone, Debug)]
pub enum Atom {
    Number(Decimal),
    Name(String),
    /// `Wife[i]`.
    Indexed(String),
    All,
    Raft,
    /// `sum`, `most` or `least`.
    Folded {
        fold: Fold,
        value: Name,
        over: Over,
    },
    /// `my(tired)`.
    Mine(Name),
    /// `from(Left)`, `to(Right)` or `by(Canoe)`.
    Leg(LegPart, Name),
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// Whose values a `sum`, `most` or `least` takes in.
#[derive(Clone, Debug)]
pub enum Over {
    Everyone,
    Set(Name),
    Indexed(Name),
}

/// A function whose operands are all expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Max,
    Min,
    Abs,
    If,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum LegPart {
    From,
    To,
    By,
}

impl Formula {
    fn parts(&self) -> &[Self] {
        match &self.syntax {
            Syntax::Atom(_) => &[],
            Syntax::At { inner, .. } | Syntax::Minus(inner) | Syntax::Not(inner) => {
                std::slice::from_ref(&**inner)
            }
            Syntax::Call(_, parts)
            | Syntax::Sum(parts)
            | Syntax::Product(parts)
            | Syntax::And(parts)
            | Syntax::Or(parts) => parts,
            Syntax::Mod(sides) | Syntax::Compare(_, sides) => &sides[..],
        }
    }

    pub fn atom(&self) -> Option<&Atom> {
        if let Syntax::Atom(atom) = &self.syntax { Some(atom) } else { None }
    }

    /// The parts of an `or`, or else itself.
    pub fn choices(&self) -> &[Self] {
        if let Syntax::Or(parts) = &self.syntax { parts } else { std::slice::from_ref(self) }
    }

    /// The name that it is, with or without `[i]`.
    pub fn name(&self) -> Option<&str> {
        if let Atom::Name(name) | Atom::Indexed(name) = self.atom()? { Some(name) } else { None }
    }

    fn depth(&self) -> usize {
        1 + self.parts().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// Itself and all that it holds, in the order of the text.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|next| waiting.extend(next.parts().iter().rev())))
    }

    /// The `a` and `b` of `not a or b`, which says "if a, then b".
    pub fn implication(&self) -> Option<[&Self; 2]> {
        let [one, other] = self.choices() else { return None };
        match (&one.syntax, &other.syntax) {
            (Syntax::Not(premise), _) => Some([premise, other]),
            (_, Syntax::Not(premise)) => Some([premise, one]),
            _ => None,
        }
    }

    /// The names that have `[i]`, each once, in the order of the text.
    pub fn indexed_families(&self) -> Vec<&str> {
        let families = self.walk().filter_map(|part| match part.atom()? {
            Atom::Indexed(text) | Atom::Folded { over: Over::Indexed(Name { text, .. }), .. } => {
                Some(text.as_str())
            }
            _ => None,
        });
        families.unique().collect()
    }
}

/// Marks that join or accent letters count too, so that names in any script can go bare.
#[inline]
pub fn continues_name(letter: char) -> bool {
    use unicode_width::UnicodeWidthChar;
    letter.is_alphanumeric() || letter == '_' || (!letter.is_ascii() && letter.width() == Some(0))
}

/// The letters and digits with which a text starts.
pub fn leading_word(text: &str) -> &str {
    let ascii = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric()).count();
    &text[..text[ascii..].find(|letter| !continues_name(letter)).map_or(text.len(), |more| ascii + more)]
}

/// A name as an expression must write it.
pub fn spelling(name: &str) -> String {
    let is_free = |word: &str| !word.is_empty() && !KEYWORDS.contains(&word) && !is_reserved(word);
    let is_bare = |word: &str| leading_word(word) == word && is_free(word);
    if name.starts_with(char::is_alphabetic) && name.split(' ').all(is_bare) {
        name.into()
    } else {
        in_quotes(name)
    }
}

pub fn in_quotes(name: &str) -> String {
    format!("'{}'", name.replace('\'', "''"))
}

/// The text up to the closing quote, in which a doubled quote stands for one, and the length of both.
pub fn unquote(inside: &str, quote: char) -> Option<(String, usize)> {
    let mut end = inside.find(quote)?;
    while inside[end + 1..].starts_with(quote) {
        end += 2 + inside[end + 2..].find(quote)?;
    }
    Some((inside[..end].replace(&format!("{quote}{quote}"), &quote.to_string()), end + 1))
}
