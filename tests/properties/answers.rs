//! The reader of answers, on random plans and on broken texts.

use riverx_tui::internals::*;

use crate::common::{self, Dice, built_in};
use crate::scaled;

type Crews = Vec<Vec<String>>;

fn crews_read(scenario: &Scenario, text: &str) -> Option<Crews> {
    let judgement = Examiner::new(scenario, &Budget::default()).follow(text).unwrap();
    judgement.ruling.is_of_plan().then(|| judgement.read(scenario).map(|read| read.crew).collect())
}

/// Nearly all of these plans are illegal, so nothing can be gained by picking a legal reading.
#[test]
fn a_plan_is_read_as_it_was_written_in_every_notation() {
    let scenario = common::scenario(built_in("bridge-and-torch.json"));
    for seed in 0..scaled(300) {
        let mut dice = Dice::new(seed);
        let crew = |dice: &mut Dice, size| {
            let mut members = dice.several(size, scenario.entity_count());
            members.sort_unstable();
            scenario.names(&members)
        };
        let crews: Crews = (0..dice.within(3..=12)).map(|step| crew(&mut dice, 2 - step % 2)).collect();
        let each = |line: &dyn Fn(usize, &[String]) -> String| {
            crews.iter().enumerate().map(|(step, crew)| line(step, crew) + "\n").collect::<String>()
        };
        let texts = [
            format!("Here you are: moves = {crews:?}. Enjoy!").replace('"', "'"),
            each(&|step, crew| format!("{} {}", crew.join(" + ").to_uppercase(), ["->", "<-"][step % 2])),
            each(&|step, crew| {
                format!(
                    "**Step {}:** {} {}.",
                    step + 1,
                    crew.join(" and "),
                    ["amble over", "trots back"][step % 2]
                )
            }),
            each(&|step, crew| {
                format!("- {} {} (3 min)", crew.join(" and "), ["cross", "returns with the torch"][step % 2])
            }),
            format!(
                "| # | Who | Time |\n|-|-|-|\n{}",
                each(&|step, crew| format!("| {step} | {} | 3 |", crew.join(" & ")))
            ),
        ];
        for text in texts {
            assert_eq!(crews_read(&scenario, &text).as_ref(), Some(&crews), "{text}");
        }
    }
}

/// How many crossings of a plan of counts the best naming gets through, and whether it then ends at the goal.
fn best_naming(scenario: &Scenario, position: &Position, plan: &[Vec<usize>]) -> (usize, bool) {
    let game = &scenario.game;
    let Some((counts, rest)) = plan.split_first() else { return (0, position.is_goal(game)) };
    let leg = position.whereabouts.legs(game).next().unwrap();
    let crews = (0..1_usize << scenario.entity_count())
        .map(|set| (0..scenario.entity_count()).filter(|entity| set >> entity & 1 == 1).collect::<Vec<_>>());
    let has_counts = |crew: &Vec<usize>| {
        counts.iter().enumerate().all(|(kind, &count)| {
            crew.iter().filter(|&&entity| scenario.kind_id(entity) == kind).count() == count
        })
    };
    let onward = |crew| {
        let mut position = position.clone();
        position.cross(game, Crossing { leg, crew, stay: Vec::new() }).ok()?;
        let (legal, is_done) = best_naming(scenario, &position, rest);
        Some((legal + 1, is_done))
    };
    crews.filter(has_counts).filter_map(onward).max().unwrap_or((0, false))
}

#[test]
fn counts_get_as_far_as_any_naming_does() {
    let mut finished = 0;
    for seed in 0..scaled(150) {
        let mut dice = Dice::new(seed);
        let rule = dice.pick(&[
            "Wife[i] and Husband and not Husband[i]",
            "Wife1 and Husband2 and not Wife2",
            "Wife > Husband and Husband",
        ]);
        let weights: Vec<usize> = (0..2).map(|_| dice.within(1..=3)).collect();
        let text = format!(
            r#"{{"Entities": [{{"Name": "Husband", "Count": 2, "CanRow": true, "Weight": {weights:?}}}, {{"Name": "Wife", "Count": 2, "CanRow": true, "Weight": 1}}],
                "CrossingConstraints": {{"RaftCapacity": 2, "RaftMaxLoad": {}}}, "Rules": [{{"Never": "{rule}"}}]}}"#,
            dice.within(4..=6)
        );
        let scenario = common::scenario(&text);
        let mut plan = vec![vec![0, 2], vec![0, 1], vec![2, 0], vec![0, 1], vec![0, 2]];
        (0..dice.below(3))
            .for_each(|_| plan[dice.below(5)] = dice.pick(&[vec![1, 1], vec![1, 0], vec![0, 1], vec![2, 0]]));
        let answer: String =
            plan.iter().map(|counts| format!("{} husbands, {} wives\n", counts[0], counts[1])).collect();
        let judgement = Examiner::new(&scenario, &Budget::default()).follow(&answer).unwrap();
        let found = (judgement.plan.steps.len(), matches!(judgement.ruling, Ruling::Valid));
        assert_eq!(
            found,
            best_naming(&scenario, &Position::start(&scenario.game), &plan),
            "{text}\n{answer}"
        );
        finished += usize::from(found.1);
    }
    assert!(finished > 20, "the generator has gone dull: {finished}");
}

#[test]
fn no_damage_to_a_reply_makes_the_reader_panic() {
    const SCRAPS: [&str; 30] = [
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
    let examiners: Vec<Examiner> =
        scenarios.iter().map(|scenario| Examiner::new(scenario, &budget)).collect();
    for seed in 0..scaled(1_500) {
        let mut dice = Dice::new(seed);
        let mut text = dice.pick(&replies);
        for _ in 0..dice.within(1..=8) {
            let start = text.floor_char_boundary(dice.below(text.len() + 1));
            let end = text.floor_char_boundary(start + dice.pick(&[0, 1, 5, 200]));
            let other = dice.pick(&replies);
            let piece = &other[other.floor_char_boundary(dice.below(other.len()))..];
            text.replace_range(start..end, if dice.chance(80) { dice.pick(&SCRAPS) } else { piece });
        }
        for examiner in &examiners {
            if let Ruling::Unreadable(why) = examiner.judge(&text).unwrap().ruling {
                assert!(text.get(why.diagnostic.span.range()).is_some(), "{why:?}\n{text}");
            }
        }
    }
}
