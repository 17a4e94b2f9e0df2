//! Counters, rafts, staying aboard and scores, as scripts see them.

use riverx_tui::internals::LIBRARY;
use serde_json::{Value, json};

use crate::{json, run};

/// A puzzle of three crossings, with more keys at its top level.
fn with(keys: &str) -> String {
    format!(
        r#"{{"Entities": [{{"Name": "Ann", "CanRow": true}}, {{"Name": "Sack", "Count": 2}}],
        "CrossingConstraints": {{"RaftCapacity": 2}},
{keys}}}"#
    )
}

fn verify(scenario: &str, plan: &str) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, scenario).unwrap();
    json(&format!("verify {} -", file.path().display()), plan)
}

#[test]
fn a_misuse_is_an_error_that_names_it_and_its_place() {
    for (keys, column, said) in [
        (r#""Counters": {"f": {"Max": 2000000, "Next": "f"}}"#, 27, "from 0 to 1,000,000"),
        (r#""Counters": {"f": {"Max": 2, "Start": 3, "Next": "f"}}"#, 39, "to its largest value of 2"),
        (r#""Counters": {"f": {"Max": "all", "Next": "f"}}"#, 28, "only numbers and parameters"),
        (r#""Counters": {"f": {"Next": "f"}}"#, 15, "has no largest value"),
        (r#""Counters": {"f": {"Max": 2, "Next": "my(f)"}}"#, 39, "each holder has their own"),
        (r#""Counters": {"f": {"Max": 2, "Of": "Sack", "Next": "f"}}"#, 53, "each entity has its own"),
        (r#""Maximize": "duration""#, 14, "only during a crossing"),
        (r#""Rafts": [{"Name": "Left"}]"#, 20, "the name of a place"),
        (r#""RaftEnd": "Left", "Rafts": [{"Name": "C"}]"#, 2, "which of the rafts"),
        (r#""Rules": [{"Never": "from(Left)"}]"#, 22, "also judged ashore"),
        (r#""Rules": [{"Never": "at(Lft, Ann)"}]"#, 25, "no group \"Lft\""),
    ] {
        let error = &json("check -", with(keys))["diagnostics"][0];
        assert!(error["message"].as_str().unwrap().contains(said), "{keys}: {error}");
        assert_eq!(
            (&error["severity"], &error["line"], &error["column"]),
            (&json!("error"), &json!(3), &json!(column)),
            "{keys}"
        );
    }
}

#[test]
fn a_counter_whose_arithmetic_can_overflow_is_refused() {
    let keys = r#""Counters": {"f": {"Max": 1000000, "Next": "f * f * f * f"}}"#;
    assert!(run("solve", with(keys)).err.contains("can pass 64 bits"));
}

#[test]
fn a_scenario_s_own_names_win_over_the_new_words() {
    let text = r#"{"Entities": [{"Name": "crew", "CanRow": true}, {"Name": "max"}, {"Name": "duration"}, {"Name": "mod"}],
        "CrossingConstraints": {"RaftCapacity": 2}, "Rules": [{"Never": "max and (duration or mod) and not crew"}]}"#;
    assert_eq!(json("solve", text)["crossings"], 7);
}

const WEARY: &str = r#"{"CrossingConstraints": {"RaftCapacity": 2},
    "Entities": [{"Name": "Grandpa", "CanRow": true, "MaxTrips": 2}, {"Name": "Sack", "Count": 2}]}"#;

#[test]
fn a_refusal_for_too_many_trips_is_in_plain_words() {
    let reply = verify(WEARY, "Grandpa, Sack1\nGrandpa\nGrandpa, Sack2");
    assert_eq!((&reply["step"], &reply["line"]), (&json!(3), &json!(2)));
    assert!(reply["reason"].as_str().unwrap().contains("Grandpa has made his two trips"), "{reply}");
}

#[test]
fn a_counter_s_range_can_be_blamed() {
    let reply =
        json("explain -", with(r#""Counters": {"fuel": {"Start": 2, "Max": 2, "Next": "fuel - 1"}}"#));
    let blamed = reply["conflict"].as_array().unwrap();
    assert!(blamed.iter().any(|rule| rule["line"] == 3 && rule["rule"].as_str().unwrap().contains("fuel")));
}

#[test]
fn every_compact_plan_of_the_library_verifies_as_best() {
    for entry in LIBRARY.iter().filter(|entry| !entry.file.ends_with(".tb")) {
        let solved = run(&format!("solve {} --compact", entry.name()), "");
        if solved.code == 0 {
            let reply = json(&format!("verify {} -", entry.name()), &solved.out);
            assert_eq!(reply["optimal"], true, "{}\n{}{reply}", entry.name(), solved.out);
        }
    }
}

#[test]
fn whoever_stays_must_be_in_the_next_crew() {
    let text = r#"{"Entities": [{"Name": "Ann", "CanRow": true}, {"Name": "Bob", "CanRow": true}, {"Name": "Cy"}],
        "CrossingConstraints": {"RaftCapacity": 2, "StayAboard": true}}"#;
    let reply = verify(text, "Ann, Bob; stay Ann\nBob");
    assert_eq!(reply["step"], 2);
    assert!(reply["reason"].as_str().unwrap().contains("Ann"), "{reply}");
}

#[test]
fn a_plan_with_a_lower_score_is_valid_but_not_best() {
    let reply = json("verify before-the-flood -", "Farmer, Hay");
    assert_eq!(
        json!([reply["status"], reply["score"], reply["optimal"], reply["best"]["score"]]),
        json!(["valid", 4, false, 19])
    );
}

#[test]
fn a_large_family_with_counters_is_searched_on_counts() {
    let text = r#"{"Entities": [{"Name": "Scout", "Count": 200, "CanRow": true, "MaxTrips": 3}],
        "CrossingConstraints": {"RaftCapacity": 2}}"#;
    assert_eq!(json("solve --max-memory 256", text)["crossings"], 2 * 200 - 3);
}

#[test]
fn pddl_refuses_a_feature_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, key) in [
        ("weary-grandpa", "MaxTrips"),
        ("canoe-and-barge", "Rafts"),
        ("stay-in-the-boat", "StayAboard"),
        ("heavy-going", "Duration"),
    ] {
        let ran = run(&format!("export {name} --to pddl --output {}", folder.path().display()), "");
        assert!(ran.code == 2 && ran.err.contains(key), "{name}: {}", ran.err);
    }
}
