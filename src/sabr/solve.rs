//! Search and SAT take turns with growing allowances, so neither holds up what the other finds easy.

use super::formula::UNKNOWN;
use super::model::{Model, Run};
use super::sat::Unrolling;
use super::space;
use super::{MAX_STAGES, Stages};
use crate::base::order::Order;
use crate::search::{Budget, Meter, Stats, Stop};

/// How far past the horizon SAT looks for the least stage count.
const SAT_REACH: usize = 512;
/// Loop-free runs take clauses for every pair of stages, so that proof is tried only this far.
const PROOF_REACH: usize = 64;
const FIRST_SEARCH_WORK: u64 = 40_000_000;
const FIRST_SAT_DECISIONS: u64 = 100_000;
/// Memory never stops SAT, which forgets clauses; with no timeout, this does.
const LAST_SAT_DECISIONS: u64 = 1_600_000;

#[derive(Clone, Debug)]
pub struct Answer {
    /// `None` if it is proved that there is no run.
    pub run: Result<Option<Run>, Stop>,
    pub stats: Stats,
}

pub fn solve(model: &Model, stages: Stages, budget: &Budget) -> Answer {
    // The clauses stay in memory while the search has its turn.
    let half = Budget { memory: budget.memory / 2, ..budget.clone() };
    let (mut meter, mut prover) = (Meter::new(&half), Prover::new(model, stages, &half));
    // The allowance of each method's next turn; none once it has met a limit that a larger one would not lift.
    let (mut search, mut sat) = (Some(FIRST_SEARCH_WORK), Some(FIRST_SAT_DECISIONS));
    let mut is_search_turn = !model.known_start().contains(&UNKNOWN);
    let (mut run, mut stats) = (Err(Stop::Effort), Stats::default());
    while search.or(sat).is_some() {
        if is_search_turn && let Some(work) = search {
            meter.begin("breadth-first");
            meter.allow(sat.map_or(u64::MAX, |_| work));
            run = space::search(model, stages, &mut meter);
            stats = meter.snapshot();
            search = (run == Err(Stop::Effort)).then(|| work.saturating_mul(4));
        } else if !is_search_turn && let Some(decisions) = sat {
            let is_last_turn = budget.timeout.is_none() && decisions >= LAST_SAT_DECISIONS;
            run = prover.go_on(decisions);
            stats = prover.unrolling.stats();
            let may_go_on = run == Err(Stop::Effort) && !prover.is_out_of_reach() && !is_last_turn;
            sat = may_go_on.then(|| decisions.saturating_mul(4));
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
    run.steps.iter_mut().for_each(|fired| fired.order_by(|one, other| other.cmp(one)));
    run
}

/// SAT for one stage count after another. It can be resumed.
pub(super) struct Prover<'a> {
    model: &'a Model,
    stages: Stages,
    budget: &'a Budget,
    unrolling: Unrolling<'a>,
    /// The count being tried; every smaller one is refuted or not asked for.
    count: usize,
    settled: usize,
}

impl<'a> Prover<'a> {
    pub fn new(model: &'a Model, stages: Stages, budget: &'a Budget) -> Self {
        let (count, settled) = (stages.fixed().unwrap_or(model.fewest_stages()), model.settled_stage());
        Self { model, stages, budget, unrolling: Unrolling::new(model, budget), count, settled }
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
                let mut last = Unrolling::new(self.model, self.budget);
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
