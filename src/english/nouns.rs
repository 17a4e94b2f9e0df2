//! What to call entities, families, types, places and rafts in a sentence.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::base::words::{self, is_a_word};
use crate::game::{Comparison, Location, PlaceId, RaftId};
use crate::scenario::formula::{Atom, Formula};
use crate::scenario::names::{Meaning, Names};
use crate::scenario::{KindId, Number, Scenario, Who};

pub struct Nouns<'a> {
    pub names: &'a Names<'a>,
    /// How many entries bear each name, case aside. A shared one must keep its case.
    bearers: OnceCell<HashMap<String, usize>>,
    used_types: RefCell<BTreeSet<String>>,
}

#[derive(Clone, Debug)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

/// Whom a name stands for.
pub enum Called {
    One(String),
    Several(Noun),
}

impl Noun {
    /// `None` if there is no telling the word's plural.
    fn of_word(word: &str) -> Option<Self> {
        let is_plain =
            word.split(' ').all(is_a_word) && !word.contains(" of ") && words::singular(word) == word;
        is_plain.then(|| Self { one: word.into(), many: words::plural(word) })
    }

    fn member_of(whole: &str) -> Self {
        Self { one: format!("member of {whole}"), many: format!("members of {whole}") }
    }

    pub fn is_plain(&self) -> bool {
        !self.one.starts_with("member of ")
    }

    pub fn numbered(&self, count: u64) -> String {
        format!("{} {}", words::spelt_out(count), if count == 1 { &self.one } else { &self.many })
    }

    /// `at least two goats`.
    pub fn counted(&self, comparison: Comparison, count: u64) -> String {
        match (comparison, count) {
            (Comparison::Equal | Comparison::AtMost, 0) => self.numbered(0),
            (Comparison::AtLeast, 0) => format!("any number of {}", self.many),
            (_, 0) => format!("{} 0 {}", comparison.bound_in_words(), self.many),
            _ => format!("{} {}", comparison.bound_in_words(), self.numbered(count)),
        }
    }
}

impl Comparison {
    /// As it stands before a number.
    pub fn bound_in_words(self) -> &'static str {
        match self {
            Self::Less => "fewer than",
            Self::AtMost => "at most",
            Self::Equal => "exactly",
            Self::Unequal => "more or fewer than",
            Self::AtLeast => "at least",
            Self::More => "more than",
        }
    }
}

impl Called {
    /// `the farmer`, `a goat`.
    pub fn any(&self) -> String {
        match self {
            Self::One(name) => name.clone(),
            Self::Several(noun) => words::with_article(&noun.one),
        }
    }

    /// `the farmer`, and `every goat` after "every".
    pub fn after(&self, word: &str) -> String {
        if let Self::Several(noun) = self { format!("{word} {}", noun.one) } else { self.any() }
    }

    /// `the farmer`, `the goats`.
    pub fn all(&self) -> String {
        match self {
            Self::One(name) => name.clone(),
            Self::Several(noun) => format!("the {}", noun.many),
        }
    }
}

impl<'a> Nouns<'a> {
    pub fn new(names: &'a Names<'a>) -> Self {
        Self { names, bearers: OnceCell::new(), used_types: RefCell::default() }
    }

    fn bearers(&self, name: &str) -> usize {
        let all =
            self.bearers.get_or_init(|| self.names.kinds.iter().counts_by(|kind| kind.name.to_lowercase()));
        all.get(&name.to_lowercase()).copied().unwrap_or(0)
    }

    fn lower_case(&self, name: &str) -> Option<String> {
        (is_a_word(name) && self.bearers(name) == 1).then(|| name.to_lowercase())
    }

    /// `farmer` for Farmer, but nothing for Ann.
    fn common_noun(&self, kind: KindId) -> Option<String> {
        let name = Some(&self.names.kinds[kind].name).filter(|name| words::takes_article(name))?;
        if name.contains(' ') { Some(name.clone()) } else { self.lower_case(name) }
    }

