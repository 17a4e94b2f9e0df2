//! The lines of a text, each parted from the number or bullet that leads it.

use super::cues::{self, Cue};
use super::vocabulary::{self, Form, Verb, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    /// `3.`
    Number(u32),
    /// `Step 3:`
    Labelled(u32),
    /// `Final trip:`, which follows any number.
    Next,
    Bullet,
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub at: usize,
    pub end: usize,
    pub indent: usize,
    pub marker: Marker,
    pub is_heading: bool,
    /// The number of a heading such as `**Phase 2: move the hens**`, which stands between steps and is none.
    pub phase: Option<u32>,
    pub follows_gap: bool,
    pub whole: &'a str,
    /// Without its marker.
    pub text: &'a str,
}

const EMPHASIS: [char; 6] = ['*', '_', '#', '>', ' ', '\t'];
const LABELS: [&str; 11] =
    ["step", "trip", "move", "crossing", "leg", "round", "turn", "stage", "journey", "action", "voyage"];
const ORDINALS: [&str; 15] = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "final", "last", "next", "return",
];

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (word, rest.trim_start_matches([' ', '#']))
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// What follows the punctuation after a marker; `None` if there is none.
fn after_punctuation(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['*', '_']);
    let dash = text.trim_start().strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(' '));
    let keycap = text.trim_start_matches('\u{fe0f}').strip_prefix('\u{20e3}');
    let rest = text
        .strip_prefix(['.', ')', ':', ']'])
        .filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()));
    rest.or(dash).or(keycap)
}

fn numbering(text: &str) -> Option<(Marker, &str)> {
    let is_label = |word: &str| LABELS.iter().any(|label| label.eq_ignore_ascii_case(word));
    let (word, rest) = first_word(text);
    if word.is_empty() {
        let (number, rest) = leading_number(text.strip_prefix(['(', '[']).unwrap_or(text))?;
        return Some((Marker::Number(number), after_punctuation(rest)?));
    }
    if is_label(word) {
        let (number, rest) = leading_number(rest)?;
        return Some((Marker::Labelled(number), after_punctuation(rest).unwrap_or(rest)));
    }
    let rank = ORDINALS.iter().position(|ordinal| ordinal.eq_ignore_ascii_case(word))?;
    let (noun, rest) = first_word(rest);
    let rest = after_punctuation(rest)
        .or(rest.trim_matches(EMPHASIS).is_empty().then_some(""))
        .filter(|_| is_label(noun))?;
    Some(match ORDINALS[rank] {
        "first" => (Marker::Labelled(1), rest),
        "return" => (Marker::Next, text),
        _ => (Marker::Next, rest),
    })
}

fn marked(line: &str) -> (Marker, &str) {
    let line = line.trim();
    let after_bullet = line
        .strip_prefix(['-', '*', '•', '+', '–', '·', '▪', '◦'])
        .filter(|rest| rest.starts_with([' ', '\t']));
    // An emoji may stand before a marker, but an arrow says something.
    let is_decoration =
        |letter: char| EMPHASIS.contains(&letter) || u32::from(letter) >= 0x1f000 || letter == '\u{fe0f}';
    match numbering(after_bullet.unwrap_or(line).trim_start_matches(is_decoration)) {
        // "1. Step 1: …" has two markers.
        Some((marker, rest)) => match numbering(rest.trim_start_matches(EMPHASIS)) {
            Some((Marker::Labelled(_) | Marker::Next, rest)) => (marker, rest),
            _ => (marker, rest),
        },
        None => after_bullet.map_or((Marker::None, line), |rest| (Marker::Bullet, rest)),
    }
}

/// The first lines that have something to say, up to `most`.
pub fn lines(text: &str, most: usize) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = each_by_itself(text).take(most).collect();
    find_bare_numbers(&mut lines);
    find_phases(&mut lines);
    lines
}

