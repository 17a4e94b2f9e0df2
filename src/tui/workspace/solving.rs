//! The loop of the workbench: check each edit, solve after a pause, keep the answer, and offer what would mend it.

use std::cell::Ref;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Workspace;
use super::change::{Baseline, Change};
use super::jobs::{Failure, Job, Progress};
use super::timeline::Timeline;
use crate::base::diagnostic::{Diagnostic, Fix, Span};
use crate::base::words::shortened;
use crate::game::Plan;
use crate::insight::explain::{Explanation, Repair, explain};
use crate::load::{self, Checked, Content, Language};
use crate::sabr::{self, MAX_STAGES, Stages};
use crate::scenario::{self, Format, Origin, Overrides, Parameter, Scenario};
use crate::search::{Budget, Stats};
use crate::solver::{self, Algorithm, Interim, Solution, Verdict};
use crate::tui::view::input::Direction;

const PAUSE: Duration = Duration::from_millis(150);
/// A larger text is checked after the pause, not on each key.
const MAX_LIVE_BYTES: usize = 512 << 10;

#[derive(Default)]
pub struct Solver {
    pub algorithm: Algorithm,
    /// The last answer, which may be about an older text.
    pub solved: Option<Solved>,
    /// When the pause after an edit is over.
    pub due: Option<Instant>,
    pub(super) baseline: Option<Baseline>,
    /// Whether the river shows only the cast of an unfinished text.
    is_sketching: bool,
    checked_text: Arc<str>,
    last_valid: Option<Arc<Scenario>>,
    is_slow_to_check: bool,
    checking: Option<Job<CheckResult>>,
    solving: Option<Job<Outcome>>,
    /// The running solver writes here.
    interim: Arc<Mutex<Interim>>,
}

pub struct Solved {
    revision: u64,
    pub outcome: Outcome,
    pub(super) text: Arc<str>,
    pub(super) since: Instant,
    pub(super) change: Option<Job<Change>>,
    /// Of why there is no plan.
    pub explanation: Option<Job<Explanation>>,
}

pub enum Outcome {
    Puzzle(Arc<Scenario>, Solution),
    Model(sabr::Answer, Stages),
    Failed(Failure),
}

impl Outcome {
    pub fn stats(&self) -> Option<&Stats> {
        match self {
            Self::Puzzle(_, solution) => Some(&solution.stats),
            Self::Model(answer, _) => Some(&answer.stats),
            Self::Failed(_) => None,
        }
    }
}

/// All that it takes to check the text, on any thread.
struct Check {
    text: Arc<str>,
    language: Language,
    overrides: Overrides,
    stages: Stages,
    /// Those of the last valid text.
    parameters_before: Vec<Parameter>,
    /// Whether the river shows a valid text, which a slip does not take away.
    has_picture: bool,
}

struct CheckResult {
    checked: Checked,
    /// Those that still apply. A turned parameter gives way when the text changes its value or drops it.
    overrides: Overrides,
    /// A parameter that was set, and that the text does not have.
    unknown: Option<String>,
    took: Duration,
    /// Whether the river is to show only the cast of an unfinished text, and that cast if there is one yet.
    is_sketch: bool,
    sketch: Option<Scenario>,
}

impl Check {
    fn run(mut self) -> CheckResult {
        let started = Instant::now();
        let mut checked = load::check(&self.text, self.language, &self.overrides);
        let turned = self.overrides.len();
        let unknown = self.drop_outdated_overrides(&checked);
        if self.overrides.len() < turned {
            checked = load::check(&self.text, self.language, &self.overrides);
        }
        if let Some(Content::Model(model)) = &checked.content
            && let Err(error) = model.check_stages(self.stages)
        {
            checked.content = None;
            checked.diagnostics.insert(0, error);
        }
        let is_sketch = self.language == Language::Scenario(Format::River)
            && checked.content.is_none()
            && (!self.has_picture || checked.diagnostics.iter().all(|problem| problem.is_to_do));
        let sketch = is_sketch.then(|| scenario::sketch(&self.text, &self.overrides)).flatten();
        CheckResult {
            checked,
            overrides: self.overrides,
            unknown,
            took: started.elapsed(),
            is_sketch,
            sketch,
        }
    }

    fn drop_outdated_overrides(&mut self, checked: &Checked) -> Option<String> {
        let written = match (&checked.content, self.language) {
            _ if self.overrides.is_empty() => return None,
            // A valid text need not be read a second time.
            (Some(Content::Puzzle(scenario)), _) => {
                scenario.parameters.iter().map(|known| (known.name.clone(), known.written)).collect()
            }
            (_, Language::Scenario(format)) => scenario::written_parameters(&self.text, format)?,
            (_, Language::Sabr) => Overrides::new(),
        };
        let unknown = self.overrides.keys().find(|name| !written.contains_key(*name)).cloned();
        self.overrides.retain(|name, _| {
            let before = self.parameters_before.iter().find(|known| known.name == *name);
            written.get(name).is_some_and(|&now| before.is_none_or(|before| before.written == now))
        });
        unknown
    }
}

