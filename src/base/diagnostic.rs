//! What is wrong with a text, and where.

use std::cell::{Cell, RefCell};

use super::slips::nearest;
use super::words::{list, quoted};
use crate::base::order::Order;

/// A range of bytes in a decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn to(self, last: Span) -> Self {
        Self::new(self.start, last.end)
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start..self.end
    }

    /// Whether a cursor at `offset` is in the span or against either end of it.
    pub fn touches(self, offset: usize) -> bool {
        (self.start..=self.end).contains(&offset)
    }
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Self {
            line: before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    pub help: Option<String>,
    /// Does what the help says.
    pub fix: Option<Fix>,
    /// Whether the error is only something that has yet to be written, which an editor shows calmly.
    pub is_to_do: bool,
}

/// Replacing this span of the source by `text` applies a suggestion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub text: String,
}

impl Fix {
    /// Both edits as one; `None` if they overlap.
    pub fn together_with(self, other: Self, source: &str) -> Option<Self> {
        let (first, last) = if self.span.end <= other.span.start { (self, other) } else { (other, self) };
        let between = source.get(first.span.end..last.span.start)?;
        Some(Self { span: first.span.to(last.span), text: first.text + between + &last.text })
    }
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
            fix: None,
            is_to_do: false,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    /// For a name that is none of a few, such as the places.
    pub fn unknown<'a>(
        span: Span,
        what: &str,
        typed: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let error = Self::error(span, format!("there is no {what} {}", quoted(typed)));
        error.suggest(typed, known.clone()).or_help(format!("write {}", list(known, "or")))
    }

    pub fn into_to_do(self) -> Self {
        Self { is_to_do: true, ..self }
    }

    /// Replaces any earlier help, and the fix that went with it.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), fix: None, ..self }
    }

    pub fn fix(self, fix: Fix) -> Self {
        Self { fix: Some(fix), ..self }
    }

    /// Writes a suggested name as the place where it stands requires.
    pub fn spelt(self, spell: impl FnOnce(&str) -> String) -> Self {
        Self { fix: self.fix.map(|Fix { span, text }| Fix { span, text: spell(&text) }), ..self }
    }

    /// On one line, after its line and column in a text.
    pub fn placed_in(&self, text: &str) -> String {
        let Location { line, column } = Location::of(text, self.span.start);
        format!("{line}:{column}: {}", self.message)
    }

    /// Adds general advice, unless there is specific advice already.
    pub fn or_help(self, help: impl Into<String>) -> Self {
        if self.help.is_some() { self } else { self.help(help) }
    }

    /// Offers the candidate nearest to `typed`, if one is near enough.
    pub fn suggest<'a>(self, typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(typed, candidates) {
            Some(name) => self.suggest_name(name),
            None => self,
        }
    }

    /// Its fix puts the bare name in place of the span. Where that needs quotes or escapes, see [`Self::spelt`].
    pub fn suggest_name(self, name: &str) -> Self {
        let fix = Fix { span: self.span, text: name.into() };
        self.help(format!("did you mean \"{name}\"?")).fix(fix)
    }
}

/// The problems of one text, to which every part of its reader adds through a shared reference. Each severity is
/// capped, so that junk gives a short report.
#[derive(Debug, Default)]
pub struct Diagnostics {
    list: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
}

impl Diagnostics {
    pub const MOST: usize = 50;

    pub fn push(&self, diagnostic: Diagnostic) {
        let (mut list, is_error) = (self.list.borrow_mut(), diagnostic.severity == Severity::Error);
        let like_it = if is_error { self.errors() } else { list.len() - self.errors() };
        if like_it < Self::MOST && !list.contains(&diagnostic) {
            self.errors.set(self.errors() + usize::from(is_error));
            list.push(diagnostic);
        }
    }

    /// Records the error of a result and passes its value on.
    pub fn keep<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    /// Gives a correction to the problem at this span, if it has none.
    pub fn offer(&self, span: Span, fix: Fix) {
        if let Some(problem) = self.list.borrow_mut().iter_mut().find(|problem| problem.span == span) {
            problem.fix.get_or_insert(fix);
        }
    }

    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    pub fn errors(&self) -> usize {
        self.errors.get()
    }

    /// Whether there is an error besides what has yet to be written.
    pub fn has_faults(&self) -> bool {
        self.list.borrow().iter().any(|problem| problem.severity == Severity::Error && !problem.is_to_do)
    }

    /// Whether further errors would be dropped, so that looking for them is wasted.
    pub fn is_full(&self) -> bool {
        self.errors() >= Self::MOST
    }

    /// Errors first, each severity in the order of the text.
    pub fn into_sorted(self) -> Vec<Diagnostic> {
        let mut list = self.list.into_inner();
        list.order_by_key(|diagnostic| (diagnostic.severity, diagnostic.span.start));
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters() {
        assert_eq!(Location::of("a\n狼é x", 8), Location { line: 2, column: 4 });
    }
}
