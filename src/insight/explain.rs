//! Why there is no plan, and what would mend it.
//!
//! Removing a rule or raising a limit never takes a plan away, so both the rules to blame and the least limit can
//! be found by halving. The rules to blame are a minimal unsatisfiable subset, found by a deletion filter (Chinneck and
//! Dravnieks, 1991) that works in chunks, as delta debugging does (Zeller and Hildebrandt, 2002).

use crate::base::order::Order;
use crate::game::{Game, Limit, Measure, Plan, Position, RaftSet, RuleId, Step};
use crate::scenario::Scenario;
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

#[derive(Clone, Copy, Debug)]
pub struct Repair {
    /// With the least value that gives a plan.
    pub limit: Limit,
    pub crossings: usize,
    /// Whether `crossings` are those of a best plan, or only of some plan.
    pub is_optimal: bool,
}

pub fn explain(scenario: &Scenario, budget: &Budget) -> Result<Explanation, Stop> {
    let game = &scenario.game;
    if solver::any_plan(game.clone(), budget)?.is_some() {
        return Ok(Explanation::Solvable);
    }
    let (mut repairs, mut stopped) = (Vec::new(), None);
    for &limit in &game.limits {
        budget.monitor.announce("trying to ease a limit");
        match repair(game, limit, budget) {
            Ok(Some(repair)) => repairs.push((repair.limit.most as f64 / limit.most as f64, repair)),
            Ok(None) => {}
            Err(stop) => stopped = Some(stop),
        }
    }
    repairs.order_by(|(one, _), (other, _)| one.total_cmp(other));
    let repairs = repairs.into_iter().map(|(_, repair)| repair).collect();
    Ok(Explanation::Unsolvable { conflict: conflict(scenario, budget), repairs, stopped })
}

/// Takes rules away in ever smaller chunks, for as long as that leaves no plan. The rules that are kept never have a
/// plan, and the last round tries each by itself, so none of them can be spared.
///
/// If only B and C of the rules A, B, C and D conflict, then neither half can go, and the last round drops A and D.
fn conflict(scenario: &Scenario, budget: &Budget) -> Result<Vec<RuleId>, Stop> {
    let (mut kept, mut removed) = (scenario.rule_ids(), Vec::new());
    let mut chunk = kept.len();
    while chunk > 0 {
        let mut at = 0;
        while at < kept.len() {
            budget
                .monitor
                .announce(format!("narrowing down {}", crate::base::words::count(kept.len(), "rule")));
            let tried = at..kept.len().min(at + chunk);
            let relaxed = scenario.game.without(&[&removed[..], &kept[tried.clone()]].concat());
            if solver::any_plan(relaxed, budget)?.is_some() {
                at = tried.end;
            } else {
                removed.extend(kept.drain(tried));
            }
        }
        chunk /= 2;
    }
    kept.order_by_key(|&rule| scenario.rule(rule).span.start);
    Ok(kept)
}

/// The least value of a limit that a plan keeps to.
fn needed_by(plan: &Plan, measure: Measure) -> i64 {
    let most = |rafts: RaftSet, amount: fn(&Step) -> i64| {
        plan.steps.iter().filter(|step| rafts.has(step.crossing.leg.raft)).map(amount).max().unwrap_or(0)
    };
    match measure {
        Measure::Seats(rafts) => most(rafts, |step| step.crossing.crew.len() as i64),
        Measure::Load(rafts) => most(rafts, |step| step.load),
        Measure::Time => plan.time() as i64,
        Measure::Crossings => plan.steps.len() as i64,
    }
}

/// A plan that needs as little of the limit as any does.
fn plan_needing_least(
    game: &Game,
    Limit { rule, measure, most }: Limit,
    budget: &Budget,
) -> Result<Option<Plan>, Stop> {
    let unlimited = game.without(&[rule]).without_score();
    let objective = match measure {
        Measure::Time => Objective::Time,
        Measure::Crossings => Objective::Steps,
        Measure::Seats(_) | Measure::Load(_) => {
            let Some(mut plan) = solver::any_plan(unlimited, budget)? else { return Ok(None) };
            // Small steps first: the answer is usually near, and a larger raft makes a larger search.
            let (mut too_little, mut step) = (most, 1_i64);
            while let gap @ 2.. = needed_by(&plan, measure) - too_little {
                let value = too_little + step.min(gap / 2);
                match solver::any_plan(game.with_limit(rule, value), budget)? {
                    Some(found) => plan = found,
                    None => (too_little, step) = (value, step.saturating_mul(2)),
                }
            }
            return Ok(Some(plan));
        }
    };
    solver::best_plan(&Game { objective, ..unlimited }, &Position::start(game), budget)
}

fn repair(game: &Game, limit: Limit, budget: &Budget) -> Result<Option<Repair>, Stop> {
    let Some(plan) = plan_needing_least(game, limit, budget)? else { return Ok(None) };
    let limit = Limit { most: needed_by(&plan, limit.measure), ..limit };
    // Where the proof took no search, the puzzle may be far too large to find a best plan for.
    let budget = if game.obstacle().is_some() { budget.brief() } else { budget.clone() };
    let best =
        match solver::best_plan(&game.with_limit(limit.rule, limit.most), &Position::start(game), &budget) {
            Err(Stop::Effort) => None,
            best => best?,
        };
    Ok(Some(Repair {
        limit,
        crossings: best.as_ref().unwrap_or(&plan).steps.len(),
        is_optimal: best.is_some(),
    }))
}
