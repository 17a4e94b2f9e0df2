//! A search to step through, one expansion at a time, as the engine ran it.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::{Showing, draw_waiting, frame_budget};
use crate::base::words::grouped;
use crate::english::report::{self, Line, moves};
use crate::insight::trace::Branching;
use crate::scenario::Scenario;
use crate::search::Objective;
use crate::search::Stop;
use crate::solver::Verdict;
use crate::tui::command::StudyCommand;
use crate::tui::job::{Finding, JobOutput};
use crate::tui::panes::report::report_lines;
use crate::tui::playback::Playback;
use crate::tui::searches::{ALGORITHMS, Met, RecordedSearches, Run};
use crate::tui::view::area::{cut_bottom, cut_top, padded};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::chart::{Marks, Symbol};
use crate::tui::view::theme::Tone;
use crate::tui::way::Way;
use crate::tui::workspace::{JobKind, Workspace};

const MOST_BRANCHES: usize = 30;
const EXPANDED: Symbol = Symbol { glyph: "●", tone: Tone::Key, meaning: "expanded" };
const IN_FRONTIER: Symbol = Symbol { glyph: "○", tone: Tone::Caution, meaning: "frontier" };
const UNSEEN: Symbol = Symbol { glyph: "·", tone: Tone::Faint, meaning: "unseen" };

#[derive(Debug)]
pub struct SearchPane {
    scenario: Arc<Scenario>,
    searches: Option<Result<Box<RecordedSearches>, Stop>>,
    algorithm: usize,
    /// Its step is how many expansions have been made.
    playback: Playback,
    /// The algorithm and step that `branching` is of.
    shown: Option<(usize, usize)>,
    branching: Option<Branching>,
    is_side_by_side: bool,
    scroll: usize,
}

impl SearchPane {
    pub fn new(scenario: Arc<Scenario>, workspace: &mut Workspace) -> Self {
        let searched = scenario.clone();
        workspace.start(JobKind::Study, move |budget| {
            JobOutput::Finding(Finding::Searches(RecordedSearches::record(&searched, budget).map(Box::new)))
        });
        let algorithm =
            ALGORITHMS.iter().position(|&(algorithm, _)| algorithm == workspace.algorithm).unwrap_or(0);
        Self {
            scenario,
            searches: None,
            algorithm,
            playback: Playback::default(),
            shown: None,
            branching: None,
            is_side_by_side: false,
            scroll: 0,
        }
    }

    pub fn found(&mut self, searches: Result<Box<RecordedSearches>, Stop>) {
        self.searches = Some(searches);
    }

    fn searches(&self) -> Option<&RecordedSearches> {
        self.searches.as_ref()?.as_deref().ok()
    }

    fn last_step(&self) -> usize {
        let runs = self.searches().into_iter().flat_map(|searches| searches.runs.iter().enumerate());
        runs.filter(|(index, _)| self.is_side_by_side || *index == self.algorithm)
            .map(|(_, run)| run.length())
            .max()
            .unwrap_or(0)
    }

    pub fn next_wake(&self, now: Instant) -> Option<Instant> {
        self.playback.next_wake(now)
    }

    /// When another expansion comes into view, the river is to show the position that is expanded.
    pub fn tick(&mut self, now: Instant) -> Option<Showing> {
        self.playback.tick(self.last_step(), now);
        let run = &self.searches()?.runs[self.algorithm];
        let step = self.playback.step.min(run.length());
        if self.shown == Some((self.algorithm, step)) {
            return None;
        }
        self.branching = step.checked_sub(1).and_then(|index| {
            run.trace.branching(&self.scenario.game, index, MOST_BRANCHES, &frame_budget()).ok()
        });
        self.shown = Some((self.algorithm, step));
        self.scroll = 0;
        Some(Showing::end_of(
            self.branching.as_ref().map(|branching| branching.path.clone()).unwrap_or_default(),
            "being expanded",
        ))
    }

    pub fn run(&mut self, command: StudyCommand, now: Instant) -> Option<Showing> {
        match command {
            StudyCommand::Horizontal(way) => {
                self.playback.jump(way.within(self.playback.step, self.last_step() + 1))
            }
            StudyCommand::Jump(way) => self.playback.jump(if way == Way::On { self.last_step() } else { 0 }),
            StudyCommand::Animate => self.playback.toggle_animation(self.last_step(), now),
            StudyCommand::Algorithm => self.algorithm = Way::On.round(self.algorithm, ALGORITHMS.len()),
            StudyCommand::SideBySide => {
                self.is_side_by_side = !self.is_side_by_side;
                self.playback.jump(if self.is_side_by_side { self.last_step() } else { self.playback.step });
            }
            StudyCommand::Vertical(_) | StudyCommand::Follow => {}
        }
        self.playback.step = self.playback.step.min(self.last_step());
        None
    }

    pub fn scroll_by(&mut self, way: Way, lines: usize) {
        let last =
            self.searches().map_or(0, |searches| self.account(&searches.runs[self.algorithm]).len() - 1);
        self.scroll = way.by(lines, self.scroll, last);
    }

    /// Goes to the step at which a state of the map is expanded.
    pub fn go_to(&mut self, node: usize) -> Option<Showing> {
        self.playback.jump(self.searches()?.runs[self.algorithm].met.get(node)?.expanded?);
        None
    }

