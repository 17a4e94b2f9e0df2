//! What a piece of work may spend, what it has spent, and how others watch or stop it.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Why work ended with nothing proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    Time,
    Memory,
    Cancelled,
    /// A fixed allowance of work ran out.
    Effort,
    /// A total passed 64 bits, or there are more states than ids.
    Overflow,
}

impl fmt::Display for Stop {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "cancelled",
            Self::Effort => "the limit on effort was reached",
            Self::Overflow => "a total grew too large to count",
        })
    }
}

/// What the method at work is called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MethodName {
    /// No method has begun yet.
    #[default]
    Unset,
    Plain(&'static str),
    /// Its states count those who are alike, so each stands for many positions.
    OnCounts(&'static str),
}

impl MethodName {
    /// Without how it stores its states.
    pub fn short(self) -> &'static str {
        if let Self::Plain(name) | Self::OnCounts(name) = self { name } else { "" }
    }
}

impl From<&'static str> for MethodName {
    fn from(name: &'static str) -> Self {
        Self::Plain(name)
    }
}

impl fmt::Display for MethodName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => Ok(()),
            Self::Plain(name) => formatter.write_str(name),
            Self::OnCounts(name) => write!(formatter, "{name} on counts"),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub method: MethodName,
    pub expanded: u64,
    pub generated: u64,
    pub frontier: u64,
    pub seen: u64,
    /// The longest path so far, in steps.
    pub depth: u64,
    /// The most bytes held at once.
    pub memory: usize,
    pub elapsed: Duration,
}

/// The side of running work that other threads see.
#[derive(Debug, Default)]
pub struct Monitor {
    /// Shared, so that a signal handler can set it.
    pub cancelled: Arc<AtomicBool>,
    stats: Mutex<Stats>,
    activity: Mutex<String>,
}

