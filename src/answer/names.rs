//! The scenario's names, as they are written and as people vary them: in another case, without `_` or spaces, plural,
//! or as initials. A spelling that could mean two things means neither.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::proposal::{Crew, GroupId, Who};
use crate::base::order::Order;
use crate::base::{slips, words};
use crate::game::{EntityId, PlaceId, RaftId};
use crate::scenario::{KindId, Number, Scenario};

/// A name's letters and digits.
pub fn key(name: &str) -> String {
    let mut key: String = if name.is_ascii() { name.into() } else { name.nfc().collect() };
    key.retain(char::is_alphanumeric);
    key
}

/// What each spelling means, from the strictest way to compare to the loosest: as it is, in lower case, by its
/// [`key`], and by that in lower case. `None` stands for several things.
pub struct Index<T>([HashMap<String, Option<T>>; 4]);

impl<T: Copy + PartialEq> Index<T> {
    fn of(names: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut tables: [HashMap<_, _>; 4] = Default::default();
        for (name, meaning) in names {
            let spellings = [name.clone(), name.to_lowercase(), key(&name), key(&name).to_lowercase()];
            for (table, spelling) in
                tables.iter_mut().zip(spellings).filter(|(_, spelling)| !spelling.is_empty())
            {
                let known = table.entry(spelling).or_insert(Some(meaning));
                *known = known.filter(|&known| known == meaning);
            }
        }
        Self(tables)
    }

    /// The whole name, in any letter case that leaves no doubt.
    pub fn exact(&self, name: &str) -> Option<T> {
        let name = name.trim();
        *self.0[0].get(name).or_else(|| self.0[1].get(&name.to_lowercase()))?
    }

    pub fn loose(&self, word: &Spelt) -> Option<T> {
        let [written, _, keys, folded] = &self.0;
        *written.get(word.text).or_else(|| keys.get(&word.key)).or_else(|| folded.get(&word.folded))?
    }
}

/// A word or a run of words, ready to be looked up.
pub struct Spelt<'a> {
    pub text: &'a str,
    pub key: String,
    pub folded: String,
}

impl<'a> Spelt<'a> {
    pub fn new(text: &'a str) -> Self {
        let key = key(text);
        Self { text, folded: key.to_lowercase(), key }
    }
}

/// A family or a type, any of whose members its name may stand for.
pub struct Group {
    pub name: String,
    /// Ascending.
    pub kinds: Vec<KindId>,
}

pub struct Names<'a> {
    pub scenario: &'a Scenario,
    pub entities: Index<EntityId>,
    pub places: Index<PlaceId>,
    pub rafts: Index<RaftId>,
    /// Families and types.
    pub nouns: Index<Who>,
    pub plurals: Index<Who>,
    pub initials: Index<KindId>,
    pub place_initials: Index<PlaceId>,
    pub groups: Vec<Group>,
    /// By [`KindId`].
    pub of_kinds: Vec<Who>,
    /// The folded keys of the names that may be written as several words.
    pub phrases: BTreeSet<String>,
    /// The most commas in one entity's name.
    pub most_commas: usize,
    /// The one who must be in every crew.
    pub sole_rower: Option<EntityId>,
    /// Of two places, the one that "back" leads to.
    pub home: Option<PlaceId>,
}

/// "As" is not the plural of A.
fn plural(name: &str) -> Option<String> {
    (key(name).len() > 2).then(|| words::plural(name))
}

fn is_phrase(name: &str) -> bool {
    let mut pairs = name.chars().zip(name.chars().skip(1));
    pairs.any(|(one, next)| !one.is_alphanumeric() || (one.is_lowercase() && next.is_uppercase()))
}

