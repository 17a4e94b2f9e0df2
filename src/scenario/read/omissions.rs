//! What a file leaves out or leaves unread, where a default would quietly make another puzzle of it.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::Sections;
use super::fields::{Field, Fields};
use crate::base::decimal::Decimal;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::slips::{MOST_CANDIDATES, is_slip};
use crate::base::words::quoted;
use crate::game::{Position, Timing};
use crate::scenario::formula::{Atom, Formula, Over};
use crate::scenario::json::{self, Node, Text};
use crate::scenario::keys::Key;
use crate::scenario::statements::atoms;
use crate::scenario::{Format, Kind, Scenario, Who, river};
use crate::search::Objective;

pub struct Omissions<'a> {
    pub scenario: &'a Scenario,
    pub sections: &'a Sections<'a>,
    pub entries: &'a [Fields<'a>],
    pub format: Format,
    pub diagnostics: &'a Diagnostics,
}

impl Omissions<'_> {
    pub fn check(&self) {
        let is_sound = !self.diagnostics.has_errors();
        self.weights();
        self.times();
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

    fn error(&self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message).help(help));
    }

    /// This key of each entity that has it.
    fn written(&self, key: Key) -> impl Iterator<Item = Field<'_>> {
        self.entries.iter().filter_map(move |fields| fields.get(key))
    }

    /// Reports each entry in which somebody of `set` lacks what they need.
    fn require(&self, set: Vec<Who>, lacks: impl Fn(&Kind, usize) -> bool, what: &str, help: &str) {
        let kinds = &self.scenario.kinds;
        for who in set.into_iter().filter(|who| !self.entries[who.kind()].has_bad_key) {
            let kind = &kinds[who.kind()];
            if let Some(entity) = who.members(kinds).find(|&entity| lacks(kind, entity)) {
                let name = if kind.differs() { kind.member_name(entity) } else { kind.name.clone() };
                self.error(kind.span, format!("{} {what}", quoted(&name)), help);
            }
        }
    }

    /// Whom these names stand for, where `None` or `all` stands for everyone.
    fn bearers<'n>(&self, named: impl IntoIterator<Item = Option<&'n String>>) -> Vec<Who> {
        let (named, names) = (BTreeSet::from_iter(named), LazyCell::new(|| self.scenario.name_table()));
        let sets: Option<Vec<_>> = named
            .into_iter()
            .map(|name| name.map(|name| names.bearers(name)).filter(|set| !set.is_empty()))
            .collect();
        sets.map_or_else(|| (0..self.entries.len()).map(Who::Kind).collect(), |sets| sets.concat())
    }

    fn weights(&self) {
        let statements = &self.scenario.statements;
        let weighed = if self.scenario.reads_loads() {
            let has_zero = |kind: &Kind| kind.weight.written().contains(&Some(Decimal::ZERO));
            let entries = self.entries.iter().zip(&self.scenario.kinds).filter(|(_, kind)| has_zero(kind));
            let weights = entries
                .filter_map(|(fields, _)| fields.get(Key::Weight))
                .flat_map(|field| field.items(field.name));
            for zero in weights.filter(|item| item.number() == Ok(Decimal::ZERO)) {
                let rule = self.format.pick(
                    "{\"Where\": \"raft\", \"Never\": \"sum(Weight) > 150\"}",
                    "never aboard: sum(weight) > 150",
                );
                let help =
                    format!("for somebody who weighs nothing, replace the limit with a rule such as {rule}");
                zero.report(zero.must_be("above 0, since the load is limited").help(help));
            }
            self.bearers([None])
        } else if self.written(Key::Weight).next().is_some() {
            let counters = statements.counters.iter().filter(|counter| counter.reads_own("Weight"));
            let holders = counters.flat_map(|counter| counter.holders.iter().flatten().map(Some));
            self.bearers(folded_over(statements.formulas(), "Weight").chain(holders))
        } else {
            return;
        };
        let lacks = |kind: &Kind, entity| kind.weight.of(kind, entity).is_none();
        self.require(weighed, lacks, "has no \"Weight\", but a rule reads it", "give it a weight");
    }

    fn times(&self) {
        let (Scenario { game, statements, .. }, Sections { top, other, .. }) = (self.scenario, self.sections);
        if let Some(time) = self.written(Key::Time).next() {
            let pace_setters = match game.timing {
                Timing::Formula { .. } => self.bearers(folded_over(statements.duration.iter(), "Time")),
                Timing::Table { .. } => {
                    let message =
                        "\"Time\" and \"CrossingDurationsOfConfigurations\" cannot be used together";
                    return self.error(time.key_span, message, "keep one of them");
                }
                Timing::Untimed | Timing::Slowest => self.bearers([None]),
            };
            let lacks = |kind: &Kind, entity| {
                kind.rowing.of(kind, entity).is_some() && kind.time.of(kind, entity).is_none()
            };
            let help = "give it a time, which may be 0; only those who cannot row need none";
            self.require(pace_setters, lacks, "can row but has no \"Time\", as others have", help);
        }
        if game.is_timed() || self.has_bad_key() {
            return;
        }
        let help =
            self.format.pick("give the entities a \"Time\"", "add a line like \"times: Ann 1, Bob 2\"");
        if let Some(limit) = other.get(Key::TimeLimit) {
            self.error(limit.key_span, "there is a time limit, but nothing takes time", help);
        }
        if let Some(aim) = top.get(Key::Minimize).filter(|_| game.objective == Objective::Time) {
            self.error(aim.span(), "the time is to be minimised, but nothing takes time", help);
        }
    }

    /// Whether what seems to be missing may only be misspelt.
    fn has_bad_key(&self) -> bool {
        self.sections.all().into_iter().chain(self.entries).any(|fields| fields.has_bad_key)
    }

    fn raft_limit(&self) {
        let Sections { top, crossing, .. } = self.sections;
        let is_limited = crossing.has_any()
            || self.scenario.names_its_rafts()
            || self.scenario.game.guards.iter().any(|guard| guard.scope.covers_a_raft());
        let may_have_rules =
            self.has_bad_key() || top.get(Key::Rules).or(self.written(Key::Eats).next()).is_some();
        if is_limited || (self.diagnostics.has_errors() && may_have_rules) {
            return;
        }
        let span = top.written(Key::CrossingConstraints).map(|field| field.key_span).or(top.brace());
        let help =
            "add \"CrossingConstraints\": {\"RaftCapacity\": 2}, or \"RaftMaxLoad\" for a limit on weight";
        self.error(span.unwrap_or_default(), "nothing limits what the raft may carry", help);
    }

    /// Each spelling of a type or a value is a thing of its own, so a slip in one leaves its entity out of the rules.
    fn unread_lookalikes(&self) {
        let statements = &self.scenario.statements;
        let types = self.written(Key::Type).flat_map(|field| field.node.items()).flat_map(Node::items);
        let values = self.written(Key::Values).filter_map(|field| field.entries().ok()).flatten();
        self.lookalikes(self.format.pick("type", "group"), types.filter_map(Node::scalar).collect(), || {
            statements.names_read()
        });
        self.lookalikes("value", values.map(|(key, _)| key).collect(), || statements.values_read());
    }

    fn lookalikes<'s>(&self, what: &str, written: Vec<&Text>, read: impl FnOnce() -> BTreeSet<&'s str>) {
        if written.is_empty() {
            return;
        }
        let (read, spellings) = (read(), BTreeSet::from_iter(written.iter().map(|name| name.value.trim())));
        let meant: Vec<&str> = read.intersection(&spellings).copied().take(MOST_CANDIDATES / 10).collect();
        for typed in
            spellings.difference(&read).take(MOST_CANDIDATES).take_while(|_| !self.diagnostics.is_full())
        {
            let Some(twin) = meant.iter().find(|known| is_slip(typed, known)) else { continue };
            let message =
                format!("nothing reads the {what} {}, but the rules read {}", quoted(typed), quoted(twin));
            for name in written.iter().filter(|name| name.value.trim() == *typed) {
                let error = Diagnostic::error(name.span(), &message).suggest_name(twin);
                self.diagnostics
                    .push(error.spelt(|name| self.format.pick(json::escaped(name), river::spelling(name))));
            }
        }
    }

    fn unread_amounts(&self) {
        let scenario = self.scenario;
        let unread = |key: Key| {
            let first = self.written(key).next();
            first
                .filter(|_| !scenario.statements.values_read().contains(key.info().name))
                .map(|field| field.key_span)
        };
        if !scenario.reads_loads()
            && let Some(weight) = unread(Key::Weight)
        {
            let limit = self.format.pick("a \"RaftMaxLoad\"", "a line like \"load: 100\"");
            let warning = Diagnostic::warning(weight, "nothing uses the weights");
            self.diagnostics.push(warning.help(format!("add {limit}, or remove them")));
        }
        if scenario.statements.duration.is_some()
            && let Some(time) = unread(Key::Time)
        {
            let message = "the duration of a crossing is given, and does not read these times";
            self.error(time, message, "use most(time) in it, or keep one of them");
        }
        for set in scenario.parameters.iter().filter(|set| set.value != set.written && set.uses.count() == 0)
        {
            let message =
                format!("nothing reads the parameter {}, so setting it changes nothing", quoted(&set.name));
            self.error(set.span, message, "use it in place of a number, such as a count or the seats");
        }
    }

    /// With `EndWhen` or `Maximize` nobody has a goal unless it is given, which is easily forgotten.
    fn ending(&self) {
        let (game, top) = (&self.scenario.game, &self.sections.top);
        let Some(own_goal) = top.get(Key::Maximize).or(top.get(Key::EndWhen)) else { return };
        let start = Position::start(game);
        let is_best = game.goal.score.as_ref().is_none_or(|score| start.score(game) == Some(score.ceiling));
        let is_free = |(fields, kind): (&Fields, &Kind)| {
            fields.get(Key::To).is_none() && kind.to.written() == [None] && !kind.members.is_empty()
        };
        if start.is_goal(game) && is_best && self.entries.iter().zip(&self.scenario.kinds).any(is_free) {
            let state = if game.goal.score.is_some() { "is at its highest" } else { "already holds" };
            let (key, last) = (own_goal.name, quoted(&self.scenario.places[game.places() - 1]));
            let message = format!(
                "\"{key}\" {state} at the start, and with it those who have no \"To\" may end anywhere"
            );
            self.error(own_goal.span(), message, format!("give those who must cross \"To\": {last}"));
        }
    }
}

/// Over whom each `sum`, `most` and `least` of this value goes; `None` for everyone.
fn folded_over<'a>(
    formulas: impl Iterator<Item = &'a Formula>,
    name: &str,
) -> impl Iterator<Item = Option<&'a String>> {
    atoms(formulas).filter_map(move |atom| match atom {
        Atom::Folded { value, .. } if value.text != name => None,
        Atom::Folded { over: Over::Everyone, .. } => Some(None),
        Atom::Folded { over: Over::Set(some) | Over::Indexed(some), .. } => Some(Some(&some.text)),
        _ => None,
    })
}
