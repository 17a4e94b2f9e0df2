//! The keys of one JSON object checked against its section, and values read as their keys require.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use super::strangers;
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;
use crate::scenario::Format;
use crate::scenario::condition::boolean;
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::keys::{KEYS, Key, Section, is_note};
use crate::scenario::scanner::{Parsed, number_error};

/// The file that is being read.
#[derive(Debug)]
pub struct Source<'a> {
    pub text: &'a str,
    /// Whose words the messages speak.
    pub format: Format,
    pub diagnostics: &'a Diagnostics,
    /// The keys that were passed over as notes.
    pub notes: RefCell<BTreeSet<String>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, format: Format, diagnostics: &'a Diagnostics) -> Self {
        Self { text, format, diagnostics, notes: RefCell::default() }
    }

    /// A value that belongs to no key.
    pub fn field(&'a self, node: &'a Node<'a>) -> Field<'a> {
        Field { name: "a scenario", key_span: node.span, node, source: self }
    }
}

/// A value and the key that it belongs to.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// The proper spelling of the key as it was used.
    pub name: &'static str,
    pub key_span: Span,
    pub node: &'a Node<'a>,
    pub source: &'a Source<'a>,
}

#[derive(Debug, Default)]
pub struct Fields<'a> {
    found: Vec<(Key, Field<'a>)>,
    /// `None` if there is no object.
    pub whole: Option<Field<'a>>,
    /// Whether a key was refused, so that what seems to be missing may only be misspelt.
    pub has_bad_key: bool,
    /// The keys that the section does not have.
    pub strangers: Vec<Field<'a>>,
}

impl<'a> Fields<'a> {
    pub fn read(object: Field<'a>, section: Section) -> Self {
        let Some(entries) = object.parse(Field::entries) else {
            return Self { has_bad_key: true, ..Self::default() };
        };
        let (mut fields, mut strangers) = (Self { whole: Some(object), ..Self::default() }, Vec::new());
        let keys = section.keys().as_slice();
        for (typed, node) in entries {
            let exact = keys.iter().find(|info| info.name == typed.value).map(|info| (info.key, info.name));
            let known = exact
                .or_else(|| keys.iter().find_map(|info| Some((info.key, info.spelling_of(&typed.value)?))));
            let field = Field {
                name: known.map_or("a key", |(_, name)| name),
                key_span: typed.span(),
                node,
                ..object
            };
            match (known, fields.found.iter_mut().find(|(key, _)| known.is_some_and(|known| known.0 == *key)))
            {
                (None, _) if is_note(&typed.value) => object.pass_over(typed),
                (None, _) => strangers.push((typed, field)),
                (Some((key, _)), None) => fields.found.push((key, field)),
                // A key may stand beside its bridge twin if one of the two is blank.
                (_, Some((_, first)))
                    if first.name != field.name && (first.is_blank() || field.is_blank()) =>
                {
                    *first = if first.is_blank() { field } else { *first };
                }
                (_, Some((_, first))) => object.report(repeated(typed, first.name)),
            }
        }
        for (typed, field) in strangers.into_iter().take(Diagnostics::MOST) {
            object.report(strangers::refuse(&typed.value, field, section, &fields));
            fields.strangers.push(field);
            fields.has_bad_key = true;
        }
        fields
    }

    /// The key's value, unless it is absent, `null` or an empty string.
    #[inline]
    pub fn get(&self, key: Key) -> Option<Field<'a>> {
        self.written(key).filter(|field| !field.is_blank())
    }

    /// The same for a key that must be there. `missing` is given the object's opening brace.
    pub fn needed(&self, key: Key, missing: impl FnOnce(Span) -> Diagnostic) -> Option<Field<'a>> {
        if self.get(key).is_none() && !self.has_bad_key {
            self.whole?.report(missing(self.brace()?));
        }
        self.get(key)
    }

    /// The value of a key that takes an object. Some programs write an empty one as `[]`.
    fn object(&self, key: Key) -> Option<Field<'a>> {
        self.get(key).filter(|field| !field.node.items().is_empty())
    }

    /// The keys of the object under a key.
    pub fn section(&self, key: Key) -> Self {
        let inner = self.object(key).zip(key.info().shape.section());
        inner.map_or_else(Self::default, |(object, section)| Self::read(object, section))
    }

    /// The entries of an object whose keys the user chooses, each called `name` in messages.
    pub fn named(&self, key: Key, name: &'static str) -> Vec<(String, Field<'a>)> {
        self.object(key).map(|field| field.named(name)).unwrap_or_default()
    }

    #[inline]
    pub fn written(&self, key: Key) -> Option<Field<'a>> {
        self.found.iter().find(|found| found.0 == key).map(|found| found.1)
    }

    pub fn parse<T>(&self, key: Key, read: impl FnOnce(Field<'a>) -> Parsed<T>) -> Option<T> {
        self.get(key)?.parse(read)
    }

    pub fn brace(&self) -> Option<Span> {
        self.whole.map(Field::opening)
    }

    pub fn has_any(&self) -> bool {
        self.found.iter().any(|found| !found.1.is_blank())
    }

    pub fn names_a_bridge(&self) -> bool {
        self.found.iter().any(|(key, field)| key.info().bridge_name == Some(field.name) && !field.is_blank())
    }

    /// Reports the later of two keys that exclude each other.
    pub fn exclusive(&self, one: Key, other: Key) {
        if let (Some(one), Some(other)) = (self.get(one), self.get(other)) {
            let later = if one.key_span.start > other.key_span.start { one } else { other };
            let message = format!("\"{}\" and \"{}\" cannot be used together", one.name, other.name);
            later.report(Diagnostic::error(later.key_span, message).help("keep one of them"));
        }
    }
}

