//! Tries the forms of an answer in order, from the exact to the loose.

use std::ops::Range;

use super::claims::Claims;
use super::directory::Directory;
use super::doubt::{Doubt, Placed, Unreadable};
use super::lexicon::Lexicon;
use super::limits::UNTIMED_ITEMS;
use super::proposal::{Answer, Counted, Missing, Stated};
use super::{choice, exact, finder, printed};
use crate::diagnostic::Diagnostic;
use crate::game::Position;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

pub struct Reader<'a> {
    lexicon: Lexicon<'a>,
    directory: Directory,
}

/// The part of a reply that is meant for its reader: what is in its last `<answer>` tags, or else all that
/// follows its thinking.
fn stated_part(text: &str) -> Range<usize> {
    let lower = text.to_ascii_lowercase();
    let after_last = |tags: &[&str]| tags.iter().filter_map(|tag| Some(lower.rfind(tag)? + tag.len())).max();
    let start = after_last(&["</think>", "</thinking>", "</reasoning>"]).unwrap_or(0);
    if let Some(start) = after_last(&["<answer>"]).filter(|&answer| answer > start) {
        return start..lower[start..].find("</answer>").map_or(text.len(), |end| start + end);
    }
    start..lower[start..].find("<think").map_or(text.len(), |thinking| start + thinking)
}

impl<'a> Reader<'a> {
    pub fn new(scenario: &'a Scenario, budget: &'a Budget) -> Self {
        Self { lexicon: Lexicon::new(scenario, budget), directory: Directory::new(scenario) }
    }

    pub fn read(&self, text: &str) -> Result<Result<Answer, Unreadable>, Stop> {
        let reading = match self.exactly(text) {
            Ok(Some(plan)) if plan.iter().all(Result::is_ok) => Ok(Answer::Plan(plan)),
            exactly => {
                let reading = self.loosely(text, exactly);
                if text.len() > UNTIMED_ITEMS {
                    self.lexicon.budget.check()?;
                }
                reading
            }
        };
        Ok(reading.map(|answer| self.with_rower(answer)))
    }

    /// Says that the puzzle lacks a name, and suggests the nearest that it has.
    pub fn complaint(&self, missing: &Missing) -> String {
        self.directory.reason(missing)
    }

    /// A text in one of the exact forms, though it may name somebody whom the puzzle lacks.
    fn exactly(&self, text: &str) -> Result<Option<Vec<Stated>>, Diagnostic> {
        let scenario = self.lexicon.scenario;
        if text.trim().is_empty() {
            return Ok(Position::start(&scenario.game).is_goal(&scenario.game).then(Vec::new));
        }
        exact::read(&self.lexicon, &self.directory, text)
    }

    fn loosely(
        &self,
        text: &str,
        exactly: Result<Option<Vec<Stated>>, Diagnostic>,
    ) -> Result<Answer, Unreadable> {
        if text.trim().is_empty() {
            return Err(Doubt::Empty.at(0).into());
        }
        let part = stated_part(text);
        let stated = &text[part.clone()];
        if let Some(answer) = printed::read(&self.lexicon, &self.directory, stated) {
            return Ok(answer);
        }
        if let Some(Ok(Some(plan))) = (stated.len() < text.len()).then(|| self.exactly(stated))
            && plan.iter().all(Result::is_ok)
        {
            return Ok(Answer::Plan(plan));
        }
        let found = finder::last_plan(&self.lexicon, stated)
            .and_then(|plan| choice::final_answer(stated, plan, &Claims::of(&self.lexicon, stated)));
        match (found, exactly) {
            // A loose reading would pass over a line with an unknown name, and so be shorter.
            (Ok(Answer::Plan(loose)), Ok(Some(plan)))
                if loose.len() < plan.len() || loose.iter().any(Result::is_err) =>
            {
                Ok(Answer::Plan(if loose.len() == plan.len() && known(&loose) > known(&plan) {
                    loose
                } else {
                    plan
                }))
            }
            (Ok(answer), _) => Ok(answer),
            (Err(_), Ok(Some(plan))) => Ok(Answer::Plan(plan)),
            (Err(Placed { doubt: Doubt::NoAnswer, .. }), Err(broken_json)) => Err(broken_json.into()),
            (Err(Placed { doubt, at }), _) => {
                Err(Unreadable::from(doubt.at(part.start + at)).help(advice(text)))
            }
        }
    }

    /// One who alone can row may be left out of every crew that has a passenger.
    fn with_rower(&self, mut answer: Answer) -> Answer {
        if let (Answer::Plan(plan), Some(rower)) = (&mut answer, self.lexicon.sole_rower)
            && plan.iter().flatten().all(|proposal| proposal.size() == 1 || !proposal.crew.contains(&rower))
        {
            let is_his_family =
                |counted: &Counted| counted.group.kinds.contains(&self.lexicon.scenario.kind_id(rower));
            for proposal in plan.iter_mut().flatten() {
                if !proposal.crew.contains(&rower) && !proposal.counted.iter().any(is_his_family) {
                    proposal.crew.push(rower);
                    proposal.crew.sort_unstable();
                }
            }
        }
        answer
    }
}

fn advice(text: &str) -> &'static str {
    if text.contains('\u{1b}') {
        "the text holds a terminal's colour codes; save it without them"
    } else {
        "write one crossing on each line, with the names of its crew between commas"
    }
}

/// How many crossings come before the first with an unknown name.
fn known(plan: &[Stated]) -> usize {
    plan.iter().take_while(|stated| stated.is_ok()).count()
}
