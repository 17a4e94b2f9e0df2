//! Reads an answer, follows it, and solves the puzzle as far as the assessment needs.

use std::sync::OnceLock;

use super::assessment::{Assessment, Best, Outcome, Read, Unreadable};
use super::follow::follow;
use super::names::Names;
use super::proposal::{Answer, Proposal, Stranger};
use super::{LineWriter, read};
use crate::base::diagnostic::Diagnostic;
use crate::game::{Plan, Position};
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};
use crate::solver;

/// Assesses any number of answers to one puzzle, and solves it at most once for each effort.
pub struct Verifier<'a> {
    pub scenario: &'a Scenario,
    names: Names<'a>,
    best: OnceLock<Best>,
    best_if_quick: OnceLock<Best>,
    is_solvable: OnceLock<Result<bool, Stop>>,
}

impl<'a> Verifier<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (best, best_if_quick, is_solvable) = Default::default();
        Self { scenario, names: Names::new(scenario), best, best_if_quick, is_solvable }
    }

    fn solve(&self, budget: &Budget) -> Best {
        let game = &self.scenario.game;
        Ok(solver::best_plan(game, &Position::start(game), budget)?.map(|plan| plan.worth(game)))
    }

    fn best(&self, budget: &Budget) -> Best {
        match self.best_if_quick.get() {
            Some(&known @ Ok(_)) => known,
            _ => *self.best.get_or_init(|| self.solve(budget)),
        }
    }

    /// For an answer whose verdict does not hang on it.
    fn best_if_quick(&self, budget: &Budget) -> Best {
        match self.best.get() {
            Some(&known) => known,
            None => *self.best_if_quick.get_or_init(|| self.solve(&budget.brief())),
        }
    }

    /// `None` if neither the answers so far nor a brief search settle it.
    pub fn is_solvable(&self, budget: &Budget) -> Option<bool> {
        let known = self.is_solvable.get().and_then(|known| known.ok());
        known.or_else(|| self.best_if_quick(budget).ok().map(|best| best.is_some()))
    }

    fn claim(&self, budget: &Budget) -> Result<Outcome, Stop> {
        let find_any = || solver::any_plan(self.scenario.game.clone(), budget).map(|plan| plan.is_some());
        let is_solvable =
            self.is_solvable(budget).map_or_else(|| *self.is_solvable.get_or_init(find_any), Ok)?;
        Ok(if is_solvable { Outcome::FalseClaim } else { Outcome::TrueClaim })
    }

    fn unreadable(&self, text: &str, why: Diagnostic) -> Assessment {
        let help = format!(
            "write one crossing on each line, as in `{}`, or the word impossible",
            LineWriter::new(self.scenario).example()
        );
        Assessment::without_plan(Outcome::Unreadable(Unreadable::in_text(text, why.help(help)).into()))
    }

    /// The crossings that were not made. Where a single raft can only shuttle, each ends where the last did not.
    fn rest(&self, plan: &Plan, proposals: &[Proposal]) -> Vec<Read> {
        let game = &self.scenario.game;
        let start = game.rafts[0].start.filter(|_| game.rafts.len() == 1 && game.places() == 2);
        let mut raft = start.map(|start| plan.steps.last().map_or(start, |last| last.crossing.leg.to));
        let read = |proposal: &Proposal| {
            let mut crew = self.names.spell(&proposal.crew);
            for stranger in &proposal.strangers {
                if let Stranger::Entity(name) = stranger {
                    crew.push(name.clone());
                }
            }
            let to = proposal.to.or(proposal.hint).or(raft.map(|place| 1 - place));
            raft = start.and(to);
            Read { crew, to }
        };
        proposals[plan.steps.len()..].iter().map(read).collect()
    }

    /// For those who need no best plan to compare the answer with.
    pub fn follow(&self, text: &str, budget: &Budget) -> Result<Assessment, Stop> {
        let (crossings, doubt) = match read::read(&self.names, text, budget)? {
            Ok(Answer::Plan { crossings, doubt }) => (crossings, doubt),
            Ok(Answer::Impossible) => return self.claim(budget).map(Assessment::without_plan),
            Err(why) => return Ok(self.unreadable(text, why)),
        };
        let followed = follow(&self.names, &crossings, budget)?;
        Ok(match (&followed.outcome, doubt) {
            (Outcome::Unreadable(why), _) => self.unreadable(text, why.diagnostic.clone()),
            (Outcome::Illegal(_), Some(why)) => self.unreadable(text, why),
            _ => Assessment { rest: self.rest(&followed.plan, &crossings), ..followed },
        })
    }

    pub fn verify(&self, text: &str, budget: &Budget) -> Result<Assessment, Stop> {
        let assessment = self.follow(text, budget)?;
        let best = match assessment.outcome {
            Outcome::Valid => {
                let _ = self.is_solvable.set(Ok(true));
                self.best(budget)
            }
            Outcome::TrueClaim => Ok(None),
            _ => self.best_if_quick(budget),
        };
        Ok(Assessment { best, ..assessment })
    }
}
