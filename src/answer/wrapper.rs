//! A reply in a model's JSON mode, such as `{"reasoning": "…", "answer": "1. …"}`, whose answer is one string.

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
    let Some((start, end)) = text.find('{').zip(text.rfind('}')).filter(|(start, end)| start < end) else {
        return Vec::new();
    };
    let is_fence = |around: &str| matches!(around.trim(), "" | "```" | "```json");
    if !is_fence(&text[..start]) || !is_fence(&text[end + 1..]) {
        return Vec::new();
    }
    let Ok(root) = json::parse(&text[start..=end]) else { return Vec::new() };
    let field = |key: &&str| {
        let node = root.member(key)?;
        let Json::Scalar(string) = &node.json else { return None };
        Some(Field { at: start + node.span.start, text: string.value.replace('\r', "") })
    };
    KEYS.iter().filter_map(field).collect()
}
