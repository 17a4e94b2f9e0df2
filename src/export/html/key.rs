//! What the page hides until it is asked: a best plan, or why there is none.

use std::time::Duration;

use serde::Serialize;

use crate::base::words::count;
use crate::english::describe;
use crate::english::report;
use crate::game::{Crossing, EntityId, PlaceId, Plan, Position, RaftId};
use crate::insight::explain::{self, Explanation, Repair};
use crate::scenario::Scenario;
use crate::search::{Budget, Objective, Stop};
use crate::solver;

/// Explaining takes many searches, some of puzzles far larger than the one that was asked about.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(30);

pub enum Outcome {
    Best(Plan),
    /// Proved, even if the search for the reason was stopped.
    NoPlan(Result<Explanation, Stop>),
    Stopped(Stop),
}

impl Outcome {
    /// Fails only if it is cancelled: a puzzle that is too large to solve can still be handed out.
    pub fn find(scenario: &Scenario, budget: &Budget) -> Result<Self, Stop> {
        let outcome = match solver::best_plan(&scenario.game, &Position::start(&scenario.game), budget) {
            Ok(Some(plan)) => Self::Best(plan),
            Ok(None) => {
                let timeout = budget.timeout.or(Some(budget.started.elapsed() + TIME_TO_EXPLAIN));
                Self::NoPlan(explain::explain(scenario, &Budget { timeout, ..budget.clone() }))
            }
            Err(stop) => Self::Stopped(stop),
        };
        if budget.check() == Err(Stop::Cancelled) { Err(Stop::Cancelled) } else { Ok(outcome) }
    }
}

#[derive(Serialize)]
pub struct Key<'a> {
    verdict: String,
    #[serde(rename = "passages")]
    paragraphs: Vec<Paragraph>,
    /// `None` without a plan.
    moves: Option<Vec<Move<'a>>>,
    /// It belongs to the key because a story may say how the puzzle comes out.
    story: &'a [String],
}

/// A paragraph, and the list that it leads to.
#[derive(Serialize)]
struct Paragraph {
    text: String,
    items: Vec<String>,
}

impl<T: Into<String>> From<T> for Paragraph {
    fn from(text: T) -> Self {
        Self { text: text.into(), items: Vec::new() }
    }
}

/// Amounts are text, since a script's numbers lose digits.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Move<'a> {
    raft: RaftId,
    from: PlaceId,
    to: PlaceId,
    crew: &'a [EntityId],
    stay: &'a [EntityId],
    rower: Option<EntityId>,
    is_night: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elapsed: Option<String>,
    changes: Vec<Change>,
}

#[derive(Serialize)]
struct Change {
    index: usize,
    value: u32,
}

impl<'a> Key<'a> {
    pub fn new(scenario: &'a Scenario, outcome: &'a Outcome) -> Self {
        let (verdict, paragraphs, moves) = match outcome {
            Outcome::Best(plan) => (
                format!("A best plan: {}", report::worth(scenario, plan.worth(&scenario.game))),
                vec![merit(scenario, plan).into()],
                Some((0..plan.steps.len()).map(|index| Move::new(scenario, plan, index)).collect()),
            ),
            Outcome::NoPlan(explanation) => {
                ("There is no solution".into(), reasons(scenario, explanation), None)
            }
            Outcome::Stopped(stop) => {
                let text = format!(
                    "The search was stopped, since {stop}. Nothing is proved: there may be a plan, or there may be none."
                );
                ("The answer is not known".into(), vec![text.into()], None)
            }
        };
        Self { verdict, paragraphs, moves, story: &scenario.description }
    }
}

impl<'a> Move<'a> {
    fn new(scenario: &Scenario, plan: &'a Plan, index: usize) -> Self {
        let (earlier, step) = (&plan.steps[..index], &plan.steps[index]);
        let (Crossing { leg, crew, stay }, history) = (&step.crossing, scenario.history_after(earlier));
        let time = |units| scenario.time(units).map(|time| time.to_string());
        let changes = step.changes.iter().map(|change| Change { index: change.index, value: change.value });
        Self {
            raft: leg.raft,
            from: leg.from,
            to: leg.to,
            crew,
            stay,
            rower: scenario.rower(crew, history),
            is_night: scenario.is_night(history),
            weight: scenario.weighs_crews().then(|| scenario.load(crew).to_string()),
            time: time(step.elapsed - earlier.last().map_or(0, |last| last.elapsed)),
            elapsed: time(step.elapsed),
            changes: changes.collect(),
        }
    }
}

/// In what way no plan is better.
fn merit(scenario: &Scenario, plan: &Plan) -> &'static str {
    let game = &scenario.game;
    match (game.goal.score.is_some(), game.objective == Objective::Time && game.is_timed()) {
        _ if plan.steps.is_empty() => "Nobody needs to cross.",
        (true, _) => "No plan has a higher score. Others may be as good.",
        (false, true) => "No plan takes less time. Others may be as good.",
        (false, false) => "No plan has fewer crossings. Others may be as good.",
    }
}

fn reasons(scenario: &Scenario, explanation: &Result<Explanation, Stop>) -> Vec<Paragraph> {
    let unknown = |stop| Paragraph::from(format!("Which rules are to blame is not known, since {stop}."));
    let (conflict, repairs, stopped) = match explanation {
        Ok(Explanation::Unsolvable { conflict, repairs, stopped }) => (conflict, repairs, stopped),
        Ok(Explanation::Solvable) => return Vec::new(),
        Err(stop) => return vec![unknown(stop)],
    };
    let clash = conflict.as_ref().map_or_else(unknown, |rules| Paragraph {
        text: match rules.len() {
            0 => "No rule is to blame: there is no plan even without them all. Look at who can row, the routes and the goals.",
            1 => "This rule alone leaves no plan:",
            _ => "These rules clash. Together they leave no plan, and each of them is needed for that:",
        }
        .into(),
        items: rules.iter().map(|&rule| describe::rule(scenario, rule)).collect(),
    });
    let mending = (!repairs.is_empty()).then(|| Paragraph {
        text: "The smallest change to one limit that makes a plan:".into(),
        items: repairs.iter().map(|found| repair(scenario, found)).collect(),
    });
    let rest = match stopped {
        Some(stop) => Some(format!("The search for repairs is not complete, since {stop}.").into()),
        None if repairs.is_empty() => {
            Some("No change to one limit on seats, weight, time or crossings makes a plan.".into())
        }
        None => None,
    };
    [Some(clash), mending, rest].into_iter().flatten().collect()
}

fn repair(scenario: &Scenario, repair: &Repair) -> String {
    format!(
        "If {}, {} {}.",
        describe::limit(scenario, repair.limit),
        if repair.is_optimal { "a best plan has" } else { "there is a plan of" },
        count(repair.crossings, "crossing")
    )
}
