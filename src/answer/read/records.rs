//! Crossings that are given in fields: the items of a list, the keys of an object, or the cells of a table.

use super::draft::Draft;
use super::lines::{self, check_numbers};
use super::literal::{Shape, Value};
use super::positions::{self, Banks};
use super::step::Part;
use super::tokens::{Meaning, Token, Word, tokens};
use super::{Passage, Reader, Reading, one_line, unreadable};
use crate::answer::names::{Names, Spelt};
use crate::answer::proposal::{Answer, Crew, Proposal, Stranger, Who};
use crate::base::diagnostic::Span;
use crate::base::words::quoted;
use crate::game::PlaceId;

/// What a key or a heading says of its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The step's number, or else the step.
    Number,
    Part(Part),
    Staying,
    /// Who is at this place afterwards.
    Bank(PlaceId),
    /// How many of a family cross.
    Count(Who),
}

/// Every heading, which the manual prints. `_` stands for a space.
pub const HEADINGS: [(Field, &str); 7] = [
    (Field::Number, "# no step move trip crossing round"),
    (
        Field::Part(Part::Step),
        "crew who who_crosses people passenger passengers cargo item boat action direction route",
    ),
    (Field::Part(Part::Origin), "from"),
    (Field::Part(Part::Destination), "to destination"),
    (Field::Part(Part::Raft), "raft by"),
    (Field::Staying, "stay"),
    (
        Field::Part(Part::Figures),
        "time duration elapsed total total_time cumulative cumulative_time load weight",
    ),
];

impl Field {
    pub fn of(names: &Names, heading: Passage) -> Option<Self> {
        // A unit may follow, as in "Time (min)".
        let name = heading.text.split('(').next().unwrap_or_default().trim();
        let folded = if name == "#" { name.into() } else { Spelt::new(name).folded };
        let known = HEADINGS.iter().find(|(_, all)| all.split(' ').any(|one| one.replace('_', "") == folded));
        let known = known
            .map(|&(field, _)| field)
            .filter(|&field| field == Self::Part(Part::Figures) || !heading.text.contains('('));
        let spaced = heading.text.replace('_', " ");
        known.or_else(|| {
            let words = tokens(names, Passage { text: &spaced, ..heading }).ok()?;
            let (first, rest) = words.split_first()?;
            let ends_in = |allowed: &[Word]| rest.iter().all(|word| word.may_be(allowed));
            first.meanings.iter().find_map(|meaning| match *meaning {
                Meaning::Place(place) if ends_in(&[Word::Bank]) => Some(Self::Bank(place)),
                Meaning::Singular(who @ Who::AnyOf(_)) | Meaning::Plural(who @ Who::AnyOf(_))
                    if ends_in(&[Word::Aboard, Word::In, Word::Gear, Word::Crossings]) =>
                {
                    Some(Self::Count(who))
                }
                _ => None,
            })
        })
    }
}

/// One crossing, or one position, or both.
pub struct Record<'a> {
    pub span: Span,
    pub fields: Vec<(Field, &'a Value<'a>)>,
}

fn is_null(text: &str) -> bool {
    ["null", "None"].contains(&text)
}

fn is_blank(text: &str) -> bool {
    text.chars().all(|letter| "-–— ".contains(letter)) || is_null(text)
}

/// Reads a text, or each text of a list. A whole name is taken as it stands, however odd.
fn read_into(reader: &Reader, draft: &mut Draft, part: Part, value: &Value) -> Reading<()> {
    let (names, stated) = (reader.names, &mut draft.stated);
    let is_of_crew = matches!(part, Part::Step | Part::Crew | Part::Bank);
    let Some(text) = value.text() else {
        // One list may stand within another, beside its direction.
        let is_one_crew = |items: &&[Value]| match items.iter().filter(|item| item.text().is_none()).count() {
            0 => true,
            lists => lists == 1 && items.len() > 1,
        };
        let items = value.items().filter(is_one_crew).filter(|_| is_of_crew);
        let Some(items) = items else {
            return unreadable(value.span, "a name or a list of names should stand here");
        };
        draft.has_subject = true;
        return items.iter().try_for_each(|item| read_member(reader, draft, part, item));
    };
    let set = |slot: &mut Option<usize>, found: Option<usize>| {
        slot.is_none() && found.is_some_and(|found| slot.replace(found).is_none())
    };
    let is_exact = match part {
        Part::Origin => set(&mut stated.from, names.places.exact(text.text)),
        Part::Destination => set(&mut stated.to, names.places.exact(text.text)),
        Part::Raft => set(&mut stated.raft, names.rafts.exact(text.text)),
        Part::Figures => false,
        Part::Step | Part::Crew | Part::Bank => {
            let entity = names.entities.exact(text.text);
            entity.inspect(|&entity| stated.crew.add(Who::One(entity), 1)).is_some()
        }
    };
    draft.has_subject |= is_of_crew && (is_exact || is_null(text.text));
    if is_exact || is_blank(text.text) { Ok(()) } else { draft.read(reader, part, text) }
}

