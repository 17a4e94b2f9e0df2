//! JSON that several commands print.

use serde_json::{Value, json};

use crate::base::decimal::Decimal;
use crate::base::diagnostic;
use crate::game::{Crossing, Location, RuleId, Whereabouts};
use crate::scenario::Scenario;
use crate::search::Stats;

/// A long plan has many, so it is no `Value`.
#[derive(serde::Serialize)]
pub struct MoveJson<'a> {
    from: &'a str,
    to: &'a str,
    crew: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    raft: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stay: Vec<String>,
}

pub fn move_json<'a>(scenario: &'a Scenario, Crossing { leg, crew, stay }: &Crossing) -> MoveJson<'a> {
    MoveJson {
        from: &scenario.places[leg.from],
        to: &scenario.places[leg.to],
        crew: scenario.names(crew),
        raft: scenario.vessels[leg.raft].own_name.as_deref(),
        stay: scenario.names(stay),
    }
}

pub fn position_json(scenario: &Scenario, whereabouts: &Whereabouts) -> Value {
    let group = |(place, name)| (name, scenario.names(&whereabouts.group(Location::Place(place))));
    scenario.places.iter().enumerate().map(group).collect()
}

/// `text` is the scenario's own, in which the rule's line is counted.
pub fn rule_json(scenario: &Scenario, text: &str, id: RuleId) -> Value {
    let rule = scenario.rule(id);
    json!({"rule": rule.label, "line": diagnostic::Location::of(text, rule.span.start).line})
}

pub fn stats_json(stats: &Stats) -> Value {
    json!({
        "method": stats.method.to_string(),
        "expanded": stats.expanded,
        "generated": stats.generated,
        "frontier": stats.frontier,
        "seen": stats.seen,
        "depth": stats.depth,
        "memory_bytes": stats.memory,
        "seconds": stats.elapsed.as_secs_f64(),
    })
}

/// An object with `score` added, for a puzzle with `Maximize`.
pub fn with_score(mut object: Value, score: Option<Decimal>) -> Value {
    if let Some(score) = score {
        object["score"] = json!(score);
    }
    object
}
