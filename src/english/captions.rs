//! The few words that go with a picture: a crossing, the gauges, a position short of the goal, and who is who.

use itertools::Itertools;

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
    let (game, limits, mut shown) = (&scenario.game, scenario.game.plan_limits(), Vec::new());
    let mut gauge = |name: &str, amount: Decimal, most: Option<Decimal>| {
        shown.push(format!("{name} {}", [amount].into_iter().chain(most).join("/")));
    };
    if scenario.weighs_crews() {
        let raft = crossing.map(|crossing| crossing.leg.raft).or((game.rafts.len() == 1).then_some(0));
        let most = raft.and_then(|raft| game.most_load(raft)).map(|most| game.weight_unit.amount(most));
        gauge("load", scenario.load(crossing.map_or(&[], |crossing| &crossing.crew)), most);
    }
    if let Some(time) = scenario.time(made.last().map_or(0, |last| last.elapsed)) {
        gauge("time", time, limits.time.and_then(|most| scenario.time(most)));
    }
    limits
        .steps
        .inspect(|&most| gauge("crossings", (made.len() as i64).into(), Some(i64::from(most).into())));
    for ((counter, name), &value) in game.counters.iter().zip(&scenario.counters).zip(counters) {
        counter.shared.inspect(|bounds| {
            gauge(name.as_str(), i64::from(value).into(), Some(i64::from(bounds.max).into()))
        });
    }
    let score =
        game.goal.score.as_ref().and_then(|_| scenario.score(Position::after(game, made).score(game)));
    score.inspect(|&score| gauge("score", score, None));
    shown.join("  ")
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

/// What keeps a position from being the goal: `2 not across: Wolf, Goat`.
pub fn still_away(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    let away: Vec<_> = whereabouts.away(&scenario.game).collect();
    match whereabouts.rafts_away(&scenario.game).next() {
        _ if !away.is_empty() => format!("{} not across: {}", away.len(), report::crew(scenario, &away)),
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
        let listed = each(amounts, |amount| amount.unwrap_or_default().to_string());
        amounts.is_given().then(|| format!("{name} {listed}"))
    };
    let from = each(&kind.from, |&from| scenario.places[from].clone());
    let to = each(&kind.to, |to| to.map_or("anywhere".into(), |to| scenario.places[to].clone()));
    let types = words::list(kind.type_names().sorted().dedup(), "and");
    let facts = [
        Some(format!("{from} → {to}")),
        kind.rowing.is_given().then(|| {
            let when = each(&kind.rowing, |rowing| {
                rowing.map_or("never".into(), |condition| scenario.game.rowing[condition].to_string())
            });
            if when == "on every crossing" { "rows".into() } else { format!("rows {when}") }
        }),
        kind.guard.written().contains(&true).then(|| "guards".into()),
        amount("weight", &kind.weight),
        amount("time", &kind.time),
        (!types.is_empty()).then(|| format!("among {types}")),
        kind.id.map(|id| format!("id {id}")),
        kind.look.image_url.as_ref().map(|url| format!("picture {url}")),
        kind.look.image_origin.as_ref().map(|origin| format!("from {origin}")),
    ];
    let values = kind.values.iter().map(|(name, value)| amount(name, value));
    let count = (kind.number == Number::Family).then(|| format!(" ×{}", grouped(kind.members.len())));
    format!(
        "{}{}: {}",
        kind.name,
        count.unwrap_or_default(),
        facts.into_iter().chain(values).flatten().join(", ")
    )
}
