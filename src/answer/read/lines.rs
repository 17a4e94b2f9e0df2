//! The lines of an answer: their dress, their numbers, and which form they are in.

use itertools::Itertools;

use super::draft::{Draft, Spelling};
use super::exact::{self, Printed};
use super::step::{AROUND_FIGURES, Part, VERBS};
use super::tokens::Word::*;
use super::tokens::{Meaning, Token, split_number, tokens};
use super::{Passage, Reader, Reading, literal, one_line, positions, records, table, unreadable};
use crate::answer::names::{Names, Spelt};
use crate::answer::proposal::{Answer, Proposal, Who};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::scenario::KindId;

#[derive(Clone, Copy)]
struct Line<'a> {
    whole: Passage<'a>,
    /// Without its bullet or its number.
    content: Passage<'a>,
    number: Option<usize>,
    /// How far in its bullet stands.
    bullet: Option<usize>,
    /// Whether a blank line, a rule or a code fence comes before it.
    follows_gap: bool,
}

/// `3.`, `3)`, `(3)`, `3 -`, `#3`, `3rd:` or `Step 3:`, and what follows it.
fn step_number<'a>(names: &Names, text: &'a str) -> Option<(usize, &'a str)> {
    let (word, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_alphabetic())?);
    // "Move 2 cannibals" and "2 cannibals" have no number.
    let needs_mark = match word.to_ascii_lowercase().as_str() {
        "step" | "trip" | "crossing" => false,
        "" => !names.groups.is_empty() || rest.starts_with('('),
        "move" => true,
        _ => return None,
    };
    let digits = rest.trim_start_matches([' ', '#', '(']);
    let (number, rest) = split_number(digits);
    let is_name = names.entities.exact(&digits[..digits.len() - rest.len()]).is_some();
    let ordinal = ["st", "nd", "rd", "th"].iter().find_map(|ending| rest.strip_prefix(ending));
    let noun = |rest: &'a str| {
        [" step", " trip", " crossing", " move"].iter().find_map(|noun| rest.strip_prefix(noun))
    };
    let after_mark = ordinal
        .map_or(rest, |rest| noun(rest).unwrap_or(rest))
        .trim_start_matches(' ')
        .strip_prefix(['.', ')', ':'])
        .filter(|after| {
            // `1.5` is one number, and `(1)` may be the crew of an entity of that name.
            !(after.starts_with(|digit: char| digit.is_ascii_digit()) || (is_name && text.starts_with('(')))
        });
    let after_dash = rest
        .trim_start_matches(' ')
        .strip_prefix(['-', '–', '—'])
        .filter(|after| after.starts_with(' ') && !is_name);
    let stands_apart = rest.chars().next().is_none_or(char::is_whitespace) && !(word.is_empty() && is_name);
    Some((number?, after_mark.or(after_dash).or((!needs_mark && stands_apart).then_some(rest))?))
}

impl<'a> Line<'a> {
    fn new(names: &Names, written: Passage<'a>, follows_gap: bool) -> Self {
        let whole = written.trim();
        let after_bullet =
            whole.text.strip_prefix(['-', '*', '+', '•', '–']).filter(|rest| rest.starts_with([' ', '\t']));
        let text = after_bullet.unwrap_or(whole.text).trim_start();
        let numbered = step_number(names, text.trim_start_matches(['#', ' ']));
        // `1. Trip 1:` gives its number twice.
        let again = |(number, rest): (usize, &'a str)| {
            let labelled = Some(rest.trim_start()).filter(|rest| rest.starts_with(char::is_alphabetic));
            labelled
                .and_then(|rest| step_number(names, rest))
                .filter(|again| again.0 == number)
                .map_or(rest, |again| again.1)
        };
        let content = whole.part(numbered.map_or(text, again).trim().trim_matches('`'));
        let bullet = after_bullet.map(|_| whole.at - written.at);
        Self { whole, content, number: numbered.map(|(number, _)| number), bullet, follows_gap }
    }
}

