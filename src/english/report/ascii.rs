//! Stand-ins for our own marks, for terminals that show only ASCII.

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
