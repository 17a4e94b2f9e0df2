//! One crossing while it is read: what its texts have said so far, and what that comes to.

use super::step::{self, Part};
use super::tokens::Word::{self, Back, Forward, RightArrow};
use super::tokens::{Meaning, Token, tokens};
use super::{Passage, Reader, Reading, unreadable};
use crate::answer::names::Names;
use crate::answer::proposal::{Proposal, Rower};
use crate::base::diagnostic::Span;
use crate::base::words::quoted;
use crate::game::PlaceId;

/// A line whose words can be taken in more ways than this is not read.
const MOST_READINGS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Names,
    Initials,
}

/// Who crosses besides those who are named, where a step has no subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// `Return`, `He rows`, `Cross with the goat`: somebody does.
    Somebody,
    /// `Take the goat`: somebody does, unless they take themselves.
    Taking,
    /// `Send the goat`: nobody need.
    Anybody,
}

/// What has been read of one crossing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub stated: Proposal,
    pub has_subject: bool,
    pub order: Option<Order>,
    /// Places with no `to` or `from`.
    pub places: Vec<PlaceId>,
    pub arrow: Option<Word>,
    /// [`Forward`] or [`Back`].
    pub heading: Option<Word>,
    pub is_across: bool,
    pub spelling: Option<Spelling>,
}

/// Sets what may be said twice, but not in two ways.
pub fn agree<T: PartialEq>(slot: &mut Option<T>, value: T) -> Option<()> {
    slot.as_ref().is_none_or(|known| *known == value).then(|| *slot = Some(value))
}

/// Names the word that is not known, or else the one at which the grammar gave up.
fn misfit<T>(names: &Names, line: Passage, tokens: &[Token], at: usize) -> Reading<T> {
    let unknown = tokens.iter().find(|token| token.meanings == [Meaning::Unknown]);
    let word = unknown.or(tokens.get(at)).map_or(line.trim(), |token| token.written);
    let complaint = match (unknown.map(|_| names.nearest(word.text)), tokens.get(at)) {
        (Some(Some(name)), _) => format!("is no name; did you mean {}?", quoted(&name)),
        (Some(None), _) => "is no name and no word of a plain step".into(),
        (None, Some(word)) if word.may_be(&[Word::He]) && names.sole_rower.is_none() => {
            "must be a name here, since more than one can row".into()
        }
        (None, Some(_)) => "does not fit into a plain step here".into(),
        (None, None) => "is not a whole step".into(),
    };
    unreadable(word.span(), format!("{} {complaint}", quoted(word.text)))
}

impl Draft {
    /// Adds what a text says. Of all the ways to take its words, those that fit must agree.
    pub fn read(&mut self, reader: &Reader, part: Part, line: Passage) -> Reading<()> {
        let (names, tokens) = (reader.names, tokens(reader.names, line)?);
        let ambiguous = || {
            let word =
                tokens.iter().find(|token| token.meanings.len() > 1).map_or(line, |token| token.written);
            unreadable(word.span(), format!("{} can mean two things here", quoted(word.text)))
        };
        let readings =
            tokens.iter().fold(1, |readings: usize, token| readings.saturating_mul(token.meanings.len()));
        if readings > MOST_READINGS {
            return ambiguous();
        }
        let (mut found, mut furthest) = (None, 0);
        for mut index in 0..readings {
            reader.tick()?;
            // The digits of the index, in a base that changes from token to token, pick the meanings.
            let meanings = tokens.iter().map(|Token { meanings, .. }| {
                let meaning = &meanings[index % meanings.len()];
                index /= meanings.len();
                meaning
            });
            let draft = Self { spelling: reader.spelling.get(), ..self.clone() };
            match step::parse(names, &tokens, meanings.collect(), part, draft) {
                Ok(draft) => agree(&mut found, draft).map_or_else(ambiguous, Ok)?,
                Err(at) => furthest = furthest.max(at),
            }
        }
        *self = found.map_or_else(|| misfit(names, line, &tokens, furthest), Ok)?;
        reader.spelling.set(self.spelling);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        *self == Self { spelling: self.spelling, ..Self::default() }
    }

    /// Settles the way that the crossing goes. Arrows point as the places are drawn, with the first on the left.
    fn settle_way(&mut self, names: &Names) -> Result<(), &'static str> {
        const CLASH: &str = "this step gives two directions";
        let stated = &mut self.stated;
        if let [from, _] = self.places[..] {
            agree(&mut stated.from, from).ok_or(CLASH)?;
        }
        self.places.last().map_or(Some(()), |&place| agree(&mut stated.hint, place)).ok_or(CLASH)?;
        // "Back to the right bank" and "back across" may go either way.
        let has_place = stated.to.or(stated.hint).is_some();
        let heading = match (self.heading, self.is_across) {
            _ if has_place => None,
            (Some(Back), true) => None,
            (None, true) => Some(Forward),
            (heading, _) => heading,
        };
        let arrow = self.arrow.filter(|_| !has_place || names.home == Some(0));
        if (heading.is_some() || arrow.is_some()) && names.scenario.places.len() > 2 {
            return Err("this step must name the place that it goes to");
        }
        if let Some((heading, home)) = heading.zip(names.home) {
            stated.hint = Some(if heading == Back { home } else { 1 - home });
        }
        if let Some(arrow) = arrow {
            let slot = if names.home == Some(0) { &mut stated.to } else { &mut stated.hint };
            agree(slot, usize::from(arrow == RightArrow)).ok_or(CLASH)?;
        }
        if stated.to.zip(stated.hint).is_some_and(|(to, hint)| to != hint) { Err(CLASH) } else { Ok(()) }
    }

    fn settle_rower(&mut self, names: &Names) -> Result<(), &'static str> {
        let Proposal { crew, rower, .. } = &mut self.stated;
        let can_row = |(group, _): (usize, usize)| {
            let mut kinds = names.groups[group].kinds.iter().map(|&kind| &names.scenario.kinds[kind]);
            kinds.any(|kind| kind.rowing.written().iter().any(Option::is_some))
        };
        let is_return = crew.is_empty()
            && (self.heading == Some(Back) || self.arrow.is_some() || *rower == Rower::Absent);
        match (self.order.or(is_return.then_some(Order::Somebody)), names.sole_rower) {
            _ if self.has_subject => {}
            (Some(Order::Anybody), None) => {}
            (Some(Order::Anybody), Some(_)) if *rower == Rower::Absent => {}
            (Some(_), Some(_)) => *rower = Rower::Implied,
            // "Take two cannibals across" is the whole crew, but "Take B across" may be said to A.
            (Some(Order::Taking), None) if crew.named().next().is_none() && crew.counted().any(can_row) => {}
            _ => return Err("this step does not say who rows"),
        }
        Ok(())
    }

    pub fn finish(mut self, names: &Names, span: Span) -> Reading<Proposal> {
        match self.settle_rower(names).and_then(|()| self.settle_way(names)) {
            Ok(()) => Ok(Proposal { span, ..self.stated }),
            Err(why) => unreadable(span, why),
        }
    }
}
