//! The solver pane: the verdict, the counters, the parameters, and why there is no plan.

use ratatui::layout::Rect;

use super::progress::{counters, progress};
use crate::english::report;
use crate::insight::explain::Explanation;
use crate::load::Language;
use crate::sabr::Stages;
use crate::scenario::Scenario;
use crate::search::{MethodName, Stop};
use crate::solver::Verdict;
use crate::tui::command::SolverCommand;
use crate::tui::target::{Pane, Target};
use crate::tui::view::area::padded;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::pieces::{self, Piece, Row, flowed, plain};
use crate::tui::view::text::{led_paragraph, paragraph};
use crate::tui::view::theme::Tone;
use crate::tui::way::Way;
use crate::tui::workspace::{JobKind, Outcome, Running, Solved, Workspace};

fn parameters(workspace: &Workspace, chosen: usize, focus: Pane, room: u16) -> Vec<Row> {
    let piece = |index: usize, name: &str, value: String, is_turned: bool| {
        let is_chosen = focus == Pane::Solver && index == chosen;
        let text =
            format!("{}{name}={value}{}", if is_chosen { "▸" } else { "" }, if is_turned { "*" } else { "" });
        let tone = if is_chosen { Tone::Chosen } else { Tone::Number };
        Piece { spans: vec![(tone, text)], target: Some(Target::Parameter(index)) }
    };
    let mut pieces: Vec<_> = match (workspace.language, workspace.settings.stages) {
        (Language::Sabr, Stages::Least) => vec![piece(0, "stages", "fewest".into(), false)],
        (Language::Sabr, Stages::Exactly(count)) => vec![piece(0, "stages", count.to_string(), true)],
        (Language::Scenario, _) => {
            let shown = workspace.parameters().iter().enumerate().skip(chosen / 12 * 12).take(12);
            shown
                .map(|(index, known)| {
                    piece(index, &known.name, known.value.to_string(), known.value != known.written)
                })
                .collect()
        }
    };
    if !pieces.is_empty() && focus == Pane::River {
        pieces.push(Piece::plain(vec![(Tone::Faint, "Tab, then ↑/↓".into())]));
    }
    flowed(pieces, room)
}

fn explanation(
    workspace: &Workspace,
    focus: Pane,
    scenario: &Scenario,
    explanation: Option<&Result<Explanation, Stop>>,
    room: u16,
) -> Vec<Row> {
    let (conflict, repairs) = match explanation {
        Some(Ok(Explanation::Unsolvable { conflict, repairs, .. })) => {
            (conflict.as_deref().map_err(|stop| *stop), &repairs[..])
        }
        Some(Err(stop)) => (Err(*stop), &[][..]),
        _ if workspace.jobs.get(JobKind::Explain).is_some() => {
            return plain(paragraph(Tone::Faint, "Looking for the reason…", room));
        }
        _ => return Vec::new(),
    };
    let blame = match conflict {
        Ok([]) => "No rule is to blame: look at who rows, the routes and the goals.".into(),
        Ok([only]) => format!("◆ Because of: {}", scenario.rule(*only).label),
        Ok(rules) => format!(
            "◆ These clash: {}",
            rules
                .iter()
                .take(20)
                .map(|&rule| scenario.rule(rule).label.as_str())
                .collect::<Vec<_>>()
                .join("; ")
        ),
        Err(stop) => format!("The reason is not known: {stop}."),
    };
    let offers = repairs.iter().enumerate().flat_map(|(index, repair)| {
        let key = if index == 0 { "r".into() } else { (index + 1).to_string() };
        let key = if focus == Pane::Editor { format!("Esc {key}") } else { key };
        let lines = led_paragraph((Tone::Accent, &key), &report::repair(scenario, repair), room);
        lines.into_iter().map(move |spans| vec![Piece { spans, target: Some(Target::Repair(index)) }])
    });
    plain(paragraph(Tone::Plain, &blame, room)).into_iter().take(3).chain(offers).collect()
}

