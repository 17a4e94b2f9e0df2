//! What the page shows before the solution is asked for. Nothing here sees the result of a search.

use serde_json::{Value, json};

use super::pictures::Pictures;
use crate::english::describe::{self, Role};
use crate::game::{Bounds, EntityId, Raft, Timing};
use crate::icons;
use crate::scenario::{Build, Kind, Number, Scenario, Vessel};

pub fn data(scenario: &Scenario, title: &str, pictures: &mut Pictures) -> Value {
    let (game, labelled) = (&scenario.game, labelled_values(scenario));

    let kinds: Value = scenario.kinds.iter().map(|one| kind(one, &labelled, pictures)).collect();
    let paragraph = |part: describe::Part| {
        let role = match part.role {
            Role::Goal => "goal",
            Role::Rule => "rule",
            Role::Background => "background",
        };
        json!({"text": part.text, "role": role})
    };
    let raft = |(raft, vessel): (&Raft, &Vessel)| {
        json!({
            "name": vessel.own_name,
            "icon": vessel.icon,
            "start": raft.start,
            "isBridge": vessel.build == Build::Bridge,
        })
    };
    json!({
        "title": title,
        "statement": describe::parts(scenario).into_iter().map(paragraph).collect::<Value>(),
        "places": scenario.places,
        "rafts": game.rafts.iter().zip(&scenario.vessels).map(raft).collect::<Value>(),
        "kinds": kinds,
        "pictures": pictures.data_urls,
        "counters": counters(scenario),
        "isTimed": game.is_timed(),
        "isWeighed": scenario.weighs_crews(),
        "allowsStaying": game.allows_staying(),
        "hasNights": scenario.night.is_some(),
        "startsAtNight": scenario.is_night(scenario.history_after(&[])),
    })
}

/// The values that the description tells. Any other would be a number that the puzzle never explains.
fn labelled_values(scenario: &Scenario) -> Vec<&str> {
    let mut names = scenario.statements.values_read();
    names.extend(scenario.weighs_crews().then_some("Weight"));
    names.extend(matches!(scenario.game.timing, Timing::Slowest).then_some("Time"));
    names.into_iter().collect()
}

fn kind(kind: &Kind, labelled: &[&str], pictures: &mut Pictures) -> Value {
    let value = |&name: &&str| {
        let label = if matches!(name, "Weight" | "Time") { name.to_lowercase() } else { name.into() };
        // As text, since a script's numbers lose digits.
        let amounts =
            kind.value(name)?.written().iter().map(|amount| amount.map(|amount| amount.to_string()));
        Some(json!({"label": label, "amounts": amounts.collect::<Value>()}))
    };
    json!({
        "name": kind.name,
        "isFamily": kind.number == Number::Family,
        "differs": kind.differs(),
        "count": kind.members.len(),
        "from": kind.from.written(),
        "values": labelled.iter().filter_map(value).collect::<Value>(),
        "icon": icons::of_kind(kind),
        "initial": icons::initial(&kind.name),
        "picture": kind.look.image_url.as_ref().and_then(|url| pictures.embed(url)),
        "origin": kind.look.image_origin,
        "size": kind.look.size,
    })
}

/// In the order of the values that a move changes, with null for a place in that order that is not used.
fn counters(scenario: &Scenario) -> Value {
    let game = &scenario.game;
    let counter = |counter: usize, holder: Option<EntityId>, Bounds { start, max, .. }| {
        let name = scenario.counters[counter].as_str();
        json!({"name": name, "holder": holder, "start": start, "max": max})
    };
    let shared = game.counters.iter().enumerate();
    let shared = shared.map(|(id, found)| json!(found.shared.map(|bounds| counter(id, None, bounds))));
    let own = game.cast.ids().flat_map(|entity| {
        game.cast
            .profile(entity)
            .counters
            .iter()
            .map(move |own| counter(own.counter, Some(entity), own.bounds))
    });
    shared.chain(own).collect()
}
