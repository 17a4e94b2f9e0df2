//! `describe`: a puzzle in English.

use crate::{json, run};

fn text(arguments: &str, input: &str) -> String {
    json(&format!("describe {arguments}"), input)["text"].as_str().unwrap().into()
}

#[track_caller]
fn says(arguments: &str, input: &str, sentences: &[&str]) {
    let text = text(arguments, input);
    for sentence in sentences {
        assert!(text.contains(sentence), "{sentence}\n\n{text}");
    }
}

fn with_rule(rule: &str) -> String {
    format!(
        r#"{{"Entities": [{{"Name": "Ann", "CanRow": true}}, {{"Name": "Dog"}}, {{"Name": "Goat", "Count": 3}}],
            "CrossingConstraints": {{"RaftCapacity": 2}}, "Rules": [{rule}]}}"#
    )
}

#[test]
fn the_oldest_puzzle_reads_like_a_book() {
    let sentences = [
        "The raft holds at most two.",
        "It cannot cross empty",
        "Only the farmer can row.",
        "The wolf eats the goat unless the farmer is there.",
        "Everyone must end on the right bank.",
        "Find a plan with the fewest crossings.",
    ];
    says("wolf-goat-cabbage", "", &sentences);
}

#[test]
fn the_text_is_the_same_with_and_without_json() {
    assert_eq!(run("describe herd", "").out.trim_end(), text("herd", ""));
}

#[test]
fn parameters_have_their_values() {
    says(
        "missionaries --set n=5 --set k=3",
        "",
        &["five missionaries (Missionary1 to Missionary5)", "at most three"],
    );
}

#[test]
fn the_title_and_the_story_are_left_out() {
    assert!(!text("four-couples", "").to_lowercase().contains("solution"));
}

#[test]
fn a_model_is_refused() {
    assert_eq!(json("describe lamps", "")["status"], "invalid");
}

#[test]
fn no_built_in_puzzle_shows_code() {
    for entry in riverx_tui::internals::LIBRARY.iter().filter(|entry| !entry.file.ends_with(".tb")) {
        let text = text(entry.file, "");
        assert!(!text.contains(['%', '[', '{', '=', '<', '>', '*', '|']), "{text}");
    }
}

#[test]
fn indexed_families_are_paired() {
    says("jealous-couples", "", &["unless this wife's own husband is there", "Husband1 with Wife1"]);
}

