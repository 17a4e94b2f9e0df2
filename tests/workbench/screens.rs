//! Whole screens. `INSTA_UPDATE=always cargo test` rewrites them.

use crossterm::event::Event;
use ratatui_core::style::Color;
use riverx_tui::internals::{Colours, LIBRARY, Look, Settings};

use crate::bench::{Bench, LARGE, SMALL};

/// The screen without its rows of time and memory, which differ from run to run.
pub fn steady(bench: &mut Bench) -> String {
    let has_amount = |line: &str, unit| {
        line.match_indices(unit).any(|(at, _)| line[..at].ends_with(|letter: char| letter.is_ascii_digit()))
    };
    let is_measured = |line: &str| [" KiB", " ms", " s "].into_iter().any(|unit| has_amount(line, unit));
    let is_comparison = |line: &str| {
        line.contains("  memory") || ["proved  ", "unknown  "].iter().any(|word| line.contains(word))
    };
    let row = |line: &str| match line.rsplitn(3, ['│', '┃', '|']).nth(2).filter(|_| is_measured(line)) {
        _ if is_comparison(line) => line.chars().take(39).collect::<String>() + " (measurements)",
        // On a short screen they stand in the last line of the solver's box.
        _ if line.ends_with(['╯', '┛', '+']) && is_measured(line) => "╰ (measurements)".into(),
        Some(left) if is_measured(left) => "│ (measurements)".into(),
        Some(left) => format!("{left}│ (measurements)"),
        None => line.into(),
    };
    bench.screen().lines().map(row).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_main_screens_look_as_they_should() {
    for (name, puzzle, keys) in [
        ("crossing", "wolf-goat-cabbage", "j j j"),
        ("empty_page", "herd", "^n Enter"),
        ("bridge", "bridge-and-torch", "j"),
        ("island", "island-stop", "j j j j j"),
        ("no_solution", "four-couples", ""),
        ("refusal", "wolf-goat-cabbage", "p 1 2 Enter"),
        ("passing", "couples-and-island", "j j j"),
        ("rafts", "canoe-and-barge", "j j j j"),
        ("counters", "weary-grandpa", "j j j"),
        ("words", "jealous-couples", "d"),
        ("analysis", "wolf-goat-cabbage", "i"),
        ("rule_help", "herd", "e F1"),
        ("correction", "wolf-goat-cabbage", "e Down Down Down Down End Left Left Left Left Left Delete"),
        ("templates", "herd", "^n"),
        ("library", "", ""),
        ("game", "", "Enter 1 3 Enter 1 Enter 1 2"),
        ("win", "wolf-stays-home", "p 1 3 Enter 1 Enter h Enter"),
        ("map", "wolf-goat-cabbage", "m j j j j"),
        ("wide_map", "jailer-and-convict", "m"),
        ("search", "missionaries", "v a a Right Right Right"),
        ("searches", "missionaries", "c"),
        ("options", "wolf-goat-cabbage", "j j j y"),
        ("order", "herd", "g Down"),
        ("board", "lamps", "j"),
        ("model_river", "jailer-model", "j"),
    ] {
        for size in [SMALL, LARGE] {
            let screen = steady(Bench::built_in(puzzle, size, Settings::default()).press(keys));
            insta::assert_snapshot!(format!("{name}_{}x{}", size.0, size.1), screen);
        }
    }
}

#[test]
fn ascii_and_no_color_hold_on_every_screen() {
    let settings = Settings { look: Look { colours: Colours::None, ascii: true }, ..Settings::default() };
    insta::assert_snapshot!(
        "ascii_80x24",
        steady(Bench::built_in("missionaries", SMALL, settings.clone()).press("j"))
    );
    for entry in LIBRARY {
        let mut bench = Bench::built_in(entry.file, SMALL, settings.clone());
        for keys in ["j", "End", "d", "Esc i", "Esc m", "v Right", "y", "Esc p 1 Enter", "Esc ?", "Esc o"] {
            let screen = bench.press(keys).screen();
            assert!(screen.is_ascii(), "{screen}");
            assert!(
                bench
                    .app
                    .draw()
                    .content
                    .iter()
                    .all(|cell| cell.fg == Color::Reset && cell.bg == Color::Reset)
            );
        }
    }
}

#[test]
fn any_size_can_be_drawn() {
    let places: Vec<String> = (0..16).map(|place| format!("Pier {place}")).collect();
    let piers = crate::common::built_in("two-seats.json")
        .replacen('{', &format!("{{\"Places\": {places:?},"), 1)
        .replace("\"n\": 4", "\"n\": 1");
    let mut benches = ["bridge-and-torch", "mail-boat", "four-couples", "lamps"]
        .map(|name| Bench::built_in(name, SMALL, Settings::default()))
        .into_iter()
        .collect::<Vec<_>>();
    benches.push(Bench::with_file(piers, SMALL));
    for (mut bench, keys) in benches.into_iter().zip(["j", "p 1", "e ^Space", "j ?", "End k k k"]) {
        bench.press(keys);
        let sides = |most: u16| (0..most).chain([64, 90, 130, 400]);
        for (width, height) in
            sides(44).flat_map(|width| sides(26).map(move |height| (width, height.min(150))))
        {
            bench.app.input(Event::Resize(width, height));
            assert_eq!(bench.app.draw().content.len(), usize::from(width) * usize::from(height));
        }
    }
}

#[test]
fn a_crowd_is_counted_and_every_place_is_named() {
    let mut crowd = Bench::with_file(crate::common::puzzles::resized("missionaries.json", 4_000, 4), SMALL);
    crowd.shows("Missionary ×4,000").press("End").shows("Crossing 7,997 of 7,997");
    Bench::built_in("mail-boat", SMALL, Settings::default())
        .shows("Harbour")
        .shows("Mill")
        .shows("Farm")
        .shows("Inn");
}

#[test]
fn control_characters_in_a_file_never_reach_the_screen() {
    let text = crate::bench::wolf()
        .replace("Goat", "G\\u001b[2J\u{9b}\u{7}oat")
        .replace("Wolf, goat", "\\u001b]0;x\\u0007");
    let mut bench = Bench::with_file(text, LARGE);
    for keys in ["j", "d", "Esc p 1 2 Enter", "Esc o"] {
        assert!(!bench.press(keys).screen().contains(|letter: char| letter.is_control() && letter != '\n'));
    }
}
