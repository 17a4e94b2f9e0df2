//! What each string of a scenario is, worked out from tokens alone so that broken text has one too.

use crate::base::diagnostic::Span;
use crate::scenario::keys::{Key, Section, Shape};
use crate::scenario::tokens::{Token, tokens};

/// What may be written at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A key of the object that opens at this offset.
    KeyOf(Section, usize),
    /// A key that the user chooses, inside this key's value.
    NameIn(Key),
    ValueOf(Key),
    /// The value of a key that the user chose, which is an object of this section.
    EntryOf(Section),
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub token: Token,
    pub span: Span,
    pub role: Role,
    /// The role of what would come next.
    pub next: Role,
}

/// An open bracket: the role of its first thing and of each after a comma, and the role now.
struct Bracket {
    fresh: Role,
    now: Role,
}

pub fn unquoted(text: &str, span: Span) -> &str {
    text[span.range()].trim_matches('"')
}

pub fn outline(text: &str) -> Vec<Item> {
    let mut brackets = Vec::<Bracket>::new();
    let mut items = Vec::<Item>::new();
    for (token, span) in tokens(text).filter(|(token, _)| *token != Token::Comment) {
        let role = brackets.last().map_or(Role::Unknown, |bracket| bracket.now);
        let fresh = match (token, role) {
            (Token::Mark('{'), _) if brackets.is_empty() => Some(Role::KeyOf(Section::Top, span.start)),
            (Token::Mark('{'), Role::EntryOf(section)) => Some(Role::KeyOf(section, span.start)),
            (Token::Mark('{'), Role::ValueOf(key)) => Some(match key.info().shape {
                Shape::Object(section) | Shape::List(section) => Role::KeyOf(section, span.start),
                Shape::Routes => Role::KeyOf(Section::Route, span.start),
                _ => Role::NameIn(key),
            }),
            (Token::Mark('['), Role::ValueOf(_)) => Some(role),
            (Token::Mark('{' | '['), _) => Some(Role::Unknown),
            _ => None,
        };
        brackets.extend(fresh.map(|fresh| Bracket { fresh, now: fresh }));
        match (token, brackets.last_mut()) {
            (Token::Mark('}' | ']'), _) => drop(brackets.pop()),
            (Token::Mark(','), Some(bracket)) => bracket.now = bracket.fresh,
            (Token::Mark(':'), Some(bracket)) => {
                bracket.now = match role {
                    Role::NameIn(Key::Counters) => Role::EntryOf(Section::Counter),
                    Role::KeyOf(section, _) => {
                        let info = items.last().and_then(|key| section.find(unquoted(text, key.span)));
                        info.map_or(Role::Unknown, |info| Role::ValueOf(info.key))
                    }
                    _ => Role::Unknown,
                };
            }
            _ => {}
        }
        items.push(Item {
            token,
            span,
            role,
            next: brackets.last().map_or(Role::Unknown, |bracket| bracket.now),
        });
    }
    items
}
