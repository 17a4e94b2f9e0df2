//! Brackets and quotes close themselves.
//!
//! Whoever types the closers too gets exactly the text that they typed: a typed closer takes the place of the
//! one that was put in, even where Enter has since moved that to a line of its own.

use ratatui_textarea::CursorMove;

use super::{EditKind, Editor};

/// A closer that was put in unasked.
#[derive(Clone, Copy, Debug)]
pub struct Closer {
    letter: char,
    /// The bytes from it to the end of the text, which typing before it does not change.
    from_end: usize,
}

/// What goes with a typed letter.
#[derive(Clone, Copy, Debug)]
pub enum Pairing {
    Nothing,
    Add(Closer),
    /// So many characters ahead go: blanks, and the closer that the letter replaces.
    Replace(usize),
}

fn closer_of(opener: char) -> Option<char> {
    match opener {
        '{' => Some('}'),
        '[' => Some(']'),
        '(' => Some(')'),
        '"' => Some('"'),
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Outside,
    InString,
    AfterBackslash,
}

fn spot_after(line: &str) -> Spot {
    line.chars().fold(Spot::Outside, |spot, letter| match (spot, letter) {
        (Spot::Outside, '"') | (Spot::AfterBackslash, _) => Spot::InString,
        (Spot::InString, '"') => Spot::Outside,
        (Spot::InString, '\\') => Spot::AfterBackslash,
        (spot, _) => spot,
    })
}

impl Editor {
    /// The nearest closer that is still in its place, with the text from the cursor up to it.
    fn next_closer(&self) -> Option<(Closer, &str)> {
        let cursor = self.cursor();
        self.closers.iter().rev().find_map(|&closer| {
            let at = self.text.len().checked_sub(closer.from_end)?;
            self.text.get(at..)?.starts_with(closer.letter).then_some((closer, self.text.get(cursor..at)?))
        })
    }

    pub(super) fn pairing(&self, letter: char) -> Pairing {
        let cursor = self.cursor();
        let spot = spot_after(self.line_up_to(cursor));
        let ahead = &self.text[cursor..];
        if !self.is_nested || self.selection().is_some() || spot == Spot::AfterBackslash {
            return Pairing::Nothing;
        }
        if let Some((closer, between)) = self.next_closer()
            && closer.letter == letter
            && between.trim_ascii().is_empty()
        {
            return Pairing::Replace(between.len() + 1);
        }
        let has_room = ahead.chars().next().is_none_or(|next| {
            next.is_whitespace() || ",:}])".contains(next) || (next == '"' && spot == Spot::InString)
        });
        match closer_of(letter).filter(|_| has_room && (letter != '"' || spot == Spot::Outside)) {
            Some(letter) => Pairing::Add(Closer { letter, from_end: ahead.len() + 1 }),
            None => Pairing::Nothing,
        }
    }

    /// Part of an edit, just after the letter has gone in.
    pub(super) fn pair(&mut self, pairing: Pairing) {
        match pairing {
            Pairing::Nothing => {}
            Pairing::Add(closer) => {
                self.area.insert_char(closer.letter);
                self.area.move_cursor(CursorMove::Back);
                self.closers.retain(|older| older.from_end < closer.from_end);
                self.closers.push(closer);
            }
            Pairing::Replace(count) => {
                for _ in 0..count {
                    self.area.delete_next_char();
                }
            }
        }
    }

    pub(super) fn is_in_empty_pair(&self) -> bool {
        let opened = self.text[..self.cursor()].chars().next_back().and_then(closer_of);
        self.selection().is_none()
            && self
                .next_closer()
                .is_some_and(|(closer, between)| between.is_empty() && opened == Some(closer.letter))
    }

    pub(super) fn erase_pair(&mut self) {
        self.edit(EditKind::Erasing, |editor| {
            editor.area.delete_char();
            editor.area.delete_next_char();
        });
    }
}
