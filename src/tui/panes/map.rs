//! The map: the state graph, with the position that the river shows marked on it.

use std::collections::HashSet;
use std::sync::Arc;

use super::prelude::*;
use super::reader::{LEAST_RIVER, draw_waiting};
use crate::english::report::moves::{initials, shorthand, spelled};
use crate::game::{Plan, Position, Step};
use crate::icons;
use crate::insight::graph::{Standing, StateGraph};
use crate::scenario::Kind;
use crate::search::Objective;
use crate::tui::view::chart::{Chart, Marks, Orientation, Symbol};
use crate::tui::view::pieces::{self, Piece};
use crate::tui::view::theme::Look;

const MOST_IN_KEY: usize = 26;
const BEST: Symbol = Symbol { glyph: "●", tone: Tone::Good, meaning: "best" };
const SIDE: Symbol = Symbol { glyph: "○", tone: Tone::Plain, meaning: "longer" };
const LOST: Symbol = Symbol { glyph: "×", tone: Tone::Bad, meaning: "dead end" };
/// Where time is minimised, a best plan may be longer than the way to its goal's layer.
pub const LAYERS: &str = "layers: fewest crossings";
pub const GOAL: Symbol = Symbol { glyph: "◎", tone: Tone::Good, meaning: "goal" };

pub fn commands(cx: &Context) -> Vec<Command> {
    let open = Command::new(&[Char('m')], "Show the map of all positions", |cx| {
        let Some(scenario) = cx.need_scenario("The map") else { return };
        // The position that a search has shown is the map's from now on.
        if cx.river.is_held && !cx.layout.foot.is_empty() {
            let steps = cx.crossings_made().to_vec();
            let last = steps.len();
            cx.explore(Plan { steps }, last, "on the map");
        }
        let job = explore(&scenario, cx);
        cx.open(MapPane { scenario, job: Some(job), map: None, here: None, followed: None });
    });
    vec![open.hint_if(cx.language != Language::Sabr, "map")]
}

/// The positions around one, and how they are laid out.
pub struct Map {
    pub graph: StateGraph,
    pub chart: Chart,
    /// What the marks in a label stand for: `🐺 W Wolf`.
    key: Vec<String>,
}

impl Map {
    /// Labels are made of icons where every kind has one of its own, and there is room. Otherwise they are initials.
    pub fn around(scenario: &Scenario, made: &[Step], look: Look, budget: &Budget) -> Result<Self, Stop> {
        let graph = StateGraph::around(&scenario.game, made, budget)?;
        let mut taken = HashSet::new();
        let icon =
            |kind| icons::of_kind(kind).filter(|icon| !look.ascii && width(icon) == 2 && taken.insert(*icon));
        let icons: Option<Vec<String>> =
            scenario.kinds.iter().map(icon).map(|icon| icon.map(String::from)).collect();
        let marks: Vec<Vec<String>> = icons.into_iter().chain([initials(scenario)]).collect();
        let label = |marks| {
            let graph = &graph;
            move |node| spelled(scenario, &graph.whereabouts(&scenario.game, node), marks)
        };
        let chart = Chart::of(&graph, &marks.iter().map(Vec::as_slice).map(label).collect::<Vec<_>>());
        let explained = |(index, kind): (usize, &Kind)| {
            format!("{} {}", marks.iter().map(|marks| marks[index].as_str()).collect::<String>(), kind.name)
        };
        let signs = ["| water".into(), format!("* {}", scenario.vessels[0].name())];
        let key = signs.into_iter().chain(scenario.kinds.iter().take(MOST_IN_KEY).enumerate().map(explained));
        let layers = (scenario.game.objective == Objective::Time).then(|| LAYERS.into());
        Ok(Self { key: key.chain(layers).collect(), graph, chart })
    }

    /// Half of the room, or more if that shows more labels and still leaves a river.
    pub fn columns(&self, room: Rect) -> u16 {
        let most = room.width.saturating_sub(LEAST_RIVER.max(room.width / 3));
        (self.chart.width(most.saturating_sub(4)) + 4).max(room.width / 2)
    }

    /// Draws the key to the symbols and the labels on the last rows of an area, and returns the rest.
    pub fn draw_key(&self, canvas: &mut Canvas, area: Rect, symbols: &[Symbol]) -> Rect {
        let marks = self.key.iter().map(|mark| vec![(Tone::Faint, mark.clone())]);
        let rows =
            pieces::flowed(symbols.iter().map(Symbol::explained).chain(marks).map(Piece::plain), area.width);
        let (rest, key) = cut_bottom(area, (rows.len() as u16).min((area.height / 4).max(1)));
        pieces::draw(canvas, key, rows.into_iter());
        rest
    }
}

/// Naming a path happens between two frames, so it gets little time.
pub fn frame_budget() -> Budget {
    Budget { effort: 20_000_000, ..Budget::default() }
}

fn explore(scenario: &Arc<Scenario>, cx: &mut Context) -> Job<Map> {
    let (scenario, made) = (scenario.clone(), cx.crossings_made().to_vec());
    let look = cx.settings.look;
    cx.start(move |budget| Map::around(&scenario, &made, look, budget))
}

struct MapPane {
    scenario: Arc<Scenario>,
    job: Option<Job<Map>>,
    map: Option<Map>,
    here: Option<usize>,
    /// The crossings that `here` was found for.
    followed: Option<Vec<Step>>,
}

