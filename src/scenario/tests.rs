use super::*;
use crate::base::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::load;

const CAST: &str = r#""Entities": [{"Id": 0, "Name": "Ann", "Type": "adult", "CanRow": true}, {"Id": 1, "Name": "Bob", "Type": "adult"}, {"Name": "Goat", "Count": 2}, {"Name": "Hen", "Count": 3}]"#;
const RAFT: &str = r#""CrossingConstraints": {"RaftCapacity": 2}"#;

fn problems(text: &str) -> Vec<Diagnostic> {
    let diagnostics = Diagnostics::default();
    load::scenario(text, Format::Json, &Overrides::new(), &diagnostics);
    diagnostics.into_sorted()
}

/// `«` and `»` mark the text that the first problem must point at; `CAST` and `RAFT` are filled in.
fn expect(severity: Severity, marked: &str, words: &str) {
    let marked = marked.replace("CAST", CAST).replace("RAFT", RAFT);
    let text = marked.replace(['«', '»'], "");
    let span = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
    let first = problems(&text).into_iter().next().unwrap_or_else(|| panic!("nothing wrong with {marked}"));
    let said = format!("{} {}", first.message, first.help.unwrap_or_default());
    assert_eq!(
        (first.severity, &text[first.span.range()], first.span.range()),
        (severity, &text[span.clone()], span),
        "{marked}: {said}"
    );
    assert!(said.contains(words), "{marked}: {said}");
}

