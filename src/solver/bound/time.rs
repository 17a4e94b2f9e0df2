//! A lower bound on the time of a single ferry, by cost partitioning (Katz and Domshlak, "Optimal admissible composition
//! of abstraction heuristics", 2010).
//!
//! A crossing's time is split at a *cap*, and the two parts are bounded apart. Up to the cap, everyone
//! slower is alike, so a [`Database`] can solve the puzzle without its rules. Beyond the cap, the best
//! that the slow can do is to cross together in full rafts.
//!
//! With times 1, 2, 5 and 10, two seats and a cap of 3, the capped puzzle (1, 2, 3, 3) takes 10. What lies
//! beyond is 2 and 7, and those two can share a raft, which adds 7. The bound is 17, the true answer.

use std::cell::RefCell;

use super::cuts::{CutBound, Sides};
use super::database::Database;
use crate::game::crews::{self, CrewFilter};
use crate::game::{Game, MAX_PLACES, SingleFerry, Timing};
use crate::search::{Cost, Meter, Objective, Stop};
use crate::solver::flow::FlowBound;
use crate::solver::layout::Layout;

/// The most work spent on listing crews, and again on databases.
const PREPARATION_WORK: u64 = 30_000_000;

#[derive(Debug)]
pub struct TimeBound {
    quickest_crossing: u64,
    cap: u64,
    /// By sort, the least time of any crew with such a member.
    times: Vec<u64>,
    database: Option<Database>,
    /// Whether the steps of the bound only break ties, and so need hold only for plans that meet its time.
    steps_break_ties: bool,
    /// Working space.
    slow: RefCell<Vec<Slow>>,
}

#[derive(Clone, Copy, Debug)]
struct Slow {
    beyond_cap: u64,
    from_rank: usize,
    to_rank: usize,
    count: u64,
}

impl TimeBound {
    /// Raises the cap for as long as that raises the bound at the start. `None` if nothing is known of
    /// the crews' times.
    pub fn best(
        game: &Game,
        ferry: SingleFerry,
        layout: &Layout,
        cuts: &CutBound,
        start: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        let Some(times) = least_times(game, layout, meter)? else { return Ok(None) };
        let mut rowers = Vec::new();
        for (sort, &time) in layout.sorts.iter().zip(&times) {
            if game.cast.profile(sort.entity).rowing.is_some() {
                rowers.extend(std::iter::repeat_n(time, sort.count.min(2)));
            }
        }
        rowers.sort_unstable();
        let quickest_crossing = rowers.first().copied().unwrap_or(0);
        let steps_break_ties = game.objective == Objective::Time && game.plan_limits().steps.is_none();
        let with = |cap, database| Self {
            quickest_crossing,
            cap,
            times: times.clone(),
            database,
            steps_break_ties,
            slow: RefCell::default(),
        };
        let mut best = with(quickest_crossing, None);
        if !game.has_two_banks() {
            return Ok(Some(best));
        }
        // With two seats, sending two slow ones together pays from this time on.
        let pairing = rowers.get(1).map(|second| (2 * second).saturating_sub(quickest_crossing));
        let mut caps: Vec<u64> =
            times.iter().copied().chain(pairing).filter(|&cap| cap > quickest_crossing).collect();
        caps.sort_unstable();
        caps.dedup();
        let mut side_meter = Meter::new(&meter.budget);
        // A database knows no rules and no loads. Where those matter and the flow bound can take over, a large one
        // would only keep the first plan waiting.
        let is_rough = !game.guards.is_empty() || ferry.most_load.is_some();
        let is_stopgap = is_rough && FlowBound::may_lead(game, layout);
        let work = if is_stopgap { PREPARATION_WORK / 16 } else { PREPARATION_WORK };
        side_meter.allow(work.min((layout.most_states() * 200.0) as u64));
        let at_start = |bound: &Self| bound.of(cuts, layout, start).map(|cost| cost.time);
        let mut best_time = at_start(&best);
        for cap in caps {
            let candidate = match Database::new(ferry, layout, &times, cap, &mut side_meter) {
                Ok(database) => with(cap, Some(database)),
                Err(Stop::Effort | Stop::Memory | Stop::Overflow) => break,
                Err(stop @ (Stop::Time | Stop::Cancelled)) => return Err(stop),
            };
            let time = at_start(&candidate);
            let has_stalled = time <= best_time && Some(cap) > pairing;
            if time >= best_time {
                (best, best_time) = (candidate, time);
            }
            if has_stalled {
                break;
            }
        }
        Ok(Some(best))
    }

