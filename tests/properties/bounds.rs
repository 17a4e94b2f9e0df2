//! The lower bounds, in every reachable state.

use std::collections::HashMap;

use riverx_tui::internals::{Measure, Position, flow_bounds, lower_bounds};

use crate::generate::Size;
use crate::naive::{Cost, Law};
use crate::{as_crossing, cases, common, in_tenths};

/// From, to, and the time.
type Edge = (usize, usize, i64);

/// For each state the cost of a best way to a goal, by some ranking.
fn costs_to_go(is_goal: &[bool], edges: &[Edge], rank: fn(Cost) -> Cost) -> Vec<Option<Cost>> {
    let mut costs: Vec<Option<Cost>> = is_goal.iter().map(|is_goal| is_goal.then_some((0, 0))).collect();
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for &(from, to, time) in edges.iter().rev() {
            let through = costs[to].map(|(crossings, rest)| (crossings + 1, rest + time));
            if through.is_some_and(|through| costs[from].is_none_or(|known| rank(through) < rank(known))) {
                (costs[from], has_changed) = (through, true);
            }
        }
    }
    costs
}

#[test]
fn no_bound_is_above_the_true_cost() {
    let (mut exact, mut dead_ends, mut exact_flows, mut dead_flows) = (0, 0, 0, 0);
    for (text, puzzle) in
        cases(1_500, Size::Wider).chain(cases(400, Size::Small)).chain(cases(150, Size::Timed))
    {
        let (scenario, free) = (common::scenario(&text), puzzle.without_plan_limits());
        if !free.is_lawful(&free.start()) {
            continue;
        }
        let limits = scenario
            .game
            .limits
            .iter()
            .filter(|limit| matches!(limit.measure, Measure::Time | Measure::Crossings));
        let game = scenario.game.without(&limits.map(|limit| limit.rule).collect::<Vec<_>>());
        let (mut states, mut positions) = (vec![free.start()], vec![Position::start(&game)]);
        let (mut ids, mut edges, mut at) = (HashMap::from([(free.start(), 0)]), Vec::new(), 0);
        while let Some(state) = states.get(at).cloned() {
            for (made, (next, time)) in
                free.moves(&state).into_iter().filter_map(|made| Some((made, free.cross(&state, made)?)))
            {
                let to = *ids.entry(next.clone()).or_insert_with(|| {
                    let mut position = positions[at].clone();
                    position
                        .cross(&game, as_crossing(made))
                        .unwrap_or_else(|refusal| panic!("{refusal:?}\n{text}"));
                    positions.push(position);
                    states.push(next);
                    states.len() - 1
                });
                edges.push((at, to, time));
            }
            at += 1;
        }
        let is_goal: Vec<bool> = states.iter().map(|state| free.ending(state).is_some()).collect();
        let fewest = costs_to_go(&is_goal, &edges, |cost| cost);
        let quickest = costs_to_go(&is_goal, &edges, |(crossings, time)| (time, crossings));
        for (index, bound) in flow_bounds(&scenario.game, &positions).unwrap().into_iter().enumerate() {
            let bound =
                bound.map(|bound| (i64::from(bound.steps), scenario.time(bound.time).map_or(0, in_tenths)));
            dead_flows += usize::from(bound.is_none());
            // It speaks only of plans that keep the limits, after the cost of coming here.
            let (limits, spent) = (scenario.game.plan_limits(), positions[index].cost);
            let tenths = |time| scenario.time(time).map_or(0, in_tenths);
            let keeps_limits = |&(crossings, time): &Cost| {
                limits.steps.is_none_or(|most| i64::from(spent.steps) + crossings <= most.into())
                    && limits.time.is_none_or(|most| tenths(spent.time) + time <= tenths(most))
            };
            for way in [fewest[index], quickest[index]].into_iter().flatten().filter(keeps_limits) {
                assert!(
                    bound.is_some_and(|(steps, time)| steps <= way.0 && time <= way.1),
                    "the flow bound {bound:?} against {way:?} in {:?}\n{text}",
                    states[index]
                );
            }
            exact_flows += usize::from(bound.is_some_and(|(steps, _)| steps > 2) && bound == fewest[index]);
        }
        let steps_only_break_ties =
            puzzle.minimizes_time && !puzzle.laws.iter().any(|(_, law)| matches!(law, Law::CrossingLimit(_)));
        for (index, bound) in lower_bounds(&scenario.game, &positions).unwrap().into_iter().enumerate() {
            let bound =
                bound.map(|bound| (i64::from(bound.steps), scenario.time(bound.time).map_or(0, in_tenths)));
            dead_ends += usize::from(bound.is_none());
            let Some((fewest, quickest)) = fewest[index].zip(quickest[index]) else { continue };
            let is_below = |(steps, time): Cost| match steps_only_break_ties {
                true => (time, steps) <= (quickest.1, quickest.0),
                false => steps <= fewest.0 && time <= quickest.1,
            };
            assert!(
                bound.is_some_and(is_below),
                "{bound:?} against {fewest:?} and {quickest:?} in {:?}\n{text}",
                states[index]
            );
            exact += usize::from(fewest.0 > 2 && bound == Some(fewest));
        }
    }
    assert!(exact > 1_000 && dead_ends > 100, "the bounds have gone dull: {exact}, {dead_ends}");
    assert!(
        exact_flows > 1_000 && dead_flows > 100,
        "the flow bound has gone dull: {exact_flows}, {dead_flows}"
    );
}
