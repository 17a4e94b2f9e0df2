//! Plans in brackets: lists of crews or of positions, and runs of count vectors such as `(0,2)` or `(3,3,L)`.

use std::ops::Range;

use hashbrown::HashSet;

use super::brackets::{self, Bracket, Found, Value};
use super::choice::{self, Candidate, Form};
use super::crew::Who;
use super::doubt::{Doubt, Placed};
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::limits::{MAX_ITEMS, MOST_STEPS};
use super::list_item::Move;
use super::positions::{self, Banks};
use super::proposal::{Proposal, Reading, Stated};
use super::steps;
use super::tokens::{Style, Token, tokens};
use super::vectors::Run;

/// A list with a group for each place, in which everybody stands once.
fn banks(lexicon: &Lexicon, value: &Value, at: usize) -> Option<Banks> {
    let Value::List(_, parts) = value else { return None };
    let group = |part: &Value| {
        let part = match part {
            Value::Entry(name, value)
                if tokens(lexicon, &name.replace('_', " "), Style::English)
                    .iter()
                    .any(|token| matches!(token, Token::Place(_))) =>
            {
                value
            }
            Value::List(..) => part,
            _ => return None,
        };
        Move::of(lexicon, part).filter(|found| found.unknown_names.is_empty()).map(|found| found.crew)
    };
    let has_room = parts.len() <= lexicon.scenario.places.len() + 3;
    Some(Banks { groups: parts.iter().filter(|_| has_room).filter_map(group).collect(), at })
        .filter(|banks| banks.is_whole(lexicon))
}

fn crews(lexicon: &Lexicon, items: &[Value]) -> Option<Vec<Stated>> {
    let moves: Vec<Move> = items.iter().map(|item| Move::of(lexicon, item)).collect::<Option<_>>()?;
    let known: usize = moves.iter().map(|found| found.crew.iter().count()).sum();
    let stated = |Move { crew, unknown_names, from, to, raft, .. }: &Move| {
        let proposal = Proposal { from: *from, to: *to, raft: *raft, ..lexicon.proposal(crew) };
        proposal.unless_unknown(unknown_names, lexicon.scenario)
    };
    (known > moves.iter().map(|found| found.unknown_names.len()).sum())
        .then(|| moves.iter().map(stated).collect())
}

/// A list of texts, each a step: `[goat, nothing, wolf]`, `["Ann and Bob cross", "Ann returns"]`.
fn texts(lexicon: &Lexicon, items: &[Value], at: usize) -> Option<Reading> {
    fn text<'a>(item: &'a Value) -> Option<&'a str> {
        match item {
            Value::Text(text) => Some(text),
            Value::List(Bracket::Curly, entries) => entries.iter().find_map(|entry| match entry {
                Value::Entry(name, value) if ["action", "description", "move"].contains(&&**name) => {
                    text(value)
                }
                _ => None,
            }),
            _ => None,
        }
    }
    let items: Vec<Item> =
        items.iter().map(|item| Some(Item { at, lines: vec![text(item)?] })).collect::<Option<_>>()?;
    let reading = steps::read(lexicon, &items, Layout::Listed).filter(|_| items.len() > 2)?.reading;
    // `[M, M, C]` is a crew or a bank, and no plan.
    let is_one_crew = lexicon.sole_rower.is_none()
        && reading.as_ref().is_ok_and(|plan| plan.iter().flatten().all(|proposal| proposal.size() == 1));
    (!is_one_crew).then_some(reading)
}

fn plan(lexicon: &Lexicon, value: &Value, at: usize) -> Option<Reading> {
    let (bracket, items) = match value {
        Value::List(bracket, items) if (1..=MOST_STEPS).contains(&items.len()) => (*bracket, items),
        Value::Entry(_, value) => return plan(lexicon, value, at),
        _ => return None,
    };
    let is_nested = items.iter().all(|item| matches!(item, Value::List(..)));
    if bracket == Bracket::Curly || (is_nested && items.len() == 1 && bracket == Bracket::Round) {
        return items.iter().rev().find_map(|item| plan(lexicon, item, at));
    }
    if !is_nested {
        return texts(lexicon, items, at).filter(|_| bracket == Bracket::Square);
    }
    let mut run = Run::default();
    if items.iter().all(|item| run.push(lexicon, item, at..at)) {
        return run.read(lexicon);
    }
    if let Some(positions) = items.iter().map(|item| banks(lexicon, item, at)).collect::<Option<Vec<_>>>() {
        return Some(positions::plan(lexicon, &positions));
    }
    // One position is not a plan of two crossings.
    banks(lexicon, value, at)
        .is_none()
        .then(|| crews(lexicon, items).map(Ok).or_else(|| texts(lexicon, items, at)))?
}

/// Whether a bracket names the families in another order than the file's, as a key to the vectors.
fn is_other_order(lexicon: &Lexicon, value: &Value) -> bool {
    let Value::List(Bracket::Round | Bracket::Square, items) = value else { return false };
    let named = |item: &Value| match item {
        Value::Text(text) => {
            tokens(lexicon, &text.replace('_', " "), Style::Notation).iter().flat_map(Token::named).next()
        }
        _ => None,
    };
    let kinds = lexicon.scenario.kinds.len();
    let order: Vec<Who> = items.iter().take(kinds).map_while(named).collect();
    order.len() == kinds
        && items.len() <= kinds + 1
        && (0..kinds).all(|kind| order.contains(&lexicon.of_kind(kind)))
        && (0..kinds).any(|kind| order[kind] != lexicon.of_kind(kind))
}

