//! The choice of method. Each is tried for a fixed amount of work, so the answer is the same on every machine.
//!
//! 1. Couples that are written out by name are made a party. A* on counts then gets a probe, which settles small
//!    puzzles and those with many alike.
//! 2. Greedy search looks briefly for a first plan.
//! 3. The flow bound is worked out, and a few dives try to meet it. If they fail, it is sharpened. Dives for a better
//!    plan then take turns with A*, which raises the bound, until the two meet.
//! 4. Where the bitset method applies, step 3 gets only a part of the work that it would take, and it follows.
//!
//! A game that is too large for both stays with A* on counts, in turns with greedy search until it has a plan.

use super::bitset::{self, Stepping, TwoBanks};
use super::flow::{Dive, FlowBound};
use super::group::Placement;
use super::masks::MaskSpace;
use super::progress::Progress;
use super::space::{AnyEnding, CountSpace};
use super::{Task, Verdict, renumbered};
use crate::game::Classic;
use crate::search::{self, Coverage, Meter, Outcome, Query, Search, Space, Stop, Strategy, Tree, Until};

/// Parties are searched on counts if that makes this many times fewer states.
const LEAST_GAIN: f64 = 16.0;
/// With fewer states than this, looking for parties costs more than it saves.
const FEW_STATES: f64 = 5_000.0;
/// The probe before the bitset method, which is quick on all that a longer one would settle.
const SHORTEST_PROBE: u64 = 200_000;
/// Where many entities differ, the flow bound is soon worth its price.
const SHORT_PROBE: u64 = 2_000_000;
const LONG_PROBE: u64 = 40_000_000;
const FIRST_GREEDY_WORK: u64 = 3_000_000;
/// These come before the flow bound is sharpened, which makes each dive slower.
const FIRST_DIVES: usize = 3;
/// A* gets twice the work at each turn, up to the longest, so that its progress is seen several times a second.
const FIRST_TURN: u64 = 250_000;
const LONGEST_TURN: u64 = 32_000_000;
/// With less work than this, the flow bound is not worth starting.
const LEAST_FLOW_WORK: u64 = 1_000_000;
/// With more positions than this, A* is unlikely to finish, and dives get most of the work.
const TOO_MANY_STATES: f64 = 1e8;

pub struct Auto<'a, 'b> {
    pub task: &'a Task<'a>,
    pub progress: &'a mut Progress<'b>,
}

/// How turns at a search ended.
enum Turns {
    /// The best plan so far is all that is wanted.
    Settled,
    Searched(Outcome, Tree),
}

impl Auto<'_, '_> {
    pub fn run(&mut self, meter: &mut Meter) -> Result<Verdict, Stop> {
        let Task { game, start, layout, until, .. } = self.task;
        if let Some(verdict) = self.task.begin(Strategy::AStar, meter) {
            return Ok(verdict);
        }
        if layout.has_many_classes()
            && layout.most_states() >= FEW_STATES
            && let Some(found) = game.with_parties_found()
            && let Some(verdict) = renumbered::solve(self.task, &found, LEAST_GAIN, self.progress, meter, run)
        {
            return verdict;
        }
        let mut counts = CountSpace::new(game, layout, start).informed(meter)?;
        self.progress.raise_bound(counts.firm_bound());
        let banks = self.task.for_bitset(&meter.budget);
        if banks.is_none() && !FlowBound::may_suit(game) {
            return self.on_counts(&counts, u64::MAX, meter);
        }
        let probe = match banks {
            Some(_) => SHORTEST_PROBE,
            None if layout.has_many_classes() => SHORT_PROBE,
            None => LONG_PROBE,
        };
        let flow_work = banks.as_ref().map_or(u64::MAX, TwoBanks::work);
        let mut verdict = self.on_counts(&counts, probe, meter);
        if is_given_up(&verdict, meter) && flow_work >= LEAST_FLOW_WORK {
            self.look_greedily(&counts, FIRST_GREEDY_WORK.max(probe / 2).min(flow_work / 8), meter)?;
            verdict = self.by_flow(&mut counts, flow_work, meter);
            counts.flow = None;
            // A* with a weaker bound would only run out of memory again.
            if banks.is_none() && verdict == Err(Stop::Memory) {
                return verdict;
            }
        }
        let proof = match verdict {
            _ if is_given_up(&verdict, meter) => None,
            // The bitset may still find the true nearest positions.
            Ok(Verdict::Unsolvable(nearest))
                if nearest.coverage == Coverage::Partial && *until == Until::FirstGoal =>
            {
                Some(nearest)
            }
            verdict => return verdict,
        };
        let verdict =
            banks.map(|banks| bitset::solve(&banks, Stepping::Quickest, start, self.progress, meter));
        match (verdict, proof) {
            (Some(verdict @ (Ok(_) | Err(Stop::Cancelled))), _) => verdict,
            (_, Some(nearest)) => Ok(Verdict::Unsolvable(nearest)),
            // Not after running out of memory: the allocator may keep what the bitset freed.
            (None | Some(Err(Stop::Effort)), None) => self.on_counts(&counts, u64::MAX, meter),
            (Some(stop), None) => stop,
        }
    }

