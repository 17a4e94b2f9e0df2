//! How well simple features tell the unsolvable puzzles of a mixed set from the others.
//!
//! Each feature gets the threshold that suits the very set it is measured on, so even noise scores about 55%.
//! `cargo bench --bench mixed_sets -- "--kinds guard,trips --seed 9"` measures another order.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::time::Instant;

use serde_json::Value;

const ITEMS: usize = 400;
const MOST_ACCURACY: f64 = 0.6;
const ORDERS: [&str; 7] = [
    "--seed 1",
    "--seed 2",
    "--seed 3 --entities 6..9 --seats 2..3",
    "--kinds eats,guard,weights",
    "--kinds guard,majority,couples --entities 6..8 --seats 2..3",
    "--kinds times,weights",
    "--kinds eats,guard,majority,couples,weights,times,island,trips",
];

/// One that is missing is 0.
type Features = BTreeMap<String, f64>;

/// A value for each entity that has the key.
fn values(scenario: &Value, key: &str) -> Vec<f64> {
    let of_entry = |entry: &Value| {
        let own = |member| entry[key].get(member).unwrap_or(&entry[key]).clone();
        (0..entry["Count"].as_u64().unwrap_or(1) as usize).map(own).collect::<Vec<_>>()
    };
    let all = scenario["Entities"].as_array().into_iter().flatten().flat_map(of_entry);
    all.filter(|value| !value.is_null() && *value != false)
        .map(|value| value.as_f64().unwrap_or(1.0))
        .collect()
}

fn features(item: &Value) -> Features {
    let (scenario, mut features) = (&item["metadata"]["scenario"], Features::new());
    let [id, question, title] =
        [&item["id"], &item["question"], &scenario["Title"]].map(|text| text.as_str().expect("a text"));
    let mut add = |name: &str, value: f64| *features.entry(name.into()).or_default() += value;
    let number: f64 = id.rsplit('-').next().and_then(|number| number.parse().ok()).expect("a numbered id");
    add("id and order", number);
    add("odd id", number % 2.0);
    add("length of the question", question.len() as f64);
    add("words of the question", question.split_whitespace().count() as f64);
    add("length of the title", title.len() as f64);
    add(
        "title in the alphabet",
        title.bytes().take(6).fold(0.0, |rank, byte| 256.0 * rank + f64::from(byte)),
    );
    add("length of the scenario", scenario.to_string().len() as f64);
    add("places", scenario["Places"].as_array().map_or(2, Vec::len) as f64);
    add("rules", (values(scenario, "Eats").len() + values(scenario, "MaxTrips").len()) as f64);
    for rule in scenario["Rules"].as_array().into_iter().flatten().filter_map(|rule| rule["Never"].as_str()) {
        add("rules", 1.0);
        add(
            &format!(
                "rules with {}",
                ["[i]", ">"].into_iter().find(|mark| rule.contains(mark)).unwrap_or("not")
            ),
            1.0,
        );
    }
    for key in ["Name", "CanRow", "Eats", "Weight", "Time", "MaxTrips"] {
        let values = values(scenario, key);
        add(&format!("entities with {key}"), values.len() as f64);
        add(&format!("sum of {key}"), values.iter().sum());
        add(&format!("least {key}"), values.iter().copied().reduce(f64::min).unwrap_or(0.0));
        add(&format!("most {key}"), values.iter().copied().fold(0.0, f64::max));
    }
    for (section, key, limited) in [
        ("CrossingConstraints", "RaftCapacity", "Name"),
        ("CrossingConstraints", "RaftMaxLoad", "Weight"),
        ("OtherConstraints", "TimeLimit", "Time"),
    ] {
        let Some(limit) = scenario[section][key].as_f64() else { continue };
        add("rules", 1.0);
        add(key, limit);
        add(&format!("odd {key}"), limit % 2.0);
        add(&format!("{key} over the sum"), limit / values(scenario, limited).iter().sum::<f64>());
    }
    for word in [question, title].iter().flat_map(|text| text.split(|letter: char| !letter.is_alphanumeric()))
    {
        add(&format!("the word \"{}\"", word.to_lowercase()), 1.0);
    }
    features
}

/// The share that the best threshold gets right, whichever side it calls solvable.
fn accuracy(mut items: Vec<(f64, bool)>) -> f64 {
    items.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    let (mut right, mut best) = (items.iter().filter(|(_, is_solvable)| *is_solvable).count(), 0);
    for equals in items.chunk_by(|(one, _), (other, _)| one == other) {
        let solvable = equals.iter().filter(|(_, is_solvable)| *is_solvable).count();
        right = right + equals.len() - 2 * solvable;
        best = best.max(right).max(items.len() - right);
    }
    best as f64 / items.len() as f64
}

/// The accuracy of each feature, the highest first.
fn measure(order: &str) -> Vec<(f64, String)> {
    let arguments = format!("generate --count {ITEMS} --unsolvable-share 0.5 --jsonl --timeout 600 {order}");
    let output =
        Command::new(env!("CARGO_BIN_EXE_riverx-tui")).args(arguments.split(' ')).output().expect("it runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let labelled = |item: Value| (features(&item), item["metadata"]["solvable"] == true);
    let items: Vec<(Features, bool)> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .map(|item| labelled(item.expect("JSON")))
        .collect();
    let names: BTreeSet<&String> = items.iter().flat_map(|(features, _)| features.keys()).collect();
    let column = |name: &String| {
        items.iter().map(|(all, label)| (all.get(name).copied().unwrap_or(0.0), *label)).collect()
    };
    let mut scores: Vec<_> = names.into_iter().map(|name| (accuracy(column(name)), name.clone())).collect();
    scores.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    scores
}

fn main() {
    assert_eq!(accuracy(vec![(1.0, true), (2.0, true), (2.0, false), (3.0, false)]), 0.75);
    let own = std::env::args().skip(1).find(|argument| argument != "--bench");
    let mut is_fair = true;
    for order in own.as_deref().map_or(ORDERS.into(), |order| vec![order]) {
        let (started, scores) = (Instant::now(), measure(order));
        let top: Vec<_> =
            scores[..3].iter().map(|(score, name)| format!("{name} {:.1}%", 100.0 * score)).collect();
        println!(
            "{order}: {:.0?}; the best of {} features: {}",
            started.elapsed(),
            scores.len(),
            top.join(", ")
        );
        is_fair &= scores[0].0 <= MOST_ACCURACY;
    }
    assert!(is_fair, "a simple feature gives the answer away");
}
