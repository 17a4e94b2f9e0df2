use riverx_tui::internals::{LIBRARY, Language, check};
use serde_json::{Value, json as value};

use crate::{json, run};

/// Crossings, or for a model stages, and the time; 0 is no solution.
const ANSWERS: [(&str, u64, Option<u64>); 48] = [
    ("wolf-goat-cabbage", 7, None),
    ("two-seats", 5, None),
    ("wolf-stays-home", 3, None),
    ("fox-goose-grain", 7, None),
    ("bridge-and-torch", 5, Some(15)),
    ("family-and-bag", 11, None),
    ("soldiers-and-boys", 12, None),
    ("ferry-for-hire", 4, None),
    ("herd", 7, None),
    ("cable-ferry", 4, None),
    ("weary-grandpa", 7, None),
    ("food-chain", 7, None),
    ("prickly-choir", 9, None),
    ("tired-rowers", 7, None),
    ("before-the-flood", 3, None),
    ("missionaries", 11, None),
    ("jealous-couples", 11, None),
    ("four-couples", 0, None),
    ("short-candle", 0, None),
    ("sheep-meet-wolves", 5, None),
    ("sentries", 8, None),
    ("last-of-the-fuel", 7, None),
    ("canoe-and-barge", 7, None),
    ("larks-and-owls", 9, None),
    ("one-rowing-cannibal", 13, None),
    ("touchy-ferry", 13, None),
    ("torch-for-three", 7, Some(23)),
    ("heavy-going", 3, Some(21)),
    ("plank-bridge", 7, None),
    ("swaying-bridge", 13, None),
    ("sacks-of-money", 13, None),
    ("leaky-raft", 7, None),
    ("late-pilot", 9, None),
    ("dog-show", 13, None),
    ("stay-in-the-boat", 13, None),
    ("knights-and-dragon", 7, None),
    ("jailer-and-convict", 17, None),
    ("narrow-island", 10, None),
    ("couples-and-island", 16, None),
    ("mail-boat", 8, None),
    ("round-the-rapids", 6, Some(28)),
    ("island-stop", 18, None),
    ("garden-party", 13, None),
    ("six-to-market", 17, None),
    ("seven-from-the-zoo", 25, None),
    ("the-long-way-over", 37, None),
    ("jailer-model", 18, None),
    ("lamps", 6, None),
];

#[test]
fn every_puzzle_has_its_answer_and_no_warning() {
    for (name, length, time) in ANSWERS {
        let reply = json(&format!("solve {name}"), "");
        let found = reply["crossings"].as_u64().or(reply["stages"].as_u64()).unwrap_or(0);
        assert_eq!(
            (found, reply["time"].as_u64(), &reply["diagnostics"]),
            (length, time, &Value::Array(Vec::new())),
            "{name}"
        );
        assert_eq!(reply["status"], if length == 0 { "unsolvable" } else { "solved" });
    }
}

#[test]
fn the_marks_of_difficulty_follow_the_figures() {
    for entry in LIBRARY {
        let figures = json(&format!("analyze {} --only difficulty", entry.name()), "");
        let mark = match figures["luck_bits"]
            .as_f64()
            .zip(figures["detour"].as_f64())
            .map(|(luck, detour)| luck + detour)
        {
            Some(..10.0) => "easy",
            Some(..18.0) | None => "medium",
            Some(_) => "hard",
        };
        assert_eq!(entry.difficulty.name(), mark, "{}", entry.name());
    }
}

#[test]
fn every_file_of_the_folder_is_built_in_and_pinned() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios")).unwrap().flatten();
    let files: Vec<_> = folder.filter(|file| file.path().is_file()).map(|file| file.file_name()).collect();
    assert!(files.iter().all(|file| LIBRARY.iter().any(|entry| entry.file == file)));
    assert!(LIBRARY.iter().all(|entry| ANSWERS.iter().any(|answer| answer.0 == entry.name())));
}

fn as_json(name: &str) -> String {
    run(&format!("export {name} --to json"), "").out
}

#[test]
fn the_schema_accepts_every_scenario_and_not_just_anything() {
    let validator =
        jsonschema::validator_for(&serde_json::from_str(&run("schema", "").out).unwrap()).unwrap();
    for entry in LIBRARY.iter().filter(|entry| !entry.file.ends_with(".tb")) {
        validator
            .validate(&serde_json::from_str(&as_json(entry.name())).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", entry.file));
    }
    let loose = r#"{"Entities": [{"Name": "A", "CanRow": 1, "Guard": 0, "Weight": "2.5", "Type": null, "Image": ""}],
        "Rules": null, "Minimize": null}"#;
    validator.validate(&serde_json::from_str(loose).unwrap()).unwrap();
    for wrong in [
        "{}",
        r#"{"Entities": [{}]}"#,
        r#"{"Entities": [{"Name": "A", "Weight": {}}]}"#,
        r#"{"Entities": [], "Rules": [{}]}"#,
    ] {
        assert!(!validator.is_valid(&serde_json::from_str(wrong).unwrap()), "{wrong}");
    }
}

