use crate::base::diagnostic::{Diagnostic, Location};
use crate::load::{Language, check};

const PUZZLE: &str = r#"{
  "Parameters": {"seats": 2},
  "Places": ["Left", "Far \"side\""],
  "Entities": [
    {"Name": "Shepherd", "Type": "adult", "CanRow": true, "Values": {"money": 1}},
    {"Name": "O'Neil \"Jr\"", "Type": "adult", "To": "Far \"side\""},
    {"Name": "Dog", "Type": "beast", "Eats": ["O'Neil \"Jr\""]},
    {"Name": "Wolf", "Type": "beast"},
    {"Name": "Goat", "Count": 2}
  ],
  "Rafts": [{"Name": "Canoe", "Capacity": "seats"}],
  "Counters": {"tired": {"Of": "Shepherd", "Max": 9}},
  "BanksConstraints": {"DisallowedBankConfigurations": "2 x adult"},
  "Rules": [{"Where": "raft", "Never": "RULE"}]
}"#;

fn problems(text: &str) -> Vec<Diagnostic> {
    check(text, Language::of(text, "file"), &Default::default()).diagnostics
}

/// The text after its first fix, which must have removed its diagnostic.
#[track_caller]
fn fixed(text: &str) -> String {
    let before = problems(text);
    let problem = before.iter().find(|problem| problem.fix.is_some()).unwrap_or_else(|| panic!("{before:?}"));
    let (fix, mut text) = (problem.fix.as_ref().unwrap(), text.to_owned());
    text.replace_range(fix.span.range(), &fix.text);
    assert!(problems(&text).iter().all(|left| left.message != problem.message), "{text}");
    text
}

