//! Every method and every insight, held against a naive solver on seeded random scenarios.
//! `SEEDS=20 cargo test --release --test properties` runs twenty times as many.

#[path = "../common/mod.rs"]
mod common;
mod generate;
mod naive;
mod terms;

use std::collections::BTreeSet;

use generate::{Size, generate};
use naive::{Cost, Law, Puzzle, Survey};
use riverx_tui::internals::*;

fn cases(count: u64, size: Size) -> impl Iterator<Item = (String, Puzzle)> {
    let scale = std::env::var("SEEDS").map_or(1, |scale| scale.parse().expect("SEEDS is a number"));
    (0..count * scale).map(move |seed| generate(seed, size))
}

/// Replays named crews by the naive rules, and returns the cost.
fn replay(puzzle: &Puzzle, moves: impl Iterator<Item = (Vec<String>, usize)>) -> Option<Cost> {
    let (mut state, mut cost) = (Some(puzzle.start()).filter(|start| puzzle.is_lawful(start))?, (0, 0));
    for (names, to) in moves {
        let crew = names
            .iter()
            .map(|name| 1 << puzzle.entities.iter().position(|entity| entity.name == *name).unwrap())
            .sum();
        let (next, time) = puzzle.cross(&state, crew, to)?;
        (state, cost) = (next, (cost.0 + 1, cost.1 + time));
    }
    puzzle.is_goal(&state).then_some(cost)
}

fn hold(text: &str, puzzle: &Puzzle, survey: &Survey, solution: Solution, must_be_best: bool) {
    let (scenario, method) = (common::scenario(text), solution.stats.method);
    match solution.verdict.unwrap() {
        Verdict::Solved { plan, optimal } => {
            let cost = replay(
                puzzle,
                plan.passages.iter().map(|passage| (scenario.names(&passage.crew), passage.to)),
            );
            assert!(cost.is_some(), "{method} gave an illegal plan\n{text}");
            assert_eq!(optimal, must_be_best, "{method}\n{text}");
            assert!(!optimal || cost == survey.best, "{method} gave {cost:?}, not {:?}\n{text}", survey.best);
        }
        Verdict::Unsolvable(nearest) => {
            assert_eq!(survey.best, None, "{method} missed a plan\n{text}");
            let least = survey.positions.iter().map(|position| puzzle.away(&position.0)).min();
            let wanted: BTreeSet<_> = survey
                .positions
                .iter()
                .filter(|position| Some(puzzle.away(&position.0)) == least)
                .cloned()
                .collect();
            let places = |position: &_| {
                (0..puzzle.entities.len()).map(|entity| Whereabouts::place(position, entity)).collect()
            };
            let given: BTreeSet<(Vec<usize>, usize)> =
                nearest.positions.iter().map(|position| (places(position), position.raft)).collect();
            assert!(
                given.is_subset(&wanted) && given.len() == wanted.len().min(20),
                "{method}: {given:?}, not {wanted:?}\n{text}"
            );
        }
    }
}

/// Returns how many puzzles were solvable, and on how many the bitset method ran.
fn hold_every_method(count: u64, size: Size) -> (u64, u64) {
    let (mut solvable, mut by_bitset) = (0, 0);
    for (text, puzzle) in cases(count, size) {
        let (scenario, survey) = (common::scenario(&text), puzzle.survey());
        for algorithm in Algorithm::ALL {
            let must_be_best = !matches!(algorithm, Algorithm::Dfs | Algorithm::Greedy);
            hold(&text, &puzzle, &survey, solve(&scenario, algorithm, &Budget::default()), must_be_best);
        }
        if let Some(solution) = solve_by_bitset(&scenario, &Budget::default()) {
            hold(&text, &puzzle, &survey, solution, true);
            by_bitset += 1;
        }
        let warnings = check(&text, Language::Scenario, &Default::default()).diagnostics;
        let false_alarm = warnings
            .iter()
            .find(|warning| warning.message.contains("can be no plan") && survey.best.is_some());
        assert_eq!(false_alarm, None, "{text}");
        solvable += u64::from(survey.best.is_some());
    }
    (solvable, by_bitset)
}

#[test]
fn every_method_agrees_with_the_naive_solver() {
    let (solvable, by_bitset) = hold_every_method(1_500, Size::Small);
    assert!(solvable > 400 && by_bitset > 400, "the generator has gone dull: {solvable}, {by_bitset}");
}

#[test]
fn every_method_agrees_on_puzzles_of_several_tiles() {
    let (solvable, by_bitset) = hold_every_method(60, Size::Wide);
    assert!(solvable > 10 && by_bitset > 30, "the generator has gone dull: {solvable}, {by_bitset}");
}

#[test]
fn the_time_bounds_never_hide_a_best_plan() {
    assert!(hold_every_method(400, Size::Timed).0 > 100, "the generator has gone dull");
}

#[test]
fn the_plan_does_not_depend_on_the_number_of_threads() {
    for kind in [common::puzzles::Quarrel::Pattern, common::puzzles::Quarrel::Product] {
        let scenario = common::scenario(&common::puzzles::Party::new(18, 3, kind, 1).text());
        let with = |threads| {
            solve_by_bitset(&scenario, &Budget { threads, ..Budget::default() }).unwrap().verdict.unwrap()
        };
        assert!(matches!(with(1), Verdict::Solved { .. }));
        assert!(with(1) == with(2) && with(1) == with(5));
    }
}

fn lines(text: &str, scenario: &Scenario, rules: &[RuleId]) -> Vec<usize> {
    rules.iter().map(|&rule| text[..scenario.rule_span(rule).start].matches('\n').count() + 1).collect()
}

