//! An expression as a claim that is true or false.
//!
//! A `not` is pushed down to the leaves, and an `and` inside an `and` is merged with it, as is an `or` inside an `or`.
//! So `Wolf and not (Ann or Dog)` is "the wolf is there, Ann is not there and the dog is not there". Where brackets
//! would still nest, the outer level becomes a list with semicolons.

use itertools::Itertools;

use super::{Form, Glosser, Phrase};
use crate::base::words::{self, whole_list};
use crate::english::nouns::{Called, the_place};
use crate::game::Comparison;
use crate::scenario::formula::{Atom, Formula, LegPart, Name, Syntax};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    Affirmed,
    Denied,
}

impl Sense {
    fn opposite(self) -> Self {
        self.pick(Self::Denied, Self::Affirmed)
    }

    fn pick<T>(self, affirmed: T, denied: T) -> T {
        if self == Self::Affirmed { affirmed } else { denied }
    }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::More,
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::AtLeast => Comparison::Less,
        Comparison::More => Comparison::AtMost,
    }
}

/// How many of the parts of a claim must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    All,
    Any,
}

/// The parts of an `and` or an `or`, each of which is to be taken in the same sense as the whole.
fn junction(formula: &Formula, sense: Sense) -> Option<(Joint, &[Formula])> {
    match &formula.syntax {
        Syntax::And(parts) => Some((sense.pick(Joint::All, Joint::Any), parts)),
        Syntax::Or(parts) => Some((sense.pick(Joint::Any, Joint::All), parts)),
        _ => None,
    }
}

/// In one line where that needs at most one pair of brackets for each of two parts, and otherwise as a list.
fn joined(joint: Joint, parts: Vec<Phrase>) -> Phrase {
    let most_involved = parts.iter().map(|part| part.form).max().unwrap_or(Form::Simple);
    let is_pair = parts.len() == 2;
    let fits_in_line = match most_involved {
        Form::Simple => is_pair || joint == Joint::All,
        Form::Compound => is_pair,
        Form::Bracketed | Form::List => false,
    };
    if !fits_in_line {
        let lead = match joint {
            Joint::All if is_pair => "both of these hold",
            Joint::All => "all of these hold",
            Joint::Any => "at least one of these holds",
        };
        let words = format!("{lead}: {}", parts.into_iter().map(Phrase::listed).join("; "));
        return Phrase { words, form: Form::List };
    }
    let mut each = parts.into_iter().map(Phrase::within);
    let words = match joint {
        Joint::All => whole_list(each, "and"),
        Joint::Any => format!("{}, or both", each.join(", or ")),
    };
    Phrase { words, form: if most_involved == Form::Simple { Form::Compound } else { Form::Bracketed } }
}

fn if_then(premise: Phrase, outcome: Phrase) -> Phrase {
    let form = match (premise.form, outcome.form) {
        (_, Form::List) => Form::List,
        (Form::Simple, Form::Simple) => Form::Compound,
        _ => Form::Bracketed,
    };
    // A list runs to the end of the phrase, so nothing can be taken to follow it.
    let outcome = if outcome.form == Form::List { outcome.words } else { outcome.within() };
    Phrase { words: format!("if {}, then {outcome}", premise.within()), form }
}

impl Glosser<'_> {
    pub(super) fn statement(&self, formula: &Formula, sense: Sense) -> Phrase {
        if let (Some(parts), Sense::Affirmed) = (formula.implication(), sense) {
            let [premise, outcome] = parts.map(|part| self.statement(part, sense));
            return if_then(premise, outcome);
        }
        if let Some((joint, parts)) = junction(formula, sense) {
            let mut phrases = Vec::with_capacity(parts.len());
            parts.iter().for_each(|part| self.gather(joint, part, sense, &mut phrases));
            return joined(joint, phrases);
        }
        let is_not_zero =
            || Phrase::simple(format!("{} {} 0", self.amount(formula).within(), sense.pick("is not", "is")));
        match &formula.syntax {
            Syntax::At { groups, inner } => self.at(groups, inner, |there| there.statement(inner, sense)),
            Syntax::Not(inner) => self.statement(inner, sense.opposite()),
            Syntax::Compare(comparison, sides) => {
                Phrase::simple(self.comparison(sense.pick(*comparison, opposite(*comparison)), sides))
            }
            Syntax::Atom(atom) => self.presence(atom, sense).map_or_else(is_not_zero, Phrase::simple),
            // Whatever else there is, it is a number, and any number but 0 is true.
            _ => is_not_zero(),
        }
    }

    /// Adds a part of a junction, or the part's own parts if it has the same joint.
    fn gather(&self, joint: Joint, part: &Formula, sense: Sense, phrases: &mut Vec<Phrase>) {
        match (&part.syntax, junction(part, sense)) {
            (Syntax::Not(inner), _) => self.gather(joint, inner, sense.opposite(), phrases),
            (_, Some((own_joint, parts))) if own_joint == joint => {
                parts.iter().for_each(|part| self.gather(joint, part, sense, phrases));
            }
            _ => phrases.push(self.statement(part, sense)),
        }
    }

    fn comparison(&self, comparison: Comparison, [left, right]: &[Formula; 2]) -> String {
        let there = &self.there;
        let count =
            self.constant(right).and_then(|count| u64::try_from(count).ok()).filter(|&count| count > 0);
        let kind = |side: &Formula| self.several(side).filter(|noun| noun.is_plain());
        if let (Some(noun), Some(count)) = (self.several(left), count) {
            return format!(
                "{} {} {there}",
                noun.counted(comparison, count),
                if count == 1 { "is" } else { "are" }
            );
        }
        match (comparison, kind(left), kind(right)) {
            (Comparison::More, Some(more), Some(fewer)) | (Comparison::Less, Some(fewer), Some(more)) => {
                return format!("the {} {there} outnumber the {}", more.many, fewer.many);
            }
            _ => {}
        }
        let relation = match comparison {
            Comparison::Less => "is less than",
            Comparison::AtMost => "is at most",
            Comparison::Equal => "is",
            Comparison::Unequal => "is not",
            Comparison::AtLeast => "is at least",
            Comparison::More => "is more than",
        };
        let side = |side: &Formula| match side.syntax {
            Syntax::Sum(_) | Syntax::Product(_) => self.amount(side).words,
            _ => self.amount(side).within(),
        };
        format!("{} {relation} {}", side(left), side(right))
    }

    /// `None` for a term that is a number rather than a fact.
    fn presence(&self, atom: &Atom, sense: Sense) -> Option<String> {
        let there = &self.there;
        let one = |who: &str| format!("{who} {} {there}", sense.pick("is", "is not"));
        let some = |noun: &str| {
            format!("{} is {there}", sense.pick(words::with_article(noun), format!("no {noun}")))
        };
        Some(match atom {
            Atom::Name(name) => match self.nouns.called(name)? {
                Called::One(who) => one(&who),
                Called::Several(noun) => some(&noun.one),
            },
            Atom::Indexed(family) => one(&self.member(family)),
            Atom::Raft if self.nouns.names.rafts.len() > 1 => some("raft"),
            Atom::Raft => one("the raft"),
            Atom::All => format!("{} is {there}", sense.pick("somebody", "nobody")),
            Atom::Leg(part, Name { text: name, span: _ }) => {
                let way = if *part == LegPart::By { format!("the {name}") } else { the_place(name) };
                format!("the crossing {} {part} {way}", sense.pick("is", "is not"))
            }
            Atom::Number(_) | Atom::Folded { .. } | Atom::Mine(_) => return None,
        })
    }
}
