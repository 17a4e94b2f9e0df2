//! A deliberately naive solver. It shares no code with the product: every entity is told apart,
//! every subset is tried, and the rules are closures that the generator wrote beside the text.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// A bit for each entity.
pub type Group = u32;
/// From the crossing's index and the previous load.
pub type When = Rc<dyn Fn(i64, Option<i64>) -> bool>;
pub type Value = Rc<dyn Fn(Look) -> i64>;

/// Added to a raft's number, it stands in `places` for sitting in that raft.
pub const ABOARD: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Crew(usize),
    Land(usize),
    Stayers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub raft: usize,
    pub from: usize,
    pub to: usize,
    pub crew: Group,
    pub stay: Group,
}

/// What an expression is judged on.
#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub group: Group,
    pub rafts: i64,
    pub i: usize,
    /// Whose counter is being worked out.
    pub me: usize,
    /// Midstream, the state before the crossing.
    pub state: &'a State,
    pub midstream: Option<Move>,
    pub duration: i64,
}

#[derive(Clone)]
pub struct Entity {
    pub name: String,
    pub from: usize,
    pub to: Option<usize>,
    pub weight: i64,
    pub time: Option<i64>,
    pub money: i64,
    pub rows: When,
    /// Set for members that `optimal_plans_alike` does not tell apart.
    pub nameless_family: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Raft {
    /// `None` if it is fixed.
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub needs_rower: bool,
    pub may_stay: bool,
}

/// One entity's counter, or the puzzle's.
#[derive(Clone)]
pub struct Counter {
    /// Which entry of `Counters` it comes from.
    pub name: usize,
    pub holder: Option<usize>,
    pub start: i64,
    pub max: i64,
    pub next: Option<Value>,
    pub rest: Option<Value>,
}

#[derive(Clone)]
pub enum Law {
    Forbids(Rc<dyn Fn(Look, Site) -> bool>),
    /// From the index, the previous load and this load.
    Loads(Rc<dyn Fn(i64, Option<i64>, i64) -> bool>),
    /// Whether the crew has a time.
    Timed(Rc<dyn Fn(Look) -> bool>),
    /// For one raft or for all.
    Seats(Option<usize>, i64),
    MaxLoad(Option<usize>, i64),
    TimeLimit(i64),
    CrossingLimit(i64),
    /// Without it, the counters of this name stop at their ends.
    InRange(usize),
}

#[derive(Clone)]
pub struct Puzzle {
    pub entities: Vec<Entity>,
    pub places: usize,
    /// The time that each way adds.
    pub routes: BTreeMap<(usize, usize), i64>,
    pub rafts: Vec<Raft>,
    pub counters: Vec<Counter>,
    /// Each with its line in the text.
    pub laws: Vec<(usize, Law)>,
    pub time: Value,
    pub end_when: Option<Value>,
    pub score: Option<Value>,
    pub minimizes_time: bool,
    pub reads_index: bool,
    pub reads_load: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub places: Vec<usize>,
    pub rafts: Vec<Option<usize>>,
    pub counters: Vec<i64>,
    index: i64,
    previous_load: Option<i64>,
    /// Each is kept only under a limit on it.
    spent: Cost,
}

/// Crossings and time.
pub type Cost = (i64, i64);
pub type Position = (Vec<usize>, Vec<Option<usize>>);

#[derive(Default)]
pub struct Survey {
    pub best: Option<Cost>,
    /// 0 without `Maximize`.
    pub best_score: Option<i64>,
    pub best_plans: u128,
    pub best_plans_alike: u128,
    pub positions: BTreeSet<Position>,
    /// Every reachable crossing, whatever was spent before it.
    pub crossings: BTreeSet<(State, Move)>,
}

fn subsets(set: Group) -> impl Iterator<Item = Group> {
    (0..=set).filter(move |subset| subset & !set == 0)
}

impl State {
    pub fn group(&self, place: usize) -> Group {
        self.places.iter().enumerate().map(|(index, &at)| Group::from(at == place) << index).sum()
    }

    fn ashore(&self, group: Group, rafts: usize) -> Look<'_> {
        Look { group, rafts: rafts as i64, i: 0, me: 0, state: self, midstream: None, duration: 0 }
    }

    fn at(&self, place: usize) -> Look<'_> {
        self.ashore(self.group(place), self.rafts.iter().filter(|&&at| at == Some(place)).count())
    }
}

