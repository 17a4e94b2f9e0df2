//! What each command does, and when it is on offer.

use super::{App, Pane};
use crate::diagnostic::Diagnostic;
use crate::encoding::{MAX_FILE_BYTES, with_plain_line_ends};
use crate::solver::Algorithm;
use crate::subject::Language;
use crate::tui::command::{BINDINGS, Binding, Command, Context, Way};
use crate::tui::document::Origin;
use crate::tui::editor::{self, Stroke};
use crate::tui::event::{Effect, RecoveryTask};
use crate::tui::overlay::{Departure, Overlay, Picker, Purpose, Reply};

impl App {
    /// The bindings that apply now, those that win a shared key first.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        let is_playing = self.game.is_some() && self.focus == Pane::River;
        BINDINGS.iter().filter(move |binding| match (binding.context, binding.command) {
            (Context::Editor, Command::Copy) => {
                self.focus == Pane::Editor && self.editor.selection().is_some()
            }
            (Context::Editor, _) => self.focus == Pane::Editor,
            (
                Context::OutsideEditor,
                Command::Step(_) | Command::Jump(_) | Command::Animate | Command::Play,
            ) if self.game.is_some() => false,
            (Context::OutsideEditor, _) => self.focus != Pane::Editor,
            (Context::SolverPane, _) => {
                self.focus == Pane::Solver
                    && (self.language == Language::Sabr || !self.parameters().is_empty())
            }
            (Context::Game, _) => is_playing,
            (Context::Anywhere, _) => true,
        })
    }

    /// Whether a command is worth room in the hint bar.
    pub fn suggests(&self, command: Command) -> bool {
        match command {
            Command::Repair => !self.repairs().is_empty(),
            Command::Cancel => {
                self.jobs.get(super::Slot::Solve).is_some_and(|running| !running.rates.is_empty())
            }
            Command::NextProblem => !self.checked.diagnostics.is_empty(),
            Command::Save => self.focus == Pane::Editor || self.has_unsaved_text(),
            Command::History(_) | Command::Zoom => self.focus == Pane::Editor,
            Command::NextParameter => self.parameters().len() > 1,
            Command::Destination => self.game.as_ref().is_some_and(|game| game.other_destination().is_some()),
            Command::OtherRaft => self.game.as_ref().is_some_and(|game| game.other_raft().is_some()),
            Command::Stay => self.game.as_ref().is_some_and(|game| game.may_stay()),
            Command::Play => self.language == Language::Scenario,
            _ => true,
        }
    }

    pub(super) fn run(&mut self, command: Command) {
        match command {
            Command::Help => self.show_help(),
            Command::Palette => self.overlay = Some(Overlay::Palette(Picker::default())),
            Command::Quit => self.leave(Departure::Quit),
            Command::BackOut => self.back_out(),
            Command::Open => self.show_library(None),
            Command::New => self.leave(Departure::Open(Origin::Untitled)),
            Command::Save => self.save(),
            Command::SaveAs => self.prompt_save_as(),
            Command::Undiscard => {
                self.effects.push(Effect::Recovery(RecoveryTask::SeekDiscarded(self.document.origin.clone())))
            }
            Command::TakeDiskVersion => self.resolve_conflict(Reply::Yes),
            Command::KeepMyVersion => self.resolve_conflict(Reply::No),
            Command::Edit => self.focus_on(Pane::Editor),
            Command::Pane(way) => {
                const ORDER: [Pane; 3] = [Pane::River, Pane::Solver, Pane::Editor];
                self.focus_on(
                    ORDER[way
                        .round(ORDER.iter().position(|&pane| pane == self.focus).unwrap_or(0), ORDER.len())],
                );
            }
            Command::Zoom => {
                self.is_zoomed = !self.is_zoomed;
                self.focus_on(self.focus);
            }
            Command::ToggleMouse => {
                self.settings.mouse = !self.settings.mouse;
                self.effects.push(Effect::Mouse(self.settings.mouse));
                self.say(if self.settings.mouse {
                    "The mouse is on"
                } else {
                    "The mouse is left to the terminal"
                });
            }
            Command::History(way) if !self.editor.travel(way) => {
                self.say(if way == Way::Back { "Nothing to undo" } else { "Nothing to redo" })
            }
            Command::History(_) => {}
            Command::Cut | Command::Copy => self.copy(command),
            Command::Paste => self.insert(&self.editor.clipboard.clone()),
            Command::SelectAll => self.editor.select_all(),
            Command::Find => {
                self.focus_on(Pane::Editor);
                self.prompt(Purpose::Find(self.editor.cursor()), String::new());
            }
            Command::Complete => {
                self.focus_on(Pane::Editor);
                if !self.complete() {
                    self.say("Nothing to complete here");
                }
            }
            Command::NextProblem => self.next_problem(),
            Command::Solve if self.checked.subject.is_none() && self.solve_due.is_none() => {
                self.complain("The text has errors; F8 goes to the next")
            }
            Command::Solve => self.solve(),
            Command::Cancel => self.jobs.interrupt(),
            Command::Algorithm if self.language == Language::Sabr => {
                self.complain("A SABR model is always solved by search and SAT in turn")
            }
            Command::Algorithm => {
                self.algorithm = Algorithm::ALL[Way::On.round(self.algorithm as usize, Algorithm::ALL.len())];
                self.solve();
            }
            Command::Turn(way) => self.turn(way),
            Command::NextParameter => self.parameter = Way::On.round(self.parameter, self.parameters().len()),
            Command::Step(way) => self.playback.step(way, self.last_step(), self.now),
            Command::Jump(way) => self.playback.jump(if way == Way::On { self.last_step() } else { 0 }),
            Command::Animate => self.playback.toggle_animation(self.last_step(), self.now),
            Command::Speed(way) => {
                self.playback.change_speed(way);
                self.say(format!("{:.1} s a crossing", self.playback.interval().as_secs_f32()));
            }
            Command::Alternative(way) => self.alternative(way),
            Command::Details => self.show_details(),
            Command::Play => self.start_game(),
            Command::Point(_)
            | Command::Pick
            | Command::Destination
            | Command::OtherRaft
            | Command::Stay
            | Command::Cross
            | Command::Replay(_)
            | Command::Hint
            | Command::Finish => self.play(command),
            Command::Explain => self.explain(),
            Command::Repair => self.repair(0),
            Command::Analyze => self.analyze(),
            Command::Compare => self.compare(),
            Command::Walk => self.walk(),
            Command::Sweep => self.prompt_sweep(),
            Command::Verify if self.need_scenario("Verify").is_some() => {
                self.prompt(Purpose::Verify, self.beside_shelf("plan.txt"))
            }
            Command::Verify => {}
            Command::Export(format) => self.prompt_export(format),
        }
    }

    pub(super) fn focus_on(&mut self, pane: Pane) {
        self.focus = pane;
        if pane == Pane::Editor {
            self.editor.reveal(self.editor.cursor());
        }
    }

    fn back_out(&mut self) {
        match self.focus {
            Pane::River if self.game.is_some() => self.end_game(),
            Pane::River => {
                self.is_zoomed = false;
                self.playback.jump(self.playback.step);
            }
            Pane::Editor | Pane::Solver => self.focus_on(Pane::River),
        }
    }

    fn copy(&mut self, command: Command) {
        let Some(range) = self.editor.selection() else { return };
        self.editor.clipboard = self.editor.text()[range].into();
        self.effects.push(Effect::Copy(self.editor.clipboard.clone()));
        if command == Command::Cut {
            self.editor.insert("", Stroke::Whole);
        }
    }

    pub(super) fn insert(&mut self, text: &str) {
        let kept = self.editor.text().len() - self.editor.selection().map_or(0, |range| range.len());
        if kept + text.len() > MAX_FILE_BYTES {
            return self.complain("Not pasted: the text would pass the limit of 4 MiB");
        }
        self.editor.insert(&with_plain_line_ends(text), Stroke::Whole);
    }

    /// Shows what fits at the cursor, if anything does.
    pub(super) fn complete(&mut self) -> bool {
        let found = editor::completions(self.editor.text(), self.editor.cursor(), self.language);
        self.overlay = (!found.items.is_empty()).then_some(Overlay::Completion { found, selected: 0 });
        self.overlay.is_some()
    }

    fn next_problem(&mut self) {
        let starts = || self.checked.diagnostics.iter().map(|problem: &Diagnostic| problem.span.start);
        match starts().filter(|&start| start > self.editor.cursor()).min().or(starts().min()) {
            Some(start) => self.go_to(start),
            None => self.say("There are no problems"),
        }
    }

    pub(super) fn go_to(&mut self, offset: usize) {
        self.editor.move_to(offset);
        self.focus_on(Pane::Editor);
    }
}
