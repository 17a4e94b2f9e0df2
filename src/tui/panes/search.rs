//! Searches to step through on the map, one expansion at a time, as the engine ran them: one with its reasoning, or
//! four side by side under a table of what every algorithm took.

use std::sync::Arc;
use std::time::Instant;

use super::map::{Map, frame_budget};
use super::prelude::*;
use super::reader::{LEAST_RIVER, draw_waiting, table_width};
use crate::base::words::grouped;
use crate::english::captions;
use crate::english::report::{self, Line, Report, moves};
use crate::game::Game;
use crate::insight::compare::{TIME_EACH, compare};
use crate::insight::graph::StateGraph;
use crate::insight::trace::{self, Branching, Trace};
use crate::load::Language;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop, WhenFull};
use crate::solver::Algorithm;
use crate::tui::view::chart::{Chart, Marks, Symbol, legend};
use crate::tui::view::theme::Look;
use crate::tui::workspace::playback::Playback;

const MOST_BRANCHES: usize = 30;
const EXPANDED: Symbol = Symbol { glyph: "●", tone: Tone::Key, meaning: "expanded" };
const IN_FRONTIER: Symbol = Symbol { glyph: "○", tone: Tone::Caution, meaning: "frontier" };
const UNSEEN: Symbol = Symbol { glyph: "·", tone: Tone::Faint, meaning: "unseen" };

/// The algorithms that are recorded, with their names.
const ALGORITHMS: [(Algorithm, &str); 4] = [
    (Algorithm::Bfs, "BFS"),
    (Algorithm::Dfs, "DFS"),
    (Algorithm::Astar, "A*"),
    (Algorithm::Greedy, "Greedy"),
];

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

impl Run {
    fn record(game: &Game, algorithm: Algorithm, graph: &StateGraph, budget: &Budget) -> Result<Self, Stop> {
        let budget = Budget { timeout: budget.timeout.or(Some(TIME_EACH)), ..budget.restarted() };
        let trace = trace::trace(game, algorithm, trace::MOST_EXPANSIONS, WhenFull::Stop, &budget);
        if let Err(Stop::Cancelled) = trace.solution.verdict {
            return Err(Stop::Cancelled);
        }
        let visits = &trace.recording.visits;
        let mut met = vec![Met::default(); graph.nodes.len()];
        for visit in visits {
            if let Some(node) = graph.find_state(&visit.state) {
                met[node].seen.get_or_insert(visit.seen_at);
            }
        }
        for (expansion, step) in trace.recording.expansions.iter().zip(1..) {
            if let Some(node) = graph.find_state(&visits[expansion.node as usize].state) {
                met[node].expanded.get_or_insert(step);
            }
        }
        Ok(Self { trace, met })
    }

    /// How many expansions were recorded.
    fn length(&self) -> usize {
        self.trace.recording.expansions.len()
    }
}

/// Each algorithm's run, and the map that they are shown on.
struct Searches {
    map: Map,
    /// In the order of [`ALGORITHMS`].
    runs: Vec<Run>,
}

impl Searches {
    fn record(scenario: &Scenario, look: Look, budget: &Budget) -> Result<Self, Stop> {
        let map = Map::around(scenario, &[], look, budget)?;
        let record =
            |&(algorithm, _): &(Algorithm, &str)| Run::record(&scenario.game, algorithm, &map.graph, budget);
        Ok(Self { runs: ALGORITHMS.iter().map(record).collect::<Result<_, _>>()?, map })
    }
}

