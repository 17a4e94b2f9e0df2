//! Finding a puzzle in the library.

use riverx_tui::internals::Settings;

use crate::bench::{Bench, SMALL};

fn search(words: &str) -> Bench {
    let mut bench = Bench::built_in("", SMALL, Settings::default());
    bench.write(words);
    bench
}

#[test]
fn a_puzzle_is_found_by_another_name() {
    search("japanese").shows("also found as: japanese");
}

#[test]
fn a_puzzle_is_found_by_a_feature_that_its_title_does_not_name() {
    search("torch").shows("The short candle").lacks("Wolf");
    search("island").shows("Round the rapids");
    search("counters").shows("Weary Grandpa");
}

#[test]
fn a_solved_puzzle_has_a_tick_and_its_best_result() {
    let mut bench = Bench::playing("wolf-stays-home", SMALL);
    bench.press("1 3 Enter 1 Enter h Enter o").shows("✓ The wolf stays home").shows("1 solved");
    bench.write("stays home").shows("Your best: 3 crossings, 1 hint");
}

#[test]
fn a_story_shows_the_values_of_its_parameters() {
    search("missionaries").shows("3 missionaries").lacks("{n}");
    Bench::built_in("missionaries", SMALL, Settings::default()).press("Tab Up Esc d").shows("4 missionaries");
}

#[test]
fn leaving_a_game_comes_back_to_its_place_in_the_library() {
    Bench::playing("herd", SMALL).press("Esc").shows("▸  A whole herd");
}
