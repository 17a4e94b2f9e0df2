//! The reasons to doubt that the crossings found in some steps are the ones that their writer meant.

use super::crew::Who;
use super::cues::{self, Cue};
use super::doubt::{Doubt, Placed};
use super::english::{Heading, Hint, Narrative, Remark, Rower, Trip};
use super::item::{Item, Layout};
use super::lexicon::Lexicon;
use super::tokens::{Style, Token, tokens};
use super::vocabulary::Word;

/// A step with more crossings than this is a whole plan, or a try at one.
const MOST_IN_A_STEP: usize = 3;

/// The first doubt, at the start of its step.
pub fn check(lexicon: &Lexicon, narrative: &Narrative, items: &[Item], layout: Layout) -> Result<(), Placed> {
    let (trips, steps) = (&narrative.trips, &narrative.steps);
    let (first, last) = (trips[0].step, trips[trips.len() - 1].step);
    let is_all_notation = trips.iter().all(Trip::is_notation);
    for (index, step) in steps.iter().enumerate().skip(if layout == Layout::Running { first } else { 0 }) {
        let must_be_understood = match layout {
            Layout::Listed => step.has_names || is_all_notation || (first..last).contains(&index),
            Layout::Running => index < last && (step.has_names || is_all_notation),
        };
        let is_taken_back = || {
            (index <= last || layout == Layout::Listed)
                && items[index].lines.iter().any(|line| cues::has(line, Cue::Withdrawal))
        };
        let doubt = step
            .doubt
            .or((must_be_understood && !step.is_understood).then_some(Doubt::NotUnderstood))
            .or((layout == Layout::Listed && step.trips > MOST_IN_A_STEP).then_some(Doubt::Several))
            .or_else(|| is_taken_back().then_some(Doubt::Withdrawn));
        doubt.map_or(Ok(()), |doubt| Err(doubt.at(items[index].at)))?;
    }
    for (index, trip) in trips.iter().enumerate().filter(|(_, trip)| !trip.is_notation()) {
        check_crew(lexicon, narrative, items, index)
            .and_then(|()| check_heading(lexicon, narrative, index, layout))
            .map_err(|doubt| doubt.at(items[trip.step].at))?;
    }
    if let Some(step) = lost_last_crossing(narrative, layout).or_else(|| lost_round_trip(narrative, layout)) {
        return Err(Doubt::NotUnderstood.at(items[step].at));
    }
    // Where one step lists the rower and another does not, he may be meant to stay behind.
    let unrowed = trips.iter().find(|trip| trip.rower == Rower::Unmentioned);
    if let Some(trip) = unrowed.filter(|_| trips.iter().any(|trip| trip.rower == Rower::Listed)) {
        return Err(Doubt::NoCrew.at(items[trip.step].at));
    }
    if let Some(trip) = made_by_a_stranger(lexicon, narrative, items) {
        return Err(Doubt::NoCrew.at(items[trip.step].at));
    }
    if narrative.has_loose_end() { Err(Doubt::Loading.at(items[last].at)) } else { Ok(()) }
}

/// The step of a remark after the last crossing, if it may tell of one more.
fn lost_last_crossing(narrative: &Narrative, layout: Layout) -> Option<usize> {
    let (last, told) = (narrative.trips.last()?, narrative.trips.len());
    let ends_on_return = last.way.heading == Some(Heading::Back);
    let is_next_named = narrative.steps.get(last.step + 1).is_some_and(|next| next.has_names);
    if layout == Layout::Listed && ends_on_return && is_next_named {
        return Some(last.step + 1);
    }
    let goes_on = |hint: &Hint| match (hint, narrative.turn(told)) {
        (Hint::Way(way), Some(turn)) => way.heading == Some(turn),
        (Hint::Way(way), None) => way.to.is_some_and(|to| last.way.to != Some(to)),
        (Hint::Sequel, _) => ends_on_return,
    };
    let may_be_step = |remark: &Remark| match layout {
        Layout::Listed => {
            remark.step > last.step || (remark.trips_before >= told && matches!(remark.hint, Hint::Sequel))
        }
        // A finished story often closes with "the trick is that the goat has come back".
        Layout::Running => ends_on_return && remark.trips_before >= told && remark.step <= last.step + 1,
    };
    narrative
        .remarks
        .iter()
        .find(|remark| may_be_step(remark) && goes_on(&remark.hint))
        .map(|remark| remark.step)
}

/// The step of the first of two remarks that speak of going over and back, just where those would be due.
fn lost_round_trip(narrative: &Narrative, layout: Layout) -> Option<usize> {
    let is_due = |remark: &Remark, index| {
        remark.hint.heading().is_some_and(|heading| narrative.turn(index) == Some(heading))
            && (layout == Layout::Running || narrative.steps[remark.step].trips == 0)
    };
    let is_lost = |pair: &&[Remark]| {
        let told = pair[0].trips_before;
        told == pair[1].trips_before
            && told < narrative.trips.len()
            && is_due(&pair[0], told)
            && is_due(&pair[1], told + 1)
    };
    narrative.remarks.windows(2).find(is_lost).map(|pair| pair[0].step)
}