pub fn commands(cx: &Context) -> Vec<Command> {
    vec![
        Command::new(&[Char('v')], "Watch a search, one expansion at a time", |cx| open(cx, View::One))
            .hint_if(cx.language != Language::Sabr, "search"),
        Command::new(&[Char('c')], "Compare all the algorithms", |cx| open(cx, View::All)),
    ]
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum View {
    One,
    All,
}

fn open(cx: &mut Context, view: View) {
    let what = if view == View::One { "Watching a search" } else { "Comparing the algorithms" };
    let Some(scenario) = cx.need_scenario(what) else { return };
    let [searched, compared] = [scenario.clone(), scenario.clone()];
    let look = cx.settings.look;
    let searches = cx.start(move |budget| Searches::record(&searched, look, budget));
    let table = (view == View::All).then(|| {
        cx.start(move |budget| Ok(report::comparison(&compared, &compare(&compared.game, budget)?)))
    });
    let algorithm =
        ALGORITHMS.iter().position(|&(algorithm, _)| algorithm == cx.solver.algorithm).unwrap_or(0);
    let playback = Playback::default();
    cx.open(SearchPane {
        scenario,
        searches,
        table,
        algorithm,
        playback,
        shown: None,
        branching: None,
        scroll: 0,
    });
}

struct SearchPane {
    scenario: Arc<Scenario>,
    searches: Job<Searches>,
    /// There is one where the algorithms are compared.
    table: Option<Job<Report>>,
    algorithm: usize,
    /// Its step is how many expansions have been made.
    playback: Playback,
    /// The algorithm and step that `branching` is of.
    shown: Option<(usize, usize)>,
    branching: Option<Branching>,
    scroll: usize,
}

impl Pane for SearchPane {
    /// A comparison needs the river less than it needs room.
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        let Some(table) = &self.table else {
            return Extent::Columns(
                self.searches.result().map_or(room.width / 2, |found| found.map.columns(room)),
            );
        };
        let width = table.result().map_or(60, |table| table_width(table));
        Extent::Columns(if width + LEAST_RIVER > room.width { room.width } else { width.max(room.width / 2) })
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let go = |keys, name, to: fn(usize) -> usize| {
            Command::of(keys, name, move |pane: &mut Self, _| {
                pane.playback.jump(to(pane.playback.step).min(pane.last_step()))
            })
        };
        let animate =
            |pane: &mut Self, cx: &mut Context| pane.playback.toggle_animation(pane.last_step(), cx.now);
        let next = |pane: &mut Self, _: &mut Context| {
            // A finished search gives way to a finished one, so that their ends can be compared.
            let step =
                if pane.playback.step == pane.last_step().max(1) { usize::MAX } else { pane.playback.step };
            pane.algorithm = Forward.round(pane.algorithm, ALGORITHMS.len());
            pane.playback.step = step.min(pane.last_step());
        };
        vec![
            go(&[Left], "Take an expansion back", |step| Back.within(step, usize::MAX)).hint("expand"),
            go(&[Right], "Make the next expansion", |step| step + 1).hint("expand"),
            go(&[Home], "Go to the start of the search", |_| 0),
            go(&[End], "Go to the end of the search", |_| usize::MAX),
            Command::of(&[Char(' ')], "Animate the search, or pause", animate).hint("animate"),
            Command::of(&[Char('a')], "Watch the next algorithm", next)
                .hint_if(self.table.is_none(), "algorithm"),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => self.update(cx),
            Event::Scroll(direction, amount) => {
                let last = self.words().len().saturating_sub(1);
                self.scroll = direction.by(amount.lines(cx.layout.side), self.scroll, last);
            }
            // Goes to the step at which that state is expanded.
            Event::Click(Target::Item(node), ..) => {
                if let Some(step) = self.run().and_then(|run| run.met.get(node)?.expanded) {
                    self.playback.jump(step);
                }
            }
            _ => {}
        }
    }

    fn next_wake(&self, now: Instant) -> Option<Instant> {
        self.playback.next_wake(now)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let (_, name) = ALGORITHMS[self.algorithm];
        let title = if self.table.is_some() { "Compare the algorithms" } else { name };
        let searches = self.searches.result();
        if searches.is_none() && self.table.as_ref().and_then(Job::result).is_none() {
            return draw_waiting(canvas, area, title, &self.searches);
        }
        let progress = format!("Expansion {} of {}", grouped(self.playback.step), grouped(self.last_step()));
        let inside = padded(canvas.frame(area, title, (Tone::Strong, &progress)));
        let words = report_lines(self.words().get(self.scroll..).unwrap_or_default(), inside.width);
        match searches {
            None => canvas.lines(inside, &words),
            Some(searches) if self.table.is_some() => {
                let (inside, key) = cut_bottom(inside, 1);
                let (table, maps) = cut_top(inside, words.len().min((inside.height / 2).into()) as u16);
                canvas.lines(table, &words);
                self.draw_all(canvas, maps, key, searches);
            }
            Some(Searches { map, runs }) => {
                let inside = map.draw_key(canvas, inside, &[EXPANDED, IN_FRONTIER, UNSEEN]);
                let (chart, below) = cut_top(inside, map.chart.height(inside.width).min(inside.height / 2));
                draw_run(canvas, chart, (&map.chart, &map.graph), &runs[self.algorithm], self.playback.step);
                let below = without_top(below, u16::from(below.height > 6));
                canvas.lines(below, &words);
            }
        }
    }
}

impl SearchPane {
    fn run(&self) -> Option<&Run> {
        Some(&self.searches.result()?.runs[self.algorithm])
    }

    fn last_step(&self) -> usize {
        match self.searches.result().filter(|_| self.table.is_some()) {
            Some(searches) => searches.runs.iter().map(Run::length).max(),
            None => self.run().map(Run::length),
        }
        .unwrap_or(0)
    }

