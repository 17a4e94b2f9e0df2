//! A puzzle being played by hand: a list of crossings, a cursor in it, and the crossing being put together.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use super::playback::Playback;
use crate::base::diagnostic::Span;
use crate::english::{Fault, play as words};
use crate::game::{
    Crossing, EntityId, Leg, Location, Measure, PlaceId, Plan, Position, RaftId, Refusal, Step, Violation,
};
use crate::insight::options;
use crate::scenario::Scenario;
use crate::search::{Budget, Meter};
use crate::tui::view::input::Direction;
use crate::tui::view::scene::IllegalCrossing;

#[derive(Clone, Debug)]
pub enum Feedback {
    /// What can be acted out comes with the time at which that began.
    Refused {
        fault: Fault,
        illegal: Option<(IllegalCrossing, Instant)>,
    },
    Hinted,
}

impl Feedback {
    fn refusal(reason: String) -> Self {
        Self::Refused { fault: reason.into(), illegal: None }
    }
}

#[derive(Clone, Debug)]
pub struct Play {
    pub scenario: Arc<Scenario>,
    /// Those past the playback's step were taken back.
    pub history: Plan,
    pub playback: Playback,
    pub position: Position,
    /// Every way that the next crossing could take.
    legs: Vec<Leg>,
    /// `None` if no route leads on.
    pub leg: Option<Leg>,
    pub pointer: EntityId,
    pub crew: BTreeSet<EntityId>,
    pub stay: BTreeSet<EntityId>,
    pub feedback: Option<Feedback>,
    pub is_goal: bool,
}

impl Play {
    pub fn new(scenario: Arc<Scenario>, steps: &[Step]) -> Self {
        let mut playback = Playback::default();
        playback.jump(steps.len());
        Self::at(scenario, Plan { steps: steps.into() }, playback)
    }

    fn at(scenario: Arc<Scenario>, history: Plan, playback: Playback) -> Self {
        let game = &scenario.game;
        let made = &history.steps[..playback.step];
        let position = Position::after(game, made);
        let legs: Vec<Leg> = position.whereabouts.legs(game).collect();
        // The raft that was used last goes on, away from the first place if it can.
        let goes_on = |leg: &Leg| {
            made.last()
                .is_none_or(|last| (last.crossing.leg.raft, last.crossing.leg.to) == (leg.raft, leg.from))
        };
        let leg = legs.iter().copied().min_by_key(|leg| {
            (!goes_on(leg), leg.raft, leg.from, leg.to < leg.from, leg.to.abs_diff(leg.from))
        });
        let is_goal = position.is_goal(game);
        let mut play = Self {
            scenario,
            history,
            playback,
            position,
            legs,
            leg: None,
            pointer: 0,
            crew: BTreeSet::new(),
            stay: BTreeSet::new(),
            feedback: None,
            is_goal,
        };
        play.take(leg);
        play.pointer = play.scenario.game.cast.ids().find(|&entity| play.is_at_hand(entity)).unwrap_or(0);
        play
    }

    pub fn made(&self) -> &[Step] {
        &self.history.steps[..self.playback.step]
    }

    fn could_take(&self, leg: Leg, entity: EntityId) -> bool {
        [Location::Place(leg.from), Location::Aboard(leg.raft)]
            .contains(&self.position.whereabouts.location(entity))
    }

    /// Whether some raft could take it on the next crossing.
    fn is_at_hand(&self, entity: EntityId) -> bool {
        self.legs.iter().any(|&leg| self.could_take(leg, entity))
    }

    /// Changes the way. Of the crew, only those remain who can take it, and those who sit in its raft join.
    fn take(&mut self, leg: Option<Leg>) {
        self.leg = leg;
        self.feedback = None;
        let Some(leg) = leg else { return };
        let kept: Vec<EntityId> =
            self.crew.iter().copied().filter(|&entity| self.could_take(leg, entity)).collect();
        self.crew =
            kept.into_iter().chain(self.position.whereabouts.group(Location::Aboard(leg.raft))).collect();
        self.stay
            .retain(|entity| self.crew.contains(entity) && self.scenario.game.rafts[leg.raft].allows_staying);
    }

    pub fn point(&mut self, direction: Direction) {
        let count = self.scenario.entity_count();
        let mut others = std::iter::successors(Some(self.pointer), |&at| Some(direction.round(at, count)))
            .skip(1)
            .take(count);
        let is_other = |entity| self.is_at_hand(entity) && !self.stand_together(entity, self.pointer);
        self.pointer = others.find(|&entity| is_other(entity)).unwrap_or(self.pointer);
    }

