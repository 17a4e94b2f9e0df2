//! Makes a crossing by name.
//!
//! The judge reads counts, so the units that cross are taken off the roster, everyone is counted, and the judge is
//! asked. The units then go back on the roster in their new state, or in their old one if it refused.

use super::{Position, UnitState};
use crate::base::order::Order;
use crate::game::plan::CounterChange;
use crate::game::{
    Counts, Crossing, EntityId, Game, Leg, Limit, Location, Measure, Roles, Step, Violation, judge,
};
use crate::search::Cost;

/// Why a crossing cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UnlawfulStart(Violation),
    NamedTwice(EntityId),
    /// The raft does not lie where the crossing starts.
    RaftElsewhere,
    Elsewhere(EntityId),
    /// It sits in the raft, and so must be in the crew.
    LeftOut(EntityId),
    NoRoute,
    StayingNotAllowed,
    StaysWithoutCrossing(EntityId),
    Broken(Violation),
}

/// One unit's part in a crossing.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mover {
    state: UnitState,
    crew: Roles,
    stay: Roles,
    leader: EntityId,
}

impl Mover {
    fn acts_like(&self, other: &Self) -> bool {
        self.state == other.state && self.crew == other.crew && self.stay == other.stay
    }
}

/// A unit, and the batch that counts it.
#[derive(Clone, Copy)]
struct Counted {
    leader: EntityId,
    batch: usize,
}

impl Position {
    /// Makes a crossing, or says why not and changes nothing.
    pub fn cross(&mut self, game: &Game, mut crossing: Crossing) -> Result<Step, Refusal> {
        crossing.crew.sort_unstable();
        crossing.stay.sort_unstable();
        crossing.stay.dedup();
        let route_time = self.check_boarding(game, &crossing)?;
        let movers = self.movers(game, &crossing);
        movers.iter().for_each(|mover| self.roster.remove(&mover.state, mover.leader));
        let mut counts = self.counts.take().unwrap_or_else(|| Box::new(Counts::new(game)));
        let counted = self.embark(game, &movers, &mut counts);
        let cost =
            judge(game, &mut counts, crossing.leg, route_time).and_then(|time| self.cost_after(game, time));
        let step = cost.map(|cost| {
            let changes = self.advance_counters(game, &counts, crossing.leg, counted);
            self.whereabouts.make(&crossing);
            (self.cost, self.previous_load) = (cost, Some(counts.load));
            Step { crossing, load: counts.load, elapsed: cost.time, changes }
        });
        for Mover { mut state, leader, .. } in movers {
            state.digits.clear();
            state.digits.extend(self.digits(game, leader));
            self.roster.insert(&state, leader);
        }
        self.counts = Some(counts);
        step.map_err(Refusal::Broken)
    }

