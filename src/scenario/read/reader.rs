//! What the reading of all the sections shares: the names, and the rules found so far.

use super::Sections;
use super::fields::{Field, Fields};
use super::parties::{OpenTest, Parties};
use super::places::Places;
use super::rafts::Fleet;
use crate::base::diagnostic::{Diagnostics, Span};
use crate::game::{Guard, Reach, RuleId, Scope, Test};
use crate::scenario::formula::{self, Expression};
use crate::scenario::lower::{self, Expr, Lowered, Readings, Setting};
use crate::scenario::names::Names;
use crate::scenario::scanner::Scanner;
use crate::scenario::statements::{Stance, Statements, Topic};
use crate::scenario::{KindId, Rule, RuleKind, idioms};

pub struct Reader<'a> {
    pub sections: &'a Sections<'a>,
    /// The keys of each kind.
    pub entries: &'a [Fields<'a>],
    pub names: &'a Names<'a>,
    pub places: &'a Places,
    pub fleet: &'a Fleet<'a>,
    pub diagnostics: &'a Diagnostics,
    pub readings: Readings,
    /// Of the largest raft.
    pub most_seats: usize,
    pub rules: Vec<Rule>,
    pub statements: Statements,
    pub guards: Vec<(RuleId, Scope, OpenTest)>,
}

impl Reader<'_> {
    pub fn add_rule(&mut self, label: String, span: Span, kind: RuleKind) -> RuleId {
        let id = RuleId(self.rules.len());
        self.rules.push(Rule { label, span, kind });
        self.note_topic(span, Topic::Rule(id));
        id
    }

    pub fn add_guard(&mut self, rule: RuleId, scope: Scope, forbidden: Expr, indexed: Vec<KindId>) {
        self.guards.push((rule, scope, OpenTest { expr: forbidden, indexed, span: self.rules[rule.0].span }));
    }

    pub fn note_topic(&mut self, span: Span, topic: Topic) {
        self.statements.topics.push((span, topic));
    }

    /// A field's expression. `None` means that errors were reported. The stance of a rule decides whether it may be a
    /// phrase, and what was meant by a mistaken `if … then` or `unless`.
    pub fn expression(&mut self, field: Field, setting: Setting, stance: Option<Stance>) -> Option<Lowered> {
        let (text, names, source) = (field.parse(Field::text)?, self.names, field.source);
        let advise = |error| idioms::advise(error, text, stance.unwrap_or(Stance::Requires), names);
        let parsed = formula::parse(Scanner::new(text), names).map_err(advise);
        let Expression { formula, first_phrase } = self.diagnostics.keep(parsed)?;
        if let Some(phrase) = first_phrase.filter(|_| stance == Some(Stance::Requires)) {
            field.report(idioms::phrase_under_always(
                phrase,
                field.key_span,
                field.span(),
                source.text,
                source.format,
            ));
            return None;
        }
        lower::lower(formula, setting, names, &mut self.readings, self.diagnostics)
    }

    /// Ties the `[i]` families together, and finishes the guards and the test of the end with their roles.
    pub fn form_parties(&mut self, unmet: Option<OpenTest>) -> Option<(Parties, Vec<Guard>, Option<Test>)> {
        let tests = self.guards.iter().map(|(_, _, forbidden)| forbidden).chain(&unmet);
        let parties = Parties::form(self.names.kinds, tests.map(|test| &test.indexed[..]).collect());
        let mut close = |test| parties.close(test, self.names.kinds, &mut self.readings.tallies);
        let mut guards = Vec::with_capacity(self.guards.len());
        for (rule, scope, forbidden) in self.guards.drain(..) {
            let forbidden = self.diagnostics.keep(close(forbidden))?;
            guards.push(Guard { rule, scope, reach: Reach::of(&forbidden.expr), forbidden });
        }
        let unmet = self.diagnostics.keep(unmet.map(close).transpose())?;
        Some((parties, guards, unmet))
    }
}
