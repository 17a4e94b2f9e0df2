//! A step that is filled in like a form:
//!
//! ```text
//! - **Crew:** Ann, Bob
//! - **Direction:** Left → Right
//! ```

use super::lexicon::Lexicon;
use super::notation::{self, Noted};

const CREW: [&str; 6] = ["crew", "who", "who crosses", "travellers", "travelers", "aboard"];
const DIRECTION: [&str; 3] = ["direction", "route", "way"];

/// What follows the label, if the line has one of these.
fn value<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, value) = line.split_once(':')?;
    let label = label.trim_matches(['*', '_', ' ']);
    labels.iter().any(|known| known.eq_ignore_ascii_case(label)).then_some(value)
}

/// `None` unless the step has exactly one crew and one direction, and both are understood.
pub fn crossing(lexicon: &Lexicon, lines: &[&str]) -> Option<Noted> {
    let only = |labels: &[&str]| {
        let mut values = lines.iter().filter_map(|line| value(line, labels));
        notation::read(lexicon, values.next().filter(|_| values.next().is_none())?)
    };
    let crew = only(&CREW).filter(|noted| noted.has_crew && noted.arrow.is_none())?;
    let Noted { arrow, from, to, .. } = only(&DIRECTION).filter(|noted| !noted.has_crew)?;
    Some(Noted { arrow, from, to, ..crew })
}
