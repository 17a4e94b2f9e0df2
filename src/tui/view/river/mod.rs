//! The picture of the river: places side by side in a wide pane, above each other in a narrow one.
//!
//! `layout` finds the largest figures that fit, and gives each its spot. `terrain` and `actors` then paint on `pixels`,
//! with a `sprite` for each figure. Those go to the screen as half blocks, and the names are written over them.
//!
//! ```text
//! river::draw(canvas, &Scene::still(scenario, &Whereabouts::start(&scenario.game)), area);
//! ```

mod actors;
mod layout;
mod pixels;
mod sprite;
mod terrain;

use std::f32::consts::PI;

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};

use self::layout::{Axis, Layout};
use self::pixels::{Patch, Pixels, noise};
use self::terrain::{DAY, NIGHT, Terrain};
use super::canvas::Canvas;
use super::input::Target;
use super::scene::{ARRIVED, BOARDED, Scene, Trip};
use super::theme::{Colours, Look, Tone};
use crate::game::{Leg, Location, RaftId};
use crate::scenario::Build;

/// The fewest further rows, up to `most`, that would change more than the size of the figures, as from icons to pictures.
pub fn rows_worth_adding(scene: &Scene, area: Rect, most: u16, look: Look) -> Option<u16> {
    let worth = |more: u16| {
        Some(
            Layout::best(scene, Patch::new(0, 0, area.width.into(), (area.height + more).into()), look)?
                .style
                .worth,
        )
    };
    let enough = if most > 0 { worth(0)? + 6 } else { return None };
    (1..=most).find(|&more| worth(more) >= Some(enough))
}

pub fn draw(canvas: &mut Canvas, scene: &Scene, area: Rect) {
    let (area, look) = (area.intersection(canvas.buffer.area), canvas.look);
    let whole = Patch::new(0, 0, area.width.into(), area.height.into());
    let Some(layout) = &Layout::best(scene, whole, look) else { return };
    let palette = if scene.is_night { &NIGHT } else { &DAY };
    let terrain = Terrain { layout, palette };
    let trouble = scene.refusal.map(|refusal| refusal.location);
    let decks: Vec<Patch> = (0..scene.crafts.len()).map(|raft| deck(scene, layout, raft)).collect();
    let actors = actors::all(scene, layout, &decks);

    let mut pixels = Pixels::new(area, palette.water);
    let drift = scene.trip.as_ref().map_or(0.0, |trip| 3.0 * (trip.progress * PI).sin());
    let alarmed = if let Some(Location::Place(place)) = trouble { Some(place) } else { None };
    terrain.paint_ground(&mut pixels, drift as i32, alarmed);
    terrain.paint_sky(&mut pixels, scene.is_night);
    for (raft, (craft, &deck)) in scene.crafts.iter().zip(&decks).enumerate() {
        match craft.vessel.build {
            Build::Raft => terrain.paint_raft(&mut pixels, deck, trouble == Some(Location::Aboard(raft))),
            Build::Bridge => terrain.paint_bridge(&mut pixels, deck),
        }
        if craft.vessel.build == Build::Bridge && craft.lies.is_some() && look.has_pictures() {
            let share = trip_of(scene, raft).map_or(f32::from(craft.lies != Some(0)), |trip| {
                let gone = ((trip.progress - BOARDED) / (ARRIVED - BOARDED)).clamp(0.0, 1.0);
                if trip.crossing.leg.to > trip.crossing.leg.from { gone } else { 1.0 - gone }
            });
            // The 256 colours would turn the light to mud.
            terrain.paint_torch(&mut pixels, deck, share, scene.is_night && look.colours == Colours::True);
        }
    }
    if layout.style.form.size() > 0 {
        actors::paint(&mut pixels, &actors, scene, layout.style.form.size());
    }
    pixels.show(canvas, &palette.textures());

    if let Some(progress) = scene.celebration {
        confetti(canvas, &pixels, progress);
    }
    for place in layout.shown.clone() {
        let land = layout.land(place);
        let name = match scene.places[place].as_str() {
            name if alarmed == Some(place) => format!(" ✗ {name} "),
            name @ ("Left" | "Right") if land.width > 10 => format!("{name} bank"),
            name => name.into(),
        };
        let style = if alarmed == Some(place) { alarm(look) } else { look.style(Tone::Strong) };
        let row = land.row(if layout.is_named_below(place) { land.height - 1 } else { 0 });
        pixels.write(canvas, row.widened(2), &name, style);
        pixels.hit(canvas, land, Target::Place(place));
    }
    for (raft, &deck) in decks.iter().enumerate() {
        let (text, style) = sign(scene, layout.axis, raft, look);
        let has_room = decks.iter().map(|deck| deck.height + 3).sum::<i32>() < whole.height;
        let gap = i32::from(look.has_pictures() && has_room && layout.axis == Axis::Across);
        let row = deck.row((deck.height + gap).min(whole.height - 1 - deck.y));
        let sign = pixels.write(canvas, row.widened(8), &text, style);
        [deck, row, sign].into_iter().for_each(|cells| pixels.hit(canvas, cells, Target::Raft(raft)));
    }
    actors.iter().for_each(|actor| actor.label(canvas, &pixels, scene, layout));
    if scene.celebration.is_some() {
        let banner = look.painted(16, 220, Modifier::REVERSED).add_modifier(Modifier::BOLD);
        for (row, text) in (whole.height / 5..).zip(["", "✦  Well done!  ✦", ""]) {
            pixels.write(canvas, whole.row(row), &format!("{text:^22}"), banner);
        }
    }
}

