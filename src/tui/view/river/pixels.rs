//! A picture of square pixels, two to a cell, and the words that are written over it.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Modifier, Style};

use super::sprite::Sprite;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::input::Target;
use crate::tui::view::text::{fitted, width};
use crate::tui::view::theme::{Colours, Look};

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0; 3];
pub const WHITE: Rgb = [255; 3];

pub fn mixed(one: Rgb, other: Rgb, percent: i32) -> Rgb {
    [0, 1, 2]
        .map(|at| (i32::from(one[at]) + (i32::from(other[at]) - i32::from(one[at])) * percent / 100) as u8)
}

/// Scattered, and the same on every frame.
pub fn noise(x: i32, y: i32) -> i32 {
    let mixed = (x as u32).wrapping_add(7).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 16) as i32
}

/// The colour itself, or the nearest of the 256: one of the greys if it has little hue, and else one of the cube.
fn colour(rgb @ [red, green, blue]: Rgb, look: Look) -> Color {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    match look.colours {
        Colours::None => Color::Reset,
        Colours::True => Color::Rgb(red, green, blue),
        Colours::Indexed if most - least < 32 && (4..244).contains(&green) => {
            Color::Indexed(232 + ((green - 4) / 10).min(23))
        }
        Colours::Indexed => {
            let [red, green, blue] = rgb.map(|level| if level < 48 { 0 } else { (level.max(75) - 35) / 40 });
            Color::Indexed(16 + 36 * red + 6 * green + blue)
        }
    }
}

/// A rectangle that may reach past the picture, in pixels or in cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x, self.height, self.width)
    }

    pub fn in_pixels(self) -> Self {
        Self { y: 2 * self.y, height: 2 * self.height, ..self }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn row(self, offset: i32) -> Self {
        Self { y: self.y + offset, height: 1, ..self }
    }

    pub fn widened(self, by: i32) -> Self {
        Self { x: self.x - by, width: self.width + 2 * by, ..self }
    }
}

pub struct Pixels {
    /// The cells of the screen that it covers.
    area: Rect,
    pub width: i32,
    pub height: i32,
    pixels: Vec<Rgb>,
}

impl Pixels {
    pub fn new(area: Rect, colour: Rgb) -> Self {
        let (width, height) = (i32::from(area.width), 2 * i32::from(area.height));
        Self { area, width, height, pixels: vec![colour; (width * height) as usize] }
    }

    pub fn get(&self, x: i32, y: i32) -> Rgb {
        self.pixels[(y.clamp(0, self.height - 1) * self.width + x.clamp(0, self.width - 1)) as usize]
    }

    pub fn change(&mut self, patch: Patch, change: impl Fn(Rgb) -> Rgb) {
        let [left, right] = [patch.x, patch.right().max(patch.x)].map(|x| x.clamp(0, self.width) as usize);
        for y in patch.y.max(0)..patch.bottom().min(self.height) {
            for pixel in &mut self.pixels[(y * self.width) as usize..][left..right] {
                *pixel = change(*pixel);
            }
        }
    }

    pub fn fill(&mut self, patch: Patch, colour: Rgb) {
        self.change(patch, |_| colour);
    }

    /// The ellipse that fills a patch.
    pub fn oval(&mut self, patch: Patch, change: impl Fn(Rgb) -> Rgb) {
        for row in 0..patch.height {
            let height = (2 * row + 1) as f32 / patch.height as f32 - 1.0;
            let inset = (1.0 - (1.0 - height * height).sqrt()) * patch.width as f32 / 2.0;
            self.change(patch.row(row).widened(-inset.round() as i32), &change);
        }
    }

