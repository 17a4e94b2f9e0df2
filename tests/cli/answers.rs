//! How `verify` reads an answer.

use riverx_tui::internals::{Budget, LIBRARY, Outcome, Verifier};
use serde_json::{Value, json};

use crate::common::{built_in, scenario};
use crate::{json, run};

const WOLF: &str = "wolf-goat-cabbage";
const BEST: &str = "Farmer Goat, Farmer, Farmer Wolf, Farmer Goat, Farmer Cabbage, Farmer, Farmer Goat";
/// The first three crossings of [`BEST`], and the same in the exact form.
const THREE: &str = "Farmer Goat, Farmer, Farmer Wolf";
const LINES: &str = "Farmer, Goat -> Right\nFarmer -> Left\nFarmer, Wolf -> Right";

/// `puzzle` is a name, or a scenario itself.
fn text_of(puzzle: &str) -> &str {
    match puzzle {
        "slow-bridge" => include_str!("replies/slow-bridge.json"),
        "agents" => include_str!("replies/agents.json"),
        text if text.starts_with('{') => text,
        name => built_in(&format!("{name}.json")),
    }
}

/// The crews as they were read or `impossible`, or else why the answer is unreadable.
fn read(puzzle: &str, answer: &str) -> Result<String, String> {
    let scenario = scenario(text_of(puzzle));
    let assessment = Verifier::new(&scenario).follow(answer, &Budget::default()).unwrap();
    match assessment.outcome {
        Outcome::Unreadable(why) => Err(why.to_string()),
        Outcome::TrueClaim | Outcome::FalseClaim => Ok("impossible".into()),
        _ => Ok(assessment.read(&scenario).map(|read| read.crew.join(" ")).collect::<Vec<_>>().join(", ")),
    }
}

