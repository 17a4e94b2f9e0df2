//! A search to step through, one expansion at a time, as the engine ran it.

use std::sync::Arc;
use std::time::Instant;

use ratatui::layout::Rect;

use super::{Finding, Showing, draw_waiting, quick};
use crate::game::Game;
use crate::insight::compare::TIME_EACH;
use crate::insight::graph::StateGraph;
use crate::insight::trace::{self, Branching, Trace};
use crate::report::understanding::{self, shorthand};
use crate::report::{self, Line};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop, WhenFull};
use crate::solver::{Algorithm, Verdict};
use crate::tui::command::{StudyCommand, Way};
use crate::tui::event::Answer;
use crate::tui::panes::sheet::report_lines;
use crate::tui::story::Playback;
use crate::tui::view::area::{cut_bottom, cut_left, cut_top};
use crate::tui::view::canvas::{Canvas, padded};
use crate::tui::view::chart::{Chart, Marks};
use crate::tui::view::theme::Tone;
use crate::tui::workspace::{Slot, Workspace};
use crate::words::grouped;

const WATCHED: [(Algorithm, &str); 4] = [
    (Algorithm::Bfs, "BFS"),
    (Algorithm::Dfs, "DFS"),
    (Algorithm::Astar, "A*"),
    (Algorithm::Greedy, "Greedy"),
];
const MOST_BRANCHES: usize = 30;
const EXPANDED: (&str, Tone) = ("●", Tone::Key);
const IN_FRONTIER: (&str, Tone) = ("○", Tone::Caution);
const UNSEEN: (&str, Tone) = ("·", Tone::Faint);

/// After how many expansions a state of the map was first seen, and first expanded.
#[derive(Clone, Copy, Debug, Default)]
struct Met {
    seen: Option<usize>,
    expanded: Option<usize>,
}

#[derive(Debug)]
struct Run {
    trace: Trace,
    /// By state of the map.
    met: Vec<Met>,
}

/// Each algorithm's run, and the map that they are shown on.
#[derive(Debug)]
pub struct Watched {
    graph: StateGraph,
    chart: Chart,
    runs: Vec<Run>,
}

#[derive(Debug)]
pub struct SearchPane {
    scenario: Arc<Scenario>,
    watched: Option<Result<Box<Watched>, Stop>>,
    algorithm: usize,
    /// Its step is how many expansions have been made.
    playback: Playback,
    /// The algorithm and step that `branching` is of.
    shown: Option<(usize, usize)>,
    branching: Option<Branching>,
    is_side_by_side: bool,
    scroll: usize,
}

impl Run {
    fn of(game: &Game, algorithm: Algorithm, graph: &StateGraph, budget: &Budget) -> Result<Self, Stop> {
        let budget = Budget { timeout: budget.timeout.or(Some(TIME_EACH)), ..budget.restarted() };
        let trace = trace::trace(game, algorithm, trace::MOST_EXPANSIONS, WhenFull::Stop, &budget);
        let (mut met, visits) = (vec![Met::default(); graph.nodes.len()], &trace.recording.visits);
        for visit in visits {
            graph
                .find_state(&visit.state)
                .into_iter()
                .for_each(|node| _ = met[node].seen.get_or_insert(visit.seen_at));
        }
        for (expansion, step) in trace.recording.expansions.iter().zip(1..) {
            graph
                .find_state(&visits[expansion.node as usize].state)
                .into_iter()
                .for_each(|node| _ = met[node].expanded.get_or_insert(step));
        }
        if let Err(Stop::Cancelled) = trace.solution.verdict {
            Err(Stop::Cancelled)
        } else {
            Ok(Self { trace, met })
        }
    }

    fn length(&self) -> usize {
        self.trace.recording.expansions.len()
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, watched: &Watched, step: usize) {
        let (recording, step) = (&self.trace.recording, step.min(self.length()));
        let mark = |node: usize| match self.met[node] {
            Met { expanded: Some(at), .. } if at <= step => EXPANDED,
            Met { seen: Some(at), .. } if at <= step => IN_FRONTIER,
            _ => UNSEEN,
        };
        let chosen = recording.expansions[..step]
            .last()
            .and_then(|last| watched.graph.find_state(&recording.visits[last.node as usize].state));
        watched.chart.draw(canvas, area, &watched.graph, &Marks { of: &mark, chosen, shows_best: false });
    }
}

impl SearchPane {
    pub fn new(scenario: Arc<Scenario>, workspace: &mut Workspace) -> Self {
        let watched = scenario.clone();
        let watch = move |budget: &Budget| {
            let (game, graph) = (&watched.game, StateGraph::around(&watched.game, &[], budget)?);
            let runs = WATCHED
                .iter()
                .map(|&(algorithm, _)| Run::of(game, algorithm, &graph, budget))
                .collect::<Result<_, _>>()?;
            let chart = Chart::of(&graph, |node| shorthand(&watched, &graph.whereabouts(game, node)));
            Ok(Box::new(Watched { graph, chart, runs }))
        };
        workspace.start(Slot::Study, move |budget| Answer::Finding(Finding::Searches(watch(budget))));
        let algorithm =
            WATCHED.iter().position(|&(algorithm, _)| algorithm == workspace.algorithm).unwrap_or(0);
        Self {
            scenario,
            watched: None,
            algorithm,
            playback: Playback::default(),
            shown: None,
            branching: None,
            is_side_by_side: false,
            scroll: 0,
        }
    }

