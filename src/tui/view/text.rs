//! Measuring, cutting and wrapping text, in the cells of a terminal.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::Tone;
use crate::base::words::{is_unprintable, printable};
use crate::english::report::{self, Line};

const TAB_WIDTH: usize = 4;

/// A line in several tones.
pub type Spans = Vec<(Tone, String)>;

pub fn width(text: &str) -> u16 {
    if text.is_ascii() { text.len() } else { text.width() }.min(u16::MAX.into()) as u16
}

pub fn width_of(line: &[(Tone, String)]) -> u16 {
    line.iter().map(|(_, text)| width(text)).fold(0, u16::saturating_add)
}

/// Most text is ASCII, which needs no segmenting.
pub fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    let (plain, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    (0..plain.len()).map(|at| &plain[at..=at]).chain(other.graphemes(true))
}

/// How many cells a grapheme takes when it starts at this cell of a line of the editor.
pub fn width_in_line(grapheme: &str, at: usize) -> usize {
    match grapheme {
        "\t" => TAB_WIDTH - at % TAB_WIDTH,
        _ if grapheme.len() == 1 || grapheme.starts_with(is_unprintable) => 1,
        _ => grapheme.width(),
    }
}

/// Whether a grapheme is an emoji of several characters: restyled (`❤️`), toned or joined (`🧑‍🌾`).
pub fn is_emoji_sequence(grapheme: &str) -> bool {
    let mut letters = grapheme.chars();
    let is_picture = letters.next().is_some_and(|first| first.width() == Some(2) && !first.is_alphanumeric());
    letters.any(|later| is_picture || matches!(later, '\u{fe0e}' | '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}'))
}

/// Terminals give an emoji sequence anything from one to eight cells, which would shift the rest of its
/// row. They do agree on its first character, so only that is drawn.
pub fn drawable(grapheme: &str) -> &str {
    if grapheme.len() > 1 && is_emoji_sequence(grapheme) {
        &grapheme[..grapheme.ceil_char_boundary(1)]
    } else {
        grapheme
    }
}

/// The text cut to a width, with `…` where it was cut.
pub fn fitted(text: &str, room: u16) -> Cow<'_, str> {
    if width(text) <= room {
        return text.into();
    }
    let mut used = 1;
    let kept = text.graphemes(true).take_while(|grapheme| {
        used += grapheme.width();
        used <= room.into()
    });
    kept.chain((room > 0).then_some("…")).collect::<String>().into()
}

/// Words wrapped to a width. Further lines hang under the first word after any mark or indent.
pub fn wrapped(text: &str, room: u16) -> Vec<String> {
    let text = printable(text);
    if width(&text) <= room {
        return vec![text.trim_end().into()];
    }
    let lead = text.len() - text.trim_start_matches([' ', '-', '✗', '✓', '▲', '◆', '!', '↩', '▶', '◀']).len();
    let indent = " ".repeat(text[..lead].width().min(usize::from(room) / 2));
    let options = textwrap::Options::new(room.max(2).into())
        .subsequent_indent(&indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text, options).into_iter().map(Cow::into_owned).collect()
}

pub fn paragraph(tone: Tone, text: &str, room: u16) -> Vec<Spans> {
    wrapped(text, room).into_iter().map(|line| vec![(tone, line)]).collect()
}

/// A plain paragraph after a lead in a tone of its own.
pub fn led_paragraph((tone, lead): (Tone, &str), text: &str, room: u16) -> Vec<Spans> {
    let mut lines = paragraph(Tone::Plain, &format!("{lead} {text}"), room);
    let (_, first) = &lines[0][0];
    if let Some(rest) = first.strip_prefix(lead) {
        lines[0] = vec![(tone, lead.into()), (Tone::Plain, rest.into())];
    }
    lines
}

pub fn report_lines(report: &[Line], room: u16) -> Vec<Spans> {
    let longest_value = report
        .iter()
        .map(|line| if let Line::Bar { value, .. } = line { width(value) } else { 0 })
        .max()
        .unwrap_or(0);
    let lines = |line: &Line| match line {
        Line::Heading(text) => paragraph(Tone::Strong, text, room),
        Line::Text(text) => paragraph(Tone::Plain, text, room),
        Line::Note(text) => paragraph(Tone::Faint, text, room),
        Line::Row(text) => vec![vec![(Tone::Plain, text.clone())]],
        Line::Bar { label, share, value } => {
            let bar =
                report::bar(*share, room.saturating_sub(width(label) + longest_value + 2).min(50).into());
            vec![vec![
                (Tone::Faint, format!("{label} ")),
                (Tone::Key, bar),
                (Tone::Plain, format!(" {value}")),
            ]]
        }
    };
    report.iter().flat_map(lines).collect()
}
