//! Finds the line of broken JSON that was left unfinished. A parser notices only on a later one.
//!
//! The tokens are followed as a parser would, but indentation says what the writer meant:
//!
//! ```text
//! "Entities": [
//!   {"Name": "Ann",
//!   {"Name": "Bob"}
//! ]
//! ```
//!
//! A parser objects to the `{` before Bob, where it wants a key. That `{` is indented no further than the one before
//! Ann, so it was meant to stand beside it, and the fault is that Ann's is never closed.

use super::tokens::{Token, tokens};
use crate::base::diagnostic::{Diagnostic, Fix, Span};

/// A token, and how it stands on its line.
#[derive(Clone, Copy)]
struct Placed {
    token: Token,
    span: Span,
    line: usize,
    indent: usize,
    starts_its_line: bool,
}

/// What must come next.
#[derive(Clone, Copy)]
enum Wanted {
    Key,
    Colon { key: Span },
    Value { key: Span },
    Item,
    Comma { after: Span },
}

/// A value that starts on a line of its own. If another follows at the same indentation, a `[` is missing.
#[derive(Clone, Copy)]
struct Hanging {
    key: Span,
    indent: usize,
    depth: usize,
}

fn placed(source: &str) -> impl Iterator<Item = Placed> {
    let (mut line, mut indent, mut end) = (0, 0, 0);
    tokens(source).filter(|(token, _)| *token != Token::Comment).map(move |(token, span)| {
        let margin = source[end..span.start].rsplit_once('\n').map(|(_, margin)| margin.len());
        if let Some(margin) = margin {
            (line, indent) = (line + 1, margin);
        }
        end = span.end;
        Placed { token, span, line, indent, starts_its_line: margin.is_some() }
    })
}

fn unclosed(opener: Placed) -> Diagnostic {
    let (opening, closing) = if opener.token == Token::Mark('{') { ('{', '}') } else { ('[', ']') };
    Diagnostic::error(opener.span, format!("this {opening} is never closed")).help(format!("add a {closing}"))
}

fn missing_comma(after: Span) -> Diagnostic {
    let span = Span::at(after.end);
    Diagnostic::error(span, "a comma is missing here").help("add a comma").fix(Fix { span, text: ",".into() })
}

fn no_colon(key: Span) -> Diagnostic {
    Diagnostic::error(key, "this key has no colon after it").help("write a colon and then its value")
}

fn no_value(key: Span) -> Diagnostic {
    Diagnostic::error(key, "this key has no value").help("write one after the colon")
}

fn no_list(key: Span) -> Diagnostic {
    Diagnostic::error(key, "this key has several values, but no [ before them")
        .help("add a [ after the colon")
}

/// `None` if the first fault is of another kind.
pub fn find(source: &str) -> Option<Diagnostic> {
    let (mut open, mut wanted) = (Vec::<Placed>::new(), Wanted::Item);
    // The first bracket whose closer, by its indentation, was meant for an outer one.
    let mut left_open = None;
    let mut hanging = None::<Hanging>;
    for next in placed(source) {
        let is_in_line = |value: &Hanging| value.depth == open.len() && value.indent == next.indent;
        match (wanted, next.token, hanging.filter(is_in_line)) {
            (Wanted::Key, Token::String | Token::Mark('{'), Some(value)) => return Some(no_list(value.key)),
            (Wanted::Value { key }, _, _) if next.starts_its_line => {
                hanging = Some(Hanging { key, indent: next.indent, depth: open.len() });
            }
            (Wanted::Key, Token::Key, _) => hanging = hanging.filter(|value| value.depth < open.len()),
            _ => {}
        }
        let (inner, span) = (open.last().copied(), next.span);
        let is_in_object = inner.is_some_and(|inner| inner.token == Token::Mark('{'));
        let blame_a_bracket = || left_open.or(inner).map(unclosed);
        wanted = match (wanted, next.token) {
            (Wanted::Comma { after: _ }, _) if inner.is_none() => return None,
            (Wanted::Colon { key }, Token::Mark(':')) => Wanted::Value { key },
            (Wanted::Colon { key }, _) => return Some(no_colon(key)),
            (Wanted::Value { key }, Token::Key | Token::Mark(',' | '}' | ']')) => return Some(no_value(key)),
            (_, Token::Mark(closer @ ('}' | ']'))) => {
                let opener = open.pop()?;
                if is_in_object != (closer == '}') {
                    // Further along a later line, it is more likely one too many.
                    return blame_a_bracket().filter(|_| next.starts_its_line || next.line == opener.line);
                }
                left_open =
                    left_open.or((next.starts_its_line && next.indent < opener.indent).then_some(opener));
                Wanted::Comma { after: span }
            }
            (Wanted::Comma { after: _ }, Token::Mark(',')) if is_in_object => Wanted::Key,
            (Wanted::Comma { after: _ }, Token::Mark(',')) => Wanted::Item,
            (Wanted::Key | Wanted::Comma { after: _ }, Token::Mark('{' | '[')) if is_in_object => {
                return blame_a_bracket().filter(|_| inner.is_some_and(|inner| next.indent <= inner.indent));
            }
            (Wanted::Item | Wanted::Comma { after: _ }, Token::Key) if !is_in_object => {
                return blame_a_bracket()
                    .filter(|_| inner.is_some_and(|inner| next.indent <= inner.indent + 1));
            }
            (
                Wanted::Comma { after },
                Token::Key | Token::String | Token::Number | Token::Word | Token::Mark('{' | '['),
            ) => {
                return Some(missing_comma(after));
            }
            (Wanted::Key, Token::Key | Token::String) => Wanted::Colon { key: span },
            (Wanted::Value { key: _ } | Wanted::Item, Token::Mark(opener @ ('{' | '['))) => {
                open.push(next);
                if opener == '{' { Wanted::Key } else { Wanted::Item }
            }
            (Wanted::Value { key: _ } | Wanted::Item, Token::String | Token::Number | Token::Word) => {
                Wanted::Comma { after: span }
            }
            _ => return None,
        };
    }
    match wanted {
        Wanted::Colon { key } => Some(no_colon(key)),
        Wanted::Value { key } => Some(no_value(key)),
        Wanted::Key | Wanted::Item | Wanted::Comma { after: _ } => {
            open.last().map(|&inner| unclosed(left_open.unwrap_or(inner)))
        }
    }
}
