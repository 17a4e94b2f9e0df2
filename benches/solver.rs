//! The solver beside a plain breadth-first search and on large casts, its growth with size, and how fast it cancels.
//! The output is the tables of `docs/performance.md`. `cargo bench --bench solver -- families` gives only that one.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use common::puzzles::{self, Family, Party, Quarrel, Wider};
use riverx_tui::internals::{Algorithm, Budget, Method, Solution, Stop, Verdict, solve, solve_with};

const ROWERS: u32 = 0x5555_5555;

/// A plain breadth-first search that knows only this family of puzzles: one thread, a queue, and a
/// bit for each position seen.
struct Baseline<'a> {
    party: &'a Party,
    /// For each spare load, the guests who fit in it.
    fitting: Vec<u32>,
    everyone: u32,
    is_outward: bool,
    seen: Vec<u64>,
    next: Vec<u32>,
}

impl Baseline<'_> {
    /// Adds to a crew in every way that seats and load allow. A position is who is on the left.
    fn board(&mut self, position: u32, crew: u32, waiting: u32, seats: usize, load: usize) {
        let mut waiting =
            waiting & self.fitting[load] & if seats == 1 && crew & ROWERS == 0 { ROWERS } else { !0 };
        while waiting != 0 {
            let guest = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let (crew, after) = (crew | 1 << guest, position ^ crew ^ 1 << guest);
            if self.seen[after as usize / 64] >> (after % 64) & 1 == 0 && crew & ROWERS != 0 {
                self.arrive(crew, after);
            }
            if seats > 1 {
                self.board(position, crew, waiting, seats - 1, load - self.party.weights[guest]);
            }
        }
    }

    #[cold]
    fn arrive(&mut self, crew: u32, after: u32) {
        if self.party.kind != Quarrel::Sum || !self.party.quarrels(crew, true) {
            self.seen[after as usize / 64] |= 1 << (after % 64);
            if !self.party.quarrels(after, !self.is_outward)
                && !self.party.quarrels(self.everyone ^ after, self.is_outward)
            {
                self.next.push(after);
            }
        }
    }
}

fn baseline(party: &Party) -> Option<usize> {
    let everyone = (1_u32 << party.weights.len()) - 1;
    let fits = |load| {
        party.weights.iter().enumerate().map(|(guest, &weight)| u32::from(weight <= load) << guest).sum()
    };
    let mut seen_on_other_side = vec![0; everyone as usize / 64 + 1];
    let (fitting, seen) = ((0..=party.max_load).map(fits).collect(), seen_on_other_side.clone());
    let mut search = Baseline { party, fitting, everyone, is_outward: true, seen, next: vec![everyone] };
    for crossings in 1.. {
        for position in std::mem::take(&mut search.next) {
            search.board(
                position,
                0,
                if search.is_outward { position } else { everyone ^ position },
                party.seats,
                party.max_load,
            );
        }
        if search.next.is_empty() || search.next.contains(&0) {
            return (!search.next.is_empty()).then_some(crossings);
        }
        search.is_outward = !search.is_outward;
        std::mem::swap(&mut search.seen, &mut seen_on_other_side);
    }
    None
}

/// The quickest of three runs.
fn best(text: &str, threads: usize) -> Solution {
    let scenario = common::scenario(text);
    let run = |_| solve(&scenario.game, Algorithm::Auto, &Budget { threads, ..Budget::default() });
    (0..3).map(run).min_by_key(|solution| solution.stats.elapsed).expect("three runs")
}

