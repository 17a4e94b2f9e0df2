//! The words in which an answer names its crews and tells its crossings.

use serde_json::json;

use crate::answers::{WOLF, all_read_as, none_is_misread, read};

#[test]
fn a_crossing_that_is_told_like_a_remark_is_not_dropped() {
    let plain = [
        "The farmer takes the goat across.",
        "The farmer returns alone.",
        "The farmer takes the wolf across.",
        "The farmer brings the goat back.",
        "The farmer takes the cabbage across.",
        "The farmer returns alone.",
        "The farmer takes the goat across.",
    ];
    let numbered = |steps: &[&str]| -> String {
        steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}\n")).collect()
    };
    for remark in [
        "It is time for the farmer and the # to @.",
        "The farmer and the # have @.",
        "What remains is for the farmer and the # to @.",
    ] {
        let told = |cargo, way| remark.replace('#', cargo).replace('@', way);
        let (wolf_over, goat_back, goat_over) =
            (told("wolf", "come across"), told("goat", "come back"), told("goat", "come across"));
        let last = [&plain[..6], &[&goat_over]].concat();
        let round_trip = [&plain[..2], &[&wolf_over, &goat_back], &plain[4..]].concat();
        none_is_misread(&[numbered(&last), last.join(" "), numbered(&round_trip), round_trip.join(" ")]);
        let one_too_many = read("wolf-goat-cabbage", &numbered(&[&plain[..], &[&goat_back]].concat()));
        assert!(one_too_many == "unreadable" || one_too_many == format!("{WOLF}, Farmer Goat"), "{remark}");
    }
    none_is_misread(&[plain[..6].join(" ") + " Finally the farmer and the goat join the others."]);
    let closed = |closing| numbered(&[&plain[..], &[closing]].concat());
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[&closed("Everyone has come across."), &closed("The farmer does not need to go back.")],
    );
}

#[test]
fn a_crew_that_goes_on_to_a_second_place_crosses_twice() {
    let start =
        "1. Husband1 and Wife1 to the island\n2. Husband1 to the left\n3. Wife2 and Wife3 to the island";
    let crews = "Husband1 Wife1, Husband1, Wife2 Wife3, Wife2 Wife3";
    all_read_as(
        "island-stop",
        crews,
        &[&format!("{start} then on to the right"), &format!("{start}, and on to the right")],
    );
    all_read_as(
        "island-stop",
        "unreadable",
        &[&format!("{start} -> Right"), &start.replace("Wife3 to the", "Wife3 row to the right via the")],
    );
}

#[test]
fn a_sole_rower_crosses_alone_where_no_word_could_be_a_passenger() {
    let rest = "\n2. The farmer returns.\n3. The farmer takes the goat across.";
    all_read_as(
        "wolf-goat-cabbage",
        "Farmer, Farmer, Farmer Goat",
        &[
            &format!("1. The farmer crosses to the right bank.{rest}"),
            &format!("1. The farmer crosses the river.{rest}"),
        ],
    );
    all_read_as(
        "wolf-goat-cabbage",
        "unreadable",
        &[
            &format!("1. The farmer rows the sheep across.{rest}"),
            &format!("1. The farmer and the sheep cross.{rest}"),
        ],
    );
}

#[test]
fn names_with_a_full_stop_or_an_apostrophe_are_read_in_english() {
    let puzzle = r#"{"Entities": [{"Name": "Mr. Fox", "CanRow": true}, {"Name": "Mrs. Fox", "CanRow": true},
        {"Name": "O'Hara"}], "CrossingConstraints": {"RaftCapacity": 2}}"#;
    let steps = ["Mr. Fox and O’Hara cross.", "Mr. Fox comes back.", "Mr Fox takes Mrs. Fox across."];
    all_read_as(
        puzzle,
        "Mr. Fox O'Hara, Mr. Fox, Mr. Fox Mrs. Fox",
        &[
            &format!("- {}", steps.join("\n- ")),
            &steps.join(" "),
            &format!("Here it is.\n\n{}", steps.join(" ")),
        ],
    );
}

#[test]
fn a_number_may_name_a_couple_or_a_second_member() {
    all_read_as(
        "jealous-couples",
        "Husband1 Wife1, Husband1, Wife2 Wife3",
        &["1. Couple 1 crosses\n2. Husband 1 comes back\n3. Wife 2 and 3 cross"],
    );
    all_read_as(
        "missionaries",
        "Missionary1 Cannibal1, Missionary1, Missionary1 Cannibal Cannibal",
        &[
            "1. Missionary 1 and Cannibal 1 cross\n2. Missionary 1 returns\n3. Missionary 1 and 2 cannibals cross",
        ],
    );
}