fn lines<'a>(reader: &Reader, text: Passage<'a>) -> Reading<Vec<Line<'a>>> {
    let names = reader.names;
    let is_fence = |line: &str| {
        line.strip_prefix("```").map(|language| language.trim_matches(['`', ' '])).is_some_and(|language| {
            language.chars().all(|letter| letter.is_ascii_alphanumeric())
                && names.nouns.loose(&Spelt::new(language)).is_none()
        })
    };
    let is_rule = |line: &str| {
        line.chars().all(|letter| "-=_*|+: ".contains(letter))
            && line.matches(['-', '=', '_', '*']).count() > 1
    };
    let (mut lines, mut follows_gap) = (Vec::new(), false);
    for written in text.split("\n") {
        reader.tick()?;
        let line = written.text.trim();
        let is_gap = line.is_empty()
            || ((is_fence(line) || is_rule(line)) && exact::line(names, written.trim()).is_none());
        lines.extend((!is_gap).then(|| Line::new(names, written, follows_gap)));
        follows_gap = is_gap;
    }
    Ok(lines)
}

/// They count up from 0 or 1, on every crossing or on none.
pub fn check_numbers(numbers: impl Iterator<Item = (Option<usize>, Span)>) -> Reading<()> {
    let mut expected = None;
    for (index, (number, span)) in numbers.enumerate() {
        if index == 0 {
            expected = number.map(|first| first.min(1));
        }
        match (expected, number) {
            (Some(expected), Some(number)) if number != expected => {
                return unreadable(
                    span,
                    format!("this step has the number {number}, where {expected} should come"),
                );
            }
            (Some(_), None) | (None, Some(_)) => {
                return unreadable(span, "only some of the steps have a number");
            }
            _ => expected = expected.map(|number| number + 1),
        }
    }
    Ok(())
}

/// Whether a text says that there is no plan, and nothing else.
fn is_claim(text: &str) -> bool {
    const SUBJECTS: [&str; 6] = ["", "it is ", "it's ", "this is ", "the puzzle is ", "this puzzle is "];
    const DENIALS: [&str; 4] = ["impossible", "unsolvable", "not possible", "not solvable"];
    const OTHERS: [&str; 9] = [
        "no solution",
        "there is no solution",
        "no solution exists",
        "the puzzle has no solution",
        "this puzzle has no solution",
        "there is no plan",
        "no plan exists",
        "it cannot be done",
        "cannot be done",
    ];
    const SAME: [(&str, &str); 4] =
        [("can't", "cannot"), ("there's", "there is"), ("no valid ", "no "), ("no legal ", "no ")];
    let said = SAME.iter().fold(bare_words(text), |said, (one, other)| said.replacen(one, other, 1));
    let claim =
        ["i think that ", "i think "].iter().find_map(|lead| said.strip_prefix(lead)).unwrap_or(&said);
    let mut predicates = SUBJECTS.iter().filter_map(|subject| claim.strip_prefix(subject));
    OTHERS.contains(&claim) || predicates.any(|rest| DENIALS.contains(&rest))
}

/// `Impossible, since the fox eats the hen` is no claim, as the rest might take it back. But its fault is not a word.
fn claim_that_goes_on(line: Passage) -> Option<Diagnostic> {
    let (claim, _) =
        line.text.split_once([',', '.', ';', ':', '(', '-', '–', '—']).unwrap_or((line.text, ""));
    let claim = [" because", " since", " as "]
        .iter()
        .fold(claim, |claim, link| claim.split(link).next().unwrap_or(claim));
    let why = "a claim that there is no plan must be the whole answer, with no reason after it";
    is_claim(claim).then(|| Diagnostic::error(line.span(), why))
}

/// The start of a text in lower case, with single spaces and without the marks around it.
fn bare_words(text: &str) -> String {
    let words = text.trim_matches(['"', '\'', '“', '”', '_', '.', '!', ' ']).split_whitespace();
    words.take(12).join(" ").to_lowercase().replace('’', "'")
}

