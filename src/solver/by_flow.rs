//! Solves a game with the flow bound. An LP minimises one thing, so the score, the objective and the tie-break are settled
//! one after another, each in a variant of the game that holds what was settled before.
//!
//! Say that the score can be up to 400. Asked for 200, a dive finds a plan of 231. Asked for 316, the LP has no solution,
//! and so on by halves to 243. Among the plans of 243 the least time is 58, and among those the fewest crossings are 11.

use std::rc::Rc;

use super::flow::{CrewTable, Dive, FlowBound};
use super::portfolio::Portfolio;
use super::progress::{Progress, Wanted};
use super::scouts::Scouts;
use super::space::CountSpace;
use super::task::Task;
use super::verdict::{Interim, Verdict};
use crate::game::{Game, Plan};
use crate::search::{Cost, Meter, MethodName, Query, Search, Space, Stop, Strategy, Until};

/// Tightening takes a few times the work of the first LPs and slows each dive, so dives first get this many times as much.
const FIRST_DIVES: u64 = 2;

#[derive(Clone, Copy)]
pub struct ByFlow<'a> {
    pub crews: &'a Rc<CrewTable>,
    /// It ends with [`Stop::Effort`] once the meter reads about this, or if the LPs would be too large.
    pub end: u64,
}

impl ByFlow<'_> {
    pub fn solve(
        self,
        task: &Task,
        counts: &CountSpace,
        scouts: &mut Scouts,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        if let Some(score) = &task.game.goal.score {
            return match self.maximise(task, score.ceiling, progress, meter)? {
                Some(plan) => Ok(Verdict::Solved { plan, optimal: true }),
                None => task.unsolvable(counts, meter),
            };
        }
        if progress.wanted != Wanted::BestPlan {
            return self.minimise(task, counts, scouts, progress, meter);
        }
        progress.wanted = Wanted::LeastObjective;
        let held = meter.held();
        let verdict = self.minimise(task, counts, scouts, progress, meter);
        progress.wanted = Wanted::BestPlan;
        let Ok(Verdict::Solved { plan, optimal: false }) = verdict else { return verdict };
        meter.release(meter.held().saturating_sub(held));
        let best = Cost { steps: task.start.cost.steps + plan.cost().steps, time: plan.time() };
        let ties = task.game.breaking_ties(best);
        let plan = self.variant(&ties, task, Wanted::LeastObjective, Some(plan), progress, meter)?;
        Ok(Verdict::Solved { plan: plan.expect("one is known"), optimal: true })
    }

    /// Bisects the scores up to `high`.
    fn maximise(
        self,
        task: &Task,
        mut high: i64,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Plan>, Stop> {
        let game = task.game;
        if progress.interim.plan.is_none() {
            self.variant(&game.clone().without_score(), task, Wanted::AnyPlan, None, progress, meter)?;
        }
        while let Some(best) = progress.interim.plan.as_deref().cloned() {
            let low = progress.score(&best).expect("the game has a score");
            let target = if low < high { low.midpoint(high).max(low + 1) } else { low };
            let scoring = &game.scoring_at_least(target);
            if target == low {
                return self.variant(scoring, task, Wanted::BestPlan, Some(best), progress, meter);
            }
            if self.variant(scoring, task, Wanted::AnyPlan, None, progress, meter)?.is_none() {
                high = target - 1;
            }
        }
        Ok(None)
    }

    /// Solves a game whose plans are some of the task's, and offers each that it finds. Its bounds say nothing of the others.
    fn variant(
        self,
        game: &Game,
        task: &Task,
        wanted: Wanted,
        known: Option<Plan>,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Plan>, Stop> {
        let (task, held) = (&Task::new(game, task.start, Until::Verdict), meter.held());
        let mut pass_on =
            |interim: &Interim| interim.plan.iter().for_each(|plan| progress.offer(Plan::clone(plan)));
        let mut inner = Progress::new(game, task.start, wanted, &mut pass_on);
        known.into_iter().for_each(|plan| inner.offer(plan));
        let counts = CountSpace::new(game, &task.layout, task.start);
        let plan = self.solve(task, &counts, &mut Scouts::default(), &mut inner, meter)?.into_plan();
        meter.release(meter.held().saturating_sub(held));
        plan.iter().for_each(|plan| progress.offer(plan.clone()));
        Ok(plan)
    }

    fn minimise(
        self,
        task: &Task,
        counts: &CountSpace,
        scouts: &mut Scouts,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Verdict, Stop> {
        let (&CountSpace { game, layout, start, .. }, end) = (counts, self.end);
        meter.stats.method = "flow bound and dives".into();
        let began = meter.work();
        let flow = meter.aside(end.saturating_sub(meter.work()), |meter| {
            FlowBound::new(game, layout, self.crews, start, meter)
        });
        let mut flow = flow?.ok_or(Stop::Effort)?;
        let mut portfolio = Portfolio { task, counts, scouts, dive: Dive::new(counts), end };
        let bytes = flow.bytes();
        meter.claim(bytes)?;
        let bound = |flow: &FlowBound| counts.firm_bound_at(&counts.start(), Cost::default(), Some(flow));
        let Some(first_bound) = bound(&flow) else { return task.unsolvable(counts, meter) };
        progress.raise_bound(first_bound);
        let mut first_dives = Some(FIRST_DIVES * (meter.work() - began));
        while let (Some(work), Some(open)) = (first_dives, progress.open_objectives()) {
            if let Some(verdict) = portfolio.scouts.look(task, counts, progress, meter)? {
                return Ok(verdict);
            }
            if work == 0 {
                meter.aside(end.saturating_sub(meter.work()), |meter| flow.tighten(*open.end(), meter))?;
                progress.raise_bound(bound(&flow).unwrap_or_default());
            }
            let dived = portfolio.dive_once(&flow, progress, meter)?;
            first_dives = (work > 0).then(|| work.saturating_sub(dived));
        }
        if let Some(verdict) = progress.verdict() {
            return Ok(verdict);
        }
        let name = "flow bound, dives and A*";
        meter.stats.method =
            if layout.merges() { MethodName::OnCounts(name) } else { MethodName::Plain(name) };
        meter.release(bytes);
        let space = counts.with_flow(flow, meter)?;
        let query = Query { until: Until::Verdict, ..task.query(&space, Strategy::AStar) };
        portfolio.run(Search::new(&space, query, meter, &mut ())?, &space, progress, meter)
    }
}
