//! One crossing in brackets: `["Farmer", "Goat"]`, `("left", ["farmer"])`, `{"cannibals": 2, "direction": "back"}`.

use super::brackets::Value;
use super::crew::{Crew, Mention, Who};
use super::english::Heading;
use super::lexicon::{Lexicon, key};
use super::notation;
use super::pieces::{Arrow, Mark};
use super::tokens::{Style, Token, named_in, tokens};
use super::vocabulary::{Verb, Word};
use crate::game::{PlaceId, RaftId};

const CREW_KEYS: [&str; 23] = [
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
    "travellers",
    "members",
    "aboard",
    "onboard",
    "occupants",
    "riders",
    "crossers",
];

const REMARK_KEYS: [&str; 8] =
    ["note", "notes", "comment", "description", "explanation", "reason", "reasoning", "why"];

/// What the parts of one item of a list say.
#[derive(Default)]
pub struct Move {
    pub crew: Crew,
    pub unknown_names: Vec<String>,
    pub from: Option<PlaceId>,
    pub to: Option<PlaceId>,
    pub raft: Option<RaftId>,
    /// Those who are named in entries that were passed over.
    passed_over: Vec<Who>,
    /// The one who has the key `rower`.
    rower: Option<Who>,
    /// Whether a family is counted under a key of its own.
    has_counts: bool,
}

impl Move {
    /// `None` if the value is no crossing, or if somebody is named under a key that might put them in the crew.
    pub fn of(lexicon: &Lexicon, value: &Value) -> Option<Self> {
        let mut found = Self::default();
        found.take(lexicon, value)?;
        let is_in_crew =
            |&who: &Who| found.crew.count(who) > 0 || lexicon.sole_rower.map(Who::One) == Some(who);
        // The count of the rower's family may or may not take in the rower.
        let may_count_twice = found.has_counts && found.rower.is_some() && lexicon.sole_rower.is_none();
        (found.passed_over.iter().all(is_in_crew) && !may_count_twice).then_some(found)
    }

    /// Takes in a way such as `right`, `L->R`, `left_to_right` or `back`.
    fn head(&mut self, lexicon: &Lexicon, text: &str) -> Option<()> {
        let spaced = text.replace('_', " ");
        let (tokens, mut places, mut heading) = (tokens(lexicon, &spaced, Style::Notation), Vec::new(), None);
        for token in &tokens {
            match token {
                Token::Place(place) => places.push(*place),
                Token::Word(Word::Back | Word::Verb(Verb::Return, _))
                | Token::Mark(Mark::Arrow(Arrow::Left)) => {
                    heading = Some(Heading::Back);
                }
                Token::Word(Word::Over | Word::Verb(Verb::Cross | Verb::Go, _))
                | Token::Mark(Mark::Arrow(Arrow::Right)) => heading = heading.or(Some(Heading::Over)),
                Token::Word(Word::To | Word::Side) | Token::Mark(Mark::Dash) => {}
                _ => return None,
            }
        }
        let points_left = tokens.contains(&Token::Mark(Mark::Arrow(Arrow::Left)));
        match (&places[..], heading) {
            // In `left ->` the place may be the origin, or name the direction.
            ([_], _) if tokens.last() == Some(&Token::Mark(Mark::Arrow(Arrow::Right))) => return None,
            (&[to], _) => self.to = Some(to),
            (&[to, from], _) if points_left => (self.from, self.to) = (Some(from), Some(to)),
            (&[from, to], _) => (self.from, self.to) = (Some(from), Some(to)),
            ([], Some(Heading::Back)) => self.to = lexicon.home,
            ([], Some(Heading::Over)) => {}
            _ => return None,
        }
        Some(())
    }

    fn take(&mut self, lexicon: &Lexicon, value: &Value) -> Option<()> {
        match value {
            Value::List(_, items) => items.iter().try_for_each(|item| self.take(lexicon, item)),
            Value::Text(text) => self.take_text(lexicon, text),
            Value::Entry(name, value) => self.take_entry(lexicon, name, value),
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
    fn take_entry(&mut self, lexicon: &Lexicon, written: &str, value: &Value) -> Option<()> {
        let name = &key(written);
        let text = if let Value::Text(text) = value { Some(&**text) } else { None };
        let count = text.and_then(|text| text.parse::<usize>().ok());
        match (name.to_lowercase().as_str(), text, count) {
            (name, _, None) if CREW_KEYS.contains(&name) => self.take(lexicon, value)?,
            // One of a family may be in the list of the crew as well, and would be counted twice.
            ("rower" | "driver", Some(text), _) => match lexicon.named(&key(text)) {
                Some(Mention { who: who @ Who::One(_), .. }) => {
                    self.crew.add(who, 1);
                    self.rower = Some(who);
                }
                _ => self.pass_over(lexicon, written, value),
            },
            ("to" | "direction" | "destination" | "route", Some(text), _) => self.head(lexicon, text)?,
            ("from", Some(text), _) => match tokens(lexicon, text, Style::Notation)[..] {
                [Token::Place(place)] | [Token::Place(place), Token::Word(Word::Side)] => {
                    self.from = Some(place)
                }
                _ => self.from = Some(lexicon.place(&key(text))?),
            },
            ("raft", Some(text), _) => self.raft = lexicon.raft(&key(text)),
            (_, _, Some(count)) => {
                let by_initial = || lexicon.abbreviated(name).filter(|_| name.len() == 1)?.pop();
                match lexicon.named(name).or_else(by_initial) {
                    Some(family) => {
                        self.crew.add(family.who, count);
                        self.has_counts |= matches!(family.who, Who::AnyOf(_));
                    }
                    None => self.pass_over(lexicon, written, value),
                }
            }
            _ => self.pass_over(lexicon, written, value),
        }
        Some(())
    }

    /// Notes whom an entry names, unless its key shows that it is a remark or says who is where.
    fn pass_over(&mut self, lexicon: &Lexicon, name: &str, value: &Value) {
        let name = name.replace('_', " ");
        let is_where = |token: &Token| {
            matches!(token, Token::Place(_) | Token::Word(Word::Side | Word::Near | Word::Far | Word::After))
        };
        let is_remark = REMARK_KEYS.iter().any(|remark| remark.eq_ignore_ascii_case(&name));
        if !is_remark && !tokens(lexicon, &name, Style::English).iter().any(is_where) {
            self.passed_over.extend(named_in(lexicon, &name));
            self.pass_over_value(lexicon, value);
        }
    }

    fn pass_over_value(&mut self, lexicon: &Lexicon, value: &Value) {
        match value {
            Value::Text(text) => self.passed_over.extend(named_in(lexicon, text)),
            Value::List(_, items) => items.iter().for_each(|item| self.pass_over_value(lexicon, item)),
            Value::Entry(name, value) => self.pass_over(lexicon, name, value),
        }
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
