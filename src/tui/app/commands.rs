//! What each command does, and when it is on offer.

use super::{App, Mode};
use crate::load::Language;
use crate::solver::Algorithm;
use crate::tui::catalogue::Sequel;
use crate::tui::command::{BINDINGS, Binding, Command, Context};
use crate::tui::event::{Effect, RecoveryTask};
use crate::tui::overlay::{Overlay, Picker};
use crate::tui::panes::help;
use crate::tui::panes::study::{MapPane, OptionsPane, SearchPane, Study};
use crate::tui::prompt::PromptPurpose;
use crate::tui::question::Departure;
use crate::tui::target::Pane;
use crate::tui::way::Way;
use crate::tui::workspace::{JobKind, Version};

impl App {
    /// The bindings that apply now, those that win a shared key first.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(|binding| match (binding.context, binding.command) {
            (Context::Editor, Command::Copy) => {
                self.focus == Pane::Editor && self.workspace.editor.selection().is_some()
            }
            (Context::Editor, _) => self.focus == Pane::Editor,
            (Context::OutsideEditor, command) => {
                self.focus != Pane::Editor
                    && self.mode.game().is_none_or(|game| game.leaves_a_key_to(command))
            }
            (Context::SolverPane, _) => {
                self.focus == Pane::Solver
                    && (self.workspace.language == Language::Sabr || !self.workspace.parameters().is_empty())
            }
            (Context::Reader, _) => self.focus == Pane::Reader,
            (context @ (Context::Map | Context::Search | Context::Options), _) => {
                self.focus == Pane::Reader
                    && self.study.as_ref().is_some_and(|study| study.context() == context)
            }
            (Context::Game, command) => {
                self.focus == Pane::River
                    && self.mode.game().is_some_and(|game| command != Command::NextPuzzle || game.is_won())
            }
            (Context::Anywhere, _) => true,
        })
    }

    /// Whether a command is worth room in the hint bar.
    pub fn suggests(&self, command: Command) -> bool {
        match command {
            Command::Repair => !self.workspace.repairs().is_empty(),
            Command::AcceptFix => self.workspace.nearest_fix().is_some(),
            Command::Cancel => {
                self.workspace.jobs.get(JobKind::Solve).is_some_and(|running| !running.rates.is_empty())
            }
            Command::NextProblem => !self.workspace.checked.diagnostics.is_empty(),
            Command::Save => self.focus == Pane::Editor || self.workspace.has_unsaved_text(),
            Command::History(_) => self.focus == Pane::Editor,
            Command::Zoom => self.is_zoomed || self.focus != Pane::River,
            Command::Solver(command) => self.solver.suggests(command, &self.workspace),
            Command::Game(command) => self.mode.game().is_some_and(|game| game.suggests(command)),
            Command::NextPuzzle => matches!(self.sequel(), Sequel::Next(_)),
            Command::Play | Command::Map | Command::Why | Command::Watch => {
                self.workspace.language == Language::Scenario
            }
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
            Command::New => self.overlay = Some(Overlay::Templates(Picker::default())),
            Command::Save => self.save(),
            Command::SaveAs => self.prompt_save_as(),
            Command::RestoreDiscarded => {
                let task = RecoveryTask::SeekDiscarded(self.workspace.document.origin.clone());
                self.workspace.effects.push(Effect::Recovery(task));
            }
            Command::TakeDiskVersion => self.workspace.resolve_conflict(Version::OnDisk),
            Command::KeepMyVersion => self.workspace.resolve_conflict(Version::Edited),
            Command::Edit => self.focus_on(Pane::Editor),
            Command::Pane(way) => {
                let order = self.pane_order();
                let at = order.iter().position(|&pane| pane == self.focus).unwrap_or(0);
                self.focus_on(order[way.round(at, order.len())]);
            }
            Command::Zoom => {
                self.is_zoomed = !self.is_zoomed;
                self.focus_on(self.focus);
            }
            Command::ToggleMouse => self.toggle_mouse(),
            Command::History(way) => self.undo_or_redo(way),
            Command::Cut | Command::Copy => self.copy(command),
            Command::Paste => self.insert(&self.workspace.editor.clipboard.clone()),
            Command::SelectAll => self.workspace.editor.select_all(),
            Command::Find => {
                self.focus_on(Pane::Editor);
                self.prompt(PromptPurpose::Find(self.workspace.editor.cursor()), String::new());
            }
            Command::Complete => {
                self.focus_on(Pane::Editor);
                if !self.complete() {
                    self.workspace.say("Nothing to complete here");
                }
            }
            Command::NextProblem => self.next_problem(),
            Command::Solve
                if self.workspace.checked.content.is_none() && self.workspace.solve_due.is_none() =>
            {
                self.workspace.complain("The text has errors; F8 goes to the next")
            }
            Command::Solve => self.workspace.solve(),
            Command::Cancel => self.workspace.jobs.interrupt(),
            Command::Algorithm if self.workspace.language == Language::Sabr => {
                self.workspace.complain("A SABR model is always solved by search and SAT in turn")
            }
            Command::Algorithm => {
                self.workspace.algorithm =
                    Algorithm::ALL[Way::On.round(self.workspace.algorithm as usize, Algorithm::ALL.len())];
                self.workspace.solve();
            }
            Command::Solver(command) => self.solver.run(command, &mut self.workspace),
            Command::River(command) => self.river.run(command, &mut self.workspace),
            Command::Game(command) => self.play(command),
            Command::Alternative(way) => self.alternative(way),
            Command::Details => self.show_details(),
            Command::Scroll(way) => self.scroll_reader(way, 1),
            Command::Page(way) => {
                self.scroll_reader(way, self.layout.reader.height.saturating_sub(3).max(1).into())
            }
            Command::Invent => self.overlay = Some(Overlay::Order(self.form.clone())),
            Command::Harder => self.seek_hardenings(),
            Command::Study(command) => self.run_in_study(command),
            Command::Map => self.open_study("The map", |scenario, _| Study::Map(MapPane::new(scenario))),
            Command::Why => self
                .open_study("Judging the options", |scenario, _| Study::Options(OptionsPane::new(scenario))),
            Command::Watch => self.open_study("Watching a search", |scenario, workspace| {
                Study::Search(SearchPane::new(scenario, workspace).into())
            }),
            Command::Play => self.start_open_game(),
            Command::NextPuzzle => self.play_next(),
            Command::AcceptFix => self.workspace.accept_fix(),
            Command::Explain => self.explain(),
            Command::Repair => self.workspace.repair(0),
            Command::Analyze => self.analyze(),
            Command::Compare => self.compare(),
            Command::Walk => self.walk(),
            Command::Sweep => self.prompt_sweep(),
            Command::Verify => self.prompt_answer(),
            Command::Export(format) => self.prompt_export(format),
        }
    }

    fn show_help(&mut self) {
        let first = match (self.focus, &self.mode) {
            (Pane::Editor, _) if self.workspace.language == Language::Scenario => help::Topic::Rules,
            (_, Mode::Play(_)) => help::Topic::Playing,
            (_, Mode::Work) => help::Topic::Keys,
        };
        self.overlay = Some(Overlay::Help(help::pane(first)));
    }

    fn toggle_mouse(&mut self) {
        let is_captured = !self.workspace.settings.mouse;
        self.workspace.settings.mouse = is_captured;
        self.workspace.effects.push(Effect::Mouse { is_captured });
        self.workspace.say(if is_captured { "The mouse is on" } else { "The mouse is left to the terminal" });
    }

    pub(super) fn focus_on(&mut self, pane: Pane) {
        self.focus = pane;
        if pane == Pane::Editor {
            self.workspace.editor.reveal(self.workspace.editor.cursor());
        }
    }

    fn back_out(&mut self) {
        match (self.focus, &self.mode) {
            (Pane::Reader | Pane::River, _) if self.study.is_some() => self.close_study(),
            (Pane::River, _) if self.is_zoomed => self.is_zoomed = false,
            // The workbench would show the plan.
            (Pane::River, Mode::Play(game)) if game.is_blind() => self.show_library(None),
            (Pane::River, Mode::Play(_)) => self.end_game(),
            (Pane::River, Mode::Work) => self.river.pause(),
            (Pane::Editor | Pane::Reader | Pane::Solver, _) => self.focus_on(Pane::River),
        }
    }
}
