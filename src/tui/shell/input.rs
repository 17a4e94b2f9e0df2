//! The threads that pass keys and signals on to the shell.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEventKind, poll, read};

use super::{HUNG_UP, Message};
use crate::tui::app::Input;
use crate::tui::view::input::{Key, is_alt_letter};

/// Keys that follow each other within this time arrived together: no hand and no key repeat is as quick.
const TOGETHER: Duration = Duration::from_millis(2);
/// A paste comes in pieces, so once a burst has this many bytes a longer gap is waited out.
const SURELY_PASTED: usize = 32;
const GAP_IN_PASTE: Duration = Duration::from_millis(50);
/// Where no signal can end the wait for a key, the thread looks up this often to see if it is to pause.
const LONGEST_WAIT: Option<Duration> = if cfg!(unix) { None } else { Some(Duration::from_millis(100)) };

/// Whether the Backspace key sends Ctrl+H. Elsewhere, that is what Ctrl+Backspace sends.
fn erases_with_control_h() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetattr(io::stdin())
        .is_ok_and(|modes| modes.special_codes[rustix::termios::SpecialCodeIndex::VERASE] == 8);
    #[cfg(not(unix))]
    false
}

/// The character that a key stands for in a paste.
fn letter(event: &Event) -> Option<char> {
    let key = event.as_key_event().filter(|&key| !is_alt_letter(key))?;
    match Key::of(key) {
        Key::Char(letter) => Some(letter),
        Key::Enter => Some('\r'),
        Key::Ctrl('j') => Some('\n'),
        Key::Tab => Some('\t'),
        _ => None,
    }
}

struct Reader {
    erases_with_control_h: bool,
    read_ahead: VecDeque<Event>,
    pauses: Receiver<Receiver<()>>,
}

impl Reader {
    /// Reads one more event into the queue, waiting for it no longer than this if a time is given.
    fn read_more(&mut self, patience: Option<Duration>) -> io::Result<bool> {
        while patience.map_or(Ok(true), poll)? {
            let event = read()?;
            // Windows also reports the release of each key.
            let is_motion = matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
            if !is_motion && !event.is_key_release() {
                self.read_ahead.push_back(event);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next(&mut self) -> io::Result<Input> {
        let event = loop {
            self.pauses.try_iter().for_each(|pause| pause.iter().for_each(drop));
            match self.read_ahead.pop_front() {
                Some(event) => break event,
                None => self.read_more(LONGEST_WAIT)?,
            };
        };
        if let Some(burst) = self.burst_from(&event)? {
            return Ok(Input::Burst(burst));
        }
        let Event::Key(key) = event else { return Ok(Input::Terminal(event)) };
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
        Ok(Input::Terminal(Event::Key(match key.code {
            KeyCode::Char('h') if is_control && self.erases_with_control_h => {
                KeyEvent::new(KeyCode::Backspace, key.modifiers - KeyModifiers::CONTROL)
            }
            KeyCode::Esc => self.arrow_after_escape()?.unwrap_or(key),
            _ => key,
        })))
    }

    /// A letter and those that came with it, unless it came alone. Where the terminal does not bracket a paste, as
    /// on Windows, this is all that tells one from typing.
    fn burst_from(&mut self, first: &Event) -> io::Result<Option<String>> {
        let Some(first) = letter(first) else { return Ok(None) };
        let mut burst = String::from(first);
        let patience = |burst: &str| if burst.len() < SURELY_PASTED { TOGETHER } else { GAP_IN_PASTE };
        while (!self.read_ahead.is_empty() || self.read_more(Some(patience(&burst)))?)
            && let Some(next) = self.read_ahead.front().and_then(letter)
        {
            self.read_ahead.pop_front();
            burst.push(next);
        }
        Ok((burst.len() > first.len_utf8()).then_some(burst))
    }

    /// Some terminals send Alt+← as `ESC ESC [ D`, which crossterm reads as Esc and two letters.
    fn arrow_after_escape(&mut self) -> io::Result<Option<KeyEvent>> {
        while self.read_ahead.len() < 2 && self.read_more(Some(TOGETHER))? {}
        let letter = |index| self.read_ahead.get(index).and_then(Event::as_key_event)?.code.as_char();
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

/// The thread that reads keys.
pub struct Keys(Sender<Receiver<()>>);

impl Keys {
    /// Returns once the thread has stopped reading, which it does until the result is dropped.
    pub fn pause(&self) -> SyncSender<()> {
        let (pause, paused) = sync_channel(0);
        let _ = self.0.send(paused);
        // It reads as a change of size, which ends the wait for a key.
        #[cfg(unix)]
        let _ = signal_hook::low_level::raise(signal_hook::consts::SIGWINCH);
        let _ = pause.send(());
        pause
    }
}

/// On a dead terminal the read spins for ever, so this thread is never joined.
pub fn forward_keys(sender: Sender<Message>) -> io::Result<Keys> {
    let (keys, pauses) = channel();
    let mut reader =
        Reader { erases_with_control_h: erases_with_control_h(), read_ahead: VecDeque::new(), pauses };
    let forward = move || {
        while let Ok(input) = reader.next() {
            if sender.send(Message::App(input)).is_err() {
                return;
            }
        }
        let _ = sender.send(Message::Terminate(HUNG_UP));
    };
    std::thread::Builder::new().spawn(forward).map(|_| Keys(keys))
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
