//! A line on a terminal's standard error while long work runs.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::english::report;
use crate::search::Monitor;

/// Work that ends soon shows nothing.
fn showing<T>(template: &str, update: impl Fn(&ProgressBar) + Send, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() || super::terminal::is_dumb() {
        return work();
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        // Where no thread can be had, the work goes on with nothing shown.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let (line, mut wait) = (ProgressBar::no_length().with_style(style), Duration::from_millis(400));
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                update(&line);
                wait = Duration::from_millis(100);
            }
            line.finish_and_clear();
        });
        let _running = running;
        work()
    })
}

/// Shows the counters of a search.
pub fn while_running<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    let message =
        || format!("{} {}", monitor.activity(), report::counters(&monitor.stats())).trim().to_owned();
    showing("{wide_msg}", |line| line.set_message(message()), work)
}

/// Shows how many answers are marked.
pub fn with_count<T>(done: &AtomicUsize, work: impl FnOnce() -> T) -> T {
    showing("Marked {human_pos}", |line| line.set_position(done.load(Ordering::Relaxed) as u64), work)
}
