//! Where each figure is at one instant of a trip, and how it is drawn and named there.

use std::f32::consts::PI;

use itertools::Itertools;
use ratatui_core::style::{Modifier, Style};

use super::layout::{Form, Layout, Seating, Wording};
use super::pixels::{Patch, Pixels};
use super::sprite::Sprite;
use crate::base::order::Order;
use crate::base::words::{grouped, printable};
use crate::game::{EntityId, Location};
use crate::icons;
use crate::tui::view::canvas::Canvas;
use crate::tui::view::input::Target;
use crate::tui::view::scene::{ARRIVED, BOARDED, Figure, RefusalScene, Scene, Trip};
use crate::tui::view::text::{drawable, fitted, graphemes, width};
use crate::tui::view::theme::{Look, Tone};

/// The members of a figure who are together.
pub struct Actor<'a> {
    figure: &'a Figure,
    spot: usize,
    /// Where they are, or else `None` on the trip.
    location: Option<Location>,
    members: Vec<EntityId>,
    cells: Patch,
    /// Where its name is written while it sits in a huddle, which leaves no room under its picture.
    tag: Option<Patch>,
}

/// A patch on its way to another, starting and stopping gently. `share` may lie outside 0 to 1.
pub fn between(from: Patch, to: Patch, share: f32) -> Patch {
    let share = share.clamp(0.0, 1.0);
    let eased = share * share * (3.0 - 2.0 * share);
    let at = |from: i32, to: i32| from + ((to - from) as f32 * eased).round() as i32;
    Patch { x: at(from.x, to.x), y: at(from.y, to.y), width: at(from.width, to.width), ..from }
}

fn destination(Trip { crossing, .. }: &Trip, entity: EntityId) -> Location {
    match crossing.stay.binary_search(&entity) {
        Ok(_) => Location::Aboard(crossing.leg.raft),
        Err(_) => Location::Place(crossing.leg.to),
    }
}

/// Those on the trip come last, and so are drawn over the others. `decks` are where the rafts are.
pub fn all<'a>(scene: &Scene, layout: &Layout<'a>, decks: &[Patch]) -> Vec<Actor<'a>> {
    let trip = scene.trip.as_ref();
    let location = |entity| match trip.filter(|trip| trip.crossing.crew.binary_search(&entity).is_ok()) {
        Some(trip) => (trip.progress >= 1.0).then(|| destination(trip, entity)),
        None => Some(scene.locations[entity]),
    };
    let mut actors: Vec<Actor> = Vec::new();
    for (spot, figure) in layout.style.cast.figures.iter().enumerate() {
        let first = actors.len();
        for entity in figure.members.iter().cloned().flatten() {
            let (location, cells) = (location(entity), Patch::default());
            match actors[first..].iter_mut().find(|actor| actor.location == location) {
                Some(actor) => actor.members.push(entity),
                None => {
                    actors.push(Actor { figure, spot, location, members: vec![entity], cells, tag: None })
                }
            }
        }
    }
    actors.order_by_key(|actor| actor.location.is_none());
    let raft_of = |actor: &Actor| match actor.location {
        Some(Location::Place(_)) => None,
        Some(Location::Aboard(raft)) => Some(raft),
        None => trip.map(|trip| trip.crossing.leg.raft),
    };
    for (raft, &deck) in decks.iter().enumerate() {
        let crew: Vec<_> = actors.iter_mut().filter(|actor| raft_of(actor) == Some(raft)).collect();
        let count = crew.len() as i32;
        let length = |actor: &Actor| i32::from(width(&actor.name(layout, Wording::NoFacts)));
        let mut x = deck.x + (deck.width + 1 - crew.iter().map(|actor| length(actor) + 1).sum::<i32>()) / 2;
        for (actor, nth) in crew.into_iter().zip(0..) {
            actor.cells = layout.seat(deck, nth, count);
            let is_seated = actor.location.is_some()
                || trip.is_some_and(|trip| (BOARDED..=ARRIVED).contains(&trip.progress));
            let tag = Patch::new(x, deck.bottom() - 1, length(actor), 1);
            actor.tag = (is_seated && matches!(layout.seating, Seating::Huddled(_))).then_some(tag);
            x = tag.right() + 1;
        }
    }
    for actor in &mut actors {
        let seat = actor.cells;
        let at = |location| {
            if let Location::Place(place) = location { layout.spot(place, actor.spot) } else { seat }
        };
        actor.cells = match (actor.location, trip) {
            (Some(location), _) => at(location),
            (None, Some(trip)) if trip.progress < BOARDED => {
                between(at(scene.locations[actor.members[0]]), seat, trip.progress / BOARDED)
            }
            (None, Some(trip)) => {
                let landed = (trip.progress - ARRIVED) / (1.0 - ARRIVED);
                between(seat, at(destination(trip, actor.members[0])), landed)
            }
            (None, None) => seat,
        };
    }
    actors.retain(
        |actor| !matches!(actor.location, Some(Location::Place(place)) if !layout.shown.contains(&place)),
    );
    actors
}

