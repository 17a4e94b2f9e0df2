//! The river pane: a timeline to step through, as a picture with the list of its steps under it.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::steps::{Annotations, StepList};
use crate::base::diagnostic::Span;
use crate::base::words::{capitalized, grouped};
use crate::english::Fault;
use crate::english::report::moves;
use crate::game::{Crossing, Plan, Position, Step};
use crate::insight::options::{self, Remarks};
use crate::load::Content;
use crate::solver::Verdict;
use crate::tui::command::RiverCommand;
use crate::tui::job::JobOutput;
use crate::tui::mishap::Mishap;
use crate::tui::playback::Playback;
use crate::tui::scene::Scene;
use crate::tui::timeline::Timeline;
use crate::tui::view::area::{across, bottom_rows, cut_bottom, padded, without_top};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::text::paragraph;
use crate::tui::view::theme::Tone;
use crate::tui::view::{board, river};
use crate::tui::way::Way;
use crate::tui::workspace::{JobKind, Outcome, Workspace};

/// The list takes no rows that would leave the picture fewer than this, if it can be shown whole at all.
const LEAST_PICTURE: u16 = 8;
/// The crossings of a longer plan get no marks.
const MOST_REMARKED: usize = 300;
const UNPROVED: &str = "not proved best";

/// A crossing that cannot be made, as the step after the last of a plan.
#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    /// The one that it was tried from.
    pub position: Position,
    /// `None` if it names somebody whom the puzzle lacks.
    pub crossing: Option<Crossing>,
    pub mishap: Option<Mishap>,
    /// How many crossings the whole answer has. Those after this one cannot be shown.
    pub answer_length: usize,
}

#[derive(Debug, Default)]
pub struct RiverPane {
    timeline: Option<Timeline>,
    failure: Option<Failure>,
    /// The revision that the timeline is of.
    revision: u64,
    playback: Playback,
    /// One for each crossing of a plan, or none while they are worked out. `None` until they are asked for.
    remarks: Option<Vec<Remarks>>,
    /// The last plan that was taken from a solver at work.
    interim: Option<Arc<Plan>>,
}

impl RiverPane {
    /// The timeline, unless it is about an older text.
    pub fn current(&self, workspace: &Workspace) -> Option<&Timeline> {
        self.timeline.as_ref().filter(|_| self.revision == workspace.revision)
    }

    fn last_step(&self) -> usize {
        self.timeline.as_ref().map_or(0, Timeline::last_step) + usize::from(self.failure.is_some())
    }

    pub fn step(&self) -> usize {
        self.playback.step
    }

    pub fn end_with(&mut self, failure: Option<Failure>) {
        self.failure = failure;
    }

    fn failure_at(&self, step: usize) -> Option<&Failure> {
        self.failure.as_ref().filter(|_| step == self.last_step())
    }

    /// Shows another timeline, at the same step where that makes sense.
    pub fn show(&mut self, timeline: Timeline, workspace: &Workspace) {
        let is_alike = self
            .timeline
            .as_ref()
            .is_some_and(|old| std::mem::discriminant(old) == std::mem::discriminant(&timeline));
        self.playback.jump(if is_alike { self.playback.step.min(timeline.last_step()) } else { 0 });
        self.timeline = Some(timeline);
        self.revision = workspace.revision;
        self.remarks = None;
        self.failure = None;
    }

    /// Shows what the solver found, or else the start.
    pub fn show_solution(&mut self, workspace: &Workspace) {
        let Some((solved, content)) = workspace.current().zip(workspace.checked.content.as_ref()) else {
            return;
        };
        let found = match (&solved.outcome, content) {
            (Outcome::Puzzle(scenario, solution), _) => match &solution.verdict {
                Ok(Verdict::Solved { plan, .. }) => Some(Timeline::plan(scenario, plan.clone(), "")),
                Ok(Verdict::Unsolvable(nearest)) if !nearest.positions.is_empty() => {
                    Some(Timeline::Nearest {
                        scenario: scenario.clone(),
                        positions: nearest.positions.clone(),
                    })
                }
                Ok(Verdict::Unsolvable(_)) => None,
                Err(_) => solution
                    .interim
                    .plan
                    .as_deref()
                    .map(|plan| Timeline::plan(scenario, plan.clone(), UNPROVED)),
            },
            (Outcome::Model(answer, _), Content::Model(model)) => {
                answer.run.clone().ok().flatten().map(|run| Timeline::run(model, run))
            }
            (Outcome::Model(..) | Outcome::Crashed(_), _) => None,
        };
        self.show(found.unwrap_or_else(|| Timeline::start(content)), workspace);
    }