impl Puzzle {
    pub fn members(&self, group: Group) -> impl Iterator<Item = &Entity> {
        self.entities
            .iter()
            .enumerate()
            .filter(move |(index, _)| group >> index & 1 == 1)
            .map(|(_, entity)| entity)
    }

    pub fn start(&self) -> State {
        State {
            places: self.entities.iter().map(|entity| entity.from).collect(),
            rafts: self.rafts.iter().map(|raft| raft.from).collect(),
            counters: self.counters.iter().map(|counter| counter.start).collect(),
            index: 1,
            previous_load: None,
            spent: (0, 0),
        }
    }

    pub fn away(&self, places: &[usize]) -> usize {
        self.entities
            .iter()
            .zip(places)
            .filter(|(entity, place)| entity.to.is_some_and(|to| to != **place))
            .count()
    }

    /// The score, if a plan may end here.
    pub fn ending(&self, state: &State) -> Option<i64> {
        let last = state.at(self.places - 1);
        let may_end = self.away(&state.places) == 0
            && self.rafts.iter().zip(&state.rafts).all(|(raft, &at)| raft.to.is_none() || raft.to == at)
            && self.end_when.as_ref().is_none_or(|holds| holds(last) != 0);
        may_end.then(|| self.score.as_ref().map_or(0, |score| score(last)))
    }

    fn has(&self, test: impl Fn(&Law) -> bool) -> bool {
        self.laws.iter().any(|(_, law)| test(law))
    }

    pub fn is_lawful(&self, state: &State) -> bool {
        let on_land = (0..self.places).map(|place| (state.at(place), Site::Land(place)));
        let stayers =
            (0..self.rafts.len()).map(|raft| state.group(ABOARD + raft)).filter(|&group| group != 0);
        let mut groups = on_land.chain(stayers.map(|group| (state.ashore(group, 1), Site::Stayers)));
        !groups
            .any(|(look, site)| self.has(|law| matches!(law, Law::Forbids(forbids) if forbids(look, site))))
    }

    /// Every crossing that is not plainly impossible.
    pub fn moves(&self, state: &State) -> Vec<Move> {
        let mut moves = Vec::new();
        for (raft, lies) in state.rafts.iter().enumerate() {
            for &(from, to) in self.routes.keys().filter(|(from, _)| lies.is_none_or(|lies| lies == *from)) {
                for crew in subsets(state.group(from)).map(|boarding| boarding | state.group(ABOARD + raft)) {
                    moves.extend(
                        subsets(if self.rafts[raft].may_stay { crew } else { 0 }).map(|stay| Move {
                            raft,
                            from,
                            to,
                            crew,
                            stay,
                        }),
                    );
                }
            }
        }
        moves
    }

    /// The state after a crossing, and its time; `None` if it is not legal.
    pub fn cross(
        &self,
        state: &State,
        made @ Move { raft, from, to, crew, stay }: Move,
    ) -> Option<(State, i64)> {
        let (sitting, load) =
            (state.group(ABOARD + raft), self.members(crew).map(|entity| entity.weight).sum());
        let is_possible = state.rafts[raft].is_none_or(|lies| lies == from)
            && crew & !(state.group(from) | sitting) == 0
            && sitting & !crew == 0
            && stay & !(if self.rafts[raft].may_stay { crew } else { 0 }) == 0
            && (!self.rafts[raft].needs_rower
                || self.members(crew).any(|entity| (entity.rows)(state.index, state.previous_load)));
        let route_time = self.routes.get(&(from, to)).filter(|_| is_possible)?;
        let mut look = Look { midstream: Some(made), ..state.ashore(crew, 1) };
        look.duration = (self.time)(look) + route_time;
        let is_broken = |law: &Law| match law {
            Law::Forbids(forbids) => forbids(look, Site::Crew(raft)),
            Law::Loads(permits) => !permits(state.index, state.previous_load, load),
            Law::Timed(has_time) => !has_time(look),
            Law::Seats(which, most) => {
                which.is_none_or(|which| which == raft) && i64::from(crew.count_ones()) > *most
            }
            Law::MaxLoad(which, most) => which.is_none_or(|which| which == raft) && load > *most,
            Law::TimeLimit(most) => state.spent.1 + look.duration > *most,
            Law::CrossingLimit(most) => state.spent.0 == *most,
            Law::InRange(_) => false,
        };
        if self.has(is_broken) {
            return None;
        }
        let mut next = state.clone();
        for (counter, value) in self.counters.iter().zip(&mut next.counters) {
            let update = if counter.holder.is_none_or(|holder| crew >> holder & 1 == 1) {
                &counter.next
            } else {
                &counter.rest
            };
            let wanted = update
                .as_ref()
                .map_or(*value, |update| update(Look { me: counter.holder.unwrap_or(0), ..look }));
            *value = wanted.clamp(0, counter.max);
            if *value != wanted && self.has(|law| matches!(law, Law::InRange(name) if *name == counter.name))
            {
                return None;
            }
        }
        for entity in (0..self.entities.len()).filter(|entity| crew >> entity & 1 == 1) {
            next.places[entity] = if stay >> entity & 1 == 1 { ABOARD + raft } else { to };
        }
        next.rafts[raft] = next.rafts[raft].and(Some(to));
        // Every condition that the generator writes repeats every 6 crossings from the sixth on.
        if self.reads_index {
            next.index = if state.index == 11 { 6 } else { state.index + 1 };
        }
        next.previous_load = Some(load).filter(|_| self.reads_load);
        next.spent.0 += i64::from(self.has(|law| matches!(law, Law::CrossingLimit(_))));
        next.spent.1 += if self.has(|law| matches!(law, Law::TimeLimit(_))) { look.duration } else { 0 };
        self.is_lawful(&next).then_some((next, look.duration))
    }

