//! What only the teacher's copy holds: a best plan, or why there is none.

use std::time::Duration;

use serde::Serialize;

use crate::english::report::{self, Reason};
use crate::english::worth;
use crate::game::{Crossing, EntityId, PlaceId, Plan, Position, RaftId};
use crate::insight::explain::{self, Explanation};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};
use crate::solver;

/// Explaining takes many searches, some of puzzles far larger than the one that was asked about.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(30);

pub enum Outcome {
    Best(Plan),
    /// Proved, even if the search for the reason was stopped.
    NoPlan(Explanation),
    Stopped(Stop),
}

impl Outcome {
    pub fn find(scenario: &Scenario, budget: &Budget) -> Self {
        match solver::best_plan(&scenario.game, &Position::start(&scenario.game), budget) {
            Ok(Some(plan)) => Self::Best(plan),
            Ok(None) => {
                let timeout = budget.timeout.or(Some(budget.started.elapsed() + TIME_TO_EXPLAIN));
                let unknown = |stop| Explanation::Unsolvable {
                    conflict: Err(stop),
                    repairs: Vec::new(),
                    stopped: Some(stop),
                };
                Self::NoPlan(
                    explain::explain(scenario, &Budget { timeout, ..budget.clone() }).unwrap_or_else(unknown),
                )
            }
            Err(stop) => Self::Stopped(stop),
        }
    }
}

#[derive(Serialize)]
pub struct Key<'a> {
    verdict: String,
    #[serde(rename = "passages")]
    paragraphs: Vec<Paragraph>,
    /// The worth of a best plan, for a win to be compared with.
    best: Option<String>,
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

impl From<Reason> for Paragraph {
    fn from(Reason { lead, items }: Reason) -> Self {
        Self { text: lead, items: items.into_iter().map(|item| item.words).collect() }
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
    /// Whether the next crossing is by night.
    is_night: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elapsed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<String>,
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
            Outcome::Best(plan) => {
                (report::best_plan(scenario, plan), Vec::new(), Some(Move::all(scenario, plan)))
            }
            Outcome::NoPlan(explanation) => (
                "No solution".into(),
                report::reasons(scenario, explanation).into_iter().map(Paragraph::from).collect(),
                None,
            ),
            Outcome::Stopped(stop) => {
                let text = format!(
                    "The search was stopped, since {stop}. Nothing is proved: there may be a plan, or there may be none."
                );
                ("The answer is not known".into(), vec![Reason::from(text).into()], None)
            }
        };
        let best = match outcome {
            Outcome::Best(plan) => Some(worth(scenario, plan.worth(&scenario.game))),
            Outcome::NoPlan(_) | Outcome::Stopped(_) => None,
        };
        Self { verdict, paragraphs, best, moves, story: &scenario.description }
    }
}

impl<'a> Move<'a> {
    fn all(scenario: &Scenario, plan: &'a Plan) -> Vec<Self> {
        let game = &scenario.game;
        // Only a score needs the plan to be made again.
        let mut position = game.goal.score.as_ref().map(|_| Position::start(game));
        let each = |index: usize| {
            let score = position.as_mut().and_then(|position| {
                position.cross(game, plan.steps[index].crossing.clone()).ok().and(position.score(game))
            });
            Self::new(scenario, plan, index, score)
        };
        (0..plan.steps.len()).map(each).collect()
    }

    fn new(scenario: &Scenario, plan: &'a Plan, index: usize, score: Option<i64>) -> Self {
        let (earlier, step) = (&plan.steps[..index], &plan.steps[index]);
        let Crossing { leg, crew, stay } = &step.crossing;
        let time = |units| scenario.time(units).map(|time| time.to_string());
        let changes = step.changes.iter().map(|change| Change { index: change.index, value: change.value });
        Self {
            raft: leg.raft,
            from: leg.from,
            to: leg.to,
            crew,
            stay,
            is_night: scenario.is_night(scenario.history_after(&plan.steps[..=index])),
            weight: scenario.weighs_crews().then(|| scenario.load(crew).to_string()),
            time: time(step.elapsed - earlier.last().map_or(0, |last| last.elapsed)),
            elapsed: time(step.elapsed),
            score: scenario.score(score).map(|score| score.to_string()),
            changes: changes.collect(),
        }
    }
}
