//! The reader of answers, on random plans and on broken texts.

use std::collections::BTreeSet;
use std::sync::Arc;

use riverx_tui::internals::*;
use serde_json::json;

use crate::common::{self, Dice, built_in};
use crate::scaled;

/// Each crossing's crew and destination.
type Crossings = Vec<(Vec<String>, Option<usize>)>;

/// `None` unless the text is read as a plan of the puzzle's own names.
fn read(scenario: &Scenario, text: &str) -> Option<Crossings> {
    let assessment = Verifier::new(scenario).follow(text, &Budget::default()).unwrap();
    let is_read = assessment.outcome.is_of_plan() && !matches!(assessment.outcome, Outcome::UnknownName(_));
    is_read.then(|| assessment.read(scenario).map(|read| (read.crew, read.to)).collect())
}

fn scenarios() -> [Arc<Scenario>; 4] {
    let [bridge, couples, island] =
        ["bridge-and-torch.json", "jealous-couples.json", "couples-and-island.json"].map(built_in);
    [bridge, couples, island, include_str!("../cli/replies/slow-bridge.json")].map(common::scenario)
}

/// Nearly all of these plans are illegal, so nothing can be gained by picking a legal reading.
fn random_plan(scenario: &Scenario, dice: &mut Dice) -> Vec<Crossing> {
    let (places, mut at) = (scenario.places.len(), 0);
    let crossing = |index: usize| {
        let size = if index == 0 { 2 } else { dice.within(1..=2) };
        let mut crew = dice.several(size, scenario.entity_count());
        crew.sort_unstable();
        let from = at;
        at = (from + 1 + index % (places - 1)) % places;
        Crossing { leg: Leg { raft: 0, from, to: at }, crew, stay: Vec::new() }
    };
    (0..7).map(crossing).collect()
}

fn as_read(scenario: &Scenario, plan: &[Crossing]) -> Crossings {
    plan.iter().map(|crossing| (scenario.names(&crossing.crew), Some(crossing.leg.to))).collect()
}

/// The plan in each form that is read.
fn forms(scenario: &Scenario, plan: &[Crossing]) -> Vec<String> {
    // A pattern has N for the number, CREW for the names, and FROM and TO for the places.
    let each = |pattern: &str, joint: &str, separator: &str| {
        let line = |(Crossing { leg, crew, .. }, number): (&Crossing, usize)| {
            let line = pattern.replace('N', &number.to_string()).replace("FROM", &scenario.places[leg.from]);
            line.replace("TO", &scenario.places[leg.to]).replace("CREW", &scenario.names(crew).join(joint))
        };
        plan.iter().zip(1..).map(line).collect::<Vec<_>>().join(separator)
    };
    let objects = plan.iter().map(
        |crossing| json!({"crew": scenario.names(&crossing.crew), "to": scenario.places[crossing.leg.to]}),
    );
    let mut forms = vec![
        each("CREW -> TO", ", ", "\n"),
        each("\"CREW\" -> \"TO\"; from \"FROM\"", "\", \"", "\n"),
        each("N.  FROM → TO  CREW", ", ", "\n"),
        format!(
            "Plan:\n```\n{}\n```\nTotal: 7 crossings",
            each("N) CREW --> TO", " + ", "\n").to_lowercase()
        ),
        each("**Step N:** CREW row from FROM to the TO bank (3 min).", " and ", "\n\n"),
        each("- FROM → TO: **CREW**", " & ", "\n"),
        each("Send CREW to TO.", " and ", " "),
        each("cross(CREW, FROM, TO)", ", ", "; "),
        format!("| # | Crew | From | To |\n|-|-|-|-|\n{}", each("| N | CREW | FROM | TO |", ", ", "\n")),
        format!("moves = [{}]", each("('TO', ['CREW'])", "', '", ", ")),
        format!("{:#}", json!({"moves": objects.collect::<Vec<_>>()})),
    ];
    if scenario.places.len() == 2 {
        forms.extend([
            each("CREW", ", ", "\n"),
            each("N. CREW cross", " and ", "\n"),
            format!("[{}]", each("[CREW]", ", ", ",")),
        ]);
    }
    forms
}

