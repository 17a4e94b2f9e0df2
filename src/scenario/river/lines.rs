//! From a text to its lines of `key: value`.

use super::keys::{self, Argument, KEYS, Key};
use super::piece::{COMMAS, Piece};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Fix, Span};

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
pub fn without_comments(text: &str) -> String {
    let mut bare = String::with_capacity(text.len());
    for comment in physical_lines(text).filter_map(comment) {
        bare += &text[bare.len()..comment.span().start];
        bare.extend(std::iter::repeat_n(' ', comment.text.len()));
    }
    bare += &text[bare.len()..];
    bare
}

/// `text` has no comments. A line with no known key is reported and left out, and an unfinished one has no value.
pub fn read<'a>(text: &'a str, diagnostics: &mut Diagnostics) -> Vec<Line<'a>> {
    let (mut lines, mut strays) = (Vec::new(), Vec::<Stray>::new());
    let mut rest = physical_lines(text).filter(|line| !line.is_empty()).peekable();
    while let Some(mut line) = rest.next() {
        let head = halves(line).map(|(head, _)| head);
        let keyed = head.and_then(|head| Some((head, Key::of_head(head)?)));
        let is_list = head.is_some() && keyed.is_none_or(|(_, (key, _))| !key.is_text());
        // Any words are a name where names are declared, so there a key whose colon was forgotten must not become one.
        let declares = keyed.is_some_and(|(_, (key, _))| matches!(key, Key::Cast | Key::Places));
        let is_new = |next: Piece| {
            halves(next).is_some()
                || (declares
                    && Key::leading(next)
                        .is_some_and(|(_, rest)| rest.text.starts_with(char::is_alphanumeric)))
        };
        while let Some(next) = rest.next_if(|next| is_list && line.text.ends_with(COMMAS) && !is_new(*next)) {
            line = Piece::new(&text[line.span().to(next.span()).range()], line.span().start);
        }
        match keyed.zip(halves(line)) {
            Some(((head, (key, argument)), (_, value))) => lines.push(Line { key, head, argument, value }),
            None => strays.push(Stray { line, lines_before: lines.len() }),
        }
    }
    report(&strays, lines.is_empty(), text, diagnostics);
    for line in &mut lines {
        if diagnostics.keep(is_complete(line)).is_none() {
            line.value = line.value.before(0);
        }
    }
    lines
}

fn is_complete(line: &Line) -> Result<(), Diagnostic> {
    let info = line.key.info();
    if info.argument == Argument::Needed && line.argument.is_empty() {
        Err(line.key.explain(line.head.error(format!("\"{}\" needs a name before its colon", info.words))))
    } else if line.value.items().next().is_none() && !line.key.is_text() {
        Err(line
            .key
            .explain(line.head.error(format!("after \"{}:\", say {}", info.words, info.about)))
            .into_to_do())
    } else {
        Ok(())
    }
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
                is_sentence(head) || (is_sentence(value) && keys::unknown(head, value).fix.is_none())
            }
            None => is_sentence(self.line) && Key::leading(self.line).is_none(),
        }
    }

    fn error(&self) -> Diagnostic {
        let line = self.line;
        if let Some((head, value)) = halves(line) {
            return keys::unknown(head, value);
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
fn report(strays: &[Stray], is_all: bool, text: &str, diagnostics: &mut Diagnostics) {
    for run in strays.chunk_by(|one, next| one.lines_before == next.lines_before) {
        let [first, last] = [&run[0], &run[run.len() - 1]].map(|stray| stray.line);
        if is_all && first.text.starts_with(['{', '[', '`']) {
            let error =
                first.error("this looks like JSON or Markdown, and not like lines such as \"seats: 2\"");
            diagnostics.push(
                error.help("a JSON scenario starts with {, has no code fence, and its file ends in .json"),
            );
        } else if run.iter().take(Diagnostics::MOST).any(Stray::is_prose) {
            let span = first.span().to(last.span());
            let story = text[span.range()]
                .lines()
                .map(|line| format!("story: {}", line.trim()).trim_end().to_owned());
            let help = "keep it as the story, and say the puzzle in short lines: \"cast: farmer, wolf, goat\", \
                        \"seats: 2\", \"rowers: farmer\", \"never: wolf with goat without farmer\"";
            let fix = Fix { span, text: story.collect::<Vec<_>>().join("\n") };
            diagnostics.push(first.error("a puzzle is not read from sentences").help(help).fix(fix));
        } else {
            run.iter().take(Diagnostics::MOST).for_each(|stray| diagnostics.push(stray.error()));
        }
    }
}
