//! Ordering a puzzle, and making one harder.

use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL};

fn open(name: &str) -> Bench {
    Bench::built_in(name, LARGE, Settings::default())
}

#[test]
fn an_invented_puzzle_is_played_unspoiled_and_is_not_lost_unasked() {
    let mut bench = open("herd");
    bench.press("g Enter").shows("is ready").press("p").shows("Pick a crew").lacks("Solved");
    bench.press("q").shows("unsaved edits");
}

#[test]
fn an_invented_puzzle_has_the_length_on_the_form() {
    open("herd").press("g Down Down").write("13").press("Enter e").shows("Solved: 13 crossings");
}

#[test]
fn the_form_says_what_is_wrong_with_an_order() {
    Bench::built_in("herd", SMALL, Settings::default())
        .press("g Down Down")
        .write("12")
        .press("Enter")
        .shows("odd number");
}

#[test]
fn the_search_can_be_cancelled() {
    open("herd").tap("g Enter").shows("Working").press("Esc").lacks("Working").lacks("is ready");
}

#[test]
fn a_harder_edit_gives_the_length_that_it_promised_and_is_one_undo_step() {
    let mut bench = open("two-seats");
    let before = bench.app.text().to_owned();
    bench
        .press("!")
        .shows("▸ 7 crossings, 1 solution: n becomes 5")
        .press("Enter")
        .shows("Solved: 7 crossings")
        .press("^z");
    assert_eq!(bench.app.text(), before);
}

#[test]
fn a_new_rule_is_among_the_harder_edits() {
    let people = ["A", "B", "C", "D"]
        .map(|name| format!(r#"{{"Name": "{name}", "CanRow": {}}}"#, name == "A"))
        .join(",");
    let text = format!(
        r#"{{"Entities": [{people}], "CrossingConstraints": {{"RaftCapacity": 2}}, "Rules": [{{"Never": "B and C and not A"}}]}}"#
    );
    Bench::with_file(text, LARGE).press("!").shows("unless A is there").press("Enter").shows("Solved: 7");
}

/// With no rules of its own, it has one solution.
fn court(rules: &str) -> Bench {
    let cast = r#"{"Name": "Queen", "CanRow": true, "Guard": true}, {"Name": "Dragon", "Eats": ["Pig"]},
        {"Name": "Horse"}, {"Name": "Pig"}, {"Name": "Thief"}, {"Name": "King"}"#;
    let text = format!(r#"{{"Entities": [{cast}], "CrossingConstraints": {{"RaftCapacity": 2}}{rules}}}"#);
    Bench::with_file(text, LARGE)
}

#[test]
fn an_edit_that_keeps_the_length_is_offered_if_it_leaves_fewer_solutions() {
    let mut bench = court(r#", "Rules": [{"Never": "Dragon and Horse and not Queen"}]"#);
    bench.press("i").shows("Distinct best plans: 3").press("Esc !").shows("11 crossings, 2 solutions: ");
}

#[test]
fn a_passenger_is_added_after_the_others() {
    let mut bench = court("");
    bench.press("!").click("11 crossings, 1 solution: A Stowaway comes along").shows("Solved: 11");
    assert!(bench.app.text().contains("{\"Name\": \"King\"},\n    {\"Name\": \"Stowaway\"}]"));
}

#[test]
fn a_first_rule_is_added_after_the_other_keys() {
    let mut bench = court("");
    bench.press("!").press("Down Enter").shows("Solved: 11");
    assert!(bench.app.text().contains("{\"RaftCapacity\": 2},\n  \"Rules\": ["), "{}", bench.app.text());
}
