//! What the river steps through: a plan, the positions nearest to a goal that cannot be reached, or the run of a model.

use std::sync::Arc;

use crate::game::{Plan, Position, Whereabouts};
use crate::load::Content;
use crate::sabr::{Model, Run};
use crate::scenario::Scenario;

#[derive(Clone, Debug)]
pub enum Timeline {
    /// The label says whose plan it is, unless it is the solver's.
    Plan {
        scenario: Arc<Scenario>,
        plan: Plan,
        label: String,
        reaches_goal: bool,
    },
    Nearest {
        scenario: Arc<Scenario>,
        positions: Vec<Whereabouts>,
    },
    Run {
        model: Arc<Model>,
        run: Run,
        raft: Option<usize>,
    },
}

impl Timeline {
    /// Only the start, for while there is no answer.
    pub fn start(content: &Content) -> Self {
        match content {
            Content::Puzzle(scenario) => Self::plan(scenario, Plan::default(), ""),
            Content::Model(model) => {
                Self::run(model, Run { boards: vec![model.known_start()], steps: Vec::new() })
            }
        }
    }

    pub fn plan(scenario: &Arc<Scenario>, plan: Plan, label: &str) -> Self {
        let reaches_goal =
            !plan.steps.is_empty() && Position::after(&scenario.game, &plan.steps).is_goal(&scenario.game);
        Self::Plan { scenario: scenario.clone(), plan, label: label.into(), reaches_goal }
    }

    pub fn run(model: &Arc<Model>, run: Run) -> Self {
        let is_known = run.boards[0].iter().all(|&value| value < 2);
        Self::Run { raft: model.raft().filter(|_| is_known), model: model.clone(), run }
    }

    pub fn last_step(&self) -> usize {
        match self {
            Self::Plan { plan, .. } => plan.steps.len(),
            Self::Nearest { positions, .. } => positions.len().saturating_sub(1),
            Self::Run { run, .. } => run.steps.len(),
        }
    }
}