#[test]
fn broken_json_is_traced_to_its_cause() {
    for (marked, words) in [
        (r#"{"Title": «“»Hi”}"#, "curly"),
        ("{\"Title\": \"Hi«”»,\n CAST}", "curly"),
        ("{\"Title\": «\"Hi,»\n CAST}", "no closing quote"),
        (r#"{"Title": "Hi"«» CAST}"#, "comma"),
        (r#"{«'»Title': 1}"#, "double quotes"),
        (r#"{"Title": «True»}"#, "write true"),
        (r#"«{»CAST"#, "never closed"),
        ("«`»``json\n{}\n```", "code fence"),
        ("«»", "empty"),
        ("«[»]", "must be an object"),
    ] {
        expect(Severity::Error, marked, words);
    }
}

#[test]
fn keys_and_values_are_checked() {
    for (marked, words) in [
        (r#"{CAST, RAFT, "rules": [], "«Rules»": []}"#, "repeated"),
        (r#"{CAST, RAFT, "«Rule»": []}"#, "\"Rules\"?"),
        (r#"{CAST, "«CrosingConstraint»": {}}"#, "\"CrossingConstraints\"?"),
        (r#"{CAST, RAFT, "«TimeLimit»": 3}"#, "in \"OtherConstraints\""),
        (r#"{CAST, "CrossingConstraints": {"RaftCapacity": 2, "«BridgeCapacity»": 2}}"#, "same as"),
        (
            r#"{CAST, "CrossingConstraints": {"AllowedRaftConfigurations": "*", "«DisallowedBridgeConfigurations»": "0"}}"#,
            "together",
        ),
        (r#"«{»CAST}"#, "nothing limits"),
        (r#"{CAST, RAFT, "OtherConstraints": {"«TimeLimit»": 3}}"#, "nothing takes time"),
        (r#"{CAST, "CrossingConstraints": {"RaftCapacity": "«n»"}}"#, "nor a parameter"),
        (
            r#"{CAST, "Parameters": {"n": 1}, "CrossingConstraints": {"RaftCapacity": «"n - 1"»}}"#,
            "comes to 0",
        ),
        (r#"{RAFT, "Entities": [{"Name": "A", "Weight": «"1,5"»}]}"#, "point for decimals"),
        (r#"{RAFT, "Entities": [{"Name": "A", "Count": «100001»}]}"#, "100,000"),
        (r#"{RAFT, "Entities": [{"Name": "A", "Count": 2, "«Id»": 1}]}"#, "together"),
        (
            r#"{RAFT, "Entities": [{"Name": "A", "Count": 11}, {"Name": «"A1"», "Count": 1}]}"#,
            "\"A11\" is used twice",
        ),
        (r#"{RAFT, "Entities": [{"Name": "A", "To": «"right"»}]}"#, "\"Right\"?"),
        (r#"{RAFT, "Entities": [{"Name": "A", "Eats": ["«B»"]}]}"#, "nobody is called"),
        (r#"{RAFT, "Entities": [{"Name": "A", "StartsFromRightBank": 1, "«From»": "Left"}]}"#, "together"),
        (r#"{CAST, RAFT, "Places": «[»"a"]}"#, "2 to 16"),
        (r#"{CAST, RAFT, "Routes": [«[»"Left", "Left"]]}"#, "different"),
    ] {
        expect(Severity::Error, marked, words);
    }
}

#[test]
fn faults_inside_strings_are_pointed_at_exactly() {
    let pattern = |text: &str| {
        format!(r#"{{CAST, RAFT, "BanksConstraints": {{"DisallowedBankConfigurations": "{text}"}}}}"#)
    };
    let condition = |text: &str| format!(r#"{{RAFT, "Entities": [{{"Name": "A", "CanRow": "{text}"}}]}}"#);
    let rule = |text: &str| {
        format!(r#"{{CAST, RAFT, "Parameters": {{"Ann": 1}}, "Rules": [{{"Never": "{text}"}}]}}"#)
    };
    for (marked, words) in [
        (pattern("0 1 ; 0 «7»"), "the ids are 0 and 1"),
        (pattern(r"0\t\u0031 ; \u2026 «0»"), "after \"...\""),
        (pattern("0 (1 | «0»)"), "twice"),
        (pattern("2 x «adlut»"), "\"adult\"?"),
        (pattern("0 «adult»"), "never both"),
        (condition("if %CrossingIndex% mod «(add(1, -1))» in {1}"), "mod 0"),
        (condition("%CrossingIndex% in {«5 .. 2»}"), "backwards"),
        (condition("1 in {«add(%CrossingIndex%, 1) .. %CrossingIndex%»}"), "backwards"),
        (condition("«yes»"), "true, false"),
        (rule("Goat and «Hne»"), "\"Hen\"?"),
        (rule("«Goat3»"), "has 2 members"),
        (rule("1 <= Goat «<=» 2"), "chained"),
        (rule("Goat «=» 2"), "=="),
        (rule("«Ann» and Goat"), "both"),
        (rule("Goat[i] and «Hen[i]»"), "equally large"),
        (rule("«Bob[i]»"), "not a family"),
        (rule("sum(«money») > 1"), "nobody has"),
        (rule("«1kg»"), "quotes"),
        (rule("«4000000000 * 4000000000 * Goat > 1»"), "64 bits"),
        (rule(&format!("{}«»{}", "(".repeat(65), "(".repeat(9_000))), "64 deep"),
        (rule(&format!("{}«»{}1", "Goat + ".repeat(10_000), "Goat + ".repeat(90_000))), "10,000 terms"),
    ] {
        expect(Severity::Error, &marked, words);
    }
    expect(Severity::Error, &format!("{}«[»{}", "[".repeat(64), "]".repeat(65)), "64 deep");
}

#[test]
fn a_slip_that_would_make_another_puzzle_is_an_error() {
    let cast = |entities: &str, rest: &str| {
        format!(r#"{{RAFT, "Entities": [{{"Name": "A", "CanRow": 1{entities}}}]{rest}}}"#)
    };
    for (marked, words) in [
        (cast(r#", "«MaxTrip»": 1"#, ""), "\"MaxTrips\"?"),
        (cast(r#", "«Minutes»": 1"#, ""), "\"Time\"?"),
        (cast(r#", "«Colour»": "red""#, ""), "start it with _"),
        (cast(r#", "«Seats»": 2"#, ""), "to take two seats"),
        (cast(r#", "MaxTrips": "«few»""#, ""), "nor a parameter"),
        (cast(r#", "Type": «true»"#, ""), "must be a string"),
        (cast("", r#", "«Constraints»": []"#), "\"Rules\"?"),
        (cast("", r#", "«CrossingLimit»": 3"#), "in \"OtherConstraints\""),
        (cast("", r#", "Rafts": «"Canoe"»"#), "must be an object"),
        (cast("", r#", "Counters": {"c": {"Max": 1, "«Nxet»": 1}}"#), "\"Next\"?"),
        (cast(r#", "Type": "«Dogs»"}, {"Name": "B", "Type": "dog""#, r#", "Rules": [{"Never": "dog > 1"}]"#), "\"dog\"?"),
        (cast(r#", "Type": "«canibal»"}, {"Name": "B", "Type": "cannibal", "Eats": "cannibal""#, ""), "\"cannibal\"?"),
        (cast(r#", "Values": {"worth": 1}}, {"Name": "B", "Values": {"«wroth»": 1}"#, r#", "Maximize": "sum(worth)""#), "\"worth\"?"),
        (cast(r#", "Time": 1}, {"Name": «"B"», "CanRow": 1"#, ""), "no \"Time\""),
        (cast(r#", "Time": 1}, {"Name": «"B"», "Count": 2, "CanRow": 1, "Time": [1, null]"#, ""), "\"B2\" can row"),
        (cast(r#", "Weight": 1}, {"Name": «"B"»"#, r#", "Rules": [{"Never": "most(Weight) > 3"}]"#), "no \"Weight\""),
        (cast(r#"}, {"Name": "B", "From": «"Right"»"#, ""), "where must it end"),
        (cast(r#", "Count": 2, "From": «"Right"», "To": ["Left", null]"#, ""), "where must it end"),
        (cast("", r#", "EndWhen": «"all < 5"»"#), "already holds"),
        (cast("", r#", "Counters": {"c": {"Start": 3, "Max": 3, "Next": "c - 1"}}, "Maximize": «"c"»"#), "at its highest"),
        (cast("", r#", "Minimize": «"time"»"#), "nothing takes time"),
        (r#"{CAST, "CrossingConstraints": {"Duration": 1, "«CrossingDurationsOfConfigurations»": "1 : *"}}"#.into(), "together"),
        (r#"{"Entities": [{"Name": "A", "«Time»": 2}], "CrossingConstraints": {"Duration": "all"}}"#.into(), "does not read"),
        (r#"{"Entities": [{"Name": "A", "Weight": «0»}], "CrossingConstraints": {"RaftMaxLoad": 1}}"#.into(), "above 0"),
    ] {
        expect(Severity::Error, &marked, words);
    }
}

#[test]
fn notes_and_what_only_looks_like_a_slip_pass_in_silence() {
    let text = r#"{"Comment": 1, "Comment": 2, "author": "me", "_level": {}, "$id": 1, "BanksConstraints": [],
        "Parameters": {"_why": "words"}, "CrossingConstraints": {"RaftCapacity": 2, "Note": ""},
        "Entities": [{"Name": "A", "CanRow": 1, "Time": 1, "Type": "team1", "Weight": 0, "Tags": []},
            {"Name": "B", "Type": "team2", "Weight": 1}, {"Name": "C", "Type": "cat"}, {"Name": "D", "Type": "rat"}],
        "Rules": [{"Never": "team1 + cat + sum(Weight, B) > 3"}]}"#;
    assert_eq!(problems(text), []);
}

#[test]
fn a_parameter_that_nothing_reads_cannot_be_set() {
    let (text, diagnostics) =
        (format!(r#"{{{CAST}, {RAFT}, "Parameters": {{"n": 2}}}}"#), Diagnostics::default());
    assert!(read(&text, &Overrides::from([("n".into(), 2)]), &diagnostics).is_some());
    assert!(read(&text, &Overrides::from([("n".into(), 3)]), &diagnostics).is_none());
    assert!(diagnostics.into_sorted()[0].message.contains("nothing reads the parameter"));
}

#[test]
fn doubtful_puzzles_are_warned_of() {
    for (marked, words) in [
        (r#"{CAST, "CrossingConstraints": {"RaftCapacity": «7»}}"#, "trivial"),
        (r#"{CAST, "CrossingConstraints": {"RaftCapacity": «1»}}"#, "one seat"),
        (
            r#"{RAFT, "«Entities»": [{"Name": "A"}, {"Name": "B", "CanRow": "%CrossingIndex% in {2}"}]}"#,
            "first crossing",
        ),
        (r#"{CAST, RAFT, "Rules": [{"Never": "«all > 6»"}]}"#, "the start breaks"),
        (r#"{CAST, RAFT, "Rules": [{"Where": "Right", "Never": "«all > 6»"}]}"#, "the goal breaks"),
        (
            r#"{CAST, RAFT, "BanksConstraints": {"DisallowedBankConfigurations": "«3 x adult»"}}"#,
            "never match",
        ),
        (
            r#"{CAST, "CrossingConstraints": {"«CrossingDurationsOfConfigurations»": ["1 : 0 *"]}}"#,
            "no duration",
        ),
        (r#"{RAFT, "Entities": [{"Name": "A", "Count": 3, "CanRow": 1, "«Weight»": 3}]}"#, "nothing uses"),
        (
            r#"{"CrossingConstraints": {"RaftMaxLoad": 5}, "Entities": [{"Name": "A", "Count": 2, "CanRow": 1, "Weight": 2}, {"Name": «"B"», "Weight": 4}]}"#,
            "B fits no crew",
        ),
    ] {
        expect(Severity::Warning, marked, words);
    }
}

#[test]
fn one_pass_reports_every_fault() {
    let text = format!(
        r#"{{{CAST}, {RAFT}, "BanksConstraints": {{"DisallowedBankConfigurations": "8 ; 9"}}, "Rules": [{{"Never": "X or Y"}}], "Minimize": 3}}"#
    );
    assert_eq!(
        problems(&text).iter().map(|problem| &text[problem.span.range()]).collect::<Vec<_>>(),
        ["8", "9", "X", "Y", "3"]
    );
}

#[test]
fn the_state_keeps_only_as_many_phases_as_the_conditions_need() {
    let phases = |condition: &str| {
        let text = format!(
            r#"{{{RAFT}, "Entities": [{{"Name": "A", "CanRow": "{condition}"}}], "OtherConstraints": {{"NightMode": "%CrossingIndex% mod 7 in {{1}}"}}}}"#
        );
        read(&text, &Overrides::new(), &Diagnostics::default()).unwrap().game.cycle.phases()
    };
    assert_eq!(phases("true"), 1);
    assert_eq!(phases("%CrossingIndex% mod 4 in {0, 3}"), 4);
    assert_eq!(phases("%CrossingIndex% not in {1..4}"), 5);
    assert!(phases("%CrossingIndex% mod add(%CrossingIndex% mod 2, 2) in {0}") >= 1 << 32);
}
