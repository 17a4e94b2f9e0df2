//! Patterns, `Eats` and `Rules`, each lowered to a [`Rule`].

use super::cast::Entry;
use super::fields::{Field, Fields};
use super::places::{PlaceOr, Places};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::scenario::keys::{Key, Section};
use crate::scenario::lower::{Lowering, Units};
use crate::scenario::names::Names;
use crate::scenario::pattern::{self, Pattern};
use crate::scenario::rule::Scope;
use crate::scenario::scanner::{Parsed, Scanner};
use crate::scenario::tally::{ALL, Tallies, TallyId, Who, normalized};
use crate::scenario::{Comparison, Expr, Kind, KindId, Rule, RuleKind, Vessel, at_place, formula, gloss};
use crate::words;

pub struct RuleReader<'a> {
    pub names: &'a Names<'a>,
    pub places: &'a Places,
    pub units: Units,
    pub vessel: Vessel,
    pub seats: usize,
    pub diagnostics: &'a mut Diagnostics,
    pub book: RuleBook,
}

#[derive(Debug)]
pub struct RuleBook {
    pub tallies: Tallies,
    /// Each rule with the families that it indexes.
    pub rules: Vec<(Rule, Vec<KindId>)>,
    pub glosses: Vec<(Span, String)>,
    pub reads_weight: bool,
}

impl RuleBook {
    pub fn new(kinds: &[Kind]) -> Self {
        Self { tallies: Tallies::new(kinds), rules: Vec::new(), glosses: Vec::new(), reads_weight: false }
    }

    fn add(&mut self, label: String, span: Span, scope: Scope, forbidden: Expr, kind: RuleKind) {
        self.rules.push((Rule { label, span, scope, forbidden, party: None, kind }, Vec::new()));
    }
}

