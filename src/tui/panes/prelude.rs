//! What nearly every pane needs: the trait, commands, keys, a puzzle and its words, and the means to draw.

pub use ratatui_core::layout::{Margin, Rect};

pub use super::command::{Command, Importance, Then, arrows, end_keys, page_keys};
pub use super::{Amount, Context, Event, Extent, Pane, Place, Request};
pub use crate::base::order::Order as _;
pub use crate::base::words::{capitalized, count, grouped};
pub use crate::english::report::{Line, Report};
pub use crate::load::Language;
pub use crate::scenario::Scenario;
pub use crate::search::{Budget, Stop};
pub use crate::tui::view::area::*;
pub use crate::tui::view::canvas::{Canvas, NO_NOTE};
pub use crate::tui::view::input::Direction::{self, Back, Forward};
pub use crate::tui::view::input::{Key, Key::*, Target};
pub use crate::tui::view::list::{self, Entry};
pub use crate::tui::view::text::{Spans, fitted, led_paragraph, paragraph, report_lines, width, width_of};
pub use crate::tui::view::theme::Tone;
pub use crate::tui::workspace::Intent;
pub use crate::tui::workspace::jobs::Job;
