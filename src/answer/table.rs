//! A table with a row for each crossing or round trip. Its headings say which columns tell the crossing.

use std::collections::BTreeSet;

use super::crew::{Mention, Who};
use super::doubt::Doubt;
use super::english::Heading;
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::limits::LONGEST_LINE;
use super::lines::Line;
use super::pieces::Mark;
use super::positions::{self, Banks};
use super::proposal::Reading;
use super::steps;
use super::tokens::{Style, Token, named_in, tokens};
use super::vocabulary::{Verb, Word};

pub const MOST_COLUMNS: usize = 30;

pub struct Row<'a> {
    /// The offset in the text.
    pub at: usize,
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// `None` for a cell that is empty, or has only a dash.
    fn cell(&self, index: usize) -> Option<&'a str> {
        self.cells.get(index).copied().filter(|cell| cell.contains(char::is_alphanumeric))
    }
}

#[derive(PartialEq, Eq)]
enum Column {
    /// Who crosses, or how.
    Crossing,
    /// How many of the family with this name cross.
    Count(String),
    /// Where to.
    Destination,
    Bank,
    Other,
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim();
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line).split('|').map(str::trim)
}

fn column(lexicon: &Lexicon, heading: &str) -> Column {
    const OTHER: [&str; 16] = [
        "total",
        "cumulative",
        "cost",
        "note",
        "notes",
        "comment",
        "comments",
        "why",
        "reason",
        "safe",
        "valid",
        "check",
        "explanation",
        "from",
        "running",
        "location",
    ];
    let tokens = tokens(lexicon, heading, Style::English);
    let has = |word| tokens.contains(&Token::Word(word));
    let mut words = heading.split(|letter: char| !letter.is_alphabetic());
    if has(Word::Time) || words.any(|word| OTHER.iter().any(|other| other.eq_ignore_ascii_case(word))) {
        Column::Other
    } else if tokens == [Token::Word(Word::To)] {
        Column::Destination
    } else if has(Word::Side)
        || has(Word::Near)
        || has(Word::Far)
        || tokens.iter().any(|token| matches!(token, Token::Place(_)))
    {
        if has(Word::Boat) { Column::Other } else { Column::Bank }
    } else if let Some(Token::Names(mentions)) = tokens.first()
        && let [Mention { who: Who::AnyOf(group), .. }] = mentions[..]
    {
        // With no more said, the numbers may be those who are left.
        if tokens.len() > 1 { Column::Count(lexicon.group(group).name.clone()) } else { Column::Other }
    } else {
        Column::Crossing
    }
}

fn is_divider(line: &Line) -> bool {
    line.text.contains('-')
        && line.text.contains(['|', '+'])
        && line.text.chars().all(|letter| "|+-: ".contains(letter))
}

/// The table with `|` between its cells that these lines start with, headings first and without its divider.
pub fn rows_with_bars<'a>(lines: &[Line<'a>]) -> Option<Vec<Row<'a>>> {
    let has_bars = |line: &&Line| line.text.contains('|') && line.text.len() <= LONGEST_LINE;
    let [top, divider, body @ ..] = lines else { return None };
    let row = |line: &Line<'a>| Row { at: line.at, cells: cells(line.text).take(MOST_COLUMNS).collect() };
    (has_bars(&top) && is_divider(divider) && body.first().filter(has_bars).is_some())
        .then(|| [top].into_iter().chain(body.iter().take_while(has_bars)).map(row).collect())
}

/// What is in the brackets of `3 (→)`.
fn without_step_number(cell: &str) -> &str {
    let rest = cell.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let inside = rest.trim_start().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    inside.filter(|_| rest.len() < cell.len()).unwrap_or(cell)
}

/// A row as one step. A number alone says nothing, unless its column counts a family.
fn told(row: &Row, columns: &[Column]) -> String {
    let cell = |(cell, column): (&&str, &Column)| match (column, cell.trim_matches(['*', '.']).parse::<f64>())
    {
        (Column::Crossing, Err(_)) => Some(format!("{} ", without_step_number(cell))),
        (Column::Count(family), Ok(count)) => Some(format!("{count} {family} ")),
        (Column::Destination, _) => Some(format!("to {cell} ")),
        _ => None,
    };
    row.cells.iter().zip(columns).filter_map(cell).collect()
}

