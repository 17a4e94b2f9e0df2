//! The few words that go with a picture: a crossing, the gauges, a position short of the goal, and who is who.

use std::collections::BTreeSet;

use super::report;
use crate::base::decimal::Decimal;
use crate::base::words::{self, grouped};
use crate::game::{Crossing, Position, Step, Whereabouts};
use crate::scenario::{Build, Kind, Number, PerMember, Scenario};
use crate::search::{Objective, Stop};
use crate::solver::Verdict;

pub const UNPROVED: &str = "not proved best";
pub const ONLY_BEST_PLAN: &str =
    "This is the only best plan, but for swapping those who are alike or running it backwards";

/// `Farmer rows to Right`.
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

/// A crossing as a row of a list: `▶ Farmer, Goat`.
pub fn row(scenario: &Scenario, crossing: &Crossing) -> String {
    let arrow = if crossing.leg.to > crossing.leg.from { "▶" } else { "◀" };
    format!("{arrow} {}", report::moves::crossing(scenario, crossing))
}

pub fn goal_reached(scenario: &Scenario) -> &'static str {
    let goal = &scenario.game.goal;
    if goal.unmet.is_none() && goal.score.is_none() { "Everyone has arrived" } else { "The goal is reached" }
}

pub fn distance(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    format!("{} away from the goal", grouped(whereabouts.away(&scenario.game).count()))
}

/// What keeps a position from being the goal: `2 away: Wolf, Goat`.
pub fn still_away(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    let away: Vec<_> = whereabouts.away(&scenario.game).collect();
    match whereabouts.rafts_away(&scenario.game).next() {
        _ if !away.is_empty() => format!("{} away: {}", away.len(), report::crew(scenario, &away)),
        Some(raft) => format!("only the {} is away", scenario.vessels[raft].name()),
        None => "the end condition is not met".into(),
    }
}

/// How a search ended: `plan of 11`.
pub fn outcome(scenario: &Scenario, verdict: &Result<Verdict, Stop>) -> String {
    match verdict {
        Ok(Verdict::Solved { plan, .. }) => match scenario.time(plan.time()) {
            Some(time) if scenario.game.objective == Objective::Time => format!("time {time}"),
            _ => format!("plan of {}", grouped(plan.steps.len())),
        },
        Ok(Verdict::Unsolvable(_)) => "no plan".into(),
        Err(_) => "not done".into(),
    }
}

/// All that a scenario says of an entity or a family: `Farmer: Left → Right, rows, guards`.
pub fn details(scenario: &Scenario, kind: &Kind) -> String {
    fn each<T>(values: &PerMember<T>, words: impl Fn(&T) -> String) -> String {
        words::list(values.written().iter().map(words), "and")
    }
    let amount = |name: &str, amounts: &PerMember<Option<Decimal>>| {
        amounts
            .is_given()
            .then(|| format!("{name} {}", each(amounts, |amount| amount.unwrap_or_default().to_string())))
    };
    let facts = [
        Some(format!(
            "{} → {}",
            each(&kind.from, |&from| scenario.places[from].clone()),
            each(&kind.to, |to| to.map_or("anywhere".into(), |to| scenario.places[to].clone()))
        )),
        kind.rowing.is_given().then(|| {
            let when = each(&kind.rowing, |rowing| {
                rowing.map_or("never".into(), |condition| scenario.game.rowing[condition].to_string())
            });
            if when == "on every crossing" { "rows".into() } else { format!("rows {when}") }
        }),
        kind.guard.written().contains(&true).then(|| "guards".into()),
        amount("weight", &kind.weight),
        amount("time", &kind.time),
        kind.type_names()
            .next()
            .map(|_| format!("among {}", words::list(BTreeSet::from_iter(kind.type_names()), "and"))),
        kind.id.map(|id| format!("id {id}")),
        kind.look.image_url.as_ref().map(|url| format!("picture {url}")),
        kind.look.image_origin.as_ref().map(|origin| format!("from {origin}")),
    ];
    let facts =
        facts.into_iter().flatten().chain(kind.values.iter().filter_map(|(name, value)| amount(name, value)));
    let count = if kind.number == Number::Family {
        format!(" ×{}", grouped(kind.members.len()))
    } else {
        String::new()
    };
    format!("{}{count}: {}", kind.name, facts.collect::<Vec<_>>().join(", "))
}
