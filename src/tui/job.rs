//! Work for a background thread, and what it comes back with.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use super::checking::CheckResult;
use super::judging::JudgedAnswer;
use super::searches::RecordedSearches;
use crate::english::report::{Line, Report};
use crate::export::Format;
use crate::game::Plan;
use crate::insight::explain::Explanation;
use crate::insight::graph::StateGraph;
use crate::insight::options::{Options, Remarks};
use crate::invent::Harvest;
use crate::invent::harder::Hardening;
use crate::sabr;
use crate::search::Stop;
use crate::solver::Solution;

pub type JobId = u64;

/// Work for a background thread.
pub struct Job {
    pub id: JobId,
    pub work: Box<dyn FnOnce() -> JobOutput + Send>,
}

pub enum JobOutput {
    Checked(Box<CheckResult>),
    Solution(Box<Solution>),
    Run(sabr::Answer),
    Explanation(Result<Explanation, Stop>),
    /// The best way on from the game's position.
    Finish(Result<Option<Plan>, Stop>),
    Alternatives(Result<Vec<Plan>, Stop>),
    Report(Report),
    Judged(Box<JudgedAnswer>),
    Finding(Finding),
    /// On the crossings of the plan that the river shows.
    Remarks(Vec<Remarks>),
    Invented(Box<Harvest>),
    Hardenings(Result<Vec<Hardening>, Stop>),
    WouldOverwrite(Format, PathBuf),
    /// The job could not be started, or a bug ended it.
    Failed(String),
}

/// What a study's job comes back with.
pub enum Finding {
    Graph(Result<Arc<StateGraph>, Stop>),
    Searches(Result<Box<RecordedSearches>, Stop>),
    Options(Result<Box<Options>, Stop>),
}

/// The line that stands in for the result of work that was stopped.
pub fn stopped_heading(stop: Stop) -> Line {
    Line::Heading(format!("Stopped: {stop}"))
}

impl JobOutput {
    /// A report of one paragraph.
    pub fn message(text: String) -> Self {
        Self::Report(vec![Line::Text(text)])
    }

    pub fn report_unless_stopped(report: Result<Report, Stop>) -> Self {
        Self::Report(report.unwrap_or_else(|stop| vec![stopped_heading(stop)]))
    }
}

impl Job {
    /// A panic ends the job, not the workbench.
    pub fn run(self) -> JobOutput {
        catch_unwind(AssertUnwindSafe(self.work)).unwrap_or_else(|panic| {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let literal = panic.downcast_ref::<&str>().copied();
            let message = formatted.or(literal).unwrap_or("no message");
            JobOutput::Failed(format!("A bug stopped the work. Please report it: {message}"))
        })
    }
}