#[test]
fn nested_claims_are_bracketed() {
    let rule = with_rule(r#"{"Where": "Left", "Never": "Ann and (Dog or Goat > 1)"}"#);
    let claim = "On the left bank, it must never happen that Ann is there and (the dog is there, or more than one \
                 goat is there, or both).";
    says("-", &rule, &[claim]);
}

#[test]
fn an_and_inside_an_and_needs_no_brackets() {
    let rule = with_rule(r#"{"Never": "Goat > 1 and (Goat1 and not (Ann or Dog))"}"#);
    says("-", &rule, &["goat is there, Goat1 is there, Ann is not there and the dog is not there."]);
}

#[test]
fn deep_claims_become_a_list() {
    let rule = with_rule(r#"{"Where": "Left", "Never": "Goat1 and (Goat > 1 or (Dog and not Ann))"}"#);
    let claim = "it must never happen that both of these hold: Goat1 is there; more than one goat is there, or \
                 (the dog is there and Ann is not there), or both.";
    says("-", &rule, &[claim]);
}

#[test]
fn a_list_inside_a_list_is_bracketed() {
    let rule = with_rule(r#"{"Never": "Ann and (Dog or Goat1 or Goat2)"}"#);
    let claim =
        "Ann is there; (at least one of these holds: the dog is there; Goat1 is there; Goat2 is there).";
    says("-", &rule, &[claim]);
}

#[test]
fn alternatives_that_are_forbidden_get_a_sentence_each() {
    let rule = with_rule(r#"{"Where": "Right", "Never": "(Dog and Goat and not Ann) or Goat > 2"}"#);
    let sentences = "On the right bank, the dog may not be with a goat unless Ann is there. On the right bank, it \
                     must never happen that more than two goats are there.";
    says("-", &rule, &[sentences]);
}

#[test]
fn a_rule_on_named_rafts_speaks_of_crossing_by_them() {
    let rafts =
        r#""Rafts": [{"Name": "Canoe"}, {"Name": "Barge"}, {"Name": "Ford", "Fixed": true}], "Rules""#;
    for (rule, sentence) in [
        (r#""Canoe", "Never": "Dog""#, "The dog may never cross by the Canoe."),
        (r#""Canoe", "Never": "Goat""#, "No goat may cross by the Canoe."),
        (r#""Canoe", "Always": "Ann or Dog""#, "Every crew of the Canoe must include Ann or the dog."),
        (r#""Canoe", "Never": "Goat > 1""#, "The Canoe may not cross when more than one goat is aboard."),
        (
            r#""Ford", "Never": "Goat > 1""#,
            "The Ford may not be used when more than one goat is in the crew.",
        ),
        (r#""Barge", "Always": "Goat == 1""#, "The Barge may cross only when exactly one goat is aboard."),
        (
            r#""Barge", "Always": "not Dog or Ann""#,
            "may not cross when the dog is aboard and Ann is not aboard.",
        ),
        (
            r#""Barge", "Never": "Dog and not Ann""#,
            "by the Barge, the dog may not be aboard unless Ann is aboard.",
        ),
        (r#"["Canoe", "Barge"], "Never": "Goat > 1""#, "Neither the Canoe nor the Barge may cross when more"),
    ] {
        says("-", &with_rule(&format!(r#"{{"Where": {rule}}}"#)).replace(r#""Rules""#, rafts), &[sentence]);
    }
}

#[test]
fn names_that_can_mean_the_same_entity_are_not_company() {
    says("-", &with_rule(r#"{"Never": "Goat1 and Goat"}"#), &["Goat1 is there and a goat is there"]);
}

#[test]
fn allowed_banks_include_the_start_and_the_goal() {
    says("fox-goose-grain", "", &["exactly those who start together", "It may also be empty."]);
}

#[test]
fn conditions_are_spelt_out() {
    says("larks-and-owls", "", &["on crossings 1, 2, 5, 6, 9, 10 and so on"]);
    says("touchy-ferry", "", &["On every crossing but the first", "the previous load plus 10"]);
}

#[test]
fn the_wider_game_is_told() {
    for (puzzle, sentence) in [
        ("last-of-the-fuel", "a fuel count, which starts at 18"),
        ("tired-rowers", "For each of them who is not, a crossing changes it to 0."),
        ("weary-grandpa", "in the crew of at most 3 crossings"),
        ("cable-ferry", "It needs no rower, and may even cross empty."),
        ("stay-in-the-boat", "Any of its crew may stay aboard"),
        ("round-the-rapids", "one way from Camp to Village (adding 1 to the time)"),
        ("heavy-going", "Rower2 and Rower4 each weigh 1."),
        ("sentries", "At the end, it must be true that exactly two thieves are on the right bank"),
        ("before-the-flood", "the total worth of those on the right bank"),
    ] {
        says(puzzle, "", &[sentence]);
    }
}

#[test]
fn long_lists_are_not_cut_short() {
    let entities: Vec<String> =
        (1..=30).map(|n| format!(r#"{{"Name": "P{n}", "CanRow": {}}}"#, n > 1)).collect();
    let puzzle =
        format!(r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 2}}}}"#, entities.join(","));
    says("-", &puzzle, &["P29 and P30 can row."]);
}

#[test]
fn escapes_in_names_never_pass() {
    let puzzle = with_rule("").replace("Dog", r"\u001b[2J");
    assert!(!text("-", &puzzle).contains('\u{1b}'));
}
