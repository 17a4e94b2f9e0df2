//! The game pane: the river as the player has left it, how the game stands, who can board, and the crossings made.

use std::time::Instant;

use super::prelude::*;
use super::steps::StepList;
use super::{files, general};
use crate::base::words::count;
use crate::english::play as words;
use crate::game::{EntityId, Plan};
use crate::load::Language;
use crate::tui::view::river;
use crate::tui::view::scene::Scene;
use crate::tui::workspace::Intent;
use crate::tui::workspace::catalogue::Sequel;
use crate::tui::workspace::game::{Aid, CELEBRATION, Game, REFUSAL};
use crate::tui::workspace::play::{Feedback, Play};
use crate::tui::workspace::playback::progress;
use crate::tui::workspace::timeline::{Ending, Timeline};

pub fn commands(cx: &Context) -> Vec<Command> {
    let play = Command::new(&[Char('p')], "Play from the shown crossing", |cx| {
        // At the goal there would be nothing left to play, so it starts afresh.
        let is_over = matches!(cx.timeline(), Some(Timeline::Plan { ending: Ending::Goal, .. }))
            && cx.river.playback.step == cx.river.last_step();
        let made = if is_over { Vec::new() } else { cx.crossings_made().to_vec() };
        (cx.focus, cx.editor.has_keys) = (Place::River, false);
        cx.start_game(&made);
    });
    vec![play.hint_if(cx.language != Language::Sabr, "play").when(cx.game.is_none()).spoiler_free()]
}

fn play_next(cx: &mut Context) {
    match cx.library.sequel(&cx.document.origin) {
        Sequel::Next(next) => files::open(cx, next.origin.clone(), Intent::Play),
        Sequel::End { .. } | Sequel::None => cx.say("That was the last puzzle; o opens the library"),
    }
}

/// The game itself is the workspace's, since the map and the options follow it.
pub struct GamePane;

impl Pane for GamePane {
    fn place(&self) -> Place {
        Place::River
    }

    fn is_present(&self, cx: &Context) -> bool {
        cx.game.is_some()
    }

