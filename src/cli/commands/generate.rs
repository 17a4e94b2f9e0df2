//! `generate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::answer::LineWriter;
use crate::base::words::{count, printable};
use crate::cli::input::{Input, Invalid};
use crate::cli::reply::{Body, Reply, Status};
use crate::english::describe;
use crate::invent::{self, Harvest, Invention, Order};
use crate::search::Budget;

#[derive(Debug, clap::Args)]
pub struct Generate {
    #[command(flatten)]
    order: Order,
    /// Writes a file for each puzzle into this folder; no file there is replaced
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Prints a line for each puzzle: {id, question, answer, metadata}
    #[arg(long, conflicts_with = "output")]
    jsonl: bool,
}

/// Numbered so that the names sort in the order of the puzzles.
fn id(order: &Order, index: usize) -> String {
    let digits = order.count.ilog10().max(1) as usize + 1;
    format!("{}-{}-{:0digits$}", if order.levels { "level" } else { "puzzle" }, order.seed, index + 1)
}

fn path(order: &Order, folder: &Path, index: usize) -> PathBuf {
    folder.join(id(order, index) + ".json")
}

fn scenario_json(text: &str) -> Option<Value> {
    serde_json::from_str(text).ok()
}

/// A puzzle as a question with its answer, in the form that `mark` reads.
fn item(id: String, puzzle: &Invention) -> Value {
    let Invention { text, scenario, plan, distinct_plans, detour, luck_bits, .. } = puzzle;
    let how = format!(
        "Write your answer with one crossing on each line: the names of its crew, separated by commas, then -> and \
         the place that it goes to ({}). The names are {}. If there is no plan, answer with the one word impossible.",
        crate::base::words::list(scenario.places.iter(), "or"),
        scenario.names(&scenario.game.cast.ids().collect::<Vec<_>>()).join(", "),
    );
    let writer = LineWriter::new(scenario);
    let lines = plan
        .as_ref()
        .map(|plan| plan.steps.iter().map(|step| writer.line(&step.crossing)).collect::<Vec<_>>().join("\n"));
    json!({
        "id": id,
        "question": format!("{}\n\n{how}", describe::paragraphs(scenario).join("\n\n")),
        "answer": lines.unwrap_or("impossible".into()),
        "metadata": {
            "scenario": scenario_json(text),
            "crossings": plan.as_ref().map(|plan| plan.steps.len()),
            "time": plan.as_ref().and_then(|plan| scenario.time(plan.time())),
            "distinct_plans": distinct_plans.to_string(),
            "detour": detour,
            // Machines differ in the last digits of a logarithm.
            "luck_bits": luck_bits.map(|bits| (bits * 1e4).round() / 1e4),
        },
    })
}

fn items(order: &Order, puzzles: &[Invention]) -> impl Iterator<Item = Value> {
    puzzles.iter().enumerate().map(|(index, puzzle)| item(id(order, index), puzzle))
}

/// Makes the folder and sees that every name is free, so that no long search is done in vain.
fn prepare(input: &mut Input, order: &Order, folder: &Path) -> Result<(), Invalid> {
    let mut paths = (0..order.count).map(|index| path(order, folder, index));
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        let taken = taken.display();
        return input.refuse(format!("{taken} exists, and is left alone; choose another folder or --seed"));
    }
    std::fs::create_dir_all(folder)
        .or_else(|error| input.refuse(format!("cannot make {}: {error}", folder.display())))
}

/// Gives the paths that were written.
fn save(
    input: &mut Input,
    order: &Order,
    folder: &Path,
    puzzles: &[Invention],
) -> Result<Vec<String>, Invalid> {
    let mut files = Vec::new();
    for (index, puzzle) in puzzles.iter().enumerate() {
        let path = path(order, folder, index);
        std::fs::File::create_new(&path)
            .and_then(|mut file| file.write_all(puzzle.text.as_bytes()))
            .or_else(|error| input.refuse(format!("cannot write {}: {error}", path.display())))?;
        files.push(path.display().to_string());
    }
    Ok(files)
}

pub fn generate(
    input: &mut Input,
    Generate { order, output, jsonl }: &Generate,
    budget: &Budget,
) -> Result<Reply, Invalid> {
    input.forbid_stages()?;
    if !input.shared.set.is_empty() {
        return input.refuse(
            "--set does not apply to generate; `riverx-tui generate --help` lists what can be ordered",
        );
    }
    order.check().or_else(|why| input.refuse(why))?;
    if let Some(folder) = output {
        prepare(input, order, folder)?;
    }
    let Harvest { puzzles, stopped, nearest_miss } = invent::invent(order, budget);
    let files = match output {
        Some(folder) => save(input, order, folder, &puzzles)?,
        None => Vec::new(),
    };
    let status = Status::done_unless(stopped);
    if input.shared.json {
        let mut fields = json!({"files": files});
        if let Some(stop) = stopped {
            fields["limit"] = json!(stop);
            fields["nearest_miss"] =
                json!(nearest_miss.map(|miss| {
                    json!({"scenario": scenario_json(&miss.text), "crossings": miss.crossings})
                }));
        }
        let order = order.clone();
        let body = Body::JsonStream(Box::new(move |output| {
            output.list("puzzles", items(&order, &puzzles))?;
            output.fields(&fields)
        }));
        return Ok(Reply { status, body });
    }
    if let Some(stop) = stopped {
        let miss = nearest_miss.map(|miss| {
            format!(
                " The nearest miss has {}:\n{}",
                miss.crossings.map_or("no plan".into(), |crossings| count(crossings, "crossing")),
                miss.text
            )
        });
        // Standard output holds only puzzles, and they are printed even if this note cannot be.
        let _ = writeln!(
            io::stderr(),
            "Stopped: {stop}, with {} of {} found.{}",
            puzzles.len(),
            order.count,
            miss.unwrap_or_default()
        );
    }
    let text = match (jsonl, output) {
        (true, _) => items(order, &puzzles).map(|item| format!("{item}\n")).collect(),
        (false, Some(_)) => files.iter().map(|file| format!("Wrote {}\n", printable(file))).collect(),
        (false, None) => puzzles.iter().map(|puzzle| puzzle.text.as_str()).collect(),
    };
    Ok(Reply { status, body: Body::Verbatim(text) })
}
