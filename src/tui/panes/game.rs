//! The game pane: the river as the player has left it, how the game stands, the crossings made, and buttons.

use std::time::Instant;

use ratatui_core::style::Style;

use super::prelude::*;
use super::steps::StepList;
use super::{files, general};
use crate::base::words::capitalized;
use crate::english::play as words;
use crate::tui::view::river;
use crate::tui::view::scene::{BOARDED, Frame, Scene};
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
                play.toggle_pointed()
            })
            .hint_if(is_on, "board"),
            command(&[Enter], "Cross", Play::cross).when(is_on),
            command(&[Char('t')], "Choose another destination", |play, _| {
                play.change_to(play.other_destination())
            })
            .hint_if(is_on && play.other_destination().is_some(), "destination"),
            command(&[Char('b')], "Take another raft or bridge", |play, _| play.change_to(play.other_raft()))
                .hint_if(is_on && play.other_raft().is_some(), "raft"),
            command(&[Char('s')], "Stay aboard on arrival, or land after all", |play, _| play.toggle_stay())
                .hint_if(is_on && play.may_stay(), "stay"),
            command(&[Char('u'), Ctrl('z')], "Take a crossing back", |play, now| play.replay(Back, now)),
            Command::new(&[Char('h')], "Hint: board the best next crew", |cx| cx.ask_for(Aid::Hint)),
            command(&[Home], "Go back to the start", |play, _| play.rewind()),
        ];
        let others = [
            Command::new(&[Char('f')], "Give up, and show the best finish from here", |cx| {
                cx.ask_for(Aid::Finish)
            })
            .hint_if(is_on, "give up"),
            Command::new(&[Enter], "Play the next puzzle", play_next).when(!is_on),
            Command::new(&[Esc], "Stop playing", general::back_out).hint("back"),
            command(&[Ctrl('y')], "Make a taken-back crossing again", |play, now| play.replay(Forward, now))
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
            // A stray click must not undo a win.
            Event::Click(..) if cx.game.as_ref().is_some_and(Game::is_won) => {}
            Event::Key(key) => {
                if let Char(digit @ '1'..='9') = Key::of(key) {
                    cx.play(|play, _| play.toggle(digit as usize - '1' as usize));
                }
            }
            Event::Click(Target::Entity(entity), ..) => cx.play(|play, now| play.click(entity, now)),
            Event::Click(Target::Raft(raft), ..) => cx.play(|play, now| play.use_raft(raft, now)),
            Event::Click(Target::Place(place), ..) => cx.play(|play, now| play.cross_to(place, now)),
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
        // The rows do not change from move to move, so that the picture stands still.
        let list_rows = if inside.height < 20 { 0 } else { inside.height / 8 };
        let (picture, below) = cut_bottom(inside, if inside.height < 8 { 0 } else { 3 + list_rows });
        river::draw(canvas, &scene, picture);

        // A long refusal takes rows from the list, and then from the picture.
        let below = bottom_rows(inside, below.height.max(standing.len() as u16 + 1));
        canvas.divider(across(area, below), &scene.caption, (Tone::Plain, &scene.gauges));
        let (words, list) = cut_top(padded(without_top(below, 1)), (standing.len() as u16).max(2));
        canvas.fill(across(inside, words), " ", Style::new());
        canvas.lines(words, &standing);
        StepList::Game(&play.scenario, made).draw(canvas, list, made.len());

        let has_next = matches!(cx.library.sequel(&cx.document.origin), Sequel::Next(_));
        let buttons = [
            (Enter, "cross", !game.is_won()),
            (Enter, "next puzzle", game.is_won() && has_next),
            (Char('u'), "undo", true),
            (Home, "restart", true),
            (Char('h'), "hint", !game.is_won()),
            (Char('o'), "open another", true),
        ];
        let mut row = bottom_rows(area, 1).inner(Margin::new(2, 0));
        for (key, word, _) in buttons.into_iter().filter(|&(.., applies)| applies) {
            row = canvas.button(row, word, key);
        }
    }
}

fn scene(game @ Game { play, .. }: &Game, now: Instant) -> Scene {
    let Frame { step, progress: moving } = play.playback.frame(now);
    let (scenario, made) = (&play.scenario, play.made());
    let scene = if let Some((illegal, at)) = play.illegal() {
        Scene::of_illegal(scenario, made, &play.position, illegal, progress(*at, REFUSAL, now))
    } else if let Some(crossing) = play.crossing().filter(|_| moving.is_none() && !game.is_won()) {
        Scene::of_attempt(scenario, made, &play.position, &crossing, BOARDED)
    } else {
        // The player has boarded the crew already.
        let frame = Frame { step, progress: moving.map(|share| BOARDED + share * (1.0 - BOARDED)) };
        let celebration = game.won_at.filter(|_| moving.is_none()).map(|at| progress(at, CELEBRATION, now));
        Scene { celebration, ..Scene::of_plan(scenario, &play.history.steps[..step], frame, game.is_won()) }
    };
    Scene { pointer: scene.celebration.is_none().then_some(play.pointer), ..scene }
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
    const STUCK: &str = "No crossing is allowed from here: u goes back.";
    // That gives nothing away, since the player can see it by trying each.
    let is_stuck = matches!(game.finish, Job::Ended(Ok(None))) && !play.made().is_empty() && play.is_stuck();
    let may_tell = !cx.has_secrets() || matches!(play.feedback, Some(Feedback::Hinted));
    let (tone, text) = match (&play.feedback, &game.finish) {
        (Some(Feedback::Refused { fault, illegal }), _) => {
            let way_on = if is_stuck {
                STUCK
            } else if illegal.is_some() {
                "Change the crew, or undo with u."
            } else {
                ""
            };
            (Tone::Bad, format!("✗ Refused: {}. {way_on}", fault.reason))
        }
        (Some(Feedback::Hinted), Job::Ended(Ok(Some(finish)))) => {
            (Tone::Accent, words::hint(&play.scenario, finish, cx.help.taken))
        }
        (_, Job::Ended(Ok(None))) if may_tell && play.made().is_empty() => {
            (Tone::Caution, format!("! {}", words::NO_SOLUTION))
        }
        (_, Job::Ended(Ok(None))) if may_tell => {
            let back = game.last_with_plan.map(|made| play.made().len() - made);
            (Tone::Caution, format!("! {} u takes a crossing back.", words::dead_end(back)))
        }
        _ if is_stuck => (Tone::Caution, format!("! {STUCK}")),
        (_, Job::Ended(Err(failure))) if may_tell => {
            (Tone::Caution, format!("! The way on is not known: {failure}."))
        }
        _ if game.asked.is_some() => (Tone::Faint, "Thinking…".into()),
        _ => {
            let elsewhere =
                play.other_destination().map_or("", |_| " To go elsewhere, click that place or press t.");
            match play.overload() {
                Some(fault) => (Tone::Caution, format!("! {}.", capitalized(&fault.reason))),
                None => (
                    Tone::Faint,
                    words::invitation(&play.scenario, play.leg, !play.crew.is_empty()) + elsewhere,
                ),
            }
        }
    };
    paragraph(tone, &text, room)
}
