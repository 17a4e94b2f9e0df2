//! How `verify` reads an answer.

use riverx_tui::internals::{Budget, Examiner, LIBRARY, Ruling};
use serde_json::{Value, json};

use crate::common::{built_in, scenario};
use crate::{json, run};

pub const WOLF: &str = "Farmer Goat, Farmer, Farmer Wolf, Farmer Goat, Farmer Cabbage, Farmer, Farmer Goat";
const BRIDGE: &str = include_str!("replies/slow-bridge.json");
const AGENTS: &str = include_str!("replies/agents.json");

/// `puzzle` is a name, or a scenario itself.
fn text_of(puzzle: &str) -> &str {
    match puzzle {
        "slow-bridge" => BRIDGE,
        "agents" => AGENTS,
        text if text.starts_with('{') => text,
        name => built_in(&format!("{name}.json")),
    }
}

/// The crews as they were read, `impossible`, or `unreadable`.
pub fn read(puzzle: &str, answer: &str) -> String {
    let (scenario, budget) = (scenario(text_of(puzzle)), Budget::default());
    let judgement = Examiner::new(&scenario, &budget).judge(answer).unwrap();
    match judgement.ruling {
        Ruling::Unreadable(_) => "unreadable".into(),
        Ruling::TrueClaim | Ruling::FalseClaim => "impossible".into(),
        _ => judgement.read(&scenario).map(|read| read.crew.join(" ")).collect::<Vec<_>>().join(", "),
    }
}

#[track_caller]
pub fn all_read_as(puzzle: &str, expected: &str, answers: &[&str]) {
    for answer in answers {
        assert_eq!(read(puzzle, answer), expected, "{answer}");
    }
}

#[test]
fn lists_are_read_wherever_they_stand() {
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            "So:\n```python\nmoves = [('farmer', 'goat'), ('farmer',), ('farmer', 'wolf'), ('farmer', 'goat'),\n  # nearly there\n  ('farmer', 'cabbage'), ('farmer',), ('farmer', 'goat')]\n```",
            "<answer>[[Goat], [], [Wolf], [Goat], [Cabbage], [], [Goat]]</answer>",
            r#"{"plan": ["goat", "none", "wolf", "goat", "cabbage", "none", "goat"]}"#,
            r#"[{"cargo": "goat", "direction": "left_to_right"}, {"cargo": null}, {"cargo": "wolf"}, {"cargo": "goat"}, {"cargo": "cabbage"}, {"cargo": null}, {"cargo": "goat"}]"#,
        ],
    );
}

#[test]
fn the_last_complete_list_counts() {
    let draft = "moves = [[a_1, a_2], [a_1], [A_1, A_2]]";
    all_read_as(
        "agents",
        "a_1 a_3, a_3, a_2 a_3",
        &[
            &format!("{draft}\nNo.\nmoves = [[a_1, a_3], [a_3], [a_2, a_3]]"),
            "[[a_1, a_3], [a_3], [a_2, a_3]] or perhaps [[a_1, a_2], [a_1], [A_1, A_2], [A_",
            "[[a_1, a_3], [a_3], [a_2, a_3]], in the form [[a_1, a_2], [a_1], ...]",
        ],
    );
}

#[test]
fn a_list_that_is_cut_off_is_not_read_line_by_line() {
    let begun = "moves = [\n  [a_1, a_2],\n  [a_1],\n  [a_1, a_3],\n";
    all_read_as("agents", "unreadable", &[begun, &format!("{begun}  ...\n]")]);
}

#[test]
fn reading_a_long_text_ends_at_the_time_limit() {
    assert_eq!(
        json("verify wolf-goat-cabbage - --timeout 0", "He takes the goat across. ".repeat(1_000))["limit"],
        "time"
    );
}

