//! Taking over the terminal, and giving it back on every way out.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, BufWriter, Stdout};
use std::sync::{Arc, Mutex};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute};
use ratatui_core::layout::Rect;
use ratatui_core::terminal::Terminal;
use ratatui_crossterm::CrosstermBackend;

use crate::tui::app::App;

pub struct Screen {
    /// `None` while the terminal is the shell's, as when the program is suspended.
    terminal: Option<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
}

/// Whether another job has the terminal. Touching its modes would then stop this one.
fn is_in_background() -> bool {
    #[cfg(unix)]
    return rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|group| group != rustix::process::getpgrp());
    #[cfg(not(unix))]
    false
}

impl Screen {
    pub fn new(mouse: bool) -> io::Result<Self> {
        let mut screen = Self { terminal: None, mouse };
        screen.enter().map(|()| screen)
    }

    fn enter(&mut self) -> io::Result<()> {
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))?;
        enable_raw_mode()?;
        self.terminal = Some(terminal);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // Older Windows consoles have no bracketed paste, and work without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        if self.mouse { self.capture_mouse(true) } else { Ok(()) }
    }

    pub fn leave(&mut self) {
        let Some(terminal) = self.terminal.take() else { return };
        // Its own drop would print, and so panic, if the terminal is gone.
        std::mem::forget(terminal);
        // Each step is tried whatever became of the one before.
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        // tmux would otherwise wrap the picture into the shell's screen, if the window has grown meanwhile.
        let _ = execute!(io::stdout(), Clear(ClearType::All), LeaveAlternateScreen, cursor::Show);
        if !is_in_background() {
            let _ = disable_raw_mode();
        }
    }

    /// Gives the terminal back and stops the process. Returns once it is continued.
    #[cfg(unix)]
    pub fn suspend(&mut self) {
        self.leave();
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP);
    }

    /// Takes the terminal again if it was left and is ours to take. Says whether it did.
    pub fn resume(&mut self) -> io::Result<bool> {
        if self.terminal.is_some() || is_in_background() {
            return Ok(false);
        }
        // crossterm skips enabling a mode that it believes to be on, whatever the shell did meanwhile.
        disable_raw_mode()?;
        self.enter().map(|()| true)
    }

    pub fn area() -> io::Result<Rect> {
        crossterm::terminal::size().map(|(width, height)| Rect::new(0, 0, width, height))
    }

    pub fn draw(&mut self, app: &mut App) -> io::Result<()> {
        if let Some(terminal) = &mut self.terminal {
            terminal.draw(|frame| app.draw(frame))?;
        }
        Ok(())
    }

    pub fn capture_mouse(&mut self, on: bool) -> io::Result<()> {
        self.mouse = on;
        if on {
            execute!(io::stdout(), EnableMouseCapture)
        } else {
            execute!(io::stdout(), DisableMouseCapture)
        }
    }

    /// Offers text to the system's clipboard.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        self.leave();
    }
}

fn backtrace() -> String {
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured { backtrace.to_string() } else { String::new() }
}

/// Keeps the last panic's report to print later, since printing now would go to the alternate screen.
pub fn hold_panics() -> Arc<Mutex<Option<String>>> {
    let held = Arc::new(Mutex::new(None));
    let slot = held.clone();
    std::panic::set_hook(Box::new(move |panic| {
        if let Ok(mut slot) = slot.lock() {
            *slot = Some(format!("riverx-tui {panic}\nThis is a bug. Please report it.\n{}", backtrace()));
        }
    }));
    held
}
