//! What the first release did, every later one does.
//!
//! `release-1` holds that release's scenarios, plans and recovery files, and in `replies.jsonl` what it answered
//! to each command. Long texts and lists are cut short there. Nothing in that folder is ever edited.

use std::path::{Path, PathBuf};
use std::process::Command;

use crossterm::event::{Event, KeyCode};
use riverx_tui::internals::{Headless, Settings};
use serde_json::Value;

use crate::{BINARY, feed, json};

/// Wording, the work done, and the choice among equally good answers may change, so these keep only their types.
const FREE: [&str; 19] = [
    "message",
    "help",
    "reason",
    "text",
    "title",
    "rule",
    "stats",
    "moves",
    "nearest",
    "nearest_raft",
    "boards",
    "steps",
    "finished",
    "min",
    "median",
    "mean",
    "max",
    "histogram",
    "column",
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/release-1")
}

fn recorded() -> Vec<Value> {
    include_str!("release-1/replies.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn has_shape(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| has_shape(old, new)))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.first().zip(new.first()).is_none_or(|(old, new)| has_shape(old, new))
        }
        _ => std::mem::discriminant(old) == std::mem::discriminant(new),
    }
}

/// Whether a script that read `old` would find the same in `new`.
fn is_kept(old: &Value, new: &Value) -> bool {
    let field = |(key, old): (&String, &Value)| match (key.as_str(), new.get(key)) {
        (_, None) => false,
        ("puzzles", Some(Value::Array(new))) => {
            old.as_array().unwrap().iter().all(|old| new.iter().any(|new| is_kept(old, new)))
        }
        (key, Some(new)) if FREE.contains(&key) => has_shape(old, new),
        (_, Some(new)) => is_kept(old, new),
    };
    match (old, new) {
        (Value::Object(old), _) => old.iter().all(field),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_kept(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn every_command_gives_the_same_exit_code_and_fields() {
    let output = tempfile::tempdir().unwrap();
    let out = output.path().to_str().unwrap();
    for mut case in recorded() {
        // The built-in puzzles are written in fewer lines now.
        if !case["command"].as_str().unwrap().contains('.') {
            let rules = case["reply"].get_mut("conflict").and_then(Value::as_array_mut).into_iter().flatten();
            rules.filter_map(Value::as_object_mut).for_each(|rule| _ = rule.remove("line"));
        }
        let words =
            case["command"].as_str().unwrap().split(' ').map(|word| if word == "OUT" { out } else { word });
        let ran = feed(Command::new(BINARY).args(words).arg("--json").current_dir(folder()), "");
        let reply: Value = serde_json::from_str(&ran.out.replace(out, "OUT")).unwrap();
        assert!(case["exit"] == ran.code && is_kept(&case["reply"], &reply), "{case}\n{reply}");
    }
}

#[test]
fn every_built_in_name_still_means_a_puzzle_with_the_same_answer() {
    for case in recorded() {
        let Some(file) = case["command"]
            .as_str()
            .unwrap()
            .strip_prefix("solve scenarios/")
            .filter(|file| !file.contains(' '))
        else {
            continue;
        };
        let reply = json(&format!("solve {}", file.split('.').next().unwrap()), "");
        for field in ["status", "crossings", "time", "stages"] {
            assert_eq!(reply[field], case["reply"][field], "{file}: {field}");
        }
    }
}

#[test]
fn its_recovery_files_are_restored_whole() {
    for (recovery, opened) in [("file.json", "FOLDER/herd.json"), ("built-in.json", "missionaries")] {
        let state = tempfile::tempdir().unwrap();
        let place = state.path().canonicalize().unwrap();
        let placed = |text: &str| text.replace("FOLDER", &place.to_str().unwrap().replace('\\', "/"));
        let saved = placed(&std::fs::read_to_string(folder().join("recovery").join(recovery)).unwrap());
        std::fs::copy(folder().join("scenarios/herd.json"), place.join("herd.json")).unwrap();
        std::fs::create_dir(place.join("recovery")).unwrap();
        std::fs::write(place.join("recovery/1700000000000-7.json"), &saved).unwrap();
        let mut app =
            Headless::open(Some(Path::new(&placed(opened))), Settings::default(), (100, 30), &place).unwrap();
        app.settle();
        app.input(Event::Key(KeyCode::Char('r').into()));
        assert_eq!(app.text(), serde_json::from_str::<Value>(&saved).unwrap()["text"]);
    }
}

/// `release-2` holds the built-in puzzles of that release that are now written in lines.
#[test]
fn a_built_in_puzzle_in_lines_is_the_puzzle_that_it_was_in_json() {
    for file in std::fs::read_dir(folder().join("../release-2/scenarios")).unwrap().map(Result::unwrap) {
        let (name, text) = (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap());
        for (command, fields) in [("describe", &["text"][..]), ("solve", &["status", "title", "moves"])] {
            let [old, new] = [json(&format!("{command} -"), &text), json(&format!("{command} {name}"), "")];
            assert!(old[fields[0]].is_string(), "{name}: {old}");
            fields.iter().for_each(|field| assert_eq!(old[field], new[field], "{name}: {field}"));
        }
    }
}
