//! The commands, and what the manual says of them.

use std::collections::BTreeSet;

use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE};
use crate::common::manual::Page;

#[test]
fn every_row_of_the_manuals_keys_is_a_command() {
    let mut bench = Bench::built_in("short-candle", LARGE, Settings::default());
    let commands = bench.press("Esc").app.commands();
    let rows: BTreeSet<_> =
        commands.map(|(keys, name)| vec![format!("`{}`", keys.join("` `")), name.into()]).collect();
    for row in Page::read("docs/workbench.md").table("Key") {
        assert!(rows.contains(&row), "{row:?}");
    }
}

#[test]
fn the_first_puzzle_is_typed_and_mended_as_its_page_says() {
    let page = Page::read("docs/first-puzzle.md");
    let typed = |puzzle: usize| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.river");
        let mut bench = Bench::open(folder, Some(&path), LARGE, Settings::default());
        for line in page.code_in("river")[puzzle].lines() {
            bench.write(line).press("Enter");
        }
        bench
    };
    let mut bench = typed(0);
    bench.shows("Solved: 7 crossings").press("Esc Right").shows("Crossing 1 of 7");
    bench.change("cheese without", "chese without").press("F4").shows("Solved: 7 crossings");

    let mut bench = typed(2);
    bench.shows("No solution").shows("◆").press("Esc r").shows("seats: 3").shows("Solved: 9 crossings");
    bench.press("^z").shows("No solution").press("Tab Down").shows("let n: 4").shows("Solved: 11 crossings");
}

#[test]
fn the_lecture_goes_as_its_page_says() {
    let page = Page::read("docs/teaching-search.md").text.replace('\n', " ");
    for claim in ["the rules leave 10", "an `h` of 5", "BFS expands 132 positions and A* only 7"] {
        assert!(page.contains(claim), "{claim}");
    }
    let mut bench = Bench::built_in("wolf-goat-cabbage", LARGE, Settings::default());
    bench.press("m").shows("10 positions").press("Esc Right Right Right Right").shows("Goat ↩");
    bench.press("Left y").shows("illegal: the Wolf eats the Goat");
    bench
        .press("v Right")
        .shows("BFS")
        .shows("Frontier: 1")
        .press("a a Home Right")
        .shows("g 0 so far, h 5 or more to go");
    bench.press("c Home Right o").write("torch-for-three").press("^o c");
    bench.shows("BFS expanded 132").shows("A* expanded 7,");
}
