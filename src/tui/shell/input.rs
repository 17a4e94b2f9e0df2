//! The threads that pass keys and signals on to the shell.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEventKind};

use super::{HUNG_UP, Message};
use crate::tui::event::Event;

/// What the Backspace key sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EraseKey {
    Delete,
    /// Elsewhere, this is what Ctrl+Backspace sends.
    ControlH,
}

impl EraseKey {
    pub fn of_terminal() -> Self {
        #[cfg(unix)]
        if rustix::termios::tcgetattr(io::stdin())
            .is_ok_and(|modes| modes.special_codes[rustix::termios::SpecialCodeIndex::VERASE] == 8)
        {
            return Self::ControlH;
        }
        Self::Delete
    }
}

struct Reader {
    erase_key: EraseKey,
    read_ahead: VecDeque<Input>,
}

impl Reader {
    fn next(&mut self) -> io::Result<Input> {
        let input = self.read_ahead.pop_front().map_or_else(crossterm::event::read, Ok)?;
        let Input::Key(key) = input else { return Ok(input) };
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        Ok(Input::Key(match key.code {
            KeyCode::Char('h') if is_control && self.erase_key == EraseKey::ControlH => {
                KeyEvent::new(KeyCode::Backspace, key.modifiers - KeyModifiers::CONTROL)
            }
            KeyCode::Esc => self.arrow_after_escape()?.unwrap_or(key),
            _ => key,
        }))
    }

    /// Some terminals send Alt+← as `ESC ESC [ D`, which crossterm reads as Esc and two letters.
    fn arrow_after_escape(&mut self) -> io::Result<Option<KeyEvent>> {
        while self.read_ahead.len() < 2 && crossterm::event::poll(Duration::ZERO)? {
            self.read_ahead.push_back(crossterm::event::read()?);
        }
        let letter = |index| self.read_ahead.get(index).and_then(Input::as_key_event)?.code.as_char();
        let code = match (letter(0), letter(1)) {
            (Some('[' | 'O'), Some('A')) => KeyCode::Up,
            (Some('[' | 'O'), Some('B')) => KeyCode::Down,
            (Some('[' | 'O'), Some('C')) => KeyCode::Right,
            (Some('[' | 'O'), Some('D')) => KeyCode::Left,
            _ => return Ok(None),
        };
        self.read_ahead.clear();
        Ok(Some(KeyEvent::new(code, KeyModifiers::ALT)))
    }
}

/// On a dead terminal the read spins for ever, so this thread is never joined.
pub fn forward_keys(erase_key: EraseKey, sender: Sender<Message>) -> io::Result<()> {
    let mut reader = Reader { erase_key, read_ahead: VecDeque::new() };
    let forward = move || {
        while let Ok(input) = reader.next() {
            let is_mere_motion = matches!(input, Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
            if !is_mere_motion && sender.send(Message::App(Event::Terminal(input))).is_err() {
                return;
            }
        }
        let _ = sender.send(Message::Terminate(HUNG_UP));
    };
    std::thread::Builder::new().spawn(forward).map(drop)
}

#[cfg(unix)]
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let message = |signal| match signal {
        SIGTSTP => Message::Suspend,
        SIGCONT => Message::Continue,
        _ => Message::Terminate(128 + signal as u8),
    };
    std::thread::Builder::new()
        .spawn(move || signals.forever().all(|signal| sender.send(message(signal)).is_ok()))
        .map(drop)
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}