impl Workspace {
    pub fn scenario(&self) -> Option<&Arc<Scenario>> {
        if let Some(Content::Puzzle(scenario)) = &self.checked.content { Some(scenario) } else { None }
    }

    /// The first thing that keeps the text from being solved.
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.checked.diagnostics.first().filter(|_| self.checked.content.is_none())
    }

    pub fn is_river(&self) -> bool {
        self.language == Language::Scenario(Format::River)
    }

    /// The scenario, or else a word to the user on why `what` cannot be done.
    pub fn need_scenario(&mut self, what: &str) -> Option<Arc<Scenario>> {
        match (self.scenario().cloned(), self.language) {
            (None, Language::Sabr) => self.complain(format!("{what} does not apply to a SABR model")),
            (None, _) => self.complain(format!("{what} needs a text with no errors; F8 goes to the next")),
            (scenario, _) => return scenario,
        }
        None
    }

    /// The parameters of the last valid text.
    pub fn parameters(&self) -> &[Parameter] {
        self.solver.last_valid.as_ref().map_or(&[], |scenario| &scenario.parameters)
    }

    /// The answer, if it is about the text as it is now.
    pub fn current(&self) -> Option<&Solved> {
        self.solver.solved.as_ref().filter(|solved| solved.revision == self.revision)
    }

    /// The last answer, unless a later text was valid too and was typed past before it was solved.
    pub fn last_answer(&self) -> Option<&Outcome> {
        let is_passed = |outcome: &Outcome| matches!((outcome, &self.solver.last_valid), (Outcome::Puzzle(solved, _), Some(last)) if !Arc::ptr_eq(solved, last));
        self.solver.solved.as_ref().map(|solved| &solved.outcome).filter(|outcome| !is_passed(outcome))
    }

    /// The solver's plan, and whether it is proved best.
    pub fn plan(&self) -> Option<(&Plan, bool)> {
        match &self.current()?.outcome {
            Outcome::Puzzle(_, Solution { verdict: Ok(Verdict::Solved { plan, optimal }), .. }) => {
                Some((plan, *optimal))
            }
            _ => None,
        }
    }

    /// A search that ends before its first sample never replaces the last answer on screen.
    pub fn long_search(&self) -> Option<Ref<'_, Progress>> {
        let progress = self.solver.solving.as_ref()?.progress();
        progress.filter(|progress| !progress.rates.is_empty() || self.solver.solved.is_none())
    }

    /// What a long search has found so far.
    pub fn interim(&self) -> Option<Interim> {
        self.long_search().filter(|progress| !progress.rates.is_empty())?;
        Some(self.solver.interim.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// A text that was just opened is checked at once, however large, since a game cannot start before that.
    pub(super) fn solve_afresh(&mut self) {
        self.solver = Solver { algorithm: self.solver.algorithm, ..Solver::default() };
        self.revise();
        if self.is_unchecked() {
            self.take_check(self.check().run());
        }
        self.solve();
    }

    pub(super) fn tick_solver(&mut self) {
        if !Arc::ptr_eq(&self.solver.checked_text, self.editor.text()) {
            self.revise();
        }
        if let Some(Ok(result)) = Job::take(&mut self.solver.checking) {
            self.take_check(result);
            self.solve();
        }
        if let Some(outcome) = Job::take(&mut self.solver.solving) {
            self.take_outcome(outcome.unwrap_or_else(Outcome::Failed));
        }
        if self.solver.solved.as_mut().and_then(|solved| solved.explanation.as_mut()).is_some_and(Job::poll)
            && let Some(rule) = self.conflict().last()
// The view stays with somebody who is typing.
&& !self.editor.has_keys
        {
            self.editor.reveal(rule.start);
        }
        self.solver.solved.iter_mut().flat_map(|solved| &mut solved.change).for_each(|job| _ = job.poll());
        if self.solver.due.is_some_and(|due| self.now >= due) {
            self.solve();
        }
    }

    /// Whatever was running or known is now about an older puzzle.
    pub(super) fn revise(&mut self) {
        let text = self.editor.text().clone();
        self.note_baseline(&self.solver.checked_text.clone());
        self.revision += 1;
        self.language = self.document.origin.language(&text);
        self.editor.is_nested = !self.is_river();
        let solver = &mut self.solver;
        let is_live = text.len() <= MAX_LIVE_BYTES && !solver.is_slow_to_check;
        (solver.checked_text, solver.checking, solver.solving) = (text, None, None);
        if let Some(solved) = &mut solver.solved {
            solved.explanation = None;
        }
        self.checked = Checked::default();
        if is_live {
            self.take_check(self.check().run());
        }
        self.solver.due = (!is_live || self.checked.content.is_some()).then(|| self.now + PAUSE);
    }

    fn is_unchecked(&self) -> bool {
        self.checked.content.is_none() && self.checked.diagnostics.is_empty()
    }

    fn check(&self) -> Check {
        Check {
            text: self.solver.checked_text.clone(),
            language: self.language,
            overrides: self.settings.overrides.clone(),
            stages: self.settings.stages,
            parameters_before: self.parameters().to_vec(),
            has_picture: self.river.timeline.is_some() && !self.solver.is_sketching,
        }
    }

    fn take_check(
        &mut self,
        CheckResult { checked, overrides, unknown, took, is_sketch, sketch }: CheckResult,
    ) {
        if std::mem::replace(&mut self.solver.is_sketching, is_sketch) || is_sketch {
            self.river.timeline = None;
            self.river.jump(0);
        }
        if let Some(cast) = sketch {
            self.show(Timeline::plan(&cast.into(), Plan::default(), "so far"));
        }
        (self.checked, self.settings.overrides) = (checked, overrides);
        self.solver.is_slow_to_check = took > self.settings.slowest_live_check;
        if self.checked.content.is_some() {
            self.solver.last_valid = self.scenario().cloned();
        }
        if let Some(name) = unknown {
            self.complain(format!("There is no parameter \"{name}\" to set"));
        }
    }

    pub fn solve(&mut self) {
        self.solver.due = None;
        if self.is_unchecked() {
            let check = self.check();
            self.solver.checking = Some(self.start(move |_| Ok(check.run())));
        }
        let Some(content) = self.checked.content.clone() else { return };
        let (algorithm, stages) = (self.solver.algorithm, self.settings.stages);
        // A new one, since the job that this supersedes may still write to the last.
        self.solver.interim = Arc::default();
        let shared = self.solver.interim.clone();
        let mut share =
            move |interim: &Interim| *shared.lock().unwrap_or_else(PoisonError::into_inner) = interim.clone();
        self.solve_by(move |budget| match content {
            Content::Puzzle(scenario) => {
                let solution = solver::solve_aloud(&scenario.game, algorithm, budget, &mut share);
                Outcome::Puzzle(scenario, solution)
            }
            Content::Model(model) => Outcome::Model(sabr::solve(&model, stages, budget), stages),
        });
    }

    pub fn solve_by(&mut self, work: impl FnOnce(&Budget) -> Outcome + Send + 'static) {
        self.solver.solving = Some(self.start(move |budget| Ok(work(budget))));
    }

    fn take_outcome(&mut self, outcome: Outcome) {
        let explanation = match &outcome {
            Outcome::Puzzle(scenario, Solution { verdict: Ok(Verdict::Unsolvable(_)), .. }) => {
                let scenario = scenario.clone();
                Some(self.start(move |budget| explain(&scenario, budget)))
            }
            _ => None,
        };
        let change = self.compare(&outcome);
        self.solver.solved = Some(Solved {
            revision: self.revision,
            outcome,
            text: self.solver.checked_text.clone(),
            since: self.now,
            change,
            explanation,
        });
        if !self.river.is_held {
            self.show_solution();
        }
    }

    /// Turns a parameter, or for a model the number of stages. The text stays as it is.
    pub fn turn(&mut self, parameter: usize, direction: Direction) {
        let change = direction.signed(1);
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
            let turned = load::check(self.editor.text(), self.language, &self.settings.overrides);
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
        self.current()?.explanation.as_ref()?.result()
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

    pub fn repair(&mut self, index: usize) {
        let Some((repair, scenario)) = self.repairs().get(index).copied().zip(self.scenario().cloned())
        else {
            return self.say("There is no repair to apply");
        };
        let rule = scenario.rule(repair.limit.rule);
        let value = scenario.amount(repair.limit);
        let Some(source) = rule.limit() else { return };
        let (span, text) = match &source.origin {
            Origin::Implied { span, before, after } => (*span, format!("{before}{value}{after}")),
            // Changing the parameter is neater, unless other things hang on it too.
            Origin::Parameter(index)
                if value.whole().is_some() && scenario.parameters[*index].uses.count() == 1 =>
            {
                self.settings.overrides.remove(&scenario.parameters[*index].name);
                (scenario.parameters[*index].span, value.to_string())
            }
            Origin::Parameter(_) | Origin::Written => (rule.span, value.to_string()),
        };
        self.editor.replace(span.range(), &text);
        self.revise();
        self.solve();
        let number = self.editor.line_of(self.editor.cursor());
        let line = shortened(self.editor.line(number).1.trim(), 44);
        self.say(format!("Line {} is now {line}; Ctrl+Z undoes it", number + 1));
    }

    /// The correction that the problem at the cursor suggests, or else the first that there is.
    pub fn nearest_fix(&self) -> Option<&Fix> {
        let fixable = self.checked.diagnostics.iter().filter(|problem| problem.fix.is_some());
        fixable.min_by_key(|problem| !problem.span.touches(self.editor.cursor()))?.fix.as_ref()
    }

    pub fn accept_fix(&mut self) {
        match self.nearest_fix().cloned() {
            Some(Fix { span, text }) => {
                let (cursor, is_below) = (
                    self.editor.cursor(),
                    self.editor.line_of(self.editor.cursor()) > self.editor.line_of(span.end),
                );
                self.editor.replace(span.range(), &text);
                // Whoever has gone on to a later line stays there.
                if is_below {
                    self.editor.move_to(cursor - span.range().len() + text.len());
                }
            }
            None => self.say("No problem has a correction that F4 can make"),
        }
    }
}
