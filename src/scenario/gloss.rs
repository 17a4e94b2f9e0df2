//! An expression in plain words.

use super::at_place;
use super::formula::{Atom, Formula, Function, LegPart, Name, Over, Syntax};
use super::names::{Meaning, Names};
use crate::game::{Comparison, Fold};
use crate::words;

pub struct Glosser<'a> {
    names: &'a Names<'a>,
    /// Where those who are counted are: `there`, `on the island`.
    there: String,
}

impl<'a> Glosser<'a> {
    pub fn new(names: &'a Names<'a>, there: &str) -> Self {
        Self { names, there: there.into() }
    }

    fn at(&self, groups: &[Name]) -> Self {
        let phrase = |group: &Name| match group.text.as_str() {
            place if self.names.place(group).is_ok() => at_place(place),
            "from" => "left behind".into(),
            "to" => "waiting".into(),
            "crew" => "in the crew".into(),
            boarding_or_landing => boarding_or_landing.into(),
        };
        Self::new(self.names, &words::list(groups.iter().map(phrase), "or"))
    }

    /// The formula as a claim about a group: `Goat is there and no Farmer is there`.
    pub fn claim(&self, formula: &Formula) -> String {
        let joined = |parts: &[Formula], conjunction| {
            let part = |part: &Formula| match part.syntax {
                Syntax::And(_) | Syntax::Or(_) | Syntax::At { .. } if self.presence(part).is_none() => {
                    format!("({})", self.claim(part))
                }
                _ => self.claim(part),
            };
            words::list(parts.iter().map(part), conjunction)
        };
        match &formula.syntax {
            Syntax::And(parts) => joined(parts, "and"),
            Syntax::Or(parts) => joined(parts, "or"),
            Syntax::At { groups, inner } => self.at(groups).claim(inner),
            Syntax::Not(inner) => match self.presence(inner) {
                Some([_, absent]) => absent,
                None => format!("it is not so that ({})", self.claim(inner)),
            },
            Syntax::Compare(comparison, sides) => {
                let relation = match comparison {
                    Comparison::Less => "is less than",
                    Comparison::AtMost => "is at most",
                    Comparison::Equal => "is",
                    Comparison::Unequal => "is not",
                    Comparison::AtLeast => "is at least",
                    Comparison::More => "is more than",
                };
                format!("{} {relation} {}", self.quantity(&sides[0]), self.quantity(&sides[1]))
            }
            Syntax::Atom(_)
            | Syntax::Call(..)
            | Syntax::Minus(_)
            | Syntax::Sum(_)
            | Syntax::Product(_)
            | Syntax::Mod(_) => match self.presence(formula) {
                Some([present, _]) => present,
                None => format!("{} is not 0", self.quantity(formula)),
            },
        }
    }

    /// How to say that a term is true, and that it is false.
    fn presence(&self, formula: &Formula) -> Option<[String; 2]> {
        let there = &self.there;
        let one = |who: &str| [format!("{who} is {there}"), format!("{who} is not {there}")];
        let atom = match &formula.syntax {
            Syntax::Atom(atom) => atom,
            Syntax::At { groups, inner } => return self.at(groups).presence(inner),
            _ => return None,
        };
        Some(match atom {
            Atom::Name(name) => match self.names.resolve(name, formula.span).ok()? {
                Meaning::Entities(set) if self.names.head_count(&set) == 1 => one(name),
                Meaning::Entities(_) => [format!("some {name} is {there}"), format!("no {name} is {there}")],
                Meaning::Parameter(_) | Meaning::Counter(..) => return None,
            },
            Atom::Indexed(name) => one(&format!("{name} number i")),
            Atom::Raft if self.names.rafts.len() > 1 => {
                [format!("a raft is {there}"), format!("no raft is {there}")]
            }
            Atom::Raft => one("the raft"),
            Atom::All => [format!("somebody is {there}"), format!("nobody is {there}")],
            Atom::Leg(part, name) => {
                let way = format!(
                    "{} {}",
                    part.word(),
                    if *part == LegPart::By { format!("the {}", name.text) } else { name.text.clone() }
                );
                [format!("the crossing is {way}"), format!("the crossing is not {way}")]
            }
            Atom::Number(_) | Atom::Folded { .. } | Atom::Mine(_) => return None,
        })
    }

    pub fn quantity(&self, formula: &Formula) -> String {
        let part = |part: &Formula| match part.syntax {
            Syntax::Sum(_) | Syntax::Mod(_) => format!("({})", self.quantity(part)),
            _ => self.quantity(part),
        };
        let each = |parts: &[Formula]| parts.iter().map(part).collect::<Vec<_>>();
        match &formula.syntax {
            Syntax::Atom(atom) => self.atom(atom, formula),
            Syntax::At { groups, inner } => self.at(groups).quantity(inner),
            Syntax::Minus(inner) => format!("minus {}", part(inner)),
            Syntax::Sum(terms) => each(terms).join(" plus ").replace("plus minus", "minus"),
            Syntax::Product(factors) => each(factors).join(" times "),
            Syntax::Mod(sides) => {
                format!("the remainder of {} divided by {}", part(&sides[0]), part(&sides[1]))
            }
            Syntax::Call(Function::Max, parts) => {
                format!("(the largest of {})", words::list(each(parts), "and"))
            }
            Syntax::Call(Function::Min, parts) => {
                format!("(the smallest of {})", words::list(each(parts), "and"))
            }
            Syntax::Call(Function::Abs, parts) => format!("{} without its sign", part(&parts[0])),
            Syntax::Call(Function::If, parts) => {
                format!(
                    "({} if {}, else {})",
                    self.quantity(&parts[1]),
                    self.claim(&parts[0]),
                    self.quantity(&parts[2])
                )
            }
            Syntax::Compare(..) | Syntax::Not(_) | Syntax::And(_) | Syntax::Or(_) => {
                format!("(1 if {})", self.claim(formula))
            }
        }
    }

    fn atom(&self, atom: &Atom, formula: &Formula) -> String {
        let there = &self.there;
        let elsewhere = if there == "there" { String::new() } else { format!(" {there}") };
        match atom {
            Atom::Number(number) => number.to_string(),
            Atom::Name(name) => match self.names.resolve(name, formula.span) {
                Ok(Meaning::Parameter(value)) => format!("{name} ({value})"),
                Ok(Meaning::Counter(..)) => name.clone(),
                Ok(Meaning::Entities(_)) => format!("the {name} count{elsewhere}"),
                Err(_) => "the crossing's time".into(),
            },
            Atom::All => format!("the head count{elsewhere}"),
            Atom::Raft if self.names.rafts.len() > 1 => format!("the number of rafts {there}"),
            Atom::Mine(value) => format!("its own {}", value.text),
            Atom::Folded { fold, value: Name { text: value, .. }, over } => {
                let (how, whose) = match fold {
                    Fold::Sum => ("total", "every"),
                    Fold::Most => ("largest", "any"),
                    Fold::Least => ("smallest", "any"),
                };
                match over {
                    Over::Everyone => format!("the {how} {value}{elsewhere}"),
                    Over::Set(name) => format!("the {how} {value} of {whose} {} {there}", name.text),
                    Over::Indexed(name) => format!("the {value} of {} number i, if {there}", name.text),
                }
            }
            Atom::Indexed(_) | Atom::Raft | Atom::Leg(..) => format!("(1 if {})", self.claim(formula)),
        }
    }
}
