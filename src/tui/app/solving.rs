//! The loop of the workbench: check each edit, solve after a pause, keep the answer.

use std::sync::Arc;
use std::time::Duration;

use super::{App, Slot};
use crate::diagnostic::Span;
use crate::game::Plan;
use crate::insight::explain::Explanation;
use crate::sabr::{self, MAX_STAGES, Stages};
use crate::scenario::{Parameter, Scenario};
use crate::search::Stop;
use crate::solver::{self, Solution, Verdict};
use crate::subject::{self, Checked, Language, Subject};
use crate::tui::checking::{Inspection, Inspector};
use crate::tui::command::Way;
use crate::tui::event::Answer;
use crate::tui::overlay::Overlay;
use crate::tui::play::Remark;
use crate::tui::story::Story;

const PAUSE: Duration = Duration::from_millis(150);
/// A larger text is checked after the pause, not on each key.
const MAX_LIVE_BYTES: usize = 512 << 10;

#[derive(Debug)]
pub struct Solved {
    pub revision: u64,
    pub outcome: Outcome,
    pub explanation: Option<Result<Explanation, Stop>>,
    /// The best plans once they were asked for, and which is shown.
    pub alternatives: Option<(Vec<Plan>, usize)>,
}

#[derive(Debug)]
pub enum Outcome {
    Puzzle(Arc<Scenario>, Solution),
    Model(sabr::Answer, Stages),
    Crashed(String),
}

impl App {
    pub fn scenario(&self) -> Option<&Arc<Scenario>> {
        if let Some(Subject::Puzzle(scenario)) = &self.checked.subject { Some(scenario) } else { None }
    }

    /// The answer, if it is about the text as it is now.
    pub fn current(&self) -> Option<&Solved> {
        self.solved.as_ref().filter(|solved| solved.revision == self.revision)
    }

    pub fn current_story(&self) -> Option<&Story> {
        self.story.as_ref().filter(|story| story.1 == self.revision).map(|story| &story.0)
    }

    /// The parameters of the last valid text.
    pub fn parameters(&self) -> &[Parameter] {
        let of_story = self.story.as_ref().and_then(|story| match &story.0 {
            Story::Plan { scenario, .. } | Story::Nearest { scenario, .. } => Some(scenario),
            Story::Run { .. } => None,
        });
        self.scenario().or(of_story).map_or(&[], |scenario| &scenario.parameters)
    }

    pub(super) fn notice_edits(&mut self) {
        if !Arc::ptr_eq(&self.checked_text, self.editor.text()) {
            self.revise();
        }
    }

    /// Whatever was running or known is now about an older puzzle.
    pub(super) fn revise(&mut self) {
        self.checked_text = self.editor.text().clone();
        self.revision += 1;
        self.jobs.cancel_all();
        self.overlay.take_if(|overlay| matches!(overlay, Overlay::Sheet { report: None, .. }));
        if self.game.take().is_some() {
            self.say("The puzzle changed, so the game is over");
        }
        self.language = Language::of(&self.checked_text, &self.document.origin.name());
        let is_live = self.checked_text.len() <= MAX_LIVE_BYTES && !self.is_slow_to_check;
        if is_live {
            self.inspected(self.inspector().inspect());
        } else {
            self.checked = Checked::default();
        }
        self.solve_due = (!is_live || self.checked.subject.is_some()).then(|| self.now + PAUSE);
    }

    fn inspector(&self) -> Inspector {
        Inspector {
            text: self.checked_text.clone(),
            language: self.language,
            overrides: self.settings.overrides.clone(),
            stages: self.settings.stages,
            parameters_before: self.parameters().to_vec(),
        }
    }

    pub(super) fn inspected(&mut self, Inspection { checked, overrides, unknown, took }: Inspection) {
        (self.checked, self.settings.overrides) = (checked, overrides);
        self.is_slow_to_check = took > self.settings.slowest_live_check;
        if self.checked.subject.is_some() {
            self.parameter = self.parameter.min(self.parameters().len().saturating_sub(1));
        }
        if let Some(name) = unknown {
            self.complain(format!("There is no parameter \"{name}\" to set"));
        }
    }

    pub(super) fn solve(&mut self) {
        self.solve_due = None;
        if self.checked.subject.is_none() && self.checked.diagnostics.is_empty() {
            let inspector = self.inspector();
            return self.start(Slot::Check, move |_| Answer::Checked(inspector.inspect()));
        }
        let Some(subject) = self.checked.subject.clone() else { return };
        self.story.get_or_insert_with(|| (Story::start(&subject), self.revision));
        let (algorithm, stages) = (self.algorithm, self.settings.stages);
        self.start(Slot::Solve, move |budget| match subject {
            Subject::Puzzle(scenario) => Answer::Solution(solver::solve(&scenario.game, algorithm, budget)),
            Subject::Model(model) => Answer::Run(sabr::solve(&model, stages, budget)),
        });
    }

