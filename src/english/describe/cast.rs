//! Who is there, where they start, and the numbers that they carry.

use itertools::{Itertools, chain};

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::base::order::Order;
use crate::base::words::whole_list;
use crate::english::formula::value_noun;
use crate::game::{Fold, Timing};
use crate::scenario::formula::Atom;
use crate::scenario::statements::atoms;
use crate::scenario::{Kind, KindId, Number, PerMember, Who, sharers};

impl Describer<'_> {
    /// Each value of a trait with those who have it, in the order of the file.
    pub(super) fn sharers<T: Copy + Ord>(
        &self,
        of: impl Fn(&Kind) -> Option<&PerMember<T>>,
    ) -> Vec<(T, Vec<Who>)> {
        let kinds = &self.scenario.kinds;
        let present = kinds.iter().enumerate().filter(|(_, kind)| !kind.members.is_empty());
        let each =
            present.filter_map(|(id, kind)| Some((id, kind, of(kind)?))).flat_map(|(id, kind, values)| {
                let parts = Who::Kind(id).parted(kinds, !values.written().iter().all_equal());
                parts.map(move |who| (who, *values.of(kind, who.first(kinds))))
            });
        let mut sharers = Vec::from_iter(sharers(each));
        sharers.order_by_key(|(_, who)| who[0].first(kinds));
        sharers
    }

    pub(super) fn is_everyone(&self, who: &[Who]) -> bool {
        self.nouns.names.head_count(who) == self.scenario.entity_count()
    }

    pub(super) fn listed(&self, who: &[Who]) -> String {
        whole_list(who.iter().map(|&who| self.nouns.who(who).all()), "and")
    }

    /// A subject with the form of the verb that suits it.
    pub(super) fn doing(&self, who: &[Who], of_one: &str, of_several: &str) -> String {
        match self.nouns.names.head_count(who) {
            1 => format!("{} {of_one}", self.listed(who)),
            _ if self.is_everyone(who) => format!("everyone {of_one}"),
            _ => format!("{} {of_several}", self.listed(who)),
        }
    }

    pub(super) fn cast(&self) -> Paragraph {
        let entries = (0..self.scenario.kinds.len()).map(|kind| self.introduction(kind));
        let mut sentences = vec![match self.scenario.entity_count() {
            0 => "Nobody travels.".into(),
            _ => format!("The party is made up of {}.", whole_list(entries, "and")),
        }];
        for (place, who) in self.sharers(|kind| Some(&kind.from)) {
            let there = self.scenario.at_place(place);
            sentences.push(self.sentence(format!("{} {there}", self.doing(&who, "starts", "start"))));
        }
        sentences
    }

    fn introduction(&self, id: KindId) -> String {
        let kind = &self.scenario.kinds[id];
        let Kind {
            name: _,
            number,
            members,
            // Each of these is told for the whole party at once.
            types: _,
            weight: _,
            time: _,
            values: _,
            rowing: _,
            from: _,
            to: _,
            max_trips: _,
            guard: _,
            // No part of the rules.
            span: _,
            id: _,
            look: _,
        } = kind;
        let counted = || self.nouns.family(id).numbered(members.len() as u64);
        let name = |entity| kind.member_name(entity);
        match (number, members.len()) {
            (Number::Single, _) => self.nouns.the(id),
            (Number::Family, 0) => counted(),
            (Number::Family, 1..=3) => {
                format!("{} ({})", counted(), whole_list(members.clone().map(name), "and"))
            }
            (Number::Family, _) => {
                format!("{} ({} to {})", counted(), name(members.start), name(members.end - 1))
            }
        }
    }

    pub(super) fn types(&self, names: Vec<String>) -> Paragraph {
        let explain = |name: String| {
            let (noun, who) = (self.nouns.of_type(&name), self.nouns.names.bearers_of_type(&name));
            match self.nouns.names.head_count(who) {
                1 => format!("The only {} is {}.", noun.one, self.listed(who)),
                _ => format!("The {} are {}.", noun.many, self.listed(who)),
            }
        };
        names.into_iter().map(explain).collect()
    }

    /// A paragraph for each value that matters.
    pub(super) fn values(&self, timing: &Timing) -> Vec<Paragraph> {
        let weights = self.scenario.weighs_crews().then(|| self.amounts("Weight", |kind| Some(&kind.weight)));
        let times = matches!(timing, Timing::Slowest).then(|| self.amounts("Time", |kind| Some(&kind.time)));
        let read = self.scenario.statements.values_read().into_iter();
        chain!(weights, times, read.map(|name| self.amounts(name, |kind| kind.value(name))))
            .unique()
            .collect()
    }

    /// Whether it comes to the same if somebody has no weight or time, or one of 0.
    pub(super) fn is_none_as_zero(&self, name: &str) -> bool {
        let is_least =
            |atom: &Atom| matches!(atom, Atom::Folded { fold: Fold::Least, value, .. } if value.text == name);
        matches!(name, "Weight" | "Time") && !atoms(self.scenario.statements.formulas()).any(is_least)
    }

    fn amounts(&self, name: &str, of: impl Fn(&Kind) -> Option<&PerMember<Option<Decimal>>>) -> Paragraph {
        let (noun, mut told, mut sentences) = (value_noun(name), 0, Vec::new());
        for (shared, who) in self.sharers(of) {
            // A `.river` file must give everyone a weight and a time, so it writes 0 where JSON has none.
            let is_nothing = |amount: &Decimal| *amount == Decimal::ZERO && self.is_none_as_zero(name);
            let Some(amount) = shared.filter(|amount| !is_nothing(amount)) else { continue };
            told += self.nouns.names.head_count(&who);
            sentences.push(self.sentence(match name {
                "Weight" => format!("{} {amount}", self.doing(&who, "weighs", "each weigh")),
                "Time" => format!("{} a {noun} of {amount}", self.doing(&who, "has", "each have")),
                _ if self.nouns.names.head_count(&who) == 1 => {
                    format!("the {noun} of {} is {amount}", self.listed(&who))
                }
                _ => format!("the {noun} of each of {} is {amount}", self.listed(&who)),
            }));
        }
        if (1..self.scenario.entity_count()).contains(&told) {
            sentences.push(format!("The others have no {noun}."));
        } else if told == 0
            && self.is_none_as_zero(name)
            && self.scenario.kinds.iter().any(|kind| kind.value(name).is_some())
        {
            sentences.push(format!("Nobody has a {noun} above 0."));
        }
        sentences
    }
}
