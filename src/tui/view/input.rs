//! What the screen names and a user gives: keys, things to click on, and the direction of a step.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::game::{EntityId, PlaceId, RaftId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Tab,
    BackTab,
    Esc,
    /// One that no command can have, such as Backspace.
    Other,
}

impl Key {
    pub fn of(event: KeyEvent) -> Self {
        match event.code {
            // Windows reports AltGr, with which many people type {, as Ctrl+Alt.
            KeyCode::Char(letter) if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
                Self::Ctrl(letter.to_ascii_lowercase())
            }
            KeyCode::Char(letter) => Self::Char(letter),
            KeyCode::F(number) => Self::F(number),
            KeyCode::Left => Self::Left,
            KeyCode::Right => Self::Right,
            KeyCode::Up => Self::Up,
            KeyCode::Down => Self::Down,
            KeyCode::Home => Self::Home,
            KeyCode::End => Self::End,
            KeyCode::PageUp => Self::PageUp,
            KeyCode::PageDown => Self::PageDown,
            KeyCode::Enter => Self::Enter,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Esc => Self::Esc,
            _ => Self::Other,
        }
    }

    /// Whether the editor or a pop-up has a use for it, and so keeps it from the commands of other panes.
    pub fn is_for_typing(self) -> bool {
        !matches!(self, Self::Ctrl(_) | Self::F(_) | Self::Esc)
    }
}

/// Whether a letter was typed with Alt alone.
pub fn is_alt_letter(event: KeyEvent) -> bool {
    matches!(event.code, KeyCode::Char(_)) && event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Char(' ') => "Space".into(),
            Self::Char(letter) => letter.into(),
            Self::Ctrl(letter) => format!("Ctrl+{}", Self::Char(letter.to_ascii_uppercase())),
            Self::F(number) => format!("F{number}"),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::PageUp => "Page Up".into(),
            Self::PageDown => "Page Down".into(),
            Self::BackTab => "Shift+Tab".into(),
            named => format!("{named:?}"),
        })
    }
}

/// What a click lands on. The pane that drew it is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Anywhere else in the pane's box.
    Body,
    /// The editor's text.
    Text,
    /// A row of a list, a state of a map, or whatever else the pane counts.
    Item(usize),
    Entity(EntityId),
    Place(PlaceId),
    Raft(RaftId),
    /// A click on it presses this key.
    Key(Key),
}

/// Of a step through a list, a plan or the undo history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// One step from `at` among `count` items, stopping at the ends.
    pub fn within(self, at: usize, count: usize) -> usize {
        self.by(1, at, count.saturating_sub(1))
    }

    /// One step from `at` among `count` items, going round.
    pub fn round(self, at: usize, count: usize) -> usize {
        let count = count.max(1);
        (at + count).saturating_add_signed(self.signed(1)) % count
    }

    /// An amount that is negative on the way back.
    pub fn signed(self, amount: isize) -> isize {
        if self == Self::Forward { amount } else { -amount }
    }

    /// `steps` steps from `at`, stopping at 0 and at `last`.
    pub fn by(self, steps: usize, at: usize, last: usize) -> usize {
        if self == Self::Forward { at.saturating_add(steps) } else { at.saturating_sub(steps) }.min(last)
    }
}
