//! How a game stands, in words.

use super::GamePane;
use crate::base::words::count;
use crate::english::report;
use crate::tui::play::{Feedback, Lookahead};
use crate::tui::view::text::{Spans, paragraph};
use crate::tui::view::theme::Tone;
use crate::tui::workspace::Workspace;

impl GamePane {
    fn result(&self, workspace: &Workspace) -> String {
        let scenario = &self.play.scenario;
        let own = self.worth();
        let hints =
            if self.hints > 0 { format!(" with {}", count(self.hints, "hint")) } else { String::new() };
        let ending = match workspace.best_plan().map(|plan| plan.worth(&scenario.game)) {
            Some(best) if best == own => ": the best possible!".into(),
            Some(best) => format!("; the best is {}.", report::worth(scenario, best)),
            None => ".".into(),
        };
        format!("✓ You did it in {}{hints}{ending}", report::worth(scenario, own))
    }

    fn invitation(&self) -> String {
        let scenario = &self.play.scenario;
        let Some(leg) = self.play.leg else { return "No route leads on.".into() };
        let raft = if scenario.names_its_rafts() {
            format!("the {} to ", scenario.vessels[leg.raft].name())
        } else {
            String::new()
        };
        format!("Pick a crew for {raft}{}, then press Enter.", scenario.places[leg.to])
    }

    pub(super) fn standing(&self, workspace: &Workspace, offer: Option<&str>, room: u16) -> Vec<Spans> {
        let play = &self.play;
        if self.is_won() {
            let offer = offer.map(|offer| paragraph(Tone::Accent, offer, room)).unwrap_or_default();
            return [paragraph(Tone::Good, &self.result(workspace), room), offer].concat();
        }
        let may_tell = !self.is_blind() || matches!(play.feedback, Some(Feedback::Hinted));
        let (tone, text) = match (&play.feedback, &play.lookahead) {
            (Some(Feedback::Refused { fault, .. }), _) => {
                (Tone::Bad, format!("✗ Refused: {}.", fault.reason))
            }
            (Some(Feedback::Hinted), Lookahead::Known(Ok(Some(finish)))) => {
                let crew = report::crew(&play.scenario, &play.crew.iter().copied().collect::<Vec<_>>());
                let left = if self.is_blind() {
                    String::new()
                } else {
                    format!("; {} to go", count(finish.steps.len(), "crossing"))
                };
                (Tone::Accent, format!("Hint: {crew}{left}."))
            }
            (_, Lookahead::Known(Ok(None))) if may_tell && play.made().is_empty() => {
                (Tone::Caution, "! This puzzle has no solution.".into())
            }
            (_, Lookahead::Known(Ok(None))) if may_tell => {
                (Tone::Caution, "! No plan is left from here. u takes a crossing back.".into())
            }
            (_, Lookahead::Known(Err(stop))) if may_tell => {
                (Tone::Caution, format!("! The way on is not known: {stop}."))
            }
            (_, Lookahead::Thinking(Some(_))) => (Tone::Faint, "Thinking…".into()),
            _ => (Tone::Faint, self.invitation()),
        };
        paragraph(tone, &text, room)
    }
}
