//! What each string of a scenario is, worked out from tokens alone so that broken text has one too.

use crate::diagnostic::Span;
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
struct Frame {
    fresh: Role,
    now: Role,
}

pub fn unquoted(text: &str, span: Span) -> &str {
    text[span.range()].trim_matches('"')
}

pub fn outline(text: &str) -> Vec<Item> {
    let (mut frames, mut items) = (Vec::<Frame>::new(), Vec::<Item>::new());
    for (token, span) in tokens(text).filter(|token| token.0 != Token::Comment) {
        let role = frames.last().map_or(Role::Unknown, |frame| frame.now);
        let fresh = match (token, role) {
            (Token::Mark('{'), _) if frames.is_empty() => Some(Role::KeyOf(Section::Top, span.start)),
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
        frames.extend(fresh.map(|fresh| Frame { fresh, now: fresh }));
        match (token, frames.last_mut()) {
            (Token::Mark('}' | ']'), _) => drop(frames.pop()),
            (Token::Mark(','), Some(frame)) => frame.now = frame.fresh,
            (Token::Mark(':'), Some(frame)) => {
                let key =
                    items.last().zip(if let Role::KeyOf(section, _) = role { Some(section) } else { None });
                let info = key.and_then(|(key, section)| section.find(unquoted(text, key.span)));
                frame.now = match role {
                    Role::NameIn(Key::Counters) => Role::EntryOf(Section::Counter),
                    _ => info.map_or(Role::Unknown, |info| Role::ValueOf(info.key)),
                };
            }
            _ => {}
        }
        items.push(Item { token, span, role, next: frames.last().map_or(Role::Unknown, |frame| frame.now) });
    }
    items
}