#[test]
fn a_text_may_give_short_names_of_its_own() {
    let lines = "1. D, K ->\n2. D <-\n3. D, Fo, Gr ->";
    let crews = "Drover Goose, Drover, Drover Fox Grain";
    all_read_as(
        "fox-goose-grain",
        crews,
        &[
            &format!("Let $D$ = drover, $K$ = the goose, $Fo$ = fox and $Gr$ = grain.\n\n{lines}"),
            &format!("**Key:** goose = K, fox = Fo, grain = Gr\n\n<answer>\n{lines}\n</answer>"),
            "F = goose, X = fox, G = grain\n\nDF -> D -> DXG",
        ],
    );
    all_read_as(
        "fox-goose-grain",
        "unreadable",
        &[
            &format!("K = goose, Fo = fox, and Gr stands for the grain.\n\n{lines}"),
            "G = goose, R = grain\n\n1. D, G (L → R)\n2. D (R → L)\n3. D, F, R (L → R)",
        ],
    );
}

#[test]
fn remarks_that_move_nobody_leave_a_plan_standing() {
    let plan = "1. Farmer + Goat ->\n2. Farmer <-\n3. Farmer + Wolf ->\n4. Farmer + Goat <-\n\
        5. Farmer + Cabbage ->\n6. Farmer <-\n7. Farmer + Goat ->";
    let unnumbered: Vec<&str> = plan.lines().map(|line| &line[3..]).collect();
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &format!("{}\nTook me ages!", unnumbered.join("\n")),
            &format!("{plan}\n\nOne crossing is impossible, because four do not fit."),
            &format!("It is often said that this is impossible.\n\n{plan}"),
            &plan.replace("\n4.", "\nNobody can fetch the cabbage yet.\n4."),
        ],
    );
}

#[test]
fn a_draft_over_the_limit_is_no_claim_where_the_plan_then_meets_it() {
    let text = "Escorting everyone takes 17, so the limit of 15 does not hold.\n\n1. Runner + Hiker cross\n\
        2. Runner returns\n3. Granny + Grandpa cross\n4. Hiker returns\n5. Runner + Hiker cross\n\nTotal: ";
    assert_eq!(read("bridge-and-torch", &format!("{text}15.")).split(", ").count(), 5);
    assert_eq!(read("bridge-and-torch", &format!("{text}16, against 15.")), "unreadable");
}

