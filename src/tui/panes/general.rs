//! The commands of the workbench as a whole: moving among the panes, undoing, getting help and quitting.

use super::files;
use super::popups::{self, library};
use super::prelude::*;
use crate::tui::workspace::Effect;

pub fn commands(cx: &Context) -> Vec<Command> {
    let quit = |cx: &mut Context| files::leave(cx, |cx| cx.effects.push(Effect::Quit));
    let commands = [
        Command::new(&[Tab], "Go to the next pane", |cx| next_pane(cx, Forward)).hint("pane"),
        Command::new(&[BackTab], "Go to the previous pane", |cx| next_pane(cx, Back)),
        Command::new(&[Ctrl('z')], "Undo", |cx| undo(cx, Back))
            .hint_if(cx.game.is_none() && (cx.focus == Place::Editor || cx.is_dirty()), "undo")
            .importance(if cx.is_dirty() { Importance::High } else { Importance::Usual }),
        Command::new(&[Ctrl('y')], "Redo", |cx| undo(cx, Forward)),
        Command::new(&[Ctrl('p')], "Search all commands", popups::palette).hint("commands"),
        Command::new(&[Char('z'), F(2)], "Zoom the pane in or out", zoom)
            .hint_if(cx.is_zoomed || cx.focus != Place::River, "zoom"),
        Command::new(&[Esc], "Back out", back_out),
        Command::new(&[], "Turn the mouse on or off", toggle_mouse),
        Command::new(&[Char('?'), F(1)], "Show the keys", popups::help::open)
            .hint("help")
            .importance(Importance::Vital),
        Command::new(&[Char('q'), Ctrl('q'), Ctrl('c')], "Quit", quit)
            .hint("quit")
            .importance(Importance::Vital),
    ];
    commands.map(Command::spoiler_free).into()
}

fn next_pane(cx: &mut Context, direction: Direction) {
    let order = &cx.layout.tab_order;
    let at = order.iter().position(|&place| place == cx.focus).unwrap_or(0);
    cx.focus_on(order[direction.round(at, order.len())]);
}

fn undo(cx: &mut Context, direction: Direction) {
    if !cx.editor.undo_or_redo(direction) {
        cx.say(if direction == Back { "Nothing to undo" } else { "Nothing to redo" });
    }
}

fn zoom(cx: &mut Context) {
    cx.is_zoomed = !cx.is_zoomed;
    cx.focus_on(cx.focus);
}

fn toggle_mouse(cx: &mut Context) {
    let is_captured = !cx.settings.mouse;
    cx.settings.mouse = is_captured;
    cx.effects.push(Effect::Mouse { is_captured });
    cx.say(if is_captured { "The mouse is on" } else { "The mouse is left to the terminal" });
}

pub fn back_out(cx: &mut Context) {
    match cx.focus {
        Place::River if cx.layout.has_side_pane => cx.requests.push(Request::CloseSide),
        Place::River if cx.is_zoomed => cx.is_zoomed = false,
        // The workbench would show the plan.
        Place::River if cx.game.is_some() && !cx.help.taken.saw_plan => library::open(cx),
        Place::River => {
            cx.game = None;
            let river = &mut cx.river;
            river.jump(river.playback.step);
        }
        _ => cx.focus = Place::River,
    }
}
