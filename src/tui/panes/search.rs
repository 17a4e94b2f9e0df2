//! Searches to step through on the map, one expansion at a time, as the engine ran them: one with its reasoning, or
//! four side by side under a table of what every algorithm took. A search that finds a plan has one more step, which
//! shows it.

use std::sync::Arc;
use std::time::Instant;

use super::map::{GOAL, LAYERS, Map, frame_budget};
use super::prelude::*;
use super::reader::{Reader, draw_waiting};
use crate::english::captions;
use crate::english::report::{self, moves};
use crate::game::{Game, Plan, Position};
use crate::insight::compare::{TIME_EACH, compare};
use crate::insight::graph::StateGraph;
use crate::insight::trace::{self, Fate, Trace};
use crate::search::WhenFull;
use crate::solver::{Algorithm, Verdict};
use crate::tui::view::chart::{Chart, Marks, Symbol};
use crate::tui::workspace::playback::Playback;

const ALGORITHMS: [Algorithm; 4] = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar, Algorithm::Greedy];
const COMPARE: &str = "Compare all the algorithms";
const MOST_BRANCHES: usize = 30;
const ON_PLAN: Symbol = Symbol { glyph: "●", tone: Tone::Good, meaning: "plan" };
const EXPANDED: Symbol = Symbol { glyph: "●", tone: Tone::Key, meaning: "expanded" };
const IN_FRONTIER: Symbol = Symbol { glyph: "○", tone: Tone::Caution, meaning: "frontier" };
const UNSEEN: Symbol = Symbol { glyph: "·", tone: Tone::Faint, meaning: "unseen" };

/// After how many expansions a state of the map was first seen, and first expanded.
#[derive(Clone, Copy, Default)]
struct Met {
    seen: Option<usize>,
    expanded: Option<usize>,
    is_on_plan: bool,
}

struct Run {
    trace: Trace,
    /// By state of the map.
    met: Vec<Met>,
    /// The state in which the plan ends.
    goal: Option<usize>,
}

impl Run {
    fn record(game: &Game, algorithm: Algorithm, graph: &StateGraph, budget: &Budget) -> Result<Self, Stop> {
        let budget = Budget { timeout: budget.timeout.or(Some(TIME_EACH)), ..budget.restarted() };
        let trace = trace::trace(game, algorithm, trace::MOST_EXPANSIONS, WhenFull::Stop, &budget);
        let visits = &trace.recording.visits;
        let (mut met, mut goal) = (vec![Met::default(); graph.nodes.len()], None);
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
        match &trace.solution.verdict {
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            Ok(Verdict::Solved { plan, .. }) => {
                let mut position = Position::start(game);
                (met[0].is_on_plan, goal) = (true, Some(0));
                for step in &plan.steps {
                    goal = position.cross(game, step.crossing.clone()).ok().and(graph.find(game, &position));
                    goal.into_iter().for_each(|node| met[node].is_on_plan = true);
                }
            }
            _ => {}
        }
        Ok(Self { trace, met, goal })
    }

    fn expansions(&self) -> usize {
        self.trace.recording.expansions.len()
    }

    fn last_step(&self) -> usize {
        self.expansions() + usize::from(self.plan_at(usize::MAX).is_some())
    }

    /// The plan, once a step shows it.
    fn plan_at(&self, step: usize) -> Option<&Plan> {
        match &self.trace.solution.verdict {
            Ok(Verdict::Solved { plan, .. }) if step > self.expansions() => Some(plan),
            _ => None,
        }
    }

    /// The furthest that it has come with any of these states.
    fn symbol(&self, nodes: &[usize], step: usize) -> Symbol {
        let any = |is_so: &dyn Fn(Met) -> bool| nodes.iter().any(|&node| is_so(self.met[node]));
        let has_plan = self.plan_at(step).is_some();
        match self.goal {
            Some(goal) if has_plan && nodes.contains(&goal) => GOAL,
            _ if has_plan && any(&|met| met.is_on_plan) => ON_PLAN,
            _ if any(&|met| met.expanded.is_some_and(|at| at <= step)) => EXPANDED,
            _ if any(&|met| met.seen.is_some_and(|at| at <= step)) => IN_FRONTIER,
            _ => UNSEEN,
        }
    }