const PROSE: [&str; 14] = [
    "It is impossible. ",
    "\nFinal answer: no solution\n",
    "\\boxed{7} ",
    "moves = [[\"A\", \"B\"]] ",
    "\n1. Runner, Hiker -> Right\n",
    "That is wrong, so ignore it. ",
    "<think>Perhaps <answer>impossible</answer>?</think>",
    "</answer> ",
    "```\n",
    "İ狼 ",
    "{\"solvable\": false} ",
    "\nAnswer: ",
    "\"",
    "<",
];

#[test]
fn a_plan_in_any_form_reads_back_as_itself_whatever_stands_around_its_tags() {
    let scenarios = scenarios();
    for seed in 0..scaled(60) {
        let mut dice = Dice::new(seed);
        let scenario = dice.pick(&scenarios);
        let plan = random_plan(&scenario, &mut dice);
        for form in forms(&scenario, &plan) {
            let draft = dice.pick(&["", "<answer>impossible</answer>", "I am to use <answer> tags. "]);
            let [before, after] =
                [(); 2].map(|()| (0..dice.below(6)).map(|_| dice.pick(&PROSE)).collect::<String>());
            for text in [format!("{draft}{before}<answer>{form}</answer>{after}"), form] {
                assert_eq!(read(&scenario, &text), Some(as_read(&scenario, &plan)), "{text}");
            }
        }
    }
}

#[test]
fn a_foreign_word_never_makes_another_plan() {
    const FOREIGN: &str = "not no never or maybe twice except without instead unless wait leave Tiger OK NOT it they etc \
        Don't wrong ~~ ? ... 不";
    let (scenarios, words) = (scenarios(), Vec::from_iter(FOREIGN.split_whitespace()));
    let (mut tried, mut declined) = (0, 0);
    for seed in 0..scaled(150) {
        let mut dice = Dice::new(seed);
        let scenario = dice.pick(&scenarios);
        let plan = random_plan(&scenario, &mut dice);
        for mut text in forms(&scenario, &plan) {
            let gaps: Vec<usize> =
                text.match_indices([' ', '\n']).map(|(at, _)| at).chain([0, text.len()]).collect();
            let (at, word, pattern) =
                (dice.pick(&gaps), dice.pick(&words), dice.pick(&[" # ", ", #, ", "\n#\n", " (#) "]));
            text.insert_str(at, &pattern.replace('#', word));
            let assessment = Verifier::new(&scenario).follow(&text, &Budget::default()).unwrap();
            // A stranger after a crossing that is illegal is never reached, but is shown.
            let has_word = |crew: &[String]| crew.iter().any(|name| name == word);
            let shows_stranger = assessment.read(&scenario).any(|read| has_word(&read.crew));
            let found = read(&scenario, &text).filter(|_| !shows_stranger);
            assert!(
                found.as_ref().is_none_or(|found| *found == as_read(&scenario, &plan)),
                "{text}\n{found:?}"
            );
            (tried, declined) = (tried + 1, declined + usize::from(found.is_none()));
        }
    }
    assert!(
        declined * 10 > tried * 9,
        "only a heading may hold any word, but {declined} of {tried} are declined"
    );
}

/// For each way to name the members in a plan of counts, how many crossings are legal and whether it ends at the goal.
fn namings(scenario: &Scenario, position: &Position, plan: &[[usize; 2]]) -> Vec<(usize, bool)> {
    let game = &scenario.game;
    let Some((counts, rest)) = plan.split_first() else { return vec![(0, position.is_goal(game))] };
    let leg = position.whereabouts.legs(game).next().unwrap();
    let at_hand = position.whereabouts.group(Location::Place(leg.from));
    let subset =
        |set: usize| at_hand.iter().copied().filter(|entity| set >> entity & 1 == 1).collect::<Vec<_>>();
    let has_counts = |crew: &Vec<usize>| {
        [0, 1].map(|kind| crew.iter().filter(|&&entity| scenario.kind_id(entity) == kind).count()) == *counts
    };
    let onward = |crew| {
        let mut position = position.clone();
        match position.cross(game, Crossing { leg, crew, stay: Vec::new() }) {
            Ok(_) => namings(scenario, &position, rest)
                .into_iter()
                .map(|(legal, is_done)| (legal + 1, is_done))
                .collect(),
            Err(_) => vec![(0, false)],
        }
    };
    let mut ends: Vec<_> = (0..1 << scenario.entity_count())
        .map(subset)
        .filter(has_counts)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .flat_map(onward)
        .collect();
    ends.extend(ends.is_empty().then_some((0, false)));
    ends
}

