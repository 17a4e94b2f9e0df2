//! Inventing one long puzzle with a single solution, a thousand different ones, and twenty with each set of kinds.
//!
//! `cargo bench --bench generate -- --every-set` tries all 255 sets of kinds.

use std::process::Command;
use std::time::Instant;

const KINDS: [&str; 8] = ["eats", "guard", "majority", "couples", "weights", "times", "island", "trips"];

/// The processor seconds of the children that have ended, on Linux.
fn processor_time() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").unwrap_or_default();
    stat.split(' ').skip(15).take(2).flat_map(str::parse::<f64>).sum::<f64>() / 100.0
}

/// Prints a row with the fewest puzzles and the longest times of several seeds, on two threads.
fn row(order: &str, seeds: u64) {
    let (mut fewest, mut clock, mut processor) = (usize::MAX, 0.0_f64, 0.0_f64);
    for seed in 1..=seeds {
        let arguments = format!("generate --jsonl --threads 2 --seed {seed} {order}");
        let (started, used) = (Instant::now(), processor_time());
        let output = Command::new(env!("CARGO_BIN_EXE_riverx-tui"))
            .args(arguments.split(' '))
            .output()
            .expect("it runs");
        fewest = fewest.min(String::from_utf8_lossy(&output.stdout).lines().count());
        clock = clock.max(started.elapsed().as_secs_f64());
        processor = processor.max(processor_time() - used);
    }
    println!("| `{order}` | {seeds} | {fewest} | {processor:.1} s | {clock:.1} s |");
}

fn main() {
    println!("| Order | Seeds | Puzzles | Processor | Clock |\n|---|--:|--:|--:|--:|");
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
        row(&format!("--entities 7 --crossings 13..17 --count {count} --timeout 600"), 1);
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
