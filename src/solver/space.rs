//! A game as a search space, and the way back from counts to names.

use std::cell::RefCell;

use super::bound::Bound;
use super::flow::FlowBound;
use super::layout::Layout;
use super::nearest::Nearest;
use super::progress::Progress;
use super::successors::{Generator, Successor};
use super::verdict::{GameSpace, Replay};
use crate::game::{Classic, Counts, Game, Plan, Position};
use crate::search::{
    Budget, Cost, Coverage, Flow, Meter, NodeId, Pruning, Query, Search, Space, Stop, Strategy, Tree, Until,
};

/// With fewer states than this, a search is over before the flow bound is ready.
const FEW_STATES: f64 = 50_000.0;
/// The most work that a search on counts spends on the flow bound.
const FLOW_WORK: u64 = 100_000_000;

#[derive(Debug)]
pub struct CountSpace<'a> {
    pub game: &'a Game,
    pub layout: &'a Layout,
    start: &'a Position,
    generator: RefCell<Generator<'a>>,
    /// Working space for judging an ending, which happens while the generator is at work.
    counts: RefCell<Counts>,
    bound: Option<Bound>,
    pub flow: Option<FlowBound>,
    /// With `Maximize`, the least score that makes an ending a goal.
    target: Option<i64>,
}

impl<'a> CountSpace<'a> {
    /// `start` must be lawful.
    pub fn new(game: &'a Game, layout: &'a Layout, start: &'a Position) -> Self {
        let (generator, counts) =
            (RefCell::new(Generator::new(game, layout)), RefCell::new(Counts::new(game)));
        Self {
            game,
            layout,
            start,
            generator,
            counts,
            bound: None,
            flow: None,
            target: game.goal.score.as_ref().map(|score| score.ceiling),
        }
    }

