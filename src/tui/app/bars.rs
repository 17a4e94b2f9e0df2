//! The banner above the panes, and the bar below them with a notice or as many keys as fit.

use super::App;
use crate::tui::panes::Context;
use crate::tui::panes::command::{Command, Importance};
use crate::tui::view::area::padded;
use crate::tui::view::canvas::{Canvas, HINT_GAP};
use crate::tui::view::input::Key;
use crate::tui::view::text::{Spans, paragraph, width};
use crate::tui::view::theme::Tone;
use crate::tui::workspace::Notice;
use crate::tui::workspace::document::DiskTrouble;

pub fn banner(cx: &Context, room: u16) -> Vec<Spans> {
    let text = match &cx.document.trouble {
        None => return Vec::new(),
        Some(DiskTrouble::Conflict(..)) => {
            "The file changed on disk. F6 loads that version, F7 keeps your edits."
        }
        Some(DiskTrouble::Vanished) => {
            "The file is gone from disk. Its text is still here; Ctrl+S writes it again."
        }
        Some(DiskTrouble::Unreadable(why)) => {
            &format!("The file on disk cannot be read, and was not reloaded: {why}")
        }
    };
    paragraph(Tone::Lit, text, room.saturating_sub(2)).into_iter().take(2).collect()
}

pub fn draw_banner(canvas: &mut Canvas, cx: &Context) {
    let area = cx.layout.banner;
    canvas.fill(area, " ", canvas.look.style(Tone::Lit));
    canvas.lines(padded(area), &banner(cx, area.width));
}

struct Hint {
    /// `←/→`, where neighbours share a word.
    keys: String,
    word: &'static str,
    importance: Importance,
    /// What a click on it presses.
    key: Key,
}

/// Every hint whose key works now. Over a pop-up, those of the panes would only distract.
fn hints(app: &App) -> Vec<Hint> {
    let place = app.active().place();
    let is_offered = |command: &&Command| {
        let is_at_hand =
            !place.is_popup() || command.place == Some(place) || command.importance == Importance::Vital;
        command.hint.is_some() && is_at_hand && !(command.is_spoiler() && app.cx.has_secrets())
    };
    let with_key = |command: &'_ Command| {
        let runs_it = |key: &&Key| app.command_for(**key).is_some_and(|winner| std::ptr::eq(winner, command));
        Some((*command.keys.iter().find(runs_it)?, command.hint?, command.importance))
    };
    let offered: Vec<_> = app.cx.commands.iter().filter(is_offered).filter_map(with_key).collect();
    let hint = |group: &[(Key, &'static str, Importance)]| {
        let keys: Vec<String> = group.iter().map(|(key, ..)| key.to_string()).collect();
        let (key, word, importance) = group[group.len() - 1];
        Hint { keys: keys.join("/"), word, importance, key }
    };
    offered.chunk_by(|(_, one, _), (_, other, _)| one == other).map(hint).collect()
}

/// A long notice grows upwards over the panes.
pub fn draw_bottom(canvas: &mut Canvas, app: &App) {
    match &app.cx.notice {
        Some(Notice::Plain(text)) => return canvas.message(app.screen, Tone::Strong, text),
        Some(Notice::Failure(text)) => return canvas.message(app.screen, Tone::Bad, &format!("✗ {text}")),
        None => {}
    }
    let mut row = padded(app.cx.layout.bar);
    let mut hints = hints(app);
    let room_for = |hint: &Hint| width(&hint.keys) + 1 + width(hint.word) + HINT_GAP;
    while hints.iter().map(room_for).sum::<u16>() > row.width + HINT_GAP {
        // The very last, which quits, stays longest.
        let Some(least) = (0..hints.len() - 1).rev().min_by_key(|&at| hints[at].importance) else { break };
        hints.remove(least);
    }
    for hint in hints {
        row = canvas.hint(row, &hint.keys, hint.word, hint.key);
    }
}