    fn commands(&self, cx: &Context) -> Vec<Command> {
        let Some(game @ Game { play, .. }) = &cx.game else { return Vec::new() };
        let is_on = !game.is_won();
        let has_next = matches!(cx.library.sequel(&cx.document.origin), Sequel::Next(_));
        let command =
            |keys, name, change: fn(&mut Play, Instant)| Command::new(keys, name, move |cx| cx.play(change));
        let pointing = [
            command(&[Up, Left], "Point at the one before", |play, _| play.point(Back))
                .hint_if(is_on, "point"),
            command(&[Down, Right], "Point at the next one", |play, _| play.point(Forward))
                .hint_if(is_on, "point"),
        ];
        // Nothing else on screen stands in for these, as the number keys do for pointing.
        let moves = [
            command(&[Char(' ')], "Board or step off (so do 1 to 9, and a click)", |play, _| {
                play.toggle(play.pointer)
            })
            .hint_if(is_on, "pick"),
            command(&[Enter], "Cross", Play::cross).hint("cross").when(is_on),
            command(&[Char('t')], "Choose another destination", |play, _| {
                play.change_to(play.other_destination())
            })
            .hint_if(is_on && play.other_destination().is_some(), "to"),
            command(&[Char('b')], "Take another raft or bridge", |play, _| play.change_to(play.other_raft()))
                .hint_if(is_on && play.other_raft().is_some(), "boat"),
            command(&[Char('s')], "Stay aboard on arrival, or land after all", |play, _| play.toggle_stay())
                .hint_if(is_on && play.may_stay(), "stay"),
            command(&[Char('u'), Ctrl('z')], "Take a crossing back", |play, now| play.replay(Back, now))
                .hint_if(play.can_replay(Back), "undo"),
            Command::new(&[Char('h')], "Hint: board the best next crew", |cx| cx.ask_for(Aid::Hint))
                .hint_if(is_on, "hint"),
            command(&[Char('a')], "Start the puzzle again", |play, _| play.rewind()).hint_if(!is_on, "again"),
        ];
        let others = [
            Command::new(&[Char('f')], "Show the best finish from here", |cx| cx.ask_for(Aid::Finish))
                .hint_if(is_on, "finish"),
            Command::new(&[Char('n'), Enter], "Play the next puzzle", play_next)
                .hint_if(has_next, "next puzzle")
                .when(!is_on),
            Command::new(&[Esc, Char('p')], "Stop playing", general::back_out).hint("leave"),
            command(&[Char('r'), Ctrl('y')], "Make a taken-back crossing again", |play, now| {
                play.replay(Forward, now)
            })
            .hint_if(play.can_replay(Forward), "redo"),
        ];
        pointing
            .into_iter()
            .chain(moves.map(|command| command.importance(Importance::High)))
            .chain(others)
            .collect()
    }

    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Key(key) => {
                if let Char(digit @ '1'..='9') = Key::of(key) {
                    cx.play(|play, _| play.toggle(digit as usize - '1' as usize));
                }
            }
            Event::Click(Target::Entity(entity), ..) => cx.play(|play, _| play.toggle(entity)),
            Event::Scroll(direction, _) => cx.play(|play, _| play.point(direction)),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, cx: &Context) {
        let Some(game @ Game { play, .. }) = &cx.game else { return };
        let scene = scene(game, cx.now);
        let made = play.made();
        let hints = cx.help.taken.hints;
        let hints = if hints > 0 { format!(", {}", count(hints, "hint")) } else { String::new() };
        let heading = format!("{} made{hints}{}", count(made.len(), "crossing"), scene.light());
        let inside = canvas.frame(area, "Play", (Tone::Strong, &heading));
        let room = inside.width.saturating_sub(2);
        let standing = if game.is_won() { victory(game, cx, room) } else { standing(game, cx, room) };
        let grid = CrewGrid::new(play, room);
        // The rows do not change from move to move, so that the picture stands still.
        let grid_rows = grid.rows().min(inside.height / 4);
        let list_rows = (inside.height / 5).max(2);
        let (picture, below) =
            cut_bottom(inside, if inside.height < 8 { 0 } else { 4 + grid_rows + list_rows });
        river::draw(canvas, &scene, picture);

        canvas.divider(across(area, below), &scene.caption, (Tone::Plain, &scene.gauges));
        // A long refusal borrows rows from the list, so that the whole crew can still be picked.
        let extra_lines = if game.is_won() { 0 } else { standing.len().saturating_sub(2) as u16 };
        let (controls, list) =
            cut_bottom(without_top(below, 1), list_rows + 1 - extra_lines.min(list_rows - 1));
        if game.is_won() {
            canvas.lines(padded(controls), &standing);
        } else {
            let rows = (standing.len() as u16).max(2).min(controls.height.saturating_sub(1));
            let (words, crew) = cut_top(padded(controls), rows);
            canvas.lines(words, &standing);
            grid.draw(canvas, crew);
        }
        canvas.divider(across(area, list), "Your crossings", NO_NOTE);
        StepList::Game(&play.scenario, made).draw(canvas, padded(without_top(list, 1)), made.len());
    }
}

fn scene(game @ Game { play, .. }: &Game, now: Instant) -> Scene {
    let frame = play.playback.frame(now);
    let is_still = frame.progress.is_none();
    if let Some((illegal, at)) = play.illegal() {
        Scene::of_illegal(&play.scenario, play.made(), &play.position, illegal, progress(*at, REFUSAL, now))
    } else if let Some(crossing) = play.crossing().filter(|_| is_still && !game.is_won()) {
        Scene::of_boarding(&play.scenario, play.made(), &play.position, &crossing)
    } else {
        let made = Plan { steps: play.history.steps[..frame.step].into() };
        let celebration = game.won_at.filter(|_| is_still).map(|at| progress(at, CELEBRATION, now));
        Scene { celebration, ..Scene::of_plan(&play.scenario, &made, frame, game.is_won()) }
    }
}

