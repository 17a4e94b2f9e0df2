//! Work that is made of many small searches, or of large tables, keeps to the limits as one search does.

use std::time::Duration;

use riverx_tui::internals::*;

use crate::common;

/// Two families with this many members each. Every crew of up to 60 is an option, which makes 1,890.
fn crowd(each: usize) -> String {
    format!(
        r#"{{"Entities": [{{"Name": "A", "Count": {each}, "CanRow": true}}, {{"Name": "B", "Count": {each}, "CanRow": true}}],
            "CrossingConstraints": {{"RaftCapacity": 60}}, "Rules": [{{"Where": "raft", "Never": "A > B + 100"}}]}}"#
    )
}

fn within(timeout: Duration) -> Budget {
    Budget { timeout: Some(timeout), ..Budget::default() }
}

#[test]
fn a_stopped_search_gives_the_highest_score_so_far() {
    // Any number of crossings ends the game, so the cheapest ending scores 0. No bound covers a score with `min`.
    let guest = |index| {
        format!(r#"{{"Name": "G{index}", "CanRow": true, "To": "any", "Values": {{"gold": {index}}}}}"#)
    };
    let scenario = common::scenario(&format!(
        r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 2}}, "Maximize": "min(sum(gold), 1000)"}}"#,
        (1..=24).map(guest).collect::<Vec<_>>().join(", ")
    ));
    for algorithm in [Algorithm::Auto, Algorithm::Bfs, Algorithm::Astar] {
        let score = |effort| {
            let solution = solve(&scenario.game, algorithm, &Budget { effort, ..Budget::default() });
            assert_eq!(solution.verdict.err(), Some(Stop::Effort), "{algorithm:?}");
            solution.interim.plan.and_then(|plan| plan.score(&scenario.game)).unwrap()
        };
        let (early, later) = (score(100_000), score(5_000_000));
        assert!(24 + 23 <= early && early < later, "{algorithm:?}: {early}, {later}");
    }
}

#[test]
fn the_plans_that_options_keep_fit_in_the_memory() {
    let (scenario, memory) = (common::scenario(&crowd(1_000)), 4 << 20);
    let options = options(&scenario.game, &[], &Budget { memory, ..Budget::default() }).unwrap();
    let kept_bytes = |(_, prospect): &(Crossing, Prospect)| match prospect {
        Prospect::Best(plan) | Prospect::Longer(plan) => {
            plan.steps.iter().map(|step| size_of_val(&step.crossing.crew[..])).sum()
        }
        Prospect::Lost(_) | Prospect::Illegal(_) | Prospect::Unknown(..) => 0,
    };
    assert_eq!(options.stopped, Some(Stop::Memory));
    assert!((1..memory).contains(&options.judged.iter().map(kept_bytes).sum()));
}

#[test]
fn rules_that_are_tried_without_a_search_heed_the_time() {
    // No route leads to the goal, which is plain whichever rule is removed.
    let scenario = common::scenario(
        r#"{"Entities": [{"Name": "A", "Count": 4, "CanRow": true}], "Rafts": [{"Name": "Boat"}],
            "Places": ["Left", "Right"], "Routes": [{"From": "Right", "To": "Left", "OneWay": true}],
            "Rules": [{"Never": "A == 9"}]}"#,
    );
    let figures = analyze(&scenario, &[Part::Difficulty], &within(Duration::ZERO)).figures.unwrap();
    assert_eq!(figures.rule_effects.err(), Some(Stop::Time));
}

#[test]
fn a_long_rule_takes_little_memory_in_the_bitset_method() {
    let entity =
        |index| format!(r#"{{"Name": "E{index}", "CanRow": true, "Values": {{"v": {}}}}}"#, 1 << index);
    let comparisons: Vec<String> = (1_000..1_500).map(|total| format!("sum(v) == {total}")).collect();
    let scenario = common::scenario(&format!(
        r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": 2}}, "Rules": [{{"Never": "{}"}}]}}"#,
        (0..9).map(entity).collect::<Vec<_>>().join(", "),
        comparisons.join(" or ")
    ));
    let budget = Budget { memory: 16 << 20, ..Budget::default() };
    let verdict = solve_with(&scenario.game, Method::Bitset, &budget).unwrap().verdict;
    assert!(matches!(verdict, Ok(Verdict::Solved { plan, .. }) if plan.steps.len() == 15));
}
