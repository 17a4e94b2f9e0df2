//! `analyze`, `explain` and `verify`.

use std::collections::BTreeSet;

use riverx_tui::internals::*;
use serde_json::json;

use crate::common::{self, Dice};
use crate::generate::Size;
use crate::naive::{Law, Move, Puzzle};
use crate::{cases, in_tenths, replay};

pub fn line_of(text: &str, scenario: &Scenario, rule: RuleId) -> usize {
    text[..scenario.rule(rule).span.start].matches('\n').count() + 1
}

fn every_size() -> impl Iterator<Item = (String, Puzzle)> {
    cases(600, Size::Small).chain(cases(60, Size::Timed)).chain(cases(900, Size::Wider))
}

#[test]
fn positions_and_best_plans_are_counted_as_brute_force_counts_them() {
    for (text, puzzle) in every_size() {
        let (scenario, survey) = (common::scenario(&text), puzzle.survey());
        let analysis = analyze(&scenario, &[Part::Positions, Part::Plans], &Budget::default());
        let positions = puzzle.without_plan_limits().survey().positions.len();
        assert_eq!(analysis.positions.unwrap().unwrap().total(), positions.into(), "{text}");
        let plans = analysis.plans.unwrap().unwrap();
        assert_eq!(
            (plans.told_apart, plans.alike),
            (survey.best_plans.into(), survey.best_plans_alike.into()),
            "{text}"
        );
        for plan in list_best_plans(&scenario.game, Telling::Distinct, 100, &Budget::default()).unwrap() {
            assert_eq!(replay(&puzzle, &plan), survey.best.zip(survey.best_score), "{text}");
        }
    }
}

