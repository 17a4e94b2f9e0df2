//! Invented puzzles are read again by the naive solver, which holds them to every promise of their order.

use std::collections::BTreeSet;
use std::rc::Rc;

use riverx_tui::internals::{Budget, Kind, Order, invent};
use serde_json::Value;

use crate::best_plans::{Case, essence};
use crate::naive::{Counter, Entity, Group, Law, Look, Puzzle, Raft};

/// Reads just the keys, and the three forms of rule, that `generate` writes.
fn naive(text: &str) -> Puzzle {
    let json: Value = serde_json::from_str(text).unwrap();
    let (entries, places) =
        (json["Entities"].as_array().unwrap(), json["Places"].as_array().map_or(2, Vec::len));
    let (mut entities, mut counters, mut laws) = (Vec::<Entity>::new(), Vec::new(), Vec::new());
    for entry in entries {
        for member in 0..entry["Count"].as_u64().unwrap_or(1) as usize {
            let own = |key: &str| entry[key].get(member).unwrap_or(&entry[key]).clone();
            let (number, rows) = (
                entry.get("Count").map_or(String::new(), |_| (member + 1).to_string()),
                own("CanRow") == true,
            );
            if let Some(max) = own("MaxTrips").as_i64() {
                let name = counters.len();
                let next: crate::naive::Value = Rc::new(move |look: Look| look.state.counters[name] + 1);
                counters.push(Counter {
                    name,
                    holder: Some(entities.len()),
                    start: 0,
                    max,
                    next: Some(next),
                    rest: None,
                });
                laws.push(Law::InRange(name));
            }
            entities.push(Entity {
                name: format!("{}{number}", entry["Name"].as_str().unwrap()),
                from: usize::from(own("From") == "Island"),
                to: Some(places - 1),
                weight: own("Weight").as_i64().unwrap_or(0),
                time: own("Time").as_i64(),
                money: 0,
                rows: Rc::new(move |_, _| rows),
                nameless_family: None,
            });
        }
    }
    let group = |name: &str| -> Group {
        let is_it =
            |entity: &Entity| entity.name == name || entity.name.trim_end_matches(char::is_numeric) == name;
        (0..entities.len()).filter(|&entity| is_it(&entities[entity])).map(|entity| 1 << entity).sum()
    };
    let named = |value: &Value| group(value.as_str().unwrap());
    let forbids =
        |test: Box<dyn Fn(Group) -> bool>| Law::Forbids(Rc::new(move |look: Look, _| test(look.group)));
    let guards: Group =
        entries.iter().filter(|entry| entry["Guard"] == true).map(|entry| named(&entry["Name"])).sum();
    for entry in entries.iter().filter(|entry| entry.get("Eats").is_some()) {
        let (eater, prey): (_, Group) =
            (named(&entry["Name"]), entry["Eats"].as_array().unwrap().iter().map(named).sum());
        laws.push(forbids(Box::new(move |here| here & eater != 0 && here & prey != 0 && here & guards == 0)));
    }
    for rule in json["Rules"].as_array().into_iter().flatten() {
        laws.push(forbids(match rule["Never"].as_str().unwrap().split(' ').collect::<Vec<_>>()[..] {
            [weak, "and", strong, ">", _] => {
                let [weak, strong] = [weak, strong].map(group);
                Box::new(move |here| {
                    here & weak != 0 && (here & strong).count_ones() > (here & weak).count_ones()
                })
            }
            [ward, "and", protector, "and", "not", _] if ward.ends_with("[i]") => {
                let sides = [ward.trim_end_matches("[i]"), protector].map(group);
                Box::new(move |here| {
                    let [wards, protectors] = sides.map(|side| (here & side) >> side.trailing_zeros());
                    protectors != 0 && wards & !protectors != 0
                })
            }
            [one, "and", other, "and", "not", protector] => {
                let (pair, protector) = (group(one) | group(other), group(protector));
                Box::new(move |here| here & pair == pair && here & protector == 0)
            }
            _ => panic!("{rule}"),
        }));
    }
    laws.extend(json["CrossingConstraints"]["RaftCapacity"].as_i64().map(|most| Law::Seats(None, most)));
    laws.extend(json["CrossingConstraints"]["RaftMaxLoad"].as_i64().map(|most| Law::MaxLoad(None, most)));
    let limit = json["OtherConstraints"]["TimeLimit"].as_i64();
    laws.extend(limit.map(Law::TimeLimit));
    let times: Vec<i64> = entities.iter().map(|entity| entity.time.unwrap_or(0)).collect();
    Puzzle {
        minimizes_time: entities[0].time.is_some() && limit.is_none(),
        entities,
        places,
        routes: (0..places)
            .flat_map(|from| (0..places).filter(move |&to| to != from).map(move |to| ((from, to), 0)))
            .collect(),
        rafts: vec![Raft { from: Some(0), to: None, needs_rower: true, may_stay: false }],
        counters,
        laws: laws.into_iter().enumerate().collect(),
        time: Rc::new(move |look: Look| {
            (0..times.len())
                .filter(|entity| look.group >> entity & 1 == 1)
                .map(|entity| times[entity])
                .max()
                .unwrap_or(0)
        }),
        end_when: None,
        score: None,
        reads_index: false,
        reads_load: false,
    }
}

