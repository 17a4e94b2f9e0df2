//! A table with a row for each crossing or round trip, whose cells are parted by bars, tabs or several spaces.

use super::lines::check_numbers;
use super::literal::Value;
use super::records::{self, Field, Record};
use super::step::Part;
use super::{Passage, Reader, Reading, unreadable};
use crate::answer::proposal::Proposal;

fn cells(line: Passage) -> Vec<Passage> {
    if line.text.contains('|') {
        let inside =
            line.text.strip_prefix('|').map_or(line.text, |rest| rest.strip_suffix('|').unwrap_or(rest));
        line.part(inside).split("|").map(Passage::trim).collect()
    } else {
        let cells = line.split("\t").flat_map(|cell| cell.split("  ")).map(Passage::trim);
        cells.filter(|cell| !cell.text.is_empty()).collect()
    }
}

/// Whether the last two columns are the way over and the way back.
fn has_round_trips(headings: &[Passage]) -> bool {
    let is_among =
        |heading: &Passage, words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(heading.text));
    matches!(headings, [.., over, back] if is_among(over, &["over", "across", "forward"]) && is_among(back, &["back", "return"]))
}

/// `None` if the first line is not a row of headings.
pub fn read<'a>(
    reader: &Reader,
    mut lines: impl Iterator<Item = Passage<'a>>,
) -> Option<Reading<Vec<Proposal>>> {
    const MOST_COLUMNS: usize = 30;
    let headings =
        Some(cells(lines.next()?)).filter(|headings| (2..=MOST_COLUMNS).contains(&headings.len()))?;
    let trips = if has_round_trips(&headings) { 2 } else { 0 };
    let fields = headings[..headings.len() - trips].iter().map(|&heading| Field::of(reader.names, heading));
    let fields: Vec<Field> = fields
        .collect::<Option<_>>()
        .filter(|fields: &Vec<_>| trips == 0 || fields.iter().all(|&field| field == Field::Number))?;
    let rows: Vec<(Passage, Vec<Value>)> =
        lines.map(|line| (line, cells(line).into_iter().map(Value::bare).collect())).collect();
    let (last, last_cells) = rows.last()?;
    if let Some((line, _)) = rows.iter().find(|(_, cells)| cells.len() != headings.len()) {
        return Some(unreadable(line.span(), "this row does not have a cell under each heading"));
    }
    if trips == 0 {
        let records = rows.iter().map(|(line, cells)| Record {
            span: line.span(),
            fields: fields.iter().copied().zip(cells).collect(),
        });
        return Some(records::plan(reader, &records.collect::<Vec<_>>()));
    }
    // "None" there could be a return with nobody, or no return.
    if last_cells.last()?.text()?.text.contains(char::is_alphanumeric) {
        return Some(unreadable(last.span(), "the last round trip must have no way back"));
    }
    let numbers = rows.iter().map(|(line, cells)| {
        (cells[0].text().map(|cell| cell.text.parse().unwrap_or(usize::MAX)), line.span())
    });
    let crossings = rows.iter().flat_map(|(_, cells)| &cells[fields.len()..]).take(2 * rows.len() - 1);
    let records: Vec<_> = crossings
        .map(|cell| Record { span: cell.span, fields: vec![(Field::Part(Part::Step), cell)] })
        .collect();
    Some(check_numbers(numbers.filter(|_| !fields.is_empty())).and_then(|()| records::plan(reader, &records)))
}