#[test]
fn counts_are_filled_in_only_where_every_naming_fares_alike() {
    let (mut valid, mut unreadable) = (0, 0);
    for seed in 0..scaled(300) {
        let mut dice = Dice::new(seed);
        let rule = dice.pick(&[
            "Wife[i] and Husband and not Husband[i]",
            "Wife1 and Husband2 and not Wife2",
            "Wife > Husband and Husband",
        ]);
        let weights: Vec<usize> = (0..2).map(|_| dice.within(1..=2)).collect();
        let text = format!(
            r#"{{"Entities": [{{"Name": "Husband", "Count": 2, "CanRow": true, "Weight": {weights:?}}}, {{"Name": "Wife", "Count": 2, "CanRow": true, "Weight": 1}}],
                "CrossingConstraints": {{"RaftCapacity": 2, "RaftMaxLoad": {}}}, "Rules": [{{"Never": "{rule}"}}]}}"#,
            dice.within(2..=4)
        );
        let scenario = common::scenario(&text);
        let mut plan = [[0, 2], [0, 1], [2, 0], [0, 1], [0, 2]];
        (0..dice.below(3)).for_each(|_| plan[dice.below(5)] = dice.pick(&[[1, 1], [1, 0], [0, 1], [2, 0]]));
        let answer: String =
            plan.iter().map(|[husbands, wives]| format!("{husbands} husbands, {wives} wives\n")).collect();
        let assessment = Verifier::new(&scenario).follow(&answer, &Budget::default()).unwrap();
        if matches!(assessment.outcome, Outcome::Unreadable(_)) {
            unreadable += 1;
            continue;
        }
        let found = (assessment.plan.steps.len(), matches!(assessment.outcome, Outcome::Valid));
        let ends = namings(&scenario, &Position::start(&scenario.game), &plan);
        assert!(ends.iter().all(|&end| end == found), "{text}\n{answer}{ends:?}");
        valid += usize::from(found.1);
    }
    assert!(valid > 20 && unreadable > 20, "the generator has gone dull: {valid}, {unreadable}");
}

#[test]
fn no_damage_to_a_reply_makes_the_reader_panic() {
    const SCRAPS: [&str; 34] = [
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "\"",
        "'",
        "\n",
        "\n\n1. ",
        "\n- ",
        "|",
        "|-|\n",
        "->",
        "←",
        ":",
        ",",
        " and ",
        "**",
        "\\",
        "4294967295.",
        "99999999999999999999",
        "0",
        "狼",
        "İ",
        "\u{fe0f}",
        "<answer>",
        "</think>",
        "cross1_",
        "\r",
        "\\boxed{",
        "\\u00e9",
        "moves = ",
        "*",
    ];
    let replies: Vec<String> = include_str!("../cli/replies/replies.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["text"].as_str().unwrap().into())
        .collect();
    let puzzles =
        ["wolf-goat-cabbage.json", "missionaries.json", "jealous-couples.json", "narrow-island.json"]
            .map(built_in);
    let scenarios: Vec<_> = puzzles
        .into_iter()
        .chain([include_str!("../cli/replies/slow-bridge.json")])
        .map(common::scenario)
        .collect();
    let budget = Budget::default();
    let verifiers: Vec<Verifier> = scenarios.iter().map(|scenario| Verifier::new(scenario)).collect();
    for seed in 0..scaled(1_500) {
        let mut dice = Dice::new(seed);
        let mut text = if dice.chance(30) {
            dice.pick(&replies)
        } else {
            let scenario = dice.pick(&scenarios);
            let plan = random_plan(&scenario, &mut dice);
            dice.pick(&forms(&scenario, &plan))
        };
        for _ in 0..dice.within(1..=8) {
            let start = text.floor_char_boundary(dice.below(text.len() + 1));
            let end = text.floor_char_boundary(start + dice.pick(&[0, 1, 5, 200]));
            let other = dice.pick(&replies);
            let piece = &other[other.floor_char_boundary(dice.below(other.len()))..];
            text.replace_range(start..end, if dice.chance(80) { dice.pick(&SCRAPS) } else { piece });
        }
        for verifier in &verifiers {
            if let Outcome::Unreadable(why) = verifier.follow(&text, &budget).unwrap().outcome {
                assert!(text.get(why.diagnostic.span.range()).is_some(), "{why:?}\n{text}");
            }
        }
    }
}
