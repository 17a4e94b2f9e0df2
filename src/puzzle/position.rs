//! The plain rules, entity by entity. Every plan is replayed here before anyone sees it.

use super::crews;
use super::{Census, Fault};
use crate::scenario::{EntityId, LimitKind, Moment, PlaceId, Scenario};
use crate::search::Cost;

/// Who is where, and where the raft is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Whereabouts {
    places: Vec<u8>,
    pub raft: PlaceId,
}

/// A crossing that somebody proposes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crossing {
    pub crew: Vec<EntityId>,
    pub to: PlaceId,
}

/// A crossing that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// Sorted.
    pub crew: Vec<EntityId>,
    pub from: PlaceId,
    pub to: PlaceId,
    pub load: i64,
    /// The total time on arrival.
    pub elapsed: u64,
}

/// Legal crossings, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    pub passages: Vec<Passage>,
}

/// Whereabouts, and all else that decides what may happen next.
#[derive(Clone, Debug)]
pub struct Position {
    pub whereabouts: Whereabouts,
    pub crossings: u64,
    pub elapsed: u64,
    pub previous_load: Option<i64>,
    censuses: Vec<Census>,
}

impl Whereabouts {
    pub fn new(places: impl IntoIterator<Item = PlaceId>, raft: PlaceId) -> Self {
        Self { places: places.into_iter().map(|place| place as u8).collect(), raft }
    }

    pub fn start(scenario: &Scenario) -> Self {
        Self::new(scenario.kinds.iter().flat_map(|kind| kind.members.clone().map(|_| kind.from)), 0)
    }

    /// The start, with these passages made.
    pub fn after(scenario: &Scenario, passages: &[Passage]) -> Self {
        let mut whereabouts = Self::start(scenario);
        passages.iter().for_each(|passage| whereabouts.make(passage));
        whereabouts
    }

    pub fn make(&mut self, passage: &Passage) {
        passage.crew.iter().for_each(|&entity| self.put(entity, passage.to));
        self.raft = passage.to;
    }

    pub fn place(&self, entity: EntityId) -> PlaceId {
        self.places[entity].into()
    }

    pub fn put(&mut self, entity: EntityId, place: PlaceId) {
        self.places[entity] = place as u8;
    }

    pub fn group(&self, place: PlaceId) -> Vec<EntityId> {
        (0..self.places.len()).filter(|&entity| self.place(entity) == place).collect()
    }

    /// Whoever is not at their goal.
    pub fn away(&self, scenario: &Scenario) -> impl Iterator<Item = EntityId> {
        let members =
            scenario.kinds.iter().flat_map(|kind| kind.members.clone().map(|entity| (entity, kind.to)));
        members
            .filter(|&(entity, goal)| goal.is_some_and(|goal| goal != self.place(entity)))
            .map(|(entity, _)| entity)
    }

    pub fn is_goal(&self, scenario: &Scenario) -> bool {
        scenario.raft_end.is_none_or(|end| end == self.raft) && self.away(scenario).next().is_none()
    }
}

impl Passage {
    pub fn crossing(&self) -> Crossing {
        Crossing { crew: self.crew.clone(), to: self.to }
    }
}

impl Plan {
    pub fn time(&self) -> u64 {
        self.passages.last().map_or(0, |last| last.elapsed)
    }

    pub fn cost(&self) -> Cost {
        Cost { steps: self.passages.len() as u32, time: self.time() }
    }

    /// What conditions could read when the passage at this index was made.
    pub fn moment(&self, scenario: &Scenario, index: usize) -> Moment {
        scenario.moment(index as u64 + 1, index.checked_sub(1).map(|previous| self.passages[previous].load))
    }
}

impl Position {
    pub fn start(scenario: &Scenario) -> Self {
        Self::at(scenario, Whereabouts::start(scenario))
    }

    /// The position after passages that are known to be legal.
    pub fn after(scenario: &Scenario, passages: &[Passage]) -> Self {
        Self {
            crossings: passages.len() as u64,
            elapsed: passages.last().map_or(0, |last| last.elapsed),
            previous_load: passages.last().map(|last| last.load),
            ..Self::at(scenario, Whereabouts::after(scenario, passages))
        }
    }

