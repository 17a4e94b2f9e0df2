//! What a file leaves out or leaves unread, where a default would quietly make another puzzle of it.

use std::collections::BTreeSet;

use super::Sections;
use super::cast::Entry;
use super::fields::Field;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::slips::{MOST_CANDIDATES, is_slip};
use crate::base::words::quoted;
use crate::game::{Position, Timing};
use crate::scenario::formula::{Atom, Formula, Over, Syntax};
use crate::scenario::keys::Key;
use crate::scenario::names::Names;
use crate::scenario::{Kind, Scenario, Who, json, river};

pub struct Omissions<'a> {
    pub scenario: &'a Scenario,
    pub sections: &'a Sections<'a>,
    pub entries: &'a [Entry<'a>],
    pub diagnostics: &'a mut Diagnostics,
}

impl Omissions<'_> {
    pub fn check(&mut self) {
        let is_sound = !self.diagnostics.has_errors();
        let rafts = self.scenario.raft_names();
        let names = self.scenario.name_table(&rafts);
        self.weights(&names);
        self.times(&names);
        self.raft_limit();
        // An error may have cost the rule that reads these, and a game with errors cannot be played.
        if is_sound {
            self.unread_lookalikes();
            self.unread_amounts();
        }
        if !self.diagnostics.has_errors() {
            self.ending();
        }
    }

    fn first(&self, key: Key) -> Option<Field<'_>> {
        self.entries.iter().find_map(|entry| entry.fields.get(key))
    }

    /// Reports each entry in which somebody of `set` lacks what they need.
    fn require(&mut self, set: &BTreeSet<Who>, lacks: impl Fn(&Kind, usize) -> bool, what: &str, help: &str) {
        let kinds = &self.scenario.kinds;
        for who in set.iter().filter(|who| !self.entries[who.kind()].fields.has_bad_key) {
            let kind = &kinds[who.kind()];
            if let Some(entity) = who.members(kinds).find(|&entity| lacks(kind, entity)) {
                let name = if kind.differs() { kind.member_name(entity) } else { kind.name.clone() };
                self.diagnostics
                    .push(Diagnostic::error(kind.span, format!("{} {what}", quoted(&name))).help(help));
            }
        }
    }

    fn everyone(&self) -> BTreeSet<Who> {
        (0..self.entries.len()).map(Who::Kind).collect()
    }

    /// Those whose `Weight` or `Time` these expressions read.
    fn read_by<'f>(
        &self,
        formulas: impl Iterator<Item = &'f Formula>,
        name: &str,
        names: &Names,
    ) -> BTreeSet<Who> {
        let (mut set, mut reads_everyone) = (BTreeSet::new(), false);
        for formula in formulas {
            formula.each_part(&mut |part| match &part.syntax {
                Syntax::Atom(Atom::Folded { value, over, fold: _ }) if value.text == name => match over {
                    Over::Everyone => reads_everyone = true,
                    Over::Set(some) | Over::Indexed(some) => set.extend(names.bearers(&some.text)),
                },
                _ => {}
            });
        }
        if reads_everyone { self.everyone() } else { set }
    }

    fn weights(&mut self, names: &Names) {
        let scenario = self.scenario;
        let weighed = if scenario.weighs_crews()
            || scenario.night.as_ref().is_some_and(|night| night.reads_load())
        {
            let zero = self.entries.iter().filter_map(|entry| entry.fields.get(Key::Weight));
            for zero in zero.flat_map(|field| field.items(field.name)).filter(|item| item.whole() == Ok(0)) {
                self.diagnostics.push(zero.must_be("above 0, since the load is limited").help(format!(
                    "for somebody who weighs nothing, replace the limit with a rule such as {}",
                    zero.format.pick(
                        "{\"Where\": \"raft\", \"Never\": \"sum(Weight) > 150\"}",
                        "never aboard: sum(weight) > 150"
                    )
                )));
            }
            self.everyone()
        } else if self.first(Key::Weight).is_some() {
            let mut weighed = self.read_by(scenario.statements.formulas(), "Weight", names);
            for counter in scenario.statements.counters.iter().filter(|counter| counter.reads_own("Weight")) {
                for holder in counter.holders.iter().flatten() {
                    let bearers = names.bearers(holder);
                    weighed.extend(if bearers.is_empty() {
                        self.everyone()
                    } else {
                        BTreeSet::from_iter(bearers)
                    });
                }
            }
            weighed
        } else {
            return;
        };
        let lacks = |kind: &Kind, entity| kind.weight.of(kind, entity).is_none();
        self.require(&weighed, lacks, "has no \"Weight\", but a rule reads it", "give it a weight");
    }

    fn times(&mut self, names: &Names) {
        let give_times = self
            .sections
            .format
            .pick("give the entities a \"Time\"", "add a line like \"times: Ann 1, Bob 2\"");
        let (scenario, sections) = (self.scenario, self.sections);
        if let Some(time) = self.first(Key::Time).map(|time| time.key_span) {
            let pace_setters = match scenario.game.timing {
                Timing::Formula { .. } => self.read_by(scenario.statements.duration.iter(), "Time", names),
                Timing::Table { .. } => {
                    let message =
                        "\"Time\" and \"CrossingDurationsOfConfigurations\" cannot be used together";
                    return self.diagnostics.push(Diagnostic::error(time, message).help("keep one of them"));
                }
                Timing::Untimed | Timing::Slowest => self.everyone(),
            };
            let lacks = |kind: &Kind, entity| {
                kind.rowing.of(kind, entity).is_some() && kind.time.of(kind, entity).is_none()
            };
            let help = "give it a time, which may be 0; only those who cannot row need none";
            self.require(&pace_setters, lacks, "can row but has no \"Time\", as others have", help);
        }
        if scenario.game.is_timed() || self.has_bad_key() {
            return;
        }
        if let Some(limit) = sections.other.get(Key::TimeLimit) {
            let message = "there is a time limit, but nothing takes time";
            self.diagnostics.push(Diagnostic::error(limit.key_span, message).help(give_times));
        }
        let is_time = |field: &Field| field.string().is_ok_and(|aim| aim.eq_ignore_ascii_case("time"));
        if let Some(minimize) = sections.top.get(Key::Minimize).filter(is_time) {
            let message = "the time is to be minimised, but nothing takes time";
            self.diagnostics.push(Diagnostic::error(minimize.span(), message).help(give_times));
        }
    }

    /// Whether what seems to be missing may only be misspelt.
    fn has_bad_key(&self) -> bool {
        self.sections.has_bad_key() || self.entries.iter().any(|entry| entry.fields.has_bad_key)
    }

    fn raft_limit(&mut self) {
        let Sections { top, crossing, .. } = self.sections;
        let is_limited = crossing.has_any()
            || self.scenario.names_its_rafts()
            || self.scenario.game.guards.iter().any(|guard| guard.scope.covers_a_raft());
        let may_have_rules = self.has_bad_key() || top.get(Key::Rules).or(self.first(Key::Eats)).is_some();
        if is_limited || (self.diagnostics.has_errors() && may_have_rules) {
            return;
        }
        let span = top.written(Key::CrossingConstraints).map(|field| field.key_span).or(top.brace);
        self.diagnostics
            .push(Diagnostic::error(span.unwrap_or_default(), "nothing limits what the raft may carry").help(
            "add \"CrossingConstraints\": {\"RaftCapacity\": 2}, or \"RaftMaxLoad\" for a limit on weight",
        ));
    }

    /// Each spelling of a type or a value is a thing of its own, so a slip in one leaves its entity out of the rules.
    fn unread_lookalikes(&mut self) {
        let (statements, entries) = (&self.scenario.statements, self.entries);
        let written = |key| entries.iter().filter_map(move |entry| entry.fields.get(key));
        let types = written(Key::Type)
            .flat_map(|field| field.node.items())
            .flat_map(json::Node::items)
            .filter_map(json::Node::scalar);
        let values =
            written(Key::Values).filter_map(|field| field.entries().ok()).flatten().map(|(key, _)| key);
        let spelling = |text: &'_ json::Text<'_>| (text.value.trim().to_owned(), text.span());
        self.lookalikes(self.sections.format.pick("type", "group"), types.map(spelling).collect(), || {
            statements.names_read()
        });
        self.lookalikes("value", values.map(spelling).collect(), || statements.values_read());
    }

    fn lookalikes<'s>(
        &mut self,
        what: &str,
        written: Vec<(String, Span)>,
        read: impl FnOnce() -> BTreeSet<&'s str>,
    ) {
        if written.is_empty() {
            return;
        }
        let (read, spellings) =
            (read(), written.iter().map(|(name, _)| name.as_str()).collect::<BTreeSet<_>>());
        let meant: Vec<&str> = read.intersection(&spellings).copied().take(MOST_CANDIDATES / 10).collect();
        for typed in spellings.iter().filter(|typed| !read.contains(**typed)).take(MOST_CANDIDATES) {
            let is_meant = |known: &&&str| is_slip(typed, known);
            let Some(twin) = meant.iter().find(is_meant) else { continue };
            let message =
                format!("nothing reads the {what} {}, but the rules read {}", quoted(typed), quoted(twin));
            for (_, span) in written.iter().filter(|(name, _)| name == typed) {
                self.diagnostics.push(
                    Diagnostic::error(*span, &message)
                        .suggest_name(twin)
                        .spelt(|name| self.sections.format.pick(json::escaped(name), river::spelling(name))),
                );
            }
            if self.diagnostics.is_full() {
                break;
            }
        }
    }

    fn unread_amounts(&mut self) {
        let scenario = self.scenario;
        let is_read = |name| scenario.statements.values_read().contains(name);
        let span_of = |key| self.first(key).map(|field| field.key_span);
        let weight = span_of(Key::Weight).filter(|_| {
            !scenario.weighs_crews()
                && !scenario.night.as_ref().is_some_and(|night| night.reads_load())
                && !is_read("Weight")
        });
        let time = span_of(Key::Time).filter(|_| scenario.statements.duration.is_some() && !is_read("Time"));
        if let Some(weight) = weight {
            let warning = Diagnostic::warning(weight, "nothing uses the weights");
            self.diagnostics.push(warning.help(self.sections.format.pick(
                "add a \"RaftMaxLoad\", or remove them",
                "add a line like \"load: 100\", or remove them",
            )));
        }
        if let Some(time) = time {
            let error =
                Diagnostic::error(time, "the duration of a crossing is given, and does not read these times");
            self.diagnostics.push(error.help("use most(time) in it, or keep one of them"));
        }
        for parameter in
            scenario.parameters.iter().filter(|set| set.value != set.written && set.uses.count() == 0)
        {
            let message = format!(
                "nothing reads the parameter {}, so setting it changes nothing",
                quoted(&parameter.name)
            );
            let help = "use it in place of a number, such as a count or the seats";
            self.diagnostics.push(Diagnostic::error(parameter.span, message).help(help));
        }
    }

    /// With `EndWhen` or `Maximize` nobody has a goal unless it is given, which is easily forgotten.
    fn ending(&mut self) {
        let (game, top) = (&self.scenario.game, &self.sections.top);
        let Some(own_goal) = top.get(Key::Maximize).or(top.get(Key::EndWhen)) else { return };
        let start = Position::start(game);
        let is_best = game.goal.score.as_ref().is_none_or(|score| start.score(game) == Some(score.ceiling));
        let is_free = |(entry, kind): (&Entry, &Kind)| {
            entry.fields.get(Key::To).is_none() && kind.to.written() == [None] && !kind.members.is_empty()
        };
        if start.is_goal(game) && is_best && self.entries.iter().zip(&self.scenario.kinds).any(is_free) {
            let state = if game.goal.score.is_some() { "is at its highest" } else { "already holds" };
            let message = format!(
                "\"{}\" {state} at the start, and with it those who have no \"To\" may end anywhere",
                own_goal.name
            );
            let help = format!(
                "give those who must cross \"To\": {}",
                quoted(&self.scenario.places[game.places() - 1])
            );
            self.diagnostics.push(Diagnostic::error(own_goal.span(), message).help(help));
        }
    }
}
