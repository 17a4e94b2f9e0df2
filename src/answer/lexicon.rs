//! The scenario's names as people vary them: in another case, without `_` or spaces, plural, or as initials.
//!
//! A spelling that could mean two things means neither.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::crew::{Crew, GroupId, Mention, Who};
use super::ferry;
use super::limits::UNTIMED_ITEMS;
use super::proposal::{Counted, Group, Proposal};
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::game::{EntityId, PlaceId, RaftId};
use crate::scenario::{KindId, Number, Scenario};
use crate::search::Budget;

/// No name is looked for across more words than this.
const MOST_WORDS: usize = 8;

/// Spellings, each found as it is or, failing that, in another case.
struct Spellings<T> {
    exact: HashMap<String, Option<T>>,
    folded: HashMap<String, Option<T>>,
}

impl<T: Copy + PartialEq> Spellings<T> {
    fn of(pairs: impl IntoIterator<Item = (String, T)>) -> Self {
        let (mut exact, mut folded) = (HashMap::new(), HashMap::new());
        for (name, meaning) in pairs {
            let key = key(&name);
            for (table, key) in [(&mut folded, key.to_lowercase()), (&mut exact, key)] {
                let known = table.entry(key).or_insert(Some(meaning));
                *known = known.filter(|&known| known == meaning);
            }
        }
        Self { exact, folded }
    }

    fn get(&self, key: &str) -> Option<T> {
        let found = self.exact.get(key).or_else(|| self.folded.get(&key.to_lowercase()));
        *found.filter(|_| !key.is_empty())?
    }
}

/// A name's letters and digits.
pub fn key(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

pub struct Lexicon<'a> {
    pub scenario: &'a Scenario,
    pub budget: &'a Budget,
    groups: Vec<Arc<Group>>,
    /// By [`KindId`].
    of_kinds: Vec<Who>,
    /// The short names that the text in hand has given.
    own_names: HashMap<String, Who>,
    kinds: Spellings<KindId>,
    types: Spellings<Who>,
    plurals: Spellings<Who>,
    initials: Spellings<KindId>,
    places: Spellings<PlaceId>,
    rafts: Spellings<RaftId>,
    /// The words of names that have a full stop or an apostrophe, as [`marked_word`] spells them.
    marked_words: HashSet<String>,
    /// Who takes each time; `None` if several do.
    by_time: BTreeMap<Decimal, Option<EntityId>>,
    /// The most words that one name may be written in.
    pub most_words: usize,
    /// See [`ferry::sole_rower`].
    pub sole_rower: Option<EntityId>,
    /// See [`ferry::home`].
    pub home: Option<PlaceId>,
}

fn marked_word(word: &str) -> String {
    word.to_lowercase().replace('’', "'")
}

fn words_in(name: &str) -> usize {
    let starts_word =
        |pair: &[char]| !pair[0].is_alphanumeric() || pair[0].is_lowercase() != pair[1].is_lowercase();
    1 + name.chars().collect::<Vec<_>>().windows(2).filter(|pair| starts_word(pair)).count()
}

