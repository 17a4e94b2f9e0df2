//! Games that give nothing away, packs of levels, and the results that are kept.

use std::fs;

use riverx_tui::internals::{Intent, Settings};

use crate::bench::{Bench, LARGE, SMALL, wolf};
use crate::common::built_in;

const WIN: &str = "1 3 Enter 1 Enter 1 2 Enter 1 3 Enter 1 4 Enter 1 Enter 1 3 Enter";

fn gives_nothing_away(bench: &mut Bench) {
    for spoiler in ["Solved", "No solution", "no solution", "No plan", " of 7", "to go", "Best plans"] {
        bench.lacks(spoiler);
    }
}

#[test]
fn no_single_key_but_finish_shows_the_plan() {
    for key in "Esc p e s a c i w m v y d z j ] r x Tab End Space F5 h".split(' ') {
        gives_nothing_away(Bench::playing("wolf-goat-cabbage", LARGE).press(key));
    }
    Bench::playing("wolf-goat-cabbage", LARGE).press("f").shows("Crossing 0 of 7");
}

#[test]
fn that_there_is_no_plan_is_told_only_on_request() {
    let mut bench = Bench::playing("four-couples", SMALL);
    gives_nothing_away(&mut bench);
    bench.press("h").shows("no solution").shows("1 hint");
}

#[test]
fn a_game_from_the_library_gives_nothing_away() {
    let mut bench = Bench::built_in("", LARGE, Settings::default());
    gives_nothing_away(&mut bench);
    gives_nothing_away(bench.press("Enter").shows("Pick a crew"));
}

#[test]
fn a_file_that_changes_starts_the_game_again() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.json");
    fs::write(&file, wolf()).unwrap();
    let mut bench = Bench::playing(file.to_str().unwrap(), LARGE);
    bench.press("1 3 Enter");
    fs::write(&file, wolf().replace("Wolf, goat", "Wolf and goat")).unwrap();
    gives_nothing_away(bench.look().shows("0 crossings made"));
}

#[test]
fn the_crossings_made_are_listed() {
    Bench::playing("wolf-goat-cabbage", LARGE)
        .press("1 3 Enter 1 Enter")
        .shows("1 ▶ Farmer, Goat")
        .shows("2 ◀ Farmer");
}

#[test]
fn a_game_is_won_by_clicks_alone() {
    for size in [SMALL, LARGE] {
        let mut bench = Bench::built_in("", size, Settings::default());
        bench.click("Enter play");
        let cross = |bench: &mut Bench, crew: &[&str], by: &str| {
            crew.iter().for_each(|name| _ = bench.click_in_picture(name));
            bench.click_in_picture(by);
        };
        cross(&mut bench, &["Farmer", "Wolf"], "Right bank");
        bench.shows("Refused");
        cross(&mut bench, &["Wolf", "Goat"], "cross ▶");
        bench.shows("1 crossing made").click("u undo").shows("0 crossings made");
        cross(&mut bench, &["Farmer", "Goat"], "Right bank");
        bench.shows("1 crossing made").click("Home restart").shows("0 crossings made");
        let passengers =
            [Some("Goat"), None, Some("Wolf"), Some("Goat"), Some("Cabbage"), None, Some("Goat")];
        for (passenger, bank) in passengers.into_iter().zip(["Right bank", "Left bank"].into_iter().cycle()) {
            cross(&mut bench, &["Farmer"].into_iter().chain(passenger).collect::<Vec<_>>(), bank);
        }
        bench.shows("Well done!").shows("You did it in 7 crossings: the best possible");
    }
}

#[test]
fn a_click_chooses_a_raft_or_a_destination() {
    let mut ferry = Bench::playing("cable-ferry", LARGE);
    ferry.click_in_picture("Ford").shows("Pick a crew for the Ford");
    let mut mail = Bench::playing("mail-boat", LARGE);
    mail.click_in_picture("Postman").click_in_picture("Inn").shows("Postman to Inn");
    mail.click_in_picture("Mill").shows("cannot go straight from Inn to Mill");
}

#[test]
fn the_same_hint_twice_counts_once() {
    Bench::playing("wolf-stays-home", LARGE)
        .press("h h Enter 1 Enter h Enter")
        .shows("in 3 crossings with 2 hints");
}

#[test]
fn a_win_is_celebrated_and_offers_the_next_puzzle() {
    let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
    bench.press(WIN).shows("Well done!").shows("the best possible").shows("plays the next: Two seats");
    assert!(bench.app.is_idle());
    gives_nothing_away(bench.press("Enter").shows("Two seats").shows("0 crossings made"));
}

