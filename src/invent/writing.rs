//! A draft as a scenario that a person would write, with a line for each entity and each rule.

use serde_json::{Value, json};

use super::cast::{Cast, Entry, Nature};
use super::draft::{Draft, Rule};
use crate::base::order::Order;
use crate::base::words;
use crate::scenario::Format;

/// Weights are written in tens, so that they look like kilograms.
const WEIGHT_UNIT: u32 = 10;

fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let fields: Vec<String> = fields
        .into_iter()
        .map(|(key, value)| format!("\"{key}\": {}", value.to_string().replace("\",", "\", ")))
        .collect();
    format!("{{{}}}", fields.join(", "))
}

fn entity(cast: &Cast, draft: &Draft, entry: &Entry, icon: Option<&str>) -> String {
    let first = entry.members.start;
    let each = |value: &dyn Fn(usize) -> Value| {
        let all: Vec<Value> = entry.members.clone().map(value).collect();
        if all.iter().all(|value| *value == all[0]) { all[0].clone() } else { all.into() }
    };
    let (mut prey, mut trips, mut is_weighed, mut is_eaten) = (Vec::new(), None, false, false);
    for rule in &draft.rules {
        match *rule {
            Rule::Eats { eater, prey: meal } => {
                is_eaten = true;
                prey.extend((eater == first).then(|| cast.name(meal)));
            }
            Rule::Trips { who, most } if who == first => trips = Some(most),
            Rule::MaxLoad(_) => is_weighed = true,
            Rule::Guard { .. } | Rule::Majority | Rule::Couples | Rule::TimeLimit(_) | Rule::Trips { .. } => {
            }
        }
    }
    prey.order();
    let fields = [
        ("Name", Some(json!(entry.name))),
        ("Icon", icon.map(Value::from)),
        ("Count", entry.is_family.then(|| json!(entry.members.len()))),
        ("From", draft.island.filter(|castaways| castaways >> first & 1 == 1).map(|_| json!("Island"))),
        (
            "CanRow",
            Some(each(&|member| json!(draft.rowers >> member & 1 == 1))).filter(|rows| *rows != false),
        ),
        ("Guard", (is_eaten && cast.keeper == Some(first)).then_some(json!(true))),
        ("Eats", (!prey.is_empty()).then(|| json!(prey))),
        ("Weight", is_weighed.then(|| each(&|member| json!(draft.weights[member] * WEIGHT_UNIT)))),
        ("Time", draft.times.map(|times| each(&|member| json!(times[member])))),
        ("MaxTrips", trips.map(Value::from)),
    ];
    object(fields.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn the(cast: &Cast, entity: usize) -> String {
    if cast.entry(entity).is_family { cast.name(entity) } else { format!("the {}", cast.name(entity)) }
}

/// What goes wrong when two are left together.
fn clash(cast: &Cast, pair: [usize; 2]) -> String {
    let [one, other] = pair.map(|entity| the(cast, entity));
    match pair.map(|entity| cast.entry(entity).nature) {
        [Nature::Person, Nature::Person] => format!(
            "{one} and {other} {}",
            cast.theme.quarrels[(pair[0] + pair[1]) % cast.theme.quarrels.len()]
        ),
        [Nature::Person, Nature::Beast] => format!("{other} goes for {one}"),
        [Nature::Beast, Nature::Person] => format!("{one} goes for {other}"),
        [_, Nature::Thing] => format!("{one} makes off with {other}"),
        [Nature::Thing, _] => format!("{other} makes off with {one}"),
        [Nature::Beast, Nature::Beast] => format!("{one} and {other} fight"),
    }
}

fn rule(cast: &Cast, rule: Rule, format: Format) -> Option<String> {
    let families = |pair: Option<[usize; 2]>| pair.map(|pair| pair.map(|entry| cast.entries[entry].name));
    let (with, without) = if format == Format::River { ("with", "without") } else { ("and", "and not") };
    let (name, never) = match rule {
        Rule::Guard { pair, protector } => (
            format!("{} without {}", clash(cast, pair), the(cast, protector)),
            format!(
                "{} {with} {} {without} {}",
                cast.name(pair[0]),
                cast.name(pair[1]),
                cast.name(protector)
            ),
        ),
        Rule::Majority => {
            let [weak, strong] = families(cast.sides)?;
            let never = match format {
                Format::River => format!("{strong} outnumber {weak}"),
                Format::Json => format!("{weak} and {strong} > {weak}"),
            };
            (format!("the {strong}s outnumber the {weak}s"), never)
        }
        Rule::Couples => {
            let [ward, protector] = families(cast.couples)?;
            (
                format!("a {ward} is with the wrong {protector}"),
                format!("{ward}[i] {with} {protector} {without} {protector}[i]"),
            )
        }
        Rule::Eats { .. } | Rule::MaxLoad(_) | Rule::TimeLimit(_) | Rule::Trips { .. } => return None,
    };
    Some(object([("Name", json!(name)), ("Never", json!(never))]))
}

/// The titles that suit a cast, the best first. After every pair of its entries come numbers, so there is no last.
pub fn titles(cast: &Cast) -> impl Iterator<Item = String> + use<> {
    let the = |entry: &Entry| {
        format!("the {}", if entry.is_family { words::plural(entry.name) } else { entry.name.into() })
    };
    let title = |(one, other)| {
        format!("{}: {} and {}", cast.theme.title, the(&cast.entries[one]), the(&cast.entries[other]))
    };
    let last = cast.entries.len() - 1;
    let pairs = (0..last).flat_map(|one| (one + 1..=last).rev().map(move |other| (one, other)));
    let (plain, first): (Vec<String>, _) = (pairs.map(title).collect(), title((0, last)));
    plain.into_iter().chain((2..).map(move |number| format!("{first}, part {number}")))
}

/// The text is JSON, with its rules worded to suit the format that it will be given out in.
pub fn text(cast: &Cast, draft: &Draft, format: Format) -> String {
    let list = |key: &str, items: Vec<String>| {
        (!items.is_empty()).then(|| format!("\"{key}\": [\n    {}\n  ]", items.join(",\n    ")))
    };
    let mut rules = draft.rules.clone();
    rules.order();
    let load = draft.most_load().map(|most| ("RaftMaxLoad", json!(most * WEIGHT_UNIT)));
    let time = draft.time_limit().map(|most| object([("TimeLimit", json!(most))]));
    let parts = [
        Some(format!("\"Title\": {}", json!(titles(cast).next()))),
        draft.island.map(|_| r#""Places": ["Left", "Island", "Right"]"#.into()),
        draft
            .island
            .map(|_| r#""Routes": [["Left", "Island"], ["Island", "Right"], ["Left", "Right"]]"#.into()),
        list(
            "Entities",
            cast.entries
                .iter()
                .zip(cast.icons())
                .map(|(entry, icon)| entity(cast, draft, entry, icon))
                .collect(),
        ),
        Some(format!(
            "\"CrossingConstraints\": {}",
            object([("RaftCapacity", json!(draft.seats))].into_iter().chain(load))
        )),
        time.map(|time| format!("\"OtherConstraints\": {time}")),
        list("Rules", rules.into_iter().filter_map(|each| rule(cast, each, format)).collect()),
    ];
    format!("{{\n  {}\n}}\n", parts.into_iter().flatten().collect::<Vec<_>>().join(",\n  "))
}
