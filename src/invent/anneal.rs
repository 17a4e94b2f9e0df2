//! One attempt: simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) at a constant temperature. A draft is changed
//! at random, and a change is kept if it is better, or by luck if it is a little worse. Scores are whole numbers, so that
//! no machine rounds them differently.
//!
//! With a target of 11 crossings, a draft of 9 scores -6 and one of 7 scores -12. A change that loses k points is
//! kept one time in 2^k, so the step back from 9 to 7 is taken one time in 64. A draft that scores 0 goes to `proof`.

use super::cast::Cast;
use super::dice::Dice;
use super::draft::{Draft, Rule};
use super::order::{Kind, NumberRange, Order, fewest_crossings};
use super::proof::{self, Invention};
use super::quick::{Evaluation, Evaluator};
use super::twins::{self, LEAST_DEPTH};
use super::{Miss, writing};
use crate::search::{Budget, Stop};

/// What one crossing is worth, against one doubling of the number of best plans.
const CROSSING: i64 = 3;
/// How many different drafts one attempt may take to the real solver.
const MOST_PROOFS: usize = 12;

/// An attempt with wide kinds ends once its searches have seen this many states for each group of entities, or a quarter as
/// many if its best draft meets the order already.
const MOST_WORK: usize = 4_000;

/// The most steps before the first proof, in an attempt that only wanders.
const MOST_WANDERING: usize = 100;

/// A twin may have the same state graph as an earlier puzzle, so an attempt offers several.
const MOST_TWINS: usize = 3;

/// A proved puzzle. For a mixed set it comes with at least one proved twin that has no plan.
pub struct Found {
    pub puzzle: Invention,
    pub twins: Vec<Invention>,
    pub cast: Cast,
}

pub enum Outcome {
    Found(Box<Found>),
    Missed(Miss),
}

struct Attempt<'a> {
    order: &'a Order,
    budget: &'a Budget,
    cast: Cast,
    kinds: Vec<Kind>,
    required: Option<Kind>,
    /// Few drafts have a twin, so a mixed set cannot wait for a wide search at every step. Its wide kinds are left
    /// out of the annealing, and are added to each draft that is to be proved. A limit on trips that is added late
    /// seldom matters, so where trips are required they are annealed.
    deferred: Vec<Kind>,
    evaluator: Evaluator,
    /// The same with no limit on seats, where there are weights.
    seatless: Option<Evaluator>,
    lengths: NumberRange,
    /// The length to climb towards, or with no plan wanted, the number of states.
    target: usize,
}

