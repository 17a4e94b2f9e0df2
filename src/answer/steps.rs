//! From the steps of a text to a plan, if nothing in them raises a doubt.

use std::ops::Range;

use super::crew::Who;
use super::english::{Narrative, Rower, Trip};
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::pieces::Arrow;
use super::proposal::{Proposal, Reading, Stated};
use super::step_checks::check;
use super::{labelled, positions};

pub struct Told {
    pub reading: Reading,
    /// The items that make up the plan.
    pub items: Range<usize>,
}

/// `None` if the items are no try at a plan, as a list of rules is none.
pub fn read(lexicon: &Lexicon, items: &[Item], layout: Layout) -> Option<Told> {
    let mut narrative = Narrative::new(lexicon);
    for item in lexicon.while_in_time(items) {
        let beside_row =
            || if let [line] = item.lines[..] { positions::crossing_beside_row(lexicon, line) } else { None };
        match labelled::crossing(lexicon, &item.lines).or_else(beside_row) {
            Some(crossing) => narrative.add_step(crossing),
            None => narrative.read_step(item.lines.iter().copied()),
        }
        // "He needs to get the goat across" states the task.
        if layout == Layout::Running && narrative.trips.iter().all(Trip::is_foreseen) {
            narrative.forget();
        }
    }
    // "The goat can ride back with him", in a sentence after the plan, only explains it.
    while let [first, .., before, last] = &narrative.trips[..]
        && layout == Layout::Running
        && last.is_foreseen()
        && !first.is_foreseen()
        && before.step + 1 < last.step
    {
        narrative.pop();
    }
    let (first, last) = (narrative.trips.first()?.step, narrative.trips.last()?.step);
    is_a_try(&narrative, layout).then(|| Told {
        reading: check(lexicon, &narrative, items, layout).map(|()| proposals(lexicon, &narrative.trips)),
        items: if layout == Layout::Listed { 0..items.len() } else { first..last + 1 },
    })
}

/// Whether the steps try to be a plan at all, unlike a list of the cast or of the rules.
fn is_a_try(narrative: &Narrative, layout: Layout) -> bool {
    let (trips, steps) = (&narrative.trips, &narrative.steps);
    let is_bare = |trip: &Trip| trip.is_notation() && trip.arrow.is_none();
    let mut named = hashbrown::HashSet::new();
    let mut is_new_name =
        |trip: &Trip| matches!(trip.crew.iter().collect::<Vec<_>>()[..], [(who, _)] if named.insert(who));
    let is_cast_list = trips.iter().all(is_bare)
        && trips.iter().all(&mut is_new_name)
        && (trips.len() > 1 || steps.len() > 1);
    let with_trips = steps.iter().filter(|step| step.trips > 0).count();
    !is_cast_list
        // "Can take one across" is a rule, unless every step is put so.
        && (!trips.iter().all(Trip::is_foreseen) || (with_trips == steps.len() && with_trips > 2))
        && match layout {
            Layout::Listed => 3 * with_trips > steps.len(),
            Layout::Running => trips.len() >= 3 || trips.iter().all(Trip::is_notation),
        }
}

fn proposals(lexicon: &Lexicon, trips: &[Trip]) -> Vec<Stated> {
    // Arrows that all point one way are only punctuation.
    let arrows_point = lexicon.home == Some(0) && trips.iter().any(|trip| trip.arrow == Some(Arrow::Left));
    let proposal = |trip: &Trip| {
        let mut crew = trip.crew.clone();
        if let Some(rower) = lexicon.sole_rower.filter(|_| !trip.is_notation() && trip.rower != Rower::Absent)
        {
            crew.add(Who::One(rower), 1);
        }
        let pointed = trip.arrow.filter(|_| arrows_point).map(|arrow| usize::from(arrow == Arrow::Right));
        let proposal = Proposal {
            from: trip.from,
            to: trip.way.to.or(pointed),
            raft: trip.way.raft,
            is_whole_crew: trip.is_alone && !trip.crew.is_empty(),
            ..lexicon.proposal(&crew)
        };
        proposal.unless_unknown(&trip.unknown_names, lexicon.scenario)
    };
    trips.iter().map(proposal).collect()
}
