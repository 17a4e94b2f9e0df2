//! Who is there, where they start, and the numbers that they carry.

use std::collections::BTreeMap;

use super::{Describer, Paragraph};
use crate::base::decimal::Decimal;
use crate::base::words::whole_list;
use crate::game::{Fold, Timing};
use crate::scenario::formula::{Atom, Syntax};

use crate::english::formula::value_noun;
use crate::scenario::{Kind, KindId, Number, PerMember, Who};

/// Those who have something in common.
pub struct Sharers<T> {
    pub shared: T,
    pub who: Vec<Who>,
}

impl Describer<'_> {
    /// Everyone who has a trait, by its value, in the order of the file.
    pub(super) fn sharers<T: Copy + Ord>(
        &self,
        of: impl Fn(&Kind) -> Option<&PerMember<T>>,
    ) -> Vec<Sharers<T>> {
        let (kinds, mut by_value) = (&self.scenario.kinds, BTreeMap::<T, Vec<Who>>::new());
        for (id, kind) in kinds.iter().enumerate().filter(|(_, kind)| !kind.members.is_empty()) {
            let Some(values) = of(kind) else { continue };
            let differs = values.written().windows(2).any(|pair| pair[0] != pair[1]);
            for who in Who::Kind(id).parted(kinds, differs) {
                by_value.entry(*values.of(kind, who.first(kinds))).or_default().push(who);
            }
        }
        let mut all: Vec<_> = by_value.into_iter().map(|(shared, who)| Sharers { shared, who }).collect();
        all.sort_by_key(|sharers| sharers.who[0].first(kinds));
        all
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
        sentences.extend(self.sharers(|kind| Some(&kind.from)).iter().map(|Sharers { shared, who }| {
            self.sentence(format!(
                "{} {}",
                self.doing(who, "starts", "start"),
                self.scenario.at_place(*shared)
            ))
        }));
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
        let mut paragraphs = Vec::new();
        if self.scenario.weighs_crews() {
            paragraphs.push(self.amounts("Weight", |kind| Some(&kind.weight)));
        }
        if matches!(timing, Timing::Slowest) {
            paragraphs.push(self.amounts("Time", |kind| Some(&kind.time)));
        }
        let built_in = paragraphs.len();
        for name in self.scenario.statements.values_read() {
            let paragraph = self.amounts(name, |kind| kind.value(name));
            if !paragraphs[..built_in].contains(&paragraph) {
                paragraphs.push(paragraph);
            }
        }
        paragraphs
    }

    /// Whether it comes to the same if somebody has no weight or time, or one of 0.
    pub(super) fn is_none_as_zero(&self, name: &str) -> bool {
        let mut is_least_read = false;
        for formula in self.scenario.statements.formulas() {
            formula.each_part(&mut |part| {
                is_least_read |= matches!(&part.syntax, Syntax::Atom(Atom::Folded { fold: Fold::Least, value, .. }) if value.text == name);
            });
        }
        matches!(name, "Weight" | "Time") && !is_least_read
    }

    fn amounts(&self, name: &str, of: impl Fn(&Kind) -> Option<&PerMember<Option<Decimal>>>) -> Paragraph {
        let (noun, mut told, mut sentences) = (value_noun(name), 0, Vec::new());
        for Sharers { shared, who } in self.sharers(of) {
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
