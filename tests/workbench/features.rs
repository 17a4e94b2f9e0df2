//! Keys in, screen out.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui_core::style::Modifier;
use riverx_tui::internals::{Budget, Settings};

use crate::bench::{Bench, LARGE, SMALL, wolf};

fn open(name: &str) -> Bench {
    Bench::built_in(name, LARGE, Settings::default())
}

#[test]
fn an_error_is_underlined_exactly_and_the_old_answer_is_marked_stale() {
    let mut bench = Bench::with_file(
        wolf().replace("    {\"Name\": \"Wolf\"", "\t{\"Icon\": \"狼\", \"Name\": \"Wolf\""),
        LARGE,
    );
    bench.change("Goat\"]", "Gaot\"]").shows("did you mean \"Goat\"?").shows("stale").shows("Solved: 7");
    let underlined =
        bench.app.draw().content.iter().filter(|cell| cell.modifier.contains(Modifier::UNDERLINED));
    assert_eq!(underlined.map(|cell| cell.symbol()).collect::<String>(), "Gaot");
    bench.change("Gaot", "Cabbage").lacks("stale").shows("Solved: 7");
}

#[test]
fn a_superseded_search_never_shows_its_answer() {
    let mut bench = open("two-seats");
    bench.tap("Tab Up Up").shows("stale").app.settle();
    bench.shows("n=6*").shows("Solved: 9 crossings").lacks("●");
    assert!(bench.app.is_idle());
    bench.press("Enter Down Down").shows("k cannot be 0").change("n: 4", "n: 1").shows("n=1 ");
}

#[test]
fn the_raft_glides_and_a_held_key_queues_nothing() {
    let mut bench = open("wolf-goat-cabbage");
    let mut columns = vec![bench.spot("Farmer (rows)").0];
    bench.tap("j");
    for _ in 0..4 {
        bench.app.wait(Duration::from_millis(95));
        columns.push(bench.spot("Farmer (rows)").0);
    }
    assert!(columns.is_sorted_by(|one, other| one < other), "{columns:?}");
    assert!(columns[4].abs_diff(bench.spot("Right bank").0) < 6 && bench.app.is_idle());
    bench.tap("j j j j").shows("Crossing 5 of 7").app.wait(Duration::from_millis(500));
    assert!(bench.app.is_idle());
    bench.tap("Space");
    (0..40).for_each(|_| bench.app.wait(Duration::from_millis(100)));
    assert!(bench.shows("Everyone has arrived").app.is_idle());
}

#[test]
fn the_editor_completes_explains_copies_and_takes_altgr() {
    let mut bench = Bench::with_file(crate::common::built_in("missionaries.json"), LARGE);
    bench
        .change("> Missionary", "> Mi")
        .press("^Space")
        .shows("▸Missionary")
        .press("Enter")
        .shows("the cannibals there outnumber the");
    assert_eq!(bench.app.text(), crate::common::built_in("missionaries.json"));
    bench.press("^Home Shift+Right ^c ^End ^v");
    bench.app.input(Event::Key(KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT)));
    bench.app.input(Event::Paste("a\rb".into()));
    assert!(bench.app.text().ends_with("}\n{[a\nb]") && bench.app.last_words.is_none());
}

#[test]
fn the_mouse_picks_a_crossing_a_crew_and_a_place_in_the_text() {
    let mut bench = open("wolf-goat-cabbage");
    bench
        .click("5 ▶")
        .shows("Crossing 5 of 7")
        .press("Home p")
        .click_in_picture("Goat")
        .click_in_picture("Farmer")
        .click("Enter cross")
        .shows("1 crossing made");
    bench.press("Esc").click("seats:").write("X");
    assert!(bench.app.text().contains("Xseats:"));
}

#[test]
fn a_game_tells_of_dead_ends_and_can_be_taken_back() {
    let mut bench = open("bridge-and-torch");
    bench
        .press("p 3 4 Enter")
        .shows("No plan is left")
        .press("u")
        .lacks("No plan is left")
        .press("^y")
        .shows("1 crossing made");
    bench.press("u h Enter f").shows("Your game, finished").shows("Crossing 1 of 5");
    let mut bench = open("wolf-goat-cabbage");
    bench
        .press("p 1 3 Enter 1 Enter 1 Enter 1 Enter")
        .press(&"h Enter ".repeat(5))
        .shows("in 9 crossings with 5 hints, having seen the plan;");
}

