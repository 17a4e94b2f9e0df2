//! Who does what in one clause, and which way. Each name has the role that the word before it gives.

use crate::answer::crew::Crew;
use crate::answer::pieces::{Arrow, Mark};
use crate::answer::tokens::Token;
use crate::answer::vocabulary::{Verb, Word};
use crate::game::{PlaceId, RaftId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Over,
    Back,
}

/// Somebody in a clause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Party {
    #[default]
    Absent,
    Named(Crew),
    /// "he", "she" or "him".
    He,
    It,
    They,
    /// "one returns".
    Some(usize),
    /// The rower of a puzzle that has only one: "you", "the man".
    Narrator,
    /// Words that name nobody whom the puzzle has, or no definite number.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Way {
    pub heading: Option<Heading>,
    pub to: Option<PlaceId>,
    pub raft: Option<RaftId>,
    /// Whether the clause says that somebody goes somewhere.
    pub is_given: bool,
}

/// The parts of a clause, by the word that each follows.
#[derive(Default)]
pub struct Parts {
    pub subject: Party,
    pub object: Party,
    pub company: Party,
    pub wanted: Party,
    pub is_alone: bool,
    pub boards: bool,
    /// Whether its object is the boat or the torch.
    pub moves_gear: bool,
    /// Whether its object is a time, as in "takes 3 minutes".
    pub has_duration: bool,
    /// Whether it leaves open how many cross, as "the cannibals cross" does.
    pub has_open_number: bool,
    pub way: Way,
    /// "To the pier via the island" may be two crossings.
    pub has_second_destination: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Subject,
    Object,
    Company,
    Wanted,
    Destination,
    /// Where somebody is or was.
    Elsewhere,
}

impl Party {
    fn add(&mut self, other: Self) {
        match (&mut *self, other) {
            (Self::Named(crew), Self::Named(more)) => crew.join(&more),
            (Self::Named(_), _) => {}
            (Self::Absent, other) | (_, other @ Self::Named(_)) => *self = other,
            (Self::Unknown, other @ (Self::He | Self::Narrator)) => *self = other,
            (Self::Some(_), Self::They | Self::Unknown) => *self = Self::Unknown,
            _ => {}
        }
    }
}

impl Parts {
    pub fn head(&mut self, heading: Heading) {
        self.way.is_given = true;
        // "Back across the river" is back.
        if self.way.heading != Some(Heading::Back) {
            self.way.heading = Some(heading);
        }
    }

    /// `verb` is the index of the clause's verb, if it is a known one.
    pub fn of(tokens: &[Token], verb: Option<usize>) -> Self {
        let mut scan =
            Scan { parts: Self::default(), slot: Slot::Subject, tokens, verb, is_to_other_side: false };
        (0..tokens.len()).for_each(|index| scan.take(index));
        if scan.is_to_other_side {
            // "Back to the other side" is said of either way.
            scan.parts.way.heading = (scan.parts.way.heading != Some(Heading::Back)).then_some(Heading::Over);
        }
        scan.parts
    }
}

struct Scan<'a> {
    parts: Parts,
    /// The role of the next name.
    slot: Slot,
    tokens: &'a [Token<'a>],
    verb: Option<usize>,
    is_to_other_side: bool,
}

