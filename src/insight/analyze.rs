//! Counts positions and best plans, and finds rules that change nothing.

use num_bigint::BigUint;

use super::best_plans;
pub use super::best_plans::PlanCounts;
use super::binomials::{Binomials, keep};
use crate::puzzle::{Likeness, Position};
use crate::scenario::{Origin, RuleId, Scenario};
use crate::search::{self, Budget, Flow, Meter, Objective, StateStore, Stop, Tree};
use crate::solver::{CountSpace, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    Positions,
    Plans,
    Rules,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Positions, Self::Plans, Self::Rules];
}

/// Each part is `None` if it was not asked for.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// How many positions are first reached by each number of crossings.
    pub positions: Option<Result<Vec<BigUint>, Stop>>,
    /// How many states a search keeps for them, counting like entities instead of naming them.
    pub states: Option<usize>,
    pub plans: Option<Result<PlanCounts, Stop>>,
    pub redundant_rules: Option<Result<Vec<RuleId>, Stop>>,
}

impl Analysis {
    pub fn stop(&self) -> Option<Stop> {
        fn of<T>(part: &Option<Result<T, Stop>>) -> Option<Stop> {
            part.as_ref()?.as_ref().err().copied()
        }
        of(&self.positions).or(of(&self.plans)).or(of(&self.redundant_rules))
    }
}

pub fn analyze(scenario: &Scenario, parts: &[Part], budget: &Budget) -> Analysis {
    let start = Position::start(scenario);
    let layout = Layout::new(scenario, &start.whereabouts, Likeness::Full);
    let is_lawful = start.land_fault(scenario).is_none();
    let meter = |part, activity| {
        budget.monitor.announce(activity);
        let mut meter = Meter::new(budget);
        meter.begin("breadth-first");
        parts.contains(&part).then_some(meter)
    };
    // The cheapest first, since they share the time.
    let plans = meter(Part::Plans, "counting best plans").map(|mut meter| {
        if crate::puzzle::obstacle(scenario).is_none() {
            best_plans::count(scenario, &start, &mut meter)
        } else {
            Ok(PlanCounts::default())
        }
    });
    let space = CountSpace::new(scenario, &layout, &start);
    let positions = meter(Part::Positions, "counting positions")
        .map(|mut meter| if is_lawful { positions(&space, &mut meter) } else { Ok((Vec::new(), 0)) });
    let states = positions.as_ref().and_then(|counted| Some(counted.as_ref().ok()?.1));
    let positions = positions.map(|counted| counted.map(|(by_distance, _)| by_distance));
    let redundant_rules =
        meter(Part::Rules, "trying each rule").map(|mut meter| redundant_rules(&space, &start, &mut meter));
    Analysis { positions, states, plans, redundant_rules }
}

fn positions(space: &CountSpace, meter: &mut Meter) -> Result<(Vec<BigUint>, usize), Stop> {
    let (layout, tree) = (space.layout, search::explore(space, Objective::Steps, None, meter)?);
    let (mut counted, mut binomials) = (StateStore::new(layout.words), Binomials::default());
    let (mut by_distance, mut stocks) = (Vec::<BigUint>::new(), Vec::new());
    // Nodes come nearest first, so a position that several states share is counted at its least distance.
    for node in tree.undominated() {
        meter.tick(20 + layout.classes.len() as u64)?;
        let (state, distance) = (tree.state(node), tree.cost(node).steps as usize);
        if layout.has_memory()
            && counted.count() != counted.intern(&layout.without_memory(state), meter)? as usize
        {
            continue;
        }
        stocks.clear();
        layout.each_stock(state, |stock| stocks.push(stock));
        let mut namings = BigUint::from(1_u8);
        for of_class in stocks.chunk_by(|one, other| one.class == other.class) {
            let mut units = 0;
            for stock in of_class {
                units += stock.count;
                binomials.scale(&mut namings, units, stock.count, meter)?;
            }
        }
        if by_distance.len() <= distance {
            keep(&namings, meter)?;
            by_distance.resize(distance + 1, BigUint::ZERO);
        }
        by_distance[distance] += namings;
    }
    Ok((by_distance, tree.states.count()))
}

/// A rule matters exactly if, from some reachable state, it alone forbids a crossing.
fn redundant_rules(space: &CountSpace, start: &Position, meter: &mut Meter) -> Result<Vec<RuleId>, Stop> {
    let scenario = space.scenario;
    let is_lawful = start.land_fault(scenario).is_none();
    let tree = search::explore(space, Objective::Time, scenario.most_time(), meter)?;
    let crossings = |space: &CountSpace, node, most: u64, meter: &mut Meter| {
        let (spare, mut count) = (space.scenario.most_time().map(|limit| limit - tree.cost(node).time), 0);
        space.each_move(tree.state(node), meter, |_, step| {
            count += u64::from(spare.is_none_or(|spare| step.time <= spare));
            Ok(if count > most { Flow::Enough } else { Flow::More })
        })?;
        Ok(count)
    };
    let mut reachable = if is_lawful { Vec::new() } else { vec![(Tree::ROOT, 0)] };
    for node in tree.undominated().filter(|_| is_lawful) {
        let count = crossings(space, node, u64::MAX, meter)?;
        meter.push(&mut reachable, (node, count))?;
    }
    let is_written = |id: &RuleId| !matches!(id, RuleId::Limit(kind) if scenario.limit(*kind).is_some_and(|limit| matches!(limit.origin, Origin::Implied { .. })));
    let mut redundant = Vec::new();
    'rules: for id in scenario.rule_ids().into_iter().filter(is_written).filter(|&id| id != RuleId::Durations)
    {
        meter.check()?;
        let relaxed = scenario.without(&[id]);
        let relaxed_space = CountSpace::new(&relaxed, space.layout, start);
        if start.land_fault(&relaxed).is_none() {
            for &(node, count) in &reachable {
                if crossings(&relaxed_space, node, count, meter)? > count {
                    continue 'rules;
                }
            }
        }
        redundant.push(id);
    }
    redundant.sort_by_key(|&rule| scenario.rule_span(rule).start);
    Ok(redundant)
}
