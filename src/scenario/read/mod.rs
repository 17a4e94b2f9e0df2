//! Reads the tree of a scenario, section by section, in the order in which they depend on each other.
//!
//! `fields` checks an object's keys, and the other files each read some of them. For example, `"Count": "n"` needs the
//! parameters, `"Never": "Wife[i] with Husband"` needs the families that the counts make, and what the game keeps of
//! each wife depends on what the rules read of her. `omissions` comes last, since it looks at the whole puzzle.

mod cast;
mod counters;
mod fields;

mod goal;
mod history;
mod limits;
mod omissions;
mod strangers;

mod numbers;
mod parties;
mod places;
mod profiles;
mod rafts;
mod reader;
mod rules;
mod timing;

use self::cast::{Cast, Entry};
use self::fields::{Field, Fields};
use self::numbers::Arithmetic;
pub use self::numbers::{count_of, parameters_in};
use self::places::Places;
use self::reader::Reader;
use super::json::{self, Node};
use super::keys::{Key, Section};
use super::lower::Readings;
use super::names::Names;
use super::river::{self, Translated};
use super::scanner::{Parsed, Scanner};
use super::statements::Topic;
use super::{Build, Format, Overrides, RuleKind, Scenario, fill_parameters};
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::game::condition::ValueList;
use crate::game::{AllowedLoads, Cycle, Game, LoadUse, Measure};
use crate::search::Objective;

struct Sections<'a> {
    top: Fields<'a>,
    crossing: Fields<'a>,
    banks: Fields<'a>,
    other: Fields<'a>,
    format: Format,
}

impl<'a> Sections<'a> {
    fn read(root: &'a Node<'a>, format: Format, diagnostics: &mut Diagnostics) -> Self {
        let root = Field { name: "a scenario", key_span: root.span, node: root, format };
        let top = Fields::read(Some(root), Section::Top, diagnostics);
        let mut section = |key, section| Fields::read(top.object(key), section, diagnostics);
        Self {
            crossing: section(Key::CrossingConstraints, Section::Crossing),
            banks: section(Key::BanksConstraints, Section::Banks),
            other: section(Key::OtherConstraints, Section::Other),
            top,
            format,
        }
    }

    fn has_bad_key(&self) -> bool {
        [&self.top, &self.crossing, &self.banks, &self.other].iter().any(|fields| fields.has_bad_key)
    }

    fn entities(&self, diagnostics: &mut Diagnostics) -> Option<Field<'a>> {
        let entities = self.top.get(Key::Entities);
        if entities.is_none() && !self.top.has_bad_key {
            let help = "add \"Entities\": [{\"Name\": \"Farmer\", \"CanRow\": true}]";
            diagnostics
                .push(Diagnostic::error(self.top.brace?, "the scenario has no \"Entities\"").help(help));
        }
        entities
    }

    /// For the keys that make no rule. A rule notes its own.
    fn note_topics(&self, reader: &mut Reader, entries: &[Entry]) {
        let Self { top, crossing, other, banks: _, format: _ } = self;
        let rowing = entries.iter().map(|entry| (&entry.fields, Key::CanRow, Topic::Rowers));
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
        let topics = keys
            .into_iter()
            .chain(rowing)
            .filter_map(|(fields, key, topic)| Some((fields.get(key)?.whole_span(), topic)));
        reader.statements.topics.extend(topics);
        let rafts = reader.fleet.entries.iter().enumerate();
        reader.statements.topics.extend(rafts.map(|(raft, entry)| (entry.span, Topic::Raft(raft))));
    }

    fn build(&self, entries: &[Entry]) -> Build {
        let mut all =
            [&self.top, &self.crossing].into_iter().chain(entries.iter().map(|entry| &entry.fields));
        if all.any(Fields::names_a_bridge) { Build::Bridge } else { Build::Raft }
    }
}

/// The scenario, unless errors were reported. The text itself tells its format, as any text without errors does.
pub fn read(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    read_as(text, Format::of_text(text), overrides, diagnostics)
}

pub fn read_as(
    text: &str,
    format: Format,
    overrides: &Overrides,
    diagnostics: &mut Diagnostics,
) -> Option<Scenario> {
    if format == Format::Json {
        return read_tree(&diagnostics.keep(json::parse(text))?, text, format, overrides, diagnostics);
    }
    let Translated { root, topics, is_readable } = river::translate(text, overrides, diagnostics);
    let mut scenario = is_readable.then(|| read_tree(&root, text, format, overrides, diagnostics))??;
    scenario.statements.topics.extend(topics);
    Some(scenario)
}

/// Only the cast and the places of an unfinished `.river` text, which is enough to draw it.
pub fn sketch(text: &str, overrides: &Overrides) -> Option<Scenario> {
    read_tree(&river::sketch(text, overrides), text, Format::River, overrides, &mut Diagnostics::default())
}

