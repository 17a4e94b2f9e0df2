//! A designer's figures: how many different best plans there are, and what makes them hard to find.

use num_bigint::BigUint;

use super::best_plans::{BestPlans, Sequences};
use crate::game::{Game, Likeness, Measure, Position, RuleId, Worth};
use crate::search::{Budget, Meter, Stop};
use crate::solver::{self, Layout};

/// Each figure is worked out by itself, so one that is too costly leaves the others.
#[derive(Clone, Debug)]
pub struct Figures {
    pub distinct_plans: Result<BigUint, Stop>,
    /// The crossings that the rules add to a plan that heeds only seats and loads. `None` with no plan, as is the
    /// luck.
    pub detour: Result<Option<i64>, Stop>,
    pub luck_bits: Result<Option<f64>, Stop>,
    pub rule_effects: Result<Vec<RuleEffect>, Stop>,
}

#[derive(Clone, Copy, Debug)]
pub struct RuleEffect {
    pub rule: RuleId,
    /// Of a best plan without the rule, if there is one.
    pub crossings: Option<usize>,
}

impl Figures {
    pub fn stop(&self) -> Option<Stop> {
        let stop = self.distinct_plans.as_ref().err().or(self.detour.as_ref().err());
        stop.or(self.luck_bits.as_ref().err()).or(self.rule_effects.as_ref().err()).copied()
    }
}

/// One puzzle of many, at a glance.
#[derive(Clone, Debug)]
pub struct Summary {
    pub crossings: Result<Option<usize>, Stop>,
    pub figures: Figures,
}

impl Summary {
    pub fn of(game: &Game, for_plan: &Budget, for_figures: &Budget) -> Self {
        let crossings = crossings(game, for_plan);
        Self { crossings, figures: figures(game, crossings, &[], for_figures) }
    }
}

/// The length of a best plan, if there is one.
pub fn crossings(game: &Game, budget: &Budget) -> Result<Option<usize>, Stop> {
    Ok(solver::best_plan(game, &Position::start(game), budget)?.map(|plan| plan.steps.len()))
}

/// The worth of a best plan and how many distinct ones there are, if there is any.
pub fn distinct_plans(game: &Game, budget: &Budget) -> Result<Option<(Worth, BigUint)>, Stop> {
    let (start, mut meter) = (Position::start(game), Meter::new(budget));
    let layout = Layout::new(game, &start, Likeness::Full);
    let Some(plans) = BestPlans::of(game, &layout, &start, &mut meter)? else { return Ok(None) };
    Ok(Some((plans.best, Sequences::of(&plans, &mut meter)?.count(&mut meter)?)))
}

/// `own` is what [`crossings`] gives for the game, which the caller may know already.
pub fn figures(game: &Game, own: Result<Option<usize>, Stop>, rules: &[RuleId], budget: &Budget) -> Figures {
    let detour = own.and_then(|own| {
        let Some(own) = own else { return Ok(None) };
        let bare = game.keeping_only(|measure| matches!(measure, Measure::Seats(_) | Measure::Load(_)));
        Ok(crossings(&bare, budget)?.map(|bare| own as i64 - bare as i64))
    });
    // The figures share the time, and all the best plans can take far longer than one for each rule.
    let brief = budget.brief();
    let mut plans = PlanFigures::of(game, own, &brief);
    let each = budget.shared_among(rules.len());
    let effect = |&rule: &RuleId| {
        // A proof that takes no search never looks at the clock, and there may be thousands of rules.
        budget.check()?;
        Ok(RuleEffect { rule, crossings: crossings(&game.without(&[rule]), &each)? })
    };
    let rule_effects = rules.iter().map(effect).collect();
    if brief.effort < budget.effort
        && (plans.distinct == Err(Stop::Effort) || plans.luck_bits == Err(Stop::Effort))
    {
        plans = PlanFigures::of(game, own, budget);
    }
    Figures { distinct_plans: plans.distinct, detour, luck_bits: plans.luck_bits, rule_effects }
}

/// The figures that need every best plan.
struct PlanFigures {
    distinct: Result<BigUint, Stop>,
    luck_bits: Result<Option<f64>, Stop>,
}

impl PlanFigures {
    fn of(game: &Game, own: Result<Option<usize>, Stop>, budget: &Budget) -> Self {
        let start = Position::start(game);
        let (layout, mut meter) = (Layout::new(game, &start, Likeness::Full), Meter::new(budget));
        let best = if own == Ok(None) { Ok(None) } else { BestPlans::of(game, &layout, &start, &mut meter) };
        let found = || best.as_ref().map(Option::as_ref).map_err(|stop| *stop);
        Self {
            distinct: found().and_then(|best| {
                best.map_or(Ok(BigUint::ZERO), |best| Sequences::of(best, &mut meter)?.count(&mut meter))
            }),
            luck_bits: found().and_then(|best| best.map(|best| best.luck_bits(&mut meter)).transpose()),
        }
    }
}