impl MapPane {
    /// Marks the river's position. A graph too large to hold whole is explored afresh once that reaches its edge.
    fn follow(&mut self, cx: &mut Context) {
        match Job::take(&mut self.job) {
            Some(Ok(map)) => (self.map, self.followed) = (Some(map), None),
            Some(Err(failure)) => (self.map, self.job) = (None, Some(Job::Ended(Err(failure)))),
            None => {}
        }
        let Some(Map { graph, .. }) = &self.map else { return };
        let (game, made) = (&self.scenario.game, cx.crossings_made());
        if self.followed.as_deref() != Some(made) {
            self.followed = Some(made.into());
            self.here = graph.find(game, &Position::after(game, made));
        }
        let is_at_edge = self.here.is_none_or(|here| !graph.nodes[here].is_expanded);
        if is_at_edge && !graph.is_whole() && graph.lead != made && self.job.is_none() {
            self.job = Some(explore(&self.scenario, cx));
        }
    }

    fn go_to(&mut self, node: usize, cx: &mut Context) {
        let Some(Map { graph, .. }) = self.map.as_ref().filter(|map| node < map.graph.nodes.len()) else {
            return;
        };
        let Ok(path) = graph.way_to(&self.scenario.game, node, &frame_budget()) else { return };
        (self.here, self.followed) = (Some(node), Some(path.steps.clone()));
        let last = path.steps.len();
        if last < graph.lead.len() + graph.nodes[node].layer {
            cx.say("The way to this position passes the puzzle's limit, so the river stops before it");
        }
        cx.explore(path, last, "on the map");
    }

    /// The state next to the marked one, going down or across the screen. Past the end of a layer is the next layer.
    fn neighbour(&self, axis: Orientation, direction: Direction, area: Rect) -> Option<usize> {
        let Map { graph, chart, .. } = self.map.as_ref()?;
        let here = self.here.unwrap_or(0);
        let node = &graph.nodes[here];
        let room = area.inner(Margin::new(2, 1));
        let layer = &chart.layers[node.layer];
        let beside = layer[direction.within(chart.slots[here], layer.len())];
        if axis != chart.orientation(room) && beside != here {
            return Some(beside);
        }
        let leads = |from: usize, to: usize| graph.nodes[from].edges.iter().any(|edge| edge.to == to);
        let next = chart.layers.get(node.layer.checked_add_signed(direction.signed(1))?)?.iter().copied();
        next.min_by_key(|&other| (!leads(here.min(other), here.max(other)), graph.nodes[other].standing))
    }

    fn step(&mut self, axis: Orientation, direction: Direction, cx: &mut Context) {
        if let Some(node) = self.neighbour(axis, direction, cx.layout.side) {
            self.go_to(node, cx);
        }
    }
}

impl Pane for MapPane {
    fn extent(&self, room: Rect, _: &Context) -> Extent {
        Extent::Columns(self.map.as_ref().map_or(room.width / 2, |map| map.columns(room)))
    }

    fn commands(&self, _: &Context) -> Vec<Command> {
        let step = |keys, name, axis, direction| {
            Command::of(keys, name, move |map: &mut Self, cx| map.step(axis, direction, cx)).hint("move")
        };
        vec![
            step(&[Left], "Move left", Orientation::Across, Back),
            step(&[Right], "Move right", Orientation::Across, Forward),
            step(&[Up], "Move up", Orientation::Down, Back),
            step(&[Down], "Move down", Orientation::Down, Forward),
        ]
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Update => self.follow(cx),
            Event::Click(Target::Item(node), ..) => self.go_to(node, cx),
            Event::Scroll(direction, _) => self.step(Orientation::Down, direction, cx),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, _: &Context) {
        let Some(map @ Map { graph, chart, .. }) = &self.map else {
            return self.job.iter().for_each(|job| draw_waiting(canvas, area, "Map", job));
        };
        let size = count(graph.nodes.len(), "position");
        canvas.frame(
            area,
            "Map",
            (Tone::Faint, &if graph.is_whole() { size } else { format!("the nearest {size}") }),
        );
        let mark = |nodes: &[usize]| match graph.nodes[nodes[0]].standing {
            _ if graph.nodes[nodes[0]].is_goal => GOAL,
            Standing::Best => BEST,
            Standing::Side => SIDE,
            Standing::Lost => LOST,
        };
        let room = map.draw_key(canvas, area.inner(Margin::new(2, 1)), &[BEST, SIDE, LOST, GOAL]);
        let place = self.here.map_or("This position is off the map.".into(), |here| {
            let layer = graph.nodes[here].layer;
            let name = shorthand(&self.scenario, &graph.whereabouts(&self.scenario.game, here));
            format!("{name} is {} from the start", count(graph.lead.len() + layer, "crossing"))
        });
        let place = paragraph(Tone::Strong, &place, room.width);
        // A narrow pane keeps two rows for it, so that the chart stands still.
        let (room, footer) = cut_bottom(room, if room.width < 50 { 2 } else { 1 });
        canvas.lines(footer, &place);
        let is_best = |node: usize| graph.nodes[node].standing == Standing::Best;
        let marks = Marks { of: &mark, chosen: self.here, shows_neighbours: true, is_on_way: &is_best };
        let note = chart.draw(canvas, room, graph, &marks);
        canvas.footnote(area.inner(Margin::new(2, 1)), &note);
    }
}
