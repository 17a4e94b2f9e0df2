//! A rule expression in plain words.

use super::Comparison;
use super::formula::{Formula, Term};
use super::names::{Meaning, Names};
use crate::words;

/// The formula as a claim about a group: `Goat is there and no Farmer is there`.
pub fn claim(formula: &Formula, names: &Names) -> String {
    let joined = |parts: &[Formula], conjunction| {
        let part = |part: &Formula| match part.term {
            Term::And(_) | Term::Or(_) => format!("({})", claim(part, names)),
            _ => claim(part, names),
        };
        words::list(parts.iter().map(part), conjunction)
    };
    match &formula.term {
        Term::And(parts) => joined(parts, "and"),
        Term::Or(parts) => joined(parts, "or"),
        Term::Not(inner) => match presence(inner, names) {
            Some([_, absent]) => absent,
            None => format!("it is not so that ({})", claim(inner, names)),
        },
        Term::Compare(comparison, sides) => {
            let relation = match comparison {
                Comparison::Less => "is less than",
                Comparison::AtMost => "is at most",
                Comparison::Equal => "is",
                Comparison::Unequal => "is not",
                Comparison::AtLeast => "is at least",
                Comparison::More => "is more than",
            };
            format!("{} {relation} {}", quantity(&sides[0], names), quantity(&sides[1], names))
        }
        _ => match presence(formula, names) {
            Some([present, _]) => present,
            None => format!("{} is not 0", quantity(formula, names)),
        },
    }
}

/// How to say that a term is true, and that it is false.
fn presence(formula: &Formula, names: &Names) -> Option<[String; 2]> {
    let one = |who: &str| [format!("{who} is there"), format!("{who} is not there")];
    Some(match &formula.term {
        Term::Name(name) => match names.resolve(name, formula.span).ok()? {
            Meaning::Entities(set) if names.head_count(&set) == 1 => one(name),
            Meaning::Entities(_) => [format!("some {name} is there"), format!("no {name} is there")],
            Meaning::Parameter(_) => return None,
        },
        Term::Indexed(name) => one(&format!("{name} number i")),
        Term::Raft => one("the raft"),
        Term::All => ["somebody is there".into(), "nobody is there".into()],
        _ => return None,
    })
}

fn quantity(formula: &Formula, names: &Names) -> String {
    let part = |part: &Formula| match part.term {
        Term::Sum(_) => format!("({})", quantity(part, names)),
        _ => quantity(part, names),
    };
    match &formula.term {
        Term::Number(number) => number.to_string(),
        Term::Name(name) => match names.resolve(name, formula.span) {
            Ok(Meaning::Parameter(value)) => format!("{name} ({value})"),
            _ => format!("the {name} count"),
        },
        Term::All => "the head count".into(),
        Term::Total { value, over, .. } => match over.as_ref().map(|over| &over.term) {
            Some(Term::Name(name)) => format!("the total {value} of every {name} there"),
            Some(Term::Indexed(name)) => format!("the {value} of {name} number i, if there"),
            _ => format!("the total {value}"),
        },
        Term::Minus(inner) => format!("minus {}", part(inner)),
        Term::Sum(terms) => {
            terms.iter().map(part).collect::<Vec<_>>().join(" plus ").replace("plus minus", "minus")
        }
        Term::Product(factors) => factors.iter().map(part).collect::<Vec<_>>().join(" times "),
        _ => format!("(1 if {})", claim(formula, names)),
    }
}
