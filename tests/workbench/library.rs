//! Finding a puzzle in the library.

use riverx_tui::internals::{LIBRARY, Settings};

use crate::bench::{Bench, SMALL};

fn search(words: &str) -> Bench {
    let mut bench = Bench::built_in("", SMALL, Settings::default());
    bench.write(words);
    bench
}

#[test]
fn a_puzzle_is_found_by_another_name() {
    search("japanese").shows("Two parents, two sons");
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

#[test]
fn choosing_the_game_that_was_left_goes_on_with_it() {
    Bench::playing("wolf-goat-cabbage", SMALL)
        .press("1 3 Enter Esc Enter")
        .lacks("Library")
        .shows("1 crossing made");
}

#[test]
fn the_first_screen_draws_the_chosen_puzzle_and_shows_its_keys() {
    let mut bench = search("");
    bench.shows("riverx-tui").shows("A farmer is on").shows("Ctrl+N new").spot_in_picture("Cabbage");
    bench.press("?").shows("Play it").press("Esc").click("Ctrl+O open").shows("Solved: 7");
}

#[test]
fn a_pack_shows_each_levels_number_and_difficulty() {
    let pack = tempfile::tempdir().unwrap();
    for (level, name) in [(1, "wolf-goat-cabbage"), (2, "jailer-and-convict")] {
        let entry = LIBRARY.iter().find(|entry| entry.name() == name).unwrap();
        std::fs::write(pack.path().join(format!("{level}-{}", entry.file)), entry.text).unwrap();
    }
    let screen = Bench::built_in(pack.path().to_str().unwrap(), SMALL, Settings::default()).screen();
    for (level, dots) in [("1 Wolf", "●··"), ("2 The family", "●●●")] {
        assert!(screen.lines().any(|row| row.contains(level) && row.contains(dots)), "{screen}");
    }
}

#[test]
fn the_name_of_a_file_chooses_it_before_a_built_in_puzzle_that_ends_alike() {
    let folder = tempfile::tempdir().unwrap();
    for (name, title) in [("all-couples", "Other"), ("couples", "Mine")] {
        let text = format!("title: {title}\ncast: 3 men\nseats: 2\nrowers: all\n");
        std::fs::write(folder.path().join(name).with_extension("river"), text).unwrap();
    }
    let mut bench = Bench::built_in(folder.path().to_str().unwrap(), SMALL, Settings::default());
    bench.write("couples.river").lacks("Open couples.river").press("Enter").shows("Mine");
}

#[test]
fn a_new_file_may_have_the_name_of_a_built_in_one() {
    search("herd.river").shows("Open herd.river");
}
