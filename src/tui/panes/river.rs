//! The river pane: a timeline to step through, as a picture with the list of its steps under it.

use std::rc::Rc;

use super::prelude::*;
use super::reader;
use super::steps::StepList;
use crate::english::captions;
use crate::english::report::moves;
use crate::game::{Plan, Position};
use crate::insight::options::{self, Surprise};
use crate::insight::{self, Telling};
use crate::search::Coverage;
use crate::tui::view::scene::{Frame, Scene};
use crate::tui::view::{board, river};
use crate::tui::workspace::Workspace;
use crate::tui::workspace::timeline::{Ending, FailedCrossing, Timeline};

/// A pane with fewer rows is all picture.
const LEAST_PICTURE: u16 = 8;
const SHORT: u16 = 22;
/// A narrower pane has no room for the title, and needs its rows to set the banks above each other.
const NARROW: u16 = 44;
/// The crossings of a longer plan get no marks.
const MOST_REMARKED: usize = 300;
const MOST_PLANS: usize = 100;
/// In all the best plans together.
const MOST_CROSSINGS: usize = 200_000;

#[derive(Default)]
pub struct RiverPane {
    /// What was last shown. The scene of a large cast takes too long to make anew on each key.
    timeline: Option<Rc<Timeline>>,
    frame: Option<Frame>,
    scene: Option<Scene>,
    /// One for each crossing.
    remarks: Option<Job<Vec<Option<Surprise>>>>,
    /// The revision that the best plans are of. They are sought when they are first asked for.
    revision: u64,
    best_plans: Option<Job<Vec<Plan>>>,
    shown_plan: usize,
}

fn step(workspace: &mut Workspace, direction: Direction) {
    workspace.river.playback.step(direction, workspace.river.last_step(), workspace.now);
}

fn animate(workspace: &mut Workspace) {
    workspace.river.playback.toggle_animation(workspace.river.last_step(), workspace.now);
}

fn change_speed(workspace: &mut Workspace, direction: Direction) {
    workspace.river.playback.change_speed(direction);
    workspace.say(format!("{:.1} s a crossing", workspace.river.playback.interval().as_secs_f32()));
}

impl Pane for RiverPane {
    fn place(&self) -> Place {
        Place::River
    }

    fn is_present(&self, cx: &Context) -> bool {
        cx.game.is_none()
    }

