//! Lists and objects as JSON and Python write them, and as people do, with no quotes: `[(goat, "left"), ()]`.

use std::borrow::Cow;

use super::{Passage, Reading, unreadable};
use crate::base::diagnostic::Span;
use crate::base::words::quoted;

const MOST_DEPTH: usize = 32;

pub struct Value<'a> {
    pub span: Span,
    pub shape: Shape<'a>,
}

pub enum Shape<'a> {
    /// A string, a number or a bare word.
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    /// In round or curly brackets.
    Tuple(Vec<Value<'a>>),
    Object(Vec<(Value<'a>, Value<'a>)>),
}

impl<'a> Value<'a> {
    pub fn bare(text: Passage<'a>) -> Self {
        Self { span: text.span(), shape: Shape::Text(text.text.into()) }
    }

    /// Past an escape, its offsets are only near those of the reply.
    pub fn text(&self) -> Option<Passage<'_>> {
        if let Shape::Text(text) = &self.shape { Some(Passage { at: self.span.start, text }) } else { None }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Shape::List(items) | Shape::Tuple(items) = &self.shape { Some(items) } else { None }
    }
}

struct Parser<'a> {
    whole: Passage<'a>,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn at(&self) -> usize {
        self.whole.part(self.rest).at
    }

    fn take(&mut self, length: usize) -> Passage<'a> {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.whole.part(taken)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            let comments = [("#", "\n"), ("//", "\n"), ("/*", "*/")];
            let Some((_, end)) = comments.iter().find(|(start, _)| self.rest.starts_with(start)) else {
                return;
            };
            self.take(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
        }
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.skip_blanks_and_comments();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected<T>(&self) -> Reading<T> {
        let word = self.whole.part(self.rest.split(char::is_whitespace).next().unwrap_or(self.rest));
        match word.text {
            "" => unreadable(Span::at(self.whole.at), "this list is never closed"),
            text => unreadable(word.span(), format!("{} has no place in a list, or after it", quoted(text))),
        }
    }

    fn string(&mut self, opening: char, closing: char) -> Reading<Value<'a>> {
        let mut is_escaped = false;
        let inside = &self.rest[opening.len_utf8()..];
        let end = inside.find(|letter| {
            let is_end = !is_escaped && letter == closing;
            is_escaped = !is_escaped && letter == '\\';
            is_end
        });
        let Some(end) = end else { return unreadable(Span::at(self.at()), "this quote is never closed") };
        let text = self.whole.part(&inside[..end]);
        self.rest = &inside[end + closing.len_utf8()..];
        let unescaped = text
            .text
            .contains('\\')
            .then(|| serde_json::from_str::<String>(&format!("\"{}\"", text.text)).ok());
        Ok(Value {
            span: text.span(),
            shape: Shape::Text(unescaped.flatten().map_or(text.text.into(), Cow::from)),
        })
    }

    fn bracketed(&mut self, closing: &str, depth: usize) -> Reading<Value<'a>> {
        let start = self.take(1).at;
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        let mut is_closed = self.eat(closing);
        while !is_closed {
            let item = self.value(depth + 1)?;
            if closing == "}" && items.is_empty() && self.eat(":") {
                entries.push((item, self.value(depth + 1)?));
            } else if entries.is_empty() {
                items.push(item);
            } else {
                return self.unexpected();
            }
            let has_comma = self.eat(",");
            is_closed = self.eat(closing);
            if !has_comma && !is_closed {
                return self.unexpected();
            }
        }
        let shape = match closing {
            "]" => Shape::List(items),
            _ if entries.is_empty() => Shape::Tuple(items),
            _ => Shape::Object(entries),
        };
        Ok(Value { span: Span::new(start, self.at()), shape })
    }

    fn value(&mut self, depth: usize) -> Reading<Value<'a>> {
        self.skip_blanks_and_comments();
        match self.rest.chars().next() {
            _ if depth > MOST_DEPTH => {
                unreadable(Span::at(self.at()), format!("the lists are nested more than {MOST_DEPTH} deep"))
            }
            Some('[') => self.bracketed("]", depth),
            Some('(') => self.bracketed(")", depth),
            Some('{') => self.bracketed("}", depth),
            Some(quote @ ('"' | '\'')) => self.string(quote, quote),
            Some('“') => self.string('“', '”'),
            Some('‘') => self.string('‘', '’'),
            _ => match self.rest.find(|letter| ",:#\n[](){}".contains(letter)).unwrap_or(self.rest.len()) {
                0 => self.unexpected(),
                // A call, such as `cross(farmer, goat)`, is one text.
                end if self.rest[end..].starts_with('(') => {
                    Ok(Value::bare(self.take(self.rest.find(')').map_or(end, |closing| closing + 1)).trim()))
                }
                end => Ok(Value::bare(self.take(end).trim())),
            },
        }
    }
}

/// The length of the value that a text starts with, if it is whole.
pub fn length(text: &str) -> Option<usize> {
    let mut parser = Parser { whole: Passage { at: 0, text }, rest: text };
    parser.value(0).ok().map(|_| parser.at())
}

/// The values in brackets that a text consists of, perhaps after `name =`. `None` if it starts in another way.
pub fn values(text: Passage) -> Option<Reading<Vec<Value>>> {
    const BRACKETS: [char; 3] = ['[', '(', '{'];
    let assigned = ["moves", "plan", "solution", "answer"]
        .iter()
        .find_map(|name| text.text.strip_prefix(name)?.trim_start().strip_prefix('='));
    let mut parser = Parser { whole: text, rest: assigned.unwrap_or(text.text).trim_start() };
    parser.rest.starts_with(BRACKETS).then(|| {
        let mut values = Vec::new();
        while parser.rest.starts_with(BRACKETS) {
            values.push(parser.value(0)?);
            let has_arrow = parser.eat("->") || parser.eat("→");
            let _ = has_arrow || parser.eat(",") || parser.eat(";") || parser.eat(".");
            parser.skip_blanks_and_comments();
            // An arrow at the end is a direction, and so are those before it.
            if has_arrow && parser.rest.is_empty() {
                return parser.unexpected();
            }
        }
        if parser.rest.is_empty() { Ok(values) } else { parser.unexpected() }
    })
}
