//! What the state must remember of earlier crossings.

use super::cast::Rowing;
use crate::base::diagnostic::Diagnostics;
use crate::game::{AllowedLoads, Cycle, Game, LoadUse, Measure};
use crate::scenario::Scenario;
use crate::scenario::scanner::overflow;

/// When the conditions that read the crossing's index start to repeat.
pub fn cycle(scenario: &Scenario, rowing: &[Rowing], diagnostics: &Diagnostics) -> Cycle {
    // The weights of a scenario with errors may not fit.
    let game = &scenario.game;
    let total_weight = if diagnostics.has_errors() { 0 } else { game.cast.total_weight() };
    let heaviest = game.weight_unit.amount(total_weight).ceiling();
    let rowing =
        rowing.iter().map(|Rowing { condition, span }| (Cycle::of_condition(condition, heaviest), *span));
    let of_loads =
        |loads: &AllowedLoads| (Cycle::of_loads(&loads.list, heaviest), scenario.rule(loads.rule).span);
    let loads = game.allowed_loads.iter().map(of_loads);
    let cycles =
        rowing.chain(loads).filter_map(|(cycle, span)| diagnostics.keep(cycle.ok_or_else(|| overflow(span))));
    cycles.fold(Cycle::CONSTANT, Cycle::with)
}

pub fn load_use(game: &Game) -> LoadUse {
    if game.rowing.iter().any(|condition| condition.reads_load())
        || game.allowed_loads.as_ref().is_some_and(|loads| loads.list.reads_load())
    {
        LoadUse::Remembered
    } else if game.allowed_loads.is_some()
        || game.limits.iter().any(|limit| matches!(limit.measure, Measure::Load(_)))
    {
        LoadUse::Limited
    } else {
        LoadUse::Ignored
    }
}
