//! Work on another thread. Whoever starts it holds its [`Job`], and dropping that cancels the work, so a result can
//! never reach a pane or a text that it was not meant for.

use std::cell::{Ref, RefCell};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Effect, Workspace};
use crate::search::{Budget, Monitor, Stats, Stop};

const SAMPLE: Duration = Duration::from_millis(100);
const MOST_RATES: usize = 200;

/// The work itself, for the shell to run.
pub struct Task(Box<dyn FnOnce() + Send>);

impl Task {
    /// A panic ends the work, not the workbench. The error is a sentence for the user.
    pub fn run(self) -> Result<(), String> {
        catch_unwind(AssertUnwindSafe(self.0)).map_err(|panic| {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            format!("A bug stopped the work. Please report it: {message}")
        })
    }
}

/// Why a job has no result.
#[derive(Clone, Copy, Debug)]
pub enum Failure {
    Stopped(Stop),
    /// It got no thread, or a bug ended it.
    Broken,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(stop) => stop.fmt(formatter),
            Self::Broken => formatter.write_str("the solver failed"),
        }
    }
}

/// How far running work has come, as last sampled.
#[derive(Debug)]
pub struct Progress {
    monitor: Arc<Monitor>,
    started: Instant,
    sampled: Instant,
    pub stats: Stats,
    pub activity: String,
    /// States a second, at each sample.
    pub rates: Vec<u64>,
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

#[derive(Debug)]
pub enum Job<T> {
    /// The work has ended once it has let go of the slot, which a panic leaves empty.
    Running(Arc<Mutex<Option<Result<T, Stop>>>>, Rc<RefCell<Progress>>),
    Ended(Result<T, Failure>),
}

impl<T> Job<T> {
    /// Takes the result in. True just once, when it arrives.
    pub fn poll(&mut self) -> bool {
        let Self::Running(slot, _) = self else { return false };
        let Some(slot) = Arc::get_mut(slot) else { return false };
        let result = slot.get_mut().unwrap_or_else(PoisonError::into_inner).take();
        *self = Self::Ended(result.map_or(Err(Failure::Broken), |result| result.map_err(Failure::Stopped)));
        true
    }

    /// Empties the slot once its job has ended.
    pub fn take(slot: &mut Option<Self>) -> Option<Result<T, Failure>> {
        if let Self::Ended(result) = slot.take_if(Self::poll)? { Some(result) } else { None }
    }

    pub fn result(&self) -> Option<&T> {
        if let Self::Ended(Ok(result)) = self { Some(result) } else { None }
    }

    pub fn progress(&self) -> Option<Ref<'_, Progress>> {
        if let Self::Running(_, progress) = self { Some(progress.borrow()) } else { None }
    }
}

/// Every job that still runs, whoever holds it.
#[derive(Debug, Default)]
pub struct Jobs(Vec<Weak<RefCell<Progress>>>);

impl Jobs {
    fn running(&self) -> impl Iterator<Item = Rc<RefCell<Progress>>> {
        self.0.iter().filter_map(Weak::upgrade)
    }

    /// Asks every job to stop, and still takes what each has to say.
    pub fn interrupt(&self) {
        self.running().for_each(|progress| progress.borrow().monitor.cancel());
    }

    pub(super) fn next_sample(&self) -> Option<Instant> {
        self.running().map(|progress| progress.borrow().sampled + SAMPLE).min()
    }

    pub(super) fn sample(&mut self, now: Instant) {
        self.0.retain(|progress| progress.strong_count() > 0);
        for progress in self.running().filter(|progress| now >= progress.borrow().sampled + SAMPLE) {
            let progress = &mut *progress.borrow_mut();
            let stats = Stats { elapsed: now - progress.started, ..progress.monitor.stats() };
            let expanded = stats.expanded.saturating_sub(progress.stats.expanded);
            progress.rates.drain(..progress.rates.len().saturating_sub(MOST_RATES));
            progress.rates.push((expanded as f64 / (now - progress.sampled).as_secs_f64()) as u64);
            progress.stats = stats;
            progress.activity = progress.monitor.activity();
            progress.sampled = now;
        }
    }
}

impl Workspace {
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Budget) -> Result<T, Stop> + Send + 'static,
    ) -> Job<T> {
        let slot = Arc::new(Mutex::new(None));
        let shared = slot.clone();
        let work = move |budget: &Budget| {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(work(budget))
        };
        Job::Running(slot, self.launch(Box::new(work)))
    }

    fn launch(&mut self, work: Box<dyn FnOnce(&Budget) + Send>) -> Rc<RefCell<Progress>> {
        let budget = self.settings.budget.detached();
        let progress = Rc::new(RefCell::new(Progress {
            monitor: budget.monitor.clone(),
            started: self.now,
            sampled: self.now,
            stats: Stats::default(),
            activity: String::new(),
            rates: Vec::new(),
        }));
        self.jobs.0.push(Rc::downgrade(&progress));
        self.effects.push(Effect::Start(Task(Box::new(move || work(&budget)))));
        progress
    }
}
