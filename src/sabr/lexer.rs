//! The tokens of any text, for the parser and for colours.

use crate::base::diagnostic::Span;

pub const KEYWORDS: [&str; 12] = [
    "Sym",
    "Board",
    "Start",
    "End",
    "Obj",
    "DesObj",
    "AllDif",
    "Req",
    "Opt",
    "Trans",
    "TransSim",
    "TransLock",
];

/// Whether a word starts one of the declarations that follow the head of a file.
pub fn starts_declaration(word: &str) -> bool {
    KEYWORDS.contains(&word) && !["Sym", "Board", "Start", "End"].contains(&word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    Name,
    Mark,
    Comment,
    Stray,
}

pub fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
}

pub fn tokens(text: &str) -> impl Iterator<Item = (Token, Span)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n']);
        let name = &rest[..rest.find(|letter| !is_name_letter(letter)).unwrap_or(rest.len())];
        let (token, length) = match rest.chars().next()? {
            _ if KEYWORDS.contains(&name) => (Token::Keyword, name.len()),
            _ if !name.is_empty() => (Token::Name, name.len()),
            '#' => (Token::Comment, comment_length(rest)),
            '=' if rest.starts_with("=>") => (Token::Mark, 2),
            mark if "{}(),.;:!?".contains(mark) => (Token::Mark, 1),
            other => (Token::Stray, other.len_utf8()),
        };
        let start = text.len() - rest.len();
        at = start + length;
        Some((token, Span::new(start, at)))
    })
}

/// Where both a line comment and a block comment match, the longer wins.
fn comment_length(text: &str) -> usize {
    let line = text.find('\n').unwrap_or(text.len());
    let block = text.strip_prefix("#(").and_then(|inside| {
        let end = inside.find(['(', ')', '#'])?;
        inside[end..].starts_with(")#").then_some(end + 4)
    });
    line.max(block.unwrap_or(0))
}
