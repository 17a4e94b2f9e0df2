//! The grammar of one crossing in plain words, which `docs/answers.md` prints in full.
//!
//! ```text
//! step   = [then] {way} [:] [crew | he] [verb [crew]] {way | with crew | alone | again | staying | figures}
//! crew   = member {[, | and] member}
//! member = [the] [count] name [number | × count]
//! ```
//!
//! In `A brings the torch back (1 min)`, the word `A` is tried as a name and as a count. As a count it has no name to
//! count, so one reading is left: the crew `A`, the verb, a crew of gear, a way, and figures.

use super::draft::{Draft, Order, Spelling, agree};
use super::tokens::Word::*;
use super::tokens::{Meaning, Token, Word};
use crate::answer::names::{Names, Spelt, key};
use crate::answer::proposal::{Crew, Proposal, Rower, Stranger, Who};
use crate::game::PlaceId;

pub const VERBS: [Word; 7] = [Go, Cross, Return, Row, Take, Send, Move];
/// What may stand among the numbers of a remark such as `(3 min, total: 14)`.
pub const AROUND_FIGURES: [Word; 11] =
    [Unit, Total, In, And, Comma, Colon, Dash, RightArrow, Open, Close, Stop];
/// What a text is read as. A table or a JSON object gives a crossing in parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Step,
    Origin,
    Destination,
    Raft,
    /// Names and counts, and nothing else.
    Crew,
    Figures,
    /// Those who are at one place, perhaps after its name.
    Bank,
}

/// Reads the tokens with one meaning for each. `None` is a line that does not fit, and `at` is then where.
struct Parser<'a> {
    names: &'a Names<'a>,
    tokens: &'a [Token<'a>],
    meanings: Vec<&'a Meaning>,
    at: usize,
    draft: Draft,
}

