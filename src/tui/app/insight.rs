//! Explanations, repairs, other best plans, and the reports that take background work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{App, Outcome, Slot};
use crate::export::{self, Export, Failure, Format, Provenance};
use crate::game::Plan;
use crate::insight::analyze::{self, Part};
use crate::insight::explain::{Explanation, Repair};
use crate::insight::sweep::{self, Grid};
use crate::insight::{self, compare, verify, walk};
use crate::report::{self, Line, Report};
use crate::scenario::{Origin, Scenario};
use crate::search::{Budget, Stop};
use crate::solver::{Solution, Verdict};
use crate::subject::Language;
use crate::tui::command::Way;
use crate::tui::event::Answer;
use crate::tui::overlay::{Overlay, Purpose, Question, Reply};
use crate::tui::story::Story;
use crate::{encoding, files};

fn only(report: Result<Report, Stop>) -> Answer {
    Answer::Report(report.unwrap_or_else(|stop| vec![Line::Heading(format!("Stopped: {stop}"))]), None)
}

fn message(text: String) -> Answer {
    only(Ok(vec![Line::Text(text)]))
}

impl App {
    /// The scenario, or else a word on why `what` cannot be done.
    pub(super) fn need_scenario(&mut self, what: &str) -> Option<Arc<Scenario>> {
        match (self.scenario().cloned(), self.language) {
            (None, Language::Sabr) => self.complain(format!("{what} does not apply to a SABR model")),
            (None, Language::Scenario) => {
                self.complain(format!("{what} needs a text with no errors; F8 goes to the next"))
            }
            (scenario, _) => return scenario,
        }
        None
    }

    fn start_sheet(
        &mut self,
        title: &str,
        work: impl FnOnce(&Scenario, &str, &Budget) -> Answer + Send + 'static,
    ) {
        let Some(scenario) = self.need_scenario(title) else { return };
        let text = self.editor.text().clone();
        self.overlay = Some(Overlay::Sheet { title: title.into(), report: None, scroll: 0 });
        self.start(Slot::Sheet, move |budget| work(&scenario, &text, budget));
    }

    pub(super) fn report_ready(&mut self, ready: Report, plan: Option<Plan>) {
        if let Some(Overlay::Sheet { report: report @ None, .. }) = &mut self.overlay {
            *report = Some(ready);
        }
        if let Some((plan, scenario)) = plan.zip(self.scenario().cloned()) {
            self.end_game();
            self.tell(Story::plan(&scenario, plan, "the verified plan"));
            self.playback.jump(self.last_step());
        }
    }

    pub(super) fn explained(&mut self, explanation: Result<Explanation, Stop>) {
        if let Some(solved) = &mut self.solved {
            solved.explanation = Some(explanation);
        }
        if let Some(rule) = self.lit_rules().last().filter(|_| self.focus != super::Pane::Editor) {
            self.editor.reveal(self.editor.line(self.editor.row_of(rule.start)).0);
        }
    }

    pub(super) fn explain(&mut self) {
        self.start_sheet("Explain", |scenario, text, budget| {
            only(
                insight::explain::explain(scenario, budget)
                    .map(|found| report::explanation(scenario, text, &found)),
            )
        });
    }

    pub fn repairs(&self) -> &[Repair] {
        match self.current().and_then(|solved| solved.explanation.as_ref()) {
            Some(Ok(Explanation::Unsolvable { repairs, .. })) => repairs,
            _ => &[],
        }
    }

    pub(super) fn repair(&mut self, index: usize) {
        let Some((repair, scenario)) = self.repairs().get(index).copied().zip(self.scenario().cloned())
        else {
            return self.say("There is no repair to apply");
        };
        let (rule, value) = (scenario.rule(repair.limit.rule), scenario.amount(repair.limit));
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
        self.say(format!("{}; Ctrl+Z undoes it", report::repair(&scenario, &repair)));
    }

    pub(super) fn alternative(&mut self, way: Way) {
        let Some(scenario) = self.need_scenario("Comparing best plans") else { return };
        match self.solved.as_mut().filter(|solved| solved.revision == self.revision) {
            Some(super::Solved { alternatives: Some((plans, shown)), .. }) => {
                *shown = way.round(*shown, plans.len());
                let (plan, label) =
                    (plans[*shown].clone(), format!("best plan {} of {}", *shown + 1, plans.len()));
                if plans.len() == 1 {
                    self.say("This is the only best plan, but for swapping those who are alike");
                }
                self.tell(Story::plan(&scenario, plan, &label));
            }
            Some(super::Solved {
                outcome: Outcome::Puzzle(_, Solution { verdict: Ok(Verdict::Solved { .. }), .. }),
                ..
            }) => {
                self.start(Slot::Alternatives, move |budget| {
                    Answer::Alternatives(insight::alternatives(&scenario.game, budget))
                });
            }
            _ => self.say("There is no plan to find others beside"),
        }
    }

    pub(super) fn alternatives_found(&mut self, plans: Result<Vec<Plan>, Stop>) {
        let plans = match plans {
            Ok(plans) => plans,
            Err(stop) => return self.complain(format!("The other best plans are not known: {stop}")),
        };
        let is_shown = |plan: &Plan| matches!(self.current_story(), Some(Story::Plan { plan: shown, .. }) if shown == plan);
        let shown = plans.iter().position(is_shown).unwrap_or(0);
        if let Some(solved) = self.solved.as_mut().filter(|_| !plans.is_empty()) {
            solved.alternatives = Some((plans, shown));
            self.alternative(Way::On);
        }
    }

