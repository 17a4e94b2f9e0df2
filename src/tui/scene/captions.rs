//! The words under the picture: who goes where, and the load, time and counters against their limits.

use crate::english::report;
use crate::game::{Crossing, Position, Step};
use crate::scenario::{Build, Scenario};

pub fn caption(scenario: &Scenario, crossing: &Crossing, rower: Option<usize>) -> String {
    let vessel = &scenario.vessels[crossing.leg.raft];
    let to = &scenario.places[crossing.leg.to];
    let going = match (rower.map(|rower| scenario.name(rower)), &vessel.own_name, vessel.build) {
        (Some(rower), None, Build::Raft) => format!("{rower} rows to {to}"),
        (Some(rower), None, Build::Bridge) => format!("{rower} leads to {to}"),
        (Some(rower), Some(name), _) => format!("{rower} takes the {name} to {to}"),
        (None, ..) if scenario.game.rafts[crossing.leg.raft].needs_rower => return String::new(),
        (None, ..) => format!("The {} goes to {to}", vessel.name()),
    };
    report::staying(scenario, crossing).map_or(going.clone(), |staying| format!("{going}; {staying}"))
}

/// `made` have been made, and `crossing` is shown on its raft.
pub fn gauges(scenario: &Scenario, made: &[Step], crossing: Option<&Crossing>, counters: &[u32]) -> String {
    let game = &scenario.game;
    let limits = scenario.game.plan_limits();
    let gauge = |name: &str, amount: String, most: Option<String>| {
        format!("{name} {amount}{}", most.map(|most| format!("/{most}")).unwrap_or_default())
    };
    let load = scenario.weighs_crews().then(|| {
        let most = game
            .most_load(crossing.map_or(0, |crossing| crossing.leg.raft))
            .filter(|_| crossing.is_some() || game.rafts.len() == 1);
        let load = scenario.load(crossing.map_or(&[], |crossing| &crossing.crew));
        gauge("load", load.to_string(), most.map(|most| game.weight_unit.amount(most).to_string()))
    });
    let time = scenario.time(made.last().map_or(0, |last| last.elapsed));
    let time = time.map(|time| {
        gauge(
            "time",
            time.to_string(),
            limits.time.and_then(|most| scenario.time(most)).map(|most| most.to_string()),
        )
    });
    let crossings =
        limits.steps.map(|most| gauge("crossings", made.len().to_string(), Some(most.to_string())));
    let shared =
        game.counters.iter().zip(&scenario.counters).zip(counters).filter_map(|((counter, name), value)| {
            Some(gauge(name.as_str(), value.to_string(), Some(counter.shared?.max.to_string())))
        });
    let score =
        game.goal.score.as_ref().and_then(|_| scenario.score(Position::after(game, made).score(game)));
    let score = score.map(|score| gauge("score", score.to_string(), None));
    [load, time, crossings].into_iter().flatten().chain(shared).chain(score).collect::<Vec<_>>().join("  ")
}
