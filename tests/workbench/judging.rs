//! Somebody's answer in the workbench.

use crossterm::event::Event;

use crate::bench::{Bench, wolf};

const EATEN: &str = "1. Ferry the goat over.\r2. Row back alone.\r3. Ferry the wolf over.\r4. Row back alone.\r5. Ferry the cabbage over.";

fn pasted(answer: &str, size: (u16, u16)) -> Bench {
    let mut bench = Bench::with_file(wolf(), size);
    bench.app.input(Event::Paste(answer.into()));
    bench.app.settle();
    bench
}

#[test]
fn a_pasted_answer_lands_on_the_crossing_that_fails() {
    for size in [(80, 24), (140, 40)] {
        let mut bench = pasted(EATEN, size);
        bench
            .shows("Rejected at crossing 4")
            .shows("Crossing 4 of 5")
            .shows("▸4 ✗ Farmer → Left")
            .shows("Farmer, Cabbage");
        insta::assert_snapshot!(format!("answer_{}", size.0), crate::screens::steady(&mut bench));
    }
}

#[test]
fn the_list_follows_the_river() {
    pasted(EATEN, (80, 24)).press("Left Left").shows("Crossing 2 of 5").shows("▸2 ✓ Farmer → Left");
}

#[test]
fn closing_the_answer_brings_the_solvers_plan_back() {
    pasted(EATEN, (80, 24)).press("Esc").shows("of 7").lacks("Rejected");
}

#[test]
fn an_unreadable_answer_shows_the_line_in_doubt() {
    pasted("1. Take the goat over.\n2. Return.\n3. Take the hen over.", (140, 40))
        .shows("Unreadable")
        .shows("Line 3: 3. Take the hen over.");
}

#[test]
fn a_paste_tells_a_player_nothing() {
    let mut bench = Bench::playing("wolf-goat-cabbage", (80, 24));
    bench.app.input(Event::Paste(EATEN.into()));
    bench.app.settle();
    bench.lacks("Rejected");
}

#[test]
fn tab_completes_the_path_of_an_answer() {
    let mut bench = Bench::with_file(wolf(), (140, 40));
    let folder = bench.file().with_file_name("class");
    std::fs::create_dir(&folder).unwrap();
    for name in ["pupil-1.txt", "pupil-2.txt"] {
        std::fs::write(folder.join(name), "It cannot be done.").unwrap();
    }
    bench.command("verify").write(&folder.with_file_name("cl").display().to_string()).press("Tab Tab");
    bench.shows("class/pupil-").shows("pupil-1.txt or pupil-2.txt");
    bench.write("2").press("Tab Enter").shows("Rejected: it claims that there is no plan");
}

#[test]
fn an_unreadable_answer_leaves_no_plan_on_the_river() {
    let mut bench = pasted("I ran out of time, sorry.", (140, 40));
    bench.shows("The answer").lacks("Farmer, Goat").press("Esc").shows("1 ▶ Farmer, Goat");
}
