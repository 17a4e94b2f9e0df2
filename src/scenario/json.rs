//! JSON with comments and trailing commas, keeping the place of every value and every character.

use std::borrow::Cow;

use jsonc_parser::ScannerOptions;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token as Lexeme;

use super::keys::Key;
use super::tokens::{Token, tokens};
use super::unfinished;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words;

pub const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub struct Node<'a> {
    pub span: Span,
    pub json: Json<'a>,
}

#[derive(Debug)]
pub enum Json<'a> {
    Null,
    /// A string, a number or a boolean: people quote these freely, so the key decides which is meant.
    Scalar(Text<'a>),
    List(Vec<Node<'a>>),
    Object(Vec<(Text<'a>, Node<'a>)>),
}

#[derive(Clone, Debug)]
pub struct Text<'a> {
    pub value: Cow<'a, str>,
    place: Place,
}

/// Where a text is in its file.
#[derive(Clone, Debug)]
enum Place {
    /// It stands there as it is, from this offset on.
    Verbatim(usize),
    /// It has escapes. These are the offsets of each of its bytes, and of its end.
    Escaped(Vec<usize>),
    /// The file says it in other words.
    Derived(Span),
}

impl<'a> Node<'a> {
    /// The value of the first key of an object that passes the test.
    pub fn entry(&self, is_it: impl Fn(&str) -> bool) -> Option<&Self> {
        let Json::Object(entries) = &self.json else { return None };
        entries.iter().find(|(typed, _)| is_it(&typed.value)).map(|(_, value)| value)
    }

    /// The value of a key of the format, in any of its spellings, unless it is blank.
    pub fn get(&self, key: Key) -> Option<&Self> {
        let Json::Object(entries) = &self.json else { return None };
        let found = entries
            .iter()
            .find(|(typed, value)| key.info().spelling_of(&typed.value).is_some() && !value.is_blank());
        found.map(|(_, value)| value)
    }

    /// The same for a key of a whole scenario, which may stand in one of its sections.
    pub fn find(&self, key: Key) -> Option<&Self> {
        key.info().section.holder().map_or(Some(self), |holder| self.get(holder.key))?.get(key)
    }

    /// The items under a key, which are none if it is left out.
    pub fn list(&self, key: Key) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(self.json, Json::Null) || self.scalar().is_some_and(|text| text.trimmed().is_empty())
    }

    /// A string, a number or a boolean.
    pub fn scalar(&self) -> Option<&Text<'a>> {
        if let Json::Scalar(text) = &self.json { Some(text) } else { None }
    }

    /// A lone value serves as a list of one.
    pub fn items(&self) -> &[Self] {
        if let Json::List(items) = &self.json { items } else { std::slice::from_ref(self) }
    }
}

impl<'a> Text<'a> {
    pub fn verbatim(value: impl Into<Cow<'a, str>>, start: usize) -> Self {
        Self { value: value.into(), place: Place::Verbatim(start) }
    }

    pub fn derived(value: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self { value: value.into(), place: Place::Derived(span) }
    }

    fn quoted(source: &str, range: Span, value: Cow<'a, str>) -> Self {
        let (mut at, mut offsets) = (range.start + 1, Vec::new());
        if value.len() + 2 == range.end - range.start {
            return Self::verbatim(value, at);
        }
        for letter in value.chars() {
            offsets.extend(std::iter::repeat_n(at, letter.len_utf8()));
            at += match source.as_bytes().get(at..at + 2) {
                Some(b"\\u") => 6 * letter.len_utf16(),
                Some([b'\\', _]) => 2,
                _ => letter.len_utf8(),
            };
        }
        offsets.push(range.end - 1);
        Self { value, place: Place::Escaped(offsets) }
    }

    /// Without the white space around it, which is seldom there.
    #[inline]
    pub fn trimmed(&self) -> &str {
        let ends = [self.value.bytes().next(), self.value.bytes().next_back()];
        if ends.iter().flatten().all(u8::is_ascii_graphic) { &self.value } else { self.value.trim() }
    }

    /// A value that no longer borrows its file.
    pub fn into_node(self) -> Node<'static> {
        let span = self.span();
        Node { span, json: Json::Scalar(Text { value: self.value.into_owned().into(), place: self.place }) }
    }

    /// Where a part of the value is in the file.
    pub fn span_of(&self, start: usize, end: usize) -> Span {
        match &self.place {
            Place::Verbatim(first) => Span::new(first + start, first + end),
            Place::Escaped(offsets) => Span::new(offsets[start], offsets[end]),
            Place::Derived(span) => *span,
        }
    }

    pub fn span(&self) -> Span {
        self.span_of(0, self.value.len())
    }
}

/// A text as it stands between the quotes of a string.
pub fn escaped(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    words::inert_json(&quoted[1..quoted.len() - 1]).into()
}

pub fn parse(source: &str) -> Result<Node<'_>, Diagnostic> {
    let options = ScannerOptions {
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let mut parser =
        Parser { source, lexer: jsonc_parser::Scanner::new(source, &options), bad_token: None, depth: 0 };
    let first = parser.token();
    if first.is_none() && parser.bad_token.is_none() {
        return Err(Diagnostic::error(Span::at(0), "the file is empty")
            .help("a scenario is a JSON object with \"Entities\" and \"CrossingConstraints\""));
    }
    match first.and_then(|first| parser.value(first)) {
        Some(root) if parser.token().is_none() && parser.bad_token.is_none() => Ok(root),
        root => Err(parser.error(root.is_some())),
    }
}

/// Builds the tree straight from the crate's tokens, since going through its own tree takes twice as long, and this runs
/// on every keystroke. After a `None`, the last token is the one that does not fit.
struct Parser<'a> {
    source: &'a str,
    lexer: jsonc_parser::Scanner<'a>,
    bad_token: Option<ParseError>,
    depth: usize,
}