#[test]
fn a_game_that_began_halfway_through_the_plan_earns_no_tick() {
    let mut bench = Bench::built_in("wolf-goat-cabbage", LARGE, Settings::default());
    bench.press("End k p 1 3 Enter").shows("You did it").press("o").lacks("1 solved");
}

#[test]
fn a_folder_is_played_in_the_order_of_its_names_from_the_first_unsolved_level() {
    let pack = tempfile::tempdir().unwrap();
    for (file, title) in [("level10.json", "Third"), ("level2.json", "Second"), ("level1.json", "First")] {
        fs::write(pack.path().join(file), wolf().replace("Wolf, goat and cabbage", title)).unwrap();
    }
    fs::write(pack.path().join("level1-plan.json"), "[]").unwrap();
    let settings = Settings { intent: Intent::Play, ..Settings::default() };
    let mut bench = Bench::open(tempfile::tempdir().unwrap(), Some(pack.path()), LARGE, settings.clone());
    bench.shows("First").press(WIN).shows("the next: Second");
    let mut again = Bench::open(bench.folder, Some(pack.path()), LARGE, settings);
    again
        .shows("Second")
        .press(WIN)
        .press("Enter")
        .shows("Third")
        .press(WIN)
        .shows("the last of the 3 puzzles")
        .press("Enter")
        .shows("the last puzzle");
}

#[test]
fn the_wolf_goes_for_the_goat_where_they_are_left() {
    let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
    let wolf = bench.press("1 4").spot_in_picture("Wolf");
    bench.press("Enter").shows("✗ Left").shows("the Wolf eats the Goat");
    assert_eq!(bench.app.draw()[wolf].bg, ratatui_core::style::Color::Indexed(124));
    bench.press("4").lacks("✗");
}

#[test]
fn undoing_a_refusal_keeps_the_crossings_before_it() {
    let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
    let before = bench.press("1 3 Enter 1 Enter 1 2 Enter").screen();
    bench.press("1 Enter").shows("✗ Right").press("u").lacks("✗");
    assert_eq!(bench.screen(), before);
}

#[test]
fn another_raft_can_be_taken_and_one_may_stay_aboard() {
    Bench::playing("cable-ferry", LARGE)
        .press("3 Enter b 1 2 Enter")
        .shows("1 ▶ Goat to Right by Ferry")
        .shows("2 ▶ Farmer, Wolf to Right by Ford");
    let mut bench = Bench::with_file(built_in("stay-in-the-boat.json"), LARGE);
    bench.press("p 5 1 s Enter").shows("Missionary1 stays aboard").press("1").shows("stayed aboard");
}

#[test]
fn a_won_puzzle_can_be_tried_again() {
    Bench::playing("wolf-goat-cabbage", LARGE)
        .press(WIN)
        .shows("Home restart")
        .press("Home")
        .shows("0 crossings made");
}

#[test]
fn the_key_for_the_details_is_on_offer_in_every_game_at_eighty_columns() {
    for puzzle in ["wolf-goat-cabbage", "couples-and-island", "cable-ferry", "stay-in-the-boat"] {
        let mut bench = Bench::playing(puzzle, SMALL);
        bench.shows("d details").press("h Enter").shows("1 crossing made");
        for hint in ["Enter cross", "u undo", "d details", "? help", "q quit"] {
            bench.shows(hint);
        }
    }
}

