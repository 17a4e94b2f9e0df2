//! What the river steps through: a plan, the positions nearest to a goal that cannot be reached, or the run of a model.

use std::rc::Rc;
use std::sync::Arc;

use super::Workspace;
use super::playback::Playback;
use super::solving::Outcome;
use crate::base::diagnostic::Span;
use crate::english::Fault;
use crate::english::captions::UNPROVED;
use crate::game::{Crossing, Plan, Position, Step, Whereabouts};
use crate::load::Content;
use crate::sabr::{Model, Run};
use crate::scenario::Scenario;
use crate::search::Coverage;
use crate::solver::Verdict;
use crate::tui::view::scene::IllegalCrossing;

pub enum Timeline {
    Plan {
        scenario: Arc<Scenario>,
        plan: Plan,
        /// Whose plan it is, unless it is the solver's.
        label: String,
        ending: Ending,
    },
    Nearest {
        scenario: Arc<Scenario>,
        positions: Vec<Whereabouts>,
        coverage: Coverage,
    },
    Run {
        model: Arc<Model>,
        run: Run,
        raft: Option<usize>,
    },
}

pub enum Ending {
    Goal,
    Short,
    /// One more crossing follows, which cannot be made.
    Failed(Box<FailedCrossing>),
}

pub struct FailedCrossing {
    pub fault: Fault,
    /// The one that it was tried from.
    pub position: Position,
    /// `None` if it names somebody whom the puzzle lacks.
    pub crossing: Option<Crossing>,
    pub illegal: Option<IllegalCrossing>,
    /// How many crossings the whole answer has. Those after this one cannot be shown.
    pub answer_length: usize,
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
        let game = &scenario.game;
        let reaches_goal = !plan.steps.is_empty() && Position::after(game, &plan.steps).is_goal(game);
        let ending = if reaches_goal { Ending::Goal } else { Ending::Short };
        Self::Plan { scenario: scenario.clone(), plan, label: label.into(), ending }
    }

    fn run(model: &Arc<Model>, run: Run) -> Self {
        let is_known = run.boards[0].iter().all(|&value| value < 2);
        Self::Run { raft: model.raft().filter(|_| is_known), model: model.clone(), run }
    }

    fn of_outcome(outcome: &Outcome, content: &Content) -> Option<Self> {
        match (outcome, content) {
            (Outcome::Puzzle(scenario, solution), _) => match &solution.verdict {
                Ok(Verdict::Solved { plan, .. }) => Some(Self::plan(scenario, plan.clone(), "")),
                Ok(Verdict::Unsolvable(nearest)) if nearest.positions.is_empty() => None,
                Ok(Verdict::Unsolvable(nearest)) => Some(Self::Nearest {
                    scenario: scenario.clone(),
                    positions: nearest.positions.clone(),
                    coverage: nearest.coverage,
                }),
                Err(_) => Some(Self::plan(scenario, solution.interim.plan.as_deref()?.clone(), UNPROVED)),
            },
            (Outcome::Model(answer, _), Content::Model(model)) => {
                Some(Self::run(model, answer.run.clone().ok()??))
            }
            (Outcome::Model(..) | Outcome::Failed(_), _) => None,
        }
    }

    pub fn last_step(&self) -> usize {
        match self {
            Self::Plan { plan, .. } => plan.steps.len() + usize::from(self.failure().is_some()),
            Self::Nearest { positions, .. } => positions.len().saturating_sub(1),
            Self::Run { run, .. } => run.steps.len(),
        }
    }

    pub fn failure(&self) -> Option<&FailedCrossing> {
        if let Self::Plan { ending: Ending::Failed(failure), .. } = self { Some(failure) } else { None }
    }
}

/// The timeline on show, and where in it we are.
#[derive(Default)]
pub struct River {
    pub timeline: Option<Rc<Timeline>>,
    pub playback: Playback,
    /// Whether a pane chose what is shown. The solver's plans then wait until it lets go.
    pub is_held: bool,
    /// The revision that the timeline is of.
    revision: u64,
    /// The last plan that was taken from a solver at work.
    interim: Option<Arc<Plan>>,
}