    pub fn found(&mut self, watched: Result<Box<Watched>, Stop>) {
        self.watched = Some(watched);
    }

    fn watched(&self) -> Option<&Watched> {
        self.watched.as_ref()?.as_deref().ok()
    }

    fn last_step(&self) -> usize {
        let runs = self.watched().into_iter().flat_map(|watched| watched.runs.iter().enumerate());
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
        let run = &self.watched()?.runs[self.algorithm];
        let step = self.playback.step.min(run.length());
        if self.shown == Some((self.algorithm, step)) {
            return None;
        }
        self.branching = step
            .checked_sub(1)
            .and_then(|index| run.trace.branching(&self.scenario.game, index, MOST_BRANCHES, &quick()).ok());
        (self.shown, self.scroll) = (Some((self.algorithm, step)), 0);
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
            StudyCommand::Algorithm => self.algorithm = Way::On.round(self.algorithm, WATCHED.len()),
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
        let last = self.watched().map_or(0, |watched| self.account(&watched.runs[self.algorithm]).len() - 1);
        self.scroll =
            if way == Way::On { (self.scroll + lines).min(last) } else { self.scroll.saturating_sub(lines) };
    }

    /// Goes to the step at which a state of the map is expanded.
    pub fn go_to(&mut self, node: usize) -> Option<Showing> {
        self.playback.jump(self.watched()?.runs[self.algorithm].met.get(node)?.expanded?);
        None
    }

    fn account(&self, run: &Run) -> Vec<Line> {
        let (step, trace) = (self.playback.step.min(run.length()), &run.trace);
        let ending = match &trace.solution.verdict {
            _ if step < run.length() => None,
            Err(Stop::Effort) => Some(Line::Note("The recording ends here; the search would go on.".into())),
            _ => Some(Line::Heading(report::headline(&self.scenario, &trace.solution))),
        };
        let body = match step.checked_sub(1) {
            Some(index) => understanding::expansion(&self.scenario, trace, index, self.branching.as_ref()),
            None => vec![
                Line::Text("The frontier holds only the start. → expands the first position of the frontier.".into()),
                Line::Note("g is the cost so far, h a cost that no finish beats, and f their sum. In a position, | is water and * the raft.".into()),
            ],
        };
        ending.into_iter().chain(body).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, is_focused: bool) {
        let Some(watched) = self.watched() else {
            let stop = self.watched.as_ref().and_then(|watched| watched.as_ref().err().copied());
            return draw_waiting(canvas, area, "Search", stop, workspace, is_focused);
        };
        let title = if self.is_side_by_side { "Compared" } else { WATCHED[self.algorithm].1 };
        let progress = format!("Expansion {} of {}", grouped(self.playback.step), grouped(self.last_step()));
        let (inside, legend) =
            cut_bottom(padded(canvas.frame(area, is_focused, title, (Tone::Strong, &progress))), 1);
        let meanings = [(EXPANDED, "expanded"), (IN_FRONTIER, "frontier"), (UNSEEN, "unseen")];
        canvas.spans(
            legend,
            &meanings
                .map(|((glyph, tone), word)| [(tone, glyph.into()), (Tone::Faint, format!(" {word}  "))])
                .concat(),
        );
        if self.is_side_by_side {
            return self.draw_all(canvas, inside, watched);
        }
        let run = &watched.runs[self.algorithm];
        let (map, words) = cut_top(inside, (watched.chart.height().saturating_add(2)).min(inside.height / 2));
        run.draw(canvas, map, watched, self.playback.step);
        canvas.lines(words, &report_lines(&self.account(run)[self.scroll..], words.width));
    }

    fn draw_all(&self, canvas: &mut Canvas, area: Rect, watched: &Watched) {
        let columns = if usize::from(area.width) > 6 * watched.chart.layers.len() { 2 } else { 1 };
        for (index, (run, (_, name))) in (0..).zip(watched.runs.iter().zip(WATCHED)) {
            let (width, height) = (area.width / columns, area.height * columns / WATCHED.len() as u16);
            let own = cut_top(
                cut_top(
                    cut_left(cut_left(area, index % columns * width).1, width).0,
                    index / columns * height,
                )
                .1,
                height,
            )
            .0;
            let step = self.playback.step.min(run.length());
            let outcome = match &run.trace.solution.verdict {
                Ok(Verdict::Solved { plan, .. }) if step == run.length() => {
                    format!(", plan of {}", grouped(plan.steps.len()))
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
            run.draw(canvas, map, watched, step);
        }
    }
}