impl<'a> Lexicon<'a> {
    pub fn new(scenario: &'a Scenario, budget: &'a Budget) -> Self {
        let (kinds, game, mut groups) = (&scenario.kinds, &scenario.game, Vec::new());
        let mut who_is = |name: &str, ids: Vec<KindId>| {
            let size = ids.iter().map(|&id| kinds[id].members.len()).sum();
            match ids.iter().find_map(|&id| kinds[id].members.clone().next()) {
                Some(only) if size == 1 => Who::One(only),
                _ => {
                    groups.push(Arc::new(Group { name: name.into(), kinds: ids, size }));
                    Who::AnyOf(groups.len() - 1)
                }
            }
        };
        let of_kinds: Vec<Who> =
            kinds.iter().zip(0..).map(|(kind, id)| who_is(&kind.name, vec![id])).collect();
        let mut by_type: BTreeMap<&str, Vec<KindId>> = BTreeMap::new();
        for (id, kind) in kinds.iter().enumerate() {
            kind.type_name.iter().for_each(|name| by_type.entry(name).or_default().push(id));
        }
        let of_type = |(name, ids): (&str, Vec<KindId>)| {
            (name.to_owned(), if let [only] = ids[..] { of_kinds[only] } else { who_is(name, ids) })
        };
        let types: Vec<(String, Who)> = by_type.into_iter().map(of_type).collect();
        let names = || kinds.iter().map(|kind| kind.name.clone());
        let mut by_time = BTreeMap::new();
        for entity in game.cast.ids() {
            if let Some(time) = *scenario.kind(entity).time.of(scenario.kind(entity), entity) {
                by_time.entry(time).and_modify(|clash| *clash = None).or_insert(Some(entity));
            }
        }
        let singulars = names().zip(of_kinds.iter().copied()).chain(types.iter().cloned());
        let all_names = names().chain(scenario.places.clone()).chain(scenario.raft_names());
        let marked_words = |name: String| -> Vec<String> {
            let words = name.split([' ', '-']).flat_map(|word| word.split_inclusive('.'));
            words.filter(|word| word.contains(['.', '\'', '’'])).map(marked_word).collect()
        };
        Self {
            scenario,
            marked_words: all_names.clone().flat_map(marked_words).collect(),
            budget,
            own_names: HashMap::new(),
            kinds: Spellings::of(names().zip(0..)),
            plurals: Spellings::of(
                singulars
                    .filter(|(name, _)| key(name).len() > 2)
                    .map(|(name, who)| (words::plural(&key(&name)), who)),
            ),
            types: Spellings::of(types),
            initials: Spellings::of(names().map(|name| key(&name).chars().take(1).collect()).zip(0..)),
            places: Spellings::of(scenario.places.iter().cloned().zip(0..)),
            rafts: Spellings::of(scenario.raft_names().into_iter().zip(0..)),
            most_words: all_names.map(|name| words_in(&name) + 1).max().unwrap_or(1).min(MOST_WORDS),
            sole_rower: ferry::sole_rower(game),
            home: ferry::home(game),
            groups,
            of_kinds,
            by_time,
        }
    }

    pub fn with_own_names(&self, own_names: HashMap<String, Who>) -> Self {
        Self { own_names, ..Self::new(self.scenario, self.budget) }
    }

