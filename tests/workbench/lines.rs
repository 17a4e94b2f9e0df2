//! Writing a puzzle as `.river` lines, and seeing what an edit does.

use crossterm::event::Event;
use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL};

const WOLF: &str =
    "cast: farmer, wolf, goat, cabbage\nseats: 2\nrowers: farmer\nnever: wolf with goat without farmer\n";
const SECOND_RULE: &str = "never: goat with cabbage without farmer";

/// With no text, the file does not exist yet.
fn open(name: &str, text: Option<&str>, size: (u16, u16)) -> Bench {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    text.into_iter().for_each(|text| std::fs::write(&file, text).unwrap());
    Bench::open(folder, Some(&file), size, Settings::default())
}

fn in_folder(bench: &Bench, name: &str) -> String {
    std::fs::read_to_string(bench.folder.path().join(name)).unwrap()
}

#[test]
fn a_new_file_gets_the_template_of_its_ending() {
    assert_eq!(open("new.river", None, SMALL).app.text(), "");
    assert!(open("new.json", None, SMALL).shows("✓ valid").app.text().starts_with('{'));
    assert!(open("new.tb", None, SMALL).shows("✓ valid").app.text().contains("Board"));
    Bench::built_in("herd", LARGE, Settings::default()).press("^n Enter ^s").shows("puzzle.river");
}

#[test]
fn an_empty_page_shows_what_to_type_and_the_way_to_every_classic() {
    let mut bench = open("new.river", None, SMALL);
    bench.shows("▸cast: farmer, wolf, 3 sheep").shows("To do").lacks("error").lacks("✗");
    bench.write("cast: Ann, 2 geese").press("Enter").shows("So far").shows("say who can row").lacks("✗");
    bench
        .write("seats: 2")
        .press("Enter")
        .write("rowers: A")
        .lacks("✗")
        .press("Tab Enter")
        .shows("Solved: 3");
    for key in ["eats", "guards", "times", "drawn as", "weights", "load", "places", "routes"] {
        bench.shows(key);
    }
    bench
        .lacks("So far")
        .write("never: ")
        .shows("outnumber")
        .shows("wife[i] with husbands without husband[i]");
}

#[test]
fn what_is_typed_is_what_is_there() {
    let text = "  cast: wolf, wolfhound, 2 wives\nrowers: wolf\nnever: wife[i] with (wolf\n\"x\nse\n";
    let mut bench = open("new.river", None, SMALL);
    text.lines().for_each(|line| _ = bench.write(line).press("Enter"));
    assert_eq!(bench.app.text(), text);
}

#[test]
fn tab_inserts_the_chosen_suggestion_and_the_arrows_still_reach_the_text() {
    let mut bench = open("p.river", Some(WOLF), SMALL);
    bench.press("e ^End n Tab g Tab Space Tab c Tab Space w Down Tab Tab");
    assert_eq!(bench.app.text(), format!("{WOLF}{SECOND_RULE}"));
    bench
        .press("Enter")
        .shows("Meaning")
        .shows("the cabbage")
        .press("Up Up Up Up End Down Down")
        .shows("4:9");
}

#[test]
fn a_slip_is_an_error_once_its_line_is_left() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench.press("e ^End").write("never: gaot alone").lacks("✗").press("Enter").shows("1 error");
}

#[test]
fn pasted_prose_gets_one_message_and_becomes_the_story() {
    let mut bench = open("new.river", None, SMALL);
    bench.app.input(Event::Paste("A farmer comes to a river.\nHe has a wolf and a goat.".into()));
    bench.shows("1 error").shows("not read from sentences").press("F4").shows("To do");
    assert!(bench.app.text().starts_with("story: A farmer"));
}

#[test]
fn the_help_speaks_the_format_of_the_file() {
    open("new.river", None, SMALL).press("F1").shows("cannibals outnumber missionaries").lacks("\"Never\"");
}

#[test]
fn an_edit_says_what_it_did_and_which_crossing_it_forbids() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench
        .lacks("was")
        .press("e ^End")
        .write("never: goat with cabbage")
        .shows("No plan now, was 5 crossings");
    bench.write(" without farmer").shows("7 crossings, was 5").shows("rules out the earlier plan at");
    bench.press("Enter").shows("7 crossings, was 5");
    bench.change("2", "1").shows("No plan now, was 7").shows("(farmer, goat): 2 are too many");
    bench.press("^z").shows("7 crossings, where there was no plan");
    bench.press("^End").write("crossing limit: 6").shows("No plan now, was 7");
}

#[test]
fn a_reload_says_what_it_did_but_not_in_a_game() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    let file = bench.folder.path().join("p.river");
    std::fs::write(&file, format!("{WOLF}{SECOND_RULE}")).unwrap();
    bench.look().shows("7 crossings, was 5").shows("rules out the earlier plan").press("p");
    std::fs::write(&file, WOLF.replace('2', "1")).unwrap();
    bench.look().lacks("was 7").lacks("earlier plan").press("e").lacks("was 7").lacks("earlier plan");
}

#[test]
fn a_turned_parameter_says_what_it_did_and_leaves_the_text() {
    let text = "let n: 2 # geese\ncast: Ann, n geese\nseats: 2\nrowers: Ann\n";
    let mut bench = open("p.river", Some(text), LARGE);
    assert_eq!(bench.press("Tab Up").shows("5 crossings, was 3").app.text(), text);
}

#[test]
fn another_editor_gets_the_file_only_once_the_edits_are_in_it() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench.press("e ^End").write(SECOND_RULE).press("^e Esc");
    assert_eq!(bench.app.handed_over, None);
    bench.press("^e Enter");
    assert_eq!(std::fs::read_to_string(bench.app.handed_over.as_ref().unwrap()).unwrap(), bench.app.text());
}