/// A text may call a sole rower by another name throughout. Beside the puzzle's own name for him, an unknown one is
/// somebody else, or misspelt.
fn made_by_a_stranger<'a>(lexicon: &Lexicon, narrative: &'a Narrative, items: &[Item]) -> Option<&'a Trip> {
    let (rower, trips) = (Who::One(lexicon.sole_rower?), &narrative.trips);
    let has_notation = trips.iter().any(Trip::is_notation);
    let any_token = |trip: &Trip, test: &dyn Fn(&Token) -> bool| {
        items[trip.step].lines.iter().any(|line| tokens(lexicon, line, Style::English).iter().any(test))
    };
    // Among lines of notation, `Big Tiger -> Left` is one too, though it reads as English with no subject.
    let is_garbled = |trip: &Trip| {
        has_notation
            && !trip.is_notation()
            && !narrative.steps[trip.step].has_names
            && any_token(trip, &|token| matches!(token, Token::Unknown(_)))
    };
    let stranger = trips.iter().find(|trip| trip.rower == Rower::Stranger || is_garbled(trip))?;
    trips
        .iter()
        .any(|trip| any_token(trip, &|token| token.named().any(|who| who == rower)))
        .then_some(stranger)
}

/// Whether a step says that the sole rower crosses, and has no word that could stand for a passenger.
fn is_plainly_alone(lexicon: &Lexicon, narrative: &Narrative, items: &[Item], index: usize) -> bool {
    let trip = &narrative.trips[index];
    // A step in between may have said who is next.
    let follows_on = narrative.trips[..index].last().map_or(0, |before| before.step + 1) == trip.step;
    let may_be_passenger = |token: &Token| match token {
        Token::Unknown(word) => !word.eq_ignore_ascii_case("river"),
        Token::Word(word) => matches!(word, Word::It | Word::Him | Word::Them | Word::They | Word::Person),
        _ => token.named().any(|who| Some(who) != lexicon.sole_rower.map(Who::One)),
    };
    let mut words = items[trip.step].lines.iter().flat_map(|line| tokens(lexicon, line, Style::English));
    trip.rower == Rower::Subject && follows_on && !words.any(|token| may_be_passenger(&token))
}

fn check_crew(lexicon: &Lexicon, narrative: &Narrative, items: &[Item], index: usize) -> Result<(), Doubt> {
    let trip = &narrative.trips[index];
    let may_be_empty = match lexicon.sole_rower {
        // Few row over alone without saying so; more likely the cargo has a name that is not known.
        Some(_) => {
            trip.is_alone
                || trip.way.heading.or(narrative.turn(index)) != Some(Heading::Over)
                || narrative.turn(index) == Some(Heading::Back)
                || (trip.crew.is_empty() && is_plainly_alone(lexicon, narrative, items, index))
        }
        None => trip.is_alone && lexicon.scenario.game.rafts.iter().any(|raft| !raft.needs_rower),
    };
    let is_alone_in_company = trip.is_alone && trip.crew.size() > 1;
    if (trip.crew.is_empty() && !may_be_empty) || is_alone_in_company { Err(Doubt::NoCrew) } else { Ok(()) }
}

/// A raft that shuttles goes over and back by turns. Where the words do not, a crossing has most likely been
/// missed or counted twice. Only a plain list that forgets to bring the raft back is taken at its word.
fn check_heading(
    lexicon: &Lexicon,
    narrative: &Narrative,
    index: usize,
    layout: Layout,
) -> Result<(), Doubt> {
    let (trip, before) = (&narrative.trips[index], narrative.trips[..index].last());
    if lexicon.home.is_none() {
        let is_repeat = before.is_some_and(|before| {
            before.crew == trip.crew && before.way.to == trip.way.to && before.way.heading == trip.way.heading
        });
        let is_vague = layout == Layout::Running && trip.way.to.is_none();
        return if is_repeat || is_vague { Err(Doubt::Directions) } else { Ok(()) };
    }
    let heading_before =
        before.map_or(Some(Heading::Back), |before| before.way.heading.or(narrative.turn(index - 1)));
    if trip.way.heading.is_none() || trip.way.heading != heading_before {
        return Ok(());
    }
    let is_own_step =
        before.is_some_and(|before| before.step + 1 == trip.step && narrative.steps[before.step].trips == 1);
    let is_plain = layout == Layout::Listed && is_own_step && trip.way.heading == Some(Heading::Over);
    let is_taken_at_its_word = match lexicon.sole_rower {
        // "Crosses the river alone" is said of the way back too.
        Some(_) => trip.crew.is_empty() && trip.way.to.is_none(),
        None => before.is_some_and(|before| before.crew != trip.crew),
    };
    if is_plain && is_taken_at_its_word { Ok(()) } else { Err(Doubt::Directions) }
}