impl<'a> Parser<'a> {
    #[inline]
    fn token(&mut self) -> Option<Lexeme<'a>> {
        loop {
            match self.lexer.scan().map_err(|error| self.bad_token = Some(error)).ok()?? {
                Lexeme::CommentLine(_) | Lexeme::CommentBlock(_) => {}
                token => return Some(token),
            }
        }
    }

    fn span(&self) -> Span {
        Span::new(self.lexer.token_start(), self.lexer.token_end())
    }

    fn value(&mut self, first: Lexeme<'a>) -> Option<Node<'a>> {
        let start = self.span();
        let json = match first {
            Lexeme::Null => Json::Null,
            Lexeme::String(text) => Json::Scalar(Text::quoted(self.source, start, text)),
            Lexeme::Number(_) | Lexeme::Boolean(_) => {
                Json::Scalar(Text::verbatim(&self.source[start.range()], start.start))
            }
            Lexeme::OpenBracket => Json::List(self.items(Lexeme::CloseBracket, Self::value)?),
            Lexeme::OpenBrace => Json::Object(self.items(Lexeme::CloseBrace, Self::entry)?),
            _ => return None,
        };
        Some(Node { span: start.to(self.span()), json })
    }

    fn entry(&mut self, first: Lexeme<'a>) -> Option<(Text<'a>, Node<'a>)> {
        let Lexeme::String(key) = first else { return None };
        let key = Text::quoted(self.source, self.span(), key);
        let first = matches!(self.token()?, Lexeme::Colon).then(|| self.token())??;
        Some((key, self.value(first)?))
    }

    /// All up to the closing bracket, before which a comma may stand.
    fn items<T>(
        &mut self,
        closing: Lexeme,
        item: impl Fn(&mut Self, Lexeme<'a>) -> Option<T>,
    ) -> Option<Vec<T>> {
        self.depth += 1;
        let (mut items, mut next) = (Vec::new(), (self.depth <= MAX_DEPTH).then(|| self.token())??);
        while next != closing {
            items.push(item(self, next)?);
            next = match self.token()? {
                Lexeme::Comma => self.token()?,
                other => Some(other).filter(|other| *other == closing)?,
            };
        }
        self.depth -= 1;
        Some(items)
    }

    fn error(&self, has_ended: bool) -> Diagnostic {
        let (source, bad) = (self.source, self.bad_token.as_ref());
        let span = bad.map_or(self.span(), |bad| Span::new(bad.range().start, bad.range().end));
        let span = Span::new(
            source.floor_char_boundary(span.start),
            source.ceil_char_boundary(span.end.max(span.start)),
        );
        let broken = |what: String| Diagnostic::error(span, format!("broken JSON: {what}"));
        let kind = bad.map(ParseError::kind).filter(|kind| !matches!(kind, ParseErrorKind::UnexpectedToken));
        let left_unfinished =
            || unfinished::find(source).filter(|_| !matches!(kind, Some(ParseErrorKind::String(_))));
        if self.depth > MAX_DEPTH {
            return Diagnostic::error(span, format!("the JSON is nested more than {MAX_DEPTH} deep"));
        }
        mistyped(source, span.start).or_else(left_unfinished).unwrap_or_else(|| match kind {
            Some(kind) => broken(kind.to_string().to_lowercase()),
            None if has_ended && bad.is_none() => {
                Diagnostic::error(span, "the scenario has ended, yet more follows")
                    .help("look for a } too many above; a file with a puzzle on each line is for `mark`")
            }
            None => broken(format!(
                "\"{}\" has no meaning here",
                words::shortened(source[span.range()].trim_matches('"'), 40).escape_debug()
            )),
        })
    }
}

/// A quote or a word that JSON does not take, which is often earlier than `start`, where the parser gave up.
fn mistyped(source: &str, start: usize) -> Option<Diagnostic> {
    const CURLY: [char; 6] = ['“', '”', '„', '‘', '’', '«'];
    let curly = |span: Span| {
        let (at, quote) = source[span.range()].char_indices().find(|(_, letter)| CURLY.contains(letter))?;
        let span = Span::new(span.start + at, span.start + at + quote.len_utf8());
        Some(
            Diagnostic::error(span, format!("{quote} is a curly quote"))
                .help("JSON needs straight quotes: \""),
        )
    };
    let mut previous = Span::at(0);
    for (token, at) in tokens(source) {
        let is_culprit = at.end > start;
        let blame = |message, help| Some(Diagnostic::error(at, message).help(help));
        let cause = match token {
            Token::OpenString => {
                curly(at).or(blame("this string has no closing quote on its line", "end it with \""))
            }
            Token::Mark('\'') => blame("JSON needs double quotes", "write \" for '"),
            Token::Mark('`') => blame("a Markdown code fence is not JSON", "remove the lines of ```"),
            Token::Mark(_) => curly(at),
            Token::Word if is_culprit => bare_word(&source[at.range()], at).or_else(|| curly(previous)),
            _ => None,
        };
        if cause.is_some() || is_culprit {
            return cause;
        }
        previous = at;
    }
    None
}

fn bare_word(word: &str, span: Span) -> Option<Diagnostic> {
    let mend = match word.to_lowercase().as_str() {
        "true" | "false" | "null" if word == word.to_lowercase() => return None,
        literal @ ("true" | "false" | "null") => literal.to_owned(),
        _ => words::quoted(word),
    };
    let message = format!("broken JSON: {} is outside quotes", words::shortened(word, 40));
    Some(Diagnostic::error(span, message).help(format!("write {mend}")))
}
