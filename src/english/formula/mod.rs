//! An expression in plain words.
//!
//! Any expression can be read in two ways. As a claim, `Goat` is "a goat is there"; as an amount, it is "the number
//! of goats there". `claims` has the first reading and `amounts` the second, and each uses the other for its parts.

mod amounts;
mod claims;

use self::claims::Sense;
use super::nouns::{Called, Noun, Nouns, at_place};
use crate::base::words::whole_list;
use crate::scenario::KindId;
use crate::scenario::formula::{Formula, Name, Syntax};

#[derive(Clone)]
pub struct Glosser<'a> {
    nouns: &'a Nouns<'a>,
    /// Where those who are counted are: `there`, `on the island`.
    there: String,
    /// The first family with `[i]`. The others are spoken of as belonging to its members.
    lead: Option<KindId>,
}

impl<'a> Glosser<'a> {
    /// For `formula` and its parts.
    pub fn new(nouns: &'a Nouns<'a>, there: &str, formula: &Formula) -> Self {
        let lead = formula.indexed_families().first().and_then(|name| nouns.names.family(name));
        Self { nouns, there: there.into(), lead }
    }

    /// The noun of the family that `[i]` runs through.
    pub fn lead(&self) -> Option<Noun> {
        self.lead.map(|family| self.nouns.family(family))
    }

    /// `for each wife, `, if the formula has `[i]`.
    pub fn for_each(&self) -> String {
        self.lead().map(|noun| format!("for each {}, ", noun.one)).unwrap_or_default()
    }

    /// The formula as a claim about a group: `the goat is there and no farmer is there`.
    pub fn claim(&self, formula: &Formula) -> String {
        self.statement(formula, Sense::Affirmed).words
    }

    /// The claim that the formula is false: `the goat is not there, or a farmer is there, or both`.
    pub fn denial(&self, formula: &Formula) -> String {
        self.statement(formula, Sense::Denied).words
    }

    /// The formula as a number: `the number of goats there plus 1`.
    pub fn quantity(&self, formula: &Formula) -> String {
        self.amount(formula).words
    }

    /// What `Family[i]` stands for.
    pub fn member(&self, family: &str) -> String {
        let (Some(family), Some(lead)) = (self.nouns.names.family(family), self.lead) else {
            return family.into();
        };
        let (noun, leader) = (self.nouns.family(family), self.nouns.family(lead));
        if family == lead {
            format!("this {}", noun.one)
        } else if noun.is_plain() && leader.is_plain() {
            format!("this {}'s own {}", leader.one, noun.one)
        } else {
            format!("the matching {}", noun.one)
        }
    }

    /// `at(groups, inner)`, where `say` words `inner` with a glosser that looks at those groups.
    fn at(&self, groups: &[Name], inner: &Formula, say: impl FnOnce(&Self) -> Phrase) -> Phrase {
        let is_a_place = |group: &str| self.nouns.names.places.iter().any(|place| place == group);
        let those = |group: &str| match group {
            place if is_a_place(place) => format!("those {}", at_place(place)),
            "from" => "those left behind".into(),
            "to" => "those waiting where the crossing ends".into(),
            "boarding" => "those who got on for this crossing".into(),
            "landing" => "those who get off after this crossing".into(),
            _ => "the crew".into(),
        };
        let say = |there: String| say(&Self { there, ..self.clone() });
        match groups {
            [only] if is_a_place(&only.text) => say(at_place(&only.text)),
            [only] => say(format!("among {}", those(&only.text))),
            [one, other] if matches!(inner.syntax, Syntax::Atom(_)) => {
                say(format!("among {} together with {}", those(&one.text), those(&other.text)))
            }
            _ => {
                let all = whole_list(groups.iter().map(|group| those(&group.text)), "and");
                let inner = say("in that group".into());
                let words = format!("taking {all} as one group, {}", inner.words);
                Phrase { words, form: inner.form.max(Form::Compound) }
            }
        }
    }

    /// The noun of a formula that is only the name of several entities.
    fn several(&self, formula: &Formula) -> Option<Noun> {
        if let Called::Several(noun) = self.nouns.of_formula(formula)? { Some(noun) } else { None }
    }
}

pub fn value_noun(name: &str) -> String {
    match name {
        "Weight" => "weight".into(),
        "Time" => "crossing time".into(),
        _ => name.into(),
    }
}

/// Words that know how they must be set off inside other words, so that no sentence can be read in two ways.
struct Phrase {
    words: String,
    form: Form,
}

/// From the plainest to the most involved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// `the dog is there`.
    Simple,
    /// `the dog is there and Ann is there`.
    Compound,
    /// `the wolf is there, or (the dog is there and Ann is there), or both`.
    Bracketed,
    /// `all of these hold: the wolf is there; the dog is there, or Ann is there, or both; …`.
    List,
}

impl Phrase {
    fn simple(words: String) -> Self {
        Self { words, form: Form::Simple }
    }

    fn compound(words: String) -> Self {
        Self { words, form: Form::Compound }
    }

    /// As a part of other words.
    fn within(self) -> String {
        self.bracketed_from(Form::Compound)
    }

    /// As an item of a list, whose semicolons set off anything but another list.
    fn listed(self) -> String {
        self.bracketed_from(Form::List)
    }

    fn bracketed_from(self, form: Form) -> String {
        if self.form >= form { format!("({})", self.words) } else { self.words }
    }
}
