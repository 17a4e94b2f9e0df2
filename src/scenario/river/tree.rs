//! Builds the tree that a JSON file would give, with the places of the lines.

use super::lines::Line;
use super::piece::Piece;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::keys::Key;
use crate::scenario::scanner::Parsed;

/// A value that is in the text as it stands, so that an error inside it can be pointed at.
pub fn verbatim(piece: Piece) -> Node<'static> {
    Node { span: piece.span(), json: Json::Scalar(Text::verbatim(piece.text.to_owned(), piece.span().start)) }
}

/// A value that the text at `span` stands for.
pub fn derived(value: impl Into<String>, span: Span) -> Node<'static> {
    Node { span, json: Json::Scalar(Text::derived(value.into(), span)) }
}

pub fn list(items: Vec<Node<'static>>, span: Span) -> Node<'static> {
    Node { span, json: Json::List(items) }
}

#[derive(Default)]
pub struct Object {
    entries: Vec<(Text<'static>, Node<'static>)>,
}

impl Object {
    /// `head` is where the text names the key.
    pub fn add(&mut self, name: impl Into<std::borrow::Cow<'static, str>>, head: Span, value: Node<'static>) {
        self.entries.push((Text::derived(name, head), value));
    }

    pub fn get(&self, key: Key) -> Option<&Node<'static>> {
        self.entries.iter().find(|(name, _)| name.value == key.info().name).map(|(_, value)| value)
    }

    /// For a key that holds one thing.
    pub fn set(&mut self, key: Key, head: Piece, value: Node<'static>) -> Parsed<()> {
        match self.get(key) {
            None => self.add(key.info().name, head.span(), value),
            Some(first)
                if first
                    .scalar()
                    .zip(value.scalar())
                    .is_some_and(|(one, other)| one.value == other.value) => {}
            Some(_) => return Err(given_twice(head.span(), &format!("\"{}\"", head.tidied()))),
        }
        Ok(())
    }

    pub fn set_line(&mut self, key: Key, line: &Line) -> Parsed<()> {
        self.set(key, line.head, verbatim(line.value))
    }

    /// Adds a list, unless it is empty.
    pub fn add_list(&mut self, key: Key, head: Span, items: Vec<Node<'static>>) {
        if !items.is_empty() {
            self.add(key.info().name, head, list(items, head));
        }
    }

    /// Adds an object, unless it is empty.
    pub fn add_object(&mut self, key: Key, object: Self) {
        if let Some(head) = object.entries.first().map(|(first, _)| first.span()) {
            self.add(key.info().name, head, object.into_node(head));
        }
    }

    /// Gives a key the spelling that draws a bridge.
    pub fn use_bridge_twin(&mut self, key: Key) {
        for (name, _) in self.entries.iter_mut().filter(|(name, _)| name.value == key.info().name) {
            name.value = key.info().bridge_name.unwrap_or(key.info().name).into();
        }
    }

    pub fn into_node(self, span: Span) -> Node<'static> {
        Node { span, json: Json::Object(self.entries) }
    }
}

pub fn given_twice(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{what} is given two values")).help("keep one of them")
}
