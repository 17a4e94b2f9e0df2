//! `analyze`, `explain` and `walk`, which each give what they have if they are stopped.

use std::path::Path;

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::cli::fields::rule_json;
use crate::cli::input::{Input, Invalid, Loaded, is_folder};
use crate::cli::reply::Reply;
use crate::english::report;
use crate::game::RuleId;
use crate::insight::analyze::{self, Analysis, Part};
use crate::insight::difficulty::{Figures, RuleEffect, Summary};
use crate::insight::explain::{self, Explanation, Repair};
use crate::insight::walk::{self, Trials};
use crate::scenario::Scenario;
use crate::search::Budget;

/// About a million digits. The counts by distance of a crowd can run to gigabytes.
const MAX_BITS_BY_DISTANCE: u64 = 3_300_000;

pub fn analyze(input: &mut Input, file: &Path, only: &[Part], budget: &Budget) -> Result<Reply, Invalid> {
    if is_folder(file) {
        return analyze_folder(input, file, only, budget);
    }
    let Loaded { source, scenario } = input.scenario(file, "analyze")?;
    let analysis = analyze::analyze(&scenario, only, budget);
    Ok(input.shared.partial(
        analysis.stop(),
        || analysis_json(&scenario, &source.text, &analysis),
        || report::analysis(&scenario, &source.text, &analysis),
    ))
}

/// As for one puzzle, the figures get only a brief effort unless they are asked for by name.
fn analyze_folder(
    input: &mut Input,
    folder: &Path,
    only: &[Part],
    budget: &Budget,
) -> Result<Reply, Invalid> {
    if only.iter().any(|&part| part != Part::Difficulty) {
        return input.refuse("for a folder, --only takes difficulty alone");
    }
    let for_figures = if only.is_empty() { budget.brief() } else { budget.clone() };
    let puzzles = input.folder(folder)?;
    let rows: Vec<(&str, Summary)> = puzzles
        .iter()
        .map(|puzzle| (&*puzzle.id, Summary::of(&puzzle.scenario.game, budget, &for_figures)))
        .collect();
    let stop = rows.iter().find_map(|(_, Summary { crossings, figures })| {
        crossings.err().or(figures.stop().filter(|_| !only.is_empty()))
    });
    let row = |(id, Summary { crossings, figures }): &(&str, Summary)| {
        let solvable = crossings.ok().map(|crossings| crossings.is_some());
        with_figures(json!({"id": id, "solvable": solvable, "crossings": crossings.ok()}), figures)
    };
    let json = || json!({"puzzles": rows.iter().map(row).collect::<Value>()});
    Ok(input.shared.partial(stop, json, || report::pack(&rows)))
}

fn with_figures(mut fields: Value, figures: &Figures) -> Value {
    fields["distinct_plans"] = json!(figures.distinct_plans.as_ref().ok().map(BigUint::to_string));
    fields["detour"] = json!(figures.detour.ok());
    fields["luck_bits"] = json!(figures.luck_bits.ok());
    fields
}

/// A part that was not asked for has no fields, and one that was stopped has null in them.
fn analysis_json(scenario: &Scenario, text: &str, analysis: &Analysis) -> Value {
    let mut fields = json!({});
    if let Some(positions) = &analysis.positions {
        let positions = positions.as_ref().ok();
        fields["positions"] = json!(positions.map(|positions| positions.total().to_string()));
        fields["states"] = json!(positions.map(|positions| positions.states));
        let by_distance = positions
            .map(|positions| &positions.by_distance)
            .filter(|counts| counts.iter().map(BigUint::bits).sum::<u64>() <= MAX_BITS_BY_DISTANCE);
        fields["positions_by_distance"] =
            json!(by_distance.map(|counts| counts.iter().map(BigUint::to_string).collect::<Value>()));
    }
    if let Some(plans) = &analysis.plans {
        let plans = plans.as_ref().ok();
        fields["optimal_plans"] = json!(plans.map(|plans| plans.told_apart.to_string()));
        fields["optimal_plans_alike"] = json!(plans.map(|plans| plans.alike.to_string()));
    }
    if let Some(rules) = &analysis.redundant_rules {
        let rule = |&id: &RuleId| rule_json(scenario, text, id);
        fields["redundant_rules"] =
            json!(rules.as_ref().ok().map(|rules| rules.iter().map(rule).collect::<Value>()));
    }
    if let Some(figures) = &analysis.figures {
        let effect = |effect: &RuleEffect| {
            let mut fields = rule_json(scenario, text, effect.rule);
            fields["crossings"] = json!(effect.crossings);
            fields
        };
        let effects = figures.rule_effects.as_ref().ok();
        fields = with_figures(fields, figures);
        fields["rule_effects"] = json!(effects.map(|effects| effects.iter().map(effect).collect::<Value>()));
    }
    fields
}

pub fn explain(input: &mut Input, file: &Path, budget: &Budget) -> Result<Reply, Invalid> {
    let Loaded { source, scenario } = input.scenario(file, "explain")?;
    let explanation = match explain::explain(&scenario, budget) {
        Ok(explanation) => explanation,
        Err(stop) => return Ok(input.shared.stopped(stop)),
    };
    let stop = match &explanation {
        Explanation::Solvable => None,
        Explanation::Unsolvable { conflict, stopped, .. } => stopped.or(conflict.as_ref().err().copied()),
    };
    Ok(input.shared.partial(
        stop,
        || explanation_json(&scenario, &source.text, &explanation),
        || report::explanation(&scenario, &source.text, &explanation),
    ))
}

fn explanation_json(scenario: &Scenario, text: &str, explanation: &Explanation) -> Value {
    let Explanation::Unsolvable { conflict, repairs, .. } = explanation else {
        return json!({"solvable": true, "conflict": [], "repairs": []});
    };
    let conflict: Option<Value> =
        conflict.as_ref().ok().map(|rules| rules.iter().map(|&id| rule_json(scenario, text, id)).collect());
    let repairs: Value = repairs.iter().map(|repair| repair_json(scenario, repair)).collect();
    json!({"solvable": false, "conflict": conflict, "repairs": repairs})
}

fn repair_json(scenario: &Scenario, &Repair { limit, crossings, is_optimal }: &Repair) -> Value {
    let source = scenario.rule(limit.rule).limit();
    let mut fields = json!({
        "key": source.map(|source| source.key),
        "value": scenario.amount(limit),
        "crossings": crossings,
        "optimal": is_optimal,
    });
    if let Some(raft) = source.and_then(|source| source.raft) {
        fields["raft"] = json!(scenario.vessels[raft].name());
    }
    fields
}

pub fn walk(input: &mut Input, file: &Path, trials: Trials, budget: &Budget) -> Result<Reply, Invalid> {
    let Loaded { scenario, .. } = input.scenario(file, "walk")?;
    let walks = walk::walk(&scenario.game, trials, budget);
    let bar = |(length, games)| json!({"crossings": length, "count": games});
    let json = || {
        json!({
            "trials": walks.played,
            "finished": walks.finished(),
            "min": walks.length_at(0),
            "median": walks.median(),
            "mean": walks.mean(),
            "max": walks.histogram.keys().last(),
            "histogram": walks.histogram.iter().map(bar).collect::<Value>(),
            "optimum": walks.optimum.ok().flatten(),
        })
    };
    Ok(input.shared.partial(walks.stopped, json, || report::walks(&walks)))
}
