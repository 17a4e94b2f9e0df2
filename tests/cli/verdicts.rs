//! Answers that must not mislead.

use serde_json::json as value;

use crate::common::built_in;
use crate::{json, run};

/// Sixteen different people and an island: far too many positions to search.
fn crowd(last: &str, rules: &str) -> String {
    let people: Vec<String> = (0..15)
        .map(|id| format!(r#"{{"Name": "P{id}", "CanRow": true, "Weight": {}}}"#, 40 + 3 * id))
        .collect();
    format!(
        r#"{{"Places": ["Left", "Island", "Right"], "Entities": [{}, {last}],
            "CrossingConstraints": {{"RaftCapacity": 3, "RaftMaxLoad": 220}}, "Rules": [{rules}]}}"#,
        people.join(",")
    )
}

#[test]
fn a_warning_that_there_is_no_plan_is_also_the_verdict() {
    let piano = crowd(r#"{"Name": "Piano", "Weight": 190}"#, "");
    assert!(run("solve --timeout 0.2", &piano).out.starts_with("No solution: Piano fits no crew"));
    assert_eq!(json("analyze - --only plans", &piano)["optimal_plans"], "0");
    let quarrel = crowd(r#"{"Name": "Cat", "Weight": 4}"#, r#"{"Never": "P0 and Cat", "Where": "Right"}"#);
    let reply = json("explain -", quarrel);
    assert_eq!((&reply["status"], &reply["conflict"][0]["line"]), (&value!("done"), &value!(2)));
}

#[test]
fn every_command_refuses_a_slip_and_passes_a_note() {
    let with = |key: &str| built_in("wolf-goat-cabbage.json").replacen('{', &format!("{{\"{key}\": 2,"), 1);
    for command in [
        "solve",
        "check",
        "describe",
        "explain",
        "analyze",
        "plans",
        "walk",
        "sweep --set n=1..2",
        "export --to dot",
    ] {
        let ran = run(&format!("{command} -"), with("Level"));
        assert!(ran.code == 2 && (ran.out + &ran.err).contains("there is no key \"Level\""), "{command}");
    }
    let reply = json("solve", with("Version"));
    assert_eq!((&reply["ignored_keys"], &reply["diagnostics"]), (&value!(["Version"]), &value!([])));
}

#[test]
fn only_a_file_with_ids_has_a_capacity_that_is_not_written() {
    let text = r#"{"Entities": [{"Id": 0, "Name": "A", "CanRow": true, "Weight": 1}, {"Id": 1, "Name": "B", "Weight": 1},
        {"Id": 2, "Name": "C", "Weight": 1}], "CrossingConstraints": {"RaftMaxLoad": 9}}"#;
    assert_eq!(json("solve", text)["crossings"], 3);
    assert_eq!(json("solve", text.replace("\"Id\": 2,", ""))["crossings"], 1);
    assert_eq!(json("solve", text.replace(": 9", ": 9, \"RaftCapacity\": \"any\""))["crossings"], 1);
}

#[test]
fn a_bridge_that_nobody_can_cross_says_so() {
    let text = r#"{"Entities": [{"Name": "A", "Count": 3, "Time": 1}], "CrossingConstraints": {"BridgeCapacity": 1}}"#;
    assert!(run("solve", text).out.starts_with("No solution: nobody can cross"));
    assert!(run("explain -", text).out.contains("nobody can cross"));
}

#[test]
fn a_picture_that_is_left_out_of_a_page_is_named() {
    let text = built_in("fox-goose-grain.json");
    let whole = run("export - --to html", text);
    assert!(whole.out.contains("data:image/svg+xml") && whole.err.is_empty());
    assert!(
        run("export - --to html", text.replace("grain.svg", "gone.svg"))
            .err
            .contains("\"pictures/gone.svg\" is left out")
    );
}

#[test]
fn a_description_counts_a_sum_of_names_and_spares_an_empty_raft() {
    let text = r#"{"Entities": [{"Name": "Ann", "CanRow": true}, {"Name": "Bob"}, {"Name": "Cy"}],
        "CrossingConstraints": {"RaftCapacity": 2, "StayAboard": true}, "Rules": [{"Never": "Ann + Bob + Cy - 1 == 1"}]}"#;
    let out = run("describe -", text).out;
    assert!(out.contains("the number there among Ann, Bob and Cy, minus 1 is 1"), "{out}");
    assert!(out.contains("An empty raft is not judged."));
}

