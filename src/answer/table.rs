//! A Markdown table with a row for each crossing. Its headings say which columns tell the crossing.

use super::crew::{Mention, Who};
use super::lexicon::Lexicon;
use super::limits::LONGEST_LINE;
use super::outline::Line;
use super::pieces::Mark;
use super::positions::{self, Banks};
use super::proposal::Reading;
use super::steps::{self, Item, Layout};
use super::tokens::{Style, Token, tokens};
use super::vocabulary::{Verb, Word};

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
        && line.text.contains('|')
        && line.text.chars().all(|letter| "|-: ".contains(letter))
}

/// How many of these lines make a table, from the first on.
pub fn length(lines: &[Line]) -> Option<usize> {
    (lines.len() > 2
        && lines[..3].iter().all(|line| line.text.contains('|') && line.text.len() <= LONGEST_LINE)
        && is_divider(&lines[1]))
    .then(|| {
        lines.iter().take_while(|line| line.text.contains('|') && line.text.len() <= LONGEST_LINE).count()
    })
}

/// A row as one step. A number alone says nothing, unless its column counts a family.
fn told(line: &Line, columns: &[Column]) -> String {
    let cell = |(cell, column): (&str, &Column)| match (column, cell.trim_matches(['*', '.']).parse::<f64>())
    {
        (Column::Crossing, Err(_)) => Some(format!("{cell} ")),
        (Column::Count(family), Ok(count)) => Some(format!("{count} {family} ")),
        (Column::Destination, _) => Some(format!("to {cell} ")),
        _ => None,
    };
    cells(line.text).zip(columns).filter_map(cell).collect()
}

fn by_crossings(lexicon: &Lexicon, rows: &[Line], columns: &[Column]) -> Option<Reading> {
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

fn by_banks(lexicon: &Lexicon, rows: &[Line], columns: &[Column]) -> Option<Reading> {
    let banks = |line: &Line| {
        let bank_cells = cells(line.text).zip(columns).filter(|(_, column)| **column == Column::Bank);
        let groups = bank_cells.map(|(cell, _)| positions::group(&tokens(lexicon, cell, Style::Notation)));
        Some(Banks { groups: groups.collect::<Option<_>>()?, at: line.at })
            .filter(|banks| banks.is_whole(lexicon))
    };
    Some(positions::plan(lexicon, &rows.iter().map(banks).collect::<Option<Vec<_>>>()?))
}

pub fn read(lexicon: &Lexicon, lines: &[Line]) -> Option<Reading> {
    let columns: Vec<Column> =
        cells(lines[0].text).take(30).map(|heading| column(lexicon, heading)).collect();
    match by_crossings(lexicon, &lines[2..], &columns) {
        Some(Ok(plan)) => Some(Ok(plan)),
        doubted => by_banks(lexicon, &lines[2..], &columns)
            .filter(|plan| plan.is_ok() || doubted.is_none())
            .or(doubted),
    }
}
