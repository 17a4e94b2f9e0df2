//! A* in turns with the searches that only look for plans.
//!
//! A* raises the floor below which there is no plan. Dives and greedy search lower the cost of the best plan so far,
//! and A* then drops every node that cannot beat it. The plan is proved best when the two meet, which is often long
//! before A* would have reached a goal by itself.

use super::flow::Dive;
use super::masks::MaskSpace;
use super::progress::Progress;
use super::space::{AnyEnding, CountSpace};
use super::task::Task;
use super::verdict::Verdict;
use crate::search::{self, Meter, Outcome, Query, Search, Space, Stop, Strategy, Tree, Until};

/// A* gets twice the work at each turn, up to the longest, so that its progress is seen several times a second.
const FIRST_TURN: u64 = 250_000;
const LONGEST_TURN: u64 = 32_000_000;
/// Greedy search first gets a turn after this much work. With no dives, A* has no reason to pause sooner.
const WORK_BEFORE_GREEDY: u64 = 40_000_000;
/// With more positions than this, A* is unlikely to finish, and dives get most of the work.
const TOO_MANY_STATES: f64 = 1e8;

pub struct Turns<'a, 'b> {
    pub task: &'a Task<'a>,
    /// Greedy search runs on these, whichever space A* has.
    pub counts: &'a CountSpace<'b>,
    pub dive: Option<Dive<'a>>,
    /// The turns end with [`Stop::Effort`] after about this much.
    pub work: u64,
}

impl Turns<'_, '_> {
    pub fn on_counts(self, progress: &mut Progress, meter: &mut Meter) -> Result<Verdict, Stop> {
        let Self { task, counts, .. } = self;
        self.run(counts, progress, meter, |outcome, tree, meter| {
            task.conclude(counts, Strategy::AStar, outcome, tree, meter)
        })
    }

    pub fn on_masks(
        self,
        masks: &MaskSpace,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        self.run(masks, progress, meter, |outcome, tree, meter| {
            let verdict = match outcome {
                Outcome::Found(goal) => {
                    masks.plan(&tree, goal, meter).map(|plan| Verdict::Solved { plan, optimal: true })
                }
                Outcome::NoPath(coverage) => masks.nearest(&tree, coverage, meter).map(Verdict::Unsolvable),
            };
            verdict.inspect_err(|&stop| meter.discard(tree, stop))
        })
    }

    /// If A* comes to an outcome of its own, `conclude` makes the verdict of it.
    fn run(
        mut self,
        space: &impl Space,
        progress: &mut Progress,
        meter: &mut Meter,
        conclude: impl FnOnce(Outcome, Tree, &mut Meter) -> Result<Verdict, Stop>,
    ) -> Result<Verdict, Stop> {
        let mut search = Search::new(space, self.task.query(self.counts, Strategy::AStar), meter, &mut ())?;
        let outcome = self.alternate(&mut search, space, progress, meter);
        meter.allow(u64::MAX);
        match outcome {
            Ok(Some(outcome)) => conclude(outcome, search.into_tree(meter), meter),
            Ok(None) => Ok(progress.verdict().expect("it is settled")),
            Err(stop) => {
                progress.raise_floor(search.floor());
                self.counts.offer_highest(&search, progress, &meter.budget);
                meter.discard(search, stop);
                Err(stop)
            }
        }
    }

    /// `None` once the best plan so far is settled.
    fn alternate(
        &mut self,
        search: &mut Search,
        space: &impl Space,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Stop> {
        let (end, mut turn) = (meter.work().saturating_add(self.work), FIRST_TURN);
        let (mut searched, mut dived, mut next_greedy) = (0, 0, WORK_BEFORE_GREEDY);
        let favours_dives = self.task.layout.most_states() > TOO_MANY_STATES;
        loop {
            while let Some(dive) = &mut self.dive
                && dived <= if favours_dives { 4 * searched } else { searched / 8 }
            {
                let before = meter.work();
                if !dive_once(dive, end, progress, meter)? {
                    break;
                }
                // A dive that ends at once must still count as work, or this loop would never end.
                dived += meter.work() - before + 1_000;
            }
            if searched + dived >= next_greedy {
                self.counts.offer_highest(search, progress, &meter.budget);
                look_greedily(self.task, self.counts, searched + dived, progress, meter)?;
                next_greedy = 3 * (searched + dived);
            }
            if progress.is_settled() {
                return Ok(None);
            }
            search.must_beat(progress.to_beat());
            let (before, expanded) = (meter.work(), meter.stats.expanded);
            let allowance = if self.dive.is_some() { turn } else { turn.max(WORK_BEFORE_GREEDY) };
            meter.allow(allowance.min(end.saturating_sub(before)));
            match (search.resume(space, meter, &mut ()), progress.to_beat()) {
                (Ok(Outcome::NoPath(_)), Some(best)) => progress.raise_floor(best),
                (Ok(outcome), _) => return Ok(Some(outcome)),
                (Err(Stop::Effort), _) if meter.work() < end && !meter.is_spent() => {
                    progress.raise_floor(search.floor())
                }
                (Err(stop), _) => return Err(stop),
            }
            meter.allow(u64::MAX);
            searched += meter.work() - before;
            // An expansion that a turn cuts short starts again, so the turns must outgrow it.
            if allowance < LONGEST_TURN || meter.stats.expanded < expanded + 4 {
                turn = allowance.saturating_mul(2);
            }
        }
    }
}

/// Dives once, until the meter reads `end` at the latest. Returns false, without diving, if no dive could be of use.
pub fn dive_once(
    dive: &mut Dive,
    end: u64,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let least = progress.least();
    let most = progress.to_beat().map_or(Some(u64::MAX), |best| best.objective.checked_sub(1));
    let Some(most) = most.filter(|&most| most >= least && !progress.is_settled() && meter.work() < end)
    else {
        return Ok(false);
    };
    if let Some(plan) = meter.aside(end - meter.work(), |meter| dive.run(least..=most, meter))?.flatten() {
        progress.offer(plan);
    }
    Ok(true)
}

/// Looks for a first plan, unless there is one.
pub fn look_greedily(
    task: &Task,
    counts: &CountSpace,
    work: u64,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<(), Stop> {
    if progress.interim.plan.is_some() {
        return Ok(());
    }
    // It goes by crossings, since a bound on time gives no sense of being nearer.
    let query = Query { objective: None, until: Until::Verdict, ..task.query(counts, Strategy::Greedy) };
    let plan = meter.aside(work, |meter| match search::run(&AnyEnding(counts), query, meter)? {
        (Outcome::Found(goal), tree) => {
            meter.allow(u64::MAX);
            counts.plan(&tree, &tree.path(goal), meter).map(Some)
        }
        (Outcome::NoPath(_), _) => Ok(None),
    })?;
    if let Some(plan) = plan.flatten() {
        progress.offer(plan);
    }
    Ok(())
}
