//! What a text turns out to be: a scenario or a SABR model.

mod warnings;

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::encoding;
use crate::sabr;
use crate::scenario::{self, Overrides, Scenario};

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
        Language::Scenario => {
            scenario(text, overrides, &mut diagnostics).map(|scenario| Content::Puzzle(scenario.into()))
        }
        Language::Sabr if !overrides.is_empty() => {
            diagnostics.keep(Err(Diagnostic::error(Span::at(0), "a SABR model has no parameters to set")))
        }
        Language::Sabr => sabr::load(text, &mut diagnostics).map(|model| Content::Model(model.into())),
    };
    Checked { content, diagnostics: diagnostics.into_sorted() }
}

/// Reads a scenario and warns of what makes it trivial or plainly impossible.
pub fn scenario(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let scenario = scenario::read(text, overrides, diagnostics)?;
    warnings::warn(&scenario, diagnostics);
    Some(scenario)
}
