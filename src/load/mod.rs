//! From any text to a scenario or a SABR model, with all its errors and warnings.
//!
//! `check(text, Language::of(text, "mine.river"), &overrides)` is what every command and every keystroke runs.

pub mod folder;
mod warnings;

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::encoding;
use crate::sabr;
use crate::scenario::{self, Format, Overrides, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Scenario(Format),
    Sabr,
}

impl Language {
    /// A model is known by its first word, and a scenario's format by the ending of its name or else by its text.
    pub fn of(text: &str, name: &str) -> Self {
        let format = Format::of_ending(name).unwrap_or_else(|| Format::of_text(text));
        let is_named_model = name.to_lowercase().ends_with(".tb") && format != Format::Json;
        if is_named_model || sabr::is_model(text) { Self::Sabr } else { Self::Scenario(format) }
    }

    pub fn ending(self) -> &'static str {
        match self {
            Self::Scenario(format) => format.ending(),
            Self::Sabr => "tb",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    Puzzle(Arc<Scenario>),
    Model(Arc<sabr::Model>),
}

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// `None` if there are errors.
    pub content: Option<Content>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check(text: &str, language: Language, overrides: &Overrides) -> Checked {
    let mut diagnostics = Diagnostics::default();
    let content = match language {
        _ if text.len() > 2 * encoding::MAX_FILE_BYTES => {
            diagnostics.keep(Err(encoding::too_large(encoding::MAX_FILE_BYTES)))
        }
        Language::Scenario(format) => {
            scenario(text, format, overrides, &diagnostics).map(|scenario| Content::Puzzle(scenario.into()))
        }
        Language::Sabr if !overrides.is_empty() => {
            diagnostics.keep(Err(Diagnostic::error(Span::at(0), "a SABR model has no parameters to set")))
        }
        Language::Sabr => sabr::load(text, &mut diagnostics).map(|model| Content::Model(model.into())),
    };
    Checked { content, diagnostics: diagnostics.into_sorted() }
}

/// Reads a scenario and warns of what makes it trivial or plainly impossible.
pub fn scenario(
    text: &str,
    format: Format,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<Scenario> {
    let scenario = scenario::read_as(text, format, overrides, diagnostics)?;
    warnings::warn(&scenario, diagnostics);
    Some(scenario)
}
