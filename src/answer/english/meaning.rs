//! What one clause does: it tells of a crossing, loads or unloads the raft, or moves nobody.
//!
//! The verb need not be known. "She punts the goat to the quay" is a crossing because it has a way, and the
//! goat is in the crew because no word such as "to" or "without" stands before it.

use super::clause::{Clause, Link, ends_with_causing};
use super::parts::{Heading, Parts, Party, Way};
use crate::answer::doubt::Doubt;
use crate::answer::lexicon::Lexicon;
use crate::answer::pieces::Mark;
use crate::answer::tokens::Token;
use crate::answer::vocabulary::{Form, Verb, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Certainty {
    Told,
    /// "takes the goat", with no way: a crossing, or only loading.
    MayBeLoading,
    /// "can now row back": the next step may tell it again.
    Foreseen,
    /// "Return trip": it says which way the step goes.
    Title,
}

#[derive(Clone, Debug)]
pub struct Travel {
    pub subject: Party,
    /// Whether the subject moves by itself, as in "the goat goes back" and not in "the goat is taken back".
    pub is_active: bool,
    /// Whether the subject of the sentence goes along where the clause has none.
    pub takes_subject: bool,
    pub cargo: Party,
    pub company: Party,
    /// Whether it may say more of the crossing just told: "…, taking the goat", "…and takes the goat with him".
    pub may_add_to_last: bool,
    /// Whom the crossing is made to fetch.
    pub fetched: Party,
    pub is_alone: bool,
    pub way: Way,
    pub certainty: Certainty,
}

#[derive(Debug)]
pub enum Meaning {
    Travel(Travel),
    Load {
        by: Party,
        whom: Party,
    },
    Unload {
        by: Party,
        whom: Party,
    },
    /// Names and nothing else.
    Names(Party),
    /// It is understood, and moves nobody. It has this subject.
    Remark(Party),
    NotUnderstood,
}

/// The verb that says what happens.
#[derive(Clone, Copy)]
struct Predicate {
    index: usize,
    verb: Verb,
    form: Form,
    /// The verb that gave way to it, as "has" does in "has to row".
    helper: Option<Verb>,
}

impl Predicate {
    fn of(clause: &Clause) -> Option<Self> {
        let mut found: Option<Self> = None;
        for (index, token) in clause.tokens.iter().enumerate() {
            let &Token::Word(Word::Verb(verb, form)) = token else { continue };
            let gives_way = found.is_none_or(|found| match found.verb {
                Verb::Begin | Verb::Have => true,
                // "Is taken" and "is to take", but not "is safe to cross".
                Verb::Be => matches!(clause.tokens[found.index + 1..index], [] | [Token::Word(Word::To)]),
                Verb::Rest => {
                    ends_with_causing(&clause.tokens[..=found.index])
                        && matches!(
                            clause.tokens[found.index + 1..index],
                            [Token::Names(_) | Token::Number(_)]
                        )
                }
                _ => false,
            });
            if gives_way {
                found = Some(Self { index, verb, form, helper: found.map(|found| found.verb) });
            }
        }
        found
    }

    fn follows_to(self, clause: &Clause) -> bool {
        clause.tokens[..self.index].last() == Some(&Token::Word(Word::To))
    }
}

/// What a clause is: a crossing, told this certainly, or something else.
enum Sort {
    Crossing(Certainty),
    Other(Meaning),
}

impl Parts {
    fn remark(&self) -> Sort {
        Sort::Other(Meaning::Remark(self.subject.clone()))
    }

    /// The agent and the one who is handled. With no object, that is the subject: "the goat climbs in".
    fn handling(&self) -> (Party, Party) {
        match &self.object {
            Party::Absent => (Party::Absent, self.subject.clone()),
            object => (self.subject.clone(), object.clone()),
        }
    }

    fn loading(&self) -> Sort {
        let (by, whom) = self.handling();
        Sort::Other(Meaning::Load { by, whom })
    }

    fn unloading(&self) -> Sort {
        let (by, whom) = self.handling();
        Sort::Other(Meaning::Unload { by, whom })
    }
}

fn sort_by_verb(clause: &Clause, predicate: Predicate, parts: &Parts) -> Sort {
    let (has_way, has_heading) = (parts.way.is_given, parts.way.heading.is_some());
    // "All have crossed" and "they have all crossed", but not "has to cross" or "have the monk cross".
    let follows_have = matches!(
        clause.tokens[..predicate.index],
        [.., Token::Word(Word::Verb(Verb::Have | Verb::Be, _))]
            | [_, .., Token::Word(Word::Verb(Verb::Have, _)), Token::Word(Word::Everyone | Word::They)]
    );
    let is_perfect = predicate.helper == Some(Verb::Have)
        && predicate.form == Form::Finite
        && follows_have
        && (parts.object == Party::Absent || (predicate.verb == Verb::Cross && clause.has(Word::Everyone)));
    // "This takes 3 minutes", "it brings the total to 14", "time taken: 3".
    let is_of_time = (parts.subject == Party::It
        && (parts.has_duration || parts.object == Party::Unknown || !has_way))
        || (!clause.has_names() && clause.tokens[..predicate.index].contains(&Token::Word(Word::Time)));
    let is_last_word_trip = matches!(parts.subject, Party::Named(_))
        && clause.tokens[predicate.index + 1..] == [Token::Word(Word::Trip)];
    let is_in_company = matches!(parts.company, Party::Named(_))
        && predicate.form == Form::Finite
        && !matches!(parts.subject, Party::It | Party::Unknown);
    match predicate.verb {
        // "Makes the trip back", "Ann and Bob make the last crossing", "makes one more trip with the goat".
        Verb::Rest
            if clause.has(Word::Trip)
                && (has_heading || is_last_word_trip || is_in_company)
                && !parts.has_duration =>
        {
            Sort::Crossing(Certainty::Told)
        }
        Verb::Be | Verb::Rest | Verb::Have => parts.remark(),
        Verb::Begin if has_way => Sort::Crossing(Certainty::Told),
        // "Starts with the goat."
        Verb::Begin if matches!(parts.company, Party::Named(_)) => Sort::Crossing(Certainty::MayBeLoading),
        Verb::Begin => Sort::Other(Meaning::NotUnderstood),
        _ if is_perfect || is_of_time => Sort::Other(Meaning::Remark(Party::Absent)),
        // "Everyone gets across."
        Verb::Get if clause.has(Word::Everyone) => parts.remark(),
        // "With the farmer rowing."
        Verb::Go
            if predicate.form == Form::Gerund
                && !has_way
                && !parts.is_alone
                && predicate.helper.is_none() =>
        {
            parts.remark()
        }
        Verb::Unload => parts.unloading(),
        Verb::Put if parts.boards => parts.loading(),
        Verb::Put if !has_heading => parts.unloading(),
        Verb::Swap => {
            let whom = if parts.wanted == Party::Absent { &parts.company } else { &parts.wanted };
            Sort::Other(Meaning::Load { by: Party::Absent, whom: whom.clone() })
        }
        // "Gets out", "gets off".
        Verb::Get if !has_heading && clause.has(Word::Apart) && parts.object == Party::Absent => {
            parts.unloading()
        }
        Verb::Get | Verb::Load if !has_heading => parts.loading(),
        Verb::Carry | Verb::Send if parts.has_duration && !matches!(parts.object, Party::Named(_)) => {
            parts.remark()
        }
        Verb::Carry | Verb::Send if has_way => Sort::Crossing(Certainty::Told),
        // "Takes the torch."
        Verb::Carry if parts.moves_gear && [&parts.company, &parts.object] == [&Party::Absent; 2] => {
            parts.remark()
        }
        Verb::Carry | Verb::Send if parts.boards => parts.loading(),
        Verb::Carry | Verb::Send => Sort::Crossing(Certainty::MayBeLoading),
        Verb::Cross | Verb::Return | Verb::Go | Verb::Get | Verb::Load | Verb::Put => {
            Sort::Crossing(Certainty::Told)
        }
    }
}

/// For a clause whose verb is not known, or that has none.
fn sort_by_way(clause: &Clause, parts: &Parts) -> Sort {
    if clause.has_arrow_between_names() {
        return Sort::Other(Meaning::NotUnderstood);
    }
    if parts.way.is_given && (clause.has_names() || !clause.has(Word::Time)) {
        let has_somebody =
            clause.has_names() || parts.is_alone || !matches!(parts.subject, Party::Absent | Party::Unknown);
        let is_order = parts.way.heading == Some(Heading::Back) && !clause.has(Word::Trip);
        return Sort::Crossing(if has_somebody || is_order { Certainty::Told } else { Certainty::Title });
    }
    match clause.tokens[..] {
        _ if parts.boards && clause.has_names() => parts.loading(),
        [Token::Names(_) | Token::Word(Word::Alone)]
        | [Token::Names(_), Token::Word(Word::Alone | Word::Person)] => {
            Sort::Other(Meaning::Names(parts.subject.clone()))
        }
        _ => Sort::Other(Meaning::NotUnderstood),
    }
}

/// Adds the heading that the verb or the destination implies.
fn complete_way(lexicon: &Lexicon, clause: &Clause, verb: Option<Verb>, parts: &mut Parts) {
    match verb {
        // "Returns to the other side" is said of either way.
        Some(Verb::Return) if parts.way.heading.is_some() || !clause.has(Word::OtherSide) => {
            parts.head(Heading::Back)
        }
        Some(Verb::Cross) if parts.way.heading.is_none() && !clause.has(Word::Back) => {
            parts.head(Heading::Over)
        }
        _ => {}
    }
    if let Some((to, home)) = parts.way.to.zip(lexicon.home) {
        parts.way.heading = Some(if to == home { Heading::Back } else { Heading::Over });
    }
}

/// The way that a clause speaks of, though it is not read as a crossing: "the goat has come back".
pub fn way_of(lexicon: &Lexicon, clause: &Clause) -> Option<Way> {
    let mut parts = Parts::of(&clause.tokens, None);
    complete_way(lexicon, clause, clause.verbs().next_back(), &mut parts);
    parts.way.is_given.then_some(parts.way)
}

/// A reason, or what would or does not happen.
pub fn states_nothing(clause: &Clause) -> bool {
    // "Nobody can fetch him yet."
    let is_denied = matches!(clause.tokens[..], [Token::Word(Word::Alone), Token::Word(Word::Modal), ..]);
    clause.link == Link::Aside || clause.has(Word::Unreal) || is_denied
}

fn travel(
    lexicon: &Lexicon,
    clause: &Clause,
    predicate: Option<Predicate>,
    mut parts: Parts,
    certainty: Certainty,
) -> Travel {
    let verb = predicate.map(|predicate| predicate.verb);
    complete_way(lexicon, clause, verb, &mut parts);
    let moves_itself = matches!(verb, Some(Verb::Cross | Verb::Go | Verb::Return));
    // What one crosses or rows is the river or the boat, however it is called.
    let is_scenery = (moves_itself || matches!(verb, None | Some(Verb::Rest)))
        && matches!(parts.object, Party::Unknown | Party::Some(_));
    let is_called_for = clause.has(Word::Modal)
        || clause.link == Link::Purpose
        || predicate.is_some_and(|predicate| {
            predicate.helper.is_some_and(|helper| helper != Verb::Begin) && predicate.follows_to(clause)
        });
    Travel {
        is_active: moves_itself && predicate.is_some_and(|predicate| predicate.helper != Some(Verb::Be)),
        may_add_to_last: predicate
            .is_some_and(|predicate| predicate.index == 0 && predicate.form == Form::Gerund)
            || (certainty == Certainty::MayBeLoading && parts.company == Party::He),
        takes_subject: verb != Some(Verb::Send) || parts.object == Party::Absent,
        subject: parts.subject,
        cargo: if is_scenery { Party::Absent } else { parts.object },
        company: parts.company,
        fetched: parts.wanted,
        is_alone: parts.is_alone,
        way: parts.way,
        certainty: if is_called_for && certainty == Certainty::Told {
            Certainty::Foreseen
        } else {
            certainty
        },
    }
}

pub fn of(lexicon: &Lexicon, clause: &Clause) -> Result<Meaning, Doubt> {
    if states_nothing(clause) {
        return Ok(Meaning::Remark(Party::Absent));
    }
    if clause.has(Word::Repeat) {
        return Err(Doubt::Repeats);
    }
    let predicate = Predicate::of(clause);
    let parts = Parts::of(&clause.tokens, predicate.map(|predicate| predicate.index));
    match predicate
        .map_or_else(|| sort_by_way(clause, &parts), |predicate| sort_by_verb(clause, predicate, &parts))
    {
        Sort::Other(Meaning::Load { .. }) if parts.has_open_number => Err(Doubt::OpenNumber),
        Sort::Other(meaning) => Ok(meaning),
        _ if clause.has(Word::Or) || clause.tokens.contains(&Token::Mark(Mark::Slash)) => Err(Doubt::Choice),
        _ if parts.has_second_destination && lexicon.home.is_none() => Err(Doubt::NotUnderstood),
        _ if clause.has(Word::Everyone) || parts.has_open_number => Err(Doubt::OpenNumber),
        Sort::Crossing(certainty) => {
            Ok(Meaning::Travel(travel(lexicon, clause, predicate, parts, certainty)))
        }
    }
}