impl Scan<'_> {
    fn party(&mut self) -> Option<&mut Party> {
        match self.slot {
            Slot::Subject => Some(&mut self.parts.subject),
            Slot::Object => Some(&mut self.parts.object),
            Slot::Company => Some(&mut self.parts.company),
            Slot::Wanted => Some(&mut self.parts.wanted),
            Slot::Destination | Slot::Elsewhere => None,
        }
    }

    fn add(&mut self, party: Party) {
        if let Some(known) = self.party() {
            known.add(party);
        }
    }

    fn take(&mut self, index: usize) {
        let (previous, next) = (self.tokens[..index].last(), self.tokens.get(index + 1));
        match self.tokens[index] {
            _ if Some(index) == self.verb => self.slot = Slot::Object,
            Token::Names(ref mentions) => {
                // "Left → Right Farmer".
                if self.slot == Slot::Destination
                    && matches!(previous, Some(Token::Place(_)))
                    && self.verb.is_none()
                {
                    self.slot = Slot::Object;
                }
                // In "→ pier Ann" it is not known what stands between the arrow and the name.
                self.parts.has_open_number |= self.slot == Slot::Destination
                    && self.verb.is_none()
                    && self.tokens[..index].iter().any(|token| matches!(token, Token::Mark(Mark::Arrow(_))));
                match Crew::of(mentions) {
                    Some(crew) => self.add(Party::Named(crew)),
                    None => self.parts.has_open_number |= self.party().is_some(),
                }
            }
            Token::Place(place) if self.slot == Slot::Destination => {
                self.parts.has_second_destination |=
                    self.parts.way.to.replace(place).is_some_and(|first| first != place);
            }
            Token::Raft(raft) => {
                (self.parts.way.raft, self.parts.moves_gear) = (Some(raft), true);
                self.parts.boards |= previous == Some(&Token::Word(Word::Into));
            }
            Token::Mark(Mark::Arrow(Arrow::Left)) => self.parts.head(Heading::Back),
            Token::Mark(Mark::Arrow(Arrow::Right)) => {
                if self.verb.is_none() && next.is_none() {
                    self.parts.head(Heading::Over);
                }
                self.parts.way.is_given = true;
                self.slot = if index > 0 { Slot::Destination } else { self.slot };
            }
            Token::Number(_)
                if next == Some(&Token::Word(Word::Time)) || previous == Some(&Token::Word(Word::Person)) => {
            }
            // "One of each".
            Token::Number(_)
                if next == Some(&Token::Word(Word::Apart))
                    && !self.tokens.contains(&Token::Word(Word::Them)) =>
            {
                self.add(Party::Unknown);
            }
            Token::Number(number) => {
                self.add(
                    number
                        .whole()
                        .and_then(|count| count.try_into().ok())
                        .map_or(Party::Unknown, Party::Some),
                );
            }
            // An unknown word after the subject is the verb: "Ann shepherds Bob over".
            Token::Unknown(_)
                if self.verb.is_none()
                    && self.slot == Slot::Subject
                    && matches!(self.parts.subject, Party::Named(_)) =>
            {
                self.slot = Slot::Object;
            }
            Token::Unknown(_) => self.add(Party::Unknown),
            Token::Word(word) => self.take_word(word, index),
            Token::Place(_) | Token::Mark(_) => {}
        }
    }

    fn take_word(&mut self, word: Word, index: usize) {
        let next = self.tokens.get(index + 1);
        let is_before_verb = self.verb.is_some_and(|verb| verb > index);
        match word {
            // "Over 17 minutes".
            Word::Over
                if matches!(self.tokens[index + 1..], [Token::Number(_), Token::Word(Word::Time), ..])
                    && self.verb.is_some() => {}
            Word::Over | Word::Back => {
                self.parts.head(if word == Word::Over { Heading::Over } else { Heading::Back });
                // In "rows back  F W C" the names may be cargo, or who is on the bank.
                let carries = self.verb.is_none_or(|verb| {
                    matches!(
                        self.tokens[verb],
                        Token::Word(Word::Verb(Verb::Carry | Verb::Send | Verb::Get, _))
                    )
                });
                let has_place_for_names =
                    self.slot != Slot::Object || (carries && self.parts.object == Party::Absent);
                self.parts.has_open_number |= matches!(next, Some(Token::Names(_))) && !has_place_for_names;
                // "Brings back the goat", but "over the river".
                if !matches!(next, Some(Token::Names(_))) && self.slot != Slot::Subject {
                    self.slot = Slot::Elsewhere;
                }
            }
            Word::To => match next {
                // "Has to row".
                Some(Token::Word(Word::Verb(..))) if is_before_verb => {}
                None
                | Some(
                    Token::Names(_) | Token::Number(_) | Token::Word(Word::Verb(..) | Word::Him | Word::Them),
                ) => {
                    self.slot = Slot::Elsewhere;
                }
                Some(_) => (self.parts.way.is_given, self.slot) = (true, Slot::Destination),
            },
            Word::Near if self.slot == Slot::Destination => self.parts.head(Heading::Back),
            Word::Far if self.slot == Slot::Destination => self.parts.way.heading = Some(Heading::Over),
            Word::OtherSide if self.slot == Slot::Destination => self.is_to_other_side = true,
            // "To the side with the wolf" may say which side, or who comes along.
            Word::With
                if matches!(self.tokens[..index], [.., Token::Word(Word::To), Token::Word(Word::Side)]) =>
            {
                self.parts.has_open_number = true;
            }
            // "With the cabbage still at the pier, …".
            Word::With if index == 0 && self.verb.is_none() && self.tokens.len() > 2 => {
                self.slot = Slot::Elsewhere
            }
            Word::With => self.slot = Slot::Company,
            Word::For => self.slot = Slot::Wanted,
            Word::Into => {
                self.parts.boards |= matches!(next, None | Some(Token::Word(Word::Boat)));
                self.slot = Slot::Elsewhere;
            }
            // "By himself", "drops off the goat", "accompanied by Ann".
            Word::Apart
                if next == Some(&Token::Word(Word::Alone))
                    || self.verb.is_some_and(|verb| verb + 1 == index) => {}
            Word::From | Word::Apart => self.slot = Slot::Elsewhere,
            Word::Alone => self.parts.is_alone = true,
            Word::Boat | Word::Torch => {
                self.parts.moves_gear |= self.slot == Slot::Object;
                // The unknown word was an adjective.
                if let Some(party @ Party::Unknown) = self.party() {
                    *party = Party::Absent;
                }
            }
            Word::Time => self.parts.has_duration |= self.slot == Slot::Object,
            Word::He | Word::Him => self.add(Party::He),
            Word::You => self.add(Party::Narrator),
            Word::It => self.add(Party::It),
            Word::They | Word::Them => self.add(Party::They),
            Word::Everyone | Word::Person | Word::OtherSide => self.add(Party::Unknown),
            _ => {}
        }
    }
}
