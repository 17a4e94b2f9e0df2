//! What `--trace` adds to the reply.

use std::time::Duration;

use serde_json::{Value, json};

use crate::base::words::grouped;
use crate::cli::fields::{move_json, position_json};
use crate::cli::output::Output;
use crate::english::report::{Line, moves};
use crate::game::{Crossing, Game};
use crate::insight::trace::{Branching, Fate, Trace};
use crate::scenario::Scenario;
use crate::search::{Budget, NodeId};

/// Naming the crossings of an expansion means replaying the way to it, so only the first have them.
const MOST_NAMED: usize = 500;
const MOST_BRANCHES: usize = 50;
/// Each position in JSON names the whole cast, so 10,000 expansions of a crowd would be gigabytes.
const MOST_BYTES: usize = 16 << 20;
/// A search that was stopped has used all the time. Its trace gets this much more, and half of it for naming.
const GRACE: Duration = Duration::from_millis(300);

/// Visits the expansions that there is time and room to print. `visit` says how many bytes it has printed. Returns
/// whether those were the whole search.
fn each_expansion(
    game: &Game,
    trace: &Trace,
    budget: &Budget,
    mut visit: impl FnMut(usize, Option<Branching>) -> usize,
) -> bool {
    let with_grace =
        |grace| Budget { timeout: budget.timeout.map(|limit| limit.saturating_add(grace)), ..budget.brief() };
    let (naming, printing, mut bytes) = (with_grace(GRACE / 2), with_grace(GRACE), 0);
    for index in 0..trace.recording.expansions.len() {
        if bytes > MOST_BYTES || printing.check().is_err() {
            return false;
        }
        let is_named = index < MOST_NAMED && naming.check().is_ok();
        bytes += visit(
            index,
            is_named.then(|| trace.branching(game, index, MOST_BRANCHES, &naming).ok()).flatten(),
        );
    }
    !trace.recording.is_cut_short
}

pub fn write_text(output: &mut Output, scenario: &Scenario, trace: &Trace, budget: &Budget) {
    let is_complete = each_expansion(&scenario.game, trace, budget, |index, branching| {
        let before = output.written;
        output.lines([Line::Note(format!("Expansion {}", grouped(index + 1)))]);
        output.lines(moves::expansion(scenario, trace, index, branching.as_ref()));
        output.lines([Line::BLANK]);
        output.written - before
    });
    output.lines((!is_complete).then(|| Line::Note("The trace ends here; the search went on.".into())))
}

pub fn write_json(output: &mut Output, scenario: &Scenario, trace: &Trace, budget: &Budget) {
    let visit = |&node: &NodeId| visit_json(scenario, trace, node);
    let successors = |branching: Branching| -> Value {
        branching.branches.iter().map(|(crossing, fate)| successor_json(scenario, crossing, fate)).collect()
    };
    output.value("trace", ":[");
    let is_complete = each_expansion(&scenario.game, trace, budget, |index, branching| {
        let (expansion, before) = (&trace.recording.expansions[index], output.written);
        let mut fields = visit(&expansion.node);
        fields["frontier"] = json!(expansion.frontier);
        fields["queue"] =
            (index < MOST_NAMED).then(|| expansion.head.iter().map(visit).collect::<Value>()).into();
        fields["successors"] = branching.map(successors).into();
        output.verbatim(if index > 0 { "," } else { "" });
        output.value(fields, "");
        output.written - before
    });
    output.verbatim("],");
    output.field("trace_complete", is_complete)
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
    let mut fields = json!(move_json(scenario, crossing));
    fields["kind"] = json!(match fate {
        Fate::New(_) => "new",
        Fate::Seen => "seen",
        Fate::Untried => "untried",
        Fate::Illegal(_) => "illegal",
    });
    fields
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::insight::trace::trace;
    use crate::search::WhenFull;
    use crate::solver::Algorithm;

    #[test]
    fn nothing_more_is_printed_once_the_time_is_up() {
        let text = crate::library::find("missionaries".as_ref()).unwrap().text;
        let scenario = crate::scenario::read(text, &Default::default(), &Default::default()).unwrap();
        let (game, budget) = (scenario.game, Budget::default());
        let trace = trace(&game, Algorithm::Bfs, 100, WhenFull::GoOn, &budget);
        let printed = |budget: &Budget| {
            let mut expansions = 0;
            let is_complete = each_expansion(&game, &trace, budget, |_, _| {
                expansions += 1;
                1
            });
            (expansions, is_complete)
        };
        assert_eq!(printed(&budget), (trace.recording.expansions.len(), true));
        let late = Budget { timeout: Some(Duration::ZERO), started: budget.started - GRACE, ..budget };
        assert_eq!(printed(&late), (0, false));
    }
}
