//! One self-contained page that animates a best plan.

use std::collections::HashMap;
use std::path::Path;

use base64::Engine;
use serde_json::json;

use super::Failure;
use crate::puzzle::Position;
use crate::scenario::{Kind, Number, Scenario, Vessel};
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
    let plan = solver::best_plan(scenario, &Position::start(scenario), budget)?;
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
            "from": kind.from,
            "icon": icons::of_kind(kind).map_or(icons::initial(&kind.name).to_string(), String::from),
            "picture": kind.look.image_url.as_ref().and_then(&mut picture_id),
            "origin": kind.look.image_origin,
            "size": kind.look.size,
        })
    };
    let kinds: Vec<_> = scenario.kinds.iter().map(kind).collect();
    let moves = plan.as_ref().map(|plan| {
        let passages = plan.passages.iter().enumerate().map(|(index, passage)| {
            let moment = plan.moment(scenario, index);
            json!({
                "from": passage.from,
                "to": passage.to,
                "crew": passage.crew,
                "rower": passage.crew.iter().find(|&&entity| scenario.rows(scenario.kind(entity), moment)),
                "night": scenario.is_night(moment),
                "load": (passage.load > 0).then(|| scenario.weight_unit.amount(passage.load)),
                "elapsed": scenario.time(passage.elapsed),
            })
        });
        passages.collect::<Vec<_>>()
    });
    let data = json!({
        "title": title,
        "description": scenario.description,
        "places": scenario.places,
        "bridge": scenario.vessel == Vessel::Bridge,
        "startsAtNight": scenario.is_night(scenario.moment(1, None)),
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
