//! Which of the plans and claims in a text is its final answer.
//!
//! The choice goes by order and by cue words alone. A later plan replaces an earlier one where the text between
//! them says so ("that is too slow; instead:"), and a last list always does. Two plans with nothing to choose
//! between them are a doubt.

use std::ops::Range;

use super::claims::{Claim, Claims, Firmness};
use super::cues::{self, Cue};
use super::doubt::{Doubt, Placed};
use super::proposal::{Answer, Reading, have_same_crews};
use crate::game::EntityId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    List,
    /// A list that is not complete.
    CutOff,
    Vectors,
    Steps,
}

/// A part of the text that tries to be a plan.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub range: Range<usize>,
    pub form: Form,
    pub reading: Reading,
}

impl Candidate {
    fn length(&self) -> usize {
        self.reading.as_ref().map_or(0, Vec::len)
    }

    /// A shorter list in brackets is more likely an example of the form than a plan.
    fn is_long_list(&self) -> bool {
        self.form == Form::List && self.length() > 2
    }

    fn has_doubt(&self, doubt: Doubt) -> bool {
        self.reading.as_ref().is_err_and(|placed| placed.doubt == doubt)
    }
}

/// Of two candidates in the order of the text, the one that stands. `gap` is the text between them.
fn prevailing(earlier: Candidate, later: Candidate, gap: &str, rower: Option<EntityId>) -> Candidate {
    let whole = earlier.range.start..earlier.range.end.max(later.range.end);
    if matches!((&earlier.reading, &later.reading), (Ok(one), Ok(other)) if have_same_crews(one, other, rower))
    {
        let form = if later.form == Form::List { Form::List } else { earlier.form };
        return Candidate { range: whole, form, ..earlier };
    }
    let overlap = later.range.start < earlier.range.end;
    let winner = if overlap { by_form(&earlier, &later) } else { by_cues(&earlier, &later, gap) };
    let winner = match winner {
        Winner::Earlier => earlier,
        Winner::Later => later,
        Winner::Neither => {
            return Candidate {
                range: whole,
                form: Form::Steps,
                reading: Err(Doubt::Several.at(later.range.start)),
            };
        }
    };
    if overlap { Candidate { range: whole, ..winner } } else { winner }
}

enum Winner {
    Earlier,
    Later,
    Neither,
}

/// Chooses between two readings of the same lines.
fn by_form(earlier: &Candidate, later: &Candidate) -> Winner {
    match (&earlier.reading, &later.reading) {
        _ if earlier.form == Form::CutOff => Winner::Earlier,
        _ if later.form == Form::CutOff && earlier.form != Form::List => Winner::Later,
        _ if later.is_long_list() => Winner::Later,
        _ if earlier.is_long_list() || earlier.has_doubt(Doubt::Withdrawn) || later.form == Form::List => {
            Winner::Earlier
        }
        (Ok(_), Ok(_)) => Winner::Neither,
        (Ok(_), Err(_)) => Winner::Earlier,
        (Err(_), _) => Winner::Later,
    }
}

/// Chooses between two plans by what the text says between them. The first arm that applies decides.
fn by_cues(earlier: &Candidate, later: &Candidate, gap: &str) -> Winner {
    let has = |cue| cues::has(gap, cue);
    let is_withdrawn = has(Cue::Withdrawal);
    match (&earlier.reading, &later.reading) {
        _ if later.is_long_list() || (later.form == Form::List && earlier.form == Form::List) => {
            Winner::Later
        }
        _ if earlier.form == Form::CutOff => Winner::Later,
        _ if later.form == Form::List || (later.form == Form::CutOff && !is_withdrawn) => Winner::Earlier,
        _ if is_withdrawn => Winner::Later,
        _ if earlier.is_long_list() => Winner::Earlier,
        // Some steps could also go another way.
        (Ok(_), Err(Placed { doubt: Doubt::Incomplete, .. })) if has(Cue::Alternative) => Winner::Earlier,
        (Ok(one), Ok(other))
            if has(Cue::Alternative) && one.len() == other.len() && !has(Cue::Replacement) =>
        {
            Winner::Earlier
        }
        _ if has(Cue::Alternative) => Winner::Neither,
        (Ok(_), Err(_)) if has(Cue::Recap) => Winner::Earlier,
        // A check goes over some of the steps again.
        (Ok(_), Ok(_)) if has(Cue::Recap) && later.length() < earlier.length() => {
            if has(Cue::Replacement) {
                Winner::Neither
            } else {
                Winner::Earlier
            }
        }
        _ if has(Cue::Replacement) => Winner::Later,
        (Err(_), Ok(_)) if !earlier.has_doubt(Doubt::Several) && later.length() > 2 => Winner::Later,
        _ => Winner::Neither,
    }
}