    /// Checks what the judge takes for granted, and returns the route's time.
    fn check_boarding(&self, game: &Game, Crossing { leg, crew, stay }: &Crossing) -> Result<u64, Refusal> {
        if self.cost.steps == 0
            && let Some(violation) = self.violation(game)
        {
            return Err(Refusal::UnlawfulStart(violation));
        }
        if let Some(pair) = crew.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Refusal::NamedTwice(pair[0]));
        }
        if self.whereabouts.rafts[leg.raft].is_some_and(|place| place != leg.from) {
            return Err(Refusal::RaftElsewhere);
        }
        let (ashore, aboard) = (Location::Place(leg.from), Location::Aboard(leg.raft));
        let is_elsewhere =
            |&entity: &EntityId| ![ashore, aboard].contains(&self.whereabouts.location(entity));
        if let Some(entity) = crew.iter().copied().find(is_elsewhere) {
            return Err(Refusal::Elsewhere(entity));
        }
        if game.rafts[leg.raft].allows_staying {
            let is_not_in_crew = |entity: &EntityId| crew.binary_search(entity).is_err();
            if let Some(entity) = self.whereabouts.group(aboard).into_iter().find(is_not_in_crew) {
                return Err(Refusal::LeftOut(entity));
            }
            if let Some(entity) = stay.iter().copied().find(is_not_in_crew) {
                return Err(Refusal::StaysWithoutCrossing(entity));
            }
        } else if !stay.is_empty() {
            return Err(Refusal::StayingNotAllowed);
        }
        game.route(leg.from, leg.to).map(|route| route.time).ok_or(Refusal::NoRoute)
    }

    /// Sorted, so that those who do the same are in a row.
    fn movers(&self, game: &Game, crossing: &Crossing) -> Vec<Mover> {
        let mover = |leader| Mover {
            state: self.unit_state(game, leader),
            crew: game.cast.roles_among(leader, &crossing.crew),
            stay: game.cast.roles_among(leader, &crossing.stay),
            leader,
        };
        let mut movers: Vec<Mover> = game.cast.leaders_of(&crossing.crew).into_iter().map(mover).collect();
        movers.order();
        movers
    }

    /// Counts everyone, with the movers in the crew, and says where each mover is counted.
    fn embark(&self, game: &Game, movers: &[Mover], counts: &mut Counts) -> Vec<Counted> {
        self.count(game, counts);
        let runs = || movers.chunk_by(Mover::acts_like);
        let (first, mut counted) = (counts.batches.len(), Vec::with_capacity(movers.len()));
        // The counts take no more units once a crew is being chosen, so all are added first.
        for run in runs() {
            let Mover { state, leader, .. } = &run[0];
            counts.add(game, state.class, *leader, state.digits.iter().copied(), run.len());
        }
        for (batch, run) in (first..).zip(runs()) {
            counts.embark(game, batch, run[0].crew, run.len());
            if run[0].stay != 0 {
                counts.keep_aboard(game, counts.batches.len() - 1, run[0].stay, run.len());
            }
            let batch = counts.batches.len() - 1;
            counted.extend(run.iter().map(|mover| Counted { leader: mover.leader, batch }));
        }
        counted
    }

    fn cost_after(&self, game: &Game, time: u64) -> Result<Cost, Violation> {
        let cost = self.cost.plus(Cost { steps: 1, time });
        for &Limit { rule, measure, most } in &game.limits {
            let amount = match measure {
                Measure::Time => i64::try_from(cost.time).unwrap_or(i64::MAX),
                Measure::Crossings => cost.steps.into(),
                Measure::Seats(_) | Measure::Load(_) => continue,
            };
            if amount > most {
                return Err(Violation::OverLimit { rule, amount });
            }
        }
        Ok(cost)
    }

    /// Takes the new values from the counts. The movers are off the roster meanwhile.
    fn advance_counters(
        &mut self,
        game: &Game,
        counts: &Counts,
        leg: Leg,
        movers: Vec<Counted>,
    ) -> Box<[CounterChange]> {
        if game.counters.is_empty() {
            return Box::default();
        }
        let resting = self.changed_by_resting(game, counts, leg);
        let shared = counts.shared_counters_after(game).iter().enumerate();
        let mut changes: Vec<_> = shared.map(|(index, &value)| CounterChange { index, value }).collect();
        for &Counted { leader, batch } in movers.iter().chain(&resting) {
            for (entity, member) in game.cast.unit(leader).zip(counts.members(&counts.batches[batch])) {
                let indices = game.cast.counters_of(entity).map(|index| game.counters.len() + index);
                let values = &counts.next_counters[member.counters..];
                changes.extend(indices.zip(values).map(|(index, &value)| CounterChange { index, value }));
            }
        }
        changes.retain(|change| self.counters[change.index] != change.value);
        changes.order_by_key(|change| change.index);
        resting.iter().for_each(|unit| self.roster.remove(&self.unit_state(game, unit.leader), unit.leader));
        changes.iter().for_each(|change| self.counters[change.index] = change.value);
        resting.iter().for_each(|unit| self.roster.insert(&self.unit_state(game, unit.leader), unit.leader));
        changes.into()
    }

    /// The units that do not cross, but whose counters change all the same.
    fn changed_by_resting(&self, game: &Game, counts: &Counts, leg: Leg) -> Vec<Counted> {
        let (mut changed, mut digits) = (Vec::new(), Vec::new());
        // The roster's entries are the first batches of the counts.
        for (batch, (state, leaders)) in self.roster.iter().enumerate() {
            counts.digits_after(game, &counts.batches[batch], leg, &mut digits);
            if digits != state.digits {
                changed.extend(leaders.iter().map(|&leader| Counted { leader, batch }));
            }
        }
        changed
    }
}
