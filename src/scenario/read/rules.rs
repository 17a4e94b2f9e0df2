//! Patterns, `Eats` and `Rules`, each lowered to a guard.

use super::Sections;
use super::cast::{Entry, Lists};
use super::fields::{Field, Fields};
use super::places::PlaceOr;
use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words;
use crate::game::{Comparison, PlaceId, RaftSet, Scope, TallyId};
use crate::scenario::keys::{Key, Section};
use crate::scenario::lower::{Expr, Setting};
use crate::scenario::pattern::{self, Pattern};
use crate::scenario::scanner::{Parsed, Scanner};
use crate::scenario::statements::{Demand, Diet, PatternRule, Stance, Topic};
use crate::scenario::tally::{ALL, Who, having, normalized, tally};
use crate::scenario::{Number, Rule, RuleKind};

impl Reader<'_> {
    pub(super) fn read_rules(&mut self, sections: &Sections, entries: &[Entry]) {
        self.diets(entries);
        self.configurations(
            &sections.crossing,
            [Key::AllowedRaftConfigurations, Key::DisallowedRaftConfigurations],
            Scope::RAFT,
        );
        self.configurations(
            &sections.banks,
            [Key::AllowedBankConfigurations, Key::DisallowedBankConfigurations],
            Scope::LAND,
        );
        self.demands(sections.top.get(Key::Rules));
    }

    /// Reads alternatives, and warns of those that cannot match.
    pub fn patterns(&mut self, scanner: Scanner, scope: Scope) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        let (is_crew, is_never_empty) =
            (scope.covers_a_raft(), self.fleet.rafts.iter().all(|raft| raft.needs_rower));
        for pattern in pattern::alternatives(scanner, self.names, &mut self.readings.tallies) {
            if self.diagnostics.is_full() {
                break;
            }
            let Some(pattern) = self.diagnostics.keep(pattern) else { continue };
            let never = match pattern.smallest {
                None => Some("it needs more entities than there are"),
                Some(size) if is_crew && size > self.most_seats => Some("it needs more seats than there are"),
                _ if is_crew && is_never_empty && pattern.written == "-" => Some("a crew is never empty"),
                _ => None,
            };
            if let Some(why) = never {
                self.diagnostics
                    .push(Diagnostic::warning(pattern.span, format!("this pattern can never match: {why}")));
            }
            patterns.push(pattern);
        }
        patterns
    }

    fn configurations(&mut self, fields: &Fields, [allowed, disallowed]: [Key; 2], scope: Scope) {
        fields.exclusive([allowed, disallowed], self.diagnostics);
        if let Some(field) = fields.get(disallowed) {
            let (rule, patterns) = self.pattern_rule(field, scope, Stance::Forbids);
            for (shape, Pattern { span, written, matches, .. }) in patterns.into_iter().enumerate() {
                let label = format!("{} \"{written}\"", field.name);
                self.add_guard(
                    Rule { label, span, kind: RuleKind::Disallowed { rule, shape } },
                    scope,
                    matches,
                    Vec::new(),
                );
            }
        }
        if let Some(field) = fields.get(allowed) {
            let (rule, patterns) = self.pattern_rule(field, scope, Stance::Requires);
            for (shape, pattern) in patterns.iter().enumerate() {
                self.note_topic(pattern.span, Topic::Allowed { rule, shape });
            }
            let mut choices: Vec<Expr> = patterns.into_iter().map(|pattern| pattern.matches).collect();
            if !scope.covers_a_raft() {
                let ends = self.start_and_goal_groups(field.span());
                choices.extend(self.diagnostics.keep(ends).unwrap_or_default());
            }
            let rule = Rule { label: field.name.into(), span: field.span(), kind: RuleKind::Allowed(rule) };
            self.add_guard(rule, scope, Expr::Or(choices).negated(), Vec::new());
        }
    }

    /// Its patterns, and its index among the statements.
    fn pattern_rule(&mut self, field: Field, scope: Scope, stance: Stance) -> (usize, Vec<Pattern>) {
        let texts: Vec<_> =
            field.items(field.name).filter_map(|item| self.diagnostics.keep(item.text())).collect();
        let patterns: Vec<_> =
            texts.into_iter().flat_map(|text| self.patterns(Scanner::new(text), scope)).collect();
        let shapes = patterns.iter().map(|pattern| pattern.shape.clone()).collect();
        self.statements.pattern_rules.push(PatternRule { scope, stance, shapes });
        (self.statements.pattern_rules.len() - 1, patterns)
    }

    /// Whoever may end anywhere may be part of any goal group, or not.
    fn start_and_goal_groups(&mut self, span: Span) -> Parsed<Vec<Expr>> {
        let (names, kinds) = (self.names, self.names.kinds);
        let set = |test: &dyn Fn(PlaceId, Option<PlaceId>) -> bool| -> Vec<Who> {
            let whos = kinds
                .iter()
                .enumerate()
                .flat_map(|(id, kind)| Who::Kind(id).parted(kinds, kind.from.differs() || kind.to.differs()));
            let passes = |who: &Who| {
                let (kind, entity) = (&kinds[who.kind()], who.first(kinds));
                test(*kind.from.of(kind, entity), *kind.to.of(kind, entity))
            };
            whos.filter(passes).collect()
        };
        let mut group = |required: Vec<Who>, permitted: Vec<Who>| {
            let mut count = |set| self.readings.tallies.count(set, span).map(tally);
            Ok(Expr::And(vec![
                Expr::compare(
                    count(&required)?,
                    Comparison::Equal,
                    Expr::Constant(names.head_count(&required) as i64),
                ),
                Expr::compare(count(&permitted)?, Comparison::Equal, tally(ALL)),
            ]))
        };
        let groups = (0..=self.places.last()).flat_map(|place| {
            let starting = set(&|from, _| from == place);
            let ending = (set(&|_, to| to == Some(place)), set(&|_, to| to.is_none_or(|to| to == place)));
            [(starting.clone(), starting), ending]
        });
        groups.map(|(required, permitted)| group(required, permitted)).collect()
    }

    fn diets(&mut self, entries: &[Entry]) {
        let kinds = self.names.kinds;
        let guards = having(kinds, |kind| &kind.guard, |&guards| guards);
        // Without an eater, guards are like anyone else, and must not get a tally that sets them apart.
        let Some(first) = entries.iter().find_map(|entry| entry.fields.get(Key::Eats)) else { return };
        let Some(guards) = self.diagnostics.keep(self.readings.tallies.count(&guards, first.span())) else {
            return;
        };
        for ((id, kind), entry) in kinds.iter().enumerate().zip(entries) {
            let family_size = (kind.number == Number::Family).then_some(kind.members.len());
            let diets = Lists { family_size, diagnostics: self.diagnostics }
                .several(entry.fields.get(Key::Eats), |field| Ok(Some(field)));
            for eater in Who::Kind(id).parted(kinds, diets.differs()) {
                if let Some(field) =
                    diets.of(kind, eater.first(kinds)).filter(|_| !self.diagnostics.is_full())
                {
                    let diet = self.diet(eater, field, guards);
                    self.diagnostics.keep(diet);
                }
            }
        }
    }

    fn diet(&mut self, eater: Who, field: Field, guards: TallyId) -> Parsed<()> {
        let (span, mut prey, mut prey_names) = (field.span(), Vec::new(), Vec::new());
        for item in field.items("an item of \"Eats\"").filter(|item| !item.is_blank()) {
            let named = item.text().and_then(|name| Ok((name, self.names.entities_in(name)?)));
            if let Some((name, set)) = self.diagnostics.keep(named) {
                self.readings.tallies.mention(set.len(), span)?;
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
        let mut count = |set: &[Who]| self.readings.tallies.count(set, span).map(tally);
        let mut tests = vec![count(&[eater])?, count(&prey)?, tally(guards).negated()];
        if prey.iter().any(|who| who.meets(eater)) {
            // Nobody eats itself, so eater and prey must be two.
            let both = count(&normalized([&prey[..], &[eater]].concat()))?;
            tests.push(Expr::compare(both, Comparison::AtLeast, Expr::Constant(2)));
        }
        let label = format!("{} eats {}", eater.name(self.names.kinds), words::list(&prey_names, "and"));
        let kind = RuleKind::Eats(self.statements.diets.len());
        let diet = Diet { eater, prey: prey_names.into_iter().map(String::from).collect(), eaten: prey };
        self.statements.diets.push(diet);
        let rule =
            self.add_guard(Rule { label, span, kind }, Scope::EVERYWHERE, Expr::And(tests), Vec::new());
        self.note_topic(field.whole_span(), Topic::Rule(rule));
        Ok(())
    }

    fn demands(&mut self, list: Option<Field>) {
        for item in list.iter().flat_map(|list| list.items("a rule")) {
            let fields = Fields::read(Some(item), Section::Rule, self.diagnostics);
            fields.exclusive([Key::Never, Key::Always], self.diagnostics);
            if self.diagnostics.is_full() {
                break;
            }
            match (fields.get(Key::Never).or(fields.get(Key::Always)), fields.brace) {
                (Some(field), _) => _ = self.demand(&fields, field, item.span()),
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

    /// One entry of `Rules`, whose `Never` or `Always` is `field`. `None` means that errors were reported.
    fn demand(&mut self, fields: &Fields, field: Field, entry: Span) -> Option<()> {
        let scope = self.scope(fields.get(Key::Where));
        let name = fields.parse(Key::RuleName, self.diagnostics, Field::string);
        let stance = if fields.get(Key::Never).is_some() { Stance::Forbids } else { Stance::Requires };
        let setting = if scope.places == 0 { Setting::RaftRule } else { Setting::LandRule };
        let (formula, lowered) = self.rule_expression(stance, field, setting)?;
        let forbidden = match stance {
            Stance::Forbids => lowered.expr,
            Stance::Requires => lowered.expr.negated(),
        };
        let (text, name) = (field.text().ok()?, name.map(|name| words::shortened(&name, 300).into_owned()));
        let as_written = || format!("{} \"{}\"", field.name, words::shortened(text.value.trim(), 80));
        let (label, kind) =
            (name.clone().unwrap_or_else(as_written), RuleKind::Demand(self.statements.demands.len()));
        self.statements.demands.push(Demand { name, scope, stance, formula });
        let rule = self.add_guard(Rule { label, span: text.span(), kind }, scope, forbidden, lowered.indexed);
        self.note_topic(entry, Topic::Rule(rule));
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
        let of_raft = |raft| Scope { rafts: RaftSet::only(raft), ..Scope::NOWHERE };
        // A raft's own name comes first, so it wins over a word.
        let choices: Vec<(&str, Scope)> =
            self.names.rafts.iter().map(String::as_str).zip((0..).map(of_raft)).chain(WORDS).collect();
        field.items(field.name).fold(Scope::NOWHERE, |scope, item| {
            scope.with(match self.diagnostics.keep(self.places.place_or(item, &choices)) {
                Some(PlaceOr::Place(place)) => Scope { places: 1 << place, ..Scope::NOWHERE },
                Some(PlaceOr::Word(scope)) => scope,
                None => Scope::NOWHERE,
            })
        })
    }
}
