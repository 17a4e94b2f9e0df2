//! A line of counters on a terminal's standard error while long work runs.

use std::io::IsTerminal;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::report;
use crate::search::Monitor;

pub fn while_running<T>(monitor: &Monitor, work: impl FnOnce() -> T) -> T {
    if !std::io::stderr().is_terminal() || super::terminal::is_dumb() {
        return work();
    }
    let (running, ended) = channel::<()>();
    std::thread::scope(|scope| {
        // Where no thread can be had, the work goes on with nothing shown.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let style = indicatif::ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            let (line, mut wait) =
                (indicatif::ProgressBar::no_length().with_style(style), Duration::from_millis(400));
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line.set_message(
                    format!("{} {}", monitor.activity(), report::counters(&monitor.stats()))
                        .trim()
                        .to_owned(),
                );
                wait = Duration::from_millis(100);
            }
            line.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
