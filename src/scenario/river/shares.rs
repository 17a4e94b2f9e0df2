//! What the lines of one key give to each of the cast. A line may name a whole family or single members, and in JSON
//! the family then has one value, or a list with one for each member.

use hashbrown::HashMap;
use itertools::Itertools;

use super::roster::{Choice, Grant, Roster};
use super::tree;
use crate::base::diagnostic::{Diagnostics, Span};
use crate::base::order::Order;
use crate::base::words::quoted;
use crate::scenario::json::{Json, Node, Text};
use crate::scenario::{KindId, Who};

/// A value, and the head of the line that gives it.
#[derive(Clone)]
pub struct Given<'a> {
    pub head: Span,
    pub text: Text<'a>,
}

#[derive(Default)]
pub struct Shares<'a> {
    /// All that is given to each whole entry of the cast, and to each single member.
    given: HashMap<Who, Vec<Given<'a>>>,
    /// The members of each family who are given something singly.
    members: HashMap<KindId, Vec<Who>>,
}

impl<'a> Shares<'a> {
    pub fn add(&mut self, who: Who, given: Given<'a>) {
        let all = self.given.entry(who).or_insert_with(|| Vec::with_capacity(1));
        if all.is_empty() && who != Who::Kind(who.kind()) {
            self.members.entry(who.kind()).or_default().push(who);
        }
        all.push(given);
    }

    /// Where each may have only one value. `others` stands for those whom no other grant names.
    pub fn single(roster: &Roster, mut grants: Vec<Grant<Given<'a>>>, diagnostics: &Diagnostics) -> Self {
        let (mut shares, mut rest) = (Self::default(), None);
        shares.given.reserve(grants.len());
        grants.order_by_key(|grant| matches!(grant.to, Choice::Others));
        for Grant { to, value, span } in grants {
            let set = match to {
                Choice::These(set) => set,
                Choice::Others => rest.get_or_insert_with(|| shares.lacking(roster)).clone(),
            };
            for who in set.into_iter().take_while(|_| !diagnostics.is_full()) {
                // What a whole family has, its members have been found to agree with.
                let has_whole = shares.given.contains_key(&Who::Kind(who.kind()));
                let differs = |earlier: &Given| earlier.text.value != value.text.value;
                if shares.of(who).take(if has_whole { 1 } else { usize::MAX }).any(differs) {
                    let error = tree::given_twice(span, &quoted(&roster.name(who)));
                    diagnostics
                        .push(error.help("keep one of them; \"others\" stands for whoever is not named"));
                } else if !has_whole && !shares.given.contains_key(&who) {
                    shares.add(who, value.clone());
                }
            }
        }
        shares
    }

    /// All that is given to `who`, or to a part of it.
    pub fn of(&self, who: Who) -> impl Iterator<Item = &Given<'a>> {
        let whole = Who::Kind(who.kind());
        let members = self.members.get(&who.kind()).filter(|_| who == whole).into_iter().flatten().copied();
        let sharers = [whole].into_iter().chain((who != whole).then_some(who)).chain(members);
        sharers.filter_map(|who| self.given.get(&who)).flatten()
    }

    /// Each who is given something, in the order of the cast, with the first that they are given.
    pub fn each(&self) -> impl Iterator<Item = (Who, &Given<'a>)> {
        let is_own =
            |who: &Who| matches!(who, Who::Kind(_)) || !self.given.contains_key(&Who::Kind(who.kind()));
        let all = self.given.iter().map(|(&who, given)| (who, &given[0])).filter(|(who, _)| is_own(who));
        all.sorted_unstable_by_key(|&(who, _)| (who.kind(), who))
    }

    pub fn lacking(&self, roster: &Roster) -> Vec<Who> {
        roster.complement(self.given.keys().copied().collect())
    }

    /// Each entry that is given anything, the head of the first line that does so, and its value or its list with one
    /// for each member. `node` makes a value of all that one is given.
    pub fn nodes(
        &self,
        roster: &Roster,
        node: Combine,
    ) -> impl Iterator<Item = (KindId, Span, Node<'static>)> {
        self.each().dedup_by(|one, next| one.0.kind() == next.0.kind()).map(
            move |(who, &Given { head, .. })| {
                let (kind, of) = (who.kind(), |who| node(&mut self.of(who).map(|given| &given.text), head));
                let members = roster.members(Who::Kind(kind)).map(|entity| of(Who::Member(kind, entity)));
                let differ = self.members.contains_key(&kind);
                (kind, head, if differ { tree::list(members.collect(), head) } else { of(who) })
            },
        )
    }
}

/// Makes one value of several. The span is for a value that has none of its own.
pub type Combine = fn(&mut dyn Iterator<Item = &Text>, Span) -> Node<'static>;

pub fn first(given: &mut dyn Iterator<Item = &Text>, span: Span) -> Node<'static> {
    given.next().map_or(Node { span, json: Json::Null }, |text| text.clone().into_node())
}

pub fn all(given: &mut dyn Iterator<Item = &Text>, span: Span) -> Node<'static> {
    let items: Vec<_> = given.unique_by(|text| &text.value).map(|text| text.clone().into_node()).collect();
    let span = items.first().map_or(span, |first| first.span);
    tree::list(items, span)
}
