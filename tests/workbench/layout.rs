//! Space goes to what has something to show.

use crossterm::event::Event;
use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL, wolf};
use crate::common::built_in;

fn open(name: &str, size: (u16, u16)) -> Bench {
    Bench::built_in(name, size, Settings::default())
}

#[test]
fn a_small_screen_is_all_river_until_one_edits_or_plays() {
    let mut small = open("wolf-goat-cabbage", SMALL);
    small.lacks("cast:").press("p").shows("A farmer is on the way home").press("e").shows("cast:");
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
    open("missionaries", (200, 60)).shows("0 start").shows("11 ▶");
}

#[test]
fn an_analysis_opens_beside_the_river_which_can_still_be_stepped() {
    for size in [SMALL, LARGE] {
        open("wolf-goat-cabbage", size)
            .press("i Right")
            .shows("Best plans")
            .shows("Crossing 1 of 7")
            .press("Esc")
            .lacks("Best plans");
    }
}

#[test]
fn zoom_gives_the_screen_to_the_pane_that_has_the_keys() {
    let mut bench = open("missionaries", LARGE);
    bench.press("z").shows("Left bank").lacks("Solver").lacks("cast:");
    bench.press("Tab").shows("Solver").lacks("Left bank");
    bench.press("Tab").shows("cast:").lacks("Solver");
    bench.press("Esc i").shows("Best plans").lacks("Left bank");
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
    let long = wolf().replace("Cabbage", "Cauliflower");
    for (text, name) in [(built_in("missionaries.json"), "Missionary"), (&long, "Cauliflower")] {
        for (size, keys) in
            [(SMALL, "e"), (SMALL, "m"), (SMALL, "y"), (SMALL, "i"), (SMALL, "d"), ((110, 30), "m")]
        {
            let mut bench = Bench::with_file(text, size);
            for _ in 0..7 {
                let picture = picture(bench.press("j").press(keys));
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
fn a_long_name_is_cut_only_where_nothing_else_fits() {
    let mut bench = Bench::with_file(wolf().replace("Cabbage", "Savoy Cabbage Head"), SMALL);
    bench.spot_in_picture("Savoy Cabbage Head");
    bench.press("e").spot_in_picture("Savoy Ca");
}

#[test]
fn a_crowd_steps_down_to_icons_with_names_and_then_to_a_count() {
    open("garden-party", SMALL).shows("🙏 Vicar");
    let guests: Vec<_> =
        (1..=400).map(|guest| format!(r#"{{"Name": "Guest{guest}", "CanRow": true}}"#)).collect();
    Bench::with_file(
        format!(r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 200}}}}"#, guests.join(",")),
        SMALL,
    )
    .shows("Guest ×400");
}

#[test]
fn a_step_rests_on_the_banks_where_everyone_has_a_spot_of_their_own() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    let [goat, cabbage] = ["Goat", "Cabbage"].map(|name| bench.spot_in_picture(name));
    let across = bench.press("j").spot_in_picture("Goat");
    assert!(across.1 == goat.1 && across.0.abs_diff(bench.spot("Right bank").0) < 6);
    assert_eq!(bench.spot_in_picture("Cabbage"), cabbage);
    assert_eq!(bench.press("j j j").spot_in_picture("Goat"), goat);
}

#[test]
fn a_list_that_is_cut_says_how_many_crossings_follow() {
    open("missionaries", SMALL).shows("10 more →").press("End").lacks("more →");
    open("wolf-goat-cabbage", LARGE).lacks("more →");
}

#[test]
fn a_cast_of_eight_is_still_pictures_on_a_small_screen() {
    for (name, icon) in [("jailer-and-convict", "👨"), ("seven-from-the-zoo", "🤖"), ("weary-grandpa", "👴")]
    {
        open(name, SMALL).lacks(icon).shows("expanded");
    }

    open("mail-boat", SMALL).shows("🌽");
}

#[test]
fn the_first_screens_say_how_to_watch_a_solution_and_how_to_start_a_puzzle() {
    let mut bench = open("", SMALL);
    bench.click("see the solution").shows("Solved").click("o open").click("new").shows("Start from");
}
