//! From a text to its lines of `key: value`.

use std::borrow::Cow;

use itertools::Itertools;

use super::keys::{self, Argument, KEYS, Key};
use super::piece::{COMMAS, Piece};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Fix, Span};
use crate::scenario::formula::leading_word;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub key: Key,
    /// All that stands before the colon.
    pub head: Piece<'a>,
    /// The part of the head after the key.
    pub argument: Piece<'a>,
    /// With the lines that a comma carries it on to.
    pub value: Piece<'a>,
}

impl Line<'_> {
    pub fn span(&self) -> Span {
        self.head.span().to(self.value.span())
    }
}

pub fn physical_lines(text: &str) -> impl Iterator<Item = Piece<'_>> {
    text.split('\n')
        .scan(0, |start, line| Some(Piece::new(line, std::mem::replace(start, *start + line.len() + 1))))
}

/// What stands before and after the first colon.
pub fn halves(line: Piece<'_>) -> Option<(Piece<'_>, Piece<'_>)> {
    let (at, colon) = line.unquoted().find(|&(_, letter)| matches!(letter, ':' | '：' | '#'))?;
    (colon != '#').then(|| (line.before(at), line.after(at + colon.len_utf8())))
}

/// The comment of one line of the text.
pub fn comment(line: Piece<'_>) -> Option<Piece<'_>> {
    let (at, _) = line.text.contains('#').then(|| line.unquoted().find(|&(_, letter)| letter == '#'))??;
    let is_text = halves(line).and_then(|(head, _)| Key::of_head(head)).is_some_and(|(key, _)| key.is_text());
    (!is_text).then(|| line.after(at))
}

/// The text with a space for each byte of a comment, so that everything else keeps its place.
pub fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains('#') {
        return text.into();
    }
    let mut bare = String::with_capacity(text.len());
    for comment in physical_lines(text).filter_map(comment) {
        bare += &text[bare.len()..comment.span().start];
        bare.extend(std::iter::repeat_n(' ', comment.text.len()));
    }
    bare += &text[bare.len()..];
    bare.into()
}

/// `text` has no comments. A line with no known key is reported and left out, and an unfinished one has no value.
pub fn read<'a>(text: &'a str, diagnostics: &Diagnostics) -> Vec<Line<'a>> {
    let (mut lines, mut strays) = (Vec::new(), Vec::<Stray>::new());
    let mut rest = physical_lines(text).filter(|line| !line.is_empty()).peekable();
    while let Some(mut line) = rest.next() {
        let parts = halves(line);
        let keyed = parts.and_then(|(head, value)| {
            Key::of_head(head).map(|(key, argument)| Line { key, head, argument, value })
        });
        let is_list = parts.is_some() && keyed.is_none_or(|keyed| !keyed.key.is_text());
        // Any words are a name where names are declared, so there a key whose colon was forgotten must not become one.
        let declares = keyed.is_some_and(|keyed| matches!(keyed.key, Key::Cast | Key::Places));
        let has_key =
            |next| Key::leading(next).is_some_and(|(_, rest)| rest.text.starts_with(char::is_alphanumeric));
        let is_new = |next| halves(next).is_some() || (declares && has_key(next));
        while let Some(next) = rest.next_if(|next| is_list && line.text.ends_with(COMMAS) && !is_new(*next)) {
            line = Piece::new(&text[line.span().to(next.span()).range()], line.span().start);
        }
        match keyed {
            Some(keyed) => {
                lines.push(Line { value: line.after(keyed.value.span().start - line.span().start), ..keyed })
            }
            None => strays.push(Stray { line, lines_before: lines.len() }),
        }
    }
    report(&strays, &lines, text, diagnostics);
    for line in &mut lines {
        if diagnostics.keep(is_complete(line)).is_none() {
            line.value = line.value.before(0);
        }
    }
    lines
}

fn is_complete(line: &Line) -> Result<(), Diagnostic> {
    let info = line.key.info();
    let is_blank = line.value.text.chars().all(|letter| letter.is_whitespace() || COMMAS.contains(&letter));
    Err(line.key.explain(if info.argument == Argument::Needed && line.argument.is_empty() {
        line.head.error(format!("\"{}\" needs a name before its colon", info.words))
    } else if is_blank && !line.key.is_text() {
        line.head.error(format!("after \"{}:\", say {}", info.words, info.about)).into_to_do()
    } else {
        return Ok(());
    }))
}

/// A line with no key, or an unknown one.
struct Stray<'a> {
    line: Piece<'a>,
    lines_before: usize,
}

