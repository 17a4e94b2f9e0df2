//! Search and SAT take turns with growing allowances, so neither holds up what the other finds easy.

use super::formula::UNKNOWN;
use super::model::{Model, Run};
use super::sat::Unrolling;
use super::space;
use crate::search::{Budget, Meter, Stats, Stop};

pub const MAX_STAGES: usize = 100_000;
/// How far past the horizon SAT looks for the least stage count.
const SAT_REACH: usize = 512;
/// Loop-free runs take clauses for every pair of stages, so that proof is tried only this far.
const PROOF_REACH: usize = 64;
const FIRST_SEARCH_WORK: u64 = 40_000_000;
const FIRST_SAT_DECISIONS: u64 = 100_000;
/// Memory never stops SAT, which forgets clauses; with no timeout, this does.
const LAST_SAT_DECISIONS: u64 = 1_600_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stages {
    Least,
    /// At least 1, and at least the model's largest bound.
    Exactly(usize),
}

impl Stages {
    pub fn fixed(self) -> Option<usize> {
        match self {
            Self::Least => None,
            Self::Exactly(count) => Some(count),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// `None` if it is proved that there is no run.
    pub run: Result<Option<Run>, Stop>,
    pub stats: Stats,
}

pub fn solve(model: &Model, stages: Stages, budget: &Budget) -> Answer {
    // The clauses stay in memory while the search has its turn.
    let half = Budget { memory: budget.memory / 2, ..budget.clone() };
    let (mut meter, mut sat) = (Meter::new(&half), Prover::new(model, stages, &half));
    let mut is_search_turn = !model.known_start().contains(&UNKNOWN);
    let (mut search_end, mut sat_end, mut scales) = (None, None, [1_u64; 2]);
    let (mut run, mut stats) = (Err(Stop::Effort), Stats::default());
    while search_end.is_none() || sat_end.is_none() {
        let scale = scales[usize::from(is_search_turn)];
        scales[usize::from(is_search_turn)] = scale.saturating_mul(4);
        if is_search_turn && search_end.is_none() {
            meter.begin("breadth-first");
            meter.allow(if sat_end.is_some() { u64::MAX } else { FIRST_SEARCH_WORK.saturating_mul(scale) });
            (run, stats) = (space::search(model, stages, &mut meter), meter.snapshot());
            search_end = run.as_ref().err().copied().filter(|&stop| stop != Stop::Effort);
        } else if !is_search_turn && sat_end.is_none() {
            let is_last_turn =
                budget.timeout.is_none() && FIRST_SAT_DECISIONS.saturating_mul(scale) >= LAST_SAT_DECISIONS;
            (run, stats) = (sat.go_on(FIRST_SAT_DECISIONS.saturating_mul(scale)), sat.unrolling.stats());
            sat_end = run
                .as_ref()
                .err()
                .copied()
                .filter(|&stop| stop != Stop::Effort || sat.is_out_of_reach() || is_last_turn);
        }
        if matches!(run, Ok(_) | Err(Stop::Time | Stop::Cancelled)) {
            break;
        }
        is_search_turn = !is_search_turn;
    }
    Answer { run: run.map(|run| run.map(|run| checked(model, run))), stats }
}

/// A failure is a bug, and must never pass for an answer.
pub(super) fn checked(model: &Model, mut run: Run) -> Run {
    assert!(model.accepts(&run), "the solver found a run that breaks the model's rules");
    run.steps.iter_mut().for_each(|fired| fired.sort_unstable_by(|one, other| other.cmp(one)));
    run
}

/// SAT for one stage count after another. It can be resumed.
pub(super) struct Prover<'a> {
    model: &'a Model,
    stages: Stages,
    budget: Budget,
    unrolling: Unrolling<'a>,
    /// The count being tried; every smaller one is refuted or not asked for.
    count: usize,
    settled: usize,
}

impl<'a> Prover<'a> {
    pub fn new(model: &'a Model, stages: Stages, budget: &Budget) -> Self {
        let (count, settled) = (stages.fixed().unwrap_or(model.fewest_stages()), model.settled_stage());
        Self {
            model,
            stages,
            budget: budget.clone(),
            unrolling: Unrolling::new(model, budget),
            count,
            settled,
        }
    }

    fn is_out_of_reach(&self) -> bool {
        self.stages == Stages::Least && self.count > (self.model.fewest_stages() + SAT_REACH).min(MAX_STAGES)
    }

    pub fn go_on(&mut self, mut decisions: u64) -> Result<Option<Run>, Stop> {
        while !self.is_out_of_reach() {
            while self.unrolling.stages() < self.count {
                self.unrolling.add_stage()?;
            }
            let ends = self.unrolling.ends()?;
            if self.unrolling.can_be(ends, &mut decisions)? {
                return Ok(Some(self.unrolling.run()));
            }
            if self.stages != Stages::Least {
                return Ok(None);
            }
            match self.may_go_further() {
                Ok(false) => return Ok(None),
                Ok(true) | Err(Stop::Effort) => self.count += 1,
                Err(stop) => return Err(stop),
            }
        }
        Err(Stop::Effort)
    }

    /// A shortest run repeats no board once the stages have settled, and ends on a lawful board.
    fn may_go_further(&mut self) -> Result<bool, Stop> {
        let mut decisions = 20_000;
        // With no transitions the board never changes, and a further stage can only ask more of it.
        if self.model.instances.is_empty() {
            return Ok(false);
        }
        match self.count.saturating_sub(self.settled) {
            1 => {
                let mut last = Unrolling::new(self.model, &self.budget);
                last.add_board(self.settled)?;
                let ends = last.ends()?;
                last.can_be(ends, &mut decisions)
            }
            free if free.is_power_of_two() && free <= PROOF_REACH => {
                let never_repeats = self.unrolling.never_repeats(self.settled)?;
                self.unrolling.can_be(never_repeats, &mut decisions)
            }
            _ => Ok(true),
        }
    }
}
