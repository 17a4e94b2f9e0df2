//! The [ground rules](Classic::ground_rules) as questions of who is where, which is all that STRIPS can ask.
//!
//! A rule is worked out on a partly known position by interval arithmetic. If that leaves it open, the next
//! entity that it reads is asked about. For "Wolf and Goat and not Farmer", the wolf being away settles
//! it; else the goat is asked about, and then the farmer.

use std::collections::BTreeSet;
use std::rc::Rc;

use hashbrown::HashMap;

use crate::game::{Classic, EntityId, Game, GroundRule, GroundTerm, Interval, PlaceId};
use crate::search::{Meter, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    At(PlaceId),
    /// At neither end of the crossing.
    Elsewhere,
}

/// Where some entities outside the crew are.
pub type Case = Vec<(EntityId, Seen)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Raft,
    Entity(EntityId),
}

/// One question of the chain that checks all the land rules.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub subject: Subject,
    pub place: PlaceId,
    /// What follows if the subject is there, and if it is not.
    pub if_there: Next,
    pub if_away: Next,
}

pub struct Questions {
    pub first: Next,
    pub all: Vec<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// An index into [`Questions::all`].
    Ask(usize),
    Lawful,
    Broken,
}

/// What each entity adds to a count.
type Sum = Rc<[(EntityId, i64)]>;

struct Instance {
    rule: GroundRule<Sum>,
    /// Those who count in it, ascending.
    subjects: Vec<Subject>,
}

pub struct LandRules<'a> {
    game: &'a Game,
    instances: Vec<Instance>,
}

/// What a term can come to, given whether each subject is there, away or not known.
fn range(term: &GroundTerm<Sum>, presence: &impl Fn(Subject) -> Interval) -> Interval {
    let GroundTerm::Sum(addends) = term else { return presence(Subject::Raft) };
    addends.iter().fold(Interval::exactly(0), |sum, &(entity, amount)| {
        sum.plus(presence(Subject::Entity(entity)).times(Interval::exactly(amount.into())))
    })
}

impl Instance {
    fn new(rule: GroundRule<Sum>) -> Self {
        let mut subjects = BTreeSet::new();
        rule.forbidden.each_leaf(&mut |term| match term {
            GroundTerm::Sum(addends) => {
                subjects.extend(addends.iter().map(|&(entity, _)| Subject::Entity(entity)))
            }
            GroundTerm::Raft => subjects.extend([Subject::Raft]),
        });
        Self { rule, subjects: subjects.into_iter().collect() }
    }

    fn entities(&self) -> impl Iterator<Item = EntityId> {
        self.subjects
            .iter()
            .filter_map(|subject| if let Subject::Entity(id) = *subject { Some(id) } else { None })
    }

    /// Whether it is broken, if that is settled.
    fn is_broken(&self, presence: &impl Fn(Subject) -> Interval) -> Option<bool> {
        let value = self.rule.forbidden.range(&|term| range(term, presence));
        let truth = value.map_or(Interval::EITHER, Interval::truth);
        (truth != Interval::EITHER).then_some(truth.least == 1)
    }

    fn work(&self) -> u64 {
        (self.rule.forbidden.size() * (4 + self.subjects.len())) as u64
    }
}

impl<'a> LandRules<'a> {
    pub fn new(classic: &Classic<'a>) -> Self {
        Self {
            game: classic.game,
            instances: classic.ground_rules(|addends| addends.into()).map(Instance::new).collect(),
        }
    }

