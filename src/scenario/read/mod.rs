//! Reads the tree of a scenario, section by section, in the order in which they depend on each other.
//!
//! `fields` checks an object's keys, and the other files each read some of them. For example, `"Count": "n"` needs the
//! parameters, `"Never": "Wife[i] with Husband"` needs the families that the counts make, and what the game keeps of
//! each wife depends on what the rules read of her. `omissions` comes last, since it looks at the whole puzzle.

mod cast;
mod counters;
mod fields;
mod limits;
mod numbers;
mod omissions;
mod parties;
mod places;
mod profiles;
mod rafts;
mod reader;
mod rules;
mod strangers;
mod timing;

use self::cast::Cast;
use self::counters::{Counters, WrittenCounter};
use self::fields::{Field, Fields, Source};
pub use self::numbers::{Arithmetic, parameters_in};
use self::omissions::Omissions;
use self::parties::OpenTest;
use self::places::Places;
use self::reader::Reader;
use super::json::{self, Node};
use super::keys::{Key, Section};
use super::lower::{Lowered, Readings, Setting};
use super::names::Names;
use super::river::{self, Translated};
use super::scanner::{Parsed, Scanner};
use super::statements::{Statements, Topic};
use super::{Build, Format, Overrides, RuleKind, Scenario, fill_parameters, raft_names};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::game::condition::ValueList;
use crate::game::{AllowedLoads, Cycle, Game, Goal, LoadUse, Measure, Score, Timing};
use crate::search::Objective;

struct Sections<'a> {
    top: Fields<'a>,
    crossing: Fields<'a>,
    banks: Fields<'a>,
    other: Fields<'a>,
}

impl<'a> Sections<'a> {
    fn read(root: Field<'a>) -> Self {
        let top = Fields::read(root, Section::Top);
        let [crossing, banks, other] =
            [Key::CrossingConstraints, Key::BanksConstraints, Key::OtherConstraints]
                .map(|key| top.section(key));
        Self { top, crossing, banks, other }
    }

    fn all(&self) -> [&Fields<'a>; 4] {
        [&self.top, &self.crossing, &self.banks, &self.other]
    }
}

impl Reader<'_> {
    /// For the keys that make no rule. A rule notes its own.
    fn note_topics(&mut self) {
        let Sections { top, crossing, other, .. } = self.sections;
        let rowing = self.entries.iter().map(|fields| (fields, Key::CanRow, Topic::Rowers));
        let keys = [
            (top, Key::Routes, Topic::Places),
            (top, Key::EndWhen, Topic::Goal),
            (top, Key::Maximize, Topic::Aim),
            (top, Key::Minimize, Topic::Aim),
            (crossing, Key::Duration, Topic::Times),
            (crossing, Key::NeedsRower, Topic::Raft(0)),
            (crossing, Key::StayAboard, Topic::Raft(0)),
            (other, Key::NightMode, Topic::Night),
        ];
        for (fields, key, topic) in keys.into_iter().chain(rowing) {
            self.statements.topics.extend(fields.get(key).map(|field| (field.whole_span(), topic)));
        }
        for (raft, fields) in self.fleet.entries.iter().enumerate() {
            self.statements.topics.extend(fields.whole.map(|entry| (entry.span(), Topic::Raft(raft))));
        }
    }

    fn allowed_loads(&mut self) -> Option<AllowedLoads> {
        let field = self.sections.crossing.get(Key::AllowedRaftLoads)?;
        let list = field.parse(|field| ValueList::parse(Scanner::new(field.text()?)))?;
        Some(AllowedLoads {
            rule: self.add_rule(field.name.into(), field.span(), RuleKind::AllowedLoads),
            list,
        })
    }
}

/// The scenario, unless errors were reported. The text itself tells its format, as any text without errors does.
pub fn read(text: &str, overrides: &Overrides, diagnostics: &Diagnostics) -> Option<Scenario> {
    read_as(text, Format::of_text(text), overrides, diagnostics)
}

pub fn read_as(
    text: &str,
    format: Format,
    overrides: &Overrides,
    diagnostics: &Diagnostics,
) -> Option<Scenario> {
    let source = Source::new(text, format, diagnostics);
    if format == Format::Json {
        return read_tree(source.field(&diagnostics.keep(json::parse(text))?), overrides);
    }
    let Translated { root, topics, is_readable } = river::translate(text, overrides, diagnostics);
    let mut scenario = is_readable.then(|| read_tree(source.field(&root), overrides))??;
    scenario.statements.topics.extend(topics);
    Some(scenario)
}

