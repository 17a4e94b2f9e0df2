//! Writes a scenario as lines. Expressions and counts come from its tree, where they still speak of the parameters, and
//! what each entity has comes from the scenario.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::keys::Key as LineKey;
use super::naming::spelling;
use super::{COUNTER_OPTIONS, RAFT_OPTIONS};
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::game::condition::Condition;
use crate::game::{RaftSet, Scope};
use crate::scenario::formula::in_quotes;
use crate::scenario::json::{Json, Node};
use crate::scenario::keys::{Key, is_note};
use crate::scenario::statements::Stance;
use crate::scenario::{Build, Kind, Number, PerMember, Scenario, Who};

/// The keys that have no line.
const ONLY_IN_JSON: [(Key, &[Key]); 3] = [
    (
        Key::CrossingConstraints,
        &[
            Key::AllowedRaftLoads,
            Key::AllowedRaftConfigurations,
            Key::DisallowedRaftConfigurations,
            Key::CrossingDurationsOfConfigurations,
        ],
    ),
    (Key::BanksConstraints, &[Key::AllowedBankConfigurations, Key::DisallowedBankConfigurations]),
    (Key::OtherConstraints, &[Key::NightMode]),
];

/// Fails with the key that cannot be written as a line.
pub fn write(root: &Node, scenario: &Scenario) -> Result<String, &'static str> {
    let entities = root.get(Key::Entities).map_or(&[][..], Node::items);
    let in_sections = ONLY_IN_JSON
        .iter()
        .flat_map(|&(section, keys)| keys.iter().map(move |&key| (root.get(section), key)));
    let mut written = in_sections.chain(entities.iter().map(|entity| (Some(entity), Key::Image)));
    if let Some((_, key)) = written.find(|(object, key)| object.and_then(|object| object.get(*key)).is_some())
    {
        return Err(key.info().name);
    } else if scenario.game.rowing.iter().any(|rows| !matches!(rows, Condition::Fixed(_))) {
        return Err(Key::CanRow.info().name);
    }
    let mut writer = Writer { root, scenario, entities, text: String::new() };
    writer.heading();
    writer.cast();
    writer.rafts();
    writer.abilities();
    writer.places();
    writer.rules();
    Ok(writer.text)
}

struct Writer<'a> {
    root: &'a Node<'a>,
    scenario: &'a Scenario,
    entities: &'a [Node<'a>],
    text: String,
}

/// A value on one line.
fn flat(node: &Node) -> String {
    node.scalar().map(|text| text.value.trim().replace(['\n', '\r'], " ")).unwrap_or_default()
}

