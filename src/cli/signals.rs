//! The signals that a command takes in hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::search::Monitor;

/// Makes a write past the limit on file size fail, instead of killing the program in mid-write.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Ctrl+C, put off until what is finished has been printed.
#[derive(Debug, Default)]
pub struct Interruption {
    signal: Arc<AtomicUsize>,
}

impl Interruption {
    /// From now on the first Ctrl+C only cancels the work. A second one ends the program at once.
    pub fn cancels(&self, monitor: &Monitor) {
        for signal in [SIGINT, SIGTERM] {
            // Without a handler the signal ends the program, as it usually does.
            let _ = flag::register_conditional_default(signal, monitor.cancelled.clone());
            let _ = flag::register(signal, monitor.cancelled.clone());
            let _ = flag::register_usize(signal, self.signal.clone(), signal as usize);
        }
    }

    /// Ends the program as the signal would have, so that a calling script stops too.
    pub fn finish(&self) {
        if let signal @ 1.. = self.signal.load(Ordering::Relaxed) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