    /// The items, until the time is up. The reader then drops whatever was made of them.
    pub fn while_in_time<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let is_in_time = |(index, _): &(usize, T)| *index < UNTIMED_ITEMS || self.budget.check().is_ok();
        items.into_iter().enumerate().take_while(is_in_time).map(|(_, item)| item)
    }

    pub fn of_kind(&self, kind: KindId) -> Who {
        self.of_kinds[kind]
    }

    pub fn group(&self, group: GroupId) -> &Group {
        &self.groups[group]
    }

    pub fn size(&self, who: Who) -> usize {
        match who {
            Who::One(_) => 1,
            Who::AnyOf(group) => self.groups[group].size,
        }
    }

    fn member(&self, kind: KindId, number: &str) -> Option<Who> {
        let kind = Some(&self.scenario.kinds[kind]).filter(|kind| kind.number == Number::Family)?;
        kind.members.clone().nth(number.parse::<usize>().ok()?.checked_sub(1)?).map(Who::One)
    }

    /// The member with this number, if `family` is one.
    pub fn member_of(&self, family: Who, number: &str) -> Option<Who> {
        let Who::AnyOf(group) = family else { return None };
        if let [kind] = self.groups[group].kinds[..] { self.member(kind, number) } else { None }
    }

    /// Whether a name has this word with its full stop or apostrophe, as "Mr. O'Hara" has "Mr." and "O'Hara".
    pub fn has_marked_word(&self, word: &str) -> bool {
        !self.marked_words.is_empty() && self.marked_words.contains(&marked_word(word))
    }

    /// "Couple 2" is the second member of each family, where the cast is two families of one size.
    pub fn couple(&self, number: &str) -> Option<[Who; 2]> {
        let [one, other] = &self.scenario.kinds[..] else { return None };
        let couple = [self.member(0, number)?, self.member(1, number)?];
        (one.members.len() == other.members.len()).then_some(couple)
    }

    /// The member with this number of the family that `member` is of.
    pub fn relative_of(&self, member: Who, number: &str) -> Option<Who> {
        let Who::One(entity) = member else { return None };
        self.member(self.scenario.kind_id(entity), number)
    }

    fn own_name(&self, key: &str) -> Option<Who> {
        if self.own_names.is_empty() { None } else { self.own_names.get(key).copied() }
    }

    /// Whom a [`key`] names in full.
    pub fn named(&self, key: &str) -> Option<Mention> {
        let digits = key.bytes().rev().take_while(u8::is_ascii_digit).count().min(6);
        let member = |digits: usize| {
            let (family, number) = key.split_at(key.len() - digits);
            self.member(self.kinds.get(family)?, number)
        };
        let singular = self.own_name(key).or_else(|| self.kinds.get(key).map(|kind| self.of_kinds[kind]));
        singular
            .or_else(|| (1..=digits).find_map(member))
            .or_else(|| self.types.get(key))
            .map(Mention::one)
            .or_else(|| {
                let who = self.plurals.get(key)?;
                Some(Mention { who, count: matches!(who, Who::One(_)).then_some(1) })
            })
    }

    /// Whom a run of initials stands for: `FG`, `MMC`, with counts before them as in `2M1C`, or with members'
    /// numbers after them as in `H1W1`.
    pub fn abbreviated(&self, word: &str) -> Option<Vec<Mention>> {
        let has_counts = word.starts_with(|letter: char| letter.is_ascii_digit());
        let (mut mentions, mut rest) = (Vec::new(), word);
        let digits_of = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        while !rest.is_empty() {
            let (count, after) = rest.split_at(if has_counts { digits_of(rest) } else { 0 });
            let (initial, after) = after.split_at(after.chars().next()?.len_utf8());
            let (number, after) = after.split_at(if has_counts { 0 } else { digits_of(after) });
            let meant =
                self.own_name(initial).or_else(|| Some(self.of_kinds[self.initials.get(initial)?]))?;
            let who = if number.is_empty() {
                meant
            } else {
                self.member_of(meant, number).or_else(|| self.relative_of(meant, number))?
            };
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            // "GG" is no way to write one goat.
            let is_repeat = mentions.last().is_some_and(|last: &Mention| last.who == who);
            if matches!(who, Who::One(_)) && (count > 1 || is_repeat) {
                return None;
            }
            mentions.push(Mention { who, count: Some(count) });
            rest = after;
        }
        Some(mentions)
    }

    pub fn place(&self, key: &str) -> Option<PlaceId> {
        self.places.get(key)
    }

    /// `L` for Left.
    pub fn place_with_initial(&self, word: &str) -> Option<PlaceId> {
        let has_initial = |place: &PlaceId| {
            self.scenario.places[*place].get(..1).is_some_and(|initial| initial.eq_ignore_ascii_case(word))
        };
        let mut places = (0..self.scenario.places.len()).filter(has_initial);
        places.next().filter(|_| places.next().is_none())
    }

    pub fn raft(&self, key: &str) -> Option<RaftId> {
        self.rafts.get(key)
    }

    /// The one entity that takes this long.
    pub fn taking(&self, time: Decimal) -> Option<EntityId> {
        *self.by_time.get(&time)?
    }

    pub fn proposal(&self, crew: &Crew) -> Proposal {
        let mut proposal = Proposal::default();
        for (who, count) in crew.iter() {
            match who {
                Who::One(entity) => proposal.crew.push(entity),
                Who::AnyOf(group) => {
                    proposal.counted.push(Counted { group: self.groups[group].clone(), count })
                }
            }
        }
        proposal
    }
}
