//! Why this crossing? Every option at the position that the river shows.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::{Showing, draw_waiting};
use crate::base::words::count;
use crate::english::report::moves;
use crate::game::{Plan, Step};
use crate::insight::options::{self, Options, Prospect};
use crate::scenario::Scenario;
use crate::search::Stop;
use crate::tui::command::StudyCommand;
use crate::tui::job::{Finding, JobOutput};
use crate::tui::target::Target;
use crate::tui::view::area::{padded, window};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::paragraph;
use crate::tui::view::theme::Tone;
use crate::tui::workspace::{JobKind, Workspace};

#[derive(Debug)]
pub struct OptionsPane {
    scenario: Arc<Scenario>,
    /// The crossings before these options.
    made: Option<Vec<Step>>,
    options: Option<Result<Box<Options>, Stop>>,
    chosen: usize,
}

impl OptionsPane {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self { scenario, made: None, options: None, chosen: 0 }
    }

    pub fn follow(&mut self, made: &[Step], workspace: &mut Workspace) {
        if self.made.as_deref() != Some(made) {
            self.made = Some(made.into());
            self.options = None;
            self.chosen = 0;
            let scenario = self.scenario.clone();
            let made = made.to_vec();
            workspace.start(JobKind::Study, move |budget| {
                JobOutput::Finding(Finding::Options(
                    options::options(&scenario.game, &made, budget).map(Box::new),
                ))
            });
        }
    }

    pub fn found(&mut self, options: Result<Box<Options>, Stop>) {
        self.options = Some(options);
    }

    fn known(&self) -> Option<(&[Step], &Options)> {
        Some((self.made.as_deref()?, self.options.as_ref()?.as_ref().ok()?))
    }

    /// A click chooses an option, and a click on the chosen one follows it.
    pub fn pick(&mut self, index: usize) -> Option<Showing> {
        if std::mem::replace(&mut self.chosen, index) == index {
            self.run(StudyCommand::Follow)
        } else {
            None
        }
    }

    pub fn run(&mut self, command: StudyCommand) -> Option<Showing> {
        let (made, options) = self.known()?;
        if let StudyCommand::Vertical(way) = command {
            self.chosen = way.within(self.chosen, options.judged.len());
            return None;
        }
        let (_, prospect) = options.judged.get(self.chosen)?;
        let rest = match prospect {
            Prospect::Best(rest) | Prospect::Longer(rest) => &rest.steps[..],
            Prospect::Lost(step) | Prospect::Unknown(step, _) => std::slice::from_ref(step),
            Prospect::Illegal(_) => return None,
        };
        Some(Showing {
            plan: Plan { steps: [made, rest].concat() },
            step: made.len() + 1,
            label: "your choice",
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, is_focused: bool) {
        let title = format!("Crossing {}", self.made.as_ref().map_or(0, Vec::len) + 1);
        let Some((made, options)) = self.known() else {
            let stop = self.options.as_ref().and_then(|options| options.as_ref().err().copied());
            return draw_waiting(canvas, area, &title, stop, workspace, is_focused);
        };
        let note = format!(
            "{}{}",
            count(options.judged.len(), "option"),
            if options.stopped.is_some() { ", incomplete" } else { "" }
        );
        let inside = padded(canvas.frame(area, is_focused, &title, (Tone::Faint, &note)));
        // An option takes about three rows.
        let first = window(self.chosen, options.judged.len(), (inside.height / 4).max(1));
        let lines_of = |index: usize| {
            let (crossing, prospect) = &options.judged[index];
            let tone = match prospect {
                Prospect::Best(_) => Tone::Good,
                Prospect::Longer(_) | Prospect::Unknown(..) => Tone::Plain,
                Prospect::Lost(_) => Tone::Caution,
                Prospect::Illegal(_) => Tone::Bad,
            };
            let (name_tone, mark) =
                if index == self.chosen { (Tone::Chosen, "▸") } else { (Tone::Strong, " ") };
            let name = paragraph(
                name_tone,
                &format!("{mark} {}", moves::crossing(&self.scenario, crossing)),
                inside.width,
            );
            let verdict = paragraph(
                tone,
                &format!("    {}", moves::prospect(&self.scenario, made, options, index)),
                inside.width,
            );
            name.into_iter().chain(verdict).map(move |line| (index, line))
        };
        let fits = (0..options.judged.len()).flat_map(lines_of).nth(inside.height.into()).is_none();
        for (row, (index, line)) in
            inside.rows().zip((if fits { 0 } else { first }..options.judged.len()).flat_map(lines_of))
        {
            canvas.spans(row, &line);
            canvas.hit(row, Target::State(index));
        }
    }
}
