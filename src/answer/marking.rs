//! The mark of one answer, and the totals of many.

use super::{Assessment, Code, Outcome, Verifier};
use crate::english::report::answer::standing;
use crate::english::worth;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    Optimal,
    Valid,
    Rejected,
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Optimal, Self::Valid, Self::Rejected, Self::Unreadable];

    pub fn name(self) -> &'static str {
        self.into()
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
    /// For a row that never got as far as being read. That there is no puzzle is no fault of the answer, so it then
    /// has no score.
    pub fn unusable(code: Code, reason: String) -> Self {
        Self {
            verdict: Some(Verdict::Unreadable),
            code: Some(code),
            reason: Some(reason),
            score: (code != Code::NoPuzzle).then_some(0.0),
            ..Self::default()
        }
    }

    pub fn of_text(verifier: &Verifier, text: &str, budget: &Budget) -> Self {
        let assessment = budget.check().and_then(|()| verifier.verify(text, budget));
        assessment.map_or_else(Self::stopped, |assessment| Self::of(verifier.scenario, &assessment))
    }

    pub fn stopped(stop: Stop) -> Self {
        Self { reason: Some(format!("not marked: {stop}")), stopped: Some(stop), ..Self::default() }
    }

    fn of(scenario: &Scenario, assessment: &Assessment) -> Self {
        let verdict = match (&assessment.outcome, assessment.is_optimal()) {
            (_, Some(true)) => Verdict::Optimal,
            (Outcome::Valid, _) => Verdict::Valid,
            (Outcome::Unreadable(_), _) => Verdict::Unreadable,
            _ => Verdict::Rejected,
        };
        let shortfall = || {
            let own = assessment.best.map(|_| worth(scenario, assessment.worth) + "; ").unwrap_or_default();
            own + &standing(scenario, assessment.worth, assessment.best)
        };
        Self {
            verdict: Some(verdict),
            code: assessment.outcome.code(),
            step: assessment.failing_step(),
            reason: assessment.outcome.reason().or_else(|| (verdict == Verdict::Valid).then(shortfall)),
            score: assessment.score(scenario),
            stopped: assessment.best.err().filter(|_| verdict == Verdict::Valid),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Scores {
    pub answers: usize,
    scored: usize,
    sum: f64,
}

impl Scores {
    fn add(&mut self, mark: &Mark) {
        self.answers += 1;
        self.scored += usize::from(mark.score.is_some());
        self.sum += mark.score.unwrap_or(0.0);
    }

    /// Of those that have a score; `None` if none has.
    pub fn mean(self) -> Option<f64> {
        (self.scored > 0).then(|| self.sum / self.scored as f64)
    }

    pub fn unscored(self) -> usize {
        self.answers - self.scored
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// In the order of [`Verdict::ALL`].
    verdicts: [usize; 4],
    pub all: Scores,
    pub solvable: Scores,
    pub unsolvable: Scores,
    pub puzzles: usize,
    /// How many of the puzzles have an answer.
    pub answered: usize,
}

impl Totals {
    pub fn add(&mut self, mark: &Mark, is_solvable: Option<bool>) {
        mark.verdict.into_iter().for_each(|verdict| self.verdicts[verdict as usize] += 1);
        self.all.add(mark);
        match is_solvable {
            Some(true) => self.solvable.add(mark),
            Some(false) => self.unsolvable.add(mark),
            None => {}
        }
    }

    pub fn with(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }

    /// How many answers a limit left with no verdict.
    pub fn unsettled(&self) -> usize {
        self.all.answers - self.verdicts.iter().sum::<usize>()
    }
}