/// A place, or else a side that only hints at one.
enum Whither {
    Place(PlaceId),
    Side(Option<PlaceId>),
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Option<&'a Meaning> {
        self.meanings.get(self.at + ahead).copied()
    }

    fn sees(&self, ahead: usize, words: &[Word]) -> bool {
        self.peek(ahead).is_some_and(|meaning| meaning.is(words))
    }

    fn eat(&mut self, words: &[Word]) -> Option<Word> {
        let word = words.iter().copied().find(|&word| self.sees(0, &[word]))?;
        self.at += 1;
        Some(word)
    }

    fn skip(&mut self, words: &[Word]) {
        while self.eat(words).is_some() {}
    }

    /// Undoes a phrase that does not fit.
    fn attempt<T>(&mut self, phrase: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (at, draft) = (self.at, self.draft.clone());
        phrase(self).or_else(|| {
            (self.at, self.draft) = (at, draft);
            None
        })
    }

    /// A word that is written as the line's names are, but is none of the puzzle's.
    fn stranger(&mut self, kind: fn(String) -> Stranger) -> Option<()> {
        let word = self.tokens.get(self.at).filter(|_| self.peek(0) == Some(&Meaning::Unknown))?.written.text;
        let has_capitals = self.tokens.iter().any(|token| token.written.text.contains(char::is_uppercase));
        let is_like_name =
            word.starts_with(char::is_alphabetic) && !(has_capitals && word.starts_with(char::is_lowercase));
        (is_like_name && self.names.nearest(word).is_none()).then(|| {
            self.at += 1;
            self.draft.stated.strangers.push(kind(word.into()));
        })
    }

    /// `the left bank`, `the far side`.
    fn place(&mut self) -> Option<Whither> {
        let ahead = usize::from(self.sees(0, &[The]));
        let whither = match *self.peek(ahead)? {
            Meaning::Place(place) => Whither::Place(place),
            Meaning::Word(Near) => Whither::Side(Some(self.names.home?)),
            Meaning::Word(Far) => Whither::Side(Some(1 - self.names.home?)),
            Meaning::Word(Other)
                if self.names.scenario.places.len() == 2 && self.sees(ahead + 1, &[Bank]) =>
            {
                Whither::Side(None)
            }
            _ => return None,
        };
        self.at += ahead + 1;
        self.eat(&[Bank]);
        Some(whither)
    }

    fn go_to(&mut self, whither: Whither) -> Option<()> {
        match whither {
            Whither::Place(place) => agree(&mut self.draft.stated.to, place),
            Whither::Side(Some(place)) => agree(&mut self.draft.stated.hint, place),
            Whither::Side(None) => Some(()),
        }
    }

    fn come_from(&mut self, whence: Whither) -> Option<()> {
        match whence {
            Whither::Place(place) => agree(&mut self.draft.stated.from, place),
            Whither::Side(side) => {
                side.map_or(Some(()), |place| agree(&mut self.draft.stated.hint, 1 - place))
            }
        }
    }

    fn destination(&mut self) -> Option<()> {
        match self.place() {
            Some(whither) => self.go_to(whither),
            None => self.stranger(Stranger::Place).filter(|()| self.draft.stated.to.is_none()),
        }
    }

    fn origin(&mut self) -> Option<()> {
        match self.place() {
            Some(whence) => self.come_from(whence),
            None => self.stranger(Stranger::Place),
        }
    }

    fn raft(&mut self) -> Option<()> {
        self.eat(&[The]);
        match *self.peek(0)? {
            Meaning::Raft(raft) => agree(&mut self.draft.stated.raft, raft)?,
            Meaning::Word(Gear) => {}
            _ => return self.stranger(Stranger::Raft),
        }
        self.at += 1;
        Some(())
    }

    /// One phrase that says where the crossing goes, or by which raft.
    fn way(&mut self) -> Option<()> {
        self.attempt(|this| {
            if let Some(one) = this.place() {
                let onward =
                    this.attempt(|this| Some((this.eat(&[To, RightArrow, LeftArrow])?, this.place()?)));
                return match (one, onward) {
                    (one, Some((LeftArrow, other))) => this.come_from(other).and(this.go_to(one)),
                    (one, Some((_, other))) => this.come_from(one).and(this.go_to(other)),
                    (Whither::Place(place), None) => {
                        (this.draft.places.len() < 2).then(|| this.draft.places.push(place))
                    }
                    (side, None) => this.go_to(side),
                };
            }
            match this.eat(&[To, From, By, In, Over, Water, Forward, Back, RightArrow, LeftArrow])? {
                To => this.destination(),
                From => this.origin(),
                By | In => this.raft(),
                Water => Some(()),
                Over => {
                    this.draft.is_across = true;
                    Some(())
                }
                RightArrow if this.sees(0, &[To]) || this.attempt(Self::destination).is_some() => Some(()),
                arrow @ (RightArrow | LeftArrow) => agree(&mut this.draft.arrow, arrow),
                heading => agree(&mut this.draft.heading, heading),
            }
        })
    }

    fn spelt(&mut self, spelling: Spelling, who: Who) -> Option<()> {
        let is_own_initial = matches!(who, Who::One(entity) if key(&self.names.scenario.kind(entity).name).chars().count() == 1);
        if is_own_initial { Some(()) } else { agree(&mut self.draft.spelling, spelling) }
    }

    /// `the goat`, `2 cannibals`, `Boy 1`, `Cannibal ×2` or `MC`. Gear is a member that adds nobody.
    fn member(&mut self) -> Option<Crew> {
        let has_article = self.eat(&[The]).is_some();
        let mut count = None;
        if let Some(&(Meaning::Number(number) | Meaning::Count(number))) = self.peek(0) {
            (count, self.at) = (Some(number), self.at + 1);
            self.eat(&[Times]);
        }
        let (meaning, written) = (self.peek(0)?, self.tokens[self.at].written.text);
        self.at += 1;
        let mut who = match (meaning, count) {
            (&(Meaning::Singular(who) | Meaning::Plural(who)), _) => {
                self.spelt(Spelling::Names, who).map(|()| who)?
            }
            (Meaning::Initials(crew, length), _) => {
                crew.iter().try_for_each(|(who, _)| self.spelt(Spelling::Initials, who))?;
                match count {
                    None => return Some(crew.clone()),
                    Some(_) => crew.iter().next().filter(|_| *length == 1 && crew.size() == 1)?.0,
                }
            }
            (Meaning::Word(OneOfEach), None) if self.names.of_kinds.len() == 2 => {
                return Some(self.names.of_kinds.iter().map(|&who| (who, 1)).collect());
            }
            (&Meaning::Raft(raft), None) => {
                return agree(&mut self.draft.stated.raft, raft).map(|()| Crew::default());
            }
            (Meaning::Word(Gear | Nobody), None) => return Some(Crew::default()),
            _ => return None,
        };
        if let (Who::AnyOf(group), None) = (who, count) {
            // "The cannibals" and "the sheep" may be any number of them.
            let may_be_plural = self.names.plurals.loose(&Spelt::new(written)).is_some();
            let counts_the_next = self.sees(1, &[Unit])
                || matches!(self.peek(1), Some(Meaning::Singular(_) | Meaning::Plural(_)));
            match (self.peek(0), self.peek(1), &self.names.groups[group].kinds[..]) {
                (Some(&Meaning::Times(number)), ..) => (count, self.at) = (Some(number), self.at + 1),
                (Some(Meaning::Word(Times)), Some(&Meaning::Number(number)), _) => {
                    (count, self.at) = (Some(number), self.at + 2)
                }
                _ if may_be_plural && (has_article || matches!(meaning, Meaning::Plural(_))) => return None,
                (Some(&Meaning::Number(number)), _, &[kind]) if !counts_the_next => {
                    (who, self.at) = (self.names.member(kind, number)?, self.at + 1);
                }
                _ => {}
            }
        }
        // "A B" is two names, and "1 Boy2" is no way to count.
        let is_noun = !written.ends_with(char::is_numeric) && written.chars().count() > 1;
        match (who, count) {
            (Who::One(_), Some(count)) if count > 1 || !is_noun => None,
            _ => Some(Crew::from_iter([(who, count.unwrap_or(1))])),
        }
    }

    /// A list that could as well be several crews is not one: `FG, F`, or `2 cannibals, 1 cannibal`.
    fn crew(&mut self, part: Part) -> Option<Crew> {
        let (mut crew, mut last, start) = (Crew::default(), Crew::default(), self.at);
        let mut follows_run = false;
        let mut next = |this: &mut Self| {
            let is_first = this.at == start;
            let has_comma = !is_first && this.eat(&[Comma]).is_some();
            let has_and = !is_first && this.eat(&[And]).is_some();
            let is_run = part != Part::Bank && matches!(this.peek(0), Some(Meaning::Initials(_, 2..)));
            let has_count = matches!(this.peek(0), Some(Meaning::Number(_) | Meaning::Count(_)));
            if (is_first || has_comma || has_and)
                && part == Part::Step
                && this.stranger(Stranger::Entity).is_some()
            {
                return this
                    .peek(0)
                    .is_none_or(|next| matches!(next, Meaning::Word(word) if *word != The))
                    .then_some(());
            }
            // In `Farmer, Boat`, the goat may be meant.
            let is_gear = part == Part::Step && !is_first && this.sees(0, &[Gear]);
            if is_gear && this.names.nearest(this.tokens[this.at].written.text).is_some() {
                return None;
            }
            let member = this.member()?;
            let is_repeat = member.iter().any(|(who, count)| {
                crew.count(who) > 0 && (has_count || count > 1 || matches!(who, Who::One(_)))
            });
            // "The dog Rex" is one.
            let is_apposed = !has_comma
                && member
                    .named()
                    .any(|entity| last.counted().any(|(group, _)| this.names.is_in(entity, group)));
            if !is_first && (is_repeat || (!has_and && (is_run || follows_run || is_apposed))) {
                return None;
            }
            member.iter().for_each(|(who, count)| crew.add(who, count));
            (last, follows_run) = (member, is_run);
            // Each may have their own time, as in `A (1 min) and B (2 min)`.
            this.attempt(|this| {
                this.figures(&crew).filter(|()| this.sees(0, &[And]) || this.sees(0, &VERBS))
            });
            Some(())
        };
        while self.attempt(&mut next).is_some() {}
        (self.at > start).then_some(crew)
    }

    fn board(&mut self, crew: &Crew) -> Option<()> {
        let aboard = &mut self.draft.stated.crew;
        crew.iter().try_for_each(|(who, count)| {
            (matches!(who, Who::AnyOf(_)) || aboard.count(who) == 0).then(|| aboard.add(who, count))
        })
    }

    /// Times or loads, in brackets or to the end of the line. They are not checked, since the rules work them out.
    fn figures(&mut self, crew: &Crew) -> Option<()> {
        let rest = &self.meanings[self.at..];
        let mut run =
            &rest[..rest.iter().take_while(|next| next.is_figure() || next.is(&AROUND_FIGURES)).count()];
        if run.len() < rest.len() {
            run = &run[..=run.iter().position(|next| next.is(&[Close])).filter(|_| self.sees(0, &[Open]))?];
        }
        // A number with no unit may be a count, or how often the step is made.
        let scenario = self.names.scenario;
        let is_plainly_measure = run.iter().any(|next| next.is(&[Unit, Total]) || **next == Meaning::Amount)
            || ((scenario.game.is_timed() || scenario.weighs_crews())
                && crew.counted().next().is_none()
                && self.sees(0, &[Open, Colon, Dash]));
        (is_plainly_measure && run.iter().any(|next| next.is_figure()) && !self.sees(0, &[And]))
            .then(|| self.at += run.len())
    }

    /// `stay Ann` after a semicolon, or `Ann stays aboard`. With no "aboard" she would stay on the bank.
    fn staying(&mut self) -> Option<()> {
        let is_listed = self.attempt(|this| this.eat(&[Semicolon]).and(this.eat(&[Stay]))).is_some();
        if is_listed {
            self.skip(&[Aboard, Colon]);
        }
        let stay = self.crew(Part::Crew)?;
        if !is_listed {
            self.eat(&[Stay])?;
            self.eat(&[Aboard])?;
        }
        agree(&mut self.draft.stated.stay, stay)
    }

    /// A verb, with those whom it takes along. `is_named` says whether the line has named its subject.
    fn predicate(&mut self, is_named: bool) -> Option<()> {
        let verb = self.eat(&VERBS)?;
        if verb == Return {
            agree(&mut self.draft.heading, Back)?;
        }
        // `cross(farmer, goat)` and `Return: Farmer` list a crew, as a line with no verb does.
        let list =
            self.attempt(|this| this.eat(&[Open, Colon]).and(this.crew(Part::Crew)).filter(|_| !is_named));
        if let Some(crew) = list {
            self.draft.has_subject = true;
            return self.board(&crew);
        }
        let object = self.attempt(|this| {
            if this.sees(0, &[Back, Over]) {
                this.way()?;
            }
            this.crew(Part::Crew)
        });
        let has_passengers = object.as_ref().is_some_and(|crew| !crew.is_empty());
        match (verb, is_named, has_passengers) {
            (Take | Send, ..) if object.is_none() => return None,
            (Send, true, _) | (Go, _, true) | (Cross | Return, true, true) => return None,
            // "A takes the torch" need not be a crossing.
            (Take, _, false) if self.at == self.meanings.len() || self.sees(0, &[Stop]) => {
                self.draft.heading.map(|_| ())?
            }
            (_, true, true) => self.draft.stated.rower = Rower::Absent,
            (Send | Move | Cross | Return, false, true) => self.draft.order = Some(Order::Anybody),
            (Take | Row, false, true) => self.draft.order = Some(Order::Taking),
            _ => {}
        }
        self.draft.order = self.draft.order.or(Some(Order::Somebody));
        self.board(&object.unwrap_or_default())
    }

    /// `Then`, `Left → Right:` or `(back)`, and a pronoun.
    fn opening(&mut self) {
        if self.eat(&[Then]).is_some() {
            self.eat(&[Comma]);
        }
        let bracketed_way = |this: &mut Self| {
            this.eat(&[Open])?;
            this.way()?;
            this.eat(&[Close])
        };
        let start = self.at;
        while self.way().is_some() || self.attempt(bracketed_way).is_some() {}
        if self.at > start {
            self.eat(&[Colon, Dash, Comma]);
        }
        if self.names.sole_rower.is_some() && (self.sees(1, &VERBS) || self.sees(1, &[Then])) {
            self.eat(&[He]);
        }
    }

    /// All that may follow the crew and the verb, in any order.
    fn details(&mut self, has_verb: bool) -> Option<()> {
        let mut has_way = false;
        while self.at < self.meanings.len() {
            // "Over, back" is two crossings.
            if has_way && self.sees(0, &[Back]) && !self.sees(1, &[To]) {
                return None;
            }
            let crew = self.draft.stated.crew.clone();
            if self.figures(&crew).or_else(|| self.attempt(Self::staying)).is_some() {
                continue;
            }
            if self.way().is_some() {
                has_way = true;
                continue;
            }
            let word = self
                .eat(&[With, Alone, Aboard, Again, Then, Comma, Colon, Semicolon, Dash, Open, Close, Stop])?;
            let goes_on = self.at < self.meanings.len();
            match word {
                With => self.crew(Part::Crew).and_then(|crew| self.board(&crew))?,
                Alone => self.draft.stated.rower = Rower::Absent,
                // "The goat in the boat" is only loaded.
                Aboard if !has_verb => return None,
                // What follows these may be another crossing.
                Then if goes_on && !self.sees(0, &[With, Stop, Comma, Open]) => return None,
                Stop if goes_on => self.figures(&crew)?,
                Semicolon if goes_on && !self.sees(0, &[From, By]) => self.attempt(Self::staying)?,
                _ => {}
            }
        }
        Some(())
    }

    fn step(&mut self) -> Option<()> {
        let earlier_strangers = self.draft.stated.strangers.len();
        self.opening();
        let subject = self.attempt(|this| {
            let is_bracketed = this.eat(&[Open]).is_some();
            this.crew(Part::Step).filter(|_| !is_bracketed || this.eat(&[Close]).is_some())
        });
        if let Some(crew) = &subject {
            self.draft.has_subject = true;
            self.board(crew)?;
        }
        if self.sees(1, &VERBS) {
            self.eat(&[Then, Again, Colon]);
        }
        let has_verb = self.sees(0, &VERBS);
        if has_verb {
            self.predicate(subject.is_some())?;
        }
        self.details(has_verb)?;
        // "The boat returns empty" may or may not take in the rower.
        if has_verb
            && subject.is_some()
            && self.draft.stated.crew.is_empty()
            && self.names.sole_rower.is_some()
        {
            return None;
        }
        // An unknown word is a name only in a bare list beside something known. "Thanks" is nobody.
        let Proposal { crew, to, strangers, .. } = &self.draft.stated;
        (strangers.len() == earlier_strangers || (!has_verb && (!crew.is_empty() || to.is_some())))
            .then_some(())
    }

    fn bank(&mut self) -> Option<()> {
        self.attempt(|this| this.destination().and(this.eat(&[Colon])));
        loop {
            self.skip(&[Open, Close, Dash]);
            let Some(crew) = self.crew(Part::Bank) else { return Some(()) };
            self.board(&crew)?;
        }
    }

    fn whole(&mut self, part: Part) -> Option<()> {
        match part {
            Part::Step => self.step(),
            Part::Origin => self.origin(),
            Part::Destination => self.destination(),
            Part::Raft => self.raft(),
            Part::Crew => self.crew(part).and_then(|crew| self.board(&crew)),
            Part::Figures => {
                self.at = self
                    .meanings
                    .iter()
                    .take_while(|next| next.is_figure() || next.is(&AROUND_FIGURES))
                    .count();
                Some(())
            }
            Part::Bank => self.bank(),
        }
        .filter(|()| self.at == self.meanings.len())
    }
}

/// Adds to a draft what the tokens say, each taken in the given meaning. An error is the index of the first that does
/// not fit.
pub fn parse(
    names: &Names,
    tokens: &[Token],
    meanings: Vec<&Meaning>,
    part: Part,
    draft: Draft,
) -> Result<Draft, usize> {
    let mut parser = Parser { names, tokens, meanings, at: 0, draft };
    parser.whole(part).map_or(Err(parser.at), |()| Ok(parser.draft))
}