    pub fn at(scenario: &Scenario, whereabouts: Whereabouts) -> Self {
        let mut censuses = vec![Census::of_nobody(scenario); scenario.places.len()];
        for entity in 0..scenario.entity_count() {
            let place = whereabouts.place(entity);
            censuses[place]
                .count(scenario, entity, 1, |other| other < entity && whereabouts.place(other) == place);
        }
        Self { whereabouts, crossings: 0, elapsed: 0, previous_load: None, censuses }
    }

    pub fn moment(&self, scenario: &Scenario) -> Moment {
        scenario.moment(self.crossings + 1, self.previous_load)
    }

    /// The first land rule that is broken as things stand.
    pub fn land_fault(&self, scenario: &Scenario) -> Option<Fault> {
        self.censuses.iter().enumerate().find_map(|(place, census)| {
            let rule = census.broken_on_land(scenario, place, self.whereabouts.raft)?;
            Some(Fault::of_group(scenario, rule, &self.whereabouts.group(place), Some(place)))
        })
    }

    /// Makes a crossing, or says why not and changes nothing.
    pub fn cross(&mut self, scenario: &Scenario, crossing: &Crossing) -> Result<Passage, Fault> {
        let (from, to) = (self.whereabouts.raft, crossing.to);
        let mut crew = crossing.crew.clone();
        crew.sort_unstable();
        self.check_boarding(scenario, &crew, to)?;
        let trip = crews::check(scenario, &crew, Some(self.moment(scenario)))
            .map_err(|fault| Fault::of_crew(scenario, fault, &crew, self.moment(scenario)))?;
        let elapsed = self.elapsed.saturating_add(trip.time);
        self.carry(scenario, &crew, to);
        let late = scenario.time_limit.as_ref().filter(|limit| elapsed > limit.value as u64);
        let late = || late.map(|limit| Fault::over_limit(scenario, LimitKind::Time, elapsed.into(), limit));
        if let Some(fault) = self.land_fault(scenario).or_else(late) {
            self.carry(scenario, &crew, from);
            return Err(fault);
        }
        (self.crossings, self.elapsed, self.previous_load) = (self.crossings + 1, elapsed, Some(trip.load));
        Ok(Passage { crew, from, to, load: trip.load, elapsed })
    }

    fn check_boarding(&self, scenario: &Scenario, crew: &[EntityId], to: PlaceId) -> Result<(), Fault> {
        let (raft, vessel) = (self.whereabouts.raft, scenario.vessel.name());
        if let Some(fault) = (self.crossings == 0).then(|| self.land_fault(scenario)).flatten() {
            return Err(Fault {
                reason: format!("the start itself breaks a rule: {}", fault.reason),
                ..fault
            });
        }
        let reason = if let Some(twice) = crew.windows(2).find(|pair| pair[0] == pair[1]) {
            format!("{} is named twice", scenario.name(twice[0]))
        } else if let Some(&absent) = crew.iter().find(|&&entity| self.whereabouts.place(entity) != raft) {
            let (there, here) = (scenario.at_place(self.whereabouts.place(absent)), scenario.at_place(raft));
            format!("{} is {there}, but the crossing starts {here}", scenario.name(absent))
        } else if !scenario.neighbours[raft].contains(&to) {
            format!("no route leads from {} to {}", scenario.places[raft], scenario.places[to])
        } else if crew.is_empty() {
            format!("nobody is on the {vessel}")
        } else {
            return Ok(());
        };
        Err(Fault { reason, span: None })
    }

    fn carry(&mut self, scenario: &Scenario, crew: &[EntityId], to: PlaceId) {
        let from = std::mem::replace(&mut self.whereabouts.raft, to);
        for &entity in crew {
            for (place, change) in [(from, -1), (to, 1)] {
                self.censuses[place]
                    .count(scenario, entity, change, |other| self.whereabouts.place(other) == place);
            }
            self.whereabouts.put(entity, to);
        }
    }
}
