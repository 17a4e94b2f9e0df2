//! Finds the bracketed values in a text, written as JSON, as Python, or with no quotes at all.
//!
//! It goes through the text once. A bracket that is never closed, or that holds prose, is given up and marked
//! so, so that the complete part of a list that was cut off is never taken for the list.

use std::borrow::Cow;
use std::ops::Range;

const MOST_DEPTH: usize = 16;
/// A longer run of words without quotes is prose.
const LONGEST_BARE: usize = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Square,
    Round,
    Curly,
}

#[derive(Debug)]
pub enum Value<'a> {
    Text(Cow<'a, str>),
    List(Bracket, Vec<Value<'a>>),
    /// A key and its value, within curly brackets.
    Entry(Cow<'a, str>, Box<Value<'a>>),
}

pub struct Found<'a> {
    pub range: Range<usize>,
    pub value: Value<'a>,
    /// If not, the value has only the items that came before the bracket was given up.
    pub is_closed: bool,
}

struct Open<'a> {
    bracket: Bracket,
    items: Vec<Value<'a>>,
    key: Option<Cow<'a, str>>,
}

fn bracket(letter: char) -> Option<Bracket> {
    match letter {
        '[' | ']' => Some(Bracket::Square),
        '(' | ')' => Some(Bracket::Round),
        '{' | '}' => Some(Bracket::Curly),
        _ => None,
    }
}

/// The string that a text starts with, and its length with the quotes.
fn quoted(text: &str, opener: char) -> Option<(Cow<'_, str>, usize)> {
    let closers: &[char] = match opener {
        '"' => &['"'],
        '\'' => &['\''],
        '“' | '”' => &['”', '“'],
        _ => &['’'],
    };
    let (start, mut is_escaped) = (opener.len_utf8(), false);
    let (length, closer) = text[start..].char_indices().take(10 * LONGEST_BARE).find(|&(_, letter)| {
        let ends = letter == '\n' || (closers.contains(&letter) && !is_escaped);
        is_escaped = letter == '\\' && !is_escaped;
        ends
    })?;
    let (inside, end) = (&text[start..start + length], start + length + closer.len_utf8());
    let unescaped =
        inside.contains('\\').then(|| serde_json::from_str::<String>(&text[..end]).ok()).flatten();
    (closer != '\n').then(|| (unescaped.map_or(inside.into(), Cow::from), end))
}

pub struct Values<'a> {
    text: &'a str,
    at: usize,
    /// How many more items may be read.
    room: usize,
}

pub fn values(text: &str, most_items: usize) -> Values<'_> {
    Values { text, at: 0, room: most_items }
}

impl<'a> Values<'a> {
    pub fn is_full(&self) -> bool {
        self.room == 0
    }

    /// Reads from an opening bracket to its end. On giving up, it stays where it got to.
    fn value(&mut self, open: &mut Vec<Open<'a>>) -> Option<Value<'a>> {
        loop {
            let rest = &self.text[self.at..];
            let first = rest.chars().next()?;
            let (value, length) = match first {
                '[' | '(' | '{' => {
                    self.at += 1;
                    open.push(Open { bracket: bracket(first)?, items: Vec::new(), key: None });
                    if open.len() > MOST_DEPTH {
                        return None;
                    }
                    continue;
                }
                ']' | ')' | '}' => {
                    let closed = open.pop_if(|open| Some(open.bracket) == bracket(first))?;
                    (Value::List(closed.bracket, closed.items), 1)
                }
                ':' if open.last()?.bracket == Bracket::Curly => {
                    let innermost = open.last_mut()?;
                    innermost.key =
                        if let Some(Value::Text(key)) = innermost.items.pop() { Some(key) } else { None };
                    self.at += 1;
                    continue;
                }
                _ if first == '#' || rest.starts_with("//") => {
                    self.at += rest.find('\n').unwrap_or(rest.len());
                    continue;
                }
                _ if first.is_whitespace() || ",\\".contains(first) => {
                    self.at += first.len_utf8();
                    continue;
                }
                '"' | '\'' | '“' | '”' | '‘' => {
                    quoted(rest, first).map(|(text, length)| (Value::Text(text), length))?
                }
                _ => {
                    let is_keyed = open.last()?.bracket == Bracket::Curly;
                    let is_end = |letter| {
                        ",\n#".contains(letter) || bracket(letter).is_some() || (is_keyed && letter == ':')
                    };
                    let length = rest.char_indices().take(LONGEST_BARE).find(|found| is_end(found.1))?.0;
                    (Value::Text(rest[..length].trim_end_matches([' ', '\\']).into()), length)
                }
            };
            self.at += length;
            self.room = self.room.checked_sub(1)?;
            let Some(outer) = open.last_mut() else { return Some(value) };
            outer.items.push(match outer.key.take() {
                Some(key) => Value::Entry(key, Box::new(value)),
                None => value,
            });
        }
    }
}

impl<'a> Iterator for Values<'a> {
    type Item = Found<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_full() {
            self.at += self.text[self.at..].find(['[', '(', '{'])?;
            let start = self.at;
            let mut open = Vec::new();
            let closed = self.value(&mut open);
            let (is_closed, range) = (closed.is_some(), start..self.at);
            let outermost = || open.into_iter().next().map(|open| Value::List(open.bracket, open.items));
            if let Some(value) = closed.or_else(outermost) {
                return Some(Found { range, value, is_closed });
            }
        }
        None
    }
}