fn repeated(typed: &Text, first: &str) -> Diagnostic {
    let help =
        if first == typed.value { "keep one of them" } else { &format!("it means the same as \"{first}\"") };
    Diagnostic::error(typed.span(), format!("{} is repeated", quoted(&typed.value))).help(help)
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

    fn opening(self) -> Span {
        Span::new(self.span().start, self.span().start + 1)
    }

    pub fn report(self, problem: Diagnostic) {
        self.source.diagnostics.push(problem);
    }

    /// `None` if an error was reported.
    pub fn parse<T>(self, read: impl FnOnce(Self) -> Parsed<T>) -> Option<T> {
        self.source.diagnostics.keep(read(self))
    }

    fn pass_over(self, note: &Text) {
        self.source.notes.borrow_mut().extend((note.value != "$schema").then(|| note.value.to_string()));
    }

    /// Its key, as a message cites it.
    pub fn cited(self) -> String {
        let in_lines =
            KEYS.iter().filter(|info| info.spelling_of(self.name).is_some()).find_map(|info| info.in_lines);
        let name = self.source.format.pick(self.name, in_lines.unwrap_or(self.name));
        let has_article = ["a ", "an ", "the "].iter().any(|article| name.starts_with(article));
        if has_article { name.into() } else { quoted(name) }
    }

    pub fn must_be(self, what: &str) -> Diagnostic {
        let is_bracketed = matches!(self.node.json, Json::List(_) | Json::Object(_));
        let span =
            if is_bracketed { self.source.format.pick(self.opening(), self.span()) } else { self.span() };
        Diagnostic::error(span, format!("{} must be {what}", self.cited()))
    }

    pub fn entries(self) -> Parsed<&'a [(Text<'a>, Node<'a>)]> {
        if let Json::Object(entries) = &self.node.json {
            Ok(entries)
        } else {
            Err(self.must_be("an object: { … }"))
        }
    }

    /// The items of a list, each called `name` in messages. A lone value serves as a list of one.
    pub fn items(self, name: &'static str) -> impl ExactSizeIterator<Item = Field<'a>> {
        self.node.items().iter().map(move |node| Field { name, node, ..self })
    }

    /// The entries of an object whose keys the user chooses, leaving out blank ones and notes.
    pub fn named(self, name: &'static str) -> Vec<(String, Field<'a>)> {
        let (mut seen, mut named) = (HashSet::new(), Vec::new());
        for (typed, node) in self.parse(Self::entries).unwrap_or_default() {
            let field = Field { name, key_span: typed.span(), node, ..self };
            let is_words = field.text().is_ok() && field.number().is_err();
            if is_note(&typed.value) && is_words && self.source.format == Format::Json {
                self.pass_over(typed);
            } else if !seen.insert(typed.value.trim()) {
                self.report(repeated(typed, &typed.value));
            } else if !field.is_blank() {
                named.push((typed.value.trim().to_owned(), field));
            }
        }
        named
    }

    pub fn text(self) -> Parsed<&'a Text<'a>> {
        let is_bare_boolean = |text: &Text| {
            text.value.starts_with(['t', 'f'])
                && text.span() == self.span()
                && self.source.format == Format::Json
        };
        self.node.scalar().filter(|text| !is_bare_boolean(text)).ok_or_else(|| self.must_be("a string"))
    }

    pub fn string(self) -> Parsed<String> {
        Ok(self.text()?.trimmed().to_owned())
    }

    /// A string that names something, and so is neither empty nor endless.
    pub fn identifier(self) -> Parsed<String> {
        let fits = |name: &String| (1..=Self::MAX_NAME).contains(&name.chars().count());
        Some(self.string()?)
            .filter(fits)
            .ok_or_else(|| self.must_be(&format!("1 to {} characters long", Self::MAX_NAME)))
    }

    pub fn number(self) -> Parsed<Decimal> {
        let written = self.text().map_err(|_| self.must_be("a number"))?.trimmed();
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
