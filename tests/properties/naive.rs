//! A deliberately naive solver. It shares no code with the product: every entity is told apart,
//! every subset is tried, and the rules are closures that the generator wrote beside the text.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

/// A bit for each entity.
pub type Group = u32;
/// From the crossing's index and the previous load.
pub type When = Rc<dyn Fn(i64, Option<i64>) -> bool>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Raft,
    Land { place: usize, has_raft: bool },
}

#[derive(Clone)]
pub struct Entity {
    pub name: String,
    pub from: usize,
    pub to: Option<usize>,
    pub weight: i64,
    pub rows: When,
    /// Set for members that `optimal_plans_alike` does not tell apart.
    pub nameless_family: Option<usize>,
}

#[derive(Clone)]
pub enum Law {
    Forbids(Rc<dyn Fn(Group, Site) -> bool>),
    /// From the index, the previous load and this load.
    Loads(Rc<dyn Fn(i64, Option<i64>, i64) -> bool>),
    /// Whether a table of durations has a line for the crew.
    Listed(Rc<dyn Fn(Group) -> bool>),
    Seats(i64),
    MaxLoad(i64),
    TimeLimit(i64),
}

#[derive(Clone)]
pub struct Puzzle {
    pub entities: Vec<Entity>,
    pub neighbours: Vec<Vec<usize>>,
    pub raft_end: Option<usize>,
    /// Each with its line in the text.
    pub laws: Vec<(usize, Law)>,
    pub time: Rc<dyn Fn(Group) -> Option<i64>>,
    pub minimizes_time: bool,
    pub reads_index: bool,
    pub reads_load: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub places: Vec<usize>,
    pub raft: usize,
    index: i64,
    previous_load: Option<i64>,
    /// Kept only under a time limit.
    time: i64,
}

/// Crossings and time.
pub type Cost = (i64, i64);

#[derive(Default)]
pub struct Survey {
    pub best: Option<Cost>,
    pub best_plans: u128,
    pub best_plans_alike: u128,
    pub positions: BTreeSet<(Vec<usize>, usize)>,
    /// Every reachable crossing, time aside.
    pub crossings: BTreeSet<(State, Group, usize)>,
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
            raft: 0,
            index: 1,
            previous_load: None,
            time: 0,
        }
    }

    pub fn away(&self, places: &[usize]) -> usize {
        self.entities
            .iter()
            .zip(places)
            .filter(|(entity, place)| entity.to.is_some_and(|to| to != **place))
            .count()
    }

    pub fn is_goal(&self, state: &State) -> bool {
        self.away(&state.places) == 0 && self.raft_end.is_none_or(|end| end == state.raft)
    }

    fn group(state: &State, place: usize) -> Group {
        state.places.iter().enumerate().map(|(index, &at)| Group::from(at == place) << index).sum()
    }

    pub fn is_lawful(&self, state: &State) -> bool {
        let is_broken = |place| {
            let site = Site::Land { place, has_raft: place == state.raft };
            self.laws.iter().any(
                |law| matches!(&law.1, Law::Forbids(forbids) if forbids(Self::group(state, place), site)),
            )
        };
        !(0..self.neighbours.len()).any(is_broken)
    }

    /// The state after a crossing, and its time; `None` if it is not legal.
    pub fn cross(&self, state: &State, crew: Group, to: usize) -> Option<(State, i64)> {
        let load: i64 = self.members(crew).map(|entity| entity.weight).sum();
        let time = (self.time)(crew)?;
        let is_legal = crew & !Self::group(state, state.raft) == 0
            && self.neighbours[state.raft].contains(&to)
            && self.members(crew).any(|entity| (entity.rows)(state.index, state.previous_load))
            && self.laws.iter().all(|law| match &law.1 {
                Law::Forbids(forbids) => !forbids(crew, Site::Raft),
                Law::Loads(permits) => permits(state.index, state.previous_load, load),
                Law::Listed(is_listed) => is_listed(crew),
                Law::Seats(most) => i64::from(crew.count_ones()) <= *most,
                Law::MaxLoad(most) => load <= *most,
                Law::TimeLimit(most) => state.time + time <= *most,
            });
        let next = is_legal.then(|| State {
            places: state
                .places
                .iter()
                .enumerate()
                .map(|(index, &at)| if crew >> index & 1 == 1 { to } else { at })
                .collect(),
            raft: to,
            // Every condition that the generator writes repeats every 6 crossings from the sixth on.
            index: if !self.reads_index {
                1
            } else if state.index == 11 {
                6
            } else {
                state.index + 1
            },
            previous_load: Some(load).filter(|_| self.reads_load),
            time: if self.laws.iter().any(|law| matches!(law.1, Law::TimeLimit(_))) {
                state.time + time
            } else {
                0
            },
        })?;
        self.is_lawful(&next).then_some((next, time))
    }

    fn rank(&self, (crossings, time): Cost) -> Cost {
        if self.minimizes_time { (time, crossings) } else { (crossings, time) }
    }

    /// Of crews that differ only in which nameless members go, the one that takes the first of each.
    fn is_first_of_its_like(&self, crew: Group, here: Group) -> bool {
        let family = |index: usize| self.entities[index].nameless_family;
        let skips = |index: usize| {
            (0..index).any(|earlier| (here & !crew) >> earlier & 1 == 1 && family(earlier) == family(index))
        };
        !(0..self.entities.len())
            .any(|index| crew >> index & 1 == 1 && family(index).is_some() && skips(index))
    }

    pub fn survey(&self) -> Survey {
        let mut survey = Survey::default();
        let mut open = BTreeMap::from([(((0, 0), self.start()), [1_u128; 2])]);
        let mut closed = HashSet::new();
        open.retain(|entry, _| self.is_lawful(&entry.1));
        while let Some(((rank, state), ways)) = open.pop_first() {
            if !closed.insert(state.clone()) {
                continue;
            }
            let cost = self.rank(rank);
            if self.is_goal(&state) && *survey.best.get_or_insert(cost) == cost {
                survey.best_plans += ways[0];
                survey.best_plans_alike += ways[1];
            }
            survey.positions.insert((state.places.clone(), state.raft));
            let here = Self::group(&state, state.raft);
            let crews = std::iter::successors(Some(here), |crew| Some(crew.wrapping_sub(1) & here))
                .take_while(|&crew| crew > 0);
            for (crew, &to) in
                crews.flat_map(|crew| self.neighbours[state.raft].iter().map(move |to| (crew, to)))
            {
                let Some((next, time)) = self.cross(&state, crew, to) else { continue };
                survey.crossings.insert((State { time: 0, ..state.clone() }, crew, to));
                if !closed.contains(&next) {
                    let counts = open.entry((self.rank((cost.0 + 1, cost.1 + time)), next)).or_default();
                    counts[0] = counts[0].saturating_add(ways[0]);
                    counts[1] = counts[1].saturating_add(if self.is_first_of_its_like(crew, here) {
                        ways[1]
                    } else {
                        0
                    });
                }
            }
        }
        survey
    }

    pub fn keeping(&self, keep: impl Fn(usize, &Law) -> bool) -> Self {
        Self { laws: self.laws.iter().filter(|law| keep(law.0, &law.1)).cloned().collect(), ..self.clone() }
    }
}
