//! What somebody's answer is worth.

use super::layout::Line;
use super::solution::roll_call;
use crate::base::diagnostic::{Diagnostic, Location, Span};
use crate::base::words::capitalized;
use crate::english::worth;
use crate::game::{PlaceId, Worth};
use crate::scenario::Scenario;
use crate::search::Stop;

pub const TRUE_CLAIM: &str = "it claims that there is no plan, and there is none";
pub const FALSE_CLAIM: &str = "it claims that there is no plan, but there is one";
pub const READ_AS: &str = "The answer was read as:";

/// How a valid plan stands to a best one.
pub fn standing(scenario: &Scenario, own: Worth, best: Result<Option<Worth>, Stop>) -> String {
    match best {
        Ok(Some(best)) if best != own => format!("a best plan takes {}", worth(scenario, best)),
        Ok(_) => "no plan is better".into(),
        Err(stop) => format!("whether it is best is not known: {stop}"),
    }
}

pub fn valid(why: &str) -> Line {
    Line::Heading(format!("Valid: {why}."))
}

/// `step` is the number of the crossing that fails, and `rule` is in `text`, which is the scenario's.
pub fn rejected(why: &str, step: Option<usize>, rule: Option<Span>, text: &str) -> Vec<Line> {
    let Some(step) = step else { return vec![Line::Heading(format!("Rejected: {why}."))] };
    let rule = rule.map(|rule| format!("See line {} of the scenario.", Location::of(text, rule.start).line));
    [Line::Heading(format!("Rejected at crossing {step}: {why}."))]
        .into_iter()
        .chain(rule.map(Line::Note))
        .collect()
}

/// `line` quotes the place that the diagnostic points at.
pub fn unreadable(why: &Diagnostic, line: Option<&str>) -> Vec<Line> {
    let details = line.into_iter().chain(why.help.as_deref()).map(|text| Line::Text(capitalized(text)));
    [Line::Heading(format!("Unreadable: {}", why.message))].into_iter().chain(details).collect()
}

/// `Farmer, Goat → Right`.
pub fn as_read(scenario: &Scenario, crew: &[String], to: Option<PlaceId>) -> String {
    roll_call(crew) + &to.map(|to| format!(" → {}", scenario.places[to])).unwrap_or_default()
}
