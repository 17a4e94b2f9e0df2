//! One keystroke, validated and redrawn, on a 300-line scenario in each format and on one ten times the size, and in
//! 4 MB with and without line breaks. Then a frame of the river's animation, and the first screen.

#[path = "../tests/common/mod.rs"]
mod common;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use riverx_tui::internals::{Budget, Colours, Headless, Look, Settings};

/// Two thirds entities, all different, and one third rules and patterns.
fn scenario(lines: usize) -> String {
    let guests = lines * 2 / 3;
    let guest = |id| {
        format!(
            r#"    {{"Id": {id}, "Name": "Guest{id}", "Weight": {}, "CanRow": {}}},"#,
            40 + id,
            id % 2 == 0
        )
    };
    let rule = |id| {
        format!(
            r#"    {{"Name": "quarrel {id}", "Never": "Guest{id} and Guest{} and not Guest{}"}},"#,
            id + 1,
            id + 2
        )
    };
    let patterns: Vec<String> =
        (0..guests / 10).map(|id| format!("{id} {} !{} ...", id + 3, id + 5)).collect();
    let banks =
        format!(r#"  "BanksConstraints": {{"DisallowedBankConfigurations": "{}"}},"#, patterns.join(" ; "));
    let raft = r#"  "CrossingConstraints": {"RaftCapacity": "seats", "RaftMaxLoad": 9000},"#.to_owned();
    let entities = ["{ \"Parameters\": {\"seats\": 3},\n  \"Entities\": [".to_owned()]
        .into_iter()
        .chain((0..guests).map(guest));
    let rules = ["  ],".into(), raft, banks, "  \"Rules\": [".into()]
        .into_iter()
        .chain((0..lines - guests - 8).map(rule));
    entities.chain(rules).chain(["  ]\n}".into()]).collect::<Vec<_>>().join("\n")
}

/// The same mix as short lines. It ends in a rule, where there is most to complete, and then in `last`.
fn lines(count: usize, last: &str) -> String {
    let guests = count / 3;
    let guest = |id| format!("cast: Guest{id}\nweights: Guest{id} {}\n", 40 + id);
    let rule = |id| format!("\nnever: Guest{id} with Guest{} without Guest{}", id + 1, id + 2);
    let (cast, rules): (String, String) =
        ((0..guests).map(guest).collect(), (0..guests - 3).map(rule).collect());
    format!("{cast}seats: 3\nload: 9000\nrowers: all{rules}{last}")
}

/// `seats` turns the parameter away from its written value.
fn keystroke(text: &str, seats: Option<i64>, presses: usize) -> Duration {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("large");
    std::fs::write(&file, text).expect("a file to open");
    let settings = Settings {
        budget: Budget { timeout: Some(Duration::ZERO), ..Budget::default() },
        overrides: seats.map(|seats| ("seats".to_owned(), seats)).into_iter().collect(),
        ..Settings::default()
    };
    let mut app =
        Headless::open(Some(&file), settings, (140, 40), folder.path()).expect("the workbench opens");
    app.settle();
    // At the end of the text, where colouring has the furthest to read.
    app.input(Event::Key(KeyCode::Char('e').into()));
    app.input(Event::Key(KeyEvent::new(KeyCode::End, KeyModifiers::CONTROL)));
    let time = |key: KeyCode| {
        let started = Instant::now();
        app.input(Event::Key(key.into()));
        std::hint::black_box(app.draw());
        started.elapsed()
    };
    let mut times: Vec<Duration> =
        [KeyCode::Char(' '), KeyCode::Backspace].into_iter().cycle().take(presses).map(time).collect();
    times.sort();
    times[times.len() / 2]
}

/// The median frame while a plan is animated at 200×60, with the comparison to the frame before it.
fn frame(puzzle: &str) -> Duration {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let settings = Settings { look: Look { colours: Colours::True, ascii: false }, ..Settings::default() };
    let mut app = Headless::open(Some(puzzle.as_ref()), settings, (200, 60), folder.path())
        .expect("the workbench opens");
    app.settle();
    app.input(Event::Key(KeyCode::Char(' ').into()));
    let time = |_| {
        let started = Instant::now();
        app.wait(Duration::from_millis(20));
        std::hint::black_box(app.draw());
        started.elapsed()
    };
    let mut times: Vec<Duration> = (0..200).map(time).collect();
    times.sort();
    times[times.len() / 2]
}

/// From nothing to the library on screen. It runs first and once, so that no picture has been scaled yet.
fn first_screen() -> Duration {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let started = Instant::now();
    let mut app =
        Headless::open(None, Settings::default(), (200, 60), folder.path()).expect("the library opens");
    std::hint::black_box(app.draw());
    started.elapsed()
}

fn main() {
    println!("the first screen: {:.2?} (the aim is under 100 ms)", first_screen());
    for puzzle in ["wolf-goat-cabbage", "bridge-and-torch", "couples-and-island", "garden-party"] {
        println!("a frame of {puzzle} at 200×60: {:.2?} (the aim is under 4 ms)", frame(puzzle));
    }
    let small = keystroke(&scenario(300), None, 400);
    let turned = keystroke(&scenario(300), Some(4), 400);
    let large = keystroke(&scenario(3_000), None, 400);
    println!(
        "300 lines: {small:.2?}   with a parameter turned: {turned:.2?}   3,000 lines: {large:.2?}   ratio: {:.1}",
        large.div_duration_f64(small)
    );
    common::scenario(&scenario(300));
    common::scenario(&lines(300, ""));
    let [whole, unfinished] = ["", "\nnever:"].map(|last| keystroke(&lines(300, last), None, 400));
    println!("300 lines of .river: {whole:.2?}   with a line unfinished: {unfinished:.2?}");
    let notes = "/* A note on the puzzle, of which there are very many. */\n".repeat(68_000);
    let huge = scenario(30) + &notes;
    let [broken, unbroken] = [huge.clone(), huge.replace('\n', " ")].map(|text| keystroke(&text, None, 40));
    println!(
        "4 MB: {broken:.2?}   on one line: {unbroken:.2?}   ratio: {:.1}",
        unbroken.div_duration_f64(broken)
    );
}