/// In `1 hen` the number counts, but not where the next lines begin with 2, 3 and 4.
fn find_bare_numbers(lines: &mut [Line]) {
    const LEAST_STEPS: usize = 4;
    let mut first = 0;
    while first < lines.len() {
        let numbered = lines[first..].iter().zip(1..).map_while(|(line, due)| {
            let (number, rest) = leading_number(line.text).filter(|_| line.marker == Marker::None)?;
            (number == due && rest.starts_with([' ', '\t']) && !rest.contains('|')).then_some((due, rest))
        });
        let steps: Vec<(u32, &str)> = numbered.collect();
        if steps.len() >= LEAST_STEPS {
            for (line, &(number, rest)) in lines[first..].iter_mut().zip(&steps) {
                (line.marker, line.text) = (Marker::Number(number), rest);
            }
        }
        first += steps.len().max(1);
    }
}

/// `### Round 2` is a step if the crossing is told under it, and a phase if numbered steps follow.
fn find_phases(lines: &mut [Line]) {
    for index in 0..lines.len() {
        let leads_steps = lines.get(index + 1).is_some_and(|next| matches!(next.marker, Marker::Number(_)));
        let line = &mut lines[index];
        let may_be_phase = match line.marker {
            Marker::None => line.is_heading || (leads_steps && line.text.ends_with(':')),
            Marker::Labelled(_) => leads_steps && (line.is_heading || line.text.trim().is_empty()),
            _ => false,
        };
        if let Some(phase) = may_be_phase.then(|| phase_number(line.whole)).flatten() {
            (line.marker, line.phase) = (Marker::None, Some(phase));
        }
    }
}

/// 2 for `Phase 2` and for `Stage B`.
fn phase_number(line: &str) -> Option<u32> {
    let (word, rest) = first_word(line.trim_start_matches(EMPHASIS));
    let by_letter = || match first_word(rest).0.as_bytes() {
        &[letter @ b'A'..=b'H'] => Some(u32::from(letter - b'A') + 1),
        _ => None,
    };
    let number = leading_number(rest).map(|(number, _)| number).or_else(by_letter);
    number
        .filter(|_| ["phase", "part", "stage", "round"].iter().any(|phase| phase.eq_ignore_ascii_case(word)))
}

impl Line<'_> {
    /// Whether the steps under this heading go on from those above it, though their numbers may start afresh.
    /// "Part 2" and "Phase 2: check" more likely head another part of the reply than of the plan.
    pub fn continues_plan(&self) -> bool {
        let cues = [Cue::Recap, Cue::Replacement, Cue::Withdrawal, Cue::Alternative];
        self.phase > Some(1)
            && !cues::has_any(
                &cues::plain(self.whole),
                "part,solution,plan,planning,answer,steps,execution,strategy",
            )
            && !cues.into_iter().any(|cue| cues::has(self.whole, cue))
    }

    pub fn has_words(&self) -> bool {
        self.phase.is_none() && !self.text.trim_matches(EMPHASIS).is_empty()
    }

    /// Whether it is a heading that tells no crossing, though it reads like one: `**Getting the sons across**`.
    pub fn sums_up_what_follows(&self) -> bool {
        let opening =
            || vocabulary::look_up(&first_word(self.text.trim_start_matches(EMPHASIS)).0.to_lowercase());
        self.marker == Marker::None
            && self.is_heading
            && self.follows_gap
            && matches!(opening(), Some(Word::Verb(Verb::Get | Verb::Send | Verb::Carry, Form::Gerund)))
    }
}

fn each_by_itself(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut at, mut follows_gap) = (0, true);
    text.split_inclusive('\n').filter_map(move |whole| {
        let start = at;
        at += whole.len();
        let is_fence = whole.trim_start().starts_with("```");
        let is_rule = whole.chars().all(|letter| letter.is_whitespace() || "-=*_$\\[]".contains(letter));
        if is_fence || is_rule {
            follows_gap = true;
            return None;
        }
        let (marker, text) = marked(whole);
        let indent = whole
            .bytes()
            .map_while(|byte| {
                [(b' ', 1), (b'\t', 4)].iter().find(|space| space.0 == byte).map(|space| space.1)
            })
            .sum();
        let (trimmed, follows_gap) = (whole.trim(), std::mem::take(&mut follows_gap));
        let is_heading = trimmed.starts_with('#')
            || (trimmed.starts_with("**") && trimmed.trim_end_matches(':').ends_with("**"));
        Some(Line { at: start, end: at, indent, marker, is_heading, phase: None, follows_gap, whole, text })
    })
}
