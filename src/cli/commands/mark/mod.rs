//! `mark`.

mod answers;
mod columns;
mod folder;
mod intake;
mod json_lines;
mod puzzles;
mod results;
mod row;
mod spreadsheet;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;

use self::columns::Columns;
use self::intake::{Halt, Intake};
use self::puzzles::{Lack, Puzzles};
use self::results::Marked;
use self::row::Row;
use crate::answer;
use crate::answer::judge::Code;
use crate::answer::marking::{self, Mark, Pile};
use crate::base::words;
use crate::cli::input::{Input, Invalid};
use crate::cli::progress;
use crate::cli::reply::{Body, Reply, Status};
use crate::search::{Budget, Stop};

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

/// In the order of the rows.
fn mark_all(input: &mut Input, puzzles: &Puzzles, rows: Vec<Row>, budget: &Budget) -> Vec<Marked> {
    let mut marks = vec![Mark::default(); rows.len()];
    let mut piles: BTreeMap<&str, (Pile, Vec<usize>)> = BTreeMap::new();
    let mut without_puzzle = Vec::new();
    for (index, Row { id, answer }) in rows.iter().enumerate() {
        match (answer, puzzles.find(id.as_str())) {
            (Err(why), _) => marks[index] = Mark::unusable(Code::BadRow, why.clone()),
            (Ok(_), Err(Lack::Stopped(stop))) => marks[index] = Mark::stopped(stop),
            (Ok(_), Err(Lack::Unusable(why))) => {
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
    let mut named = HashSet::new();
    without_puzzle.retain(|&id| named.insert(id));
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

pub fn mark(
    input: &mut Input,
    Marking { puzzles, answers, csv, columns }: &Marking,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    if puzzles == "-" && answers == "-" {
        return input.refuse("the puzzles and the answers cannot both come from standard input");
    }
    input.forbid_stages()?;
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
            return Ok(input.shared.stopped(Stop::Memory));
        }
    };
    input.interruption.cancels(&budget.monitor);
    let rows = mark_all(input, &puzzles, rows, &intake.rest_of(budget));
    let status = Status::done_unless(results::stop(&rows));
    let body = match (input.shared.json, csv) {
        (true, _) => Body::JsonStream(Box::new(move |output| results::write_json(output, &rows))),
        (false, true) => {
            Body::Verbatim(results::as_csv(&rows).or_else(|error| input.refuse(error.to_string()))?)
        }
        (false, false) => Body::TextStream(Box::new(move |output| {
            output.lines(answer::report::marks(rows.iter().map(|row| (row.id.as_str(), &row.mark))))
        })),
    };
    Ok(Reply { status, body })
}