/// Where several kinds are allowed, each is used by two attempts in three. Beside a required kind it is one in three, and
/// never `times`, whose limit would then be all that decides whether there is a plan.
fn some_kinds(order: &Order, required: Option<Kind>, dice: &mut Dice) -> Vec<Kind> {
    let needs_island = order
        .crossings
        .is_some_and(|lengths| lengths.least == lengths.most && lengths.least.is_multiple_of(2));
    let mut is_drawn = |kind: Kind| match required {
        None => dice.below(3) > 0,
        Some(required) => kind == required || (kind != Kind::Times && dice.below(3) == 0),
    };
    loop {
        let kinds: Vec<Kind> = order
            .kinds
            .iter()
            .copied()
            .filter(|&kind| is_drawn(kind) || (needs_island && kind == Kind::Island))
            .collect();
        let has_idle_island = kinds.contains(&Kind::Island)
            && order.island_must_help()
            && !order.allows_castaways()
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

/// Wide kinds by themselves hardly lengthen a plan, so climbing would end at the same few drafts each time.
fn only_wanders(order: &Order, kinds: &[Kind]) -> bool {
    !order.is_mixed() && kinds.iter().all(|kind| kind.is_wide())
}

pub fn attempt(
    order: &Order,
    required: Option<Kind>,
    dice: &mut Dice,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    let (size, seats) = size_and_seats(order, dice);
    let (kinds, fewest) = (some_kinds(order, required, dice), fewest_crossings(size, seats));
    let lengths = order.crossings.unwrap_or(NumberRange { least: fewest, most: fewest + 6 });
    let target = if order.unsolvable {
        dice.between(size, 4 * size)
    } else if only_wanders(order, &kinds) {
        lengths.least
    } else {
        let least = lengths.least.max(fewest).min(lengths.most);
        // The top of a wide range may be out of reach.
        dice.between(least, lengths.most.min(least + 6))
    };
    let cast = Cast::draw(size, &kinds, dice);
    let may_tire = (0..size).any(|who| Rule::trips(&cast, who, 1).is_some());
    let may_wait = |kind: Kind| kind.is_wide() && (kind, required) != (Kind::Trips, Some(Kind::Trips));
    let (deferred, kinds): (_, Vec<Kind>) = kinds
        .into_iter()
        .filter(|&kind| may_tire || kind != Kind::Trips)
        .partition(|&kind| order.is_mixed() && may_wait(kind));
    let mut first = Draft::first(&cast, seats, &kinds, dice);
    if order.allows_castaways() && !kinds.iter().any(|kind| kind.keeps_apart()) {
        first.island = first.island.map(|_| 1 << (size - 1));
    }
    let seatless = kinds.contains(&Kind::Weights).then(|| Evaluator::new(&cast, size));
    Attempt {
        order,
        budget,
        evaluator: Evaluator::new(&cast, seats),
        seatless,
        cast,
        kinds,
        required,
        deferred,
        lengths,
        target,
    }
    .run(first, dice)
}

impl Attempt<'_> {
    fn text(&self, draft: &Draft) -> String {
        writing::text(&self.cast, draft, self.order.format)
    }

    fn evaluate(&mut self, draft: &Draft) -> Evaluation {
        let mut evaluation = self.evaluator.evaluate(draft);
        if evaluation.crossings.is_none() {
            return evaluation;
        }
        if draft.island == Some(0) && self.order.island_must_help() {
            let on_two_banks = self.evaluator.evaluate(&Draft { island: None, ..draft.clone() });
            evaluation.idle_kinds += usize::from(match draft.times {
                Some(_) => on_two_banks.crossings.is_some() && on_two_banks.time == evaluation.time,
                None => on_two_banks.crossings == evaluation.crossings,
            });
        }
        if self.kinds.contains(&Kind::Trips) && !self.order.unsolvable {
            let mut tireless = draft.clone();
            tireless.rules.retain(|rule| !matches!(rule, Rule::Trips { .. }));
            let is_idle =
                tireless == *draft || self.evaluator.evaluate(&tireless).worth() == evaluation.worth();
            evaluation.idle_kinds += usize::from(is_idle);
        }
        evaluation
    }

    /// 0 for a draft that has reached the target, and less for any other.
    fn score(&self, evaluation: Evaluation) -> i64 {
        match (evaluation.crossings, self.order.unsolvable) {
            (None, true) => -(self.target.saturating_sub(evaluation.reach) as i64).min(8),
            (Some(crossings), true) => (crossings as i64 - 12).min(-1),
            // A draft with no plan is nearer to having one the more states it reaches.
            (None, false) => evaluation.reach.min(20) as i64 - 30 - CROSSING * self.target as i64,
            (Some(crossings), false) => {
                let gap = NumberRange { least: self.target, most: self.lengths.most }.gap(crossings);
                let excess = if self.order.unique { self.excess_doublings(evaluation) } else { 0 };
                -CROSSING * (gap + evaluation.idle_kinds) as i64 - i64::from(excess)
            }
        }
    }

    /// How often the number of best plans must be halved before they might be one distinct plan.
    fn excess_doublings(&self, evaluation: Evaluation) -> u32 {
        let plans = evaluation.best_plans / evaluation.namings.max(1);
        // A plan and its reverse are one, so two are free. So are the namings of a family, which are only guessed at.
        let doublings_past_two = (plans.max(2) - 1).ilog2();
        let has_family = self.cast.entries.iter().any(|entry| entry.is_family);
        doublings_past_two.saturating_sub(if has_family { 4 } else { 0 })
    }

    fn is_in_range(&self, evaluation: Evaluation) -> bool {
        match evaluation.crossings {
            Some(crossings) => {
                !self.order.unsolvable && self.lengths.gap(crossings) == 0 && evaluation.idle_kinds == 0
            }
            None => self.order.unsolvable && evaluation.reach > 2,
        }
    }

    fn run(mut self, mut draft: Draft, dice: &mut Dice) -> Result<Outcome, Stop> {
        let steps = if self.kinds.is_empty() { 250 } else { 60 * self.target.clamp(8, 45).pow(2) };
        let most_work = MOST_WORK << self.cast.size();
        let first_proof = if only_wanders(self.order, &self.kinds) { dice.below(MOST_WANDERING) } else { 0 };
        let mut evaluation = self.evaluate(&draft);
        let (mut best, mut best_evaluation) = (draft.clone(), evaluation);
        let (mut proofs, mut last_proved) = (0, Evaluation::default());
        for step in 0..steps {
            let has_fallback = !self.order.unique && self.is_in_range(best_evaluation);
            if self.evaluator.work > if has_fallback { most_work / 4 } else { most_work } {
                break;
            }
            if !draft.is_plain() || step.is_multiple_of(256) {
                self.budget.check()?;
            }
            let next = draft.changed(&self.cast, &self.kinds, self.order.unsolvable, dice);
            let next_evaluation = if next == draft { evaluation } else { self.evaluate(&next) };
            let score = self.score(next_evaluation);
            if score + i64::from(dice.geometric()) < self.score(evaluation) {
                continue;
            }
            (draft, evaluation) = (next, next_evaluation);
            if score >= self.score(best_evaluation) {
                (best, best_evaluation) = (draft.clone(), evaluation);
            }
            if score == 0
                && step >= first_proof
                && evaluation != last_proved
                && proofs < MOST_PROOFS
                && self.needs_its_seats(&draft, evaluation)
            {
                (proofs, last_proved) = (proofs + 1, evaluation);
                if let Some(puzzle) = self.prove(draft.clone(), evaluation, dice)? {
                    return Ok(Outcome::Found(puzzle));
                }
                if proofs == MOST_PROOFS && (self.order.is_mixed() || !draft.is_plain()) {
                    break;
                }
            }
        }
        let (draft, evaluation) = (best, best_evaluation);
        if (self.is_in_range(evaluation) || !self.deferred.is_empty())
            && let Some(puzzle) = self.prove(draft.clone(), evaluation, dice)?
        {
            return Ok(Outcome::Found(puzzle));
        }
        let gap = evaluation.crossings.map_or(usize::MAX, |crossings| self.lengths.gap(crossings));
        let draft = self.pruned(draft, evaluation);
        Ok(Outcome::Missed(Miss { text: self.text(&draft), crossings: evaluation.crossings, gap }))
    }

    /// Under a load limit the seats are often idle, and that is cheap to find out before a proof is tried.
    fn needs_its_seats(&mut self, draft: &Draft, evaluation: Evaluation) -> bool {
        let Some(evaluator) = &mut self.seatless else { return true };
        evaluator.evaluate(draft).worth() != evaluation.worth()
    }

    /// Drops each rule that changes neither the best cost nor the number of best plans.
    fn pruned(&mut self, mut draft: Draft, evaluation: Evaluation) -> Draft {
        let only_cost_counts = self.order.is_mixed() && !draft.is_plain();
        for rule in (0..draft.rules.len()).rev() {
            // A twin by time needs each rule to cost time. Any other needs the rules that the draft was annealed to.
            if only_cost_counts && draft.times.is_none() && !matches!(draft.rules[rule], Rule::Trips { .. }) {
                continue;
            }
            let rest = draft.without(rule);
            let worth = |evaluation: Evaluation| {
                let plans = (!only_cost_counts).then_some(evaluation.best_plans);
                (evaluation.crossings, evaluation.time, plans, evaluation.idle_kinds)
            };
            if worth(self.evaluate(&rest)) == worth(evaluation) {
                draft = rest;
            }
        }
        draft
    }

    fn prove(
        &mut self,
        mut draft: Draft,
        mut evaluation: Evaluation,
        dice: &mut Dice,
    ) -> Result<Option<Box<Found>>, Stop> {
        if !self.deferred.is_empty() {
            draft = self.pruned(draft, evaluation).with_wide_kinds(&self.cast, &self.deferred, dice);
            evaluation = self.evaluate(&draft);
            if !self.is_in_range(evaluation) {
                return Ok(None);
            }
        }
        draft = self.pruned(draft, evaluation);
        let kinds = draft.kinds();
        // Families with nothing to fear, or a puzzle with no rule, would be a poor answer to the order.
        let Cast { sides, couples, keeper, .. } = self.cast;
        let needed = [
            sides.and(Some(Kind::Majority)),
            couples.and(Some(Kind::Couples)),
            keeper.and(Some(Kind::Eats)),
            self.required,
        ];
        if kinds.is_empty() || needed.iter().flatten().any(|kind| !kinds.contains(kind)) {
            return Ok(None);
        }
        let mut twins = Vec::new();
        if self.order.is_mixed() {
            draft.rules.extend(draft.times.map(|_| Rule::TimeLimit(evaluation.time as u32)));
            if evaluation.crossings > Some(LEAST_DEPTH) {
                twins = self.twins(&draft, dice)?;
            }
            if twins.is_empty() {
                return Ok(None);
            }
        }
        let lengths = (!self.order.unsolvable).then_some(self.lengths);
        let puzzle = proof::prove(self.text(&draft), kinds, lengths, self.order.unique, self.budget)?;
        Ok(puzzle.map(|puzzle| Box::new(Found { puzzle, twins, cast: self.cast.clone() })))
    }

    fn twins(&mut self, draft: &Draft, dice: &mut Dice) -> Result<Vec<Invention>, Stop> {
        let mut proved = Vec::new();
        for twin in twins::candidates(draft, &self.cast, dice) {
            let Evaluation { crossings, reach, .. } = self.evaluator.evaluate(&twin);
            if crossings.is_some() || reach <= LEAST_DEPTH {
                continue;
            }
            let twin = proof::prove(self.text(&twin), twin.kinds(), None, false, self.budget)?;
            proved.extend(twin.filter(|twin| twin.positions_by_distance.len() > LEAST_DEPTH));
            if proved.len() == MOST_TWINS {
                break;
            }
        }
        Ok(proved)
    }
}
