//! The raft or the bridge, and the crew on it.

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;

use super::crowd::{Crowd, Patch};
use super::terrain::{Axis, Palette, Terrain};
use crate::scenario::Build;
use crate::tui::view::area::{centre, left_columns};
use crate::tui::view::canvas::Canvas;
use crate::tui::view::scene::Craft;
use crate::tui::view::text;
use crate::tui::view::theme::Look;

const CREW_INKS: [u8; 2] = [231, 223];
const TORCHLIGHT: u8 = 130;

/// The water beside a place, on the side that faces another.
fn water_beside(terrain: &Terrain, place: usize, facing: usize) -> Range<u16> {
    let first = if facing > place { place } else { place - 1 };
    terrain.lands[first].end..terrain.lands[first + 1].start
}

/// A raft leaves some water round it, unless its crew's names need all of that.
fn crew_on_deck(craft: &Craft, axis: Axis, water: Rect, look: Look) -> Crowd {
    let patch =
        |margin: u16, rows: u16| Patch { room: water.width.saturating_sub(margin), rows: rows.max(1), look };
    let (usual, largest) = match axis {
        Axis::Across => {
            let rows = water.height.saturating_sub(3).min(6);
            (patch(if water.width > 16 { 4 } else { 2 }, rows), patch(0, rows))
        }
        // The arrow stands beside the deck.
        Axis::Down => (patch(6, water.height / 3), patch(4, water.height - water.height / 3)),
    };
    let crew = usual.fit(&craft.crew);
    if crew.has_whole_names() {
        return crew;
    }
    let larger = largest.fit(&craft.crew);
    if larger.has_whole_names() { larger } else { crew }
}

/// Returns the deck.
pub fn draw(canvas: &mut Canvas, craft: &Craft, whole: &Terrain, lane: Rect, palette: &Palette) -> Rect {
    let terrain = &Terrain { ground: lane, ..whole.clone() };
    let look = canvas.look;
    let ground = terrain.ground;
    let is_onward = craft.to > craft.from;
    let waters = [water_beside(terrain, craft.from, craft.to), water_beside(terrain, craft.to, craft.from)];
    let room = terrain.band(waters[usize::from(craft.progress > 0.5)].clone());
    let crew = crew_on_deck(craft, terrain.axis, room, look);
    let icon = craft.vessel.icon.as_deref().filter(|icon| !look.ascii || icon.is_ascii());
    let label = icon.into_iter().chain(craft.vessel.own_name.as_deref()).collect::<Vec<_>>().join(" ");
    let least_width = if craft.crew.is_empty() { text::width(&label).saturating_add(2).max(8) } else { 8 };
    let width = (crew.width() + 2).max(least_width).min(room.width);
    let height = crew.height().max(1);
    // Nobody and nothing waits on a bridge that can be used from every place.
    let is_idle = craft.is_fixed && !craft.is_headed;

    // The deck's first column or row when moored at each end, leaving the shore clear where there is room.
    let length = if terrain.axis == Axis::Across { width } else { height };
    let moored = |water: &Range<u16>, at_start: bool| {
        let spare = water.end.saturating_sub(water.start).saturating_sub(length);
        let margin = (spare / 3).min(if terrain.axis == Axis::Across { 2 } else { 1 });
        f32::from(water.start + if at_start { margin } else { spare - margin })
    };
    let start = moored(&waters[0], is_onward);
    let end = moored(&waters[1], !is_onward);
    let along = (start + (end - start) * if is_idle { 0.5 } else { craft.progress }).round() as u16;
    let mut deck = centre(terrain.band(along..along + length), width, height).intersection(ground);
    let near = craft.from.min(craft.to);
    let far = craft.from.max(craft.to);
    let passes = far - near > 1
        && whole.island_water().channel > 0
        && craft.vessel.build == Build::Raft
        && !deck.is_empty();
    let ground = if passes { whole.ground } else { ground };
    if passes {
        let ends = [start.min(end), start.max(end)].map(|at| at as u16 + length / 2);
        let detour = Detour { whole, islands: whole.lands[near + 1].start..whole.lands[far - 1].end, ends };
        if craft.is_headed {
            detour.draw_wake(canvas, terrain);
        }
        deck = detour.shifted(deck).intersection(ground);
    }
    let beside = |rows: i32| {
        Rect { y: (i32::from(deck.y) + rows).max(0) as u16, height: 1, ..deck }.intersection(ground)
    };
    let is_clear = |row: &Rect| {
        !row.is_empty() && !row.intersects(deck) && (terrain.axis == Axis::Across || row.intersects(room))
    };
    let [above, below] = [beside(-1), beside(height.into())].map(|row| Some(row).filter(is_clear));

    if craft.vessel.build == Build::Bridge {
        for pair in terrain.lands.windows(2) {
            bridge(canvas, terrain, pair[0].end..pair[1].start, deck, palette);
        }
    }
    match craft.vessel.build {
        Build::Raft => canvas.fill(
            deck,
            if craft.crew.is_empty() { "═" } else { " " },
            look.painted(palette.dark_wood, palette.wood, Modifier::empty()),
        ),
        Build::Bridge if is_idle => {}
        Build::Bridge => canvas.fill(deck, " ", look.painted(231, TORCHLIGHT, Modifier::empty())),
    }
    if let Some(below) = below.filter(|_| craft.vessel.build == Build::Raft) {
        let inner = usize::from(below.width.saturating_sub(2));
        let hull = if look.colour && !look.ascii {
            format!("▝{}▘", "▀".repeat(inner))
        } else {
            format!("╲{}╱", "▁".repeat(inner))
        };
        canvas.put(below, &hull, look.ink(palette.dark_wood));
    }
    if craft.crew.is_empty() && !label.is_empty() {
        canvas.centred(deck, &label, look.ink(CREW_INKS[0]));
    } else if craft.vessel.build == Build::Bridge && craft.crew.is_empty() {
        canvas.centred(deck, if look.ascii { "i" } else { "🔦" }, look.ink(229));
    }
    crew.draw(canvas, centre(deck, crew.width(), height), CREW_INKS);

    let (arrow, spot) = match (terrain.axis, is_onward) {
        (Axis::Across, true) => ("──▶", above),
        (Axis::Across, false) => ("◀──", above),
        (Axis::Down, is_onward) => (
            if is_onward { "▼" } else { "▲" },
            Some(left_columns(Rect { x: deck.right(), ..deck }, 3).intersection(ground)),
        ),
    };
    // A raft with people on it has its name beside the arrow.
    let name = Some(label.as_str())
        .filter(|label| !label.is_empty() && !craft.crew.is_empty() && terrain.axis == Axis::Across);
    let mut sign: Vec<&str> = name.into_iter().chain(craft.is_headed.then_some(arrow)).collect();
    if !is_onward {
        sign.reverse();
    }
    if let Some(spot) = spot {
        let sign = sign.join(" ");
        let wider = spot
            .outer(Margin::new(text::width(&sign).saturating_sub(spot.width).div_ceil(2), 0))
            .intersection(ground);
        canvas.centred(wider, &sign, look.ink(231).add_modifier(Modifier::BOLD));
    }
    deck
}

