//! Counts positions and best plans, finds rules that change nothing, and measures the difficulty.

mod positions;
mod rules;

pub use self::positions::Positions;
pub use self::rules::deletable_rules;
use super::best_plans;
pub use super::best_plans::PlanCounts;
use super::difficulty::{self, Figures};
use crate::game::{Position, RuleId};
use crate::scenario::Scenario;
use crate::search::{Budget, Meter, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    Positions,
    Plans,
    Rules,
    Difficulty,
}

/// Each part is `None` if it was not asked for.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub positions: Option<Result<Positions, Stop>>,
    pub plans: Option<Result<PlanCounts, Stop>>,
    pub redundant_rules: Option<Result<Vec<RuleId>, Stop>>,
    pub figures: Option<Figures>,
    /// Whether the figures were asked for by name, and not merely given a brief effort.
    needs_figures: bool,
}

impl Analysis {
    pub fn stop(&self) -> Option<Stop> {
        fn of<T>(part: &Option<Result<T, Stop>>) -> Option<Stop> {
            part.as_ref()?.as_ref().err().copied()
        }
        let figures = self.figures.as_ref().filter(|_| self.needs_figures).and_then(Figures::stop);
        of(&self.positions).or(of(&self.plans)).or(of(&self.redundant_rules)).or(figures)
    }
}

/// With no `parts` it works out all of them, but gives the difficulty only a brief effort.
pub fn analyze(scenario: &Scenario, parts: &[Part], budget: &Budget) -> Analysis {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let meter = |part, activity| {
        budget.monitor.announce(activity);
        let mut meter = Meter::new(budget);
        meter.begin("breadth-first");
        (parts.is_empty() || parts.contains(&part)).then_some(meter)
    };
    // The cheapest parts come first, since they share the time.
    let plans = meter(Part::Plans, "counting best plans")
        .map(|mut meter| best_plans::count(game, &start, &mut meter));
    let positions = meter(Part::Positions, "counting positions")
        .map(|mut meter| positions::count(game, &start, &mut meter));
    let redundant_rules = meter(Part::Rules, "trying each rule")
        .map(|mut meter| rules::redundant(scenario, &start, &mut meter));
    let needs_figures = parts.contains(&Part::Difficulty);
    let figures = meter(Part::Difficulty, "measuring the difficulty").map(|_| {
        let budget = if needs_figures { budget.clone() } else { budget.brief() };
        difficulty::figures(game, difficulty::crossings(game, &budget), &deletable_rules(scenario), &budget)
    });
    Analysis { positions, plans, redundant_rules, figures, needs_figures }
}
