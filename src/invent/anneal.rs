//! One attempt: a draft is changed at random, and a change is kept if it is better, or by luck if it is a
//! little worse. Scores are whole numbers, so that no machine rounds them differently.
//!
//! With a target of 11 crossings, a draft of 9 scores -6 and one of 7 scores -12. A change that loses k points is
//! kept one time in 2^k, so the step back from 9 to 7 is taken one time in 64. A draft that scores 0 goes to `proof`.

use super::cast::Cast;
use super::dice::Dice;
use super::draft::{Draft, Rule};
use super::order::{Kind, NumberRange, Order, fewest_crossings};
use super::proof::{self, Invention};
use super::quick::{QuickJudge, Reading};
use super::{Miss, writing};
use crate::search::{Budget, Stop};

/// What one crossing is worth, against one doubling of the number of best plans.
const CROSSING: i64 = 3;
/// How many different drafts one attempt may take to the real solver.
const MOST_PROOFS: usize = 12;

pub enum Outcome {
    Found(Box<Invention>),
    Missed(Miss),
}

struct Attempt<'a> {
    order: &'a Order,
    budget: &'a Budget,
    cast: Cast,
    kinds: Vec<Kind>,
    judge: QuickJudge,
    /// The same with no limit on seats, where there are weights.
    seatless: Option<QuickJudge>,
    lengths: NumberRange,
    /// The length to climb towards, or with no plan wanted, the number of states.
    target: usize,
}

/// Where several kinds are allowed, each is used by two attempts in three.
fn some_kinds(order: &Order, dice: &mut Dice) -> Vec<Kind> {
    let needs_island = order
        .crossings
        .is_some_and(|lengths| lengths.least == lengths.most && lengths.least.is_multiple_of(2));
    loop {
        let kinds: Vec<Kind> = order
            .kinds
            .iter()
            .copied()
            .filter(|&kind| dice.below(3) > 0 || (needs_island && kind == Kind::Island))
            .collect();
        let has_idle_island = kinds.contains(&Kind::Island)
            && order.island_must_help()
            && !kinds.iter().any(|kind| kind.keeps_apart());
        if !kinds.is_empty() && !has_idle_island {
            return kinds;
        }
    }
}

/// How many entities and how many seats, among those that leave the plan short enough, or else the shortest.
fn size_and_seats(order: &Order, dice: &mut Dice) -> (usize, usize) {
    let mut choices = Vec::new();
    for size in order.entities.least..=order.entities.most {
        choices.extend((order.seats.least..=order.seats.most.min(size - 1)).map(|seats| (size, seats)));
    }
    let shortest = choices.iter().map(|&(size, seats)| fewest_crossings(size, seats)).min().unwrap_or(0);
    let most = order.crossings.map_or(usize::MAX, |lengths| lengths.most).max(shortest);
    choices.retain(|&(size, seats)| fewest_crossings(size, seats) <= most);
    choices[dice.below(choices.len())]
}

pub fn attempt(order: &Order, dice: &mut Dice, budget: &Budget) -> Result<Outcome, Stop> {
    let (size, seats) = size_and_seats(order, dice);
    let (kinds, fewest) = (some_kinds(order, dice), fewest_crossings(size, seats));
    let lengths = order.crossings.unwrap_or(NumberRange { least: fewest, most: fewest + 6 });
    let target = if order.unsolvable {
        dice.between(size, 4 * size)
    } else {
        let least = lengths.least.max(fewest).min(lengths.most);
        // The top of a wide range may be out of reach.
        dice.between(least, lengths.most.min(least + 6))
    };
    let cast = Cast::draw(size, &kinds, dice);
    let first = Draft::first(&cast, seats, &kinds, dice);
    let seatless = kinds.contains(&Kind::Weights).then(|| QuickJudge::new(&cast, size));
    Attempt { order, budget, judge: QuickJudge::new(&cast, seats), seatless, cast, kinds, lengths, target }
        .run(first, dice)
}

