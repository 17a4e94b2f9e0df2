//! Syntax colours.

use std::ops::Range;

use crate::base::diagnostic::Span;
use crate::load::Language;
use crate::sabr::lexer;
use crate::scenario::tokens::{Token, tokens};
use crate::tui::view::theme::Tone;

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
        Language::Scenario(_) => Box::new(tokens(text).map(in_scenario)),
        Language::Sabr => Box::new(lexer::tokens(text).map(in_model)),
    };
    all.skip_while(|(span, _)| span.end <= shown.start)
        .take_while(|(span, _)| span.start < shown.end)
        .filter(|(_, tone)| *tone != Tone::Plain)
        .collect()
}
