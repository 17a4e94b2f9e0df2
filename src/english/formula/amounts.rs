//! An expression as a number. A part that has parts of its own stands in brackets.

use super::{Glosser, Phrase, Sense, value_noun};
use crate::base::words::whole_list;
use crate::english::nouns::Called;
use crate::game::Fold;
use crate::scenario::Who;
use crate::scenario::formula::{Atom, DURATION, Formula, Function, Name, Over, Syntax};
use crate::scenario::names::{Meaning, Ownership};

impl Glosser<'_> {
    /// The value of plain arithmetic over whole numbers and parameters.
    pub fn constant(&self, formula: &Formula) -> Option<i64> {
        match &formula.syntax {
            Syntax::Atom(Atom::Number(number)) => number.whole(),
            Syntax::Atom(Atom::Name(name)) => self.nouns.names.parameter(name),
            Syntax::Minus(inner) => self.constant(inner)?.checked_neg(),
            Syntax::Sum(terms) => terms.iter().try_fold(0, |sum, term| self.constant(term)?.checked_add(sum)),
            Syntax::Product(factors) => {
                factors.iter().try_fold(1, |product, factor| self.constant(factor)?.checked_mul(product))
            }
            _ => None,
        }
    }

    pub(super) fn amount(&self, formula: &Formula) -> Phrase {
        if let Some(constant) = self.constant(formula) {
            return Phrase::simple(constant.to_string());
        }
        let part = |part: &Formula| self.amount(part).within();
        let each = |parts: &[Formula]| parts.iter().map(part).collect::<Vec<_>>();
        Phrase::compound(match &formula.syntax {
            Syntax::Atom(atom) => return self.atom(atom, formula),
            Syntax::At { groups, inner } => return self.at(groups, inner, |there| there.amount(inner)),
            Syntax::Minus(inner) => format!("minus {}", part(inner)),
            Syntax::Sum(terms) => return self.sum(terms),
            Syntax::Product(factors) => {
                self.weighted(factors).unwrap_or_else(|| each(factors).join(" multiplied by "))
            }
            Syntax::Mod(sides) => {
                format!("the remainder of {} divided by {}", part(&sides[0]), part(&sides[1]))
            }
            Syntax::Call(Function::Max, parts) => {
                format!("the largest of {}", whole_list(each(parts), "and"))
            }
            Syntax::Call(Function::Min, parts) => {
                format!("the smallest of {}", whole_list(each(parts), "and"))
            }
            Syntax::Call(Function::Abs, parts) => format!("{} without its sign", part(&parts[0])),
            Syntax::Call(Function::If, parts) => self.choice(&parts[0], &part(&parts[1]), &part(&parts[2])),
            Syntax::Compare(..) | Syntax::Not(_) | Syntax::And(_) | Syntax::Or(_) => {
                self.choice(formula, "1", "0")
            }
        })
    }

    /// `A + B + 1` is "the number there among A and B, plus 1". A name is left out of that count if it shares an entity
    /// with an earlier one, since such an entity counts twice.
    fn sum(&self, terms: &[Formula]) -> Phrase {
        let (mut counted, mut seen, mut others) = (Vec::new(), hashbrown::HashSet::new(), Vec::new());
        for term in terms {
            let bearers = self.nouns.names.bearers(term.name().unwrap_or_default());
            let overlaps = |who: &Who| match who {
                Who::Kind(kind) => seen.iter().any(|other: &Who| other.kind() == *kind),
                Who::Member(kind, _) => seen.contains(who) || seen.contains(&Who::Kind(*kind)),
            };
            match self.nouns.of_formula(term).filter(|_| counted.len() < 100 && !bearers.iter().any(overlaps))
            {
                Some(called) => {
                    counted.push(called.all());
                    seen.extend(bearers);
                }
                None => others.push(term),
            }
        }
        let pause = if counted.len() > 1 { "," } else { "" };
        let (mut words, others) = match counted.len() {
            0 | 1 => (self.amount(&terms[0]).within(), terms[1..].iter().collect()),
            _ => (format!("the number {} among {}", self.there, whole_list(counted, "and")), others),
        };
        for term in others {
            words += &match &term.syntax {
                Syntax::Minus(inner) => format!("{pause} minus {}", self.amount(inner).within()),
                _ => format!("{pause} plus {}", self.amount(term).within()),
            };
        }
        Phrase::compound(words)
    }

    /// `3 * Ann` is "3 if Ann is there".
    fn weighted(&self, factors: &[Formula]) -> Option<String> {
        let [one, other] = factors else { return None };
        let (weight, who) = self.constant(one).zip(Some(other)).or(self.constant(other).zip(Some(one)))?;
        matches!(self.nouns.of_formula(who)?, Called::One(_))
            .then(|| self.choice(who, &weight.to_string(), "0"))
    }

    fn choice(&self, test: &Formula, then: &str, otherwise: &str) -> String {
        format!("{then} if {}, otherwise {otherwise}", self.statement(test, Sense::Affirmed).within())
    }

    /// A value or an own counter, as it stands after "the total".
    fn value(&self, Name { text, span: _ }: &Name) -> String {
        match self.nouns.names.counter(text) {
            Some((_, Ownership::Own)) => format!("{text} count"),
            Some((_, Ownership::Shared)) | None => value_noun(text),
        }
    }

    fn atom(&self, atom: &Atom, formula: &Formula) -> Phrase {
        let there = &self.there;
        let one_or_none = || Phrase::compound(self.choice(formula, "1", "0"));
        Phrase::simple(match atom {
            Atom::Number(number) => number.to_string(),
            Atom::Name(name) => match (self.nouns.names.meaning(name), self.several(formula)) {
                (Some(Meaning::Parameter(value)), _) => value.to_string(),
                (Some(Meaning::Counter(..)), _) => format!("the {name} count"),
                (Some(Meaning::Entities(_)), Some(noun)) => format!("the number of {} {there}", noun.many),
                (Some(Meaning::Entities(_)), None) => return one_or_none(),
                (None, _) if name == DURATION => "the time that the crossing takes".into(),
                (None, _) => name.clone(),
            },
            Atom::All => format!("the head count {there}"),
            Atom::Raft if self.nouns.names.rafts.len() > 1 => format!("the number of rafts {there}"),
            Atom::Mine(value) => format!("their own {}", self.value(value)),
            Atom::Folded { fold, value, over } => {
                let value = self.value(value);
                let of_one = |who| Phrase::compound(format!("the {value} of {who} if {there}, otherwise 0"));
                let among = match over {
                    Over::Everyone => "those".into(),
                    Over::Indexed(family) => return of_one(self.member(&family.text)),
                    Over::Set(name) => match self.nouns.called(&name.text) {
                        Some(Called::One(who)) => return of_one(who),
                        several => several.map_or(name.text.clone(), |several| several.all()),
                    },
                };
                match fold {
                    Fold::Sum => format!("the total {value} of {among} {there}"),
                    Fold::Most => format!("the greatest {value} among {among} {there}"),
                    Fold::Least => format!("the least {value} among {among} {there}"),
                }
            }
            Atom::Indexed(_) | Atom::Raft | Atom::Leg(..) => return one_or_none(),
        })
    }
}
