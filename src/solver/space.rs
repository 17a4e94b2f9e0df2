//! A puzzle as a search space, and the way back from counts to names.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::bound::Bound;
use super::dock::{Boarding, Dock, Move};
use super::layout::{Layout, Spread};
use crate::puzzle::{Crossing, Plan, Position};
use crate::scenario::{PlaceId, Scenario};
use crate::search::{Cost, Flow, Meter, NodeId, Query, Space, Stop, Strategy, Tree, Until};

#[derive(Debug)]
pub struct CountSpace<'a> {
    pub scenario: &'a Scenario,
    pub layout: &'a Layout,
    start: &'a Position,
    dock: RefCell<Dock<'a>>,
    bound: Option<Bound>,
}

impl<'a> CountSpace<'a> {
    /// `start` must be lawful.
    pub fn new(scenario: &'a Scenario, layout: &'a Layout, start: &'a Position) -> Self {
        Self { scenario, layout, start, dock: RefCell::new(Dock::new(scenario, layout)), bound: None }
    }

    /// Prepares the lower bounds that A* and greedy search steer by.
    pub fn informed(self, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self { bound: Some(Bound::new(self.scenario, self.layout, &self.start(), meter)?), ..self })
    }

    pub fn query(&self, strategy: Strategy, until: Until) -> Query {
        let time_limit = self.scenario.most_time().map(|most| most.saturating_sub(self.start.elapsed));
        Query {
            strategy,
            objective: self.scenario.is_timed().then_some(self.scenario.objective),
            time_limit,
            until,
            is_hopeless: crate::puzzle::obstacle(self.scenario).is_some(),
        }
    }

    pub fn each_move(
        &self,
        state: &[u64],
        meter: &mut Meter,
        visit: impl FnMut(&mut Meter, &Move) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        self.dock.borrow_mut().each_move(state, meter, visit)
    }

    /// Names who crosses along a path of the tree.
    pub fn plan(&self, tree: &Tree, path: &[NodeId], meter: &mut Meter) -> Result<Plan, Stop> {
        let mut roster = Roster::new(self.layout, self.start);
        let mut crossings = Vec::new();
        for pair in path.windows(2) {
            let (next, time) = (tree.state(pair[1]), tree.cost(pair[1]).time - tree.cost(pair[0]).time);
            self.each_move(tree.state(pair[0]), meter, |meter, step| {
                if step.state != next || step.time != time {
                    return Ok(Flow::More);
                }
                let crossing = roster.name(step.boardings(), step.to);
                meter.claim(2 * size_of_val(&crossing.crew[..]) + 160)?;
                crossings.push(crossing);
                Ok(Flow::Enough)
            })?;
        }
        super::replay(self.scenario, self.start, &crossings, meter)
    }
}

impl Space for CountSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.layout.encode(self.scenario, self.start)
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.scenario.raft_end.is_none_or(|end| end as u64 == self.layout.raft.get(state))
            && self.layout.away(state) == 0
    }

    fn bound(&self, state: &[u64]) -> Option<Cost> {
        self.bound.as_ref().map_or(Some(Cost::default()), |bound| bound.of(self.layout, state))
    }

    fn expand(
        &self,
        state: &[u64],
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        // The goal test and the bound read every class.
        let work = self.layout.classes.len() as u64;
        self.each_move(state, meter, |meter, step| {
            meter.tick(work).and_then(|()| visit(meter, step.state, step.time))
        })
    }
}

/// Which units are in each stock.
struct Roster<'a> {
    layout: &'a Layout,
    raft: PlaceId,
    units: BTreeMap<(usize, Spread), BTreeSet<usize>>,
}

impl<'a> Roster<'a> {
    fn new(layout: &'a Layout, start: &Position) -> Self {
        let mut units: BTreeMap<_, BTreeSet<usize>> = BTreeMap::new();
        for (class, packed) in layout.classes.iter().enumerate() {
            for (index, unit) in packed.class.units().enumerate() {
                units.entry((class, layout.spread(unit, &start.whereabouts))).or_default().insert(index);
            }
        }
        Self { layout, raft: start.whereabouts.raft, units }
    }

    /// Picks the lowest-numbered units for each boarding, and moves them.
    fn name(&mut self, boardings: impl Iterator<Item = Boarding>, to: PlaceId) -> Crossing {
        let (mut crew, mut arrivals) = (Vec::new(), Vec::new());
        for Boarding { stock, roles, count } in boardings {
            let packed = &self.layout.classes[stock.class];
            let spread = stock.spread ^ (packed.parcels[roles].places * (self.raft ^ to) as Spread);
            let waiting = self.units.entry((stock.class, stock.spread)).or_default();
            for unit in std::iter::from_fn(|| waiting.pop_first()).take(count) {
                let members =
                    packed.class.members[unit * packed.class.roles..].iter().take(packed.class.roles);
                crew.extend(
                    members.enumerate().filter(|(role, _)| roles >> role & 1 == 1).map(|(_, &entity)| entity),
                );
                arrivals.push(((stock.class, spread), unit));
            }
        }
        for (stock, unit) in arrivals {
            self.units.entry(stock).or_default().insert(unit);
        }
        self.raft = to;
        Crossing { crew, to }
    }
}
