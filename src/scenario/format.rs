//! The two formats of a scenario, and writing a tree as JSON.

use itertools::Itertools;

use super::json::{self, Json, Node};
use super::keys::{Section, Shape};
use super::tokens::{Token, tokens};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Json,
    River,
}

impl Format {
    pub fn ending(self) -> &'static str {
        self.pick("json", "river")
    }

    pub fn of_ending(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "json" | "jsonc" => Some(Self::Json),
            "river" => Some(Self::River),
            _ => None,
        }
    }

    /// A text is JSON if its first sign, comments aside, is `{`.
    pub fn of_text(text: &str) -> Self {
        let mut rest = text.trim_start();
        while rest.starts_with('#') {
            rest = rest.split_once('\n').unwrap_or_default().1.trim_start();
        }
        let first = tokens(rest).map(|(token, _)| token).find(|token| *token != Token::Comment);
        if first == Some(Token::Mark('{')) { Self::Json } else { Self::River }
    }

    /// For a message that must speak the file's own words.
    pub(super) fn pick<T>(self, json: T, river: T) -> T {
        if self == Self::Json { json } else { river }
    }

    /// A text as it stands inside a value.
    pub(super) fn escaped(self, text: &str) -> String {
        if self == Self::Json { json::escaped(text) } else { text.into() }
    }
}

/// A scenario as a person would write it, with a line for each entity and each rule.
pub fn write_json(root: &Node) -> String {
    let Json::Object(entries) = &root.json else { return String::new() };
    let mut lines = entries.iter().map(|(key, node)| {
        let shape = Section::Top.find(&key.value).map(|info| info.shape);
        let value = match &node.json {
            Json::List(items)
                if matches!(shape, Some(Shape::List(_))) || key.value == "ScenarioDescription" =>
            {
                format!("[\n    {}\n  ]", items.iter().map(|item| in_line(item, shape)).join(",\n    "))
            }
            _ => in_line(node, shape),
        };
        format!("  \"{}\": {value}", json::escaped(&key.value))
    });
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

/// The tree does not tell a number from a string, so the shape of its key decides. A note has none.
fn in_line(node: &Node, shape: Option<Shape>) -> String {
    match &node.json {
        Json::Null => "null".into(),
        Json::Scalar(text) => {
            let is_text = matches!(
                shape.map(Shape::single),
                Some(Shape::Text | Shape::Texts | Shape::Routes | Shape::Expression)
            );
            match serde_json::from_str(&text.value) {
                Ok(serde_json::Value::Number(_) | serde_json::Value::Bool(_)) if !is_text => {
                    text.value.trim().into()
                }
                _ => format!("\"{}\"", json::escaped(&text.value)),
            }
        }
        Json::List(items) => {
            format!("[{}]", items.iter().map(|item| in_line(item, shape)).join(", "))
        }
        Json::Object(entries) => {
            let entry = |(key, value): &(json::Text, Node)| {
                let inner = match shape {
                    Some(Shape::Named(inner)) => Some(*inner),
                    Some(Shape::Map(section)) => Some(Shape::Object(section)),
                    _ => shape.and_then(|shape| Some(shape.section()?.find(&key.value)?.shape)),
                };
                format!("\"{}\": {}", json::escaped(&key.value), in_line(value, inner))
            };
            format!("{{{}}}", entries.iter().map(entry).join(", "))
        }
    }
}
