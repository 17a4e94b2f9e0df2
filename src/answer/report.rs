//! The assessment of an answer, and the marks of many, laid out. The sentences of a verdict are those of `english`.

use itertools::{Itertools, chain};

use super::assessment::{Assessment, Outcome, Read};
use super::marking::{Mark, Scores, Totals, Verdict};
use crate::base::words::{capitalized, count, grouped, shortened};
use crate::english::report::{Align, Line, Report, answer, table};
use crate::english::worth;
use crate::scenario::Scenario;

/// `text` is the scenario's.
pub fn verdict(scenario: &Scenario, text: &str, assessment: &Assessment) -> Report {
    match &assessment.outcome {
        Outcome::Valid => {
            let standing = capitalized(&answer::standing(scenario, assessment.worth, assessment.best));
            vec![answer::valid(&format!("{}. {standing}", worth(scenario, assessment.worth)))]
        }
        Outcome::TrueClaim => vec![answer::valid(answer::TRUE_CLAIM)],
        Outcome::Unreadable(why) => {
            let details =
                why.line.iter().chain(&why.diagnostic.help).map(|line| Line::Text(capitalized(line)));
            chain!([Line::Heading(format!("Unreadable: {}", why.diagnostic.message))], details).collect()
        }
        outcome => {
            let rule = outcome.fault().and_then(|fault| fault.span);
            answer::rejected(&outcome.reason().unwrap_or_default(), assessment.failing_step(), rule, text)
        }
    }
}

pub fn crossing_as_read(scenario: &Scenario, Read { crew, to }: &Read) -> String {
    answer::as_read(scenario, crew, *to)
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
    let short = |text: &str| shortened(&text.split_whitespace().join(" "), 30).into_owned();
    let cells = move |(id, texts, mark): (&str, Vec<String>, &Mark)| -> Vec<String> {
        let step = mark.step.map(|step| format!("crossing {step}: ")).unwrap_or_default();
        let own = [
            mark.verdict.map_or("unsettled", Verdict::name).into(),
            mark.score.map(|score| format!("{score:.2}")).unwrap_or_default(),
            step + mark.reason.as_deref().unwrap_or_default(),
        ];
        chain!([shortened(id, 60).into()], texts.iter().map(|text| short(text)), own).collect()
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
    let summary = chain!(
        [Line::BLANK],
        apart.into_iter().flat_map(<[Line; 2]>::from),
        [Line::Heading(summary(totals))]
    );
    table(chain!([headings], rows.map(cells)), align).chain(summary)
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
