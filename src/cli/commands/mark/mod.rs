//! `mark`: a row of marks for each answer in a folder, a spreadsheet or a stream of JSON.
//!
//! Every row and file that is handed in gets a row of its own, which says why if it cannot be marked. The answers are
//! taken a batch at a time, so only their marks are held, and with `--jsonl` not even those.
//!
//! ```text
//! {"id": "q1", "answer": "<answer>impossible</answer>"}  →  {"id": "q1", "verdict": "optimal", …, "score": 1.0}
//! ```

mod json_rows;
mod puzzles;
mod results;
mod rows;
mod spreadsheet;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use self::puzzles::Puzzles;
use self::results::Marked;
use self::rows::{Columns, Pace, Row, Rows};
use crate::answer::marking::{Mark, Totals};
use crate::answer::{Code, Verifier};
use crate::base::{threads, words};
use crate::cli::input::forbid_two_pipes;
use crate::cli::progress::Progress;
use crate::cli::{Context, Halt, Result};
use crate::search::{Budget, Meter, Stop};

#[derive(Debug, clap::Args)]
pub struct Marking {
    /// One puzzle, the JSON Lines of `generate --jsonl`, or a folder of puzzles named by id
    puzzles: PathBuf,
    /// A folder of text files named by id, or JSON Lines or CSV with `id` and `answer`; - for standard input
    answers: PathBuf,
    /// Prints comma-separated values
    #[arg(long)]
    csv: bool,
    /// Prints a line of JSON for each answer; from standard input, as soon as its line has come
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    jsonl: bool,
    #[command(flatten)]
    columns: Columns,
}

/// Marks rows, and solves each puzzle when the first answer to it comes.
struct Marker<'a> {
    puzzles: &'a Puzzles,
    /// For one puzzle.
    budget: &'a Budget,
    threads: usize,
    pace: Pace,
    /// By the puzzle's index.
    verifiers: Vec<OnceLock<Verifier<'a>>>,
    done: Arc<AtomicUsize>,
}

impl Marker<'_> {
    fn mark(&self, Row { id, answer, fields }: &Row) -> Marked {
        let (puzzle, text) = self.puzzles.of_answer(id, answer.as_deref().unwrap_or_default());
        let verifier = puzzle.clone().and_then(|index| {
            let scenario = self.puzzles.scenario(index)?;
            Ok(self.verifiers[index].get_or_init(|| Verifier::new(scenario)))
        });
        let mark = match (answer, verifier) {
            (Err(why), _) => Mark::unusable(Code::BadRow, why.clone()),
            (Ok(_), Err(mark)) => mark,
            // A stream may last for days, so its time limit is for each answer.
            (Ok(_), Ok(verifier)) if self.pace == Pace::Live => {
                Mark::of_text(verifier, text, &self.budget.restarted())
            }
            (Ok(_), Ok(verifier)) => Mark::of_text(verifier, text, self.budget),
        };
        self.done.fetch_add(1, Ordering::Relaxed);
        Marked { id: id.clone(), puzzle: puzzle.ok(), mark, fields: fields.clone() }
    }

    fn totals(&self, marks: &[Marked], answered: usize) -> Totals {
        let mut totals = Totals::default();
        totals.puzzles = self.verifiers.len();
        totals.answered = answered;
        for Marked { puzzle, mark, .. } in marks {
            totals.add(mark, puzzle.and_then(|index| self.verifiers[index].get()?.is_solvable(self.budget)));
        }
        totals
    }
}

/// Points out what is likelier a mistake in the command than in the answers.
fn warn_of_misfits(cx: &mut Context, marks: &[Marked], unanswered: &[&str]) {
    let mut named = HashSet::new();
    let without_puzzle = marks.iter().filter(|row| row.mark.code == Some(Code::NoPuzzle));
    let ids = without_puzzle.map(|row| row.id.as_str()).filter(|&id| named.insert(id));
    let ids = words::list(ids.map(words::quoted), "and");
    if !ids.is_empty() {
        cx.warn(format!("there is no usable puzzle for the answers with the id {ids}"));
    }
    if marks.iter().all(|row| row.mark.code == Some(Code::BadRow)) {
        cx.warn(match marks.first().and_then(|first| first.mark.reason.as_ref()) {
            Some(why) => format!("no row can be marked: {why}"),
            None => "there are no answers".into(),
        });
    } else if !unanswered.is_empty() {
        let ids = words::list(unanswered.iter().copied().map(words::quoted), "or");
        cx.warn(format!("there is no answer to {ids}"));
    }
}

fn run(cx: &mut Context, options: &Marking) -> Result {
    let streams = options.jsonl && !cx.shared.json;
    let pace = if streams && options.answers.as_path() == "-" { Pace::Live } else { Pace::Batches };
    let budget = cx.budget;
    let mut meter = Meter::new(budget);
    let puzzles = Puzzles::read(cx, &options.puzzles, &mut meter)?;
    let mut rows = Rows::open(cx, &options.answers, &options.columns, pace, &mut meter)?;
    // Several puzzles are solved side by side, each on one thread and with its part of the memory.
    let side_by_side = if pace == Pace::Live { 1 } else { puzzles.count().clamp(1, budget.threads) };
    let for_one = Budget {
        memory: (budget.memory - meter.stats.memory) / side_by_side,
        threads: if side_by_side > 1 { 1 } else { budget.threads },
        ..budget.clone()
    };
    let (verifiers, done) = ((0..puzzles.count()).map(|_| OnceLock::new()).collect(), Arc::default());
    let marker =
        Marker { puzzles: &puzzles, budget: &for_one, threads: budget.threads, pace, verifiers, done };
    if streams {
        cx.done(None);
    } else {
        let done = marker.done.clone();
        cx.progress =
            Progress::show(move || format!("Marked {}", words::grouped(done.load(Ordering::Relaxed))));
        cx.interruption.cancels(&budget.monitor);
    }
    let (mut marks, mut stop) = (Vec::new(), None);
    while !cx.output.is_closed()
        && let batch @ [_, ..] = &rows.batch().map_err(|error| cx.cannot_read(&options.answers, &error))?[..]
    {
        for row in threads::map(batch, marker.threads, |row| marker.mark(row)) {
            stop = stop.or(row.mark.stopped);
            if streams {
                cx.output.value(row.json(), "\n");
            } else {
                meter.claim(row.bytes())?;
                marks.push(row);
            }
        }
        cx.output.flush();
    }
    if streams {
        cx.done(stop);
        return Ok(());
    }
    let answered: HashSet<usize> = marks.iter().filter_map(|row| row.puzzle).collect();
    let totals = marker.totals(&marks, answered.len());
    warn_of_misfits(cx, &marks, &puzzles.ids_except(&answered));
    if cx.shared.json {
        results::write_json(cx.done(stop), &marks, &totals);
    } else if options.csv {
        cx.done(stop).verbatim(&results::as_csv(&marks));
    } else {
        cx.done(stop).lines(results::as_table(&marks, &totals));
    }
    Ok(())
}

pub fn mark(cx: &mut Context, options: &Marking) -> Result {
    forbid_two_pipes(&options.puzzles, &options.answers)?;
    cx.forbid_stages()?;
    let result = run(cx, options);
    if let Err(Halt::Stopped(Stop::Memory)) = result {
        cx.warn("the puzzles and the answers do not fit into --max-memory; raise it, or mark them in parts");
        // A program that reads rows must not find a sentence among them.
        if options.csv || options.jsonl {
            cx.done(Some(Stop::Memory));
            return Ok(());
        }
    }
    result
}