    /// Where a chart of dots does not fit, all of it is packed in, since a part would not show how much was looked at.
    /// Returns a note on what is left out.
    fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (chart, graph): (&Chart, &StateGraph),
        step: usize,
    ) -> String {
        let (recording, has_plan) = (&self.trace.recording, self.plan_at(step).is_some());
        let expanded = recording.expansions[..step.min(self.expansions())].last();
        let expanded =
            expanded.and_then(|last| graph.find_state(&recording.visits[last.node as usize].state));
        let marks = Marks {
            of: &|nodes| self.symbol(nodes, step),
            chosen: if has_plan { self.goal } else { expanded },
            shows_neighbours: !has_plan,
            is_on_way: &|node| has_plan && self.met[node].is_on_plan,
        };
        match chart.packing(area) {
            Some(per_dot) => chart.draw_packed(canvas, area, per_dot, &marks),
            None => chart.draw(canvas, area, graph, &marks),
        }
    }

    /// What happens at a step, and the way to the position that it is about.
    fn account(&self, scenario: &Scenario, step: usize) -> (Report, Plan) {
        let (trace, note) = (&self.trace, |text: &str| Line::Note(text.into()));
        let headline = Line::Heading(report::headline(scenario, &trace.solution));
        if let Some(plan) = self.plan_at(step) {
            let reached = format!("The goal is reached after {}.", count(self.expansions(), "expansion"));
            let next =
                note("The way to it is the plan. a starts the next algorithm, and c compares all four.");
            return (vec![headline, Line::Text(reached), next], plan.clone());
        }
        let ending = match trace.solution.verdict {
            _ if step < self.expansions() => None,
            Ok(Verdict::Solved { .. }) => {
                Some(Line::Text("The goal is in the frontier now: → takes it.".into()))
            }
            Err(Stop::Effort) => Some(note("The recording ends here; the search would go on.")),
            _ => Some(headline),
        };
        let Some(index) = step.checked_sub(1) else {
            let opening = [
                Line::Text("The frontier holds only the start. → expands its first position.".into()),
                note(if trace.algorithm.is_blind() {
                    "g is the cost so far. This algorithm makes no estimate of the cost left."
                } else {
                    "g is the cost so far, h an estimate of the cost left that is never too high, and f their sum."
                }),
            ];
            return (ending.into_iter().chain(opening).collect(), Plan::default());
        };
        let mut branching = trace.branching(&scenario.game, index, MOST_BRANCHES, &frame_budget()).ok();
        // Crossings that the goal made needless would read as a search that gave up.
        if let Some(branching) = branching.as_mut().filter(|_| self.plan_at(step + 1).is_some()) {
            branching.branches.retain(|&(_, fate)| fate != Fate::Untried);
        }
        let words = moves::expansion(scenario, trace, index, branching.as_ref());
        (ending.into_iter().chain(words).collect(), branching.map(|found| found.path).unwrap_or_default())
    }
}

pub fn commands(cx: &Context) -> Vec<Command> {
    let watch = Command::new(&[Char('v')], "Watch a search, one expansion at a time", |cx| {
        if let Some(pane) = SearchPane::new("Watching a search", cx) {
            cx.open(pane);
        }
    });
    let compare = Command::new(&[Char('c')], COMPARE, |cx| {
        if let Some(mut pane) = SearchPane::new("Comparing the algorithms", cx) {
            pane.compare(cx);
            cx.open(pane);
        }
    });
    let is_puzzle = cx.language != Language::Sabr;
    let compare = compare.hint_if(is_puzzle && cx.game.is_none(), "compare").importance(Importance::Low);
    vec![watch.hint_if(is_puzzle, "search"), compare]
}

/// How far a search has been watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Watched {
    revision: u64,
    algorithm: usize,
    step: usize,
}

struct Searches {
    map: Map,
    /// In the order of [`ALGORITHMS`].
    runs: Vec<Run>,
}

struct SearchPane {
    scenario: Arc<Scenario>,
    searches: Job<Searches>,
    /// There is one where the algorithms are compared.
    table: Option<Job<Report>>,
    /// The step of the one search from which they came to be compared.
    came_from: Option<usize>,
    algorithm: usize,
    /// Its step is how many expansions have been made.
    playback: Playback,
    /// What the words are about.
    shown: Option<Watched>,
    /// The table, or an account of the shown step.
    words: Reader,
}