impl Writer<'_> {
    fn line(&mut self, key: LineKey, argument: &str, value: &str) {
        let space = if argument.is_empty() { "" } else { " " };
        _ = writeln!(self.text, "{}", format!("{}{space}{argument}: {value}", key.info().words).trim_end());
    }

    /// Nothing is written for an empty list, and a long one goes on in further lines.
    fn list(&mut self, key: LineKey, argument: &str, items: impl IntoIterator<Item = String>) {
        const WIDTH: usize = 64;
        let (mut value, mut line_start) = (String::new(), 0);
        for item in items {
            if value.len() > line_start && value.len() - line_start + item.len() > WIDTH {
                value += ",\n  ";
                line_start = value.len();
            } else if !value.is_empty() {
                value += ", ";
            }
            value += &item;
        }
        if !value.is_empty() {
            self.line(key, argument, &value);
        }
    }

    fn copy(&mut self, line: LineKey, node: Option<&Node>) {
        node.iter().for_each(|node| self.line(line, "", &flat(node)));
    }

    /// The name by which the cast declares an entry, such as `wives`.
    fn declared(&self, kind: &Kind) -> String {
        let is_shadowed = |plural: &str| {
            self.scenario.kinds.iter().any(|other| other.name == plural || other.has_type(plural))
        };
        match words::plural(&kind.name) {
            _ if kind.number == Number::Single => self.bare(&kind.name),
            plural
                if words::is_a_word(&kind.name)
                    && words::singular(&plural) == kind.name
                    && (plural == kind.name || self.scenario.kinds.len() > 200 || !is_shadowed(&plural)) =>
            {
                self.bare(&plural)
            }
            _ if words::singular(&kind.name) == kind.name => self.bare(&kind.name),
            _ => in_quotes(&kind.name),
        }
    }

    /// In quotes if its first word would be taken for a count.
    fn bare(&self, name: &str) -> String {
        let starts_with = |word: &str| name.strip_prefix(word).is_some_and(|rest| rest.starts_with(' '));
        if self.scenario.parameters.iter().any(|known| starts_with(&known.name)) {
            in_quotes(name)
        } else {
            spelling(name)
        }
    }

    fn name(&self, who: Who) -> String {
        let kind = &self.scenario.kinds[who.kind()];
        match who {
            Who::Kind(_) => self.declared(kind),
            Who::Member(_, entity) => spelling(&kind.member_name(entity)),
        }
    }

    /// Everyone by what they have, where `values` gives none or several for one who has `T`.
    fn sharers<T, V: Ord>(
        &self,
        of: fn(&Kind) -> &PerMember<T>,
        values: impl Fn(&T) -> Vec<V>,
    ) -> BTreeMap<V, Vec<Who>> {
        let (kinds, mut sharers) = (&self.scenario.kinds, BTreeMap::<V, Vec<Who>>::new());
        for (id, kind) in kinds.iter().enumerate() {
            for who in Who::Kind(id).parted(kinds, of(kind).differs()) {
                values(of(kind).of(kind, who.first(kinds)))
                    .into_iter()
                    .for_each(|value| sharers.entry(value).or_default().push(who));
            }
        }
        sharers
    }

    fn names(&self, set: &[Who]) -> Vec<String> {
        let is_everyone = set.len() == self.scenario.kinds.len()
            && set.len() > 1
            && set.iter().all(|who| matches!(who, Who::Kind(_)));
        match set {
            [] => vec!["nobody".into()],
            _ if is_everyone => vec!["all".into()],
            _ => set.iter().map(|&who| self.name(who)).collect(),
        }
    }

    fn heading(&mut self) {
        let Json::Object(entries) = &self.root.json else { return };
        for (key, note) in entries
            .iter()
            .filter(|(key, note)| is_note(&key.value) && key.value != "$schema" && note.scalar().is_some())
        {
            _ = writeln!(self.text, "# {}", words::printable(&format!("{}: {}", key.value, flat(note))));
        }
        self.copy(LineKey::Title, self.root.get(Key::Title));
        let story = self
            .root
            .get(Key::ScenarioDescription)
            .map_or(&[][..], Node::items)
            .iter()
            .filter_map(Node::scalar);
        story
            .flat_map(|text| text.value.trim().split('\n'))
            .for_each(|line| self.line(LineKey::Story, "", line.trim()));
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        for parameter in &self.scenario.parameters {
            self.line(LineKey::Let, &spelling(&parameter.name), &parameter.value.to_string());
        }
    }

    fn cast(&mut self) {
        let entry = |(kind, node): (&Kind, &Node)| match node.get(Key::Count).map(flat) {
            None => self.declared(kind),
            Some(count)
                if Decimal::parse(&count).is_ok()
                    || self.scenario.parameters.iter().any(|known| {
                        known.name == count && spelling(&count) == count && !count.contains(' ')
                    }) =>
            {
                format!("{count} {}", self.declared(kind))
            }
            Some(count) => format!("({count}) {}", self.declared(kind)),
        };
        self.list(
            LineKey::Cast,
            "",
            self.scenario.kinds.iter().zip(self.entities).map(entry).collect::<Vec<_>>(),
        );
        // A type that only repeats its bearer's name adds nothing, and a group cannot bear a name of the cast.
        for (name, set) in self.sharers(|kind| &kind.types, Vec::clone) {
            if self.scenario.kinds.iter().all(|kind| kind.name != name) {
                self.list(LineKey::Group, &spelling(&name), self.names(&set));
            }
        }
    }

    fn rafts(&mut self) {
        let (Scenario { game, vessels, places, .. }, root) = (self.scenario, self.root);
        let common = |key| root.get(Key::CrossingConstraints)?.get(key);
        let rafts = root.get(Key::Rafts).map_or(&[][..], Node::items);
        if rafts.is_empty() && vessels[0].build == Build::Bridge {
            self.line(LineKey::DrawnAs, "", "bridge");
        }
        let implied = game.seat_limit(0).filter(|limit| self.scenario.rule(limit.rule).is_implied());
        let is_limited = common(Key::RaftCapacity).or(common(Key::RaftMaxLoad)).is_some();
        match implied {
            Some(limit) => self.line(LineKey::Seats, "", &limit.most.to_string()),
            None if rafts.is_empty() && !is_limited => self.line(LineKey::Seats, "", "any"),
            None => self.copy(LineKey::Seats, common(Key::RaftCapacity)),
        }
        self.copy(LineKey::Load, common(Key::RaftMaxLoad));
        for (id, (raft, vessel)) in game.rafts.iter().zip(vessels).enumerate() {
            let own = |key| rafts.get(id)?.get(key).map(flat);
            let unlimited =
                (!is_limited && own(Key::MaxLoad).is_none() && !rafts.is_empty()).then(|| "any".into());
            let flag = |is_so: bool| is_so.then(String::new);
            let values = [
                own(Key::Capacity).or(unlimited),
                own(Key::MaxLoad),
                raft.start.filter(|&start| start != 0).map(|start| spelling(&places[start])),
                raft.end.map(|end| spelling(&places[end])),
                flag(!raft.needs_rower),
                flag(raft.allows_staying),
                flag(raft.start.is_none()),
            ];
            let mut options: Vec<String> = RAFT_OPTIONS
                .iter()
                .zip(values)
                .filter_map(|((words, ..), value)| Some(format!("{words} {}", value?).trim_end().into()))
                .collect();
            if options.is_empty() && !rafts.is_empty() {
                options.push(format!("start on {}", spelling(&places[0])));
            }
            self.list(LineKey::Raft, &vessel.own_name.as_deref().map(spelling).unwrap_or_default(), options);
        }
    }

    /// A line such as `weights: Ann 60, boys 30 40`. `missing` stands in for whoever has none, if all need one.
    fn amounts(
        &mut self,
        key: LineKey,
        argument: &str,
        missing: Option<&str>,
        of: impl Fn(usize) -> Option<Vec<Option<String>>>,
    ) {
        let (mut items, mut is_whole) = (Vec::new(), true);
        for (id, kind) in self.scenario.kinds.iter().enumerate() {
            let Some(amounts) = of(id) else {
                is_whole &= kind.members.is_empty();
                continue;
            };
            let are_numbers = || {
                amounts
                    .iter()
                    .all(|amount| amount.as_ref().is_some_and(|amount| Decimal::parse(amount).is_ok()))
            };
            if amounts.len() == 1 || are_numbers() {
                let numbers: Vec<&str> = amounts.iter().flatten().map(String::as_str).collect();
                is_whole &= !numbers.is_empty() || kind.members.is_empty();
                items.extend(
                    (!numbers.is_empty()).then(|| format!("{} {}", self.declared(kind), numbers.join(" "))),
                );
            } else {
                is_whole &= !amounts.contains(&None);
                let each = kind.members.clone().zip(&amounts);
                items.extend(each.filter_map(|(entity, amount)| {
                    Some(format!("{} {}", self.name(Who::Member(id, entity)), amount.as_ref()?))
                }));
            }
        }
        if !items.is_empty() && !is_whole {
            items.extend(missing.map(|missing| format!("others {missing}")));
        }
        self.list(key, argument, items);
    }

    fn abilities(&mut self) {
        let (Scenario { kinds, statements, vessels, .. }, entities) = (self.scenario, self.entities);
        let rowers = self.sharers(|kind| &kind.rowing, |rows| rows.iter().map(|_| ()).collect()).remove(&());
        self.list(LineKey::Rowers, "", self.names(&rowers.unwrap_or_default()));
        let numbers = |amounts: &PerMember<Option<Decimal>>| {
            amounts.is_given().then(|| {
                amounts.written().iter().map(|amount| amount.map(|amount| amount.to_string())).collect()
            })
        };
        self.amounts(LineKey::Weights, "", Some("0"), |kind| numbers(&kinds[kind].weight));
        self.amounts(LineKey::Times, "", Some("0"), |kind| numbers(&kinds[kind].time));
        for name in
            kinds.iter().flat_map(|kind| kind.values.keys()).collect::<std::collections::BTreeSet<_>>()
        {
            self.amounts(LineKey::Value, &spelling(name), None, |kind| {
                numbers(kinds[kind].values.get(name)?)
            });
        }
        let trips = |node: &Node| Some(flat(node)).filter(|trips| !trips.is_empty());
        self.amounts(LineKey::Trips, "", None, |kind| {
            Some(entities[kind].get(Key::MaxTrips)?.items().iter().map(trips).collect())
        });
        let diets = statements.diets.iter().map(|diet| {
            let prey: Vec<String> = diet.prey.iter().map(|name| spelling(name)).collect();
            let prey = if let [only] = &prey[..] { only.clone() } else { format!("({})", prey.join(" or ")) };
            format!("{} -> {prey}", self.name(diet.eater))
        });
        self.list(LineKey::Eats, "", diets.collect::<Vec<_>>());
        if !statements.diets.is_empty() {
            let guards = self.sharers(|kind| &kind.guard, |&guards| vec![guards]).remove(&true);
            self.list(LineKey::Guards, "", self.names(&guards.unwrap_or_default()));
        }
        let icon = |name: String, icon: &Option<String>| {
            let is_plain = |icon: &&String| {
                !icon.contains(|letter: char| {
                    letter.is_ascii()
                        || letter.is_alphanumeric()
                        || letter.is_whitespace()
                        || super::piece::COMMAS.contains(&letter)
                })
            };
            Some(format!(
                "{name} {}",
                icon.as_ref().filter(is_plain).cloned().or(icon.as_deref().map(in_quotes))?
            ))
        };
        let of_kinds = kinds.iter().filter_map(|kind| icon(self.declared(kind), &kind.look.icon));
        let of_rafts =
            vessels.iter().filter_map(|vessel| icon(spelling(vessel.own_name.as_ref()?), &vessel.icon));
        self.list(LineKey::Icons, "", of_kinds.chain(of_rafts).collect::<Vec<_>>());
    }

    fn places(&mut self) {
        let Scenario { game, places, statements, time_unit, .. } = self.scenario;
        let (name, last) = (|place: usize| spelling(&places[place]), places.len() - 1);
        if places[..] != ["Left", "Right"] {
            self.list(LineKey::Places, "", (0..=last).map(name));
        }
        // A time of 0 still makes the puzzle a timed one.
        let is_timed = self
            .root
            .get(Key::Routes)
            .is_some_and(|routes| routes.items().iter().any(|route| route.get(Key::RouteTime).is_some()));
        let mut routes = Vec::new();
        for (from, route) in game
            .routes
            .iter()
            .enumerate()
            .flat_map(|(from, routes)| routes.iter().map(move |route| (from, route)))
        {
            let is_both_ways = game.route(route.to, from).is_some_and(|back| back.time == route.time);
            let time = if is_timed { format!(" {}", time_unit.amount(route.time)) } else { String::new() };
            if !is_both_ways || from < route.to {
                routes.push(format!(
                    "{} {} {}{time}",
                    name(from),
                    if is_both_ways { "-" } else { "->" },
                    name(route.to)
                ));
            }
        }
        let is_complete = !is_timed && game.routes.iter().all(|routes| routes.len() == last);
        if !is_complete || last > 1 {
            self.list(LineKey::Routes, "", if is_complete { vec!["all".into()] } else { routes });
        }
        let mut starts = self.sharers(|kind| &kind.from, |&from| vec![from]);
        let names_all =
            statements.end_when.is_some() || statements.score.is_some() || starts.contains_key(&last);
        starts.remove(&0);
        starts
            .into_iter()
            .for_each(|(place, set)| self.list(LineKey::StartOn, &name(place), self.names(&set)));
        for (end, set) in self.sharers(|kind| &kind.to, |&to| vec![to]).into_iter().rev() {
            match end {
                Some(place) if place == last && !names_all => {}
                Some(place) => self.list(LineKey::EndOn, &name(place), self.names(&set)),
                None => self.list(LineKey::EndAnywhere, "", self.names(&set)),
            }
        }
    }

    fn scope(&self, scope: Scope) -> String {
        let Scenario { places, vessels, .. } = self.scenario;
        let covered: Vec<usize> = (0..places.len()).filter(|&place| scope.covers(place)).collect();
        let mut parts: Vec<String> = match covered.len() == places.len() {
            _ if scope == Scope::EVERYWHERE => return String::new(),
            true => vec!["on land".into()],
            false => covered.into_iter().map(|place| format!("on {}", spelling(&places[place]))).collect(),
        };
        let own = (0..vessels.len())
            .filter(|&raft| scope.rafts.has(raft))
            .map(|raft| format!("aboard {}", spelling(vessels[raft].name())));
        parts.extend(if scope.rafts == RaftSet::ALL { vec!["aboard".into()] } else { own.collect() });
        parts.join(", ")
    }

    fn rules(&mut self) {
        let (root, statements) = (self.root, &self.scenario.statements);
        let counters = root.get(Key::Counters);
        for counter in &statements.counters {
            let Some(node) = counters.and_then(|all| all.entry(|name| name.trim() == counter.name)) else {
                continue;
            };
            let holder = |name: &String| if name == "all" { name.clone() } else { spelling(name) };
            let holders = counter
                .holders
                .iter()
                .map(|names| format!(" of {}", names.iter().map(holder).collect::<Vec<_>>().join(", ")));
            let options = COUNTER_OPTIONS
                .into_iter()
                .filter_map(|(word, key)| Some(format!("{word} {}", flat(node.get(key)?))));
            self.list(LineKey::Counter, &(spelling(&counter.name) + &holders.collect::<String>()), options);
        }
        self.copy(
            LineKey::Duration,
            root.get(Key::CrossingConstraints).and_then(|crossing| crossing.get(Key::Duration)),
        );
        for (demand, node) in statements.demands.iter().zip(root.get(Key::Rules).map_or(&[][..], Node::items))
        {
            let (line, key) = if demand.stance == Stance::Forbids {
                (LineKey::Never, Key::Never)
            } else {
                (LineKey::Always, Key::Always)
            };
            let name = demand
                .name
                .iter()
                .map(|name| format!(" \"{}\"", words::printable(name).replace('"', "\"\"")));
            self.line(
                line,
                &self.scope(demand.scope),
                &node.get(key).map(flat).into_iter().chain(name).collect::<String>(),
            );
        }
        let other = |key| root.get(Key::OtherConstraints)?.get(key);
        self.copy(LineKey::TimeLimit, other(Key::TimeLimit));
        self.copy(LineKey::CrossingLimit, other(Key::CrossingLimit));
        self.copy(LineKey::EndWhen, root.get(Key::EndWhen));
        self.copy(LineKey::Maximize, root.get(Key::Maximize));
        self.copy(LineKey::Minimize, root.get(Key::Minimize));
    }
}
