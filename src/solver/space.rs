//! A game as a search space, and the way back from counts to names.

use std::cell::RefCell;
use std::rc::Rc;

use super::bound::Bound;
use super::flow::{CrewTable, FlowBound, PricedCrews, Trip};
use super::layout::Layout;
use super::nearest::Nearest;
use super::progress::Progress;
use super::successors::{Generator, Successor, Visit};
use super::verdict::{Replay, Verdict};
use crate::game::{Counts, Crossing, Game, Leg, Plan, Position};
use crate::search::{
    Budget, Cost, Flow, Meter, NodeId, Outcome, Pruning, Query, Search, Space, Stop, Strategy, Tree, Until,
};

/// With fewer states than this, a search is over before the flow bound is ready.
const FEW_STATES: f64 = 50_000.0;
/// The most work that a search on counts spends on the flow bound.
const FLOW_WORK: u64 = 100_000_000;

#[derive(Debug)]
pub struct CountSpace<'a> {
    pub game: &'a Game,
    pub layout: &'a Layout,
    pub(super) start: &'a Position,
    generator: RefCell<Generator<'a>>,
    /// Working space for judging an ending, which happens while the generator is at work.
    counts: RefCell<Counts>,
    bound: Option<Rc<Bound>>,
    priced: Option<PricedCrews<'a>>,
    /// With `Maximize`, the least score that makes an ending a goal.
    target: Option<i64>,
}

/// A state on a path, and the time so far.
pub struct Move<'s> {
    pub state: &'s [u64],
    pub arrival: u64,
    /// The way there, if it is known, which saves trying every other.
    pub trip: Option<Trip<'s>>,
}

impl<'a> CountSpace<'a> {
    /// `start` must be lawful.
    pub fn new(game: &'a Game, layout: &'a Layout, start: &'a Position) -> Self {
        let (generator, counts) =
            (RefCell::new(Generator::new(game, layout)), RefCell::new(Counts::new(game)));
        let target = game.goal.score.as_ref().map(|score| score.ceiling);
        Self { game, layout, start, generator, counts, bound: None, priced: None, target }
    }

