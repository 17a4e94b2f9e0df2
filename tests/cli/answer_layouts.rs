//! The ways in which an answer is set out on the page.

use crate::answers::{WOLF, all_read_as, none_is_misread, read};

const CREWS: [&str; 7] =
    ["Farmer, Goat", "Farmer", "Farmer, Wolf", "Farmer, Goat", "Farmer, Cabbage", "Farmer", "Farmer, Goat"];

fn bank_after(step: usize) -> &'static str {
    if step.is_multiple_of(2) { "left" } else { "right" }
}

/// The steps with these numbers, each written by `line` from its number and its crew.
fn steps(numbers: std::ops::RangeInclusive<usize>, line: impl Fn(usize, &str) -> String) -> String {
    numbers.map(|number| line(number, CREWS[number - 1]) + "\n").collect()
}

fn numbered(number: usize, crew: &str) -> String {
    format!("{number}. {crew} → {}", bank_after(number))
}

#[test]
fn steps_may_be_grouped_in_phases() {
    let afresh = |number: usize, crew: &str| format!("{}. {crew} → {}", number - 4, bank_after(number));
    let bullet = |number: usize, crew: &str| format!("- {crew} → {}", bank_after(number));
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &format!("### Round 1\n{}\n### Round 2\n{}", steps(1..=4, numbered), steps(5..=7, numbered)),
            &format!(
                "#### Stage A: wolf\n{}\n#### Stage B: the rest\n{}",
                steps(1..=4, numbered),
                steps(5..=7, afresh)
            ),
            &format!("Phase 1:\n{}\nPhase 2:\n{}", steps(1..=4, numbered), steps(5..=7, afresh)),
            &format!("**Phase 1**\n{}\n**Phase 2**\n{}", steps(1..=4, bullet), steps(5..=7, bullet)),
            &format!("## Phase 1: search\n{0}\n## Phase 2: check\n{0}", steps(1..=7, numbered)),
            &format!("## Part 1\n{0}\n## Part 2\n{0}", steps(1..=7, numbered)),
        ],
    );
}

#[test]
fn a_new_ending_replaces_the_steps_that_it_redoes() {
    let draft = steps(1..=3, numbered) + "4. Farmer → left\n";
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &format!(
                "{draft}\nWait, the wolf eats the goat. Let me redo step 4.\n\n{}",
                steps(4..=7, numbered)
            ),
            &format!(
                "{draft}\nOops.\n\n{}5. Farmer → right\n\nNo wait.\n\n{}",
                steps(4..=4, numbered),
                steps(5..=7, numbered)
            ),
        ],
    );
    let whole = steps(1..=7, numbered);
    none_is_misread(&[
        format!("{}\nOops, that should be:\n\n{}", whole.replace("Wolf", "Cabbage"), steps(3..=4, numbered)),
        format!(
            "{whole}\nHmm, you could also end so:\n\n{}",
            steps(3..=7, numbered).replace("Wolf", "Cabbage")
        ),
    ]);
}

#[test]
fn numbers_need_no_full_stop_where_they_run_in_order() {
    let bare = |number: usize, crew: &str| {
        format!("{number} {crew}{}", if number.is_multiple_of(2) { " back" } else { "" })
    };
    assert_eq!(read("wolf-goat-cabbage", &steps(1..=7, bare)), WOLF);
    assert_eq!(
        read("missionaries", "1 cannibal ->\n2 cannibals <-\n3 cannibals ->").matches("Cannibal").count(),
        6
    );
}

#[test]
fn a_table_may_have_no_bars_or_a_row_for_each_round_trip() {
    let aligned = |number: usize, crew: &str| format!("{number:>3}   {crew:<18}{}", bank_after(number));
    let top = "Step  Crew              To\n";
    let round_trips = "| Round | Across | Return |\n|---|---|---|\n| 1 | Farmer, Goat | Farmer |\n\
        | 2 | Farmer, Wolf | Farmer, Goat |\n| 3 | Farmer, Cabbage | Farmer |\n| 4 | Farmer, Goat | — |";
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &format!("```\n{top}{}```\nThat is all.", steps(1..=7, aligned)),
            &format!("{top}--------------------------\n{}", steps(1..=7, aligned)),
            &format!(
                "Step | Crew\n-----+-----\n{}",
                steps(1..=7, |number, crew| format!("{number} | {crew}"))
            ),
            round_trips,
        ],
    );
    none_is_misread(&[
        format!("{top}{}\n{}", steps(1..=4, aligned), steps(5..=7, aligned)),
        format!("{top}{}", steps(1..=7, aligned).replace("5   Farmer", "5    Farmer")),
    ]);
}

#[test]
fn yaml_is_read_as_steps_with_labels() {
    let entry = |number: usize, crew: &str| format!("  - crew: [{crew}]\n    to: {}", bank_after(number));
    assert_eq!(read("wolf-goat-cabbage", &format!("```yaml\nplan:\n{}```", steps(1..=7, entry))), WOLF);
}

