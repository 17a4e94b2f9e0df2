//! `sweep`, as a table, JSON or CSV.

use std::io::IsTerminal;
use std::path::Path;

use serde_json::{Value, json};

use crate::base::diagnostic::Diagnostics;
use crate::base::words;
use crate::cli::fields::with_score;
use crate::cli::input::Source;
use crate::cli::output::csv_line;
use crate::cli::reply::Status;
use crate::cli::{Context, Halt, Result, refuse};
use crate::english::report;
use crate::insight::sweep::{self, Cell, Grid};
use crate::scenario::{self, Format, Overrides, Scenario};
use crate::search::Flow;

pub fn sweep(cx: &mut Context, file: &Path, csv: bool) -> Result {
    let (source, grid) = (cx.source(file)?, Grid::new(cx.shared.set.clone())?);
    cx.forbid_model(&source)?;
    if grid.settings().is_empty() {
        return refuse("sweep needs a range to run through, such as --set n=1..10");
    }
    let sample = sample(cx, &source, &grid)?;
    cx.interruption.cancels(&cx.budget.monitor);
    if csv && !cx.shared.json {
        write_csv(cx, &source.text, grid, sample.game.goal.score.is_some());
        return Ok(());
    }
    let table = sweep::sweep(&source.text, grid, cx.budget, |_, _| Flow::More);
    let row = |(values, cell): &(Vec<i64>, Cell)| {
        let mut row = cell_json(cell);
        let names = table.grid.settings().iter().map(|setting| &setting.name);
        row["parameters"] = names.zip(values.iter().copied()).collect();
        row
    };
    let out = cx.done(table.stopped);
    if out.is_json {
        out.list("rows", table.rows.iter().map(row))
    } else {
        out.lines(report::sweep(&table))
    }
    Ok(())
}

/// One puzzle of the sweep, whose problems are reported. Values that make no puzzle only mark their own cell, but a
/// fault that no values mend is in the file or in `--set`, and ends the sweep.
fn sample(cx: &mut Context, source: &Source, grid: &Grid) -> Result<Scenario> {
    let format = Format::of_ending(&source.name).unwrap_or_else(|| Format::of_text(&source.text));
    let read = |overrides: Overrides| {
        let diagnostics = Diagnostics::default();
        (scenario::read_as(&source.text, format, &overrides, &diagnostics), diagnostics)
    };
    let mut sample = read(grid.first());
    // A file that is at fault as it is written is not read again for every cell.
    if sample.0.is_none() && read(Overrides::new()).0.is_some() {
        let mut all = grid.combinations().into_iter().map(|values| read(grid.overrides(values)));
        sample = all.find(|(scenario, _)| scenario.is_some()).unwrap_or(sample);
    }
    let (scenario, diagnostics) = sample;
    cx.report(source, diagnostics.into_sorted());
    let scenario = scenario.ok_or(Halt::Reported)?;
    // Reading objects to setting such a parameter, but not to the value that it has already.
    let mut unread = scenario.parameters.iter().filter(|parameter| parameter.uses.count() == 0);
    match unread
        .find(|parameter| grid.settings().iter().any(|set| set.varies() && set.name == parameter.name))
    {
        Some(parameter) => refuse(format!("nothing reads the parameter \"{}\"", parameter.name)),
        None => Ok(scenario),
    }
}

fn cell_json(cell: &Cell) -> Value {
    let unsolved = |status: Status| json!({"status": status, "crossings": null, "time": null});
    match cell {
        Cell::Solved { crossings, time, score } => {
            with_score(json!({"status": Status::Solved, "crossings": crossings, "time": time}), *score)
        }
        Cell::Unsolvable => unsolved(Status::Unsolvable),
        Cell::Undecided(_) => unsolved(Status::Limit),
        Cell::Invalid(why) => {
            json!({"status": Status::Invalid, "crossings": null, "time": null, "reason": why})
        }
    }
}

/// Each row goes out as soon as it is known, so that no way of ending loses it.
fn write_csv(cx: &mut Context, text: &str, grid: Grid, has_score: bool) {
    let columns = ["status", "crossings", "time"].into_iter().chain(has_score.then_some("score"));
    let headings = grid.settings().iter().map(|setting| words::inert_cell(&setting.name));
    cx.done(None).verbatim(&csv_line(headings.chain(columns.clone().map(String::from))));
    // On a terminal, the rows themselves show the progress.
    if !std::io::stdout().is_terminal() {
        cx.show_counters();
    }
    sweep::sweep(text, grid, cx.budget, |values, cell| {
        // The cells are those of the JSON, so that the two forms spell every value alike.
        let cell = cell_json(cell);
        let field = |column| {
            if cell[column].is_null() { String::new() } else { cell[column].to_string().replace('"', "") }
        };
        cx.output.verbatim(&csv_line(values.iter().map(i64::to_string).chain(columns.clone().map(field))));
        cx.output.flush();
        if cx.output.is_closed() { Flow::Enough } else { Flow::More }
    });
}
