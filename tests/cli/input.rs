//! Files as people save them, and files that nobody should.

use riverx_tui::internals::{Budget, Content, LIBRARY, Language, Stages, check, solve, solve_model};

use crate::common::{Dice, built_in};
use crate::{json, run};

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (file, field, answer) in [("fox-goose-grain.json", "crossings", 7), ("lamps.tb", "stages", 6)] {
        let text = built_in(file);
        let wide =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
            wide(&format!("\u{feff}{text}"), u16::to_le_bytes),
        ] {
            assert_eq!(json("solve", bytes)[field], answer, "{file}");
        }
    }
}

#[test]
fn loose_spelling_changes_nothing() {
    let text = r#"{ /* the cast */ "entities": [
        {"ID": "0", "NAME": "किसान", "canrow": "True", "Weight": null, "Guard": 0,},
        {"Id": 1, "Name": "狼", "Type": "", "CanRow": 0}, {"Id": 2.0, "Name": "Коза"}, {"Id": 3, "Name": "O'Chou"}, // last
      ], "CrossingConstraints": {"RaftCapacity": " 2 ", "AllowedRaftConfigurations": null},
      "BanksConstraints": {"DisallowedBankConfigurations": "1 2!0…;"}, "OtherConstraints": "",
      "Rules": [{"never": "Коза and'O''Chou'and not(किसान)", "where": "LAND"}]}"#;
    let reply = json("solve", text);
    assert_eq!(
        (&reply["crossings"], reply["diagnostics"].as_array().unwrap().len()),
        (&7.into(), 0),
        "{reply}"
    );
}

#[test]
fn control_characters_are_never_printed() {
    let text = built_in("wolf-goat-cabbage.json").replace("Goat", "G\\u001b[2J\u{9b}\u{202e}oat");
    for (arguments, text) in [
        ("solve -", text.clone()),
        ("solve - --json", text.clone()),
        ("analyze -", text.clone()),
        ("export - --to dot", text.clone()),
        ("check -", text.replacen("oat\"]", "\"]", 1)),
    ] {
        let ran = run(arguments, text);
        assert!(!(ran.out + &ran.err).contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_gigabyte_input_past_a_limit_is_refused_in_a_few_lines() {
    let scenario = |rest: &str| {
        format!(
            r#"{{"Entities": [{{"Id": 0, "Name": "A"}}], "CrossingConstraints": {{"RaftCapacity": 2}}, {rest}}}"#
        )
    };
    let rule = |text: String| scenario(&format!(r#""Rules": [{{"Never": "{text}"}}]"#));
    let bindings = "DesObj O { a }".repeat(20_000) + &"Req O { 0 }".repeat(20_000);
    for (text, cause) in [
        (" ".repeat(5 << 20), "4 MiB"),
        (format!("{{\"Title\": {}", "[".repeat(1 << 20)), "64 deep"),
        (rule("A + ".repeat(100_000) + "A"), "10,000 terms"),
        (rule("not ".repeat(100_000) + "A"), "64 deep"),
        (rule("A * 9223372036854775807 + A".into()), "64 bits"),
        (scenario(r#""Parameters": {"n": 1e400}"#), "64 bits"),
        (
            scenario(&format!(
                r#""Places": {:?}"#,
                (0..17).map(|place| place.to_string()).collect::<Vec<_>>()
            )),
            "16 places",
        ),
        (
            scenario(&format!(
                r#""BanksConstraints": {{"DisallowedBankConfigurations": "{}"}}"#,
                "0;".repeat(2_000_000)
            )),
            "2,000,000",
        ),
        (format!("Sym {{ 0 }} Board {{ a }} {bindings}"), "2,000,000"),
    ] {
        let script = format!("ulimit -v 1048576; exec '{}' solve", crate::BINARY);
        let ran = crate::feed(std::process::Command::new("sh").args(["-c", &script]), text);
        assert!(
            ran.code == 2 && ran.err.contains(cause) && ran.err.len() < 1_200,
            "{cause}: {:.1500}",
            ran.err
        );
    }
}

#[test]
fn mangled_files_give_an_answer_or_a_placed_diagnostic() {
    const SCRAPS: [&str; 16] = [
        "\"",
        "\\",
        "\\u00",
        "\\ud83d",
        "{",
        "]",
        ",",
        "-",
        "0",
        "99999999999999999999",
        "1e-9",
        "…",
        "狼",
        "[i]",
        "/*",
        "#(",
    ];
    let budget = Budget { timeout: Some(std::time::Duration::from_millis(20)), ..Budget::default() };
    for seed in 0..4_000 {
        let mut dice = Dice::new(seed);
        let mut text = dice.pick(LIBRARY).text.to_owned();
        for _ in 0..dice.within(1..=3) {
            let start = text.floor_char_boundary(dice.below(text.len()));
            let end = text.floor_char_boundary(start + dice.below(4));
            text.replace_range(start..end, if dice.chance(70) { dice.pick(&SCRAPS) } else { "" });
        }
        let checked = check(&text, Language::of(&text, ""), &Default::default());
        checked
            .diagnostics
            .iter()
            .for_each(|found| assert!(text.get(found.span.range()).is_some(), "{found:?}\n{text}"));
        match checked.content {
            Some(Content::Puzzle(scenario)) => {
                drop(solve(&scenario.game, Default::default(), &budget.restarted()))
            }
            Some(Content::Model(model)) => drop(solve_model(&model, Stages::Least, &budget.restarted())),
            None => assert!(!checked.diagnostics.is_empty(), "{text}"),
        }
    }
}
