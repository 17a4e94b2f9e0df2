//! The marks as JSON, as JSON Lines and as CSV.

use std::io;

use serde_json::{Value, json};

use super::rows::Id;
use crate::answer::Code;
use crate::answer::marking::{Mark, Scores, Totals, Verdict};
use crate::base::words;
use crate::cli::fields::with_limit;
use crate::cli::output::Output;
use crate::search::Stop;

pub struct Marked {
    pub id: Id,
    /// The index of its puzzle.
    pub puzzle: Option<usize>,
    pub mark: Mark,
}

impl Marked {
    /// What it takes to hold and to print.
    pub fn bytes(&self) -> usize {
        2 * (size_of::<Self>() + self.id.as_str().len() + self.mark.reason.as_ref().map_or(0, String::len))
    }

    fn json(&self) -> Value {
        let Self { id, mark, .. } = self;
        json!({
            "id": id,
            "verdict": mark.verdict.map(Verdict::name),
            "code": mark.code,
            "step": mark.step,
            "reason": mark.reason,
            "score": mark.score,
        })
    }
}

/// The first limit that left a mark unfinished.
pub fn stop(rows: &[Marked]) -> Option<Stop> {
    rows.iter().find_map(|row| row.mark.stopped)
}

pub fn write_json(output: &mut Output, rows: &[Marked], totals: &Totals) -> io::Result<()> {
    let scores = |scores: Scores| json!({"answers": scores.answers, "mean_score": scores.mean()});
    output.list("rows", rows.iter().map(Marked::json))?;
    let totals = json!({
        "summary": Verdict::ALL.into_iter().map(|verdict| (verdict.name(), totals.with(verdict))).collect::<Value>(),
        "mean_score": totals.all.mean(),
        "by_solvable": {"true": scores(totals.solvable), "false": scores(totals.unsolvable)},
        "puzzles": totals.puzzles,
        "unanswered": totals.puzzles - totals.answered,
    });
    output.fields(&with_limit(totals, stop(rows)))
}

pub fn write_lines(output: &mut Output, rows: &[Marked]) -> io::Result<()> {
    for row in rows {
        output.verbatim(&words::inert_json(&row.json().to_string()))?;
        output.verbatim("\n")?;
    }
    output.flush()
}

pub fn as_csv(rows: &[Marked]) -> String {
    let cells = |Marked { id, mark, .. }: &Marked| {
        [
            words::inert_cell(id.as_str()),
            mark.verdict.map_or("", Verdict::name).into(),
            mark.code.map_or("", Code::name).into(),
            mark.step.map(|step| step.to_string()).unwrap_or_default(),
            words::inert_cell(mark.reason.as_deref().unwrap_or_default()),
            mark.score.map(|score| ((score * 1e6).round() / 1e6).to_string()).unwrap_or_default(),
        ]
    };
    let headings = ["id", "verdict", "code", "step", "reason", "score"].map(String::from);
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [headings].into_iter().chain(rows.iter().map(cells)) {
        writer.write_record(record).expect("memory takes any record");
    }
    let text = String::from_utf8_lossy(&writer.into_inner().expect("memory can be flushed")).into_owned();
    // Without a byte-order mark, Excel takes a file to be in an older encoding.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}
