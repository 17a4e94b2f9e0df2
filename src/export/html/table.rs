//! Every position that a player can reach, and what the judge says to each crossing from there. The page's script
//! knows no rule: it only looks its crossings up here.
//!
//! A position is one row of numbers. After the farmer has taken the goat over, the row says:
//!
//! ```text
//! no goal, by day, no score │ crossing 3 leads to row 8 in time 0 │ crossing 9 leads to row 2 in time 0
//! ```
//!
//! "The Goat cannot row" is not in that row. A crossing that is refused in the same words wherever it is tried carries
//! its reason itself, which keeps the table small.
//!
//! Rows are sorted by a hash and reasons by their spelling, so no order tells how near the goal a position is.

use std::collections::{BTreeMap, VecDeque};
use std::hash::BuildHasher;

use base64::Engine;
use hashbrown::HashMap;
use serde_json::{Value, json};

use crate::answer::LineWriter;
use crate::base::order::Order;
use crate::base::words::grouped;
use crate::english::{Fault, play};
use crate::game::{
    Crossing, Cycle, EntityId, Leg, LoadUse, Location, Position, Refusal, Violation, Whereabouts,
};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

const MOST_ENTITIES: usize = Group::BITS as usize;
const MOST_POSITIONS: usize = 20_000;
const MOST_CROSSINGS: usize = 500_000;
const MOST_REASON_BYTES: usize = 4 << 20;

/// Why a puzzle gets no table.
#[derive(Clone, Copy, Debug)]
pub enum Unplayable {
    Over(usize, &'static str),
    Stopped(Stop),
}

impl Unplayable {
    pub fn sentence(self) -> String {
        let why = match self {
            Self::Over(most, things) => {
                format!("it is too large to play, with over {} {things}", grouped(most))
            }
            Self::Stopped(stop) => stop.to_string(),
        };
        format!("This puzzle is only to read and print, since {why}.")
    }
}

fn at_most(count: usize, most: usize, things: &'static str) -> Result<(), Unplayable> {
    if count > most { Err(Unplayable::Over(most, things)) } else { Ok(()) }
}

/// A bit for each entity.
type Group = u64;

fn members(group: Group) -> Vec<EntityId> {
    (0..MOST_ENTITIES).filter(|entity| group >> entity & 1 == 1).collect()
}

/// The groups of up to `most` of these entities.
fn groups(entities: &[EntityId], most: usize) -> Result<Vec<Group>, Unplayable> {
    let mut groups: Vec<Group> = vec![0];
    for entity in entities {
        let with_room = groups.iter().filter(|group| (group.count_ones() as usize) < most);
        let larger: Vec<Group> = with_room.map(|group| group | 1 << entity).collect();
        groups.extend(larger);
        at_most(groups.len(), MOST_CROSSINGS, "crossings to judge")?;
    }
    Ok(groups)
}

/// A crossing that a player can ask for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Attempt {
    raft: usize,
    from: usize,
    to: usize,
    crew: Group,
    stay: Group,
}

impl Attempt {
    /// All of them on one leg. A crew may be one too many for the seats, since the page turns that one away.
    fn all(
        scenario: &Scenario,
        position: &Position,
        Leg { raft, from, to }: Leg,
    ) -> Result<Vec<Self>, Unplayable> {
        let seated = position.whereabouts.group(Location::Aboard(raft));
        let seats = scenario.game.seat_limit(raft).map_or(MOST_ENTITIES, |limit| limit.most.max(0) as usize);
        let mut all = Vec::new();
        for joining in groups(&position.whereabouts.group(Location::Place(from)), seats + 1 - seated.len())? {
            let crew = seated.iter().fold(joining, |crew, entity| crew | 1 << entity);
            let may_stay = scenario.game.rafts[raft].allows_staying && crew.count_ones() as usize <= seats;
            let stays = if may_stay { groups(&members(crew), MOST_ENTITIES)? } else { vec![0] };
            all.extend(stays.into_iter().map(|stay| Self { raft, from, to, crew, stay }));
            at_most(all.len(), MOST_CROSSINGS, "crossings to judge")?;
        }
        Ok(all)
    }

    fn crossing(self) -> Crossing {
        let Self { raft, from, to, crew, stay } = self;
        Crossing { leg: Leg { raft, from, to }, crew: members(crew), stay: members(stay) }
    }
}

