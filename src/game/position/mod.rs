//! A position with everyone named. Play and `verify` move it, and every found plan is replayed on it.
//!
//! The judge reads counts, so a position keeps a [`Roster`] of the units that are alike and in the same state. With
//! Missionary2 across, it lists "missionaries, left: 1, 3" and "missionaries, right: 2". [`crossing`] counts those for
//! the judge, and [`naming`] goes the other way, from a crew on counts to names.

mod crossing;
mod naming;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use self::crossing::Refusal;
use super::counts::Counts;
use super::judge::judge_position;
use super::plan::cost_of;
use super::{
    Class, EntityId, Game, History, Likeness, Reach, Renumbered, Step, Violation, Whereabouts, classes,
};
use crate::search::Cost;

#[derive(Clone, Debug)]
pub struct Position {
    pub whereabouts: Whereabouts,
    /// The shared counters by id, then everyone's own.
    counters: Vec<u32>,
    pub cost: Cost,
    pub previous_load: Option<i64>,
    /// The class of each leader.
    classes: Arc<[usize]>,
    /// Lets a crossing cost time in line with its crew, not with the cast.
    roster: Roster,
    /// Working space.
    counts: Option<Box<Counts>>,
}

impl Position {
    pub fn start(game: &Game) -> Self {
        Self::after(game, &[])
    }

    /// The position after steps that are known to be legal.
    pub fn after(game: &Game, steps: &[Step]) -> Self {
        let position = Self::at(game, Whereabouts::after(game, steps), Self::counters_after(game, steps));
        Self { cost: cost_of(steps), previous_load: steps.last().map(|last| last.load), ..position }
    }

    /// The shared counters by id, then everyone's own.
    pub fn counters_after(game: &Game, steps: &[Step]) -> Vec<u32> {
        let shared = game.counters.iter().map(|counter| counter.shared.map_or(0, |bounds| bounds.start));
        let own = game
            .cast
            .ids()
            .flat_map(|entity| &game.cast.profile(entity).counters)
            .map(|own| own.bounds.start);
        let mut counters: Vec<u32> = shared.chain(own).collect();
        steps.iter().flat_map(|step| &step.changes).for_each(|change| counters[change.index] = change.value);
        counters
    }

    fn at(game: &Game, whereabouts: Whereabouts, counters: Vec<u32>) -> Self {
        let unsorted = Self {
            whereabouts,
            counters,
            cost: Cost::default(),
            previous_load: None,
            classes: Arc::default(),
            roster: Roster::default(),
            counts: None,
        };
        unsorted.sorted_into(game, &classes(game, Likeness::Full, |_| Vec::new()))
    }

    /// The same position of a game that has this one's entities in another order.
    pub fn renumbered(&self, game: &Game, Renumbered { game: other, originals }: &Renumbered) -> Self {
        let (mut whereabouts, (shared, own)) =
            (self.whereabouts.clone(), self.counters.split_at(game.counters.len()));
        (0..).zip(originals).for_each(|(entity, &id)| whereabouts.put(entity, self.whereabouts.location(id)));
        let counters = shared.iter().chain(originals.iter().flat_map(|&id| &own[game.cast.counters_of(id)]));
        Self {
            cost: self.cost,
            previous_load: self.previous_load,
            ..Self::at(other, whereabouts, counters.copied().collect())
        }
    }