/// A last line that adds nothing to the plan: `Done!`, `So it takes 7 crossings.`
fn is_closing(names: &Names, line: Passage) -> bool {
    const ENDS: [&str; 5] = ["done", "all done", "finished", "solved", "that's it"];
    const LEADS: [&str; 11] =
        ["so", "done", "solved", "it", "this", "that", "that's", "takes", "needs", "makes", "is"];
    let is_lead = |word: &Passage| LEADS.contains(&word.text.trim_end_matches(',').to_lowercase().as_str());
    let rest = line.split(" ").find(|word| !is_lead(word) || names.entities.exact(word.text).is_some());
    (ENDS.contains(&bare_words(line.text).as_str())
        && !tokens(names, line).is_ok_and(|words| words.iter().any(Token::may_name)))
        || rest.is_some_and(|rest| is_total(names, line.within(rest.span().to(line.span()))))
}

/// The lines, if the last one ends in such a sentence, without that.
fn without_closing_sentence<'a>(names: &Names, lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let (last, rest) = lines.split_last()?;
    let (step, closing) = last.content.text.rsplit_once(". ")?;
    let content = last.content.part(step);
    let whole = last.whole.within(Span::new(last.whole.at, content.span().end));
    is_closing(names, last.content.part(closing))
        .then(|| [rest, &[Line { whole, content, ..*last }]].concat())
}

/// `Total: 7 crossings`.
fn is_total(names: &Names, line: Passage) -> bool {
    let Ok(tokens) = tokens(names, line) else { return false };
    let is_figure = |token: &Token| token.meanings.iter().any(Meaning::is_figure);
    tokens.iter().all(|token| is_figure(token) || token.may_be(&AROUND_FIGURES) || token.may_be(&[Crossings]))
        && tokens.iter().any(is_figure)
        && tokens.iter().any(|token| token.may_be(&[Total, Unit, Crossings]))
        && (tokens[0].may_be(&[Total]) || !tokens.iter().any(Token::may_name))
}

/// One crossing. After its destination may come a comment, which can then be no part of it.
pub fn crossing(reader: &Reader, text: Passage) -> Reading<Proposal> {
    let commented = || {
        let (head, _) = text.text.split_once(" # ").or(text.text.split_once(" // "))?;
        whole_crossing(reader, text.part(head))
            .ok()
            .filter(|crossing| crossing.to.is_some() && head.contains(['>', '→']))
    };
    whole_crossing(reader, text).or_else(|error| commented().ok_or(error))
}

/// In an exact form or in plain words.
fn whole_crossing(reader: &Reader, text: Passage) -> Reading<Proposal> {
    reader.tick()?;
    if let Some(proposal) = exact::line(reader.names, text.trim()) {
        return Ok(proposal);
    }
    let mut draft = Draft::default();
    draft.read(reader, Part::Step, text)?;
    draft.finish(reader.names, text.trim().span())
}

/// The same, or the two of `He takes the goat across and comes back`. Nobody but one who alone can row may be the
/// subject, since the others of `Ann and Bob cross and return` would come back too.
pub fn crossings(reader: &Reader, text: Passage) -> Reading<Vec<Proposal>> {
    let round_trip = || {
        let (rower, words) = (Who::One(reader.names.sole_rower?), tokens(reader.names, text).ok()?);
        let verb =
            words.iter().position(|word| word.may_be(&VERBS)).filter(|&verb| words[verb].may_be(&[Take]))?;
        let is_another = |word: &Token| {
            !word.may_be(&[Then, He, The, Comma]) && !word.meanings.contains(&Meaning::Singular(rower))
        };
        let is_second =
            |pair: &&[Token]| pair[0].may_be(&[And]) && (pair[1].may_be(&VERBS) || pair[1].may_be(&[Then]));
        let and = words.windows(2).find(is_second).filter(|_| !words[..verb].iter().any(is_another))?[0]
            .written
            .span();
        let halves = [Span::new(text.at, and.start), Span::new(and.end, text.span().end)];
        let [over, back] = halves.map(|half| crossing(reader, text.within(half)).ok());
        Some(vec![over?, back.filter(|back| back.hint.is_some() && back.hint == reader.names.home)?])
    };
    crossing(reader, text).map(|only| vec![only]).or_else(|error| round_trip().ok_or(error))
}

