//! What the tests and benchmarks share. Each of them uses only some of it.
#![allow(dead_code)]

pub mod manual;
pub mod puzzles;

use std::ops::RangeInclusive;
use std::sync::Arc;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use riverx_tui::internals::{Content, Language, Scenario, check};

/// Seeded choices, the same on every machine. The inventor has dice of its own, whose numbers are frozen by its
/// promise about seeds; these are free to change with the tests.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.next_u64() % count as u64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// Different numbers below `count`.
    pub fn several(&mut self, how_many: usize, count: usize) -> Vec<usize> {
        let mut left: Vec<usize> = (0..count).collect();
        (0..how_many.min(count)).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }
}

pub fn scenario(text: &str) -> Arc<Scenario> {
    let checked = check(text, Language::of(text, ""), &Default::default());
    match checked.content {
        Some(Content::Puzzle(scenario)) => scenario,
        _ => panic!("{:#?}\n{text}", checked.diagnostics),
    }
}

/// The text of a built-in puzzle. One that is now written in lines is still to be had as JSON, from the second release.
pub fn built_in(file: &str) -> &'static str {
    let released = || {
        std::fs::read_to_string(format!(
            "{}/tests/cli/release-2/scenarios/{file}",
            env!("CARGO_MANIFEST_DIR")
        ))
    };
    let entry = riverx_tui::internals::LIBRARY.iter().find(|entry| entry.file == file);
    entry.map_or_else(|| &*released().expect("a built-in puzzle").leak(), |entry| entry.text)
}
