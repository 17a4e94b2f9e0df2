//! Every function of the language of rules, once: for the parser, its messages and the editor's completion.

use super::{Function, LegPart};
use crate::game::Fold;

pub struct Signature {
    pub word: &'static str,
    pub usage: &'static str,
    pub(super) arguments: Arguments,
}

/// What stands between a function's brackets.
#[derive(Clone, Copy)]
pub(super) enum Arguments {
    /// So many expressions.
    Exactly(usize, Function),
    OneOrMore(Function),
    /// Groups joined by `+`, and an expression.
    GroupsAndExpression,
    /// The name of a value, and perhaps whose.
    ValueOfSome(Fold),
    /// The name of a value or of a counter.
    OwnValue,
    /// The name of a place or of a raft.
    PartOfLeg(LegPart),
}

/// Each is a function only before `(`, so that it stays free as a name. `sum` is a keyword instead.
pub const FUNCTIONS: &[Signature] = {
    use Arguments::*;
    const fn row(word: &'static str, arguments: Arguments, usage: &'static str) -> Signature {
        Signature { word, usage, arguments }
    }
    &[
        row("at", GroupsAndExpression, "at(Island + crew, Wolf): judged on other groups"),
        row("most", ValueOfSome(Fold::Most), "most(Time, Rower): the largest value in the group"),
        row("least", ValueOfSome(Fold::Least), "least(Time, Rower): the smallest value in the group"),
        row("max", OneOrMore(Function::Max), "max(a, b, …)"),
        row("min", OneOrMore(Function::Min), "min(a, b, …)"),
        row("abs", Exactly(1, Function::Abs), "abs(a)"),
        row("if", Exactly(3, Function::If), "if(test, then, otherwise)"),
        row("my", OwnValue, "my(tired): the entity's own counter or value"),
        row("from", PartOfLeg(LegPart::From), "from(Left): 1 if the crossing starts there"),
        row("to", PartOfLeg(LegPart::To), "to(Right): 1 if the crossing ends there"),
        row("by", PartOfLeg(LegPart::By), "by(Canoe): 1 if the crossing uses that raft"),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_names_every_function() {
        let reference = include_str!("../../../docs/scenarios.md");
        for Signature { word, .. } in FUNCTIONS {
            assert!(reference.contains(&format!("`{word}(")), "docs/scenarios.md does not name {word}(…)");
        }
    }
}
