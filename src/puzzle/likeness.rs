//! Which entities, and which units of a party, are interchangeable.

use hashbrown::HashMap;

use super::Whereabouts;
use crate::scenario::{EntityId, KindId, Number, PlaceId, Scenario, Share};

/// How much to merge, among entities that no rule can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    Full,
    /// Plain families are merged with nobody else, so that they can be counted as nameless.
    FamiliesApart,
    /// Only members of one entry of `Entities` are merged.
    WithinKinds,
}

/// Interchangeable units. Outside a party, a unit is one entity.
#[derive(Clone, Debug)]
pub struct Class {
    pub party: Option<usize>,
    pub roles: usize,
    /// Unit after unit, each in the order of the roles.
    pub members: Vec<EntityId>,
}

impl Class {
    pub fn units(&self) -> std::slice::ChunksExact<'_, EntityId> {
        self.members.chunks_exact(self.roles)
    }

    pub fn first_unit(&self) -> &[EntityId] {
        &self.members[..self.roles]
    }

    /// Whether its members are of a family, and no rule indexes them or singles them out.
    pub fn is_nameless(&self, scenario: &Scenario) -> bool {
        is_nameless(scenario, self.members[0])
    }
}

fn is_nameless(scenario: &Scenario, entity: EntityId) -> bool {
    let kind = scenario.kind(entity);
    kind.number == Number::Family && kind.role.is_none() && !scenario.singled_out.contains_key(&entity)
}

/// Everything about an entity that any rule reads.
#[derive(PartialEq, Eq, Hash)]
struct Traits {
    shares: Vec<Share>,
    weight: i64,
    time: i64,
    rowing: Option<usize>,
    goal: Option<PlaceId>,
    kept_apart: Option<KindId>,
}

/// A number for each entity, equal where the traits are.
fn trait_ids(scenario: &Scenario, likeness: Likeness) -> Vec<usize> {
    let mut known: HashMap<Traits, usize> = HashMap::new();
    let mut id_of = |entity: EntityId| {
        let kind = scenario.kind(entity);
        let mut shares: Vec<Share> = scenario.shares(entity).collect();
        shares.sort_unstable_by_key(|share| share.tally);
        let apart = likeness == Likeness::WithinKinds
            || (likeness == Likeness::FamiliesApart && is_nameless(scenario, entity));
        let weight = if scenario.weighs_crews() { kind.weight } else { 0 };
        let kept_apart = apart.then(|| scenario.kind_id(entity));
        let next = known.len();
        *known
            .entry(Traits { shares, weight, time: kind.time, rowing: kind.rowing, goal: kind.to, kept_apart })
            .or_insert(next)
    };
    let mut ids = Vec::with_capacity(scenario.entity_count());
    for kind in &scenario.kinds {
        let mut ordinary = None;
        for entity in kind.members.clone() {
            let singled_out = scenario.singled_out.contains_key(&entity);
            ids.push(if singled_out {
                id_of(entity)
            } else {
                *ordinary.get_or_insert_with(|| id_of(entity))
            });
        }
    }
    ids
}

/// Units are alike when their members have the same traits and start at the same places.
pub fn classes(scenario: &Scenario, start: &Whereabouts, likeness: Likeness) -> Vec<Class> {
    let traits = trait_ids(scenario, likeness);
    let mut known: HashMap<Vec<usize>, usize> = HashMap::new();
    let (mut classes, mut key) = (Vec::<Class>::new(), Vec::new());
    let mut add = |party: Option<usize>, unit: &[EntityId]| {
        key.clear();
        key.extend(party);
        key.extend(unit.iter().flat_map(|&entity| [traits[entity], start.place(entity)]));
        let class = *known.entry_ref(&key[..]).or_insert(classes.len());
        if class == classes.len() {
            classes.push(Class { party, roles: unit.len(), members: Vec::new() });
        }
        classes[class].members.extend(unit);
    };
    for kind in &scenario.kinds {
        match kind.role {
            None => kind.members.clone().for_each(|entity| add(None, &[entity])),
            Some(role) if role.index == 0 => {
                (0..kind.members.len()).for_each(|unit| {
                    add(Some(role.party), &scenario.unit(role.party, unit).collect::<Vec<_>>())
                });
            }
            Some(_) => {}
        }
    }
    classes
}

/// Pools from which every crew can be drawn, up to a swap of like units.
pub fn sample_pools(scenario: &Scenario, classes: &[Class]) -> Vec<Vec<EntityId>> {
    let pools = |class: &Class| match class.roles {
        1 => vec![class.members.clone()],
        _ => class.units().take(scenario.seats()).flatten().map(|&entity| vec![entity]).collect(),
    };
    classes.iter().flat_map(pools).collect()
}
