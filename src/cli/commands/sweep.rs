//! `sweep`, as a table, JSON or CSV.

use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::base::diagnostic::Diagnostics;
use crate::base::words;
use crate::cli::fields::{with_limit, with_score};
use crate::cli::input::{Input, Invalid, Source};
use crate::cli::output::Output;
use crate::cli::reply::{Body, Reply, Status};
use crate::english::report;
use crate::insight::sweep::{self, Cell, Grid, Table};
use crate::scenario::{self, Format, Overrides, Scenario};
use crate::search::{Budget, Flow};

#[derive(Debug, clap::Args)]
pub struct Sweep {
    file: PathBuf,
    /// Prints comma-separated values
    #[arg(long)]
    csv: bool,
}

pub fn sweep(input: &mut Input, Sweep { file, csv }: &Sweep, budget: &Budget) -> Result<Reply, Invalid> {
    let (source, grid) = (input.scenario_source(file, "sweep")?, input.grid()?);
    if grid.settings().is_empty() {
        return input.refuse("sweep needs a range to run through, such as --set n=1..10");
    }
    let sample = sample(input, &source, &grid)?;
    input.interruption.cancels(&budget.monitor);
    if *csv && !input.shared.json {
        let mut columns = vec!["status", "crossings", "time"];
        columns.extend(sample.game.goal.score.is_some().then_some("score"));
        return as_csv(&source.text, grid, &columns, budget)
            .or_else(|error| input.refuse(format!("cannot write the result: {error}")));
    }
    let table = sweep::sweep(&source.text, grid, budget, |_, _| Flow::More);
    let status = Status::done_unless(table.stopped);
    let body = if input.shared.json {
        Body::JsonStream(Box::new(move |output| write_json(output, &table)))
    } else {
        Body::Report(report::sweep(&table))
    };
    Ok(Reply { status, body })
}

/// One puzzle of the sweep, whose problems are reported. Values that make no puzzle only mark their own cell, but a
/// fault that no values mend is in the file or in `--set`, and ends the sweep.
fn sample(input: &mut Input, source: &Source, grid: &Grid) -> Result<Scenario, Invalid> {
    let format = Format::of_ending(&source.name).unwrap_or_else(|| Format::of_text(&source.text));
    let read = |overrides: Overrides| {
        let mut diagnostics = Diagnostics::default();
        (scenario::read_as(&source.text, format, &overrides, &mut diagnostics), diagnostics)
    };
    let mut sample = read(grid.first());
    // A file that is at fault as it is written is not read again for every cell.
    if sample.0.is_none() && read(Overrides::new()).0.is_some() {
        let mut all = grid.combinations().into_iter().map(|values| read(grid.overrides(values)));
        sample = all.find(|(scenario, _)| scenario.is_some()).unwrap_or(sample);
    }
    let (scenario, diagnostics) = sample;
    input.report(source, diagnostics.into_sorted());
    let scenario = scenario.ok_or(Invalid)?;
    // Reading objects to setting such a parameter, but not to the value that it has already.
    let mut unread = scenario.parameters.iter().filter(|parameter| parameter.uses.count() == 0);
    match unread
        .find(|parameter| grid.settings().iter().any(|set| set.varies() && set.name == parameter.name))
    {
        Some(parameter) => input.refuse(format!("nothing reads the parameter \"{}\"", parameter.name)),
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

fn write_json(output: &mut Output, table: &Table) -> std::io::Result<()> {
    let row = |(values, cell): &(Vec<i64>, Cell)| {
        let mut row = cell_json(cell);
        let names = table.grid.settings().iter().map(|setting| &setting.name);
        row["parameters"] = names.zip(values.iter().copied()).collect();
        row
    };
    output.list("rows", table.rows.iter().map(row))?;
    output.fields(&with_limit(json!({}), table.stopped))
}

/// Into a file or a pipe each row goes as soon as it is known, so that no way of ending loses it. A
/// terminal gets them at the end, since it shows the progress line meanwhile.
fn as_csv(text: &str, grid: Grid, columns: &[&str], budget: &Budget) -> csv::Result<Reply> {
    let (mut held, mut stdout) = (Vec::new(), std::io::stdout());
    let mut writer = csv::Writer::<&mut dyn std::io::Write>::from_writer(if stdout.is_terminal() {
        &mut held
    } else {
        &mut stdout
    });
    let headings = grid.settings().iter().map(|setting| words::inert_cell(&setting.name));
    let mut written = writer.write_record(headings.chain(columns.iter().map(|&column| column.into())));
    sweep::sweep(text, grid, budget, |values, cell| {
        // The cells are those of the JSON, so that the two forms spell every value alike.
        let cell = cell_json(cell);
        let field = |column| {
            if cell[column].is_null() { String::new() } else { cell[column].to_string().replace('"', "") }
        };
        let record = values.iter().map(i64::to_string).chain(columns.iter().copied().map(field));
        written = writer.write_record(record).and_then(|()| Ok(writer.flush()?));
        if written.is_ok() { Flow::More } else { Flow::Enough }
    });
    drop(writer);
    // A reader that has had enough, such as `head`, is no failure.
    if let Err(error) = written
        && !is_closed_pipe(&error)
    {
        return Err(error);
    }
    Ok(Reply { status: Status::Done, body: Body::Verbatim(String::from_utf8_lossy(&held).into()) })
}

fn is_closed_pipe(error: &csv::Error) -> bool {
    matches!(error.kind(), csv::ErrorKind::Io(error) if error.kind() == std::io::ErrorKind::BrokenPipe)
}