impl River {
    pub fn last_step(&self) -> usize {
        self.timeline.as_deref().map_or(0, Timeline::last_step)
    }

    pub fn jump(&mut self, step: usize) {
        self.playback.jump(step.min(self.last_step()));
    }
}

impl Workspace {
    /// The river's timeline, unless it is about an older text.
    pub fn timeline(&self) -> Option<&Timeline> {
        self.river.timeline.as_deref().filter(|_| self.river.revision == self.revision)
    }

    /// Shows another timeline, at the same step where that makes sense.
    pub fn show(&mut self, timeline: Timeline) {
        let river = &mut self.river;
        let kind = std::mem::discriminant(&timeline);
        let is_alike =
            river.timeline.replace(timeline.into()).is_some_and(|old| std::mem::discriminant(&*old) == kind);
        river.jump(if is_alike { river.playback.step } else { 0 });
        river.revision = self.revision;
        river.is_held = false;
    }

    /// Shows what the solver found, or else the start.
    pub fn show_solution(&mut self) {
        self.river.is_held = false;
        if let Some((solved, content)) = self.current().zip(self.checked.content.as_ref()) {
            self.show(
                Timeline::of_outcome(&solved.outcome, content).unwrap_or_else(|| Timeline::start(content)),
            );
        }
    }

    /// Shows a step of a plan that a pane has chosen. A game is moved only by its player, so there it boards the
    /// crew if that step is one crossing on.
    pub fn explore(&mut self, plan: Plan, step: usize, label: &str) {
        if let Some(game) = &mut self.game {
            if let Some((next, before)) = plan.steps[..step].split_last()
                && before == game.play.made()
            {
                game.play.board(&next.crossing);
            }
        } else if let Some(scenario) = self.scenario() {
            self.hold(Timeline::plan(scenario, plan, label), step);
        }
    }

    pub fn hold(&mut self, timeline: Timeline, step: usize) {
        self.show(timeline);
        self.river.jump(step);
        self.river.is_held = true;
    }

    pub fn release_river(&mut self) {
        if self.river.is_held {
            self.show_solution();
        }
    }

    pub(super) fn tick_river(&mut self) {
        if let (None, Some(content)) = (&self.river.timeline, &self.checked.content) {
            self.show(Timeline::start(content));
        }
        // Each better plan of a solver at work is shown once.
        if let Some((scenario, plan)) = self.scenario().zip(self.interim().and_then(|interim| interim.plan))
            && !self.river.is_held
            && self.river.interim.as_ref().is_none_or(|shown| !Arc::ptr_eq(shown, &plan))
        {
            self.show(Timeline::plan(scenario, Plan::clone(&plan), UNPROVED));
            self.river.interim = Some(plan);
        }
        self.river.playback.tick(self.river.last_step(), self.now);
    }

    /// The crossings up to the position on screen, of the game or else of the river.
    pub fn crossings_made(&self) -> &[Step] {
        match (&self.game, self.timeline()) {
            (Some(game), _) => game.play.made(),
            (None, Some(Timeline::Plan { plan, .. })) => {
                &plan.steps[..self.river.playback.step.min(plan.steps.len())]
            }
            (None, _) => &[],
        }
    }

    /// The rules to mark in the text: one that refuses the shown crossing, those that leave no plan, or a model's
    /// transitions that made the shown step.
    pub fn marked_rules(&self) -> Vec<Span> {
        let step = self.river.playback.step;
        match (&self.game, self.timeline()) {
            (Some(game), _) => game.play.refusing_rule().into_iter().collect(),
            (None, Some(Timeline::Run { model, run, .. })) => {
                let fired = run.steps[..step].last().into_iter().flatten();
                fired.map(|&transition| model.instances[transition].span).collect()
            }
            (None, timeline) => {
                let failure = timeline.and_then(Timeline::failure).filter(|_| step == self.river.last_step());
                self.conflict().into_iter().chain(failure.and_then(|failure| failure.fault.span)).collect()
            }
        }
    }
}
