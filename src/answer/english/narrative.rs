//! Follows a plan from clause to clause: who is aboard, and whether a crossing is new or told again.
//!
//! In the step "**Return with the goat:** he drops the wolf, picks up the goat and rows it back", the title gives
//! a trip back with the goat. The goat is then loaded, "it" is the goat, and the second trip has the same heading
//! and crew as the first, so the step is one crossing.

use std::collections::BTreeSet;

use super::clause::{self, Clause, Link};
use super::meaning::{self, Certainty, Meaning, Travel};
use super::parts::{Heading, Party, Way};
use super::passengers;
use super::referents::Referents;
use super::remarks::{self, Hint, Remark};
use super::trip::{Rower, Source, Trip};
use crate::answer::crew::{Crew, Who};
use crate::answer::doubt::Doubt;
use crate::answer::lexicon::Lexicon;
use crate::answer::limits::LONGEST_LINE;
use crate::answer::notation::{self, Noted};
use crate::answer::tokens::{Style, Token, tokens};
use crate::answer::vocabulary::Word;

/// What became of one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Step {
    pub trips: usize,
    /// Whether a clause of it was understood, though it may move nobody.
    pub is_understood: bool,
    pub has_names: bool,
    pub doubt: Option<Doubt>,
}

pub struct Narrative<'a> {
    lexicon: &'a Lexicon<'a>,
    pub trips: Vec<Trip>,
    pub steps: Vec<Step>,
    pub remarks: Vec<Remark>,
    /// Those who have been loaded since the last crossing.
    aboard: Crew,
    /// Those whom the last crossing was made to fetch.
    fetched: Crew,
    /// Whether anybody has been loaded or unloaded since the last crossing.
    has_load_changed: bool,
    referents: Referents,
    /// The way that the step's title gives.
    title: Option<Way>,
    /// Whether the first part of the step is set off as a title, by a colon or by a line of its own.
    has_title: bool,
    /// The index of the sentence in hand, or of the part after a colon, within the step.
    part: usize,
}

