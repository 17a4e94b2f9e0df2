//! Background work. Each slot holds one job, and the newest request wins.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Workspace;
use crate::search::{Budget, Monitor, Stats};
use crate::tui::event::{Answer, Effect, Job, JobId};

const SAMPLE: Duration = Duration::from_millis(100);
const MOST_RATES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Check,
    Solve,
    Explain,
    Alternatives,
    Game,
    Remarks,
    Study,
}

#[derive(Debug)]
pub struct Running {
    slot: Slot,
    id: JobId,
    monitor: Arc<Monitor>,
    started: Instant,
    sampled: Instant,
    pub stats: Stats,
    pub activity: String,
    /// States a second, at each sample.
    pub rates: Vec<u64>,
}

#[derive(Debug, Default)]
pub struct Jobs {
    running: Vec<Running>,
    last_id: JobId,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

impl Jobs {
    pub fn get(&self, slot: Slot) -> Option<&Running> {
        self.running.iter().find(|running| running.slot == slot)
    }

    pub fn cancel(&mut self, slot: Slot) {
        self.running.retain(|running| running.slot != slot);
    }

    pub fn cancel_all(&mut self) {
        self.running.clear();
    }

    /// Asks every job to stop, and still takes what each has to say.
    pub fn interrupt(&self) {
        self.running.iter().for_each(|running| running.monitor.cancel());
    }

    /// The slot of a job that ended, unless it was superseded.
    pub fn end(&mut self, id: JobId) -> Option<Slot> {
        self.running.iter().position(|running| running.id == id).map(|index| self.running.remove(index).slot)
    }

    pub fn next_sample(&self) -> Option<Instant> {
        self.running.iter().map(|running| running.sampled + SAMPLE).min()
    }

    pub fn sample(&mut self, now: Instant) {
        for running in self.running.iter_mut().filter(|running| now >= running.sampled + SAMPLE) {
            let stats = Stats { elapsed: now - running.started, ..running.monitor.stats() };
            let rate = stats.expanded.saturating_sub(running.stats.expanded) as f64
                / (now - running.sampled).as_secs_f64();
            running.rates.drain(..running.rates.len().saturating_sub(MOST_RATES));
            running.rates.push(rate as u64);
            (running.stats, running.activity, running.sampled) = (stats, running.monitor.activity(), now);
        }
    }
}

impl Workspace {
    pub fn start(&mut self, slot: Slot, work: impl FnOnce(&Budget) -> Answer + Send + 'static) {
        self.jobs.cancel(slot);
        self.jobs.last_id += 1;
        let (id, budget, now) = (self.jobs.last_id, self.settings.budget.detached(), self.now);
        let (monitor, stats) = (budget.monitor.clone(), Stats::default());
        self.jobs.running.push(Running {
            slot,
            id,
            monitor,
            started: now,
            sampled: now,
            stats,
            activity: String::new(),
            rates: Vec::new(),
        });
        self.effects.push(Effect::Start(Job { id, work: Box::new(move || work(&budget)) }));
    }
}