fn victory(game: &Game, cx: &Context, room: u16) -> Vec<Spans> {
    let scenario = &game.play.scenario;
    let best = cx.plan().and_then(|(plan, is_best)| is_best.then(|| plan.worth(&scenario.game)));
    let result = format!("✓ {}", words::result(scenario, game.worth(), best, cx.help.taken));
    let offer = match cx.library.sequel(&cx.document.origin) {
        Sequel::Next(next) => format!("Enter plays the next: {}", next.summary.title),
        Sequel::End { levels } => format!("That was the last of the {levels} puzzles; o lists them."),
        Sequel::None => String::new(),
    };
    [paragraph(Tone::Good, &result, room), paragraph(Tone::Accent, &offer, room)].concat()
}

fn standing(game @ Game { play, .. }: &Game, cx: &Context, room: u16) -> Vec<Spans> {
    let may_tell = !cx.has_secrets() || matches!(play.feedback, Some(Feedback::Hinted));
    let (tone, text) = match (&play.feedback, &game.finish) {
        (Some(Feedback::Refused { fault, .. }), _) => (Tone::Bad, format!("✗ Refused: {}.", fault.reason)),
        (Some(Feedback::Hinted), Job::Ended(Ok(Some(finish)))) => {
            (Tone::Accent, words::hint(&play.scenario, finish, cx.help.taken))
        }
        (_, Job::Ended(Ok(None))) if may_tell && play.made().is_empty() => {
            (Tone::Caution, format!("! {}", words::NO_SOLUTION))
        }
        (_, Job::Ended(Ok(None))) if may_tell => {
            (Tone::Caution, format!("! {} u takes a crossing back.", words::DEAD_END))
        }
        (_, Job::Ended(Err(failure))) if may_tell => {
            (Tone::Caution, format!("! The way on is not known: {failure}."))
        }
        _ if game.asked.is_some() => (Tone::Faint, "Thinking…".into()),
        _ => (Tone::Faint, words::invitation(&play.scenario, play.leg)),
    };
    paragraph(tone, &text, room)
}

/// Everyone in the order of the file, each with a number key that never changes, and a box to tick.
#[derive(Clone, Copy)]
struct CrewGrid<'a> {
    play: &'a Play,
    cell: u16,
    columns: usize,
}

fn label(play: &Play, entity: EntityId) -> String {
    let key = if entity < 9 { (entity + 1).to_string() } else { " ".into() };
    let mark = if play.stay.contains(&entity) {
        "[s]"
    } else if play.crew.contains(&entity) {
        "[x]"
    } else if play.is_at_hand(entity) {
        "[ ]"
    } else {
        " - "
    };
    format!("{key}{mark} {}", play.scenario.name(entity))
}

impl<'a> CrewGrid<'a> {
    fn new(play: &'a Play, room: u16) -> Self {
        let count = play.scenario.entity_count();
        // Names grow with their numbers, so the first and last few stand for a crowd too large to measure.
        let ends = [0, count.saturating_sub(12)].into_iter().flat_map(|first| first..count.min(first + 12));
        let cell = ends.map(|entity| width(&label(play, entity)) + 2).max().unwrap_or(1).min(room).max(1);
        Self { play, cell, columns: usize::from(room / cell).max(1) }
    }

    fn rows(&self) -> u16 {
        self.play.scenario.entity_count().div_ceil(self.columns).min(u16::MAX.into()) as u16
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Self { play, cell, columns } = *self;
        let count = self.play.scenario.entity_count();
        let first_row = window(play.pointer / columns, count.div_ceil(columns), area.height);
        for (mut row, first) in area.rows().zip((first_row * columns..count).step_by(columns)) {
            for entity in first..count.min(first + columns) {
                let (own, rest) = cut_left(row, cell);
                let tone = if play.is_at_hand(entity) { Tone::Plain } else { Tone::Faint };
                let (tone, mark) = if entity == play.pointer { (Tone::Chosen, "▸") } else { (tone, " ") };
                canvas.text(own, tone, &format!("{mark}{}", label(play, entity)));
                canvas.hit(own, Target::Entity(entity));
                row = rest;
            }
        }
    }
}
