//! A reply in a model's JSON mode, such as `{"reasoning": "…", "answer": "1. …"}`, whose answer is one string.

use crate::base::encoding;
use crate::scenario::json::{self, Json, Node};

/// The likeliest to hold the final answer comes first.
const KEYS: [&str; 9] =
    ["final_answer", "finalAnswer", "answer", "plan", "solution", "moves", "steps", "response", "output"];

/// `false` under one of these is a claim that there is no plan.
const SOLVABLE_KEYS: [&str; 7] =
    ["solvable", "is_solvable", "isSolvable", "possible", "is_possible", "feasible", "has_solution"];
/// The word `impossible` under one of these, or under the first of [`KEYS`] that is there, is too.
const STATUS_KEYS: [&str; 3] = ["status", "result", "verdict"];

/// Whether an object such as `{"solvable": false, "moves": []}` says that there is no plan, and lists none.
pub fn claims_no_plan(root: &Node) -> bool {
    let says = |keys: &[&str], words: &[&str]| {
        keys.iter().filter_map(|key| root.member(key)).any(|node| {
            matches!(&node.json, Json::Scalar(text) if words.iter().any(|word| word.eq_ignore_ascii_case(&text.value)))
        })
    };
    let has_steps = |key: &&str| {
        root.member(key).is_some_and(|node| matches!(&node.json, Json::List(items) if !items.is_empty()))
    };
    let denials = ["impossible", "unsolvable", "no solution", "no_solution"];
    // A first `answer` gives way to a `final_answer`.
    let final_key =
        KEYS.into_iter().find(|key| root.member(key).is_some_and(|node| !matches!(node.json, Json::List(_))));
    (says(&SOLVABLE_KEYS, &["false"]) || says(&STATUS_KEYS, &denials) || says(final_key.as_slice(), &denials))
        && !KEYS.iter().any(has_steps)
}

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
    if claims_no_plan(&root) {
        return vec![Field { at: start, text: "impossible".into() }];
    }
    let field = |key: &&str| {
        let node = root.member(key)?;
        let Json::Scalar(string) = &node.json else { return None };
        Some(Field { at: start + node.span.start, text: encoding::with_plain_line_ends(&string.value) })
    };
    KEYS.iter().filter_map(field).collect()
}
