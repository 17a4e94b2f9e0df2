//! A designer's figures, options, the map and traces, against lists of every best plan made by brute force.

use std::collections::{BTreeSet, HashMap};

use riverx_tui::internals::*;

use crate::generate::Size;
use crate::naive::{Cost, Law, Move, Puzzle, State};
use crate::{as_move, cases, common};

pub struct Case {
    text: String,
    puzzle: Puzzle,
    scenario: std::sync::Arc<Scenario>,
    pub best_plans: Vec<Vec<Move>>,
}

impl Case {
    pub fn new(puzzle: Puzzle, text: String) -> Self {
        let survey = puzzle.survey();
        let list = |(cost, score)| finishes(&puzzle, &puzzle.start(), cost, score, &mut HashMap::new());
        let best_plans = survey.best.zip(survey.best_score).map(list).unwrap_or_default();
        Self { scenario: common::scenario(&text), text, puzzle, best_plans }
    }
}

type Finishes = HashMap<(State, Cost), Vec<Vec<Move>>>;

/// Every way to end with this score at exactly this further cost.
fn finishes(puzzle: &Puzzle, state: &State, left: Cost, score: i64, known: &mut Finishes) -> Vec<Vec<Move>> {
    if left.0 == 0 || left.1 < 0 {
        return if left == (0, 0) && puzzle.ending(state) == Some(score) {
            vec![Vec::new()]
        } else {
            Vec::new()
        };
    }
    if !known.contains_key(&(state.clone(), left)) {
        let mut all = Vec::new();
        for made in puzzle.moves(state) {
            if let Some((next, time)) = puzzle.cross(state, made) {
                let rests = finishes(puzzle, &next, (left.0 - 1, left.1 - time), score, known);
                all.extend(rests.into_iter().map(|rest| [vec![made], rest].concat()));
            }
        }
        known.insert((state.clone(), left), all);
    }
    known[&(state.clone(), left)].clone()
}

fn small_cases() -> Vec<Case> {
    let listed = |(text, puzzle): (String, Puzzle)| {
        (puzzle.survey().best_plans <= 200).then(|| Case::new(puzzle, text))
    };
    let all: Vec<Case> = cases(400, Size::Small).chain(cases(300, Size::Wider)).filter_map(listed).collect();
    assert!(all.iter().filter(|case| case.best_plans.len() > 1).count() > 30, "the generator has gone dull");
    all
}

fn states_along(puzzle: &Puzzle, plan: &[Move]) -> Vec<State> {
    let mut states = vec![puzzle.start()];
    plan.iter().for_each(|&made| states.push(puzzle.cross(&states[states.len() - 1], made).unwrap().0));
    states
}

fn moves_of(plan: &Plan) -> Vec<Move> {
    plan.steps.iter().map(|step| as_move(&step.crossing)).collect()
}

/// A plan as the lesser of its positions and those of its reverse, with like units not told apart.
pub fn essence(Case { puzzle, scenario, .. }: &Case, plan: &[Move]) -> impl Ord + use<> {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let classes = classes(game, Likeness::Full, |leader| start.digits(game, leader).collect());
    let position = |state: &State, is_mirrored: bool| {
        let place = |place: usize| {
            if is_mirrored && place < puzzle.places { puzzle.places - 1 - place } else { place }
        };
        let units = classes.iter().map(|class| {
            let mut units: Vec<Vec<usize>> = class
                .leaders
                .iter()
                .map(|&leader| game.cast.unit(leader).map(|entity| place(state.places[entity])).collect())
                .collect();
            units.sort();
            units
        });
        (units.collect::<Vec<_>>(), state.rafts.iter().map(|raft| raft.map(place)).collect::<Vec<_>>())
    };
    let states = states_along(puzzle, plan);
    let forwards: Vec<_> = states.iter().map(|state| position(state, false)).collect();
    forwards.min(states.iter().rev().map(|state| position(state, true)).collect())
}

#[test]
fn the_lists_of_best_plans_are_those_of_brute_force() {
    for case in small_cases() {
        let list =
            |telling| list_best_plans(&case.scenario.game, telling, 1_000, &Budget::default()).unwrap();
        let mut named: Vec<_> = list(Telling::EveryoneApart).iter().map(moves_of).collect();
        let mut expected = case.best_plans.clone();
        named.sort();
        expected.sort();
        assert_eq!(named, expected, "{}", case.text);
        let mut distinct: Vec<_> =
            list(Telling::Distinct).iter().map(|plan| essence(&case, &moves_of(plan))).collect();
        distinct.sort();
        let expected: BTreeSet<_> = expected.iter().map(|plan| essence(&case, plan)).collect();
        assert!(distinct.into_iter().eq(expected), "{}", case.text);
    }
}

