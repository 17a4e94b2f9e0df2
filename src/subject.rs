//! What a text turns out to be: a scenario or a SABR model.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::{Overrides, Scenario};
use crate::{encoding, puzzle, sabr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Scenario,
    Sabr,
}

impl Language {
    /// The text decides. The name helps only with a model whose start is broken.
    pub fn of(text: &str, name: &str) -> Self {
        let is_named_model =
            name.to_lowercase().ends_with(".tb") && !text.trim_start().starts_with(['{', '/']);
        if is_named_model || sabr::is_model(text) { Self::Sabr } else { Self::Scenario }
    }
}

#[derive(Clone, Debug)]
pub enum Subject {
    Puzzle(Arc<Scenario>),
    Model(Arc<sabr::Model>),
}

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// `None` if there are errors.
    pub subject: Option<Subject>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn check(text: &str, language: Language, overrides: &Overrides) -> Checked {
    let mut diagnostics = Diagnostics::default();
    let subject = match language {
        _ if text.len() > 2 * encoding::MAX_FILE_BYTES => {
            diagnostics.keep(Err(encoding::too_large(encoding::MAX_FILE_BYTES)))
        }
        Language::Scenario => {
            puzzle::load(text, overrides, &mut diagnostics).map(|scenario| Subject::Puzzle(scenario.into()))
        }
        Language::Sabr if !overrides.is_empty() => {
            diagnostics.keep(Err(Diagnostic::error(Span::at(0), "a SABR model has no parameters to set")))
        }
        Language::Sabr => sabr::load(text, &mut diagnostics).map(|model| Subject::Model(model.into())),
    };
    Checked { subject, diagnostics: diagnostics.into_sorted() }
}
