//! The answers to mark: a folder of files, JSON Lines or a spreadsheet. A bad row becomes a row that says why.

use std::path::Path;

use serde_json::Value;
use serde_json::value::RawValue;

use super::columns::{Columns, Heading};
use super::folder::files_in;
use super::intake::{Halt, Intake, MAX_BATCH_BYTES};
use super::json_lines::json_lines;
use super::row::{Id, Row};
use super::spreadsheet::{self, Unusable};
use crate::answer::MAX_PLAN_BYTES;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::encoding;
use crate::base::files;
use crate::base::words;
use crate::cli::input::Input;

const COLUMN_OPTIONS: &str = "--id-column and --answer-column";

fn in_folder(input: &mut Input, folder: &Path, intake: &mut Intake) -> Result<Vec<Row>, Halt> {
    let (mut rows, mut size) = (Vec::new(), 0);
    for file in files_in(input, folder)? {
        let answer = files::read_any_text(&file, MAX_PLAN_BYTES);
        let bytes = answer.as_ref().map_or(0, String::len);
        size += bytes;
        intake.hold_row(bytes)?;
        if size > MAX_BATCH_BYTES {
            let why =
                format!("the answers are over {} MiB together; mark them in parts", MAX_BATCH_BYTES >> 20);
            return Ok(input.refuse(why)?);
        }
        rows.push(Row { id: Id::of_file(&file), answer });
    }
    Ok(rows)
}

fn field<'a>(row: &'a Value, heading: &Heading) -> Option<&'a Value> {
    row.as_object()?.iter().find_map(|(key, value)| heading.is(key).then_some(value))
}

fn of_json(number: usize, value: serde_json::Result<Value>, columns: &Columns) -> Row {
    let field = |heading| field(value.as_ref().ok()?, heading);
    let id = field(&columns.id).and_then(Id::of);
    let answer = match (&value, &id, field(&columns.answer)) {
        (Err(error), ..) => Err(format!("line {number} is broken JSON at column {}", error.column())),
        (_, None, _) => Err(format!("line {number} has no {}", columns.id.quoted())),
        (_, _, None) => Err(format!("line {number} has no {}", columns.answer.quoted())),
        (_, _, Some(Value::String(text))) => Ok(encoding::with_plain_line_ends(text)),
        (_, _, Some(Value::Null)) => Ok(String::new()),
        (_, _, Some(list)) => Ok(list.to_string()),
    };
    Row { id: id.unwrap_or(Id::of_line(number)), answer }
}

/// Reading ends after `most` rows.
pub(super) fn in_text(text: &str, columns: &Columns, most: usize) -> Result<Vec<Row>, Diagnostic> {
    let whole = text;
    let text = &text[encoding::inside_code_fence(text)];
    let as_lines =
        || json_lines(text).take(most).map(|(number, value)| of_json(number, value, columns)).collect();
    let has_answer = |row: Value| field(&row, &columns.answer).is_some();
    if text.trim().is_empty() || text.trim_start().starts_with('{') {
        return Ok(as_lines());
    }
    if text.trim_start().starts_with('[')
        && let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(text)
    {
        let row =
            |(number, item): (usize, &RawValue)| of_json(number, serde_json::from_str(item.get()), columns);
        return Ok((1..=most).zip(items).map(row).collect());
    }
    match spreadsheet::rows(text, columns, most) {
        Ok(rows) => Ok(rows),
        // These are JSON Lines after all, and only their first line is bad.
        Err(_) if json_lines(text).any(|(_, row)| row.is_ok_and(has_answer)) => Ok(as_lines()),
        Err(Unusable::Ambiguous { line, heading }) => {
            let at = whole.split_inclusive('\n').take(line - 1).map(str::len).sum();
            let message = format!("several columns fit the heading {}", heading.quoted());
            Err(Diagnostic::error(Span::at(at), message).help("write more of it, or rename the others"))
        }
        Err(Unusable::NoHeadings { likely_headings }) => {
            let (id, answer) = (columns.id.quoted(), columns.answer.quoted());
            let help = if likely_headings.len() > 1 {
                let found = words::list(likely_headings.iter().map(|cell| words::quoted(cell)), "and");
                format!("if {found} are the headings, choose two with {COLUMN_OPTIONS}")
            } else {
                "answers are CSV or JSON Lines with those two, or a folder; `verify` judges one file".into()
            };
            let message = format!("no row has the headings {id} and {answer}");
            Err(Diagnostic::error(Span::at(0), message).help(help))
        }
    }
}

pub fn read(
    input: &mut Input,
    path: &Path,
    columns: &Columns,
    intake: &mut Intake,
) -> Result<Vec<Row>, Halt> {
    let mut rows = if path.is_dir() {
        in_folder(input, path, intake)?
    } else {
        let source = input.read_any_text(path, intake.most_bytes(path)?)?;
        let most = intake.most_rows(&source.text);
        let rows = in_text(&source.text, columns, most + 1).or_else(|error| input.fail(&source, error))?;
        if rows.len() > most {
            return Err(Halt::OutOfMemory);
        }
        rows.iter().try_for_each(|row| intake.hold_row(row.answer.as_ref().map_or(0, String::len)))?;
        if let Some(Row { answer: Err(why), .. }) = rows.first()
            && rows.iter().all(|row| row.answer.is_err())
        {
            input.warn(format!("no row can be marked: {why}; {COLUMN_OPTIONS} choose other fields"));
        }
        rows
    };
    if rows.is_empty() {
        input.warn(format!("{} holds no answers", path.display()));
    }
    for row in rows.iter_mut().filter(|row| row.answer.as_ref().is_ok_and(|text| text.len() > MAX_PLAN_BYTES))
    {
        row.answer = Err(format!("the answer is over {} MiB", MAX_PLAN_BYTES >> 20));
    }
    Ok(rows)
}
