//! What a release did, every later one does.
//!
//! Each `release-*` folder holds files that this release shipped or wrote, and answers for it to judge. `replies.jsonl`
//! has what it answered to each command, with long texts and lists cut short. Nothing in those folders is ever edited.

use std::path::{Path, PathBuf};
use std::process::Command;

use crossterm::event::{Event, KeyCode};
use riverx_tui::internals::{Headless, Intent, Settings};
use serde_json::Value;

use crate::{BINARY, feed, json};

/// Wording, the work done, and the choice among equally good answers may change, so these keep only their types.
const FREE: [&str; 24] = [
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
    "nearest_rafts",
    "trace",
    "question",
    "answer",
    "Icon",
];

const RELEASES: [&str; 2] = ["release-1", "release-2"];

fn folder(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli").join(release)
}

fn read(release: &str, file: &str) -> String {
    std::fs::read_to_string(folder(release).join(file)).unwrap()
}

fn recorded() -> Vec<(&'static str, Value)> {
    let of = |release| {
        let lines = read(release, "replies.jsonl");
        lines.lines().map(|line| (release, serde_json::from_str(line).unwrap())).collect::<Vec<_>>()
    };
    RELEASES.into_iter().flat_map(of).collect()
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
    for (release, mut case) in recorded() {
        let output = tempfile::tempdir().unwrap();
        let out = output.path().to_str().unwrap();
        // The built-in puzzles are written in fewer lines now.
        if !case["command"].as_str().unwrap().contains('.') {
            let rules = case["reply"].get_mut("conflict").and_then(Value::as_array_mut).into_iter().flatten();
            rules.filter_map(Value::as_object_mut).for_each(|rule| _ = rule.remove("line"));
        }
        let words =
            case["command"].as_str().unwrap().split(' ').map(|word| if word == "OUT" { out } else { word });
        let ran = feed(Command::new(BINARY).args(words).arg("--json").current_dir(folder(release)), "");
        let reply: Value = serde_json::from_str(&ran.out.replace(out, "OUT")).unwrap();
        assert!(case["exit"] == ran.code && is_kept(&case["reply"], &reply), "{case}\n{reply}");
    }
}

#[test]
fn every_built_in_name_still_means_a_puzzle_with_the_same_answer() {
    for (_, case) in recorded() {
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
fn recovery_files_are_restored_whole() {
    for (release, recovery, opened) in [
        ("release-1", "file.json", "scenarios/herd.json"),
        ("release-1", "built-in.json", "missionaries"),
        ("release-2", "file.json", "pack/level-1-02.json"),
        ("release-2", "built-in.json", "wolf-goat-cabbage"),
    ] {
        let state = tempfile::tempdir().unwrap();
        let place = state.path().canonicalize().unwrap();
        let saved = read(release, &format!("recovery/{recovery}"))
            .replace("FOLDER", &place.to_str().unwrap().replace('\\', "/"));
        let mut path = PathBuf::from(opened);
        if recovery == "file.json" {
            path = place.join(path.file_name().unwrap());
            std::fs::write(&path, read(release, opened)).unwrap();
        }
        std::fs::create_dir(place.join("recovery")).unwrap();
        std::fs::write(place.join("recovery/1700000000000-7.json"), &saved).unwrap();
        let mut app = Headless::open(Some(&path), Settings::default(), (100, 30), &place).unwrap();
        app.settle();
        app.input(Event::Key(KeyCode::Char('r').into()));
        assert_eq!(app.text(), serde_json::from_str::<Value>(&saved).unwrap()["text"]);
    }
}

/// `release-2` holds the built-in puzzles of that release that are now written in lines.
#[test]
fn a_built_in_puzzle_in_lines_is_the_puzzle_that_it_was_in_json() {
    for file in std::fs::read_dir(folder("release-2").join("scenarios")).unwrap().map(Result::unwrap) {
        let (name, text) = (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap());
        for (command, fields) in [("describe", &["text"][..]), ("solve", &["status", "title", "moves"])] {
            let [old, new] = [json(&format!("{command} -"), &text), json(&format!("{command} {name}"), "")];
            assert!(old[fields[0]].is_string(), "{name}: {old}");
            fields.iter().for_each(|field| assert_eq!(old[field], new[field], "{name}: {field}"));
        }
    }
}

#[test]
fn tables_keep_their_columns_and_values() {
    for (command, file) in [
        ("mark puzzles.jsonl puzzles.jsonl --csv", "marks.csv"),
        ("sweep missionaries --set n=2..4 --set k=2..3 --csv", "sweep.csv"),
    ] {
        let ran = feed(Command::new(BINARY).args(command.split(' ')).current_dir(folder("release-2")), "");
        let old = read("release-2", file);
        // Further columns may follow.
        let width = old.lines().next().unwrap().split(',').count();
        let known = ran.out.lines().map(|line| line.split(',').take(width).collect::<Vec<_>>().join(","));
        assert_eq!(known.collect::<Vec<_>>(), old.lines().collect::<Vec<_>>());
    }
}

/// The results are for two built-in puzzles, of which one is now written in lines, and for the first level of the pack.
#[test]
fn results_keep_their_ticks_and_a_pack_goes_on_at_the_next_level() {
    let state = tempfile::tempdir().unwrap();
    std::fs::write(state.path().join("results.json"), read("release-2", "results.json")).unwrap();
    let screen = |path: Option<&Path>| -> Vec<String> {
        let settings = Settings { intent: Intent::Play, ..Settings::default() };
        let mut app = Headless::open(path, settings, (160, 70), state.path()).unwrap();
        app.settle();
        app.draw().content.chunks(160).map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    };
    let library = screen(None);
    let is_ticked = |title: &str| library.iter().any(|row| row.contains('✓') && row.contains(title));
    let titles = ["Wolf, goat and cabbage", "Bridge and torch", "Jealous couples"];
    assert_eq!(titles.map(is_ticked), [true, true, false], "{library:#?}");
    let level = screen(Some(&folder("release-2").join("pack"))).concat();
    assert!(level.contains("Shore leave") && !level.contains("Market day"), "{level}");
}
