//! Whom the pronouns and the missing subjects of a text stand for.
//!
//! In "Ann picks up the goat and rows it over", the second clause has Ann as its subject, and "it" is the goat.

use super::clause::{Clause, Link};
use super::meaning::Travel;
use super::parts::{Heading, Party};
use super::trip::{Rower, Trip};
use crate::answer::crew::{Crew, Who};
use crate::answer::doubt::Doubt;
use crate::answer::tokens::Token;
use crate::answer::vocabulary::Word;
use crate::game::EntityId;

#[derive(Default)]
pub struct Referents {
    sole_rower: Option<EntityId>,
    /// Whom "it" or "they" would mean.
    pub topic: Crew,
    /// The subject of the sentence so far.
    pub subject: Crew,
    /// Whom "he" or "she" would mean.
    last_subject: Crew,
}

impl Referents {
    pub fn new(sole_rower: Option<EntityId>) -> Self {
        Self { sole_rower, ..Self::default() }
    }

    /// "It" is whoever was last handled, and "who" whoever was last named.
    pub fn notice_topic(&mut self, clause: &Clause) {
        let mut named = clause.tokens.iter().filter_map(|token| match token {
            Token::Names(mentions) => {
                Crew::of(mentions).map(|crew| self.without_rower(crew)).filter(|crew| !crew.is_empty())
            }
            _ => None,
        });
        let is_swap = clause.has(Word::For);
        let topic = if self.sole_rower.is_some() && !is_swap { named.next() } else { named.next_back() };
        if let Some(topic) = topic.filter(|_| clause.link != Link::Aside || self.topic.is_empty()) {
            self.topic = topic;
        }
    }

    fn without_rower(&self, mut crew: Crew) -> Crew {
        self.sole_rower.into_iter().for_each(|rower| crew.forget(Who::One(rower)));
        crew
    }

    /// Whom a party stands for, less a sole rower; `None` if that is not known. `last` is the latest
    /// crossing, whose family a bare number counts: "two cannibals cross, and one returns".
    pub fn resolve(&self, party: &Party, last: Option<&Trip>) -> Option<Crew> {
        let has_sole_rower = self.sole_rower.is_some();
        match party {
            Party::Absent => Some(Crew::default()),
            Party::Named(crew) => Some(self.without_rower(crew.clone())),
            Party::He | Party::Narrator if has_sole_rower => Some(Crew::default()),
            Party::He => Some(self.last_subject.clone()).filter(|crew| crew.size() == 1),
            Party::It if has_sole_rower => Some(self.topic.clone()).filter(|crew| crew.size() == 1),
            // With several rowers, "it" is the torch or the boat.
            Party::It => Some(Crew::default()),
            Party::They => Some(self.topic.clone()).filter(|crew| has_sole_rower || crew.size() > 1),
            Party::Some(count) => match last?.crew.iter().collect::<Vec<_>>()[..] {
                [(who @ Who::AnyOf(_), _)] => {
                    let mut crew = Crew::default();
                    crew.add(who, *count);
                    Some(crew)
                }
                _ => None,
            },
            Party::Narrator | Party::Unknown => None,
        }
    }

    pub fn notice_subject(&mut self, subject: &Party) {
        if let Some(crew) =
            self.resolve(subject, None).filter(|_| matches!(subject, Party::Named(_) | Party::He))
        {
            (self.subject, self.last_subject) = (crew.clone(), crew);
        }
    }

    /// The crew that a clause names. It is empty where the clause leaves that to others. `step` is the index of
    /// the clause's step.
    pub fn crew_of(
        &mut self,
        link: Link,
        travel: &Travel,
        last: Option<&Trip>,
        step: usize,
    ) -> Result<Crew, Doubt> {
        let follows_trip_of_step = last.is_some_and(|last| last.step == step);
        let others = self.resolve(&travel.cargo, last).zip(self.resolve(&travel.company, last));
        let (mut crew, company) = others.ok_or(Doubt::NoCrew)?;
        if self.sole_rower.is_some() {
            // "Takes the hen across to be with the wolf."
            if !crew.is_empty() && !company.is_empty() && travel.way.is_given {
                return Err(Doubt::NoCrew);
            }
            crew.join(&company);
            if matches!(travel.subject, Party::Named(_)) {
                crew.join(&self.resolve(&travel.subject, last).unwrap_or_default());
            }
            return Ok(crew);
        }
        let subject = match (&travel.subject, link) {
            (Party::Absent, Link::Relative) => self.topic.clone(),
            (Party::Absent, _) if travel.takes_subject => self.subject.clone(),
            (Party::They, _) if follows_trip_of_step && travel.way.heading != Some(Heading::Back) => {
                Crew::default()
            }
            (party, _) => match self.resolve(party, last) {
                None if !crew.is_empty() || !company.is_empty() => return Err(Doubt::NoCrew),
                subject => subject.unwrap_or_default(),
            },
        };
        if subject.is_empty() && crew.is_empty() && !company.is_empty() {
            return Err(Doubt::NoCrew);
        }
        if !subject.is_empty() {
            (self.subject, self.last_subject) = (subject.clone(), subject.clone());
        }
        // "With him" names nobody new.
        crew.join(&if travel.company == Party::He { Crew::default() } else { company });
        crew.join(&subject);
        Ok(crew)
    }

    pub fn rower_in(&self, travel: &Travel) -> Rower {
        let (rower, subject) = match (self.sole_rower, &travel.subject) {
            (Some(rower), Party::Named(subject)) => (rower, subject),
            (Some(_), Party::Unknown) => return Rower::Stranger,
            _ => return Rower::Implied,
        };
        match subject.count(Who::One(rower)) {
            0 if travel.is_alone => Rower::Absent,
            0 if travel.is_active && travel.company == Party::Absent => Rower::Unmentioned,
            1 if subject.size() > 1 => Rower::Listed,
            1 => Rower::Subject,
            _ => Rower::Implied,
        }
    }
}