#[test]
fn the_bitset_counts_positions_and_states_as_the_plain_searches_do() {
    let mut by_bitset = 0;
    for (text, puzzle) in cases(60, Size::Wide) {
        let (scenario, budget) = (common::scenario(&text), Budget::default());
        let counted = analyze(&scenario, &[Part::Positions], &budget).positions.unwrap().unwrap();
        by_bitset += usize::from(budget.monitor.stats().method.to_string().starts_with("bitset"));
        assert_eq!(counted.total(), puzzle.without_plan_limits().survey().positions.len().into(), "{text}");
        // The bitset method does not take a game with an ending of its own, which changes no position.
        let text = text.replacen('{', r#"{"EndWhen": "all >= 0","#, 1);
        let plain =
            analyze(&common::scenario(&text), &[Part::Positions], &budget).positions.unwrap().unwrap();
        assert_eq!((counted.by_distance, counted.states), (plain.by_distance, plain.states), "{text}");
    }
    assert!(by_bitset > 5, "the generator has gone dull: {by_bitset}");
}

#[test]
fn a_rule_is_idle_exactly_if_removing_it_adds_no_crossing() {
    for (text, puzzle) in every_size() {
        // The naive solver tells more moments apart than any rule does, and a limit cuts some of those off.
        let limits = puzzle.laws.len() - puzzle.without_plan_limits().laws.len();
        if limits + usize::from(puzzle.reads_index || puzzle.reads_load) > 1 {
            continue;
        }
        let (scenario, crossings) = (common::scenario(&text), puzzle.survey().crossings);
        let lines =
            puzzle.laws.iter().filter(|(_, law)| !matches!(law, Law::Timed(_))).map(|(line, _)| *line);
        let idle: BTreeSet<usize> = lines
            .filter(|&line| puzzle.keeping(|other, _| other != line).survey().crossings == crossings)
            .collect();
        let found = analyze(&scenario, &[Part::Rules], &Budget::default()).redundant_rules.unwrap().unwrap();
        assert_eq!(
            found.into_iter().map(|rule| line_of(&text, &scenario, rule)).collect::<BTreeSet<_>>(),
            idle,
            "{text}"
        );
    }
}

fn with_limit(puzzle: &Puzzle, line: usize, value: i64) -> Puzzle {
    let mut changed = puzzle.clone();
    for (_, law) in changed.laws.iter_mut().filter(|(other, _)| *other == line) {
        if let Law::Seats(_, most) | Law::MaxLoad(_, most) | Law::TimeLimit(most) | Law::CrossingLimit(most) =
            law
        {
            *most = value;
        }
    }
    changed
}

#[test]
fn conflicts_are_minimal_and_repairs_are_least() {
    let (mut conflicts, mut mended) = (0, 0);
    for (text, puzzle) in every_size() {
        let scenario = common::scenario(&text);
        let Explanation::Unsolvable { conflict, repairs, .. } =
            explain(&scenario, &Budget::default()).unwrap()
        else {
            assert!(puzzle.survey().best.is_some(), "{text}");
            continue;
        };
        let conflict: Vec<usize> =
            conflict.unwrap().into_iter().map(|rule| line_of(&text, &scenario, rule)).collect();
        assert_eq!(puzzle.keeping(|line, _| conflict.contains(&line)).survey().best, None, "{text}");
        for &dropped in &conflict {
            assert!(
                puzzle.keeping(|line, _| conflict.contains(&line) && line != dropped).survey().best.is_some(),
                "{dropped}\n{text}"
            );
        }
        for limit in &scenario.game.limits {
            let line = line_of(&text, &scenario, limit.rule);
            let Some(repair) = repairs.iter().find(|repair| repair.limit.rule == limit.rule) else {
                assert_eq!(puzzle.keeping(|other, _| other != line).survey().best, None, "{line}\n{text}");
                continue;
            };
            let is_whole = matches!(limit.measure, Measure::Seats(_) | Measure::Crossings);
            let value = in_tenths(scenario.amount(repair.limit)) / if is_whole { 10 } else { 1 };
            let crossings = |value| {
                with_limit(&puzzle, line, value).survey().best.map(|(crossings, _)| crossings as usize)
            };
            assert_eq!(
                (crossings(value - 1), crossings(value)),
                (None, Some(repair.crossings)),
                "{line}\n{text}"
            );
            mended += 1;
        }
        conflicts += usize::from(conflict.len() > 1);
    }
    assert!(conflicts > 60 && mended > 60, "the generator has gone dull: {conflicts}, {mended}");
}

/// Mostly legal crossings, up to the first that is not.
fn random_moves(puzzle: &Puzzle, dice: &mut Dice) -> Vec<Move> {
    let (mut state, mut moves) = (Some(puzzle.start()), Vec::new());
    while let Some(now) =
        state.filter(|now| moves.len() < 10 && (puzzle.ending(now).is_none() || dice.chance(30)))
    {
        let everyone = 1 << puzzle.entities.len();
        let (raft, [from, to]) =
            (dice.below(puzzle.rafts.len()), [(); 2].map(|()| dice.below(puzzle.places)));
        let crew = dice.below(everyone) as u32;
        let stay = if puzzle.rafts[raft].may_stay { crew & dice.below(everyone) as u32 } else { 0 };
        let mut legal = puzzle.moves(&now);
        legal.retain(|&made| puzzle.cross(&now, made).is_some());
        moves.push(if legal.is_empty() || dice.chance(10) {
            Move { raft, from, to, crew, stay }
        } else {
            dice.pick(&legal)
        });
        state = puzzle.cross(&now, moves[moves.len() - 1]).map(|(next, _)| next);
    }
    moves
}

#[test]
fn verify_follows_a_plan_as_far_as_it_is_legal() {
    let mut valid = 0;
    for ((text, puzzle), seed) in
        every_size().zip(0..).filter(|((_, puzzle), _)| puzzle.is_lawful(&puzzle.start()))
    {
        let (scenario, mut dice) = (common::scenario(&text), Dice::new(seed));
        let moves = random_moves(&puzzle, &mut dice);
        // A rower who alone can row may be left out, so a crew without one is read with one.
        let rowers =
            scenario.game.cast.ids().filter(|&entity| scenario.game.cast.profile(entity).rowing.is_some());
        if let [rower] = rowers.collect::<Vec<_>>()[..]
            && moves.iter().all(|made| made.crew >> rower & 1 == 0 || made.crew.count_ones() == 1)
            && moves.iter().any(|made| made.crew >> rower & 1 == 0)
        {
            continue;
        }
        let names = |group| puzzle.members(group).map(|entity| entity.name.clone()).collect::<Vec<_>>();
        let written = |made: &Move| {
            let mut fields = json!({"crew": names(made.crew), "from": format!("P{}", made.from), "to": format!("P{}", made.to), "stay": names(made.stay)});
            if scenario.names_its_rafts() {
                fields["raft"] = json!(format!("R{}", made.raft));
            }
            fields
        };
        let (mut reached, mut legal) = (Some((puzzle.start(), 0)), 0);
        for made in &moves {
            reached = reached.filter(|(state, _)| puzzle.moves(state).contains(made)).and_then(
                |(state, elapsed)| puzzle.cross(&state, *made).map(|(next, time)| (next, elapsed + time)),
            );
            legal += usize::from(reached.is_some());
        }
        let best = reached.and_then(|(state, elapsed)| Some((puzzle.ending(&state)?, -elapsed)));
        let plan = json!(moves.iter().map(written).collect::<Vec<_>>()).to_string();
        let assessment = Verifier::new(&scenario).verify(&plan, &Budget::default()).unwrap();
        let found =
            replay(&puzzle, &assessment.plan).filter(|_| matches!(assessment.outcome, Outcome::Valid));
        assert_eq!(found.map(|((_, time), score)| (score, -time)), best, "{plan}\n{text}");
        assert_eq!(assessment.plan.steps.len(), legal, "{plan}\n{text}");
        valid += usize::from(best.is_some());
    }
    assert!(valid > 150, "the generator has gone dull: {valid}");
}
