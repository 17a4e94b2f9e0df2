//! Results in words, for the command line and the workbench alike.

mod insight;
mod solution;

pub use insight::{analysis, comparison, explanation, judgement, repair, sweep, walks};
pub use solution::{board, cost, counters, crew, headline, model_headline, model_run, solution};
use unicode_width::UnicodeWidthStr;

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
enum Align {
    Left,
    Right,
}

fn table(rows: &[Vec<String>], align: impl Fn(usize) -> Align) -> Report {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns)
        .map(|column| {
            rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
        })
        .collect();
    let cell = |(column, cell): (usize, &String)| {
        let padding = " ".repeat(widths[column] - cell.width());
        if align(column) == Align::Left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    };
    rows.iter()
        .map(|row| {
            Line::Row(row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().into())
        })
        .collect()
}

/// The nearest ASCII for the marks that we draw; other text is left alone.
pub fn ascii(mark: char) -> Option<char> {
    Some(match mark {
        '─' | '╌' | '–' | '—' | '‾' => '-',
        '━' | '═' | '▬' | '≡' => '=',
        '│' | '┃' | '║' | '▏' | '▕' => '|',
        '╭' | '╮' | '╰' | '╯' | '├' | '┤' | '┏' | '┓' | '┗' | '┛' | '┣' | '┫' | '╪' | '╫' | '┼' | '✓' => {
            '+'
        }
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
        '☾' => 'C',
        '·' | '…' | '˙' => '.',
        '≈' | '∼' => '~',
        '╲' => '\\',
        '╱' => '/',
        '\u{fffd}' => '?',
        _ => return None,
    })
}
