//! Ordering a new puzzle, and making the open one harder.

use super::App;
use crate::base::words::count;
use crate::english::report::Line;
use crate::invent::harder::{self, Hardening};
use crate::invent::{self, Harvest};
use crate::search::Stop;
use crate::tui::Intent;
use crate::tui::document::Document;
use crate::tui::form::OrderForm;
use crate::tui::job::{JobOutput, stopped_heading};
use crate::tui::overlay::Overlay;
use crate::tui::panes::report::ReportPane;
use crate::tui::question::Question;
use crate::tui::workspace::JobKind;

impl App {
    pub(super) fn submit_order(&mut self, form: OrderForm) {
        let order = match form.order() {
            Ok(order) => order,
            Err(why) => {
                self.overlay = Some(Overlay::Order(OrderForm { fault: Some(why), ..form }));
                return;
            }
        };
        self.form = form.for_another(&order);
        self.open_report(ReportPane::awaited("Inventing"));
        self.workspace.start(JobKind::Study, move |budget| {
            JobOutput::Invented(Box::new(invent::invent(&order, budget)))
        });
    }

    pub(super) fn invented(&mut self, Harvest { mut puzzles, stopped, nearest_miss }: Harvest) {
        if let Some(puzzle) = puzzles.pop() {
            self.close_study();
            let title = puzzle.scenario.title.clone().unwrap_or_default();
            self.overlay = Some(Overlay::Question(Question::Invented { title, text: puzzle.text }));
            return;
        }
        let nearest = nearest_miss
            .and_then(|miss| miss.crossings)
            .map(|crossings| format!("The nearest miss had {}. ", count(crossings, "crossing")));
        let advice = format!(
            "{}Try more entities, more kinds or a wider range; g opens the form.",
            nearest.unwrap_or_default()
        );
        let heading = stopped.map(stopped_heading);
        self.report_ready(heading.into_iter().chain([Line::Text(advice)]).collect());
    }

    /// It exists nowhere else, so it counts as unsaved.
    pub(super) fn open_invention(&mut self, text: &str, intent: Intent) {
        self.replace_document(Document::untitled(text));
        self.workspace.document.base = "".into();
        self.workspace.say("This puzzle is not saved yet; Ctrl+S saves it");
        if intent == Intent::Play {
            self.start_blind_game();
        }
    }

    pub(super) fn seek_hardenings(&mut self) {
        let set = self.workspace.settings.overrides.clone();
        self.start_report("Make it harder", move |scenario, text, budget| {
            JobOutput::Hardenings(harder::hardenings(text, scenario, &set, budget))
        });
    }

    pub(super) fn hardenings_found(&mut self, found: Result<Vec<Hardening>, Stop>) {
        self.close_study();
        match found {
            Ok(edits) if edits.is_empty() => self
                .workspace
                .say("None of the single edits tried makes the best plan longer or the solutions fewer"),
            Ok(edits) => self.overlay = Some(Overlay::Harder { edits, selected: 0 }),
            Err(stop) => self.workspace.complain(format!("Stopped: {stop}")),
        }
    }

    pub(super) fn harden(&mut self, Hardening { words, edit, .. }: &Hardening) {
        self.workspace.editor.replace(edit.span.range(), &edit.text);
        self.workspace.say(format!("{words}; Ctrl+Z undoes it"));
    }
}
