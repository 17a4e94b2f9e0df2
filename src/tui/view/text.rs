//! Measuring, cutting and wrapping text, in the cells of a terminal.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::Tone;
use crate::base::words::printable;

/// A line in several tones.
pub type Spans = Vec<(Tone, String)>;

pub fn width(text: &str) -> u16 {
    if text.is_ascii() { text.len() } else { text.width() }.min(u16::MAX.into()) as u16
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
