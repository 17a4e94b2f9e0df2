//! Tries the forms of an answer in order, from the exact to the loose.

use std::ops::Range;

use super::claims::Claims;
use super::directory::Directory;
use super::doubt::{Doubt, Placed, Unreadable};
use super::lexicon::Lexicon;
use super::limits::{Footprint, UNTIMED_ITEMS};
use super::proposal::{Answer, Missing, Stated, UnknownName};
use super::rower::{self, Omission};
use super::{choice, closing, exact, finder, notation, own_names, printed, restoring, tokens, wrapper};
use crate::base::diagnostic::Diagnostic;
use crate::game::Position;
use crate::scenario::Scenario;
use crate::search::{Budget, Stop};

const ADVICE: &str = "write one crossing on each line, with the names of its crew between commas";

/// The plan, if a text is in one of the exact forms, or else what is wrong with its JSON.
type Exactly = Result<Option<Vec<Stated>>, Diagnostic>;

pub struct Reader<'a> {
    lexicon: Lexicon<'a>,
    directory: Directory,
}

pub struct Understood {
    pub answer: Answer,
    pub rival: Option<Rival>,
}

/// A second thing that a plan could mean, where the plan as it is written is sure to be rejected. It is never taken
/// for the answer: if it would be valid, the verdict hangs on the doubt, and the text is unreadable.
pub struct Rival {
    pub plan: Vec<Stated>,
    pub doubt: Unreadable,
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

    pub fn read(&self, text: &str) -> Result<Result<Understood, Unreadable>, Stop> {
        let budget = self.lexicon.budget;
        Footprint::Exact.check(text, budget)?;
        let exactly = match self.exactly(text) {
            Ok(Some(plan)) if plan.iter().all(Result::is_ok) => {
                return Ok(Ok(self.as_written(plan)));
            }
            exactly => exactly,
        };
        Footprint::Loose.check(text, budget)?;
        let understood = self.unwrapped(text).unwrap_or_else(|| self.with_its_lines(text, exactly));
        if text.len() > UNTIMED_ITEMS {
            budget.check()?;
        }
        Ok(understood)
    }

    /// The first string of a JSON reply that tries to be an answer.
    fn unwrapped(&self, text: &str) -> Option<Result<Understood, Unreadable>> {
        wrapper::fields(text).into_iter().find_map(|field| {
            match self.with_its_lines(&field.text, self.exactly(&field.text)) {
                Ok(Understood { answer, rival }) => {
                    let rival = rival.map(|rival| Rival { doubt: rival.doubt.moved_to(field.at), ..rival });
                    Some(Ok(Understood { answer, rival }))
                }
                Err(why) => (!why.finds_no_answer()).then(|| Err(why.moved_to(field.at))),
            }
        })
    }

    /// `exactly` is what [`Self::exactly`] makes of the text as it is.
    fn with_its_lines(&self, text: &str, exactly: Exactly) -> Result<Understood, Unreadable> {
        // A line break inside a string would break JSON that is sound.
        let is_sound_json = exactly.is_ok() && text.trim_start().starts_with(['[', '{']);
        let restored = if is_sound_json { None } else { restoring::restored(&self.lexicon, text) };
        let (text, exactly) = match &restored {
            Some(restored) => (restored.as_str(), self.exactly(restored)),
            None => (text, exactly),
        };
        let answer = match exactly {
            Ok(Some(plan)) if plan.iter().all(Result::is_ok) => Answer::Plan(plan),
            exactly => self.loosely(text, exactly)?,
        };
        Ok(self.completed(text, answer))
    }

    /// Says that the puzzle lacks a name, and suggests the nearest that it has.
    pub fn complaint(&self, missing: &Missing) -> String {
        self.directory.reason(missing)
    }

    /// A text in one of the exact forms, though it may name somebody whom the puzzle lacks.
    fn exactly(&self, text: &str) -> Exactly {
        let scenario = self.lexicon.scenario;
        if text.trim().is_empty() {
            return Ok(Position::start(&scenario.game).is_goal(&scenario.game).then(Vec::new));
        }
        exact::read(&self.lexicon, &self.directory, text)
    }

    fn loosely(&self, text: &str, exactly: Exactly) -> Result<Answer, Unreadable> {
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
        let own_names = own_names::of(&self.lexicon, text, part.clone());
        let with_key = own_names.as_ref().map(|own| self.lexicon.with_own_names(own.meanings.clone()));
        let lexicon = with_key.as_ref().unwrap_or(&self.lexicon);
        let found = finder::last_plan(lexicon, stated)
            .and_then(|plan| choice::final_answer(stated, plan, &Claims::of(lexicon, stated)));
        // An unknown name is then more likely one that the key gives in a way that was not understood.
        if let (Ok(Answer::Plan(plan)), Some(own)) = (&found, own_names)
            && (own.has_clash || plan.iter().any(Result::is_err))
        {
            return Err(Unreadable::from(Doubt::OwnNames.at(own.at)).help(ADVICE));
        }
        let exactly = exactly.map(|plan| plan.filter(|plan| !self.is_loosely_written(plan)));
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
            (Err(Placed { doubt, at }), _) => Err(Unreadable::from(doubt.at(part.start + at)).help(ADVICE)),
        }
    }

    /// Programs write the exact forms, and rely on a crew with no rower being rejected where the others name one.
    fn as_written(&self, mut plan: Vec<Stated>) -> Understood {
        if rower::goes_without_saying(&self.lexicon, &plan) {
            rower::put_in(&self.lexicon, &mut plan);
        }
        Understood { answer: Answer::Plan(plan), rival: None }
    }

    /// Puts in a rower who goes without saying, and notes what else the plan could mean.
    fn completed(&self, text: &str, answer: Answer) -> Understood {
        let Answer::Plan(mut plan) = answer else { return Understood { answer, rival: None } };
        let omission = rower::omission(&self.lexicon, &plan);
        if omission == Omission::Implied {
            rower::put_in(&self.lexicon, &mut plan);
        }
        let closing_lines = closing::doubtful_lines(&self.lexicon, text, &plan);
        let doubt = if closing_lines > 0 {
            Some(Doubt::LastLine.at(text.trim_end().rfind('\n').map_or(0, |newline| newline + 1)))
        } else {
            (omission == Omission::Unclear).then_some(Doubt::RowerLeftOut.at(0))
        };
        let rival = doubt.map(|doubt| {
            let mut plan = plan[..plan.len() - closing_lines].to_vec();
            if omission == Omission::Unclear {
                rower::put_in(&self.lexicon, &mut plan);
            }
            Rival { plan, doubt: doubt.into() }
        });
        Understood { answer: Answer::Plan(plan), rival }
    }

    /// Whether the first name that an exact form does not know is only written loosely, as `Farmer + Goat` and
    /// `plan = "Farmer` are.
    fn is_loosely_written(&self, plan: &[Stated]) -> bool {
        let Some(Err(UnknownName { missing: Missing::Entity(name), .. })) = plan.get(known(plan)) else {
            return false;
        };
        let is_in_markup =
            name.contains(['"', '=', '<', '>']) && !tokens::named_in(&self.lexicon, name).is_empty();
        is_in_markup
            || notation::read(&self.lexicon, name)
                .is_some_and(|noted| !noted.crew.is_empty() && noted.unknown_names.is_empty())
    }
}

/// How many crossings come before the first with an unknown name.
fn known(plan: &[Stated]) -> usize {
    plan.iter().take_while(|stated| stated.is_ok()).count()
}
