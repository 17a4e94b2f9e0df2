//! The loop of the workbench: check each edit, solve after a pause, keep the answer.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{JobKind, Workspace};
use crate::base::diagnostic::Span;
use crate::game::Plan;
use crate::insight::explain::{Explanation, Repair};
use crate::load::{self, Checked, Content, Language};
use crate::sabr::{self, MAX_STAGES, Stages};
use crate::scenario::{Parameter, Scenario};
use crate::search::{Stats, Stop};
use crate::solver::{self, Interim, Solution, Verdict};
use crate::tui::checking::{CheckRequest, CheckResult};
use crate::tui::job::JobOutput;
use crate::tui::way::Way;

const PAUSE: Duration = Duration::from_millis(150);
/// A larger text is checked after the pause, not on each key.
const MAX_LIVE_BYTES: usize = 512 << 10;

#[derive(Debug)]
pub struct Solved {
    pub revision: u64,
    pub outcome: Outcome,
    pub explanation: Option<Result<Explanation, Stop>>,
    /// `None` until they are asked for.
    pub alternatives: Option<Alternatives>,
}

/// The distinct best plans.
#[derive(Debug)]
pub struct Alternatives {
    pub plans: Vec<Plan>,
    pub shown: usize,
}

#[derive(Debug)]
pub enum Outcome {
    Puzzle(Arc<Scenario>, Solution),
    Model(sabr::Answer, Stages),
    Crashed(String),
}

impl Outcome {
    pub fn stats(&self) -> Option<&Stats> {
        match self {
            Self::Puzzle(_, solution) => Some(&solution.stats),
            Self::Model(answer, _) => Some(&answer.stats),
            Self::Crashed(_) => None,
        }
    }
}

impl Workspace {
    pub fn scenario(&self) -> Option<&Arc<Scenario>> {
        if let Some(Content::Puzzle(scenario)) = &self.checked.content { Some(scenario) } else { None }
    }

    /// The answer, if it is about the text as it is now.
    pub fn current(&self) -> Option<&Solved> {
        self.solved.as_ref().filter(|solved| solved.revision == self.revision)
    }

    /// The parameters of the last valid text.
    pub fn parameters(&self) -> &[Parameter] {
        self.last_valid.as_ref().map_or(&[], |scenario| &scenario.parameters)
    }

    /// The scenario, or else a word on why `what` cannot be done.
    pub fn need_scenario(&mut self, what: &str) -> Option<Arc<Scenario>> {
        match (self.scenario().cloned(), self.language) {
            (None, Language::Sabr) => self.complain(format!("{what} does not apply to a SABR model")),
            (None, Language::Scenario) => {
                self.complain(format!("{what} needs a text with no errors; F8 goes to the next"))
            }
            (scenario, _) => return scenario,
        }
        None
    }

