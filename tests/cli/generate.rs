//! `generate`, as scripts see it.

use serde_json::Value;

use crate::{json, run};

#[test]
fn each_line_has_a_question_and_an_answer_that_verifies_as_best() {
    let lines = run("generate --count 3 --jsonl --kinds guard,island --entities 4..5", "").out;
    assert_eq!(lines.lines().count(), 3);
    for item in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, item["metadata"]["scenario"].to_string()).unwrap();
        let reply = json(&format!("verify {} -", file.path().display()), item["answer"].as_str().unwrap());
        assert_eq!(
            (&reply["optimal"], &reply["crossings"]),
            (&Value::Bool(true), &item["metadata"]["crossings"])
        );
        let described = json(&format!("describe {}", file.path().display()), "");
        assert!(
            item["question"].as_str().unwrap().starts_with(described["text"].as_str().unwrap().trim_end())
        );
    }
}

#[test]
fn a_mixed_set_says_which_of_its_puzzles_are_solvable() {
    let reply = json("generate --count 8 --unsolvable-share 0.25", "");
    let is_solvable = |item: &Value| {
        let verdict = json("solve", item["metadata"]["scenario"].to_string());
        assert_eq!(item["metadata"]["solvable"], verdict["status"] == "solved");
        assert_eq!(item["answer"] == "impossible", verdict["status"] == "unsolvable");
        verdict["status"] == "solved"
    };
    assert_eq!(reply["puzzles"].as_array().unwrap().iter().filter(|item| is_solvable(item)).count(), 6);
}

#[test]
fn an_order_that_plainly_cannot_be_met_is_refused_at_once() {
    for (options, why) in [
        ("--crossings 8", "odd number"),
        ("--entities 8 --crossings 5", "at least 13"),
        ("--entities 4 --seats 4", "everyone crosses at once"),
        ("--seats 1", "2 seats or more"),
        ("--entities 4 --crossings 99", "too few positions"),
        ("--unsolvable --kinds weights", "add another kind"),
        ("--unsolvable-share 0.5 --kinds weights", "add another kind"),
        ("--unsolvable-share 50", "from 0 to 1"),
        ("--unsolvable-share NaN", "from 0 to 1"),
        ("--unsolvable-share 0.5 --entities 3 --crossings 3", "over 4 crossings"),
        ("--entities 40", "3 to 12"),
        ("--set n=5", "--set does not apply"),
        ("--stages 5", "only to a SABR model"),
    ] {
        let ran = run(&format!("generate {options}"), "");
        assert!(ran.code == 2 && ran.err.contains(why), "{options}: {}", ran.err);
    }
}

#[test]
fn an_order_that_is_not_met_in_time_ends_in_a_limit() {
    let reply = json("generate --entities 4 --crossings 31 --timeout 0.3", "");
    assert_eq!((reply["limit"].as_str(), reply["puzzles"].as_array().map(Vec::len)), (Some("time"), Some(0)));
}

#[test]
fn no_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let command = format!("generate --count 2 --levels --output {}", folder.path().display());
    let second = json(&command, "")["files"][1].as_str().unwrap().to_owned();
    std::fs::write(&second, "mine").unwrap();
    std::fs::remove_file(folder.path().join("level-1-01.json")).unwrap();
    assert_eq!(run(&command, "").code, 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(std::fs::read_to_string(second).unwrap(), "mine");
}

#[test]
fn an_order_ends_when_its_puzzles_fill_the_memory() {
    let reply = json("generate --count 40 --max-memory 1", "");
    assert_eq!(reply["limit"], "memory");
    assert!((1..40).contains(&reply["puzzles"].as_array().unwrap().len()));
}

#[test]
fn the_river_format_gives_the_same_puzzles_and_mark_reads_them() {
    for kinds in ["eats,guard", "majority,couples --seats 2..3", "weights,times,island,trips --entities 4"] {
        let order = format!("generate --count 2 --kinds {kinds}");
        let [as_json, as_river] =
            ["json", "river"].map(|format| json(&format!("{order} --format {format}"), ""));
        for (one, other) in
            as_json["puzzles"].as_array().unwrap().iter().zip(as_river["puzzles"].as_array().unwrap())
        {
            let figures = |text: String| json("analyze - --only positions,plans", text);
            let text = other["metadata"]["scenario"].as_str().unwrap();
            assert_eq!(figures(one["metadata"]["scenario"].to_string()), figures(text.into()), "{text}");
            assert!(!text.contains(" and not ") && !text.contains(" > "), "{text}");
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let reply = json(&format!("generate --format river --output {}", folder.path().display()), "");
    let (item, set) = (&reply["puzzles"][0], folder.path().join("set.jsonl"));
    assert!(folder.path().join("puzzle-1-01.river").exists());
    std::fs::write(&set, item.to_string()).unwrap();
    let answer = serde_json::json!({"id": item["id"], "answer": item["answer"]});
    assert_eq!(json(&format!("mark {} -", set.display()), answer.to_string())["mean_score"], 1.0);
}

#[test]
fn no_title_is_used_twice_in_an_order() {
    let text = run("generate --count 12 --entities 5", "").out;
    let titles: std::collections::BTreeSet<&str> =
        text.lines().filter(|line| line.contains("Title")).collect();
    assert_eq!(titles.len(), 12, "{titles:?}");
}

#[test]
fn an_order_for_more_puzzles_than_there_are_ends_early_with_advice() {
    let ran = run("generate --entities 3 --kinds island --count 30 --jsonl", "");
    assert!(ran.code == 3 && ran.err.contains("add a kind") && !ran.out.is_empty(), "{}", ran.err);
}

#[test]
fn no_two_figures_of_a_puzzle_have_the_same_icon() {
    for item in json("generate --count 12 --entities 8", "")["puzzles"].as_array().unwrap() {
        let entities = item["metadata"]["scenario"]["Entities"].as_array().unwrap();
        let icons: std::collections::BTreeSet<_> =
            entities.iter().filter_map(|one| one["Icon"].as_str()).collect();
        assert_eq!(icons.len(), entities.len(), "{entities:?}");
    }
}

#[test]
fn the_kinds_of_a_mixed_set_take_turns_on_any_number_of_threads() {
    let order = "generate --count 6 --unsolvable-share 0.5 --kinds times,couples,trips,guard --entities 5";
    let reply = json(&format!("{order} --threads 1"), "");
    let has = |kind: &str| -> Vec<usize> {
        let kinds = |at: usize| reply["puzzles"][at]["metadata"]["kinds"].as_array().unwrap();
        (0..6).filter(|&at| kinds(at).contains(&kind.into())).collect()
    };
    assert_eq!(has("times"), [0, 4]);
    assert!(has("couples").contains(&1) && has("trips").contains(&2) && has("guard").contains(&3));
    assert_eq!(json(&format!("{order} --threads 3"), "")["puzzles"], reply["puzzles"]);
}