    /// Shows each better plan of a solver at work, once.
    pub fn show_interim(&mut self, workspace: &Workspace) {
        if let Some((scenario, plan)) =
            workspace.scenario().zip(workspace.interim().and_then(|interim| interim.plan))
            && self.interim.as_ref().is_none_or(|shown| !Arc::ptr_eq(shown, &plan))
        {
            self.show(Timeline::plan(scenario, Plan::clone(&plan), UNPROVED), workspace);
            self.interim = Some(plan);
        }
    }

    pub fn remarks_found(&mut self, remarks: Vec<Remarks>) {
        self.remarks = Some(remarks);
    }

    /// Starts the job that works out the remarks, once for each plan.
    pub fn ask_for_remarks(&mut self, workspace: &mut Workspace) {
        if self.remarks.is_some() {
            return;
        }
        self.remarks = Some(Vec::new());
        workspace.jobs.cancel(JobKind::Remarks);
        if let Some(Timeline::Plan { scenario, plan, reaches_goal: true, .. }) = self.current(workspace)
            && plan.steps.len() <= MOST_REMARKED
        {
            let scenario = scenario.clone();
            let plan = plan.clone();
            workspace.start(JobKind::Remarks, move |budget| {
                JobOutput::Remarks(
                    options::remarks(&scenario.game, &plan, &budget.brief()).unwrap_or_default(),
                )
            });
        }
    }

    /// Why the shown crossing takes somebody away from their goal, if it does.
    fn surprise(&self, timeline: &Timeline) -> Option<String> {
        let (Timeline::Plan { scenario, plan, .. }, Some(index)) =
            (timeline, self.playback.step.checked_sub(1))
        else {
            return None;
        };
        let surprise = self.remarks.as_ref()?.get(index)?.surprise.as_ref()?;
        Some(moves::surprise(scenario, &Position::after(&scenario.game, &plan.steps[..index]), surprise))
    }