#[track_caller]
fn assert_readings(puzzle: &str, expected: Option<&str>, answers: &[&str]) {
    let readings = answers.iter().map(|answer| (answer, read(puzzle, answer)));
    let wrong: Vec<_> = readings.filter(|(_, found)| found.as_deref().ok() != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn all_read_as(puzzle: &str, expected: &str, answers: &[&str]) {
    assert_readings(puzzle, Some(expected), answers);
}

#[track_caller]
fn none_is_read(puzzle: &str, answers: &[&str]) {
    assert_readings(puzzle, None, answers);
}

#[track_caller]
fn is_unreadable_for(puzzle: &str, answer: &str, cause: &str) {
    let found = read(puzzle, answer);
    assert!(found.as_ref().is_err_and(|why| why.contains(cause)), "{answer}\n{found:?}");
}

fn code_and_step(puzzle: &str, answer: &str) -> Value {
    let reply = json(&format!("verify {puzzle} -"), answer);
    json!([reply["code"], reply["step"]])
}

#[test]
fn the_first_marker_that_a_reply_has_says_where_the_answer_is() {
    let (wrong, list) = ("Farmer, Wolf", "[['farmer', 'goat'], ['farmer'], ['farmer', 'wolf']]");
    all_read_as(
        WOLF,
        THREE,
        &[
            &format!("<answer>{wrong}</answer> No. <ANSWER>{LINES}</Answer>\nAnswer: \\boxed{{impossible}}"),
            &format!("<answer>{LINES}</answer><think>Or <answer>{wrong}</answer>?</think>"),
            &format!("<answer>{wrong}</answer></think>\n{LINES}"),
            &format!("<answer>Final answer: moves = {list}</answer>"),
            &format!("<answer>{LINES}</answer>\nI have put it between <answer> and </answer> as requested."),
            &format!("<answer>{LINES}</answer>\nIt is in the `<answer>` tags, as <answer>...</answer>."),
            "Answer: impossible\n$\\boxed{\\text{FG} \\to \\text{F} \\to \\text{FW}}$",
            "\\boxed{\\begin{array}{l} \\text{Farmer, Goat} \\rightarrow \\\\ \\text{Farmer} \\leftarrow \\\\ \\text{Farmer, Wolf} \\rightarrow \\end{array}}",
            &format!(
                "Answer: {wrong}\nmoves = [[wolf]]\n### **Final Answer** (3 crossings):\n```text\n{LINES}\n```"
            ),
            &format!("{wrong}\n**Answer:** `moves = {list}`"),
            &format!("moves = [[wolf]] fails, but **moves = {list}** may do. possible_moves = [[goat]]"),
            &format!("My plan:\n{LINES}\n\n**Total: 3 crossings.**"),
            &json!({"reasoning": "It seems impossible.", "answer": LINES}).to_string(),
            &json!({"response": format!("<answer>\n{LINES}\n</answer>")}).to_string(),
        ],
    );
    none_is_read(
        WOLF,
        &[
            "",
            &format!("<answer>{LINES}</answer> Better: <answer>{LINES}"),
            &format!("<think>{LINES}"),
            &format!("\\boxed{{{LINES}"),
            &format!("<answer>{LINES}\nI think.</answer>"),
            &format!("Final answer:\n{LINES}\nBut that is wrong."),
            &format!("moves = {list} + [['farmer']]"),
            "moves = [[goat, farmer], [farmer], ...]",
            "moves = [[goat, farmer], [farmer],\n",
        ],
    );
}

#[test]
fn only_a_whole_answer_is_a_claim() {
    for answer in [
        "I think it's impossible, the goat eats",
        "Impossible because of the wolf",
        "No solution.\nI tried.",
        "impossible (it takes 9)",
    ] {
        is_unreadable_for(WOLF, answer, "must be the whole answer");
    }
    let claims =
        ["impossible", "**Unsolvable**", "No solution.", "It is impossible.", "There is no solution."];
    all_read_as(
        WOLF,
        "impossible",
        &[
            "I think that it is impossible",
            "I think it’s impossible",
            "can't be done",
            "No valid plan exists.",
        ],
    );
    all_read_as(WOLF, "impossible", &claims);
    all_read_as(WOLF, "impossible", &["\\boxed{\\text{impossible}}", r#"{"solvable": false, "moves": []}"#]);
    none_is_read(
        WOLF,
        &[
            "Impossible?",
            "It might be impossible.",
            "I think it is impossible for the goat",
            "It is not impossible.",
            "I could not find a solution.",
            "No solution: I gave up",
            "No solution found",
            "None",
            "Taking the wolf first:\nimpossible",
            &format!("{LINES}\nimpossible"),
            r#"{"solvable": false, "moves": [["Farmer"]]}"#,
            r#"{"solvable": true}"#,
        ],
    );
}

#[test]
fn the_ordinary_ways_to_write_a_step_are_read() {
    let second = |step: &str| format!("Farmer, Goat\n{step}");
    let returns = [
        "Return.",
        "Row back alone.",
        "Come back empty-handed",
        "He returns by himself.",
        "Then the farmer goes back to the left bank.",
        "The farmer rows the boat back across the river",
        "Farmer crosses the river",
        "Farmer crosses alone from Right to Left",
        "Farmer returns to the starting side with nothing",
        "Right → Left: farmer",
        "(Farmer) <-",
        "← Farmer",
        "Farmer <- left",
        "Farmer (R -> L)",
        "Return: Farmer",
        "move(farmer, right, left)",
    ];
    all_read_as(WOLF, "Farmer Goat, Farmer", &returns.map(second).each_ref().map(String::as_str));
    all_read_as(
        WOLF,
        "Farmer Goat",
        &[
            "Take the goat across.",
            "**Step 1:** The farmer takes the **goat** to the other side.",
            "### Crossing 1:\n- Farmer & Goat",
            "1) Farmer crosses with the goat",
            "- Farmer and goat go right",
            "First, ferry the goat over",
            "1. Trip 1: Take the goat to the other side of the river first.",
            "Send the goat to the far bank",
            "goat over",
            "Farmer + Goat ➡️",
        ],
    );
    all_read_as(
        "slow-bridge",
        "A B, A",
        &[
            "A and B cross (3 min)\nA returns with the torch (1 min)",
            "1. A + B cross: 3 min (total 3)\n2. A brings the torch back — 1 min",
            "Person A and Person B cross the bridge together, taking 3 minutes.\nA goes back (1)",
            "A (1 min) and B (3 min) walk over. Time: 3\nSend A back",
            "A takes B across\n← A",
            "AB, A",
        ],
    );
    all_read_as(
        "missionaries",
        "Missionary1 Cannibal1, Missionary1, Cannibal2 Cannibal3",
        &[
            "A missionary and a cannibal cross\nOne missionary returns\nTwo cannibals cross",
            "Take 1 missionary 1 cannibal across.\nBring a missionary back.\nMove 2 cannibals to the right bank.",
            "Missionary 1 and Cannibal 1\nMissionary 1\nCannibal ×2",
            "1M 1C ->\n1M <-\n2C ->",
            "one of each\nmissionary\nboth cannibals",
            "MC, M, CC",
            "mc/m/cc",
            "MC > M < CC >",
            "1) MC over 2) M back 3) CC over",
            "(1,1)\n(1,0)\n(0,2)",
            "1. (3,3,L)\n2. (2,2,R)\n3. (3,2,L)\n4. (3,0,R)",
            "MMMCCC |\nMM CC | MC\n3M 2C | 1C\nMMM | CCC",
            r#"[{"missionaries": 1, "cannibals": 1}, {"missionaries": 1, "cannibals": 0, "direction": "back"}, {"cannibals": 2}]"#,
        ],
    );
}

#[test]
fn round_trips_ordinals_comments_and_closing_lines_are_read() {
    all_read_as(WOLF, "Farmer Goat, Farmer", &["Take the goat across and come back"]);
    all_read_as(
        WOLF,
        "Farmer Goat",
        &["Farmer, \"Goat\" -> Right # first", r#""Farmer", "Goat" -> "Right" // first"#],
    );
    is_unreadable_for("slow-bridge", "She comes back.", "more than one can row");
    all_read_as(
        WOLF,
        THREE,
        &[
            "Farmer takes the goat across and comes back. Then he takes the wolf.",
            "1. Take the goat across and then return alone.\n2. Take the wolf across.",
            "1st: Farmer, Goat\n2nd trip: Farmer\n3rd) Farmer, Wolf",
            "Farmer, Goat -> Right  # the goat first\nFarmer -> Left // alone\nFarmer, Wolf -> Right",
            &format!("{LINES}\nSo it takes 3 crossings.\nDone!"),
            "1. Take the goat across.\n2. Return.\n3. Take the wolf across. Done!",
        ],
    );
    all_read_as(
        WOLF,
        "Farmer Goat, Farmer Goat, Farmer Wolf",
        &["Take the goat over and bring the goat back\nTake the wolf"],
    );
    none_is_read(
        WOLF,
        &[
            "Take the goat across and take the wolf across.\nReturn.",
            "Farmer and Goat take the wolf across and come back.\nTake the cabbage.",
            "Farmer, Goat # and the wolf\nFarmer",
            &format!("{LINES}\nSo it takes the goat 3 crossings."),
            &format!("{LINES}\nNot done."),
            "1. Take the goat across. Done!\n2. Return.",
        ],
    );
}

#[test]
fn lists_tables_and_positions_are_read() {
    all_read_as(
        WOLF,
        THREE,
        &[
            "[[Goat], [], [Wolf]]",
            "[goat, nothing, wolf]",
            "[('right', ['farmer', 'goat']), ('left', ['farmer']),  # back\n ('right', {'farmer', 'wolf'})]",
            r#"{"plan": [{"cargo": "goat", "direction": "left to right"}, {"cargo": null}, {"cargo": "wolf"}]}"#,
            r#"[{"crew": ["Farmer", "Goat"], "safe": true}, {"crew": ["Farmer"], "note": "for the wolf"}, ["Farmer", "Wolf"]]"#,
            "FG -> F -> FW",
            "F,G→, F←, F,W→",
            "goat; nothing; wolf",
            "Take the goat across. Return, then take the wolf across.",
            &LINES.replace('\n', " "),
            &LINES.replace('\n', "<br>").replace("->", "-&gt;"),
            "cross(farmer, goat); cross(farmer); cross(farmer, wolf)",
            "(cross6_e1-farmer_e3-goat_to_p2-right )\n(check1_0 )\n(CROSS10_E1-FARMER_TO_P1-LEFT t0 t1)\n(cross5_e1-farmer_e2-wolf_to_p2-right)\n; cost = 3",
            "| # | Crew | From | To |\n|--|--|--|--|\n| 1 | **Farmer, Goat** | Left | Right |\n| 2 | Farmer | Right | Left |\n| 3 | Farmer, Wolf | Left | Right |",
            "Step  Who           Direction\n1     Farmer Goat   ->\n2     Farmer        <-\n3     Farmer Wolf   ->",
            "| Over | Back |\n|--|--|\n| goat | alone |\n| wolf | - |",
            "| Step | Action | Left bank | Right bank |\n|-|-|-|-|\n| 0 | Start | farmer, wolf, goat, cabbage | - |\n\
             | 1 | Take the goat | wolf, cabbage | farmer, goat |\n| 2 | Return | farmer, wolf, cabbage | goat |\n\
             | 3 | Take the wolf | cabbage | farmer, wolf, goat |",
            "FWGC |\nWC | FG\nFWC | G\nC | FWG",
        ],
    );
}

#[test]
fn a_step_that_could_be_another_crossing_is_not_read() {
    let third = |step: &str| format!("Take the goat across.\nReturn.\n{step}");
    let steps = [
        "Do not take the wolf across.",
        "Take the wolf or the cabbage across.",
        "Take the wolf across?",
        "~~Take the wolf across.~~",
        "Take it across.",
        "Take the wolf across twice.",
        "Take the wolf across (2)",
        "Take the wolf across x2",
        "Take 2 wolves across.",
        "The farmer and the wolf cross and return.",
        "Take the wolf across; return.",
        "Take the wolf across. Return.",
        "Cross without the wolf.",
        "Leave the wolf and cross.",
        "The farmer sends the wolf across.",
        "The farmer crosses to the wolf.",
        "The farmer crosses, the wolf stays.",
        "The farmer takes the boat.",
        "Farmer (Wolf)",
        "Farmer -> Wolf",
        "Left: Farmer, Wolf",
        "Return with the wolf.",
        "Take the wolf to the near bank.",
        "Farmer, Wolf <- Right",
        "Farmer, Wolf -> Right -> Left",
        "Farmer, Wolf, maybe",
        "Farmer, Wolf -> Right, return",
        "Wolf over, back",
        "Take the wolf across, then back",
        "Thanks",
        "Farmer, Boat",
        "The wolf in the boat",
        "The boat crosses empty.",
        "Right.",
        "FW",
        "3. Take the wolf across.",
        "  - Wolf",
    ];
    none_is_read(WOLF, &["Take the goat across.\nTake the goat across."]);
    none_is_read(WOLF, &steps.map(third).each_ref().map(String::as_str));
    none_is_read(
        "slow-bridge",
        &["A and B cross\nA returns\nTake C across", "A and B cross\nHe returns", "A + 3"],
    );
    none_is_read(
        "missionaries",
        &["The cannibals cross", "Cannibal (2)", "Cannibal * 2", "2 cannibals cross\nOne returns"],
    );
}

#[test]
fn a_layout_that_could_be_another_plan_is_not_read() {
    none_is_read(
        WOLF,
        &[
            "1. Farmer, Goat\n2. Farmer\n4. Farmer, Wolf",
            "1. Farmer, Goat\n1. Farmer",
            "3. Farmer, Goat\n4. Farmer",
            &format!("{LINES}\n\n{LINES}"),
            "Farmer/Goat",
            r#"[{"crew": ["Farmer", "Goat"], "goes_to": "Left"}]"#,
            "Step 1:\n- Farmer\n- Goat",
            "Having first taken care to take the goat across:\nReturn.\nTake the wolf across.",
            "G is the wolf, and W the goat:\nFW\nF",
            "Farmer, Goat, Farmer, Farmer, Wolf",
            r#"["Farmer", "Goat"]"#,
            "[[Farmer, Goat]] [[Farmer, Wolf]]",
            r#"[{"crew": ["Farmer"], "with": "goat"}]"#,
            r#"[{"crew": ["Farmer"], "stay": 7}]"#,
            r#"[{"crew": ["Farmer"], "raft": [1]}]"#,
            r#"{"answer": "Farmer, Goat", "final_answer": "Farmer, Wolf"}"#,
            "| Crew | Note |\n|--|--|\n| Farmer, Goat | not this one |",
            "| Crew | Action |\n|--|--|\n| Farmer, Goat | take the goat |",
            "| Crew | Left | Right |\n|--|--|--|\n| Farmer, Goat | goat, cabbage | farmer, wolf |",
            "| FWGC\nFG | WC",
            "(cross6_e1-ann_to_p2-right)",
            &format!("{}\nOn second thoughts, no.", run("solve wolf-goat-cabbage", "").out),
        ],
    );
    none_is_read(
        "missionaries",
        &[
            "(cannibals, missionaries):\n(2,0)\n(1,0)",
            "(3,1)\n(3,2)\n(0,0)",
            "[[3,1], [3,2], [3,0]]",
            "C2\nC1",
            "(0,2) -> (3,1,R)",
            "(3,3,L) -> (3,1,L)",
            "2 cannibals, 1 cannibal, 1 missionary, 1 cannibal",
        ],
    );
}

#[test]
fn a_name_that_is_also_a_word_is_read_only_where_one_meaning_fits() {
    let puzzle = r#"{"Entities": [{"Name": "A", "CanRow": true}, {"Name": "Back"}, {"Name": "Goat"}, {"Name": "Mr. O'Hara"},
        {"Name": "Rex", "Type": "dog"}, {"Name": "Fido", "Type": "dog"}], "CrossingConstraints": {"RaftCapacity": 3}}"#;
    all_read_as(puzzle, "A Back", &["A, Back", "A and Back cross", "[[A, Back]]"]);
    all_read_as(puzzle, "A Mr. O'Hara", &["A takes Mr. O'Hara across.", "a + mr ohara ->"]);
    none_is_read(puzzle, &["A, Goat\nA back", "A, Rex\nA Goat crosses", "A takes the dog Rex across"]);
    assert_eq!(read("agents", "A1 + a1 ->\nA1 <-").unwrap(), "A_1 a_1, A_1");
}

#[test]
fn what_is_left_open_is_filled_in_only_where_it_cannot_matter() {
    all_read_as("jealous-couples", "Wife1 Wife2, Wife1, Wife1 Wife3", &["2 wives\n1 wife\n2 wives"]);
    for (puzzle, answer, cause) in [
        ("jealous-couples", "a husband and a wife", "crossing 1 does not say which"),
        ("jealous-couples", "Husband1 and a wife", "crossing 1 does not say which Wife"),
        ("jealous-couples", "2 wives\n1 wife\n1 husband", "crossing 3 does not say which Husband"),
        ("missionaries", "2 cannibals\nCannibal3", "crossing 1 does not say which Cannibal"),
        ("couples-and-island", "Wife1, Wife2", "crossing 1 does not say where it goes"),
        ("couples-and-island", "Wife1, Wife2 -> Island\nWife1 returns", "must name the place"),
        ("cable-ferry", "Farmer -> Right", "crossing 1 does not say which raft"),
        ("canoe-and-barge", "Take the goat across", "does not say who rows"),
        ("stay-in-the-boat", "CC\nC\nMC", "crossing 3 does not say who stays aboard"),
    ] {
        is_unreadable_for(puzzle, answer, cause);
    }
    let staying = "2 cannibals cross, 1 cannibal stays aboard\n1 missionary returns";
    assert_eq!(code_and_step("stay-in-the-boat", staying), json!(["illegal", 2]));
}

#[test]
fn what_is_stated_is_held_against_the_plan() {
    for (answer, step) in [
        ("Farmer + Goat ->\nFarmer <-\nFarmer + Wolf <-", 3),
        ("Take the goat across.\nReturn to the right bank.", 2),
        ("Take the goat from the right bank to the left bank.", 1),
        ("Take the goat across.\nTake the wolf across.", 2),
        ("Farmer, Goat\nFarmer\nWolf", 3),
        ("Take the goat across.\nThe goat returns alone.", 2),
        ("The wolf takes the goat across.", 1),
        ("Farmer, Goat -> Right; stay Goat", 1),
    ] {
        assert_eq!(code_and_step(WOLF, answer), json!(["illegal", step]), "{answer}");
    }
    let reply = json("verify missionaries -", "2 cannibals ->\n3 cannibals <-\n99999999999 missionaries ->");
    assert_eq!(json!([reply["step"], reply["read"][2]["crew"]]), json!([2, ["Missionary ×99999999999"]]));
}

#[test]
fn a_slip_is_unreadable_and_only_a_stranger_is_an_unknown_name() {
    for answer in ["Farmer, Cabage", "Take the cabage across", r#"[["Farmer", "Cabage"]]"#] {
        is_unreadable_for(WOLF, answer, "did you mean \"Cabbage\"?");
    }
    for second in ["Farmer, Tiger", "Tiger -> Left", "Farmer -> Mars"] {
        assert_eq!(code_and_step(WOLF, &format!("Farmer, Goat\n{second}")), json!(["unknown_name", 2]));
    }
    let reply =
        json("verify wolf-goat-cabbage -", r#"[["goat", "farmer"], ["Farmer", "Big Tiger"], ["Farmer"]]"#);
    let read = json!([{"crew": ["Farmer", "Goat"], "to": "Right"}, {"crew": ["Farmer", "Big Tiger"], "to": "Left"}, {"crew": ["Farmer"], "to": "Right"}]);
    assert_eq!((&reply["code"], &reply["read"]), (&json!("unknown_name"), &read));
}

#[test]
fn an_unreadable_answer_gets_its_line_its_word_an_example_and_no_reward() {
    let reply =
        json("verify wolf-goat-cabbage -", "Hm.\n<answer>\n1. Take the goat across.\n2. Swim back.</answer>");
    let (reason, found) = (reply["reason"].as_str().unwrap(), &reply["diagnostics"][0]);
    assert!(reason.starts_with("\"Swim\"") && reason.contains("line 4: 2. Swim back."), "{reason}");
    assert_eq!(
        json!([found["line"], found["column"], reply["reward"], reply["best"]["crossings"]]),
        json!([4, 4, 0.0, 7])
    );
    assert!(read(WOLF, found["help"].as_str().unwrap().split('`').nth(1).unwrap()).is_ok());
    let longer = format!("Farmer Goat, Farmer Goat, {BEST}").replace(", ", "\n");
    assert_eq!(json("verify wolf-goat-cabbage -", longer)["reward"], 7.0 / 9.0);
}

#[test]
fn a_long_text_is_read_within_the_limits() {
    let steps = "Take the goat across.\n".repeat(100_000);
    assert_eq!(json("verify wolf-goat-cabbage - --timeout 0", &steps)["limit"], "time");
    assert_eq!(json("verify wolf-goat-cabbage - --max-memory 32", &steps)["limit"], "memory");
}

#[test]
fn whatever_solve_prints_for_a_built_in_puzzle_is_a_best_answer() {
    for entry in LIBRARY.iter().filter(|entry| !entry.file.ends_with(".tb")) {
        let scenario = scenario(entry.text);
        let verifier = Verifier::new(&scenario);
        for form in ["", "--ascii", "--json", "--compact"] {
            let printed = run(&format!("solve {} {form}", entry.name()), "").out;
            let assessment = verifier.verify(&printed, &Budget::default()).unwrap();
            assert_eq!(assessment.is_optimal(), Some(true), "{printed}{:?}", assessment.outcome);
        }
    }
}

#[test]
fn a_crowd_that_solve_only_counts_is_those_who_go_on() {
    let puzzle = r#"{"Entities": [{"Name": "Ant", "Count": 7, "CanRow": true}], "CrossingConstraints": {"RaftCapacity": 7, "StayAboard": true}}"#;
    let printed = "1.  Left → Right  Ant1, Ant2, Ant3, Ant4, Ant5, Ant6  Ant ×5 stay aboard\n\
        2.  Right → Left  Ant2, Ant3, Ant4, Ant5, Ant6\n3.  Left → Right  Ant2, Ant3, Ant4, Ant5, Ant6, Ant7";
    let assessment = Verifier::new(&scenario(puzzle)).follow(printed, &Budget::default()).unwrap();
    assert!(matches!(assessment.outcome, Outcome::Valid), "{:?}", assessment.outcome);
}

#[test]
fn the_request_fits_every_kind_of_puzzle_and_its_example_is_no_answer() {
    for (puzzle, asked) in [
        ("couples-and-island", "(Left, Island or Right)"),
        ("canoe-and-barge", "Name -> Place; by Raft\n</answer>"),
        ("stay-in-the-boat", "Name, Name -> Place; stay Name"),
        ("cable-ferry", "no crew"),
        ("four-couples", "the one word impossible"),
    ] {
        let request = riverx_tui::internals::LineWriter::new(&scenario(text_of(puzzle))).request();
        assert!(request.contains(asked) && read(puzzle, &request).is_err(), "{request}");
    }
}

/// The replies were written and labelled by a language model that had not seen the reader. Most are prose with no
/// marker, and so are declined.
#[test]
fn no_model_written_reply_is_misread() {
    let (mut read_rightly, mut misread) = (0, Vec::new());
    for line in include_str!("replies/replies.jsonl").lines() {
        let reply: Value = serde_json::from_str(line).unwrap();
        let puzzle = reply["puzzle"].as_str().unwrap();
        // The labels name no members of the missionaries' families, and list a crew in any order.
        let crew = |names: Vec<&str>| {
            let is_dropped = |letter: char| puzzle == "missionaries" && letter.is_numeric();
            let mut names: Vec<&str> =
                names.into_iter().map(|name| name.trim_end_matches(is_dropped)).collect();
            names.sort_unstable();
            names.join(" ")
        };
        let Ok(found) = read(puzzle, reply["text"].as_str().unwrap()) else { continue };
        let found: Vec<String> = found.split(", ").map(|names| crew(names.split(' ').collect())).collect();
        let labelled: Vec<String> = match &reply["label"] {
            Value::Array(crews) => crews
                .iter()
                .map(|names| crew(names.as_array().unwrap().iter().filter_map(Value::as_str).collect()))
                .collect(),
            label => vec![label.as_str().unwrap_or("no answer").into()],
        };
        if found == labelled { read_rightly += 1 } else { misread.push((reply["id"].to_string(), found)) }
    }
    assert!(
        misread.is_empty() && read_rightly >= 57,
        "{read_rightly} are read, and these wrongly: {misread:?}"
    );
}
