//! The map, watching a search, and why a crossing is made.

use crossterm::event::Event;
use riverx_tui::internals::Settings;

use crate::bench::{Bench, LARGE, SMALL};

fn open(name: &str, size: (u16, u16)) -> Bench {
    Bench::built_in(name, size, Settings::default())
}

/// The states that are drawn, less the four of the legend.
fn states_on(bench: &mut Bench) -> usize {
    let screen = bench.screen();
    // A count in the river, such as ` ×3`, ends its word.
    let counts = screen
        .split_whitespace()
        .filter(|word| word.strip_prefix('×').is_some_and(|count| count.parse::<u32>().is_ok()));
    screen.matches(['●', '○', '×', '◎']).count() - counts.count() - 4
}

#[test]
fn small_maps_fit_whole() {
    assert_eq!(states_on(open("wolf-goat-cabbage", SMALL).press("m").shows("10 positions")), 10);
    assert_eq!(states_on(open("missionaries", LARGE).press("m").shows("16 positions")), 16);
    let mut jailer = open("jailer-and-convict", (140, 50));
    let drawn = states_on(jailer.press("m"));
    jailer.shows(&format!(" {drawn} positions"));
}

#[test]
fn moving_on_the_map_moves_the_river_until_the_map_is_closed() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    bench.press("m Down Down Down").shows("On the map").shows("Crossing 3 of 3").shows("is 3 crossings from");
    bench.click("◎|").shows("Everyone has arrived").press("Esc").lacks("On the map").shows("of 7");
}

#[test]
fn an_arrow_past_the_end_of_a_layer_goes_to_the_next() {
    open("wolf-goat-cabbage", SMALL)
        .press("m Right Right")
        .shows("is 2 crossings from")
        .press("Left")
        .shows("is 1 crossing from");
}

#[test]
fn stepping_and_playing_move_on_the_map() {
    open("wolf-goat-cabbage", LARGE).press("m j j").shows("FWC*|G is 2 crossings from the start");
    open("wolf-goat-cabbage", LARGE).press("m p 1 3 Enter").shows("WC|FG* is 1 crossing from");
}

#[test]
fn positions_have_labels_and_a_key_in_the_map_and_in_a_search() {
    open("bridge-and-torch", LARGE).press("m").shows("●RHGA*|").shows("G Granny").shows("A Grandpa");
    open("wolf-goat-cabbage", SMALL).press("v Right").shows("○🐺🥬|🧑🐐*").shows("🐺W Wolf").lacks("Solver");
}

#[test]
fn a_huge_map_is_explored_around_the_shown_position() {
    let mut bench = Bench::with_file(crate::common::puzzles::resized("missionaries.json", 2_000, 4), LARGE);
    bench.press("m").shows("the nearest").shows("is 0 crossings").press("End").shows("is 3,997 crossings");
}

#[test]
fn a_map_that_is_being_built_can_be_cancelled() {
    open("missionaries", LARGE).tap("m").shows("Working").press("x").shows("Stopped");
}

#[test]
fn a_search_is_stepped_through_both_ways() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    bench.press("v").shows("BFS").shows("Expansion 0 of 9");
    bench
        .press("Right Right")
        .shows("new: FWC*|G by Farmer")
        .shows("seen: FWGC*| by Farmer, Goat")
        .shows("Crossing 1 of 1");
    bench.press("Left").shows("Illegal: Farmer, Wolf").press("End").shows("Solved: 7 crossings");
    bench.press("a a Home Right").shows("A*").shows("g 0 so far, h 5 or more to go");
}

#[test]
fn the_next_search_starts_afresh_and_a_comparison_leads_back_to_it() {
    let mut bench = open("wolf-goat-cabbage", SMALL);
    bench.press("m").click("v search").press("End a").shows("Expansion 0 of 7").press("a Right Right");
    bench.click("c compare").shows("Greedy expanded").lacks("Being expanded");
    bench
        .press("Esc")
        .shows(" A* ")
        .shows("Expansion 2 of 8")
        .shows("Frontier: 1")
        .press("Esc")
        .shows("Solver");
}

#[test]
fn a_map_that_is_cut_says_so() {
    open("missionaries", SMALL).press("m j").shows("positions out of view").shows("start");
    open("missionaries", LARGE).press("m").lacks("out of view");
}

