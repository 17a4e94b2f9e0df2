//! A reply in a model's JSON mode, such as `{"reasoning": "…", "answer": "1. …"}`, whose answer is one string.

use crate::encoding;
use crate::scenario::json::{self, Json};

/// The likeliest to hold the final answer comes first.
const KEYS: [&str; 9] =
    ["final_answer", "finalAnswer", "answer", "plan", "solution", "moves", "steps", "response", "output"];

pub struct Field {
    /// Where its string begins in the reply.
    pub at: usize,
    pub text: String,
}

/// The strings that may be the answer, if the whole text is one JSON object, perhaps in a code fence.
pub fn fields(text: &str) -> Vec<Field> {
    let inside = encoding::inside_code_fence(text);
    let (start, object) = (inside.start, &text[inside]);
    if !object.trim_start().starts_with('{') {
        return Vec::new();
    }
    let Ok(root) = json::parse(object) else { return Vec::new() };
    let field = |key: &&str| {
        let node = root.member(key)?;
        let Json::Scalar(string) = &node.json else { return None };
        Some(Field { at: start + node.span.start, text: encoding::with_plain_line_ends(&string.value) })
    };
    KEYS.iter().filter_map(field).collect()
}
