use std::collections::{BTreeSet, HashSet, VecDeque};

use serde_json::Value;

use crate::common::built_in;
use crate::{json, run};

/// The facts `(…)` in a stretch of PDDL, each with whether it is negated.
fn facts(text: &str) -> Vec<(bool, String)> {
    let fact = |piece: &str| Some((piece.contains("(not"), piece.rsplit_once('(')?.1.to_owned()));
    text.split(')').filter_map(fact).collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split(end).next().unwrap()
}

/// The crossings of the plan with the fewest actions, by breadth-first search over ground STRIPS with no costs.
fn shortest_plan(domain: &str, problem: &str) -> Option<u64> {
    let actions: Vec<_> = domain
        .split("(:action")
        .skip(1)
        .map(|action| {
            let [needs, effects] =
                [":precondition", ":effect"].map(|part| facts(between(action, part, "\n")));
            (needs, effects, action.trim_start().starts_with("check"))
        })
        .collect();
    let start: BTreeSet<String> =
        facts(between(problem, "(:init", "(:goal")).into_iter().map(|fact| fact.1).collect();
    let holds =
        |state: &BTreeSet<String>, facts: &[(bool, String)]| facts.iter().all(|fact| state.contains(&fact.1));
    let (goal, mut seen, mut open) =
        (facts(between(problem, "(:goal", "\n)")), HashSet::new(), VecDeque::from([(start, 0)]));
    while let Some((state, length)) = open.pop_front() {
        if holds(&state, &goal) {
            return Some(length);
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        for (_, effects, is_check) in actions.iter().filter(|action| holds(&state, &action.0)) {
            let mut next = state.clone();
            effects.iter().for_each(|(negated, fact)| {
                _ = if *negated { next.remove(fact) } else { next.insert(fact.clone()) }
            });
            open.push_back((next, length + u64::from(!is_check)));
        }
    }
    None
}

#[test]
fn pddl_has_the_same_optimum() {
    for name in [
        "wolf-goat-cabbage",
        "jealous-couples",
        "four-couples",
        "touchy-ferry",
        "larks-and-owls",
        "narrow-island",
        "leaky-raft",
        "soldiers-and-boys",
    ] {
        let folder = tempfile::tempdir().unwrap();
        json(&format!("export {name} --to pddl --output {}", folder.path().display()), "");
        let [domain, problem] = ["domain.pddl", "problem.pddl"]
            .map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
        assert_eq!(
            shortest_plan(&domain, &problem),
            json(&format!("solve {name}"), "")["crossings"].as_u64(),
            "{name}"
        );
    }
}

#[test]
fn pddl_grows_with_crews_plus_rules() {
    // Each rule reads four guests, so the cases of the rules multiply.
    let export = |rules: usize| {
        let guests: Vec<_> =
            (0..9).map(|n| serde_json::json!({"Name": format!("G{n}"), "CanRow": true})).collect();
        let rule =
            |n: usize| format!("G{n} and (G{} or G{}) and not G{}", (n + 1) % 9, (n + 3) % 9, (n + 5) % 9);
        let rules: Vec<_> =
            (0..rules).map(|n| serde_json::json!({"Where": "land", "Never": rule(n)})).collect();
        let text = serde_json::json!({"Entities": guests, "Rules": rules, "CrossingConstraints": {"RaftCapacity": 6}});
        let folder = tempfile::tempdir().unwrap();
        json(&format!("export - --to pddl --output {}", folder.path().display()), text.to_string());
        let files = ["domain.pddl", "problem.pddl"]
            .map(|file| std::fs::read_to_string(folder.path().join(file)).unwrap());
        (files, json("solve", text.to_string())["crossings"].as_u64())
    };
    let actions = |domain: &str| domain.matches("(:action").count();
    let (([bare, _], _), ([domain, problem], best)) = (export(0), export(3));
    assert!(
        domain.contains("(:action check") && actions(&domain) < actions(&bare) + 200,
        "{}",
        actions(&domain)
    );
    assert!(!(domain.clone() + &problem).contains("cost"), "some planners know no costs");
    assert_eq!(shortest_plan(&domain, &problem), best);
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal =
        run(&format!("export missionaries --set n=500 --to pddl --output {}", folder.path().display()), "");
    assert!(refusal.code == 2 && refusal.err.contains("cannot be written as PDDL"));
    assert!(run("export two-seats --set n=9000 --to dot", "").err.contains("too many to draw"));
}

#[test]
fn dot_has_every_position_and_marks_a_best_plan() {
    let graph = run("export wolf-goat-cabbage --to dot", "").out;
    assert_eq!(graph.matches("Left").count(), 10);
    assert_eq!(graph.lines().filter(|line| line.contains("->") && line.contains("penwidth")).count(), 7);
}

#[test]
fn a_large_graph_comes_laid_out_and_a_small_one_does_not() {
    assert!(!run("export missionaries --to dot", "").out.contains("pos="));
    let graph = run("export larks-and-owls --to dot", "").out;
    let centres: BTreeSet<&str> = graph.split("pos=").skip(1).map(|rest| between(rest, "\"", "\"")).collect();
    assert!(graph.contains("layout=nop") && centres.len() == 120, "{}", centres.len());
    let crowded = run("export garden-party --to dot", "").out;
    assert!(crowded.contains("tooltip=") && !graph.contains("tooltip="));
}

#[test]
fn no_string_is_too_long_for_graphviz() {
    let crates: Vec<String> = (0..200)
        .map(|id| format!(r#"{{"Name": "{}{id}", "Weight": {}, "To": "any"}}"#, "&".repeat(150), 9 + id))
        .collect();
    let text = format!(
        r#"{{"Entities": [{{"Name": "A", "CanRow": true, "Weight": 1}}, {}], "CrossingConstraints": {{"RaftMaxLoad": 1}}}}"#,
        crates.join(",")
    );
    let longest = run("export - --to dot", text).out.split('"').map(str::len).max().unwrap();
    assert!((8_000..16_000).contains(&longest), "{longest}");
}

#[test]
fn names_stay_text() {
    let text = built_in("wolf-goat-cabbage.json").replace("Goat", r#"</script><b>\"\\N&lt;"#);
    assert_eq!(run("export - --to html", &text).out.matches("</script>").count(), 2);
    assert!(run("export - --to dot", &text).out.contains(r#"</script><b>\"\\N&amp;lt;"#));
}

#[test]
fn html_embeds_only_pictures_beside_or_below_the_scenario() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    for (file, bytes) in
        [("inner/in.png", &b"\x89PNG"[..]), ("out.png", b"\x89PNG"), ("inner/notes.png", b"not a picture")]
    {
        std::fs::write(folder.path().join(file), bytes).unwrap();
    }
    for (url, embedded) in [("in.png", 1), ("../out.png", 0), ("notes.png", 0), ("missing.png", 0)] {
        std::fs::write(
            inner.join("p.json"),
            built_in("fox-goose-grain.json").replace("pictures/grain.svg", url),
        )
        .unwrap();
        let page = run(&format!("export {} --to html", inner.join("p.json").display()), "").out;
        assert_eq!(page.matches("data:image/png").count(), embedded, "{url}");
    }
}

/// What a page's script draws each puzzle from.
fn entries(page: &str) -> Value {
    serde_json::from_str::<Value>(between(page, r#"type="application/json">"#, "</script>")).unwrap()["entries"].take()
}

fn page_data(page: &str) -> Value {
    entries(page)[0].take()
}

fn handout(arguments: &str, input: &str) -> Value {
    let reply = json(&format!("export {arguments} --to html --key"), input);
    assert_eq!(reply["status"], "done", "{arguments}");
    page_data(reply["text"].as_str().unwrap())
}

fn texts<'a>(list: &'a Value, of: impl Fn(&'a Value) -> &'a Value) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| of(item).as_str().unwrap()).collect()
}

#[test]
fn a_handout_states_the_puzzle_and_its_key_is_a_best_plan() {
    for name in
        ["bridge-and-torch", "canoe-and-barge", "stay-in-the-boat", "round-the-rapids", "before-the-flood"]
    {
        let data = handout(name, "");
        let (puzzle, key) = (&data["puzzle"], &data["key"]);
        let statement = texts(&puzzle["statement"], |part| &part["text"]).join("\n\n");
        assert_eq!(json(&format!("describe {name}"), "")["text"], statement);

        let members = |kind: &Value| {
            let (name, count) = (kind["name"].as_str().unwrap(), kind["count"].as_u64().unwrap());
            let member = |n| if kind["isFamily"] == true { format!("{name}{n}") } else { name.into() };
            (1..=count).map(member).collect::<Vec<_>>()
        };
        let cast: Vec<String> = puzzle["kinds"].as_array().unwrap().iter().flat_map(members).collect();
        let index = |id: &Value| id.as_u64().unwrap() as usize;
        let named =
            |ids: &Value| ids.as_array().unwrap().iter().map(|id| &cast[index(id)]).collect::<Vec<_>>();
        let crossing = |step: &Value| {
            let to = &puzzle["places"][index(&step["to"])];
            let mut crossing =
                serde_json::json!({"crew": named(&step["crew"]), "stay": named(&step["stay"]), "to": to});
            if let raft @ Value::String(_) = &puzzle["rafts"][index(&step["raft"])]["name"] {
                crossing["raft"] = raft.clone();
            }
            crossing
        };
        let plan: Value = key["moves"].as_array().unwrap().iter().map(crossing).collect();
        assert_eq!(json(&format!("verify {name} -"), plan.to_string())["optimal"], true, "{name}");
    }
}

#[test]
fn a_handout_labels_only_the_values_that_count() {
    let text = r#"{"Entities": [{"Name": "Man", "Count": 2, "CanRow": true, "Time": [1, 2.5], "Weight": 70,
        "Values": {"age": 30, "shoe": 44}}], "CrossingConstraints": {"RaftCapacity": 2},
        "Rules": [{"Never": "sum(age) > 99"}]}"#;
    let data = handout("-", text);
    assert_eq!(
        data["puzzle"]["kinds"][0]["values"],
        serde_json::json!([{"label": "time", "amounts": ["1", "2.5"]}, {"label": "age", "amounts": ["30"]}])
    );
    let weighed = handout("-", &text.replace("RaftCapacity\": 2", "RaftCapacity\": 2, \"RaftMaxLoad\": 150"));
    assert_eq!(weighed["puzzle"]["kinds"][0]["values"][1]["label"], "weight");
    assert_eq!(weighed["key"]["moves"][0]["weight"], "140");
}

#[test]
fn a_handout_with_no_plan_has_the_clash_and_the_repairs_in_its_key() {
    let data = handout("short-candle", "");
    let items = |passage: usize| texts(&data["key"]["passages"][passage]["items"], |item| item);
    assert_eq!(data["key"]["verdict"], "No solution");
    assert_eq!(items(0), ["The bridge holds at most 2.", "The total time is at most 16."]);
    assert_eq!(items(1)[0], "If the total time is at most 17, a best plan has 5 crossings.");
    let weary = r#"{"Entities": [{"Name": "Monk", "Count": 3, "CanRow": true, "MaxTrips": 1}],
        "CrossingConstraints": {"RaftCapacity": 2}}"#;
    let clash = &handout("-", weary)["key"]["passages"][0]["items"];
    assert!(clash.to_string().contains("may be in the crew of at most 1 crossing"), "{clash}");
    // The story asks whether the candle is long enough.
    assert!(data["key"]["story"].to_string().contains("long enough"));
    assert!(!data["puzzle"].to_string().contains("long enough"));
}

#[test]
fn a_clash_is_told_in_the_words_of_the_description() {
    let cast =
        r#"[{"Id": 0, "Name": "Ann", "CanRow": true}, {"Id": 1, "Name": "Hen"}, {"Id": 2, "Name": "Fox"}]"#;
    let harmless = r#"{"Never": "all > 9"}"#;
    for (rules, word) in [
        (
            format!(r#""Rules": [{harmless}, {{"Name": "x", "Where": "raft", "Never": "Hen"}}, {harmless}]"#),
            "hen",
        ),
        (
            r#""CrossingConstraints": {"DisallowedRaftConfigurations": ["0 1", "2 ..."], "RaftCapacity": 3}"#
                .into(),
            "fox",
        ),
        (r#""CrossingConstraints": {"AllowedRaftConfigurations": ["0", "0 1"]}"#.into(), "Every crew"),
    ] {
        let text = format!(r#"{{"Entities": {cast}, {rules}}}"#);
        let (data, description) = (handout("-", &text), json("describe -", &text));
        let clash = texts(&data["key"]["passages"][0]["items"], |item| item);
        assert!(clash.len() == 1 && clash[0].contains(word), "{rules}: {clash:?}");
        assert!(description["text"].as_str().unwrap().contains(clash[0]), "{clash:?}");
    }
}

#[test]
fn a_stopped_search_still_gives_a_handout_and_claims_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (file, export) =
        (folder.path().join("page.html"), "export the-long-way-over --to html --key --timeout 0.000001");
    let reply = json(&format!("{export} --output {}", file.display()), "");
    assert_eq!((&reply["status"], &reply["limit"]), (&"limit".into(), &"time".into()));
    let page = std::fs::read_to_string(reply["files"][0].as_str().unwrap()).unwrap();
    let data = page_data(&page);
    assert_eq!(data["key"]["verdict"], "The answer is not known");
    assert_eq!(data["puzzle"]["statement"], handout("the-long-way-over", "")["puzzle"]["statement"]);
    let printed = run(export, "");
    assert!(printed.code == 3 && printed.out == page && printed.err.contains("its key is missing"));
}

#[test]
fn a_page_to_play_has_no_key_and_differs_from_the_teachers_in_nothing_else() {
    for (name, secrets) in
        [("short-candle", ["No solution", "long enough"]), ("herd", ["7 crossings", "prospered"])]
    {
        let (page, mut teachers) = (run(&format!("export {name} --to html"), "").out, handout(name, ""));
        let key = teachers["key"].take().to_string();
        assert!(secrets.iter().all(|secret| key.contains(secret) && !page.contains(secret)), "{name}");
        assert_eq!(page_data(&page), teachers);
        assert_eq!(teachers["puzzle"]["lines"], 60);
    }
    assert!(run("export herd --to dot --key", "").err.contains("apply only to --to html"));
}

#[test]
fn a_page_has_the_story_on_request_and_still_no_key() {
    let page = run("export herd --to html --story", "").out;
    assert!(page.contains("prospered") && !page.contains("7 crossings"));
}

#[test]
fn a_puzzle_that_is_too_large_to_play_says_so() {
    for (sizes, limit) in [("n=200", "64 entities"), ("n=40 --set k=20", "500,000 crossings")] {
        let ran = run(&format!("export two-seats --set {sizes} --to html"), "");
        let data = page_data(&ran.out);
        let sentence = data["unplayable"].as_str().unwrap();
        assert!(
            ran.code == 0
                && data["table"].is_null()
                && sentence.contains(limit)
                && ran.err.contains(sentence)
        );
    }
}

fn pack() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("q10.json", built_in("four-couples.json")),
        ("q2.river", "cast: Ann, Bob, Cy\nseats: 2\nrowers: Ann\n"),
        ("notes.txt", "no puzzle"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn a_folder_is_a_pack_of_all_its_puzzles_or_is_refused() {
    let folder = pack();
    let export = |more: &str| run(&format!("export {} --to html {more}", folder.path().display()), "");
    assert_eq!(texts(&entries(&export("").out), |entry| &entry["puzzle"]["id"]), ["q2", "q10"]);
    assert_eq!(entries(&export("--key").out)[1]["key"]["verdict"], "No solution");
    let own = folder.path().join("q2.river");
    assert!(export(&format!("--output {}", own.display())).err.contains("one of the scenarios"));
    for (name, text, words) in
        [("q3.json", "{", "q3.json has an error"), ("q10.river", "", "have the id \"q10\"")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
        let ran = export("");
        assert!(ran.code == 2 && ran.err.contains(words), "{}", ran.err);
        std::fs::remove_file(folder.path().join(name)).unwrap();
    }
}

#[test]
fn a_pack_is_analysed_in_a_row_for_each_puzzle() {
    let folder = pack();
    let rows = json(&format!("analyze {}", folder.path().display()), "")["puzzles"].take();
    let alone = json(&format!("analyze {}", folder.path().join("q2.river").display()), "");
    assert!(rows[0]["crossings"] == 3 && rows[1]["solvable"] == false, "{rows}");
    for figure in ["distinct_plans", "detour", "luck_bits"] {
        assert!(!alone[figure].is_null() && rows[0][figure] == alone[figure], "{figure}");
    }
}

#[test]
fn the_marks_of_a_pack_keep_the_other_columns() {
    let folder = pack();
    let mark = format!("mark {} -", folder.path().display());
    let answers = "name,id,score,answer,name,\n=Ann,q10,9,impossible,Lee,\n";
    let fields = serde_json::json!({"name": "=Ann", "score": "9", "name (column 5)": "Lee"});
    assert_eq!(json(&mark, answers)["rows"][0]["fields"], fields);
    assert_eq!(
        run(&format!("{mark} --csv"), answers).out,
        "id,verdict,code,step,reason,score,name,fields.score,name (column 5)\nq10,optimal,,,,1,'=Ann,9,Lee\n"
    );
    assert!(run(&mark, answers).out.contains("q10  =Ann  9      Lee              optimal"));
    let line = r#"{"id": "q10", "answer": "impossible", "pupil": "Bo", "year": 7, "log": [1]}"#;
    assert_eq!(json(&mark, line)["rows"][0]["fields"], serde_json::json!({"pupil": "Bo", "year": 7}));
}