/// Planks over one stretch of water, as broad as the deck that moves along them.
fn bridge(canvas: &mut Canvas, terrain: &Terrain, water: Range<u16>, deck: Rect, palette: &Palette) {
    let band = terrain.band(water);
    let look = canvas.look;
    let (planks, plank, rope) = match terrain.axis {
        Axis::Across => (Rect { y: deck.y.saturating_sub(1), height: deck.height + 2, ..band }, "│", "═"),
        Axis::Down => (Rect { x: deck.x.saturating_sub(1), width: deck.width + 2, ..band }, "─", "║"),
    };
    let planks = planks.intersection(terrain.ground);
    canvas.fill(planks, plank, look.painted(palette.dark_wood, palette.wood, Modifier::empty()));
    let edges = match terrain.axis {
        Axis::Across => [planks.rows().next(), planks.rows().next_back()],
        Axis::Down => [planks.columns().next(), planks.columns().next_back()],
    };
    for edge in edges.into_iter().flatten() {
        canvas.fill(edge, rope, look.painted(180, palette.wood, Modifier::empty()));
    }
}

/// The way of a raft that passes an island: out of its lane into the channel, along that, and back.
struct Detour<'a> {
    whole: &'a Terrain,
    /// From the start of the first island to the end of the last.
    islands: Range<u16>,
    /// Where the middle of the raft lies at its two moorings.
    ends: [u16; 2],
}

impl Detour<'_> {
    /// A deck moved sideways as far as the way has swung out where it is.
    fn shifted(&self, deck: Rect) -> Rect {
        let ground = self.whole.ground;
        let is_across = self.whole.axis == Axis::Across;
        let (start, length) =
            if is_across { (deck.x - ground.x, deck.width) } else { (deck.y - ground.y, deck.height) };
        let middle = f32::from(start + length / 2);
        let [first, last] = self.ends.map(f32::from);
        let reach = f32::from(length / 2);
        let out = (middle - first) / (f32::from(self.islands.start) - reach - first).max(1.0);
        let back = (last - middle) / (last - reach - f32::from(self.islands.end)).max(1.0);
        let swing = |from: u16, to: u16| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * out.min(back).clamp(0.0, 1.0)).round()
                as u16
        };
        if is_across {
            Rect { y: swing(deck.y, ground.bottom().saturating_sub(deck.height + 1).max(ground.y)), ..deck }
        } else {
            Rect { x: swing(deck.x, ground.right().saturating_sub(deck.width.max(6)).max(ground.x)), ..deck }
        }
    }

    /// Dots along the whole way, so that a still picture shows it too.
    fn draw_wake(&self, canvas: &mut Canvas, lane: &Terrain) {
        for along in (self.ends[0]..=self.ends[1]).step_by(if lane.axis == Axis::Across { 2 } else { 1 }) {
            let band = lane.band(along..along + 1).intersection(lane.ground);
            if !band.is_empty() {
                let dot = self.shifted(centre(band, 1, 1));
                canvas.put(dot, "•", canvas.look.ink(231));
            }
        }
    }
}
