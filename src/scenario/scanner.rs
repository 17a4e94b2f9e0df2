//! A cursor over one value of a file, for the small languages that live there.

use super::formula::leading_word;
use super::json::{MAX_DEPTH, Text};
use crate::base::decimal::{Decimal, NumberError};
use crate::base::diagnostic::{Diagnostic, Fix, Span};
use crate::base::words;

pub type Parsed<T> = Result<T, Diagnostic>;

const MAX_TERMS: usize = 10_000;

/// White space before a token is skipped by every method that looks at one.
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    text: &'a Text<'a>,
    /// Where the last token ended.
    at: usize,
    end: usize,
    /// All from the next token on.
    pub rest: &'a str,
    /// The letters and digits with which that starts.
    pub word: &'a str,
    depth: usize,
    terms: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a Text<'a>) -> Self {
        Self::between(text, 0, text.value.len())
    }

    fn between(text: &'a Text<'a>, at: usize, end: usize) -> Self {
        let rest = text.value[at..end].trim_start();
        Self { text, at, end, rest, word: leading_word(rest), depth: 0, terms: 0 }
    }

    /// A scanner for each part of the rest between separators.
    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut at = self.at;
        self.text.value[self.at..self.end].split(separator).map(move |part| {
            let scanner = Self::between(self.text, at, at + part.len());
            at += part.len() + separator.len_utf8();
            scanner
        })
    }

    /// Where the next token starts.
    pub fn mark(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn span_from(&self, mark: usize) -> Span {
        self.text.span_of(mark, self.at.max(mark))
    }

    pub fn span_of_next(&self, length: usize) -> Span {
        self.text.span_of(self.mark(), self.mark() + length)
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.at = self.mark() + length;
        self.rest = rest.trim_start();
        self.word = leading_word(self.rest);
        taken
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len()))
    }

    /// Takes `token`, in any letter case, if it comes next.
    #[inline]
    pub fn eat(&mut self, token: &str) -> bool {
        let next = self.rest.as_bytes().get(..token.len());
        next.is_some_and(|next| next.eq_ignore_ascii_case(token.as_bytes()))
            && !self.take(token.len()).is_empty()
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("\"{token}\""))) }
    }

    pub fn finish(&self, wanted: &str) -> Parsed<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let Some(first) = self.peek() else {
            let span = self.text.span_of(self.at, self.at);
            return Diagnostic::error(span, format!("expected {wanted}, but the text ends"));
        };
        let found = &self.rest[..self.word.len().max(first.len_utf8())];
        Diagnostic::error(
            self.span_of_next(found.len()),
            format!("expected {wanted}, found {}", words::quoted(found)),
        )
    }

    /// An unsigned number in any form, if one comes next: `2`, `2.`, `.5`, `25e-1`. In `1..5` it is the 1.
    pub fn decimal(&mut self) -> Parsed<Option<Decimal>> {
        let rest = self.rest;
        let past_digits = |from: usize| from + rest[from..].bytes().take_while(u8::is_ascii_digit).count();
        let mut end = past_digits(0);
        if rest[end..].starts_with('.') && !rest[end..].starts_with("..") {
            end = past_digits(end + 1);
        }
        if !rest[..end].contains(|letter: char| letter.is_ascii_digit()) {
            return Ok(None);
        }
        if let Some(exponent) = rest[end..].strip_prefix(['e', 'E']) {
            let digits = end + 1 + usize::from(exponent.starts_with(['+', '-']));
            let past = past_digits(digits);
            if past > digits {
                end = past;
            }
        }
        let span = self.span_of_next(end);
        Decimal::parse(self.take(end)).map(Some).map_err(|error| number_error(error, &rest[..end], span))
    }

    pub fn count_term(&mut self) -> Parsed<()> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(Diagnostic::error(self.span_of_next(0), "this rule has more than 10,000 terms"));
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.descend()?;
        let parsed = parse(self);
        self.ascend();
        parsed
    }

    pub fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_deep(self.span_of_next(0))) } else { Ok(()) }
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }
}

pub fn number_error(error: NumberError, written: &str, span: Span) -> Diagnostic {
    match error {
        NumberError::NotANumber => {
            let error = Diagnostic::error(span, format!("{} is not a number", words::quoted(written)));
            let without_unit = Some(written.trim_end_matches(char::is_alphabetic).trim_end())
                .filter(|number| Decimal::parse(number).is_ok());
            if Decimal::parse(&written.replacen(',', ".", 1)).is_ok() {
                error.help("use a point for decimals, and no separator for thousands")
            } else if let Some(number) = without_unit {
                error
                    .help("numbers have no unit; give them all in the same one")
                    .fix(Fix { span, text: number.into() })
            } else {
                error
            }
        }
        NumberError::OutOfRange => {
            Diagnostic::error(span, "this number does not fit 64 bits and 18 decimals")
        }
    }
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("the expression is nested more than {MAX_DEPTH} deep"))
}

pub fn overflow(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this arithmetic can pass 64 bits").help("use smaller numbers, or fewer decimals")
}
