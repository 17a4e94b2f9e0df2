//! Asking for somebody's answer, and showing how it was judged.

use super::App;
use crate::base::encoding;
use crate::game::Position;
use crate::tui::command::RiverCommand;
use crate::tui::job::JobOutput;
use crate::tui::judging::{self, JudgedAnswer};
use crate::tui::mishap::Mishap;
use crate::tui::panes::river::Failure;
use crate::tui::panes::study::{AnswerPane, Study};
use crate::tui::prompt::{PromptPurpose, typed_path};
use crate::tui::target::Pane;
use crate::tui::timeline::Timeline;
use crate::tui::way::Way;

const TITLE: &str = "Answer";

fn output(judged: Result<JudgedAnswer, String>) -> JobOutput {
    match judged {
        Ok(judged) => JobOutput::Judged(Box::new(judged)),
        Err(why) => JobOutput::message(why),
    }
}

impl App {
    pub(super) fn prompt_answer(&mut self) {
        if self.workspace.need_scenario("Verify").is_some() {
            self.prompt(PromptPurpose::Verify, self.in_working_folder("plan.txt"));
        }
    }

    pub(super) fn verify_pasted(&mut self, answer: &str) {
        let answer = encoding::with_plain_line_ends(answer);
        self.start_report(TITLE, move |scenario, text, budget| {
            output(judging::judge(scenario, text, &answer, budget))
        });
    }

    /// What was typed is a path, or else an answer on one line.
    pub(super) fn verify_typed(&mut self, typed: &str) {
        let path = typed_path(typed);
        let typed = typed.to_owned();
        self.start_report(TITLE, move |scenario, text, budget| {
            output(judging::judge_typed(scenario, text, &typed, &path, budget))
        });
    }

    /// The river lands on the crossing that fails, or else on the last.
    pub(super) fn answer_judged(&mut self, JudgedAnswer { judgement, verdict, crossings }: JudgedAnswer) {
        let Some(scenario) = self.workspace.scenario().cloned() else { return };
        self.end_game();
        let pane = AnswerPane::new(&judgement, verdict, crossings);
        self.study = Some(Study::Answer(pane));
        self.focus = Pane::River;
        // The solver's plan refutes a claim that there is none, but would pass for the reading of an unreadable text.
        if judgement.ruling.is_claim() {
            return self.river.show_solution(&self.workspace);
        }
        let failure = judgement.failing_step().and(judgement.ruling.fault()).map(|fault| {
            let position = Position::after(&scenario.game, &judgement.plan.steps);
            let mishap = judgement
                .refused
                .clone()
                .and_then(|refused| Mishap::of(&scenario, &position, refused.crossing, refused.refusal));
            let crossing = judgement.refused.as_ref().map(|refused| refused.crossing.clone());
            Failure { fault: fault.clone(), position, crossing, mishap, answer_length: judgement.length() }
        });
        self.river.show(Timeline::plan(&scenario, judgement.plan, "the answer"), &self.workspace);
        self.river.end_with(failure);
        self.river.run(RiverCommand::Jump(Way::On), &mut self.workspace);
        self.is_exploring = true;
    }
}
