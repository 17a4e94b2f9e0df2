//! Sky, land and water, and the rafts and bridges on it.

use super::layout::{Axis, Layout};
use super::pixels::{BLACK, Patch, Pixels, Rgb, WHITE, mixed, noise};
use crate::game::PlaceId;

/// Each is chosen to round well to the 256 colours.
pub struct Palette {
    sky: [Rgb; 2],
    hills: Rgb,
    grass: Rgb,
    tufts: Rgb,
    sand: Rgb,
    shallows: Rgb,
    pub water: Rgb,
    ripples: Rgb,
}

pub const DAY: Palette = Palette {
    sky: [[120, 184, 246], [190, 226, 252]],
    hills: [92, 146, 104],
    grass: [130, 186, 96],
    tufts: [110, 170, 84],
    sand: [228, 210, 160],
    shallows: [80, 168, 222],
    water: [40, 134, 206],
    ripples: [118, 186, 232],
};
pub const NIGHT: Palette = Palette {
    sky: [[10, 12, 34], [30, 38, 90]],
    hills: [22, 40, 46],
    grass: [30, 80, 44],
    tufts: [24, 68, 40],
    sand: [124, 120, 88],
    shallows: [30, 66, 124],
    water: [18, 42, 100],
    ripples: [58, 92, 152],
};
const LOGS: [Rgb; 2] = [[162, 118, 66], [134, 90, 44]];
const DARK_WOOD: Rgb = [74, 56, 44];
const ROPE: Rgb = [214, 180, 126];
const FLAME: Rgb = [255, 216, 96];
pub const ALARM: Rgb = [214, 64, 56];

impl Palette {
    /// The characters that stand for colours on a terminal that has none.
    pub fn textures(&self) -> [(Rgb, &'static str); 6] {
        [
            (self.sand, "░"),
            (self.shallows, "~"),
            (self.ripples, "~"),
            (LOGS[0], "═"),
            (LOGS[1], "═"),
            (ROPE, "─"),
        ]
    }
}

fn wave(at: i32, length: f32, phase: f32) -> f32 {
    (at as f32 / length + phase).sin()
}

pub struct Terrain<'a> {
    pub layout: &'a Layout<'a>,
    pub palette: &'static Palette,
}

