//! Taking over the terminal, and giving it back on every way out.

use std::io::{self, BufWriter, Stdout};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::event::{Event as Input, MouseEventKind};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;

use super::{HUNG_UP, Message};
use crate::tui::app::App;
use crate::tui::event::Event;
use crate::tui::view;

pub struct Screen(Option<Terminal<CrosstermBackend<BufWriter<Stdout>>>>);

impl Screen {
    pub fn enter(mouse: bool) -> io::Result<Self> {
        enable_raw_mode()?;
        let mut screen = Self(None);
        execute!(io::stdout(), EnterAlternateScreen)?;
        // Older Windows consoles have no bracketed paste, and work without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if mouse {
            screen.capture_mouse(true)?;
        }
        screen.0 =
            Some(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?);
        Ok(screen)
    }

    pub fn area(&mut self) -> io::Result<Rect> {
        crossterm::terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        self.0
            .iter_mut()
            .try_for_each(|terminal| terminal.draw(|frame| app.hits = view::draw(app, frame)).map(drop))
    }

    pub fn capture_mouse(&mut self, on: bool) -> io::Result<()> {
        if on {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }

    /// Offers text to the system's clipboard. Terminals drop what is much longer.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        if text.len() > 70_000 {
            Ok(())
        } else {
            execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // Its own drop would print, and so panic, if the terminal is gone.
        std::mem::forget(self.0.take());
        // Each step is tried whatever became of the one before.
        let _ = self.capture_mouse(false);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = disable_raw_mode();
    }
}

/// On a dead terminal the read spins for ever, so this thread is never joined.
pub fn forward_input(sender: Sender<Message>) {
    std::thread::spawn(move || {
        while let Ok(input) = crossterm::event::read() {
            let is_mere_motion = matches!(input, Input::Mouse(mouse) if mouse.kind == MouseEventKind::Moved);
            if !is_mere_motion && sender.send(Message::App(Event::Terminal(input))).is_err() {
                return;
            }
        }
        let _ = sender.send(Message::Terminate(HUNG_UP));
    });
}

#[cfg(unix)]
pub fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    // With SIGXFSZ caught, a write past the file size limit fails instead of killing the program.
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    std::thread::spawn(move || {
        let mut endings = signals.forever().filter(|&signal| signal != SIGXFSZ);
        endings.all(|signal| sender.send(Message::Terminate(128 + signal as u8)).is_ok())
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

/// Keeps the last panic's report to print later, since printing now would go to the alternate screen.
pub fn hold_panics() -> Arc<Mutex<Option<String>>> {
    let held = Arc::new(Mutex::new(None));
    let (slot, (hook, _)) = (held.clone(), color_eyre::config::HookBuilder::default().into_hooks());
    std::panic::set_hook(Box::new(move |panic| {
        if let Ok(mut slot) = slot.lock() {
            *slot = Some(hook.panic_report(panic).to_string());
        }
    }));
    held
}
