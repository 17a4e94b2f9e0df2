//! The choice of method. Each gets a fixed amount of work, never of time, so the plan is the same on every machine.
//!
//! Units that are written out by name are first made a party, if that saves states. Then these are tried from the top,
//! until one has a verdict.
//!
//! | Method | Applies | Its work | Why |
//! |---|---|---|---|
//! | probe: A* on counts | always | [`PROBE`], and enough to walk straight to the goal | that settles small puzzles, and those with many alike |
//! | scouts: greedy and depth-first search | until there is a plan | a share of the others', between their steps | a stopped search should have a plan to show |
//! | flow bound, dives and A* | unless its LPs would be too large, or the classes are a few parties | no limit | the states double with each class, and the LPs do not |
//! | bitset | see [`bitset::TwoBanks`] | no limit | tight rules make the bounds weak, but its cost is known |
//! | the probe, taken up again | always | no limit | nothing else applies |
//!
//! Where the bitset applies, the others get only a fraction of its work. For twenty guests of different weights that is
//! too little for an LP, so it follows the probe at once.

use super::bitset::{self, Stepping};
use super::by_flow::ByFlow;
use super::flow::{CrewTable, Dive, FlowBound};
use super::portfolio::Portfolio;
use super::progress::Progress;
use super::renumbered;
use super::scouts::Scouts;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::Verdict;
use crate::search::{Coverage, Meter, Search, Stop, Strategy, Until};

/// Parties are searched on counts if that makes this many times fewer states.
const LEAST_GAIN: f64 = 16.0;
/// With fewer states than this, looking for parties costs more than it saves.
const FEW_STATES: f64 = 5_000.0;
const PROBE: u64 = 1_000_000;
/// With many alike, the probe usually settles it.
const PROBE_OF_FEW_CLASSES: u64 = 8_000_000;
const PROBE_BEFORE_BITSET: u64 = 200_000;
/// A walk to the goal takes about this much for each crossing and class, with a few classes added for the engine.
const STRAIGHT_WORK: u64 = 250;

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
    let counts = CountSpace::new(game, layout, start).informed(meter)?;
    progress.raise_bound(counts.firm_bound());
    let straight =
        u64::from(progress.interim.bound.steps) * (layout.classes.len() as u64 + 8) * STRAIGHT_WORK;
    let Some(banks) = task.for_bitset(&meter.budget) else {
        let probe = if layout.has_many_classes() { PROBE } else { PROBE_OF_FEW_CLASSES };
        return on_counts(task, &counts, Shares { probe: probe + straight, rest: u64::MAX }, progress, meter);
    };
    let verdict = on_counts(
        task,
        &counts,
        Shares { probe: PROBE_BEFORE_BITSET + straight, rest: banks.work() },
        progress,
        meter,
    );
    let proof = match verdict {
        Err(Stop::Effort | Stop::Memory) if !meter.is_spent() => None,
        // The bitset may still find the true nearest positions.
        Ok(Verdict::Unsolvable(nearest))
            if nearest.coverage == Coverage::Partial && *until == Until::FirstGoal =>
        {
            Some(nearest)
        }
        verdict => return verdict,
    };
    match (bitset::solve(&banks, Stepping::Quickest, start, progress, meter), proof) {
        (verdict @ (Ok(_) | Err(Stop::Cancelled)), _) => verdict,
        (_, Some(nearest)) => Ok(Verdict::Unsolvable(nearest)),
        (Err(Stop::Effort), None) => {
            task.begin(Strategy::AStar, meter);
            on_counts(task, &counts, Shares { probe: PROBE, rest: u64::MAX }, progress, meter)
        }
        // Nothing more is tried after running out of memory, since the allocator may keep what the bitset freed.
        (stop, None) => stop,
    }
}

/// The work for the probe, and for all that follows it.
struct Shares {
    probe: u64,
    rest: u64,
}

/// Every method but the bitset.
fn on_counts(
    task: &Task,
    counts: &CountSpace,
    Shares { probe, rest }: Shares,
    progress: &mut Progress,
    meter: &mut Meter,
) -> Result<Verdict, Stop> {
    let Task { game, layout, .. } = task;
    let (before, method) = (meter.held(), meter.stats.method);
    let new_search =
        |meter: &mut Meter| Search::new(counts, task.query(counts, Strategy::AStar), meter, &mut ());
    let mut search = new_search(meter)?;
    meter.allow(probe);
    let outcome = search.resume(counts, meter, &mut ());
    meter.allow(u64::MAX);
    let stop = match outcome {
        Ok(outcome) => return counts.verdict(outcome, search, meter),
        Err(stop) => stop,
    };
    if stop != Stop::Effort || meter.is_spent() || rest < LEAST_FLOW_WORK {
        return Err(counts.give_up(search, stop, progress, meter));
    }
    counts.report(&search, progress, &meter.budget);
    let (probe_bytes, end) = (meter.held() - before, meter.work().saturating_add(rest));
    // The LPs cannot see who belongs to whom, so for a few classes of couples they only slow the search.
    let may_pay = layout.has_many_classes() || layout.sorts.len() == layout.classes.len();
    let tries_lps = may_pay && FlowBound::may_suit(game, layout);
    let scouts = &mut if tries_lps { Scouts::beside_lps() } else { Scouts::new() };
    if let Some(verdict) = scouts.look(task, counts, progress, meter)? {
        return Ok(verdict);
    }
    if tries_lps && let Some(crews) = meter.aside(rest, |meter| CrewTable::new(game, layout, meter))? {
        drop(search);
        meter.release(probe_bytes);
        meter.claim(crews.bytes())?;
        match (ByFlow { crews: &crews, end }).solve(task, counts, scouts, progress, meter) {
            Err(Stop::Effort) if meter.work() < end && !meter.is_spent() => meter.stats.method = method,
            verdict => return verdict,
        }
        search = new_search(meter)?;
    }
    Portfolio { task, counts, scouts, dive: Dive::new(counts), end }.run(search, counts, progress, meter)
}
