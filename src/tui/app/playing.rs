//! Starting and ending games, keeping their results, and going on to the next puzzle.

use super::{App, Mode};
use crate::game::Plan;
use crate::library::Fingerprint;
use crate::search::Stop;
use crate::tui::Intent;
use crate::tui::catalogue::Sequel;
use crate::tui::command::GameCommand;
use crate::tui::document::Origin;
use crate::tui::event::Effect;
use crate::tui::panes::game::{GamePane, Reveal, Secrecy};
use crate::tui::panes::study::Study;
use crate::tui::question::Departure;
use crate::tui::results::PuzzleKey;
use crate::tui::target::Pane;
use crate::tui::workspace::JobKind;

impl App {
    fn start_game(&mut self, secrecy: Secrecy) {
        self.catch_up();
        let Some(scenario) = self.workspace.need_scenario("Play") else { return };
        self.river.pause();
        let made =
            if secrecy == Secrecy::Open { self.river.crossings_to_play_from(&self.workspace) } else { &[] };
        self.mode = Mode::Play(Box::new(GamePane::new(scenario, made, secrecy, &mut self.workspace)));
        // The map and the options follow a game, but would give a blind one away.
        if secrecy == Secrecy::Blind || matches!(self.study, Some(Study::Report(_) | Study::Search(_))) {
            self.close_study();
        }
        self.focus = Pane::River;
        // The next level of a pack is the next file of its folder.
        if self.workspace.document.origin.path().is_some() {
            self.workspace.effects.push(Effect::List(Some(self.catalogue.folder.clone())));
        }
    }

    pub(super) fn start_open_game(&mut self) {
        self.start_game(Secrecy::Open);
    }

    pub(super) fn start_blind_game(&mut self) {
        self.start_game(Secrecy::Blind);
    }

    pub(super) fn end_game(&mut self) {
        self.mode = Mode::Work;
        self.workspace.jobs.cancel(JobKind::Game);
    }

    /// A puzzle that changes under a player's feet must not show its plan, so the game starts again.
    pub(super) fn puzzle_changed(&mut self) {
        let Mode::Play(game) = std::mem::take(&mut self.mode) else { return };
        if game.is_blind() && self.focus != Pane::Editor && self.workspace.scenario().is_some() {
            self.start_blind_game();
            self.workspace.say("The puzzle changed, so the game starts again");
        } else {
            self.workspace.say("The puzzle changed, so the game is over");
        }
    }

    pub(super) fn play(&mut self, command: GameCommand) {
        let Mode::Play(game) = &mut self.mode else { return };
        if command == GameCommand::Cross && game.is_won() {
            return self.play_next();
        }
        let reveal = game.run(command, &mut self.workspace);
        self.reveal(reveal);
    }

    pub(super) fn lookahead_known(&mut self, finish: Result<Option<Plan>, Stop>) {
        let Mode::Play(game) = &mut self.mode else { return };
        let reveal = game.lookahead_known(finish, &mut self.workspace);
        self.reveal(reveal);
    }

    fn reveal(&mut self, reveal: Option<Reveal>) {
        let Some(Reveal { timeline, made }) = reveal else { return };
        self.workspace
            .say(format!("The best finish takes {} more; step on to see it", timeline.last_step() - made));
        self.end_game();
        self.river.show(timeline, &self.workspace);
        self.river.jump(made);
    }

    pub(super) fn tick_game(&mut self) {
        let Mode::Play(game) = &mut self.mode else { return };
        if let Some(record) = game.tick(&self.workspace) {
            let puzzle = self.puzzle_key();
            self.workspace.effects.push(Effect::KeepResult(puzzle, record));
        }
    }

    /// What a result is kept under. A built-in puzzle with edits is known by its text, as a file is.
    fn puzzle_key(&self) -> PuzzleKey {
        let workspace = &self.workspace;
        let origin = if workspace.is_dirty() { &Origin::Untitled } else { &workspace.document.origin };
        PuzzleKey::of(origin, Fingerprint::of(workspace.editor.text()))
            .with_parameters(workspace.parameters())
    }

    pub(super) fn sequel(&self) -> Sequel<'_> {
        self.catalogue.sequel(&self.workspace.document.origin)
    }

    pub(super) fn play_next(&mut self) {
        match self.sequel() {
            Sequel::Next(next) => self.leave(Departure::Open(next.origin.clone(), Intent::Play)),
            Sequel::End { .. } | Sequel::None => {
                self.workspace.say("That was the last puzzle; o opens the library")
            }
        }
    }

    /// With every level solved, or none there, the library stays open.
    pub(super) fn start_pack(&mut self) {
        if let Some(level) = self.catalogue.first_unsolved_level().map(|level| level.origin.clone()) {
            self.overlay = None;
            self.leave(Departure::Open(level, Intent::Play));
        }
    }
}