    fn commands(&self, cx: &Context) -> Vec<Command> {
        let other = |keys, name, direction| {
            Command::of(keys, name, move |pane: &mut Self, cx| pane.other_plan(direction, cx))
        };
        let commands = [
            Command::new(&[Left, Up], "Step back", |cx| step(cx, Back)).hint("step"),
            Command::new(&[Right, Down], "Step on", |cx| step(cx, Forward)).hint("step"),
            Command::new(&[Home], "Go to the start", |cx| cx.river.jump(0)),
            Command::new(&[End], "Go to the end", |cx| cx.river.jump(usize::MAX)),
            Command::new(&[Char(' ')], "Run through the crossings, or pause", |cx| animate(cx))
                .hint(if cx.river.playback.is_animating() { "pause" } else { "run" }),
            Command::new(&[Char('+'), Char('=')], "Run faster", |cx| change_speed(cx, Forward)),
            Command::new(&[Char('-')], "Run slower", |cx| change_speed(cx, Back)),
            other(&[Char('[')], "Show the previous best plan", Back),
            other(&[Char(']')], "Show another distinct best plan", Forward),
        ];
        commands.map(Command::global).into()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => self.poll_best_plans(cx),
            Event::Shown(_) => self.follow(cx),
            Event::Click(Target::Item(step), ..) => cx.river.jump(step),
            Event::Click(Target::Entity(_), ..) => reader::details(cx),
            Event::Scroll(direction, _) => step(cx, direction),
            _ => {}
        }
        self.remarks.iter_mut().for_each(|job| _ = job.poll());
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(timeline) = cx.river.timeline.as_deref() else {
            let inside = padded(canvas.frame(area, "River", NO_NOTE));
            let once = if cx.is_river() { "there is a cast" } else { "the text is valid" };
            return canvas.lines(
                inside,
                &paragraph(Tone::Faint, &format!("The river appears once {once}."), inside.width),
            );
        };
        let scene = self.scene.as_ref();
        let step = cx.river.playback.step;
        let (title, tone) = match timeline {
            _ if cx.timeline().is_none() => ("Stale".into(), Tone::Faint),
            Timeline::Plan { label, .. } if !label.is_empty() => (capitalized(label), Tone::Strong),
            Timeline::Run { raft: None, .. } => ("Board".into(), Tone::Strong),
            Timeline::Run { .. } => ("River".into(), Tone::Strong),
            _ if area.width < NARROW => ("River".into(), Tone::Strong),
            Timeline::Plan { scenario, .. } => (title(scenario, cx), Tone::Strong),
            Timeline::Nearest { scenario, coverage: Coverage::Partial, .. } => {
                (title(scenario, cx) + ": as far as the search got", Tone::Strong)
            }
            Timeline::Nearest { scenario, .. } => {
                (title(scenario, cx) + ": as far as one can get", Tone::Strong)
            }
        };
        let heading = heading(timeline, step) + scene.map_or("", Scene::light);
        let is_cramped = area.width < NARROW && width(&title) + width(&heading) + 8 > area.width;
        let heading = heading.strip_prefix("Crossing ").filter(|_| is_cramped).unwrap_or(&heading);
        let inside = canvas.frame(area, &title, (tone, heading));
        let steps = StepList::Timeline(timeline, self.remarks());
        let rows = list_rows(timeline, steps, inside);
        // On a short screen the list gives up all but one row where that lets the figures be told apart.
        let spare = if inside.height < SHORT { rows.saturating_sub(2) } else { 0 };
        let wanted = |scene| river::rows_worth_adding(scene, cut_bottom(inside, rows).0, spare, canvas.look);
        let (picture, list) = cut_bottom(inside, rows - scene.and_then(wanted).unwrap_or(0));
        draw_picture(canvas, picture, timeline, scene, step);
        let failure = timeline.failure().filter(|_| step == timeline.last_step());
        let why = failure.map(|failure| format!("✗ {}", capitalized(&failure.fault.reason)));
        let why = why.or_else(|| self.surprise(timeline, step));
        let (caption, gauges) = scene.map_or(("", ""), |scene| (&scene.caption, &scene.gauges));
        // A stale limit may be that of a number that was half typed.
        let gauges = if cx.timeline().is_some() { gauges } else { "" };
        canvas.divider(across(area, list), caption, (Tone::Plain, gauges));
        // The reason takes rows from the list, so that it hides nobody and the picture stands still.
        let list = padded(without_top(list, 1));
        let why = why.map(|why| paragraph(Tone::Caution, &why, list.width)).unwrap_or_default();
        let (reason, list) = cut_top(list, (why.len() as u16).min(list.height.saturating_sub(1).max(2)));
        canvas.lines(reason, &why);
        steps.draw(canvas, list, step);
    }
}

impl RiverPane {
    fn remarks(&self) -> &[Option<Surprise>] {
        self.remarks.as_ref().and_then(Job::result).map_or(&[], Vec::as_slice)
    }

    /// Brings the scene up to date, and starts the job that works out the remarks, once for each plan.
    fn follow(&mut self, cx: &mut Context) {
        let is_new = self.timeline.as_ref().map(Rc::as_ptr) != cx.river.timeline.as_ref().map(Rc::as_ptr);
        let frame = cx.river.playback.frame(cx.now);
        if self.frame.replace(frame) != Some(frame) || is_new {
            self.scene = cx.river.timeline.as_ref().and_then(|timeline| scene(timeline, frame));
        }
        if !is_new {
            return;
        }
        (self.timeline, self.remarks) = (cx.river.timeline.clone(), None);
        if let Some(Timeline::Plan { scenario, plan, ending: Ending::Goal, .. }) = cx.timeline()
            && plan.steps.len() <= MOST_REMARKED
        {
            let (scenario, plan) = (scenario.clone(), plan.clone());
            self.remarks =
                Some(cx.start(move |budget| options::surprises(&scenario.game, &plan, &budget.brief())));
        }
    }

    /// Why a crossing takes somebody away from their goal, if it does.
    fn surprise(&self, timeline: &Timeline, step: usize) -> Option<String> {
        let (Timeline::Plan { scenario, plan, .. }, Some(index)) = (timeline, step.checked_sub(1)) else {
            return None;
        };
        let surprise = self.remarks().get(index)?.as_ref()?;
        let before = Position::after(&scenario.game, &plan.steps[..index]);
        Some(format!("↩ {}", moves::surprise(scenario, &before, surprise)))
    }

