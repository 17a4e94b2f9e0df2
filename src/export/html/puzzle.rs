//! What every reader of the page is told. Nothing here sees the result of a search.

use serde_json::{Value, json};

use super::pictures::Pictures;
use crate::english::describe::{self, Role};
use crate::game::condition::Condition;
use crate::game::{Bounds, EntityId, Position, Raft, Timing};
use crate::icons;
use crate::scenario::{Build, Kind, Number, Scenario, Vessel};

/// `depth` is that of its table, if it has one.
pub fn data(scenario: &Scenario, id: &str, depth: Option<usize>, pictures: &mut Pictures) -> Value {
    let (game, labelled) = (&scenario.game, labelled_values(scenario));

    let kinds: Value = scenario.kinds.iter().map(|one| kind(scenario, one, &labelled, pictures)).collect();
    let paragraph = |part: describe::Part| {
        let role = match part.role {
            Role::Goal => "goal",
            Role::Rule | Role::Crew => "rule",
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
            "allowsStaying": raft.allows_staying,
        })
    };
    json!({
        "id": id,
        "title": scenario.title.as_deref().unwrap_or(id),
        "statement": describe::parts(scenario).into_iter().map(paragraph).collect::<Value>(),
        "places": scenario.places,
        "rafts": game.rafts.iter().zip(&scenario.vessels).map(raft).collect::<Value>(),
        "kinds": kinds,
        "pictures": pictures.data_urls,
        "counters": counters(scenario),
        "timeUnit": scenario.time(1).map(|unit| unit.to_string()),
        "scoreUnit": game.goal.score.as_ref().map(|_| scenario.score_unit.amount(1).to_string()),
        "startScore": scenario.score(Position::start(game).score(game)).map(|score| score.to_string()),
        "lines": lines(scenario, depth),
        "hasNights": scenario.night.is_some(),
        "startsAtNight": scenario.is_night(scenario.history_after(&[])),
    })
}

/// The numbered lines of a worksheet. They come in whole pages, and are more than it takes to reach any position at
/// all, so their number says nothing of the goal. With no table, each entity gets four for each stretch of water.
fn lines(scenario: &Scenario, depth: Option<usize>) -> usize {
    const PAGE: usize = 60;
    let by_cast = 4 * scenario.entity_count() * (scenario.places.len() - 1);
    depth.map_or(by_cast, |depth| depth + depth / 4).next_multiple_of(PAGE).clamp(PAGE, 20 * PAGE)
}

/// The values that the description tells. Any other would be a number that the puzzle never explains.
fn labelled_values(scenario: &Scenario) -> Vec<&str> {
    let mut names = scenario.statements.values_read();
    names.extend(scenario.weighs_crews().then_some("Weight"));
    names.extend(matches!(scenario.game.timing, Timing::Slowest).then_some("Time"));
    names.into_iter().collect()
}

fn kind(scenario: &Scenario, kind: &Kind, labelled: &[&str], pictures: &mut Pictures) -> Value {
    let value = |&name: &&str| {
        let label = if matches!(name, "Weight" | "Time") { name.to_lowercase() } else { name.into() };
        // As text, since a script's numbers lose digits.
        let amounts =
            kind.value(name)?.written().iter().map(|amount| amount.map(|amount| amount.to_string()));
        Some(json!({"label": label, "amounts": amounts.collect::<Value>()}))
    };
    let rowing = |condition: &Option<usize>| match scenario.game.rowing[(*condition)?] {
        Condition::Fixed(always) => always.then_some("always"),
        Condition::In { .. } => Some("at times"),
    };
    json!({
        "name": kind.name,
        "rowing": kind.rowing.written().iter().map(rowing).collect::<Value>(),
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
