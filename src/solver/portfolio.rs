//! A* in turns with the searches that only look for plans: an interleaved algorithm portfolio (Gomes and Selman,
//! "Algorithm portfolios", 2001) whose members share their bounds.
//!
//! A* raises the floor below which there is no plan. Dives and scouts lower the cost of the best plan so far, and A* then
//! drops every node that cannot beat it. If a dive has found 41 crossings, the proof is done when A* takes its first node
//! of 41, long before it would have reached a goal by itself.
//!
//! | Member | Takes part | Its share of the work | Why |
//! |---|---|---|---|
//! | A* | always | turns that double, from [`FIRST_TURN`] to [`LONGEST_TURN`] | only it can raise the floor |
//! | dives | with the flow bound | as much as A*, or an eighth of that below [`TOO_MANY_STATES`] | a plan that meets the floor ends the search |
//! | each scout | until there is a good plan | a quarter of the others', but see [`Scouts::beside_lps`] | a stopped search should have a plan to show |

use super::flow::{Dive, FlowBound};
use super::progress::Progress;
use super::scouts::Scouts;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::Verdict;
use crate::search::{Coverage, Meter, Outcome, Search, Stop};

const FIRST_TURN: u64 = 250_000;
/// Short enough for A*'s progress to be seen several times a second.
const LONGEST_TURN: u64 = 32_000_000;
/// A turn that finishes fewer expansions than this doubles even so, since one that is cut short starts again.
const FEWEST_EXPANSIONS: u64 = 4;
/// A dive that ends at once must still count as work, or dives would never use up their share.
const LEAST_DIVE_WORK: u64 = 10_000;
/// With more states than this, A* is unlikely to finish unless a dive finds a plan near the bound.
const TOO_MANY_STATES: f64 = 1e8;

pub struct Portfolio<'a, 'b> {
    pub task: &'a Task<'a>,
    /// The space of the scouts, which has no flow bound.
    pub counts: &'a CountSpace<'b>,
    pub scouts: &'a mut Scouts,
    pub dive: Dive,
    /// The turns end with [`Stop::Effort`] once the meter reads about this.
    pub end: u64,
}

/// How the turns ended.
enum End {
    Searched(Outcome),
    Otherwise(Verdict),
}

impl Portfolio<'_, '_> {
    /// Takes up a search of `space`.
    pub fn run(
        mut self,
        mut search: Search,
        space: &CountSpace,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let end = self.alternate(&mut search, space, progress, meter);
        meter.allow(u64::MAX);
        match end {
            Ok(End::Searched(Outcome::NoPath(Coverage::Partial))) if space.flow().is_some() => {
                self.task.unsolvable(self.counts, meter)
            }
            Ok(End::Searched(outcome)) => space.verdict(outcome, search, meter),
            Ok(End::Otherwise(verdict)) => Ok(verdict),
            Err(stop) => Err(space.give_up(search, stop, progress, meter)),
        }
    }

    fn alternate(
        &mut self,
        search: &mut Search,
        space: &CountSpace,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<End, Stop> {
        let (mut turn, mut searched, mut dived) = (FIRST_TURN, 0, 0);
        let dive_part = if self.task.layout.most_states() > TOO_MANY_STATES { 1 } else { 8 };
        loop {
            if let Some(verdict) = self.scouts.look(self.task, self.counts, progress, meter)? {
                return Ok(End::Otherwise(verdict));
            }
            search.must_beat(progress.to_beat());
            let (before, expanded) = (meter.work(), meter.stats.expanded);
            meter.allow(turn.min(self.end.saturating_sub(before)));
            match (search.resume(space, meter, &mut ()), progress.to_beat()) {
                (Ok(Outcome::NoPath(_)), Some(best)) => progress.raise_floor(best),
                (Ok(outcome), _) => return Ok(End::Searched(outcome)),
                (Err(Stop::Effort), _) if meter.work() < self.end && !meter.is_spent() => {}
                (Err(stop), _) => return Err(stop),
            }
            meter.allow(u64::MAX);
            space.report(search, progress, &meter.budget);
            searched += meter.work() - before;
            if turn < LONGEST_TURN || meter.stats.expanded < expanded + FEWEST_EXPANSIONS {
                turn = turn.saturating_mul(2);
            }
            while let Some(flow) = space.flow().filter(|_| dived * dive_part < searched) {
                dived += self.dive_once(flow, progress, meter)?;
            }
        }
    }

    /// Dives for a better plan, if there could be one, and returns the work that it took.
    pub fn dive_once(
        &mut self,
        flow: &FlowBound,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<u64, Stop> {
        let before = meter.work();
        // The scouts wait for a dive to end, so while they look it may take no longer than all that came before it.
        let most = if self.scouts.are_looking() { before.max(LONGEST_TURN) } else { u64::MAX };
        if let Some(wanted) = progress.open_objectives()
            && let Some(Some(plan)) = meter.aside(self.end.saturating_sub(before).min(most), |meter| {
                self.dive.run(self.counts, flow, wanted, meter)
            })?
        {
            progress.offer(plan);
            self.scouts.dismiss(meter);
        }
        Ok(meter.work() - before + LEAST_DIVE_WORK)
    }
}
