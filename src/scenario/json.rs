//! JSON with comments and trailing commas, keeping the place of every value and every character.

use std::borrow::Cow;

use jsonc_parser::ast::{ObjectPropName, Value};
use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions};

use super::keys::{Key, is_note};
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

#[derive(Debug)]
pub struct Text<'a> {
    pub value: Cow<'a, str>,
    place: Place,
}

/// Where a text is in its file.
#[derive(Debug)]
enum Place {
    /// It stands there as it is, from this offset on.
    Verbatim(usize),
    /// It has escapes. These are the offsets of each of its bytes, and of its end.
    Escaped(Vec<usize>),
    /// The file says it in other words.
    Derived(Span),
}

impl<'a> Node<'a> {
    /// The keys in and under it that are notes, each once.
    pub fn notes(&self) -> Vec<String> {
        let (mut notes, mut waiting) = (std::collections::BTreeSet::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            match &node.json {
                Json::List(items) => waiting.extend(items),
                Json::Object(entries) => {
                    for (key, value) in entries.iter().filter(|(key, _)| key.value != "$schema") {
                        if is_note(&key.value) {
                            notes.insert(key.value.to_string());
                        } else {
                            waiting.push(value);
                        }
                    }
                }
                Json::Null | Json::Scalar(_) => {}
            }
        }
        notes.into_iter().collect()
    }

    /// The value of the first key of an object that passes the test.
    pub fn entry(&self, is_it: impl Fn(&str) -> bool) -> Option<&Self> {
        let Json::Object(entries) = &self.json else { return None };
        entries.iter().find(|(typed, _)| is_it(&typed.value)).map(|(_, value)| value)
    }

    /// The value of an object's key, in any letter case, unless it is `null`.
    pub fn member(&self, key: &str) -> Option<&Self> {
        self.entry(|typed| typed.eq_ignore_ascii_case(key)).filter(|value| !matches!(value.json, Json::Null))
    }

    /// The value of a key of the format, in any of its spellings, unless it is blank.
    pub fn get(&self, key: Key) -> Option<&Self> {
        let Json::Object(entries) = &self.json else { return None };
        let found = entries
            .iter()
            .find(|(typed, value)| key.info().spelling_of(&typed.value).is_some() && !value.is_blank());
        found.map(|(_, value)| value)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.json, Json::Null) || self.scalar().is_some_and(|text| text.value.trim().is_empty())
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
    fn bare(source: &'a str, range: Range) -> Self {
        Self::verbatim(&source[range.start..range.end], range.start)
    }

    pub fn verbatim(value: impl Into<Cow<'a, str>>, start: usize) -> Self {
        Self { value: value.into(), place: Place::Verbatim(start) }
    }

    pub fn derived(value: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self { value: value.into(), place: Place::Derived(span) }
    }

    fn quoted(source: &str, range: Range, value: Cow<'a, str>) -> Self {
        let (start, mut offsets) = (range.start + 1, Vec::new());
        if value.len() + 2 != range.end - range.start {
            let mut at = start;
            for letter in value.chars() {
                offsets.extend(std::iter::repeat_n(at, letter.len_utf8()));
                at += match source.as_bytes().get(at..at + 2) {
                    Some(b"\\u") => 6 * letter.len_utf16(),
                    Some([b'\\', _]) => 2,
                    _ => letter.len_utf8(),
                };
            }
            offsets.push(range.end - 1);
        }
        Self {
            value,
            place: if offsets.is_empty() { Place::Verbatim(start) } else { Place::Escaped(offsets) },
        }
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
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = jsonc_parser::parse_to_ast(source, &CollectOptions::default(), &options);
    match parsed.map_err(|error| explain(source, &error))?.value {
        Some(value) => convert(source, value, 1),
        None => Err(Diagnostic::error(Span::at(0), "the file is empty")
            .help("a scenario is a JSON object with \"Entities\" and \"CrossingConstraints\"")),
    }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("the JSON is nested more than {MAX_DEPTH} deep"))
}