#[test]
fn the_algorithms_are_shown_side_by_side() {
    open("wolf-goat-cabbage", SMALL)
        .press("c")
        .shows("BFS expanded 9")
        .shows("DFS expanded 7")
        .shows("A* expanded 8")
        .shows("memory")
        .shows("Auto picked");
}

#[test]
fn a_comparison_shows_the_whole_of_a_map_that_is_too_tall() {
    let mut bench = open("torch-for-three", LARGE);
    let screen = bench.press("c").shows("A* expanded 7").shows("Greedy expanded 5").screen();
    let lower_maps = screen.split_once("A* expanded").unwrap().1.split_once("● expanded").unwrap().0;
    assert_eq!(lower_maps.matches('●').count(), 7 + 5, "{screen}");
    open("torch-for-three", SMALL).press("c").shows("2 positions to a dot");
}

#[test]
fn the_workbench_says_why_the_goat_must_come_back() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    bench
        .press("j j j")
        .lacks("would leave")
        .press("j")
        .shows("Rowing back alone would leave the Wolf with the Goat");
    bench.shows("4 ◀ Farmer, Goat ↩").lacks("3 ▶ Farmer, Wolf ↩");
}

#[test]
fn an_option_can_be_followed() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    bench.press("j j j y").shows("longer by 2 crossings").shows("illegal: the Wolf eats the Goat");
    bench.press("Down Enter").shows("Crossing 4 of 9").shows("Crossing 5 ");
}

#[test]
fn the_other_best_plans_are_the_distinct_ones() {
    open("jealous-couples", LARGE).press("]").shows("of 3");
}

#[test]
fn a_solver_that_finishes_late_leaves_a_judged_answer_in_the_river() {
    let mut bench = open("wolf-goat-cabbage", LARGE);
    bench.app.input(Event::Paste("Farmer, Goat\nFarmer".into()));
    bench.app.settle();
    bench.press("F5").shows("The answer").shows("Crossing 2 of 2").press("Esc").shows("of 7");
}

#[test]
fn another_best_plan_takes_the_place_of_a_judged_answer() {
    let mut bench = open("jealous-couples", LARGE);
    bench.app.input(Event::Paste("Husband1, Wife1\nHusband1".into()));
    bench.app.settle();
    bench.shows("Rejected").press("]").shows("of 3").lacks("Rejected");
}

#[test]
fn every_search_ends_on_the_goal_and_shows_its_plan() {
    for size in [SMALL, LARGE] {
        let mut bench = open("wolf-goat-cabbage", size);
        bench.press("v End");
        for _ in 0..4 {
            bench.shows("The goal is reached").shows("◎|").shows("● plan").shows("Everyone has arrived");
            bench
                .press("Left")
                .shows("The goal is in the frontier")
                .lacks("not tried")
                .lacks("◎")
                .press("a End");
        }
    }
}

#[test]
fn a_small_screen_shows_the_whole_map_of_a_search_beside_its_account() {
    let mut bench = open("wolf-goat-cabbage", SMALL);
    for keys in ["v", "Right", "End"] {
        bench.press(keys).shows("🧑🐺🐐🥬*|").shows("|🧑🐺🐐🥬*").shows("This step");
    }
    bench.press("z").shows("The goal is reached");
}

#[test]
fn an_algorithm_has_one_name() {
    open("missionaries", LARGE)
        .press("a a a")
        .shows(" A* ")
        .lacks("astar")
        .press("c")
        .lacks("astar")
        .lacks("bfs");
}

#[test]
fn the_river_shows_the_position_on_the_map_where_time_is_short() {
    let mut bench = open("bridge-and-torch", LARGE);
    bench
        .press("m j j")
        .shows("is 2 crossings from")
        .shows("Crossing 2 of 2")
        .press("k")
        .shows("GA|RH* is 1");
    bench.click("×G*|RHA").shows("passes the puzzle's limit");
}

#[test]
fn the_map_takes_over_the_position_of_a_search() {
    open("missionaries", LARGE).press("v Right Right m").shows("On the map").lacks("Being expanded");
    open("wolf-goat-cabbage", LARGE).press("c Left").shows("BFS expanded 9, takes the goal next");
}

#[test]
fn the_frontier_is_in_view_however_many_crossings_there_are() {
    open("torch-for-three", SMALL).press("v a a Right").shows("Frontier: ");
}