fn crossings(solution: &Solution) -> Option<usize> {
    match solution.verdict.as_ref().expect("no limit is reached") {
        Verdict::Solved { plan, .. } => Some(plan.steps.len()),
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

/// The time of `auto` on one puzzle, and of the quickest single algorithm that gives as sure a verdict.
struct Race {
    auto: Solution,
    single: Option<Duration>,
}

impl Race {
    fn new(text: &str) -> Self {
        let game = &common::scenario(text).game;
        let run = |algorithm, timeout| {
            solve(game, algorithm, &Budget { timeout: Some(timeout), ..Budget::default() })
        };
        let auto = run(Algorithm::Auto, Duration::from_secs(5));
        let single = |algorithm| match run(algorithm, auto.stats.elapsed) {
            Solution { verdict: Ok(Verdict::Solved { optimal: false, .. }) | Err(_), .. } => None,
            Solution { stats, .. } => Some(stats.elapsed),
        };
        // Only the exact ones can prove a plan best, and the others are slow to give up.
        let has_plan = matches!(auto.verdict, Ok(Verdict::Solved { .. })) || auto.interim.plan.is_some();
        let rivals = [Algorithm::Bfs, Algorithm::Astar, Algorithm::Dfs, Algorithm::Greedy];
        let single = rivals.into_iter().take(if has_plan { 2 } else { 4 }).filter_map(single).min();
        Self { auto, single }
    }

    /// How many times as long `auto` took, once 50 ms are taken off; at most 1 if no single algorithm was quicker.
    fn ratio(&self) -> f64 {
        let beyond = self.auto.stats.elapsed.saturating_sub(Duration::from_millis(50));
        beyond.div_duration_f64(self.single.unwrap_or(self.auto.stats.elapsed))
    }
}

fn family(name: String, size: usize, text: impl Fn(usize, u64) -> String) {
    let races = |size, seeds| (0..seeds).map(|seed| Race::new(&text(size, seed))).collect::<Vec<_>>();
    let (smaller, mut largest) = ([size / 2, 3 * size / 4].map(|size| races(size, 3)), races(size, 5));
    largest.sort_by_key(|race| race.auto.stats.elapsed);
    let time = |race: &Race| match race.auto.verdict {
        Ok(_) => format!("{:.0} ms", race.auto.stats.elapsed.as_secs_f64() * 1e3),
        Err(_) => "stopped".into(),
    };
    let tables = largest.iter().map(|race| mib(&race.auto)).fold(0.0, f64::max);
    let ratio = smaller.iter().flatten().chain(&largest).map(Race::ratio).fold(0.0, f64::max);
    println!(
        "| {name} | {size} | {} | {} | {tables:.0} MiB | {ratio:.1} |",
        time(&largest[2]),
        time(&largest[4])
    );
}

fn families() {
    println!("\n| Family | Entities | Median | Slowest | Tables | Worst ratio |\n|---|--:|--:|--:|--:|--:|");
    for (kind, size) in Family::ALL.into_iter().zip([128, 36, 24, 20, 1_000, 60, 12, 24, 24, 40]) {
        family(format!("{kind:?}"), size, |size, seed| kind.text(size, seed));
    }
    for (kind, size) in Wider::ALL.into_iter().zip([60, 40, 24, 24, 40, 64, 20, 64, 56, 130, 128]) {
        family(format!("{kind:?}"), size, |size, seed| kind.text(size, seed));
    }
    family("CouplesWithIsland".into(), 100, |size, _| puzzles::resized("island-stop.json", size / 2, 2));
}

fn growth() {
    println!(
        "\n| Puzzle | Size | Time | Tables | At ten times the size: time | Tables |\n|---|--:|--:|--:|--:|--:|"
    );
    type OfSize = fn(usize) -> String;
    let families: [(&str, usize, OfSize); 4] = [
        ("missionaries, 4 seats", 5_000, |n| puzzles::resized("missionaries.json", n, 4)),
        ("jealous couples, 4 seats", 1_000, |n| puzzles::resized("jealous-couples.json", n, 4)),
        ("couples, stopping at an island", 10, |n| puzzles::resized("island-stop.json", n, 2)),
        ("walkers of different speeds, 2 seats", 10, |n| puzzles::torch(n, 2)),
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
        r#""Rules": ["#,
        r#""Rules": [{"Where": "Right", "Never": "all == 36 or all == 37 or all == 38"}, "#,
    );
    let (huge, wide) =
        (common::scenario(&stuck), common::scenario(&Party::new(30, 3, Quarrel::Pattern, 1).text()));
    for algorithm in Algorithm::ALL.map(Some).into_iter().chain([None]) {
        let delay = |after: u64| {
            let budget = Budget::default();
            std::thread::scope(|scope| {
                let search = scope.spawn(|| {
                    algorithm
                        .map(|algorithm| solve(&huge.game, algorithm, &budget))
                        .or_else(|| solve_with(&wide.game, Method::Bitset, &budget))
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
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables: [(&str, fn()); 4] = [
        ("baseline", against_the_baseline),
        ("families", families),
        ("growth", growth),
        ("cancelling", cancelling),
    ];
    for (_, table) in
        tables.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        table();
    }
}