    /// With a shadow to its right, and a dark edge wherever it would melt into what is behind, as a cabbage into grass.
    pub fn stamp(&mut self, sprite: &Sprite, x: i32, y: i32) {
        let rows = sprite.pixels.chunks(sprite.size).zip(y..);
        let placed = rows
            .flat_map(|(row, y)| row.iter().zip(x..).filter_map(move |(pixel, x)| Some((x, y, (*pixel)?))));
        // The rows above and below it are for names.
        let (mut edges, own_rows) = (Vec::new(), y..y + sprite.size as i32);
        for (x, y, colour) in placed.clone() {
            let behind = self.get(x, y);
            let melts = (0..3).map(|at| u32::from(colour[at].abs_diff(behind[at]))).sum::<u32>() < 100;
            let sides =
                if melts { &[(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)][..] } else { &[(x + 1, y)] };
            edges.extend(
                sides
                    .iter()
                    .filter(|(_, y)| own_rows.contains(y))
                    .map(|&(x, y)| (x, y, mixed(self.get(x, y), BLACK, if melts { 48 } else { 28 }))),
            );
        }
        for (x, y, colour) in edges.into_iter().chain(placed) {
            self.fill(Patch::new(x, y, 1, 1), colour);
        }
    }

    /// Where half blocks cannot be had, the colours in `textures` are drawn as characters.
    pub fn show(&self, canvas: &mut Canvas, textures: &[(Rgb, &str)]) {
        let look = canvas.look;
        let width = usize::from(self.area.width);
        // Most cells are like the one before.
        let mut last = ([BLACK; 2], [colour(BLACK, look); 2]);
        for (row, pixels) in self.area.rows().zip(self.pixels.chunks(2 * width.max(1))) {
            let (first, (upper, lower)) = (canvas.buffer.index_of(row.x, row.y), pixels.split_at(width));
            for (cell, (&upper, &lower)) in
                canvas.buffer.content[first..].iter_mut().zip(upper.iter().zip(lower))
            {
                if last.0 != [upper, lower] {
                    last = ([upper, lower], [colour(upper, look), colour(lower, look)]);
                }
                let (_, [top, bottom]) = last;
                match look.colours {
                    Colours::None => {
                        let texture = textures.iter().find(|(colour, _)| *colour == lower);
                        cell.set_symbol(texture.map_or(" ", |(_, symbol)| symbol))
                    }
                    // The screen starts out blank.
                    _ if look.ascii || top == bottom => cell.set_bg(bottom),
                    _ => cell.set_symbol("▀").set_fg(top).set_bg(bottom),
                };
            }
        }
    }

    /// The part of the screen that some cells of the picture are on.
    fn on_screen(&self, cells: Patch) -> Rect {
        let [left, right] = [cells.x, cells.right().max(cells.x)].map(|x| x.clamp(0, self.width) as u16);
        let [top, bottom] = [cells.y, cells.bottom()].map(|y| y.clamp(0, self.height / 2) as u16);
        Rect::new(self.area.x + left, self.area.y + top, right - left, bottom.saturating_sub(top))
    }

    pub fn hit(&self, canvas: &mut Canvas, cells: Patch, target: Target) {
        canvas.hit(self.on_screen(cells), target);
    }

    /// Writes in the middle of a row of cells, and moves aside rather than run off the picture. Unless the style has
    /// colours, the ink is whichever of black and white shows better there. Returns the cells that it took.
    pub fn write(&self, canvas: &mut Canvas, row: Patch, text: &str, style: Style) -> Patch {
        let text = fitted(text, row.width.clamp(0, self.width) as u16);
        let length = i32::from(width(&text));
        let x = (row.x + (row.width - length) / 2).min(self.width - length).max(0);
        let cells = Patch::new(x, row.y, length, 1);
        let [red, green, blue] = self.get(x + length / 2, 2 * row.y + 1).map(u32::from);
        let ink = canvas.look.ink(if 3 * red + 6 * green + blue > 1_350 { 16 } else { 231 });
        canvas.put(self.on_screen(cells), &text, ink.remove_modifier(Modifier::all()).patch(style));
        cells
    }
}
