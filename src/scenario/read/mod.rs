//! Reads the sections of a scenario in the order in which they depend on each other.

mod cast;
mod coherence;
mod fields;
mod lookalikes;
mod measures;
mod numbers;
mod parties;
mod places;
mod rules;

use self::cast::Cast;
use self::fields::{Field, Fields};
use self::measures::Measures;
use self::places::Places;
use self::rules::{RuleBook, RuleReader};
use super::condition::{Condition, ValueList};
use super::cycle::Cycle;
use super::keys::{Key, Section};
use super::model::entity_count;
use super::names::Names;
use super::rule::Scope;
use super::scanner::{Parsed, Scanner};
use super::{Expr, LoadUse, Overrides, Scenario, Timing, Vessel, json};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::search::Objective;

struct Sections<'a> {
    top: Fields<'a>,
    crossing: Fields<'a>,
    banks: Fields<'a>,
    other: Fields<'a>,
}

impl<'a> Sections<'a> {
    fn read(root: &'a json::Node<'a>, diagnostics: &mut Diagnostics) -> Self {
        let root = Field { name: "a scenario", key_span: root.span, node: root };
        let top = Fields::read(Some(root), Section::Top, diagnostics);
        let mut section = |key, section| Fields::read(top.get(key), section, diagnostics);
        Self {
            crossing: section(Key::CrossingConstraints, Section::Crossing),
            banks: section(Key::BanksConstraints, Section::Banks),
            other: section(Key::OtherConstraints, Section::Other),
            top,
        }
    }

    fn has_bad_key(&self) -> bool {
        [&self.top, &self.crossing, &self.banks, &self.other].iter().any(|fields| fields.has_bad_key)
    }
}

/// The scenario, unless errors were reported.
pub fn read(text: &str, overrides: &Overrides, diagnostics: &mut Diagnostics) -> Option<Scenario> {
    let root = diagnostics.keep(json::parse(text))?;
    let sections = Sections::read(&root, diagnostics);
    let Sections { top, crossing, other, .. } = &sections;
    let Some(entities) = top.get(Key::Entities) else {
        if !top.has_bad_key {
            let help = "add \"Entities\": [{\"Name\": \"Farmer\", \"CanRow\": true}]";
            diagnostics.push(Diagnostic::error(top.brace?, "the scenario has no \"Entities\"").help(help));
        }
        return None;
    };
    let parameters = numbers::parameters(top.get(Key::Parameters), overrides, diagnostics);
    let places = Places::read(top, diagnostics);
    let mut cast = Cast::read(entities, &places, &numbers::Arithmetic::new(&parameters), diagnostics);
    let Measures { units, capacity, max_load, time_limit, durations } =
        Measures::read([crossing, other], &mut cast, &parameters, diagnostics);
    let Cast { mut kinds, entries, rowing, .. } = cast;

    let on_bridge = [top, crossing]
        .into_iter()
        .chain(entries.iter().map(|entry| &entry.fields))
        .any(Fields::names_a_bridge);
    let vessel = if on_bridge { Vessel::Bridge } else { Vessel::Raft };
    let heads = entity_count(&kinds);
    let capacity = capacity.unwrap_or_else(|| measures::implied_capacity(top, crossing, heads, vessel));

    let names = Names::new(&kinds, &parameters);
    names.report_repeats(diagnostics);
    let (seats, book) = (usize::try_from(capacity.value).unwrap_or(usize::MAX), RuleBook::new(&kinds));
    let mut reader = RuleReader { names: &names, places: &places, units, vessel, seats, diagnostics, book };
    let timing = read_rules(&mut reader, &sections, &entries, durations);
    let RuleBook { mut tallies, rules, glosses, reads_weight } = reader.book;
    drop(names);
    let (rules, parties) = diagnostics.keep(parties::form(rules, &mut kinds, &mut tallies))?;

    let by_default = if matches!(timing, Timing::Untimed) || time_limit.is_some() {
        Objective::Steps
    } else {
        Objective::Time
    };
    let description = top
        .get(Key::ScenarioDescription)
        .into_iter()
        .flat_map(|lines| lines.items("a line of the description"));
    let (rowing, rowing_spans): (Vec<_>, Vec<_>) = rowing.into_iter().unzip();
    let mut scenario = Scenario {
        title: top.parse(Key::Title, diagnostics, Field::string),
        description: description.filter_map(|line| diagnostics.keep(line.string())).collect(),
        parameters,
        neighbours: places.neighbours(top, diagnostics),
        raft_end: top.parse(Key::RaftEnd, diagnostics, |field| places.destination(field)).flatten(),
        places: places.names,
        vessel,
        entities_span: entities.key_span,
        tally_count: tallies.ranges.len(),
        singled_out: tallies.distribute(&mut kinds),
        kinds,
        parties,
        rules,
        capacity: Some(capacity),
        max_load,
        time_limit,
        allowed_loads: crossing.parse(Key::AllowedRaftLoads, diagnostics, allowed_loads),
        rowing,
        timing,
        objective: top.parse(Key::Minimize, diagnostics, objective).unwrap_or(by_default),
        weight_unit: units.weight,
        time_unit: units.time,
        cycle: Cycle::CONSTANT,
        load_use: LoadUse::Ignored,
        night: other.parse(Key::NightMode, diagnostics, cast::condition),
        glosses,
        ignored_keys: diagnostics.ignored_keys.clone(),
    };
    gloss_conditions(&mut scenario, &sections, &entries);
    coherence::settle_memory(&mut scenario, &rowing_spans, diagnostics);
    coherence::check_weights(&scenario, &entries, reads_weight, diagnostics);
    coherence::check_times(&scenario, &sections, &entries, diagnostics);
    coherence::check_raft_is_constrained(&scenario, &sections, &entries, diagnostics);
    (!diagnostics.has_errors()).then_some(scenario)
}

