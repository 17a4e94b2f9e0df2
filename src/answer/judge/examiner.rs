//! Reads an answer, follows it, and solves the puzzle as far as the judgement needs.

use std::sync::OnceLock;

use super::filling::{self, Filled};
use super::judgement::{Best, Judgement};
use super::ruling::Ruling;
use crate::answer::proposal::{Answer, Stated};
use crate::answer::reader::{Reader, Understood};
use crate::game::Position;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};
use crate::solver;

/// Judges any number of answers to one puzzle, and solves it at most once for each effort.
pub struct Examiner<'a> {
    pub scenario: &'a Scenario,
    reader: Reader<'a>,
    pub budget: &'a Budget,
    best: OnceLock<Best>,
    best_if_quick: OnceLock<Best>,
    is_solvable: OnceLock<Result<bool, Stop>>,
}

impl<'a> Examiner<'a> {
    pub fn new(scenario: &'a Scenario, budget: &'a Budget) -> Self {
        let (best, best_if_quick, is_solvable) = Default::default();
        Self { scenario, reader: Reader::new(scenario, budget), budget, best, best_if_quick, is_solvable }
    }

    fn solve(&self, budget: &Budget) -> Best {
        let game = &self.scenario.game;
        Ok(solver::best_plan(game, &Position::start(game), budget)?.map(|plan| plan.worth(game)))
    }

    fn best(&self) -> Best {
        match self.best_if_quick.get() {
            Some(&known @ Ok(_)) => known,
            _ => *self.best.get_or_init(|| self.solve(self.budget)),
        }
    }

    /// For an answer whose verdict does not hang on it.
    fn best_if_quick(&self) -> Best {
        match self.best.get() {
            Some(&known) => known,
            None => *self.best_if_quick.get_or_init(|| self.solve(&self.budget.brief())),
        }
    }

    /// `None` if neither the answers so far nor a brief search settle it.
    pub fn is_solvable(&self) -> Option<bool> {
        let known = self.is_solvable.get().and_then(|known| known.ok());
        known.or_else(|| self.best_if_quick().ok().map(|best| best.is_some()))
    }

    fn judge_claim(&self) -> Result<Judgement, Stop> {
        let best = self.best_if_quick();
        let find_any =
            || solver::any_plan(self.scenario.game.clone(), self.budget).map(|plan| plan.is_some());
        let is_solvable =
            best.map(|best| best.is_some()).or_else(|_| *self.is_solvable.get_or_init(find_any))?;
        Ok(if is_solvable {
            Judgement::without_plan(Ruling::FalseClaim, best)
        } else {
            Judgement::without_plan(Ruling::TrueClaim, Ok(None))
        })
    }

    /// The legal beginning of the plan in a text, for those who need no best plan to compare it with.
    pub fn follow(&self, text: &str) -> Result<Judgement, Stop> {
        self.judge_with(text, &|_| Err(Stop::Effort))
    }

    pub fn judge(&self, text: &str) -> Result<Judgement, Stop> {
        self.judge_with(text, &|ruling| {
            if matches!(ruling, Ruling::Valid) { self.best() } else { self.best_if_quick() }
        })
    }

    fn is_valid(&self, plan: &[Stated]) -> Result<bool, Stop> {
        if plan.iter().any(Result::is_err) {
            return Ok(false);
        }
        let filled = filling::fill(self.scenario, plan, None, self.budget, &|| Err(Stop::Effort))?;
        Ok(matches!(filled.ruling, Ruling::Valid))
    }

    fn judge_with(&self, text: &str, best_for: &dyn Fn(&Ruling) -> Best) -> Result<Judgement, Stop> {
        let unreadable = |why| {
            let ruling = Ruling::Unreadable(why);
            Ok(Judgement::without_plan(ruling.clone(), best_for(&ruling)))
        };
        let mut stated = match self.reader.read(text)? {
            Ok(Understood { rival: Some(rival), .. }) if self.is_valid(&rival.plan)? => {
                return unreadable(rival.doubt);
            }
            Ok(Understood { answer: Answer::Plan(stated), .. }) => stated,
            Ok(Understood { answer: Answer::Impossible, .. }) => return self.judge_claim(),
            Err(why) => return unreadable(why),
        };
        let unknown = stated.iter().find_map(|stated| stated.as_ref().err());
        let unknown = unknown.map(|unknown| self.reader.complaint(&unknown.missing).into());
        let Filled { plan, worth, ruling, refused, stopped } =
            filling::fill(self.scenario, &stated, unknown, self.budget, &|| best_for(&Ruling::Valid))?;
        let best = stopped.map_or_else(|| best_for(&ruling), Err);
        Ok(Judgement { rest: stated.split_off(plan.steps.len()), plan, worth, ruling, refused, best })
    }
}