impl RuleReader<'_> {
    /// Reads alternatives, warns of those that cannot match, and glosses each after `lead`.
    pub fn patterns(&mut self, scanner: Scanner, scope: Scope, lead: &str) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for pattern in pattern::alternatives(scanner, self.names, &mut self.book.tallies) {
            if self.diagnostics.is_full() {
                break;
            }
            let Some(pattern) = self.diagnostics.keep(pattern) else { continue };
            let never = match pattern.smallest {
                None => Some("it needs more entities than there are"),
                Some(size) if scope.raft && size > self.seats => Some("it needs more seats than there are"),
                _ if scope.raft && pattern.written == "-" => Some("a crew is never empty"),
                _ => None,
            };
            if let Some(why) = never {
                self.diagnostics
                    .push(Diagnostic::warning(pattern.span, format!("this pattern can never match: {why}")));
            }
            self.book.glosses.push((pattern.span, format!("{lead} {}.", pattern.meaning)));
            patterns.push(pattern);
        }
        patterns
    }

    pub fn configurations(&mut self, fields: &Fields, [allowed, disallowed]: [Key; 2], scope: Scope) {
        fields.exclusive([allowed, disallowed], self.diagnostics);
        let subject = if scope.raft { format!("The {}", self.vessel.name()) } else { "A bank".into() };
        if let Some(field) = fields.get(disallowed) {
            for pattern in self.patterns_of(field, scope, &format!("{subject} may not hold")) {
                let label = format!("{} \"{}\"", field.name, pattern.written);
                self.book.add(
                    label,
                    pattern.span,
                    scope,
                    pattern.matches,
                    RuleKind::Disallowed(pattern.meaning),
                );
            }
        }
        if let Some(field) = fields.get(allowed) {
            let patterns = self.patterns_of(field, scope, &format!("{subject} may hold"));
            let mut choices: Vec<Expr> = patterns.into_iter().map(|pattern| pattern.matches).collect();
            if !scope.raft {
                let ends = self.start_and_goal_groups(field.span());
                choices.extend(self.diagnostics.keep(ends).unwrap_or_default());
            }
            self.book.add(
                field.name.into(),
                field.span(),
                scope,
                Expr::Or(choices).negated(),
                RuleKind::Allowed,
            );
        }
    }

    fn patterns_of(&mut self, field: Field, scope: Scope, lead: &str) -> Vec<Pattern> {
        let texts: Vec<_> =
            field.items(field.name).filter_map(|item| self.diagnostics.keep(item.text())).collect();
        texts.into_iter().flat_map(|text| self.patterns(Scanner::new(text), scope, lead)).collect()
    }

    /// Whoever may end anywhere may be part of any goal group, or not.
    fn start_and_goal_groups(&mut self, span: Span) -> Parsed<Vec<Expr>> {
        let names = self.names;
        let set = |test: &dyn Fn(&Kind) -> bool| -> Vec<Who> {
            (0..names.kinds.len()).filter(|&kind| test(&names.kinds[kind])).map(Who::Kind).collect()
        };
        let mut group = |required: Vec<Who>, permitted: Vec<Who>| {
            let mut count = |set| self.book.tallies.count(set, span).map(Expr::Tally);
            Ok(Expr::And(vec![
                Expr::compare(
                    count(&required)?,
                    Comparison::Equal,
                    Expr::Constant(names.head_count(&required) as i64),
                ),
                Expr::compare(count(&permitted)?, Comparison::Equal, Expr::Tally(ALL)),
            ]))
        };
        let groups = (0..=self.places.last()).flat_map(|place| {
            let starting = set(&|kind| kind.from == place);
            let ending =
                (set(&|kind| kind.to == Some(place)), set(&|kind| kind.to.is_none_or(|to| to == place)));
            [(starting.clone(), starting), ending]
        });
        groups.map(|(required, permitted)| group(required, permitted)).collect()
    }

    pub fn diets(&mut self, entries: &[Entry]) {
        let kinds = self.names.kinds;
        let guards: Vec<Who> = (0..kinds.len()).filter(|&kind| kinds[kind].guard).map(Who::Kind).collect();
        let unless = match words::list(guards.iter().map(|guard| &kinds[guard.kind()].name), "or") {
            guards if guards.is_empty() => "and nobody is a \"Guard\"".into(),
            guards => format!("unless {guards} is there"),
        };
        // Without an eater, guards are like anyone else, and must not get a tally that sets them apart.
        let Some(first) = entries.iter().find_map(|entry| entry.fields.get(Key::Eats)) else { return };
        let Some(guards) = self.diagnostics.keep(self.book.tallies.count(&guards, first.span())) else {
            return;
        };
        for (eater, entry) in entries.iter().enumerate() {
            if let Some(field) = entry.fields.get(Key::Eats).filter(|_| !self.diagnostics.is_full()) {
                let diet = self.diet(eater, field, guards, &unless);
                self.diagnostics.keep(diet);
            }
        }
    }

    fn diet(&mut self, eater: KindId, field: Field, guards: TallyId, unless: &str) -> Parsed<()> {
        let (span, mut prey, mut prey_names) = (field.span(), Vec::new(), Vec::new());
        for item in field.items("an item of \"Eats\"") {
            let named =
                item.text().and_then(|name| Ok((name, self.names.entities(name.value.trim(), name.span())?)));
            if let Some((name, set)) = self.diagnostics.keep(named) {
                self.book.tallies.mention(set.len(), span)?;
                prey.extend(set);
                prey_names.push(name.value.trim());
            }
            if self.diagnostics.is_full() {
                break;
            }
        }
        if prey.is_empty() {
            return Ok(());
        }
        let prey = normalized(prey);
        let mut count = |set: &[Who]| self.book.tallies.count(set, span).map(Expr::Tally);
        let mut tests = vec![count(&[Who::Kind(eater)])?, count(&prey)?, Expr::Tally(guards).negated()];
        if prey.iter().any(|who| who.kind() == eater) {
            // Nobody eats itself, so eater and prey must be two.
            let both = count(&normalized([&prey[..], &[Who::Kind(eater)]].concat()))?;
            tests.push(Expr::compare(both, Comparison::AtLeast, Expr::Constant(2)));
        }
        let kinds = self.names.kinds;
        let label = format!("{} eats {}", kinds[eater].name, words::list(prey_names, "and"));
        self.book.glosses.push((field.key_span.to(span), format!("{label} in any group, {unless}.")));
        self.book.add(label, span, Scope::EVERYWHERE, Expr::And(tests), RuleKind::Eats { eater, prey });
        Ok(())
    }

    pub fn written(&mut self, list: Option<Field>) {
        for item in list.iter().flat_map(|list| list.items("a rule")) {
            let fields = Fields::read(Some(item), Section::Rule, self.diagnostics);
            fields.exclusive([Key::Never, Key::Always], self.diagnostics);
            if self.diagnostics.is_full() {
                break;
            }
            match (fields.get(Key::Never).or(fields.get(Key::Always)), fields.brace) {
                (Some(field), _) => drop(self.rule(&fields, field, item.span())),
                (None, Some(brace)) if !fields.has_bad_key => {
                    self.diagnostics.push(Diagnostic::error(
                        brace,
                        "a rule needs \"Never\" or \"Always\", with an expression",
                    ));
                }
                _ => {}
            }
        }
    }

    fn rule(&mut self, fields: &Fields, field: Field, entry: Span) -> Option<()> {
        let scope = self.scope(fields.get(Key::Where));
        let name = fields.parse(Key::RuleName, self.diagnostics, Field::string);
        let text = self.diagnostics.keep(field.text())?;
        let formula = self.diagnostics.keep(formula::parse(Scanner::new(text)))?;
        let mut lowering = Lowering::new(self.names, &mut self.book.tallies, self.units, self.diagnostics);
        let (expr, _) = lowering.checked(&formula)?;
        let Lowering { indexed, reads_weight, .. } = lowering;
        self.book.reads_weight |= reads_weight;

        let (forbidden, must) = if fields.get(Key::Never).is_some() {
            (expr, "may never")
        } else {
            (expr.negated(), "must always")
        };
        let for_each = if indexed.is_empty() { "" } else { ", for each i" };
        let claim = gloss::claim(&formula, self.names);
        let gloss = format!(
            "{}{for_each}, it {must} be that {}.",
            self.in_words(scope),
            words::shortened(&claim, 600)
        );
        self.book.glosses.push((entry, words::capitalized(&gloss)));
        let (label, kind) = match name {
            Some(name) => (words::shortened(&name, 300).into_owned(), RuleKind::Named),
            None => {
                (format!("{} \"{}\"", field.name, words::shortened(text.value.trim(), 80)), RuleKind::Unnamed)
            }
        };
        self.book
            .rules
            .push((Rule { label, span: text.span(), scope, forbidden, party: None, kind }, indexed));
        Some(())
    }

    fn scope(&mut self, field: Option<Field>) -> Scope {
        const WORDS: [(&str, Scope); 4] = [
            ("everywhere", Scope::EVERYWHERE),
            ("land", Scope::LAND),
            ("raft", Scope::RAFT),
            ("bridge", Scope::RAFT),
        ];
        let Some(field) = field else { return Scope::EVERYWHERE };
        if field.items(field.name).len() == 0 {
            self.diagnostics.push(field.must_be("a list of at least one place"));
        }
        field.items(field.name).fold(Scope::NOWHERE, |scope, item| {
            let more = match self.diagnostics.keep(self.places.place_or(item, &WORDS)) {
                Some(PlaceOr::Place(place)) => Scope { raft: false, places: 1 << place },
                Some(PlaceOr::Word(scope)) => scope,
                None => Scope::NOWHERE,
            };
            Scope { raft: scope.raft || more.raft, places: scope.places | more.places }
        })
    }

    fn in_words(&self, scope: Scope) -> String {
        let places = self.places.names.iter().enumerate().filter(|(place, _)| scope.covers(*place));
        let mut parts: Vec<String> = places.map(|(_, name)| at_place(name)).collect();
        if parts.len() == self.places.names.len() {
            parts = vec!["on land".into()];
        }
        parts.extend(scope.raft.then(|| format!("on the {}", self.vessel.name())));
        words::list(parts, "and")
    }
}
