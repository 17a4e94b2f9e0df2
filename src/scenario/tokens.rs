//! JSON tokens of any text, however broken: for colours, completion and better error messages.

use crate::base::diagnostic::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// A string that a colon follows.
    Key,
    String,
    /// A string that its line ends in.
    OpenString,
    Number,
    Word,
    Comment,
    Mark(char),
}

pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Span)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let start = text.len() - rest.len();
        let (token, length) = first_token(rest)?;
        at = start + length;
        Some((token, Span::new(start, at)))
    })
}

fn first_token(text: &str) -> Option<(Token, usize)> {
    let run = |belongs: fn(char) -> bool| text.find(|letter| !belongs(letter)).unwrap_or(text.len());
    Some(match text.chars().next()? {
        '"' => string(text),
        '/' if text.starts_with("//") => (Token::Comment, run(|letter| letter != '\n')),
        '/' if text.starts_with("/*") => {
            (Token::Comment, text[2..].find("*/").map_or(text.len(), |end| end + 4))
        }
        '-' | '0'..='9' => {
            (Token::Number, run(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter)))
        }
        letter if letter.is_alphabetic() => (Token::Word, run(char::is_alphanumeric)),
        mark => (Token::Mark(mark), mark.len_utf8()),
    })
}

fn string(text: &str) -> (Token, usize) {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' => return (Token::OpenString, at),
            b'"' if !escaped => {
                let is_key = text[at + 1..].trim_start().starts_with(':');
                return (if is_key { Token::Key } else { Token::String }, at + 1);
            }
            _ => escaped = byte == b'\\' && !escaped,
        }
    }
    (Token::OpenString, text.len())
}