#[test]
fn notations_are_read() {
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            "FG -> F -> FW -> FG -> FC -> F -> FG",
            "FG, F, FW, FG, FC, F, FG",
            "FG> F< FW> FG< FC> F< FG>",
            "goat; nothing; wolf; goat; cabbage; nothing; goat",
            "goat, nothing, wolf, goat, cabbage, nothing, goat",
            "1. FG right\n2. F left\n3. FW right\n4. FG left\n5. FC right\n6. F left\n7. FG right",
            "- Left → Right: Farmer & Goat\n- Right → Left: Farmer\n- Left → Right: Farmer & Wolf\n- Right → Left: Farmer & Goat\n- Left → Right: Farmer & Cabbage\n- Right → Left: Farmer\n- Left → Right: Farmer & Goat",
            "goat\nfarmer\nwolf\ngoat\ncabbage\nfarmer\ngoat",
            "FWGC |\nWC | FG\nFWC | G\nC | FWG\nFGC | W\nG | FWC\nFG | WC\n| FWGC",
            "| Left | Right |\n|--|--|\n| W C | F G |\n| F W C | G |\n| C | F W G |\n| F G C | W |\n| G | F W C |\n| F G | W C |\n| - | F W G C |",
        ],
    );
}

#[test]
fn a_sentence_that_repeats_the_last_is_more_crossings() {
    let answer = "Two cannibals cross and one comes back. Then two cannibals cross and one comes back. Then two missionaries cross.";
    assert_eq!(read("missionaries", answer).split(", ").count(), 5);
}

#[test]
fn what_follows_a_plan_adds_no_crossing() {
    let plan = "1. CC ->\n2. <- C\n3. CC ->\n4. <- C\n";
    for tail in [
        "done!! 4 moves",
        "\n### Check\n\n- In step 3, two cannibals cross, so all is well.\n- Nobody is eaten.",
    ] {
        for plan in [plan.into(), plan.replace(|letter: char| letter.is_numeric() || letter == '.', "")] {
            assert_eq!(read("missionaries", &format!("{plan}{tail}")).split(", ").count(), 4, "{plan}{tail}");
        }
    }
}

#[test]
fn an_arrow_says_which_way_a_crossing_goes() {
    let reply = json("verify wolf-goat-cabbage -", "Farmer + Goat ->\nFarmer <-\nFarmer + Wolf <-");
    assert_eq!((&reply["code"], &reply["step"]), (&json!("illegal"), &json!(3)));
}

#[test]
fn a_name_in_another_case_is_not_guessed_where_case_tells_two_apart() {
    assert_eq!(read("agents", "A1 + a1 ->\nA1 <-"), "A_1 a_1, A_1");
}

#[test]
fn counts_stand_for_members_that_make_the_plan_legal() {
    let couples = "1 husband, 1 wife\n1 husband\n2 wives\n1 wife\n2 husbands\n1 husband, 1 wife\n2 husbands\n1 wife\n2 wives\n1 wife\n2 wives";
    assert_eq!(json("verify jealous-couples -", couples)["optimal"], true);
}

#[test]
fn a_count_of_more_than_there_are_is_illegal() {
    let reply = json("verify missionaries -", "2 cannibals ->\n3 cannibals <-\n99999999999 missionaries ->");
    assert_eq!((&reply["code"], &reply["step"]), (&json!("illegal"), &json!(2)));
    assert_eq!(reply["read"][2]["crew"], json!(["Missionary ×99999999999"]));
}

#[test]
fn bystanders_and_banks_are_no_part_of_a_crew() {
    all_read_as(
        "wolf-goat-cabbage",
        "Farmer Goat, Farmer, Farmer Wolf",
        &[
            "1. Leaving the wolf and the cabbage, take the goat across.\n2. Return for the wolf.\n3. Bring it across to the goat.",
            "1. The farmer rows the goat over.\n   Left: wolf, cabbage\n2. He comes back (wolf, cabbage and farmer are on the left).\n3. He rows the wolf over, since the cabbage can wait.",
            "**Step 1: Take the goat**\nThe farmer takes the goat across.\n\n**Step 2: Return trip**\nHe returns alone. Now he can take the wolf across.\n\n**Step 3: Take the wolf**\nHe loads the wolf and crosses.",
        ],
    );
}

