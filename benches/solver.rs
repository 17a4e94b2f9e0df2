//! The solver beside a plain breadth-first search, its growth with size, and how fast it cancels.
//! The output is the tables of `docs/performance.md`.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use common::puzzles::{self, Party, Quarrel};
use riverx_tui::internals::{Algorithm, Budget, Solution, Stop, Verdict, solve, solve_by_bitset};

/// Adds to a crew every way that seats and load allow, from the guests that are left.
fn each_crew(
    party: &Party,
    crew: u32,
    mut left: u32,
    (seats, load): (usize, usize),
    visit: &mut impl FnMut(u32),
) {
    const ROWERS: u32 = 0x5555_5555;
    while left != 0 {
        let guest = left.trailing_zeros() as usize;
        left &= left - 1;
        if let Some(load) = load.checked_sub(party.weights[guest]) {
            let crew = crew | 1 << guest;
            if crew & ROWERS != 0 {
                visit(crew);
            }
            if seats > 1 {
                each_crew(party, crew, left, (seats - 1, load), visit);
            }
        }
    }
}

/// One thread, a queue, and a bit for each position seen. It knows only this family of puzzles.
fn baseline(party: &Party) -> Option<usize> {
    let everyone = (1_u32 << party.weights.len()) - 1;
    let mut seen = [0, 1].map(|_| vec![0_u64; everyone as usize / 64 + 1]);
    let (mut layer, mut crossings) = (vec![everyone], 0);
    while !layer.is_empty() {
        crossings += 1;
        let (is_outward, seen, mut next) = (crossings % 2 == 1, &mut seen[crossings % 2], Vec::new());
        for &left in &layer {
            each_crew(
                party,
                0,
                if is_outward { left } else { everyone ^ left },
                (party.seats, party.max_load),
                &mut |crew| {
                    let after = left ^ crew;
                    let (word, bit) = (&mut seen[after as usize / 64], 1 << (after % 64));
                    if *word & bit == 0 && !(party.kind == Quarrel::Sum && party.quarrels(crew, true)) {
                        *word |= bit;
                        next.extend(
                            (!party.quarrels(after, !is_outward)
                                && !party.quarrels(everyone ^ after, is_outward))
                            .then_some(after),
                        );
                    }
                },
            );
        }
        if next.contains(&0) {
            return Some(crossings);
        }
        layer = next;
    }
    None
}

/// The quickest of three runs.
fn best(text: &str, threads: usize) -> Solution {
    let scenario = common::scenario(text);
    let run = |_| solve(&scenario, Algorithm::Auto, &Budget { threads, ..Budget::default() });
    (0..3).map(run).min_by_key(|solution| solution.stats.elapsed).expect("three runs")
}

fn crossings(solution: &Solution) -> Option<usize> {
    match solution.verdict.as_ref().expect("no limit is reached") {
        Verdict::Solved { plan, .. } => Some(plan.passages.len()),
        Verdict::Unsolvable(_) => None,
    }
}

fn mib(solution: &Solution) -> f64 {
    solution.stats.memory as f64 / f64::from(1 << 20)
}

fn against_the_baseline() {
    println!(
        "| Guests | Seats | Rules | Crossings | Method | Baseline | Ours | Faster | On one thread | Tables |\n|--:|--:|---|--:|---|--:|--:|--:|--:|--:|"
    );
    let kinds = [Quarrel::Pattern, Quarrel::Sum, Quarrel::Product].into_iter().cycle();
    for (((guests, seats), kind), seed) in
        [(24, 2), (24, 2), (24, 3), (24, 3), (24, 3), (22, 4), (22, 4), (22, 5), (22, 5), (26, 3)]
            .into_iter()
            .zip(kinds)
            .zip(1..)
    {
        let party = Party::new(guests, seats, kind, seed);
        let started = Instant::now();
        let (answer, plain) = (baseline(&party), started.elapsed());
        let (ours, alone) = (best(&party.text(), Budget::default().threads), best(&party.text(), 1));
        assert_eq!(crossings(&ours), answer);
        let [faster, alone] = [&ours, &alone].map(|solution| plain.div_duration_f64(solution.stats.elapsed));
        let (answer, method, elapsed) =
            (answer.map_or("none".into(), |count| count.to_string()), ours.stats.method, ours.stats.elapsed);
        println!(
            "| {guests} | {seats} | {kind:?} | {answer} | {method} | {plain:.1?} | {elapsed:.0?} | {faster:.0}× | {alone:.0}× | {:.0} MiB |",
            mib(&ours)
        );
    }
}

fn growth() {
    println!(
        "\n| Puzzle | Size | Time | Tables | At ten times the size: time | Tables |\n|---|--:|--:|--:|--:|--:|"
    );
    let families: [(&str, usize, fn(usize) -> String); 4] = [
        ("missionaries, 4 seats", 5_000, |n| puzzles::resized("missionaries.json", n, 4)),
        ("jealous couples, 4 seats", 1_000, |n| puzzles::resized("jealous-couples.json", n, 4)),
        ("couples, stopping at an island", 20, |n| puzzles::resized("island-stop.json", n, 2)),
        ("walkers of different speeds, 2 seats", 26, |n| puzzles::torch(n, 2)),
    ];
    for (name, size, text) in families {
        let [small, large] = [size, 10 * size].map(|size| best(&text(size), 1));
        let (elapsed, slower) =
            (small.stats.elapsed, large.stats.elapsed.div_duration_f64(small.stats.elapsed));
        println!(
            "| {name} | {size} | {elapsed:.1?} | {:.1} MiB | {slower:.0}× | {:.0}× |",
            mib(&small),
            mib(&large) / mib(&small)
        );
    }
}

fn cancelling() {
    println!("\n| Method | Slowest of five cancels |\n|---|--:|");
    let stuck = puzzles::endless().replace(
        "\"BanksConstraints\"",
        r#""Rules": [{"Where": "Right", "Never": "all > 35"}], "BanksConstraints""#,
    );
    let (huge, wide) =
        (common::scenario(&stuck), common::scenario(&Party::new(30, 3, Quarrel::Pattern, 1).text()));
    for algorithm in
        [Some(Algorithm::Bfs), Some(Algorithm::Dfs), Some(Algorithm::Astar), Some(Algorithm::Greedy), None]
    {
        let delay = |after: u64| {
            let budget = Budget::default();
            std::thread::scope(|scope| {
                let search = scope.spawn(|| {
                    algorithm
                        .map(|algorithm| solve(&huge, algorithm, &budget))
                        .or_else(|| solve_by_bitset(&wide, &budget))
                });
                std::thread::sleep(Duration::from_millis(after));
                let asked = Instant::now();
                budget.monitor.cancel();
                assert_eq!(
                    search.join().expect("no panic").expect("it applies").verdict,
                    Err(Stop::Cancelled)
                );
                asked.elapsed()
            })
        };
        let slowest = [20, 150, 500, 1_100, 2_300].map(delay).into_iter().max().unwrap_or_default();
        println!("| {} | {slowest:.1?} |", algorithm.map_or("bitset", Algorithm::name));
    }
}

fn main() {
    against_the_baseline();
    growth();
    cancelling();
}
