//! Random play: each legal crossing, with every entity told apart, is equally likely.

use std::collections::BTreeMap;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use hashbrown::HashMap;

use crate::game::{Game, Likeness, Position};
use crate::search::{Budget, Cost, Flow, Meter, Space, Stop};
use crate::solver::{self, Choice, CountSpace, Layout};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Trials {
    /// How many games to play
    #[arg(long, default_value_t = Self::DEFAULT.trials, value_parser = clap::value_parser!(u64).range(1..))]
    pub trials: u64,
    /// The same seed gives the same games
    #[arg(long, default_value_t = Self::DEFAULT.seed)]
    pub seed: u64,
    /// Gives a game up after this many crossings
    #[arg(long, default_value_t = Self::DEFAULT.max_steps)]
    pub max_steps: u64,
}

impl Trials {
    pub const DEFAULT: Self = Self { trials: 10_000, seed: 1, max_steps: 1_000 };
}

#[derive(Clone, Debug)]
pub struct Walks {
    pub asked: Trials,
    pub played: u64,
    /// How many games finished after each number of crossings.
    pub histogram: BTreeMap<u64, u64>,
    /// The crossings of a best plan, if there is one.
    pub optimum: Result<Option<usize>, Stop>,
    pub stopped: Option<Stop>,
}

impl Walks {
    pub fn finished(&self) -> u64 {
        self.histogram.values().sum()
    }

    pub fn mean(&self) -> Option<f64> {
        let total: f64 = self.histogram.iter().map(|(&length, &games)| length as f64 * games as f64).sum();
        (self.finished() > 0).then(|| total / self.finished() as f64)
    }

    /// The length of the finished game at this rank, shortest first.
    pub fn length_at(&self, rank: u64) -> Option<u64> {
        let mut passed = 0;
        self.histogram.iter().find_map(|(&length, &games)| {
            passed += games;
            (passed > rank).then_some(length)
        })
    }

    pub fn median(&self) -> Option<f64> {
        let last = self.finished().checked_sub(1)?;
        Some((self.length_at(last / 2)? + self.length_at(last.div_ceil(2))?) as f64 / 2.0)
    }
}

/// The legal crossings from one state.
#[derive(Default)]
struct Exits {
    is_goal: bool,
    /// The state after each, one after another.
    states: Vec<u64>,
    steps: Vec<Exit>,
}

struct Exit {
    time: u64,
    /// In proportion to how many named crossings this one and all before it stand for.
    weight: f64,
}

struct Walker<'a> {
    space: &'a CountSpace<'a>,
    random: ChaCha8Rng,
    known: HashMap<Vec<u64>, Exits>,
    known_bytes: usize,
    meter: Meter,
}

/// With `Maximize`, a game finishes only at the best score.
pub fn walk(game: &Game, asked: Trials, budget: &Budget) -> Walks {
    let start = Position::start(game);
    let (layout, best_score) = (Layout::new(game, &start, Likeness::Full), solver::best_score(game, budget));
    let space = CountSpace::new(game, &layout, &start).aiming_at(best_score.ok().flatten());
    let (first, is_lawful) = (space.start(), start.violation(game).is_none());
    let random = ChaCha8Rng::seed_from_u64(asked.seed);
    let mut walker =
        Walker { space: &space, random, known: HashMap::new(), known_bytes: 0, meter: Meter::new(budget) };
    walker.meter.begin("random play");
    let mut walks = Walks {
        asked,
        played: if is_lawful { 0 } else { asked.trials },
        histogram: BTreeMap::new(),
        optimum: Ok(None),
        stopped: best_score.err(),
    };
    while walks.played < asked.trials && walks.stopped.is_none() {
        if walks.played.is_multiple_of(64) {
            budget.monitor.announce(format!("game {} of {}", walks.played + 1, asked.trials));
        }
        match walker.play(first.clone(), asked.max_steps) {
            Ok(length) => {
                walks.played += 1;
                length.into_iter().for_each(|length| *walks.histogram.entry(length).or_default() += 1);
            }
            Err(stop) => walks.stopped = Some(stop),
        }
    }
    drop(walker);
    budget.monitor.announce("looking for the optimum");
    walks.optimum = solver::best_plan(game, &start, budget).map(|plan| plan.map(|plan| plan.steps.len()));
    walks.stopped = walks.stopped.or(walks.optimum.err());
    walks
}

impl Walker<'_> {
    /// The length of one game, if it reaches the goal in time.
    fn play(&mut self, mut state: Vec<u64>, max_steps: u64) -> Result<Option<u64>, Stop> {
        let (limits, width, mut cost) = (self.space.game.plan_limits(), state.len(), Cost::default());
        for length in 0..=max_steps {
            self.meter.tick(10 + width as u64)?;
            self.meter.stats.expanded += 1;
            if !self.known.contains_key(&state) {
                self.learn(&state)?;
            }
            let exits = &self.known[&state];
            if exits.is_goal {
                return Ok(Some(length));
            }
            let Some(&Exit { weight: total, .. }) = exits.steps.last() else { break };
            let point = (self.random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64 * total;
            let chosen = exits.steps.partition_point(|step| step.weight <= point).min(exits.steps.len() - 1);
            cost = cost.plus(Cost { steps: 1, time: exits.steps[chosen].time });
            if !limits.admit(cost) {
                break;
            }
            state.copy_from_slice(&exits.states[chosen * width..][..width]);
        }
        Ok(None)
    }

    /// Lists the exits of a state. All that is known is forgotten once it takes too much room.
    fn learn(&mut self, state: &[u64]) -> Result<(), Stop> {
        const MOST_KNOWN_BYTES: usize = 64 << 20;
        if self.known_bytes > MOST_KNOWN_BYTES.min(self.meter.budget.table_memory() / 2) {
            self.known.clear();
            self.meter.release(std::mem::take(&mut self.known_bytes));
        }
        let mut exits = Exits { is_goal: self.space.is_goal(state), ..Exits::default() };
        // Each weight starts as the logarithm of its own share, and is summed once the largest is known.
        if !exits.is_goal {
            self.space.each_successor(state, &mut self.meter, &mut |meter, step| {
                let choices = step.choices();
                meter.tick(Choice::work(&choices))?;
                meter.reserve(&mut exits.states, state.len())?;
                exits.states.extend(step.state);
                meter.push(&mut exits.steps, Exit { time: step.time, weight: Choice::log_ways(&choices) })?;
                Ok(Flow::More)
            })?;
        }
        let (largest, mut total) = (exits.steps.iter().map(|step| step.weight).fold(0.0, f64::max), 0.0);
        for step in &mut exits.steps {
            total += (step.weight - largest).exp();
            step.weight = total;
        }
        let entry_bytes = 200 + size_of_val(state);
        self.meter.claim(entry_bytes)?;
        self.known_bytes +=
            entry_bytes + 8 * exits.states.capacity() + size_of::<Exit>() * exits.steps.capacity();
        self.known.insert(state.to_vec(), exits);
        Ok(())
    }
}
