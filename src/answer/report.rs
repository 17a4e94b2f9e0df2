//! The assessment of an answer, and the marks of many, in words.

use super::assessment::{Assessment, Outcome, Read};
use super::marking::{Mark, Scores, Totals, Verdict};
use crate::base::diagnostic::Location;
use crate::base::words::{capitalized, count, grouped, shortened};
use crate::english::report::{Align, Line, Report, table};
use crate::english::worth;
use crate::scenario::Scenario;

/// `text` is the scenario's.
pub fn verdict(scenario: &Scenario, text: &str, assessment: &Assessment) -> Report {
    let (own, reason) = (worth(scenario, assessment.worth), assessment.outcome.reason().unwrap_or_default());
    let heading = match (&assessment.outcome, assessment.best) {
        (Outcome::Valid, Ok(Some(best))) if best != assessment.worth => {
            format!("Valid: {own}. A best plan takes {}.", worth(scenario, best))
        }
        (Outcome::Valid, Ok(_)) => format!("Valid: {own}. No plan is better."),
        (Outcome::Valid, Err(stop)) => format!("Valid: {own}. Whether it is best is not known: {stop}."),
        (Outcome::TrueClaim, _) => "Valid: it claims that there is no plan, and there is none.".into(),
        (Outcome::FalseClaim | Outcome::EndsShort(_), _) => format!("Rejected: {reason}."),
        (Outcome::Illegal(_) | Outcome::UnknownName(_), _) => {
            format!("Rejected at crossing {}: {reason}.", assessment.plan.steps.len() + 1)
        }
        (Outcome::Unreadable(why), _) => {
            let details =
                why.line.iter().chain(&why.diagnostic.help).map(|line| Line::Text(capitalized(line)));
            return [Line::Heading(format!("Unreadable: {}", why.diagnostic.message))]
                .into_iter()
                .chain(details)
                .collect();
        }
    };
    let rule = assessment
        .outcome
        .fault()
        .and_then(|fault| fault.span)
        .filter(|_| assessment.failing_step().is_some());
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
pub fn reading(scenario: &Scenario, assessment: &Assessment) -> impl Iterator<Item = Line> {
    let width = grouped(assessment.length()).len();
    let row = move |(read, number): (Read, usize)| {
        let mark = if assessment.failing_step() == Some(number) { "✗" } else { " " };
        Line::Row(format!("{mark} {:>width$}. {}", grouped(number), crossing_as_read(scenario, &read)))
    };
    let heading = [Line::BLANK, Line::Text("The answer was read as:".into())];
    heading.into_iter().filter(|_| assessment.length() > 0).chain(assessment.read(scenario).zip(1..).map(row))
}

/// A row for each answer, with its id and its cells under the `others` headings, and then the totals.
pub fn marks<'a>(
    others: &[&str],
    rows: impl Iterator<Item = (&'a str, Vec<String>, &'a Mark)> + Clone,
    totals: &Totals,
) -> impl Iterator<Item = Line> {
    let short =
        |text: &str| shortened(&text.split_whitespace().collect::<Vec<_>>().join(" "), 30).into_owned();
    let cells = move |(id, texts, mark): (&str, Vec<String>, &Mark)| -> Vec<String> {
        let step = mark.step.map(|step| format!("crossing {step}: ")).unwrap_or_default();
        let own = [
            mark.verdict.map_or("unsettled", Verdict::name).into(),
            mark.score.map(|score| format!("{score:.2}")).unwrap_or_default(),
            step + mark.reason.as_deref().unwrap_or_default(),
        ];
        [shortened(id, 60).into()]
            .into_iter()
            .chain(texts.iter().map(|text| short(text)))
            .chain(own)
            .collect()
    };
    let headings: Vec<String> =
        [&["id"], others, &["verdict", "score", "reason"]].concat().into_iter().map(short).collect();
    let score = others.len() + 2;
    let align = move |column| if column == score { Align::Right } else { Align::Left };
    let mean = |scores: Scores, which: &str| {
        let answers = count(scores.answers, "answer");
        Some(Line::Text(format!("{which} puzzles: {answers}, with a mean score of {:.3}.", scores.mean()?)))
    };
    let apart = mean(totals.solvable, "Solvable").zip(mean(totals.unsolvable, "Unsolvable"));
    table([headings].into_iter().chain(rows.map(cells)), align)
        .chain([Line::BLANK])
        .chain(apart.into_iter().flat_map(<[Line; 2]>::from))
        .chain([Line::Heading(summary(totals))])
}

/// `3 answers to 2 of 20 puzzles: 1 optimal, 0 valid, 2 rejected, 0 unreadable. The mean score is 0.333.`
pub fn summary(totals: &Totals) -> String {
    let mut text = count(totals.all.answers, "answer");
    if totals.answered < totals.puzzles {
        text += &format!(" to {} of {}", grouped(totals.answered), count(totals.puzzles, "puzzle"));
    }
    let mut counts: Vec<String> =
        Verdict::ALL.map(|verdict| format!("{} {}", grouped(totals.with(verdict)), verdict.name())).into();
    counts.extend((totals.unsettled() > 0).then(|| format!("{} unsettled", grouped(totals.unsettled()))));
    text += &format!(": {}.", counts.join(", "));
    match (totals.all.mean(), totals.all.unscored()) {
        (None, _) => text,
        (Some(mean), 0) => format!("{text} The mean score is {mean:.3}."),
        (Some(mean), left_out) => {
            format!("{text} The mean score is {mean:.3}, leaving out {} with no score.", grouped(left_out))
        }
    }
}
