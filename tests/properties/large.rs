//! The methods for large puzzles, on sizes that the naive solver cannot reach but plainer methods can.

use riverx_tui::internals::*;

use crate::common::puzzles::{Family, Party, Quarrel, Wider};
use crate::common::{self, Dice};

fn cost(solution: &Solution) -> Option<(u32, u64)> {
    match solution.verdict.as_ref().unwrap() {
        Verdict::Solved { plan, optimal } => {
            assert!(optimal);
            Some((plan.cost().steps, plan.time()))
        }
        Verdict::Unsolvable(_) => None,
    }
}

fn reaches_the_goal(scenario: &Scenario, plan: &Plan) -> bool {
    let (game, mut position) = (&scenario.game, Position::start(&scenario.game));
    plan.steps.iter().all(|step| position.cross(game, step.crossing.clone()).is_ok())
        && position.is_goal(game)
}

#[test]
fn every_family_costs_what_a_search_with_no_bound_says() {
    for (family, seed) in Family::ALL.into_iter().flat_map(|family| (0..3).map(move |seed| (family, seed))) {
        let text = family.text(if family.has_two_banks() { 9 } else { 6 }, seed);
        let (game, budget) = (&common::scenario(&text).game, Budget::default());
        let wanted = cost(&solve(game, Algorithm::Bfs, &budget));
        assert_eq!(cost(&solve(game, Algorithm::Auto, &budget)), wanted, "{text}");
        assert_eq!(cost(&solve_with(game, Method::Flow, &budget).unwrap()), wanted, "{text}");
    }
}

#[test]
fn the_flow_method_finds_the_best_score_and_cost_in_the_wider_families() {
    for (family, seed) in Wider::ALL.into_iter().flat_map(|family| (0..6).map(move |seed| (family, seed))) {
        let text = family.text(if family == Wider::Ring { 5 } else { 6 } + seed as usize % 3, seed);
        let (game, budget) = (&common::scenario(&text).game, Budget::default());
        let worth = |solution: Solution| match solution.verdict.unwrap() {
            Verdict::Solved { plan, optimal } => Some((plan.worth(game), optimal)),
            Verdict::Unsolvable(_) => None,
        };
        let wanted = worth(solve(game, Algorithm::Bfs, &budget));
        assert_eq!(worth(solve_with(game, Method::Flow, &budget).unwrap()), wanted, "{text}");
    }
}

#[test]
fn the_wider_families_are_settled_with_little_work() {
    let budget = Budget { effort: 60_000_000, ..Budget::default() };
    for family in [Wider::Trips, Wider::TiredTorch, Wider::Fuel, Wider::EndWhen, Wider::Flood, Wider::Ring] {
        let solution = solve(&common::scenario(&family.text(24, 0)).game, Algorithm::Auto, &budget);
        assert!(cost(&solution).is_some(), "{family:?}");
    }
}

#[test]
fn a_stopped_search_has_a_plan_where_the_flow_bound_is_slow_or_too_large() {
    for (size, effort) in [(259, 40_000_000), (520, 300_000_000)] {
        let scenario = common::scenario(&Wider::Ring.text(size, 0));
        let budget = Budget { effort, ..Budget::default() };
        let Solution { verdict, interim, .. } = solve(&scenario.game, Algorithm::Auto, &budget);
        assert_eq!(verdict, Err(Stop::Effort));
        assert!(reaches_the_goal(&scenario, &interim.plan.unwrap()));
    }
}

#[test]
fn the_flow_method_agrees_with_the_bitset() {
    for (seats, seed) in [(2, 0), (3, 1), (3, 2), (4, 3), (3, 4), (4, 5)] {
        let text =
            Party::new(14, seats, [Quarrel::Pattern, Quarrel::Sum, Quarrel::Product][seed % 3], seed as u64)
                .text();
        let with =
            |method| cost(&solve_with(&common::scenario(&text).game, method, &Budget::default()).unwrap());
        assert_eq!(with(Method::Flow), with(Method::Bitset), "{text}");
    }
}

#[test]
fn the_table_of_times_agrees_with_a_search_on_counts() {
    let families = [Wider::TimesAndRules, Wider::TorchOfThree];
    for (family, seed) in families.into_iter().flat_map(|family| (0..8).map(move |seed| (family, seed))) {
        let text = family.text(10, seed);
        let (game, budget) = (&common::scenario(&text).game, Budget::default());
        let wanted = cost(&solve(game, Algorithm::Astar, &budget));
        assert_eq!(cost(&solve_with(game, Method::Bitset, &budget).unwrap()), wanted, "{text}");
    }
}

#[test]
fn crews_from_the_shortlist_are_tried_once_and_none_is_lost() {
    let scenario = common::scenario(&common::puzzles::torch(18, 2));
    let trace = trace(&scenario.game, Algorithm::Bfs, 1, WhenFull::Stop, &Budget::default());
    let first = &trace.recording.expansions[0];
    assert_eq!((first.new.len(), first.seen.len()), (18 + 18 * 17 / 2, 0));
}

