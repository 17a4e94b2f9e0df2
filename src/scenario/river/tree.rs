//! Builds the tree that a JSON file would give, with the places of the lines.

use std::borrow::Cow;

use super::lines::Line;
use super::piece::Piece;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::keys::{Key, Section};
use crate::scenario::scanner::Parsed;

/// A value that is in the text as it stands, so that an error inside it can be pointed at.
pub fn verbatim(piece: Piece) -> Node<'static> {
    Text::verbatim(piece.text, piece.span().start).into_node()
}

/// A value that the text at `span` stands for.
pub fn derived(value: impl Into<String>, span: Span) -> Node<'static> {
    Text::derived(value.into(), span).into_node()
}

pub fn list(items: Vec<Node<'static>>, span: Span) -> Node<'static> {
    Node { span, json: Json::List(items) }
}

#[derive(Default)]
pub struct Object {
    entries: Vec<(Text<'static>, Node<'static>)>,
}

impl Object {
    /// For a key that the user chooses. `head` is where the text names it.
    pub fn add_named(&mut self, name: impl Into<Cow<'static, str>>, head: Span, value: Node<'static>) {
        self.entries.push((Text::derived(name, head), value));
    }

    pub fn add(&mut self, key: Key, head: Span, value: Node<'static>) {
        self.add_named(key.info().name, head, value);
    }

    /// For a key that the text does not name.
    pub fn with(mut self, key: Key, value: impl Into<Option<Node<'static>>>) -> Self {
        value.into().into_iter().for_each(|value| self.add(key, value.span, value));
        self
    }

    pub fn get(&self, key: Key) -> Option<&Node<'static>> {
        self.entries.iter().find(|(name, _)| name.value == key.info().name).map(|(_, value)| value)
    }

    /// For a key that holds one thing.
    pub fn set(&mut self, key: Key, head: Piece, value: Node<'static>) -> Parsed<()> {
        match self.get(key).and_then(Node::scalar).zip(value.scalar()) {
            None => self.add(key, head.span(), value),
            Some((first, second)) if first.value == second.value => {}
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
            self.add(key, head, list(items, head));
        }
    }

    /// Adds an object, unless it is empty.
    pub fn add_object(&mut self, key: Key, object: Self) {
        if let Some(head) = object.entries.first().map(|(first, _)| first.span()) {
            self.add(key, head, object.into_node(head));
        }
    }

    /// Gives its keys the spellings that draw a bridge.
    pub fn use_bridge_twins(&mut self, section: Section) {
        for (name, _) in &mut self.entries {
            section
                .find(&name.value)
                .and_then(|info| info.bridge_name)
                .inspect(|&twin| name.value = (*twin).into());
        }
    }

    pub fn into_node(self, span: Span) -> Node<'static> {
        Node { span, json: Json::Object(self.entries) }
    }
}

pub fn given_twice(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{what} is given two values")).help("keep one of them")
}
