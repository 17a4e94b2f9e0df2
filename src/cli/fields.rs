//! JSON that several commands print.

use serde_json::{Value, json};

use crate::base::decimal::Decimal;
use crate::base::diagnostic;
use crate::game::{Crossing, Location, RuleId, Whereabouts};
use crate::scenario::Scenario;
use crate::search::Stats;

pub fn move_json(scenario: &Scenario, Crossing { leg, crew, stay }: &Crossing) -> Value {
    let mut fields = json!({"from": scenario.places[leg.from], "to": scenario.places[leg.to], "crew": scenario.names(crew)});
    if let Some(name) = &scenario.vessels[leg.raft].own_name {
        fields["raft"] = json!(name);
    }
    if !stay.is_empty() {
        fields["stay"] = json!(scenario.names(stay));
    }
    fields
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