/// In a list, even several unknown words can only be somebody's name.
fn read_member(reader: &Reader, draft: &mut Draft, part: Part, item: &Value) -> Reading<()> {
    let names = reader.names;
    let is_stranger = |name: &Passage| {
        let is_unknown = |word: &Token| {
            word.meanings == [Meaning::Unknown] && word.written.text.starts_with(char::is_alphabetic)
        };
        part == Part::Step
            && names.entities.exact(name.text).is_none()
            && !is_blank(name.text)
            && tokens(names, *name).is_ok_and(|words| !words.is_empty() && words.iter().all(is_unknown))
            && names.nearest(name.text).is_none()
    };
    match item.text().filter(is_stranger) {
        Some(name) => draft.stated.strangers.push(Stranger::Entity(name.text.trim().into())),
        None => read_into(reader, draft, part, item)?,
    }
    Ok(())
}

fn crew(reader: &Reader, part: Part, value: &Value) -> Reading<Crew> {
    let mut draft = Draft::default();
    read_into(reader, &mut draft, part, value).map(|()| draft.stated.crew)
}

/// What one record says.
#[derive(Default)]
struct Entry {
    number: Option<usize>,
    crossing: Option<Proposal>,
    banks: Option<Banks>,
}

fn entry(reader: &Reader, record: &Record) -> Reading<Entry> {
    reader.tick()?;
    let (names, mut draft, mut entry) = (reader.names, Draft::default(), Entry::default());
    let has_banks = record.fields.iter().any(|field| matches!(field.0, Field::Bank(_)));
    for &(field, value) in &record.fields {
        let text = value.text().map(|text| text.text.trim_end_matches('.'));
        let is_start = has_banks && text.is_some_and(|text| text.eq_ignore_ascii_case("start"));
        let before = draft.stated.crew.clone();
        match (field, text.and_then(|text| text.parse().ok())) {
            (Field::Number, Some(number)) => entry.number = Some(number),
            (Field::Number | Field::Part(Part::Step), _) if is_start => {}
            (Field::Number, None) => read_into(reader, &mut draft, Part::Step, value)?,
            (Field::Part(part), _) => read_into(reader, &mut draft, part, value)?,
            (Field::Staying, _) => draft.stated.stay = Some(crew(reader, Part::Crew, value)?),
            (Field::Bank(place), _) => {
                let banks = entry.banks.get_or_insert_with(|| Banks::empty(names, record.span));
                banks.groups[place] = crew(reader, Part::Bank, value)?;
            }
            (Field::Count(who), Some(count)) => {
                draft.has_subject = true;
                draft.stated.crew.add(who, count);
            }
            (Field::Count(_), None) => return unreadable(value.span, "a count should stand here"),
        }
        let adds_twice = match field {
            Field::Count(who) => before.count(who) > 0,
            _ => !before.is_empty() && before != draft.stated.crew,
        };
        if adds_twice {
            return unreadable(value.span, "the crew is given twice, or in two parts");
        }
    }
    if entry.banks.is_none() || !draft.is_empty() {
        entry.crossing = Some(draft.finish(names, record.span)?);
    }
    Ok(entry)
}

pub fn plan(reader: &Reader, records: &[Record]) -> Reading<Vec<Proposal>> {
    let entries = records.iter().map(|record| entry(reader, record)).collect::<Reading<Vec<_>>>()?;
    let numbered = entries.iter().zip(records);
    let steps = numbered.skip_while(|(entry, _)| entry.number.is_none() && entry.crossing.is_none());
    check_numbers(steps.map(|(entry, record)| (entry.number, record.span)))?;
    let (mut crossings, mut banks) = (Vec::new(), Vec::new());
    for entry in entries {
        crossings.extend(entry.crossing);
        banks.extend(entry.banks);
    }
    if records.iter().any(|record| record.fields.iter().any(|field| matches!(field.0, Field::Count(_)))) {
        positions::check_are_crews(reader.names, &crossings)?;
    }
    if banks.is_empty() { Ok(crossings) } else { positions::plan(reader.names, &banks, crossings) }
}

/// An object with `crew` is an exact form, which may have notes of its own as long as they name nothing.
fn fields<'a>(names: &Names, entries: &'a [(Value<'a>, Value<'a>)]) -> Reading<Vec<(Field, &'a Value<'a>)>> {
    let is_exact =
        entries.iter().any(|(key, _)| key.text().is_some_and(|key| key.text.eq_ignore_ascii_case("crew")));
    let is_name = |word: &Token| {
        word.may_name()
            || word.meanings.iter().any(|meaning| matches!(meaning, Meaning::Place(_) | Meaning::Raft(_)))
    };
    let names_nothing = |value: &Value| {
        let Some(text) = value.text().map(|text| text.text.replace('_', " ")) else { return false };
        tokens(names, Passage { at: 0, text: &text }).is_ok_and(|words| !words.iter().any(is_name))
    };
    let mut fields = Vec::new();
    for (key, value) in entries {
        let name = key.text().unwrap_or(Passage { at: key.span.start, text: "" });
        let is_note =
            ["note", "comment"].contains(&name.text) || (names_nothing(key) && names_nothing(value));
        match Field::of(names, name) {
            Some(field @ (Field::Part(Part::Step | Part::Figures) | Field::Number)) => {
                fields.push((field, value))
            }
            Some(field) if fields.iter().all(|(known, _)| *known != field) => fields.push((field, value)),
            None if is_exact && is_note => {}
            _ => {
                return unreadable(
                    key.span,
                    format!("{} is no key of a crossing, or is there twice", quoted(name.text)),
                );
            }
        }
    }
    Ok(fields)
}

