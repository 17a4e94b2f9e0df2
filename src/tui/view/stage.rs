//! The river pane: its heading, the picture, and the list under it.

use ratatui::layout::Rect;

use super::canvas::{Canvas, padded, paragraph};
use super::layout::{cut_bottom, cut_top};
use super::theme::Tone;
use super::{board, river, steps};
use crate::tui::app::{App, Pane, Target};
use crate::tui::scene::Scene;
use crate::tui::story::Story;
use crate::words::{count, grouped};

fn scene(app: &App) -> Option<Scene> {
    if let Some(game) = &app.game {
        return Some(Scene::of_play(game, game.playback.frame(app.now)));
    }
    let frame = app.playback.frame(app.now);
    match &app.story.as_ref()?.0 {
        Story::Plan { scenario, plan, reaches_goal, .. } => {
            Some(Scene::of_plan(scenario, plan, frame, *reaches_goal))
        }
        Story::Nearest { scenario, positions } => {
            let position = &positions[app.playback.step];
            let caption = format!("{} away from the goal", grouped(position.away(&scenario.game).count()));
            Some(Scene { caption, ..Scene::still(scenario, position) })
        }
        Story::Run { model, run, raft } => Some(Scene::of_run(model, run, (*raft)?, frame)),
    }
}

fn heading(app: &App) -> String {
    let step = app.playback.step;
    match (&app.game, app.story.as_ref().map(|story| &story.0)) {
        (Some(game), _) => format!("{} made", count(game.made().len(), "crossing")),
        (_, None) => String::new(),
        (_, Some(story @ Story::Plan { .. })) if story.last_step() == 0 => "Start".into(),
        (_, Some(story @ Story::Plan { .. })) => {
            format!("Crossing {} of {}", grouped(step), grouped(story.last_step()))
        }
        (_, Some(Story::Nearest { positions, .. })) => format!("Nearest {} of {}", step + 1, positions.len()),
        (_, Some(story @ Story::Run { .. })) => {
            format!("Step {} of {}", grouped(step), grouped(story.last_step()))
        }
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, area: Rect) {
    let (is_focused, scene, story) =
        (app.focus == Pane::River, scene(app), app.story.as_ref().map(|story| &story.0));
    let is_stale = app.game.is_none() && story.is_some() && app.current_story().is_none();
    let title = match story {
        _ if app.game.is_some() => "Play".into(),
        _ if is_stale => "Stale".into(),
        Some(Story::Plan { label, .. }) if !label.is_empty() => crate::words::capitalized(label),
        Some(Story::Run { raft: None, .. }) => "Board".into(),
        _ => "River".to_owned(),
    };
    let light = scene.as_ref().map_or("", |scene| if scene.is_night { " ☾" } else { " ☀" });
    let inside = canvas.frame(
        area,
        is_focused,
        &title,
        (if is_stale { Tone::Faint } else { Tone::Strong }, &(heading(app) + light)),
    );
    canvas.hit(area, Target::Pane(Pane::River));
    let Some(story) = story else {
        return canvas.lines(
            padded(inside),
            &paragraph(
                Tone::Faint,
                "The river appears once the text is valid.",
                inside.width.saturating_sub(2),
            ),
        );
    };
    let list_rows = match inside.height {
        ..8 => 0,
        height if app.game.is_some() => (height * 2 / 5).max(4) + 1,
        height => (height / 4).max(3).max(height.saturating_sub(22)) + 1,
    };
    let (picture, list) = cut_bottom(inside, list_rows);
    match (&scene, story) {
        (Some(scene), _) => river::draw(canvas, scene, picture),
        (None, Story::Run { model, run, .. }) => board::draw(canvas, model, run, app.playback.step, picture),
        (None, _) => {}
    }
    let (caption, gauges) = scene.as_ref().map_or(("", ""), |scene| (&scene.caption, &scene.gauges));
    canvas.divider(Rect { x: area.x, width: area.width, ..list }, is_focused, caption, (Tone::Plain, gauges));
    let list = padded(cut_top(list, 1).1);
    match &app.game {
        Some(game) => steps::draw_game(canvas, game, app, list),
        None => steps::draw_story(canvas, story, app.playback.step, list),
    }
}
