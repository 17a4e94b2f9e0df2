//! `mark`.

mod answers;
mod columns;
mod intake;
mod puzzles;
mod row;
mod spreadsheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use serde_json::{Value, json};

use self::columns::Columns;
use self::intake::{Halt, Intake};
use self::puzzles::Puzzles;
use self::row::{Id, Row};
use super::input::{Input, Invalid};
use super::progress;
use super::reply::{Body, Output, Reply, Status};
use crate::answer::judge::Code;
use crate::answer::marking::{self, Mark, Pile, Verdict};
use crate::report;
use crate::search::{Budget, Stop};
use crate::words;

#[derive(Debug, clap::Args)]
pub struct Marking {
    /// One puzzle, the JSON Lines of `generate --jsonl`, or a folder of puzzles named by id
    puzzles: PathBuf,
    /// A folder of text files named by id, or JSON Lines or CSV with `id` and `answer`; - for standard input
    answers: PathBuf,
    /// Prints comma-separated values
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    columns: Columns,
}

struct Marked {
    id: Id,
    mark: Mark,
}

/// In the order of the rows.
fn mark_all(input: &mut Input, puzzles: &Puzzles, rows: Vec<Row>, budget: &Budget) -> Vec<Marked> {
    let mut marks = vec![Mark::default(); rows.len()];
    let mut piles: BTreeMap<&str, (Pile, Vec<usize>)> = BTreeMap::new();
    let mut without_puzzle = Vec::new();
    for (index, Row { id, answer }) in rows.iter().enumerate() {
        match (answer, puzzles.find(id.as_str())) {
            (Err(why), _) => marks[index] = Mark::unusable(Code::BadRow, why.clone()),
            (Ok(_), Err(why)) => {
                marks[index] = Mark::unusable(Code::NoPuzzle, why);
                without_puzzle.push(id.as_str());
            }
            (Ok(text), Ok((key, scenario))) => {
                let (pile, indices) =
                    piles.entry(key).or_insert_with(|| (Pile { scenario, answers: Vec::new() }, Vec::new()));
                pile.answers.push(text);
                indices.push(index);
            }
        }
    }
    without_puzzle.dedup();
    if !without_puzzle.is_empty() {
        let ids = words::list(without_puzzle.into_iter().map(words::quoted), "and");
        input.warn(format!("there is no usable puzzle for the answers with the id {ids}"));
    }
    if let unanswered @ 1.. = puzzles.count_beyond(&rows.iter().map(|row| row.id.as_str()).collect()) {
        input.warn(format!(
            "no answer was given to {}; the totals leave them out",
            words::count(unanswered, "puzzle")
        ));
    }
    let (piles, indices): (Vec<Pile>, Vec<Vec<usize>>) = piles.into_values().unzip();
    let (done, total) = (AtomicUsize::new(0), indices.iter().map(Vec::len).sum());
    let made = progress::with_bar(&done, total, || marking::mark(&piles, budget, &done));
    indices
        .into_iter()
        .flatten()
        .zip(made.into_iter().flatten())
        .for_each(|(index, mark)| marks[index] = mark);
    drop(piles);
    rows.into_iter().zip(marks).map(|(row, mark)| Marked { id: row.id, mark }).collect()
}

fn write_json(output: &mut Output, rows: &[Marked]) -> std::io::Result<()> {
    let row = |Marked { id, mark: Mark { verdict, code, step, reason, score, .. } }: &Marked| json!({"id": id, "verdict": verdict.map(Verdict::name), "code": code, "step": step, "reason": reason, "score": score});
    let with = |verdict| rows.iter().filter(|row| row.mark.verdict == Some(verdict)).count();
    output.list("rows", rows.iter().map(row))?;
    output.fields(&json!({
        "summary": Verdict::ALL.into_iter().map(|verdict| (verdict.name(), with(verdict))).collect::<Value>(),
        "mean_score": Mark::mean_score(rows.iter().map(|row| &row.mark)),
    }))?;
    rows.iter().find_map(|row| row.mark.stopped).map_or(Ok(()), |stop| output.fields(&json!({"limit": stop})))
}

fn as_csv(rows: &[Marked]) -> csv::Result<String> {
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

pub fn mark(
    input: &mut Input,
    Marking { puzzles, answers, csv, columns }: &Marking,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    if puzzles == "-" && answers == "-" {
        return input.refuse("the puzzles and the answers cannot both come from standard input");
    }
    let mut intake = Intake::new(budget);
    let read = Puzzles::read(input, puzzles, &mut intake, budget)
        .and_then(|puzzles| Ok((puzzles, answers::read(input, answers, columns, &mut intake)?)));
    let (puzzles, rows) = match read {
        Ok(read) => read,
        Err(Halt::Invalid) => return Err(Invalid),
        Err(Halt::OutOfMemory) => {
            input.warn(
                "the puzzles and the answers do not fit into --max-memory; raise it, or mark them in parts",
            );
            return Ok(super::insight::stopped(input.shared, Stop::Memory));
        }
    };
    input.interruption.cancels(&budget.monitor);
    let rows = mark_all(input, &puzzles, rows, &intake.rest_of(budget));
    let status = if rows.iter().any(|row| row.mark.stopped.is_some()) { Status::Limit } else { Status::Done };
    let body = match (input.shared.json, csv) {
        (true, _) => Body::JsonStream(Box::new(move |output| write_json(output, &rows))),
        (false, true) => Body::Verbatim(as_csv(&rows).or_else(|error| input.refuse(error.to_string()))?),
        (false, false) => Body::TextStream(Box::new(move |output| {
            output.lines(report::answer::marks(rows.iter().map(|row| (row.id.as_str(), &row.mark))))
        })),
    };
    Ok(Reply { status, body })
}
