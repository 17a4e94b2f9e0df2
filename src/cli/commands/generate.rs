//! `generate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::answer::LineWriter;
use crate::base::files;
use crate::cli::{Context, Result, refuse};
use crate::english::describe;
use crate::english::report::{self, Line};
use crate::invent::{self, Harvest, Invention, Miss, Order};
use crate::scenario::Format;
use crate::search::{Budget, Flow, Stop};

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

/// An object, or for the `.river` format a string.
fn scenario_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// A puzzle as a question with its answer, in the form that `mark` reads.
fn item(id: String, puzzle: &Invention) -> Value {
    let Invention { text, scenario, kinds, plan, distinct_plans, detour, luck_bits, .. } = puzzle;
    let writer = LineWriter::new(scenario);
    let lines = plan
        .as_ref()
        .map(|plan| plan.steps.iter().map(|step| writer.line(&step.crossing)).collect::<Vec<_>>().join("\n"));
    json!({
        "id": id,
        "question": format!("{}\n\n{}", describe::paragraphs(scenario).join("\n\n"), writer.request()),
        "answer": lines.unwrap_or("impossible".into()),
        "metadata": {
            "scenario": scenario_json(text),
            "kinds": kinds,
            "solvable": plan.is_some(),
            "crossings": plan.as_ref().map(|plan| plan.steps.len()),
            "time": plan.as_ref().and_then(|plan| scenario.time(plan.time())),
            "distinct_plans": distinct_plans.to_string(),
            "detour": detour,
            // Machines differ in the last digits of a logarithm.
            "luck_bits": luck_bits.map(|bits| (bits * 1e4).round() / 1e4),
        },
    })
}

/// The folder that the puzzles go into, each as soon as it is found, so that no way of ending loses it.
///
/// A file that holds the very puzzle that would be written is passed over. The same command therefore finishes a
/// run that was stopped.
struct Folder {
    paths: Vec<PathBuf>,
    /// Nothing is written until the puzzles have reached the last name that was taken, and all were the same.
    last_taken: Option<usize>,
    /// How many of `paths` hold their puzzle.
    saved: usize,
}

impl Folder {
    fn open(folder: &Path, order: &Order) -> Result<Self, String> {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
        let paths: Vec<_> = (0..order.count)
            .map(|index| folder.join(id(order, index)).with_extension(order.format.ending()))
            .collect();
        let last_taken = paths.iter().rposition(|path| path.symlink_metadata().is_ok());
        Ok(Self { paths, last_taken, saved: 0 })
    }

    /// Whether a puzzle is in its file already. It is an error if anything else has that name.
    fn holds(&self, index: usize, puzzles: &[Invention]) -> Result<bool, String> {
        let (path, text) = (&self.paths[index], puzzles[index].text.as_bytes());
        if path.symlink_metadata().is_err() {
            Ok(false)
        } else if files::read(path, text.len()).is_ok_and(|bytes| bytes.as_deref() == Some(text)) {
            Ok(true)
        } else {
            Err(format!("{} exists, and is left alone; choose another folder or --seed", path.display()))
        }
    }

    fn add_last(&mut self, puzzles: &[Invention]) -> Result<(), String> {
        let last = puzzles.len() - 1;
        if Some(last) <= self.last_taken {
            self.holds(last, puzzles)?;
        }
        if Some(last) >= self.last_taken { self.save(puzzles) } else { Ok(()) }
    }

    fn save(&mut self, puzzles: &[Invention]) -> Result<(), String> {
        for (path, puzzle) in self.paths.iter().zip(puzzles).skip(self.saved) {
            if !self.holds(self.saved, puzzles)? {
                files::save(path, puzzle.text.as_bytes()).map_err(|error| {
                    format!(
                        "cannot write {}: {error}; the same command will go on from there",
                        path.display()
                    )
                })?;
            }
            self.saved += 1;
        }
        Ok(())
    }
}

/// Gives the paths of the puzzles too.
fn invent_into(folder: &Path, order: &Order, budget: &Budget) -> Result<(Harvest, Vec<String>), String> {
    let (mut folder, mut outcome) = (Folder::open(folder, order)?, Ok(()));
    let harvest = invent::invent_and_tell(order, budget, &mut |puzzles| {
        outcome = folder.add_last(puzzles);
        if outcome.is_ok() { Flow::More } else { Flow::Enough }
    });
    outcome.and_then(|()| folder.save(&harvest.puzzles))?;
    Ok((harvest, folder.paths[..folder.saved].iter().map(|path| path.display().to_string()).collect()))
}

pub fn generate(cx: &mut Context, Generate { order, output, jsonl }: &Generate) -> Result {
    cx.forbid_stages()?;
    if !cx.shared.set.is_empty() {
        return refuse(
            "--set does not apply to generate; `riverx-tui generate --help` lists what can be ordered",
        );
    }
    order.check()?;
    cx.interruption.cancels(&cx.budget.monitor);
    let (Harvest { puzzles, stopped, nearest_miss }, files) = match output {
        Some(folder) => invent_into(folder, order, cx.budget)?,
        None => (invent::invent(order, cx.budget), Vec::new()),
    };
    let items = puzzles.iter().enumerate().map(|(index, puzzle)| item(id(order, index), puzzle));
    let out = cx.done(stopped);
    if out.is_json {
        out.list("puzzles", items);
        out.field("files", files);
        if stopped.is_some() {
            let miss =
                |miss: Miss| json!({"scenario": scenario_json(&miss.text), "crossings": miss.crossings});
            out.field("nearest_miss", nearest_miss.map(miss));
        }
        return Ok(());
    }
    if let Some(stop) = stopped {
        let advice = match (stop, nearest_miss) {
            (Stop::Effort, _) => {
                " The same ones keep coming, so add a kind or widen a range; --timeout searches on.".into()
            }
            (Stop::Cancelled, _) | (_, None) => String::new(),
            (_, Some(miss)) => format!(" {}:\n{}", report::nearest_miss(miss.crossings), miss.text),
        };
        let (found, count) = (puzzles.len(), order.count);
        // Standard output holds only puzzles, and they are printed even if this note cannot be.
        let _ = writeln!(io::stderr(), "{}, with {found} of {count} found.{advice}", report::stopped(stop));
    }
    if *jsonl {
        items.for_each(|item| out.value(item, "\n"));
    } else if output.is_some() {
        out.lines(files.iter().map(|file| Line::Text(format!("Wrote {file}"))));
    } else {
        // A `.river` text has no closing bracket to show where it ends.
        let gap = if order.format == Format::River { "\n" } else { "" };
        out.verbatim(&puzzles.iter().map(|puzzle| puzzle.text.as_str()).collect::<Vec<_>>().join(gap));
    }
    Ok(())
}
