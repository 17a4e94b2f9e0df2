//! SABR models: cells with finite domains, conditions on them, and transitions between stages.

mod compile;
mod formula;
pub mod lexer;
mod model;
mod pattern;
mod sat;
mod solve;
mod space;
mod syntax;
#[cfg(test)]
mod tests;

pub use model::{Model, Run};
pub use solve::{Answer, MAX_STAGES, Stages, solve};

use crate::diagnostic::Diagnostics;

/// Whether the first token of a text is `Sym`.
pub fn is_model(text: &str) -> bool {
    lexer::tokens(text)
        .find(|token| token.0 != lexer::Token::Comment)
        .is_some_and(|(_, span)| &text[span.range()] == "Sym")
}

pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Option<Model> {
    let file = syntax::parse(text, diagnostics)?;
    compile::compile(&file, diagnostics).filter(|_| !diagnostics.has_errors())
}