/// An eater pounces on its meal and goes back to its spot, and those who have won jump for joy.
pub fn paint(pixels: &mut Pixels, actors: &[Actor], scene: &Scene, size: i32) {
    let find = |entity| actors.iter().find(|actor| actor.has(Some(entity)));
    let chase = scene.refusal.and_then(|RefusalScene { meal, progress, .. }| {
        meal.and_then(|[eater, meal]| Some((find(eater)?, find(meal)?, progress)))
    });
    let mut stamp = |sprite: Option<std::rc::Rc<Sprite>>, cells: Patch, right: i32, up: i32| {
        if let Some(sprite) = sprite {
            let own = sprite.size as i32;
            pixels.stamp(&sprite, cells.x + (cells.width - own) / 2 + right, 2 * cells.y + size - own - up);
        }
    };
    for actor in actors {
        let cells = match chase {
            Some((eater, meal, progress)) if std::ptr::eq(eater, actor) => {
                between(actor.cells, meal.cells, 0.7 * (progress * PI).sin())
            }
            _ => actor.cells,
        };
        let hop = scene.celebration.filter(|&progress| progress < 1.0).map_or(0.0, |progress| {
            3.0 * (progress * 12.0 * PI + actor.spot as f32 * PI / 2.0).sin().max(0.0)
        });
        let own = if actor.figure.is_small { (size * 3 / 4).max(8) } else { size };
        // Up to three stand behind each other, if they are large enough for each to be made out.
        let spread = (cells.width - own).clamp(0, own);
        let copies = if spread >= 4 && own >= 12 { actor.members.len().min(3) as i32 } else { 1 };
        for copy in (0..copies).rev() {
            let right = (2 * copy + 1 - copies) * spread / 4;
            stamp(Sprite::of_figure(actor.figure, own as u16), cells, right, hop as i32);
        }
    }
    if let Some((_, meal, 0.4..)) = chase {
        stamp(Sprite::of_emoji("💥", (size * 2 / 3) as u16), meal.cells, size / 4, 0);
    }
}