/// `1) … 2) … 3) …` as lines of their own.
fn run_on<'a>(names: &Names, line: Line<'a>) -> Vec<Line<'a>> {
    let label = line.whole.text[..line.content.at - line.whole.at].trim();
    let (mut lines, mut rest) = (Vec::new(), line.whole.text);
    while let Some(end) = rest.find(&format!(" {}", label.replace('1', &(lines.len() + 2).to_string()))) {
        lines.push(Line::new(names, line.whole.part(&rest[..end]), false));
        rest = &rest[end..];
    }
    lines.push(Line::new(names, line.whole.part(rest), false));
    lines
}

/// Each step's line, where a number on a line of its own belongs to the next.
fn steps<'a>(names: &Names, lines: &[Line<'a>]) -> Reading<Vec<Line<'a>>> {
    let mut steps: Vec<Line> = Vec::with_capacity(lines.len());
    for &line in lines {
        // A name may look like a bullet or a number.
        let is_exact = line.content.at > line.whole.at && exact::line(names, line.whole).is_some();
        match steps.last_mut() {
            _ if is_exact => steps.push(Line { content: line.whole, number: None, bullet: None, ..line }),
            Some(label)
                if label.content.text.is_empty() && label.number.is_some() && line.number.is_none() =>
            {
                label.content = line.content;
            }
            _ => steps.push(line),
        }
    }
    if let [only @ Line { number: Some(1), .. }] = steps[..]
        && only.content.at < only.whole.span().end
        && only.whole.text[..only.content.at - only.whole.at].contains(['.', ')', ':'])
    {
        steps = run_on(names, only);
    }
    check_numbers(steps.iter().map(|step| (step.number, step.whole.span())))?;
    match steps.iter().find(|step| step.number.is_none() && step.bullet != steps[0].bullet) {
        Some(nested) => unreadable(nested.whole.span(), "the bullets do not show which lines are crossings"),
        None => Ok(steps),
    }
}

/// Where lines with no numbers fall into blocks that are longer than a round trip, each may be a plan of its own.
fn second_plan(steps: &[Line]) -> Option<Diagnostic> {
    let blocks: Vec<&[Line]> = steps.chunk_by(|_, next| !next.follows_gap || next.number.is_some()).collect();
    let second = blocks.iter().filter(|block| block.len() > 2).nth(1)?;
    Some(Diagnostic::error(
        second[0].whole.span(),
        "the lines are no legal plan together, and another plan may start here",
    ))
}

/// `C2` is the second cannibal. Its writer may mean two, unless some crew has two members of one family.
fn numbers_as_counts(reader: &Reader, plan: &[Proposal]) -> Option<Diagnostic> {
    let scenario = reader.names.scenario;
    let families = |crossing: &Proposal| -> Vec<KindId> {
        let kinds = crossing.crew.named().map(|entity| scenario.kind_id(entity));
        kinds.filter(|&kind| scenario.kinds[kind].members.len() > 1).collect()
    };
    let are_members = reader.spelling.get() != Some(Spelling::Initials)
        || plan.iter().any(|crossing| families(crossing).windows(2).any(|pair| pair[0] == pair[1]));
    let first = plan.iter().find(|crossing| !are_members && !families(crossing).is_empty())?;
    Some(Diagnostic::error(
        first.span,
        "the numbers may be counts, since the members with them make no legal plan",
    ))
}