/// Only the cast and the places of an unfinished `.river` text, which is enough to draw it.
pub fn sketch(text: &str, overrides: &Overrides) -> Option<Scenario> {
    let root = river::sketch(text, overrides);
    read_tree(Source::new(text, Format::River, &Diagnostics::default()).field(&root), overrides)
}

/// As much of a text's tree as there is.
pub fn tree<'a>(text: &'a str, format: Format, overrides: &Overrides) -> Option<Node<'a>> {
    match format {
        Format::Json => json::parse(text).ok(),
        Format::River => Some(river::translate(text, overrides, &Diagnostics::default()).root),
    }
}

/// The text of a scenario in a format, with its parameters as they are set. It fails with a key that only JSON has.
pub fn convert(text: &str, scenario: &Scenario, to: Format) -> Result<String, &'static str> {
    let (from, mut text) = (Format::of_text(text), text.to_owned());
    for parameter in scenario.parameters.iter().rev().filter(|parameter| parameter.value != parameter.written)
    {
        text.replace_range(parameter.span.range(), &parameter.value.to_string());
    }
    match tree(&text, from, &Overrides::new()).filter(|_| from != to) {
        Some(root) if to == Format::River => river::write(&root, scenario),
        Some(root) => Ok(super::write_json(&root)),
        None => Ok(text.clone()),
    }
}