    pub fn tick(&mut self, workspace: &Workspace) {
        if let (None, Some(content)) = (&self.timeline, &workspace.checked.content) {
            self.show(Timeline::start(content), workspace);
        }
        self.playback.tick(self.last_step(), workspace.now);
    }

    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        self.playback.next_wake(now)
    }

    pub fn jump(&mut self, step: usize) {
        self.playback.jump(step.min(self.last_step()));
    }

    pub fn pause(&mut self) {
        self.jump(self.playback.step);
    }

    pub fn run(&mut self, command: RiverCommand, workspace: &mut Workspace) {
        match command {
            RiverCommand::Step(way) => self.playback.step(way, self.last_step(), workspace.now),
            RiverCommand::Jump(way) => self.jump(if way == Way::On { usize::MAX } else { 0 }),
            RiverCommand::Animate => self.playback.toggle_animation(self.last_step(), workspace.now),
            RiverCommand::Speed(way) => {
                self.playback.change_speed(way);
                workspace.say(format!("{:.1} s a crossing", self.playback.interval().as_secs_f32()));
            }
        }
    }

    /// The crossings up to the shown position.
    pub fn crossings_made(&self, workspace: &Workspace) -> &[Step] {
        match self.current(workspace) {
            Some(Timeline::Plan { plan, .. }) => &plan.steps[..self.playback.step.min(plan.steps.len())],
            _ => &[],
        }
    }

    /// What a game goes on from. At the goal there would be nothing left to play, so it starts afresh.
    pub fn crossings_to_play_from(&self, workspace: &Workspace) -> &[Step] {
        let is_over = matches!(self.timeline, Some(Timeline::Plan { reaches_goal: true, .. }))
            && self.playback.step == self.last_step();
        if is_over { &[] } else { self.crossings_made(workspace) }
    }

    /// Where the rule stands that refuses the shown step, or a model's transitions that made it.
    pub fn lit_rules(&self, workspace: &Workspace) -> Vec<Span> {
        if let Some(failure) = self.current(workspace).and(self.failure_at(self.playback.step)) {
            return failure.fault.span.into_iter().collect();
        }
        let Some(Timeline::Run { model, run, .. }) = self.current(workspace) else { return Vec::new() };
        run.steps[..self.playback.step]
            .last()
            .into_iter()
            .flatten()
            .map(|&fired| model.instances[fired].span)
            .collect()
    }

    fn scene(&self, timeline: &Timeline, now: Instant) -> Option<Scene> {
        let frame = self.playback.frame(now);
        match timeline {
            Timeline::Plan { scenario, plan, .. } if frame.step > plan.steps.len() => {
                let Failure { position, mishap, .. } = self.failure.as_ref()?;
                let scene = match mishap {
                    Some(mishap) => Scene::of_mishap(
                        scenario,
                        &plan.steps,
                        position,
                        mishap,
                        frame.progress.unwrap_or(1.0),
                    ),
                    None => Scene::still(scenario, &position.whereabouts),
                };
                Some(Scene { caption: format!("✗ Crossing {} fails", grouped(frame.step)), ..scene })
            }
            Timeline::Plan { scenario, plan, reaches_goal, .. } => {
                Some(Scene::of_plan(scenario, plan, frame, *reaches_goal))
            }
            Timeline::Nearest { scenario, positions } => {
                let position = &positions[self.playback.step];
                let caption =
                    format!("{} away from the goal", grouped(position.away(&scenario.game).count()));
                Some(Scene { caption, ..Scene::still(scenario, position) })
            }
            Timeline::Run { model, run, raft } => Some(Scene::of_run(model, run, (*raft)?, frame)),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, is_focused: bool) {
        let Some(timeline) = self.timeline.as_ref().filter(|_| !area.is_empty()) else {
            let inside = padded(canvas.frame(area, is_focused, "River", (Tone::Plain, "")));
            return canvas.lines(
                inside,
                &paragraph(Tone::Faint, "The river appears once the text is valid.", inside.width),
            );
        };
        let scene = self.scene(timeline, workspace.now);
        let is_stale = self.current(workspace).is_none();
        let step = self.playback.step;
        let last = self.last_step();
        let title = match timeline {
            _ if is_stale => "Stale".into(),
            Timeline::Plan { label, .. } if !label.is_empty() => capitalized(label),
            Timeline::Run { raft: None, .. } => "Board".into(),
            _ => "River".to_owned(),
        };
        let heading = match timeline {
            Timeline::Plan { .. } if last == 0 => "Start".into(),
            Timeline::Plan { .. } => {
                let length = self.failure.as_ref().map_or(last, |failure| failure.answer_length);
                format!("Crossing {} of {}", grouped(step), grouped(length))
            }
            Timeline::Nearest { positions, .. } => format!("Nearest {} of {}", step + 1, positions.len()),
            Timeline::Run { .. } => format!("Step {} of {}", grouped(step), grouped(last)),
        } + scene.as_ref().map_or("", Scene::light);
        let inside = canvas.frame(
            area,
            is_focused,
            &title,
            (if is_stale { Tone::Faint } else { Tone::Strong }, &heading),
        );
        let annotations = match &self.failure {
            Some(failure) => Annotations::Failure(failure.crossing.as_ref()),
            None => Annotations::Remarks(self.remarks.as_deref().unwrap_or_default()),
        };
        let steps = StepList::Timeline(timeline, annotations);
        let rows = match inside.height {
            ..8 => 0,
            height => {
                let spare = height.saturating_sub(LEAST_PICTURE.max(height * 2 / 5) + 1);
                steps
                    .rows_for_all(inside.width.saturating_sub(2), spare)
                    // A way that grows as one explores must not move the picture.
                    .filter(|_| !matches!(timeline, Timeline::Plan { reaches_goal: false, label, .. } if !label.is_empty()))
                    .unwrap_or((height / 4).max(3).max(height.saturating_sub(22)))
                    + 1
            }
        };
        let (picture, list) = cut_bottom(inside, rows);
        match (&scene, timeline) {
            (Some(scene), _) => river::draw(canvas, scene, picture),
            (None, Timeline::Run { model, run, .. }) => board::draw(canvas, model, run, step, picture),
            (None, _) => {}
        }
        // In a small picture the reason would hide the trouble, and the answer's pane gives it too.
        let fault = self
            .failure_at(step)
            .filter(|_| picture.height > 12)
            .map(|failure| format!("✗ {}", capitalized(&failure.fault.reason)));
        if let Some(why) =
            fault.or_else(|| Some(format!("↩ {}", self.surprise(timeline)?))).filter(|_| picture.height > 5)
        {
            let lines = paragraph(Tone::Lit, &why, picture.width.saturating_sub(2));
            let subtitle = bottom_rows(picture, lines.len().min(3) as u16);
            canvas.fill(subtitle, " ", canvas.look.style(Tone::Lit));
            canvas.lines(padded(subtitle), &lines);
        }
        let (caption, gauges) = scene.as_ref().map_or(("", ""), |scene| (&scene.caption, &scene.gauges));
        canvas.divider(across(area, list), is_focused, caption, (Tone::Plain, gauges));
        steps.draw(canvas, padded(without_top(list, 1)), step);
    }
}
