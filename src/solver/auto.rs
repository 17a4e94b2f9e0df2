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
use super::renumbered;
use super::space::CountSpace;
use super::task::Task;
use super::turns::{Turns, dive_once, look_greedily};
use super::verdict::Verdict;
use crate::game::Classic;
use crate::search::{Coverage, Meter, MethodName, Stop, Strategy, Until};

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
/// With less work than this, the flow bound is not worth starting.
const LEAST_FLOW_WORK: u64 = 1_000_000;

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
    if banks.is_none() && !FlowBound::may_suit(game) {
        return on_counts(task, &counts, u64::MAX, progress, meter);
    }
    let probe = match banks {
        Some(_) => SHORTEST_PROBE,
        None if layout.has_many_classes() => SHORT_PROBE,
        None => LONG_PROBE,
    };
    let flow_work = banks.as_ref().map_or(u64::MAX, TwoBanks::work);
    let mut verdict = on_counts(task, &counts, probe, progress, meter);
    if is_given_up(&verdict, meter) && flow_work >= LEAST_FLOW_WORK {
        look_greedily(task, &counts, FIRST_GREEDY_WORK.max(probe / 2).min(flow_work / 8), progress, meter)?;
        verdict = by_flow(task, &mut counts, flow_work, progress, meter);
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
    Turns { task, counts, dive: None, work }.on_counts(progress, meter)
}

/// [`Stop::Effort`] after about this much work, or if the programmes would be too large.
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
    counts.sharpen(end.saturating_sub(meter.work()), meter)?;
    progress.raise_bound(counts.firm_bound());
    let flow = counts.flow.as_ref().expect("it was just worked out");
    let dive = may_dive.then(|| Dive::new(game, flow, layout, start));
    let turns = Turns { task, counts, dive, work: end.saturating_sub(meter.work()) };
    let classic = Classic::of(game).ok().filter(|_| layout.tells_nearly_all_apart());
    let name = "flow bound, dives and A*";
    meter.stats.method = if classic.is_none() && layout.merges() {
        MethodName::OnCounts(name)
    } else {
        MethodName::Plain(name)
    };
    match classic {
        Some(classic) => turns.on_masks(&MaskSpace::new(classic, flow, start, meter)?, progress, meter),
        None => turns.on_counts(progress, meter),
    }
}

/// Whether a method ran out of what it was given, so that another may be tried.
fn is_given_up(verdict: &Result<Verdict, Stop>, meter: &Meter) -> bool {
    matches!(verdict, Err(Stop::Effort | Stop::Memory)) && !meter.is_spent()
}