fn read_tree(root: Field, overrides: &Overrides) -> Option<Scenario> {
    // First, all that declares a name and needs none but those of the parameters and the places.
    let (&Source { format, diagnostics, .. }, sections) = (root.source, Sections::read(root));
    sections.offer_moves();
    let Sections { top, other, .. } = &sections;
    let entities = top.needed(Key::Entities, |brace| {
        let help = "add \"Entities\": [{\"Name\": \"Farmer\", \"CanRow\": true}]";
        Diagnostic::error(brace, "the scenario has no \"Entities\"").help(help)
    })?;
    let parameters = numbers::parameters(top.named(Key::Parameters, "a parameter"), overrides);
    let listed = top.get(Key::Parameters).map_or(Span::at(0), |field| field.key_span);
    numbers::unknown_overrides(&parameters, overrides, listed).for_each(|error| diagnostics.push(error));
    let (arithmetic, places) = (Arithmetic::new(&parameters), Places::read(top));
    let has_own_goal = top.get(Key::EndWhen).or(top.get(Key::Maximize)).is_some();
    let usual_goal = (!has_own_goal).then_some(places.last());
    let Cast { kinds, entries, rowing, .. } = Cast::read(entities, &places, usual_goal, &arithmetic);
    let is_bridge = sections.all().into_iter().chain(&entries).any(Fields::names_a_bridge);
    let fleet = rafts::Fleet::read(&sections, &places, if is_bridge { Build::Bridge } else { Build::Raft });
    let routes = places.routes(top);
    let written_limits = limits::read(&sections, &fleet, &arithmetic);
    let written_counters = WrittenCounter::all(top);

    // Second, all that uses the names. The counters' ranges and the unit of time come before the rules that read them.
    let counter_names =
        written_counters.iter().map(|counter| (counter.name.as_str(), counter.ownership)).collect();
    let names =
        Names::new(&kinds, &parameters, &places.names, raft_names(&fleet.vessels), counter_names, format);
    names.report_repeats(diagnostics);
    let mut reader = Reader {
        sections: &sections,
        entries: &entries,
        names: &names,
        places: &places,
        fleet: &fleet,
        diagnostics,
        // While the ranges are read, a counter that they name by mistake needs a top too.
        readings: Readings { counter_tops: vec![0; written_counters.len()], ..Readings::new(&kinds) },
        most_seats: usize::MAX,
        rules: Vec::new(),
        statements: Statements::default(),
        guards: Vec::new(),
    };
    let mut counters = Counters::default();
    written_counters.iter().for_each(|counter| counter.declare(&mut reader, &mut counters));
    let time_limits = limits::amounts(&written_limits, |measure| measure == Measure::Time);
    let (clock, weight_unit) =
        (timing::Clock::read(&mut reader, &routes, time_limits), reader.weight_unit(&written_limits));
    let limits = reader.limits(written_limits, weight_unit, clock.unit);
    reader.read_rules();
    let (time_unit, timing) = (clock.unit, clock.timing(&mut reader));
    for (id, written) in written_counters.iter().enumerate() {
        written.read_updates(id, &mut reader, &mut counters.counters[id]);
    }
    counters.add_trips(&mut reader);
    let [ending, score] = [(Key::EndWhen, Setting::EndWhen), (Key::Maximize, Setting::Maximize)]
        .map(|(key, setting)| reader.expression(top.get(key)?, setting, None));
    [reader.statements.end_when, reader.statements.score] =
        [&ending, &score].map(|goal| Some(goal.as_ref()?.formula.clone()));
    let allowed_loads = reader.allowed_loads();
    let night = other.parse(Key::NightMode, cast::condition);
    reader.note_topics();

    // Third, the game. The profiles come last, since only now is it known what the rules read of each entity.
    let unmet = |Lowered { expr, indexed, formula, .. }| OpenTest {
        expr: expr.negated(),
        indexed,
        span: formula.span,
    };
    let (parties, guards, unmet) = reader.form_parties(ending.map(unmet))?;
    let Reader { readings, rules, statements, .. } = reader;
    let score_unit = score.as_ref().map(|score| score.unit).unwrap_or_default();
    let is_a_race =
        !matches!(timing, Timing::Untimed) && limits.iter().all(|limit| limit.measure != Measure::Time);
    let usual_objective = if is_a_race { Objective::Time } else { Objective::Steps };
    let mut game = Game {
        routes: places.table(&routes, time_unit),
        rafts: fleet.rafts,
        cast: Default::default(),
        rowing: rowing.iter().map(|rowing| rowing.condition.clone()).collect(),
        limits,
        allowed_loads,
        guards,
        timing,
        counters: counters.counters,
        ranges: counters.ranges,
        goal: Goal {
            unmet,
            score: score.map(|score| Score { expr: score.expr, ceiling: score.range.most as i64 }),
        },
        objective: top.parse(Key::Minimize, objective).unwrap_or(usual_objective),
        cycle: Cycle::CONSTANT,
        load_use: LoadUse::Ignored,
        weight_unit,
    };
    game.load_use = profiles::load_use(&game);
    game.cast = profiles::compile(&game, &kinds, readings, parties, &counters.holdings, time_unit);

    // Fourth, the scenario, and the checks that need all of it.
    let story =
        top.get(Key::ScenarioDescription).into_iter().flat_map(|all| all.items("a line of the description"));
    drop((names, arithmetic));
    let values = parameters.iter().map(|parameter| (parameter.name.clone(), parameter.value)).collect();
    let filled = |line: Field| line.string().map(|text| fill_parameters(&text, &values));
    let mut scenario = Scenario {
        game,
        title: top.parse(Key::Title, filled),
        description: story.filter_map(|line| line.parse(filled)).collect(),
        parameters,
        places: places.names,
        vessels: fleet.vessels,
        kinds,
        entities_span: entities.key_span,
        rules,
        counters: counters.names,
        statements,
        time_unit,
        score_unit,
        night,
        notes: root.source.notes.take().into_iter().collect(),
    };
    scenario.game.cycle = profiles::cycle(&scenario, &rowing, diagnostics);
    Omissions { scenario: &scenario, sections: &sections, entries: &entries, format, diagnostics }.check();
    (!diagnostics.has_errors()).then_some(scenario)
}

/// The values that the text gives its parameters; `None` while it is too broken to tell.
pub fn written_parameters(text: &str, format: Format) -> Option<Overrides> {
    let (root, diagnostics) = (tree(text, format, &Overrides::new())?, Diagnostics::default());
    let source = Source::new(text, format, &diagnostics);
    let entries = Sections::read(source.field(&root)).top.named(Key::Parameters, "a parameter");
    let values: Option<_> =
        entries.into_iter().map(|(name, value)| Some((name, value.whole().ok()?))).collect();
    values.filter(|_| !diagnostics.has_errors())
}

fn objective(field: Field) -> Parsed<Objective> {
    match field.string()?.to_lowercase().as_str() {
        "crossings" => Ok(Objective::Steps),
        "time" => Ok(Objective::Time),
        _ => Err(field.must_be("\"crossings\" or \"time\"")),
    }
}
