//! Writes a scenario as lines. Expressions and counts come from its tree, where they still speak of the parameters, and
//! what each entity has comes from the scenario.

use std::fmt::Write;

use itertools::Itertools;

use super::keys::Key as LineKey;
use super::naming::{counts_no_pairs, spelling};
use super::piece::{COMMAS, Piece};
use super::{COUNTER_OPTIONS, RAFT_OPTIONS};
use crate::base::decimal::Decimal;
use crate::base::words;
use crate::game::condition::Condition;
use crate::game::{RaftSet, Scope};
use crate::scenario::formula::in_quotes;
use crate::scenario::json::{Json, Node};
use crate::scenario::keys::{Key, is_note};
use crate::scenario::statements::Stance;
use crate::scenario::{
    Build, Kind, Number, Parameter, PerMember, Scenario, Way, Who, guards, sharers, with_trait,
};

/// The keys that have no line.
const ONLY_IN_JSON: [Key; 7] = [
    Key::AllowedRaftLoads,
    Key::AllowedRaftConfigurations,
    Key::DisallowedRaftConfigurations,
    Key::CrossingDurationsOfConfigurations,
    Key::AllowedBankConfigurations,
    Key::DisallowedBankConfigurations,
    Key::NightMode,
];

/// Fails with the key that cannot be written as a line.
pub fn write(root: &Node, scenario: &Scenario) -> Result<String, &'static str> {
    let entities = root.list(Key::Entities);
    let has_picture = entities.iter().any(|entity| entity.get(Key::Image).is_some());
    let has_condition = scenario.game.rowing.iter().any(|rows| !matches!(rows, Condition::Fixed(_)));
    let unwritten = ONLY_IN_JSON.into_iter().find(|&key| root.find(key).is_some());
    if let Some(key) =
        unwritten.or(has_picture.then_some(Key::Image)).or(has_condition.then_some(Key::CanRow))
    {
        return Err(key.info().name);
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

    fn copy(&mut self, line: LineKey, key: Key) {
        self.root.find(key).inspect(|node| self.line(line, "", &flat(node)));
    }

    /// The name by which the cast declares an entry, such as `wives`.
    fn declared(&self, kind: &Kind) -> String {
        let is_shadowed = |plural: &str| {
            self.scenario.kinds.iter().any(|other| other.name == plural || other.has_type(plural))
        };
        let plural = words::plural(&kind.name);
        let piece = Piece::new(&plural, 0);
        let is_read_back = || {
            words::singular(&plural) == kind.name
                && self.bare(&plural) == plural
                && counts_no_pairs(piece, piece).is_ok()
        };
        let is_free = || plural == kind.name || self.scenario.kinds.len() > 200 || !is_shadowed(&plural);
        if kind.number == Number::Family && words::is_a_word(&kind.name) && is_read_back() && is_free() {
            plural
        } else if kind.number == Number::Single || words::singular(&kind.name) == kind.name {
            self.bare(&kind.name)
        } else {
            in_quotes(&kind.name)
        }
    }

    /// In quotes if its first word would be taken for a count.
    fn bare(&self, name: &str) -> String {
        let starts_with =
            |known: &Parameter| name.strip_prefix(&known.name).is_some_and(|rest| rest.starts_with(' '));
        if self.scenario.parameters.iter().any(starts_with) { in_quotes(name) } else { spelling(name) }
    }

    fn name(&self, who: Who) -> String {
        let kind = &self.scenario.kinds[who.kind()];
        match who {
            Who::Kind(_) => self.declared(kind),
            Who::Member(_, entity) => spelling(&kind.member_name(entity)),
        }
    }

    /// Writes a list of names.
    fn names(&mut self, key: LineKey, argument: &str, set: &[Who]) {
        let are_whole = set.iter().all(|who| matches!(who, Who::Kind(_)));
        let names = match set.len() {
            0 => vec!["nobody".into()],
            many @ 2.. if many == self.scenario.kinds.len() && are_whole => vec!["all".into()],
            _ => set.iter().map(|&who| self.name(who)).collect(),
        };
        self.list(key, argument, names);
    }

    fn heading(&mut self) {
        let Json::Object(entries) = &self.root.json else { return };
        let notes = entries.iter().filter(|(key, _)| is_note(&key.value) && key.value != "$schema");
        for (key, note) in notes.filter(|(_, note)| note.scalar().is_some()) {
            _ = writeln!(self.text, "# {}", words::printable(&format!("{}: {}", key.value, flat(note))));
        }
        self.copy(LineKey::Title, Key::Title);
        let story = self.root.list(Key::ScenarioDescription).iter().filter_map(Node::scalar);
        for line in story.flat_map(|text| text.value.trim().split('\n')) {
            self.line(LineKey::Story, "", line.trim());
        }
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        for parameter in &self.scenario.parameters {
            self.line(LineKey::Let, &spelling(&parameter.name), &parameter.value.to_string());
        }
    }

    fn cast(&mut self) {
        let kinds = &self.scenario.kinds;
        let is_bare = |count: &str| {
            let is_parameter = self.scenario.parameters.iter().any(|known| known.name == count);
            Decimal::parse(count).is_ok()
                || (is_parameter && spelling(count) == count && !count.contains(' '))
        };
        let entry = |(kind, node): (&Kind, &Node)| match node.get(Key::Count).map(flat) {
            None => self.declared(kind),
            Some(count) if is_bare(&count) => format!("{count} {}", self.declared(kind)),
            Some(count) => format!("({count}) {}", self.declared(kind)),
        };
        self.list(LineKey::Cast, "", kinds.iter().zip(self.entities).map(entry).collect_vec());
        let members = with_trait(kinds, |kind| &kind.types)
            .flat_map(|(who, types)| types.iter().map(move |name| (who, name)));
        // A type that only repeats its bearer's name adds nothing, and a group cannot bear a name of the cast.
        for (name, set) in
            sharers(members).into_iter().filter(|(name, _)| kinds.iter().all(|kind| kind.name != **name))
        {
            self.names(LineKey::Group, &spelling(name), &set);
        }
    }

    fn rafts(&mut self) {
        let (Scenario { game, vessels, places, .. }, root) = (self.scenario, self.root);
        let rafts = root.list(Key::Rafts);
        if rafts.is_empty() && vessels[0].build == Build::Bridge {
            self.line(LineKey::DrawnAs, "", "bridge");
        }
        let implied = game.seat_limit(0).filter(|limit| self.scenario.rule(limit.rule).is_implied());
        let is_limited = root.find(Key::RaftCapacity).or(root.find(Key::RaftMaxLoad)).is_some();
        match implied {
            Some(limit) => self.line(LineKey::Seats, "", &limit.most.to_string()),
            None if rafts.is_empty() && !is_limited => self.line(LineKey::Seats, "", "any"),
            None => self.copy(LineKey::Seats, Key::RaftCapacity),
        }
        self.copy(LineKey::Load, Key::RaftMaxLoad);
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
            let option = |((words, ..), value): ((_, _, _), Option<String>)| {
                Some(format!("{words} {}", value?).trim_end().to_owned())
            };
            let mut options = RAFT_OPTIONS.into_iter().zip(values).filter_map(option).collect_vec();
            if options.is_empty() && !rafts.is_empty() {
                options.push(format!("start on {}", spelling(&places[0])));
            }
            self.list(LineKey::Raft, &vessel.own_name.as_deref().map(spelling).unwrap_or_default(), options);
        }
    }

    /// A line such as `weights: Ann 60, boys 30 40`. `of` gives the one amount of an entry, or that of each member.
    fn amounts(&mut self, key: LineKey, argument: &str, of: impl Fn(usize) -> Vec<Option<String>>) {
        let (mut items, mut is_whole) = (Vec::new(), true);
        for (id, kind) in self.scenario.kinds.iter().enumerate() {
            let amounts = of(id);
            is_whole &= !amounts.contains(&None) || kind.members.is_empty();
            let is_number = |amount: &Option<String>| Decimal::parse(amount.as_deref().unwrap_or("")).is_ok();
            if matches!(amounts[..], [Some(_)]) || (amounts.len() > 1 && amounts.iter().all(is_number)) {
                items.push(format!("{} {}", self.declared(kind), amounts.iter().flatten().join(" ")));
            } else {
                let each =
                    kind.members.clone().zip(amounts).filter_map(|(entity, amount)| Some((entity, amount?)));
                items.extend(
                    each.map(|(entity, amount)| format!("{} {amount}", self.name(Who::Member(id, entity)))),
                );
            }
        }
        // Everyone needs a weight and a time.
        if !items.is_empty() && !is_whole && matches!(key, LineKey::Weights | LineKey::Times) {
            items.push("others 0".into());
        }
        self.list(key, argument, items);
    }

    fn abilities(&mut self) {
        let (Scenario { kinds, statements, vessels, .. }, entities) = (self.scenario, self.entities);
        let rowers = with_trait(kinds, |kind| &kind.rowing).filter_map(|(who, rows)| rows.and(Some(who)));
        self.names(LineKey::Rowers, "", &rowers.collect_vec());
        let numbers = |amounts: &PerMember<Option<Decimal>>| {
            amounts.written().iter().map(|amount| amount.map(|amount| amount.to_string())).collect()
        };
        self.amounts(LineKey::Weights, "", |kind| numbers(&kinds[kind].weight));
        self.amounts(LineKey::Times, "", |kind| numbers(&kinds[kind].time));
        for name in kinds.iter().flat_map(|kind| kind.values.keys()).sorted().dedup() {
            self.amounts(LineKey::Value, &spelling(name), |kind| {
                kinds[kind].values.get(name).map(numbers).unwrap_or_default()
            });
        }
        let trips = |node: &Node| Some(flat(node)).filter(|trips| !trips.is_empty());
        self.amounts(LineKey::Trips, "", |kind| {
            entities[kind].list(Key::MaxTrips).iter().map(trips).collect()
        });
        let diets = statements.diets.iter().map(|diet| {
            let prey: Vec<String> = diet.prey.iter().map(|name| spelling(name)).collect();
            let prey = if let [only] = &prey[..] { only.clone() } else { format!("({})", prey.join(" or ")) };
            format!("{} -> {prey}", self.name(diet.eater))
        });
        self.list(LineKey::Eats, "", diets.collect::<Vec<_>>());
        if !statements.diets.is_empty() {
            self.names(LineKey::Guards, "", &guards(kinds));
        }
        let is_picture =
            |letter: char| !(letter.is_ascii() || letter.is_alphanumeric() || letter.is_whitespace());
        let icon = |name: String, icon: &Option<String>| match icon.as_ref()? {
            icon if icon.chars().all(is_picture) && !icon.contains(COMMAS) => Some(format!("{name} {icon}")),
            icon => Some(format!("{name} {}", in_quotes(icon))),
        };
        let of_kinds = kinds.iter().filter_map(|kind| icon(self.declared(kind), &kind.look.icon));
        let of_rafts =
            vessels.iter().filter_map(|vessel| icon(spelling(vessel.own_name.as_ref()?), &vessel.icon));
        self.list(LineKey::Icons, "", of_kinds.chain(of_rafts).collect::<Vec<_>>());
    }

    fn places(&mut self) {
        let Scenario { game, kinds, places, statements, time_unit, .. } = self.scenario;
        let (name, last) = (|place: usize| spelling(&places[place]), places.len() - 1);
        if places[..] != ["Left", "Right"] {
            self.list(LineKey::Places, "", (0..=last).map(name));
        }
        // A time of 0 still makes the puzzle a timed one.
        let is_timed = self.root.list(Key::Routes).iter().any(|route| route.get(Key::RouteTime).is_some());
        let routes = self.scenario.ways().map(|Way { from, to, time, is_one_way }| {
            let time = if is_timed { format!(" {}", time_unit.amount(time)) } else { String::new() };
            format!("{} {} {}{time}", name(from), if is_one_way { "->" } else { "-" }, name(to))
        });
        let is_complete = !is_timed && game.routes.iter().all(|routes| routes.len() == last);
        if !is_complete || last > 1 {
            self.list(LineKey::Routes, "", if is_complete { vec!["all".into()] } else { routes.collect() });
        }
        let mut starts = sharers(with_trait(kinds, |kind| &kind.from));
        let names_all =
            statements.end_when.is_some() || statements.score.is_some() || starts.contains_key(&last);
        starts.remove(&0);
        starts.into_iter().for_each(|(&place, set)| self.names(LineKey::StartOn, &name(place), &set));
        for (&end, set) in sharers(with_trait(kinds, |kind| &kind.to)).into_iter().rev() {
            match end {
                Some(place) if place == last && !names_all => {}
                Some(place) => self.names(LineKey::EndOn, &name(place), &set),
                None => self.names(LineKey::EndAnywhere, "", &set),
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
        for counter in &statements.counters {
            let node = root.get(Key::Counters).and_then(|all| all.entry(|name| name.trim() == counter.name));
            let holder = |name: &String| if name == "all" { name.clone() } else { spelling(name) };
            let holders =
                counter.holders.as_ref().map(|names| format!(" of {}", names.iter().map(holder).join(", ")));
            let option = |(word, key)| Some(format!("{word} {}", flat(node?.get(key)?)));
            let head = spelling(&counter.name) + &holders.unwrap_or_default();
            self.list(LineKey::Counter, &head, COUNTER_OPTIONS.into_iter().filter_map(option));
        }
        self.copy(LineKey::Duration, Key::Duration);
        for (demand, node) in statements.demands.iter().zip(root.list(Key::Rules)) {
            let line = if demand.stance == Stance::Forbids { LineKey::Never } else { LineKey::Always };
            let expression = node.get(Key::Never).or(node.get(Key::Always)).map(flat);
            let name = demand
                .name
                .as_ref()
                .map(|name| format!("\"{}\"", words::printable(name).replace('"', "\"\"")));
            self.line(line, &self.scope(demand.scope), &expression.into_iter().chain(name).join(" "));
        }
        self.copy(LineKey::TimeLimit, Key::TimeLimit);
        self.copy(LineKey::CrossingLimit, Key::CrossingLimit);
        self.copy(LineKey::EndWhen, Key::EndWhen);
        self.copy(LineKey::Maximize, Key::Maximize);
        self.copy(LineKey::Minimize, Key::Minimize);
    }
}
