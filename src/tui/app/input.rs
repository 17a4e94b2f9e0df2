//! Sends each key, paste and click to the command or the pane that it is for.

use std::collections::HashSet;

use crossterm::event::{
    Event as TerminalEvent, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui_core::layout::{Position, Rect};

use super::App;
use super::layout::Hit;
use crate::tui::panes::command::Command;
use crate::tui::panes::popups::field::MAX_TYPED;
use crate::tui::panes::{Amount, Event, Place, answer};
use crate::tui::view::input::{Direction, Key, Target, is_alt_letter};
use crate::tui::workspace::editor::Selecting;

/// More letters than this are not typed ahead of a slow connection.
const MOST_TYPED_AHEAD: usize = 24;

/// Whether a line is more like text than like a few commands, a held key, or a crew picked by its numbers.
fn reads_as_text(line: &str) -> bool {
    let could_be_command =
        |letter: char| matches!(letter, 'a'..='z' | '0'..='9') || " \t+-=[]?!".contains(letter);
    let letters = || line.chars().filter(char::is_ascii_lowercase);
    !line.chars().all(could_be_command)
        || (letters().count() >= 4 && letters().collect::<HashSet<_>>().len() >= 3)
}

impl App {
    pub(super) fn route(&mut self, event: TerminalEvent) {
        match event {
            TerminalEvent::Key(key) if !key.is_release() => self.press(key),
            TerminalEvent::Mouse(mouse) => self.use_mouse(mouse),
            TerminalEvent::Paste(text) => self.paste(&text),
            TerminalEvent::Resize(width, height) => {
                self.screen = Rect::new(0, 0, width, height);
                self.cx.focus_on(self.cx.focus);
            }
            _ => {}
        }
    }

    /// The command that a key runs now.
    pub(super) fn command_for(&self, key: Key) -> Option<&Command> {
        let active = self.active();
        let key = match key {
            Key::Char('j') if !active.takes_text() => Key::Down,
            Key::Char('k') if !active.takes_text() => Key::Up,
            key => key,
        };
        let keeps_it = key.is_for_typing() && (active.takes_text() || active.place().is_popup());
        self.cx.commands.iter().find(|command| {
            let is_own = command.place == Some(active.place());
            let is_heard = if command.is_global { !keeps_it } else { is_own };
            command.applies && is_heard && command.keys.contains(&key)
        })
    }

    pub(super) fn press(&mut self, event: KeyEvent) {
        self.cx.notice = None;
        if !is_alt_letter(event) {
            return match self.command_for(Key::of(event)).cloned() {
                Some(command) => self.run(&command),
                None => self.send(self.active_index(), Event::Key(event)),
            };
        }
        // Esc and then a letter, typed quickly, reach us as Alt with that letter. Where text is being typed it is far
        // more often a real Alt key, and taking it for Esc would turn the next letters into commands.
        if self.active().takes_text() {
            return self.send(self.active_index(), Event::Key(event));
        }
        self.press(KeyCode::Esc.into());
        self.settle();
        if !self.active().takes_text() {
            self.press(event.code.into());
        }
    }

    fn paste(&mut self, text: &str) {
        self.cx.notice = None;
        if self.active().takes_text() {
            self.send(self.active_index(), Event::Paste(text));
        // A verdict would tell a player how long a best plan is.
        } else if self.popup().is_none() && self.cx.game.is_none() && self.cx.scenario().is_some() {
            answer::judge_pasted(text, &mut self.cx);
            self.serve_requests(None);
        } else {
            self.cx.say("Text can be pasted in the editor: press e");
        }
    }

    /// Whether a burst is a paste that the terminal did not mark as one, and not keys that were typed ahead.
    fn is_paste(&self, burst: &str) -> bool {
        let lines: Vec<&str> = burst.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).collect();
        let lines_of_text = lines.iter().filter(|line| reads_as_text(line)).take(2).count();
        if self.cx.focus == Place::Editor && self.popup().is_none() {
            return lines.len() > 1 || burst.len() > MOST_TYPED_AHEAD;
        }
        if self.active().takes_text() {
            return lines_of_text > 1 || burst.len() > MAX_TYPED;
        }
        // These two keys lead to where text is typed, and a word that starts with one goes on with a letter.
        let opens_a_field = burst.strip_prefix(['e', 'o']).is_some_and(|rest| {
            !rest.starts_with(char::is_alphabetic) || (lines.len() == 1 && rest.len() <= MOST_TYPED_AHEAD)
        });
        let is_list_of_numbers =
            lines.len() > 1 && burst.starts_with(char::is_numeric) && self.cx.game.is_none();
        (lines_of_text > 0 && !opens_a_field) || is_list_of_numbers
    }

    pub(super) fn route_burst(&mut self, burst: &str) {
        let mut judged_for = None;
        for (at, letter) in burst.char_indices() {
            // A key may lead to another pane, where the rest means something else.
            let place = Some(self.active().place());
            if std::mem::replace(&mut judged_for, place) != place && self.is_paste(&burst[at..]) {
                return self.paste(&burst[at..]);
            }
            self.press(match letter {
                '\r' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '\n' => KeyEvent::new(KeyCode::Char('j'), KeyModifiers::CONTROL),
                _ => KeyCode::Char(letter).into(),
            });
            self.settle();
        }
    }

    fn use_mouse(&mut self, event: MouseEvent) {
        let at = Position::new(event.column, event.row);
        let hit = self.hits.iter().rev().find(|hit| hit.area.contains(at)).copied();
        // What was drawn last may have been covered or closed since.
        let hit = hit.filter(|hit| hit.place.is_none_or(|place| place.is_popup() == self.popup().is_some()));
        let wheel =
            |direction| Event::Scroll(direction, Amount::Wheel(hit.map_or(Target::Body, |hit| hit.target)));
        let click = |hit: Hit, selecting| {
            Event::Click(hit.target, Position::new(at.x - hit.area.x, at.y - hit.area.y), selecting)
        };
        let pane_event = match (event.kind, hit) {
            (MouseEventKind::ScrollUp, _) => wheel(Direction::Back),
            (MouseEventKind::ScrollDown, _) => wheel(Direction::Forward),
            (MouseEventKind::Drag(MouseButton::Left), Some(hit @ Hit { target: Target::Text, .. }))
                if self.cx.focus == Place::Editor =>
            {
                click(hit, Selecting::Extend)
            }
            (MouseEventKind::Down(MouseButton::Left), None) if self.popup().is_some() => {
                return self.press(KeyCode::Esc.into());
            }
            (MouseEventKind::Down(MouseButton::Left), Some(hit)) => {
                self.cx.notice = None;
                self.cx.focus = hit.place.filter(|place| !place.is_popup()).unwrap_or(self.cx.focus);
                if let Target::Key(key) = hit.target {
                    return self.command_for(key).cloned().iter().for_each(|command| self.run(command));
                }
                click(hit, Selecting::with(event.modifiers))
            }
            _ => return,
        };
        if let Some(index) = self.popup().or_else(|| self.top(hit?.place?)) {
            self.send(index, pane_event);
        }
    }
}
