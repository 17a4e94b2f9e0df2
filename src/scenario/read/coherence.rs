//! Checks on how the parts of a scenario fit together.

use super::Sections;
use super::cast::{Entry, Rowing};
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::words::quoted;
use crate::game::{Cycle, Game, LoadUse, Measure};
use crate::scenario::Scenario;
use crate::scenario::keys::Key;
use crate::scenario::scanner::overflow;
use crate::search::Objective;

/// When the conditions that read the crossing's index start to repeat.
pub fn cycle(scenario: &Scenario, rowing: &[Rowing], diagnostics: &mut Diagnostics) -> Cycle {
    // The weights of a scenario with errors may not fit.
    let game = &scenario.game;
    let heaviest = if diagnostics.has_errors() {
        0
    } else {
        game.weight_unit.amount(game.cast.total_weight()).ceiling()
    };
    let rowing =
        rowing.iter().map(|Rowing { condition, span }| (Cycle::of_condition(condition, heaviest), *span));
    let loads = game
        .allowed_loads
        .iter()
        .map(|loads| (Cycle::of_loads(&loads.list, heaviest), scenario.rule(loads.rule).span));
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

pub fn needs_every_weight(scenario: &Scenario) -> bool {
    scenario.weighs_crews() || scenario.night.as_ref().is_some_and(|night| night.reads_load())
}

pub fn check_weights_are_given(scenario: &Scenario, entries: &[Entry], diagnostics: &mut Diagnostics) {
    for (kind, entry) in scenario.kinds.iter().zip(entries) {
        if kind.weight.written().contains(&None) && !entry.fields.has_bad_key {
            let message = format!("{} has no \"Weight\", but a rule reads the load", quoted(&kind.name));
            diagnostics.push(Diagnostic::error(kind.span, message).help("give every entity a weight"));
        }
    }
}

/// Not after an error, which may have cost the rule that uses them.
pub fn warn_of_unused_weights(entries: &[Entry], diagnostics: &mut Diagnostics) {
    if let Some(weight) = entries.iter().find_map(|entry| entry.fields.get(Key::Weight))
        && !diagnostics.has_errors()
    {
        let warning = Diagnostic::warning(weight.key_span, "nothing uses the weights");
        diagnostics.push(warning.help("add a \"RaftMaxLoad\", or remove them"));
    }
}

pub fn check_times(
    scenario: &Scenario,
    sections: &Sections,
    entries: &[Entry],
    diagnostics: &mut Diagnostics,
) {
    const GIVE_TIMES: &str = "give entities a \"Time\", or add \"CrossingDurationsOfConfigurations\"";
    let time = entries.iter().find_map(|entry| entry.fields.get(Key::Time));
    let table = sections
        .crossing
        .get(Key::CrossingDurationsOfConfigurations)
        .filter(|_| sections.crossing.get(Key::Duration).is_none());
    if let Some((time, table)) = time.zip(table) {
        let message = format!("\"Time\" and \"{}\" cannot be used together", table.name);
        diagnostics.push(Diagnostic::error(time.key_span, message).help("keep one of them"));
    }
    if scenario.game.is_timed()
        || sections.has_bad_key()
        || entries.iter().any(|entry| entry.fields.has_bad_key)
    {
        return;
    }
    if let Some(limit) = sections.other.get(Key::TimeLimit) {
        diagnostics.push(
            Diagnostic::error(limit.key_span, "there is a time limit, but nothing takes time")
                .help(GIVE_TIMES),
        );
    }
    if let Some(minimize) =
        sections.top.get(Key::Minimize).filter(|_| scenario.game.objective == Objective::Time)
    {
        diagnostics.push(
            Diagnostic::warning(minimize.span(), "nothing takes time, so crossings are minimised")
                .help(GIVE_TIMES),
        );
    }
}

pub fn check_raft_is_constrained(
    scenario: &Scenario,
    sections: &Sections,
    entries: &[Entry],
    diagnostics: &mut Diagnostics,
) {
    let constrained = sections.crossing.has_any()
        || scenario.names_its_rafts()
        || scenario.game.guards.iter().any(|guard| guard.scope.covers_a_raft());
    let may_eat = |entry: &Entry| entry.fields.has_bad_key || entry.fields.get(Key::Eats).is_some();
    let may_have_rules =
        sections.has_bad_key() || sections.top.get(Key::Rules).is_some() || entries.iter().any(may_eat);
    let rules_may_be_lost = diagnostics.has_errors() && may_have_rules;
    if !constrained && !rules_may_be_lost {
        let span =
            sections.top.written(Key::CrossingConstraints).map(|field| field.key_span).or(sections.top.brace);
        diagnostics
            .push(Diagnostic::error(span.unwrap_or_default(), "nothing limits what the raft may carry").help(
            "add \"CrossingConstraints\": {\"RaftCapacity\": 2}, or \"RaftMaxLoad\" for a limit on weight",
        ));
    }
}