/// The values that the text gives its parameters; `None` while it is too broken to tell.
pub fn written_parameters(text: &str) -> Option<Overrides> {
    let (root, mut diagnostics) = (json::parse(text).ok()?, Diagnostics::default());
    let top = Sections::read(&root, &mut diagnostics).top;
    let parameters = numbers::parameters(top.get(Key::Parameters), &Overrides::new(), &mut diagnostics);
    (!diagnostics.has_errors())
        .then(|| parameters.into_iter().map(|known| (known.name, known.written)).collect())
}

fn read_rules(
    reader: &mut RuleReader,
    sections: &Sections,
    entries: &[cast::Entry],
    durations: Vec<(i64, Scanner)>,
) -> Timing {
    reader.diets(entries);
    reader.configurations(
        &sections.crossing,
        [Key::AllowedRaftConfigurations, Key::DisallowedRaftConfigurations],
        Scope::RAFT,
    );
    reader.configurations(
        &sections.banks,
        [Key::AllowedBankConfigurations, Key::DisallowedBankConfigurations],
        Scope::LAND,
    );
    reader.written(sections.top.get(Key::Rules));
    let table = sections.crossing.get(Key::CrossingDurationsOfConfigurations);
    if let Some(table) = table.filter(|table| table.items(table.name).len() > 0) {
        let line = |(time, patterns)| {
            let lead = format!("A crossing takes {} with", reader.units.time.amount(time));
            (
                time,
                Expr::Or(
                    reader
                        .patterns(patterns, Scope::RAFT, &lead)
                        .into_iter()
                        .map(|pattern| pattern.matches)
                        .collect(),
                ),
            )
        };
        Timing::Table {
            lines: durations.into_iter().map(line).collect(),
            otherwise: None,
            span: table.key_span,
        }
    } else if entries.iter().any(|entry| entry.fields.get(Key::Time).is_some()) {
        Timing::Slowest
    } else {
        Timing::Untimed
    }
}

fn allowed_loads(field: Field) -> Parsed<(ValueList, Span)> {
    Ok((ValueList::parse(Scanner::new(field.text()?))?, field.span()))
}

fn objective(field: Field) -> Parsed<Objective> {
    match field.string()?.to_lowercase().as_str() {
        "crossings" => Ok(Objective::Steps),
        "time" => Ok(Objective::Time),
        _ => Err(field.must_be("\"crossings\" or \"time\"")),
    }
}

fn gloss_conditions(scenario: &mut Scenario, sections: &Sections, entries: &[cast::Entry]) {
    for (kind, entry) in scenario.kinds.iter().zip(entries) {
        let condition = kind.rowing.map(|condition| &scenario.rowing[condition]);
        if let (Some(condition @ Condition::In { .. }), Some(field)) =
            (condition, entry.fields.get(Key::CanRow))
        {
            scenario.glosses.push((field.span(), format!("{} can row {condition}.", kind.name)));
        }
    }
    if let Some((list, span)) = &scenario.allowed_loads {
        scenario.glosses.push((*span, format!("The load must be {list}.")));
    }
    if let (Some(night), Some(field)) = (&scenario.night, sections.other.get(Key::NightMode)) {
        scenario.glosses.push((field.span(), format!("It is night {night}.")));
    }
}
