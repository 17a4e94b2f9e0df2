//! The manual's examples are run, and its claims about them checked.

use std::process::Command;

use crate::{json, run};

fn pages() -> Vec<String> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .flatten()
        .map(|file| file.path())
        .chain([root.join("README.md")]);
    files.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

/// Each block in a language, with the paragraph after it.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<(&'a str, &'a str)> {
    let block = |rest: &'a str| {
        rest.split_once("```")
            .map(|(code, after)| (code, after.trim_start().split("\n\n").next().unwrap_or_default()))
    };
    page.split(&format!("```{language}\n")).skip(1).filter_map(block).collect()
}

#[test]
fn every_example_puzzle_has_the_answer_that_follows_it() {
    let pages = pages();
    let examples: Vec<_> = pages
        .iter()
        .flat_map(|page| [blocks(page, "json"), blocks(page, "river"), blocks(page, "sabr")].concat())
        .collect();
    assert!(examples.len() >= 7);
    for (text, after) in examples {
        let reply = json("solve", text);
        let claim = match (reply["crossings"].as_u64(), reply["stages"].as_u64()) {
            (Some(crossings), _) => format!("{crossings} crossings"),
            (_, Some(stages)) => format!("{stages} stages"),
            _ if reply["status"] == "unsolvable" => "No solution".into(),
            _ => panic!("{reply}"),
        };
        assert!(after.contains(&claim), "{claim}\n{text}{after}");
    }
}

#[test]
fn the_reference_names_every_key() {
    let reference = concat!(include_str!("../../docs/format.md"), include_str!("../../docs/wider-game.md"));
    let schema = run("schema", "").out;
    let keys = schema.lines().filter_map(|line| line.trim().strip_suffix("\": {")?.strip_prefix('"'));
    for key in keys.filter(|key| key.starts_with(char::is_uppercase) && !key.contains("Bridge")) {
        assert!(reference.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
#[cfg(unix)]
fn the_benchmark_page_runs_from_top_to_bottom() {
    let (page, folder) = (include_str!("../../docs/benchmark.md"), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("ask.py"), blocks(page, "python")[0].0).unwrap();
    let mut script: String = blocks(page, "sh").iter().map(|block| block.0).collect();
    let mut printed: String = blocks(page, "text").iter().map(|block| block.0).collect();
    // The tests must pass with Rust alone. Without Python, only the page's check of the set can run.
    if Command::new("python3").arg("--version").output().is_err() {
        script = script
            .lines()
            .filter(|line| !line.contains("ask.py") && !line.contains("replies"))
            .collect::<Vec<_>>()
            .join("\n");
        printed = blocks(page, "text")[0].0.into();
    }
    let ran = in_shell(&script, folder.path());
    assert_eq!((ran.code, ran.out), (0, printed), "{}", ran.err);
}

/// Whether the printed lines are the shown ones, among which `...` stands for any lines.
fn is_as_shown(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| is_as_shown(rest, &printed[skipped..])),
        ([line, rest @ ..], [first, more @ ..]) => {
            line.trim_end() == first.trim_end() && is_as_shown(rest, more)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// The commands of a page run in order, in a folder of their own.
#[test]
#[cfg(unix)]
fn every_command_prints_what_is_shown_beside_it() {
    let mut count = 0;
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        for (block, _) in blocks(&page, "console") {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = in_shell(&format!("exec 2>&1; {command}"), folder.path()).out;
                let [shown, lines] =
                    [shown, &printed].map(|text| text.trim_end().lines().collect::<Vec<_>>());
                assert!(is_as_shown(&shown, &lines), "$ {command}\n{printed}");
                count += 1;
            }
        }
    }
    assert!(count > 20);
}

#[cfg(unix)]
fn in_shell(script: &str, folder: &std::path::Path) -> crate::Ran {
    let programs = std::path::Path::new(crate::BINARY).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());
    crate::feed(Command::new("sh").args(["-ec", script]).env("PATH", path).current_dir(folder), "")
}
