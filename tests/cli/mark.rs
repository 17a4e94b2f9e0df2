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
        format!("sep=|\nid| answer\nZoë| \"{BEST}\"\nid| answer\n").into(),
        format!("id,answer\nZoë,\" {BEST} \"\n").into(),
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
        printed.contains("id,verdict,code,step,reason,score\n'=1+1,") && !printed.contains('\u{1b}'),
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
fn more_marks_than_the_memory_holds_are_not_printed_in_part() {
    let answers = format!("id,answer\n{}", "1,goat\n".repeat(100_000));
    let reply = json("mark wolf-goat-cabbage - --max-memory 32", &answers);
    assert_eq!((&reply["limit"], &reply["rows"]), (&json!("memory"), &Value::Null));
    let ran = run("mark wolf-goat-cabbage - --max-memory 32 --csv", &answers);
    assert!(ran.code == 3 && ran.out.is_empty() && ran.err.contains("--max-memory"), "{}", ran.out);
}

#[test]
fn json_lines_need_not_fit_into_the_memory() {
    let reply = format!("{}<answer>{BEST}</answer>", "Let me think  ".repeat(70_000));
    let answers = lines(&vec![json!({"id": 1, "answer": reply}); 40]);
    assert_eq!(json("mark wolf-goat-cabbage - --max-memory 32", answers)["summary"]["optimal"], 40);
}

#[test]
fn rows_with_fewer_cells_are_not_lost_after_a_stray_quote() {
    for stray in
        ["\"Impossible\" I think", "\"Impossible, I think", "\"Farmer, Goat\nFarmer, Wolf", "5\" tall"]
    {
        let file = format!("id,answer,comment\ns1,{stray}\n\ns2,\"{BEST}\"\ns3,wolf\ns4,\"{BEST}\",ok\ns5\n");
        let reply = json("mark wolf-goat-cabbage -", file);
        assert_eq!(column(&reply, "id"), json!(["s1", "s2", "s3", "s4", "s5"]), "{stray}");
        assert_eq!(column(&reply, "score"), json!([0.0, 1.0, 0.0, 1.0, 0.0]), "{stray}");
    }
}

#[test]
fn json_is_read_as_python_writes_it() {
    let [one, other] = [1, 2].map(|id| json!({"id": id, "answer": BEST, "usage": [{"cost": "COST"}]}));
    for file in [
        format!("{one}\n{other}\n").replace("\"COST\"", "NaN"),
        format!("{one}\r\n\u{feff}{other}").replace("\"COST\"", "-Infinity"),
        format!("{one:#}\n{other:#}\n"),
        format!("{one:#}{other:#}"),
        format!("// Exported on Monday\n{one}{other}"),
        format!("{:#}", json!([one, other])),
        format!("```json\n{}\n```", json!([one, other])),
    ] {
        let reply = json("mark wolf-goat-cabbage -", &file);
        assert_eq!((column(&reply, "id"), &reply["mean_score"]), (json!([1, 2]), &json!(1.0)), "{file}");
    }
    let broken = format!("{:#}", json!([one, other])).replacen("\"answer\"", "\"answer", 1);
    assert_eq!(column(&json("mark wolf-goat-cabbage -", broken), "code"), json!(["bad_row", null]));
}

fn wolf() -> &'static str {
    crate::common::built_in("wolf-goat-cabbage.json")
}

#[test]
fn puzzles_may_be_a_json_array() {
    let folder = tempfile::tempdir().unwrap();
    let items = json!([{"id": 1, "scenario": wolf()}, {"id": 2, "metadata": {"scenario": wolf()}}]);
    let file = write(folder.path(), "items.json", format!("{items:#}"));
    let answers = lines(&[1, 2].map(|id| json!({"id": id, "answer": BEST})));
    assert_eq!(json(&format!("mark {file} -"), answers)["summary"]["optimal"], 2);
}

#[test]
fn every_file_and_folder_that_is_handed_in_has_a_row() {
    let [puzzles, answers] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for name in ["q2.JSON", "q4.json", "q5.json", "desktop.ini"] {
        write(puzzles.path(), name, wolf());
    }
    for pupil in ["ann", "bob", "q2", "__MACOSX"] {
        std::fs::create_dir(answers.path().join(pupil)).unwrap();
    }
    for name in
        ["Q4.txt", "ann/q2.txt", "ann/q9.txt", "bob/Thumbs.db", "q2/cy.txt", "__MACOSX/q2.txt", "~$q2.docx"]
    {
        write(answers.path(), name, BEST);
    }
    let command = format!("mark {} {}", puzzles.path().display(), answers.path().display());
    let reply = json(&command, "");
    assert_eq!(column(&reply, "id"), json!(["Q4", "ann/q2", "ann/q9", "bob", "q2/cy"]));
    assert_eq!(column(&reply, "score"), json!([1.0, 1.0, null, 0.0, 1.0]));
    assert_eq!(json!([reply["mean_score"], reply["puzzles"], reply["unanswered"]]), json!([0.75, 3, 1]));
    let table = run(&command, "").out;
    assert!(
        table.contains("5 answers to 2 of 3 puzzles") && table.contains("0.750, leaving out 1"),
        "{table}"
    );
}