    fn other_plan(&mut self, direction: Direction, cx: &mut Context) {
        let Some(scenario) = cx.need_scenario("Comparing best plans") else { return };
        let Some((plan, _)) = cx.plan() else { return cx.say("There is no plan to find others beside") };
        let Some(plans) = self.best_plans.as_ref().and_then(Job::result).filter(|plans| !plans.is_empty())
        else {
            let most = (MOST_CROSSINGS / (plan.steps.len() + 1)).clamp(2, MOST_PLANS);
            let job = cx.start(move |budget| {
                insight::list_best_plans(&scenario.game, Telling::Distinct, most, budget)
            });
            self.best_plans = Some(job);
            return;
        };
        self.shown_plan = direction.round(self.shown_plan, plans.len());
        let label = format!("best plan {} of {}", self.shown_plan + 1, plans.len());
        cx.show(Timeline::plan(&scenario, plans[self.shown_plan].clone(), &label));
        if plans.len() == 1 {
            cx.say(captions::ONLY_BEST_PLAN);
        }
    }

    fn poll_best_plans(&mut self, cx: &mut Context) {
        if std::mem::replace(&mut self.revision, cx.revision) != cx.revision {
            self.best_plans = None;
            self.remarks.take_if(|job| job.result().is_none());
        }
        if !self.best_plans.as_mut().is_some_and(Job::poll) {
            return;
        }
        match &self.best_plans {
            Some(Job::Ended(Ok(plans))) if !plans.is_empty() && cx.game.is_none() => {
                let is_shown =
                    |other| matches!(cx.timeline(), Some(Timeline::Plan { plan, .. }) if plan == other);
                self.shown_plan = plans.iter().position(is_shown).unwrap_or(0);
                self.other_plan(Forward, cx);
            }
            Some(Job::Ended(Err(failure))) => {
                cx.complain(format!("The other best plans are not known: {failure}"))
            }
            _ => {}
        }
    }
}

/// The puzzle's title, with the mark of unsaved edits.
fn title(scenario: &Scenario, cx: &Context) -> String {
    let title = scenario.title.clone().unwrap_or_else(|| cx.document.origin.name());
    if cx.is_dirty() { format!("● {title}") } else { title }
}

fn heading(timeline: &Timeline, step: usize) -> String {
    let last = timeline.last_step();
    match timeline {
        Timeline::Plan { .. } if last == 0 => "Start".into(),
        Timeline::Plan { .. } => {
            let length = timeline.failure().map_or(last, |failure| failure.answer_length);
            format!("Crossing {} of {}", grouped(step), grouped(length))
        }
        Timeline::Nearest { positions, .. } => format!("Nearest {} of {}", step + 1, positions.len()),
        Timeline::Run { .. } => format!("Step {} of {}", grouped(step), grouped(last)),
    }
}

/// With its divider.
fn list_rows(timeline: &Timeline, steps: StepList, Rect { width, height, .. }: Rect) -> u16 {
    if height < LEAST_PICTURE {
        return 0;
    }
    // A path that grows as one explores must not move the picture.
    let may_grow = matches!(timeline, Timeline::Plan { ending: Ending::Short | Ending::Failed(_), label, .. } if !label.is_empty());
    let most = if width < NARROW && height < 18 { 1 } else { (height / 6).max(2) };
    steps.rows_for_all(width.saturating_sub(2), most).filter(|_| !may_grow).unwrap_or(most) + 1
}

/// A model that is no river has no scene, and is drawn as its board.
pub fn draw_picture(
    canvas: &mut Canvas,
    area: Rect,
    timeline: &Timeline,
    scene: Option<&Scene>,
    step: usize,
) {
    match (scene, timeline) {
        (Some(scene), _) => river::draw(canvas, scene, area),
        (None, Timeline::Run { model, run, .. }) => board::draw(canvas, model, run, step, area),
        (None, _) => {}
    }
}

pub fn scene(timeline: &Timeline, frame: Frame) -> Option<Scene> {
    Some(match timeline {
        Timeline::Plan { scenario, plan, .. } if frame.step > plan.steps.len() => {
            let FailedCrossing { position, illegal, .. } = timeline.failure()?;
            let scene = match illegal {
                Some(illegal) => {
                    Scene::of_illegal(scenario, &plan.steps, position, illegal, frame.progress.unwrap_or(1.0))
                }
                None => Scene::still(scenario, &position.whereabouts),
            };
            Scene { caption: format!("✗ Crossing {} fails", grouped(frame.step)), ..scene }
        }
        Timeline::Plan { scenario, plan, ending, .. } => {
            Scene::of_plan(scenario, &plan.steps, frame, matches!(ending, Ending::Goal))
        }
        Timeline::Nearest { scenario, positions, .. } => {
            let position = &positions[frame.step.min(positions.len() - 1)];
            Scene { caption: captions::distance(scenario, position), ..Scene::still(scenario, position) }
        }
        Timeline::Run { model, run, raft } => Scene::of_run(model, run, (*raft)?, frame),
    })
}
