//! Space goes to what has something to show.

use crossterm::event::Event;
use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL, wolf};
use crate::common::built_in;

fn open(name: &str, size: (u16, u16)) -> Bench {
    Bench::built_in(name, size, Settings::default())
}

#[test]
fn a_narrow_screen_has_the_words_beside_the_river_until_one_edits() {
    open("wolf-goat-cabbage", SMALL).lacks("cast:").shows("Only the farmer").press("e").shows("cast:");
    open("wolf-goat-cabbage", LARGE).shows("cast:").press("p").lacks("cast:").shows("Only the farmer");
}

#[test]
fn a_long_line_wraps_and_a_click_on_its_second_row_lands_there() {
    let mut bench = Bench::with_file(crate::common::built_in("wolf-goat-cabbage.json"), SMALL);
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
    bench.press("z").shows("River").lacks("Solver").lacks("cast:");
    bench.press("Tab").shows("Solver").lacks("River");
    bench.press("Tab").shows("cast:").lacks("Solver");
    bench.press("Esc i").shows("Best plans").lacks("River");
}

#[test]
fn a_long_crew_wraps_in_the_list_beside_the_editor() {
    open("couples-and-island", SMALL)
        .press("l l l e")
        .shows("▶ Husband2, Wife2 to")
        .shows("   Right")
        .lacks("…");
}

#[test]
fn a_long_crew_wraps_in_the_list_of_an_answer() {
    let mut bench = open("missionaries", SMALL);
    bench.app.input(Event::Paste("Missionary1, Missionary2, Missionary3\nMissionary1".into()));
    bench.app.settle();
    bench.shows("Missionary3 → Right");
}

/// The rows of the picture, where the river is the right-hand pane.
fn picture(bench: &mut Bench) -> String {
    let screen = bench.screen();
    let rows = screen.lines().skip(1).take_while(|row| row.ends_with(['│', '┃']));
    rows.filter_map(|row| row.rsplit(['│', '┃']).nth(1)).collect::<Vec<_>>().join("\n")
}

#[test]
fn names_stay_whole_beside_the_editor_and_every_study() {
    let long = wolf().replace("Cabbage", "Savoy Cabbage Head");
    for (text, name) in [(built_in("missionaries.json"), "Missionary"), (&long, "Savoy Cabbage Head")] {
        for (size, keys) in
            [(SMALL, "e"), (SMALL, "m"), (SMALL, "y"), (SMALL, "i"), (SMALL, "d"), ((110, 30), "m")]
        {
            let mut bench = Bench::with_file(text, size);
            for _ in 0..7 {
                let picture = picture(bench.press("l").press(keys));
                assert!(
                    picture.contains(name) && !picture.contains('…'),
                    "after {keys}:\n{}",
                    bench.screen()
                );
                bench.press("Esc");
            }
        }
    }
}

#[test]
fn a_crowd_with_no_room_for_names_keeps_its_icons() {
    open("garden-party", SMALL).shows("🙏 💂");
}
