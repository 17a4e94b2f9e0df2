//! A state graph drawn in layers. It runs down the pane with a label on each state if enough of it fits so, and
//! else across as dots. Either way it scrolls to keep one state in view.

use std::collections::HashMap;

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use super::text::{Spans, width};
use super::theme::Tone;
use crate::base::order::Order;
use crate::base::words::count;
use crate::insight::graph::StateGraph;
use crate::tui::view::input::Target;

/// A larger graph fits no screen with labels.
const MOST_LABELLED: usize = 200;
const MOST_JOINED: i32 = 12;
/// Between two blocks of packed dots.
const MOST_GAP: u16 = 5;

#[derive(Debug)]
pub struct Chart {
    /// The nodes of each layer, in the order in which they are drawn.
    pub layers: Vec<Vec<usize>>,
    /// By node: its place in its layer.
    pub slots: Vec<usize>,
    /// The ways to label the nodes, the best first.
    labels: Vec<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Down,
    Across,
}

/// The cells from one layer to the next, and from one state of a layer to the next.
#[derive(Clone, Copy)]
struct Grid {
    orientation: Orientation,
    along: i32,
    sideways: i32,
    /// Which of the chart's ways to label is used, going down.
    labels: usize,
}

/// The sides by which lines leave a cell, one bit each.
const UP: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 4;
const RIGHT: usize = 8;
const JOINTS: [&str; 16] = [" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"];

/// How much a line stands out. Where lines share a cell, the greatest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    #[default]
    Plain,
    Best,
    Chosen,
}

/// How one state is drawn, and what a legend calls it.
#[derive(Clone, Copy)]
pub struct Symbol {
    pub glyph: &'static str,
    pub tone: Tone,
    pub meaning: &'static str,
}

impl Symbol {
    /// Its part of a legend.
    pub fn explained(&self) -> Spans {
        vec![(self.tone, self.glyph.into()), (Tone::Faint, format!(" {}", self.meaning))]
    }
}

/// How the states are to look.
pub struct Marks<'a> {
    /// Of one state, or of those that a packed dot stands for.
    pub of: &'a dyn Fn(&[usize]) -> Symbol,
    pub chosen: Option<usize>,
    /// Whether the edges of the chosen state stand out.
    pub shows_neighbours: bool,
    /// Whether a state is on the way that stands out.
    pub is_on_way: &'a dyn Fn(usize) -> bool,
}

/// Room for the longest label with its symbol and a gap. It is even, so that a layer can be centred on another.
fn cell_width(labels: &[String]) -> Option<i32> {
    labels.iter().map(|label| (i32::from(width(label)) + 3) / 2 * 2).max()
}

impl Chart {
    /// Each state is put near its parent, which keeps most lines short.
    pub fn of(graph: &StateGraph, ways: &[impl Fn(usize) -> String]) -> Self {
        let nodes = &graph.nodes;
        let mut slots = vec![0; graph.nodes.len()];
        let mut layers = Vec::new();
        for layer in (0..nodes.len())
            .collect::<Vec<_>>()
            .chunk_by(|&one, &other| nodes[one].layer == nodes[other].layer)
        {
            let mut layer = layer.to_vec();
            layer
                .order_by_key(|&node| (nodes[node].parent.map(|parent| slots[parent]), nodes[node].standing));
            for (slot, &node) in layer.iter().enumerate() {
                slots[node] = slot;
            }
            layers.push(layer);
        }
        let ways = ways.iter().filter(|_| nodes.len() <= MOST_LABELLED);
        let labels = ways.map(|label| (0..nodes.len()).map(label).collect()).collect();
        Self { layers, slots, labels }
    }

    fn widest(&self) -> i32 {
        self.layers.iter().map(Vec::len).max().unwrap_or(1) as i32
    }

    /// The same without labels, which takes the least room.
    pub fn bare(&self) -> Self {
        Self { layers: self.layers.clone(), slots: self.slots.clone(), labels: Vec::new() }
    }

    /// The best labels with which a whole layer fits, or else the shortest if a good part of one does.
    fn grid(&self, area: Rect) -> Grid {
        let columns = i32::from(area.width);
        let rows = i32::from(area.height);
        let gaps = self.layers.len() as i32 - 1;
        let cells = || self.labels.iter().filter_map(|labels| cell_width(labels)).enumerate();
        let in_part =
            cells().last().filter(|(_, cell)| 2 * cell <= columns && cell * self.widest() <= 3 * columns);
        match cells().find(|(_, cell)| cell * self.widest() <= columns).or(in_part) {
            Some((labels, sideways)) => Grid { orientation: Orientation::Down, along: 2, sideways, labels },
            _ => Grid {
                orientation: Orientation::Across,
                along: ((columns - 1) / gaps.max(1)).clamp(2, 6),
                sideways: if 2 * self.widest() - 1 <= rows { 2 } else { 1 },
                labels: 0,
            },
        }
    }

    pub fn orientation(&self, area: Rect) -> Orientation {
        self.grid(area).orientation
    }