    pub fn rank(&self, (crossings, time): Cost) -> Cost {
        if self.minimizes_time { (time, crossings) } else { (crossings, time) }
    }

    /// Of crossings that differ only in which nameless members do what, the one in which the first stay
    /// aboard, the next land, and the last remain behind.
    fn is_first_of_its_like(&self, state: &State, made: Move) -> bool {
        let part = |entity: usize| (made.crew >> entity & 1) + (made.stay >> entity & 1);
        let looks = |entity: usize| {
            let own = self
                .counters
                .iter()
                .zip(&state.counters)
                .filter(|(counter, _)| counter.holder == Some(entity));
            Some((
                self.entities[entity].nameless_family?,
                state.places[entity],
                own.map(|(_, value)| *value).collect::<Vec<_>>(),
            ))
        };
        (0..self.entities.len()).all(|later| {
            (0..later).all(|earlier| {
                part(earlier) >= part(later) || looks(later).is_none() || looks(earlier) != looks(later)
            })
        })
    }

    pub fn survey(&self) -> Survey {
        self.survey_up_to(usize::MAX).unwrap()
    }

    /// `None` if there are more crossings than this.
    pub fn survey_up_to(&self, most: usize) -> Option<Survey> {
        let (mut survey, mut closed, mut made_in_all) = (Survey::default(), HashSet::new(), 0);
        let mut open = BTreeMap::from([(((0, 0), self.start()), [1_u128; 2])]);
        open.retain(|entry, _| self.is_lawful(&entry.1));
        while let Some(((rank, state), ways)) = open.pop_first() {
            if !closed.insert(state.clone()) {
                continue;
            }
            let (cost, score) = (self.rank(rank), self.ending(&state));
            if score > survey.best_score {
                (survey.best, survey.best_score, survey.best_plans, survey.best_plans_alike) =
                    (Some(cost), score, 0, 0);
            }
            if (Some(cost), score) == (survey.best, survey.best_score) {
                survey.best_plans += ways[0];
                survey.best_plans_alike += ways[1];
            }
            survey.positions.insert((state.places.clone(), state.rafts.clone()));
            for made in self.moves(&state) {
                let Some((next, time)) = self.cross(&state, made) else { continue };
                made_in_all += 1;
                survey.crossings.insert((State { spent: (0, 0), ..state.clone() }, made));
                if !closed.contains(&next) {
                    let counts = open.entry((self.rank((cost.0 + 1, cost.1 + time)), next)).or_default();
                    counts[0] = counts[0].saturating_add(ways[0]);
                    counts[1] = counts[1].saturating_add(if self.is_first_of_its_like(&state, made) {
                        ways[1]
                    } else {
                        0
                    });
                }
            }
            if made_in_all > most {
                return None;
            }
        }
        Some(survey)
    }

    pub fn keeping(&self, keep: impl Fn(usize, &Law) -> bool) -> Self {
        Self { laws: self.laws.iter().filter(|law| keep(law.0, &law.1)).cloned().collect(), ..self.clone() }
    }

    pub fn without_plan_limits(&self) -> Self {
        self.keeping(|_, law| !matches!(law, Law::TimeLimit(_) | Law::CrossingLimit(_)))
    }
}