impl Monitor {
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn stats(&self) -> Stats {
        *self.stats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Which part of a longer task is running; empty for a plain search.
    pub fn activity(&self) -> String {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn announce(&self, activity: impl Into<String>) {
        *self.activity.lock().unwrap_or_else(PoisonError::into_inner) = activity.into();
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    pub timeout: Option<Duration>,
    /// Bytes for the whole process.
    pub memory: usize,
    pub threads: usize,
    /// The most work for each search, which is the same on every machine.
    pub effort: u64,
    pub monitor: Arc<Monitor>,
    pub started: Instant,
}

impl Default for Budget {
    fn default() -> Self {
        static MACHINE: LazyLock<(usize, usize)> = LazyLock::new(|| {
            let half = super::machine::usable_memory().map_or(u64::MAX, |usable| usable / 2);
            (half.min(2048 << 20) as usize, std::thread::available_parallelism().map_or(1, usize::from))
        });
        let (memory, threads) = *MACHINE;
        Self {
            timeout: None,
            memory,
            threads,
            effort: u64::MAX,
            monitor: Arc::default(),
            started: Instant::now(),
        }
    }
}

impl Budget {
    /// The same limits with the clock set back to zero.
    pub fn restarted(&self) -> Self {
        Self { started: Instant::now(), ..self.clone() }
    }

    /// The same limits, for an extra that is worth a second or two and no more.
    pub fn brief(&self) -> Self {
        Self { effort: self.effort.min(200_000_000), ..self.clone() }
    }

    /// An equal part of the effort, for each of several searches. Without a limit on effort, there is still none.
    pub fn shared_among(&self, searches: usize) -> Self {
        Self {
            effort: if self.effort == u64::MAX { u64::MAX } else { self.effort / searches.max(1) as u64 },
            ..self.clone()
        }
    }

    /// The same limits for unrelated work, which is watched and cancelled by itself.
    pub fn detached(&self) -> Self {
        Self { monitor: Arc::default(), ..self.restarted() }
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.monitor.cancelled.load(Ordering::Relaxed) {
            Err(Stop::Cancelled)
        } else if self.timeout.is_some_and(|timeout| self.started.elapsed() >= timeout) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// What is left for tables once the program itself and the allocator's slack are set aside.
    pub fn table_memory(&self) -> usize {
        const PROGRAM: usize = 8 << 20;
        // After a first search, tables of up to some tens of MiB grow by copying, and leave gaps.
        const MOST_GAPS: usize = 96 << 20;
        let slack = (self.memory / 3).min(MOST_GAPS).max(self.memory / 16);
        self.memory - (PROGRAM + slack).min(self.memory / 2)
    }
}

/// One search's account against a budget. A unit of work is a few nanoseconds.
#[derive(Debug)]
pub struct Meter {
    pub budget: Budget,
    pub stats: Stats,
    started: Instant,
    held: usize,
    work: u64,
    next_check: u64,
    work_limit: u64,
}

impl Meter {
    const WORK_BETWEEN_CHECKS: u64 = 50_000;

    pub fn new(budget: &Budget) -> Self {
        let (budget, stats) = (budget.clone(), Stats::default());
        Self { budget, stats, started: Instant::now(), held: 0, work: 0, next_check: 0, work_limit: u64::MAX }
    }

    /// Starts the counters again for another method, and lifts any allowance. The tables of the last one must be gone.
    pub fn begin(&mut self, method: impl Into<MethodName>) {
        self.stats = Stats { method: method.into(), memory: self.stats.memory, ..Stats::default() };
        self.held = 0;
        self.work_limit = u64::MAX;
    }

    /// Ends the work with [`Stop::Effort`] after this much more, the same on every machine.
    pub fn allow(&mut self, work: u64) {
        self.work_limit = self.work.saturating_add(work);
        self.next_check = self.work;
    }

    /// All that was ticked so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Whether the budget's own effort is used up, and not only what [`Self::allow`] gave.
    pub fn is_spent(&self) -> bool {
        self.work > self.budget.effort
    }

    /// Does a side job, whose tables are gone when it returns; `None` if it needs more than this work, or more
    /// memory than is left. No allowance is in force afterwards.
    pub fn aside<T>(
        &mut self,
        work: u64,
        job: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let (held, stats) = (self.held, self.stats);
        self.allow(work);
        let outcome = job(self);
        self.allow(u64::MAX);
        self.held = held;
        (self.stats.seen, self.stats.frontier) = (stats.seen, stats.frontier);
        match outcome {
            Err(Stop::Effort | Stop::Memory | Stop::Overflow) if !self.is_spent() => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    #[inline]
    pub fn tick(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        if self.work < self.next_check { Ok(()) } else { self.check() }
    }

    /// Publishes the counters and looks at every limit now.
    #[cold]
    pub fn check(&mut self) -> Result<(), Stop> {
        self.next_check = (self.work + Self::WORK_BETWEEN_CHECKS).min(self.work_limit);
        let stats = self.snapshot();
        *self.budget.monitor.stats.lock().unwrap_or_else(PoisonError::into_inner) = stats;
        self.budget.check()?;
        if self.work > self.work_limit.min(self.budget.effort) { Err(Stop::Effort) } else { Ok(()) }
    }

    pub fn snapshot(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.stats }
    }

    /// Books memory before it is allocated.
    pub fn claim(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.held.saturating_add(bytes) > self.budget.table_memory() {
            return Err(Stop::Memory);
        }
        self.held += bytes;
        self.stats.memory = self.stats.memory.max(self.held);
        Ok(())
    }

    /// The bytes that are booked.
    pub fn held(&self) -> usize {
        self.held
    }

    pub fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// Books the growth of a full table, and says by how many items it may grow.
    pub fn growth<T>(&mut self, capacity: usize, at_least: usize) -> Result<usize, Stop> {
        // A quarter, not double, so that nearly all of the budget can be used.
        let items = (capacity / 4).max(at_least).max(64);
        self.claim(items * size_of::<T>())?;
        Ok(items)
    }

    /// Makes room for `more` items in a table.
    #[inline]
    pub fn reserve<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let spare = table.capacity() - table.len();
        if spare >= more {
            return Ok(());
        }
        let items = self.growth::<T>(table.capacity(), more)?;
        table.try_reserve_exact(spare + items).map_err(|_| Stop::Memory)
    }

    pub fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(table, 1)?;
        table.push(item);
        Ok(())
    }

    /// Frees the tables of stopped work. Returning gigabytes takes longer than a cancel may.
    pub fn discard<T: Send + 'static>(&self, tables: T, why: Stop) {
        const SLOW_TO_FREE: usize = 32 << 20;
        if why == Stop::Cancelled && self.held > SLOW_TO_FREE {
            // If no thread can be had, the closure and the tables in it are dropped here.
            drop(std::thread::Builder::new().spawn(move || drop(tables)));
        }
    }
}
