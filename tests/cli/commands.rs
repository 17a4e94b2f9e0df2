use serde_json::json as value;

use crate::common::puzzles;
use crate::{BINARY, json, run};

#[test]
fn solve_gives_the_promised_fields() {
    let reply = json("solve bridge-and-torch", "");
    assert_eq!(
        [&reply["crossings"], &reply["time"], &reply["optimal"]],
        [&value!(5), &value!(15), &value!(true)]
    );
    assert_eq!(reply["moves"][0], value!({"from": "Left", "to": "Right", "crew": ["Runner", "Hiker"]}));
    assert_eq!(json("solve torch-for-three --minimize crossings", "")["crossings"], 5);
    assert_eq!(json("solve herd --algorithm greedy", "")["optimal"], false);
    assert_eq!(json("solve four-couples", "")["nearest"][0]["Left"].as_array().unwrap().len(), 4);
    let model = json("solve lamps --stages 8", "");
    assert_eq!(
        (model["boards"].as_array().unwrap().len(), &model["steps"][7 - 1], &model["boards"][0][8]),
        (8, &value!([]), &value!("on"))
    );
}

#[test]
fn large_puzzles_have_their_known_answers() {
    assert_eq!(json("solve missionaries --set n=3000 --set k=4", "")["crossings"], 2 * 3000 - 3);
    assert_eq!(json("solve jealous-couples --set n=100 --set k=4", "")["crossings"], 2 * 100 - 3);
    assert_eq!(json("solve island-stop --set n=20", "")["crossings"], 8 * 20 - 6);
    assert_eq!(json("solve", puzzles::torch(26, 2))["time"], 242);
    assert_eq!(
        json("analyze two-seats --set n=12 --only plans", "")["optimal_plans"],
        "372664863825408000000"
    );
}

#[test]
fn more_families_than_a_party_holds_still_obey_an_indexed_rule() {
    let families = |count: usize| {
        let entities: Vec<String> = (0..count)
            .map(|family| format!(r#"{{"Name": "F{family}_", "Count": 2, "CanRow": true}}"#))
            .collect();
        let others: Vec<String> = (1..count).map(|family| format!("F{family}_[i]")).collect();
        let rule =
            format!(r#"{{"Where": "raft", "Always": "{} == F0_[i] * {}"}}"#, others.join(" + "), count - 1);
        format!(
            r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 99}}, "Rules": [{rule}]}}"#,
            entities.join(",")
        )
    };
    // Only whole units may cross: both, one or neither is across, and the raft is with somebody.
    for count in [6, 7] {
        assert_eq!(json("analyze - --only positions", families(count))["positions"], "6");
    }
}

#[test]
fn a_position_with_billions_of_crews_is_no_hang() {
    let guests: Vec<String> = (1..=60)
        .map(|weight| format!(r#"{{"Name": "G{weight}", "Weight": {weight}, "CanRow": true}}"#))
        .collect();
    let with = |rules| {
        format!(
            r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 30, "RaftMaxLoad": 9999}}, "Rules": [{rules}]}}"#,
            guests.join(",")
        )
    };
    assert_eq!(json("solve", with(""))["crossings"], 5);
    let never_legal = with(r#"{"Where": "raft", "Never": "all"}"#);
    for command in [
        "solve -",
        "solve - --algorithm bfs",
        "solve - --algorithm dfs",
        "analyze -",
        "explain -",
        "walk -",
        "export - --to dot",
    ] {
        assert_eq!(json(&format!("{command} --timeout 0.2"), &never_legal)["limit"], "time", "{command}");
    }
}

#[test]
fn every_method_keeps_within_the_memory_limit() {
    for algorithm in ["auto", "bfs", "astar"] {
        let reply = json(&format!("solve --algorithm {algorithm} --max-memory 24"), puzzles::endless());
        assert_eq!(reply["limit"], "memory");
        assert!(reply["stats"]["memory_bytes"].as_u64().unwrap() <= 24 << 20);
    }
}

#[test]
fn a_stopped_search_gives_its_bound_and_its_best_plan() {
    let (folder, text) = (tempfile::tempdir().unwrap(), puzzles::endless());
    let (file, reply) = (folder.path().join("endless.json"), json("solve --max-memory 48", &text));
    assert_eq!((&reply["status"], &reply["optimal"]), (&"limit".into(), &false.into()));
    let figure = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!((1.0..=figure(&reply["crossings"])).contains(&figure(&reply["bound"]["crossings"])));
    assert!((1.0..figure(&reply["time"])).contains(&figure(&reply["bound"]["time"])));
    std::fs::write(&file, text).unwrap();
    let judged = json(&format!("verify {} - --max-memory 16", file.display()), reply["moves"].to_string());
    assert_eq!((&judged["crossings"], &judged["time"]), (&reply["crossings"], &reply["time"]));
}

#[test]
fn a_search_that_is_stopped_with_no_plan_still_gives_a_bound() {
    let reply = json("solve --algorithm bfs --max-memory 16", puzzles::endless());
    assert!(reply["crossings"].is_null() && reply["bound"]["crossings"].as_u64().unwrap() >= 78, "{reply}");
}

