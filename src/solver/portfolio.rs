//! A* in turns with the searches that only look for plans: an interleaved algorithm portfolio (Gomes and Selman,
//! "Algorithm portfolios", 2001) whose members share their bounds.
//!
//! A* raises the floor below which there is no plan. Dives and greedy search lower the cost of the best plan so far,
//! and A* then drops every node that cannot beat it. If a dive has found 41 crossings, the proof is done when A* takes
//! its first node of 41, long before it would have reached a goal by itself.
//!
//! | Member | Takes part | Its share of the work | Why |
//! |---|---|---|---|
//! | A* | always | turns that double, from [`FIRST_TURN`] to [`LONGEST_TURN`] | only it can raise the floor |
//! | dives | with the flow bound and no score | [`PROOF_FIRST`], or past [`TOO_MANY_STATES`] [`PLAN_FIRST`] | a plan that meets the floor ends the search |
//! | greedy | until there is a plan | as much as the others have had, each time that grows [`GREEDY_INTERVAL`]-fold | a stopped search should have a plan to show |

use super::flow::Dive;
use super::progress::Progress;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::{GameSpace, Verdict};
use crate::search::{self, Meter, Outcome, Query, Search, Space, Stop, Strategy, Until};

const FIRST_TURN: u64 = 250_000;
/// Short enough for A*'s progress to be seen several times a second.
const LONGEST_TURN: u64 = 32_000_000;
/// A turn that finishes fewer expansions than this doubles even so, since one that is cut short starts again.
const FEWEST_EXPANSIONS: u64 = 4;
/// Greedy search first gets a turn after this much work. With no dives, A* has no reason to pause sooner.
const WORK_BEFORE_GREEDY: u64 = 40_000_000;
const GREEDY_INTERVAL: u64 = 3;
/// A dive that ends at once must still count as work, or dives would never use up their share.
const LEAST_DIVE_WORK: u64 = 1_000;
const TOO_MANY_STATES: f64 = 1e8;

struct Shares {
    dives: u64,
    astar: u64,
}

/// A* is likely to finish, and a better plan only saves it some nodes.
const PROOF_FIRST: Shares = Shares { dives: 1, astar: 8 };
/// A* is unlikely to finish, so the hope is in a plan that meets the bound.
const PLAN_FIRST: Shares = Shares { dives: 4, astar: 1 };

pub struct Portfolio<'a, 'b> {
    pub task: &'a Task<'a>,
    /// Greedy search runs on these, whichever space A* has.
    pub counts: &'a CountSpace<'b>,
    pub dive: Option<Dive<'a>>,
    /// The turns end with [`Stop::Effort`] after about this much.
    pub work: u64,
}

impl Portfolio<'_, '_> {
    pub fn run(
        mut self,
        space: &impl GameSpace,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let mut search = Search::new(space, self.task.query(self.counts, Strategy::AStar), meter, &mut ())?;
        let outcome = self.alternate(&mut search, space, progress, meter);
        meter.allow(u64::MAX);
        match outcome {
            Ok(Some(outcome)) => space.verdict(outcome, search, meter),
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
        let shares = if self.task.layout.most_states() > TOO_MANY_STATES { PLAN_FIRST } else { PROOF_FIRST };
        loop {
            while let Some(dive) = &mut self.dive
                && dived * shares.astar <= searched * shares.dives
            {
                let before = meter.work();
                if !dive_once(dive, end, progress, meter)? {
                    break;
                }
                dived += meter.work() - before + LEAST_DIVE_WORK;
            }
            if searched + dived >= next_greedy {
                self.counts.offer_highest(search, progress, &meter.budget);
                look_greedily(self.task, self.counts, searched + dived, progress, meter)?;
                next_greedy = GREEDY_INTERVAL * (searched + dived);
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
            if allowance < LONGEST_TURN || meter.stats.expanded < expanded + FEWEST_EXPANSIONS {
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
    let query = Query { objective: None, until: Until::AnyEnding, ..task.query(counts, Strategy::Greedy) };
    let plan = meter.aside(work, |meter| match search::run(counts, query, meter)? {
        (Outcome::Found(goal), tree) => {
            meter.allow(u64::MAX);
            counts.plan_to(goal, &tree, meter).map(Some)
        }
        (Outcome::NoPath(_), _) => Ok(None),
    })?;
    if let Some(plan) = plan.flatten() {
        progress.offer(plan);
    }
    Ok(())
}