    /// Of so many columns, those that it takes for the shortest labels; none if it would draw dots all the same.
    pub fn width(&self, most: u16) -> u16 {
        let has_labels = self.orientation(Rect::new(0, 0, most, 1)) == Orientation::Down;
        let cell = self.labels.last().and_then(|labels| cell_width(labels)).filter(|_| has_labels);
        (cell.unwrap_or(0) * self.widest()).min(most.into()) as u16
    }

    /// Returns a note on the states that are out of view.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, graph: &StateGraph, marks: &Marks) -> String {
        let view = Viewport::new(self, graph, area, marks.chosen.unwrap_or(0));
        for (spot, Joint { sides, weight }) in view.joints(marks) {
            let tone = match weight {
                Weight::Plain => Tone::Faint,
                Weight::Best => Tone::Good,
                Weight::Chosen => Tone::Accent,
            };
            if let Some(cell) = view.cell(spot) {
                canvas.text(cell, tone, JOINTS[sides]);
            }
        }
        for node in 0..graph.nodes.len() {
            let Some(cell) = view.cell(view.spot(node)) else { continue };
            let Symbol { glyph, tone, .. } = (marks.of)(&[node]);
            let text = match view.grid.orientation {
                Orientation::Down => format!("{glyph}{}", self.labels[view.grid.labels][node]),
                Orientation::Across => glyph.into(),
            };
            let place = Rect { x: cell.x.saturating_sub(width(&text) / 2), width: width(&text), ..cell };
            // Half a label would name another position.
            let is_whole = place.intersection(area) == place;
            let (place, text) = if is_whole { (place, text) } else { (cell, glyph.into()) };
            let tone = if marks.chosen == Some(node) { Tone::Chosen } else { tone };
            canvas.text(place, tone, &text);
            canvas.hit(place, Target::Item(node));
        }
        match (0..graph.nodes.len()).filter(|&node| view.cell(view.spot(node)).is_none()).count() {
            0 => String::new(),
            hidden => format!("{} out of view", count(hidden, "position")),
        }
    }

    /// The fewest states to a dot with which [`Self::draw_packed`] shows them all. `None` if [`Self::draw`] would have labels
    /// or show them all too, and if the layers are too many.
    pub fn packing(&self, area: Rect) -> Option<usize> {
        let (Grid { orientation, along, .. }, rows) = (self.grid(area), usize::from(area.height));
        let is_whole =
            (self.layers.len() as i32 - 1) * along < area.width.into() && self.widest() <= area.height.into();
        let is_needed = orientation == Orientation::Across && !is_whole && rows > 0;
        let fits =
            |&per_dot: &usize| self.packed_columns(per_dot * rows) + self.layers.len() <= area.width.into();
        (1..=self.widest() as usize).filter(|_| is_needed).find(fits)
    }

    fn packed_columns(&self, per_column: usize) -> usize {
        self.layers.iter().map(|layer| layer.len().div_ceil(per_column)).sum()
    }

    /// Draws each layer as a block of dots with no lines, for when the whole matters more than the edges.
    /// Returns a note on its scale.
    pub fn draw_packed(&self, canvas: &mut Canvas, area: Rect, per_dot: usize, marks: &Marks) -> String {
        let (per_column, layers) = (per_dot * usize::from(area.height), self.layers.len() as u16);
        let columns = self.packed_columns(per_column) as u16;
        let stride = if 2 * (columns + layers) <= area.width { 2 } else { 1 };
        let spare = area.width - stride * columns;
        let gap = (spare / layers).min(MOST_GAP);
        let mut x = area.x + (spare - gap * (layers - 1)) / 2;
        for layer in &self.layers {
            for column in layer.chunks(per_column) {
                let top = area.y + (area.height - column.len().div_ceil(per_dot) as u16) / 2;
                for (y, states) in (top..).zip(column.chunks(per_dot)) {
                    let (Symbol { glyph, tone, .. }, cell) = ((marks.of)(states), Rect::new(x, y, 1, 1));
                    canvas.text(
                        cell,
                        if marks.chosen.is_some_and(|chosen| states.contains(&chosen)) {
                            Tone::Chosen
                        } else {
                            tone
                        },
                        glyph,
                    );
                    canvas.hit(cell, Target::Item(states[0]));
                }
                x += stride;
            }
            x += gap;
        }
        if per_dot > 1 { format!("{} to a dot", count(per_dot, "position")) } else { String::new() }
    }
}

/// A cell of the whole chart, counted along the layers and within one, whichever way they run on screen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Spot {
    along: i32,
    sideways: i32,
}

/// The lines that meet in one cell.
#[derive(Default)]
struct Joint {
    sides: usize,
    weight: Weight,
}

/// The part of a chart that an area shows.
struct Viewport<'a> {
    chart: &'a Chart,
    graph: &'a StateGraph,
    area: Rect,
    grid: Grid,
    /// How many states the fullest layer holds.
    widest: i32,
    /// The size of the area.
    room: Spot,
    /// From a spot of the chart to its place in the area.
    shift: Spot,
}