fn record<'a>(names: &Names, item: &'a Value<'a>) -> Reading<Record<'a>> {
    let is_position = |items: &[Value]| {
        items.len() == names.scenario.places.len() && items.iter().all(|bank| bank.items().is_some())
    };
    let fields = match &item.shape {
        Shape::Object(entries) => fields(names, entries)?,
        Shape::List(items) | Shape::Tuple(items) if is_position(items) => {
            (0..).map(Field::Bank).zip(items).collect()
        }
        _ => vec![(Field::Part(Part::Step), item)],
    };
    Ok(Record { span: item.span, fields })
}

fn list(reader: &Reader, items: &[Value]) -> Reading<Vec<Proposal>> {
    if let Some(plan) = positions::of_vectors(reader, items) {
        return plan;
    }
    let Some(texts) = items.iter().map(Value::text).collect::<Option<Vec<_>>>() else {
        return plan(
            reader,
            &items.iter().map(|item| record(reader.names, item)).collect::<Reading<Vec<_>>>()?,
        );
    };
    let crossing = |text: Passage| {
        lines::crossing(reader, if is_blank(text.text) { Passage { text: "nobody", ..text } } else { text })
    };
    let plan = texts.into_iter().map(crossing).collect::<Reading<Vec<_>>>()?;
    if plan.len() > 1 && !one_line::shows_crossings(&plan) {
        return unreadable(items[0].span, "this list does not show where each crossing ends");
    }
    Ok(plan)
}

/// `{"moves": […]}`, `{"solvable": false}`, or a model's `{"reasoning": "…", "answer": "…"}`.
fn object(reader: &Reader, whole: Span, entries: &[(Value, Value)]) -> Reading<Answer> {
    const ANSWERS: [&str; 6] = ["moves", "plan", "steps", "solution", "answer", "final_answer"];
    const REMARKS: [&str; 6] = ["solvable", "reason", "reasoning", "explanation", "crossings", "time"];
    let is_among = |value: &Value, words: &[&str]| {
        value.text().is_some_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text.text)))
    };
    let says = |key: &str, word: &str| {
        entries.iter().any(|(one, value)| is_among(one, &[key]) && is_among(value, &[word]))
    };
    let is_claim = says("solvable", "false") || says("status", "unsolvable");
    // The exact form has a list of moves beside whatever else `solve` prints.
    let is_exact = says("status", "unsolvable")
        || entries.iter().any(|(key, value)| is_among(key, &["moves"]) && value.items().is_some());
    if let Some((key, _)) =
        entries.iter().find(|(key, _)| !is_exact && !is_among(key, &ANSWERS) && !is_among(key, &REMARKS))
    {
        return unreadable(
            key.span,
            format!("{} is no key of an answer", quoted(key.text().map_or("", |key| key.text))),
        );
    }
    let is_left_out = |value: &Value| {
        value.text().is_some_and(|text| is_blank(text.text))
            || (is_claim && value.items().is_some_and(<[_]>::is_empty))
    };
    let mut answers = entries
        .iter()
        .filter(|(key, value)| is_among(key, &ANSWERS) && !is_left_out(value))
        .map(|(_, value)| value);
    let answer = match (answers.next(), answers.next()) {
        (None, _) if is_claim => Answer::Impossible,
        (Some(Value { shape: Shape::List(items), .. }), None) => list(reader, items)?.into(),
        (Some(Value { shape: Shape::Text(text), span }), None) if !text.contains('{') => {
            let text = crate::base::encoding::with_plain_line_ends(text);
            lines::read(reader, Passage { at: span.start, text: &text })?
        }
        _ => return unreadable(whole, "this object must hold one plan, under \"moves\""),
    };
    let clashes = if matches!(answer, Answer::Impossible) { says("solvable", "true") } else { is_claim };
    if clashes {
        unreadable(whole, "this object says both that there is a plan and that there is none")
    } else {
        Ok(answer)
    }
}

/// One list or object, or else a value for each crossing.
pub fn read(reader: &Reader, values: &[Value]) -> Reading<Answer> {
    match values {
        [Value { shape: Shape::Object(entries), span }] => object(reader, *span, entries),
        [Value { shape: Shape::List(items), .. }] => list(reader, items).map(Answer::from),
        [Value { shape: Shape::Tuple(items), .. }] if items.iter().any(|item| item.text().is_none()) => {
            list(reader, items).map(Answer::from)
        }
        _ => list(reader, values).map(Answer::from),
    }
}