/// A table whose rows are round trips, with a column for the way over and one for the way back.
fn by_round_trips(lexicon: &Lexicon, headings: &Row, rows: &[Row], columns: &[Column]) -> Option<Reading> {
    let column_of = |wanted: Heading| {
        let is_wanted = |&index: &usize| way(lexicon, headings.cells[index]) == Some(wanted);
        let mut found = (0..headings.cells.len()).filter(is_wanted);
        found.next().filter(|_| found.next().is_none())
    };
    let (over, back) =
        column_of(Heading::Over).zip(column_of(Heading::Back)).filter(|(over, back)| over < back)?;
    let last = rows.last()?;
    // "None" at the end may be a return with nobody, or no return.
    if last.cell(back).is_some_and(|cell| named_in(lexicon, cell).is_empty()) {
        return Some(Err(Doubt::NotUnderstood.at(last.at)));
    }
    if may_show_banks(lexicon, rows, columns, [over, back]) {
        return Some(Err(Doubt::NotUnderstood.at(headings.at)));
    }
    let step = |row: &Row, index: usize, word: &str| Some(format!("{} {word}", row.cell(index)?));
    let texts: Vec<[Option<String>; 2]> =
        rows.iter().map(|row| [step(row, over, "over"), step(row, back, "back")]).collect();
    let items = rows
        .iter()
        .zip(&texts)
        .flat_map(|(row, texts)| texts.iter().flatten().map(|text| Item { at: row.at, lines: vec![text] }));
    Some(steps::read(lexicon, &items.collect::<Vec<_>>(), Layout::Listed)?.reading)
}

/// Whether a pair of columns such as "Across the river" and "Back home" may say who is where, and not who crosses.
/// Together they then name the same in every row, or another column has the crews.
fn may_show_banks(lexicon: &Lexicon, rows: &[Row], columns: &[Column], pair: [usize; 2]) -> bool {
    let names = |row: &Row, index: usize| named_in(lexicon, row.cell(index).unwrap_or_default());
    let in_pair = |row: &Row| pair.iter().flat_map(|&index| names(row, index)).collect::<BTreeSet<Who>>();
    let mut others =
        (0..columns.len()).filter(|index| columns[*index] == Column::Crossing && !pair.contains(index));
    (rows.len() > 1 && rows.windows(2).all(|near| in_pair(&near[0]) == in_pair(&near[1])))
        || others.any(|index| rows.iter().any(|row| !names(row, index).is_empty()))
}

/// The way that a heading such as "Across" or "Return trip" names.
fn way(lexicon: &Lexicon, heading: &str) -> Option<Heading> {
    let tokens = tokens(lexicon, heading, Style::English);
    let named = |token: &Token| match token {
        Token::Word(Word::Over) => Some(Heading::Over),
        Token::Word(Word::Back | Word::Verb(Verb::Return, _)) => Some(Heading::Back),
        _ => None,
    };
    let is_of_other = |token: &Token| matches!(token, Token::Word(Word::Time | Word::Side | Word::After));
    tokens.iter().find_map(named).filter(|_| !tokens.iter().any(is_of_other))
}

fn by_crossings(lexicon: &Lexicon, rows: &[Row], columns: &[Column]) -> Option<Reading> {
    let texts: Vec<String> = rows.iter().map(|row| told(row, columns)).collect();
    // A first row may show the start, and a last one the total.
    let is_step = |text: &String| {
        tokens(lexicon, text, Style::English).iter().any(|token| {
            matches!(
                token,
                Token::Names(_)
                    | Token::Word(Word::Alone | Word::Back | Word::Verb(Verb::Return, _))
                    | Token::Mark(Mark::Arrow(_))
            )
        })
    };
    let steps = texts.iter().position(is_step)?..=texts.iter().rposition(is_step)?;
    let items: Vec<Item> = steps.map(|row| Item { at: rows[row].at, lines: vec![&texts[row]] }).collect();
    Some(steps::read(lexicon, &items, Layout::Listed)?.reading)
}

fn by_banks(lexicon: &Lexicon, rows: &[Row], columns: &[Column]) -> Option<Reading> {
    let banks = |row: &Row| {
        let bank_cells = row.cells.iter().zip(columns).filter(|(_, column)| **column == Column::Bank);
        let groups = bank_cells.map(|(cell, _)| positions::group(&tokens(lexicon, cell, Style::Notation)));
        Some(Banks { groups: groups.collect::<Option<_>>()?, at: row.at })
            .filter(|banks| banks.is_whole(lexicon))
    };
    Some(positions::plan(lexicon, &rows.iter().map(banks).collect::<Option<Vec<_>>>()?))
}

/// The first row holds the headings.
pub fn read(lexicon: &Lexicon, rows: &[Row]) -> Option<Reading> {
    let (headings, rows) = rows.split_first()?;
    let columns: Vec<Column> = headings.cells.iter().map(|heading| column(lexicon, heading)).collect();
    match by_round_trips(lexicon, headings, rows, &columns).or_else(|| by_crossings(lexicon, rows, &columns))
    {
        Some(Ok(plan)) => Some(Ok(plan)),
        doubted => {
            by_banks(lexicon, rows, &columns).filter(|plan| plan.is_ok() || doubted.is_none()).or(doubted)
        }
    }
}