    fn on_counts(&mut self, counts: &CountSpace, work: u64, meter: &mut Meter) -> Result<Verdict, Stop> {
        self.task.begin(Strategy::AStar, meter);
        let turns = self.take_turns(counts, counts, None, work, meter)?;
        self.conclude(turns, |outcome, tree| {
            self.task.conclude(counts, Strategy::AStar, outcome, tree, meter)
        })
    }

    /// [`Stop::Effort`] after about this much work, or if the programmes would be too large.
    pub fn by_flow(
        &mut self,
        counts: &mut CountSpace,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let Task { game, start, layout, .. } = self.task;
        if let Some(verdict) = self.progress.verdict() {
            return Ok(verdict);
        }
        meter.begin("flow bound and dives");
        let end = meter.work().saturating_add(work);
        meter.allow(work);
        let flow = FlowBound::new(game, start, meter)
            .map_err(|stop| if stop == Stop::Memory { Stop::Effort } else { stop });
        let flow = counts.flow.insert(flow?);
        meter.allow(u64::MAX);
        self.progress.raise_bound(flow.of(&Placement::of(game, &start.whereabouts)).unwrap_or_default());
        let may_dive = game.goal.score.is_none();
        let mut dive = Dive::new(game, flow, layout, start);
        for _ in (0..FIRST_DIVES).filter(|_| may_dive) {
            self.dive(&mut dive, end, meter)?;
        }
        if let Some(verdict) = self.progress.verdict() {
            return Ok(verdict);
        }
        counts.sharpen(end.saturating_sub(meter.work()), meter)?;
        self.progress.raise_bound(counts.firm_bound());
        let flow = counts.flow.as_ref().expect("it was just worked out");
        let (dive, work) =
            (may_dive.then(|| Dive::new(game, flow, layout, start)), end.saturating_sub(meter.work()));
        match Classic::of(game).ok().filter(|_| layout.tells_nearly_all_apart()) {
            Some(classic) => {
                meter.stats.method = "flow bound, dives and A*";
                let masks = MaskSpace::new(classic, flow, start, meter)?;
                let turns = self.take_turns(&masks, counts, dive, work, meter)?;
                self.conclude(turns, |outcome, tree| {
                    let verdict = match outcome {
                        Outcome::Found(goal) => {
                            masks.plan(&tree, goal, meter).map(|plan| Verdict::Solved { plan, optimal: true })
                        }
                        Outcome::NoPath(coverage) => {
                            masks.nearest(&tree, coverage, meter).map(Verdict::Unsolvable)
                        }
                    };
                    verdict.inspect_err(|&stop| meter.discard(tree, stop))
                })
            }
            None => {
                meter.stats.method = if layout.merges() {
                    "flow bound, dives and A* on counts"
                } else {
                    "flow bound, dives and A*"
                };
                let turns = self.take_turns(counts, counts, dive, work, meter)?;
                self.conclude(turns, |outcome, tree| {
                    self.task.conclude(counts, Strategy::AStar, outcome, tree, meter)
                })
            }
        }
    }

    fn conclude(
        &self,
        turns: Turns,
        read: impl FnOnce(Outcome, Tree) -> Result<Verdict, Stop>,
    ) -> Result<Verdict, Stop> {
        match turns {
            Turns::Settled => Ok(self.progress.verdict().expect("it is settled")),
            Turns::Searched(outcome, tree) => read(outcome, tree),
        }
    }

