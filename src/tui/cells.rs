//! How text takes up a terminal's cells.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::words::is_unprintable;

const TAB_WIDTH: usize = 4;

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
