//! A cursor over one value of a file, for the small languages that live there.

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
    at: usize,
    end: usize,
    depth: usize,
    terms: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a Text<'a>) -> Self {
        Self { text, at: 0, end: text.value.len(), depth: 0, terms: 0 }
    }

    /// A scanner for each part of the rest between separators.
    pub fn split(self, separator: char) -> impl Iterator<Item = Self> {
        let mut at = self.at;
        self.text.value[self.at..self.end].split(separator).map(move |part| {
            let scanner = Self { at, end: at + part.len(), ..Self::new(self.text) };
            at += part.len() + separator.len_utf8();
            scanner
        })
    }

    pub fn rest(&self) -> &'a str {
        let rest = self.text.value[self.at..self.end].trim_ascii_start();
        if rest.as_bytes().first().is_some_and(u8::is_ascii_graphic) { rest } else { rest.trim_start() }
    }

    /// Where the next token starts.
    pub fn mark(&self) -> usize {
        self.end - self.rest().len()
    }

    pub fn span_from(&self, mark: usize) -> Span {
        self.text.span_of(mark, self.at.max(mark))
    }

    /// The empty span before the next token.
    fn next_gap(&self) -> Span {
        self.span_of_next(0)
    }

    pub fn span_of_next(&self, length: usize) -> Span {
        self.text.span_of(self.mark(), self.mark() + length)
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at = self.mark() + length;
        taken
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.take(rest.find(|letter| !belongs(letter)).unwrap_or(rest.len()))
    }

    /// Takes `token`, in any letter case, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().get(..token.len()).is_some_and(|next| next.eq_ignore_ascii_case(token));
        if found {
            self.take(token.len());
        }
        found
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("\"{token}\""))) }
    }

    pub fn finish(&self, wanted: &str) -> Parsed<()> {
        if self.peek().is_none() { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let Some(first) = self.peek() else {
            return Diagnostic::error(
                self.text.span_of(self.at, self.at),
                format!("expected {wanted}, but the text ends"),
            );
        };
        let rest = self.rest();
        let word = rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len());
        let found = &rest[..word.max(first.len_utf8())];
        let span = self.text.span_of(self.mark(), self.mark() + found.len());
        Diagnostic::error(span, format!("expected {wanted}, found {}", words::quoted(found)))
    }

    /// An unsigned number in any form, if one comes next: `2`, `2.`, `.5`, `25e-1`. In `1..5` it is the 1.
    pub fn decimal(&mut self) -> Parsed<Option<Decimal>> {
        let rest = self.rest();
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
        self.take_number(end).map(Some)
    }

    /// An id or a count of a pattern, if one comes next. A `.` belongs to it only before a digit.
    pub fn number(&mut self) -> Parsed<Option<Decimal>> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let rest = self.rest();
        let whole = digits(rest);
        let fraction = rest[whole..].strip_prefix('.').map_or(0, digits);
        if whole == 0 {
            return Ok(None);
        }
        self.take_number(if fraction > 0 { whole + 1 + fraction } else { whole }).map(Some)
    }

    fn take_number(&mut self, length: usize) -> Parsed<Decimal> {
        let mark = self.mark();
        let written = self.take(length);
        Decimal::parse(written).map_err(|error| number_error(error, written, self.span_from(mark)))
    }

    pub fn count_term(&mut self) -> Parsed<()> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            return Err(Diagnostic::error(self.next_gap(), "this rule has more than 10,000 terms"));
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
        if self.depth > MAX_DEPTH { Err(too_deep(self.next_gap())) } else { Ok(()) }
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
