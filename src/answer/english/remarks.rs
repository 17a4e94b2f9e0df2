//! Notices a crossing that was lost because its words were taken for a remark, as "the goat has come back" is.
//!
//! One lost crossing in the middle of a plan shows in the headings of the rest. The last one does not, and nor do
//! two together. A remark is never trusted to add a crossing; it only raises a doubt.

use super::clause::{Clause, Link};
use super::meaning;
use super::parts::{Heading, Way};
use super::trip::Trip;
use crate::answer::crew::{Crew, Who};
use crate::answer::lexicon::Lexicon;
use crate::answer::tokens::Token;
use crate::answer::vocabulary::{Verb, Word};

/// A sentence that tells no crossing, and yet may be meant to.
#[derive(Clone, Debug)]
pub struct Remark {
    /// The index of its step.
    pub step: usize,
    /// How many crossings were told before it.
    pub trips_before: usize,
    pub hint: Hint,
}

#[derive(Clone, Debug)]
pub enum Hint {
    /// It speaks of this way.
    Way(Way),
    /// It carries the story on: "finally, Ann joins them".
    Sequel,
}

/// "Everyone is across" and "the hens are back" sum up.
fn sums_up(clause: &Clause) -> bool {
    let is_open_plural =
        |token: &Token| matches!(token, Token::Names(mentions) if Crew::of(mentions).is_none());
    clause.has(Word::Everyone) || clause.tokens.iter().any(is_open_plural)
}

/// Whether a clause that moves nobody may carry on from a crossing in its sentence: "…and Ann joins them".
pub fn may_carry_on(clause: &Clause) -> bool {
    // "…and is reunited with the goat" tells what came of the crossing.
    let is_outcome = clause.verbs().any(|verb| verb == Verb::Be) || sums_up(clause);
    clause.link == Link::And && clause.has_names() && !meaning::states_nothing(clause) && !is_outcome
}

impl Hint {
    /// `clauses` are those of `sentence`, in which no crossing was found.
    pub fn of(lexicon: &Lexicon, sentence: &[Token], clauses: &[Clause]) -> Option<Self> {
        let mut stated = clauses.iter().filter(|clause| !meaning::states_nothing(clause) && !sums_up(clause));
        let way = stated.clone().find_map(|clause| meaning::way_of(lexicon, clause));
        let acts = |clause: &Clause| clause.has_names() && clause.verbs().next_back() != Some(Verb::Be);
        let is_sequel = sentence.first() == Some(&Token::Word(Word::Then)) && stated.any(acts);
        way.map(Self::Way).or(is_sequel.then_some(Self::Sequel))
    }

    pub fn heading(&self) -> Option<Heading> {
        if let Self::Way(way) = self { way.heading } else { None }
    }
}

/// Whether a clause that unloads `crew` does so at a place to which no crossing has taken them. "He drops the goat on
/// the island" then tells of a crossing too.
pub fn hides_a_crossing(lexicon: &Lexicon, clause: &Clause, crew: &Crew, trips: &[Trip]) -> bool {
    /// A longer search for each clause would take the square of the time.
    const MOST_TRIPS: usize = 200;
    let named_place = |token: &Token| if let Token::Place(place) = *token { Some(place) } else { None };
    let Some(place) = clause.tokens.iter().find_map(named_place) else { return false };
    crew.iter().any(|(who, _)| {
        let Who::One(entity) = who else { return false };
        match trips.iter().rev().take(MOST_TRIPS).find(|trip| trip.crew.count(who) > 0) {
            Some(trip) => trip.way.to.is_some_and(|to| to != place),
            None => trips.len() <= MOST_TRIPS && lexicon.scenario.game.cast.entities[entity].start != place,
        }
    })
}