fn plan(reader: &Reader, text: Passage, lines: &[Line]) -> Reading<Answer> {
    let (names, first, last) = (reader.names, lines[0], lines[lines.len() - 1]);
    let text = text.within(first.whole.span().to(last.whole.span()));
    let text = text.part(text.text.trim_matches('`'));
    if let Some(plan) = exact::planned(names.scenario, text) {
        return Ok(plan.into());
    }
    let broken_list = match literal::values(text) {
        Some(Ok(values)) if exact::line(names, first.whole).is_none() => {
            return records::read(reader, &values);
        }
        Some(Err(error)) if !text.text.starts_with('(') => Some(error),
        _ => None,
    };
    let read_steps = || {
        if exact::line(names, first.whole).is_none()
            && let Some(plan) = table::read(reader, lines.iter().map(|line| line.whole))
        {
            return plan.map(Answer::from);
        }
        let steps = steps(names, lines)?;
        let contents = || steps.iter().map(|step| step.content);
        let is_loose = exact::line(names, steps[0].content).is_none();
        if is_loose && steps[0].content.text.contains('|') {
            return positions::of_rows(reader, contents()).map(Answer::from);
        }
        let sole_value = |line| literal::values(line)?.ok().filter(|values| values.len() == 1)?.pop();
        if is_loose && let Some(values) = contents().map(sole_value).collect::<Option<Vec<_>>>() {
            return records::read(reader, &values);
        }
        let crossings = match steps[..] {
            [only @ Line { number: None, .. }] => one_line::read(reader, only.content)?,
            _ => contents().map(|line| crossings(reader, line)).flatten_ok().try_collect()?,
        };
        let doubt = second_plan(&steps).or_else(|| numbers_as_counts(reader, &crossings));
        Ok(Answer::Plan { crossings, doubt })
    };
    read_steps().map_err(|error| broken_list.unwrap_or(error))
}

pub fn read(reader: &Reader, text: Passage) -> Reading<Answer> {
    let (names, all) = (reader.names, lines(reader, text)?);
    let mut lines = match exact::printed(names.scenario, &all, |line| line.whole.text) {
        Some(Printed::NoSolution) => return Ok(Answer::Impossible),
        Some(Printed::Rows([])) if all[0].whole.text.contains(" 0 crossings") => return Ok(Vec::new().into()),
        Some(Printed::Rows(rows)) => rows,
        None => &all,
    };
    // The first line, if it names somebody and so may bear on the rest.
    let mut telling_heading = None;
    if let [first, second, ..] = lines
        && first.whole.text.ends_with(':')
        && (first.number.is_none() || is_total(names, first.whole))
        && crossing(reader, first.content).is_err()
    {
        let words = tokens(names, first.whole).unwrap_or_default();
        if words.iter().any(|word| word.may_name() && word.written.text != "a") {
            if second.number.is_none()
                && words.iter().any(|word| word.may_be(&VERBS) || word.may_be(&[RightArrow, LeftArrow]))
            {
                return unreadable(first.whole.span(), "this line may be a heading or a crossing");
            }
            telling_heading = Some(first.whole);
        }
        reader.spelling.set(None);
        lines = &lines[1..];
    }
    while let [rest @ .., last] = lines
        && !rest.is_empty()
        && is_closing(names, last.whole)
    {
        lines = rest;
    }
    let answer = match lines {
        [] => return unreadable(Span::at(text.at), "the answer is empty"),
        [only] if is_claim(only.whole.text) && exact::line(names, only.whole).is_none() => Answer::Impossible,
        [first, ..] => {
            plan(reader, text, lines).or_else(|error| match without_closing_sentence(names, lines) {
                Some(lines) => plan(reader, text, &lines),
                None => Err(claim_that_goes_on(first.whole).unwrap_or(error)),
            })?
        }
    };
    match telling_heading {
        // It may be a key to initials or to the order of counts, or say what is impossible.
        Some(heading)
            if matches!(answer, Answer::Impossible) || reader.spelling.get() == Some(Spelling::Initials) =>
        {
            unreadable(heading.span(), "this heading may change what the rest means")
        }
        _ => Ok(answer),
    }
}
