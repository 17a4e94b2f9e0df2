//! `analyze`.

use std::path::Path;

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::cli::fields::rule_json;
use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::Reply;
use crate::english::report;
use crate::game::RuleId;
use crate::insight::analyze::{self, Analysis, Part};
use crate::insight::difficulty::RuleEffect;
use crate::scenario::Scenario;
use crate::search::Budget;

/// About a million digits. The counts by distance of a crowd can run to gigabytes.
const MAX_BITS_BY_DISTANCE: u64 = 3_300_000;

pub fn analyze(input: &mut Input, file: &Path, only: &[Part], budget: &Budget) -> Result<Reply, Invalid> {
    let Loaded { source, scenario } = input.scenario(file, "analyze")?;
    let analysis = analyze::analyze(&scenario, only, budget);
    Ok(input.shared.partial(
        analysis.stop(),
        || analysis_json(&scenario, &source.text, &analysis),
        || report::analysis(&scenario, &source.text, &analysis),
    ))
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
        fields["distinct_plans"] = json!(figures.distinct_plans.as_ref().ok().map(BigUint::to_string));
        fields["detour"] = json!(figures.detour.ok());
        fields["luck_bits"] = json!(figures.luck_bits.ok());
        fields["rule_effects"] = json!(effects.map(|effects| effects.iter().map(effect).collect::<Value>()));
    }
    fields
}
