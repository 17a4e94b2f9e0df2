//! The manual's examples are run, and its claims about them checked. `tests/workbench/manual.rs` presses its keys.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::manual::{FOR_DEVELOPERS, Page, pages, spans};
use crate::{json, run};

/// A block in a new language needs a test here. Only a grammar cannot be run.
#[test]
fn every_example_is_of_a_kind_that_is_tested() {
    let kinds = ["river", "json", "sabr", "console", "python", "sh", "answer", "ebnf"];
    for page in pages() {
        for block in page.blocks() {
            assert!(kinds.contains(&block.language), "{}", block.code);
        }
    }
}

#[test]
fn every_example_puzzle_has_the_answer_that_follows_it() {
    let pages = pages();
    let blocks = pages.iter().flat_map(Page::blocks);
    let examples: Vec<_> =
        blocks.filter(|block| ["json", "river", "sabr"].contains(&block.language)).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let reply = json("solve", example.code);
        let mut claims = vec![match (reply["crossings"].as_u64(), reply["stages"].as_u64()) {
            (Some(crossings), _) => format!(" {crossings} crossings"),
            (_, Some(stages)) => format!(" {stages} stages"),
            _ if reply["status"] == "unsolvable" => "No solution".into(),
            _ => panic!("{reply}"),
        }];
        claims.extend(reply["time"].as_u64().map(|time| format!(" {time} minutes")));
        claims.extend(reply["score"].as_u64().map(|score| format!(" of {score} ")));
        for claim in claims {
            assert!(example.after.contains(&claim), "{claim}\n{}{}", example.code, example.after);
        }
    }
}

/// The puzzle of the reference's table, with these lines added to it or in place of its own.
fn puzzle_with(lines: &[&str]) -> String {
    let usual = ["cast: farmer, wolf, goat, 3 sheep", "rowers: farmer", "seats: 2"];
    let is_given = |own: &str| lines.iter().any(|line| line.split(':').next() == own.split(':').next());
    let all: Vec<_> = usual.into_iter().filter(|own| !is_given(own)).chain(lines.iter().copied()).collect();
    all.join("\n")
}

#[test]
fn each_line_of_the_reference_converts_to_the_key_beside_it() {
    for row in Page::read("docs/scenarios.md").table("Line") {
        let converted = run("export - --to json", puzzle_with(&spans(&row[0]).collect::<Vec<_>>()));
        assert_eq!(converted.code, 0, "{}\n{}", row[0], converted.err);
        for key in spans(&row[2]).filter(|span| span.chars().all(char::is_alphabetic)) {
            assert!(converted.out.contains(key), "{key}\n{}", converted.out);
        }
    }
}

#[test]
fn the_rules_and_raft_lines_of_the_reference_are_valid() {
    let page = Page::read("docs/scenarios.md");
    let firsts = |heading| page.table(heading).into_iter().map(|row| row[0].clone()).collect::<String>();
    let setting = "cast: A, B, goat, wolf, 2 wives, 2 sheep\nrowers: all\nseats: 2\nplaces: Left, Island, Right\n\
                   routes: all\nweights: all 1\ntimes: all 1\nvalue price: all 1";
    for (heading, key) in [("Phrase", "never"), ("Term", "never"), ("In a `raft` line", "raft Canoe")] {
        for value in spans(&firsts(heading)).filter(|&span| span != "outnumbers") {
            let checked = run("check -", format!("{setting}\n{key}: {value}"));
            assert_eq!(checked.code, 0, "{}", checked.err);
        }
    }
}

