//! The marks as JSON and as CSV.

use serde_json::{Value, json};

use super::row::Id;
use crate::answer::judge::Code;
use crate::answer::marking::{Mark, Verdict};
use crate::base::words;
use crate::cli::fields::with_limit;
use crate::cli::output::Output;
use crate::search::Stop;

pub struct Marked {
    pub id: Id,
    pub mark: Mark,
}

/// The first limit that left a mark unfinished.
pub fn stop(rows: &[Marked]) -> Option<Stop> {
    rows.iter().find_map(|row| row.mark.stopped)
}

pub fn write_json(output: &mut Output, rows: &[Marked]) -> std::io::Result<()> {
    let row = |Marked { id, mark }: &Marked| {
        json!({
            "id": id,
            "verdict": mark.verdict.map(Verdict::name),
            "code": mark.code,
            "step": mark.step,
            "reason": mark.reason,
            "score": mark.score,
        })
    };
    let with = |verdict| rows.iter().filter(|row| row.mark.verdict == Some(verdict)).count();
    output.list("rows", rows.iter().map(row))?;
    let totals = json!({
        "summary": Verdict::ALL.into_iter().map(|verdict| (verdict.name(), with(verdict))).collect::<Value>(),
        "mean_score": Mark::mean_score(rows.iter().map(|row| &row.mark)),
    });
    output.fields(&with_limit(totals, stop(rows)))
}

pub fn as_csv(rows: &[Marked]) -> csv::Result<String> {
    let (mut bytes, headings) = (Vec::new(), ["id", "verdict", "code", "step", "reason", "score"]);
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(headings)?;
    for Marked { id, mark } in rows {
        writer.write_record([
            words::inert_cell(id.as_str()),
            mark.verdict.map_or("", Verdict::name).into(),
            mark.code.map_or("", Code::name).into(),
            mark.step.map(|step| step.to_string()).unwrap_or_default(),
            words::inert_cell(mark.reason.as_deref().unwrap_or_default()),
            mark.score.map(|score| ((score * 1e6).round() / 1e6).to_string()).unwrap_or_default(),
        ])?;
    }
    writer.flush()?;
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).into())
}
