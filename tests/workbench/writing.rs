//! Writing a puzzle with only the screen to go by.

use crossterm::event::Event;
use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL, wolf};

#[test]
fn every_template_is_a_puzzle_with_a_solution() {
    for index in 1..8 {
        let mut bench = Bench::built_in("herd", LARGE, Settings::default());
        bench
            .press("^n")
            .press(&"Down ".repeat(index))
            .press("Enter")
            .shows("untitled")
            .shows("✓ valid")
            .shows("Solved");
    }
}

#[test]
fn a_paste_is_left_alone() {
    let mut bench = Bench::with_file(wolf(), SMALL);
    bench.press("e ^a").app.input(Event::Paste("{\"a\": [".into()));
    assert_eq!(bench.app.text(), "{\"a\": [");
}

#[test]
fn a_puzzle_that_is_typed_in_full_has_no_closer_too_many() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("e ^a");
    for line in wolf().lines() {
        bench.write(line.trim()).press("Enter");
    }
    assert_eq!(bench.app.text(), wolf());
}

#[test]
fn help_in_the_editor_opens_on_the_rules() {
    Bench::with_file(wolf(), SMALL)
        .press("e F1")
        .shows("\"Never\"")
        .shows("goat without farmer")
        .press("Esc Esc F1")
        .shows("Step back");
}

#[test]
fn one_key_accepts_a_suggestion() {
    let mut bench = Bench::with_file(wolf().replace("[\"Goat\"]", "[\"Gaot\"]"), SMALL);
    bench.press("e").shows("F4").press("F4");
    assert_eq!(bench.app.text(), wolf());
}

#[test]
fn one_key_replaces_a_key_that_people_invent() {
    let mut bench = Bench::with_file(wolf().replace("RaftCapacity", "boat_size"), SMALL);
    bench.press("e F4");
    assert_eq!(bench.app.text(), wolf());
}