fn order(kinds: &[Kind], entities: &str, crossings: &str) -> Order {
    Order {
        entities: entities.parse().unwrap(),
        seats: "2..3".parse().unwrap(),
        crossings: crossings.parse().ok(),
        kinds: kinds.into(),
        unique: false,
        unsolvable: false,
        unsolvable_share: 0.0,
        format: Default::default(),
        count: 2,
        levels: false,
        seed: 7,
    }
}

fn texts(order: &Order, threads: usize) -> Vec<String> {
    order.check().unwrap();
    // Only so that a search which has gone wrong fails instead of hanging.
    let timeout = Some(std::time::Duration::from_secs(60));
    let harvest = invent(order, &Budget { threads, timeout, ..Budget::default() });
    assert_eq!(harvest.puzzles.len(), order.count, "{order:?}");
    harvest.puzzles.into_iter().map(|puzzle| puzzle.text).collect()
}

/// Each kind, with a mark that it leaves in a text.
const KINDS: [(Kind, &str); 8] = [
    (Kind::Eats, "\"Eats\""),
    (Kind::Guard, " and not "),
    (Kind::Majority, " > "),
    (Kind::Couples, "[i]"),
    (Kind::Weights, "RaftMaxLoad"),
    (Kind::Times, "\"Time\""),
    (Kind::Island, "Island"),
    (Kind::Trips, "MaxTrips"),
];

#[test]
fn every_kind_gives_the_length_with_no_idle_rule_and_no_two_alike() {
    for (kind, mark) in KINDS {
        let mut graphs = BTreeSet::new();
        for text in texts(&order(&[kind], "4..5", "5..9"), 2) {
            let (puzzle, survey) = (naive(&text), naive(&text).survey());
            assert!(text.contains(mark) && (5..=9).contains(&survey.best.unwrap().0), "{text}");
            for &(rule, _) in &puzzle.laws {
                let eased = puzzle.keeping(|own, _| own != rule).survey();
                assert!(
                    eased.best != survey.best || eased.best_plans > survey.best_plans,
                    "rule {rule} of {text}"
                );
            }
            assert!(graphs.insert(survey.crossings), "{text}");
        }
    }
}