#[test]
fn counts_and_idle_rules_match_brute_force() {
    for (text, puzzle) in cases(600, Size::Small).chain(cases(60, Size::Timed)) {
        let (scenario, survey) = (common::scenario(&text), puzzle.survey());
        let analysis = analyze(&scenario, &Part::ALL, &Budget::default());
        let positions = puzzle.keeping(|_, law| !matches!(law, Law::TimeLimit(_))).survey().positions.len();
        assert_eq!(
            analysis.positions.unwrap().unwrap().iter().sum::<num_bigint::BigUint>(),
            positions.into(),
            "{text}"
        );
        let plans = analysis.plans.unwrap().unwrap();
        assert_eq!(
            (plans.told_apart, plans.alike),
            (survey.best_plans.into(), survey.best_plans_alike.into()),
            "{text}"
        );
        let is_idle =
            |&line: &usize| puzzle.keeping(|other, _| other != line).survey().crossings == survey.crossings;
        let mut idle: Vec<usize> = puzzle
            .laws
            .iter()
            .filter(|law| !matches!(law.1, Law::Listed(_)))
            .map(|law| law.0)
            .filter(is_idle)
            .collect();
        idle.sort_unstable();
        // The naive solver tells more moments apart than any rule does, and a time limit cuts some of those off.
        if scenario.time_limit.is_none() || !(puzzle.reads_index || puzzle.reads_load) {
            assert_eq!(lines(&text, &scenario, &analysis.redundant_rules.unwrap().unwrap()), idle, "{text}");
        }
        let others = if survey.best.is_some() {
            alternatives(&scenario, &Budget::default()).unwrap()
        } else {
            Vec::new()
        };
        for plan in others {
            assert_eq!(
                replay(
                    &puzzle,
                    plan.passages.iter().map(|passage| (scenario.names(&passage.crew), passage.to))
                ),
                survey.best,
                "{text}"
            );
        }
    }
}

fn with_limit(puzzle: &Puzzle, kind: LimitKind, value: i64) -> Puzzle {
    let mut changed = puzzle.clone();
    for law in &mut changed.laws {
        if let (Law::Seats(most), LimitKind::Capacity)
        | (Law::MaxLoad(most), LimitKind::Load)
        | (Law::TimeLimit(most), LimitKind::Time) = (&mut law.1, kind)
        {
            *most = value;
        }
    }
    changed
}

#[test]
fn conflicts_are_minimal_and_repairs_are_least() {
    let (mut conflicts, mut mended) = (0, 0);
    for (text, puzzle) in cases(700, Size::Small).chain(cases(60, Size::Timed)) {
        let scenario = common::scenario(&text);
        let Explanation::Unsolvable { conflict, repairs, .. } =
            explain(&scenario, &Budget::default()).unwrap()
        else {
            assert!(puzzle.survey().best.is_some(), "{text}");
            continue;
        };
        let conflict = lines(&text, &scenario, &conflict.unwrap());
        assert_eq!(puzzle.keeping(|line, _| conflict.contains(&line)).survey().best, None, "{text}");
        for &dropped in &conflict {
            assert!(
                puzzle.keeping(|line, _| conflict.contains(&line) && line != dropped).survey().best.is_some(),
                "{dropped}\n{text}"
            );
        }
        for kind in LimitKind::ALL {
            let crossings =
                |value| with_limit(&puzzle, kind, value).survey().best.map(|best| best.0 as usize);
            let Some(repair) = repairs.iter().find(|repair| repair.limit == kind) else {
                assert_eq!(crossings(60), None, "{kind:?}\n{text}");
                continue;
            };
            let written = scenario.limit_amount(kind, repair.value).to_string().parse::<f64>().unwrap();
            let value = (written * if kind == LimitKind::Capacity { 1.0 } else { 10.0 }).round() as i64;
            assert_eq!(
                (crossings(value - 1), crossings(value)),
                (None, Some(repair.crossings)),
                "{kind:?}\n{text}"
            );
            mended += 1;
        }
        conflicts += usize::from(conflict.len() > 1);
    }
    assert!(conflicts > 30 && mended > 30, "the generator has gone dull: {conflicts}, {mended}");
}

#[test]
fn verify_stops_at_the_first_crossing_that_the_naive_rules_refuse() {
    for ((text, puzzle), seed) in
        cases(600, Size::Small).zip(0..).filter(|((_, puzzle), _)| puzzle.is_lawful(&puzzle.start()))
    {
        let (mut dice, mut state, mut plan, mut legal) =
            (common::Dice::new(seed), Some(puzzle.start()), String::new(), 0);
        while let Some(now) = state.clone().filter(|_| legal < 12) {
            let mut tries = (0..40).map(|_| {
                (
                    dice.within(1..=(1 << puzzle.entities.len()) - 1) as u32,
                    dice.below(puzzle.neighbours.len()),
                )
            });
            let reckless = tries.next().unwrap();
            let (crew, to) = tries
                .find(|&(crew, to)| puzzle.cross(&now, crew, to).is_some())
                .filter(|_| !dice.chance(15))
                .unwrap_or(reckless);
            plan += &format!(
                "{} -> P{to}\n",
                puzzle.members(crew).map(|entity| entity.name.as_str()).collect::<Vec<_>>().join(", ")
            );
            state = puzzle.cross(&now, crew, to).map(|next| next.0);
            legal += usize::from(state.is_some());
        }
        let judgement =
            verify(&common::scenario(&text), &read_plan(&plan).unwrap(), &Budget::default()).unwrap();
        assert_eq!(judgement.plan.passages.len(), legal, "{plan}\n{text}");
        assert_eq!(
            matches!(judgement.ruling, Ruling::Valid(_)),
            state.is_some_and(|state| puzzle.is_goal(&state)),
            "{plan}\n{text}"
        );
    }
}