#[test]
fn an_object_may_claim_that_there_is_no_plan() {
    for claim in [
        json!({"solvable": false, "plan": [], "reason": "I tried everything."}),
        json!({"solvable": false, "moves": []}),
        json!({"answer": "Impossible", "moves": []}),
        json!({"status": "no solution"}),
    ] {
        assert_eq!(read("four-couples", &claim.to_string()), "impossible", "{claim}");
    }
    assert_eq!(read("four-couples", r#"{"solvable": true, "moves": [["Wife1"]]}"#), "Wife1");
    assert_eq!(read("four-couples", r#"{"solvable": true, "moves": []}"#), "");
}

#[test]
fn nobody_is_lost_on_the_way_to_an_island() {
    all_read_as(
        "narrow-island",
        "Farmer Goat, Farmer, Farmer Wolf",
        &[
            "1. L -> I   farmer, goat\n2. I -> L   farmer\n3. L -> I   farmer, wolf",
            "1. Take the goat to the island.\n2. Leave the goat on the island and go to the left.\n3. Take the wolf to the island.",
        ],
    );
    all_read_as(
        "narrow-island",
        "unreadable",
        &[
            "1. L -> Isle farmer, goat\n2. Isle -> L farmer\n3. L -> Isle farmer, wolf",
            "He drops the goat on the island and goes back. He takes the wolf to the island. He rows to the left. \
        He takes the cabbage to the island.",
        ],
    );
}

#[test]
fn under_narrows_a_claim_only_before_a_number() {
    all_read_as(
        "missionaries",
        "impossible",
        &["Under these rules the puzzle has no solution.", "It cannot be done under this rule."],
    );
    all_read_as(
        "missionaries",
        "unreadable",
        &["Under 11 is impossible.", "Anything below that is impossible."],
    );
}

#[test]
fn the_rower_may_have_a_key_of_his_own() {
    let step =
        |rower, passenger: Option<&str>, from| json!({"rower": rower, "passenger": passenger, "from": from});
    let plan = json!([
        step("Alto", Some("Tenor"), "left bank"),
        step("Alto", None, "right bank"),
        step("Bass", None, "L")
    ]);
    assert_eq!(read("prickly-choir", &plan.to_string()), "Alto Tenor, Alto, Bass");
    let step = json!({"rower": "cannibal", "members": ["cannibal", "missionary"]});
    let found = read("missionaries", &json!([step, step, step]).to_string());
    assert_eq!(found.matches("Cannibal").count(), 3, "{found}");
}

const FIVE_CROSSINGS: &str = "He takes the goat across and returns alone. He takes the wolf across and brings the goat back. \
    He takes the cabbage across.";

#[test]
fn the_last_crossing_may_share_a_sentence_with_the_return() {
    let ending = |words: &str| format!("{FIVE_CROSSINGS} Then he rows back {words}.");
    all_read_as(
        "wolf-goat-cabbage",
        WOLF,
        &[
            &ending("again and last of all he takes the goat"),
            &ending("alone and last he takes the goat over"),
            &ending("empty-handed and makes one last trip with the goat"),
        ],
    );
    none_is_misread(&[
        ending("alone and completes the job with the goat"),
        ending("and reunites the goat with the wolf"),
    ]);
}

#[test]
fn they_are_more_than_the_one_who_was_picked_up() {
    for they in [", and they", ", and both", ", and the pair", ", and the two of them", ". They"] {
        let answer =
            format!("The lad and the nun cross. The lad goes back, picks up the elder{they} cross again.");
        assert_eq!(read("short-candle", &answer), "unreadable", "{answer}");
    }
}

#[test]
fn one_of_a_couple_is_not_the_couple() {
    let plan = |who: &str| format!("1. Couple 1 crosses\n2. {who} comes back\n3. Couple 2 crosses");
    all_read_as(
        "jealous-couples",
        "Husband1 Wife1, Husband1, Husband2 Wife2",
        &[&plan("Couple 1's husband"), &plan("The husband of couple 1")],
    );
    assert_eq!(read("jealous-couples", &plan("Couple 1's gentleman")), "unreadable");
}

#[test]
fn a_bound_on_the_length_is_no_claim() {
    for bound in ["this number", "this minimum", "that total"] {
        let answer = format!(
            "{FIVE_CROSSINGS} He returns alone. He takes the goat across.\n\nGoing below {bound} is impossible."
        );
        assert_eq!(read("wolf-goat-cabbage", &answer), WOLF, "{answer}");
    }
}

#[test]
fn a_plan_that_is_shown_to_miss_the_limit_does_not_undo_the_claim() {
    let answer = "It seems impossible.\n\n1. Lad and Nun cross\n2. Lad returns\n3. Merchant and Elder cross\n4. Nun returns\n\
        5. Lad and Nun cross\n\nSo the 16-minute limit is missed by one minute.";
    assert_eq!(read("short-candle", answer), "unreadable");
}

#[test]
fn a_key_that_is_only_partly_understood_is_declined() {
    all_read_as(
        "wolf-goat-cabbage",
        "unreadable",
        &[
            "Let F, G, C, W = farmer, wolf, goat, cabbage\n\n1. FC\n2. F\n3. FG",
            "F = farmer, W = wolf, C = sheep, K = cabbage\n\n1. FC\n2. F\n3. FW",
            "P = farmer + goat\n\n1. P ->\n2. F <-\n3. FW ->",
        ],
    );
}

#[test]
fn a_way_with_no_crew_goes_on_only_with_the_same_load() {
    let plan =
        |rest: &str| format!("1. Farmer and goat to the island, {rest} the right\n2. Farmer to the island");
    assert_eq!(read("narrow-island", &plan("then on to")), "Farmer Goat, Farmer Goat, Farmer");
    all_read_as(
        "narrow-island",
        "unreadable",
        &[&plan("drop the goat, then on to"), &plan("halfway to"), &plan("on the way to")],
    );
}

#[test]
fn a_named_rower_is_not_added_to_the_count_of_the_family() {
    let step = json!({"rower": "Cannibal1", "missionaries": 0, "cannibals": 2});
    assert_eq!(read("missionaries", &json!([step, step, step]).to_string()), "unreadable");
}