#[test]
fn converting_writes_another_file_and_replaces_none_unasked() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench.command("convert json").press("Enter").shows("Wrote");
    let mut bench = open("p.json", Some(&in_folder(&bench, "p.json")), LARGE);
    std::fs::write(bench.folder.path().join("p.river"), "mine").unwrap();
    bench.command("convert river").press("Enter").shows("exists already");
    assert_eq!(in_folder(&bench, "p.river"), "mine");
    assert_eq!(in_folder(bench.press("o"), "p.river"), WOLF);
}

#[test]
fn a_text_is_not_saved_under_the_ending_of_the_other_format() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    let other = bench.folder.path().join("q.json");
    bench.command("save as").write(other.to_str().unwrap()).press("Enter").shows("needs the ending .river");
    assert!(!other.exists());
}

#[test]
fn unsaved_lines_are_recovered() {
    let mut bench = open("new.river", None, LARGE);
    bench.write("cast: Ann").app.settle();
    let Bench { app, folder } = bench;
    drop(app);
    let file = folder.path().join("new.river");
    let mut bench = Bench::open(folder, Some(&file), LARGE, Settings::default());
    assert_eq!(bench.press("r").shows("To do").app.text(), "cast: Ann");
}

#[test]
fn a_pack_may_be_written_in_lines() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack");
    std::fs::create_dir(&pack).unwrap();
    for (file, name) in [("1.river", "Ann"), ("2.river", "Zed")] {
        std::fs::write(pack.join(file), format!("cast: {name}\nseats: 1\nrowers: all")).unwrap();
    }
    let mut bench = Bench::playing(pack.to_str().unwrap(), LARGE);
    bench.shows("Ann").lacks("Zed").press("1 Enter Enter").shows("Zed");
}

#[test]
fn an_invented_puzzle_is_written_in_lines() {
    let mut bench = Bench::built_in("herd", LARGE, Settings::default());
    bench.press("g Enter e").shows("✓ valid").shows("cast: ").press("^s").shows("puzzle.river");
}

#[test]
fn the_guide_is_drawn_at_any_size_and_comes_back_whole() {
    for line in ["", "never: wolf "] {
        let mut bench = open("p.river", Some(&format!("{WOLF}{line}")), SMALL);
        let before = bench.press("e ^End Down Down Down").screen();
        for (width, height) in
            [0, 1, 2, 5, 7, 12].into_iter().flat_map(|width| [(width, 12), (width, 30), (64, width)])
        {
            bench.app.input(Event::Resize(width, height));
            bench.screen();
        }
        bench.app.input(Event::Resize(SMALL.0, SMALL.1));
        let pointed =
            |screen: &str| screen.lines().find_map(|row| Some(row.split_once("┃ ▸")?.1[..5].to_owned()));
        assert!(pointed(&before).is_some());
        assert_eq!(pointed(&bench.screen()), pointed(&before));
    }
}

#[test]
fn an_unfinished_puzzle_has_no_verdict_and_saving_says_so() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench.press("e ^End").write("eats: goat -> cabbage").shows("│ Unfinished").lacks("│ Solved");
    bench.press("^s").shows("but it is unfinished: say who stops the eating");
    bench.press("Enter").write("guards: farmer").shows("│ Solved: 7").press("^s").lacks("nfinished");
}

#[test]
fn a_puzzle_that_is_first_typed_in_is_compared_with_nothing_until_it_is_changed() {
    let mut bench = open("new.river", None, LARGE);
    WOLF.lines().for_each(|line| _ = bench.write(line).press("Enter"));
    bench.write(SECOND_RULE).shows("Solved: 7").lacks("was 5").lacks("earlier plan");
    bench.change("2", "1").shows("was 7").press("^n").shows("unsaved edits").press("d").shows("Start from");
}

#[test]
fn the_notes_under_the_text_say_each_thing_once_and_the_slip_first() {
    let mut bench = open("new.river", None, LARGE);
    bench.write("cast: Ann, Bob").press("Enter").write("seats: 2 people");
    assert!(bench.spot("(F4 ").1 < bench.spot("say who can row").1);
    bench
        .lacks("F4 accepts")
        .press("F4 End Enter")
        .write("rowers: An")
        .shows("Tab inserts")
        .write("n")
        .lacks("Tab inserts");
}

#[test]
fn a_small_screen_marks_a_cut_reason_offers_undo_and_names_the_repaired_line() {
    let mut bench = Bench::built_in("wolf-goat-cabbage", SMALL, Settings::default());
    bench.change("2", "1").shows("Esc Tab more").shows("Ctrl+Z undo").press("Esc").shows("Ctrl+Z undo");
    bench.press("r").shows("Line 3 is now seats: 2");
}

#[test]
fn a_value_that_is_typed_over_is_one_undo_and_a_correction_leaves_the_cursor() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    assert_eq!(bench.press("e Down End Backspace 1 ^z").app.text(), WOLF);
    assert!(bench.press("End ^u").app.text().contains("cabbage\n\nrowers"));
    bench.write("seats: 2 people").press("^End F4").write("# end");
    assert_eq!(bench.app.text(), format!("{WOLF}# end"));
}

#[test]
fn an_answer_that_was_typed_past_is_not_given_as_the_last() {
    let mut bench = open("p.river", Some(WOLF), LARGE);
    bench.press("e ^End").write("x").shows("The last answer").press("Backspace");
    bench.write(&format!("{SECOND_RULE} and (")).shows("Unfinished").lacks("The last answer");
}
