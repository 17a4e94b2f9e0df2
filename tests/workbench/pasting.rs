//! Text that arrives all at once, from a terminal that does not mark a paste as one, and text that is copied.

use crossterm::event::Event;

use crate::bench::{Bench, LARGE, wolf};

#[test]
fn in_the_editor_it_is_taken_as_it_is_and_undone_in_one_step() {
    let text = "{\n  \"Rules\": [\n\t{\"Never\": \"(a\n";
    for line_end in ["\r", "\n", "\r\n"] {
        let mut bench = Bench::with_file(wolf(), LARGE);
        bench.press("e ^a").app.burst(&text.replace('\n', line_end));
        assert_eq!(bench.app.text(), text);
        assert_eq!(bench.press("^z").app.text(), wolf());
    }
}

#[test]
fn elsewhere_it_is_judged_as_an_answer_and_none_of_it_runs() {
    let prose = "each time the farmer rows, he takes one of them";
    for text in [wolf(), "quit", "goat, wolf", "1. Take the goat\r2. Return", "1 3\r1\r", "CC\rC", prose] {
        let mut bench = Bench::with_file(wolf(), LARGE);
        bench.app.burst(text);
        bench.app.settle();
        bench.shows("╭ Answer ");
        assert_eq!((bench.app.text(), &bench.app.last_words), (wolf(), &None));
    }
}

#[test]
fn it_neither_plays_a_game_nor_answers_a_question() {
    let mut bench = Bench::playing("wolf-goat-cabbage", LARGE);
    bench.app.burst("farmer and goat\rhe returns\r");
    bench.press("Up").shows("0 crossings made").lacks("1 hint");
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.press("e x ^q").app.burst("do not quit");
    assert!(bench.shows("unsaved edits").app.last_words.is_none());
}

#[test]
fn keys_that_were_typed_ahead_still_run() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    bench.app.burst("jjjjj");
    bench.shows("Crossing 5 of 7").press("Home").app.burst("p13\r1\r12\r");
    bench.shows("3 crossings made").press("Esc").app.burst("e/* a\r  b */");
    assert!(bench.app.text().starts_with("/* a\n  b */{"));
}

#[test]
fn a_copy_that_is_too_long_for_the_terminal_says_so_and_can_still_be_pasted() {
    let mut bench = Bench::with_file(wolf(), LARGE);
    assert_eq!(bench.press("e ^a ^c").app.copied, wolf());
    bench.press("^End").app.input(Event::Paste(" \n".repeat(40_000)));
    let whole = bench.app.text().to_owned();
    bench.press("^a ^x").shows("at most 70 kB").press("^v");
    assert_eq!((bench.app.text(), &*bench.app.copied), (&*whole, wolf()));
}