fn verdict(solved: &Solved) -> (Tone, String) {
    let tone = |found: Result<bool, &Stop>| match found {
        Ok(true) => Tone::Good,
        Ok(false) => Tone::Bad,
        Err(_) => Tone::Caution,
    };
    match &solved.outcome {
        Outcome::Puzzle(scenario, solution) => {
            let found = solution.verdict.as_ref().map(|verdict| matches!(verdict, Verdict::Solved { .. }));
            let tone = tone(found);
            (tone, report::headline(scenario, solution))
        }
        Outcome::Model(answer, stages) => {
            (tone(answer.run.as_ref().map(Option::is_some)), report::model_headline(answer, *stages))
        }
        Outcome::Crashed(message) => (Tone::Bad, format!("Stopped: the solver failed. {message}")),
    }
}

/// A search that ends before its first sample never replaces the last answer on screen.
fn long_search(workspace: &Workspace) -> Option<&Running> {
    workspace
        .jobs
        .get(JobKind::Solve)
        .filter(|running| !running.rates.is_empty() || workspace.solved.is_none())
}

#[derive(Debug, Default)]
pub struct SolverPane {
    pub parameter: usize,
}

impl SolverPane {
    fn chosen(&self, workspace: &Workspace) -> usize {
        self.parameter.min(workspace.parameters().len().saturating_sub(1))
    }

    pub fn run(&mut self, command: SolverCommand, workspace: &mut Workspace) {
        match command {
            SolverCommand::Turn(way) => workspace.turn(self.chosen(workspace), way),
            SolverCommand::NextParameter => {
                self.parameter = Way::On.round(self.chosen(workspace), workspace.parameters().len())
            }
        }
    }

    pub fn suggests(&self, command: SolverCommand, workspace: &Workspace) -> bool {
        command != SolverCommand::NextParameter || workspace.parameters().len() > 1
    }

    /// The height of a box that holds all there is to say.
    pub fn height(&self, workspace: &Workspace, focus: Pane, width: u16) -> u16 {
        self.lines(workspace, focus, width.saturating_sub(4)).len() as u16 + 2
    }

    fn lines(&self, workspace: &Workspace, focus: Pane, room: u16) -> Vec<Row> {
        let (headline, why, figures) = match (long_search(workspace), &workspace.solved) {
            (Some(running), _) => {
                let known = workspace
                    .scenario()
                    .zip(workspace.interim())
                    .and_then(|(scenario, interim)| report::interim(scenario, &interim));
                let headline = known.map_or("Solving…".into(), |known| format!("Solving… {known}"));
                (paragraph(Tone::Accent, &headline, room), Vec::new(), plain(progress(running, room)))
            }
            (None, Some(solved)) => {
                let (tone, text) = verdict(solved);
                let why = match &solved.outcome {
                    Outcome::Puzzle(scenario, _) if workspace.current().is_some() => {
                        explanation(workspace, focus, scenario, solved.explanation.as_ref(), room)
                    }
                    _ => Vec::new(),
                };
                let headline =
                    paragraph(if workspace.current().is_some() { tone } else { Tone::Faint }, &text, room);
                (
                    headline,
                    why,
                    solved.outcome.stats().map(|stats| counters(stats, None, room)).unwrap_or_default(),
                )
            }
            (None, None) => {
                (paragraph(Tone::Faint, "Waiting for a valid text", room), Vec::new(), Vec::new())
            }
        };
        [plain(headline), why, parameters(workspace, self.chosen(workspace), focus, room), figures].concat()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, focus: Pane) {
        let method = long_search(workspace)
            .map(|running| running.stats.method)
            .or_else(|| Some(workspace.current()?.outcome.stats()?.method));
        let (tone, note) = match method {
            Some(method) if workspace.language == Language::Sabr => (Tone::Faint, method.to_string()),
            Some(MethodName::Unset) => (Tone::Faint, workspace.algorithm.name().into()),
            Some(method) => (Tone::Faint, format!("{}: {method}", workspace.algorithm.name())),
            None if workspace.solved.is_none() || workspace.current().is_some() => {
                (Tone::Faint, String::new())
            }
            None if workspace.checked.content.is_none() && area.width > 44 => {
                (Tone::Caution, "stale: from the last valid text".into())
            }
            None => (Tone::Caution, "stale".into()),
        };
        let inside = padded(canvas.frame(area, focus == Pane::Solver, "Solver", (tone, &note)));
        canvas.hit(area, Target::Pane(Pane::Solver));
        pieces::draw(canvas, inside, self.lines(workspace, focus, inside.width));
    }
}