    pub fn family(&self, kind: KindId) -> Noun {
        let name = &self.names.kinds[kind].name;
        Noun::of_word(self.lower_case(name).as_ref().unwrap_or(name))
            .unwrap_or_else(|| Noun::member_of(&format!("the {name} family")))
    }

    /// A whole entry: `the farmer`, `Ann`, `the goats`.
    pub fn the(&self, id: KindId) -> String {
        let kind = &self.names.kinds[id];
        match kind.number {
            Number::Single => self.common_noun(id).map_or(kind.name.clone(), |noun| format!("the {noun}")),
            Number::Family if kind.members.len() == 1 => format!("the {}", self.family(id).one),
            Number::Family => format!("the {}", self.family(id).many),
        }
    }

    pub fn who(&self, who: Who) -> Called {
        match who {
            Who::Member(kind, entity) => Called::One(self.names.kinds[kind].member_name(entity)),
            Who::Kind(kind) if self.names.kinds[kind].members.len() == 1 => Called::One(self.the(kind)),
            Who::Kind(kind) => Called::Several(self.family(kind)),
        }
    }

    pub fn of_type(&self, name: &str) -> Noun {
        if let &[Who::Kind(kind)] = self.names.bearers_of_type(name)
            && self.names.kinds[kind].number == Number::Family
        {
            return self.family(kind);
        }
        self.used_types.borrow_mut().insert(name.into());
        let is_taken = self.bearers(&words::singular(name)) > 0;
        // A group is mostly named in the plural.
        Noun::of_word(&words::singular(name))
            .filter(|_| !is_taken)
            .unwrap_or_else(|| Noun::member_of(&format!("the {name} class")))
    }

    /// `None` if the name is not one of entities.
    pub fn called(&self, name: &str) -> Option<Called> {
        match self.names.meaning(name)? {
            Meaning::Entities(set) => Some(match set[..] {
                [only] => self.who(only),
                _ => Called::Several(self.of_type(name)),
            }),
            Meaning::Parameter(_) | Meaning::Counter(..) => None,
        }
    }

    /// The same for a formula that is only a name, with no `[i]`.
    pub fn of_formula(&self, formula: &Formula) -> Option<Called> {
        if let Atom::Name(name) = formula.atom()? { self.called(name) } else { None }
    }

    /// The types that have been spoken of so far, and so need explaining.
    pub fn used_types(&self) -> Vec<String> {
        self.used_types.borrow().iter().cloned().collect()
    }
}

/// `on the left bank`, `at Harbour`.
pub fn at_place(name: &str) -> String {
    match name {
        "Left" | "Right" => format!("on the {} bank", name.to_lowercase()),
        "Island" => "on the island".into(),
        _ => format!("at {name}"),
    }
}

/// A place as the subject or object of a sentence: `the left bank`, `Harbour`.
pub fn the_place(name: &str) -> String {
    at_place(name).split_once(' ').map_or(name, |(_, place)| place).into()
}

impl Scenario {
    pub fn at_place(&self, place: PlaceId) -> String {
        at_place(&self.places[place])
    }

    /// `Left (Canoe, Barge)`, given where each raft lies.
    pub fn place_with_rafts(&self, place: PlaceId, rafts: &[Option<PlaceId>]) -> String {
        let there = rafts.iter().positions(|lies| *lies == Some(place));
        match there.map(|raft| self.vessels[raft].name()).join(", ") {
            none if none.is_empty() => self.places[place].clone(),
            there => format!("{} ({there})", self.places[place]),
        }
    }

    pub fn on_raft(&self, raft: RaftId) -> String {
        format!("on the {}", self.vessels[raft].name())
    }

    pub fn at(&self, location: Location) -> String {
        match location {
            Location::Place(place) => self.at_place(place),
            Location::Aboard(raft) => self.on_raft(raft),
        }
    }
}
