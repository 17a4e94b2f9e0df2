//! Puts a sole rower into the crews that leave them out.
//!
//! In `Goat / Farmer / Wolf` no passenger has the farmer beside it, so he goes without saying. In
//! `Farmer, Goat / Farmer / Wolf / Farmer, Goat` he must have crossed with the wolf, since he next leaves from the far
//! bank. In `Farmer, Goat / Goat` nothing shows whether he is left out or left behind.

use super::lexicon::Lexicon;
use super::proposal::{Counted, Proposal, Stated};
use crate::game::EntityId;

/// What it means that some crews of a plan lack the sole rower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// The crews stand as they are written.
    None,
    Implied,
    Unclear,
}

/// A count of the rower's family may stand for the rower.
fn lacks(lexicon: &Lexicon, proposal: &Proposal, rower: EntityId) -> bool {
    let is_own_family = |counted: &Counted| counted.group.kinds.contains(&lexicon.scenario.kind_id(rower));
    !proposal.crew.contains(&rower) && !proposal.counted.iter().any(is_own_family)
}

/// Whether no passenger has the sole rower beside it.
pub fn goes_without_saying(lexicon: &Lexicon, plan: &[Stated]) -> bool {
    let is_unaccompanied =
        |rower| plan.iter().flatten().all(|proposal| proposal.size() == 1 || !proposal.crew.contains(&rower));
    lexicon.sole_rower.is_some_and(is_unaccompanied)
}

pub fn omission(lexicon: &Lexicon, plan: &[Stated]) -> Omission {
    let Some(rower) = lexicon.sole_rower else { return Omission::None };
    let (proposals, lacks_rower) =
        (plan.iter().flatten(), |proposal: &Proposal| lacks(lexicon, proposal, rower));
    if goes_without_saying(lexicon, plan) {
        return Omission::Implied;
    }
    let mut lacking = proposals.clone().filter(|proposal| lacks_rower(proposal)).peekable();
    if lacking.peek().is_none() || lacking.any(|proposal| proposal.is_whole_crew) {
        return Omission::None;
    }
    // After an odd number of crossings without the rower, a raft that shuttles would be on the other bank.
    let mut is_apart = false;
    for proposal in proposals {
        if lacks_rower(proposal) {
            is_apart = !is_apart;
        } else if is_apart && lexicon.home.is_some() {
            return Omission::Implied;
        }
    }
    Omission::Unclear
}

pub fn put_in(lexicon: &Lexicon, plan: &mut [Stated]) {
    let Some(rower) = lexicon.sole_rower else { return };
    for proposal in plan.iter_mut().flatten().filter(|proposal| lacks(lexicon, proposal, rower)) {
        proposal.crew.push(rower);
        proposal.crew.sort_unstable();
    }
}
