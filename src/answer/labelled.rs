//! A step that is filled in like a form:
//!
//! ```text
//! - **Crew:** Ann, Bob
//! - **Direction:** Left → Right
//! ```

use super::lexicon::{Lexicon, key};
use super::notation::{self, Noted};

const CREW: [&str; 6] = ["crew", "who", "who crosses", "travellers", "travelers", "aboard"];
const DIRECTION: [&str; 3] = ["direction", "route", "way"];
const FROM: [&str; 1] = ["from"];
const TO: [&str; 2] = ["to", "destination"];

/// What follows the label, if the line has one of these.
fn value<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let (label, value) = line.split_once(':')?;
    let label = label.trim_matches(['*', '_', ' ']);
    labels.iter().any(|known| known.eq_ignore_ascii_case(label)).then_some(value)
}

/// `None` unless the step has exactly one crew and one direction or destination, and both are understood.
pub fn crossing(lexicon: &Lexicon, lines: &[&str]) -> Option<Noted> {
    let only = |labels: &[&str]| {
        let mut values = lines.iter().filter_map(|line| value(line, labels));
        values.next().filter(|_| values.next().is_none())
    };
    let place = |labels: &[&str]| lexicon.place(&key(only(labels)?));
    let crew =
        notation::read(lexicon, only(&CREW)?).filter(|noted| noted.has_crew && noted.arrow.is_none())?;
    if let Some(to) = place(&TO).or_else(|| place(&DIRECTION)) {
        return Some(Noted { from: place(&FROM), to: Some(to), ..crew });
    }
    let Noted { arrow, from, to, .. } =
        notation::read(lexicon, only(&DIRECTION)?).filter(|noted| !noted.has_crew)?;
    Some(Noted { arrow, from, to, ..crew })
}