#[test]
fn crossings_in_one_line_are_parted_where_every_second_returns() {
    let line = "husband1+wife1, husband1 back, wife2 takes wife3, wife1 back, husband2+husband3 go";
    let crews = "Husband1 Wife1, Husband1, Wife2 Wife3, Wife1, Husband2 Husband3";
    all_read_as("jealous-couples", crews, &[line, &line.replace(',', " /")]);
}

#[test]
fn the_moves_that_a_program_tries_are_no_plan() {
    let program = "```python\nMOVES = [('farmer',), ('farmer', 'wolf'), ('farmer', 'goat'), ('farmer', 'cabbage')]\n\
        for move in MOVES:\n    visit(move)\n```\n";
    assert_eq!(
        read("wolf-goat-cabbage", &format!("{program}\nIt prints:\n\n{}", steps(1..=7, numbered))),
        WOLF
    );
    assert_eq!(read("wolf-goat-cabbage", program), "unreadable");
}

#[test]
fn a_step_may_share_its_line_or_its_cell() {
    let arrow = |number: usize| if number.is_multiple_of(2) { "←" } else { "→" };
    let rows = steps(1..=7, |number, crew| format!("| {number} ({}) | {crew} |", arrow(number)));
    assert_eq!(read("wolf-goat-cabbage", &format!("| Crossing | Crew |\n|---|---|\n{rows}")), WOLF);
    let drawn = "1. F G  -->   W C   | F G\n2. F    <--   F W C | G\n3. F W  -->   C     | F W G";
    assert_eq!(read("wolf-goat-cabbage", drawn), "Farmer Goat, Farmer, Farmer Wolf");
}

#[test]
fn headings_tell_the_plan_from_what_surrounds_it() {
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &format!("{}\n**Getting the rest across**\n\n{}", steps(1..=2, numbered), steps(3..=7, numbered)),
            &format!(
                "Crews:\n- Farmer + Goat\n- Farmer + Wolf\n- Farmer + Cabbage\n\n**Plan**\n\n{}",
                steps(1..=7, numbered)
            ),
        ],
    );
}

#[test]
fn a_comma_within_a_crew_parts_no_crossings() {
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            "7 crossings: (F,G)→, (F)←, (F,W)→, (F,G)←, (F,C)→, (F)←, (F,G)→",
            "F,G→, F←, F,W→, F,G←, F,C→, F←, F,G→.",
        ],
    );
    none_is_misread(&[
        "→F,G, ←F, →F,W, ←F,G, →F,C, ←F, →F,G".into(),
        "(F,G) right, (F) left, (F,W) right, (F,G) left, (F,C) right, (F) left, (F,G) right".into(),
    ]);
}

#[test]
fn the_first_column_may_hold_the_crews() {
    let rows = steps(1..=7, |number, crew| {
        format!("{crew:<20}{}", if number.is_multiple_of(2) { "<-" } else { "->" })
    });
    assert_eq!(read("wolf-goat-cabbage", &format!("{:<20}Direction\n{rows}", "Move")), WOLF);
}

#[test]
fn a_table_is_not_read_short_of_the_step_under_it() {
    let with_bars = steps(1..=6, |number, crew| format!("| {number} | {crew} | {} |", bank_after(number)));
    let aligned = steps(1..=6, |number, crew| format!("{number:<6}{crew:<20}{}", bank_after(number)));
    let last = "Finally, take the goat across.";
    all_read_as(
        "wolf-goat-cabbage",
        "unreadable",
        &[
            &format!("| Step | Crew | To |\n|--|--|--|\n{with_bars}\n{last}"),
            &format!("Step  {:<20}To\n{aligned}\n{last}", "Crew"),
        ],
    );
}

#[test]
fn columns_for_the_banks_are_no_round_trips() {
    let banks = "| Across the river | Back home |\n|--|--|\n| farmer, goat | wolf, cabbage |\n| goat | farmer, wolf, cabbage |";
    assert_eq!(read("wolf-goat-cabbage", banks), "unreadable");
    let trips = |end: &str| {
        format!(
            "| Over | Back |\n|--|--|\n| goat | alone |\n| wolf | goat |\n| cabbage | alone |\n| goat | {end} |"
        )
    };
    assert_eq!(read("wolf-goat-cabbage", &trips("-")), WOLF);
    none_is_misread(&["none", "nobody", "(finished)"].map(trips));
}

#[test]
fn what_is_no_part_of_the_plan_is_not_joined_to_it() {
    let plan = steps(1..=7, numbered);
    let wrong_ending = steps(4..=7, |number, _| numbered(number, "Farmer"));
    none_is_misread(&[
        format!("{plan}\nA mistake people often make is at step 4:\n\n{wrong_ending}"),
        format!("## Phase 1: Planning\n\n{}\n## Phase 2: Execution\n\n{plan}", steps(1..=2, numbered)),
    ]);
    let reply = serde_json::json!({"answer": "impossible", "final_answer": plan});
    assert_eq!(read("wolf-goat-cabbage", &reply.to_string()), WOLF);
}
