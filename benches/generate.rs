//! Inventing one long puzzle with a single solution, and a thousand different ones.

use std::time::{Duration, Instant};

use riverx_tui::internals::{Budget, Kind, Order, invent};

fn time(entities: &str, crossings: &str, unique: bool, count: usize, seed: u64) -> Duration {
    let span = |text: &str| text.parse().expect("a range");
    let kinds = vec![Kind::Eats, Kind::Guard];
    let order = Order {
        entities: span(entities),
        seats: span("2"),
        crossings: Some(span(crossings)),
        kinds,
        unique,
        unsolvable: false,
        unsolvable_share: 0.0,
        format: Default::default(),
        count,
        levels: false,
        seed,
    };
    let started = Instant::now();
    let harvest =
        invent(&order, &Budget { threads: 2, timeout: Some(Duration::from_secs(120)), ..Budget::default() });
    assert_eq!(harvest.puzzles.len(), count, "the order was not met in two minutes");
    started.elapsed()
}

fn main() {
    let long: Vec<Duration> = (1..=5).map(|seed| time("8", "29..99", true, 1, seed)).collect();
    println!("8 entities, 29 crossings or more, unique, for five seeds: {long:.1?}");
    let [few, many] = [250, 1_000].map(|count| time("7", "13..17", false, count, 1));
    println!(
        "7 entities, 13 to 17 crossings: 250 in {few:.1?}, 1,000 in {many:.1?}, ratio {:.1}",
        many.div_duration_f64(few)
    );
}