/// Only the end of a text decides, so one with thousands of plans need not keep them all.
pub fn forget_oldest(candidates: &mut Vec<Candidate>) {
    const KEPT: usize = 500;
    if candidates.len() > 2 * KEPT {
        candidates.drain(..KEPT);
    }
}

/// The plan that stands at the end of the text.
pub fn last_plan(text: &str, mut candidates: Vec<Candidate>, rower: Option<EntityId>) -> Option<Candidate> {
    candidates.sort_by_key(|candidate| candidate.range.start);
    // Each stretch of the text is looked at once, so that many candidates do not take the square of the time.
    let mut seen_to = 0;
    candidates.into_iter().reduce(|earlier, later| {
        let gap = &text[earlier.range.end.max(seen_to).min(later.range.start)..later.range.start];
        seen_to = later.range.end;
        prevailing(earlier, later, gap, rower)
    })
}

/// Weighs the plan that stands against the claims around it, and against what the text says after it.
pub fn final_answer(text: &str, plan: Option<Candidate>, claims: &Claims) -> Result<Answer, Placed> {
    let (has_limit, found) = (claims.has_limit(), &claims.found);
    let Some(Candidate { range, reading, form }) = plan else {
        let claim =
            found.iter().rfind(|claim| claim.firmness > Firmness::Unsure).ok_or(Doubt::NoAnswer.at(0))?;
        return unless_taken_back(text, claim);
    };
    let least_before_plan = if has_limit { Firmness::Seeming } else { Firmness::Firm };
    let (before, after) = found.split_at(found.partition_point(|claim| claim.at < range.end));
    // After a plan that stands, "the goat cannot be left, it is impossible" more likely explains than concludes.
    let stands = reading.is_ok() && !has_limit && !cues::has(&text[range.end..], Cue::Withdrawal);
    let concludes = |claim: &&Claim| claim.firmness > Firmness::Unsure && !(stands && claim.has_detail);
    if let Some(claim) = after.iter().rfind(concludes) {
        return unless_taken_back(text, claim);
    }
    if let Some(claim) = before.iter().rfind(|claim| claim.firmness >= least_before_plan) {
        // "It cannot be done. The best is 20 minutes:" and then that plan.
        let plan = &text[range.clone()];
        let lead = plan.find(':').filter(|&colon| !plan[..colon].contains('\n')).unwrap_or(0);
        let between = &text[claim.at..(range.start + lead).max(claim.at)];
        let is_reversed = cues::has(between, Cue::Reversal);
        // Numbered reasons for the claim can look like steps.
        let is_argument = has_limit
            && reading.is_err()
            && claim.firmness == Firmness::Firm
            && cues::has(between, Cue::Recap);
        if !is_reversed
            && (is_argument || cues::has(between, Cue::SecondBest))
            && !cues::has(&text[range.end..], Cue::Reversal)
        {
            return Ok(Answer::Impossible);
        } else if !is_reversed || !after.is_empty() {
            return Err(Doubt::ClaimAndPlan.at(claim.at));
        }
    }
    // Where there is a limit to meet, a plan is often shown only to say that it falls short.
    let may_fall_short = |_: &&Claim| has_limit && !claims.is_limit_met(&text[range.end..]);
    if let Some(claim) = after.first().or(before.last().filter(may_fall_short)) {
        return Err(Doubt::ClaimAndPlan.at(claim.at));
    }
    if cues::has(&text[range.end..], Cue::Withdrawal) {
        return Err(reading.err().unwrap_or(Doubt::Withdrawn.at(range.start)));
    }
    let (plan, tail) = (reading?, &text[range.end..]);
    if form == Form::Steps
        && (cues::has(tail, Cue::Repetition) || cues::crossings_counted(tail) > Some(plan.len() + 1))
    {
        return Err(Doubt::Incomplete.at(range.start));
    }
    Ok(Answer::Plan(plan))
}

fn unless_taken_back(text: &str, claim: &Claim) -> Result<Answer, Placed> {
    if cues::has(&text[claim.at..], Cue::Reversal) {
        Err(Doubt::ClaimAndPlan.at(claim.at))
    } else {
        Ok(Answer::Impossible)
    }
}
