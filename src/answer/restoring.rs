//! Undoes what a text suffered on its way through JSON, a web page, a terminal or a one-line field of a form: its
//! line breaks are put back, and colour codes are taken out.
//!
//! `1) CC 2) C 3) CC` becomes three lines. Every change keeps the length in bytes, so that the place of a doubt
//! is still its place in the text as it was given.

use super::lexicon::{Lexicon, key};
use super::limits::LONGEST_LINE;

/// These begin with `\n` and are no line break.
const LATEX: [&str; 10] =
    ["ne", "neq", "neg", "not", "notin", "nu", "nabla", "nexists", "newline", "noindent"];

/// Each stands with what replaces it, which is padded with spaces on the side away from an arrow's shaft.
const HTML: [(&str, &str); 10] = [
    ("<br>", "   \n"),
    ("<br/>", "    \n"),
    ("<br />", "     \n"),
    ("</li>", "    \n"),
    ("&gt;", ">   "),
    ("&lt;", "   <"),
    ("&amp;", "  &  "),
    ("&nbsp;", "      "),
    ("&rarr;", " →  "),
    ("&larr;", " ←  "),
];

/// So many numbers in a row, or crossings on one line, are no accident.
const LEAST_STEPS: usize = 3;

/// `None` if there is nothing to put back.
pub fn restored(lexicon: &Lexicon, text: &str) -> Option<String> {
    let mut plain = without_escapes(&without_colours(text));
    for (written, meant) in HTML {
        if plain.contains(written) && !is_in_a_table(&plain, written) {
            plain = plain.replace(written, meant);
        }
    }
    let mut whole = String::with_capacity(text.len());
    for line in plain.split_inclusive('\n') {
        let mut from = 0;
        for space in step_ends(lexicon, line) {
            whole.extend([&line[from..space], "\n"]);
            from = space + 1;
        }
        whole.push_str(&line[from..]);
    }
    (whole != text).then_some(whole)
}

/// A break within a cell of a Markdown table must not end the row.
fn is_in_a_table(text: &str, tag: &str) -> bool {
    tag.starts_with('<') && text.lines().any(|line| line.trim_start().starts_with('|') && line.contains(tag))
}

fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain.extend([&" ".repeat(2 + piece.len() - rest.len()), rest]),
            None => plain.extend(["\u{1b}[", piece]),
        }
    }
    plain
}

fn without_escapes(text: &str) -> String {
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once("\\n") {
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        let is_command = LATEX.iter().any(|command| command[1..] == after[..letters]);
        match before.strip_suffix("\\r") {
            _ if is_command => plain.extend([before, "\\n"]),
            Some(before) => plain.extend([before, "   \n"]),
            None => plain.extend([before, " \n"]),
        }
        rest = after;
    }
    plain + rest
}

/// The offsets of the spaces in a line at which one step ends and the next begins.
fn step_ends(lexicon: &Lexicon, line: &str) -> Vec<usize> {
    if line.len() > LONGEST_LINE {
        return Vec::new();
    }
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<&str> = line.split(' ').filter(|word| !word.trim().is_empty()).collect();
    let starts = numbered(&words).or_else(|| after_destinations(lexicon, &words)).unwrap_or_default();
    starts.into_iter().filter_map(|start| offset(words[start]).checked_sub(1)).collect()
}

/// The words at which `1.`, `2.` and so on stand, or `Step 1:`, if they come in order and all in one style.
fn numbered(words: &[&str]) -> Option<Vec<usize>> {
    let is_label = |at: usize| at > 0 && words[at - 1].eq_ignore_ascii_case("step");
    let in_style = |[open, close]: [&str; 2]| {
        let mut starts = Vec::new();
        for (at, word) in words.iter().enumerate() {
            let number = word.strip_prefix(open).and_then(|word| word.strip_suffix(close));
            if number.and_then(|number| number.parse().ok()) == Some(starts.len() + 1) {
                starts.push(at - usize::from(is_label(at)));
            }
        }
        // In "Send 1. Send 2. Send 3." the numbers end their sentences, and so lead no step.
        let leads =
            starts.first().is_some_and(|&first| first == 0 || words[first - 1].ends_with([':', '.', '!']));
        (starts.len() >= LEAST_STEPS && leads).then_some(starts)
    };
    [["", ")"], ["(", ")"], ["", "."], ["", ":"]].into_iter().find_map(in_style)
}

/// In `Ann, Bob -> Right Ann -> Left Ann, Cy -> Right`, the words at which the second and third crews begin.
fn after_destinations(lexicon: &Lexicon, words: &[&str]) -> Option<Vec<usize>> {
    let is_place = |word: &str| lexicon.place(&key(word)).is_some();
    let arrows: Vec<usize> = (0..words.len()).filter(|&at| matches!(words[at], "->" | "→")).collect();
    let ends_a_crossing = |&arrow: &usize| {
        arrow > 0 && !is_place(words[arrow - 1]) && words.get(arrow + 1).is_some_and(|word| is_place(word))
    };
    let is_bare = |&arrow: &usize| words[arrow + 1].ends_with(char::is_alphanumeric);
    let (last, others) = arrows.split_last()?;
    let is_plan = arrows.len() >= LEAST_STEPS
        && arrows.iter().all(ends_a_crossing)
        && others.iter().all(is_bare)
        && last + 2 == words.len();
    is_plan.then(|| others.iter().map(|arrow| arrow + 2).collect())
}
