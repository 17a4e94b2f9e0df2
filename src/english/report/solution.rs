//! Plans and proofs in words.

use itertools::{Itertools, chain};

use super::layout::{Align, Line, Report, table};
use crate::base::words::{self, count, grouped};
use crate::english::{Fault, describe, worth};
use crate::game::{Crossing, EntityId, Location, Plan, Whereabouts, Worth};
use crate::scenario::Scenario;
use crate::search::{Coverage, MethodName, Objective, Stats};
use crate::solver::{Interim, Nearest, Solution, Verdict};

/// The names of a sorted group, with crowds counted.
pub fn crew(scenario: &Scenario, entities: &[EntityId]) -> String {
    const CROWD: usize = 4;
    if entities.is_empty() {
        return "nobody".into();
    }
    let of_kind = |members: &[EntityId]| match members.len() {
        many if many > CROWD => format!("{} ×{}", scenario.kind(members[0]).name, grouped(many)),
        _ => scenario.names(members).join(", "),
    };
    entities.chunk_by(|&one, &other| scenario.kind_id(one) == scenario.kind_id(other)).map(of_kind).join(", ")
}

/// Every name, however many there are.
pub(super) fn roll_call(names: &[String]) -> String {
    if names.is_empty() { "nobody".into() } else { names.join(", ") }
}

/// `Goat stays aboard`, if anybody does.
pub fn staying(scenario: &Scenario, Crossing { stay, .. }: &Crossing) -> Option<String> {
    (!stay.is_empty()).then(|| {
        format!("{} {} aboard", crew(scenario, stay), if stay.len() == 1 { "stays" } else { "stay" })
    })
}

/// The verdict for a plan that is proved best.
pub fn best_plan(scenario: &Scenario, plan: &Plan) -> String {
    let (own, crossings) = (plan.worth(&scenario.game), count(plan.steps.len(), "crossing"));
    match (scenario.score(own.score), scenario.time(plan.time())) {
        (Some(score), _) => {
            format!(
                "Solved: score {score}, the highest possible, in {}",
                worth(scenario, Worth { score: None, ..own })
            )
        }
        (None, None) => format!("Solved: {crossings}, the fewest possible"),
        (None, Some(time)) if scenario.game.objective == Objective::Time => {
            format!("Solved: time {time}, the least possible, in {crossings}")
        }
        (None, Some(time)) => format!("Solved: {crossings}, the fewest possible, in time {time}"),
    }
}

pub fn headline(scenario: &Scenario, solution: &Solution) -> String {
    match &solution.verdict {
        Ok(Verdict::Solved { plan, optimal: true }) => best_plan(scenario, plan),
        Ok(Verdict::Solved { plan, optimal: false }) => {
            format!("Solved: {}, not proved optimal", worth(scenario, plan.worth(&scenario.game)))
        }
        Ok(Verdict::Unsolvable(nearest)) => {
            let why = match &solution.obstacle {
                Some(obstacle) => Fault::of_obstacle(scenario, obstacle).reason,
                None if nearest.coverage == Coverage::Partial => "proved by a lower bound".into(),
                None => format!("proved, over {}", count(solution.stats.seen, "state")),
            };
            format!("No solution: {why}")
        }
        Err(stop) => match interim(scenario, &solution.interim) {
            Some(known) => format!("{}; {known}", stopped(stop)),
            None => stopped(*stop),
        },
    }
}

/// `best so far 41 crossings, at least 39`, or as much of that as is known.
pub fn interim(scenario: &Scenario, Interim { plan, bound }: &Interim) -> Option<String> {
    let game = &scenario.game;
    let time = |time| scenario.time(time).filter(|_| game.objective == Objective::Time);
    match (plan, time(bound.time)) {
        (Some(plan), _) if game.goal.score.is_some() => {
            Some(format!("best so far {}", worth(scenario, plan.worth(game))))
        }
        (Some(plan), Some(least)) => {
            Some(format!("best so far time {}, at least {least}", time(plan.time())?))
        }
        (Some(plan), None) => Some(format!(
            "best so far {}, at least {}",
            count(plan.steps.len(), "crossing"),
            grouped(bound.steps)
        )),
        (None, Some(least)) if bound.time > 0 => Some(format!("no plan yet, time at least {least}")),
        (None, _) => {
            (bound.steps > 0).then(|| format!("no plan yet, at least {}", count(bound.steps, "crossing")))
        }
    }
}