#[test]
fn verify_takes_every_form_that_solve_prints() {
    for form in ["--json", "--compact"] {
        let plan = run(&format!("solve couples-and-island {form}"), "").out;
        assert_eq!(json("verify couples-and-island -", plan)["optimal"], true);
    }
    let judge = |plan: &str| {
        let reply = json("verify wolf-goat-cabbage -", plan);
        (reply["step"].as_u64(), reply["reason"].as_str().unwrap_or_default().to_owned())
    };
    assert_eq!(
        judge("\u{feff} farmer ,goat\r\n\r\nFarmer\rFarmer,Wolf,\nFarmer"),
        (Some(4), "the Wolf eats the Goat on the right bank".into())
    );
    assert_eq!(judge("Farmer, Goat").0, None);
    assert_eq!(json("verify wolf-goat-cabbage -", "[[\"Farmer\"")["status"], "invalid");
}

#[test]
fn walk_weighs_crossings_with_everyone_told_apart() {
    // Of 3 single and 3 pair crews a pair must go, then 1 of 3 crews back, then 1 of 3 over: 1/2 × 2/3 × 1/3.
    let reply = json("walk two-seats --set n=3 --trials 40000 --max-steps 3", "");
    assert!((reply["finished"].as_f64().unwrap() / 40_000.0 - 1.0 / 9.0).abs() < 0.006, "{reply}");
    assert_eq!(reply, json("walk two-seats --set n=3 --trials 40000 --max-steps 3", ""));
}

#[test]
fn sweep_tells_its_kinds_of_cell_apart() {
    let table = run("sweep missionaries --set n=3..4 --set k=0..2 --csv", "").out;
    assert_eq!(
        table,
        "n,k,status,crossings,time\n3,0,invalid,,\n3,1,unsolvable,,\n3,2,solved,11,\n4,0,invalid,,\n4,1,unsolvable,,\n4,2,unsolvable,,\n"
    );
    assert_eq!(
        json("sweep missionaries --set n=3..4 --timeout 0", "")["rows"][1],
        value!({"status": "limit", "crossings": null, "time": null, "parameters": {"n": 4}})
    );
    let formula = r#"{"Parameters": {"@a,b": 1}, "Entities": [{"Name": "A"}], "CrossingConstraints": {"RaftCapacity": "'@a,b'"}}"#;
    assert!(run("sweep - --set @a,b=1..2 --csv", formula).out.starts_with("\"'@a,b\",status"));
}

#[test]
fn bad_usage_is_one_json_object_too() {
    for arguments in [
        "solve nowhere.json",
        "solve herd --set x=1",
        "solve herd --set w=1..2",
        "solve herd --timeout soon",
        "solve herd --stages 3",
        "analyze lamps",
        "sweep herd",
        "sweep herd --set x=1..2",
        "sweep herd --set w=1..999999999999",
        "export herd --to pddl",
        "verify - -",
        "",
    ] {
        let reply = json(arguments, "");
        assert_eq!(
            (&reply["status"], &reply["diagnostics"][0]["severity"]),
            (&value!("invalid"), &value!("error")),
            "{arguments}"
        );
    }
    assert!(run("herd", "").err.contains("riverx-tui solve"));
}

#[test]
fn check_points_at_the_text_compiler_style() {
    let ran = run(
        "check herd -",
        format!("{{\n{}\"Entities\": [{{\"Name\": \"狼\", \"Eats\": \"Gost\"}}]}}", " ".repeat(300)),
    );
    assert_eq!(ran.code, 2);
    assert!(
        ran.err.contains("--> <stdin>:2:337") && ran.err.contains("^^^^") && ran.err.len() < 600,
        "{}",
        ran.err
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = std::process::Command::new(BINARY).args(["solve", "herd"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&format!("completions {shell}"), "").out.contains("max-memory"));
    }
}

#[test]
fn the_trace_of_a_crowd_ends_at_its_stated_size() {
    let ran = run("solve missionaries --set n=1000 --set k=4 --trace --json", "");
    assert!((16 << 20..17 << 20).contains(&ran.out.len()), "{}", ran.out.len());
    assert!(ran.code == 0 && ran.out.contains(r#"}],"trace_complete":false,"#));
}

#[test]
fn time_cannot_be_minimised_where_nothing_takes_any() {
    let ran = run("solve missionaries --minimize time", "");
    assert!(ran.code == 2 && ran.err.contains("no crossing of this puzzle takes time"), "{}", ran.err);
}

#[test]
fn a_sweep_reports_a_slip_and_marks_only_the_cells_that_are_at_fault() {
    let text = r#"{"Parameters": {"n": 2, "idle": 1}, "Entities": [{"Name": "A", "Count": "n", "CanRow": true}],
        "CrossingConstraints": {"RaftCapacity": 2}}"#;
    let rows = &json("sweep - --set n=-1..1", text)["rows"];
    assert!(rows[0]["reason"].is_string() && rows[2]["status"] == "solved", "{rows}");
    for (set, text) in [("idle=1..3", text.into()), ("n=1..3", text.replace("CanRow", "CanRov"))] {
        let ran = run(&format!("sweep - --csv --set {set}"), text);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains("error"), "{set}: {}", ran.out);
    }
}