impl Attempt<'_> {
    fn read(&mut self, draft: &Draft) -> Result<Reading, Stop> {
        if draft.is_plain() {
            return Ok(self.judge.read(draft));
        }
        let mut reading = proof::read(&writing::text(&self.cast, draft), self.budget)?;
        if draft.has_island && self.order.island_must_help() && reading.crossings.is_some() {
            let on_two_banks = self.read(&Draft { has_island: false, ..draft.clone() })?;
            reading.has_idle_island = match draft.times {
                Some(_) => on_two_banks.crossings.is_some() && on_two_banks.time == reading.time,
                None => on_two_banks.crossings == reading.crossings,
            };
        }
        Ok(reading)
    }

    /// 0 for a draft that has reached the target, and less for any other.
    fn score(&self, reading: Reading) -> i64 {
        match (reading.crossings, self.order.unsolvable) {
            (None, true) => -(self.target.saturating_sub(reading.reach) as i64).min(8),
            (Some(crossings), true) => (crossings as i64 - 12).min(-1),
            // A draft with no plan is nearer to having one the more states it reaches.
            (None, false) => reading.reach.min(20) as i64 - 30 - CROSSING * self.target as i64,
            (Some(crossings), false) => {
                let gap = NumberRange { least: self.target, most: self.lengths.most }.gap(crossings);
                let excess = if self.order.unique { self.excess_doublings(reading) } else { 0 };
                -CROSSING * (gap + usize::from(reading.has_idle_island)) as i64 - i64::from(excess)
            }
        }
    }

    /// How often the number of best plans must be halved before they might be one distinct plan.
    fn excess_doublings(&self, reading: Reading) -> u32 {
        let plans = reading.best_plans / reading.namings.max(1);
        // A plan and its reverse are one, so two are free. So are the namings of a family, which are only guessed at.
        let doublings_past_two = (plans.max(2) - 1).ilog2();
        let has_family = self.cast.entries.iter().any(|entry| entry.is_family);
        doublings_past_two.saturating_sub(if has_family { 4 } else { 0 })
    }

    fn is_in_range(&self, reading: Reading) -> bool {
        match reading.crossings {
            Some(crossings) => {
                !self.order.unsolvable && self.lengths.gap(crossings) == 0 && !reading.has_idle_island
            }
            None => self.order.unsolvable && reading.reach > 2,
        }
    }

    fn run(mut self, mut draft: Draft, dice: &mut Dice) -> Result<Outcome, Stop> {
        let is_slow = [Kind::Times, Kind::Island, Kind::Trips].iter().any(|kind| self.kinds.contains(kind));
        let steps = if is_slow { 250 } else { 60 * self.target.clamp(8, 45).pow(2) };
        let mut reading = self.read(&draft)?;
        let (mut best, mut best_reading) = (draft.clone(), reading);
        let (mut proofs, mut last_proved) = (0, Reading::default());
        for step in 0..steps {
            if is_slow || step.is_multiple_of(256) {
                self.budget.check()?;
            }
            let next = draft.changed(&self.cast, &self.kinds, self.order, dice);
            let next_reading = self.read(&next)?;
            let score = self.score(next_reading);
            if score + i64::from(dice.geometric()) < self.score(reading) {
                continue;
            }
            (draft, reading) = (next, next_reading);
            if score >= self.score(best_reading) {
                (best, best_reading) = (draft.clone(), reading);
            }
            if score == 0
                && reading != last_proved
                && proofs < MOST_PROOFS
                && self.needs_its_seats(&draft, reading)
            {
                (proofs, last_proved) = (proofs + 1, reading);
                if let Some(puzzle) = self.prove(draft.clone(), reading)? {
                    return Ok(Outcome::Found(puzzle));
                }
            }
        }
        let (draft, reading) = (best, best_reading);
        if self.is_in_range(reading)
            && let Some(puzzle) = self.prove(draft.clone(), reading)?
        {
            return Ok(Outcome::Found(puzzle));
        }
        let gap = reading.crossings.map_or(usize::MAX, |crossings| self.lengths.gap(crossings));
        let draft = self.pruned(draft, reading)?;
        Ok(Outcome::Missed(Miss {
            text: writing::text(&self.cast, &draft),
            crossings: reading.crossings,
            gap,
        }))
    }

    /// Under a load limit the seats are often idle, and that is cheap to find out before a proof is tried.
    fn needs_its_seats(&mut self, draft: &Draft, reading: Reading) -> bool {
        let Some(judge) = self.seatless.as_mut().filter(|_| draft.is_plain()) else { return true };
        let eased = judge.read(draft);
        (eased.crossings, eased.best_plans) != (reading.crossings, reading.best_plans)
    }

    /// Drops each rule that changes neither the best cost nor the number of best plans.
    fn pruned(&mut self, mut draft: Draft, reading: Reading) -> Result<Draft, Stop> {
        for rule in (0..draft.rules.len()).rev() {
            let rest = draft.without(rule);
            let worth = |reading: Reading| {
                (reading.crossings, reading.time, reading.best_plans, reading.has_idle_island)
            };
            if worth(self.read(&rest)?) == worth(reading) {
                draft = rest;
            }
        }
        Ok(draft)
    }

    fn prove(&mut self, draft: Draft, reading: Reading) -> Result<Option<Box<Invention>>, Stop> {
        let draft = self.pruned(draft, reading)?;
        let has = |wanted: fn(&Rule) -> bool| draft.rules.iter().any(wanted);
        // Families with nothing to fear, or a puzzle with no rule, would be a poor answer to the order.
        let is_pointless = (self.cast.sides.is_some() && !has(|rule| *rule == Rule::Majority))
            || (self.cast.couples.is_some() && !has(|rule| *rule == Rule::Couples))
            || (self.cast.keeper.is_some() && !has(|rule| matches!(rule, Rule::Eats { .. })))
            || (draft.rules.is_empty() && draft.is_plain());
        if is_pointless {
            return Ok(None);
        }
        Ok(proof::prove(writing::text(&self.cast, &draft), self.order, self.lengths, self.budget)?
            .map(Box::new))
    }
}
