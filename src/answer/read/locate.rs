//! Where in a reply the answer is, and what it says once its Markdown and LaTeX are taken off.
//!
//! What is dropped is overwritten with spaces, so that an offset into the result is one into the reply.

use std::borrow::Cow;

use super::{Passage, Reading, literal, unreadable};
use crate::base::diagnostic::Span;

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|found| found.eq_ignore_ascii_case(start))
}

/// The place of each of these tags, in any letter case.
fn tags<'a>(text: &'a str, wanted: &'a [&str]) -> impl DoubleEndedIterator<Item = Span> {
    text.match_indices('<').filter_map(|(at, _)| {
        wanted.iter().find(|tag| starts_with(&text[at..], tag)).map(|tag| Span::new(at, at + tag.len()))
    })
}

/// A block that is never closed runs to the end. One that is never opened runs from the start, since a model's
/// prompt may open it.
pub fn without_thinking(reply: &str) -> Cow<'_, str> {
    let (mut blocks, mut opened) = (Vec::new(), None);
    for tag in tags(reply, &["<think>", "</think>", "<thinking>", "</thinking>"]) {
        match (reply[tag.range()].starts_with("</"), opened.take()) {
            (false, start) => opened = start.or(Some(tag.start)),
            (true, Some(start)) => blocks.push(start..tag.end),
            (true, None) => {
                blocks.clear();
                blocks.push(0..tag.end);
            }
        }
    }
    blocks.extend(opened.map(|start| start..reply.len()));
    let mut text = Cow::from(reply);
    blocks.into_iter().for_each(|block| text.to_mut().replace_range(block.clone(), &" ".repeat(block.len())));
    text
}

/// What follows `Final answer` or `Answer:` at the start of a text.
fn after_label(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '#', '*', '_', '>', '`', '-']);
    let after = |label: &str| {
        starts_with(text, label).then(|| text[label.len()..].trim_start_matches(['*', '_', ' ']))
    };
    match after("final answer") {
        Some(rest) => Some(rest.strip_prefix(':').unwrap_or(rest)),
        None => after("answer")?.strip_prefix(':'),
    }
}

/// The offset of the `}` that closes a group whose `{` stands just before the text.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}

/// The list after the last `moves =`. One that is broken, or is only the start of an expression, comes with all that
/// follows it, and so will not be read.
fn assigned_list(text: &str) -> Option<&str> {
    let rest = text.rmatch_indices("moves").find_map(|(at, word)| {
        let rest = text[at + word.len()..].trim_start_matches(' ').strip_prefix('=')?.trim_start();
        let is_whole_word = !text[..at].ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
        (is_whole_word && rest.starts_with(['[', '('])).then_some(rest)
    })?;
    let goes_on = |after: &str| {
        let factor = after.strip_prefix('*').unwrap_or_default().trim_start_matches(' ');
        after.starts_with('+') || factor.starts_with(|digit: char| digit.is_ascii_digit())
    };
    let end = literal::length(rest).filter(|&end| !goes_on(rest[end..].trim_start_matches(' ')));
    Some(&rest[..end.unwrap_or(rest.len())])
}

/// Whether what follows an `<answer>` only speaks of the tags, as the question does: `between <answer> and </answer>`.
fn only_mentions(rest: &str) -> bool {
    const GAP: [char; 2] = [' ', '`'];
    let next = rest.trim_start_matches(GAP);
    let after =
        |word: &str| next.strip_prefix(word).filter(|after| !after.starts_with(char::is_alphanumeric));
    let closes =
        |word| after(word).is_some_and(|after| starts_with(after.trim_start_matches(GAP), "</answer>"));
    closes("...")
        || closes("…")
        || (next.len() < rest.len() && (closes("and") || after("tags").or(after("tag")).is_some()))
}