#[test]
fn an_island_is_needed_wherever_some_are_kept_apart() {
    for kinds in [&[Kind::Island, Kind::Guard][..], &[Kind::Island, Kind::Eats, Kind::Times]] {
        let all = texts(&Order { count: 6, ..order(kinds, "4..5", "") }, 2);
        let with_island: Vec<&String> = all.iter().filter(|text| text.contains("Island")).collect();
        assert!(!with_island.is_empty(), "{kinds:?}");
        for text in with_island {
            if text.contains("\"From\"") {
                continue;
            }
            let on_two_banks = naive(&text.replace(r#""Island", "Right"],"#, r#""Right"],"#));
            assert_eq!(on_two_banks.places, 2, "{text}");
            assert_ne!(on_two_banks.survey().best, naive(text).survey().best, "{text}");
        }
    }
}

#[test]
fn every_kind_can_have_a_single_solution() {
    for (kind, _) in KINDS {
        for text in texts(&Order { unique: true, count: 1, ..order(&[kind], "3..5", "") }, 2) {
            let case = Case::new(naive(&text), text.clone());
            assert_eq!(
                case.best_plans.iter().map(|plan| essence(&case, plan)).collect::<BTreeSet<_>>().len(),
                1,
                "{text}"
            );
        }
    }
}

#[test]
fn an_unsolvable_puzzle_has_a_plan_without_any_one_rule() {
    // With these two alone, the seats could not matter.
    for kinds in KINDS.map(|(kind, _)| {
        if [Kind::Island, Kind::Weights].contains(&kind) { vec![kind, Kind::Guard] } else { vec![kind] }
    }) {
        for text in texts(&Order { unsolvable: true, count: 1, ..order(&kinds, "4..8", "") }, 2) {
            let puzzle = naive(&text);
            assert_eq!(puzzle.survey().best, None, "{text}");
            assert!(
                puzzle.laws.iter().all(|&(rule, _)| puzzle
                    .keeping(|own, _| own != rule)
                    .survey()
                    .best
                    .is_some()),
                "{text}"
            );
        }
    }
}

fn has_a_position_four_crossings_away(puzzle: &Puzzle) -> bool {
    let mut layer = BTreeSet::from([puzzle.start()]);
    let mut seen = layer.clone();
    for _ in 0..4 {
        let moves =
            layer.iter().flat_map(|state| puzzle.moves(state).into_iter().map(move |made| (state, made)));
        let next = moves.filter_map(|(state, made)| Some(puzzle.cross(state, made)?.0));
        layer = next.filter(|state| seen.insert(state.clone())).collect();
    }
    puzzle.is_lawful(&puzzle.start()) && !layer.is_empty()
}

#[test]
fn a_mixed_set_has_its_share_of_near_misses_and_the_same_looks_as_any_other_share() {
    for kinds in [&[Kind::Eats, Kind::Guard][..], &[Kind::Guard, Kind::Weights], &[Kind::Times]] {
        let mixed = |unsolvable_share, count| {
            texts(&Order { unsolvable_share, count, ..order(kinds, "5..6", "") }, 2)
        };
        let (all, mut unsolvable) = (mixed(0.4, 5), 0);
        for text in &all {
            let survey = naive(text).survey();
            assert_eq!(text.contains("TimeLimit"), kinds == [Kind::Times], "{text}");
            assert!(has_a_position_four_crossings_away(&naive(text)), "{text}");
            unsolvable += usize::from(survey.best.is_none());
        }
        assert_eq!(unsolvable, 2, "{kinds:?}");
        // A share that rounds to none gives the solvable twin of the puzzle that a share of 1 gives.
        let [with_plan, without] = [0.1, 1.0].map(|share| mixed(share, 1).remove(0));
        let looks = |text: &str| {
            let Puzzle { entities, laws, .. } = naive(text);
            let mut numbers: Vec<_> = entities.iter().map(|entity| (entity.weight, entity.time)).collect();
            numbers.sort_unstable();
            (text.lines().nth(1).map(str::to_owned), numbers, laws.len(), text.matches("CanRow").count())
        };
        assert_eq!(looks(&with_plan), looks(&without));
        assert!(naive(&with_plan).survey().best.is_some() && naive(&without).survey().best.is_none());
    }
}

#[test]
fn the_seed_decides_the_puzzles_and_the_threads_do_not() {
    for levels in [false, true] {
        let order = Order { count: 4, levels, ..order(&[Kind::Eats, Kind::Guard], "5..6", "7..13") };
        assert_eq!(texts(&order, 1), texts(&order, 3));
        assert_ne!(texts(&order, 2), texts(&Order { seed: 8, ..order }, 2));
    }
}

#[test]
fn levels_grow_longer() {
    let order = Order { count: 4, levels: true, ..order(&[Kind::Eats, Kind::Guard], "5..7", "7..13") };
    let lengths: Vec<i64> =
        texts(&order, 2).iter().map(|text| naive(text).survey().best.unwrap().0).collect();
    assert_eq!(lengths, [7, 9, 11, 13]);
}

#[test]
fn kinds_with_few_state_graphs_fill_an_order_and_each_leaves_its_mark() {
    for (kind, mark) in [(Kind::Times, "\"Time\""), (Kind::Island, "\"From\""), (Kind::Trips, "MaxTrips")] {
        let all = texts(&Order { count: 12, seats: "2".parse().unwrap(), ..order(&[kind], "5", "") }, 2);
        assert!(all.iter().all(|text| text.contains(mark)), "{all:?}");
    }
}

#[test]
fn trips_alone_can_leave_one_solution_among_those_who_are_alike() {
    for text in texts(
        &Order { unique: true, count: 1, seats: "2".parse().unwrap(), ..order(&[Kind::Trips], "5", "") },
        2,
    ) {
        let case = Case::new(naive(&text), text.clone());
        assert!(case.best_plans.len() > 2 && text.contains("MaxTrips"), "{text}");
    }
}