#[test]
fn a_text_that_leaves_a_doubt_is_unreadable() {
    all_read_as(
        "wolf-goat-cabbage",
        "unreadable",
        &[
            "",
            "1. Take the goat across.\n2. Return.\n3. Take either the wolf or the cabbage across.",
            "1. Take the goat across.\n2. Return.\n3. Take the chicken across.",
            "1. Take the goat across.\n2. Return.\n3. Repeat with the wolf.",
            "1. Take the goat across.\n2. Return.\n3. Pick up the wolf.\n4. Take the cabbage across.",
            "1. Take the goat across.\n2. Return.\n3. Take the wolf across.\n\nFinally, bring the goat back.",
            "1. Take the goat across.\n2. Return.\n3. Take the wolf across.\n\nWait, that doesn't work.",
            "4. Take the goat across.\n5. Return.\n6. Take the wolf across.",
            "<think>\n1. Take the goat across.\n2. Return.\n3. Take the wolf across.",
            "The cast:\n- Wolf\n- Goat\n- Cabbage",
        ],
    );
}

#[test]
fn a_legal_draft_is_not_preferred_to_an_illegal_final_answer() {
    let draft =
        WOLF.split(", ").zip(1..).map(|(crew, number)| format!("{number}. {crew}\n")).collect::<String>();
    let last = "1. Take the wolf across.\n2. Return.\n3. Take the goat across.";
    assert_eq!(
        read("wolf-goat-cabbage", &format!("{draft}\nThat is wrong. Instead:\n{last}")),
        "Farmer Wolf, Farmer, Farmer Goat"
    );
    assert_eq!(read("wolf-goat-cabbage", &format!("{draft}\nAnd here:\n{last}")), "unreadable");
}

#[test]
fn only_a_plain_claim_says_that_there_is_no_plan() {
    all_read_as(
        "slow-bridge",
        "impossible",
        &["impossible", "It can't be done in 17 minutes.", "There is no valid schedule."],
    );
    all_read_as(
        "wolf-goat-cabbage",
        "unreadable",
        &["Is it impossible?", "It is impossible to take all three at once.", "It might be impossible."],
    );
    let praised = format!("{}\n\nThere is no way to do it in fewer crossings.", WOLF.replace(", ", "\n"));
    assert_eq!(read("wolf-goat-cabbage", &praised), WOLF);
}

#[test]
fn a_remark_on_another_length_or_move_or_puzzle_is_no_claim() {
    let with = |remark: &str| format!("{}\n\n{remark}", exact_lines());
    let plain = [
        "A plan with 5 crossings is impossible, so this is optimal.",
        "It cannot be done in five.",
        "No solution with 5 moves exists.",
        "This is the minimum; 5 is not possible.",
        "The puzzle looks impossible, but the trick is to bring the goat back.",
        "Note: if the raft held only one, there would be no solution.",
    ];
    for remark in plain {
        assert_eq!(read("wolf-goat-cabbage", &with(remark)), WOLF, "{remark}");
    }
    none_is_misread(
        &[
            "Taking the wolf first is impossible.",
            "It is impossible for the wolf to row.",
            "With 2 goats there is no solution.",
        ]
        .map(with),
    );
    assert_eq!(read("wolf-goat-cabbage", &with("So the puzzle has no solution.")), "impossible");
    assert_eq!(read("wolf-goat-cabbage", "It is impossible in 5 crossings."), "unreadable");
    all_read_as(
        "four-couples",
        "impossible",
        &[
            "With 4 couples and a boat for 2 it is impossible.",
            "It is impossible, since after 5 crossings they are stuck.",
            "There is no solution: every first move leads nowhere.",
        ],
    );
}

