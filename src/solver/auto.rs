//! The choice of method. Each gets a fixed amount of work, never of time, so the plan is the same on every machine.
//!
//! Units that are written out by name are first made a party, if that saves states. The game then gets the first row
//! that fits it, and the methods of that row are tried from left to right until one has a verdict.
//!
//! | Game | Probe: A* on counts | Greedy | Flow bound, dives and A* | Last | Why |
//! |---|---|---|---|---|---|
//! | suits the bitset | 0.2 M | 3 M, or less for a small one | 2^(entities − 1) | bitset | its cost is known, so the others get a fraction of that |
//! | too large for the flow bound | no limit | in turns with it | | | nothing else applies |
//! | 8 classes or more | 2 M | 3 M | no limit | A* on counts | the states double with each class, and the LP does not |
//! | any other | 40 M | 20 M | no limit | A* on counts | with many alike the states are few, so the probe usually settles it |
//!
//! Ten thousand missionaries get the second row. Twenty guests of different weights on two banks get the first: the
//! probe fails, and 2^19 is too little work for an LP, so the bitset method follows at once.

use super::bitset::{self, Stepping, TwoBanks};
use super::flow::{Dive, FlowBound};
use super::group::Placement;
use super::masks::MaskSpace;
use super::portfolio::{Portfolio, dive_once, look_greedily};
use super::progress::Progress;
use super::renumbered;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::Verdict;
use crate::game::Classic;
use crate::search::{Coverage, Meter, MethodName, Stop, Strategy, Until};

/// Parties are searched on counts if that makes this many times fewer states.
const LEAST_GAIN: f64 = 16.0;
/// With fewer states than this, looking for parties costs more than it saves.
const FEW_STATES: f64 = 5_000.0;
/// These come before the flow bound is tightened, which makes each dive slower.
const FIRST_DIVES: usize = 3;
/// With less work than this, the flow bound is not worth starting.
const LEAST_FLOW_WORK: u64 = 1_000_000;

/// A row of the table: the work that each method gets.
struct Schedule {
    probe: u64,
    greedy: u64,
    flow: u64,
}

impl Schedule {
    const MANY_CLASSES: Self = Self { probe: 2_000_000, greedy: 3_000_000, flow: u64::MAX };
    const FEW_CLASSES: Self = Self { probe: 40_000_000, greedy: 20_000_000, flow: u64::MAX };

    fn before_bitset(banks: &TwoBanks) -> Self {
        /// A first plan only matters if the search is stopped, so it may take just this part of the flow bound's work.
        const GREEDY_PART: u64 = 8;
        let flow = banks.work();
        Self { probe: 200_000, greedy: Self::MANY_CLASSES.greedy.min(flow / GREEDY_PART), flow }
    }
}

pub fn run(task: &Task, progress: &mut Progress, meter: &mut Meter) -> Result<Verdict, Stop> {
    let Task { game, start, layout, until, .. } = task;
    if let Some(verdict) = task.begin(Strategy::AStar, meter) {
        return Ok(verdict);
    }
    if layout.has_many_classes()
        && layout.most_states() >= FEW_STATES
        && let Some(found) = game.with_parties_found()
        && let Some(verdict) = renumbered::solve(task, &found, LEAST_GAIN, progress, meter, run)
    {
        return verdict;
    }
    let mut counts = CountSpace::new(game, layout, start).informed(meter)?;
    progress.raise_bound(counts.firm_bound());
    let banks = task.for_bitset(&meter.budget);
    let Schedule { probe, greedy, flow } = match &banks {
        Some(banks) => Schedule::before_bitset(banks),
        None if !FlowBound::may_suit(game) => return on_counts(task, &counts, u64::MAX, progress, meter),
        None if layout.has_many_classes() => Schedule::MANY_CLASSES,
        None => Schedule::FEW_CLASSES,
    };
    let mut verdict = on_counts(task, &counts, probe, progress, meter);
    if is_given_up(&verdict, meter) && flow >= LEAST_FLOW_WORK {
        look_greedily(task, &counts, greedy, progress, meter)?;
        verdict = by_flow(task, &mut counts, flow, progress, meter);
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
    let by_bitset = banks.map(|banks| bitset::solve(&banks, Stepping::Quickest, start, progress, meter));
    match (by_bitset, proof) {
        (Some(verdict @ (Ok(_) | Err(Stop::Cancelled))), _) => verdict,
        (_, Some(nearest)) => Ok(Verdict::Unsolvable(nearest)),
        (None | Some(Err(Stop::Effort)), None) => on_counts(task, &counts, u64::MAX, progress, meter),
        // Nothing more is tried after running out of memory, since the allocator may keep what the bitset freed.
        (Some(stop), None) => stop,
    }
}

/// A* on counts with no flow bound; [`Stop::Effort`] after about this much work.
fn on_counts(
    task: &Task,
    counts: &CountSpace,
    work: u64,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    task.begin(Strategy::AStar, meter);
    Portfolio { task, counts, dive: None, work }.run(counts, progress, meter)
}

/// [`Stop::Effort`] after about this much work, or if the LPs would be too large.
pub fn by_flow(
    task: &Task,
    counts: &mut CountSpace,
    work: u64,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    let Task { game, start, layout, .. } = task;
    if let Some(verdict) = progress.verdict() {
        return Ok(verdict);
    }
    meter.begin("flow bound and dives");
    let end = meter.work().saturating_add(work);
    meter.allow(work);
    let flow = FlowBound::new(game, start, meter)
        .map_err(|stop| if stop == Stop::Memory { Stop::Effort } else { stop });
    let flow = counts.flow.insert(flow?);
    meter.allow(u64::MAX);
    progress.raise_bound(flow.of(&Placement::of(game, &start.whereabouts)).unwrap_or_default());
    // A dive knows nothing of scores.
    let may_dive = game.goal.score.is_none();
    if may_dive {
        let mut dive = Dive::new(game, flow, layout, start);
        for _ in 0..FIRST_DIVES {
            dive_once(&mut dive, end, progress, meter)?;
        }
    }
    if let Some(verdict) = progress.verdict() {
        return Ok(verdict);
    }
    counts.tighten(end.saturating_sub(meter.work()), meter)?;
    progress.raise_bound(counts.firm_bound());
    let flow = counts.flow.as_ref().expect("it was just worked out");
    let dive = may_dive.then(|| Dive::new(game, flow, layout, start));
    let portfolio = Portfolio { task, counts, dive, work: end.saturating_sub(meter.work()) };
    let classic = Classic::of(game).ok().filter(|_| layout.tells_nearly_all_apart());
    let name = "flow bound, dives and A*";
    meter.stats.method = if classic.is_none() && layout.merges() {
        MethodName::OnCounts(name)
    } else {
        MethodName::Plain(name)
    };
    match classic {
        Some(classic) => portfolio.run(&MaskSpace::new(classic, flow, start, meter)?, progress, meter),
        None => portfolio.run(&*counts, progress, meter),
    }
}

/// Whether a method ran out of what it was given, so that another may be tried.
fn is_given_up(verdict: &Result<Verdict, Stop>, meter: &Meter) -> bool {
    matches!(verdict, Err(Stop::Effort | Stop::Memory)) && !meter.is_spent()
}