#[test]
fn a_fix_undoes_a_slip_in_a_key_or_a_string() {
    let puzzle = PUZZLE.replace("RULE", "Dog and Wolf");
    for (right, wrong) in [
        ("\"CanRow", "\"CanRw"),
        ("\"Counters", "\"Countrs"),
        (r#""To": "Far \"side"#, r#""To": "Far \"sde"#),
        ("[\"O'Neil", "[\"O'Niel"),
        ("\"Of\": \"Shepherd", "\"Of\": \"Shepard"),
        ("x adult", "x adlut"),
        (": \"seats", ": \"seets"),
        ("\"raft\"", "\"rafd\""),
        ("\"Shepherd\", \"Type\": \"adult", "\"Shepherd\", \"Type\": \"Adults"),
        ("\"beast\"},", "\"beast\"}"),
    ] {
        assert_eq!(fixed(&puzzle.replace(right, wrong)), puzzle);
    }
}

#[test]
fn a_fix_makes_a_note_of_a_key_or_moves_it_to_its_section() {
    for (typed, meant) in [
        (r#"{CAST, "Level": 3}"#, r#"{CAST, "_Level": 3}"#),
        (r#"{CAST, "CrossingLimit": 3}"#, "{\n  \"OtherConstraints\": {\"CrossingLimit\": 3},CAST}"),
        (
            r#"{"CrossingLimit": 3, "OtherConstraints": null, CAST}"#,
            r#"{"OtherConstraints": {"CrossingLimit": 3}, CAST}"#,
        ),
        (
            r#"{CAST, "OtherConstraints": {"Title": "A"}}"#,
            "{\n  \"Title\": \"A\",CAST, \"OtherConstraints\": {}}",
        ),
    ] {
        let cast =
            r#""Entities": [{"Name": "A", "CanRow": true}], "CrossingConstraints": {"RaftCapacity": 1}"#;
        assert_eq!(fixed(&typed.replace("CAST", cast)), meant.replace("CAST", cast));
    }
}

#[track_caller]
fn means(key: &str, typed: &str, meant: &str) {
    let with = |rule| PUZZLE.replace("Never", key).replace("RULE", rule);
    assert_eq!(fixed(&with(typed)), with(meant));
}

#[test]
fn a_fix_spells_a_name_as_an_expression_must() {
    for (typed, meant) in [
        ("Dog and Wlof", "Dog and Wolf"),
        ("'Wlof'", "Wolf"),
        (r#"'ONeil \"Jr\"'"#, r#"'O''Neil \"Jr\"'"#),
        ("Gaot[i]", "Goat[i]"),
        ("sum(mony, Goat[i])", "sum(money, Goat[i])"),
        ("sum(money, Gaot[i])", "sum(money, Goat[i])"),
        ("mx(Dog, Wolf)", "max(Dog, Wolf)"),
        ("at(crw, Dog)", "at(crew, Dog)"),
        ("to('Far side\\\"')", r#"to('Far \"side\"')"#),
        ("by(Cano)", "by(Canoe)"),
    ] {
        means("Never", typed, meant);
    }
}

#[test]
fn a_fix_mends_a_slip_in_a_model() {
    let model = include_str!("../../scenarios/lamps.tb");
    assert_eq!(fixed(&model.replacen("\nBoard", "\nBord", 1)), model);
}

#[test]
fn everyday_words_get_the_expression_that_was_meant() {
    for (typed, meant) in [
        ("Dog is left alone with Wolf", "Dog alone with Wolf"),
        ("the dog is alone with a goat", "Dog alone with Goat"),
        ("The dog is without the shepherd when the wolf is there", "(Dog without Shepherd) and Wolf"),
        ("Dog with Wolf or Goat without Shepherd", "(Dog with Wolf) or (Goat without Shepherd)"),
        ("Dog with Wolf or Goat", "Dog with (Wolf or Goat)"),
        ("Dog with Wolf unless Shepherd", "Dog with Wolf without Shepherd"),
        ("Dog && !(Wolf || Goat = 2)", "Dog and not (Wolf or Goat == 2)"),
        ("Dog AND if(Wolf, 1, 0)", "Dog and if(Wolf, 1, 0)"),
    ] {
        means("Never", typed, meant);
    }
}

#[test]
fn if_then_asks_for_the_same_under_never_and_always() {
    for typed in ["if Dog then Shepherd", "Dog implies Shepherd"] {
        means("Never", typed, "Dog and not Shepherd");
        means("Always", typed, "not Dog or Shepherd");
    }
}

#[test]
fn a_scenarios_own_name_is_no_everyday_word() {
    let with = |rule| PUZZLE.replace("Wolf", "with").replace("RULE", rule);
    assert_eq!(fixed(&with("Dog && with")), with("Dog and with"));
}

#[test]
fn an_unfinished_line_is_blamed_and_not_the_next() {
    let puzzle = PUZZLE.replace("RULE", "Dog");
    for (line, unfinished, words) in [
        (2, r#"  "Parameters": {"seats": 2}"#, "comma"),
        (2, r#"  "Parameters": {"seats": 2,"#, "never closed"),
        (2, r#"  "Parameters""#, "no colon"),
        (2, r#"  "Parameters":"#, "no value"),
        (2, r#"  "Param"#, "no closing quote"),
        (3, r#"  "Places": ["Left", "Right","#, "never closed"),
        (3, r#"  "Places": ["Left""#, "never closed"),
        (4, r#"  "Entities":"#, "no ["),
        (8, r#"    {"Name": "Wolf"}"#, "comma"),
        (8, r#"    {"Name": "Wolf","#, "never closed"),
        (8, r#"    {"Name": "Wolf""#, "never closed"),
        (8, r#"    {"Name": "Wolf"#, "no closing quote"),
        (8, r#"    {"Name":"#, "never closed"),
        (8, r#"    {"Name": "Wolf", "Eats": ["Goat"},"#, "never closed"),
        (9, r#"    {"Name": "Goat""#, "never closed"),
    ] {
        let mut lines: Vec<&str> = puzzle.lines().collect();
        lines[line - 1] = unfinished;
        let text = lines.join("\n");
        let first = &problems(&text)[0];
        assert_eq!(Location::of(&text, first.span.start).line, line, "{unfinished}: {first:?}");
        assert!(first.message.contains(words), "{unfinished}: {first:?}");
    }
}