#[test]
fn an_older_encoding_is_read_and_named() {
    let russian = "id,answer\nИванов Пётр,goat\nСмирнова Анна,wolf\n";
    let reply = json("mark wolf-goat-cabbage -", encoding_rs::WINDOWS_1251.encode(russian).0);
    assert_eq!(column(&reply, "id"), json!(["Иванов Пётр", "Смирнова Анна"]));
    let ran = run("mark wolf-goat-cabbage -", encoding_rs::MACINTOSH.encode("id,answer\rZoë Müller,goat").0);
    assert!(ran.err.contains("is not UTF-8, and was read as"), "{}", ran.err);
}

#[test]
fn excel_keeps_the_accents_of_the_csv_and_runs_no_cell() {
    let answers = lines(&["Zoë", "a;=1+1", "＝1"].map(|id| json!({"id": id, "answer": BEST})));
    let printed = run("mark wolf-goat-cabbage - --csv", answers).out;
    let ids: Vec<_> = printed.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(ids, ["\u{feff}id", "Zoë", "a;'=1+1", "'＝1"]);
}

#[test]
fn solvable_and_unsolvable_puzzles_are_totalled_apart() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.json", wolf());
    write(folder.path(), "b.json", crate::common::built_in("four-couples.json"));
    let answers = [("a", BEST), ("a", "impossible"), ("b", "impossible"), ("b", "?"), ("b", "?"), ("b", "?")];
    let answers = lines(&answers.map(|(id, answer)| json!({"id": id, "answer": answer})));
    assert_eq!(
        json(&format!("mark {} -", folder.path().display()), answers)["by_solvable"],
        json!({"true": {"answers": 2, "mean_score": 0.5}, "false": {"answers": 4, "mean_score": 0.25}})
    );
}

#[test]
fn each_line_of_a_stream_is_answered_before_the_next_is_sent() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let mut command = Command::new(crate::BINARY);
    command.args(["mark", "wolf-goat-cabbage", "-", "--jsonl"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    let (best, wrong) =
        (json!({"id": 1, "answer": BEST}).to_string(), json!({"id": 1, "answer": "wolf"}).to_string());
    for (line, code) in [
        ("oops", json!("bad_row")),
        (&best, Value::Null),
        ("{\"id\": 1", json!("bad_row")),
        (&wrong, json!("illegal")),
    ] {
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        assert_eq!(serde_json::from_str::<Value>(&rows.next().unwrap().unwrap()).unwrap()["code"], code);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_wrong_id_gets_a_guess_only_where_one_puzzle_fits() {
    let folder = tempfile::tempdir().unwrap();
    for id in ["puzzle-1-06", "puzzle-1-16", "puzzle-2-16", "ferry"] {
        write(folder.path(), &format!("{id}.json"), r#"{"Entities": [{"Name": "Ann", "CanRow": true}]}"#);
    }
    let answers = lines(
        &["1-06", "6", "Puzle 2 16", "fery", "16", "puzzle-1-07"]
            .map(|id| json!({"id": id, "answer": "Ann"})),
    );
    let command = format!("mark {} -", folder.path().display());
    let reasons = column(&json(&command, &answers), "reason");
    let guess = |row: usize| reasons[row].as_str().unwrap().split('"').nth(3).unwrap_or_default();
    assert_eq!([0, 1, 2, 3, 4, 5].map(guess), ["puzzle-1-06", "puzzle-1-06", "puzzle-2-16", "ferry", "", ""]);
    assert!(run(&format!("{command} --csv"), answers).err.contains(r#"no answer to "ferry", "puzzle-1-06""#));
}

#[test]
fn the_id_in_a_copied_answer_serves_for_a_missing_one_and_never_gives_way_to_another() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Ann", "Bob", "Cy"] {
        write(folder.path(), &format!("{name}-1.river"), format!("cast: {name}\nseats: 1\nrowers: all\n"));
    }
    let rows = [
        ("Ann-1", "Puzzle Ann-1\nAnn"),
        ("fay", "Puzzle Ann-1\nAnswer:\nAnn"),
        ("Bob-1", "Puzzle Ann-1\nAnswer:\nAnn"),
        ("Bob-1", "Puzzle is impossible\nBob"),
    ];
    let answers = lines(&rows.map(|(id, answer)| json!({"id": id, "answer": answer})));
    let command = format!("mark {} -", folder.path().display());
    let reply = json(&command, &answers);
    assert_eq!(column(&reply, "score"), json!([1.0, 1.0, null, 0.0]));
    assert_eq!(column(&reply, "reason")[2], r#"the answer's first line gives another id, "Ann-1""#);
    assert!(run(&command, answers).err.contains("there is no answer to \"Cy-1\"\n"));
}
