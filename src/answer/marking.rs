//! Marks many answers at once, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::doubt::line_in_doubt;
use super::judge::{Code, Examiner, Judgement, Ruling};
use crate::english::worth;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Optimal,
    Valid,
    Rejected,
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Optimal, Self::Valid, Self::Rejected, Self::Unreadable];

    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Valid => "valid",
            Self::Rejected => "rejected",
            Self::Unreadable => "unreadable",
        }
    }
}

/// What a limit left unsettled is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mark {
    pub verdict: Option<Verdict>,
    pub code: Option<Code>,
    pub step: Option<usize>,
    pub reason: Option<String>,
    pub score: Option<f64>,
    pub stopped: Option<Stop>,
}

impl Mark {
    /// For a row that never got as far as being read.
    pub fn unusable(code: Code, reason: String) -> Self {
        Self {
            verdict: Some(Verdict::Unreadable),
            code: Some(code),
            reason: Some(reason),
            score: Some(0.0),
            ..Self::default()
        }
    }

    /// Of those that have a score; `None` if none has.
    pub fn mean_score<'a>(marks: impl Iterator<Item = &'a Self>) -> Option<f64> {
        let (sum, count) = marks
            .filter_map(|mark| mark.score)
            .fold((0.0, 0.0), |(sum, count), score| (sum + score, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }

    pub fn stopped(stop: Stop) -> Self {
        Self { reason: Some(format!("not judged: {stop}")), stopped: Some(stop), ..Self::default() }
    }

    fn of(scenario: &Scenario, answer: &str, judgement: &Judgement) -> Self {
        let verdict = match (&judgement.ruling, judgement.is_optimal()) {
            (_, Some(true)) => Verdict::Optimal,
            (Ruling::Valid, _) => Verdict::Valid,
            (Ruling::Unreadable(_), _) => Verdict::Unreadable,
            _ => Verdict::Rejected,
        };
        Self {
            verdict: Some(verdict),
            code: judgement.ruling.code(),
            step: judgement.failing_step(),
            reason: match verdict {
                Verdict::Optimal => None,
                Verdict::Valid => Some(shortfall(scenario, judgement)),
                Verdict::Rejected | Verdict::Unreadable => complaint(answer, &judgement.ruling),
            },
            score: judgement.score(scenario),
            stopped: judgement.best.err().filter(|_| verdict == Verdict::Valid),
        }
    }
}

/// How a valid plan that is not known to be best stands to a best one.
fn shortfall(scenario: &Scenario, judgement: &Judgement) -> String {
    match judgement.best {
        Ok(Some(best)) => {
            format!("{}; a best plan takes {}", worth(scenario, judgement.worth), worth(scenario, best))
        }
        Ok(None) => String::new(),
        Err(stop) => format!("whether it is best is not known: {stop}"),
    }
}

/// Why an answer is not valid. A doubt quotes its line, since a table of marks does not show the answers.
fn complaint(answer: &str, ruling: &Ruling) -> Option<String> {
    let reason = ruling.reason()?;
    let line = if let Ruling::Unreadable(why) = ruling { line_in_doubt(answer, why) } else { None };
    Some(line.map_or_else(|| reason.to_owned(), |line| format!("{reason} ({line})")))
}

/// One puzzle, and the answers to it.
pub struct Pile<'a> {
    pub scenario: Arc<Scenario>,
    pub answers: Vec<&'a str>,
}

/// The marks of each pile's answers, in their order. `done` counts them as they are made.
pub fn mark(piles: &[Pile], budget: &Budget, done: &AtomicUsize) -> Vec<Vec<Mark>> {
    // Several puzzles are solved side by side, each on one thread and with its part of the memory.
    let side_by_side = piles.len().clamp(1, budget.threads);
    let shared = Budget {
        memory: budget.memory / side_by_side,
        threads: if side_by_side > 1 { 1 } else { budget.threads },
        ..budget.clone()
    };
    let mark_one = |examiner: &Examiner, scenario: &Scenario, text: &str| {
        let judgement = budget.check().and_then(|()| examiner.judge(text));
        done.fetch_add(1, Ordering::Relaxed);
        judgement.map_or_else(Mark::stopped, |judgement| Mark::of(scenario, text, &judgement))
    };
    let in_turn = |examiner: &Examiner, scenario: &Scenario, answers: &[&str]| -> Vec<Mark> {
        answers.iter().map(|text| mark_one(examiner, scenario, text)).collect()
    };
    if let [Pile { scenario, answers }] = piles {
        let examiner = Examiner::new(scenario, &shared);
        return vec![in_parts(answers, budget.threads, |part| in_turn(&examiner, scenario, part))];
    }
    let whole =
        |Pile { scenario, answers }: &Pile| in_turn(&Examiner::new(scenario, &shared), scenario, answers);
    match rayon::ThreadPoolBuilder::new().num_threads(budget.threads).build() {
        Ok(pool) => pool.install(|| piles.par_iter().map(whole).collect()),
        // Where no thread can be had, this one does it all.
        Err(_) => piles.iter().map(whole).collect(),
    }
}

/// Gives each thread an equal part of the answers. These are plain threads, since a rayon worker that waits for the
/// solver's own threads takes up another answer, and would then wait for the very solution that it is working out.
fn in_parts(answers: &[&str], threads: usize, mark: impl Fn(&[&str]) -> Vec<Mark> + Sync) -> Vec<Mark> {
    let mark = &mark;
    std::thread::scope(|scope| {
        let start = |part| (part, std::thread::Builder::new().spawn_scoped(scope, move || mark(part)));
        let parts: Vec<_> = answers.chunks(answers.len().div_ceil(threads).max(1)).map(start).collect();
        let finish = |(part, thread): (_, std::io::Result<std::thread::ScopedJoinHandle<_>>)| match thread {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => mark(part),
        };
        parts.into_iter().flat_map(finish).collect()
    })
}
