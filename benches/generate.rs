//! Inventing one long puzzle with a single solution, a thousand different ones, and twenty with each set of kinds.
//!
//! `cargo bench --bench generate -- --every-set` tries all 255 sets of kinds.

use std::process::Command;
use std::time::{Duration, Instant};

const KINDS: [&str; 8] = ["eats", "guard", "majority", "couples", "weights", "times", "island", "trips"];

/// The time that an order takes on two threads, and how many puzzles it gives.
fn time(order: &str) -> (Duration, usize) {
    let (arguments, started) = (format!("generate --jsonl --threads 2 {order}"), Instant::now());
    let output =
        Command::new(env!("CARGO_BIN_EXE_riverx-tui")).args(arguments.split(' ')).output().expect("it runs");
    (started.elapsed(), String::from_utf8_lossy(&output.stdout).lines().count())
}

/// Prints a row with the longest time and the fewest puzzles of several seeds.
fn row(order: &str, seeds: u64) {
    let (times, counts): (Vec<_>, Vec<_>) =
        (1..=seeds).map(|seed| time(&format!("{order} --seed {seed}"))).unzip();
    let (slowest, fewest) = times.iter().max().zip(counts.iter().min()).expect("there is a seed");
    println!("| `{order}` | {seeds} | {fewest} | {:.1} s |", slowest.as_secs_f64());
}

fn main() {
    println!("| Order | Seeds | Puzzles | Slowest |\n|---|--:|--:|--:|");
    let twenty = |kinds: &str, seeds| row(&format!("--entities 7 --count 20 --kinds {kinds}"), seeds);
    if std::env::args().any(|argument| argument == "--every-set") {
        for set in 1..1 << KINDS.len() {
            let kinds = (0..KINDS.len()).filter(|kind| set >> kind & 1 == 1).map(|kind| KINDS[kind]);
            twenty(&kinds.collect::<Vec<_>>().join(","), 1);
        }
        return;
    }
    row("--entities 8 --crossings 29..99 --unique", 5);
    for count in [250, 1_000] {
        row(&format!("--entities 7 --crossings 13..17 --count {count}"), 1);
    }
    for kinds in [
        "eats,guard",
        "eats",
        "times",
        "island",
        "trips",
        "eats,guard,times",
        "eats,guard,island",
        "eats,guard,trips",
        &KINDS.join(","),
    ] {
        twenty(kinds, 3);
    }
}
