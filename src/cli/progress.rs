//! A line on a terminal's standard error while long work runs.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};

use crate::base::words::printable;

const FIRST: Duration = Duration::from_millis(400);
const NEXT: Duration = Duration::from_millis(100);

/// The line is cleared when this is dropped.
pub struct Progress {
    end: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Progress {
    /// Work that ends soon shows nothing.
    pub fn show(message: impl Fn() -> String + Send + 'static) -> Option<Self> {
        if !std::io::stderr().is_terminal() || super::terminal::is_dumb() {
            return None;
        }
        let (end, ended) = channel();
        // Where no thread can be had, the work goes on with nothing shown.
        let thread = std::thread::Builder::new().spawn(move || {
            let show = |text: &str| {
                let (clear, text) = (Clear(ClearType::CurrentLine), Print(printable(text)));
                _ = execute!(std::io::stderr(), Print('\r'), clear, DisableLineWrap, text, EnableLineWrap);
            };
            let mut wait = FIRST;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                show(&message());
                wait = NEXT;
            }
            if wait == NEXT {
                show("");
            }
        });
        Some(Self { end, thread: thread.ok() })
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let _ = self.end.send(());
        self.thread.take().map(JoinHandle::join);
    }
}