    /// Whether two may be drawn as one figure with a count, so that pointing at either looks and does the same.
    fn stand_together(&self, one: EntityId, other: EntityId) -> bool {
        let cast = &self.scenario.game.cast;
        let spot = |entity| {
            let location = self.position.whereabouts.location(entity);
            (cast.entities[entity].entry, location, self.crew.contains(&entity), self.stay.contains(&entity))
        };
        let are_nameless = cast.entities[one].is_nameless && cast.entities[other].is_nameless;
        are_nameless && cast.profile(one).counters.is_empty() && spot(one) == spot(other)
    }

    /// Boards the one pointed at, or has them step off, and points at the next of the same figure.
    pub fn toggle_pointed(&mut self) {
        let mut family = self.scenario.kind(self.pointer).members.clone();
        let next = family.find(|&other| other != self.pointer && self.stand_together(other, self.pointer));
        self.toggle(self.pointer);
        self.pointer = next.filter(|_| !self.may_stay()).unwrap_or(self.pointer);
    }

    /// Why the crew is too much for its raft, if it is. That is plain to see, so it is told before they set out.
    pub fn overload(&self) -> Option<Fault> {
        let (game, crossing) = (&self.scenario.game, self.crossing().filter(|_| !self.crew.is_empty())?);
        let refusal = self.position.clone().cross(game, crossing.clone()).err()?;
        let Refusal::Broken(Violation::OverLimit { rule, .. }) = refusal else { return None };
        matches!(game.limit(rule)?.measure, Measure::Seats(_) | Measure::Load(_))
            .then(|| Fault::of_refusal(&self.scenario, &self.position, &crossing, refusal))
    }

    /// Boards somebody or has them step off. Picking one who is at another raft changes to that raft.
    pub fn toggle(&mut self, entity: EntityId) {
        if entity >= self.scenario.entity_count() {
            return;
        }
        let location = self.position.whereabouts.location(entity);
        let usable = self.legs.iter().copied().filter(|&leg| self.could_take(leg, entity));
        let current = self.leg;
        let Some(leg) = usable.min_by_key(|&leg| {
            (Some(leg) != current, current.is_some_and(|current| current.raft != leg.raft))
        }) else {
            self.feedback = Some(Feedback::refusal(words::out_of_reach(&self.scenario, entity, location)));
            return;
        };
        let was_in_crew = self.crew.contains(&entity);
        self.take(Some(leg));
        self.pointer = entity;
        match location {
            Location::Aboard(_) if was_in_crew => {
                self.feedback = Some(Feedback::refusal(words::goes_along(&self.scenario, entity)));
            }
            Location::Place(_) if was_in_crew => {
                self.crew.remove(&entity);
                self.stay.remove(&entity);
            }
            Location::Place(_) | Location::Aboard(_) => {
                self.crew.insert(entity);
            }
        }
    }

    pub fn may_stay(&self) -> bool {
        self.leg.is_some_and(|leg| self.scenario.game.rafts[leg.raft].allows_staying)
    }

    /// Has the one pointed at stay aboard on arrival, or land after all.
    pub fn toggle_stay(&mut self) {
        if !self.crew.contains(&self.pointer) {
            self.toggle(self.pointer);
        }
        if !self.may_stay() {
            self.feedback = Some(Feedback::refusal(words::NOBODY_STAYS.into()));
        } else if self.crew.contains(&self.pointer) && !self.stay.remove(&self.pointer) {
            self.stay.insert(self.pointer);
        }
    }

    /// The ways after the chosen one, going round.
    fn other_legs(&self) -> impl Iterator<Item = Leg> {
        let at = self.legs.iter().position(|&leg| Some(leg) == self.leg).unwrap_or(0);
        self.legs.iter().copied().cycle().skip(at + 1).take(self.legs.len().saturating_sub(1))
    }

    /// With nobody on it, a bridge can also be crossed from another place.
    pub fn other_destination(&self) -> Option<Leg> {
        let now = self.leg?;
        self.other_legs().find(|leg| leg.raft == now.raft && (leg.from == now.from || self.crew.is_empty()))
    }

    pub fn other_raft(&self) -> Option<Leg> {
        let now = self.leg?;
        let raft = self.other_legs().map(|leg| leg.raft).find(|&raft| raft != now.raft)?;
        self.leg_of(raft)
    }

    /// The way of a raft that is most like the chosen one.
    fn leg_of(&self, raft: RaftId) -> Option<Leg> {
        let now = self.leg?;
        let legs = self.legs.iter().copied().filter(|leg| leg.raft == raft);
        legs.min_by_key(|leg| (leg.from != now.from, leg.to != now.to))
    }

