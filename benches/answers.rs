//! Marking a stream of long replies, and reading long answers.
//!
//! `mark --jsonl` gets ten times as many replies in its second run: the rate and the peak memory should stay as they
//! are. Each awkward text is read at 1 MiB and at 8 MiB: a ratio near 8 shows that the time is in line with the length.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use riverx_tui::internals::{Budget, Verifier};
use serde_json::{Value, json};

const BINARY: &str = env!("CARGO_BIN_EXE_riverx-tui");

/// A name, and what stands before the part that is repeated.
const TEXTS: [(&str, &str, &str); 7] = [
    ("prose", "", "The farmer wonders. <think>Is it the goat?</think> moves = 3. "),
    ("plain steps", "", "- **Take** the goat across.\n- Bring the goat back.\n"),
    ("crew lines", "", "Farmer, Goat -> Right\nFarmer, Goat -> Left\n"),
    ("unknown names", "Farmer\n", "Farmer, Tigerish\n"),
    ("lists", "", "[\"Farmer\", \"Goat\"],\n"),
    ("table", "| Who | Time |\n|---|---|\n", "| Farmer, Goat | 3 |\n"),
    ("positions", "", "Farmer Wolf Goat Cabbage |\nWolf Cabbage | Farmer Goat\n"),
];

fn reading(lead: &str, part: &str, mib: usize) -> Duration {
    let scenario = common::scenario(common::built_in("wolf-goat-cabbage.json"));
    let text = lead.to_owned() + &part.repeat(((mib << 20) - lead.len()) / part.len());
    let started = Instant::now();
    std::hint::black_box(Verifier::new(&scenario).verify(&text, &Budget::default()).is_ok());
    started.elapsed()
}

/// A line for each puzzle: 4 kB of reasoning, and a best plan in tags with each crossing as `written` gives it.
fn replies(items: &str, written: fn(&str) -> String) -> Vec<String> {
    let reasoning =
        "If the first crossing takes the \"goat\", then 2 < 3, so it may be impossible.\n".repeat(52);
    let reply = |line: &str| {
        let item: Value = serde_json::from_str(line).expect("an item");
        let plan: String = item["answer"].as_str().expect("a plan").lines().map(written).collect();
        format!("{}\n", json!({"id": item["id"], "answer": format!("{reasoning}<answer>\n{plan}</answer>")}))
    };
    items.lines().map(reply).collect()
}

fn stream(name: &str, puzzles: &Path, replies: &[String], count: usize) {
    let started = Instant::now();
    let mut command = Command::new(BINARY);
    command.arg("mark").arg(puzzles).args(["-", "--jsonl"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("it runs");
    let (mut input, rows) = (child.stdin.take().expect("a pipe"), child.stdout.take().expect("a pipe"));
    let optimal = std::thread::scope(|scope| {
        scope.spawn(|| {
            replies.iter().cycle().take(count).try_for_each(|reply| input.write_all(reply.as_bytes()))
        });
        BufReader::new(rows)
            .lines()
            .map_while(Result::ok)
            .take(count)
            .filter(|row| row.contains("optimal"))
            .count()
    });
    let rate = count as f64 / started.elapsed().as_secs_f64();
    // Only Linux tells this, and only while the process lives.
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    drop(input);
    assert!(child.wait().expect("it ends").success() && optimal == count);
    println!("{name:16}{count:>8} replies{rate:>8.0} a second   peak memory: {peak}");
}

fn main() {
    let items =
        Command::new(BINARY).args(["generate", "--count", "100", "--jsonl"]).output().expect("it runs");
    let (items, puzzles) =
        (String::from_utf8_lossy(&items.stdout), tempfile::NamedTempFile::new().expect("a file"));
    std::fs::write(&puzzles, items.as_bytes()).expect("room for the puzzles");
    let exact = replies(&items, |line| format!("{line}\n"));
    let plain =
        replies(&items, |line| format!("- {}.\n", line.replace(", ", " and ").replace("->", "row to the")));
    for (name, replies) in [("exact form", exact), ("plain steps", plain)] {
        for count in [10_000, 100_000] {
            stream(name, puzzles.path(), &replies, count);
        }
    }
    for (name, lead, part) in TEXTS {
        let (short, long) = (reading(lead, part, 1), reading(lead, part, 8));
        println!("{name:16}{short:>10.2?}{long:>10.2?}   ratio: {:.1}", long.div_duration_f64(short));
    }
}
