//! The tokens of any text, for the parser and for colours.

use crate::base::diagnostic::{Diagnostic, Diagnostics, Fix, Span};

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
    line.max(block_length(text).unwrap_or(0))
}

fn block_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("#(")?;
    let end = inside.find(['(', ')', '#'])?;
    inside[end..].starts_with(")#").then_some(end + 4)
}

/// In SABR a block comment that closes on its opening line hides the rest of that line, which nobody expects.
pub fn report_hidden_text(text: &str, diagnostics: &mut Diagnostics) {
    for (_, comment) in tokens(text).filter(|(token, _)| *token == Token::Comment) {
        let Some(length) = block_length(&text[comment.range()]) else { continue };
        let hidden = Span::new(comment.start + length, comment.end);
        if text[hidden.range()].trim_start().starts_with(|first| first != '#') {
            let error =
                Diagnostic::error(hidden, "the comment before this would hide it, up to the end of the line");
            let line_break = Fix { span: Span::at(hidden.start), text: "\n".into() };
            diagnostics.push(error.help("start a new line after the comment").fix(line_break));
        }
    }
}