fn alarm(look: Look) -> Style {
    look.painted(231, 124, Modifier::REVERSED).add_modifier(Modifier::BOLD)
}

fn trip_of(scene: &Scene, raft: RaftId) -> Option<&Trip> {
    scene.trip.as_ref().filter(|trip| trip.crossing.leg.raft == raft)
}

/// Where a raft is. One that passes an island swings out round it.
fn deck(scene: &Scene, layout: &Layout, raft: RaftId) -> Patch {
    let Some(trip) = trip_of(scene, raft) else {
        let place = scene.crafts[raft].lies.unwrap_or(0);
        return layout.mooring(
            raft,
            place,
            if place + 1 < scene.places.len() { place + 1 } else { place - 1 },
        );
    };
    let Leg { from, to, .. } = trip.crossing.leg;
    let share = (trip.progress - BOARDED) / (ARRIVED - BOARDED);
    let straight = actors::between(layout.mooring(raft, from, to), layout.mooring(raft, to, from), share);
    if from.abs_diff(to) == 1 || scene.crafts[raft].vessel.build == Build::Bridge {
        return straight;
    }
    let (deck, room) = (layout.axis.turn(straight), layout.axis.turn(layout.whole));
    let outside = Patch { y: room.height - deck.height, ..deck };
    layout.axis.turn(actors::between(deck, outside, 1.5 * (share.clamp(0.0, 1.0) * PI).sin()))
}

/// What is written under a raft: its name and its way. In a game it is the button that makes the crossing.
fn sign(scene: &Scene, axis: Axis, raft: RaftId, look: Look) -> (String, Style) {
    if scene.refusal.is_some_and(|refusal| refusal.location == Location::Aboard(raft)) {
        return (" ✗ not allowed ".into(), alarm(look));
    }
    let craft = &scene.crafts[raft];
    let has_torch = craft.vessel.build == Build::Bridge && craft.lies.is_some() && !look.has_pictures();
    let icon = craft.vessel.icon.as_deref().filter(|icon| !look.ascii || icon.is_ascii());
    let icon = icon.or(has_torch.then_some(if look.ascii { "torch" } else { "🔦" }));
    let mut words: Vec<&str> = icon.into_iter().chain(craft.vessel.own_name.as_deref()).collect();
    let Some(trip) = trip_of(scene, raft).filter(|trip| trip.progress < 1.0) else {
        return (words.join(" "), Style::new());
    };
    let Leg { from, to, .. } = trip.crossing.leg;
    let is_button = scene.pointer.is_some() && trip.progress == BOARDED;
    if is_button {
        words.extend(if scene.places.len() > 2 { vec!["to", &scene.places[to]] } else { vec!["cross"] });
    }
    match (axis, to > from) {
        (Axis::Across, true) => words.push("▶"),
        (Axis::Across, false) => words.insert(0, "◀"),
        (Axis::Down, is_onward) => words.push(if is_onward { "▼" } else { "▲" }),
    }
    (format!(" {} ", words.join(" ")), look.style(if is_button { Tone::Chosen } else { Tone::Strong }))
}

/// It falls over everything but the figures' names, and comes to rest.
fn confetti(canvas: &mut Canvas, pixels: &Pixels, progress: f32) {
    const INKS: [u8; 6] = [226, 213, 231, 208, 196, 51];
    let rows = pixels.height / 2;
    for x in 0..pixels.width {
        let chance = noise(x, 17);
        let y = (progress * (rows * (2 + chance % 2)) as f32) as i32 - noise(x, 29) % (2 * rows);
        let cell = Patch::new(x, y, 1, 1);
        if pixels.get(x, 2 * y) == pixels.get(x, 2 * y + 1) {
            let ink = canvas.look.ink(INKS[chance as usize / 13 % INKS.len()]);
            pixels.write(canvas, cell, ["✦", "•", "◆"][chance as usize / 7 % 3], ink);
        }
    }
}
