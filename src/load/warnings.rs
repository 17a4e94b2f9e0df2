//! Warnings about puzzles that are trivial or plainly impossible. Each one is certain, or not given.

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::words;
use crate::english::Fault;
use crate::game::{Crossing, EntityId, Findings, Game, Obstacle, Position, RaftId, Timing};
use crate::scenario::Scenario;
use crate::search::Objective;

pub fn warn(scenario: &Scenario, diagnostics: &Diagnostics) {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let findings = Findings::of(game, &start);
    for obstacle in &findings.obstacles {
        let Fault { reason, span } = Fault::of_obstacle(scenario, obstacle);
        let warning = Diagnostic::warning(
            span.unwrap_or(scenario.entities_span),
            format!("there can be no plan: {reason}"),
        );
        diagnostics.push(match obstacle {
            Obstacle::OneSeat(rule) if scenario.rule(*rule).is_implied() => {
                warning.help("where all have an \"Id\" and there is no \"RaftCapacity\", all but one fit")
            }
            Obstacle::OneSeat(_) => warning.help("the capacity counts the rower too"),
            Obstacle::NoFirstRower => warning.help("make somebody there a rower"),
            _ => warning,
        });
    }
    if let (Some(crew), Timing::Table { rule, .. }) = (&findings.crew_without_duration, &game.timing) {
        let message = format!(
            "the crew of {} has no duration, and so may not cross",
            words::list(scenario.names(crew), "and")
        );
        let warning = Diagnostic::warning(scenario.rule(*rule).span, message);
        diagnostics.push(warning.help("a last line like \"9 : * ...\" gives every other crew a time"));
    }
    // With a score, the question is not how soon a plan can end.
    if !findings.obstacles.is_empty() || game.goal.score.is_some() {
        return;
    }
    if start.is_goal(game) {
        let why = if game.goal.unmet.is_some() {
            "it may end before the first crossing"
        } else {
            "everyone starts at their goal"
        };
        diagnostics
            .push(Diagnostic::warning(scenario.entities_span, format!("the puzzle is trivial: {why}")));
    } else if let Some(raft) = raft_for_one_crossing(game, &start) {
        let span =
            game.seat_limit(raft).map_or(scenario.entities_span, |limit| scenario.rule(limit.rule).span);
        diagnostics.push(Diagnostic::warning(span, "the puzzle is trivial: one crossing takes everyone"));
    }
}

/// The raft on which one crossing is surely a best plan.
fn raft_for_one_crossing(game: &Game, start: &Position) -> Option<RaftId> {
    let crew: Vec<EntityId> = start.whereabouts.away(game).collect();
    let (from, to) = (game.cast.entities[*crew.first()?].start, game.cast.profile(crew[0]).goal?);
    // Several quick crossings may beat one slow one.
    let is_best = |time: u64| match &game.timing {
        _ if game.objective == Objective::Steps => true,
        Timing::Untimed => true,
        Timing::Slowest => game.route(from, to).is_some_and(|route| route.time == 0),
        Timing::Table { lines, .. } => lines.iter().all(|line| time <= 2 * line.time),
        Timing::Formula { .. } => time == 0,
    };
    let fits = |raft| game.seat_limit(raft).is_none_or(|limit| crew.len() as i64 <= limit.most);
    let mut legs =
        start.whereabouts.legs(game).filter(|leg| (leg.from, leg.to) == (from, to) && fits(leg.raft));
    legs.find(|&leg| {
        let mut position = start.clone();
        position
            .cross(game, Crossing { leg, crew: crew.clone(), stay: Vec::new() })
            .is_ok_and(|step| is_best(step.elapsed))
            && position.is_goal(game)
    })
    .map(|leg| leg.raft)
}
