//! The judgement of an answer, and the marks of many, in words.

use crate::answer::judge::{Judgement, Read, Ruling};
use crate::answer::marking::{Mark, Verdict};
use crate::base::diagnostic::Location;
use crate::base::words::{count, grouped, shortened};
use crate::english::report::{Align, Line, Report, table};
use crate::english::worth;
use crate::scenario::Scenario;

/// `text` is the scenario's.
pub fn verdict(scenario: &Scenario, text: &str, judgement: &Judgement) -> Report {
    let (own, reason) = (worth(scenario, judgement.worth), judgement.ruling.reason().unwrap_or_default());
    let heading = match (&judgement.ruling, judgement.best) {
        (Ruling::Valid, Ok(Some(best))) if best != judgement.worth => {
            format!("Valid: {own}. A best plan takes {}.", worth(scenario, best))
        }
        (Ruling::Valid, Ok(_)) => format!("Valid: {own}. No plan is better."),
        (Ruling::Valid, Err(stop)) => format!("Valid: {own}. Whether it is best is not known: {stop}."),
        (Ruling::TrueClaim, _) => "Valid: it claims that there is no plan, and there is none.".into(),
        (Ruling::FalseClaim | Ruling::EndsShort(_), _) => format!("Rejected: {reason}."),
        (Ruling::Illegal(_) | Ruling::UnknownName(_), _) => {
            format!("Rejected at crossing {}: {reason}.", judgement.plan.steps.len() + 1)
        }
        (Ruling::Unreadable(_), _) => format!("Unreadable: {reason}."),
    };
    let rule =
        judgement.ruling.fault().and_then(|fault| fault.span).filter(|_| judgement.failing_step().is_some());
    let rule = rule
        .map(|span| Line::Note(format!("See line {} of the scenario.", Location::of(text, span.start).line)));
    [Line::Heading(heading)].into_iter().chain(rule).collect()
}

/// `Farmer, Goat → Right`.
pub fn crossing_as_read(scenario: &Scenario, Read { crew, to }: &Read) -> String {
    let crew = if crew.is_empty() { "nobody".into() } else { crew.join(", ") };
    to.map_or(crew.clone(), |to| format!("{crew} → {}", scenario.places[to]))
}

/// The plan as it was read, with the crossing that fails marked.
pub fn reading(scenario: &Scenario, judgement: &Judgement) -> impl Iterator<Item = Line> {
    let width = grouped(judgement.length()).len();
    let row = move |(read, number): (Read, usize)| {
        let mark = if judgement.failing_step() == Some(number) { "✗" } else { " " };
        Line::Row(format!("{mark} {:>width$}. {}", grouped(number), crossing_as_read(scenario, &read)))
    };
    let heading = [Line::BLANK, Line::Text("The answer was read as:".into())];
    heading.into_iter().filter(|_| judgement.length() > 0).chain(judgement.read(scenario).zip(1..).map(row))
}

/// A row for each answer, with its id, and then the totals.
pub fn marks<'a>(rows: impl Iterator<Item = (&'a str, &'a Mark)> + Clone) -> impl Iterator<Item = Line> {
    let cells = |(id, mark): (&str, &Mark)| {
        let step = mark.step.map(|step| format!("crossing {step}: ")).unwrap_or_default();
        vec![
            shortened(id, 60).into(),
            mark.verdict.map_or("unsettled", Verdict::name).into(),
            mark.score.map(|score| format!("{score:.2}")).unwrap_or_default(),
            step + mark.reason.as_deref().unwrap_or_default(),
        ]
    };
    let marks = || rows.clone().map(|row| row.1);
    let with = |verdict| marks().filter(|mark| mark.verdict == verdict).count();
    let mut counts: Vec<String> =
        Verdict::ALL.map(|verdict| format!("{} {}", grouped(with(Some(verdict))), verdict.name())).into();
    counts.extend((with(None) > 0).then(|| format!("{} unsettled", grouped(with(None)))));
    let mean =
        Mark::mean_score(marks()).map(|mean| format!(" The mean score is {mean:.3}.")).unwrap_or_default();
    let totals = format!("{}: {}.{mean}", count(marks().count(), "answer"), counts.join(", "));
    let headings = ["id", "verdict", "score", "reason"].map(String::from).to_vec();
    let align = |column| if column == 2 { Align::Right } else { Align::Left };
    table([headings].into_iter().chain(rows.map(cells)), align).chain([Line::BLANK, Line::Heading(totals)])
}
