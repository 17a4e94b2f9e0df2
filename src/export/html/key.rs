//! What only the teacher's copy holds: a best plan, or why there is none.

use std::time::Duration;

use serde_json::{Value, json};

use crate::english::report::{self, Reason};
use crate::english::worth;
use crate::game::{Crossing, Plan, Position};
use crate::insight::explain::{self, Explanation};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

/// Explaining takes many searches, some of puzzles far larger than the one that was asked about.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(30);

/// `search` is that for a best plan.
pub fn data(scenario: &Scenario, search: &Result<Option<Plan>, Stop>, budget: &Budget) -> Value {
    let (verdict, reasons) = match search {
        Ok(Some(plan)) => (report::best_plan(scenario, plan), Vec::new()),
        Ok(None) => ("No solution".into(), why_no_plan(scenario, budget)),
        Err(stop) => {
            let text = format!(
                "The search was stopped, since {stop}. Nothing is proved: there may be a plan, or there may be none."
            );
            ("The answer is not known".into(), vec![text.into()])
        }
    };
    let passage = |Reason { lead, items }| json!({"text": lead, "items": items.into_iter().map(|item| item.words).collect::<Value>()});
    let plan = search.as_ref().ok().and_then(Option::as_ref);
    json!({
        "verdict": verdict,
        "passages": reasons.into_iter().map(passage).collect::<Value>(),
        // For a win to be compared with.
        "best": plan.map(|plan| worth(scenario, plan.worth(&scenario.game))),
        "moves": plan.map(|plan| moves(scenario, plan)),
        // A story may say how the puzzle comes out, so it belongs to the key.
        "story": scenario.description,
    })
}

/// That there is none is proved, even if the search for the reason is stopped.
fn why_no_plan(scenario: &Scenario, budget: &Budget) -> Vec<Reason> {
    let timeout = budget.timeout.or(Some(budget.started.elapsed() + TIME_TO_EXPLAIN));
    let unknown =
        |stop| Explanation::Unsolvable { conflict: Err(stop), repairs: Vec::new(), stopped: Some(stop) };
    report::reasons(
        scenario,
        &explain::explain(scenario, &Budget { timeout, ..budget.clone() }).unwrap_or_else(unknown),
    )
}

/// Amounts are text, since a script's numbers lose digits.
fn moves(scenario: &Scenario, plan: &Plan) -> Value {
    let game = &scenario.game;
    // Only a score needs the plan to be made again.
    let mut position = game.goal.score.as_ref().map(|_| Position::start(game));
    let time = |units| scenario.time(units).map(|time| time.to_string());
    let each = |index: usize| {
        let (earlier, step) = (&plan.steps[..index], &plan.steps[index]);
        let Crossing { leg, crew, stay } = &step.crossing;
        let score = position
            .as_mut()
            .and_then(|position| position.cross(game, step.crossing.clone()).ok().and(position.score(game)));
        let changes = step.changes.iter().map(|change| json!({"index": change.index, "value": change.value}));
        json!({
            "raft": leg.raft,
            "from": leg.from,
            "to": leg.to,
            "crew": crew,
            "stay": stay,
            // Whether the next crossing is by night.
            "isNight": scenario.is_night(scenario.history_after(&plan.steps[..=index])),
            "weight": scenario.weighs_crews().then(|| scenario.load(crew).to_string()),
            "time": time(step.elapsed - earlier.last().map_or(0, |last| last.elapsed)),
            "elapsed": time(step.elapsed),
            "score": scenario.score(score).map(|score| score.to_string()),
            "changes": changes.collect::<Value>(),
        })
    };
    (0..plan.steps.len()).map(each).collect()
}
