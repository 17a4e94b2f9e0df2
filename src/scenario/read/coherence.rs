//! Checks on how the parts of a scenario fit together.

use super::Sections;
use super::cast::Entry;
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::cycle::Cycle;
use crate::scenario::keys::Key;
use crate::scenario::scanner::overflow;
use crate::scenario::{LoadUse, Scenario};
use crate::search::Objective;
use crate::words::quoted;

/// Settles how loads and the crossing index matter, from the conditions that read them.
pub fn settle_memory(scenario: &mut Scenario, rowing_spans: &[Span], diagnostics: &mut Diagnostics) {
    let heaviest = scenario.weight_unit.amount(scenario.total_weight()).ceiling();
    let rowing = scenario
        .rowing
        .iter()
        .zip(rowing_spans)
        .map(|(condition, span)| (Cycle::of_condition(condition, heaviest), span));
    let loads = scenario.allowed_loads.iter().map(|(list, span)| (Cycle::of_loads(list, heaviest), span));
    let cycles = rowing
        .chain(loads)
        .filter_map(|(cycle, span)| diagnostics.keep(cycle.ok_or_else(|| overflow(*span))));
    scenario.cycle = cycles.fold(Cycle::CONSTANT, Cycle::with);
    scenario.load_use = if scenario.rowing.iter().any(|condition| condition.reads_load())
        || scenario.allowed_loads.as_ref().is_some_and(|loads| loads.0.reads_load())
    {
        LoadUse::Remembered
    } else if scenario.max_load.is_some() || scenario.allowed_loads.is_some() {
        LoadUse::Limited
    } else {
        LoadUse::Ignored
    };
}

pub fn check_weights(scenario: &Scenario, entries: &[Entry], summed: bool, diagnostics: &mut Diagnostics) {
    let weight = |entry: &Entry| entry.fields.get(Key::Weight).map(|field| field.key_span);
    let night_reads_load = scenario.night.as_ref().is_some_and(|night| night.reads_load());
    if scenario.weighs_crews() || night_reads_load {
        let lacking = scenario
            .kinds
            .iter()
            .zip(entries)
            .filter(|(_, entry)| weight(entry).is_none() && !entry.fields.has_bad_key);
        for (kind, _) in lacking {
            let message = format!("{} has no \"Weight\", but a rule reads the load", quoted(&kind.name));
            diagnostics.push(Diagnostic::error(kind.span, message).help("give every entity a weight"));
        }
    } else if let Some(span) =
        entries.iter().find_map(weight).filter(|_| !summed && !diagnostics.has_errors())
    {
        diagnostics.push(
            Diagnostic::warning(span, "nothing uses the weights")
                .help("add a \"RaftMaxLoad\", or remove them"),
        );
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
    if let (Some(time), Some(table)) = (time, sections.crossing.get(Key::CrossingDurationsOfConfigurations)) {
        let message = format!("\"Time\" and \"{}\" cannot be used together", table.name);
        diagnostics.push(Diagnostic::error(time.key_span, message).help("keep one of them"));
    }
    if scenario.is_timed() || sections.has_bad_key() || entries.iter().any(|entry| entry.fields.has_bad_key) {
        return;
    }
    if let Some(limit) = sections.other.get(Key::TimeLimit) {
        diagnostics.push(
            Diagnostic::error(limit.key_span, "there is a time limit, but nothing takes time")
                .help(GIVE_TIMES),
        );
    }
    if let Some(minimize) = sections.top.get(Key::Minimize).filter(|_| scenario.objective == Objective::Time)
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
    let constrained = sections.crossing.has_any() || scenario.rules.iter().any(|rule| rule.scope.raft);
    let may_eat = |entry: &Entry| entry.fields.has_bad_key || entry.fields.get(Key::Eats).is_some();
    let may_have_rules =
        sections.has_bad_key() || sections.top.get(Key::Rules).is_some() || entries.iter().any(may_eat);
    let rules_may_be_lost = diagnostics.has_errors() && may_have_rules;
    if !constrained && !rules_may_be_lost {
        let span =
            sections.top.written(Key::CrossingConstraints).map(|field| field.key_span).or(sections.top.brace);
        diagnostics.push(
            Diagnostic::error(span.unwrap_or_default(), "nothing limits what the raft may carry")
                .help("add \"CrossingConstraints\": {\"RaftCapacity\": 2}"),
        );
    }
}