impl<'a> Names<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (kinds, game, mut groups) = (&scenario.kinds, &scenario.game, Vec::new());
        let mut who_is = |name: &str, ids: Vec<KindId>| {
            let mut members = ids.iter().flat_map(|&id| kinds[id].members.clone());
            if let (Some(only), None) = (members.next(), members.next()) {
                return Who::One(only);
            }
            groups.push(Group { name: name.into(), kinds: ids });
            Who::AnyOf(groups.len() - 1)
        };
        let of_kinds: Vec<Who> =
            kinds.iter().zip(0..).map(|(kind, id)| who_is(&kind.name, vec![id])).collect();
        let has_parts = kinds.iter().any(|kind| kind.types.differs());
        let mut types: BTreeMap<&str, Vec<KindId>> = BTreeMap::new();
        for (id, kind) in kinds.iter().enumerate() {
            // A group that holds only part of a family is not read, since its members could be taken for the others.
            let is_whole =
                |name: &&str| kinds.iter().all(|kind| !kind.types.differs() || !kind.has_type(name));
            kind.type_names()
                .filter(|name| !has_parts || is_whole(name))
                .for_each(|name| types.entry(name).or_default().push(id));
        }
        let mut nouns: Vec<(String, Who)> =
            kinds.iter().map(|kind| kind.name.clone()).zip(of_kinds.clone()).collect();
        for (name, ids) in types {
            nouns.push((name.into(), if let [only] = ids[..] { of_kinds[only] } else { who_is(name, ids) }));
        }
        let plurals = nouns.iter().filter_map(|(name, who)| Some((plural(name)?, *who)));
        let entities = || game.cast.ids().map(|entity| scenario.name(entity));
        let others = || scenario.places.iter().cloned().chain(scenario.raft_names());
        let all =
            entities().chain(others()).chain(nouns.iter().cloned().chain(plurals.clone()).map(|noun| noun.0));
        let initial = |name: &String| key(name).chars().take(1).collect::<String>();
        let mut rowers = game.cast.ids().filter(|&entity| game.cast.profile(entity).rowing.is_some());
        let mut starts = game.cast.entities.iter().map(|entity| entity.start);
        let shared_start = starts.next().filter(|&first| starts.all(|start| start == first));
        Self {
            scenario,
            entities: Index::of(entities().zip(0..)),
            places: Index::of(scenario.places.iter().cloned().zip(0..)),
            rafts: Index::of(scenario.raft_names().into_iter().zip(0..)),
            initials: Index::of(kinds.iter().map(|kind| initial(&kind.name)).zip(0..)),
            place_initials: Index::of(scenario.places.iter().map(initial).zip(0..)),
            phrases: all.filter(|name| is_phrase(name)).map(|name| key(&name).to_lowercase()).collect(),
            plurals: Index::of(plurals),
            nouns: Index::of(nouns),
            most_commas: kinds.iter().map(|kind| kind.name.matches(',').count()).max().unwrap_or(0),
            sole_rower: rowers
                .next()
                .filter(|_| rowers.next().is_none() && game.rafts.iter().all(|raft| raft.needs_rower)),
            home: shared_start
                .or(game.rafts[0].start.filter(|_| game.rafts.len() == 1))
                .filter(|_| game.places() == 2),
            groups,
            of_kinds,
        }
    }

    pub fn is_in(&self, entity: EntityId, group: GroupId) -> bool {
        self.groups[group].kinds.binary_search(&self.scenario.kind_id(entity)).is_ok()
    }

    /// The member of a family with this number.
    pub fn member(&self, kind: KindId, number: usize) -> Option<Who> {
        let family = Some(&self.scenario.kinds[kind]).filter(|kind| kind.number == Number::Family)?;
        family.members.clone().nth(number.checked_sub(1)?).map(Who::One)
    }

    /// The name that a word is one slip away from.
    pub fn nearest(&self, word: &str) -> Option<String> {
        let scenario = self.scenario;
        let members =
            scenario.game.cast.ids().take(slips::MOST_CANDIDATES).map(|entity| scenario.name(entity));
        let groups =
            self.groups.iter().flat_map(|Group { name, .. }| [Some(name.clone()), plural(name)]).flatten();
        let mut names = groups.chain(members).chain(scenario.places.clone()).chain(scenario.raft_names());
        // Any letter is one slip away from any other.
        names.find(|name| key(name).chars().count() > 1 && slips::edits(&key(word), &key(name), 1).is_some())
    }

    /// A crew in the file's order, with a family's name for each member who is only counted.
    pub fn spell(&self, crew: &Crew) -> Vec<String> {
        const MOST_REPEATS: usize = 8;
        let mut names: Vec<_> = crew.named().map(|entity| (entity, self.scenario.name(entity))).collect();
        for (group, count) in crew.counted() {
            let Group { name, kinds } = &self.groups[group];
            let first = self.scenario.kinds[kinds[0]].members.start;
            match count {
                ..=MOST_REPEATS => names.extend(std::iter::repeat_n((first, name.clone()), count)),
                _ => names.push((first, format!("{name} ×{count}"))),
            }
        }
        names.order_by_key(|name| name.0);
        names.into_iter().map(|name| name.1).collect()
    }
}
