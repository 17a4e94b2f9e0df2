//! Every way to search.

use std::collections::BTreeSet;

use riverx_tui::internals::*;

use crate::generate::Size;
use crate::naive::{self, ABOARD, Puzzle, Survey};
use crate::{cases, common, in_tenths, replay};

fn hold(
    text: &str,
    scenario: &Scenario,
    puzzle: &Puzzle,
    survey: &Survey,
    solution: Solution,
    must_be_best: bool,
) {
    let method = solution.stats.method;
    match solution.verdict.unwrap() {
        Verdict::Solved { plan, optimal } => {
            let worth =
                replay(puzzle, &plan).unwrap_or_else(|| panic!("{method} gave an illegal plan\n{text}"));
            let (time, score) = (scenario.time(plan.time()), scenario.score(plan.score(&scenario.game)));
            assert_eq!(
                (time.map_or(0, in_tenths), score.map_or(0, in_tenths)),
                (worth.0.1, worth.1),
                "{method}\n{text}"
            );
            assert_eq!(optimal, must_be_best, "{method}\n{text}");
            assert!(
                !optimal || Some(worth) == survey.best.zip(survey.best_score),
                "{method} gave {worth:?}, not {:?}\n{text}",
                survey.best
            );
        }
        Verdict::Unsolvable(nearest) => {
            assert_eq!(survey.best, None, "{method} missed a plan\n{text}");
            let least = survey.positions.iter().map(|(places, _)| puzzle.away(places)).min();
            let wanted: BTreeSet<_> = survey
                .positions
                .iter()
                .filter(|(places, _)| Some(puzzle.away(places)) == least)
                .cloned()
                .collect();
            let position = |whereabouts: &Whereabouts| -> naive::Position {
                let place = |entity| match whereabouts.location(entity) {
                    Location::Place(place) => place,
                    Location::Aboard(raft) => ABOARD + raft,
                };
                ((0..puzzle.entities.len()).map(place).collect(), whereabouts.rafts.clone())
            };
            let given: BTreeSet<_> = nearest.positions.iter().map(position).collect();
            assert!(
                given.is_subset(&wanted) && given.len() == wanted.len().min(20),
                "{method}: {given:?}, not {wanted:?}\n{text}"
            );
        }
    }
}

/// Returns how many puzzles needed a crossing and had a plan, and on how many the bitset method ran.
fn hold_every_method(count: u64, size: Size) -> (u64, u64) {
    let (mut solvable, mut by_bitset) = (0, 0);
    for (text, puzzle) in cases(count, size) {
        let (scenario, survey) = (common::scenario(&text), puzzle.survey());
        for algorithm in Algorithm::ALL {
            let must_be_best = !matches!(algorithm, Algorithm::Dfs | Algorithm::Greedy);
            hold(
                &text,
                &scenario,
                &puzzle,
                &survey,
                solve(&scenario.game, algorithm, &Budget::default()),
                must_be_best,
            );
        }
        for method in [Method::Bitset, Method::BitsetByPairs, Method::Flow, Method::Parties] {
            if let Some(solution) = solve_with(&scenario.game, method, &Budget::default()) {
                hold(&text, &scenario, &puzzle, &survey, solution, true);
                by_bitset += u64::from(method == Method::Bitset);
            }
        }
        let is_false = |message: &str| match survey.best {
            Some((crossings, _)) => {
                message.contains("can be no plan") || (message.contains("trivial") && crossings > 1)
            }
            None => message.contains("trivial"),
        };
        let warnings = check(&text, Language::of(&text, ""), &Default::default()).diagnostics;
        assert_eq!(warnings.iter().find(|warning| is_false(&warning.message)), None, "{text}");
        solvable += u64::from(survey.best.is_some_and(|(crossings, _)| crossings > 0));
    }
    (solvable, by_bitset)
}

#[test]
fn every_method_agrees_with_the_naive_solver() {
    let (solvable, by_bitset) = hold_every_method(1_500, Size::Small);
    assert!(solvable > 400 && by_bitset > 400, "the generator has gone dull: {solvable}, {by_bitset}");
}

#[test]
fn every_method_agrees_on_mixes_of_the_wider_game() {
    let (solvable, by_bitset) = hold_every_method(3_000, Size::Wider);
    assert!(solvable > 900 && by_bitset > 30, "the generator has gone dull: {solvable}, {by_bitset}");
}

#[test]
fn every_method_agrees_on_puzzles_of_several_tiles() {
    let (solvable, by_bitset) = hold_every_method(60, Size::Wide);
    assert!(solvable > 10 && by_bitset > 30, "the generator has gone dull: {solvable}, {by_bitset}");
}

#[test]
fn the_time_bounds_never_hide_a_best_plan() {
    let (solvable, by_table) = hold_every_method(400, Size::Timed);
    assert!(solvable > 100 && by_table > 30, "the generator has gone dull: {solvable}, {by_table}");
}

#[test]
fn the_plan_does_not_depend_on_the_number_of_threads() {
    for kind in [common::puzzles::Quarrel::Pattern, common::puzzles::Quarrel::Product] {
        let scenario = common::scenario(&common::puzzles::Party::new(18, 3, kind, 1).text());
        let with = |threads| {
            solve_with(&scenario.game, Method::Bitset, &Budget { threads, ..Budget::default() })
                .unwrap()
                .verdict
                .unwrap()
        };
        assert!(matches!(with(1), Verdict::Solved { .. }));
        assert!(with(1) == with(2) && with(1) == with(5));
    }
}
