//! The keys of one JSON object checked against its section, and values read as their keys require.

use std::collections::HashSet;

use super::strangers;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;
use crate::scenario::Format;
use crate::scenario::condition::boolean;
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::keys::{KEYS, Key, Section, in_lines, is_note};
use crate::scenario::scanner::{Parsed, number_error};

/// A value and the key that it belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// The proper spelling of the key as it was used.
    pub name: &'static str,
    pub key_span: Span,
    pub node: &'a Node<'a>,
    /// Whose words its messages speak.
    pub format: Format,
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
    /// The keys that the section does not have.
    pub strangers: Vec<Field<'a>>,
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
        let mut strangers = Vec::new();
        for (typed, node) in entries {
            let known = section.keys().find_map(|info| Some((info.key, info.spelling_of(&typed.value)?)));
            let Some((key, name)) = known else {
                if !is_note(&typed.value) {
                    strangers.push((typed, Field { name: "a key", key_span: typed.span(), node, ..object }));
                }
                continue;
            };
            let field = Field { name, key_span: typed.span(), node, ..object };
            match fields.found.iter_mut().find(|found| found.key == key).map(|found| &mut found.field) {
                None => fields.found.push(Found { key, field }),
                // A key may stand beside its bridge twin if one of the two is blank.
                Some(first) if first.name != name && (first.is_blank() || field.is_blank()) => {
                    *first = if first.is_blank() { field } else { *first };
                }
                Some(first) => diagnostics.push(repeated(typed, first.name)),
            }
        }
        for (typed, field) in strangers.into_iter().take(Diagnostics::MOST) {
            diagnostics.push(strangers::refuse(&typed.value, field, section, &fields));
            fields.strangers.push(field);
            fields.has_bad_key = true;
        }
        fields
    }

    /// The key's value, unless it is absent, `null` or an empty string.
    pub fn get(&self, key: Key) -> Option<Field<'a>> {
        self.written(key).filter(|field| !field.is_blank())
    }

    /// The value of a key that takes an object. Some programs write an empty one as `[]`.
    pub fn object(&self, key: Key) -> Option<Field<'a>> {
        self.get(key).filter(|field| !matches!(&field.node.json, Json::List(items) if items.is_empty()))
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
    let error = Diagnostic::error(typed.span(), format!("{} is repeated", quoted(&typed.value)));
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

    pub fn is_blank(self) -> bool {
        self.node.is_blank()
    }

    /// Its key, as a message cites it.
    pub fn cited(self) -> String {
        let name = self.format.pick(self.name, in_lines(self.name));
        if ["a ", "an ", "the "].iter().any(|article| name.starts_with(article)) {
            name.into()
        } else {
            quoted(name)
        }
    }

    pub fn must_be(self, what: &str) -> Diagnostic {
        let opening = Span::new(self.span().start, self.span().start + 1);
        let is_bracketed =
            self.format == Format::Json && matches!(self.node.json, Json::List(_) | Json::Object(_));
        Diagnostic::error(
            if is_bracketed { opening } else { self.span() },
            format!("{} must be {what}", self.cited()),
        )
    }

    pub fn entries(self) -> Parsed<&'a [(Text<'a>, Node<'a>)]> {
        match &self.node.json {
            Json::Object(entries) => Ok(entries),

            _ => Err(self.must_be("an object: { … }")),
        }
    }

    /// The items of a list, each called `name` in messages. A lone value serves as a list of one.
    pub fn items(self, name: &'static str) -> impl ExactSizeIterator<Item = Field<'a>> {
        self.node.items().iter().map(move |node| Field { name, node, ..self })
    }

    /// The entries of an object whose keys the user chooses, leaving out blank ones and notes.
    pub fn named(self, name: &'static str, diagnostics: &mut Diagnostics) -> Vec<(String, Field<'a>)> {
        let (mut seen, mut named) = (HashSet::new(), Vec::new());
        for (typed, node) in diagnostics.keep(self.entries()).unwrap_or_default() {
            let field = Field { name, key_span: typed.span(), node, ..self };
            let is_words = field.text().is_ok() && field.number().is_err();
            if is_note(&typed.value) && is_words && self.format == Format::Json {
                continue;
            } else if !seen.insert(typed.value.trim()) {
                diagnostics.push(repeated(typed, &typed.value));
            } else if !field.is_blank() {
                named.push((typed.value.trim().to_owned(), field));
            }
        }
        named
    }

    pub fn text(self) -> Parsed<&'a Text<'a>> {
        let is_bare_boolean = |text: &Text| {
            self.format == Format::Json && text.span() == self.span() && text.value.starts_with(['t', 'f'])
        };
        self.node.scalar().filter(|text| !is_bare_boolean(text)).ok_or_else(|| self.must_be("a string"))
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

    pub fn amount(self) -> Parsed<Decimal> {
        self.require(self.number()?, "0 or more", |time| *time >= Decimal::ZERO)
    }

    pub fn whole(self) -> Parsed<i64> {
        self.number()?.whole().ok_or_else(|| self.must_be("a whole number"))
    }

    pub fn boolean(self) -> Parsed<bool> {
        self.node.scalar().and_then(|text| boolean(&text.value)).ok_or_else(|| self.must_be("true or false"))
    }

    /// Passes a value on if it meets the test.
    pub fn require<T>(self, value: T, what: &str, test: impl FnOnce(&T) -> bool) -> Parsed<T> {
        if test(&value) { Ok(value) } else { Err(self.must_be(what)) }
    }
}
