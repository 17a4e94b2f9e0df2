//! `mark`.

use std::path::Path;

use serde_json::{Value, json};

use crate::{json, run};

const BEST: &str = "goat\nfarmer\nwolf\ngoat\ncabbage\nfarmer\ngoat";

fn column(reply: &Value, field: &str) -> Value {
    reply["rows"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> String {
    std::fs::write(folder.join(name), bytes).unwrap();
    folder.join(name).display().to_string()
}

#[test]
fn each_verdict_has_its_score() {
    let longer = format!("goat\ngoat\n{BEST}");
    let answers = [BEST, &longer, "wolf", "no idea", "impossible"]
        .map(|answer| json!({"id": "same", "answer": answer}));
    let reply = json("mark wolf-goat-cabbage -", lines(&answers));
    assert_eq!(column(&reply, "verdict"), json!(["optimal", "valid", "rejected", "unreadable", "rejected"]));
    assert_eq!(column(&reply, "score"), json!([1.0, 7.0 / 9.0, 0.0, 0.0, 0.0]));
    assert_eq!(column(&reply, "code"), json!([null, null, "illegal", "unreadable", "false_claim"]));
    assert_eq!(reply["summary"], json!({"optimal": 1, "valid": 1, "rejected": 2, "unreadable": 1}));
}

#[test]
fn the_score_is_in_the_measure_that_the_puzzle_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let score = |puzzle: &str, answer: &str| {
        let file = write(folder.path(), "puzzle.json", puzzle);
        json(&format!("mark {file} -"), json!({"id": 1, "answer": answer}).to_string())["rows"][0]["score"]
            .clone()
    };
    let timed = r#"{"Entities": [{"Name": "P", "Count": 3, "CanRow": true, "Time": [1, 2, 5]}], "CrossingConstraints": {"RaftCapacity": 2}}"#;
    assert_eq!(score(timed, "P2, P3\nP3\nP1, P3"), json!(8.0 / 15.0));
    let scored = r#"{"Entities": [{"Name": "Ann", "CanRow": true}, {"Name": "Sack", "Count": 2}],
        "CrossingConstraints": {"RaftCapacity": 2}, "Maximize": "Sack"}"#;
    assert_eq!(score(scored, "Ann, Sack1"), json!(0.5));
}

#[test]
fn every_generated_items_own_answer_is_optimal() {
    let folder = tempfile::tempdir().unwrap();
    for order in [
        "--kinds eats,guard,majority,couples --count 6",
        "--kinds eats,weights,times,island,trips --entities 4 --count 5",
        "--unsolvable --count 2",
    ] {
        let items = run(&format!("generate --jsonl {order}"), "").out;
        let file = write(folder.path(), "items.jsonl", &items);
        let reply = json(&format!("mark {file} {file}"), "");
        assert_eq!(reply["summary"]["optimal"], items.lines().count(), "{reply}");
        assert!(items.lines().count() >= 2);
    }
}

#[test]
fn a_bad_row_or_a_missing_puzzle_costs_only_its_own_mark() {
    let folder = tempfile::tempdir().unwrap();
    let wolf: Value = serde_json::from_str(
        r#"{"Entities": [{"Name": "Ann", "CanRow": true}], "CrossingConstraints": {"RaftCapacity": 2}}"#,
    )
    .unwrap();
    let items = [
        json!({"id": "7", "metadata": {"scenario": wolf}}),
        json!({"id": "broken", "metadata": {"scenario": {}}}),
    ];
    let file = write(folder.path(), "items.jsonl", lines(&items));
    let answers = "{oops\n{\"id\": \"lost\", \"answer\": \"Ann\"}\n{\"id\": \"broken\", \"answer\": \"Ann\"}\n{\"id\": 7}\n{\"id\": 7, \"answer\": [[\"Ann\"]]}";
    let reply = json(&format!("mark {file} -"), answers);
    assert_eq!(column(&reply, "id"), json!(["line 1", "lost", "broken", 7, 7]));
    assert_eq!(column(&reply, "code"), json!(["bad_row", "no_puzzle", "no_puzzle", "bad_row", null]));
    assert!(
        reply["diagnostics"][0]["message"].as_str().unwrap().contains("\"lost\" and \"broken\""),
        "{reply}"
    );
}

