//! The real solver's word on a written puzzle. Nothing is given out that has not passed it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::order::NumberRange;
use super::quick::Evaluation;
use crate::game::{Game, Measure, Plan, Position, Worth};
use crate::insight::analyze::{self, Part};
use crate::insight::difficulty;
use crate::load::{self, Content, Language};
use crate::scenario::{self, Format, Overrides, Scenario};
use crate::search::{Budget, Stop};
use crate::solver::{self, Algorithm, Verdict};

/// A puzzle that keeps every promise of its order.
#[derive(Clone, Debug)]
pub struct Invention {
    pub text: String,
    pub scenario: Arc<Scenario>,
    pub plan: Option<Plan>,
    pub distinct_plans: BigUint,
    pub detour: Option<i64>,
    pub luck_bits: Option<f64>,
    pub(super) positions_by_distance: Vec<BigUint>,
}

impl Invention {
    /// The same puzzle as it is given out.
    pub(super) fn written_as(self, title: &str, format: Format) -> Self {
        let old = self.scenario.title.as_deref().unwrap_or_default();
        let json = self.text.replacen(old, title, 1);
        let read = |text: &str| load(text).expect("a proved puzzle reads in either format").0;
        let text =
            scenario::convert(&json, &read(&json), format).expect("both formats have all that is invented");
        Self { scenario: read(&text), text, ..self }
    }
}

/// With whether it has no warning either.
fn load(text: &str) -> Option<(Arc<Scenario>, bool)> {
    let checked = load::check(text, Language::of(text, ""), &Overrides::new());
    let Content::Puzzle(scenario) = checked.content? else { return None };
    Some((scenario, checked.diagnostics.is_empty()))
}

/// For drafts that the quick evaluator does not know.
pub fn evaluate(text: &str, budget: &Budget) -> Result<Evaluation, Stop> {
    let Some((scenario, true)) = load(text) else { return Ok(Evaluation::default()) };
    Ok(match difficulty::distinct_plans(&scenario.game, budget)? {
        Some((Worth { cost, .. }, plans)) => {
            // The quick evaluator counts a plan and its reverse as two.
            let best_plans = u64::try_from(plans * 2_u8).unwrap_or(u64::MAX);
            Evaluation {
                crossings: Some(cost.steps as usize),
                time: cost.time,
                best_plans,
                ..Evaluation::default()
            }
        }
        None => {
            let solution = solver::solve(&scenario.game, Algorithm::Bfs, budget);
            solution.verdict?;
            Evaluation { reach: solution.stats.seen as usize, ..Evaluation::default() }
        }
    })
}

/// The same with only the cost of a best plan, which is several times quicker.
pub fn evaluate_cost(text: &str, budget: &Budget) -> Result<Evaluation, Stop> {
    let Some((scenario, true)) = load(text) else { return Ok(Evaluation::default()) };
    let plan = solver::best_plan(&scenario.game, &Position::start(&scenario.game), budget)?;
    let of = |plan: Plan| Evaluation {
        crossings: Some(plan.steps.len()),
        time: plan.time(),
        ..Evaluation::default()
    };
    Ok(plan.map(of).unwrap_or_default())
}

/// Whether the game without a rule has a better plan or more best plans. With no plan, any plan is better.
fn is_easier(eased: &Game, own: Option<(Worth, &BigUint)>, budget: &Budget) -> Result<bool, Stop> {
    let best = solver::best_plan(eased, &Position::start(eased), budget)?.map(|plan| plan.worth(eased));
    Ok(match own {
        Some((worth, plans)) if best == Some(worth) => {
            difficulty::distinct_plans(eased, budget)?.is_some_and(|(_, more)| more > *plans)
        }
        _ => best.is_some(),
    })
}

/// `None` unless a best plan has one of the `lengths`, or without those there is no plan, and every rule matters.
pub fn prove(text: String, lengths: Option<NumberRange>, budget: &Budget) -> Result<Option<Invention>, Stop> {
    let Some((scenario, true)) = load(&text) else { return Ok(None) };
    let game = &scenario.game;
    let plan = match solver::solve(game, Algorithm::Astar, budget).verdict? {
        Verdict::Solved { plan, .. } if lengths.is_some_and(|lengths| lengths.gap(plan.steps.len()) == 0) => {
            Some(plan)
        }
        Verdict::Unsolvable(_) if lengths.is_none() => None,
        Verdict::Solved { .. } | Verdict::Unsolvable(_) => return Ok(None),
    };
    let figures = difficulty::figures(game, Ok(plan.as_ref().map(|plan| plan.steps.len())), &[], budget);
    let distinct_plans = figures.distinct_plans?;
    // A solvable puzzle has a time limit only so that it looks like its twin.
    let is_for_looks =
        |rule| plan.is_some() && game.limit(rule).is_some_and(|limit| limit.measure == Measure::Time);
    for rule in analyze::deletable_rules(&scenario).into_iter().filter(|&rule| !is_for_looks(rule)) {
        if !is_easier(
            &game.without(&[rule]),
            plan.as_ref().map(|plan| (plan.worth(game), &distinct_plans)),
            budget,
        )? {
            return Ok(None);
        }
    }
    let positions =
        analyze::analyze(&scenario, &[Part::Positions], budget).positions.transpose()?.unwrap_or_default();
    let (detour, luck_bits) = (figures.detour?, figures.luck_bits?);
    Ok(Some(Invention {
        text,
        scenario,
        plan,
        distinct_plans,
        detour,
        luck_bits,
        positions_by_distance: positions.by_distance,
    }))
}
