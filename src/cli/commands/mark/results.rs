//! The marks as JSON, as JSON Lines and as CSV.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::rows::{Fields, Id};
use crate::answer::Code;
use crate::answer::marking::{Mark, Scores, Totals, Verdict};
use crate::base::words;
use crate::cli::output::{Output, csv_line};

pub struct Marked {
    pub id: Id,
    /// The index of its puzzle.
    pub puzzle: Option<usize>,
    pub mark: Mark,
    pub fields: Fields,
}

impl Marked {
    /// What it takes to hold and to print.
    pub fn bytes(&self) -> usize {
        let reason = self.mark.reason.as_ref().map_or(0, String::len);
        2 * (size_of::<Self>() + self.id.as_str().len() + reason + self.fields.bytes())
    }

    pub fn json(&self) -> Value {
        let Self { id, mark, fields, .. } = self;
        let mut row = json!({
            "id": id,
            "verdict": mark.verdict.map(Verdict::name),
            "code": mark.code,
            "step": mark.step,
            "reason": mark.reason,
            "score": mark.score,
        });
        if !fields.0.is_empty() {
            row["fields"] = fields.0.iter().cloned().collect();
        }
        row
    }
}

/// The headings of the answers' other columns, in the order in which they come.
pub fn other_headings(rows: &[Marked]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let headings = rows.iter().flat_map(|row| &row.fields.0).map(|(heading, _)| heading.as_str());
    headings.filter(|&heading| seen.insert(heading)).collect()
}

pub fn write_json(output: &mut Output, rows: &[Marked], totals: &Totals) {
    let scores = |scores: Scores| json!({"answers": scores.answers, "mean_score": scores.mean()});
    output.list("rows", rows.iter().map(Marked::json));
    output.fields(json!({
        "summary": Verdict::ALL.into_iter().map(|verdict| (verdict.name(), totals.with(verdict))).collect::<Value>(),
        "mean_score": totals.all.mean(),
        "by_solvable": {"true": scores(totals.solvable), "false": scores(totals.unsolvable)},
        "puzzles": totals.puzzles,
        "unanswered": totals.puzzles - totals.answered,
    }));
}

pub fn as_csv(rows: &[Marked]) -> String {
    const HEADINGS: [&str; 6] = ["id", "verdict", "code", "step", "reason", "score"];
    let others = other_headings(rows);
    let cells = |Marked { id, mark, fields, .. }: &Marked| -> Vec<String> {
        let own = [
            words::inert_cell(id.as_str()),
            mark.verdict.map_or("", Verdict::name).into(),
            mark.code.map_or("", Code::name).into(),
            mark.step.map(|step| step.to_string()).unwrap_or_default(),
            words::inert_cell(mark.reason.as_deref().unwrap_or_default()),
            mark.score.map(|score| ((score * 1e6).round() / 1e6).to_string()).unwrap_or_default(),
        ];
        own.into_iter().chain(others.iter().map(|heading| words::inert_cell(&fields.text(heading)))).collect()
    };
    // A "score" that was handed in must not be taken for the mark.
    let other = |&heading: &&str| {
        let is_taken = HEADINGS.iter().any(|own| own.eq_ignore_ascii_case(heading));
        words::inert_cell(&if is_taken { format!("fields.{heading}") } else { heading.into() })
    };
    let headings = HEADINGS.map(String::from).into_iter().chain(others.iter().map(other)).collect();
    let text: String = [headings].into_iter().chain(rows.iter().map(cells)).map(csv_line).collect();
    // Without a byte-order mark, Excel takes a file to be in an older encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
