//! One self-contained page that animates a best plan.

use std::collections::HashMap;
use std::path::Path;

use base64::Engine;
use serde_json::{Value, json};

use super::Failure;
use crate::decimal::Decimal;
use crate::game::{Bounds, Crossing, Position, Raft};
use crate::scenario::{Build, Kind, Number, Scenario, Vessel};
use crate::search::Budget;
use crate::{encoding, icons, solver};

const TEMPLATE: &str = include_str!("../../assets/page.html");
const MAX_PICTURE_BYTES: usize = 4 << 20;
const MAX_PICTURES_BYTES: usize = 64 << 20;

pub fn write(
    scenario: &Scenario,
    title: &str,
    folder: Option<&Path>,
    budget: &Budget,
) -> Result<String, Failure> {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let plan = solver::best_plan(game, &start, budget)?;
    let (mut pictures, mut picture_ids) = (Vec::<String>::new(), HashMap::new());
    let mut picture_id = |url: &String| {
        *picture_ids.entry(url.clone()).or_insert_with(|| {
            let has_room = pictures.iter().map(String::len).sum::<usize>() < MAX_PICTURES_BYTES;
            pictures.push(picture(folder.filter(|_| has_room)?, url)?);
            Some(pictures.len() - 1)
        })
    };
    let kind = |kind: &Kind| {
        json!({
            "name": kind.name,
            "family": kind.number == Number::Family,
            "count": kind.members.len(),
            "from": kind.from.written(),
            "icon": icons::of_kind(kind).map_or(icons::initial(&kind.name).to_string(), String::from),
            "picture": kind.look.image_url.as_ref().and_then(&mut picture_id),
            "origin": kind.look.image_origin,
            "size": kind.look.size,
        })
    };
    let kinds: Vec<_> = scenario.kinds.iter().map(kind).collect();
    let moves = plan.as_ref().map(|plan| {
        let moves = plan.steps.iter().enumerate().map(|(index, step)| {
            let (Crossing { leg, crew, stay }, moment) = (&step.crossing, scenario.moment_after(&plan.steps[..index]));
            json!({
                "raft": leg.raft,
                "from": leg.from,
                "to": leg.to,
                "crew": crew,
                "stay": stay,
                "rower": scenario.rower(crew, moment),
                "night": scenario.is_night(moment),
                "load": Some(scenario.load(crew)).filter(|&load| load > Decimal::ZERO),
                "elapsed": scenario.time(step.elapsed),
                "changes": step.changes.iter().map(|change| json!([change.index, change.value])).collect::<Value>(),
            })
        });
        moves.collect::<Vec<_>>()
    });
    let raft = |(raft, vessel): (&Raft, &Vessel)| json!({"name": vessel.own_name, "icon": vessel.icon, "start": raft.start, "bridge": vessel.build == Build::Bridge});
    // In the order of the values that the moves change.
    let shared = game.counters.iter().enumerate().map(|(counter, found)| (counter, None, found.shared));
    let own = game.cast.ids().flat_map(|entity| {
        game.cast
            .profile(entity)
            .counters
            .iter()
            .map(move |own| (own.counter, Some(entity), Some(own.bounds)))
    });
    let counter = |(counter, holder, bounds): (usize, Option<usize>, Option<Bounds>)| {
        json!(bounds.map(|Bounds { start, max, .. }| json!({"name": scenario.counters[counter].as_str(), "holder": holder, "start": start, "max": max})))
    };
    let data = json!({
        "title": title,
        "description": scenario.description,
        "places": scenario.places,
        "rafts": game.rafts.iter().zip(&scenario.vessels).map(raft).collect::<Value>(),
        "counters": shared.chain(own).map(counter).collect::<Value>(),
        "score": scenario.score(plan.as_ref().and_then(|plan| plan.score(game))),
        "startsAtNight": scenario.is_night(scenario.moment_after(&[])),
        "kinds": kinds,
        "pictures": pictures,
        "moves": moves,
    });
    // With no < in the data, nothing in it can end its script element.
    Ok(TEMPLATE.replacen("{{data}}", &crate::words::inert_json(&data.to_string()).replace('<', "\\u003c"), 1))
}

/// A picture file beside or below the scenario, as a data URL. Nothing else is ever read.
fn picture(folder: &Path, url: &str) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let path =
        folder.join(url).canonicalize().ok().filter(|path| path.starts_with(&folder) && path.is_file())?;
    let bytes = encoding::read_up_to(std::fs::File::open(&path).ok()?, MAX_PICTURE_BYTES).ok()?;
    let kind = match bytes[..] {
        _ if bytes.len() > MAX_PICTURE_BYTES => return None,
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpeg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ if path.extension()?.eq_ignore_ascii_case("svg") && bytes.windows(4).any(|tag| tag == b"<svg") => {
            "svg+xml"
        }
        _ => return None,
    };
    Some(format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes)))
}
