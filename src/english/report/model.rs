//! The answer to a SABR model, and its boards, in words.

use super::layout::{Line, Report};
use crate::base::words::count;
use crate::sabr::{Answer, Model, Run, Stages};

pub fn model_headline(answer: &Answer, stages: Stages) -> String {
    match (&answer.run, stages) {
        (Ok(Some(run)), Stages::Least) => {
            format!("Solved: {}, the fewest possible", count(run.boards.len(), "stage"))
        }
        (Ok(Some(run)), Stages::Exactly(_)) => {
            format!("Solved: {}, as asked", count(run.boards.len(), "stage"))
        }
        (Ok(None), Stages::Least) => "No solution: proved for any number of stages".into(),
        (Ok(None), Stages::Exactly(stages)) => format!("No solution: proved for {}", count(stages, "stage")),
        (Err(stop), _) => super::stopped(*stop),
    }
}

/// A board as rows of cells, each padded to one width. `None` is a gap where the file has dots.
pub fn board(model: &Model, values: &[u32]) -> Vec<Vec<(Option<usize>, String)>> {
    const MAX_GAP: usize = 16;
    let width = model
        .cells
        .iter()
        .flat_map(|cell| &model.lists[cell.list])
        .take(100_000)
        .map(String::len)
        .max()
        .unwrap_or(1)
        .min(40);
    let cell = |cell: usize| {
        // A dot stands for a character, and a cell takes its symbol and a space.
        let gaps = model.cells[cell].dots.div_ceil(2).min(MAX_GAP);
        let symbol =
            model.lists[model.cells[cell].list].get(values[cell] as usize).map_or("?", String::as_str);
        std::iter::repeat_n((None, " ".repeat(width)), gaps).chain([(Some(cell), format!("{symbol:width$}"))])
    };
    model.rows().map(|row| row.flat_map(cell).collect()).collect()
}

pub fn model_run(model: &Model, run: &Run) -> Report {
    let mut report = Vec::new();
    for (stage, values) in run.boards.iter().enumerate() {
        let fired = stage.checked_sub(1).map(|step| model.labels(&run.steps[step]));
        if fired.as_ref().is_some_and(String::is_empty) {
            continue;
        }
        report.extend([
            Line::BLANK,
            Line::Text(format!(
                "Stage {stage}{}",
                fired.map(|fired| format!(": {fired}")).unwrap_or_default()
            )),
        ]);
        let row = |row: Vec<(Option<usize>, String)>| {
            row.into_iter().fold(" ".to_owned(), |line, cell| line + " " + &cell.1)
        };
        report.extend(board(model, values).into_iter().map(|cells| Line::Row(row(cells).trim_end().into())));
    }
    match run.steps.iter().filter(|fired| fired.is_empty()).count() {
        0 => {}
        idle => report.extend([Line::BLANK, Line::Note(format!("Not shown: {}.", count(idle, "idle step")))]),
    }
    report
}