/// All of a position that a verdict, its wording or the picture depends on.
#[derive(PartialEq, Eq, Hash)]
struct State {
    whereabouts: Whereabouts,
    counters: Vec<u32>,
    phase: u64,
    previous_load: Option<i64>,
    /// Each only under a limit on it. Otherwise the script adds it up.
    crossings: Option<u32>,
    time: Option<u64>,
}

impl State {
    fn of(scenario: &Scenario, position: &Position) -> Self {
        let (game, night) = (&scenario.game, scenario.night.as_ref());
        let nights = night.and_then(|night| Cycle::of_condition(night, 0)).unwrap_or(Cycle::CONSTANT);
        // The refusal of a load names the one before, whether or not the rule reads it.
        let tells_load = game.load_use == LoadUse::Remembered || game.allowed_loads.is_some();
        Self {
            whereabouts: position.whereabouts.clone(),
            counters: position.counters().into(),
            phase: game.cycle.with(nights).phase(position.history(game).index),
            previous_load: position.previous_load.filter(|_| tells_load),
            crossings: game.plan_limits().steps.map(|_| position.cost.steps),
            time: game.plan_limits().time.map(|_| position.cost.time),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Reason {
    text: String,
    /// The script ends the text with the number of the crossing, which a row does not know.
    needs_number: bool,
}

impl Reason {
    fn of(scenario: &Scenario, position: &Position, attempt: Attempt, refusal: Refusal) -> Self {
        let text = Fault::of_refusal(scenario, position, &attempt.crossing(), refusal).reason;
        let number = format!(" on crossing {}", position.cost.steps + 1);
        let needs_number = refusal == Refusal::Broken(Violation::NoRower) && text.ends_with(&number);
        let text = if needs_number { text.trim_end_matches(char::is_numeric).into() } else { text };
        Self { text, needs_number }
    }
}

/// Rows and reasons are numbered here in the order in which they were found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Leads { row: usize, time: u64 },
    Refused { reason: usize },
}

struct Row {
    /// Whether it is a goal, whether it is night, the score, and the counters.
    facts: Vec<u64>,
    outcomes: BTreeMap<Attempt, Outcome>,
}

#[derive(Default)]
pub struct Table {
    states: HashMap<State, usize>,
    reasons: HashMap<Reason, usize>,
    rows: Vec<Row>,
    /// The most crossings that it takes to reach any position.
    pub depth: usize,
}

impl Table {
    /// A breadth-first walk that never looks for the goal.
    pub fn of(scenario: &Scenario, budget: &Budget) -> Result<Self, Unplayable> {
        at_most(scenario.entity_count(), MOST_ENTITIES, "entities")?;
        let (game, mut table) = (&scenario.game, Self::default());
        let (mut waiting, mut judged, mut reason_bytes) = (VecDeque::from([Position::start(game)]), 0, 0);
        table.states.insert(State::of(scenario, &waiting[0]), 0);
        while let Some(position) = waiting.pop_front() {
            let (mut trial, mut outcomes) = (position.clone(), BTreeMap::new());
            for leg in position.whereabouts.legs(game) {
                let attempts = Attempt::all(scenario, &position, leg)?;
                judged += attempts.len();
                at_most(judged, MOST_CROSSINGS, "crossings to judge")?;
                for attempt in attempts {
                    budget.check().map_err(Unplayable::Stopped)?;
                    let (rows, reasons) = (table.states.len(), table.reasons.len());
                    let outcome = match trial.cross(game, attempt.crossing()) {
                        Ok(step) => {
                            let after = std::mem::replace(&mut trial, position.clone());
                            let row = *table.states.entry(State::of(scenario, &after)).or_insert(rows);
                            waiting.extend((row == rows).then_some(after));
                            Outcome::Leads { row, time: step.elapsed - position.cost.time }
                        }
                        Err(refusal) => {
                            let reason = Reason::of(scenario, &position, attempt, refusal);
                            reason_bytes +=
                                if table.reasons.contains_key(&reason) { 0 } else { reason.text.len() };
                            Outcome::Refused { reason: *table.reasons.entry(reason).or_insert(reasons) }
                        }
                    };
                    outcomes.insert(attempt, outcome);
                    at_most(table.states.len(), MOST_POSITIONS, "positions")?;
                    at_most(reason_bytes, MOST_REASON_BYTES, "bytes of reasons")?;
                }
            }
            let is_goal = Fault::of_ending(scenario, &position).is_none();
            let (is_night, score) = (scenario.is_night(position.history(game)), position.score(game));
            let facts = [is_goal.into(), is_night.into(), score.unwrap_or(0).cast_unsigned()];
            let counters = position.counters().iter().map(|&value| value.into());
            table.rows.push(Row { facts: facts.into_iter().chain(counters).collect(), outcomes });
            table.depth = position.cost.steps as usize;
        }
        Ok(table)
    }

    /// As `assets/page/game.js` reads it.
    pub fn data(&self, scenario: &Scenario) -> Value {
        let (states, row_rank) = ranked(&self.states, |state| fnv::FnvBuildHasher::default().hash_one(state));
        let (reasons, reason_rank) = ranked(&self.reasons, Reason::clone);
        // For each crossing, the reason that it gets everywhere, if there is one.
        let mut usual = BTreeMap::new();
        for (&attempt, &outcome) in self.rows.iter().flat_map(|row| &row.outcomes) {
            let reason =
                if let Outcome::Refused { reason } = outcome { Some(reason_rank[reason]) } else { None };
            usual
                .entry(attempt)
                .and_modify(|known| *known = reason.filter(|_| *known == reason))
                .or_insert(reason);
        }
        let attempts: Vec<Attempt> = usual.keys().copied().collect();
        let row = |state: &&State| {
            let Row { facts, outcomes } = &self.rows[self.states[*state]];
            let (mut numbers, mut last) = (facts.clone(), 0);
            for (attempt, &outcome) in outcomes.iter().filter(|(attempt, _)| usual[*attempt].is_none()) {
                let index = attempts.partition_point(|other| other < attempt) as u64;
                numbers.push(index - std::mem::replace(&mut last, index));
                match outcome {
                    Outcome::Leads { row, time } => numbers.extend([2 * row_rank[row] as u64, time]),
                    Outcome::Refused { reason } => numbers.push(2 * reason_rank[reason] as u64 + 1),
                }
            }
            packed(&numbers)
        };
        let writer = LineWriter::new(scenario);
        let crossing = |(attempt, reason): (&Attempt, &Option<usize>)| {
            let (crossing, Attempt { raft, from, to, .. }) = (attempt.crossing(), attempt);
            let seats = scenario.game.seat_limit(*raft);
            let is_overfull = seats.is_some_and(|limit| crossing.crew.len() as i64 > limit.most);
            let line = if reason.is_none() { writer.line(&crossing) } else { String::new() };
            json!([raft, from, to, crossing.crew, crossing.stay, reason, u8::from(is_overfull), line])
        };
        json!({
            "start": row_rank[0],
            "rows": states.iter().map(row).collect::<Value>(),
            "crossings": usual.iter().map(crossing).collect::<Value>(),
            "reasons": reasons,
            "remarks": remarks(scenario),
        })
    }
}

/// The keys in a new order, and for each of their numbers its place in that order.
fn ranked<K, O: Ord>(numbered: &HashMap<K, usize>, order: impl Fn(&K) -> O) -> (Vec<&K>, Vec<usize>) {
    let (mut entries, mut ranks) = (Vec::from_iter(numbered), vec![0; numbered.len()]);
    entries.order_by_key(|&(key, &number)| (order(key), number));
    entries.iter().enumerate().for_each(|(rank, (_, number))| ranks[**number] = rank);
    (entries.into_iter().map(|(key, _)| key).collect(), ranks)
}

/// LEB128 in base 64.
fn packed(numbers: &[u64]) -> String {
    let mut bytes = Vec::new();
    for mut number in numbers.iter().copied() {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

/// What to say to a tap that asks for no crossing in the table.
fn remarks(scenario: &Scenario) -> Value {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let no_route = |from, to| {
        let crossing = Attempt { raft: 0, from, to, crew: 0, stay: 0 }.crossing();
        let refusal = || Fault::of_refusal(scenario, &start, &crossing, Refusal::NoRoute).reason;
        game.route(from, to).is_none().then(refusal)
    };
    let routes_from = |from| (0..game.places()).map(|to| no_route(from, to)).collect::<Value>();
    let out_of_reach = |entity| {
        let locations = (0..Location::count(game)).map(|index| Location::at_index(index, game.places()));
        locations.map(|location| play::out_of_reach(scenario, entity, location)).collect::<Value>()
    };
    json!({
        "noRoute": (0..game.places()).map(routes_from).collect::<Value>(),
        "outOfReach": game.cast.ids().map(out_of_reach).collect::<Value>(),
        "goesAlong": game.cast.ids().map(|entity| play::goes_along(scenario, entity)).collect::<Value>(),
    })
}