#[test]
fn a_long_refusal_leaves_the_whole_crew_in_view() {
    let rule =
        "the first and the second of them wander off together and are not seen again until the evening";
    let cast = ["Alexander", "Bartholomew", "Cornelius", "Desdemona"]
        .map(|name| format!(r#"{{"Name": "{name}", "CanRow": true}}"#));
    let text = format!(
        r#"{{"Entities": [{}], "Rules": [{{"Name": "{rule}", "Never": "Alexander and Bartholomew and all == 2"}}]}}"#,
        cast.join(", ")
    );
    Bench::with_file(text, (80, 24))
        .press("p 3 4 Enter")
        .shows("evening")
        .shows("Alexander")
        .shows("Desdemona");
}

fn stored(bench: &Bench) -> serde_json::Value {
    let results = fs::read(bench.folder.path().join("results.json")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&results).unwrap()["puzzles"]["built-in wolf-goat-cabbage.json"].take()
}

#[test]
fn no_command_of_the_palette_gives_a_game_away() {
    let names: Vec<&str> =
        Bench::playing("missionaries", LARGE).app.commands().map(|(_, name)| name).collect();
    assert!(names.contains(&"Sweep ranges of the parameters"));
    for name in names
        .into_iter()
        .filter(|&name| name != "Give up, and show the best finish from here" && !name.starts_with("Save"))
    {
        let mut bench = Bench::playing("missionaries", LARGE);
        // A prompt would take Enter for its reply.
        bench
            .command(name)
            .lacks("Export to")
            .lacks("Sweep:")
            .lacks("Answer (")
            .lacks("11 c")
            .lacks("is 11")
            .lacks("Working");
        gives_nothing_away(&mut bench);
    }
    Bench::playing("missionaries", LARGE).command("walk").shows("That would give the puzzle away");
}

#[test]
fn help_is_counted_however_the_game_is_left_and_started_again() {
    for (keys, hints, saw_plan) in [
        ("", 0, false),
        ("h 1 3", 1, false),
        ("h Esc Enter Home", 1, false),
        ("h Esc Down Enter Esc Up Enter", 1, false),
        ("h f Home p", 2, true),
        ("f ^o Enter", 1, true),
        ("e Space Backspace Esc p", 1, true),
        ("e Space ^o Enter d", 1, true),
        ("^o ^o ^o Enter", 1, true),
    ] {
        let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
        bench.press(keys).shows("0 crossings made").press(WIN).shows("You did it");
        let record = stored(&bench);
        assert_eq!((record["hints"].as_u64(), record["saw_plan"] == true), (Some(hints), saw_plan), "{keys}");
    }
}

#[test]
fn an_analysis_after_a_win_counts_against_the_next_try() {
    let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
    bench
        .press(WIN)
        .lacks("having seen")
        .press("m")
        .shows("10 positions")
        .press("Esc Home")
        .press(WIN)
        .shows("having seen");
    assert_eq!(stored(&bench)["hints"], 0, "the better result stays");
}

#[test]
fn a_file_that_is_caught_half_written_or_is_slow_to_check_gives_no_game_away() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.json");
    let large = format!("{}{}", wolf(), "\n".repeat(600_000));
    fs::write(&file, &large).unwrap();
    let mut bench = Bench::playing(file.to_str().unwrap(), LARGE);
    for text in [&large, &wolf()[..90], wolf(), &large] {
        fs::write(&file, text).unwrap();
        gives_nothing_away(bench.look().shows("Pick a crew"));
    }
}

#[test]
fn a_pack_of_1200_levels_is_played_whole() {
    let pack = tempfile::tempdir().unwrap();
    for level in 1..=1_200 {
        let text = wolf().replace("Wolf, goat and cabbage", &format!("Level {level}."));
        fs::write(pack.path().join(format!("level{level}.json")), text).unwrap();
    }
    let mut bench = Bench::playing(pack.path().to_str().unwrap(), LARGE);
    bench
        .shows("Level 1.")
        .press("Esc")
        .write("level1200")
        .press("Enter")
        .press(WIN)
        .shows("the last of the 1200 puzzles");
}

#[test]
fn a_refusal_says_how_to_go_on_and_a_game_with_no_crossing_left_says_so() {
    Bench::playing("wolf-goat-cabbage", SMALL)
        .press("1 2 Enter")
        .shows("Change the crew")
        .click("o open another")
        .shows("Library");
    let mut bench = Bench::playing("bridge-and-torch", LARGE);
    bench
        .press("1 4 Enter 1 Enter 1 3 Enter")
        .lacks("No crossing")
        .press("1 Enter")
        .shows("No crossing is allowed");
}

#[test]
fn at_an_island_the_other_way_is_named_and_a_click_on_somebody_there_takes_it() {
    let mut bench = Bench::playing("narrow-island", LARGE);
    bench
        .press("1 3 Enter")
        .shows("To go elsewhere")
        .press("1")
        .click_in_picture("Cabbage")
        .shows("2 ◀ Farmer to Left");
}

#[test]
fn a_hint_at_a_dead_end_says_how_far_to_go_back() {
    let mut bench = Bench::playing("bridge-and-torch", SMALL);
    bench.press("1 2 Enter 1 Enter 1 4 Enter 1 Enter h").shows("There was one 2 crossings ago");
    bench.press("u u h").shows("Hint: Granny, Grandpa");
}

#[test]
fn a_click_on_the_note_shows_more_of_the_rules() {
    Bench::playing("wolf-goat-cabbage", SMALL)
        .lacks("The wolf eats the goat")
        .click("PgDn more")
        .shows("The wolf eats the goat");
}

#[test]
fn those_who_are_alike_are_one_stop_for_the_pointer_and_board_one_after_another() {
    let mut bench = Bench::playing("missionaries", LARGE);
    bench.press("Down Space Space Enter").shows("1 ▶ Cannibal1, Cannibal2");
}

#[test]
fn a_crew_that_does_not_fit_is_not_invited_to_cross() {
    let mut bench = Bench::playing("wolf-goat-cabbage", SMALL);
    bench.press("1 2").shows("Enter to cross").press("3").shows("3 are too many").lacks("Enter to cross");
}