    /// When another expansion comes into view, the river shows the position that is expanded.
    fn update(&mut self, cx: &mut Context) {
        self.table.iter_mut().for_each(|table| _ = table.poll());
        if self.searches.poll() && self.table.is_some() {
            self.playback.jump(self.last_step());
        }
        self.playback.tick(self.last_step(), cx.now);
        let Some(run) = self.run().filter(|_| self.table.is_none()) else { return };
        let step = self.playback.step.min(run.length());
        if self.shown == Some((self.algorithm, step)) {
            return;
        }
        let branching =
            |index| run.trace.branching(&self.scenario.game, index, MOST_BRANCHES, &frame_budget()).ok();
        self.branching = step.checked_sub(1).and_then(branching);
        (self.shown, self.scroll) = (Some((self.algorithm, step)), 0);
        let path = self.branching.as_ref().map(|branching| branching.path.clone()).unwrap_or_default();
        let last = path.steps.len();
        cx.explore(path, last, "being expanded");
    }

    /// What goes with the maps: the table, or an account of the shown expansion.
    fn words(&self) -> Report {
        match (&self.table, self.run()) {
            (Some(Job::Ended(Ok(table))), _) => {
                table.iter().filter(|line| **line != Line::BLANK).cloned().collect()
            }
            (Some(Job::Ended(Err(failure))), _) => vec![Line::Heading(format!("Stopped: {failure}"))],
            (Some(job), _) => job
                .progress()
                .iter()
                .map(|running| Line::Note(format!("Working… {}", running.activity)))
                .collect(),
            (None, run) => run.map_or(Report::new(), |run| self.account(run)),
        }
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
                Line::Text(
                    "The frontier holds only the start. → expands the first position of the frontier.".into(),
                ),
                Line::Note("g is the cost so far, h a cost that no finish beats, and f their sum.".into()),
                Line::Note("BFS and DFS make no estimate, so their h is 0. c compares all four.".into()),
            ],
        };
        ending.into_iter().chain(body).collect()
    }

    fn draw_all(&self, canvas: &mut Canvas, area: Rect, key: Rect, Searches { map, runs }: &Searches) {
        let is_cramped = area.height < 5 * ALGORITHMS.len() as u16;
        let columns = if is_cramped || usize::from(area.width) > 6 * map.chart.layers.len() { 2 } else { 1 };
        let (width, height) = (area.width / columns, area.height * columns / ALGORITHMS.len() as u16);
        // A part of each map would not show how much each algorithm looked at.
        let each = Rect::new(0, 0, width.saturating_sub(columns - 1), height.saturating_sub(1));
        let bare = map.chart.bare();
        let packing = if bare.fits(each) { None } else { map.chart.states_per_dot(each) };
        match packing {
            Some(per_dot @ 2..) => {
                let scale = (Tone::Faint, format!("{} a dot: ", grouped(per_dot)));
                canvas.spans(key, &[vec![scale], legend(&[EXPANDED, IN_FRONTIER])].concat())
            }
            _ => canvas.spans(key, &legend(&[EXPANDED, IN_FRONTIER, UNSEEN])),
        };
        for (index, (run, (_, name))) in (0..).zip(runs.iter().zip(ALGORITHMS)) {
            let own = Rect::new(
                area.x + index % columns * width,
                area.y + index / columns * height,
                each.width,
                height,
            );
            let step = self.playback.step.min(run.length());
            let outcome = (step == run.length())
                .then(|| captions::outcome(&self.scenario, &run.trace.solution.verdict));
            let outcome = outcome.map(|outcome| format!(", {outcome}")).unwrap_or_default();
            let (heading, chart) = cut_top(own, 1);
            canvas.spans(
                heading,
                &[
                    (Tone::Strong, name.into()),
                    (Tone::Plain, format!(" expanded {}{outcome}", grouped(step))),
                ],
            );
            match packing {
                Some(per_dot) => {
                    map.chart.draw_packed(canvas, chart, per_dot, |nodes| furthest(run, nodes, step))
                }
                None => draw_run(canvas, chart, (&bare, &map.graph), run, step),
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
fn draw_run(canvas: &mut Canvas, area: Rect, (chart, graph): (&Chart, &StateGraph), run: &Run, step: usize) {
    let recording = &run.trace.recording;
    let step = step.min(run.length());
    let mark = |node: usize| furthest(run, &[node], step);
    let chosen = recording.expansions[..step]
        .last()
        .and_then(|last| graph.find_state(&recording.visits[last.node as usize].state));
    chart.draw(canvas, area, graph, &Marks { of: &mark, chosen, shows_best: false });
}
