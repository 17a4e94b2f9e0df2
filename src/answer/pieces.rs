//! Cuts a line into words and marks, whatever the puzzle. Markdown, HTML, LaTeX and emoji are passed over.
//!
//! `**Ann** & Bob \to Right` gives the words "Ann", "and" and "Bob", an arrow, and the word "Right".

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Comma,
    Colon,
    Dash,
    Semicolon,
    FullStop,
    Question,
    Open,
    Close,
    Bar,
    Slash,
    Arrow(Arrow),
    /// A bare `<` or `>`, which is an arrow only after a crew in a notation.
    Angle(Arrow),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Word(&'a str),
    Mark(Mark),
}

/// The mark that a text starts with, and its length.
fn mark(text: &str) -> Option<(Piece<'static>, usize)> {
    let shaft = |text: &str| text.len() - text.trim_start_matches(['-', '=', '—', '–']).len();
    let arrow = |way, length| Some((Piece::Mark(Mark::Arrow(way)), length));
    let first = text.chars().next()?;
    let mark = match first {
        '-' | '=' | '—' | '–' if text[shaft(text)..].starts_with('>') => {
            return arrow(Arrow::Right, shaft(text) + 1);
        }
        '<' if shaft(&text[1..]) > 0 => return arrow(Arrow::Left, 1 + shaft(&text[1..])),
        '-' | '=' | '—' | '–' => return Some((Piece::Mark(Mark::Dash), shaft(text))),
        '→' | '⇒' | '➡' | '⟶' | '➔' | '➜' | '⇨' => Mark::Arrow(Arrow::Right),
        '←' | '⇐' | '⬅' | '⟵' | '⇦' => Mark::Arrow(Arrow::Left),
        '<' => Mark::Angle(Arrow::Left),
        '>' => Mark::Angle(Arrow::Right),
        '+' | '&' => return Some((Piece::Word("and"), 1)),
        '×' => return Some((Piece::Word("x"), first.len_utf8())),
        '∅' => return Some((Piece::Word("none"), first.len_utf8())),
        ',' | '，' | '、' | '\t' => Mark::Comma,
        ':' | '：' => Mark::Colon,
        ';' => Mark::Semicolon,
        '.' | '!' | '。' | '…' => Mark::FullStop,
        '?' => Mark::Question,
        '(' | '[' => Mark::Open,
        ')' | ']' => Mark::Close,
        '|' | '‖' | '~' | '│' => Mark::Bar,
        '/' => Mark::Slash,
        _ => return None,
    };
    Some((Piece::Mark(mark), first.len_utf8()))
}

/// The length of the word that a text starts with. `can't`, `a_1` and `2.5` are each one.
fn word_length(text: &str) -> usize {
    let (mut letters, mut previous) = (text.char_indices().peekable(), ' ');
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map_or(' ', |next| next.1);
        let is_inside = match letter {
            '\'' | '’' => previous.is_alphabetic() && next.is_alphabetic(),
            '_' => next.is_alphanumeric(),
            '.' => previous.is_ascii_digit() && next.is_ascii_digit(),
            letter => letter.is_alphanumeric(),
        };
        if !is_inside {
            return at;
        }
        previous = letter;
    }
    text.len()
}

pub fn pieces(mut rest: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_alphanumeric() {
            pieces.push(Piece::Word(&rest[..word_length(rest)]));
            word_length(rest)
        } else if let Some(command) = rest.strip_prefix('\\') {
            let length = command.bytes().take_while(u8::is_ascii_alphabetic).count();
            let name = command[..length].to_lowercase();
            let arrow =
                if name.ends_with("leftarrow") || name == "gets" { Arrow::Left } else { Arrow::Right };
            let is_arrow = name.ends_with("arrow") || name == "to" || name == "gets";
            pieces.extend(is_arrow.then_some(Piece::Mark(Mark::Arrow(arrow))));
            pieces.extend(["mid", "vert"].contains(&&*name).then_some(Piece::Mark(Mark::Bar)));
            1 + length + usize::from(command.starts_with(['(', ')', '[', ']', ',', ';']))
        } else if let Some(length) = tag_length(rest) {
            length
        } else if first == '-' && is_hyphen(&pieces, rest) {
            1
        } else if let Some((piece, length)) = mark(rest) {
            pieces.push(piece);
            length
        } else {
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    pieces
}

/// The length of the HTML tag that a text starts with, such as `<br>`.
fn tag_length(text: &str) -> Option<usize> {
    let name = text.strip_prefix('<')?.trim_start_matches('/');
    let rest = name.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
    let after = rest.strip_prefix('>').or(rest.strip_prefix("/>"))?;
    (rest.len() < name.len()).then_some(text.len() - after.len())
}

/// Whether the `-` that `rest` starts with joins two words, as in "empty-handed".
fn is_hyphen(before: &[Piece], rest: &str) -> bool {
    let touches = |word: &str| word.as_bytes().as_ptr_range().end == rest.as_ptr();
    matches!(before.last(), Some(Piece::Word(word)) if touches(word))
        && rest[1..].starts_with(char::is_alphanumeric)
}