impl Terrain<'_> {
    /// The row of pixels at which the ground begins. The heads of the furthest figures may rise above it.
    fn horizon(&self) -> i32 {
        let Layout { axis, shown, style, whole, .. } = self.layout;
        let feet = 2 * self.layout.spots(shown.start).y + style.form.size() / 2;
        match axis {
            Axis::Across => (feet - if shown.len() > 2 { 5 } else { 1 }).min(whole.height / 2).max(2),
            Axis::Down => 0,
        }
    }

    /// `drift` moves the ripples, and `alarmed` is a place where something goes wrong.
    pub fn paint_ground(&self, pixels: &mut Pixels, drift: i32, alarmed: Option<PlaceId>) {
        let Palette { grass, tufts, sand, shallows, ripples, .. } = *self.palette;
        for y in (1..pixels.height).step_by(4) {
            for x in (-8..pixels.width).step_by(8).filter(|&x| noise(x, y) % 3 == 0) {
                let shift = noise(y, x) % 5 + drift * (y % 8 - 3) / 2;
                pixels.fill(Patch::new(x + shift, y, 2 + noise(x, y) % 4, 1), ripples);
            }
        }
        let beach = if self.layout.axis == Axis::Across { 2 } else { 1 };
        for (reach, colour) in [(2 * beach, shallows), (beach, sand), (0, grass)] {
            for place in self.layout.shown.clone() {
                let is_alarmed = reach == 0 && alarmed == Some(place);
                self.paint_land(
                    pixels,
                    place,
                    reach,
                    if is_alarmed { mixed(grass, ALARM, 62) } else { colour },
                );
            }
        }
        // Only in the upper half of a cell, which a name hides.
        for y in (0..pixels.height).step_by(4) {
            for x in (0..pixels.width).step_by(5).filter(|&x| noise(y, x) % 4 == 0) {
                let tuft = Patch::new(x + noise(x, y) % 4, y, 2, 1);
                pixels.change(tuft, |behind| if behind == grass { tufts } else { behind });
            }
        }
    }

    /// A place with a winding shore, grown by `reach` pixels. An island is rounded off at both ends.
    fn paint_land(&self, pixels: &mut Pixels, place: PlaceId, reach: i32, colour: Rgb) {
        let layout = self.layout;
        let land = layout.axis.turn(layout.land(place).in_pixels());
        let spots = layout.axis.turn(layout.spots(place).in_pixels());
        let is_island = layout.is_island(place);
        let (first, end) = match (is_island, layout.axis) {
            (false, _) => (0, land.height),
            (true, Axis::Across) => {
                let top = (spots.y + layout.style.form.size() / 2 - 2).max(self.horizon() + 3);
                (top - reach, spots.bottom() + 1 + reach)
            }
            (true, Axis::Down) => (spots.y - 3 - reach, spots.bottom() + 3 + reach),
        };
        for y in first..end {
            let from_end = if is_island { (y - first).min(end - 1 - y) } else { i32::MAX };
            let rounding = [5, 3, 2, 1, 1].get(from_end as usize).unwrap_or(&0);
            let bend = (0.9 * wave(y, 5.5, place as f32) + 0.45 * wave(y, 2.3, 0.0)).round() as i32;
            let line = Patch::new(land.x + bend, y, land.width, 1).widened(reach - rounding);
            let start = if place == layout.shown.start { 0 } else { line.x };
            let end = if place + 1 == layout.shown.end { land.right() } else { line.right() };
            pixels.fill(layout.axis.turn(Patch::new(start, y, end - start, 1)), colour);
        }
    }

    /// Hills that sink towards the river, as a valley does, under the sun and clouds or the moon and stars.
    pub fn paint_sky(&self, pixels: &mut Pixels, is_night: bool) {
        let (horizon, width) = (self.horizon(), pixels.width);
        let [zenith, haze] = self.palette.sky;
        for y in 0..horizon {
            pixels.fill(Patch::new(0, y, width, 1), mixed(zenith, haze, 100 * (y / 2 * 2) / horizon));
        }
        if horizon < 5 {
            return;
        }
        let size = (horizon - 2).min(7);
        let disc = Patch::new(width * 57 / 100, 1, size, size);
        if is_night {
            for x in (0..width).filter(|&x| noise(x, 3) % 6 == 0) {
                pixels.fill(Patch::new(x, 2 + noise(x, 5) % (horizon - 3), 1, 1), [190, 196, 224]);
            }
            pixels.oval(disc, |_| [250, 244, 200]);
            pixels.oval(Patch { x: disc.x + size / 2, y: 0, ..disc }, |_| mixed(zenith, haze, 20));
        } else {
            pixels.oval(disc, |_| FLAME);
            for (x, y) in [(width * 36 / 100, horizon / 2), (width * 67 / 100, horizon / 2 - 1)] {
                // The first row of cells holds the names of the places.
                let y = y.max(3);
                pixels.fill(Patch::new(x, y, 9, 1), WHITE);
                pixels.fill(Patch::new(x + 2, y - 1, 4, 1), WHITE);
            }
        }
        for x in 0..width {
            let inland = (2 * x - width).abs() as f32 / width as f32;
            let rise = (inland * 1.6 - 0.5) * (0.75 + 0.25 * wave(x, 4.0, 1.0)) * (horizon - 2).min(7) as f32;
            pixels.fill(Patch::new(x, horizon - rise as i32, 1, rise as i32), self.palette.hills);
        }
    }

    /// The pixels of a deck that are wood: from the ankles of its first row down.
    fn floor(&self, deck: Patch) -> Patch {
        let size = self.layout.style.form.size();
        let above = if size == 0 { 0 } else { size - size / 6 - 1 };
        Patch { y: 2 * deck.y + above, height: 2 * deck.height - above, ..deck }
    }

    /// Logs with a lashing at each end, and a pennant.
    pub fn paint_raft(&self, pixels: &mut Pixels, deck: Patch, is_alarmed: bool) {
        let floor = self.floor(deck);
        let size = self.layout.style.form.size();
        for row in 0..floor.height {
            let log = ((floor.y + row) / 2).rem_euclid(2) as usize;
            let wood = if is_alarmed { mixed(LOGS[log], ALARM, 70) } else { LOGS[log] };
            pixels.fill(floor.row(row).widened(i32::from(size > 0 && log == 0)), wood);
        }
        for x in [floor.x, floor.right() - 1] {
            pixels.fill(Patch { x, width: 1, ..floor }, ROPE);
        }
        pixels.fill(floor.row(floor.height), DARK_WOOD);
        pixels.change(floor.row(floor.height + 1).widened(-1), |water| mixed(water, BLACK, 20));
        let top = floor.y - size * 3 / 4;
        pixels.fill(Patch::new(floor.x, top, 1, floor.y - top), DARK_WOOD);
        for (row, length) in (0..).zip([2, 4, 2]).filter(|_| size > 0) {
            pixels.fill(Patch::new(floor.x + 1, top + row, length, 1), ALARM);
        }
    }

    /// Planks from shore to shore, with a rope on posts along them. `deck` is where its crew stands at one end.
    pub fn paint_bridge(&self, pixels: &mut Pixels, deck: Patch) {
        let Layout { axis, shown, style, .. } = self.layout;
        let floor = axis.turn(self.floor(deck));
        let rail = 2 + style.form.size() / 4;
        for place in shown.start..shown.end - 1 {
            let [near, far] = [place, place + 1].map(|place| axis.turn(self.layout.land(place).in_pixels()));
            let span = Patch { x: near.right(), width: far.x - near.right(), ..floor }.widened(1);
            let mut fill = |patch: Patch, colour| pixels.fill(axis.turn(patch), colour);
            fill(Patch { y: span.bottom(), height: 2, ..span }, DARK_WOOD);
            for x in span.x..span.right() {
                let from_post = (x - span.x) % 8;
                fill(Patch { x, width: 1, ..span }, LOGS[(from_post / 2 % 2) as usize]);
                fill(Patch::new(x, span.y - rail + i32::from((3..6).contains(&from_post)), 1, 1), ROPE);
                if from_post == 0 || x + 1 == span.right() {
                    fill(Patch::new(x, span.y - rail - 1, 1, rail + 1), DARK_WOOD);
                    fill(Patch::new(x, span.bottom() + 2, 1, rail / 2), DARK_WOOD);
                }
            }
        }
    }

    /// The torch that a bridge's crew must carry, and the light that it casts if it `glows`. It stands at the
    /// near end of the deck, and at the far end once it is a `share` of 1 across.
    pub fn paint_torch(&self, pixels: &mut Pixels, deck: Patch, share: f32, glows: bool) {
        let height = 3 + self.layout.style.form.size() / 2;
        let (x, y) = (deck.x + ((deck.width - 1) as f32 * share) as i32, self.floor(deck).y - height);
        for radius in [height + 3, height / 2 + 2].into_iter().filter(|_| glows) {
            let glow = Patch::new(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1);
            pixels.oval(glow, |behind| mixed(behind, FLAME, 16));
        }
        pixels.fill(Patch::new(x, y, 1, height), DARK_WOOD);
        pixels.fill(Patch::new(x - 1, y - 1, 3, 2), [255, 150, 50]);
        pixels.fill(Patch::new(x, y - 2, 1, 3), FLAME);
    }
}
