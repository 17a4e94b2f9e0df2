//! `analyze`, `plans`, `explain` and `walk`.

use std::path::Path;

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::cli::fields::{move_json, rule_json};
use crate::cli::input::is_folder;
use crate::cli::{Context, Result, refuse};
use crate::english::report::{self, moves};
use crate::game::{Plan, RuleId};
use crate::insight::analyze::{self, Analysis, Part};
use crate::insight::difficulty::{Figures, RuleEffect, Summary};
use crate::insight::explain::{self, Explanation, Repair};
use crate::insight::walk::{self, Trials};
use crate::insight::{Telling, list_best_plans};
use crate::scenario::Scenario;
use crate::search::Coverage;

/// About a million digits. The counts by distance of a crowd can run to gigabytes.
const MAX_BITS_BY_DISTANCE: u64 = 3_300_000;

pub fn analyze(cx: &mut Context, file: &Path, only: &[Part]) -> Result {
    if is_folder(file) {
        return analyze_folder(cx, file, only);
    }
    let (scenario, source) = cx.scenario(file)?;
    let analysis = analyze::analyze(&scenario, only, cx.budget);
    cx.done(analysis.stop()).either(
        || analysis_json(&scenario, &source.text, &analysis),
        || report::analysis(&scenario, &source.text, &analysis),
    );
    Ok(())
}

/// As for one puzzle, the figures get only a brief effort unless they are asked for by name.
fn analyze_folder(cx: &mut Context, folder: &Path, only: &[Part]) -> Result {
    if only.iter().any(|&part| part != Part::Difficulty) {
        return refuse("for a folder, --only takes difficulty alone");
    }
    let for_figures = if only.is_empty() { cx.budget.brief() } else { cx.budget.clone() };
    let puzzles = cx.folder(folder)?;
    let rows: Vec<(&str, Summary)> = puzzles
        .iter()
        .map(|puzzle| (&*puzzle.id, Summary::of(&puzzle.scenario.game, cx.budget, &for_figures)))
        .collect();
    let stop = rows.iter().find_map(|(_, Summary { crossings, figures })| {
        crossings.err().or(figures.stop().filter(|_| !only.is_empty()))
    });
    let row = |(id, Summary { crossings, figures }): &(&str, Summary)| {
        let solvable = crossings.ok().map(|crossings| crossings.is_some());
        with_figures(json!({"id": id, "solvable": solvable, "crossings": crossings.ok()}), figures)
    };
    let json = || json!({"puzzles": rows.iter().map(row).collect::<Value>()});
    cx.done(stop).either(json, || report::pack(&rows));
    Ok(())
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

pub fn plans(cx: &mut Context, file: &Path, all: bool, limit: usize) -> Result {
    let (scenario, _) = cx.scenario(file)?;
    let telling = if all { Telling::EveryoneApart } else { Telling::Distinct };
    // One plan past the limit shows whether there are more.
    let mut plans = list_best_plans(&scenario.game, telling, limit + 1, cx.budget)?;
    let coverage = if plans.len() <= limit { Coverage::Complete } else { Coverage::Partial };
    plans.truncate(limit);
    let out = cx.done(None);
    if out.is_json {
        let moves =
            |plan: &Plan| Vec::from_iter(plan.steps.iter().map(|step| move_json(&scenario, &step.crossing)));
        out.list("plans", plans.iter().map(|plan| json!({"moves": moves(plan)})));
        out.field("complete", coverage == Coverage::Complete);
    } else {
        out.lines(moves::best_plans(&scenario, &plans, telling, coverage));
    }
    Ok(())
}

pub fn explain(cx: &mut Context, file: &Path) -> Result {
    let (scenario, source) = cx.scenario(file)?;
    let explanation = explain::explain(&scenario, cx.budget)?;
    let stop = match &explanation {
        Explanation::Solvable => None,
        Explanation::Unsolvable { conflict, stopped, .. } => stopped.or(conflict.as_ref().err().copied()),
    };
    cx.done(stop).either(
        || explanation_json(&scenario, &source.text, &explanation),
        || report::explanation(&scenario, &source.text, &explanation),
    );
    Ok(())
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

pub fn walk(cx: &mut Context, file: &Path, trials: Trials) -> Result {
    let (scenario, _) = cx.scenario(file)?;
    let walks = walk::walk(&scenario.game, trials, cx.budget);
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
    cx.done(walks.stopped).either(json, || report::walks(&walks));
    Ok(())
}
