//! What the reading of all the sections shares: the names, and the rules found so far.

use super::fields::Field;
use super::parties::{OpenTest, Parties};
use super::places::Places;
use super::rafts::Fleet;
use crate::base::diagnostic::{Diagnostics, Span};

use crate::game::{Guard, Reach, RuleId, Scope, Test};
use crate::scenario::formula::{self, Expression, Formula};

use crate::scenario::lower::{self, Expr, Lowered, Readings, Setting};
use crate::scenario::names::Names;

use crate::scenario::scanner::Scanner;
use crate::scenario::statements::{Stance, Statements, Topic};
use crate::scenario::{KindId, Rule, RuleKind, idioms};

pub struct Reader<'a> {
    text: &'a str,
    pub names: &'a Names<'a>,
    pub places: &'a Places,
    pub fleet: &'a Fleet<'a>,
    pub readings: Readings,
    pub diagnostics: &'a mut Diagnostics,
    /// Of the largest raft.
    pub most_seats: usize,
    pub rules: Vec<Rule>,

    pub statements: Statements,
    guards: Vec<OpenGuard>,
}

struct OpenGuard {
    rule: RuleId,
    scope: Scope,
    forbidden: OpenTest,
}

impl<'a> Reader<'a> {
    pub fn new(
        text: &'a str,
        names: &'a Names<'a>,
        places: &'a Places,
        fleet: &'a Fleet<'a>,
        readings: Readings,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let (rules, statements, guards) = Default::default();
        Self {
            text,
            names,
            places,
            fleet,
            readings,
            diagnostics,
            most_seats: usize::MAX,
            rules,
            statements,
            guards,
        }
    }

    pub fn add_rule(&mut self, label: String, span: Span, kind: RuleKind) -> RuleId {
        let id = RuleId(self.rules.len());
        self.rules.push(Rule { label, span, kind });
        self.note_topic(span, Topic::Rule(id));
        id
    }

    pub fn add_guard(
        &mut self,
        Rule { label, span, kind }: Rule,
        scope: Scope,
        forbidden: Expr,
        indexed: Vec<KindId>,
    ) -> RuleId {
        let rule = self.add_rule(label, span, kind);
        self.guards.push(OpenGuard { rule, scope, forbidden: OpenTest { expr: forbidden, indexed, span } });
        rule
    }

    pub fn note_topic(&mut self, span: Span, topic: Topic) {
        self.statements.topics.push((span, topic));
    }

    /// A field's expression. `None` means that errors were reported.
    pub fn expression(&mut self, field: Field, setting: Setting) -> Option<(Formula, Lowered)> {
        let expression = self.parse(Stance::Requires, field)?;
        self.lower(expression.formula, setting)
    }

    /// The same for the expression of a rule.
    pub fn rule_expression(
        &mut self,
        stance: Stance,
        field: Field,
        setting: Setting,
    ) -> Option<(Formula, Lowered)> {
        let Expression { formula, first_phrase } = self.parse(stance, field)?;
        if let Some(phrase) = first_phrase.filter(|_| stance == Stance::Requires) {
            self.diagnostics.push(idioms::phrase_under_always(
                phrase,
                field.key_span,
                field.span(),
                self.text,
                field.format,
            ));
            return None;
        }
        self.lower(formula, setting)
    }

    /// The stance decides what was meant by a mistaken `if … then` or `unless`.
    fn parse(&mut self, stance: Stance, field: Field) -> Option<Expression> {
        let text = self.diagnostics.keep(field.text())?;
        let parsed = formula::parse(Scanner::new(text), self.names);
        self.diagnostics.keep(parsed.map_err(|error| idioms::advise(error, text, stance, self.names)))
    }

    fn lower(&mut self, formula: Formula, setting: Setting) -> Option<(Formula, Lowered)> {
        let lowered = lower::lower(&formula, setting, self.names, &mut self.readings, self.diagnostics)?;
        Some((formula, lowered))
    }

    /// Ties the `[i]` families together, and finishes the guards and the test of the end with their roles.
    pub fn form_parties(&mut self, unmet: Option<OpenTest>) -> Option<(Parties, Vec<Guard>, Option<Test>)> {
        let tests = self.guards.iter().map(|guard| &guard.forbidden).chain(&unmet);
        let parties = Parties::form(self.names.kinds, tests.map(|test| &test.indexed[..]).collect());
        let mut close = |test: OpenTest| {
            self.diagnostics.keep(parties.close(test, self.names.kinds, &mut self.readings.tallies))
        };
        let mut guards = Vec::new();
        for OpenGuard { rule, scope, forbidden } in std::mem::take(&mut self.guards) {
            let forbidden = close(forbidden)?;
            guards.push(Guard { rule, scope, reach: Reach::of(&forbidden.expr), forbidden });
        }
        let unmet = match unmet {
            Some(test) => Some(close(test)?),
            None => None,
        };
        Some((parties, guards, unmet))
    }
}