/// Couples or lone guests with a rule each, written out by name. Some differ a little from the others.
fn named_units(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let rules = [
        "W# and H and not H#",
        "W# and H# and not Boss",
        "W# and not Boss and all > 3",
        "H# + W# > 1 + raft",
        "at(Left, W#) and at(Right, H#) and at(Right, W) > 1",
    ];
    let (chosen, mut entities, mut written) = (dice.several(2, rules.len()), Vec::new(), Vec::new());
    let own = if dice.chance(20) { r#", "MaxTrips": 3"# } else { "" };
    for unit in 0..3 {
        for sex in ["H", "W"] {
            entities.push(format!(
                r#"{{"Name": "{sex}{unit}", "Type": "{sex}", "CanRow": {}{own}}}"#,
                dice.chance(90)
            ));
        }
        for &rule in &chosen[..1 + seed as usize % 2] {
            let rule = if dice.chance(8) { rules[dice.below(rules.len())] } else { rules[rule] };
            let site = if dice.chance(8) { "Right" } else { "land" };
            written.push(format!(
                r#"{{"Where": "{site}", "Never": "{}"}}"#,
                rule.replace('#', &unit.to_string())
            ));
        }
    }
    entities.insert(dice.below(7), r#"{"Name": "Boss", "CanRow": true}"#.into());
    let duration = if dice.chance(20) { r#", "Duration": "1 + 3 * W1""# } else { "" };
    format!(
        r#"{{"Entities": [{}], "CrossingConstraints": {{"RaftCapacity": {}{duration}}}, "Rules": [{}]}}"#,
        entities.join(",\n"),
        dice.within(2..=3),
        written.join(",\n")
    )
}

#[test]
fn finding_the_parties_changes_no_answer() {
    let (mut found, mut solvable) = (0, 0);
    for text in (0..200).map(named_units) {
        let (game, budget) = (&common::scenario(&text).game, Budget::default());
        let Some(solution) = solve_with(game, Method::Parties, &budget) else { continue };
        let plain = solve(game, Algorithm::Bfs, &budget);
        assert_eq!(cost(&solution), cost(&plain), "{text}");
        if let (Ok(Verdict::Unsolvable(nearest)), Ok(Verdict::Unsolvable(wanted))) =
            (&solution.verdict, &plain.verdict)
        {
            assert_eq!(
                (nearest.away, nearest.positions.len()),
                (wanted.away, wanted.positions.len()),
                "{text}"
            );
            assert!(
                wanted.positions.len() == 20
                    || nearest.positions.iter().all(|one| wanted.positions.contains(one)),
                "{text}"
            );
        }
        (found, solvable) = (found + 1, solvable + usize::from(cost(&plain).is_some()));
    }
    assert!(found > 80 && solvable > 30, "the generator has gone dull: {found}, {solvable}");
}

#[test]
fn a_best_plan_goes_on_from_the_middle_of_a_large_puzzle() {
    for (family, size) in [(Family::NamedCouples, 16), (Family::Feud, 26), (Family::TorchWithIsland, 11)] {
        let (scenario, budget) = (common::scenario(&family.text(size, 1)), Budget::default());
        let game = &scenario.game;
        let Ok(Verdict::Solved { plan, .. }) = solve(game, Algorithm::Auto, &budget).verdict else {
            panic!("{family:?}")
        };
        let rest = best_plan(game, &Position::after(game, &plan.steps[..3]), &budget).unwrap().unwrap();
        let whole = Plan { steps: [&plan.steps[..3], &rest.steps].concat() };
        assert!(reaches_the_goal(&scenario, &whole), "{family:?}");
        assert_eq!(whole.cost(), plan.cost(), "{family:?}");
    }
}

#[test]
fn whenever_a_search_is_stopped_its_plan_is_legal_and_its_bound_holds() {
    let (mut with_plan, mut with_bound) = (0, 0);
    for (family, size) in [
        (Family::TimedFeud, 14),
        (Family::PreviousLoad, 9),
        (Family::FoodChain, 16),
        (Family::FeudWithIsland, 10),
    ] {
        let scenario = common::scenario(&family.text(size, 0));
        let (steps, time) = cost(&solve(&scenario.game, Algorithm::Auto, &Budget::default())).unwrap();
        for (algorithm, effort) in Algorithm::ALL
            .into_iter()
            .flat_map(|algorithm| (1..=11).map(move |power| (algorithm, 1 << (2 * power))))
        {
            let Solution { verdict, interim, .. } =
                solve(&scenario.game, algorithm, &Budget { effort, ..Budget::default() });
            assert!(
                interim.bound.steps <= steps && interim.bound.time <= time,
                "{family:?} {algorithm:?} {effort}"
            );
            assert!(
                interim.plan.iter().all(|plan| reaches_the_goal(&scenario, plan)),
                "{family:?} {algorithm:?} {effort}"
            );
            with_plan += usize::from(verdict.is_err() && interim.plan.is_some());
            with_bound += usize::from(verdict.is_err() && interim.bound.steps > 0);
        }
    }
    assert!(with_plan > 0 && with_bound > 100, "too few were stopped: {with_plan}, {with_bound}");
}

#[test]
fn a_listener_hears_the_gap_close() {
    let (scenario, mut heard) = (common::scenario(&Family::TimedFeud.text(18, 0)), Vec::new());
    let mut listener = |Interim { plan, bound }: &Interim| {
        heard.push((bound.time, plan.as_ref().map_or(u64::MAX, |plan| plan.time())))
    };
    let (_, best) =
        cost(&solve_aloud(&scenario.game, Algorithm::Auto, &Budget::default(), &mut listener)).unwrap();
    assert!(heard.windows(2).all(|pair| pair[0].0 <= pair[1].0 && pair[0].1 >= pair[1].1), "{heard:?}");
    assert!(
        heard.last().is_some_and(|&(least, most)| (least..=most).contains(&best) && most < u64::MAX),
        "{heard:?}"
    );
}
