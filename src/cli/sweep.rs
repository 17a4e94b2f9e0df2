//! `sweep`, as a table, JSON or CSV.

use std::io::IsTerminal;
use std::path::Path;

use serde_json::{Value, json};

use super::input::{Input, Invalid};
use super::reply::{Body, Reply, Status, with_score};
use crate::diagnostic::Diagnostics;
use crate::insight::sweep::{self, Cell, Grid, Table};
use crate::scenario::{self, Overrides, Scenario};
use crate::search::{Budget, Flow};
use crate::{report, words};

pub fn sweep(input: &mut Input, file: &Path, csv: bool, budget: &Budget) -> Result<Reply, Invalid> {
    let (source, grid) = (input.scenario_source(file, "sweep")?, input.grid()?);
    if grid.settings().is_empty() {
        return input.refuse("sweep needs a range to run through, such as --set n=1..10");
    }
    // Values that make no puzzle only mark their cell; a fault in the file or in a name ends the sweep.
    let mut diagnostics = Diagnostics::default();
    let as_written = scenario::read(&source.text, &Overrides::new(), &mut Diagnostics::default());
    let has_each = |scenario: &Scenario| {
        grid.settings()
            .iter()
            .all(|setting| scenario.parameters.iter().any(|known| known.name == setting.name))
    };
    let Some(sample) =
        scenario::read(&source.text, &grid.first(), &mut diagnostics).or(as_written.filter(has_each))
    else {
        input.report(&source, diagnostics.into_sorted());
        return Err(Invalid);
    };
    input.interruption.cancels(&budget.monitor);
    if csv && !input.shared.json {
        let columns =
            &["status", "crossings", "time", "score"][..if sample.game.goal.score.is_some() { 4 } else { 3 }];
        return as_csv(&source.text, grid, columns, budget)
            .or_else(|error| input.refuse(format!("cannot write the result: {error}")));
    }
    let table = sweep::sweep(&source.text, grid, budget, |_, _| Flow::More);
    let status = if table.stopped.is_some() { Status::Limit } else { Status::Done };
    Ok(input.shared.reply(status, || table_json(&table), || report::sweep(&table)))
}

fn cell_json(cell: &Cell) -> Value {
    let unsolved = |status: Status| json!({"status": status, "crossings": null, "time": null});
    match cell {
        Cell::Solved { crossings, time, score } => {
            with_score(json!({"status": Status::Solved, "crossings": crossings, "time": time}), *score)
        }
        Cell::Unsolvable => unsolved(Status::Unsolvable),
        Cell::Undecided(_) => unsolved(Status::Limit),
        Cell::Invalid(_) => unsolved(Status::Invalid),
    }
}

fn table_json(table: &Table) -> Value {
    let row = |(values, cell): &(Vec<i64>, Cell)| {
        let mut row = cell_json(cell);
        row["parameters"] = json!(
            table
                .grid
                .settings()
                .iter()
                .map(|setting| &setting.name)
                .zip(values.iter().copied())
                .collect::<Value>()
        );
        row
    };
    let mut fields = json!({"rows": table.rows.iter().map(row).collect::<Value>()});
    if let Some(stop) = table.stopped {
        fields["limit"] = json!(stop);
    }
    fields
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
        let cell = cell_json(cell);
        let field = |column| {
            if cell[column].is_null() { String::new() } else { cell[column].to_string().replace('"', "") }
        };
        let record = values.iter().map(i64::to_string).chain(columns.iter().copied().map(field));
        written = writer.write_record(record).and_then(|()| Ok(writer.flush()?));
        if written.is_ok() { Flow::More } else { Flow::Enough }
    });
    drop(writer);
    match written {
        Err(error) if !matches!(error.kind(), csv::ErrorKind::Io(error) if error.kind() == std::io::ErrorKind::BrokenPipe) => {
            Err(error)
        }
        _ => Ok(Reply { status: Status::Done, body: Body::Verbatim(String::from_utf8_lossy(&held).into()) }),
    }
}
