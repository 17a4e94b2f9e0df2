//! What `--trace` adds to the reply.

use std::io;

use serde_json::{Value, json};

use crate::base::words::grouped;
use crate::cli::fields::{move_json, position_json};
use crate::cli::output::Output;
use crate::english::report::{Line, moves};
use crate::game::Crossing;
use crate::insight::trace::{Branching, Fate, Trace};
use crate::scenario::Scenario;
use crate::search::{Budget, Expansion, NodeId};

/// Naming the crossings of an expansion means replaying the way to it, so only the first have them.
const MOST_NAMED: usize = 500;
const MOST_BRANCHES: usize = 50;

/// The crossings of an expansion, unless it comes too late in the trace or the budget is used up.
fn branching(scenario: &Scenario, trace: &Trace, index: usize, budget: &Budget) -> Option<Branching> {
    if index >= MOST_NAMED || budget.check().is_err() {
        return None;
    }
    trace.branching(&scenario.game, index, MOST_BRANCHES, budget).ok()
}

pub fn write_text(
    output: &mut Output,
    scenario: &Scenario,
    trace: &Trace,
    budget: &Budget,
) -> io::Result<()> {
    for index in 0..trace.recording.expansions.len() {
        output.lines([Line::Note(format!("Expansion {}", grouped(index + 1)))])?;
        output.lines(moves::expansion(
            scenario,
            trace,
            index,
            branching(scenario, trace, index, budget).as_ref(),
        ))?;
        output.lines([Line::BLANK])?;
    }
    output.lines(
        trace.recording.is_cut_short.then(|| Line::Note("The trace ends here; the search went on.".into())),
    )
}

pub fn write_json(
    output: &mut Output,
    scenario: &Scenario,
    trace: &Trace,
    budget: &Budget,
) -> io::Result<()> {
    let visit = |&node: &NodeId| visit_json(scenario, trace, node);
    let successors = |branching: Branching| -> Value {
        branching.branches.iter().map(|(crossing, fate)| successor_json(scenario, crossing, fate)).collect()
    };
    let expansion = |(index, expansion): (usize, &Expansion)| {
        let mut fields = visit(&expansion.node);
        fields["frontier"] = json!(expansion.frontier);
        fields["queue"] =
            json!((index < MOST_NAMED).then(|| expansion.head.iter().map(visit).collect::<Value>()));
        fields["successors"] = json!(branching(scenario, trace, index, budget).map(successors));
        fields
    };
    output.list("trace", trace.recording.expansions.iter().enumerate().map(expansion))?;
    output.fields(&json!({"trace_complete": !trace.recording.is_cut_short}))
}

fn visit_json(scenario: &Scenario, trace: &Trace, node: NodeId) -> Value {
    let visit = &trace.recording.visits[node as usize];
    let whereabouts = trace.whereabouts(&scenario.game, node);
    let measure = |cost| moves::measure(scenario, cost);
    json!({
        "position": position_json(scenario, &whereabouts),
        "raft": whereabouts.rafts[0].map(|place| &scenario.places[place]),
        "g": measure(visit.cost),
        "h": visit.bound.map(measure),
        "f": visit.bound.map(|bound| measure(visit.cost.plus(bound))),
    })
}

fn successor_json(scenario: &Scenario, crossing: &Crossing, fate: &Fate) -> Value {
    let mut fields = move_json(scenario, crossing);
    fields["kind"] = json!(match fate {
        Fate::New(_) => "new",
        Fate::Seen => "seen",
        Fate::Untried => "untried",
        Fate::Illegal(_) => "illegal",
    });
    fields
}