    pub(super) fn analyze(&mut self) {
        self.start_sheet("Analyze", |scenario, text, budget| {
            only(Ok(report::analysis(scenario, text, &analyze::analyze(scenario, &Part::ALL, budget))))
        });
    }

    pub(super) fn compare(&mut self) {
        self.start_sheet("Compare the algorithms", |scenario, _, budget| {
            only(compare::compare(&scenario.game, budget).map(|runs| report::comparison(scenario, &runs)))
        });
    }

    pub(super) fn walk(&mut self) {
        self.start_sheet("Random play", |scenario, _, budget| {
            only(Ok(report::walks(&walk::walk(&scenario.game, walk::Trials::DEFAULT, budget))))
        });
    }

    pub(super) fn prompt_sweep(&mut self) {
        match self.need_scenario("Sweep").as_ref().map(|scenario| &scenario.parameters[..]) {
            None => {}
            Some([]) => self.complain("Sweep needs \"Parameters\" in the scenario"),
            Some(parameters) => {
                let ranges = parameters.iter().take(2).map(|known| {
                    format!("{}={}..{}", known.name, known.value.min(1), known.value.saturating_add(3))
                });
                self.prompt(Purpose::Sweep, ranges.collect::<Vec<_>>().join(" "));
            }
        }
    }

    pub(super) fn sweep(&mut self, typed: &str) {
        let settings = typed
            .split([' ', ','])
            .filter(|word| !word.is_empty())
            .map(str::parse)
            .collect::<Result<Vec<sweep::Setting>, _>>();
        let grid = settings.and_then(|mut settings| {
            if let Some(unknown) = settings
                .iter()
                .find(|setting| self.parameters().iter().all(|known| known.name != setting.name))
            {
                return Err(format!("there is no parameter \"{}\"", unknown.name));
            }
            let turned = self
                .settings
                .overrides
                .iter()
                .filter(|(name, _)| settings.iter().all(|setting| setting.name != **name));
            settings.extend(
                turned
                    .map(|(name, &value)| sweep::Setting { name: name.clone(), values: value..=value })
                    .collect::<Vec<_>>(),
            );
            Grid::new(settings)
        });
        match grid {
            Err(why) => self.complain(format!("Cannot sweep: {why}")),
            Ok(grid) => self.start_sheet("Sweep", move |_, text, budget| {
                let budget =
                    Budget { timeout: budget.timeout.or(Some(compare::TIME_EACH)), ..budget.clone() };
                only(Ok(report::sweep(&sweep::sweep(text, grid, &budget, |_, _| crate::search::Flow::More))))
            }),
        }
    }

    pub(super) fn verify(&mut self, path: PathBuf) {
        self.start_sheet("Verify", move |scenario, text, budget| match read_plan(&path) {
            Err(why) => message(format!("Cannot read {}: {why}", path.display())),
            Ok(proposals) => match verify::verify(scenario, &proposals, budget) {
                Ok(judgement) => {
                    Answer::Report(report::judgement(scenario, text, &judgement), Some(judgement.plan))
                }
                Err(stop) => only(Err(stop)),
            },
        });
    }

    pub(super) fn prompt_export(&mut self, format: Format) {
        let ending = match format {
            Format::Pddl => "-pddl",
            Format::Dot => ".dot",
            Format::Html => ".html",
        };
        if self.need_scenario("Export").is_some() {
            self.prompt(Purpose::Export(format), self.beside_shelf(&(self.stem() + ending)));
        }
    }

    fn stem(&self) -> String {
        Path::new(&self.document.origin.name()).file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn ask_before_export(&mut self, format: Format, path: PathBuf) {
        self.overlay = Some(Overlay::Question(Question::OverwriteExport(format, path)));
    }

    pub(super) fn export(&mut self, format: Format, path: PathBuf, overwrite: Reply) {
        let (name, source) = (self.stem(), self.document.origin.path().map(PathBuf::from));
        self.start_sheet("Export", move |scenario, _, budget| {
            let targets = Export::targets(format, &path);
            if targets
                .iter()
                .any(|target| source.as_ref().is_some_and(|source| files::are_same(source, target)))
            {
                return message("That is the scenario itself; choose another name.".into());
            }
            if overwrite == Reply::No && targets.iter().any(|target| target.exists()) {
                return Answer::WouldOverwrite(format, path);
            }
            let provenance = Provenance { name: &name, folder: source.as_deref().map(files::folder_of) };
            match export::export(scenario, format, provenance, budget).and_then(|export| export.save(&path)) {
                Ok(written) => only(Ok(written
                    .iter()
                    .map(|file| Line::Text(format!("Wrote {}", file.display())))
                    .collect())),
                Err(Failure::Refused(why)) => message(crate::words::capitalized(&why)),
                Err(Failure::Stopped(stop)) => only(Err(stop)),
            }
        });
    }
}

fn read_plan(path: &Path) -> Result<Vec<insight::Proposal>, String> {
    let bytes = files::read(path, insight::MAX_PLAN_BYTES)
        .map_err(|error| error.to_string())?
        .ok_or("there is no such file")?;
    let text = encoding::decode(&bytes, insight::MAX_PLAN_BYTES)
        .map_err(|fault| fault.diagnostic.placed_in(&fault.readable))?
        .text;
    insight::read_plan(&text).map_err(|error| error.placed_in(&text))
}
