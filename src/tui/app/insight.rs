//! The reports that take background work: explain, analyze, compare, walk and sweep.

use super::App;
use crate::english::report::{self, Report};
use crate::insight::explain::Explanation;
use crate::insight::sweep::{self, Grid};
use crate::insight::{self, analyze, compare, walk};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};
use crate::tui::job::JobOutput;
use crate::tui::panes::report::ReportPane;
use crate::tui::panes::study::Study;
use crate::tui::prompt::PromptPurpose;
use crate::tui::target::Pane;
use crate::tui::workspace::JobKind;

impl App {
    /// Opens a report that a job will fill in. The job is given the scenario and its text.
    pub(super) fn start_report(
        &mut self,
        title: &str,
        work: impl FnOnce(&Scenario, &str, &Budget) -> JobOutput + Send + 'static,
    ) {
        let Some(scenario) = self.workspace.need_scenario(title) else { return };
        let text = self.workspace.editor.text().clone();
        self.open_report(ReportPane::awaited(title));
        self.workspace.start(JobKind::Study, move |budget| work(&scenario, &text, budget));
    }

    pub(super) fn report_ready(&mut self, report: Report) {
        if let Some(Study::Report(pane)) = &mut self.study {
            pane.report = Some(report);
        }
    }

    pub(super) fn explained(&mut self, explanation: Result<Explanation, Stop>) {
        if let Some(solved) = &mut self.workspace.solved {
            solved.explanation = Some(explanation);
        }
        if let Some(rule) = self.workspace.conflict().last().filter(|_| self.focus != Pane::Editor) {
            self.workspace.editor.reveal(rule.start);
        }
    }

    pub(super) fn explain(&mut self) {
        self.start_report("Explain", |scenario, text, budget| {
            JobOutput::report_unless_stopped(
                insight::explain::explain(scenario, budget)
                    .map(|found| report::explanation(scenario, text, &found)),
            )
        });
    }

    pub(super) fn analyze(&mut self) {
        self.start_report("Analyze", |scenario, text, budget| {
            JobOutput::Report(report::analysis(scenario, text, &analyze::analyze(scenario, &[], budget)))
        });
    }

    pub(super) fn compare(&mut self) {
        self.start_report("Compare the algorithms", |scenario, _, budget| {
            JobOutput::report_unless_stopped(
                compare::compare(&scenario.game, budget).map(|runs| report::comparison(scenario, &runs)),
            )
        });
    }

    pub(super) fn walk(&mut self) {
        self.start_report("Random play", |scenario, _, budget| {
            JobOutput::Report(report::walks(&walk::walk(&scenario.game, walk::Trials::DEFAULT, budget)))
        });
    }

    pub(super) fn prompt_sweep(&mut self) {
        match self.workspace.need_scenario("Sweep").as_ref().map(|scenario| &scenario.parameters[..]) {
            None => {}
            Some([]) => self.workspace.complain("Sweep needs \"Parameters\" in the scenario"),
            Some(parameters) => {
                let ranges = parameters.iter().take(2).map(|known| {
                    format!("{}={}..{}", known.name, known.value.min(1), known.value.saturating_add(3))
                });
                self.prompt(PromptPurpose::Sweep, ranges.collect::<Vec<_>>().join(" "));
            }
        }
    }

    /// The typed ranges, and every other turned parameter at the value that it is turned to.
    fn sweep_grid(&self, typed: &str) -> Result<Grid, String> {
        let words = typed.split([' ', ',']).filter(|word| !word.is_empty());
        let mut settings: Vec<sweep::Setting> = words.map(str::parse).collect::<Result<_, _>>()?;
        for setting in &settings {
            if self.workspace.parameters().iter().all(|known| known.name != setting.name) {
                return Err(format!("there is no parameter \"{}\"", setting.name));
            }
        }
        for (name, &value) in &self.workspace.settings.overrides {
            if settings.iter().all(|setting| setting.name != *name) {
                settings.push(sweep::Setting { name: name.clone(), values: value..=value });
            }
        }
        Grid::new(settings)
    }

    pub(super) fn sweep(&mut self, typed: &str) {
        match self.sweep_grid(typed) {
            Err(why) => self.workspace.complain(format!("Cannot sweep: {why}")),
            Ok(grid) => self.start_report("Sweep", move |_, text, budget| {
                let budget =
                    Budget { timeout: budget.timeout.or(Some(compare::TIME_EACH)), ..budget.clone() };
                JobOutput::Report(report::sweep(&sweep::sweep(text, grid, &budget, |_, _| {
                    crate::search::Flow::More
                })))
            }),
        }
    }
}
