//! Greedy and depth-first search, which look for a first plan while the exact methods are at work, so that a stopped
//! search has one to show. Either may instead run out of states, which proves that there is none.

use super::progress::Progress;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::Verdict;
use crate::search::{Coverage, Meter, Outcome, Query, Search, Stats, Stop, Strategy, Until};

/// What a scout gets, in hundredths of the work of the exact methods.
const SHARE: u64 = 25;
/// The same for depth-first search beside the LPs, until it has had [`EARLY_WORK`], or about a second.
const EARLY_SHARE: u64 = 70;
const EARLY_WORK: u64 = 250_000_000;

struct Scout {
    strategy: Strategy,
    /// `None` until its first turn.
    search: Option<Search>,
    /// The bytes that are booked for it.
    held: usize,
    /// How much more it may take at the early share.
    early_work: u64,
}

/// By default there are none.
#[derive(Default)]
pub struct Scouts {
    /// Those that are still looking, the one with the better plans first.
    looking: Vec<Scout>,
    /// What the meter read after their last turn.
    last_turn: u64,
}

impl Scouts {
    pub fn new() -> Self {
        let scout = |strategy| Scout { strategy, search: None, held: 0, early_work: 0 };
        Self { looking: vec![scout(Strategy::Greedy), scout(Strategy::Depth)], last_turn: 0 }
    }

    /// An LP cannot be interrupted for a scout's turn, so the scout that most often finds a plan gets more work at first.
    pub fn beside_lps() -> Self {
        let mut scouts = Self::new();
        let depth = scouts.looking.iter_mut().filter(|scout| scout.strategy == Strategy::Depth);
        depth.for_each(|scout| scout.early_work = EARLY_WORK);
        scouts
    }

    pub fn are_looking(&self) -> bool {
        !self.looking.is_empty()
    }

    pub fn dismiss(&mut self, meter: &mut Meter) {
        self.looking.drain(..).for_each(|scout| meter.release(scout.held));
    }

    /// Gives each its share of the work since their last turn, and returns the verdict if that settles it.
    pub fn look(
        &mut self,
        task: &Task,
        space: &CountSpace,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Verdict>, Stop> {
        let (work, mut has_plan) = (meter.work() - self.last_turn, progress.is_settled());
        for mut scout in std::mem::take(&mut self.looking) {
            let outcome = if has_plan { Err(Stop::Effort) } else { scout.resume(task, space, work, meter) };
            // The exact methods need most of the memory.
            let has_room = scout.held < meter.budget.table_memory() / 8;
            match (outcome, scout.search.take()) {
                (Ok(Outcome::NoPath(Coverage::Partial)), _) => {
                    return task.unsolvable(space, meter).map(Some);
                }
                (Ok(outcome), Some(search)) => match space.verdict(outcome, search, meter)? {
                    Verdict::Solved { plan, .. } => {
                        progress.offer(plan);
                        has_plan = true;
                    }
                    unsolvable => return Ok(Some(unsolvable)),
                },
                (Err(stop), search) if matches!(stop, Stop::Time | Stop::Cancelled) || meter.is_spent() => {
                    meter.discard(search, stop);
                    return Err(stop);
                }
                (Err(Stop::Effort), search) if has_room && !has_plan => {
                    self.looking.push(Scout { search, ..scout });
                    continue;
                }
                _ => {}
            }
            meter.release(scout.held);
        }
        self.last_turn = meter.work();
        Ok(progress.verdict())
    }
}

impl Scout {
    /// Takes its share of `work`. It leaves the counters that people see as they were.
    fn resume(
        &mut self,
        task: &Task,
        space: &CountSpace,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Outcome, Stop> {
        let (before, stats) = (meter.held(), meter.stats);
        // Greedy search goes by crossings, since a bound on time gives no sense of being nearer.
        let query = Query { objective: None, until: Until::AnyEnding, ..task.query(space, self.strategy) };
        let search = self.search.take().map_or_else(|| Search::new(space, query, meter, &mut ()), Ok)?;
        let work = work / 100 * if self.early_work > 0 { EARLY_SHARE } else { SHARE };
        self.early_work = self.early_work.saturating_sub(work);
        meter.allow(work);
        let outcome = self.search.insert(search).resume(space, meter, &mut ());
        meter.allow(u64::MAX);
        self.held += meter.held() - before;
        meter.stats = Stats { memory: meter.stats.memory, ..stats };
        outcome
    }
}
