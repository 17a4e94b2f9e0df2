//! Space goes to what has something to show.

use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL};

fn open(name: &str, size: (u16, u16)) -> Bench {
    Bench::built_in(name, size, Settings::default())
}

#[test]
fn a_narrow_screen_has_the_words_beside_the_river_until_one_edits() {
    open("wolf-goat-cabbage", SMALL)
        .lacks("\"Entities\"")
        .shows("Only the farmer")
        .press("e")
        .shows("\"Entities\"");
    open("wolf-goat-cabbage", LARGE)
        .shows("\"Entities\"")
        .press("p")
        .lacks("\"Entities\"")
        .shows("Only the farmer");
}

#[test]
fn a_long_line_wraps_and_a_click_on_its_second_row_lands_there() {
    let mut bench = open("wolf-goat-cabbage", SMALL);
    bench.press("e").lacks("…").click("\"Guard\"").write("X");
    assert!(bench.app.text().contains("X\"Guard\""));
}

#[test]
fn the_whole_plan_is_listed_where_there_is_room() {
    open("jailer-and-convict", LARGE).shows("0 start").shows("17 ▶");
}

#[test]
fn an_analysis_opens_beside_the_river_which_can_still_be_stepped() {
    for size in [SMALL, LARGE] {
        open("wolf-goat-cabbage", size)
            .press("i l")
            .shows("Best plans")
            .shows("Crossing 1 of 7")
            .press("Esc")
            .lacks("Best plans");
    }
}

#[test]
fn zoom_gives_the_screen_to_the_pane_that_has_the_keys() {
    let mut bench = open("missionaries", LARGE);
    bench.press("z").shows("River").lacks("Solver").lacks("\"Entities\"");
    bench.press("Tab").shows("Solver").lacks("River");
    bench.press("Tab").shows("\"Entities\"").lacks("Solver");
    bench.press("Esc i").shows("Best plans").lacks("River");
}