impl Actor<'_> {
    fn has(&self, entity: Option<EntityId>) -> bool {
        entity.is_some_and(|entity| self.members.binary_search(&entity).is_ok())
    }

    /// Two cells wide: its icon, or else its initial.
    fn icon(&self, look: Look) -> String {
        let icon = self.figure.icon.as_deref().filter(|icon| !look.ascii || icon.is_ascii()).map(printable);
        let icon = icon.and_then(|icon| graphemes(&icon).next().map(|first| drawable(first).to_owned()));
        let icon = icon.unwrap_or_else(|| icons::initial(&self.figure.name).into());
        if width(&icon) < 2 { icon + " " } else { icon }
    }

    /// ` ×3`, unless the figure is one entity.
    fn count(&self) -> String {
        if self.figure.count() > 1 { format!(" ×{}", grouped(self.members.len())) } else { String::new() }
    }

    fn name(&self, layout: &Layout, wording: Wording) -> String {
        let [beside, _] = wording.facts(self.figure).map(str::trim_end);
        let facts = if beside.is_empty() { String::new() } else { format!(" ({beside})") };
        format!("{}{}{facts}", fitted(&self.figure.name, layout.style.longest_name), self.count())
    }

    /// Writes its name and its facts, and in a game the key that boards it.
    pub fn label(&self, canvas: &mut Canvas, pixels: &Pixels, scene: &Scene, layout: &Layout) {
        let (look, first) = (canvas.look, self.members[0]);
        let form =
            if self.tag.is_some() && layout.style.form.size() == 0 { Form::Icon } else { layout.style.form };
        let wording = if self.tag.is_some() { Wording::NoFacts } else { layout.style.wording };
        let (name, [_, below]) = (self.name(layout, wording), wording.facts(self.figure).map(str::trim_end));
        // Each member of a figure has a key of its own, and over a name there is room for several.
        let most_keys = if form.rows_over_name() > 0 { 3 } else { 1 };
        let keyed = self.members.iter().filter(|&&member| member < 9).take(most_keys);
        let key = scene.pointer.map(|_| format!("{:1} ", keyed.map(|member| member + 1).join(" ")));
        let lead = key.as_deref().unwrap_or("");
        let text = match form {
            Form::Picture(_) | Form::IconOverName => name.clone(),
            Form::IconAndName => format!("{lead}{} {name}", self.icon(look)),
            Form::Name => format!("{lead}{name}"),
            Form::Icon => self.icon(look) + self.count().trim_start(),
        };
        let is_in_trouble =
            scene.refusal.iter().flat_map(|refusal| refusal.meal).flatten().any(|one| self.has(Some(one)));
        let style = match &scene.trip {
            _ if is_in_trouble => super::alarm(look),
            _ if self.has(scene.pointer) => look.style(Tone::Lit),
            Some(trip) if self.has(trip.rower) => {
                Style::new().add_modifier(Modifier::BOLD | Modifier::UNDERLINED)
            }
            Some(trip) if trip.crossing.crew.binary_search(&first).is_ok() => look.style(Tone::Strong),
            _ => Style::new(),
        };
        let row = self.cells.row(form.rows_over_name());
        if let Form::Picture(size) = form {
            let named = pixels.write(canvas, self.tag.unwrap_or(row), &text, style);
            pixels.hit(canvas, named, Target::Entity(first));
            pixels.write(canvas, row.row(1), below, Style::new());
            let corner =
                Patch::new(row.x + (row.width - size) / 2, self.cells.y, lead.trim_end().len() as i32, 1);
            pixels.write(canvas, corner, lead.trim_end(), look.style(Tone::Chosen));
        } else if form == Form::IconOverName {
            for (offset, text, style) in [
                (-1, &*format!("{lead}{}", self.icon(look)), Style::new()),
                (0, &text, style),
                (1, below, Style::new()),
            ] {
                pixels.write(canvas, row.row(offset), text, style);
            }
        } else {
            // Names with no picture over them line up on the left, and their facts under them.
            let indent = i32::from(width(&text).saturating_sub(width(&name)));
            pixels.write(canvas, Patch { width: row.width.min(width(&text).into()), ..row }, &text, style);
            pixels.write(
                canvas,
                Patch::new(row.x + indent, row.y + 1, width(below).into(), 1),
                below,
                Style::new(),
            );
        }
        let height = self.cells.height - i32::from(self.tag.is_some() && form != Form::Icon);
        pixels.hit(canvas, Patch { height, ..self.cells }, Target::Entity(first));
    }
}