/// Every key of a scenario that has them all is respelt, and given each kind of value.
#[test]
fn the_schema_and_check_agree_on_keys_and_kinds_of_value() {
    let validator =
        jsonschema::validator_for(&serde_json::from_str(&run("schema", "").out).unwrap()).unwrap();
    let whole = value!({
        "Title": "T", "ScenarioDescription": ["S"], "Parameters": {"n": 2}, "Places": ["1", "2", "3"], "Minimize": "time",
        "Routes": [{"From": "1", "To": "2", "OneWay": false, "Time": 1}, ["2", "3"]], "EndWhen": "all", "Maximize": "all",
        "Rafts": [{"Name": "R", "Capacity": 2, "MaxLoad": 9, "From": "1", "To": "2", "Fixed": false, "NeedsRower": true,
            "StayAboard": false, "Icon": "r"}],
        "Counters": {"c": {"Max": 9, "Start": 0, "Next": 1, "Of": "all", "Rest": 0}},
        "Entities": [{"Name": "A", "Count": 1, "CanRow": true, "Eats": ["B"], "Guard": true, "MaxTrips": 5, "Weight": 1,
            "Time": 1, "Type": "t", "Values": {"v": 1}, "From": "1", "To": "2", "Icon": "a"},
            {"Name": "B", "Id": 1, "Weight": 1, "StartsFromRightBank": false, "Image": {"Url": "u", "Origin": "o", "Size": 0}}],
        "CrossingConstraints": {"RaftCapacity": 2, "RaftMaxLoad": 9, "AllowedRaftLoads": "1..9", "Duration": "most(Time)",
            "DisallowedRaftConfigurations": "1", "NeedsRower": true, "StayAboard": false},
        "BanksConstraints": {"AllowedBankConfigurations": "..."},
        "OtherConstraints": {"TimeLimit": 9, "CrossingLimit": 9, "NightMode": true},
        "Rules": [{"Never": "all > 5", "Name": "N", "Where": "raft"}],
    });
    fn variants(of: &Value) -> Vec<Value> {
        let with = |key: &dyn Fn(&mut Value) -> &mut Value, inner: Value| {
            let mut changed = of.clone();
            *key(&mut changed) = inner;
            changed
        };
        let mut all = value!([null, "", true, 1, "1", "TRUE", -1, 0.5, [], {}, [of], [[of]], {"Odd": {}}])
            .as_array()
            .unwrap()
            .clone();
        for (index, item) in of.as_array().into_iter().flatten().enumerate() {
            all.extend(
                variants(item)
                    .into_iter()
                    .map(|inner| with(&|list| &mut list[index], inner))
                    .chain([item.clone()]),
            );
        }
        for (key, item) in of.as_object().into_iter().flatten() {
            all.extend(variants(item).into_iter().map(|inner| with(&|object| &mut object[key], inner)));
            for respelt in [key.to_uppercase(), format!("{key}x"), format!("_{key}")] {
                let mut changed = with(&|object| &mut object[&respelt], item.clone());
                changed.as_object_mut().unwrap().remove(key);
                all.push(changed);
            }
        }
        all
    }
    // What a schema can know of. Whether a name exists, or a number fits the puzzle, is for `check` alone.
    let structural =
        ["no key", "wrong section", "be a string", "be an object", "be a number", "be true", "has no \"Name"];
    let (mut accepted, mut refused, mut disagreements) = (0, 0, Vec::new());
    for scenario in variants(&whole) {
        let text = scenario.to_string();
        let checked = check(&text, Language::of(&text, ".json"), &Default::default());
        let is_structural = |message: &str| structural.iter().any(|words| message.contains(words));
        if checked.content.is_some() {
            accepted += 1;
            validator
                .validate(&scenario)
                .unwrap_or_else(|error| panic!("{error} at {}: {scenario}", error.instance_path()));
        } else if let Some(error) = checked.diagnostics.iter().find(|error| is_structural(&error.message)) {
            refused += 1;
            disagreements.extend(
                validator
                    .is_valid(&scenario)
                    .then(|| format!("{}: {}", error.message, &text[error.span.range()])),
            );
        }
    }
    assert_eq!(disagreements, [""; 0]);
    assert!(accepted > 300 && refused > 300, "{accepted} {refused}");
}

#[test]
fn the_library_uses_every_classic_key_and_nearly_all_others() {
    fn keys(schema: &Value) -> Vec<&String> {
        let own = schema.get("properties").or(schema["items"].get("properties")).and_then(Value::as_object);
        own.into_iter().flatten().flat_map(|(key, property)| [vec![key], keys(property)].concat()).collect()
    }
    let schema = serde_json::from_str(&run("schema", "").out).unwrap();
    let all: String = LIBRARY.iter().map(|entry| as_json(entry.name())).collect();
    let is_used = |key: &str| all.contains(&format!("\"{key}\""));
    let unused: Vec<&String> = keys(&schema).into_iter().filter(|key| !is_used(key)).collect();
    assert_eq!(unused, ["RaftStart", "BridgeStart", "BridgeEnd"]);
}
