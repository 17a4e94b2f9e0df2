//! The map: the state graph, with the position that the river shows marked on it.

use std::sync::Arc;

use ratatui::layout::{Margin, Rect};

use super::{Showing, draw_waiting, frame_budget};
use crate::base::words::{count, grouped};
use crate::english::report::moves::shorthand;
use crate::game::{Position, Step};
use crate::insight::graph::{Standing, StateGraph};
use crate::scenario::Scenario;
use crate::search::Stop;
use crate::tui::command::StudyCommand;
use crate::tui::job::{Finding, JobOutput};
use crate::tui::view::area::cut_bottom;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::chart::{Chart, Direction, Marks, Symbol};
use crate::tui::view::theme::Tone;
use crate::tui::way::Way;
use crate::tui::workspace::{JobKind, Workspace};

const BEST: Symbol = Symbol { glyph: "●", tone: Tone::Good, meaning: "best" };
const SIDE: Symbol = Symbol { glyph: "○", tone: Tone::Plain, meaning: "side" };
const LOST: Symbol = Symbol { glyph: "×", tone: Tone::Bad, meaning: "no plan" };
const GOAL: Symbol = Symbol { glyph: "◎", tone: Tone::Good, meaning: "goal" };

#[derive(Debug)]
pub struct MapPane {
    scenario: Arc<Scenario>,
    drawn: Option<Result<(Arc<StateGraph>, Chart), Stop>>,
    here: Option<usize>,
    /// The crossings that `here` was found for.
    followed: Option<Vec<Step>>,
}

/// The room for the chart, and for the two lines under it.
fn parts(area: Rect) -> (Rect, Rect) {
    cut_bottom(area.inner(Margin::new(2, 1)), 2)
}

impl MapPane {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        Self { scenario, drawn: None, here: None, followed: None }
    }

    pub fn found(&mut self, graph: Result<Arc<StateGraph>, Stop>) {
        let label = |graph: &StateGraph, node| {
            shorthand(&self.scenario, &graph.whereabouts(&self.scenario.game, node))
        };
        self.drawn = Some(graph.map(|graph| (graph.clone(), Chart::of(&graph, |node| label(&graph, node)))));
        self.here = None;
        self.followed = None;
    }

    /// Marks the river's position. A graph too large to hold whole is explored afresh once that reaches its edge.
    pub fn follow(&mut self, made: &[Step], workspace: &mut Workspace) {
        if self.followed.as_deref() != Some(made) {
            self.followed = Some(made.into());
            let game = &self.scenario.game;
            self.here = self.graph().and_then(|(graph, _)| graph.find(game, &Position::after(game, made)));
        }
        let is_off_the_map = match &self.drawn {
            None => true,
            Some(Ok((graph, _))) => {
                !graph.is_whole()
                    && graph.lead != made
                    && self.here.is_none_or(|here| !graph.nodes[here].is_expanded)
            }
            Some(Err(_)) => false,
        };
        if is_off_the_map && workspace.jobs.get(JobKind::Study).is_none() {
            let scenario = self.scenario.clone();
            let lead = made.to_vec();
            workspace.start(JobKind::Study, move |budget| {
                JobOutput::Finding(Finding::Graph(
                    StateGraph::around(&scenario.game, &lead, budget).map(Arc::new),
                ))
            });
        }
    }

    fn graph(&self) -> Option<&(Arc<StateGraph>, Chart)> {
        self.drawn.as_ref()?.as_ref().ok()
    }

    pub fn go_to(&mut self, node: usize) -> Option<Showing> {
        let (graph, _) = self.graph().filter(|(graph, _)| node < graph.nodes.len())?;
        let way = graph.way_to(&self.scenario.game, node, &frame_budget()).ok()?;
        self.here = Some(node);
        self.followed = Some(way.steps.clone());
        Some(Showing::end_of(way, "on the map"))
    }

    pub fn run(&mut self, command: StudyCommand, area: Rect) -> Option<Showing> {
        let (graph, chart) = self.graph()?;
        let here = self.here.unwrap_or(0);
        let node = &graph.nodes[here];
        let (room, _) = parts(area);
        let target = match (command, chart.direction(room)) {
            (StudyCommand::Vertical(Way::Back), Direction::Down)
            | (StudyCommand::Horizontal(Way::Back), Direction::Across) => node.parent?,
            (StudyCommand::Vertical(Way::On), Direction::Down)
            | (StudyCommand::Horizontal(Way::On), Direction::Across) => {
                let is_joined = |to: usize| node.edges.iter().any(|edge| edge.to == to);
                chart
                    .layers
                    .get(node.layer + 1)?
                    .iter()
                    .copied()
                    .min_by_key(|&to| (!is_joined(to), graph.nodes[to].standing))?
            }
            (StudyCommand::Vertical(way) | StudyCommand::Horizontal(way), _) => {
                let layer = &chart.layers[node.layer];
                layer[way.within(chart.slots[here], layer.len())]
            }
            _ => return None,
        };
        self.go_to(target)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, workspace: &Workspace, is_focused: bool) {
        let Some((graph, chart)) = self.graph() else {
            let stop = self.drawn.as_ref().and_then(|drawn| drawn.as_ref().err().copied());
            return draw_waiting(canvas, area, "Map", stop, workspace, is_focused);
        };
        let size = count(graph.nodes.len(), "position");
        canvas.frame(
            area,
            is_focused,
            "Map",
            (Tone::Faint, &if graph.is_whole() { size } else { format!("the nearest {size}") }),
        );
        let mark = |node: usize| match graph.nodes[node].standing {
            _ if graph.nodes[node].is_goal => GOAL,
            Standing::Best => BEST,
            Standing::Side => SIDE,
            Standing::Lost => LOST,
        };
        let (room, footer) = parts(area);
        chart.draw(canvas, room, graph, &Marks { of: &mark, chosen: self.here, shows_best: true });
        let place = self.here.map_or("This position is off the map.".into(), |here| {
            let layer = graph.nodes[here].layer;
            let name = shorthand(&self.scenario, &graph.whereabouts(&self.scenario.game, here));
            format!(
                "Layer {}, {} of {}: {name}",
                grouped(graph.lead.len() + layer),
                grouped(chart.slots[here] + 1),
                grouped(chart.layers[layer].len())
            )
        });
        canvas.lines(footer, &[vec![(Tone::Plain, place)], super::legend(&[BEST, SIDE, LOST, GOAL])]);
    }
}
