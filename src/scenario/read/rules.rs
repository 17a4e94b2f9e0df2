//! Patterns, `Eats` and `Rules`, each lowered to a guard.

use super::Sections;
use super::cast::Lists;
use super::fields::{Field, Fields};
use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::words;
use crate::game::{Comparison, PlaceId, RaftSet, Scope, TallyId};
use crate::scenario::keys::{Key, Section};
use crate::scenario::lower::{Expr, Lowered, Setting};
use crate::scenario::pattern::{self, Pattern};
use crate::scenario::scanner::{Parsed, Scanner};
use crate::scenario::statements::{Demand, Diet, PatternRule, Stance, Topic};
use crate::scenario::tally::{ALL, Who, guards, normalized, tally};
use crate::scenario::{Number, RuleKind};

impl Reader<'_> {
    pub fn read_rules(&mut self) {
        use Key::*;
        let Sections { top, crossing, banks, .. } = self.sections;
        self.diets();
        self.configurations(crossing, AllowedRaftConfigurations, DisallowedRaftConfigurations, Scope::RAFT);
        self.configurations(banks, AllowedBankConfigurations, DisallowedBankConfigurations, Scope::LAND);
        let rules = top.get(Rules).into_iter().flat_map(|list| list.items("a rule"));
        rules.take_while(|rule| !rule.source.diagnostics.is_full()).for_each(|rule| _ = self.demand(rule));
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

    fn configurations(&mut self, fields: &Fields, allowed: Key, disallowed: Key, scope: Scope) {
        fields.exclusive(allowed, disallowed);
        if let Some(field) = fields.get(disallowed) {
            let (rule, patterns) = self.pattern_rule(field, scope, Stance::Forbids);
            for (shape, Pattern { span, written, matches, .. }) in patterns.into_iter().enumerate() {
                let label = format!("{} \"{written}\"", field.name);
                let rule = self.add_rule(label, span, RuleKind::Disallowed { rule, shape });
                self.add_guard(rule, scope, matches, Vec::new());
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
            let rule = self.add_rule(field.name.into(), field.span(), RuleKind::Allowed(rule));
            self.add_guard(rule, scope, Expr::Or(choices).negated(), Vec::new());
        }
    }

    /// Its patterns, and its index among the statements.
    fn pattern_rule(&mut self, field: Field, scope: Scope, stance: Stance) -> (usize, Vec<Pattern>) {
        let texts = field.items(field.name).filter_map(|item| item.parse(Field::text));
        let patterns: Vec<_> = texts.flat_map(|text| self.patterns(Scanner::new(text), scope)).collect();
        let shapes = patterns.iter().map(|pattern| pattern.shape.clone()).collect();
        self.statements.pattern_rules.push(PatternRule { scope, stance, shapes });
        (self.statements.pattern_rules.len() - 1, patterns)
    }

    /// Whoever may end anywhere may be part of any goal group, or not.
    fn start_and_goal_groups(&mut self, span: Span) -> Parsed<Vec<Expr>> {
        let (names, kinds) = (self.names, self.names.kinds);
        let set = |test: &dyn Fn(PlaceId, Option<PlaceId>) -> bool| -> Vec<Who> {
            let differs = |kind: usize| kinds[kind].from.differs() || kinds[kind].to.differs();
            let whos = (0..kinds.len()).flat_map(|kind| Who::Kind(kind).parted(kinds, differs(kind)));
            let passes = |who: &Who| {
                let (kind, entity) = (&kinds[who.kind()], who.first(kinds));
                test(*kind.from.of(kind, entity), *kind.to.of(kind, entity))
            };
            whos.filter(passes).collect()
        };
        let mut group = |required: Vec<Who>, permitted: Vec<Who>| {
            let mut count = |set| self.readings.tallies.count(set, span).map(tally);
            let size = Expr::Constant(names.head_count(&required) as i64);
            let tests = [(count(&required)?, size), (count(&permitted)?, tally(ALL))];
            Ok(Expr::And(tests.map(|(count, wanted)| Expr::compare(count, Comparison::Equal, wanted)).into()))
        };
        let groups = (0..=self.places.last()).flat_map(|place| {
            let starting = set(&|from, _| from == place);
            let ending = (set(&|_, to| to == Some(place)), set(&|_, to| to.is_none_or(|to| to == place)));
            [(starting.clone(), starting), ending]
        });
        groups.map(|(required, permitted)| group(required, permitted)).collect()
    }

    fn diets(&mut self) -> Option<()> {
        let (kinds, diagnostics) = (self.names.kinds, self.diagnostics);
        // Without an eater, guards are like anyone else, and must not get a tally that sets them apart.
        let first = self.entries.iter().find_map(|fields| fields.get(Key::Eats))?;
        let guards = diagnostics.keep(self.readings.tallies.count(&guards(kinds), first.span()))?;
        for ((id, kind), fields) in kinds.iter().enumerate().zip(self.entries) {
            let family_size = (kind.number == Number::Family).then_some(kind.members.len());
            let diets = Lists { fields, family_size }.several(Key::Eats, |field| Ok(Some(field)));
            for (eater, prey) in diets.by_who(id, kind).filter(|_| !diagnostics.is_full()) {
                prey.and_then(|prey| diagnostics.keep(self.diet(eater, prey, guards)));
            }
        }
        Some(())
    }

    fn diet(&mut self, eater: Who, field: Field, guards: TallyId) -> Parsed<()> {
        let (span, mut prey, mut prey_names) = (field.span(), Vec::new(), Vec::new());
        for item in field.items("an item of \"Eats\"").filter(|item| !item.is_blank()) {
            let named = item.text().and_then(|name| Ok((name, self.names.entities_in(name)?)));
            if let Some((name, set)) = self.diagnostics.keep(named) {
                self.readings.tallies.mentions.add(set.len(), span)?;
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
        let rule = self.add_rule(label, span, kind);
        self.add_guard(rule, Scope::EVERYWHERE, Expr::And(tests), Vec::new());
        self.note_topic(field.whole_span(), Topic::Rule(rule));
        Ok(())
    }

    /// One entry of `Rules`. `None` means that errors were reported.
    fn demand(&mut self, entry: Field) -> Option<()> {
        let fields = Fields::read(entry, Section::Rule);
        fields.exclusive(Key::Never, Key::Always);
        let stance = if fields.get(Key::Never).is_some() { Stance::Forbids } else { Stance::Requires };
        let field = fields
            .needed(if stance == Stance::Forbids { Key::Never } else { Key::Always }, |brace| {
                Diagnostic::error(brace, "a rule needs \"Never\" or \"Always\", with an expression")
            })?;
        let scope = fields.get(Key::Where).map_or(Scope::EVERYWHERE, |field| self.scope(field));
        let name =
            fields.parse(Key::RuleName, Field::string).map(|name| words::shortened(&name, 300).into_owned());
        let setting = if scope.places == 0 { Setting::RaftRule } else { Setting::LandRule };
        let Lowered { expr, indexed, formula, .. } = self.expression(field, setting, Some(stance))?;
        let text = field.text().ok()?;
        let as_written = || [field.name, " \"", &words::shortened(text.value.trim(), 80), "\""].concat();
        let kind = RuleKind::Demand(self.statements.demands.len());
        let rule = self.add_rule(name.clone().unwrap_or_else(as_written), text.span(), kind);
        self.statements.demands.push(Demand { name, scope, stance, formula });
        self.add_guard(rule, scope, if stance == Stance::Forbids { expr } else { expr.negated() }, indexed);
        self.note_topic(entry.span(), Topic::Rule(rule));
        Some(())
    }

    fn scope(&self, field: Field) -> Scope {
        const WORDS: [(&str, Scope); 4] = [
            ("everywhere", Scope::EVERYWHERE),
            ("land", Scope::LAND),
            ("raft", Scope::RAFT),
            ("bridge", Scope::RAFT),
        ];
        if field.items(field.name).len() == 0 {
            self.diagnostics.push(field.must_be("a list of at least one place"));
        }
        let of_raft = |raft| Scope { rafts: RaftSet::only(raft), ..Scope::NOWHERE };
        // A raft's own name comes first, so it wins over a word.
        let choices: Vec<(&str, Scope)> =
            self.names.rafts.iter().map(String::as_str).zip((0..).map(of_raft)).chain(WORDS).collect();
        let of_place = |place: PlaceId| Scope { places: 1 << place, ..Scope::NOWHERE };
        let scope = |item: Field| item.parse(|item| self.places.place_or(item, of_place, &choices));
        field.items(field.name).filter_map(scope).fold(Scope::NOWHERE, Scope::with)
    }
}
