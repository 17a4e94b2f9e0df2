//! One answer to mark, with its id.

use std::path::Path;

use serde_json::Value;

/// It is given back as it was given, but 7 and "7" name the same puzzle.
#[derive(Clone, Debug)]
pub enum Id {
    Text(String),
    Number { written: String, value: serde_json::Number },
}

pub struct Row {
    pub id: Id,
    pub answer: Result<String, String>,
}

impl Id {
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => Some(Self::Text(text.trim().into())),
            Value::Number(number) => {
                Some(Self::Number { written: number.to_string(), value: number.clone() })
            }
            _ => None,
        }
    }

    pub fn of_file(path: &Path) -> Self {
        Self::Text(path.file_stem().unwrap_or_default().to_string_lossy().into())
    }

    /// For a row whose own cannot be told.
    pub fn of_line(number: usize) -> Self {
        Self::Text(format!("line {number}"))
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(written) | Self::Number { written, .. } => written,
        }
    }
}

impl serde::Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Number { value, .. } => value.serialize(serializer),
        }
    }
}