#[test]
fn the_reference_names_every_key() {
    let reference = Page::read("docs/scenarios.md").text;
    let schema = run("schema", "").out;
    let keys = schema.lines().filter_map(|line| line.trim().strip_suffix("\": {")?.strip_prefix('"'));
    for key in keys.filter(|key| key.starts_with(char::is_uppercase) && !key.contains("Bridge")) {
        assert!(reference.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn every_example_of_an_answer_is_read() {
    let page = Page::read("docs/answers.md");
    let forms = page.table("Form");
    for answer in forms.iter().flat_map(|row| spans(&row[1])).chain(page.code_in("answer")) {
        let is_read = |puzzle| {
            let reply = json(&format!("verify {puzzle} -"), answer);
            reply["status"] != "invalid" && reply["code"] != "unknown_name"
        };
        assert!(
            ["wolf-goat-cabbage", "missionaries", "bridge-and-torch", "canoe-and-barge", "stay-in-the-boat"]
                .into_iter()
                .any(is_read),
            "{answer}"
        );
    }
}

/// Adds the keys of a reply at every depth, but for names that come from the puzzle.
fn add_fields(value: &Value, fields: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_fields(item, fields)),
        Value::Object(object) => {
            for (key, inner) in object {
                fields.insert(key.clone());
                if !["scenario", "parameters", "position", "nearest"].contains(&key.as_str()) {
                    add_fields(inner, fields);
                }
            }
        }
        _ => {}
    }
}

#[test]
fn the_manual_names_every_field_of_a_reply() {
    let manual: String = pages().iter().map(Page::prose).collect();
    let named: BTreeSet<_> = spans(&manual)
        .flat_map(|span| span.split(|letter: char| !letter.is_alphabetic() && letter != '_'))
        .collect();
    for (command, input) in [
        ("solve wolf-goat-cabbage --trace", ""),
        ("solve canoe-and-barge", ""),
        ("solve four-couples", ""),
        ("solve lamps", ""),
        ("check -", "caste: goat"),
        ("describe herd", ""),
        ("verify wolf-goat-cabbage -", "Farmer, Wolf"),
        ("mark wolf-goat-cabbage -", r#"{"id": "a", "answer": "impossible", "name": "Ann"}"#),
        ("analyze wolf-goat-cabbage", ""),
        ("plans wolf-goat-cabbage", ""),
        ("options wolf-goat-cabbage", ""),
        ("explain four-couples", ""),
        ("walk wolf-goat-cabbage --trials 10", ""),
        ("sweep missionaries --set n=3..4", ""),
        ("generate --entities 4", ""),
        ("list", ""),
    ] {
        let mut fields = BTreeSet::new();
        add_fields(&json(command, input), &mut fields);
        fields.retain(|field| !named.contains(field.as_str()));
        assert!(fields.is_empty(), "{command}: {fields:?}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages().into_iter().chain(FOR_DEVELOPERS.map(Page::read)).chain([Page::read("CHANGELOG.md")])
    {
        let prose = page.prose();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            assert!(path.exists(), "{link}");
            let target = Page::read(path).prose();
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(heading.is_empty() || headings.any(|line| anchor(line) == heading), "{link}");
        }
    }
}

#[cfg(unix)]
mod commands {
    use std::path::Path;
    use std::process::Command;

    use super::*;

    /// What a command prints, with its errors.
    fn in_shell(command: &str, folder: &Path) -> crate::Ran {
        let programs = Path::new(crate::BINARY).parent().unwrap().display();
        let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
        let script = format!("exec 2>&1; {command}");
        crate::feed(Command::new("sh").args(["-ec", &script]).env("PATH", path).current_dir(folder), "")
    }

    /// Whether the printed lines are the shown ones, among which `...` stands for any lines.
    fn is_as_shown(shown: &[&str], printed: &[&str]) -> bool {
        match (shown, printed) {
            (["...", rest @ ..], _) => {
                (0..=printed.len()).any(|skipped| is_as_shown(rest, &printed[skipped..]))
            }
            ([line, rest @ ..], [first, more @ ..]) => {
                line.trim_end() == first.trim_end() && is_as_shown(rest, more)
            }
            _ => shown.is_empty() && printed.is_empty(),
        }
    }

    /// The commands of a page run in order, in a folder of their own, where the page's Python is `ask.py`. Those
    /// that are shown with no output come last, and must succeed.
    #[test]
    fn every_command_prints_what_is_shown_beside_it() {
        // The tests must pass with Rust alone.
        let has_python = Command::new("python3").arg("--version").output().is_ok();
        let mut count = 0;
        for page in pages() {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("ask.py"), page.code_in("python").concat()).unwrap();
            for block in
                page.code_in("console").iter().filter(|block| has_python || !block.contains("python3"))
            {
                for example in format!("\n{block}").split("\n$ ").skip(1) {
                    let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                    let printed = in_shell(command, folder.path()).out;
                    let [shown, lines] =
                        [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
                    assert!(is_as_shown(&shown, &lines), "$ {command}\n{printed}");
                    count += 1;
                }
            }
            // With no terminal, a command that opens the workbench gets as far as to ask for one.
            let (prose, script) = (page.prose(), page.code_in("sh").concat());
            for command in spans(&prose).chain(script.lines()).filter(|line| line.starts_with("riverx-tui "))
            {
                let ran = in_shell(&command.replace('\n', " "), folder.path());
                assert!(ran.code == 0 || ran.out.contains("needs a terminal"), "{command}\n{}", ran.out);
                count += 1;
            }
        }
        assert!(count > 25);
    }
}
