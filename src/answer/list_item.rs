//! One crossing in brackets: `["Farmer", "Goat"]`, `("left", ["farmer"])`, `{"cannibals": 2, "direction": "back"}`.

use super::brackets::Value;
use super::crew::Crew;
use super::lexicon::{Lexicon, key};
use super::notation;
use super::pieces::{Arrow, Mark};
use super::tokens::{Style, Token, tokens};
use super::vocabulary::{Verb, Word};
use crate::game::{PlaceId, RaftId};

const CREW_KEYS: [&str; 16] = [
    "crew",
    "passengers",
    "passenger",
    "people",
    "persons",
    "who",
    "cargo",
    "item",
    "items",
    "boat",
    "entities",
    "cross",
    "crossing",
    "move",
    "take",
    "travelers",
];

/// What the parts of one item of a list say.
#[derive(Default)]
pub struct Move {
    pub crew: Crew,
    pub unknown_names: Vec<String>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    pub raft: Option<RaftId>,
}

impl Move {
    /// `None` if the value is no crossing.
    pub fn of(lexicon: &Lexicon, value: &Value) -> Option<Self> {
        let mut found = Self::default();
        found.take(lexicon, value).map(|()| found)
    }

    /// Takes in a way such as `right`, `L->R`, `left_to_right` or `back`.
    fn head(&mut self, lexicon: &Lexicon, text: &str) -> Option<()> {
        let (spaced, mut places, mut is_back) = (text.replace('_', " "), Vec::new(), None);
        for token in tokens(lexicon, &spaced, Style::Notation) {
            match token {
                Token::Place(place) => places.push(place),
                Token::Word(Word::Back | Word::Verb(Verb::Return, _))
                | Token::Mark(Mark::Arrow(Arrow::Left)) => is_back = Some(true),
                Token::Word(Word::Over | Word::Verb(Verb::Cross | Verb::Go, _))
                | Token::Mark(Mark::Arrow(Arrow::Right)) => {
                    is_back.get_or_insert(false);
                }
                Token::Word(Word::To | Word::Side) | Token::Mark(Mark::Dash) => {}
                _ => return None,
            }
        }
        match (&places[..], is_back) {
            (&[to], _) => self.to = Some(to),
            (&[to, from], Some(true)) | (&[from, to], _) => (self.from, self.to) = (Some(from), Some(to)),
            ([], Some(true)) => self.to = lexicon.home,
            ([], Some(false)) => {}
            _ => return None,
        }
        Some(())
    }

    fn take(&mut self, lexicon: &Lexicon, value: &Value) -> Option<()> {
        match value {
            Value::List(_, items) => items.iter().try_for_each(|item| self.take(lexicon, item)),
            Value::Text(text) => self.take_text(lexicon, text),
            Value::Entry(name, value) => self.take_entry(lexicon, &key(name), value),
        }
    }

    fn take_text(&mut self, lexicon: &Lexicon, text: &str) -> Option<()> {
        let is_nobody = text.trim_matches([' ', '-']).is_empty() || text.eq_ignore_ascii_case("null");
        if let Some(crew) = crew_in(lexicon, text) {
            self.crew.join(&crew);
        } else if !is_nobody && self.head(lexicon, text).is_none() {
            let could_be_name = text.split_whitespace().count() <= 2 && text.starts_with(char::is_alphabetic);
            self.unknown_names.push(could_be_name.then(|| text.into())?);
        }
        Some(())
    }

    /// A key that means nothing here, such as `step` or `time`, is passed over.
    fn take_entry(&mut self, lexicon: &Lexicon, name: &str, value: &Value) -> Option<()> {
        let text = if let Value::Text(text) = value { Some(&**text) } else { None };
        let count = text.and_then(|text| text.parse::<usize>().ok());
        match (name.to_lowercase().as_str(), text, count) {
            (name, _, None) if CREW_KEYS.contains(&name) => self.take(lexicon, value)?,
            ("to" | "direction" | "destination", Some(text), _) => self.head(lexicon, text)?,
            ("from", Some(text), _) => self.from = Some(lexicon.place(&key(text))?),
            ("raft", Some(text), _) => self.raft = lexicon.raft(&key(text)),
            (_, _, Some(count)) => {
                let by_initial = || lexicon.abbreviated(name).filter(|_| name.len() == 1)?.pop();
                if let Some(family) = lexicon.named(name).or_else(by_initial) {
                    self.crew.add(family.who, count);
                }
            }
            _ => {}
        }
        Some(())
    }
}

/// A text that is one name, or several.
fn crew_in(lexicon: &Lexicon, text: &str) -> Option<Crew> {
    if let Some(mention) = lexicon.named(&key(text)) {
        return Crew::of(&[mention]);
    }
    let noted = notation::read(lexicon, text)?;
    (noted.has_crew && noted.unknown_names.is_empty() && noted.arrow.is_none()).then_some(noted.crew)
}
