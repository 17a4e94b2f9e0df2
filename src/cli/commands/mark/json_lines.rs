//! JSON Lines, in which both puzzles and answers may come.

use serde_json::Value;

/// Each line that is not blank, with its number.
pub fn json_lines(text: &str) -> impl Iterator<Item = (usize, serde_json::Result<Value>)> {
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| (number, serde_json::from_str(line.trim_start_matches('\u{feff}'))))
}
