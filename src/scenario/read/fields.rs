//! The keys of one JSON object checked against its section, and values read as their keys require.

use std::collections::HashSet;

use crate::base::decimal::{Decimal, NumberError};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Severity, Span, edits};
use crate::base::words::quoted;
use crate::scenario::advice::advised;
use crate::scenario::condition::boolean;
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::keys::{KEYS, Key, Section, Shape};
use crate::scenario::scanner::{Parsed, number_error};

/// A value and the key that it belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// The proper spelling of the key as it was used.
    pub name: &'static str,
    pub key_span: Span,
    pub node: &'a Node<'a>,
}

#[derive(Debug)]
struct Found<'a> {
    key: Key,
    field: Field<'a>,
}

#[derive(Debug, Default)]
pub struct Fields<'a> {
    found: Vec<Found<'a>>,
    /// The object's opening brace, if there is an object.
    pub brace: Option<Span>,
    /// Whether a key was refused, so that what seems to be missing may only be misspelt.
    pub has_bad_key: bool,
}

impl<'a> Fields<'a> {
    pub fn read(object: Option<Field<'a>>, section: Section, diagnostics: &mut Diagnostics) -> Self {
        let Some(object) = object else { return Self::default() };
        let Some(entries) = diagnostics.keep(object.entries()) else {
            return Self { has_bad_key: true, ..Self::default() };
        };
        let start = object.node.span.start;
        let mut fields = Self { brace: Some(Span::new(start, start + 1)), ..Self::default() };
        fields.found.reserve_exact(entries.len().min(KEYS.len()));
        let mut unknown = Vec::new();
        for (typed, node) in entries {
            let known = section.keys().find_map(|info| Some((info.key, info.spelling_of(&typed.value)?)));
            let Some((key, name)) = known else {
                unknown.push(typed);
                continue;
            };
            let field = Field { name, key_span: typed.span(), node };
            // To the first release this was an unknown key, so a file may hold anything in it.
            if key.info().is_of_wider_game && !field.is_blank() && !field.has_shape(key.info().shape) {
                let message =
                    format!("the key {} is ignored, since its value is of the wrong kind", quoted(name));
                diagnostics.push(
                    Diagnostic::warning(field.key_span, message)
                        .help(format!("write {}", key.info().shape.example(name))),
                );
                diagnostics.ignore(name);
                continue;
            }
            match fields.found.iter_mut().find(|found| found.key == key).map(|found| &mut found.field) {
                None => fields.found.push(Found { key, field }),
                // A key may stand beside its bridge twin if one of the two is blank.
                Some(first) if first.name != name && (first.is_blank() || field.is_blank()) => {
                    *first = if first.is_blank() { field } else { *first };
                }
                Some(first) => diagnostics.push(repeated(typed, first.name)),
            }
        }
        let mut seen = HashSet::new();
        for typed in unknown.into_iter().take(200) {
            let problem = if seen.insert(&typed.value) {
                fields.unknown(typed, section)
            } else {
                repeated(typed, &typed.value)
            };
            match problem.severity {
                Severity::Error => fields.has_bad_key = true,
                Severity::Warning => diagnostics.ignore(&typed.value),
            }
            diagnostics.push(problem);
        }
        fields
    }