#[test]
fn a_table_of_durations_can_be_to_blame() {
    let text = r#"{"Entities": [{"Name": "A", "CanRow": true, "Id": 0}, {"Name": "B", "Id": 1}, {"Name": "C", "Id": 2}],
        "CrossingConstraints": {"RaftCapacity": 3, "CrossingDurationsOfConfigurations": ["1 : 0 1 ; 0 2"]}}"#;
    assert_eq!(
        json("explain -", text)["conflict"],
        value!([{"rule": "CrossingDurationsOfConfigurations", "line": 2}])
    );
}

#[test]
fn one_slow_crossing_does_not_make_a_puzzle_trivial() {
    let text = r#"{"Entities": [{"Name": "A", "CanRow": true, "Type": "a"}, {"Name": "B", "Count": 2, "Type": "b"}],
        "CrossingConstraints": {"RaftCapacity": 3, "CrossingDurationsOfConfigurations": ["1 : a + 1- x b", "50 : * ..."]}}"#;
    let reply = json("solve", text);
    assert_eq!((&reply["time"], &reply["diagnostics"]), (&value!(3), &value!([])));
}

#[test]
fn numbers_may_take_any_form_and_times_may_all_be_zero() {
    let text = r#"{"Entities": [{"Name": "A", "Count": 3, "CanRow": true, "Weight": 0.5, "Time": 0}],
        "CrossingConstraints": {"RaftCapacity": 3, "AllowedRaftLoads": ".5, 1. .. 1e0, 9..25E+1"},
        "Rules": [{"Never": "sum(Time) > .5e1"}]}"#;
    assert_eq!(json("solve", text)["crossings"], 3);
}

#[test]
fn walk_does_not_pass_off_a_stopped_search_as_no_plan() {
    let reply = json("walk - --trials 1 --max-steps 1 --max-memory 24", crate::common::puzzles::endless());
    assert_eq!((&reply["limit"], &reply["trials"]), (&value!("memory"), &value!(1)));
}

#[test]
fn analyze_says_why_the_solver_sees_fewer() {
    let reply = json("analyze missionaries", "");
    assert_eq!((&reply["positions"], &reply["states"]), (&value!("64"), &value!(16)));
    assert!(run("analyze missionaries", "").out.contains("which makes 16 states"));
}

#[test]
fn a_compact_plan_is_read_back_whatever_the_names() {
    for names in [
        ["[Bob]", "{x}", "a\\tb"],
        ["Smith", "Jr", "Smith, Jr"],
        ["\\\"A\\\"", "A", "x → y -> z"],
        ["2×2", "é", "// c"],
    ] {
        let entities = names.map(|name| format!(r#"{{"Name": "{name}", "CanRow": true}}"#)).join(",");
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(
            &file,
            format!(r#"{{"Entities": [{entities}], "CrossingConstraints": {{"RaftCapacity": 2}}}}"#),
        )
        .unwrap();
        let plan = run(&format!("solve {} --compact --ascii", file.path().display()), "").out;
        assert_eq!(json(&format!("verify {} -", file.path().display()), &plan)["optimal"], true, "{plan}");
    }
}

#[test]
fn ascii_holds_in_diagnostics_and_bad_options_are_not_echoed_raw() {
    assert!(run("check - --ascii", r#"{"Entities": [3]}"#).err.is_ascii());
    let refusal = run("solve herd --timeout \u{7}\u{9b}2J", "").err;
    assert!(refusal.contains("2J") && !refusal.contains(['\u{7}', '\u{9b}']));
}

#[test]
fn a_weightless_passenger_is_shown_the_way_round() {
    let pair = |rower: &str, dog: &str, rest: &str| {
        format!(
            r#"{{"Entities": [{{"Name": "Ann", "CanRow": true, {rower}}}, {{"Name": "Dog", {dog}}}], {rest}}}"#
        )
    };
    let limit = r#""CrossingConstraints": {"RaftMaxLoad": 150}"#;
    assert!(
        run("check -", pair(r#""Weight": 150"#, r#""Weight": 0"#, limit)).err.contains("sum(Weight) > 150")
    );
    let (rower, dog) = (r#""Weight": 150"#, r#""Weight": 0"#);
    let rule = r#""Rules": [{"Where": "raft", "Never": "sum(Weight) > 150"}]"#;
    assert_eq!(json("solve", pair(rower, dog, rule))["crossings"], 1);
}