    /// What the solver has found so far, while it is at work. A search that ends before its first sample shows none.
    pub fn interim(&self) -> Option<Interim> {
        self.jobs.get(JobKind::Solve).filter(|running| !running.rates.is_empty())?;
        Some(self.interim.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// A best plan, if the solver has proved one.
    pub fn best_plan(&self) -> Option<&Plan> {
        match &self.current()?.outcome {
            Outcome::Puzzle(_, Solution { verdict: Ok(Verdict::Solved { plan, optimal: true }), .. }) => {
                Some(plan)
            }
            _ => None,
        }
    }

    pub fn notice_edits(&mut self) {
        if !Arc::ptr_eq(&self.checked_text, self.editor.text()) {
            self.revise();
        }
    }

    /// Whatever was running or known is now about an older puzzle.
    pub fn revise(&mut self) {
        self.checked_text = self.editor.text().clone();
        self.revision += 1;
        self.jobs.cancel_all();
        self.language = Language::of(&self.checked_text, &self.document.origin.name());
        let is_live = self.checked_text.len() <= MAX_LIVE_BYTES && !self.is_slow_to_check;
        if is_live {
            self.take_check_result(self.check_request().run());
        } else {
            self.checked = Checked::default();
        }
        self.solve_due = (!is_live || self.checked.content.is_some()).then(|| self.now + PAUSE);
    }

    fn check_request(&self) -> CheckRequest {
        CheckRequest {
            text: self.checked_text.clone(),
            language: self.language,
            overrides: self.settings.overrides.clone(),
            stages: self.settings.stages,
            parameters_before: self.parameters().to_vec(),
        }
    }

    pub fn take_check_result(&mut self, CheckResult { checked, overrides, unknown, took }: CheckResult) {
        (self.checked, self.settings.overrides) = (checked, overrides);
        self.is_slow_to_check = took > self.settings.slowest_live_check;
        if self.checked.content.is_some() {
            self.last_valid = self.scenario().cloned();
        }
        if let Some(name) = unknown {
            self.complain(format!("There is no parameter \"{name}\" to set"));
        }
    }

    pub fn solve(&mut self) {
        self.solve_due = None;
        if self.checked.content.is_none() && self.checked.diagnostics.is_empty() {
            let check_request = self.check_request();
            return self.start(JobKind::Check, move |_| JobOutput::Checked(check_request.run().into()));
        }
        let Some(content) = self.checked.content.clone() else { return };
        let (algorithm, stages) = (self.algorithm, self.settings.stages);
        // A new one, since the job that this supersedes may still write to the last.
        let shared = Arc::new(Mutex::new(Interim::default()));
        self.interim = shared.clone();
        self.start(JobKind::Solve, move |budget| match content {
            Content::Puzzle(scenario) => {
                let mut share = |interim: &Interim| {
                    *shared.lock().unwrap_or_else(PoisonError::into_inner) = interim.clone()
                };
                JobOutput::Solution(solver::solve_aloud(&scenario.game, algorithm, budget, &mut share).into())
            }
            Content::Model(model) => JobOutput::Run(sabr::solve(&model, stages, budget)),
        });
    }

    pub fn keep_outcome(&mut self, outcome: Outcome) {
        if let Outcome::Puzzle(scenario, Solution { verdict: Ok(Verdict::Unsolvable(_)), .. }) = &outcome {
            let scenario = scenario.clone();
            self.start(JobKind::Explain, move |budget| {
                JobOutput::Explanation(crate::insight::explain::explain(&scenario, budget))
            });
        }
        self.solved =
            Some(Solved { revision: self.revision, outcome, explanation: None, alternatives: None });
    }

    /// Turns a parameter, or for a model the number of stages. The text stays as it is.
    pub fn turn(&mut self, parameter: usize, way: Way) {
        let change = if way == Way::On { 1 } else { -1 };
        if let Some(Content::Model(model)) = &self.checked.content {
            let shown = match self.current().map(|solved| &solved.outcome) {
                Some(Outcome::Model(sabr::Answer { run: Ok(Some(run)), .. }, _)) => run.boards.len(),
                _ => 1,
            };
            let count =
                self.settings.stages.fixed().unwrap_or(shown).saturating_add_signed(change).min(MAX_STAGES);
            self.settings.stages =
                if count < model.fewest_stages() { Stages::Least } else { Stages::Exactly(count) };
        } else if self.language == Language::Sabr {
            self.settings.stages = Stages::Least;
        } else if let Some(Parameter { name, value, written, .. }) = self.parameters().get(parameter).cloned()
        {
            let before = self.settings.overrides.clone();
            let value = before.get(&name).unwrap_or(&value).saturating_add(change as i64);
            self.settings.overrides.insert(name.clone(), value);
            self.settings.overrides.retain(|known, _| *known != name || value != written);
            let turned = load::check(&self.checked_text, self.language, &self.settings.overrides);
            if let Some(error) = turned
                .diagnostics
                .first()
                .filter(|_| turned.content.is_none() && self.checked.content.is_some())
            {
                self.settings.overrides = before;
                return self.complain(format!("{name} cannot be {value}: {}", error.message));
            }
        }
        self.revise();
        self.solve();
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.current()?.explanation.as_ref()?.as_ref().ok()
    }

    /// Where the rules stand that together leave no plan.
    pub fn conflict(&self) -> Vec<Span> {
        match (self.explanation(), self.scenario()) {
            (Some(Explanation::Unsolvable { conflict: Ok(rules), .. }), Some(scenario)) => {
                rules.iter().map(|&rule| scenario.rule(rule).span).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn repairs(&self) -> &[Repair] {
        if let Some(Explanation::Unsolvable { repairs, .. }) = self.explanation() { repairs } else { &[] }
    }

    /// What the rule, pattern or condition under the cursor means.
    pub fn gloss(&self) -> Option<String> {
        self.scenario()?.gloss_at(self.editor.cursor())
    }
}