/// Whether a value is a list of count vectors, or has one within it.
fn holds_vectors(lexicon: &Lexicon, value: &Value) -> bool {
    match value {
        Value::List(_, items) => {
            items.first().is_some_and(|first| Run::default().push(lexicon, first, 0..0))
                || items.iter().any(|item| holds_vectors(lexicon, item))
        }
        Value::Entry(_, value) => holds_vectors(lexicon, value),
        Value::Text(_) => false,
    }
}

/// Whether `...` stands for some of its items.
fn has_gap(value: &Value) -> bool {
    let is_dots =
        |item: &Value| matches!(item, Value::Text(text) if text.contains("...") || text.contains('…'));
    matches!(value, Value::List(_, items) if items.iter().any(is_dots))
}

fn begins_like_plan(lexicon: &Lexicon, value: &Value) -> bool {
    let Value::List(Bracket::Square, items) = value else { return false };
    matches!(items.first(), Some(first @ Value::List(..)) if Move::of(lexicon, first).is_some_and(|first| !first.crew.is_empty()))
}

/// The code fences that hold a loop, in the order of the text.
fn programs(text: &str) -> Vec<Range<usize>> {
    let is_loop = |line: &str| {
        let line = line.trim();
        (line.starts_with("for ") || line.starts_with("while ")) && line.contains([':', '{'])
    };
    let fences: Vec<usize> = text.match_indices("```").map(|(at, _)| at).take(MAX_ITEMS).collect();
    let blocks = fences.chunks_exact(2).map(|pair| pair[0]..pair[1]);
    blocks.filter(|block| text[block.clone()].lines().any(is_loop)).collect()
}

/// A program that searches for a plan lists the crews that may cross, each once: `for move in [(1,0), (2,0), …]`.
fn is_choice_of_a_search(programs: &[Range<usize>], at: usize, reading: &Reading) -> bool {
    const MOST_CHOICES: usize = 40;
    let program = programs.get(programs.partition_point(|program| program.end <= at));
    let has_no_repeat = |crews: &Vec<Stated>| {
        crews.len() <= MOST_CHOICES && (1..crews.len()).all(|index| !crews[..index].contains(&crews[index]))
    };
    program.is_some_and(|program| program.contains(&at)) && reading.as_ref().is_ok_and(has_no_repeat)
}

/// Every list and every run of vectors in a text that tries to be a plan.
pub fn candidates(lexicon: &Lexicon, text: &str) -> Result<Vec<Candidate>, Placed> {
    let (mut found, mut runs, mut has_other_order) = (Vec::new(), Vec::<Run>::new(), false);
    let (mut vector_lists, programs) = (HashSet::new(), programs(text));
    let mut values = brackets::values(text, MAX_ITEMS);
    for Found { range, value, is_closed } in lexicon.while_in_time(values.by_ref()) {
        choice::forget_oldest(&mut found);
        if let Some(reading) = is_closed.then(|| plan(lexicon, &value, range.start)).flatten() {
            if is_choice_of_a_search(&programs, range.start, &reading) {
                continue;
            }
            vector_lists.extend(holds_vectors(lexicon, &value).then_some(range.start));
            found.push(Candidate { range, form: Form::List, reading });
            continue;
        }
        if !is_closed || has_gap(&value) {
            let reading = Err(Doubt::Incomplete.at(range.start));
            found.extend(begins_like_plan(lexicon, &value).then_some(Candidate {
                range,
                form: Form::CutOff,
                reading,
            }));
            continue;
        }
        has_other_order |= lexicon.scenario.kinds.len() <= 20 && is_other_order(lexicon, &value);
        // Crews and positions may take turns, as in "(0,2) gives (3,1,R)", so two runs are open at once.
        let joins =
            |run: &mut Run| run.goes_on_at(text, range.start) && run.push(lexicon, &value, range.clone());
        if !runs.iter_mut().rev().take(2).any(joins) {
            runs.drain(..runs.len().saturating_sub(100));
            let mut run = Run::default();
            runs.extend(run.push(lexicon, &value, range).then_some(run));
        }
    }
    if values.is_full() {
        return Err(Doubt::TooLong.at(0));
    }
    if has_other_order {
        for list in found.iter_mut().filter(|list| vector_lists.contains(&list.range.start)) {
            list.reading = Err(Doubt::OrderOfCounts.at(list.range.start));
        }
    } else {
        found.extend(of_runs(lexicon, text, &runs));
    }
    Ok(found)
}

/// One or two vectors are no plan, unless they are the whole text. On a line of their own, they may be a part of
/// a longer run that a remark has cut off.
fn of_runs(lexicon: &Lexicon, text: &str, runs: &[Run]) -> Vec<Candidate> {
    let whole_text = text.len() - text.trim_start().len()..text.trim_end().len();
    let (plans, short): (Vec<&Run>, Vec<&Run>) =
        runs.iter().partition(|run| run.len() > 2 || run.range() == whole_text);
    let starts_line = |run: &&Run| {
        let mut before = text[..run.range().start].chars().rev().take_while(|&letter| letter != '\n');
        !before.any(char::is_alphabetic)
    };
    let strays: Vec<&Run> = short.into_iter().filter(starts_line).collect();
    let candidate = |run: &Run| {
        let reading = run.read(lexicon)?;
        let stray = strays.iter().find(|stray| stray.could_be_part_of(run));
        let reading = stray.map_or(reading, |stray| Err(Doubt::Incomplete.at(stray.range().start)));
        Some(Candidate { range: run.range(), form: Form::Vectors, reading })
    };
    plans.into_iter().filter_map(candidate).collect()
}
