//! SABR models: cells with finite domains, conditions on them, and transitions between stages.
//!
//! `lexer` and `syntax` parse a text. `compile` applies each rule to each binding of its object, and `pattern` turns
//! each such pair into a `formula` over cells, which gives a `model`. `solve` then runs a breadth-first search over
//! `space` and the SAT encoding of `sat` in turns.
//!
//! For example, `Req Pair { x !x }` with `DesObj Pair { a b }` becomes the formula "cell b differs from cell a", which
//! every stage must meet.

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

pub use model::{MAX_STAGES, Model, Run, Stages};
pub use solve::{Answer, solve};

use crate::base::diagnostic::Diagnostics;

/// Whether the first token of a text is `Sym`.
pub fn is_model(text: &str) -> bool {
    lexer::tokens(text)
        .find(|(token, _)| *token != lexer::Token::Comment)
        .is_some_and(|(_, span)| &text[span.range()] == "Sym")
}

pub fn load(text: &str, diagnostics: &mut Diagnostics) -> Option<Model> {
    lexer::report_hidden_text(text, diagnostics);
    let file = syntax::parse(text, diagnostics)?;
    compile::compile(&file, diagnostics).filter(|_| !diagnostics.has_errors())
}