impl<'a> Narrative<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>) -> Self {
        let (trips, steps, remarks, aboard, fetched, title, has_title, part) = Default::default();
        let referents = Referents::new(lexicon.sole_rower);
        Self {
            lexicon,
            trips,
            steps,
            remarks,
            aboard,
            fetched,
            has_load_changed: false,
            referents,
            title,
            has_title,
            part,
        }
    }

    /// Starts afresh, as if the latest step had said nothing.
    pub fn forget(&mut self) {
        *self.step() = Step::default();
        (self.trips, self.remarks, self.aboard, self.fetched) = Default::default();
    }

    /// Whether somebody is left waiting for a crossing that is never told.
    pub fn has_loose_end(&self) -> bool {
        !self.aboard.is_empty() || !self.fetched.is_empty()
    }

    /// The heading of the crossing with this index, where a raft can only shuttle.
    pub fn turn(&self, index: usize) -> Option<Heading> {
        self.lexicon.home.map(|_| if index.is_multiple_of(2) { Heading::Over } else { Heading::Back })
    }

    fn step(&mut self) -> &mut Step {
        self.steps.last_mut().expect("a step has begun")
    }

    fn trips_of_step(&self) -> usize {
        self.steps.last().map_or(0, |step| step.trips)
    }

    /// A step that is one crossing, and has been read already.
    pub fn add_step(&mut self, crossing: Noted) {
        self.steps.push(Step::default());
        self.note(crossing);
    }

    pub fn read_step<'t>(&mut self, lines: impl IntoIterator<Item = &'t str>) {
        self.steps.push(Step::default());
        (self.title, self.has_title, self.part) = (None, false, 0);
        let (lexicon, mut bare_names, mut title_doubt, mut passengers) =
            (self.lexicon, None, None, Vec::new());
        for (index, line) in lexicon.while_in_time(lines).enumerate() {
            if index == 1 && self.part == 1 {
                // A title such as "Send the first pair" leaves the crew to the lines under it.
                self.has_title = true;
                title_doubt =
                    self.step().doubt.take_if(|doubt| matches!(doubt, Doubt::NoCrew | Doubt::OpenNumber));
            }
            let noted = notation::read(lexicon, line);
            // A line in a notation has no English in it, unless in brackets.
            let has_english = line.len() <= LONGEST_LINE && (noted.is_none() || line.contains(['(', '[']));
            let english = if has_english { tokens(lexicon, line, Style::English) } else { Vec::new() };
            passengers.extend(passengers::in_remarks(lexicon, &english));
            match noted {
                Some(noted) if noted.arrow.is_some() && (noted.has_crew || self.part == 0) => {
                    self.note(noted)
                }
                // Names alone may be a title, or who is left.
                Some(noted) if self.part == 0 => bare_names = Some(noted),
                _ if line.len() > LONGEST_LINE => self.step().doubt = Some(Doubt::NotUnderstood),
                _ => {
                    for sentence in clause::sentences(english) {
                        let told = self.trips.len();
                        let in_fragments = self.read_sentence(&sentence);
                        // A whole plan on one line is one step, in whose other crossings they may well be.
                        if self.leaves_out(&in_fragments, self.trips.len().saturating_sub(told)) {
                            self.step().doubt.get_or_insert(Doubt::NoCrew);
                        }
                        passengers.extend(in_fragments);
                    }
                    continue;
                }
            }
            self.part += 1;
        }
        if self.trips_of_step() == 0 {
            self.step().doubt = self.step().doubt.or(title_doubt);
        }
        let is_trip_back = self.title.as_ref().is_some_and(|way| way.heading == Some(Heading::Back));
        match (self.trips_of_step(), bare_names) {
            (0, Some(noted)) => self.note(noted),
            (0, None) if is_trip_back => {
                self.push(self.trip(Crew::default(), self.title.clone().unwrap_or_default()))
            }
            _ => {}
        }
        if self.leaves_out(&passengers, self.trips_of_step()) {
            self.step().doubt.get_or_insert(Doubt::NoCrew);
        }
    }

    /// Whether one of these passengers is in none of the `latest` crossings, if any, and does not wait for the next.
    fn leaves_out(&self, passengers: &[Who], latest: usize) -> bool {
        let trips = &self.trips[self.trips.len() - latest..];
        let crews = trips.iter().map(|trip| &trip.crew).chain([&self.aboard, &self.fetched]);
        let rower = self.lexicon.sole_rower.map(Who::One);
        let carried: BTreeSet<Who> = crews.flat_map(Crew::iter).map(|(who, _)| who).chain(rower).collect();
        !trips.is_empty() && passengers.iter().any(|who| !carried.contains(who))
    }

    fn trip(&self, crew: Crew, way: Way) -> Trip {
        Trip {
            crew,
            way,
            from: None,
            arrow: None,
            unknown_names: Vec::new(),
            is_alone: false,
            rower: Rower::Implied,
            step: self.steps.len() - 1,
            source: Source::English(Certainty::Told),
            part: self.part,
        }
    }

    fn note(&mut self, Noted { crew, unknown_names, arrow, from, to, is_alone, .. }: Noted) {
        self.referents.topic = crew.clone();
        let trip = self.trip(crew, Way { to, is_given: true, ..Way::default() });
        self.push(Trip { from, arrow, unknown_names, is_alone, source: Source::Notation, ..trip });
    }

    fn push(&mut self, trip: Trip) {
        self.trips.push(trip);
        self.has_load_changed = false;
        let step = self.step();
        (step.trips, step.is_understood) = (step.trips + 1, true);
    }

    pub fn pop(&mut self) {
        if let Some(trip) = self.trips.pop() {
            self.steps[trip.step].trips -= 1;
        }
    }

    /// Returns those whom the sentence names in fragments beside a crossing, and who may thus be in its crew.
    fn read_sentence(&mut self, sentence: &[Token]) -> Vec<Who> {
        let (mut in_fragments, mut has_crossing) = (Vec::new(), false);
        self.referents.subject = Crew::default();
        let (mut follows_loose_names, mut has_sequel) = (false, false);
        let clauses = clause::clauses(sentence);
        for clause in &clauses {
            if clause.link == Link::Colon {
                self.has_title |= self.part == 0;
                self.part += 1;
            }
            self.step().has_names |= clause.has_names();
            let meaning = meaning::of(self.lexicon, clause);
            match meaning {
                Ok(Meaning::Travel(_)) => (has_crossing, has_sequel) = (true, false),
                Ok(Meaning::NotUnderstood | Meaning::Names(_)) => {
                    in_fragments.extend(passengers::in_fragment(clause))
                }
                Ok(Meaning::Remark(_)) => has_sequel |= remarks::may_carry_on(clause),
                _ => {}
            }
            // In "Ann, holding the lamp, and Bob cross", Ann would be lost.
            let has_subject = matches!(meaning, Ok(Meaning::Travel(Travel { subject: Party::Named(_), .. })));
            let loses_names = follows_loose_names && clause.link == Link::And && has_subject;
            follows_loose_names = match meaning {
                Ok(Meaning::NotUnderstood | Meaning::Names(_)) => follows_loose_names || clause.has_names(),
                Ok(Meaning::Remark(Party::Absent)) => follows_loose_names,
                _ => false,
            };
            let followed = meaning.and_then(|meaning| self.follow(clause, meaning));
            if let Some(doubt) = followed.err().or(loses_names.then_some(Doubt::NoCrew)) {
                self.step().doubt.get_or_insert(doubt);
            }
            self.referents.notice_topic(clause);
        }
        let trips_before = self.trips.len();
        let hint = if has_crossing {
            has_sequel.then_some(Hint::Sequel)
        } else {
            Hint::of(self.lexicon, sentence, &clauses)
        };
        if let Some(hint) = hint.filter(|_| trips_before > 0) {
            self.remarks.push(Remark { step: self.steps.len() - 1, trips_before, hint });
        }
        // A condition or a list of who is where is understood by being passed over.
        let is_passed_over = sentence
            .iter()
            .any(|token| matches!(token, Token::Word(Word::If | Word::Side) | Token::Place(_)));
        self.step().is_understood |= is_passed_over;
        self.part += 1;
        if has_crossing { in_fragments } else { Vec::new() }
    }

    /// Whom a party stands for, or nobody if that is not known.
    fn named(&self, party: &Party) -> Crew {
        self.referents.resolve(party, self.trips.last()).unwrap_or_default()
    }

    fn follow(&mut self, clause: &Clause, meaning: Meaning) -> Result<(), Doubt> {
        self.step().is_understood |= !matches!(meaning, Meaning::NotUnderstood | Meaning::Names(_));
        self.has_load_changed |= matches!(meaning, Meaning::Load { .. } | Meaning::Unload { .. });
        match meaning {
            Meaning::Travel(travel) => return self.travel(clause, travel),
            Meaning::Load { by, whom } => {
                self.referents.notice_subject(&by);
                let crew = self.named(&whom);
                let waiting = if clause.link == Link::Purpose { &mut self.fetched } else { &mut self.aboard };
                waiting.join(&crew.beyond(waiting));
            }
            Meaning::Unload { by, whom } => {
                self.referents.notice_subject(&by);
                let crew = self.named(&whom);
                self.aboard.remove(&crew);
                if self.lexicon.home.is_none()
                    && remarks::hides_a_crossing(self.lexicon, clause, &crew, &self.trips)
                {
                    return Err(Doubt::NotUnderstood);
                }
            }
            Meaning::Names(party) => {
                let crew = self.named(&party);
                let awaits_crew = |trip: &&mut Trip| {
                    trip.part + 1 == self.part && trip.step + 1 == self.steps.len() && trip.crew.is_empty()
                };
                let is_first = self.trips_of_step() == 0;
                match (clause.link, self.trips.last_mut().filter(awaits_crew), &self.title) {
                    // "Return: Ann", "Forward trip: Ann, Bob".
                    (Link::Colon, Some(trip), _) if !trip.is_alone => trip.crew = crew,
                    (Link::Colon, None, Some(way)) if is_first => self.push(self.trip(crew, way.clone())),
                    _ => self.referents.subject = crew,
                }
            }
            Meaning::Remark(subject) if clause.link != Link::Relative => {
                self.referents.notice_subject(&subject)
            }
            Meaning::Remark(_) | Meaning::NotUnderstood => {}
        }
        Ok(())
    }

    /// In "Ann and Bob to the island, then on to the pier", the second crossing has the crew of the first.
    fn onward(&self, link: Link, travel: &Travel) -> Option<Trip> {
        let last =
            self.trips.last().filter(|last| last.step + 1 == self.steps.len() && last.part == self.part)?;
        let goes_on = travel.certainty == Certainty::Title
            && matches!(link, Link::Plain | Link::And)
            && self.lexicon.home.is_none()
            && last.way.to.zip(travel.way.to).is_some_and(|(first, second)| first != second);
        goes_on.then(|| Trip { way: travel.way.clone(), from: None, arrow: None, ..last.clone() })
    }

    fn travel(&mut self, clause: &Clause, travel: Travel) -> Result<(), Doubt> {
        let link = clause.link;
        if let Some(onward) = self.onward(link, &travel) {
            // "Halfway to the pier" and "on the way to the pier" say where the first crossing ends.
            let says_more = |token: &Token| matches!(token, Token::Unknown(_) | Token::Word(Word::Trip));
            if self.has_load_changed || clause.tokens.iter().any(says_more) {
                return Err(Doubt::NotUnderstood);
            }
            self.push(onward);
            return Ok(());
        }
        if travel.certainty == Certainty::Title {
            // "Return trip with a passenger" does not say enough to stand for its step.
            if travel.company == Party::Absent {
                self.title.get_or_insert(travel.way);
            }
            return Ok(());
        }
        let crew = self.referents.crew_of(link, &travel, self.trips.last(), self.steps.len() - 1)?;
        // "Two can cross at a time" names nobody, and is a rule.
        let is_rule = travel.certainty == Certainty::Foreseen
            && self.lexicon.sole_rower.is_none()
            && self.trips.is_empty();
        if (travel.certainty == Certainty::MayBeLoading || is_rule) && crew.is_empty() {
            return Ok(());
        }
        if crew.is_empty() && self.may_mean_more_than_aboard(&travel.subject) {
            return Err(Doubt::NoCrew);
        }
        let trip = Trip {
            is_alone: travel.is_alone,
            rower: self.referents.rower_in(&travel),
            source: Source::English(travel.certainty),
            ..self.trip(crew, travel.way.clone())
        };
        let trip = self.with_those_aboard(trip)?;
        self.add(link, trip, travel.may_add_to_last);
        self.fetched = self.named(&travel.fetched);
        Ok(())
    }

    /// In "Ann picks up Bob and they cross", the subject stands for more than those who were loaded.
    fn may_mean_more_than_aboard(&self, subject: &Party) -> bool {
        self.lexicon.sole_rower.is_none()
            && !self.aboard.is_empty()
            && matches!(subject, Party::They | Party::Some(_) | Party::Unknown)
            && (self.aboard.size() == 1 || !self.referents.subject.is_within(&self.aboard))
    }

    /// Adds those who were loaded or fetched before a crossing to its crew. They must agree with whom it names.
    fn with_those_aboard(&mut self, mut trip: Trip) -> Result<Trip, Doubt> {
        let (aboard, fetched) = (std::mem::take(&mut self.aboard), std::mem::take(&mut self.fetched));
        let has_sole_rower = self.lexicon.sole_rower.is_some();
        if aboard.is_within(&trip.crew) {
            if trip.crew.is_empty()
                && !trip.is_alone
                && has_sole_rower
                && trip.way.heading != Some(Heading::Back)
            {
                trip.crew = fetched;
            }
        } else if trip.is_alone || (has_sole_rower && !trip.crew.is_empty()) {
            return Err(Doubt::Loading);
        } else {
            trip.crew.join(&aboard.beyond(&trip.crew));
        }
        Ok(trip)
    }

    /// Adds a crossing, unless it is one that has been told already.
    fn add(&mut self, link: Link, trip: Trip, may_add_to_last: bool) {
        // "He can now row back", at the end of one step, gives way to the next step's own telling.
        let was_foreseen = self.trips.last().is_some_and(|last| {
            last.is_foreseen()
                && last.step != trip.step
                && self.steps[last.step].trips > 1
                && last.could_go_as(&trip)
        });
        if was_foreseen {
            self.pop();
        }
        let is_last_again = !was_foreseen && self.is_last_again(link, &trip, may_add_to_last);
        match if is_last_again { Some(self.trips.len() - 1) } else { self.told_in_title(&trip) } {
            Some(index) => self.trips[index].absorb(trip),
            None => self.push(trip),
        }
    }

    fn is_last_again(&self, link: Link, trip: &Trip, may_add_to_last: bool) -> bool {
        let Some(last) = self.trips.last() else { return false };
        let is_in_step = last.step == trip.step;
        let turn = self.turn(self.trips.len() - 1);
        let is_on_its_turn = trip.way.heading.zip(turn).is_none_or(|(heading, turn)| heading == turn);
        if last.source == Source::English(Certainty::MayBeLoading) {
            // "Takes the goat and rows across."
            let says_no_more = trip.crew.is_empty() && !trip.is_alone;
            let is_same = last.crew.is_within(&trip.crew) && (is_in_step || last.crew == trip.crew);
            return is_on_its_turn && trip.way.is_given && (says_no_more || is_same);
        }
        let adds_to_it = may_add_to_last
            && is_in_step
            && last.part == trip.part
            && last.could_go_as(trip)
            && !last.is_alone;
        adds_to_it || ((is_in_step || link == Link::After) && is_on_its_turn && last.is_retold_by(trip))
    }

    /// A title such as "Wolf over, goat back" is told again from its start. Returns the index of the crossing.
    fn told_in_title(&self, trip: &Trip) -> Option<usize> {
        let first = self.trips.len() - self.trips_of_step();
        let is_under_title = self.has_title && self.trips.last()?.part == 0;
        let is_same = |earlier: &Trip| earlier.way.heading == trip.way.heading && earlier.crew == trip.crew;
        let found = self.trips[first..].iter().take(3).position(is_same);
        found.filter(|_| is_under_title && trip.way.heading.is_some()).map(|index| first + index)
    }
}
