//! Counts positions and best plans, finds rules that change nothing, and measures the difficulty.

use num_bigint::BigUint;

use super::best_plans;
pub use super::best_plans::PlanCounts;
use super::binomials::{Binomials, keep};
use super::difficulty::{self, Figures};
use crate::base::order::Order;
use crate::game::{Game, Likeness, Position, RuleId};
use crate::scenario::{RuleKind, Scenario};
use crate::search::{self, Budget, Flow, Limits, Meter, NodeId, Objective, StateStore, Stop, Tree};
use crate::solver::{self, CountSpace, Layout, Reachable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    Positions,
    Plans,
    Rules,
    Difficulty,
}

/// Each part is `None` if it was not asked for.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub positions: Option<Result<Positions, Stop>>,
    pub plans: Option<Result<PlanCounts, Stop>>,
    pub redundant_rules: Option<Result<Vec<RuleId>, Stop>>,
    pub figures: Option<Figures>,
    /// Whether the figures were asked for by name, and not merely given a brief effort.
    needs_figures: bool,
}

impl Analysis {
    pub fn stop(&self) -> Option<Stop> {
        fn of<T>(part: &Option<Result<T, Stop>>) -> Option<Stop> {
            part.as_ref()?.as_ref().err().copied()
        }
        let figures = self.figures.as_ref().filter(|_| self.needs_figures).and_then(Figures::stop);
        of(&self.positions).or(of(&self.plans)).or(of(&self.redundant_rules)).or(figures)
    }
}

/// With no `parts` it works out all of them, but gives the difficulty only a brief effort.
pub fn analyze(scenario: &Scenario, parts: &[Part], budget: &Budget) -> Analysis {
    let (game, start) = (&scenario.game, Position::start(&scenario.game));
    let meter = |part, activity| {
        (parts.is_empty() || parts.contains(&part)).then(|| {
            budget.monitor.announce(activity);
            let mut meter = Meter::new(budget);
            meter.begin("breadth-first");
            meter
        })
    };
    // The cheapest parts come first, since they share the time.
    let plans = meter(Part::Plans, "counting best plans")
        .map(|mut meter| best_plans::count(game, &start, &mut meter));
    let positions = meter(Part::Positions, "counting positions")
        .map(|mut meter| count_positions(game, &start, &mut meter));
    let redundant =
        meter(Part::Rules, "trying each rule").map(|mut meter| redundant_rules(scenario, &start, &mut meter));
    let needs_figures = parts.contains(&Part::Difficulty);
    let figures = meter(Part::Difficulty, "measuring the difficulty").map(|_| {
        let budget = if needs_figures { budget.clone() } else { budget.brief() };
        difficulty::figures(game, difficulty::crossings(game, &budget), &deletable_rules(scenario), &budget)
    });
    Analysis { positions, plans, redundant_rules: redundant, figures, needs_figures }
}

#[derive(Clone, Debug, Default)]
pub struct Positions {
    /// How many are first reached by each number of crossings.
    pub by_distance: Vec<BigUint>,
    /// How many states a search keeps for them, counting like entities instead of naming them.
    pub states: usize,
}

impl Positions {
    pub fn total(&self) -> BigUint {
        self.by_distance.iter().sum()
    }
}

/// Counts the reachable positions with everyone named, from a search that only counts like entities.
pub fn count_positions(game: &Game, start: &Position, meter: &mut Meter) -> Result<Positions, Stop> {
    if start.violation(game).is_some() {
        return Ok(Positions::default());
    }
    let layout = Layout::new(game, start, Likeness::Full);
    if let Some(Reachable { by_distance, states }) = solver::count_by_bitset(game, &layout, start, meter)? {
        let by_distance = by_distance.into_iter().map(BigUint::from).collect();
        return Ok(Positions { by_distance, states: states as usize });
    }
    meter.begin("breadth-first");
    let tree =
        search::explore(&CountSpace::new(game, &layout, start), Objective::Steps, Limits::NONE, meter)?;
    let (mut counted, mut binomials) = (StateStore::new(layout.words), Binomials::default());
    let (mut by_distance, mut batches) = (Vec::<BigUint>::new(), Vec::new());
    // Nodes come nearest first, so a position that several states share is counted at its least distance.
    for node in tree.undominated() {
        meter.tick(20 + layout.classes.len() as u64)?;
        let (position, distance) = (layout.without_memory(tree.state(node)), tree.cost(node).steps as usize);
        let known = counted.count();
        if layout.has_memory() && (counted.intern(&position, meter)? as usize) < known {
            continue;
        }
        batches.clear();
        layout.each_batch(&position, |batch| batches.push(Batch { class: batch.class, count: batch.count }));
        let namings = namings(&batches, &mut binomials, meter)?;
        if by_distance.len() <= distance {
            keep(&namings, meter)?;
            by_distance.resize(distance + 1, BigUint::ZERO);
        }
        by_distance[distance] += namings;
    }
    Ok(Positions { by_distance, states: tree.states.count() })
}

struct Batch {
    class: usize,
    count: usize,
}

/// The ways to deal each class's units to its batches. Five missionaries in batches of 2 and 3 have
/// (2 choose 2) × (5 choose 3) = 10.
fn namings(batches: &[Batch], binomials: &mut Binomials, meter: &mut Meter) -> Result<BigUint, Stop> {
    let mut namings = BigUint::from(1_u8);
    for of_class in batches.chunk_by(|one, other| one.class == other.class) {
        let mut units = 0;
        for batch in of_class {
            units += batch.count;
            binomials.scale(&mut namings, units, batch.count, meter)?;
        }
    }
    Ok(namings)
}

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
    rules.order_by_key(|&rule| scenario.rule(rule).span.start);
    rules
}

/// A rule matters exactly if, from some reachable state, it alone forbids a crossing. Removing a rule takes no
/// crossing away, so it is enough to count the crossings from each state with the rule and without it.
fn redundant_rules(scenario: &Scenario, start: &Position, meter: &mut Meter) -> Result<Vec<RuleId>, Stop> {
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
    'rules: for id in deletable_rules(scenario) {
        meter.check()?;
        let relaxed = game.without(&[id]);
        if start.violation(&relaxed).is_none() {
            let space = CountSpace::new(&relaxed, &layout, start);
            for &Reached { node, crossings } in &reachable {
                if count_crossings(&space, &tree, node, crossings, meter)? > crossings {
                    continue 'rules;
                }
            }
        }
        redundant.push(id);
    }
    Ok(redundant)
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
    space.each_successor(tree.state(node), meter, &mut |_, successor| {
        count += u64::from(limits.admit(tree.cost(node).after_step(successor.time)?));
        Ok(if count > most { Flow::Enough } else { Flow::More })
    })?;
    Ok(count)
}