    pub fn change_to(&mut self, leg: Option<Leg>) {
        self.take(leg.or(self.leg));
    }

    /// What a click on a figure does. With a crew aboard, one that is out of reach stands for its place.
    pub fn click(&mut self, entity: EntityId, now: Instant) {
        match (entity < self.scenario.entity_count()).then(|| self.position.whereabouts.location(entity)) {
            Some(Location::Place(place)) if !self.crew.is_empty() && !self.is_at_hand(entity) => {
                self.cross_to(place, now)
            }
            _ => self.toggle(entity),
        }
    }

    /// What a click on a raft does: it crosses if it is the chosen one, and else it is chosen.
    pub fn use_raft(&mut self, raft: RaftId, now: Instant) {
        match self.leg {
            Some(leg) if leg.raft == raft => self.cross(now),
            _ => self.change_to(self.leg_of(raft)),
        }
    }

    /// What a click on a place does: the crew crosses to it, if its raft can go there.
    pub fn cross_to(&mut self, place: PlaceId, now: Instant) {
        let Some(chosen) = self.leg.filter(|leg| leg.from != place) else { return };
        let leg = Leg { to: place, ..chosen };
        if self.legs.contains(&leg) {
            self.take(Some(leg));
            self.cross(now);
        } else {
            self.feedback = Some(Feedback::refusal(words::no_route(&self.scenario, leg)));
        }
    }

    pub fn crossing(&self) -> Option<Crossing> {
        Some(Crossing {
            leg: self.leg?,
            crew: self.crew.iter().copied().collect(),
            stay: self.stay.iter().copied().collect(),
        })
    }

    pub fn cross(&mut self, now: Instant) {
        let Some(crossing) = self.crossing() else { return };
        match self.position.cross(&self.scenario.game, crossing.clone()) {
            Ok(step) => {
                self.history.steps.truncate(self.playback.step);
                self.history.steps.push(step);
                self.replay(Direction::Forward, now);
            }
            Err(refusal) => {
                let fault = Fault::of_refusal(&self.scenario, &self.position, &crossing, refusal);
                let illegal = IllegalCrossing::of(&self.scenario, &self.position, crossing, refusal);
                self.feedback = Some(Feedback::Refused { fault, illegal: illegal.zip(Some(now)) });
            }
        }
    }

    /// Whether every crossing would be refused, as far as a little work can tell.
    pub fn is_stuck(&self) -> bool {
        const MOST_TRIED: usize = 200;
        let (game, budget) = (&self.scenario.game, Budget { effort: 100_000, ..Budget::default() });
        let is_refused = |crossing| self.position.clone().cross(game, crossing).is_err();
        options::candidates(game, &self.position, MOST_TRIED, &mut Meter::new(&budget))
            .is_ok_and(|all| all.len() < MOST_TRIED && all.into_iter().all(is_refused))
    }

    pub fn illegal(&self) -> Option<&(IllegalCrossing, Instant)> {
        if let Some(Feedback::Refused { illegal, .. }) = &self.feedback { illegal.as_ref() } else { None }
    }

    pub fn refusing_rule(&self) -> Option<Span> {
        if let Some(Feedback::Refused { fault, .. }) = &self.feedback { fault.span } else { None }
    }

    /// Takes every crossing back. They can still be made again one by one.
    pub fn rewind(&mut self) {
        *self = Self::at(self.scenario.clone(), std::mem::take(&mut self.history), Playback::default());
    }

    pub fn can_replay(&self, direction: Direction) -> bool {
        direction.within(self.playback.step, self.history.steps.len() + 1) != self.playback.step
    }

    /// Takes a crossing back, or makes it again. A refused crossing is the last one, so it is taken back first.
    pub fn replay(&mut self, direction: Direction, now: Instant) {
        let undoes_refusal = direction == Direction::Back && self.illegal().is_some();
        let mut playback = self.playback.clone();
        if !undoes_refusal {
            playback.step(direction, self.history.steps.len(), now);
        }
        if undoes_refusal || playback.step != self.playback.step {
            *self = Self::at(self.scenario.clone(), std::mem::take(&mut self.history), playback);
        }
    }

    pub fn board(&mut self, Crossing { leg, crew, stay }: &Crossing) {
        self.leg = Some(*leg);
        self.crew = crew.iter().copied().collect();
        self.stay = stay.iter().copied().collect();
        self.feedback = None;
    }
}
