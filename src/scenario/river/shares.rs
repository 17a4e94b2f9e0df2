//! What the lines of one key give to each of the cast. A line may name a whole family or single members, and in JSON
//! the family then has one value, or a list with one for each member.

use std::collections::BTreeMap;

use super::piece::Piece;
use super::roster::{Choice, Grant, Roster};
use super::tree::{self, derived, verbatim};
use crate::base::diagnostic::{Diagnostics, Span};
use crate::base::words::quoted;
use crate::game::EntityId;
use crate::scenario::Who;
use crate::scenario::json::{Json, Node};

/// A value, and where the text gives it.
#[derive(Clone)]
pub struct Given<'a> {
    pub head: Piece<'a>,
    pub value: Value<'a>,
}

#[derive(Clone)]
pub enum Value<'a> {
    Verbatim(Piece<'a>),
    Derived(String, Span),
}

impl Value<'_> {
    pub fn text(&self) -> &str {
        match self {
            Self::Verbatim(piece) => piece.text,
            Self::Derived(text, _) => text,
        }
    }

    pub fn node(&self) -> Node<'static> {
        match self {
            Self::Verbatim(piece) => verbatim(*piece),
            Self::Derived(text, span) => derived(text, *span),
        }
    }
}

/// What the lines of one key give to a whole entry of the cast, and to single members of it.
#[derive(Default)]
struct Share<'a> {
    whole: Vec<Given<'a>>,
    members: BTreeMap<EntityId, Vec<Given<'a>>>,
}

/// The same for each entry that is given anything.
#[derive(Default)]
pub struct Shares<'a>(BTreeMap<usize, Share<'a>>);

impl<'a> Shares<'a> {
    pub fn add(&mut self, who: Who, given: Given<'a>) {
        let share = self.0.entry(who.kind()).or_default();
        match who {
            Who::Kind(_) => share.whole.push(given),
            Who::Member(_, entity) => share.members.entry(entity).or_default().push(given),
        }
    }

    /// Where each may have only one value. `others` stands for those whom no other grant names.
    pub fn single(roster: &Roster, grants: Vec<Grant<Given<'a>>>, diagnostics: &mut Diagnostics) -> Self {
        let (mut shares, (others, these)) = (
            Self::default(),
            grants.into_iter().partition::<Vec<_>, _>(|grant| matches!(grant.to, Choice::Others)),
        );
        let mut rest = None;
        for Grant { to, value, span } in these.into_iter().chain(others) {
            let set = match to {
                Choice::These(set) => set,
                Choice::Others => rest.get_or_insert_with(|| shares.lacking(roster)).clone(),
            };
            for who in set {
                let earlier = shares.earlier(who).map(|earlier| earlier.value.text() == value.value.text());
                match earlier.min() {
                    Some(false) => diagnostics.push(
                        tree::given_twice(span, &quoted(&roster.name(who)))
                            .help("keep one of them; \"others\" stands for whoever is not named"),
                    ),
                    Some(true) if shares.0[&who.kind()].whole.len() == 1 || who != Who::Kind(who.kind()) => {}
                    Some(true) | None => shares.add(who, value.clone()),
                }
            }
        }
        shares
    }

    pub fn earlier(&self, who: Who) -> impl Iterator<Item = &Given<'a>> {
        let members = match who {
            Who::Kind(_) => 0..EntityId::MAX,
            Who::Member(_, entity) => entity..entity + 1,
        };
        let share = self.0.get(&who.kind()).into_iter();
        share.flat_map(move |share| {
            share.whole.iter().chain(share.members.range(members.clone()).flat_map(|(_, given)| given))
        })
    }

    /// Each who is given something, with the first that they are given.
    pub fn each(&self) -> impl Iterator<Item = (Who, &Given<'a>)> {
        self.0.iter().flat_map(|(&kind, share)| {
            let members = share.members.iter().filter(|_| share.whole.is_empty());
            share
                .whole
                .first()
                .map(|given| (Who::Kind(kind), given))
                .into_iter()
                .chain(members.map(move |(&entity, given)| (Who::Member(kind, entity), &given[0])))
        })
    }

    pub fn lacking(&self, roster: &Roster) -> Vec<Who> {
        roster.complement(self.each().map(|(who, _)| who).collect())
    }

    /// Gives each entry its value, or a list with one for each member. `node` makes a value of all that one is given.
    pub fn write(
        &self,
        roster: &Roster,
        node: impl Fn(&[&Given], Span) -> Node<'static>,
        mut add: impl FnMut(usize, Span, Node<'static>),
    ) {
        for (&kind, Share { whole, members }) in &self.0 {
            let Some(head) =
                whole.iter().chain(members.values().flatten()).next().map(|first| first.head.span())
            else {
                continue;
            };
            let of = |entity| {
                node(
                    &whole.iter().chain(members.get(&entity).into_iter().flatten()).collect::<Vec<_>>(),
                    head,
                )
            };
            let everyone = roster.entries[kind].members.clone();
            add(
                kind,
                head,
                if members.is_empty() { of(0) } else { tree::list(everyone.map(of).collect(), head) },
            );
        }
    }
}

pub fn first(given: &[&Given], span: Span) -> Node<'static> {
    given.first().map_or(Node { span, json: Json::Null }, |given| given.value.node())
}

pub fn all(given: &[&Given], span: Span) -> Node<'static> {
    let mut seen = hashbrown::HashSet::new();
    let items: Vec<_> = given
        .iter()
        .filter(|given| seen.insert(given.value.text()))
        .map(|given| given.value.node())
        .collect();
    let span = items.first().map_or(span, |first| first.span);
    tree::list(items, span)
}
