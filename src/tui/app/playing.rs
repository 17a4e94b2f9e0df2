//! Play mode. After every move the solver looks ahead, so a dead end is told at once.

use super::{App, Pane, Slot};
use crate::game::Plan;
use crate::search::Stop;
use crate::solver;
use crate::tui::command::Command;
use crate::tui::event::Answer;
use crate::tui::play::{Aid, Outlook, Play};
use crate::tui::story::Story;

impl App {
    pub(super) fn start_game(&mut self) {
        let Some(scenario) = self.need_scenario("Play") else { return };
        let made = match self.current_story() {
            // At the plan's end there would be nothing left to play.
            Some(Story::Plan { plan, .. }) if self.playback.step < plan.steps.len() => {
                &plan.steps[..self.playback.step]
            }
            _ => &[],
        };
        self.game = Some(Play::new(scenario, made));
        self.playback.jump(self.playback.step);
        self.focus = Pane::River;
        self.look_ahead();
    }

    pub(super) fn end_game(&mut self) {
        self.game = None;
        self.jobs.cancel(Slot::Game);
    }

    fn look_ahead(&mut self) {
        if let Some((scenario, position)) =
            self.game.as_ref().map(|game| (game.scenario.clone(), game.position.clone()))
        {
            self.start(Slot::Game, move |budget| {
                Answer::Finish(solver::best_plan(&scenario.game, &position, budget))
            });
        }
    }

    pub(super) fn outlook_known(&mut self, finish: Result<Option<Plan>, Stop>) {
        let before =
            self.game.as_mut().map(|game| std::mem::replace(&mut game.outlook, Outlook::Known(finish)));
        if let Some(Outlook::Thinking(Some(aid))) = before {
            self.aid(aid);
        }
    }

    pub(super) fn play(&mut self, command: Command) {
        let Some(game) = &mut self.game else { return };
        let has_moved = match command {
            Command::Cross if !game.is_won() => game.cross(self.now),
            Command::Replay(way) => game.replay(way, self.now),
            Command::Point(way) => return game.point(way),
            Command::Pick => return game.toggle(game.pointer),
            Command::Destination => return game.change_to(game.other_destination()),
            Command::OtherRaft => return game.change_to(game.other_raft()),
            Command::Stay => return game.toggle_stay(),
            Command::Hint => return self.aid(Aid::Hint),
            Command::Finish => return self.aid(Aid::Finish),
            _ => return,
        };
        if has_moved {
            self.look_ahead();
        } else if let Some(rule) = self.lit_rules().first() {
            self.editor.reveal(rule.start);
        }
    }

    fn aid(&mut self, aid: Aid) {
        let Some(game) = &mut self.game else { return };
        match (game.outlook.clone(), aid) {
            (Outlook::Thinking(_), _) => game.outlook = Outlook::Thinking(Some(aid)),
            (Outlook::Known(Err(_)), _) => {
                game.outlook = Outlook::Thinking(Some(aid));
                self.look_ahead();
            }
            (Outlook::Known(Ok(None)), _) => game.remark = None,
            (Outlook::Known(Ok(Some(finish))), Aid::Hint) => {
                finish.steps.iter().take(1).for_each(|next| game.board(&next.crossing))
            }
            (Outlook::Known(Ok(Some(finish))), Aid::Finish) => {
                let (step, whole) =
                    (game.made().len(), Plan { steps: [game.made(), &finish.steps].concat() });
                let story = Story::plan(&game.scenario, whole, "your game, finished");
                self.end_game();
                self.tell(story);
                self.playback.jump(step);
                self.say(format!("The best finish takes {} more; step on to see it", finish.steps.len()));
            }
        }
    }
}
