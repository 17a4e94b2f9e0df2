//! Brackets and quotes close themselves.
//!
//! Whoever types the closers too gets exactly the text that they typed: a typed closer takes the place of the
//! one that was put in, even where Enter has since moved that to a line of its own.

use super::Editor;

/// A closer that was put in unasked.
#[derive(Clone, Copy, Debug)]
pub struct Closer {
    letter: char,
    /// The bytes from it to the end of the text, which typing before it does not change.
    from_end: usize,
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

    /// The bytes ahead that a typed letter replaces: blanks, and the same closer.
    pub(super) fn stepped_over(&self, letter: char) -> Option<usize> {
        let (closer, between) = self.next_closer()?;
        let is_escaped = spot_after(self.line_up_to(self.cursor)) == Spot::AfterBackslash;
        (closer.letter == letter && between.trim_ascii().is_empty() && !is_escaped)
            .then_some(between.len() + 1)
    }

    /// The closer that goes in after a typed letter, if any, which is noted.
    pub(super) fn close(&mut self, opener: char) -> Option<char> {
        let letter = closer_of(opener)?;
        let (spot, ahead) = (spot_after(self.line_up_to(self.cursor)), &self.text[self.cursor..]);
        let has_room = ahead.chars().next().is_none_or(|next| {
            next.is_whitespace() || ",:}])".contains(next) || (next == '"' && spot == Spot::InString)
        });
        if !has_room || spot == Spot::AfterBackslash || (opener == '"' && spot == Spot::InString) {
            return None;
        }
        self.closers.retain(|older| older.from_end <= ahead.len());
        self.closers.push(Closer { letter, from_end: ahead.len() + 1 });
        Some(letter)
    }

    pub(super) fn is_in_empty_pair(&self) -> bool {
        let opened = self.text[..self.cursor()].chars().next_back().and_then(closer_of);
        self.next_closer()
            .is_some_and(|(closer, between)| between.is_empty() && opened == Some(closer.letter))
    }
}
