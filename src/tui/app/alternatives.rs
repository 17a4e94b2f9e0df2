//! Going through the other best plans.

use super::App;
use crate::game::Plan;
use crate::insight::{self, Telling};
use crate::search::Stop;
use crate::solver::{Solution, Verdict};
use crate::tui::job::JobOutput;
use crate::tui::panes::study::Study;
use crate::tui::timeline::Timeline;
use crate::tui::way::Way;
use crate::tui::workspace::{Alternatives, JobKind, Outcome, Solved};

const MOST_PLANS: usize = 100;

/// In all the plans together.
const MOST_CROSSINGS: usize = 200_000;

impl App {
    pub(super) fn alternative(&mut self, way: Way) {
        let Some(scenario) = self.workspace.need_scenario("Comparing best plans") else { return };
        match self.workspace.solved.as_mut().filter(|solved| solved.revision == self.workspace.revision) {
            Some(Solved { alternatives: Some(Alternatives { plans, shown }), .. }) => {
                *shown = way.round(*shown, plans.len());
                let (plan, label) =
                    (plans[*shown].clone(), format!("best plan {} of {}", *shown + 1, plans.len()));
                if plans.len() == 1 {
                    self.workspace.say("This is the only best plan, but for swapping those who are alike or running it backwards");
                }
                // The list of an answer follows the river, and would point at this plan's crossings as its own.
                if matches!(self.study, Some(Study::Answer(_))) {
                    self.close_study();
                }
                self.river.show(Timeline::plan(&scenario, plan, &label), &self.workspace);
            }
            Some(Solved {
                outcome: Outcome::Puzzle(_, Solution { verdict: Ok(Verdict::Solved { plan, .. }), .. }),
                ..
            }) => {
                let most = (MOST_CROSSINGS / (plan.steps.len() + 1)).clamp(2, MOST_PLANS);
                self.workspace.start(JobKind::Alternatives, move |budget| {
                    JobOutput::Alternatives(insight::list_best_plans(
                        &scenario.game,
                        Telling::Distinct,
                        most,
                        budget,
                    ))
                });
            }
            _ => self.workspace.say("There is no plan to find others beside"),
        }
    }

    pub(super) fn alternatives_found(&mut self, plans: Result<Vec<Plan>, Stop>) {
        let plans = match plans {
            Ok(plans) => plans,
            Err(stop) => {
                return self.workspace.complain(format!("The other best plans are not known: {stop}"));
            }
        };
        let shown = match self.river.current(&self.workspace) {
            Some(Timeline::Plan { plan: shown, .. }) => {
                plans.iter().position(|plan| plan == shown).unwrap_or(0)
            }
            _ => 0,
        };
        if let Some(solved) = self.workspace.solved.as_mut().filter(|_| !plans.is_empty()) {
            solved.alternatives = Some(Alternatives { plans, shown });
            self.alternative(Way::On);
        }
    }
}