    /// The same position, telling apart exactly these classes.
    pub fn sorted_into<'a>(mut self, game: &Game, classes: impl IntoIterator<Item = &'a Class>) -> Self {
        let (mut class_of, mut roster) = (vec![0; game.cast.entities.len()], Roster::default());
        for (class, Class { leaders }) in classes.into_iter().enumerate() {
            leaders.iter().for_each(|&leader| class_of[leader] = class);
            for run in leaders.chunk_by(|&one, &other| self.digits(game, one).eq(self.digits(game, other))) {
                roster.insert_all(UnitState { class, digits: self.digits(game, run[0]).collect() }, run);
            }
        }
        (self.classes, self.roster) = (class_of.into(), roster);
        self
    }

    /// The leaders of each set of units that are of one class and in one state.
    pub fn alike_units(&self) -> impl Iterator<Item = &BTreeSet<EntityId>> {
        self.roster.iter().map(|(_, leaders)| leaders)
    }

    pub fn class_of(&self, leader: EntityId) -> usize {
        self.classes[leader]
    }

    /// The shared counters by id, then everyone's own.
    pub fn counters(&self) -> &[u32] {
        &self.counters
    }

    /// The state of a unit: for each member, the index of its location and then its own counters.
    pub fn digits(&self, game: &Game, leader: EntityId) -> impl Iterator<Item = u32> {
        self.digits_at(game, leader, |entity| self.whereabouts.location_index(entity))
    }

    /// The state that a unit would have with its members at other locations.
    fn digits_at(
        &self,
        game: &Game,
        leader: EntityId,
        location: impl Fn(EntityId) -> usize,
    ) -> impl Iterator<Item = u32> {
        game.cast.unit(leader).flat_map(move |entity| {
            let own = &self.counters[game.counters.len()..][game.cast.counters_of(entity)];
            std::iter::once(location(entity) as u32).chain(own.iter().copied())
        })
    }

    fn unit_state(&self, game: &Game, leader: EntityId) -> UnitState {
        UnitState { class: self.classes[leader], digits: self.digits(game, leader).collect() }
    }

    pub fn history(&self, game: &Game) -> History {
        game.history(u64::from(self.cost.steps) + 1, self.previous_load)
    }

    /// Starts the counts with all that is nobody's own.
    fn count_shared(&self, game: &Game, counts: &mut Counts) {
        counts.clear(self.counters[..game.counters.len()].iter().copied());
        counts.rafts[..game.rafts.len()].copy_from_slice(&self.whereabouts.rafts);
        counts.history = self.history(game);
    }

    /// Counts everyone on the roster.
    fn count(&self, game: &Game, counts: &mut Counts) {
        self.count_shared(game, counts);
        for (state, leaders) in self.roster.iter() {
            let leader = leaders.first().copied().unwrap_or(0);
            counts.add(game, state.class, leader, state.digits.iter().copied(), leaders.len());
        }
    }

    pub(super) fn counts(&self, game: &Game) -> Counts {
        let mut counts = Counts::new(game);
        self.count(game, &mut counts);
        counts
    }

    /// The counts if everyone were at their goal, with their counters as they are. Like units have like goals.
    pub(super) fn counts_at_goals(&self, game: &Game) -> Counts {
        let mut counts = Counts::new(game);
        self.count_shared(game, &mut counts);
        let goal = |entity| game.cast.profile(entity).goal.unwrap_or(self.whereabouts.location_index(entity));
        for (state, leaders) in self.roster.iter() {
            let leader = leaders.first().copied().unwrap_or(0);
            counts.add(game, state.class, leader, self.digits_at(game, leader, goal), leaders.len());
        }
        counts
    }

    /// The first land rule that is broken as things stand.
    pub fn violation(&self, game: &Game) -> Option<Violation> {
        judge_position(game, &self.counts(game), Reach::Beyond).err()
    }

    /// Whether a plan may end here.
    pub fn is_goal(&self, game: &Game) -> bool {
        self.whereabouts.rafts_away(game).next().is_none()
            && self.whereabouts.away(game).next().is_none()
            && (game.goal.unmet.is_none() || game.meets_end_condition(&self.counts(game)))
    }

    pub fn score(&self, game: &Game) -> Option<i64> {
        game.goal.score.as_ref().and_then(|_| game.score(&self.counts(game)))
    }
}

/// Units in the same state are interchangeable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitState {
    pub class: usize,
    /// As [`crate::game::Counts::add`] takes them.
    pub digits: Vec<u32>,
}

/// The leaders of the units in each state, for the states that have any.
#[derive(Clone, Debug, Default)]
pub struct Roster(BTreeMap<UnitState, BTreeSet<EntityId>>);

impl Roster {
    pub fn insert(&mut self, state: &UnitState, leader: EntityId) {
        match self.0.get_mut(state) {
            Some(leaders) => _ = leaders.insert(leader),
            None => _ = self.0.insert(state.clone(), BTreeSet::from([leader])),
        }
    }

    fn insert_all(&mut self, state: UnitState, leaders: &[EntityId]) {
        match self.0.entry(state).or_default() {
            // A set is far quicker to build at once.
            known if known.is_empty() => *known = leaders.iter().copied().collect(),
            known => known.extend(leaders),
        }
    }

    pub fn remove(&mut self, state: &UnitState, leader: EntityId) {
        if self.0.get_mut(state).is_some_and(|leaders| leaders.remove(&leader) && leaders.is_empty()) {
            self.0.remove(state);
        }
    }

    /// Lowest first.
    pub fn leaders(&self, state: &UnitState) -> impl Iterator<Item = EntityId> + use<'_> {
        self.0.get(state).into_iter().flatten().copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&UnitState, &BTreeSet<EntityId>)> {
        self.0.iter()
    }
}
