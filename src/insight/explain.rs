//! Why there is no plan, and what would mend it.
//!
//! Removing a rule or raising a limit never takes a plan away, which is what lets both searches halve.

use crate::puzzle::{Plan, Position};
use crate::scenario::{LimitKind, RuleId, Scenario};
use crate::search::{Budget, Objective, Stop};
use crate::solver;

#[derive(Clone, Debug)]
pub enum Explanation {
    Solvable,
    Unsolvable {
        /// Leaves no plan by itself, and gives one if any of it is removed. Empty if no rule is to blame.
        conflict: Result<Vec<RuleId>, Stop>,
        /// The smallest in proportion first.
        repairs: Vec<Repair>,
        /// Why the list of repairs may be incomplete.
        stopped: Option<Stop>,
    },
}

/// The least value of one limit that gives a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repair {
    pub limit: LimitKind,
    pub value: i64,
    pub crossings: usize,
    /// Whether `crossings` are those of a best plan, or only of some plan.
    pub is_optimal: bool,
}

pub fn explain(scenario: &Scenario, budget: &Budget) -> Result<Explanation, Stop> {
    if solver::any_plan(scenario, budget)?.is_some() {
        return Ok(Explanation::Solvable);
    }
    let (mut repairs, mut stopped) = (Vec::new(), None);
    for limit in LimitKind::ALL {
        match repair(scenario, limit, budget) {
            Ok(repair) => repairs.extend(repair),
            Err(stop) => stopped = Some(stop),
        }
    }
    let growth = |repair: &Repair| {
        scenario.limit(repair.limit).map_or(0.0, |limit| repair.value as f64 / limit.value as f64)
    };
    repairs.sort_by(|one, other| growth(one).total_cmp(&growth(other)));
    Ok(Explanation::Unsolvable { conflict: conflict(scenario, budget), repairs, stopped })
}

fn conflict(scenario: &Scenario, budget: &Budget) -> Result<Vec<RuleId>, Stop> {
    let (mut kept, mut removed) = (scenario.rule_ids(), Vec::new());
    let mut chunk = kept.len();
    while chunk > 0 {
        let mut at = 0;
        while at < kept.len() {
            budget.monitor.announce(format!("narrowing down {}", crate::words::count(kept.len(), "rule")));
            let tried = at..kept.len().min(at + chunk);
            if solver::any_plan(&scenario.without(&[&removed[..], &kept[tried.clone()]].concat()), budget)?
                .is_some()
            {
                at = tried.end;
            } else {
                removed.extend(kept.drain(tried));
            }
        }
        chunk /= 2;
    }
    kept.sort_by_key(|&rule| scenario.rule_span(rule).start);
    Ok(kept)
}

fn repair(scenario: &Scenario, kind: LimitKind, budget: &Budget) -> Result<Option<Repair>, Stop> {
    let Some(limit) = scenario.limit(kind) else { return Ok(None) };
    budget.monitor.announce(format!("trying other values of {}", limit.key));
    let with = |value| {
        let mut changed = scenario.clone();
        changed.limit_mut(kind).iter_mut().for_each(|limit| limit.value = value);
        changed
    };
    let needs = |plan: &Plan| match kind {
        LimitKind::Capacity => {
            plan.passages.iter().map(|passage| passage.crew.len() as i64).max().unwrap_or(0)
        }
        LimitKind::Load => plan.passages.iter().map(|passage| passage.load).max().unwrap_or(0),
        LimitKind::Time => plan.time() as i64,
    };
    let (start, unlimited) = (Position::start(scenario), scenario.without(&[RuleId::Limit(kind)]));
    let plan = match kind {
        LimitKind::Time => {
            solver::best_plan(&Scenario { objective: Objective::Time, ..unlimited }, &start, budget)?
        }
        LimitKind::Capacity | LimitKind::Load => solver::any_plan(&unlimited, budget)?,
    };
    let Some(mut plan) = plan else { return Ok(None) };
    let mut enough = needs(&plan);
    // Small steps first: the answer is usually near, and a larger raft makes a larger search.
    let (mut too_little, mut step) = (limit.value, 1_i64);
    while kind != LimitKind::Time && enough - too_little > 1 {
        let value = too_little + step.min((enough - too_little) / 2);
        match solver::any_plan(&with(value), budget)? {
            Some(found) => (enough, plan) = (needs(&found), found),
            None => (too_little, step) = (value, step.saturating_mul(2)),
        }
    }
    // Where the proof took no search, the puzzle may be far too large to find a best plan for.
    let is_brief = crate::puzzle::obstacle(scenario).is_some();
    let best = match solver::best_plan(
        &with(enough),
        &start,
        &if is_brief { budget.brief() } else { budget.clone() },
    ) {
        Err(Stop::Effort) => None,
        best => best?,
    };
    let crossings = best.as_ref().unwrap_or(&plan).passages.len();
    Ok(Some(Repair { limit: kind, value: enough, crossings, is_optimal: best.is_some() }))
}
