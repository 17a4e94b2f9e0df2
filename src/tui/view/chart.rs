//! A state graph drawn in layers. It runs down the pane with a label on each state if all of it fits so, and
//! else across as dots, scrolling to keep one state in view.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use super::canvas::{Canvas, width};
use super::theme::Tone;
use crate::insight::graph::{Standing, StateGraph};
use crate::tui::target::Target;

/// A larger graph fits no screen with labels.
const MOST_LABELLED: usize = 200;
const MOST_JOINED: i32 = 12;

#[derive(Debug)]
pub struct Chart {
    /// The nodes of each layer, in the order in which they are drawn.
    pub layers: Vec<Vec<usize>>,
    /// By node: its place in its layer.
    pub slots: Vec<usize>,
    labels: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Down,
    Across,
}

/// The cells from one layer to the next, and from one state of a layer to the next.
#[derive(Clone, Copy)]
struct Grid {
    direction: Direction,
    along: i32,
    sideways: i32,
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

/// How the states are to look.
pub struct Marks<'a> {
    pub of: &'a dyn Fn(usize) -> (&'static str, Tone),
    pub chosen: Option<usize>,
    pub shows_best: bool,
}

impl Chart {
    /// Each state is put near its parent, which keeps most lines short.
    pub fn of(graph: &StateGraph, label: impl Fn(usize) -> String) -> Self {
        let (nodes, mut slots, mut layers) = (&graph.nodes, vec![0; graph.nodes.len()], Vec::new());
        for layer in (0..nodes.len())
            .collect::<Vec<_>>()
            .chunk_by(|&one, &other| nodes[one].layer == nodes[other].layer)
        {
            let mut layer = layer.to_vec();
            layer.sort_by_key(|&node| (nodes[node].parent.map(|parent| slots[parent]), nodes[node].standing));
            layer.iter().enumerate().for_each(|(slot, &node)| slots[node] = slot);
            layers.push(layer);
        }
        let labels =
            if nodes.len() <= MOST_LABELLED { (0..nodes.len()).map(label).collect() } else { Vec::new() };
        Self { layers, slots, labels }
    }

    fn widest(&self) -> i32 {
        self.layers.iter().map(Vec::len).max().unwrap_or(1) as i32
    }

    fn grid(&self, area: Rect) -> Grid {
        let (columns, rows, gaps) =
            (i32::from(area.width), i32::from(area.height), self.layers.len() as i32 - 1);
        match self.labels.iter().map(|label| (i32::from(width(label)) + 4) / 2 * 2).max() {
            Some(cell) if 2 * gaps < rows && cell * self.widest() <= columns => {
                Grid { direction: Direction::Down, along: 2, sideways: cell }
            }
            _ => Grid {
                direction: Direction::Across,
                along: ((columns - 1) / gaps.max(1)).clamp(2, 6),
                sideways: if 2 * self.widest() - 1 <= rows { 2 } else { 1 },
            },
        }
    }

    pub fn direction(&self, area: Rect) -> Direction {
        self.grid(area).direction
    }

    /// The rows that it takes across a pane.
    pub fn height(&self) -> u16 {
        (2 * self.widest() - 1).min(u16::MAX.into()) as u16
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, graph: &StateGraph, marks: &Marks) {
        let (grid, widest) = (self.grid(area), self.widest());
        let is_down = grid.direction == Direction::Down;
        // Everything is worked out as if the layers ran across, and turned at the end.
        let spot = |node: usize| {
            let layer = graph.nodes[node].layer;
            [
                layer as i32 * grid.along,
                (2 * self.slots[node] as i32 + widest - self.layers[layer].len() as i32) * grid.sideways / 2,
            ]
        };
        let room = if is_down { [area.height, area.width] } else { [area.width, area.height] }.map(i32::from);
        let extent = [(self.layers.len() as i32 - 1) * grid.along + 1, (widest - 1) * grid.sideways + 1];
        let focus = spot(marks.chosen.unwrap_or(0));
        let shift = [0, 1].map(|axis| match room[axis] - extent[axis] {
            spare @ 0.. => spare / 2,
            lack => (room[axis] / 2 - focus[axis]).clamp(lack, 0),
        });
        let cell = |[along, sideways]: [i32; 2]| {
            let [along, sideways] = [along + shift[0], sideways + shift[1]];
            let (x, y) = if is_down { (sideways, along) } else { (along, sideways) };
            ((0..room[0]).contains(&along) && (0..room[1]).contains(&sideways))
                .then(|| Rect::new(area.x + x as u16, area.y + y as u16, 1, 1))
        };
        let [back, on, less, more] = if is_down { [UP, DOWN, LEFT, RIGHT] } else { [LEFT, RIGHT, UP, DOWN] };
        let mut lines = BTreeMap::<[i32; 2], (usize, Weight)>::new();
        for from in (0..graph.nodes.len()).filter(|&from| cell(spot(from)).is_some()) {
            for to in graph.nodes[from].edges.iter().map(|edge| edge.to) {
                let ([near, far], ends) =
                    (if from < to { [from, to] } else { [to, from] }.map(spot), [from, to]);
                let weight = match () {
                    () if far[0] - near[0] != grid.along => continue,
                    () if marks.chosen.is_some_and(|chosen| ends.contains(&chosen)) => Weight::Chosen,
                    // In a crowded graph, all the lines would run into one.
                    () if widest > MOST_JOINED => continue,
                    () if marks.shows_best
                        && ends.iter().all(|&end| graph.nodes[end].standing == Standing::Best) =>
                    {
                        Weight::Best
                    }
                    () => Weight::Plain,
                };
                let mut mark = |at: [i32; 2], sides: usize| {
                    let known = lines.entry(at).or_default();
                    *known = (known.0 | sides, known.1.max(weight));
                };
                let turn = near[0] + grid.along / 2;
                (near[0] + 1..far[0])
                    .filter(|&at| at != turn)
                    .for_each(|at| mark([at, if at < turn { near[1] } else { far[1] }], back | on));
                mark([turn, near[1]], back);
                mark([turn, far[1]], on);
                for at in near[1].min(far[1]).max(-shift[1] - 1)..near[1].max(far[1]).min(room[1] - shift[1])
                {
                    mark([turn, at], more);
                    mark([turn, at + 1], less);
                }
            }
        }
        for (at, (sides, weight)) in lines {
            let tone = match weight {
                Weight::Plain => Tone::Faint,
                Weight::Best => Tone::Good,
                Weight::Chosen => Tone::Accent,
            };
            cell(at).into_iter().for_each(|cell| _ = canvas.text(cell, tone, JOINTS[sides]));
        }
        for (node, mut place) in (0..graph.nodes.len()).filter_map(|node| Some((node, cell(spot(node))?))) {
            let (glyph, tone) = (marks.of)(node);
            let text = if is_down { format!("{glyph} {}", self.labels[node]) } else { glyph.into() };
            (place.x, place.width) = (place.x.saturating_sub(width(&text) / 2).max(area.x), width(&text));
            canvas.text(
                place.intersection(area),
                if marks.chosen == Some(node) { Tone::Chosen } else { tone },
                &text,
            );
            canvas.hit(place, Target::State(node));
        }
    }
}