    fn account(&self, run: &Run) -> Vec<Line> {
        let step = self.playback.step.min(run.length());
        let trace = &run.trace;
        let ending = match &trace.solution.verdict {
            _ if step < run.length() => None,
            Err(Stop::Effort) => Some(Line::Note("The recording ends here; the search would go on.".into())),
            _ => Some(Line::Heading(report::headline(&self.scenario, &trace.solution))),
        };
        let body = match step.checked_sub(1) {
            Some(index) => moves::expansion(&self.scenario, trace, index, self.branching.as_ref()),
            None => vec![
                Line::Text("The frontier holds only the start. → expands the first position of the frontier.".into()),
                Line::Note("g is the cost so far, h a cost that no finish beats, and f their sum. In a position, | is water and * the raft.".into()),
            ],
        };
        ending.into_iter().chain(body).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, is_focused: bool) {
        let Some(searches) = self.searches() else {
            let stop = self.searches.as_ref().and_then(|searches| searches.as_ref().err().copied());
            return draw_waiting(canvas, area, "Search", stop, workspace, is_focused);
        };
        let (_, name) = ALGORITHMS[self.algorithm];
        let title = if self.is_side_by_side { "Compared" } else { name };
        let progress = format!("Expansion {} of {}", grouped(self.playback.step), grouped(self.last_step()));
        let (inside, legend) =
            cut_bottom(padded(canvas.frame(area, is_focused, title, (Tone::Strong, &progress))), 1);

        if self.is_side_by_side {
            return self.draw_all(canvas, inside, legend, searches);
        }
        canvas.spans(legend, &super::legend(&[EXPANDED, IN_FRONTIER, UNSEEN]));
        let run = &searches.runs[self.algorithm];
        let (map, words) =
            cut_top(inside, (searches.chart.height().saturating_add(2)).min(inside.height / 2));
        draw_run(canvas, map, searches, run, self.playback.step);
        canvas.lines(words, &report_lines(&self.account(run)[self.scroll..], words.width));
    }

    fn draw_all(&self, canvas: &mut Canvas, area: Rect, legend: Rect, searches: &RecordedSearches) {
        let columns = if usize::from(area.width) > 6 * searches.chart.layers.len() { 2 } else { 1 };
        let width = area.width / columns;
        let height = area.height * columns / ALGORITHMS.len() as u16;
        // A part of each map would not show how much each algorithm looked at.
        let each = Rect::new(0, 0, width, height.saturating_sub(1));
        let packing = if searches.chart.fits(each) { None } else { searches.chart.states_per_dot(each) };
        match packing {
            Some(per_dot @ 2..) => {
                let scale = (Tone::Faint, format!("{} a dot: ", grouped(per_dot)));
                canvas.spans(legend, &[vec![scale], super::legend(&[EXPANDED, IN_FRONTIER])].concat())
            }
            _ => canvas.spans(legend, &super::legend(&[EXPANDED, IN_FRONTIER, UNSEEN])),
        };
        for (index, (run, (_, name))) in (0..).zip(searches.runs.iter().zip(ALGORITHMS)) {
            let own =
                Rect::new(area.x + index % columns * width, area.y + index / columns * height, width, height);
            let step = self.playback.step.min(run.length());
            let outcome = match &run.trace.solution.verdict {
                Ok(Verdict::Solved { plan, .. }) if step == run.length() => {
                    match self
                        .scenario
                        .time(plan.time())
                        .filter(|_| self.scenario.game.objective == Objective::Time)
                    {
                        Some(time) => format!(", time {time}"),
                        None => format!(", plan of {}", grouped(plan.steps.len())),
                    }
                }
                Ok(Verdict::Unsolvable(_)) if step == run.length() => ", no plan".into(),
                Err(_) if step == run.length() => ", not done".into(),
                _ => String::new(),
            };
            let (heading, map) = cut_top(own, 1);
            canvas.spans(
                heading,
                &[
                    (Tone::Strong, name.into()),
                    (Tone::Plain, format!(" expanded {}{outcome}", grouped(step))),
                ],
            );
            match packing {
                Some(per_dot) => {
                    searches.chart.draw_packed(canvas, map, per_dot, |nodes| furthest(run, nodes, step))
                }
                None => draw_run(canvas, map, searches, run, step),
            }
        }
    }
}

/// The furthest that a run has come with any of these states after `step` expansions.
fn furthest(run: &Run, nodes: &[usize], step: usize) -> Symbol {
    let any = |when: fn(&Met) -> Option<usize>| {
        nodes.iter().any(|&node| when(&run.met[node]).is_some_and(|at| at <= step))
    };
    if any(|met| met.expanded) {
        EXPANDED
    } else if any(|met| met.seen) {
        IN_FRONTIER
    } else {
        UNSEEN
    }
}

/// The map as a run has marked it after `step` expansions.
fn draw_run(canvas: &mut Canvas, area: Rect, searches: &RecordedSearches, run: &Run, step: usize) {
    let recording = &run.trace.recording;
    let step = step.min(run.length());
    let mark = |node: usize| furthest(run, &[node], step);
    let chosen = recording.expansions[..step]
        .last()
        .and_then(|last| searches.graph.find_state(&recording.visits[last.node as usize].state));
    searches.chart.draw(canvas, area, &searches.graph, &Marks { of: &mark, chosen, shows_best: false });
}