    pub fn of(&self, cuts: &CutBound, layout: &Layout, state: &[u64]) -> Option<Cost> {
        let steps = cuts.crossings(layout, state)?;
        let plain = Cost { steps, time: self.quickest_crossing.saturating_mul(steps.into()) };
        let capped = match self
            .database
            .as_ref()
            .map_or(Some(Cost::default()), |database| database.cost(layout, state))?
        {
            capped if capped.time < plain.time => plain,
            // A plan that meets the time bound is a quickest one under the cap, so it has this many steps.
            capped if self.steps_break_ties => Cost { steps: steps.max(capped.steps), ..capped },
            capped => Cost { steps, ..capped },
        };
        Some(Cost { time: capped.time.saturating_add(self.time_beyond_cap(cuts, layout, state)?), ..capped })
    }

    /// At best the slowest who must pass a cut go together, in full rafts.
    fn time_beyond_cap(&self, cuts: &CutBound, layout: &Layout, state: &[u64]) -> Option<u64> {
        let (mut slow, raft) = (self.slow.borrow_mut(), layout.raft(state, 0)?);
        slow.clear();
        layout.each_member(state, |members| {
            let beyond_cap = self.times[members.info.sort].saturating_sub(self.cap);
            if let Some(goal) = members.info.goal.filter(|&goal| beyond_cap > 0 && goal != members.location) {
                let (from_rank, to_rank) = (cuts.rank(cuts.place_of(&members, raft)), cuts.rank(goal));
                slow.push(Slow { beyond_cap, from_rank, to_rank, count: members.count as u64 });
            }
        });
        slow.sort_unstable_by_key(|slow| std::cmp::Reverse(slow.beyond_cap));
        let (seats, mut spare_seats, mut time) =
            (cuts.ferry.seats.max(1) as u64, [Sides::<u64>::default(); MAX_PLACES], 0_u64);
        for &Slow { beyond_cap, from_rank, to_rank, count } in slow.iter() {
            for cut in &mut spare_seats[from_rank.min(to_rank)..from_rank.max(to_rank)] {
                let spare = cut.side(to_rank > from_rank);
                let trips = count.saturating_sub(*spare).div_ceil(seats);
                *spare = *spare + trips * seats - count;
                time = time.saturating_add(trips.saturating_mul(beyond_cap));
            }
        }
        Some(time)
    }
}

/// By sort, a time that every crew with such a member takes at least.
fn least_times(game: &Game, layout: &Layout, meter: &mut Meter) -> Result<Option<Vec<u64>>, Stop> {
    let times = match &game.timing {
        Timing::Untimed => return Ok(None),
        Timing::Slowest => game.cast.ids().map(|entity| game.cast.profile(entity).time).collect(),
        Timing::Table { .. } | Timing::Formula { .. } => match least_times_by_listing(game, layout, meter) {
            Ok(times) => times,
            Err(Stop::Effort) => match &game.timing {
                Timing::Table { lines, .. } => {
                    vec![lines.iter().map(|line| line.time).min().unwrap_or(0); game.cast.entities.len()]
                }
                Timing::Untimed | Timing::Slowest | Timing::Formula { .. } => return Ok(None),
            },
            Err(stop) => return Err(stop),
        },
    };
    let mut least = vec![u64::MAX; layout.sorts.len()];
    for (sort, time) in layout.sorts_of_entities(game).into_iter().zip(times) {
        least[sort] = least[sort].min(time);
    }
    Ok(Some(least))
}

fn least_times_by_listing(game: &Game, layout: &Layout, meter: &Meter) -> Result<Vec<u64>, Stop> {
    let (mut times, mut filter) = (vec![None; game.cast.entities.len()], CrewFilter::new(game));
    let mut side_meter = Meter::new(&meter.budget);
    side_meter.allow(PREPARATION_WORK);
    let pools = crews::sample_pools(game, 0, layout.classes());
    crews::each_from_pools(game, 0, pools, &mut side_meter, |crew, _| {
        if let Ok(time) = filter.check(0, crew, None) {
            crew.iter().for_each(|&entity| times[entity] = Some(times[entity].unwrap_or(time).min(time)));
        }
        Ok(())
    })?;
    // Whoever was in no listed crew either never crosses, or has a like one that was listed.
    let longest = times.iter().copied().max().flatten().unwrap_or(0);
    Ok(times.into_iter().map(|time| time.unwrap_or(longest)).collect())
}
