//! Finds the rules that change nothing.
//!
//! A rule matters exactly if, from some reachable state, it alone forbids a crossing. Removing a rule takes no
//! crossing away, so it is enough to count the crossings from each state with the rule and without it.

use crate::game::{Likeness, Position, RuleId};
use crate::scenario::{RuleKind, Scenario};
use crate::search::{self, Flow, Limits, Meter, NodeId, Objective, Stop, Tree};
use crate::solver::{CountSpace, Layout};

/// A reachable state, and how many crossings leave it under all the rules.
struct Reached {
    node: NodeId,
    crossings: u64,
}

/// In the order of the text. Durations are there for the times, even where they forbid nothing.
pub fn deletable_rules(scenario: &Scenario) -> Vec<RuleId> {
    let mut rules = scenario.rule_ids();
    rules.retain(|&id| {
        let rule = scenario.rule(id);
        !rule.is_implied() && !matches!(rule.kind, RuleKind::Duration)
    });
    rules.sort_by_key(|&rule| scenario.rule(rule).span.start);
    rules
}

pub fn redundant(scenario: &Scenario, start: &Position, meter: &mut Meter) -> Result<Vec<RuleId>, Stop> {
    let (game, limits) = (&scenario.game, scenario.game.plan_limits());
    // Removing one entry's `MaxTrips` sets it apart from others that have the same.
    let likeness =
        if game.ranges.len() > game.counters.len() { Likeness::WithinEntries } else { Likeness::Full };
    let (layout, is_lawful) = (Layout::new(game, start, likeness), start.violation(game).is_none());
    let space = CountSpace::new(game, &layout, start);
    let objective = if limits.time.is_some() { Objective::Time } else { Objective::Steps };
    // No crossing leaves a start that breaks a rule.
    let limits = if is_lawful { limits } else { Limits { steps: Some(0), ..limits } };
    let tree = search::explore(&space, objective, limits, meter)?;
    let mut reachable = Vec::new();
    for node in tree.undominated() {
        let crossings = if is_lawful { count_crossings(&space, &tree, node, u64::MAX, meter)? } else { 0 };
        meter.push(&mut reachable, Reached { node, crossings })?;
    }
    let mut redundant = Vec::new();
    for id in deletable_rules(scenario) {
        meter.check()?;
        let relaxed = game.without(&[id]);
        if start.violation(&relaxed).is_some()
            || !allows_more(&CountSpace::new(&relaxed, &layout, start), &tree, &reachable, meter)?
        {
            redundant.push(id);
        }
    }
    Ok(redundant)
}

fn allows_more(
    relaxed: &CountSpace,
    tree: &Tree,
    reachable: &[Reached],
    meter: &mut Meter,
) -> Result<bool, Stop> {
    for &Reached { node, crossings } in reachable {
        if count_crossings(relaxed, tree, node, crossings, meter)? > crossings {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The crossings from a node that keep to the limits on a plan. The count ends once it is above `most`.
fn count_crossings(
    space: &CountSpace,
    tree: &Tree,
    node: NodeId,
    most: u64,
    meter: &mut Meter,
) -> Result<u64, Stop> {
    let (limits, mut count) = (space.game.plan_limits(), 0);
    space.each_successor(tree.state(node), meter, |_, successor| {
        count += u64::from(limits.admit(tree.cost(node).after_step(successor.time)?));
        Ok(if count > most { Flow::Enough } else { Flow::More })
    })?;
    Ok(count)
}