    fn unknown(&self, typed: &Text, section: Section) -> Diagnostic {
        let (span, key) = (typed.span(), quoted(&typed.value));
        // Only what the first release refused is an error, so that every file that it opened still opens.
        let lacking = section
            .keys()
            .filter(|info| !info.is_of_wider_game && self.found.iter().all(|found| found.key != info.key));
        let elsewhere = KEYS
            .iter()
            .filter(|info| info.spelling_of(&typed.value).is_some())
            .min_by_key(|info| info.is_of_wider_game);
        let near = lacking.flat_map(|info| info.spellings()).filter_map(|name| {
            let most = if name.len().max(typed.value.chars().count()) > 12 { 2 } else { 1 };
            Some((edits(&typed.value, name, most)?, name))
        });
        let is_old_section = section.keys().any(|info| !info.is_of_wider_game);
        let problem = if let Some(info) = elsewhere.filter(|info| is_old_section && !info.is_of_wider_game) {
            Diagnostic::error(span, format!("{key} is in the wrong section"))
                .help(format!("it belongs {}", info.section.place()))
        } else if let Some((_, name)) = near.min() {
            Diagnostic::error(span, format!("there is no key {key}")).suggest_name(name)
        } else if let Some(info) = elsewhere {
            Diagnostic::warning(span, format!("the key {key} is in the wrong section, and ignored"))
                .help(format!("it belongs {}", info.section.place()))
        } else {
            Diagnostic::warning(span, format!("the key {key} is unknown, and ignored"))
                .suggest(&typed.value, section.keys().flat_map(|info| info.spellings()))
        };
        advised(problem, section, &typed.value)
    }

    /// The key's value, unless it is absent, `null` or an empty string.
    pub fn get(&self, key: Key) -> Option<Field<'a>> {
        self.written(key).filter(|field| !field.is_blank())
    }

    pub fn written(&self, key: Key) -> Option<Field<'a>> {
        self.found.iter().find(|found| found.key == key).map(|found| found.field)
    }

    pub fn parse<T>(
        &self,
        key: Key,
        diagnostics: &mut Diagnostics,
        read: impl FnOnce(Field<'a>) -> Parsed<T>,
    ) -> Option<T> {
        diagnostics.keep(read(self.get(key)?))
    }

    pub fn has_any(&self) -> bool {
        self.found.iter().any(|found| !found.field.is_blank())
    }

    pub fn names_a_bridge(&self) -> bool {
        self.found
            .iter()
            .any(|Found { key, field }| key.info().bridge_name == Some(field.name) && !field.is_blank())
    }

    /// Reports the later of two keys that exclude each other.
    pub fn exclusive(&self, keys: [Key; 2], diagnostics: &mut Diagnostics) {
        if let [Some(one), Some(other)] = keys.map(|key| self.get(key)) {
            let later = if one.key_span.start > other.key_span.start { one } else { other };
            let message = format!("\"{}\" and \"{}\" cannot be used together", one.name, other.name);
            diagnostics.push(Diagnostic::error(later.key_span, message).help("keep one of them"));
        }
    }
}

fn repeated(typed: &Text, first: &str) -> Diagnostic {
    let error = Diagnostic::error(typed.span(), format!("the key {} is repeated", quoted(&typed.value)));
    if first == typed.value {
        error.help("keep one of them")
    } else {
        error.help(format!("it means the same as \"{first}\""))
    }
}

impl<'a> Field<'a> {
    const MAX_NAME: usize = 200;

    pub fn span(self) -> Span {
        self.node.span
    }

    /// From the key to the end of the value.
    pub fn whole_span(self) -> Span {
        self.key_span.to(self.node.span)
    }

