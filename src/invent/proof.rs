//! The real solver's word on a written puzzle. Nothing is given out that has not passed it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::order::{Kind, NumberRange};
use crate::game::{Game, Measure, Plan, Position, Worth};
use crate::insight::analyze;
use crate::insight::difficulty;
use crate::load::{self, Content, Language};
use crate::scenario::{self, Format, Overrides, Scenario};
use crate::search::{Budget, Meter, Stop};
use crate::solver::{self, Algorithm, Verdict};

/// A puzzle that keeps every promise of its order.
#[derive(Clone, Debug)]
pub struct Invention {
    pub text: String,
    pub scenario: Arc<Scenario>,
    pub kinds: Vec<Kind>,
    pub plan: Option<Plan>,
    pub distinct_plans: BigUint,
    pub detour: Option<i64>,
    pub luck_bits: Option<f64>,
    pub(super) positions_by_distance: Vec<BigUint>,
    pub(super) details: Details,
}

/// What times and trips add to a state graph, which its numbers of positions do not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Details {
    /// The limit, or else the time of a best plan.
    time: u64,
    /// Only where trips are counted.
    states: Option<usize>,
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
pub fn prove(
    text: String,
    kinds: Vec<Kind>,
    lengths: Option<NumberRange>,
    unique: bool,
    budget: &Budget,
) -> Result<Option<Invention>, Stop> {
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
    if unique && distinct_plans != BigUint::from(1_u8) {
        return Ok(None);
    }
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
    let positions = analyze::count_positions(game, &Position::start(game), &mut Meter::new(budget))?;
    let (detour, luck_bits) = (figures.detour?, figures.luck_bits?);
    let details = Details {
        time: game.plan_limits().time.or(plan.as_ref().map(Plan::time)).unwrap_or(0),
        states: (!game.counters.is_empty()).then_some(positions.states),
    };
    Ok(Some(Invention {
        text,
        details,
        scenario,
        kinds,
        plan,
        distinct_plans,
        detour,
        luck_bits,
        positions_by_distance: positions.by_distance,
    }))
}