#[test]
fn line_breaks_that_were_lost_are_put_back() {
    let crossings = WOLF.split(", ").zip(["Right", "Left"].into_iter().cycle());
    let lines: Vec<String> =
        crossings.map(|(crew, to)| format!("{} -> {to}", crew.replace(' ', ", "))).collect();
    let numbered = |mark: &str| -> String {
        let steps = lines
            .iter()
            .zip(1..)
            .map(|(line, number)| format!("{} {line} ", mark.replace('#', &number.to_string())));
        steps.collect()
    };
    let wrapped = json!({"reasoning": "It seems impossible.", "answer": lines.join("\n")});
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &lines.join(" "),
            &lines.join("\\r\\n"),
            &lines.join("<br>").replace("->", "-&gt;"),
            &numbered("#)"),
            &format!("My plan: {}", numbered("Step #:")),
            &wrapped.to_string(),
            &format!("```JSON\n{}\n```", json!({"answer": lines.join("\r")})),
            &format!("{wrapped}\n```"),
            &format!("```json\n{:#}\n```", json!({"answer": "Yes", "plan": numbered("#.")})),
        ],
    );
    assert_eq!(read("wolf-goat-cabbage", r#"{"answer": "impossible"}"#), "impossible");
}

#[test]
fn a_crossing_that_touches_a_colour_code_or_a_quote_is_not_dropped() {
    let lines = exact_lines();
    assert_eq!(read("wolf-goat-cabbage", &format!("\u{1b}[1;32m{}\u{1b}[0m", lines.trim())), WOLF);
    let escaped = lines.trim().replace('\n', "\\n");
    none_is_misread(&[
        format!(r#"{{"answer": "{escaped}", "n": NaN}}"#),
        format!(r#"{{"unusual": "{escaped}"}}"#),
        format!(r#"Here it is: {{"answer": "{escaped}"}} Enjoy it."#),
        format!(r#"plan = "{}""#, lines.trim()),
    ]);
}

#[test]
fn crews_on_one_line_may_be_parted_in_many_ways() {
    let best = read("missionaries", "CC, C, CC, C, MM, MC, MM, C, CC, C, CC");
    assert_eq!(best.split(", ").count(), 11);
    all_read_as(
        "missionaries",
        &best,
        &[
            "cc/c/cc/c/mm/mc/mm/c/cc/c/cc",
            "CC - C - CC - C - MM - MC - MM - C - CC - C - CC",
            "CC > C < CC > C < MM > MC < MM > C < CC > C < CC >",
            "CC -> C <- CC -> C <- MM -> MC <- MM -> C <- CC -> C <- CC ->",
            "1) CC over 2) C back 3) CC over 4) C back 5) MM over 6) one of each back 7) MM over 8) C back 9) CC over 10) C back 11) CC over",
        ],
    );
}

#[test]
fn a_text_too_large_for_the_memory_limit_is_not_read() {
    for text in ["Farmer, Goat\n".repeat(200_000), "He takes the goat across. ".repeat(200_000)] {
        assert_eq!(json("verify wolf-goat-cabbage - --max-memory 32", text)["limit"], "memory");
    }
}

#[test]
fn an_unreadable_text_is_invalid_and_says_where() {
    let reply =
        json("verify wolf-goat-cabbage -", "1. Take the goat across.\n2. Return.\n3. Take the hen across.");
    assert_eq!((&reply["status"], &reply["code"]), (&json!("invalid"), &json!("unreadable")));
    assert_eq!((&reply["diagnostics"][0]["line"], &reply["best"]["crossings"]), (&json!(3), &json!(7)));
}

#[test]
fn the_whole_plan_is_given_as_read_past_an_unknown_name() {
    let reply = json("verify wolf-goat-cabbage -", "1. goat and farmer\n2. Farmer, Tiger\n3. Farmer");
    assert_eq!((&reply["code"], &reply["step"]), (&json!("unknown_name"), &json!(2)));
    let crews = json!([{"crew": ["Farmer", "Goat"], "to": "Right"}, {"crew": ["Farmer", "Tiger"], "to": "Left"}, {"crew": ["Farmer"], "to": "Right"}]);
    assert_eq!(reply["read"], crews);
}

#[test]
fn whatever_solve_prints_for_a_built_in_puzzle_is_a_best_answer() {
    for entry in LIBRARY.iter().filter(|entry| entry.file.ends_with(".json")) {
        let (scenario, budget) = (scenario(entry.text), Budget::default());
        let examiner = Examiner::new(&scenario, &budget);
        for form in ["", "--ascii", "--json"] {
            let printed = run(&format!("solve {} {form}", entry.name()), "").out;
            assert_eq!(examiner.judge(&printed).unwrap().is_optimal(), Some(true), "{printed}");
        }
    }
}

#[test]
fn a_planners_actions_are_read_and_its_checks_passed_over() {
    let plan = "(cross6_e1-farmer_e3-goat_to_p2-right )\n(check1_0 )\n(CROSS10_E1-FARMER_TO_P1-LEFT t0 t1)\n; cost = 2";
    assert_eq!(read("wolf-goat-cabbage", plan), "Farmer Goat, Farmer");
    assert_eq!(read("wolf-goat-cabbage", "(cross6_e1-ann_to_p2-right )"), "unreadable");
}

/// The plan of [`WOLF`] with a crew on each line.
fn exact_lines() -> String {
    WOLF.replace(", ", "\n").replace(' ', ", ") + "\n"
}

fn code_and_step(answer: &str) -> (Value, Value) {
    let reply = json("verify wolf-goat-cabbage -", answer);
    (reply["code"].clone(), reply["step"].clone())
}

#[test]
fn a_closing_after_exact_lines_is_no_crossing() {
    for closing in ["Thanks", "\nGood luck", "Cheers,\nSam", "---"] {
        assert_eq!(read("wolf-goat-cabbage", &(exact_lines() + closing)), WOLF, "{closing}");
    }
}

#[test]
fn a_last_line_that_names_nobody_is_a_doubt_only_where_the_verdict_hangs_on_it() {
    assert_eq!(read("wolf-goat-cabbage", &(exact_lines() + "Sam")), "unreadable");
    assert_eq!(code_and_step("Farmer, Goat\nFarmr"), (json!("unknown_name"), json!(2)));
    assert_eq!(code_and_step(&(exact_lines() + "Farmer, Tiger")), (json!("unknown_name"), json!(8)));
}

#[test]
fn somebody_unknown_is_not_taken_for_the_rower() {
    let with = |second: &str| {
        format!(
            "Farmer, Goat -> Right\n{second}\nFarmer, Wolf -> Right\nFarmer, Goat -> Left\nFarmer, Cabbage -> Right\nFarmer -> Left\nFarmer, Goat -> Right"
        )
    };
    for second in ["Tiger -> Left", "Big Tiger -> Left", "Gaot <-"] {
        assert_eq!(code_and_step(&with(second)), (json!("unknown_name"), json!(2)), "{second}");
    }
    for second in ["Tiger -> Left", "Big Tiger -> Left", "The gaot returns.", "Tiger back"] {
        assert_ne!(read("wolf-goat-cabbage", &with_bullets(&with(second))), WOLF, "{second}");
    }
    let renamed = "1. Jo takes the goat over.\n2. Jo returns.\n3. Jo takes the wolf over.\n4. Jo brings the goat back.\n\
        5. Jo takes the cabbage over.\n6. Jo returns.\n7. Jo takes the goat over.";
    assert_eq!(read("wolf-goat-cabbage", renamed), WOLF);
}

#[test]
fn having_somebody_cross_is_a_crossing() {
    let expected = read("missionaries", "CC, C, MM");
    all_read_as(
        "missionaries",
        &expected,
        &[
            "Send two cannibals across and have one row back. Have two missionaries row across.",
            "Two cannibals cross. One returns. Two missionaries cross. Now they have all crossed.",
            "cc over, c back, mm over",
        ],
    );
    let mixed = read("missionaries", "MC, MC, MC");
    for order in ["Have", "Make", "Let", "Then you have"] {
        let text = format!("1. MC\n2. {order} a missionary and a cannibal row back.\n3. MC");
        assert_eq!(read("missionaries", &text), mixed, "{text}");
    }
    let beside = "Two cannibals cross. One returns. A missionary, together with a cannibal, crosses.";
    assert_eq!(read("missionaries", beside), "unreadable");
    assert_eq!(read("missionaries", "i dont think its possible"), "impossible");
}

#[test]
fn steps_with_labels_are_read() {
    let step = |((crew, way), number): ((&str, &str), u32)| {
        format!("### Crossing {number}\n- **Direction:** {way}\n- **Crew:** {}\n\n", crew.replace(' ', ", "))
    };
    let steps = WOLF.split(", ").zip(["Left → Right", "Right → Left"].into_iter().cycle()).zip(1..);
    assert_eq!(read("wolf-goat-cabbage", &steps.map(step).collect::<String>()), WOLF);
}

#[test]
fn a_key_of_abbreviations_goes_before_the_initials() {
    let plan = "\n\n1. F, G\n2. F\n3. F, W\n4. F, G\n5. F, C\n6. F\n7. F, G";
    assert_eq!(read("wolf-goat-cabbage", &format!("Let F = Farmer, G = goat.{plan}")), WOLF);
    assert_eq!(
        read("wolf-goat-cabbage", &format!("Let G = Wolf, W = Goat.{plan}")),
        "Farmer Wolf, Farmer, Farmer Goat, Farmer Wolf, Farmer Cabbage, Farmer, Farmer Wolf"
    );
}

fn with_bullets(lines: &str) -> String {
    lines.lines().map(|line| format!("- {line}\n")).collect()
}

#[test]
fn a_rower_who_turns_up_on_the_other_bank_has_crossed() {
    for lines in
        [exact_lines().replace("Farmer, Wolf", "Wolf"), exact_lines().replacen("Farmer, Goat", "Goat", 1)]
    {
        assert_eq!(read("wolf-goat-cabbage", &with_bullets(&lines)), WOLF);
    }
}

#[test]
fn a_rower_who_may_stay_behind_is_a_doubt_only_where_the_verdict_hangs_on_it() {
    let last_left_out = exact_lines().replace("Cabbage\nFarmer\nFarmer, Goat", "Cabbage\nFarmer\nGoat");
    assert_eq!(read("wolf-goat-cabbage", &with_bullets(&last_left_out)), "unreadable");
    assert_eq!(code_and_step(&with_bullets("Farmer, Goat\nGoat")), (json!("illegal"), json!(2)));
}

#[test]
fn an_exact_plan_that_names_the_rower_in_only_some_crews_is_rejected_as_in_the_first_release() {
    assert_eq!(code_and_step(&exact_lines().replace("Farmer, Wolf", "Wolf")), (json!("illegal"), json!(3)));
}

#[test]
fn a_passenger_who_is_said_to_go_alone_gets_no_rower() {
    let answer = exact_lines().replace("Farmer, Wolf", "Wolf alone");
    assert_eq!(code_and_step(&answer), (json!("illegal"), json!(3)));
}

/// Each answer means the plan of [`WOLF`]. It may be declined, but not read as anything else.
#[track_caller]
pub fn none_is_misread(answers: &[String]) {
    for answer in answers {
        let found = read("wolf-goat-cabbage", answer);
        assert!(found == WOLF || found == "unreadable", "{answer}\nwas read as {found}");
    }
}

#[test]
fn a_text_that_only_begins_like_the_output_of_solve_is_read_to_its_end() {
    let (printed, lines) = (run("solve wolf-goat-cabbage", "").out, exact_lines());
    none_is_misread(&[
        format!("No solution: so I thought. But wait, there is one:\n{lines}"),
        format!("{{\"status\":\"unsolvable\" is not what I found.\n{lines}"),
        format!("Solved: 0 crossings are left to find.\n{lines}"),
        format!(
            "Solved: 1 crossing\n1.  Left → Right  Farmer, Wolf\n\nWait, that is wrong. Instead:\n{lines}"
        ),
        printed.replace("4.  ", "4. "),
        printed.replace("Farmer, Goat", "Farmer,  Goat"),
    ]);
}

#[test]
fn a_planners_actions_may_share_a_line() {
    let plan = "(cross6_e1-farmer_e3-goat_to_p2-right) (cross10_e1-farmer_to_p1-left)";
    assert_eq!(read("wolf-goat-cabbage", plan), "Farmer Goat, Farmer");
}

#[test]
fn a_crossing_that_is_cut_off_from_the_others_is_not_dropped() {
    let joined = exact_lines().replace(", ", " + ");
    none_is_misread(&[
        joined.replacen('\n', "\n\n", 1),
        joined.replace("Cabbage\nFarmer\n", "Cabbage\nFarmer\n\n"),
        joined.replacen("Goat", "big Goat", 1),
        exact_lines().replace("Cabbage\nFarmer\nFarmer, Goat", "Cabbage\nFarmer\n\nFarmer + Goat"),
        "[[Farmer, Goat], [Farmer], [Farmer, Wolf]) [Farmer, Goat]]".into(),
    ]);
    assert_eq!(
        read("missionaries", "(0,2)\n(0,1)\nand now for the hard part\n(0,2)\n(0,1)\n(2,0)"),
        "unreadable"
    );
}

#[test]
fn a_passenger_under_an_unknown_key_is_not_dropped() {
    let cargo = ["goat", "", "wolf", "goat", "cabbage", "", "goat"];
    none_is_misread(&[json!(cargo.map(|cargo| json!({"who": "farmer", "with": cargo}))).to_string()]);
    let counts =
        [(0, 2), (0, 1), (1, 1)].map(|(some, others)| json!({"num_missionaries": some, "cannibals": others}));
    assert_eq!(read("missionaries", &json!(counts).to_string()), "unreadable");
}

#[test]
fn back_does_not_turn_round_a_way_between_two_places() {
    let answer = r#"[{"cargo": "goat", "direction": "left to right"}, {"cargo": null, "direction": "back right to left"}]"#;
    assert_eq!(code_and_step(answer), (json!("short"), Value::Null));
}

#[test]
fn counts_in_another_order_than_the_files_are_not_read() {
    all_read_as(
        "missionaries",
        "unreadable",
        &[
            "(cannibals, missionaries): [[2, 0], [1, 0], [2, 0]]",
            "Each pair is [cannibals, missionaries]:\n(2, 0)\n(1, 0)\n(2, 0)",
        ],
    );
}

#[test]
fn a_passenger_who_is_named_in_a_remark_is_not_dropped() {
    let with_fourth = |step: &str| {
        format!(
            "1. Take the goat across.\n2. Return.\n3. Take the wolf across.\n4. {step}\n\
             5. Take the cabbage across.\n6. Return.\n7. Take the goat across."
        )
    };
    none_is_misread(
        &[
            "Return (bringing the goat).",
            "Return (goat on board).",
            "Return, but not without the goat.",
            "The farmer returns, as does the goat.",
            "The farmer returns accompanied by the goat.",
            "The farmer returns while carrying the goat.",
            "The farmer as well as the goat return.",
            "Farmer (Goat)",
            "Return, along with the goat.",
            "The farmer, with the goat, returns.",
            "Return, goat in tow.",
            "Return, keeping the goat in the boat.",
            "Return and don't forget the goat.",
        ]
        .map(with_fourth),
    );
}

/// The replies were written and labelled by a language model that had not seen the reader.
#[test]
fn most_model_written_replies_are_read_and_none_is_misread() {
    let (mut answers, mut unread) = (0, 0);
    for line in include_str!("replies/replies.jsonl").lines() {
        let reply: Value = serde_json::from_str(line).unwrap();
        let puzzle = reply["puzzle"].as_str().unwrap();
        // The labels name no members of the missionaries' families, and list a crew in any order.
        let crew = |names: Vec<&str>| {
            let family = |name: &str| {
                name.trim_end_matches(|letter: char| puzzle == "missionaries" && letter.is_numeric())
                    .to_owned()
            };
            let mut names: Vec<String> = names.into_iter().map(family).collect();
            names.sort();
            names.join(" ")
        };
        let found = read(puzzle, reply["text"].as_str().unwrap());
        let found: Vec<String> = found.split(", ").map(|names| crew(names.split(' ').collect())).collect();
        let labelled: Vec<String> = match &reply["label"] {
            Value::Array(crews) => crews
                .iter()
                .map(|names| crew(names.as_array().unwrap().iter().filter_map(Value::as_str).collect()))
                .collect(),
            label => vec![label.as_str().unwrap_or("unreadable").into()],
        };
        assert!(found == labelled || found == ["unreadable"], "{}: {found:?}", reply["id"]);
        answers += usize::from(!reply["label"].is_null());
        unread += usize::from(found != labelled);
    }
    assert!(unread * 5 < answers, "{unread} of {answers} are not read");
}
