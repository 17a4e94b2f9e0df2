//! A random scenario keeps its words and its answer from JSON to lines and back.

use riverx_tui::internals::{Algorithm, Budget, Format, Scenario, Verdict, convert, describe, solve};

use crate::common::scenario;
use crate::generate::{Size, generate};

/// The worth of a best plan, and the description.
fn meaning(scenario: &Scenario) -> (Option<String>, String) {
    let worth = match solve(&scenario.game, Algorithm::Auto, &Budget::default()).verdict.unwrap() {
        Verdict::Solved { plan, .. } => Some(format!("{:?}", plan.worth(&scenario.game))),
        Verdict::Unsolvable(_) => None,
    };
    (worth, describe(scenario).join("\n").to_lowercase())
}

#[test]
fn a_scenario_keeps_its_answer_through_both_conversions() {
    let (mut converted, mut solvable) = (0, 0);
    for seed in 0..crate::scaled(600) {
        let (json, _) = generate(seed, if seed % 3 == 0 { Size::Small } else { Size::Wider });
        let first = scenario(&json);
        let Ok(lines) = convert(&json, &first, Format::River) else { continue };
        let (second, expected) = (scenario(&lines), meaning(&first));
        let back = convert(&lines, &second, Format::Json).unwrap();
        assert_eq!(meaning(&second), expected, "{json}\n{lines}");
        assert_eq!(meaning(&scenario(&back)), expected, "{lines}\n{back}");
        converted += 1;
        solvable += usize::from(expected.0.is_some());
    }
    assert!(converted > 200 && solvable > 60, "the generator has gone dull: {converted}, {solvable}");
}
