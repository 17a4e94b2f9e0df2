//! `explain`.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::fields::rule_json;
use crate::cli::input::{Input, Invalid, Loaded};
use crate::cli::reply::Reply;
use crate::english::report;
use crate::insight::explain::{self, Explanation, Repair};
use crate::scenario::Scenario;
use crate::search::Budget;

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