#[test]
fn the_solver_pane_gives_the_whole_reason_for_no_plan() {
    open("four-couples")
        .shows("drop any one")
        .shows("The raft holds at most 2")
        .shows("r If the raft holds at most 3");
    let rule =
        |guest| format!(r#"{{"Name": "{guest} stays out", "Never": "A and {guest}", "Where": "raft"}}"#);
    let guests = ["B", "C", "D", "E", "F", "G", "H"];
    let cast = guests.map(|guest| format!(r#"{{"Name": "{guest}", "CanRow": true, "To": "any"}}"#)).join(",");
    let text =
        format!(r#"{{"Entities": [{{"Name": "A"}}, {cast}], "Rules": [{}]}}"#, guests.map(rule).join(",\n"));
    let mut bench = Bench::with_file(text, SMALL);
    bench
        .shows("Tab shows the rest")
        .lacks("line 7: In")
        .press("Tab PageDown")
        .shows("line 7: In each crew")
        .shows("No change to one");
    let mut editing = Bench::built_in("four-couples", SMALL, Default::default());
    editing.press("e").shows("The lines marked ◆").shows("Esc r").shows("has 9");
}

#[test]
fn pop_ups_lie_in_a_stack() {
    let mut bench = open("");
    bench.press("F1").shows("Open it in the workbench").press("Esc ^n").shows("Start from").lacks("Solved");
    bench.press("Esc").lacks("Start from").shows("Library").press("Esc").shows("Solved");
}

#[test]
fn a_prompt_can_be_edited_anywhere_along_its_line() {
    open("herd")
        .press("^s Home")
        .write("my-")
        .shows("Save as: my-herd.river")
        .press("End ^w")
        .shows("my-herd. ");
}

#[test]
fn a_repair_is_one_edit_that_can_be_undone() {
    let mut bench = open("short-candle");
    bench
        .shows("No solution")
        .shows("◆")
        .press("2")
        .shows("Solved: 3 crossings")
        .press("^z")
        .shows("No solution");
    bench.press("r").shows("Solved: 5 crossings");
    assert!(bench.app.text().contains("\"TimeLimit\": 17"));
    let mut bench = open("jealous-couples");
    bench.press("Tab Up r").shows("Solved: 9 crossings");
    assert!(bench.app.text().contains("let k: 3"));
    let mut bench = Bench::with_file(
        r#"{"Entities": [{"Name": "A", "CanRow": true}, {"Name": "B"}], "Rules": [{"Never": "all > 2"}]}"#,
        LARGE,
    );
    bench.press("r").shows("Solved: 1 crossing");
}

#[test]
fn reports_open_from_keys_and_the_palette() {
    let mut bench = Bench::with_file(crate::common::built_in("missionaries.json"), SMALL);
    bench
        .press("i")
        .shows("Best plans: 8,100")
        .press("Esc c")
        .shows("Greedy")
        .shows("memory")
        .press("Esc ]")
        .shows("Best plan 2 of 3");
    bench
        .command("walk")
        .shows("The optimum is 11")
        .press("Esc")
        .command("sweep")
        .press("Enter")
        .shows("proved unsolvable")
        .press("Esc");
    std::fs::write(bench.file().with_file_name("plan.txt"), "Cannibal1, Cannibal2\nCannibal3").unwrap();
    bench
        .command("verify")
        .press("Enter")
        .shows("Rejected at crossing 2")
        .shows("Crossing 2 of 2")
        .press("Esc");
    bench
        .command("html")
        .press("Enter")
        .shows("Wrote")
        .press("Esc")
        .command("html")
        .press("Enter")
        .shows("p.html exists already");
    open("lamps")
        .press("i")
        .shows("does not apply to a SABR model")
        .press("Tab Up")
        .shows("Solved: 7 stages");
}

#[test]
fn a_handout_whose_search_is_stopped_is_written_without_its_key() {
    let budget = Budget { timeout: Some(Duration::ZERO), ..Budget::default() };
    let mut bench = Bench::with_file_and(wolf(), LARGE, Settings { budget, ..Settings::default() });
    bench.command("teacher's page").press("Enter").shows("Wrote").shows("key is missing");
    let page = std::fs::read_to_string(bench.file().with_file_name("p-key.html")).unwrap();
    assert!(page.contains("Wolf, goat and cabbage"), "{page}");
}

#[test]
fn the_folder_of_a_puzzle_is_exported_as_a_pack() {
    for (command, has_key) in [("pack to play", false), ("teacher's pack", true)] {
        let mut bench = Bench::with_file(wolf(), LARGE);
        let file = bench.file().with_file_name("class.html");
        bench.command(command).press("Enter").write(file.to_str().unwrap()).press("Enter").shows("Wrote");
        let page = std::fs::read_to_string(file).unwrap();
        assert!(page.contains(r#""id":"p""#) && !page.contains(r#""pack":null"#));
        assert_eq!(page.contains("7 crossings"), has_key);
    }
}

#[test]
fn the_library_filters_by_typing_and_asks_before_losing_edits() {
    let mut bench = open("");
    bench.write("sacks q").shows("Nothing matches").press("Backspace ^o").shows("Solved: 13 crossings");
    bench
        .press("e")
        .write("  ")
        .press("^o Enter")
        .shows("unsaved edits")
        .press("Esc Esc")
        .shows("● sacks")
        .press("^q d");
    assert!(bench.app.last_words.is_some());
}

#[test]
fn a_solver_panic_is_reported_and_loses_nothing() {
    let mut bench = open("wolf-goat-cabbage");
    bench.press("e").write("  ").app.break_solver();
    bench.app.settle();
    bench.shows("the solver failed").shows("●").press("F5").shows("Solved: 7");
}

#[test]
fn up_and_down_turn_a_parameter_after_the_chosen_one_is_removed() {
    let text =
        wolf().replacen('{', r#"{"Parameters": {"a": 1, "b": 5},"#, 1).replace(": 2}", r#": "a + 1"}"#);
    let mut bench = Bench::with_file(text, LARGE);
    bench.press("Tab Enter").change(", \"b\": 5", " ").press("Esc Tab Up").shows("a=2*");
}

#[test]
fn an_emoji_sequence_is_drawn_as_its_first_character_in_two_cells() {
    let mut bench = Bench::with_file(format!("// a❤️b🧑‍🌾c\n{}", wolf()), LARGE);
    bench.shows("// a❤ b🧑c");
}

#[test]
fn a_text_that_is_slow_to_check_is_checked_after_a_pause() {
    let settings = Settings { slowest_live_check: Duration::ZERO, ..Settings::default() };
    let mut bench = Bench::built_in("herd", LARGE, settings);
    bench.tap("e x").shows("checking").app.settle();
    bench.shows("1 error").press("Backspace").shows("Solved: 7").lacks("stale");
}

#[test]
fn nearest_positions_say_how_many_are_away() {
    open("four-couples").shows("▸ 4 not across: ").lacks("1 not across");
}

#[test]
fn a_huge_paste_is_taken_or_refused_whole() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("e").app.input(Event::Paste("x".repeat(5 << 20)));
    assert_eq!(bench.shows("Not pasted").app.text(), wolf());
    for filler in [" ".repeat(3 << 20), "\n".repeat(200_000)] {
        bench.press("^Home").app.input(Event::Paste(filler));
        bench.press("Left F5").shows("Solved: 7").lacks("stale").press("^z");
        assert_eq!(bench.app.text(), wolf());
    }
}

#[test]
fn a_comment_that_starts_above_the_screen_is_still_coloured_as_one() {
    let colour = |opener: &str| {
        let mut bench = Bench::with_file(format!("{opener}{}\"Title\": 1 */", "\n".repeat(60)), SMALL);
        let spot = bench.press("e ^End").spot("Title\": 1 */");
        bench.app.draw()[spot].fg
    };
    assert_eq!([colour("/*"), colour("{")], [244, 32].map(ratatui_core::style::Color::Indexed));
}

#[test]
fn the_nearest_positions_of_a_short_look_are_not_called_the_nearest_of_all() {
    // Everyone differs, and fifteen rowers with three trips each cannot make the 57 crossings.
    let guest = |id: usize| {
        let rowing = if id < 15 { r#", "CanRow": true, "MaxTrips": 3"# } else { "" };
        format!(r#"{{"Name": "G{id}", "Weight": {}{rowing}}}"#, 40 + id)
    };
    let text = format!(
        r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 2, "RaftMaxLoad": 130}}}}"#,
        (0..30).map(guest).collect::<Vec<_>>().join(", ")
    );
    Bench::with_file(text, LARGE).shows("proved by a lower bound").shows("as far as the search got");
}