    /// Whether the value is of the JSON type that a shape takes, allowing for numbers and booleans in quotes.
    fn has_shape(self, shape: Shape) -> bool {
        let is_object = |node: &Node| matches!(node.json, Json::Object(_));
        match (&self.node.json, shape) {
            (Json::List(_), Shape::Each(shape)) => {
                self.items("").all(|item| item.is_blank() || item.has_shape(*shape))
            }
            (_, Shape::Each(shape)) => self.has_shape(*shape),
            (Json::List(_), Shape::Texts) => self.items("").all(|item| item.has_shape(Shape::Text)),
            (Json::List(items), Shape::List(_)) => items.iter().all(is_object),
            (Json::Object(entries), Shape::Map(_)) => {
                entries.iter().all(|(_, node)| is_object(node) || Field { node, ..self }.is_blank())
            }
            (Json::Scalar(text), _) => {
                let is_quoted = text.span() != self.node.span;
                let is_number = Decimal::parse(text.value.trim()) != Err(NumberError::NotANumber);
                match shape {
                    Shape::Text | Shape::Texts | Shape::Arithmetic | Shape::Formula => is_quoted || is_number,
                    Shape::Expression => is_quoted,
                    Shape::Whole | Shape::Number => is_number,
                    Shape::Boolean => boolean(&text.value).is_some(),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    pub fn is_blank(self) -> bool {
        match &self.node.json {
            Json::Null => true,
            Json::Scalar(text) => text.value.trim().is_empty(),
            Json::List(_) | Json::Object(_) => false,
        }
    }

    pub fn must_be(self, what: &str) -> Diagnostic {
        let span = match self.node.json {
            Json::List(_) | Json::Object(_) => Span::new(self.span().start, self.span().start + 1),
            Json::Null | Json::Scalar(_) => self.span(),
        };
        let subject = if self.name.contains(' ') { self.name.into() } else { quoted(self.name) };
        Diagnostic::error(span, format!("{subject} must be {what}"))
    }

    pub fn entries(self) -> Parsed<&'a [(Text<'a>, Node<'a>)]> {
        match &self.node.json {
            Json::Object(entries) => Ok(entries),
            _ => Err(self.must_be("an object: { … }")),
        }
    }

    /// The items of a list, each called `name` in messages. A lone value serves as a list of one.
    pub fn items(self, name: &'static str) -> impl ExactSizeIterator<Item = Field<'a>> {
        let nodes = match &self.node.json {
            Json::List(items) => items,
            _ => std::slice::from_ref(self.node),
        };
        nodes.iter().map(move |node| Field { name, node, ..self })
    }

    /// The entries of an object whose keys the user chooses, leaving out blank ones.
    pub fn named(self, name: &'static str, diagnostics: &mut Diagnostics) -> Vec<(String, Field<'a>)> {
        let (mut seen, mut named) = (HashSet::new(), Vec::new());
        for (typed, node) in diagnostics.keep(self.entries()).unwrap_or_default() {
            let field = Field { name, key_span: typed.span(), node };
            if !seen.insert(typed.value.trim()) {
                diagnostics.push(repeated(typed, &typed.value));
            } else if !field.is_blank() {
                named.push((typed.value.trim().to_owned(), field));
            }
        }
        named
    }

    pub fn text(self) -> Parsed<&'a Text<'a>> {
        match &self.node.json {
            Json::Scalar(text) => Ok(text),
            _ => Err(self.must_be("a string")),
        }
    }

    pub fn string(self) -> Parsed<String> {
        Ok(self.text()?.value.trim().to_owned())
    }

    /// A string that names something, and so is neither empty nor endless.
    pub fn identifier(self) -> Parsed<String> {
        Some(self.string()?)
            .filter(|name| (1..=Self::MAX_NAME).contains(&name.chars().count()))
            .ok_or_else(|| self.must_be(&format!("1 to {} characters long", Self::MAX_NAME)))
    }

    pub fn number(self) -> Parsed<Decimal> {
        let written = self.text().map_err(|_| self.must_be("a number"))?.value.trim();
        Decimal::parse(written).map_err(|error| number_error(error, written, self.span()))
    }

    pub fn time(self) -> Parsed<Decimal> {
        self.require(self.number()?, "0 or more", |time| *time >= Decimal::ZERO)
    }

    pub fn whole(self) -> Parsed<i64> {
        self.number()?.whole().ok_or_else(|| self.must_be("a whole number"))
    }

    pub fn boolean(self) -> Parsed<bool> {
        self.text().ok().and_then(|text| boolean(&text.value)).ok_or_else(|| self.must_be("true or false"))
    }

    /// Passes a value on if it meets the test.
    pub fn require<T>(self, value: T, what: &str, test: impl FnOnce(&T) -> bool) -> Parsed<T> {
        if test(&value) { Ok(value) } else { Err(self.must_be(what)) }
    }
}
