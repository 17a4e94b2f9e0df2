//! Syntax colours.

use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::load::Language;
use crate::sabr::lexer;
use crate::scenario::Format;
use crate::scenario::directory::is_reserved;
use crate::scenario::formula::continues_name;
use crate::scenario::river::keys::Key;
use crate::scenario::river::lines::{comment, halves, physical_lines};
use crate::scenario::river::piece::Piece;
use crate::scenario::tokens::{Token, tokens};
use crate::tui::view::theme::Tone;

/// Names stay plain, so that the words of the format stand out among them.
fn in_line(line: Piece<'_>) -> impl Iterator<Item = (Span, Tone)> {
    let comment = comment(line);
    let code = line.before(line.text.len() - comment.map_or(0, |comment| comment.text.len()));
    let (head, mut rest) = halves(code).unwrap_or((code.before(0), code));
    let key = Key::of_head(head).map(|(key, _)| key);
    let token = move || {
        let run = rest.text.find(|letter| !continues_name(letter)).unwrap_or(rest.text.len());
        let quoted = |quote| rest.text[1..].find(quote).map_or(rest.text.len(), |end| end + 2);
        let (length, tone) = match (rest.text.chars().next()?, &rest.text[..run]) {
            _ if key.is_some_and(Key::is_text) => (rest.text.len(), Tone::Text),
            ('"', _) => (quoted('"'), Tone::Text),
            ('\'', _) => (quoted('\''), Tone::Plain),
            (mark, "") => {
                (mark.len_utf8(), if "-<>=!+*".contains(mark) { Tone::Keyword } else { Tone::Plain })
            }
            ('0'..='9', _) => (run, Tone::Number),
            (_, "all" | "but" | "nobody" | "others" | "any" | "i") => (run, Tone::Keyword),
            (_, word) => (run, if is_reserved(word) { Tone::Keyword } else { Tone::Plain }),
        };
        let span = rest.before(length).span();
        rest = rest.after(length);
        Some((span, tone))
    };
    let head = key.map(|_| (head.span(), Tone::Key));
    head.into_iter()
        .chain(std::iter::from_fn(token))
        .chain(comment.map(|comment| (comment.span(), Tone::Faint)))
}

/// The tones of the tokens that reach into a range of the text, in order.
pub fn tones(text: &str, language: Language, shown: Range<usize>) -> Vec<(Span, Tone)> {
    let in_scenario = |(token, span)| match token {
        Token::Key => (span, Tone::Key),
        Token::String | Token::OpenString => (span, Tone::Text),
        Token::Number => (span, Tone::Number),
        Token::Word => (span, Tone::Keyword),
        Token::Comment => (span, Tone::Faint),
        Token::Mark(_) => (span, Tone::Plain),
    };
    let in_model = |(token, span): (_, Span)| match token {
        lexer::Token::Keyword => (span, Tone::Accent),
        lexer::Token::Comment => (span, Tone::Faint),
        lexer::Token::Mark if ["!", "?", "=>"].contains(&&text[span.range()]) => (span, Tone::Keyword),
        lexer::Token::Name if text[span.end..].starts_with(':') => (span, Tone::Number),
        lexer::Token::Name => (span, Tone::Text),
        lexer::Token::Mark | lexer::Token::Stray => (span, Tone::Plain),
    };
    let all: Box<dyn Iterator<Item = (Span, Tone)>> = match language {
        Language::Scenario(Format::River) => {
            Box::new(physical_lines(text).skip_while(|line| line.span().end < shown.start).flat_map(in_line))
        }
        Language::Scenario(Format::Json) => {
            // Only a block comment reaches from one line into the next.
            let line = text[..shown.start].rfind('\n').unwrap_or(0);
            let from = if text[..line].contains("/*") { 0 } else { line };
            Box::new(tokens(&text[from..]).map(move |(token, span)| {
                in_scenario((token, Span::new(from + span.start, from + span.end)))
            }))
        }
        Language::Sabr => Box::new(lexer::tokens(text).map(in_model)),
    };
    all.skip_while(|(span, _)| span.end <= shown.start)
        .take_while(|(span, _)| span.start < shown.end)
        .filter(|(_, tone)| *tone != Tone::Plain)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_a_tone_for_its_key_its_words_its_numbers_and_its_comment() {
        let text = "title: 3 # x\nnever: 'a or b' with cat[2] \"x # y\" # z\nboat: é";
        let found = tones(text, Language::Scenario(Format::River), 0..text.len());
        let found: Vec<_> =
            found.into_iter().map(|(span, tone)| format!("{tone:?} {}", &text[span.range()])).collect();
        assert_eq!(
            found.join("|"),
            "Key title|Text 3 # x|Key never|Keyword with|Number 2|Text \"x # y\"|Faint # z"
        );
    }
}