    /// Prepares the lower bounds that A* and greedy search steer by.
    pub fn informed(self, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self { bound: Some(Bound::new(self.game, self.layout, &self.start(), meter)?), ..self })
    }

    /// Adds the flow bound to those, where it is likely to pay.
    pub fn fully_informed(self, meter: &mut Meter) -> Result<Self, Stop> {
        let space = self.informed(meter)?;
        if !space.layout.has_many_classes() || space.layout.most_states() < FEW_STATES {
            return Ok(space);
        }
        let Some(flow) = meter.aside(FLOW_WORK, |meter| FlowBound::new(space.game, space.start, meter))?
        else {
            return Ok(space);
        };
        meter.claim(flow.bytes())?;
        let mut space = Self { flow: Some(flow), ..space };
        space.tighten(FLOW_WORK, meter)?;
        Ok(space)
    }

    /// Tightens the flow bound, as far as this much work allows.
    pub fn tighten(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        if let (Some(flow), Ok(classic)) = (&mut self.flow, Classic::of(self.game)) {
            let before = flow.bytes();
            meter.aside(work, |meter| flow.tighten(&classic, self.start, meter))?;
            meter.claim(flow.bytes().saturating_sub(before))?;
        }
        Ok(())
    }

    /// No plan has fewer crossings, and none takes less time.
    pub fn firm_bound(&self) -> Cost {
        let (Self { game, layout, .. }, start) = (self, self.start());
        let counted = self.bound.as_ref().and_then(|bound| bound.firm(layout, &start));
        let flow = self.flow.as_ref().and_then(|flow| flow.of(&layout.placement(game, &start)));
        counted.unwrap_or_default().max_each(flow.unwrap_or_default())
    }

    /// Takes every ending with at least this score for a goal.
    pub fn aiming_at(self, target: Option<i64>) -> Self {
        Self { target, ..self }
    }

    pub fn query(&self, strategy: Strategy, until: Until) -> Query {
        Query {
            strategy,
            objective: self.game.is_timed().then_some(self.game.objective),
            limits: self.game.plan_limits().less(self.start.cost),
            until,
            is_dead_end: false,
        }
    }

    pub fn each_successor(
        &self,
        state: &[u64],
        meter: &mut Meter,
        visit: impl FnMut(&mut Meter, &Successor) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        self.generator.borrow_mut().each(state, meter, visit)
    }

    /// The score of a state in which a plan may end, which is 0 without `Maximize`.
    pub fn ending(&self, state: &[u64]) -> Option<i64> {
        let Self { game, layout, .. } = self;
        let mut rafts = game.rafts.iter().enumerate();
        if !rafts.all(|(id, raft)| raft.end.is_none() || raft.end == layout.raft(state, id))
            || layout.away(state) > 0
        {
            return None;
        }
        if game.goal.unmet.is_none() && game.goal.score.is_none() {
            return Some(0);
        }
        let counts = &mut self.counts.borrow_mut();
        layout.read(game, state, counts);
        game.meets_end_condition(counts).then(|| game.score(counts).unwrap_or(0))
    }

    /// With `Maximize`, offers the plan with the highest score that a search has met. The time may be up already, so
    /// naming its crossings is limited by effort instead.
    pub fn offer_highest(&self, search: &Search, progress: &mut Progress, budget: &Budget) {
        let (tree, mut meter) = (search.tree(), Meter::new(&Budget { timeout: None, ..budget.brief() }));
        if let Some(Ok(plan)) = search.highest().map(|node| self.plan_to(node, tree, &mut meter)) {
            progress.offer(plan);
        }
    }

    /// Names who crosses along a path of the tree, and replays that by name.
    pub fn plan(&self, tree: &Tree, path: &[NodeId], meter: &mut Meter) -> Result<Plan, Stop> {
        Ok(self.replay(path.iter().map(|&node| (tree.state(node), tree.cost(node).time)), meter)?.finish())
    }

    /// The same for a way that need not reach the goal: its states from the start on, each with the time so far.
    pub fn path<'s>(
        &self,
        stops: impl IntoIterator<Item = (&'s [u64], u64)>,
        meter: &mut Meter,
    ) -> Result<Plan, Stop> {
        Ok(self.replay(stops, meter)?.plan)
    }

    fn replay<'s>(
        &self,
        stops: impl IntoIterator<Item = (&'s [u64], u64)>,
        meter: &mut Meter,
    ) -> Result<Replay<'a>, Stop> {
        let mut replay = Replay::new(self.game, self.layout.sorted(self.game, self.start));
        let mut last = None;
        for (next, arrival) in stops {
            let Some((state, departure)) = last.replace((next, arrival)) else { continue };
            let time = arrival - departure;
            self.each_successor(state, meter, |meter, successor| {
                if successor.state != next || successor.time != time {
                    return Ok(Flow::More);
                }
                let crossing = replay.position.name(self.game, successor.counts, successor.leg);
                replay.cross(crossing, meter).map(|()| Flow::Enough)
            })?;
        }
        Ok(replay)
    }
}

impl Space for CountSpace<'_> {
    fn start(&self) -> Vec<u64> {
        self.layout.encode(self.game, self.start)
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.ending(state).is_some_and(|score| self.target.is_none_or(|target| score >= target))
    }

    fn score(&self, state: &[u64]) -> Option<i64> {
        self.game.goal.score.as_ref().and_then(|_| self.ending(state))
    }

    fn bound(&self, state: &[u64]) -> Option<Cost> {
        let counted =
            self.bound.as_ref().map_or(Some(Cost::default()), |bound| bound.of(self.layout, state))?;
        let Some(flow) = &self.flow else { return Some(counted) };
        let flow = flow.of(&self.layout.placement(self.game, state))?;
        // The counted steps may hold only for a plan that takes just the counted time, and so not beside a longer one.
        Some(if flow.time > counted.time { flow } else { counted.max_each(flow) })
    }

    fn expand(
        &self,
        state: &[u64],
        _: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        // The goal test and the bound read every class.
        let work = self.layout.classes.len() as u64 * if self.flow.is_some() { 3 } else { 1 };
        self.each_successor(state, meter, |meter, successor| {
            meter.tick(work).and_then(|()| visit(meter, successor.state, successor.time))
        })
    }
}

impl GameSpace for CountSpace<'_> {
    fn plan_to(&self, goal: NodeId, tree: &Tree, meter: &mut Meter) -> Result<Plan, Stop> {
        self.plan(tree, &tree.path(goal), meter)
    }

    fn nearest(&self, tree: &Tree, coverage: Coverage, meter: &mut Meter) -> Result<Nearest, Stop> {
        Nearest::in_tree(self.game, tree, self.layout, coverage, meter)
    }
}