/// The shift along one axis that centres the whole extent if it fits, and else the focus.
fn shift(room: i32, extent: i32, focus: i32) -> i32 {
    let spare = room - extent;
    if spare >= 0 { spare / 2 } else { (room / 2 - focus).clamp(spare, 0) }
}

impl<'a> Viewport<'a> {
    fn new(chart: &'a Chart, graph: &'a StateGraph, area: Rect, focus: usize) -> Self {
        let grid = chart.grid(area);
        let widest = chart.widest();
        let room = match grid.orientation {
            Orientation::Down => Spot { along: area.height.into(), sideways: area.width.into() },
            Orientation::Across => Spot { along: area.width.into(), sideways: area.height.into() },
        };
        let unshifted = Self { chart, graph, area, grid, widest, room, shift: Spot::default() };
        let focus = unshifted.spot(focus);
        let along = shift(room.along, (chart.layers.len() as i32 - 1) * grid.along + 1, focus.along);
        let margin = if grid.orientation == Orientation::Down { grid.sideways / 2 - 1 } else { 0 };
        let breadth = (widest - 1) * grid.sideways + 1 + 2 * margin;
        let sideways = margin + shift(room.sideways, breadth, focus.sideways + margin);
        Self { shift: Spot { along, sideways }, ..unshifted }
    }

    /// Each layer is centred on the fullest.
    fn spot(&self, node: usize) -> Spot {
        let layer = self.graph.nodes[node].layer;
        let half_slots =
            2 * self.chart.slots[node] as i32 + self.widest - self.chart.layers[layer].len() as i32;
        Spot { along: layer as i32 * self.grid.along, sideways: half_slots * self.grid.sideways / 2 }
    }

    /// Where a spot is on screen, if it is in view.
    fn cell(&self, spot: Spot) -> Option<Rect> {
        let along = spot.along + self.shift.along;
        let sideways = spot.sideways + self.shift.sideways;
        let is_in_view = (0..self.room.along).contains(&along) && (0..self.room.sideways).contains(&sideways);
        let (x, y) = match self.grid.orientation {
            Orientation::Down => (sideways, along),
            Orientation::Across => (along, sideways),
        };
        is_in_view.then(|| Rect::new(self.area.x + x as u16, self.area.y + y as u16, 1, 1))
    }

    /// How an edge is drawn, if at all.
    fn weight(&self, ends: [usize; 2], marks: &Marks) -> Option<Weight> {
        if marks.shows_neighbours && marks.chosen.is_some_and(|chosen| ends.contains(&chosen)) {
            return Some(Weight::Chosen);
        }
        // In a crowded graph, all the lines would run into one.
        if self.widest > MOST_JOINED {
            return None;
        }
        Some(if ends.into_iter().all(marks.is_on_way) { Weight::Best } else { Weight::Plain })
    }

    /// The cells of the edges that join a state in view to a neighbouring layer.
    fn joints(&self, marks: &Marks) -> HashMap<Spot, Joint> {
        let mut joints = HashMap::new();
        for from in (0..self.graph.nodes.len()).filter(|&from| self.cell(self.spot(from)).is_some()) {
            for to in self.graph.nodes[from].edges.iter().map(|edge| edge.to) {
                let near = self.spot(from.min(to));
                let far = self.spot(from.max(to));
                if far.along - near.along == self.grid.along
                    && let Some(weight) = self.weight([from, to], marks)
                {
                    self.add_edge(&mut joints, near, far, weight);
                }
            }
        }
        joints
    }

    /// An edge runs on from `near`, turns sideways halfway between the layers, and runs on again to `far`.
    fn add_edge(&self, joints: &mut HashMap<Spot, Joint>, near: Spot, far: Spot, weight: Weight) {
        let [back, on, less, more] = match self.grid.orientation {
            Orientation::Down => [UP, DOWN, LEFT, RIGHT],
            Orientation::Across => [LEFT, RIGHT, UP, DOWN],
        };
        let mut mark = |along: i32, sideways: i32, sides: usize| {
            let joint = joints.entry(Spot { along, sideways }).or_default();
            joint.sides |= sides;
            joint.weight = joint.weight.max(weight);
        };
        let turn = near.along + self.grid.along / 2;
        for along in near.along + 1..turn {
            mark(along, near.sideways, back | on);
        }
        for along in turn + 1..far.along {
            mark(along, far.sideways, back | on);
        }
        mark(turn, near.sideways, back);
        mark(turn, far.sideways, on);
        // Only the part in view, since a layer can be thousands of states wide.
        let first = near.sideways.min(far.sideways).max(-self.shift.sideways - 1);
        let last = near.sideways.max(far.sideways).min(self.room.sideways - self.shift.sideways);
        for sideways in first..last {
            mark(turn, sideways, more);
            mark(turn, sideways + 1, less);
        }
    }
}
