//! A line on a terminal's standard error while long work runs.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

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
            let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            let (line, mut wait) = (ProgressBar::no_length().with_style(style), Duration::from_millis(400));
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line.set_message(message());
                wait = Duration::from_millis(100);
            }
            line.finish_and_clear();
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
