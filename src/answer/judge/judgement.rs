//! All that is known of a judged answer: its ruling, the plan as it was read, and how it stands to a best plan.

use super::ruling::Ruling;
use crate::answer::ferry;
use crate::answer::proposal::Stated;
use crate::game::{Crossing, PlaceId, Plan, Refusal, Worth};
use crate::scenario::Scenario;
use crate::search::{Objective, Stop};

/// The worth of a best plan; `None` if there is proved to be no plan.
pub type Best = Result<Option<Worth>, Stop>;

#[derive(Clone, Debug)]
pub struct Judgement {
    /// The plan, or its legal beginning.
    pub plan: Plan,
    pub worth: Worth,
    /// The crossings after the legal beginning.
    pub(super) rest: Vec<Stated>,
    pub ruling: Ruling,
    /// The crossing that fails, if it could be put into names.
    pub refused: Option<Refused>,
    pub best: Best,
}

#[derive(Clone, Debug)]
pub struct Refused {
    pub crossing: Crossing,
    pub refusal: Refusal,
}

/// One crossing as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    pub crew: Vec<String>,
    pub to: Option<PlaceId>,
}

impl Judgement {
    pub(super) fn without_plan(ruling: Ruling, best: Best) -> Self {
        Self { plan: Plan::default(), worth: Worth::default(), rest: Vec::new(), refused: None, ruling, best }
    }

    /// `None` for a valid plan when the search for a best one was stopped.
    pub fn is_optimal(&self) -> Option<bool> {
        match self.ruling {
            Ruling::Valid => self.best.ok().map(|best| best == Some(self.worth)),
            Ruling::TrueClaim => Some(true),
            _ => Some(false),
        }
    }

    pub fn is_solvable(&self) -> Option<bool> {
        let is_known = matches!(self.ruling, Ruling::Valid | Ruling::FalseClaim);
        if is_known { Some(true) } else { self.best.ok().map(|best| best.is_some()) }
    }

    /// The number of the crossing that fails, from 1.
    pub fn failing_step(&self) -> Option<usize> {
        matches!(self.ruling, Ruling::Illegal(_) | Ruling::UnknownName(_))
            .then_some(self.plan.steps.len() + 1)
    }

    /// From 0 to 1; `None` for a valid plan when the search for a best one was stopped.
    pub fn score(&self, scenario: &Scenario) -> Option<f64> {
        let share = |part: f64, whole: f64| if whole == 0.0 { 0.0 } else { (part / whole).clamp(0.0, 1.0) };
        let measure = |worth: Worth| match scenario.game.objective {
            Objective::Steps => f64::from(worth.cost.steps),
            Objective::Time => worth.cost.time as f64,
        };
        Some(match (self.is_optimal()?, &self.ruling, self.best) {
            (true, ..) => 1.0,
            (_, Ruling::Valid, Ok(Some(best))) => match self.worth.score.zip(best.score) {
                Some((own, best)) => share(own as f64, best as f64),
                None => share(measure(best), measure(self.worth)),
            },
            _ => 0.0,
        })
    }

    /// The whole plan. After the legal beginning, a count is not turned into names.
    pub fn read(&self, scenario: &Scenario) -> impl Iterator<Item = Read> {
        let legal = self
            .plan
            .steps
            .iter()
            .map(|step| Read { crew: scenario.names(&step.crossing.crew), to: Some(step.crossing.leg.to) });
        // Where the raft can only shuttle, each crossing ends where the one before it did not.
        let home = ferry::home(&scenario.game);
        let start = home.map(|home| self.plan.steps.last().map_or(home, |last| last.crossing.leg.to));
        let rest = self.rest.iter().scan(start, move |raft, stated| {
            let (crew, to) = match stated {
                Ok(proposal) => (proposal.names(scenario), proposal.to),
                Err(unknown) => (unknown.crew.clone(), None),
            };
            let to = to.or(raft.map(|place| 1 - place));
            *raft = to.filter(|_| home.is_some());
            Some(Read { crew, to })
        });
        legal.chain(rest)
    }

    /// How many crossings were read.
    pub fn length(&self) -> usize {
        self.plan.steps.len() + self.rest.len()
    }
}
