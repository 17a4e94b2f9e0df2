//! Colours. The panes use mid-tones that read on light and dark terminals; the river paints its own
//! background. Without colour no style sets one, and marks and weights carry the meaning.

use ratatui_core::style::{Color, Modifier, Style};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub colours: Colours,
    pub ascii: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    /// The 256.
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Accent,
    Good,
    Caution,
    Bad,
    Key,
    Text,
    Number,
    Keyword,
    /// The chosen item of a list, and selected text.
    Chosen,
    /// A rule that is being pointed out.
    Lit,
}

impl Look {
    fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    /// Whether it can draw pixels, as coloured half blocks.
    pub fn has_pictures(self) -> bool {
        self.has_colour() && !self.ascii
    }

    pub fn style(self, tone: Tone) -> Style {
        let (colour, modifier) = match tone {
            Tone::Plain => (None, Modifier::empty()),
            Tone::Strong => (None, Modifier::BOLD),
            Tone::Faint if !self.has_colour() => (None, Modifier::DIM),
            Tone::Faint => (Some(244), Modifier::empty()),
            Tone::Accent => (Some(32), Modifier::BOLD),
            Tone::Good => (Some(35), Modifier::BOLD),
            Tone::Caution => (Some(172), Modifier::BOLD),
            Tone::Bad => (Some(167), Modifier::BOLD),
            Tone::Key => (Some(32), Modifier::empty()),
            Tone::Text => (Some(64), Modifier::empty()),
            Tone::Number => (Some(166), Modifier::empty()),
            Tone::Keyword => (Some(134), Modifier::empty()),
            Tone::Chosen => return self.painted(231, 25, Modifier::REVERSED),
            Tone::Lit => return self.painted(16, 222, Modifier::REVERSED | Modifier::BOLD),
        };
        Style {
            fg: colour.filter(|_| self.has_colour()).map(Color::Indexed),
            ..Style::new().add_modifier(modifier)
        }
    }

    /// Ink on paper, from the 256 colours, or else a modifier.
    pub fn painted(self, ink: u8, paper: u8, otherwise: Modifier) -> Style {
        if self.has_colour() {
            Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(paper))
        } else {
            Style::new().add_modifier(otherwise)
        }
    }

    /// Ink on whatever is there.
    pub fn ink(self, ink: u8) -> Style {
        if self.has_colour() { Style::new().fg(Color::Indexed(ink)) } else { Style::new() }
    }
}