#[test]
fn the_figures_are_those_of_brute_force() {
    for case @ Case { text, puzzle, scenario, best_plans } in &small_cases() {
        let figures = analyze(scenario, &[Part::Difficulty], &Budget::default()).figures.unwrap();
        let distinct: BTreeSet<_> = best_plans.iter().map(|plan| essence(case, plan)).collect();
        assert_eq!(figures.distinct_plans.unwrap(), distinct.len().into(), "{text}");

        let unlimited = puzzle.without_plan_limits();
        let choices = |state: &State| {
            unlimited.moves(state).into_iter().filter(|&made| unlimited.cross(state, made).is_some()).count()
        };
        let chance = |plan: &Vec<Move>| {
            states_along(puzzle, plan)[..plan.len()]
                .iter()
                .map(|state| 1.0 / choices(state) as f64)
                .product::<f64>()
        };
        match figures.luck_bits.unwrap() {
            Some(bits) => {
                assert!((bits + best_plans.iter().map(chance).sum::<f64>().log2()).abs() < 1e-9, "{text}")
            }
            None => assert!(best_plans.is_empty(), "{text}"),
        }

        let length = |puzzle: Puzzle| puzzle.survey().best.map(|cost| cost.0);
        let bare = || length(puzzle.keeping(|_, law| matches!(law, Law::Seats(..) | Law::MaxLoad(..))));
        assert_eq!(
            figures.detour.unwrap(),
            best_plans.first().and_then(|plan| Some(plan.len() as i64 - bare()?)),
            "{text}"
        );
        for effect in figures.rule_effects.unwrap() {
            let line = crate::insight::line_of(text, scenario, effect.rule);
            assert_eq!(
                effect.crossings.map(|crossings| crossings as i64),
                length(puzzle.keeping(|own, _| own != line)),
                "line {line} of {text}"
            );
        }
    }
}

#[test]
fn an_option_is_legal_and_best_exactly_when_brute_force_says_so() {
    for Case { text, puzzle, scenario, best_plans } in
        small_cases().into_iter().filter(|case| case.puzzle.is_lawful(&case.puzzle.start()))
    {
        let judged = options(&scenario.game, &[], &Budget::default()).unwrap().judged;
        for (crossing, prospect) in &judged {
            let made = as_move(crossing);
            assert_eq!(
                matches!(prospect, Prospect::Illegal(_)),
                puzzle.cross(&puzzle.start(), made).is_none(),
                "{text}"
            );
            assert_eq!(
                matches!(prospect, Prospect::Best(_)),
                best_plans.iter().any(|plan| plan.first() == Some(&made)),
                "{text}"
            );
        }
        assert_eq!(
            matches!(judged.first(), Some((_, Prospect::Best(_)))),
            best_plans.iter().any(|plan| !plan.is_empty()),
            "{text}"
        );
    }
}

#[test]
fn the_map_marks_every_best_plan_and_calls_nothing_lost_that_has_a_plan() {
    for Case { text, scenario, .. } in small_cases() {
        let (game, budget) = (&scenario.game, Budget::default());
        let graph = StateGraph::around(game, &[], &budget).unwrap();
        let longer =
            options(game, &[], &budget).unwrap().judged.into_iter().filter_map(
                |(_, prospect)| match prospect {
                    Prospect::Longer(plan) => Some((plan, Standing::Side)),
                    _ => None,
                },
            );
        let best = list_best_plans(game, Telling::EveryoneApart, 20, &budget).unwrap();
        for (plan, worst) in best.into_iter().map(|plan| (plan, Standing::Best)).chain(longer) {
            for made in 0..=plan.steps.len() {
                let node = graph.find(game, &Position::after(game, &plan.steps[..made]));
                assert!(node.map_or(!graph.is_whole(), |node| graph.nodes[node].standing <= worst), "{text}");
            }
        }
    }
}

#[test]
fn a_watched_search_is_the_same_search() {
    for Case { text, scenario, .. } in small_cases() {
        for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Astar, Algorithm::Greedy] {
            let (game, budget) = (&scenario.game, Budget::default());
            let (plain, watched) = (
                solve(game, algorithm, &budget),
                trace(game, algorithm, usize::MAX, WhenFull::GoOn, &budget),
            );
            assert_eq!(plain.verdict, watched.solution.verdict, "{text}");
            assert_eq!(plain.stats.expanded, watched.recording.expansions.len() as u64, "{text}");
            for (index, expansion) in watched.recording.expansions.iter().enumerate().take(3) {
                let branches = watched.branching(game, index, 10_000, &budget).unwrap().branches;
                let new = branches.iter().filter(|(_, fate)| matches!(fate, Fate::New(_)));
                assert_eq!(new.count(), expansion.new.len(), "{text}");
            }
        }
    }
}
