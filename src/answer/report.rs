//! The assessment of an answer, laid out in the sentences of `english`.

use super::assessment::{Assessment, Outcome, Read};
use crate::base::words::{capitalized, grouped};
use crate::english::report::{Line, Report, answer};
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
        Outcome::Unreadable(why) => answer::unreadable(&why.diagnostic, why.line.as_deref()),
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
    let heading = [Line::BLANK, Line::Text(answer::READ_AS.into())];
    heading.into_iter().filter(|_| assessment.length() > 0).chain(assessment.read(scenario).zip(1..).map(row))
}
