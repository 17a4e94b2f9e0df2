//! The picture of the river: places side by side in a wide pane, above each other in a tall one.
//!
//! `terrain` paints sky, land and water, `crowd` fits the figures of a place onto it, and `vessel` draws each raft or
//! bridge with its crew. In 46 columns, for example, two banks get 15 each and the water the 16 between them.

mod crowd;
mod effects;
mod terrain;
mod vessel;

use std::ops::Range;

use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;

use self::crowd::Patch;
use self::terrain::{Axis, DAY, NIGHT, Palette, Terrain};
use super::area::{
    centre, cut_bottom, cut_left, cut_top, padded, top_rows, window, without_left, without_top,
};
use super::canvas::Canvas;
use super::text::{fitted, width};
use crate::tui::view::scene::{Place, Scene};

/// The least columns for a place and for the water beside it, if they are to lie side by side.
const LEAST_LAND: u16 = 13;
const LEAST_WATER: u16 = 12;

/// Where a bank keeps a blank column, when the places lie side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, area: Rect) {
    if area.width < 4 || area.height < 2 {
        return;
    }
    let places = scene.places.len() as u16;
    let axis = axis(scene, area);
    let is_wide = axis == Axis::Across;
    let spare_rows = area.height.saturating_sub(if is_wide { 4 } else { least_height(places) });
    let (sky, ground) = cut_top(area, (spare_rows / 3).min(if is_wide { 3 } else { 1 }));
    let terrain = Terrain { axis, ground, lands: lands(scene, axis, ground) };
    let palette = if scene.is_night { &NIGHT } else { &DAY };
    terrain.paint_sky(canvas, sky, palette, scene.is_night);
    terrain.paint(canvas, palette, (scene.crafts[scene.active].progress * 6.0) as u16);
    // A name that fills the water would run into one on the first bank, unless the bank's margin is on that side.
    let is_tight = usize::from(terrain.lands[1].start - terrain.lands[0].end) < scene.widths.name + 2;
    let mut stage = None;
    for (index, shown) in scene.places.iter().enumerate() {
        let land = terrain.land(index);
        let has_refusal = scene.refusal.as_ref().is_some_and(|refusal| refusal.place == Some(index));
        let (rest, row) = cut_bottom(land, if has_refusal { (land.height / 4).max(1) } else { 0 });
        let margin = if index == 0 && is_tight { Side::Right } else { Side::Left };
        place(canvas, shown, rest, axis, margin, palette);
        stage = stage.or(has_refusal.then_some(row));
    }
    // Each raft has a lane of its own. The one in use comes last, in case there are too few to go round.
    let mut order: Vec<usize> = (0..scene.crafts.len()).collect();
    order.sort_by_key(|&raft| raft == scene.active);
    let mut deck = Rect::default();
    for raft in order {
        deck = vessel::draw(
            canvas,
            &scene.crafts[raft],
            &terrain,
            terrain.lane(raft, scene.crafts.len()),
            palette,
        );
    }
    if let Some(refusal) = &scene.refusal {
        let under_deck = Rect { y: deck.bottom().min(ground.bottom().saturating_sub(1)), height: 1, ..deck }
            .outer(Margin::new(6, 0));
        effects::refusal(canvas, refusal, top_rows(stage.unwrap_or(under_deck).intersection(area), 1));
    }
    if let Some(progress) = scene.celebration {
        effects::celebration(canvas, area, progress);
    }
}

/// The rows that the places need, one above the other.
fn least_height(places: u16) -> u16 {
    3 * places + 2
}

/// The places lie side by side if the pane is wide, unless that would cut a name that fits otherwise.
fn axis(scene: &Scene, area: Rect) -> Axis {
    let places = scene.places.len() as u16;
    let is_wide = area.width >= places * LEAST_LAND + (places - 1) * LEAST_WATER
        && u32::from(area.width) * 10 >= u32::from(area.height) * 22;
    if !is_wide {
        return Axis::Down;
    }
    let land = land_width(scene, area.width);
    let water = (area.width - places * land) / (places - 1);
    let fits_across = scene.widths.name <= (land - 1).min(water).into();
    // A place's own name stands to the left of its figures.
    let fits_down = scene.widths.name + 9 <= area.width.into() && area.height >= least_height(places);
    if fits_down && !fits_across { Axis::Down } else { Axis::Across }
}

/// The columns of each place side by side. They are the same for every step, so that the banks stand still.
fn land_width(scene: &Scene, total: u16) -> u16 {
    let places = scene.places.len() as u16;
    let share = total / (2 * places - 1);
    let wanted = share.clamp(LEAST_LAND, 30).max(scene.widths.with_facts.min(36) as u16 + 5);
    let water = LEAST_WATER.max(share * 4 / 5);
    wanted.min((total - (places - 1) * water) / places)
}

fn lands(scene: &Scene, axis: Axis, ground: Rect) -> Vec<Range<u16>> {
    let places = scene.places.len() as u16;
    let (total, land) = match axis {
        Axis::Across => (ground.width, land_width(scene, ground.width)),
        Axis::Down if ground.height < 2 * places - 1 => return crowded_lands(scene, ground.height),
        Axis::Down => (
            ground.height,
            (ground.height / (2 * places - 1)).max(2).min((ground.height - (places - 1)) / places),
        ),
    };
    let start = |place: u16| (u32::from(total - land) * u32::from(place) / u32::from(places - 1)) as u16;
    (0..places).map(|place| start(place)..start(place) + land).collect()
}

/// A row for each place near the raft, and water only where the raft is.
fn crowded_lands(scene: &Scene, rows: u16) -> Vec<Range<u16>> {
    let craft = &scene.crafts[scene.active];
    let (here, there) = if craft.progress > 0.5 { (craft.to, craft.from) } else { (craft.from, craft.to) };
    let before_water = if there > here { here } else { here - 1 };
    let first = window(before_water, scene.places.len(), rows - 1);
    let water = (rows - 1).saturating_sub(scene.places.len() as u16) + 1;
    let start =
        |place: usize| place.saturating_sub(first) as u16 + if place > before_water { water } else { 0 };
    (0..scene.places.len())
        .map(|place| start(place).min(rows)..(start(place) + u16::from(place >= first)).min(rows))
        .collect()
}

fn place(
    canvas: &mut Canvas,
    Place { name, figures }: &Place,
    land: Rect,
    axis: Axis,
    margin: Side,
    palette: &Palette,
) {
    let name = name.as_str();
    let name = if matches!(name, "Left" | "Right") && land.width > 12 && axis == Axis::Across {
        &format!("{name} bank")
    } else {
        name
    };
    let heading = canvas.look.ink(palette.heading).add_modifier(Modifier::BOLD);
    let patch = match axis {
        Axis::Across => {
            canvas.centred(land, name, heading);
            let patch = without_left(without_top(land, 1), 1);
            if margin == Side::Right { Rect { x: land.x, ..patch } } else { patch }
        }
        Axis::Down => {
            let (label, patch) = cut_left(padded(land), (width(name) + 1).max(7).min(land.width / 3));
            canvas.put(label, &format!("{} ", fitted(name, label.width.saturating_sub(1))), heading);
            patch
        }
    };
    let crowd = Patch { room: patch.width, rows: patch.height, look: canvas.look }.fit(figures);
    let area = centre(patch, crowd.width(), crowd.height());
    crowd.draw(canvas, area, [palette.ink, palette.faint_ink]);
}