    /// Prepares the lower bounds that A* and greedy search steer by.
    pub fn informed(self, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self { bound: Some(Bound::new(self.game, self.layout, &self.start(), meter)?.into()), ..self })
    }

    /// The flow bound instead, where it is likely to pay.
    pub fn fully_informed(self, meter: &mut Meter) -> Result<Self, Stop> {
        let Self { game, layout, start, .. } = self;
        // It says nothing of a score, so it is of no use if a plan could end at once.
        if layout.most_states() < FEW_STATES
            || !FlowBound::may_lead(game, layout)
            || self.ending(&self.start()).is_some()
        {
            return self.informed(meter);
        }
        let solve = |meter: &mut Meter| {
            FlowBound::new(game, layout, &CrewTable::new(game, layout, meter)?, start, meter)
        };
        let Some(mut flow) = meter.aside(FLOW_WORK, solve)? else { return self.informed(meter) };
        meter.aside(FLOW_WORK, |meter| flow.tighten(u64::MAX, meter))?;
        self.with_flow(flow, meter)
    }

    /// The same space with the flow bound. Where the classes are many, the other bounds then add only work.
    pub fn with_flow(&self, flow: FlowBound<'a>, meter: &mut Meter) -> Result<Self, Stop> {
        meter.claim(flow.bytes())?;
        let bound = self.bound.clone().filter(|_| !self.layout.has_many_classes());
        let priced = Some(PricedCrews::new(flow, meter)?);
        Ok(Self { bound, priced, target: self.target, ..Self::new(self.game, self.layout, self.start) })
    }

    pub fn flow(&self) -> Option<&FlowBound<'a>> {
        self.priced.as_ref().map(|priced| &priced.flow)
    }

    /// No plan has fewer crossings, and none takes less time.
    pub fn firm_bound(&self) -> Cost {
        self.firm_bound_at(&self.start(), Cost::default(), self.flow()).unwrap_or_default()
    }

    /// The same from any state, with or without a flow bound; `None` if there is no plan.
    pub fn firm_bound_at(&self, state: &[u64], spent: Cost, flow: Option<&FlowBound>) -> Option<Cost> {
        let counted =
            self.bound.as_ref().map_or(Some(Cost::default()), |bound| bound.firm(self.layout, state))?;
        match flow.filter(|_| self.ending(state).is_none()) {
            Some(flow) => Some(counted.max_each(flow.of(state, self.start.cost.plus(spent))?)),
            None => Some(counted),
        }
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

    pub fn each_successor(&self, state: &[u64], meter: &mut Meter, visit: Visit) -> Result<(), Stop> {
        self.generator.borrow_mut().each(state, meter, visit)
    }

    /// Only the successors by one trip, if there is one.
    pub fn each_move(
        &self,
        state: &[u64],
        trip: Option<Trip>,
        meter: &mut Meter,
        visit: Visit,
    ) -> Result<(), Stop> {
        let Some(Trip { leg, crew, .. }) = trip else { return self.each_successor(state, meter, visit) };
        let generator = &mut self.generator.borrow_mut();
        generator.read(state, meter)?;
        generator.each_of_crew(state, leg, crew, meter, visit).map(drop)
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

    /// Passes on the floor of an unfinished search and, with `Maximize`, its best plan. The time may be up already, so
    /// naming that plan's crossings is limited by effort instead.
    pub fn report(&self, search: &Search, progress: &mut Progress, budget: &Budget) {
        progress.raise_floor(search.floor());
        let (tree, mut meter) = (search.tree(), Meter::new(&Budget { timeout: None, ..budget.brief() }));
        if let Some(Ok(plan)) = search.highest().map(|node| self.plan(tree, &tree.path(node), &mut meter)) {
            progress.offer(plan);
        }
    }

    /// Keeps what a stopped search has learnt, and frees its tables.
    pub fn give_up(&self, search: Search, stop: Stop, progress: &mut Progress, meter: &Meter) -> Stop {
        self.report(&search, progress, &meter.budget);
        meter.discard(search, stop);
        stop
    }

    /// Puts names to what a search of this space has found.
    pub fn verdict(&self, outcome: Outcome, search: Search, meter: &mut Meter) -> Result<Verdict, Stop> {
        let (optimal, tree) = (search.is_optimal(), search.into_tree(meter));
        let verdict = match outcome {
            Outcome::Found(goal) => {
                self.plan(&tree, &tree.path(goal), meter).map(|plan| Verdict::Solved { plan, optimal })
            }
            Outcome::NoPath(coverage) => {
                Nearest::in_tree(self.game, &tree, self.layout, coverage, meter).map(Verdict::Unsolvable)
            }
        };
        verdict.inspect_err(|&stop| meter.discard(tree, stop))
    }

    /// Names who crosses along a path of the tree, and replays that by name.
    pub fn plan(&self, tree: &Tree, path: &[NodeId], meter: &mut Meter) -> Result<Plan, Stop> {
        let to = |&node: &NodeId| Move { state: tree.state(node), arrival: tree.cost(node).time, trip: None };
        Ok(self.replay(path.iter().map(to), meter)?.finish())
    }

    /// The same for a way that need not reach the goal: its states from the start on, each with the time so far.
    pub fn path<'s>(
        &self,
        stops: impl IntoIterator<Item = (&'s [u64], u64)>,
        meter: &mut Meter,
    ) -> Result<Plan, Stop> {
        Ok(self
            .replay(stops.into_iter().map(|(state, arrival)| Move { state, arrival, trip: None }), meter)?
            .plan)
    }

    /// The crossing from a position to a state, where it follows from who has left the raft's place.
    fn crossing_between(&self, position: &Position, before: &[u64], after: &[u64]) -> Option<Crossing> {
        let Self { game, layout, .. } = self;
        let is_plain = !game.allows_staying() && game.cast.parties.is_empty() && game.counters.is_empty();
        let leg_of =
            |raft| Some(Leg { raft, from: layout.raft(before, raft)?, to: layout.raft(after, raft)? });
        let leg = (0..game.rafts.len()).filter_map(leg_of).find(|leg| leg.from != leg.to && is_plain)?;
        let (mut gone, mut crew) = (vec![0; layout.classes.len()], Vec::new());
        for (state, sign) in [(before, 1), (after, -1)] {
            layout.each_member(state, |members| {
                gone[members.info.sort] +=
                    if members.location == leg.from { sign * members.count as isize } else { 0 }
            });
        }
        for (class, &count) in gone.iter().enumerate().filter(|(_, count)| **count > 0) {
            crew.extend(position.loners_at(class, leg.from).take(count as usize));
        }
        Some(Crossing { leg, crew, stay: Vec::new() })
    }

    pub(super) fn replay<'s>(
        &self,
        moves: impl IntoIterator<Item = Move<'s>>,
        meter: &mut Meter,
    ) -> Result<Replay<'a>, Stop> {
        let mut replay = Replay::new(self.game, self.layout.sorted(self.game, self.start));
        let mut last = None;
        for Move { state: next, arrival, trip } in moves {
            let Some((state, departure)) = last.replace((next, arrival)) else { continue };
            if let Some(crossing) = self.crossing_between(&replay.position, state, next) {
                replay.cross(crossing, meter)?;
                continue;
            }
            self.each_move(state, trip, meter, &mut |meter, successor| {
                if successor.state != next || successor.time != arrival - departure {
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

    fn bound(&self, state: &[u64], spent: Cost) -> Option<Cost> {
        match (&self.bound, self.flow()) {
            (Some(bound), None) => bound.of(self.layout, state),
            (_, flow) => self.firm_bound_at(state, spent, flow),
        }
    }

    fn expand(
        &self,
        state: &[u64],
        pruning: Pruning,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut Meter, &[u64], u64) -> Result<Flow, Stop>,
    ) -> Result<(), Stop> {
        // The goal test and the bound read every class.
        let work = self.layout.classes.len() as u64 * if self.priced.is_some() { 5 } else { 2 };
        let visit = &mut |meter: &mut Meter, successor: &Successor| {
            meter.tick(work).and_then(|()| visit(meter, successor.state, successor.time))
        };
        match &self.priced {
            Some(priced) => priced.expand(&mut self.generator.borrow_mut(), state, pruning, meter, visit),
            None => self.each_successor(state, meter, visit),
        }
    }
}