    /// Runs A* on a space for about this much work, and looks for plans by other means between its turns.
    fn take_turns(
        &mut self,
        space: &impl Space,
        counts: &CountSpace,
        dive: Option<Dive>,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Turns, Stop> {
        let mut search = Search::new(space, self.task.query(counts, Strategy::AStar), meter, &mut ())?;
        let outcome = self.alternate(&mut search, space, counts, dive, work, meter);
        meter.allow(u64::MAX);
        match outcome {
            Ok(Some(outcome)) => Ok(Turns::Searched(outcome, search.into_tree(meter))),
            Ok(None) => Ok(Turns::Settled),
            Err(stop) => {
                self.progress.raise_floor(search.floor());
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
        counts: &CountSpace,
        mut dive: Option<Dive>,
        work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Stop> {
        let (end, mut turn) = (meter.work().saturating_add(work), FIRST_TURN);
        let (mut searched, mut dived, mut next_greedy) = (0, 0, LONG_PROBE);
        let is_vast = self.task.layout.most_states() > TOO_MANY_STATES;
        loop {
            while let Some(dive) = &mut dive
                && dived <= if is_vast { 4 * searched } else { searched / 8 }
            {
                let before = meter.work();
                if !self.dive(dive, end, meter)? {
                    break;
                }
                dived += meter.work() - before + 1_000;
            }
            if searched + dived >= next_greedy {
                self.look_greedily(counts, searched + dived, meter)?;
                next_greedy = 3 * (searched + dived);
            }
            if self.progress.is_settled() {
                return Ok(None);
            }
            search.must_beat(self.progress.to_beat());
            let (before, expanded) = (meter.work(), meter.stats.expanded);
            // With nothing to take turns with, the search runs on.
            let allowance = if dive.is_some() { turn } else { turn.max(LONG_PROBE) };
            meter.allow(allowance.min(end.saturating_sub(before)));
            match (search.resume(space, meter, &mut ()), self.progress.to_beat()) {
                (Ok(Outcome::NoPath(_)), Some(best)) => self.progress.raise_floor(best),
                (Ok(outcome), _) => return Ok(Some(outcome)),
                (Err(Stop::Effort), _) if meter.work() < end && !meter.is_spent() => {
                    self.progress.raise_floor(search.floor())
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

    /// Dives once, until the meter reads `end` at the latest. Says whether a dive could still be of use.
    fn dive(&mut self, dive: &mut Dive, end: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let (least, most) = (
            self.progress.least(),
            self.progress.to_beat().map_or(Some(u64::MAX), |best| best.objective.checked_sub(1)),
        );
        let Some(most) =
            most.filter(|&most| most >= least && !self.progress.is_settled() && meter.work() < end)
        else {
            return Ok(false);
        };
        let plan = meter.aside(end - meter.work(), |meter| dive.run(least..=most, meter))?;
        plan.flatten().into_iter().for_each(|plan| self.progress.offer(plan));
        Ok(true)
    }

    /// Looks for a first plan, unless there is one.
    fn look_greedily(&mut self, counts: &CountSpace, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        if self.progress.interim.plan.is_some() {
            return Ok(());
        }
        // By crossings, since a bound on time gives no sense of being nearer.
        let query =
            Query { objective: None, until: Until::Verdict, ..self.task.query(counts, Strategy::Greedy) };
        let plan = meter.aside(work, |meter| match search::run(&AnyEnding(counts), query, meter)? {
            (Outcome::Found(goal), tree) => {
                meter.allow(u64::MAX);
                counts.plan(&tree, &tree.path(goal), meter).map(Some)
            }
            (Outcome::NoPath(_), _) => Ok(None),
        })?;
        plan.flatten().into_iter().for_each(|plan| self.progress.offer(plan));
        Ok(())
    }
}

pub fn run<'a>(task: &'a Task<'a>, progress: &'a mut Progress, meter: &mut Meter) -> Result<Verdict, Stop> {
    Auto { task, progress }.run(meter)
}

/// Whether a method ran out of what it was given, so that another may be tried.
fn is_given_up(verdict: &Result<Verdict, Stop>, meter: &Meter) -> bool {
    matches!(verdict, Err(Stop::Effort | Stop::Memory)) && !meter.is_spent()
}