impl Pane for SearchPane {
    /// The account stands under the river, which leaves the map a whole column. A comparison has no river.
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        match self.searches.result() {
            _ if self.table.is_some() => Extent::Columns(room.width),
            Some(found) => Extent::WithFoot { columns: found.map.columns(room), rows: account_rows(room) },
            None => Extent::Columns(room.width / 2),
        }
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let go = |keys, name, to: fn(usize) -> usize| {
            Command::of(keys, name, move |pane: &mut Self, _| {
                pane.playback.jump(to(pane.playback.step).min(pane.last_step()))
            })
        };
        let animate = |pane: &mut Self, cx: &mut Context| {
            pane.playback.pace_for(pane.last_step());
            pane.playback.toggle_animation(pane.last_step(), cx.now);
        };
        let next = |pane: &mut Self, _: &mut Context| {
            pane.algorithm = Forward.round(pane.algorithm, ALGORITHMS.len());
            pane.playback.jump(0);
        };
        let compare = |pane: &mut Self, cx: &mut Context| {
            pane.came_from = Some(pane.playback.step);
            pane.compare(cx);
        };
        let back = |pane: &mut Self, _: &mut Context| {
            pane.playback.jump(pane.came_from.take().unwrap_or(0));
            (pane.table, pane.shown) = (None, None);
        };
        vec![
            go(&[Left], "Take an expansion back", |step| step.saturating_sub(1)).hint("expand"),
            go(&[Right], "Make the next expansion", |step| step + 1).hint("expand"),
            go(&[Home], "Go to the start of the search", |_| 0),
            go(&[End], "Go to the end of the search", |_| usize::MAX),
            Command::of(&[Char('a')], "Watch the next algorithm", next)
                .hint("algorithm")
                .when(self.table.is_none()),
            Command::of(&[Char('c')], COMPARE, compare).hint("compare").when(self.table.is_none()),
            Command::of(&[Esc], "Go back to the one search", back)
                .hint("back")
                .when(self.came_from.is_some()),
            Command::of(&[Char(' ')], "Run the search, or pause", animate)
                .hint(if self.playback.is_animating() { "pause" } else { "run" }),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => self.update(cx),
            Event::Shown(area) => self.words.handle(Event::Shown(self.areas(area, cx).1), cx),
            // Goes to the step at which that state is expanded.
            Event::Click(Target::Item(node), ..) => {
                if let Some(step) = self.runs().first().and_then(|run| run.met.get(node)?.expanded) {
                    self.playback.jump(step);
                }
            }
            _ => self.words.handle(event, cx),
        }
    }

    fn next_wake(&self, now: Instant) -> Option<Instant> {
        self.playback.next_wake(now)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let (maps, words) = self.areas(area, cx);
        match &self.table {
            Some(table) if table.result().is_none() => {
                draw_waiting(canvas, words, "Compare the algorithms", table)
            }
            _ => self.words.draw(canvas, words, cx),
        }
        let title = if self.table.is_some() { "Side by side" } else { ALGORITHMS[self.algorithm].name() };
        let Some(Searches { map, runs }) = self.searches.result() else {
            return draw_waiting(canvas, maps, title, &self.searches);
        };
        let (step, most) = (self.playback.step, self.runs().iter().map(Run::expansions).max().unwrap_or(0));
        let progress = format!("Expansion {} of {}", grouped(step.min(most)), grouped(most));
        let note = if step > most { format!("✓ {progress}") } else { progress };
        let inside = padded(canvas.frame(maps, title, (Tone::Strong, &note)));
        let has_plan = self.runs().iter().any(|run| run.plan_at(step).is_some());
        let symbols: &[Symbol] =
            if has_plan { &[EXPANDED, IN_FRONTIER, ON_PLAN, GOAL] } else { &[EXPANDED, IN_FRONTIER, UNSEEN] };
        if self.table.is_some() {
            return self.draw_all(canvas, inside, map, symbols);
        }
        let chart = map.draw_key(canvas, inside, symbols);
        let note = runs[self.algorithm].draw(canvas, chart, (&map.chart, &map.graph), step);
        canvas.footnote(inside, &note);
    }
}

fn account_rows(room: Rect) -> u16 {
    share(room.height, 48).min(14)
}

impl SearchPane {
    fn new(purpose: &str, cx: &mut Context) -> Option<Self> {
        let scenario = cx.need_scenario(purpose)?;
        let (puzzle, look) = (scenario.clone(), cx.settings.look);
        let searches = cx.start(move |budget| {
            let map = Map::around(&puzzle, &[], look, budget)?;
            let runs =
                ALGORITHMS.iter().map(|&algorithm| Run::record(&puzzle.game, algorithm, &map.graph, budget));
            Ok(Searches { runs: runs.collect::<Result<_, _>>()?, map })
        });
        let algorithm =
            ALGORITHMS.iter().position(|&algorithm| algorithm == cx.solver.algorithm).unwrap_or(0);
        // Whoever has only gone to look at the map comes back to the same step.
        let resumed = cx.watched.filter(|watched| watched.revision == cx.revision && cx.layout.has_side_pane);
        let (mut playback, algorithm) =
            (Playback::default(), resumed.map_or(algorithm, |watched| watched.algorithm));
        playback.jump(resumed.map_or(0, |watched| watched.step));
        let (words, table, came_from, shown) = Default::default();
        Some(Self { scenario, searches, table, came_from, algorithm, playback, shown, words })
    }