impl Stray<'_> {
    fn is_prose(&self) -> bool {
        let is_sentence =
            |text: Piece| text.words().count() >= 4 || text.text.ends_with(['.', '?', '!', '。']);
        match halves(self.line) {
            Some((head, value)) => {
                is_sentence(head) || (is_sentence(value) && keys::unknown(head, value, false).fix.is_none())
            }
            None => is_sentence(self.line) && Key::leading(self.line).is_none() && self.as_diets().is_none(),
        }
    }

    /// Whether it is a line of the puzzle with a slip, as `boat: 2` is, even if sentences stand beside it.
    fn is_slip(&self) -> bool {
        let has_slip = |(head, value): (Piece, Piece)| {
            value.is_number() && keys::unknown(head, value, false).fix.is_some()
        };
        halves(self.line).map_or_else(|| self.as_diets().is_some(), has_slip)
    }

    /// `eats: fox -> hen` for `fox eats hen`. With an article or a full stop it is more likely a part of the story.
    fn as_diets(&self) -> Option<String> {
        let is_name = |name: &str| {
            let is_article = |word: &str| ["the", "a", "an"].contains(&&*word.to_lowercase());
            name.split(' ').count() <= 2
                && name.split(' ').all(|word| leading_word(word) == word && !is_article(word))
        };
        let chain = |item: Piece| item.tidied().replace(" eats ", " -> ").replace(" eat ", " -> ");
        let is_chain = |chain: &String| chain.contains(" -> ") && chain.split(" -> ").all(is_name);
        let chains: Option<Vec<_>> =
            self.line.items().map(|item| Some(chain(item)).filter(is_chain)).collect();
        Some(format!("eats: {}", chains.filter(|_| self.line.text.contains(" eat"))?.join(", ")))
    }

    fn error(&self, has_weights: bool) -> Diagnostic {
        let line = self.line;
        if let Some((head, value)) = halves(line) {
            return keys::unknown(head, value, has_weights);
        } else if let Some(diets) = self.as_diets() {
            return line.correct_to("who eats whom is said with a key and arrows", diets);
        }
        let typed = line.text.to_lowercase();
        match (KEYS.iter().find(|info| info.words.starts_with(&typed)), Key::leading(line)) {
            (Some(info), _) => info.key.explain(line.error("finish this line")).into_to_do(),
            (None, Some((key, rest))) if key.info().argument != Argument::Needed && !rest.is_empty() => {
                let value = rest.text.trim_start_matches(['=', ';', ' ']);
                line.correct_to("a colon must follow the key", format!("{}: {value}", key.info().words))
            }
            (None, Some((key, _))) => key.explain(line.error("this line has no colon")),
            (None, None) if line.text.starts_with("//") => {
                line.before(2).correct_to("a comment does not start with //", "#".into())
            }
            (None, None) => line.error("this line has no key").help(
                "each line is like \"seats: 2\", a list goes on only after a comma, and a note starts with #",
            ),
        }
    }
}

/// Lines of prose that follow each other get one message, and so does a text that is nothing else.
fn report(strays: &[Stray], lines: &[Line], text: &str, diagnostics: &Diagnostics) {
    let has_weights = lines.iter().any(|line| line.key == Key::Weights);
    // Looking for a correction is slow, and later errors would not be shown.
    let slips = strays.iter().take(Diagnostics::MOST).filter(|stray| stray.is_slip());
    let slips: Vec<_> = slips.map(|stray| stray.line.span()).collect();
    let run_of = |stray: &Stray| (stray.lines_before, slips.contains(&stray.line.span()));
    for run in strays.chunk_by(|one, next| run_of(one) == run_of(next)) {
        let [first, last] = [&run[0], &run[run.len() - 1]].map(|stray| stray.line);
        if lines.is_empty() && first.text.starts_with(['{', '[', '`']) {
            let message = "this looks like JSON or Markdown, and not like lines such as \"seats: 2\"";
            let help = "a JSON scenario starts with {, has no code fence, and its file ends in .json";
            diagnostics.push(first.error(message).help(help));
        } else if run.iter().take(Diagnostics::MOST).any(Stray::is_prose) {
            let span = first.span().to(last.span());
            let story = |line: &str| format!("story: {}", line.trim()).trim_end().to_owned();
            let help = "keep it as the story, and say the puzzle in short lines: \"cast: farmer, wolf, goat\", \
                        \"seats: 2\", \"rowers: farmer\", \"never: wolf with goat without farmer\"";
            let fix = Fix { span, text: text[span.range()].lines().map(story).join("\n") };
            diagnostics.push(first.error("a puzzle is not read from sentences").help(help).fix(fix));
        } else {
            run.iter().take(Diagnostics::MOST).for_each(|stray| diagnostics.push(stray.error(has_weights)));
        }
    }
}
