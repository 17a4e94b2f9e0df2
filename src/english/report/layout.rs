//! The lines of a report, and the tables, bars and large numbers in them, with stand-ins for our marks in ASCII.

use num_bigint::BigUint;
use unicode_width::UnicodeWidthStr;

use crate::base::words::grouped;

#[derive(Clone, Debug, PartialEq)]
pub enum Line {
    Heading(String),
    Text(String),
    Note(String),
    /// Laid out in columns, so not to be wrapped.
    Row(String),
    /// `share` is of the longest bar.
    Bar {
        label: String,
        share: f64,
        value: String,
    },
}

pub type Report = Vec<Line>;

impl Line {
    pub const BLANK: Self = Self::Text(String::new());
}

/// A bar of up to `width` cells. One that is not nothing always shows.
pub fn bar(share: f64, width: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * (width * 8) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

/// The rows are gone through twice, and never all held: a plan can have millions.
pub fn table(
    rows: impl Iterator<Item = Vec<String>> + Clone,
    align: impl Fn(usize) -> Align,
) -> impl Iterator<Item = Line> {
    /// One cell that is longer than this does not widen every other row.
    const WIDEST: usize = 200;
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().clamp(*width, WIDEST));
    }
    rows.map(move |row| {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            if align(column) == Align::Left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        Line::Row(row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().into())
    })
}

/// In full while that is readable, else as `about 3.70e30`.
pub fn big(number: &BigUint) -> String {
    match number.to_string() {
        digits if digits.len() <= 27 => grouped(digits),
        digits => format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}

/// A line of output with our own marks in ASCII.
pub fn in_ascii(text: &str) -> String {
    text.replace('→', "->").replace('…', "...").chars().map(|mark| ascii(mark).unwrap_or(mark)).collect()
}

/// The nearest ASCII for the marks that we draw; other text is left alone.
pub fn ascii(mark: char) -> Option<char> {
    Some(match mark {
        '─' | '╌' | '–' | '—' | '‾' => '-',
        '━' | '═' | '▬' | '≡' => '=',
        '│' | '┃' | '║' | '▏' | '▕' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┏' | '┓' | '┗' | '┛' | '┣' | '┫' | '╪' | '╫' | '┼' | '┬'
        | '┴' | '✓' => '+',
        '█' | '▎' | '▍' | '▌' | '▋' | '▊' | '▉' | '▐' | '▆' | '▇' | '▓' => '#',
        '▁' | '▂' | '▄' => '_',
        '▃' | '▅' | '▒' | '░' => ':',
        '▀' => '"',
        '▶' | '▸' | '→' | '›' | '»' => '>',
        '◀' | '←' | '‹' | '«' => '<',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '×' | '✗' => 'x',
        '●' | '•' | '☀' | '✦' | '◆' => '*',
        '○' => 'o',
        '◎' => '@',
        '↩' => '<',
        '☾' => 'C',
        '·' | '…' | '˙' => '.',
        '≈' | '∼' => '~',
        '╲' => '\\',
        '╱' => '/',
        '\u{fffd}' => '?',
        _ => return None,
    })
}