pub fn answer(reply: Passage) -> Reading<Passage> {
    const BOX: &str = "\\boxed{";
    let text = reply.text;
    let cut_off = |span: Span| {
        unreadable(span, format!("the last {} is never closed, so the text was cut off", &text[span.range()]))
    };
    if let Some(opening) = tags(text, &["<answer>"]).rfind(|tag| !only_mentions(&text[tag.end..])) {
        let rest = &text[opening.end..];
        let Some(closing) = tags(rest, &["</answer>"]).next() else { return cut_off(opening) };
        let inside = &rest[..closing.start];
        return Ok(reply.part(after_label(inside.trim_start()).unwrap_or(inside)));
    }
    if let Some(at) = text.rfind(BOX) {
        let rest = &text[at + BOX.len()..];
        return closing_brace(rest)
            .map_or_else(|| cut_off(Span::new(at, at + BOX.len())), |end| Ok(reply.part(&rest[..end])));
    }
    let labelled = text.rsplit('\n').find_map(after_label).map(|rest| &text[reply.part(rest).at..]);
    Ok(reply.part(labelled.or_else(|| assigned_list(text)).unwrap_or(text)))
}

/// Marks that only dress the text, each with what it stands for. Of two that start alike, the longer comes first.
const DRESS: [(&str, &str); 31] = [
    ("\\longrightarrow", "->"),
    ("\\rightarrow", "->"),
    ("\\Rightarrow", "->"),
    ("\\to", "->"),
    ("\\longleftarrow", "<-"),
    ("\\leftarrow", "<-"),
    ("\\Leftarrow", "<-"),
    ("\\gets", "<-"),
    ("\\times", "×"),
    ("\\left", ""),
    ("\\right", ""),
    ("\\quad", ""),
    ("\\\\", "\n"),
    ("\\r\\n", "\n"),
    ("\\n", "\n"),
    ("\\_", "__"),
    ("\\&", "+"),
    ("\\{", "{"),
    ("\\}", "}"),
    ("\\(", ""),
    ("\\)", ""),
    ("\\[", ""),
    ("\\]", ""),
    ("\\,", ""),
    ("\\;", ""),
    ("\\ ", ""),
    ("<br>", "\n"),
    ("&gt;", ">"),
    ("$", ""),
    ("`", ""),
    ("*", ""),
];

/// LaTeX groups whose contents count, each with what its opening stands for.
const GROUPS: [(&str, &str); 6] = [
    ("\\text{", ""),
    ("\\textbf{", ""),
    ("\\texttt{", ""),
    ("\\mathrm{", ""),
    ("\\boxed{", ""),
    ("_{", "__"),
];

pub fn undressed(text: &str) -> String {
    let (mut plain, mut is_in_array) = (String::with_capacity(text.len()), false);
    // For each brace that is open, whether it is dress.
    let mut braces = Vec::new();
    while let Some(letter) = text[plain.len()..].chars().next() {
        let rest = &text[plain.len()..];
        let find = |table: &[(&str, &'static str)]| {
            let found =
                table.iter().find(|(mark, _)| letter.is_ascii_punctuation() && rest.starts_with(mark));
            found.map(|&(mark, meaning)| (mark.len(), meaning))
        };
        let kept = |length: usize| (length, &rest[..length]);
        let (length, meaning) = match letter {
            // A code fence is told by its line.
            '`' if rest.starts_with("```") => kept(3),
            // `Cannibal * 2` is not `Cannibal 2`.
            '*' if text[..plain.len()].trim_end_matches(' ').ends_with(char::is_alphabetic)
                && rest[1..].trim_start_matches(' ').starts_with(|digit: char| digit.is_ascii_digit()) =>
            {
                kept(1)
            }
            '\\' if rest.starts_with("\\begin{") || rest.starts_with("\\end{") => {
                is_in_array = rest.starts_with("\\begin");
                let columns = usize::from(rest.starts_with("\\begin{array}{"));
                (rest.match_indices('}').nth(columns).map_or(rest.len(), |(end, _)| end + 1), "")
            }
            '&' if is_in_array => (1, ""),
            '{' => {
                braces.push(false);
                kept(1)
            }
            '}' if braces.pop() == Some(true) => (1, ""),
            _ => find(&GROUPS)
                .inspect(|_| braces.push(true))
                .or_else(|| find(&DRESS))
                .unwrap_or(kept(letter.len_utf8())),
        };
        plain += meaning;
        plain.extend(std::iter::repeat_n(' ', length - meaning.len()));
    }
    plain
}