fn convert<'a>(source: &'a str, value: Value<'a>, depth: usize) -> Result<Node<'a>, Diagnostic> {
    let range = value.range();
    let span = Span::new(range.start, range.end);
    let json = match value {
        Value::NullKeyword(_) => Json::Null,
        Value::StringLit(text) => Json::Scalar(Text::quoted(source, range, text.value)),
        Value::NumberLit(_) | Value::BooleanLit(_) => Json::Scalar(Text::bare(source, range)),
        _ if depth > MAX_DEPTH => return Err(too_deep(Span::new(span.start, span.start + 1))),
        Value::Array(list) => Json::List(
            list.elements
                .into_iter()
                .map(|item| convert(source, item, depth + 1))
                .collect::<Result<_, _>>()?,
        ),
        Value::Object(object) => {
            let mut entries = Vec::with_capacity(object.properties.len());
            for property in object.properties {
                let key = match property.name {
                    ObjectPropName::String(key) => Text::quoted(source, key.range, key.value),
                    ObjectPropName::Word(key) => Text::bare(source, key.range),
                };
                entries.push((key, convert(source, property.value, depth + 1)?));
            }
            Json::Object(entries)
        }
    };
    Ok(Node { span, json })
}

/// Names the cause of a parse error, which is often earlier than where the parser gave up.
fn explain(source: &str, error: &ParseError) -> Diagnostic {
    const CURLY: [char; 6] = ['“', '”', '„', '‘', '’', '«'];
    let curly = |span: Span| {
        let (at, quote) = source[span.range()].char_indices().find(|(_, letter)| CURLY.contains(letter))?;
        let span = Span::new(span.start + at, span.start + at + quote.len_utf8());
        Some(
            Diagnostic::error(span, format!("{quote} is a curly quote"))
                .help("JSON needs straight quotes: \""),
        )
    };
    let start = source.floor_char_boundary(error.range().start);
    let span = Span::new(start, source.ceil_char_boundary(error.range().end).max(start));
    let mut previous = Span::at(0);
    for (token, at) in tokens(source) {
        let is_culprit = at.end > start;
        let cause = match token {
            Token::OpenString => curly(at).or_else(|| {
                Some(
                    Diagnostic::error(at, "this string has no closing quote on its line")
                        .help("end it with \""),
                )
            }),
            Token::Mark('\'') => {
                Some(Diagnostic::error(at, "JSON needs double quotes").help("write \" for '"))
            }
            Token::Mark('`') => Some(
                Diagnostic::error(at, "a Markdown code fence is not JSON").help("remove the lines of ```"),
            ),
            Token::Mark(_) => curly(at),
            Token::Word if is_culprit => bare_word(&source[at.range()], at).or_else(|| curly(previous)),
            _ => None,
        };
        if let Some(cause) = cause {
            return cause;
        }
        if is_culprit {
            break;
        }
        previous = at;
    }
    let opening = Span::new(start, source.ceil_char_boundary(start + 1));
    if !matches!(error.kind(), ParseErrorKind::NestingDepthExceeded | ParseErrorKind::String(_))
        && let Some(cause) = unfinished::find(source)
    {
        return cause;
    }
    match error.kind() {
        ParseErrorKind::NestingDepthExceeded => too_deep(opening),
        ParseErrorKind::ExpectedComma => Diagnostic::error(span, "a comma is missing here"),
        ParseErrorKind::UnterminatedObject => unfinished::never_closed('{', opening),
        ParseErrorKind::UnterminatedArray => unfinished::never_closed('[', opening),
        ParseErrorKind::MultipleRootJsonValues => {
            Diagnostic::error(span, "the scenario has ended, yet more follows")
                .help("look for a } too many above; a file with a puzzle on each line is for `mark`")
        }
        ParseErrorKind::UnexpectedToken => {
            let letter = source[opening.range()].escape_debug();
            Diagnostic::error(opening, format!("broken JSON: \"{letter}\" has no meaning here"))
        }
        other => Diagnostic::error(span, format!("broken JSON: {}", other.to_string().to_lowercase())),
    }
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