    fn compare(&mut self, cx: &mut Context) {
        let puzzle = self.scenario.clone();
        self.table =
            Some(cx.start(move |budget| Ok(report::comparison(&puzzle, &compare(&puzzle.game, budget)?))));
        self.words = Reader::new("Compare the algorithms", Report::new());
        self.playback.jump(self.last_step());
    }

    /// Those that are shown.
    fn runs(&self) -> &[Run] {
        let all = self.searches.result().map_or(&[][..], |searches| &searches.runs);
        all.get(self.algorithm..=self.algorithm).filter(|_| self.table.is_none()).unwrap_or(all)
    }

    fn last_step(&self) -> usize {
        self.runs().iter().map(Run::last_step).max().unwrap_or(0)
    }

    /// Of the maps, and of the words.
    fn areas(&self, area: Rect, cx: &Context) -> (Rect, Rect) {
        if self.table.is_some() {
            let (table, maps) =
                cut_top(area, self.words.height(area.width).max(9).min((area.height / 2).into()) as u16);
            (maps, table)
        } else if cx.layout.foot.is_empty() && !self.runs().is_empty() {
            cut_bottom(area, account_rows(area))
        } else {
            (area, cx.layout.foot)
        }
    }

    /// When another step comes into view, the river shows the position that it is about.
    fn update(&mut self, cx: &mut Context) {
        if self.searches.poll() {
            self.playback.jump(self.last_step().min(if self.table.is_some() {
                usize::MAX
            } else {
                self.playback.step
            }));
        }
        self.playback.tick(self.last_step(), cx.now);
        let shown =
            Some(Watched { revision: cx.revision, algorithm: self.algorithm, step: self.playback.step });
        if let Some(table) = &mut self.table {
            if table.poll() {
                self.words.report = table.result().cloned().unwrap_or_default();
                self.words.report.retain(|line| *line != Line::BLANK);
            }
        } else if let Some(run) = self.runs().first().filter(|_| self.shown != shown) {
            let (words, path) = run.account(&self.scenario, self.playback.step);
            let label = if run.plan_at(self.playback.step).is_some() { "the plan" } else { "being expanded" };
            (self.words, self.shown, cx.watched) = (Reader::new("This step", words), shown, shown);
            let last = path.steps.len();
            cx.explore(path, last, label);
        }
    }

    fn draw_all(&self, canvas: &mut Canvas, area: Rect, map: &Map, symbols: &[Symbol]) {
        let ((area, key), step) = (cut_bottom(area, 1), self.playback.step);
        let is_cramped = area.height < 5 * ALGORITHMS.len() as u16;
        let columns = if is_cramped || usize::from(area.width) > 6 * map.chart.layers.len() { 2 } else { 1 };
        let (width, height) = (area.width / columns, area.height * columns / ALGORITHMS.len() as u16);
        let (each, bare) = (Rect::new(0, 0, width.saturating_sub(columns - 1), height), map.chart.bare());
        let mut note = String::new();
        let legend = symbols.iter().map(Symbol::explained).chain([vec![(Tone::Faint, LAYERS.into())]]);
        canvas.spans(key, &legend.collect::<Vec<_>>().join(&(Tone::Plain, "  ".into())));
        for (index, run) in (0..).zip(self.runs()) {
            let (x, y) = (area.x + index % columns * width, area.y + index / columns * height);
            let (heading, chart) = cut_top(Rect { x, y, ..each }, 1);
            let mut work = format!(" expanded {}", grouped(step.min(run.expansions())));
            if step >= run.last_step() {
                work = format!("{work}, {}", captions::outcome(&self.scenario, &run.trace.solution.verdict));
            } else if step == run.expansions() {
                work += ", takes the goal next";
            }
            canvas.spans(heading, &[(Tone::Strong, run.trace.algorithm.name().into()), (Tone::Plain, work)]);
            note = run.draw(canvas, chart, (&bare, &map.graph), step);
        }
        canvas.footnote(key, &note);
    }
}
