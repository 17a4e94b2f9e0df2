//! A puzzle being played by hand: a list of crossings and a cursor in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::command::Way;
use super::story::Playback;
use crate::puzzle::{Crossing, Fault, Passage, Plan, Position};
use crate::scenario::{EntityId, PlaceId, Scenario};
use crate::search::Stop;

/// What is known of the way on from here.
#[derive(Clone, Debug)]
pub enum Outlook {
    /// With the help that was asked for meanwhile.
    Thinking(Option<Aid>),
    Known(Result<Option<Plan>, Stop>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Hint,
    Finish,
}

#[derive(Clone, Debug)]
pub enum Remark {
    Refused(Fault),
    Hinted,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub scenario: Arc<Scenario>,
    /// Those past the playback's step were taken back.
    pub history: Plan,
    pub playback: Playback,
    pub position: Position,
    /// Everyone at the raft's place.
    pub candidates: Vec<EntityId>,
    pub pointer: usize,
    pub aboard: BTreeSet<EntityId>,
    pub destination: Option<PlaceId>,
    pub outlook: Outlook,
    pub remark: Option<Remark>,
}

impl Game {
    pub fn new(scenario: Arc<Scenario>, passages: &[Passage]) -> Self {
        let mut playback = Playback::default();
        playback.jump(passages.len());
        Self::at(scenario, Plan { passages: passages.into() }, playback)
    }

    fn at(scenario: Arc<Scenario>, history: Plan, playback: Playback) -> Self {
        let position = Position::after(&scenario, &history.passages[..playback.step]);
        let raft = position.whereabouts.raft;
        let routes = &scenario.neighbours[raft];
        Self {
            candidates: position.whereabouts.group(raft),
            destination: routes.iter().find(|&&place| place > raft).or(routes.last()).copied(),
            pointer: 0,
            aboard: BTreeSet::new(),
            outlook: Outlook::Thinking(None),
            remark: None,
            scenario,
            history,
            playback,
            position,
        }
    }

    pub fn made(&self) -> &[Passage] {
        &self.history.passages[..self.playback.step]
    }

    pub fn is_won(&self) -> bool {
        self.position.whereabouts.is_goal(&self.scenario)
    }

    pub fn toggle(&mut self, entity: EntityId) {
        if let Ok(index) = self.candidates.binary_search(&entity) {
            (self.pointer, self.remark) = (index, None);
            if !self.aboard.remove(&entity) {
                self.aboard.insert(entity);
            }
        }
    }

    pub fn pick(&mut self, index: usize) {
        if let Some(&entity) = self.candidates.get(index) {
            self.toggle(entity);
        }
    }

    pub fn next_destination(&mut self) {
        let routes = &self.scenario.neighbours[self.position.whereabouts.raft];
        let at = routes.iter().position(|&place| Some(place) == self.destination).unwrap_or(0);
        self.destination = routes.get(Way::On.round(at, routes.len())).copied();
    }

    /// Whether the crossing was made.
    pub fn cross(&mut self, now: std::time::Instant) -> bool {
        let crossing =
            Crossing { crew: self.aboard.iter().copied().collect(), to: self.destination.unwrap_or(0) };
        match self.position.cross(&self.scenario, &crossing) {
            Ok(passage) => {
                self.history.passages.truncate(self.playback.step);
                self.history.passages.push(passage);
                self.replay(Way::On, now)
            }
            Err(fault) => {
                self.remark = Some(Remark::Refused(fault));
                false
            }
        }
    }

    /// Whether there was a crossing to take back, or to make again.
    pub fn replay(&mut self, way: Way, now: std::time::Instant) -> bool {
        let mut playback = self.playback.clone();
        playback.step(way, self.history.passages.len(), now);
        let has_moved = playback.step != self.playback.step;
        if has_moved {
            *self = Self::at(self.scenario.clone(), std::mem::take(&mut self.history), playback);
        }
        has_moved
    }

    pub fn board(&mut self, passage: &Passage) {
        (self.aboard, self.destination, self.remark) =
            (passage.crew.iter().copied().collect(), Some(passage.to), Some(Remark::Hinted));
    }
}