#[test]
fn csv_is_read_as_spreadsheets_save_it() {
    let utf16 =
        |text: &str| [0xff, 0xfe].into_iter().chain(text.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let files: [Vec<u8>; 6] = [
        format!("```csv\nid,answer\nZoë,\"{BEST}\"\n```\n").into(),
        format!("id,answer\nZoë,\"{BEST}\"\n").into(),
        format!(
            "\u{feff}sep=;\r\nClass 3;;\r\nName;Answer ;ID\r\n;;\r\nx;\"{}\";Zoë\r\n",
            BEST.replace('\n', "\r\n")
        )
        .into(),
        format!("```csv\nid,answer\nZoë,\"{BEST}\"\n```\n").into(),
        utf16(&format!("id\tanswer\r\nZoë\t\"{BEST}\"")),
        [b"id,answer\rZo\xeb,\"", BEST.as_bytes(), b"\""].concat(),
    ];
    for file in files {
        let reply = json("mark wolf-goat-cabbage -", file);
        assert_eq!((column(&reply, "id"), column(&reply, "verdict")), (json!(["Zoë"]), json!(["optimal"])));
    }
}

#[test]
fn other_headings_are_listed_and_can_be_chosen() {
    let form =
        format!("Timestamp,Your name,\"Write your plan,\none crossing a line\"\n9:00,Zoë,\"{BEST}\"\n");
    let refused = run("mark wolf-goat-cabbage -", form.clone());
    assert!(refused.code == 2 && refused.err.contains("\"Timestamp\", \"Your name\""), "{}", refused.err);
    let reply = json("mark wolf-goat-cabbage - --id-column your --answer-column WRITE", form);
    assert_eq!((column(&reply, "id"), column(&reply, "verdict")), (json!(["Zoë"]), json!(["optimal"])));
}

#[test]
fn other_json_fields_can_be_chosen() {
    let rows = lines(&[json!({"id": 1, "answer": "impossible", "response": BEST})]);
    let reply = json("mark wolf-goat-cabbage - --answer-column response", rows.clone());
    assert_eq!(column(&reply, "verdict"), json!(["optimal"]));
    let warning = run("mark wolf-goat-cabbage - --id-column task", rows).err;
    assert!(warning.contains("no row can be marked: line 1 has no \"task\""), "{warning}");
}

#[test]
fn a_column_is_never_guessed() {
    for (options, file) in [
        ("", "id,answer,Answer\na,wolf,goat"),
        ("", "id,Answer key\na,goat"),
        ("--answer-column plan", "id,Plan 1,Plan 2\na,wolf,goat"),
    ] {
        assert_eq!(json(&format!("mark wolf-goat-cabbage - {options}"), file)["status"], "invalid", "{file}");
    }
}

#[test]
fn a_stray_quote_or_comma_is_never_read_as_part_of_another_answer() {
    let file = format!("id,answer\na,\"goat\nfarmer\nb,\"{BEST}\"\nc,Farmer, Goat\nd,\"{BEST}\"");
    let reply = json("mark wolf-goat-cabbage -", file);
    assert_eq!(column(&reply, "id"), json!(["a", "b", "c", "d"]));
    assert_eq!(column(&reply, "code"), json!(["bad_row", null, "bad_row", null]));
}

#[test]
fn a_folder_is_marked_in_the_order_of_its_names() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("s10.txt", BEST.as_bytes()), ("s9.docx", b"PK\x03\x04\0\0\xff"), (".DS_Store", b"")]
    {
        write(folder.path(), name, bytes);
    }
    let reply = json(&format!("mark wolf-goat-cabbage {}", folder.path().display()), "");
    assert_eq!(
        (column(&reply, "id"), column(&reply, "verdict")),
        (json!(["s9", "s10"]), json!(["unreadable", "optimal"]))
    );
}

#[test]
fn text_in_the_csv_stays_text() {
    let answers = lines(&[json!({"id": "=1+1", "answer": "Farmer, Goat\n@SUM\u{1b}"})]);
    let printed = run("mark wolf-goat-cabbage - --csv", answers).out;
    assert!(
        printed.starts_with("id,verdict,code,step,reason,score\n'=1+1,rejected,")
            && !printed.contains('\u{1b}'),
        "{printed}"
    );
}

#[test]
fn what_the_time_did_not_reach_has_no_verdict() {
    let reply = json("mark wolf-goat-cabbage - --timeout 0", lines(&[json!({"id": 1, "answer": BEST})]));
    assert_eq!(
        (&reply["status"], &reply["limit"], column(&reply, "verdict")),
        (&json!("limit"), &json!("time"), json!([null]))
    );
}

#[test]
fn a_puzzle_that_the_time_did_not_reach_costs_its_answer_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = crate::common::built_in("wolf-goat-cabbage.json");
    write(folder.path(), "1.json", puzzle);
    let items = write(folder.path(), "items.jsonl", lines(&[json!({"id": 1, "scenario": puzzle})]));
    for puzzles in [items, folder.path().display().to_string()] {
        let reply =
            json(&format!("mark {puzzles} - --timeout 0"), lines(&[json!({"id": 1, "answer": BEST})]));
        assert_eq!(
            (&reply["limit"], column(&reply, "verdict"), column(&reply, "score")),
            (&json!("time"), json!([null]), json!([null]))
        );
    }
}

#[test]
fn an_id_without_a_puzzle_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    let reply = json(&format!("mark {} -", folder.path().display()), "id,answer\n1,x\n2,y\n1,z\n");
    let warning = reply["diagnostics"][0]["message"].as_str().unwrap();
    assert!(warning.ends_with(r#"the id "1" and "2""#), "{warning}");
}

#[test]
fn many_answers_can_wait_for_a_solver_that_has_threads_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let file = write(folder.path(), "chain.json", crate::common::puzzles::Family::FoodChain.text(22, 0));
    let answers = lines(&vec![json!({"id": 1, "answer": "impossible"}); 200]);
    assert_eq!(json(&format!("mark {file} -"), answers)["summary"]["rejected"], 200);
}

#[test]
fn more_answers_than_the_memory_holds_are_not_marked_in_part() {
    let folder = tempfile::tempdir().unwrap();
    let many_rows = format!("id,answer\n{}", "1,goat\n".repeat(100_000));
    let long_rows = lines(&vec![json!({"id": 1, "answer": "goat ".repeat(200_000)}); 12]);
    for answers in [many_rows, long_rows] {
        let file = write(folder.path(), "answers", answers);
        let reply = json(&format!("mark wolf-goat-cabbage {file} --max-memory 32"), "");
        assert_eq!((&reply["limit"], &reply["rows"]), (&json!("memory"), &Value::Null));
    }
}
