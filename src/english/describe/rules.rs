//! `Eats` and the classic patterns, where and when any rule is judged, and what its words mean where that is in doubt.

use std::collections::BTreeSet;

use super::{Describer, Paragraph};
use crate::base::order::Order;
use crate::base::words::{spelt_out, whole_list};
use crate::game::{Fold, RaftSet, Scope};
use crate::scenario::formula::{Atom, Syntax};
use crate::scenario::statements::{Demand, Diet, PatternRule, Stance};
use crate::scenario::{Part, Shape, guards};

impl Describer<'_> {
    pub(super) fn rules(
        &self,
        diets: &[Diet],
        patterns: &[PatternRule],
        demands: &[Demand],
    ) -> Vec<Paragraph> {
        let mut paragraphs = vec![self.diets(diets)];
        paragraphs.extend(
            patterns.iter().flat_map(|rule| self.pattern_rule(rule.scope, rule.stance, &rule.shapes)),
        );
        paragraphs.extend(demands.iter().map(|demand| self.demand(demand)));
        paragraphs
    }

    fn place_noun(&self) -> &'static str {
        if self.scenario.places == ["Left", "Right"] { "bank" } else { "place" }
    }

    pub(super) fn scope(&self, scope: Scope) -> String {
        let Scope { rafts, places: _, covers_stayers } = scope;
        let scenario = self.scenario;
        let covered = (0..scenario.places.len()).filter(|place| scope.covers(*place));
        let mut parts: Vec<String> = covered.map(|place| scenario.at_place(place)).collect();
        if parts.len() == scenario.places.len() {
            parts = vec![if self.place_noun() == "bank" { "on each bank" } else { "at each place" }.into()];
        }
        if rafts == RaftSet::ALL {
            parts.push("in each crew".into());
        } else if rafts != RaftSet::NONE {
            parts.push(format!("in each crew of {}", whole_list(self.the_rafts(rafts), "or")));
        }
        if covers_stayers && scenario.game.allows_staying() {
            parts.push("among any who stay aboard a raft".into());
        }
        whole_list(parts, "and")
    }

    pub(super) fn moments(&self, diets: &[Diet], patterns: &[PatternRule], demands: &[Demand]) -> Paragraph {
        let scopes = patterns.iter().map(|rule| rule.scope).chain(demands.iter().map(|demand| demand.scope));
        let eating = if diets.is_empty() { Scope::NOWHERE } else { Scope::EVERYWHERE };
        let scope = scopes.fold(eating, Scope::with);
        let (mut sentences, place) = (Vec::new(), self.place_noun());
        if scope.places != 0 {
            sentences.push(format!(
                "The rules for a {place} must hold at the start and after every crossing, counting those who have just \
                 got off there. They hold for an empty {place} too."
            ));
        }
        if scope.covers_stayers && self.scenario.game.allows_staying() {
            sentences
                .push("Those who stay aboard a raft are judged then too, as a group of their own. An empty raft is not judged.".into());
        }
        if scope.covers_a_raft() {
            let may_be_empty = self.scenario.game.rafts.iter().any(|raft| !raft.needs_rower);
            sentences.push(format!(
                "The rules for a crew{} must hold during its crossing.",
                if may_be_empty { ", even an empty one," } else { "" }
            ));
        }
        sentences
    }

    pub(super) fn guards(&self) -> Vec<String> {
        let kinds = &self.scenario.kinds;
        let guards = guards(kinds).into_iter();
        guards.filter(|who| !who.members(kinds).is_empty()).map(|who| self.nouns.who(who).any()).collect()
    }

    pub(super) fn diet(&self, Diet { eater, prey, eaten }: &Diet, guards: &[String]) -> String {
        let prey = prey.iter().filter_map(|name| self.nouns.called(name)).map(|prey| prey.after("any"));
        self.sentence(format!(
            "{} eats {}{} {}",
            self.nouns.who(*eater).any(),
            whole_list(prey, "or"),
            if eaten.iter().any(|who| who.meets(*eater)) { " (but never itself)" } else { "" },
            match guards {
                [] => "when they are together".into(),
                _ => format!("unless {} is there", whole_list(guards, "or")),
            }
        ))
    }

    pub(super) fn diets(&self, diets: &[Diet]) -> Paragraph {
        if diets.is_empty() {
            return Vec::new();
        }
        let guards = self.guards();
        // Many guards are named once, and not again for each eater.
        let is_brief = guards.len() <= 2;
        let mut sentences: Paragraph =
            diets.iter().map(|diet| self.diet(diet, if is_brief { &guards } else { &[] })).collect();
        if !is_brief {
            sentences.push(format!("But nobody eats where {} is.", whole_list(guards, "or")));
        }
        sentences.push(format!("Nobody may be eaten, and this holds {}.", self.scope(Scope::EVERYWHERE)));
        sentences
    }

    /// What a matching group holds.
    pub(super) fn shape(&self, Shape { parts, others, more_others }: &Shape) -> String {
        let nouns = &self.nouns;
        let (mut with, mut without) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Present(kind) => with.push(nouns.the(*kind)),
                Part::Optional(kind) => with.push(format!("perhaps {}", nouns.the(*kind))),
                Part::Absent(kind) => without.push(nouns.the(*kind)),
                Part::OneOf(comparison, kinds) => with.push(format!(
                    "{} one of ({})",
                    comparison.bound_in_words(),
                    whole_list(kinds.iter().map(|&kind| nouns.the(kind)), "or")
                )),
                Part::OfType(comparison, count, name) => {
                    with.push(nouns.of_type(name).counted(*comparison, *count as u64));
                }
            }
        }
        let others_in_words = match (spelt_out(*others as u64), others) {
            (count, _) if with.is_empty() => format!("{count} of the party"),
            (count, 1) => format!("{count} other"),
            (count, _) => format!("{count} others"),
        };
        with.push(match (others, more_others, with.is_empty()) {
            (0, false, true) => "nobody".into(),
            (0, false, false) => "nobody else".into(),
            (0, true, true) => "anyone or nobody".into(),
            (0, true, false) => "any number of others".into(),
            (_, false, _) => format!("exactly {others_in_words}"),
            (_, true, _) => format!("at least {others_in_words}"),
        });
        let with = whole_list(with, "and");
        if without.is_empty() {
            with
        } else {
            format!("{with}, without {}", whole_list(without, "and without"))
        }
    }

    pub(super) fn alternatives(&self, shapes: &[Shape]) -> String {
        let each: Vec<String> = shapes.iter().map(|shape| self.shape(shape)).collect();
        match &each[..] {
            [] => "one of an empty list".into(),
            [only] => only.clone(),
            _ => format!("one of these: {}", each.join("; ")),
        }
    }

    pub(super) fn pattern_rule(&self, scope: Scope, stance: Stance, shapes: &[Shape]) -> Vec<Paragraph> {
        let place = self.place_noun();
        match (stance, scope.covers_a_raft()) {
            (Stance::Forbids, is_crew) => {
                let lead =
                    if is_crew { "No crew may consist of".into() } else { format!("No {place} may hold") };
                shapes.iter().map(|shape| vec![format!("{lead} {}.", self.shape(shape))]).collect()
            }
            (Stance::Requires, true) => {
                vec![vec![format!("Every crew must be {}.", self.alternatives(shapes))]]
            }
            (Stance::Requires, false) => {
                let (starts, goals) =
                    (self.sharers(|kind| Some(&kind.from)), self.sharers(|kind| Some(&kind.to)));
                let bound_for = goals.iter().filter(|goal| goal.0.is_some()).count();
                let free =
                    if bound_for < goals.len() { ", with or without any who may end anywhere" } else { "" };
                let mut sentences = vec![
                    format!("Every {place} must hold {}.", self.alternatives(shapes)),
                    format!(
                        "As an exception, any {place} may hold exactly those who start together at one {place}, or \
                         exactly those who must end together at one {place}{free}."
                    ),
                ];
                let places = self.scenario.places.len();
                if bound_for < places && bound_for < goals.len() {
                    sentences.push("It may also hold only some or all of those who may end anywhere.".into());
                }
                if starts.len().min(bound_for) < places {
                    sentences.push("It may also be empty.".into());
                }
                vec![sentences]
            }
        }
    }

    pub(super) fn terms(&self) -> Paragraph {
        let mut notes = BTreeSet::new();
        for formula in self.scenario.statements.formulas() {
            notes.extend(self.pairing(&formula.indexed_families()));
            notes.extend(formula.walk().filter_map(|part| self.note(&part.syntax)).map(String::from));
        }
        notes.into_iter().collect()
    }

    fn pairing(&self, families: &[&str]) -> Option<String> {
        let mut families: Vec<_> = families.iter().filter_map(|name| self.nouns.names.family(name)).collect();
        families.order();
        let nouns = families.iter().map(|&family| self.nouns.family(family).many);
        let firsts: Vec<_> =
            families.iter().map(|&family| format!("{}1", self.scenario.kinds[family].name)).collect();
        (families.len() > 1).then(|| {
            format!(
                "The {} belong together by number: {}, and so on.",
                whole_list(nouns, "and"),
                firsts.join(" with ")
            )
        })
    }

    fn note(&self, syntax: &Syntax) -> Option<&'static str> {
        match syntax {
            Syntax::Mod(_) => {
                Some("A remainder has the sign of the number that is divided, and dividing by 0 leaves 0.")
            }
            Syntax::Atom(Atom::Folded { fold: Fold::Most | Fold::Least, value: _, over: _ }) => {
                Some("A greatest or least value passes over those who have none, and is 0 if nobody has one.")
            }
            Syntax::Atom(Atom::Mine(value)) if self.nouns.names.counter(&value.text).is_none() => {
                Some("Whoever lacks a value counts their own as 0.")
            }
            Syntax::Atom(Atom::Raft) if self.is_classic_bridge() => Some(
                "\"The raft\" is wherever the next crossing must start, or with the crew during a crossing.",
            ),
            Syntax::Atom(Atom::Raft) => Some(
                "A raft counts as being at the place where it lies, and as being with anyone who is aboard it.",
            ),
            Syntax::At { groups: _, inner: _ } => {
                Some("During a crossing, the crew is at neither end of it.")
            }
            _ => None,
        }
    }
}