/// As much of a text's tree as there is.
pub fn tree<'a>(text: &'a str, format: Format, overrides: &Overrides) -> Option<Node<'a>> {
    match format {
        Format::Json => json::parse(text).ok(),
        Format::River => Some(river::translate(text, overrides, &mut Diagnostics::default()).root),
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

fn read_tree(
    root: &Node,
    text: &str,
    format: Format,
    overrides: &Overrides,
    diagnostics: &mut Diagnostics,
) -> Option<Scenario> {
    // First, all that declares a name and needs none but those of the parameters and the places.
    let sections = Sections::read(root, format, diagnostics);
    sections.offer_moves(text, diagnostics);
    let Sections { top, crossing, other, .. } = &sections;
    let entities = sections.entities(diagnostics)?;
    let parameters = numbers::parameters(top.object(Key::Parameters), overrides, diagnostics);
    let arithmetic = Arithmetic::new(&parameters);
    let places = Places::read(top, diagnostics);
    let has_own_goal = top.get(Key::EndWhen).or(top.get(Key::Maximize)).is_some();
    let usual_goal = (!has_own_goal).then_some(places.last());
    let Cast { kinds, entries, rowing, .. } =
        Cast::read(entities, &places, usual_goal, &arithmetic, diagnostics);
    let fleet = rafts::Fleet::read(&sections, &places, sections.build(&entries), diagnostics);
    let routes = places.routes(top, diagnostics);
    let written_limits = limits::read(&sections, &fleet, &arithmetic, diagnostics);
    let written_counters = counters::WrittenCounters::read(top.object(Key::Counters), diagnostics);

    // Second, all that uses the names. The counters' ranges and the unit of time come before the rules that read them.
    let raft_names = fleet.names();
    let names = Names::new(&kinds, &parameters)
        .with_setting(&places.names, &raft_names, written_counters.names())
        .in_format(format);
    names.report_repeats(diagnostics);
    let mut reader = Reader::new(text, &names, &places, &fleet, Readings::new(&kinds), diagnostics);
    let mut counters = written_counters.declare(&mut reader);
    let limit_times = limits::amounts(&written_limits, |measure| measure == Measure::Time);
    let clock = timing::Clock::read(&mut reader, crossing, &entries, &routes, limit_times);
    let weight_unit = limits::weight_unit(&mut reader, &entries, &written_limits);
    let units = limits::Units { weight: weight_unit, time: clock.unit };
    let limits = limits::compile(&mut reader, &sections, written_limits, units, &parameters);
    reader.most_seats = limits::most_seats(&limits, fleet.rafts.len());
    reader.read_rules(&sections, &entries);
    let timing = clock.timing(&mut reader);
    written_counters.read_updates(&mut reader, &mut counters);
    counters.add_trips(&mut reader, &entries);
    let goal = goal::WrittenGoal::read(&mut reader, top);
    let allowed_loads = allowed_loads(&mut reader, crossing);
    let night = other.parse(Key::NightMode, reader.diagnostics, cast::condition);
    sections.note_topics(&mut reader, &entries);

    // Third, the game. The profiles come last, since only now is it known what the rules read of each entity.
    let (parties, guards, unmet) = reader.form_parties(goal.unmet)?;
    let Reader { readings, rules, statements, .. } = reader;
    let usual_objective = if clock.is_timed() && limits.iter().all(|limit| limit.measure != Measure::Time) {
        Objective::Time
    } else {
        Objective::Steps
    };
    let mut game = Game {
        routes: places.table(&routes, clock.unit),
        rafts: fleet.rafts,
        cast: Default::default(),
        rowing: rowing.iter().map(|rowing| rowing.condition.clone()).collect(),
        limits,
        allowed_loads,
        guards,
        timing,
        counters: counters.counters,
        ranges: counters.ranges,
        goal: crate::game::Goal { unmet, score: goal.score },
        objective: top.parse(Key::Minimize, diagnostics, objective).unwrap_or(usual_objective),
        cycle: Cycle::CONSTANT,
        load_use: LoadUse::Ignored,
        weight_unit,
    };
    game.load_use = history::load_use(&game);

    game.cast = profiles::compile(&game, &kinds, readings, parties, &counters.holdings, clock.unit);

    // Fourth, the scenario, and the checks that need all of it.
    let description = top
        .get(Key::ScenarioDescription)
        .into_iter()
        .flat_map(|lines| lines.items("a line of the description"));
    drop((names, arithmetic));
    let values = parameters.iter().map(|parameter| (parameter.name.clone(), parameter.value)).collect();
    let filled = |line: Field| line.string().map(|text| fill_parameters(&text, &values));
    let mut scenario = Scenario {
        game,
        title: top.parse(Key::Title, diagnostics, filled),
        description: description.filter_map(|line| diagnostics.keep(filled(line))).collect(),
        parameters,
        places: places.names,
        vessels: fleet.vessels,
        kinds,
        entities_span: entities.key_span,
        rules,
        counters: counters.names,
        statements,
        time_unit: clock.unit,
        score_unit: goal.score_unit,

        night,
        notes: format.pick(root.notes(), Vec::new()),
    };
    scenario.game.cycle = history::cycle(&scenario, &rowing, diagnostics);
    omissions::Omissions { scenario: &scenario, sections: &sections, entries: &entries, diagnostics }.check();
    (!diagnostics.has_errors()).then_some(scenario)
}

/// The values that the text gives its parameters; `None` while it is too broken to tell.
pub fn written_parameters(text: &str, format: Format) -> Option<Overrides> {
    let (root, mut diagnostics) = (tree(text, format, &Overrides::new())?, Diagnostics::default());
    let top = Sections::read(&root, format, &mut diagnostics).top;
    let parameters = numbers::parameters(top.object(Key::Parameters), &Overrides::new(), &mut diagnostics);
    (!diagnostics.has_errors())
        .then(|| parameters.into_iter().map(|known| (known.name, known.written)).collect())
}

fn allowed_loads(reader: &mut Reader, crossing: &Fields) -> Option<AllowedLoads> {
    let field = crossing.get(Key::AllowedRaftLoads)?;
    let list = reader.diagnostics.keep(field.text().and_then(|text| ValueList::parse(Scanner::new(text))))?;
    Some(AllowedLoads {
        rule: reader.add_rule(field.name.into(), field.span(), RuleKind::AllowedLoads),
        list,
    })
}

fn objective(field: Field) -> Parsed<Objective> {
    match field.string()?.to_lowercase().as_str() {
        "crossings" => Ok(Objective::Steps),
        "time" => Ok(Objective::Time),
        _ => Err(field.must_be("\"crossings\" or \"time\"")),
    }
}