    /// Disjoint cases that together are exactly the positions in which the crew may land;
    /// [`Stop::Effort`] if there are more than `most`.
    pub fn safe_cases(
        &self,
        crew: &[EntityId],
        ends: [PlaceId; 2],
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Case>, Stop> {
        let game = self.game;
        let mut choices = vec![Seen::At(ends[0]), Seen::At(ends[1])];
        choices.extend((game.places() > 2).then_some(Seen::Elsewhere));
        let (mut safe, mut open) = (Vec::new(), vec![Case::new()]);
        'cases: while let Some(case) = open.pop() {
            let (mut known, mut unknown) = (vec![None; game.cast.entities.len()], None);
            crew.iter().for_each(|&entity| known[entity] = Some(Seen::At(ends[1])));
            case.iter().for_each(|&(entity, seen)| known[entity] = Some(seen));
            for place in ends {
                let presence = |subject| match subject {
                    Subject::Raft => Interval::exactly((place == ends[1]).into()),
                    Subject::Entity(entity) => known[entity]
                        .map_or(Interval::EITHER, |seen| Interval::exactly((seen == Seen::At(place)).into())),
                };
                for instance in self.instances.iter().filter(|instance| instance.rule.scope.covers(place)) {
                    meter.tick(instance.work())?;
                    match instance.is_broken(&presence) {
                        Some(true) => continue 'cases,
                        Some(false) => {}
                        None => {
                            unknown = unknown.or_else(|| instance.entities().find(|&id| known[id].is_none()))
                        }
                    }
                }
            }
            match unknown {
                Some(entity) => {
                    open.extend(choices.iter().map(|&seen| [&case[..], &[(entity, seen)]].concat()))
                }
                None if safe.len() == most => return Err(Stop::Effort),
                None => safe.push(case),
            }
        }
        Ok(safe)
    }

    /// Questions that lead to [`Next::Lawful`] exactly if every land rule holds, and always after as many;
    /// [`Stop::Effort`] if there are more than `most`.
    pub fn questions(&self, most: usize, meter: &mut Meter) -> Result<Questions, Stop> {
        let (mut questions, mut start) = (Vec::new(), Next::Lawful);
        // From the last rule to the first, so that each knows where to go on if it is kept.
        for place in (0..self.game.places()).rev() {
            for instance in self.instances.iter().rev().filter(|instance| instance.rule.scope.covers(place)) {
                let mut diagram = Diagram {
                    instance,
                    place,
                    if_kept: start,
                    questions: &mut questions,
                    known: HashMap::new(),
                    most,
                };
                start = diagram.ask(&mut Vec::new(), meter)?;
            }
        }
        Ok(Questions { first: start, all: questions })
    }
}

/// The questions of one rule at one place, as a quasi-reduced ordered binary decision diagram (Bryant, "Graph-based
/// algorithms for Boolean function manipulation", 1986, has the fully reduced form).
///
/// Answers that leave the rule's terms with the same ranges share what follows, so comparing two counts of ten takes
/// about a hundred questions, not a million. A question is asked even if its answer no longer matters. Every crossing
/// then takes the same number of actions, and a planner that knows no costs still finds the fewest crossings.
struct Diagram<'a> {
    instance: &'a Instance,
    place: PlaceId,
    if_kept: Next,
    questions: &'a mut Vec<Question>,
    /// By the number of answers so far, and the ranges that they leave the terms.
    known: HashMap<(usize, Vec<Interval>), Next>,
    most: usize,
}

impl Diagram<'_> {
    /// `answers` are for the first of the instance's subjects.
    fn ask(&mut self, answers: &mut Vec<bool>, meter: &mut Meter) -> Result<Next, Stop> {
        let (instance, mut ranges) = (self.instance, Vec::new());
        meter.tick(2 * instance.work())?;
        let presence = |subject| {
            let answer = answers.get(instance.subjects.partition_point(|&other| other < subject));
            answer.map_or(Interval::EITHER, |&is_there| Interval::exactly(is_there.into()))
        };
        match instance.is_broken(&presence) {
            Some(true) => return Ok(Next::Broken),
            Some(false) => {}
            None => instance.rule.forbidden.each_leaf(&mut |term| ranges.push(range(term, &presence))),
        }
        let Some(&subject) = instance.subjects.get(answers.len()) else { return Ok(self.if_kept) };
        let key_bytes = size_of_val(&ranges[..]);
        let key = (answers.len(), ranges);
        if let Some(&next) = self.known.get(&key) {
            return Ok(next);
        }
        let mut follow = |is_there| {
            answers.push(is_there);
            let next = self.ask(answers, meter);
            answers.pop();
            next
        };
        let (if_there, if_away) = (follow(true)?, follow(false)?);
        let next = if [if_there, if_away] == [Next::Broken; 2] {
            Next::Broken
        } else {
            self.questions.push(Question { subject, place: self.place, if_there, if_away });
            Next::Ask(self.questions.len() - 1)
        };
        meter.claim(key_bytes + 128)?;
        self.known.insert(key, next);
        if self.questions.len() > self.most { Err(Stop::Effort) } else { Ok(next) }
    }
}