    fn settle(&mut self, outcome: Outcome, story: Option<Story>) {
        self.solved =
            Some(Solved { revision: self.revision, outcome, explanation: None, alternatives: None });
        if let Some(story) = story.or_else(|| self.checked.subject.as_ref().map(Story::start)) {
            self.tell(story);
        }
    }

    /// Shows another story, at the same step where that makes sense.
    pub(super) fn tell(&mut self, story: Story) {
        let is_alike = self
            .story
            .as_ref()
            .is_some_and(|old| std::mem::discriminant(&old.0) == std::mem::discriminant(&story));
        self.playback.jump(if is_alike { self.playback.step.min(story.last_step()) } else { 0 });
        self.story = Some((story, self.revision));
    }

    pub(super) fn puzzle_solved(&mut self, solution: Solution) {
        let Some(scenario) = self.scenario().cloned() else { return };
        let story = match &solution.verdict {
            Ok(Verdict::Solved { plan, .. }) => Some(Story::plan(&scenario, plan.clone(), "")),
            Ok(Verdict::Unsolvable(nearest)) => {
                let (positions, explained) = (nearest.positions.clone(), scenario.clone());
                self.start(Slot::Explain, move |budget| {
                    Answer::Explanation(crate::insight::explain::explain(&explained, budget))
                });
                (!positions.is_empty()).then(|| Story::Nearest { scenario: scenario.clone(), positions })
            }
            Err(_) => None,
        };
        self.settle(Outcome::Puzzle(scenario, solution), story);
    }

    pub(super) fn model_solved(&mut self, answer: sabr::Answer) {
        let story = match (&self.checked.subject, &answer.run) {
            (Some(Subject::Model(model)), Ok(Some(run))) => Some(Story::run(model, run.clone())),
            _ => None,
        };
        self.settle(Outcome::Model(answer, self.settings.stages), story);
    }

    pub(super) fn failed(&mut self, slot: Slot, message: String) {
        self.complain(format!("{message}. Your text is safe."));
        match slot {
            Slot::Solve => self.settle(Outcome::Crashed(message), None),
            Slot::Sheet => self.overlay = None,
            Slot::Game => self.game = None,
            Slot::Check | Slot::Explain | Slot::Alternatives => {}
        }
    }

    /// Turns the chosen parameter, or for a model the number of stages. The text stays as it is.
    pub(super) fn turn(&mut self, way: Way) {
        let change = if way == Way::On { 1 } else { -1 };
        if let Some(Subject::Model(model)) = &self.checked.subject {
            let shown = self.current_story().map_or(0, Story::last_step) + 1;
            let count =
                self.settings.stages.fixed().unwrap_or(shown).saturating_add_signed(change).min(MAX_STAGES);
            self.settings.stages =
                if count < model.fewest_stages() { Stages::Least } else { Stages::Exactly(count) };
        } else if self.language == Language::Sabr {
            self.settings.stages = Stages::Least;
        } else if let Some(Parameter { name, value, written, .. }) =
            self.parameters().get(self.parameter).cloned()
        {
            let before = self.settings.overrides.clone();
            let value = before.get(&name).unwrap_or(&value).saturating_add(change as i64);
            self.settings.overrides.insert(name.clone(), value);
            self.settings.overrides.retain(|known, _| *known != name || value != written);
            let turned = subject::check(&self.checked_text, self.language, &self.settings.overrides);
            if let Some(error) = turned
                .diagnostics
                .first()
                .filter(|_| turned.subject.is_none() && self.checked.subject.is_some())
            {
                self.settings.overrides = before;
                return self.complain(format!("{name} cannot be {value}: {}", error.message));
            }
        }
        self.revise();
        self.solve();
    }

    /// The rules to mark in the editor: the one that refused a crossing, a conflict, or the transitions that fired.
    pub fn lit_rules(&self) -> Vec<Span> {
        match (
            &self.game,
            self.current().and_then(|solved| solved.explanation.as_ref()),
            self.current_story(),
        ) {
            (Some(game), ..) => {
                if let Some(Remark::Refused(fault)) = &game.remark {
                    fault.span.into_iter().collect()
                } else {
                    Vec::new()
                }
            }
            (_, Some(Ok(Explanation::Unsolvable { conflict: Ok(rules), .. })), _) => self
                .scenario()
                .iter()
                .flat_map(|scenario| rules.iter().map(|&rule| scenario.rule(rule).span))
                .collect(),
            (.., Some(Story::Run { model, run, .. })) => run.steps[..self.playback.step]
                .last()
                .into_iter()
                .flatten()
                .map(|&fired| model.instances[fired].span)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// What the rule, pattern or condition under the cursor means.
    pub fn gloss(&self) -> Option<&str> {
        let cursor = self.editor.cursor();
        self.scenario()?
            .glosses
            .iter()
            .find(|gloss| gloss.span.touches(cursor))
            .map(|gloss| gloss.words.as_str())
    }
}