/// For work that has nothing to show.
pub fn stopped(why: impl std::fmt::Display) -> String {
    format!("Stopped: {why}")
}

/// Of the puzzle that came nearest to an order.
pub fn nearest_miss(crossings: Option<usize>) -> String {
    format!(
        "The nearest miss has {}",
        crossings.map_or("no plan".into(), |crossings| count(crossings, "crossing"))
    )
}

pub fn counters(stats: &Stats) -> String {
    let Stats { method, expanded, seen, depth, .. } = *stats;
    let (memory, elapsed) = (words::bytes(stats.memory), words::duration(stats.elapsed));
    format!(
        "{method}: expanded {}, seen {}, longest path {}, {memory}, {elapsed}",
        grouped(expanded),
        grouped(seen),
        grouped(depth)
    )
}

fn plan(scenario: &Scenario, plan: &Plan) -> impl Iterator<Item = Line> {
    let rows = plan.steps.iter().enumerate().map(|(index, step)| {
        let Crossing { leg, crew, .. } = &step.crossing;
        let route = format!("{} → {}", scenario.places[leg.from], scenario.places[leg.to]);
        let cells = [
            Some(format!("{}.", index + 1)),
            Some(route),
            scenario.vessels[leg.raft].own_name.as_ref().map(|name| format!("by {name}")),
            Some(roll_call(&scenario.names(crew))),
            scenario.weighs_crews().then(|| format!("load {}", scenario.load(crew))),
            scenario.time(step.elapsed).map(|time| format!("time {time}")),
            staying(scenario, &step.crossing),
        ];
        cells.into_iter().flatten().collect()
    });
    table(rows, |column| if column == 0 { Align::Right } else { Align::Left })
}

fn position(scenario: &Scenario, whereabouts: &Whereabouts) -> String {
    let at = |place| {
        let group = crew(scenario, &whereabouts.group(Location::Place(place)));
        format!("{}: {group}", scenario.place_with_rafts(place, &whereabouts.rafts))
    };
    let aboard = |raft| {
        let group = whereabouts.group(Location::Aboard(raft));
        (!group.is_empty()).then(|| format!("{}: {}", scenario.on_raft(raft), crew(scenario, &group)))
    };
    chain!((0..scenario.places.len()).map(at), (0..scenario.vessels.len()).filter_map(aboard)).join("  |  ")
}

fn nearest(scenario: &Scenario, nearest: &Nearest) -> Report {
    let which = if nearest.coverage == Coverage::Partial { "of those seen" } else { "of all" };
    let heading = Line::Text(match describe::end_condition(scenario) {
        Some(unmet) if nearest.away == 0 => {
            format!("A plan may end only when {unmet}. Some positions that can be reached:")
        }
        _ => format!("The nearest positions {which} leave {} away from the goal:", grouped(nearest.away)),
    });
    let rows = nearest.positions.iter().map(|near| Line::Row(format!("  {}", position(scenario, near))));
    chain!((!nearest.positions.is_empty()).then_some(heading), rows.dedup()).collect()
}

pub fn solution<'a>(scenario: &'a Scenario, solution: &'a Solution) -> impl Iterator<Item = Line> {
    let advice = |known: &str| Line::Text(format!("{known}. --timeout and --max-memory set the limits."));
    let (found, remarks) = match (&solution.verdict, solution.interim.plan.as_deref()) {
        (Ok(Verdict::Solved { plan, .. }), _) => (Some(plan), Vec::new()),
        (Ok(Verdict::Unsolvable(found)), _) => (None, nearest(scenario, found)),
        (Err(_), Some(plan)) => (Some(plan), vec![Line::BLANK, advice("This plan is not proved best")]),
        (Err(_), None) => (None, vec![advice("It is not known whether there is a plan")]),
    };
    let on_counts = matches!(solution.stats.method, MethodName::OnCounts(_)).then(|| {
        Line::Note(
            "A state counts those who are alike without naming them, so it stands for many positions.".into(),
        )
    });
    let (heading, footer) =
        (Line::Heading(headline(scenario, solution)), Line::Note(counters(&solution.stats)));
    let rows = found.into_iter().flat_map(|found| plan(scenario, found));
    chain!([heading, Line::BLANK], rows, remarks, [Line::BLANK, footer], on_counts)
}
